//! Posing bones on top of what a state machine has made of them.

use fyrox::{
    core::pool::Handle,
    generic_animation::value::{TrackValue, ValueBinding},
    graph::SceneGraph,
    scene::{
        animation::{BoundValueCollectionExt, NodePose},
        graph::Graph,
        node::Node,
    },
};
use glam::Mat4;
use muster_world::{Quat, Transform, Vec3};

/// Where the bones are in the prefab. Each frame starts from it, since no clip need move them all.
#[derive(Clone, Debug)]
pub(super) struct RestPose(Vec<(Handle<Node>, Transform)>);

impl RestPose {
    pub fn of(graph: &Graph, mut bones: Vec<Handle<Node>>) -> Self {
        bones.sort();
        bones.dedup();
        let places = bones.into_iter().filter_map(|bone| {
            let node = graph.try_get_node(bone).ok()?;
            Some((bone, place_of(node)))
        });
        Self(places.collect())
    }

    pub fn restore(&self, graph: &mut Graph) {
        for &(bone, rest) in &self.0 {
            if let Ok(node) = graph.try_get_node_mut(bone) {
                place(node, rest);
            }
        }
    }
}

pub(super) fn place_of(node: &Node) -> Transform {
    let local = node.local_transform();
    Transform {
        position: (**local.position()).into(),
        rotation: (**local.rotation()).into(),
        scale: (**local.scale()).into(),
    }
}

pub(super) fn place(node: &mut Node, at: Transform) {
    (node.local_transform_mut())
        .set_position(at.position.into())
        .set_rotation(at.rotation.into())
        .set_scale(at.scale.into());
}

/// A node and then each that it is under.
fn line(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> {
    let first = graph.try_get_node(node).ok();
    std::iter::successors(first, |node| graph.try_get_node(node.parent()).ok())
}

/// Whether `node` is `top`, or under it.
pub(super) fn is_under(graph: &Graph, node: Handle<Node>, top: Handle<Node>) -> bool {
    top.is_some() && (node == top || line(graph, node).any(|node| node.parent() == top))
}

/// Where a node is in the world as of this frame's moves. The engine's own answer is a frame old.
pub(super) fn matrix_of(graph: &Graph, node: Handle<Node>) -> Mat4 {
    line(graph, node).fold(Mat4::IDENTITY, |inner, node| {
        Mat4::from_cols_slice(node.local_transform().matrix().as_slice()) * inner
    })
}

/// Turns a bone about its joint by a rotation in the world, whichever way its own axes point.
pub(super) fn turn(graph: &mut Graph, bone: Handle<Node>, by: Quat) {
    let Ok(node) = graph.try_get_node(bone) else {
        return;
    };
    let (_, parent, _) = matrix_of(graph, node.parent()).to_scale_rotation_translation();
    let frame = parent * Quat::from(**node.local_transform().pre_rotation());
    let turned = (frame.inverse() * by * frame * place_of(node).rotation).normalize();
    if turned.is_finite() {
        graph[bone].set_rotation(turned.into());
    }
}

/// Moves a bone `weight` of the way to `pose`, or by that much of what `pose` differs from `base`.
pub(super) fn overlay(graph: &mut Graph, pose: &NodePose, base: Option<&NodePose>, weight: f32) {
    let Ok(node) = graph.try_get_node_mut(pose.node) else {
        return;
    };
    let now = place_of(node);
    let (from, to) = (base.map_or(now, |base| posed(now, base)), posed(now, pose));
    let turn = Quat::IDENTITY.slerp(from.rotation.inverse() * to.rotation, weight);
    let moved = |now: Vec3, from: Vec3, to: Vec3| now + (to - from) * weight;
    // For its other tracks, such as those of blend shapes.
    pose.values.apply(node);
    let blended = Transform {
        position: moved(now.position, from.position, to.position),
        rotation: (now.rotation * turn).normalize(),
        scale: moved(now.scale, from.scale, to.scale),
    };
    place(node, blended);
}

fn posed(mut at: Transform, pose: &NodePose) -> Transform {
    for track in &pose.values.values {
        match (&track.binding, &track.value) {
            (ValueBinding::Position, &TrackValue::Vector3(it)) => at.position = it.into(),
            (ValueBinding::Scale, &TrackValue::Vector3(it)) => at.scale = it.into(),
            (ValueBinding::Rotation, &TrackValue::UnitQuaternion(it)) => at.rotation = it.into(),
            _ => {}
        }
    }
    at
}
