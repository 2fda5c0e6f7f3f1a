//! How Arena's actors look. Nothing here changes the match.
//!
//! These scripts move and copy nodes of their prefab, so a designer restyles them in the editor. A
//! field that names no node leaves that piece out.

mod arsenal;
mod buggy;
mod clips;
mod counter;
mod effect;
mod figure;
mod grenade;
mod monster;
mod paint;
mod pickup;
mod sounds;
mod stand_in;
mod weapon;

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_muster::prelude::*;

pub(crate) use self::stand_in::StandIn;
pub use self::{
    arsenal::ArsenalLook,
    buggy::BuggyLook,
    figure::Figure,
    grenade::GrenadeLook,
    monster::MonsterLook,
    pickup::PickupLook,
    sounds::{GrenadeSounds, SoldierSounds},
    weapon::WeaponLook,
};

fn turn(graph: &mut Graph, node: Handle<Node>, rotation: Quat) {
    if let Ok(node) = graph.try_get_node_mut(node) {
        node.set_rotation(rotation.into());
    }
}

fn shift(graph: &mut Graph, node: Handle<Node>, position: Vec3) {
    if let Ok(node) = graph.try_get_node_mut(node) {
        node.set_position(position.into());
    }
}

fn show(graph: &mut Graph, node: Handle<Node>, is_shown: bool) {
    if let Ok(node) = graph.try_get_node_mut(node)
        && node.visibility() != is_shown
    {
        node.set_visibility(is_shown);
    }
}

/// `root` and every node under it.
fn family(graph: &Graph, root: Handle<Node>) -> Vec<Handle<Node>> {
    let nodes = graph
        .is_valid_handle(root)
        .then(|| graph.traverse_handle_iter(root));
    nodes.into_iter().flatten().collect()
}

/// Where a node is in the world as of this frame's moves. The engine's own answer is a frame old.
fn place_of(graph: &Graph, node: Handle<Node>) -> Option<Vec3> {
    let mut node = graph.try_get_node(node).ok()?;
    let mut matrix = node.local_transform().matrix();
    while let Ok(parent) = graph.try_get_node(node.parent()) {
        (node, matrix) = (parent, parent.local_transform().matrix() * matrix);
    }
    Some(Vec3::new(matrix.m14, matrix.m24, matrix.m34))
}

/// The share of a gap that closes in `dt` seconds, if half of it does in `half_life`.
fn easing(dt: f32, half_life: f32) -> f32 {
    1.0 - 0.5_f32.powf(dt / half_life)
}
