//! The Map Check panel, on a scene that is not saved.

use std::fs;

use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    gui::{
        brush::Brush,
        message::{ButtonState, KeyCode, KeyboardModifiers, OsEvent},
        scroll_viewer::ScrollViewer,
        text::Text,
        widget::WidgetMessage,
    },
    scene::{base::BaseBuilder, mesh::Mesh, node::Node, pivot::PivotBuilder},
};
use fyrox_muster::scripts::{GameMode, PlayerStart};
use fyroxed_base::{
    Editor, Message,
    scene::{
        GameScene,
        commands::graph::{AddNodeCommand, MoveNodeCommand},
    },
};

use crate::{
    designer::*,
    project,
    widgets::{click, shows},
};

pub const PANEL: &str = "Map Check";
pub const CLEAN: &str = "No mistakes found.";
const COURTYARD: &str = "data/maps/courtyard.rgs";

pub trait PanelSteps {
    fn until_shown(self, words: &'static str) -> Self;
    fn press(self, words: &'static str) -> Self;
}

impl PanelSteps for Steps {
    fn until_shown(self, words: &'static str) -> Self {
        self.until(words, move |editor| shows(editor, PANEL, words))
    }

    fn press(self, words: &'static str) -> Self {
        self.until_shown(words)
            .then(move |editor| click(editor, PANEL, words))
    }
}

pub fn with_panel(map: &'static str) -> Steps {
    Steps::default()
        .open(map)
        .then(|editor| crate::menu::click(editor, PANEL))
}

pub fn move_first_start(editor: &mut Editor, by: Vector3<f32>) {
    let node = first_with::<PlayerStart>(editor);
    let from = **open_scene(editor).graph[node].local_transform().position();
    let command = MoveNodeCommand::new(node, from, from + by);
    editor.message_sender.do_command(command);
}

/// As the press of a mouse button on it does.
fn focus(editor: &Editor, words: &str) {
    let ui = editor.engine.user_interfaces.first();
    let label = ui.find_from_root(&mut |it| it.cast::<Text>().is_some_and(|it| it.text() == words));
    ui.send(label.unwrap().0, WidgetMessage::Focus);
}

fn press_control_z(editor: &mut Editor) {
    let ui = editor.engine.user_interfaces.first_mut();
    ui.process_os_event(&OsEvent::KeyboardModifiers(KeyboardModifiers {
        control: true,
        ..Default::default()
    }));
    ui.process_os_event(&OsEvent::KeyboardInput {
        button: KeyCode::KeyZ,
        state: ButtonState::Pressed,
        text: String::new(),
    });
}

fn game_scene(editor: &Editor) -> &GameScene {
    let open = editor.scenes.current_scene_controller_ref();
    open.downcast_ref().unwrap()
}

fn start_count(editor: &Editor) -> usize {
    let nodes = open_scene(editor).graph.linear_iter();
    nodes.filter(|it| it.has_script::<PlayerStart>()).count()
}

fn selected(editor: &Editor) -> Vec<Handle<Node>> {
    let selection = &editor.scenes.current_scene_entry_ref().selection;
    selection
        .as_graph()
        .map(|it| it.nodes.clone())
        .unwrap_or_default()
}

#[test]
fn a_finding_follows_an_edit_leads_to_its_node_and_has_a_fix_that_can_be_undone() {
    project::alone(|| {
        let steps = with_panel(COURTYARD)
            .until_shown(CLEAN)
            .until_shown("Team Slayer")
            .then(|editor| move_first_start(editor, Vector3::y() * 1.0))
            .until_shown("1.0 m above the floor")
            .press("start_floating")
            .until("the start is selected", |editor| {
                selected(editor) == [first_with::<PlayerStart>(editor)]
            })
            .wait(2)
            .then(|editor| {
                let graph = &open_scene(editor).graph;
                let camera = &graph[game_scene(editor).camera_controller.camera];
                let way = graph[selected(editor)[0]].global_position() - camera.global_position();
                assert!(way.norm() < 10.0 && way.angle(&camera.look_vector()) < 0.4);
            })
            .then(|editor| focus(editor, "Put on Floor"))
            .wait(1)
            .press("Put on Floor")
            .until_shown(CLEAN)
            .then(|editor| assert!(!shows(editor, PANEL, "start_floating")))
            .wait(2)
            .then(press_control_z)
            .until_shown("1.0 m above the floor");
        project::edit(steps);
    });
}

#[test]
fn a_second_game_mode_is_removed_and_a_kill_height_lowered_by_their_buttons() {
    project::alone(|| {
        let steps = with_panel(COURTYARD)
            .then(|editor| {
                let base = BaseBuilder::new().with_script(GameMode::default());
                let node = PivotBuilder::new(base).build_node();
                let command = AddNodeCommand::new(node, Handle::NONE, false);
                editor.message_sender.do_command(command);
            })
            .until_shown(": the map does not load")
            .press("Remove This")
            .until_shown(CLEAN)
            .send(|| Message::UndoCurrentSceneCommand)
            .until_shown("many_game_modes")
            .send(|| Message::UndoCurrentSceneCommand)
            .until_shown(CLEAN)
            .then(|editor| {
                let (scene, mode) = (game_scene(editor).scene, first_with::<GameMode>(editor));
                let mode = editor.engine.scenes[scene].graph[mode].try_get_script_mut::<GameMode>();
                mode.unwrap().kill_height = 100.0.into();
            })
            .send(|| Message::ForceSync)
            .until_shown("start_under_kill_height")
            .press("Lower Height")
            .until_shown(CLEAN)
            .send(|| Message::UndoCurrentSceneCommand)
            .until_shown("start_under_kill_height");
        project::edit(steps);
    });
}

#[test]
fn the_panel_follows_the_tab_and_the_files_on_disk() {
    project::alone(|| {
        let steps = with_panel(COURTYARD)
            .until_shown(CLEAN)
            .then(|_| fs::write("data/maps/lost.gametype", "name = 'Lost'").unwrap())
            .until_shown("stray_game_type")
            .then(|_| fs::remove_file("data/maps/lost.gametype").unwrap())
            .until_shown(CLEAN)
            .send(|| Message::NewScene)
            .until_shown("no_starts")
            .press("Add One")
            .until("the scene has a GameMode", |editor| {
                shows(editor, PANEL, "1 error") && !shows(editor, PANEL, "no_game_mode")
            })
            .open("data/prefabs/soldier.rgs")
            .until_shown(CLEAN);
        project::edit(steps);
    });
}

#[test]
fn a_script_that_the_editor_dropped_on_loading_and_a_missing_prefab_are_reported() {
    project::alone(|| {
        let start = <PlayerStart as fyrox::core::TypeUuidProvider>::type_uuid().to_string();
        let unknown = "00000000-0000-4000-8000-000000000001";
        let map = fs::read_to_string(COURTYARD).unwrap();
        fs::write(COURTYARD, map.replacen(&start, unknown, 1)).unwrap();
        fs::remove_file("data/prefabs/bot.rgs").unwrap();
        let steps = with_panel(COURTYARD)
            .until_shown("broken_asset")
            .press("broken_script")
            .until("its node is selected", |editor| selected(editor).len() == 1);
        project::edit(steps);
    });
}

#[test]
fn suggested_starts_are_added_only_when_accepted_and_in_one_step() {
    project::alone(|| {
        let steps = with_panel(COURTYARD)
            .press("Suggest Starts")
            .until_shown("8 starts in magenta")
            .press("Show Next")
            .wait(2)
            .then(|editor| {
                let scene = open_scene(editor);
                let eye = scene.graph[game_scene(editor).camera_controller.pivot].global_position();
                let lines = scene.drawing_context.lines.iter();
                let mut proposed =
                    lines.filter(|it| (it.color.r, it.color.g, it.color.b) == (255, 90, 255));
                assert!(proposed.any(|line| (line.begin - eye).norm() < 0.5));
            })
            .press("Discard")
            .until("they are gone", |editor| !shows(editor, PANEL, "magenta"))
            .then(|editor| crate::menu::click(editor, "Suggest Starts"))
            .until_shown("8 starts in magenta")
            .then(|editor| assert_eq!(start_count(editor), 16))
            .press("Accept")
            .until("they are added", |editor| start_count(editor) == 24)
            .wait(60)
            .until_shown(CLEAN)
            .send(|| Message::UndoCurrentSceneCommand)
            .until("they are taken back", |editor| start_count(editor) == 16);
        project::edit(steps);
    });
}

#[test]
fn the_undo_key_works_straight_after_a_line_of_the_menu() {
    project::alone(|| {
        let has_volume = |editor: &mut Editor| {
            let mut nodes = open_scene(editor).graph.linear_iter();
            nodes.any(|it| it.name() == "Kill Volume 1")
        };
        let steps = Steps::default()
            .open(COURTYARD)
            .then(|editor| focus(editor, "Kill Volume"))
            .then(|editor| crate::menu::click(editor, "Add Kill Volume"))
            .until("it is added", has_volume)
            .wait(2)
            .then(press_control_z)
            .until("it is undone", move |editor| !has_volume(editor));
        project::edit(steps);
    });
}

#[test]
fn a_flaw_in_a_game_type_is_not_the_maps_and_leads_to_its_field() {
    project::alone(|| {
        let text =
            "name = 'Odd'\nrules.zones = { tag = 'hill', move_seconds = 5, capture_seconds = 9 }";
        fs::write("data/game_types/odd.gametype", text).unwrap();
        let is_in_view = |editor: &mut Editor| {
            let ui = editor.engine.user_interfaces.first();
            let is_label = &mut |it: &fyrox::gui::UiNode| {
                it.cast::<Text>()
                    .is_some_and(|it| it.text() == "Capture Seconds")
            };
            ui.find_from_root(is_label).is_some_and(|(label, it)| {
                let (_, viewer) = ui.find_component_up::<ScrollViewer>(label).unwrap();
                it.foreground() == Brush::Solid(Color::opaque(255, 122, 108))
                    && viewer.screen_bounds().contains(it.screen_position())
            })
        };
        let steps = with_panel(COURTYARD)
            .until_shown("No mistakes in this scene. In other files: 1 error.")
            .until_shown("Not Odd: its rules cannot work")
            .until_shown("Zones > Capture Seconds is no less than Zones > Move Seconds")
            .press("bad_game_type")
            .until("its field is in view, in red", is_in_view);
        project::edit(steps);
    });
}

#[test]
fn a_mirrored_block_has_the_other_teams_paint_and_is_one_step_of_undo() {
    project::alone(|| {
        const MIRROR: &str = "Mirror to the Other Team";
        fn painted(editor: &Editor, file: &str) -> Vec<Handle<Node>> {
            let has_paint = |mesh: &Mesh| {
                let path = editor
                    .engine
                    .resource_manager
                    .resource_path(mesh.surfaces()[0].material());
                path.is_some_and(|it| it.ends_with(file))
            };
            let nodes = open_scene(editor).graph.pair_iter();
            let nodes = nodes.filter(|(_, it)| it.cast().is_some_and(has_paint));
            nodes.map(|(node, _)| node).collect()
        }
        let extra = |editor: &mut Editor| {
            painted(editor, "blue.material").len() - painted(editor, "red.material").len()
        };
        let steps = with_panel("data/maps/foundry.rgs")
            .then(|editor| crate::menu::click(editor, "Mirror to the Other Team..."))
            .then(|editor| click(editor, MIRROR, "Mirror Selection"))
            .until("it says why not", |it| {
                shows(it, MIRROR, "There is nothing to mirror")
            })
            .then(|editor| select(editor, painted(editor, "red.material")[0]))
            .then(|editor| pick(editor, MIRROR, "Symmetry", "Half turn"))
            .wait(2)
            .then(|editor| click(editor, MIRROR, "Mirror Selection"))
            .until("there is one more blue block", move |it| extra(it) == 1)
            .then(|editor| {
                let node = selected(editor)[0];
                let from = **open_scene(editor).graph[node].local_transform().position();
                let command = MoveNodeCommand::new(node, from, from + Vector3::y());
                editor.message_sender.do_command(command);
            })
            .until_shown("1.00 m out of place")
            .until("it is done", |it| shows(it, PANEL, "1 warning"))
            .press("It Is Meant")
            .until("the finding has gone", |it| {
                !shows(it, PANEL, "mirror_drift")
            })
            .send(|| Message::UndoCurrentSceneCommand)
            .send(|| Message::UndoCurrentSceneCommand)
            .then(move |editor| assert_eq!(extra(editor), 1))
            .send(|| Message::UndoCurrentSceneCommand)
            .until("the copy has gone", move |it| extra(it) == 0);
        project::edit(steps);
    });
}
