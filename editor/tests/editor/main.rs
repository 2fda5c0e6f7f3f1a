//! The editor, driven without a display.

mod announcer;
mod designer;
mod device_gizmos;
#[cfg(unix)]
mod export;
mod game_types;
mod import;
mod improve_starts;
mod map_check;
mod menu;
mod objectives;
mod pickers;
#[cfg(unix)]
mod play;
mod playtest;
mod prefabs;
mod project;
mod replays;
mod theme;
mod viewport;
mod widgets;
mod wiring;

use std::fs;

use fyrox::core::algebra::Vector3;
use fyrox_build_tools::{BuildProfile, CommandDescriptor};
use fyrox_muster::{
    Content, Death, MatchState, Vec3,
    event::EventKind,
    net::{MatchPlan, ServerSettings},
    rules::ChosenRules,
    scripts::{GameMode, PlayerStart},
    testing::Harness,
};
use fyroxed_base::{Editor, Message, Mode, scene::commands::graph::MoveNodeCommand};

use crate::{designer::*, project::game};

const MAP: &str = "data/maps/foundry.rgs";
const OTHER_MAP: &str = "data/maps/ring.rgs";
const GAME_TYPE: &str = "data/game_types/slayer.gametype";
const LIFT: Vector3<f32> = Vector3::new(0.0, 0.25, 0.0);

#[test]
fn a_moved_start_and_a_changed_score_goal_take_effect_after_play() {
    project::alone(|| {
        let first_start = |map| {
            Content::open(&game(), "data")
                .unwrap()
                .load_map(map)
                .unwrap()
                .map
                .starts()[0]
                .clone()
        };
        let before = [MAP, OTHER_MAP].map(first_start);

        edit();

        for (map, before) in [MAP, OTHER_MAP].into_iter().zip(&before) {
            let moved = first_start(map).transform.position - before.transform.position;
            assert!(
                moved.abs_diff_eq(Vec3::from_array(LIFT.into()), 1e-4),
                "{map}: {moved}"
            );
        }
        play(&before[0].name, before[0].transform.position.y + LIFT.y);
    });
}

fn edit() {
    let steps = Steps::default()
        .then(|editor| {
            editor
                .message_sender
                .send(Message::LoadScene(OTHER_MAP.into()))
        })
        .until("the other map is open", |editor| editor.scenes.len() == 1)
        .then(lift_first_start)
        .then(|editor| editor.message_sender.send(Message::LoadScene(MAP.into())))
        .until("the map is open", |editor| editor.scenes.len() == 2)
        .then(lift_first_start)
        .then(|editor| select(editor, first_with::<GameMode>(editor)))
        .until("the Inspector shows the GameMode", |editor| {
            inspector_shows(editor, "Kill Height")
        })
        .then(|editor| assert!(!inspector_shows(editor, "Property Editor Is Missing")))
        .then(|editor| select(editor, first_with::<PlayerStart>(editor)))
        .until("the Inspector names the start's script", |editor| {
            inspector_shows(editor, "Player Start")
        });
    let steps = pickers::use_pickers(steps)
        .then(|editor| {
            editor
                .message_sender
                .send(Message::ShowInAssetBrowser(GAME_TYPE.into()))
        })
        .until("the Inspector shows the game type", |editor| {
            inspector_shows(editor, "Sort Order") && inspector_shows(editor, "Sudden death")
        })
        .then(|editor| set_in_inspector(editor, "rules", "score_goal", 1_u32))
        .until("the change is saved", |_| has_score_goal(1))
        .then(|editor| editor.message_sender.send(Message::UndoCurrentSceneCommand))
        .until("the undoing is saved", |_| has_score_goal(25))
        .then(|editor| editor.message_sender.send(Message::RedoCurrentSceneCommand))
        .until("the redoing is saved", |_| has_score_goal(1))
        .then(|editor| paste_in_inspector(editor, "rules.score_goal", 2_u32))
        .until("the paste is saved", |_| has_score_goal(2))
        .then(press_play)
        .until("the game runs", |editor| {
            matches!(editor.mode, Mode::Play { .. })
        })
        .then(|editor| {
            assert_eq!(
                editor.settings.build.profiles.last(),
                Some(&stand_in_profile())
            )
        })
        .send(|| Message::SwitchToEditMode)
        .until("the game has stopped", |editor| editor.mode.is_edit());

    project::edit(theme::edit(announcer::edit(steps)));
}

fn lift_first_start(editor: &mut Editor) {
    let node = first_with::<PlayerStart>(editor);
    let from = **open_scene(editor).graph[node].local_transform().position();
    editor
        .message_sender
        .do_command(MoveNodeCommand::new(node, from, from + LIFT));
}

fn has_score_goal(goal: u32) -> bool {
    let text = fs::read_to_string(GAME_TYPE).unwrap();
    text.lines().any(|line| {
        line.split_whitespace()
            .take(3)
            .eq(["score_goal", "=", &goal.to_string()])
    })
}

fn press_play(editor: &mut Editor) {
    let build = &mut editor.settings.build;
    assert_eq!(
        build.profiles[0].build_commands[0].args,
        ["build", "--bin", "executor"]
    );
    assert_eq!(
        build.profiles[0].run_command.args,
        ["run", "--bin", "executor", "--quiet"]
    );
    build.profiles.push(stand_in_profile());
    build.selected_profile = build.profiles.len() - 1;
    editor.message_sender.send(Message::SwitchMode);
}

/// A designer's own profile, which builds nothing and runs something that waits to be stopped.
fn stand_in_profile() -> BuildProfile {
    let shell = |line: &str| CommandDescriptor {
        command: if cfg!(windows) { "powershell" } else { "sh" }.into(),
        args: vec!["-c".into(), format!("{line} # --package")],
        environment_variables: Vec::new(),
        skip_passthrough_marker: false,
    };
    let wait = if cfg!(windows) { "$input" } else { "cat" };
    BuildProfile {
        name: "Mine".into(),
        build_commands: vec![shell("exit")],
        run_command: shell(wait),
    }
}

/// Plays the saved map by the saved game type: someone spawns on `start`, and two kills win.
fn play(start: &str, height: f32) {
    let content = Content::open(&game(), "data").unwrap();
    let map = content.load_map(MAP).unwrap().map;
    let mut plan = MatchPlan::direct(map.clone());
    plan.rules = ChosenRules::of_game_type(
        "slayer",
        &content.game_types().find("slayer").unwrap().game_type,
    );
    // As many players as there are starts, so that each is used.
    (plan.bots, plan.limits.players) = (0, map.starts().len() as u16);
    let mut harness =
        Harness::new(game().registry().clone(), ServerSettings::default(), plan).unwrap();
    for number in 0..map.starts().len() {
        harness.join(format!("Player {number}").as_str());
    }
    harness.advance(20).unwrap();
    let spawn = harness
        .server_events()
        .iter()
        .find_map(|event| match &event.kind {
            EventKind::Spawn(spawn) if spawn.start.as_deref() == Some(start) => {
                Some(spawn.position)
            }
            _ => None,
        });
    assert!((spawn.unwrap().y - height).abs() < 0.01);

    for (victim, state) in [
        (1, MatchState::InProgress),
        (2, MatchState::WaitingPostMatch),
    ] {
        let players = harness.world().players();
        let (killer, pawn) = (players[0].combatant(), players[victim].pawn.unwrap());
        harness.act(|ctx| ctx.kill(pawn, Death::new("test").by(killer)));
        harness.advance(2).unwrap();
        assert_eq!(harness.world().game_state().match_state(), state);
    }
}
