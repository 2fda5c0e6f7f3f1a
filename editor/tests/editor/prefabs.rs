//! Placing a prefab and making a pawn from the menu, and where the Inspector has a node's scripts.

use fyrox::{graph::SceneGraph, gui::text::Text};
use fyrox_muster::scripts::{CharacterAnimator, GameMode, PlayerStart};
use fyroxed_base::{Editor, plugins::inspector::InspectorPlugin};

use crate::{designer::*, project};

const MAP: &str = "data/maps/ring.rgs";
const MODEL: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../game/examples/arena/tests/stored/scout.glb"
);

/// How far under the Inspector's top a label is.
fn depth_of(editor: &Editor, label: &str) -> Option<f32> {
    let ui = editor.engine.user_interfaces.first();
    let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
    let is_it = |it: &Text| it.text() == label && it.is_globally_visible();
    let (_, label) = ui.find(inspector, &mut |it| it.cast::<Text>().is_some_and(is_it))?;
    Some(label.screen_position().y - ui[inspector].screen_position().y)
}

fn has_pawn(editor: &Editor, file: &str) -> bool {
    let node = &open_scene(editor).graph[first_with::<GameMode>(editor)];
    let pawn = node.try_get_script::<GameMode>().unwrap().pawn.as_ref();
    let path = editor.engine.resource_manager.resource_path(pawn.unwrap());
    path.is_some_and(|path| path.ends_with(file)) && pawn.unwrap().is_ok()
}

#[test]
fn the_menu_places_a_pickup_and_makes_a_pawn_and_scripts_come_first() {
    project::alone(|| {
        let steps = Steps::default()
            .open(MAP)
            .wait(30)
            .then(|editor| select(editor, first_with::<PlayerStart>(editor)))
            .until("the start's fields are at the top", |editor| {
                depth_of(editor, "Team").is_some_and(|depth| (1.0..200.0).contains(&depth))
            })
            .look_down_on(2.0, 3.0)
            .menu("Health")
            .undoably(|editor| {
                let found = open_scene(editor)
                    .graph
                    .find_by_name_from_root("Pickup Health 1");
                found.is_some_and(|(_, it)| {
                    let at = it.global_position();
                    it.is_resource_instance_root()
                        && (at.x - 2.0).hypot(at.z - 3.0) + at.y.abs() < 0.1
                })
            })
            .open("data/maps/courtyard.rgs")
            .menu_with_file("New Pawn From Model...", MODEL)
            .undoably(|editor| has_pawn(editor, "scout.rgs"))
            .open("data/prefabs/scout.rgs")
            .then(|editor| select(editor, first_with::<CharacterAnimator>(editor)))
            .until("the animator is shown", |editor| {
                inspector_shows(editor, "Additive")
            })
            .then(|editor| assert!(!inspector_shows(editor, "Property Editor Is Missing")));
        project::edit(steps);
    });
}
