//! Adding an objective or a spawn zone.

use std::{f32::consts::FRAC_PI_2, path::Path};

use fyrox::{
    core::{algebra::Vector3, futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{graph::Graph, node::Node, pivot::PivotBuilder},
    script::ScriptTrait,
};
use fyrox_muster::scripts::{
    Checkpoint, Destination, Item, ObjectiveLook, SpawnZone, StartTeam, Zone,
};
use fyroxed_base::Editor;

use super::{
    open_scene,
    placing::{add, floor_under_view, placed},
};

pub(super) fn add_zone(editor: &mut Editor) {
    place::<Zone>(editor, "Add Zone", "Zone", "zone", |_| {});
}

pub(super) fn add_flag(editor: &mut Editor) {
    let side = next_side::<Item>(editor, |item| *item.side);
    place::<Item>(editor, "Add Item", "Flag", "flag", |item| *item.side = side);
}

pub(super) fn add_ball(editor: &mut Editor) {
    place::<Item>(editor, "Add Item", "Ball", "ball", |item| {
        *item.tags = "ball".into()
    });
}

pub(super) fn add_destination(editor: &mut Editor) {
    let side = next_side::<Destination>(editor, |base| *base.side);
    place::<Destination>(editor, "Add Destination", "Base", "base", |base| {
        *base.side = side
    });
}

pub(super) fn add_bomb(editor: &mut Editor) {
    place::<Item>(editor, "Add Item", "Bomb", "bomb", |item| {
        *item.tags = "bomb".into()
    });
}

pub(super) fn add_bomb_site(editor: &mut Editor) {
    place::<Destination>(editor, "Add Destination", "Site", "bomb_site", |site| {
        *site.tags = "bomb_site".into()
    });
}

/// It comes after those that the scene has.
pub(super) fn add_checkpoint(editor: &mut Editor) {
    let graph = open_scene(editor).map(|open| &editor.engine.scenes[open.scene].graph);
    let nodes = graph.into_iter().flat_map(Graph::linear_iter);
    let orders = nodes.filter_map(|node| Some(*node.try_get_script::<Checkpoint>()?.order));
    let order = orders.max().unwrap_or(0).saturating_add(1);
    place::<Checkpoint>(
        editor,
        "Add Checkpoint",
        "Checkpoint",
        "checkpoint",
        |checkpoint| *checkpoint.order = order,
    );
}

pub(super) fn add_spawn_zone(editor: &mut Editor) {
    let Some((floor, yaw)) = floor_under_view(editor) else {
        return;
    };
    let zone = SpawnZone::default();
    // Its box is round its node, and reaches a little under the floor so that starts there are in it.
    let middle = floor + Vector3::y() * (zone.size.y / 2.0 - 0.25);
    add(editor, "Add Spawn Zone", |graph| {
        let base = placed(graph, "Spawn Zone", middle, squared(yaw)).with_script(zone);
        vec![graph.add_node(PivotBuilder::new(base).build_node())]
    });
}

/// Square to the world, as most levels are.
pub(super) fn squared(yaw: f32) -> f32 {
    (yaw / FRAC_PI_2).round() * FRAC_PI_2
}

/// Red or Blue, whichever has fewer: two flags and two bases are then all that a map needs.
fn next_side<S: ScriptTrait>(editor: &Editor, side_of: fn(&S) -> StartTeam) -> StartTeam {
    let graph = open_scene(editor).map(|open| &editor.engine.scenes[open.scene].graph);
    let count = |side| {
        let nodes = graph.into_iter().flat_map(Graph::linear_iter);
        let scripts = nodes.filter_map(|node| node.try_get_script::<S>());
        scripts.filter(|script| side_of(script) == side).count()
    };
    match count(StartTeam::Blue) < count(StartTeam::Red) {
        true => StartTeam::Blue,
        false => StartTeam::Red,
    }
}

/// An instance of the project's prefab of that `kind`, or without one a bare node.
fn place<S: ScriptTrait + Default>(
    editor: &mut Editor,
    step: &'static str,
    name: &str,
    kind: &str,
    set_up: impl FnOnce(&mut S),
) {
    let Some((floor, yaw)) = floor_under_view(editor) else {
        return;
    };
    let instance = instantiate::<S>(editor, &format!("data/prefabs/objective_{kind}.rgs"));
    add(editor, step, |graph| {
        let base = placed(graph, name, floor, squared(yaw));
        let node = match instance {
            Some(instance) => {
                let base = base.build_base();
                let (node, at) = (&mut graph[instance], base.local_transform());
                node.set_name(base.name());
                (node.local_transform_mut().set_position(**at.position()))
                    .set_rotation(**at.rotation());
                instance
            }
            None => {
                let base = base
                    .with_script(S::default())
                    .with_script(ObjectiveLook::default());
                graph.add_node(PivotBuilder::new(base).build_node())
            }
        };
        graph[node].try_get_script_mut().map(set_up);
        vec![node]
    });
}

/// `None` unless the file is a prefab whose root has the script `S`.
fn instantiate<S: ScriptTrait>(editor: &mut Editor, file: &str) -> Option<Handle<Node>> {
    let is_open = editor.scenes.current_scene_entry_ref().path.as_deref() == Some(Path::new(file));
    let scene = open_scene(editor)
        .filter(|_| Path::new(file).is_file() && !is_open)?
        .scene;
    let prefab = block_on(editor.engine.resource_manager.try_request::<Model>(file)?).ok()?;
    let scene = &mut editor.engine.scenes[scene];
    let root = prefab.instantiate(scene);
    if scene.graph[root].has_script::<S>() {
        return Some(root);
    }
    scene.graph.remove_node(root);
    None
}
