//! Replays over the open scene: a playtest's deaths, and files.

use std::fs;

use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    gui::{message::MouseButton, widget::WidgetMessage},
};
use fyrox_muster::{Content, Vec3, net::MatchPlan, playtest::Playtest, testing::Harness};
use fyroxed_base::{Editor, scene::GameScene};

use crate::{
    designer::*,
    playtest::{brawl, explain},
    project,
};

const BAR: &str = "Replay";

impl Steps {
    fn until_bar_says(self, words: &'static str) -> Self {
        self.until(words, move |editor| shows(editor, BAR, words))
    }

    fn press(self, button: &'static str) -> Self {
        self.then(move |editor| click(editor, BAR, button)).wait(4)
    }

    fn scrub_to(self, share: f32) -> Self {
        self.then(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let (timeline, node) = ui.find_by_name_from_root("Timeline").unwrap();
            let (bounds, button) = (node.screen_bounds(), MouseButton::Left);
            let pos = bounds.position + Vector2::new(share * bounds.w(), 1.0);
            ui.post(timeline, WidgetMessage::MouseDown { pos, button });
            ui.post(timeline, WidgetMessage::MouseUp { pos, button });
        })
        .wait(4)
    }
}

fn has_label(editor: &Editor, words: &str) -> bool {
    labels(editor).iter().any(|it| it.0.starts_with(words))
}

fn camera(editor: &Editor) -> (Vec3, f32) {
    let open = editor.scenes.current_scene_controller_ref();
    let rig = &open.downcast_ref::<GameScene>().unwrap().camera_controller;
    let camera = &open_scene(editor).graph[rig.camera];
    let place = Vec3::from_array(camera.global_position().into());
    (place, camera.projection().z_near())
}

#[test]
fn a_playtest_s_death_opens_as_a_replay_that_leaves_the_scene_alone() {
    project::alone(|| {
        let steps = explain(brawl(2).push("Run").until_said("Took"))
            .until_bar_says("dies in 0.02 s")
            .until("both are in view", |it| {
                has_label(it, "Victim: ") && has_label(it, "Killer: ")
            })
            .press("-0.25 s")
            .until_bar_says("dies in 0.27 s")
            .press("+0.25 s")
            .press("+1 tick")
            .until_bar_says("died 0.0 s ago")
            .scrub_to(1.0)
            .until_bar_says("0:25.0 of 0:25.0")
            .scrub_to(0.0)
            .press("Play")
            .until_bar_says("Pause")
            .press("Next Match")
            .until_bar_says(": 0:00.0 of")
            .then(|editor| assert!(!editor.scenes.current_scene_entry_ref().has_unsaved_changes))
            .press("Close")
            .until("it has gone", |editor| !shows(editor, BAR, " of "));
        project::edit(steps);
    });
}

#[test]
fn the_camera_sees_the_killer_and_the_victim_of_each_death_in_a_file_or_cuts_away() {
    project::alone(|| {
        let content = Content::open(&project::game(), "data").unwrap();
        let map = content.load_map("data/maps/foundry.rgs").unwrap().map;
        let registry = content.game().registry().clone();
        let mut test = Playtest::new(registry.clone(), MatchPlan::new(map.clone()));
        (test.plan.bots, test.cut_off) = (12, 45.0);
        let replay = test.record_match(1).unwrap();
        fs::write("one.replay", replay.bytes()).unwrap();
        fs::write("bad.replay", "no replay").unwrap();

        let harness = Harness::new(registry, Default::default(), MatchPlan::new(map)).unwrap();
        let mut playback = harness.playback(replay.clone()).unwrap();
        let mut steps = Steps::default()
            .open("data/maps/foundry.rgs")
            .menu_with_file("Open Replay...", "one.replay")
            .until_bar_says("one: 0:00.0 of");
        let mut deaths = 0;
        for mark in replay.marks() {
            let fyrox_muster::event::EventKind::Elimination(death) = &mark.kind else {
                continue;
            };
            playback.seek(fyrox_muster::Tick(mark.tick.0 - 1));
            let world = playback.world();
            let pawns = [Some(death.victim), death.killer].map(|it| world.pawn_of(it?));
            let places = pawns
                .into_iter()
                .flatten()
                .map(|it| world.transform(it).unwrap().position);
            let chests = Vec::from_iter(places.map(|it| it + Vec3::Y * 1.2));
            let mut survey = harness.playback(replay.clone()).unwrap();
            survey.seek(mark.tick);
            deaths += 1;
            steps = steps.press("Death >").then(move |editor| {
                let (eye, near) = camera(editor);
                for &chest in &chests {
                    let is_cut_away = near > 0.5 * eye.distance(chest).min(4.0);
                    assert!(
                        is_cut_away || survey.world().line_of_sight(eye, chest),
                        "{eye} to {chest}"
                    );
                }
                assert!(
                    has_label(editor, "Victim: ")
                        && (chests.len() < 2 || has_label(editor, "Killer: "))
                );
            });
        }
        assert!(deaths >= 15, "{deaths}");
        let steps = steps
            .then(|editor| {
                assert!(
                    editor
                        .scenes
                        .current_scene_entry_ref()
                        .command_stack
                        .commands
                        .is_empty()
                )
            })
            .menu_with_file("Open Replay...", "bad.replay")
            .until("it is refused", |editor| {
                is_told(editor, "bad.replay cannot be read")
            })
            .open("data/maps/ring.rgs")
            .menu_with_file("Open Replay...", "one.replay")
            .until("it is refused", |editor| {
                is_told(editor, "recorded on the map foundry")
            });
        project::edit(steps);
    });
}

fn is_told(editor: &Editor, words: &str) -> bool {
    let mut widgets = editor.engine.user_interfaces.first().linear_iter();
    widgets.any(|it| {
        it.cast::<fyrox::gui::text::Text>()
            .is_some_and(|it| it.text().contains(words))
    })
}
