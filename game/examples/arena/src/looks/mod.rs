//! How Arena's actors look. Nothing here changes the match.
//!
//! These scripts move and copy nodes of their prefab, so a designer restyles them in the editor. A
//! field that names no node leaves that piece out.

mod arsenal;
mod counter;
mod effect;
mod figure;
mod grenade;
mod paint;
mod pickup;
mod sounds;
mod stand_in;
mod weapon;

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{collider::BitMask, graph::Graph, node::Node},
};
use fyrox_muster::prelude::*;

pub(crate) use self::stand_in::StandIn;
pub use self::{
    arsenal::ArsenalLook,
    figure::Figure,
    grenade::GrenadeLook,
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

/// Shows `root` and all under it to the views in `mask` alone.
fn restrict(graph: &mut Graph, root: Handle<Node>, mask: u32) {
    if graph
        .try_get_node(root)
        .is_ok_and(|root| root.render_mask.0 != mask)
    {
        for node in family(graph, root) {
            graph[node].render_mask.set_value_silent(BitMask(mask));
        }
    }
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

/// How fast an actor is seen to move. Only its owner is sent its velocity.
#[derive(Clone, Debug, Default)]
struct Pace {
    was_at: Option<Vec3>,
    velocity: Vec3,
    /// How far it is through a pair of steps, in radians.
    stride: f32,
}

impl Pace {
    /// Radians of stride for each metre.
    const CADENCE: f32 = 1.75;
    /// The speed at which the limbs swing fully, in metres a second.
    const RUN: f32 = 6.0;

    fn follow(&mut self, position: Vec3, dt: f32) {
        let moved = position - self.was_at.replace(position).unwrap_or(position);
        if dt > 0.0 {
            let velocity = (moved.with_y(0.0) / dt).clamp_length_max(2.0 * Self::RUN);
            self.velocity = self.velocity.lerp(velocity, easing(dt, 0.05));
            self.stride =
                (self.stride + self.velocity.length() * dt * Self::CADENCE) % std::f32::consts::TAU;
        }
    }

    /// From 0 at rest to 1 at a run.
    fn effort(&self) -> f32 {
        (self.velocity.length() / Self::RUN).min(1.0)
    }
}
