//! What the editor does with a level that has been imported.

use std::fs;

use fyrox::{graph::SceneGraph, scene::node::Node};
use fyrox_muster::scripts::{Door, Ladder};
use fyroxed_base::{Editor, world::item::SceneItem};

use crate::{
    designer::{Steps, open_scene, select},
    menu::{MAP, count, saved},
    project, widgets,
};

const REPORT: &str = "Import Level";

/// A floor with a start and a pickup, and two upright triangles, in units of 100 m.
fn write_level() {
    let corners = [-0.1_f32, 0.0, -0.1, 0.0, 0.0, 0.1, 0.1, 0.0, -0.1];
    fs::write("yard.bin", corners.map(f32::to_le_bytes).as_flattened()).unwrap();
    let upright = r#""mesh": 0, "rotation": [0.7071, 0, 0, 0.7071], "scale": [0.1, 0.1, 0.2]"#;
    let text = r#"{
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "yard.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [
            {"name": "Floor", "mesh": 0, "extras": {"grip": 1}},
            {"name": "PlayerStart"},
            {"name": "pickup_health", "translation": [0.02, 0, 0]},
            {"name": "Gate", "translation": [0, 0, -0.04], UPRIGHT},
            {"name": "Rungs", "translation": [0, 0, 0.04], UPRIGHT}
        ]
    }"#;
    fs::write("yard.gltf", text.replace("UPRIGHT", upright)).unwrap();
}

fn node<'a>(editor: &'a Editor, name: &str) -> &'a Node {
    let found = open_scene(editor).graph.find_by_name_from_root(name);
    found.expect(name).1
}

fn is_expanded(editor: &Editor, name: &str) -> bool {
    let (ui, node) = (editor.engine.user_interfaces.first(), node(editor, name));
    let mut items = ui.linear_iter().filter_map(|it| it.cast::<SceneItem>());
    let item = items.find(|it| it.entity_handle == node.handle().into());
    item.expect(name).tree.is_expanded
}

#[test]
fn a_level_is_reported_scaled_collapsed_and_given_a_door_and_a_ladder() {
    project::alone(|| {
        write_level();
        let steps = Steps::default()
            .menu_with_file("Import Level...", "yard.gltf")
            .until("the map is open", |it| {
                it.scenes.current_scene_entry_ref().path == Some(MAP.into())
            })
            .wait(3)
            .then(|editor| {
                assert!(widgets::shows(editor, REPORT, "3 triangles"));
                assert!(widgets::shows(editor, REPORT, "`grip`"));
                assert!(widgets::shows(editor, REPORT, "likely scale is 100"));
                assert!(is_expanded(editor, "yard.gltf") && !is_expanded(editor, "Floor"));
                widgets::type_number(editor, REPORT, "Scale", 100.0_f32);
            })
            .wait(2)
            .then(|editor| widgets::click(editor, REPORT, "Import Again"))
            .until("it is scaled", |it| {
                node(it, "Gate").global_position().z < -3.9
            })
            .wait(3)
            .then(|editor| {
                assert!(widgets::shows(editor, REPORT, "`grip`"));
                assert!(!widgets::shows(editor, REPORT, "likely scale"));
                assert!(!is_expanded(editor, "Floor"));
                select(editor, node(editor, "Gate").handle());
            })
            .wait(2)
            .menu("Door")
            .undoably(|editor| count::<Door>(editor) == 1)
            .then(|editor| select(editor, node(editor, "Rungs").handle()))
            .wait(2)
            .menu("Ladder")
            .undoably(|it| count::<Ladder>(it) == 1 && !node(it, "Rungs body").is_enabled())
            .then(|it| assert_eq!(node(it, "Gate open").global_position().x.round(), 2.0))
            .save();
        project::edit(steps);
        // A door or a ladder that cannot work does not load.
        saved().load_map(MAP).unwrap();
    });
}

/// Follows the guide on the level that `MUSTER_HALF_LEVEL` names, which has a `RedBase` with a `Door`
/// and a `Ladder` in it, and leaves the map beside that file.
#[test]
fn one_base_becomes_a_map_for_capture_the_flag() {
    let Some(level) = std::env::var_os("MUSTER_HALF_LEVEL") else {
        return eprintln!("skipped: MUSTER_HALF_LEVEL names no level");
    };
    project::alone(|| {
        fs::copy(&level, "yard.glb").unwrap();
        let with = |steps: Steps, name: &'static str, item| {
            let selected = steps.then(move |editor| select(editor, node(editor, name).handle()));
            selected.wait(2).menu(item).wait(3)
        };
        let steps = Steps::default()
            .menu_with_file("Import Level...", "yard.glb")
            .until("the map is open", |it| {
                it.scenes.current_scene_entry_ref().path == Some(MAP.into())
            });
        let steps = with(with(steps, "Door", "Door"), "Ladder", "Ladder");
        let steps = with(steps, "RedBase", "Mirror to the Other Team...")
            .then(|it| widgets::click(it, "Mirror to the Other Team", "Mirror Selection"))
            .until("both have them", |it| {
                (count::<Door>(it), count::<Ladder>(it)) == (2, 2)
            })
            .save();
        project::edit(steps);
        fs::copy(MAP, std::path::Path::new(&level).with_extension("rgs")).unwrap();
        let report = saved().check(&[MAP.into()], None);
        assert!(!report.has_errors(), "{report}");
        assert!(
            !report.to_string().contains("not Capture the Flag"),
            "{report}"
        );
    });
}
