//! The Muster menu: what it adds, and that each step can be undone.

use std::{f32::consts::FRAC_PI_2, fs, path::Path};

use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    gui::{
        file_browser::{FileSelector, FileSelectorMessage},
        menu::{MenuItem, MenuItemMessage},
        messagebox::MessageBox,
    },
    script::ScriptTrait,
};
use fyrox_muster::{
    Content,
    event::EventKind,
    net::{MatchPlan, ServerSettings},
    scripts::{GameMode, JumpPad, KillVolume, Lift, PlayerStart, Teleporter},
    testing::Harness,
};
use fyroxed_base::{Editor, Message, scene::GameScene};

use crate::{
    designer::{Steps, first_with, open_scene},
    project,
};

pub const MAP: &str = "data/maps/yard.rgs";

/// Does what a click on a line of the Muster menu does.
pub fn click(editor: &Editor, text: &str) {
    let ui = editor.engine.user_interfaces.first();
    let item = ui.find_from_root(&mut |it| it.cast::<MenuItem>().is_some() && it.name() == text);
    ui.post(item.expect(text).0, MenuItemMessage::Click);
}

impl Steps {
    pub fn menu(self, text: &'static str) -> Self {
        self.then(move |editor| click(editor, text))
    }

    /// Answers the file dialog that a line of the menu opens.
    pub fn menu_with_file(self, text: &'static str, file: &'static str) -> Self {
        self.menu(text).until("it asks for a file", move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let is_open = &mut |it: &fyrox::gui::UiNode| {
                it.cast::<FileSelector>().is_some() && it.visibility()
            };
            let selector = ui.find_from_root(is_open);
            let commit = FileSelectorMessage::Commit(file.into());
            selector.map(|(it, _)| ui.send(it, commit)).is_some()
        })
    }

    /// Waits for the map to open, and for the camera to turn to it.
    fn until_seen(self) -> Self {
        self.until("the map is in view", |editor| {
            editor.scenes.current_scene_entry_ref().path == Some(MAP.into())
                && game_scene(editor).camera_controller.pitch() != 0.0
        })
    }

    /// Looks straight down from 30 m up.
    pub fn look_down_on(self, x: f32, z: f32) -> Self {
        let aim = self.then(move |editor| {
            let open = game_scene(editor);
            open.camera_controller.set_pitch(FRAC_PI_2);
            open.camera_controller.set_yaw(0.0);
            let (scene, pivot) = (open.scene, open.camera_controller.pivot);
            editor.engine.scenes[scene].graph[pivot].set_position(Vector3::new(x, 30.0, z));
        });
        aim.wait(3)
    }

    /// Waits for `is_done`, and sees that undoing and redoing take it back and forth.
    pub fn undoably(self, is_done: fn(&Editor) -> bool) -> Self {
        self.until("it is done", move |editor| is_done(editor))
            .send(|| Message::UndoCurrentSceneCommand)
            .until("it is undone", move |editor| !is_done(editor))
            .send(|| Message::RedoCurrentSceneCommand)
            .until("it is redone", move |editor| is_done(editor))
    }

    pub fn save(self) -> Self {
        self.then(|editor| {
            let (id, path) = (editor.scenes.current_scene_entry_ref().id, MAP.into());
            editor.message_sender.send(Message::SaveScene { id, path });
        })
        .wait(3)
    }
}

fn game_scene(editor: &mut Editor) -> &mut GameScene {
    let open = editor.scenes.current_scene_controller_mut();
    open.downcast_mut().unwrap()
}

pub fn count<S: ScriptTrait>(editor: &Editor) -> usize {
    let nodes = open_scene(editor).graph.linear_iter();
    nodes.filter(|node| node.has_script::<S>()).count()
}

fn place_of(editor: &Editor, name: &str) -> Option<Vector3<f32>> {
    let (_, node) = open_scene(editor).graph.find_by_name_from_root(name)?;
    Some(node.global_position())
}

pub fn saved() -> Content {
    Content::open(&project::game(), "data").unwrap()
}

/// A triangle of floor at `height` with a start on it, and a node named `marker`.
fn write_level(height: f32, marker: &str) {
    let corners = [-20_f32, 0.0, -20.0, 0.0, 0.0, 20.0, 20.0, 0.0, -20.0];
    fs::write("yard.bin", corners.map(f32::to_le_bytes).as_flattened()).unwrap();
    let text = r#"{
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "yard.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [
            {"name": "Floor", "mesh": 0, "translation": [0, HEIGHT, 0], "children": [1, 2]},
            {"name": "PlayerStart"},
            {"name": "MARKER"}
        ]
    }"#;
    let text = text.replace("HEIGHT", &height.to_string());
    fs::write("yard.gltf", text.replace("MARKER", marker)).unwrap();
}

#[test]
fn a_new_map_takes_a_start_and_every_device_and_bots_fight_on_it() {
    project::alone(|| {
        let steps = Steps::default()
            .menu_with_file("New Map...", MAP)
            .until_seen()
            // A crate, a metre high.
            .look_down_on(8.0, 8.0)
            .menu("Add Player Start")
            .undoably(|editor| count::<PlayerStart>(editor) == 9)
            .wait(2)
            .then(|editor| {
                let feet = place_of(editor, "Start 9").unwrap();
                assert!((feet - Vector3::new(8.0, 1.0, 8.0)).norm() < 0.1, "{feet}");
            })
            .look_down_on(-14.0, -8.0)
            .menu("Add Kill Volume")
            .undoably(|editor| count::<KillVolume>(editor) == 1)
            .look_down_on(5.0, -4.0)
            .menu("Add Jump Pad")
            .undoably(|editor| count::<JumpPad>(editor) == 1)
            .look_down_on(-5.0, -4.0)
            .menu("Add Teleporter")
            .undoably(|editor| count::<Teleporter>(editor) == 1)
            .look_down_on(14.0, -8.0)
            .menu("Add Lift")
            .undoably(|editor| count::<Lift>(editor) == 1)
            .save();
        project::edit(steps);

        let content = saved();
        let report = content.check(&[MAP.into()], None);
        assert!(!report.has_errors(), "{report}");
        let plan = MatchPlan::direct(content.load_map(MAP).unwrap().map);
        let registry = project::game().registry().clone();
        let mut harness = Harness::new(registry, ServerSettings::default(), plan).unwrap();
        harness.join("Designer");
        let has_kill = (0..60).any(|_| {
            harness.advance(60).unwrap();
            let mut events = harness.server_events().iter();
            events.any(|event| matches!(event.kind, EventKind::Elimination(_)))
        });
        assert!(has_kill);
    });
}

#[test]
fn an_empty_scene_gets_one_playable_game_mode() {
    project::alone(|| {
        let steps = Steps::default()
            .send(|| Message::NewScene)
            .wait(3)
            .menu("Add Game Mode")
            .undoably(|editor| count::<GameMode>(editor) == 1)
            .until("its pawn has loaded", |editor| {
                let node = &open_scene(editor).graph[first_with::<GameMode>(editor)];
                let pawn = &node.try_get_script::<GameMode>().unwrap().pawn;
                pawn.as_ref().unwrap().is_ok()
            })
            .menu("Add Game Mode")
            .menu("Add Player Start")
            .until("there is a start", |it| count::<PlayerStart>(it) == 1)
            .save();
        project::edit(steps);
        let map = saved().load_map(MAP).unwrap().map;
        assert!(map.settings().bots > 0 && map.settings().bot_controller.is_some());
    });
}

#[test]
fn importing_again_keeps_unsaved_work_and_can_be_undone() {
    project::alone(|| {
        write_level(2.0, "First");
        let steps = Steps::default()
            .menu_with_file("Import Level...", "yard.gltf")
            .until_seen()
            .look_down_on(3.0, -6.0)
            .menu("Add Player Start")
            .until("there are two starts", |it| count::<PlayerStart>(it) == 2)
            .then(|_| write_level(1.75, "Second"))
            .menu_with_file("Import Level...", "yard.gltf")
            .undoably(|editor| place_of(editor, "Second").is_some())
            // The step before it still knows its nodes.
            .send(|| Message::UndoCurrentSceneCommand)
            .send(|| Message::UndoCurrentSceneCommand)
            .until("there is one start", |it| count::<PlayerStart>(it) == 1)
            .then(|editor| assert!(place_of(editor, "First").is_some()))
            .send(|| Message::RedoCurrentSceneCommand)
            .send(|| Message::RedoCurrentSceneCommand)
            .until("it is redone", |it| place_of(it, "First").is_none())
            .save();
        project::edit(steps);
        let content = saved();
        let map = content.load_map(MAP).unwrap().map;
        let heights = map.starts().iter().map(|it| it.transform.position.y);
        let heights: Vec<_> = heights.map(|it| (it * 4.0).round() / 4.0).collect();
        assert_eq!(heights, [1.75, 2.0]);
        let report = content.check(&[MAP.into()], None);
        assert!(!report.has_errors(), "{report}");
    });
}

#[test]
fn a_broken_level_is_explained_in_a_box_and_makes_no_map() {
    project::alone(|| {
        fs::write("yard.glb", "glTF").unwrap();
        let steps = Steps::default()
            .menu_with_file("Import Level...", "yard.glb")
            .until("a box says why", |editor| {
                let ui = editor.engine.user_interfaces.first();
                let mut boxes = ui.linear_iter().filter_map(|it| it.cast::<MessageBox>());
                boxes.any(|it| ui[*it.text].text().starts_with("yard.glb: is damaged"))
            });
        project::edit(steps);
        assert!(!Path::new(MAP).exists());
    });
}
