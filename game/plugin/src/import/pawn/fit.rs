//! Giving a model the pawn's height and heading.

use std::f32::consts::PI;

use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    generic_animation::value::{TrackValue, ValueBinding},
    graph::SceneGraph,
    scene::{
        Scene,
        animation::AnimationPlayer,
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage as Usage, VertexReadTrait},
        },
        node::Node,
    },
};
use glam::{Mat4, Quat, Vec3, Vec4};

use super::bones::Bones;
use crate::presentation::animation::GaitClip;

/// How far a gait may move the hips from its first frame to its last, in metres.
const MAX_TRAVEL: f32 = 0.25;

pub(super) fn matrix(node: &Node) -> Mat4 {
    Mat4::from_cols_slice(node.global_transform().as_slice())
}

/// A copy, with the same handles, in which the model stands idle. A file may have it in any pose.
pub(super) fn idle(scene: &Scene) -> Scene {
    let (mut idle, _) = scene.clone_one_to_one();
    idle.graph
        .update(Vector2::repeat(1.0), 0.0, Default::default());
    idle.graph.update_hierarchical_data();
    idle
}

/// Scales and moves `model` to reach from `feet` to `top`. `None` if it shows nothing.
pub(super) fn fit(
    scene: &mut Scene,
    model: Handle<Node>,
    bones: &Bones,
    (feet, top): (f32, f32),
    notes: &mut Vec<String>,
) -> Option<()> {
    let idle = idle(scene);
    let frame = matrix(&idle.graph[model]).inverse();
    let (low, high) = span(&idle.graph, model, frame)?;
    let scale = Some((top - feet) / (high - low)).filter(|it| it.is_normal())?;
    let side = |bone| {
        Some(
            (frame * matrix(idle.graph.try_get_node(bone).ok()?))
                .w_axis
                .x,
        )
    };
    let sides = side(bones.sides[0]).zip(side(bones.sides[1]));
    let is_backward = sides.is_some_and(|(left, right)| left < right);
    (scene.graph[model].local_transform_mut())
        .set_scale(Vec3::splat(scale).into())
        .set_position((Vec3::Y * (feet - low * scale)).into())
        .set_rotation(Quat::from_rotation_y(PI * f32::from(is_backward)).into());
    let turned = if is_backward {
        ", and turned round"
    } else {
        ""
    };
    notes.push(format!(
        "It is {:.2} units tall, and has been scaled to the pawn's {:.2} m{turned}.",
        high - low,
        top - feet
    ));
    Some(())
}

/// The heights, in `frame`, of the lowest and the highest point that is shown under `top`.
pub(super) fn span(graph: &Graph, top: Handle<Node>, frame: Mat4) -> Option<(f32, f32)> {
    let (mut low, mut high) = (f32::MAX, f32::MIN);
    let nodes = graph.traverse_iter(top).map(|(_, node)| node);
    for node in nodes.filter(|node| node.global_visibility()) {
        for surface in node.cast::<Mesh>().into_iter().flat_map(Mesh::surfaces) {
            let skin = |&bone: &Handle<Node>| {
                let bone = graph.try_get_node(bone).ok()?;
                Some(
                    matrix(bone) * Mat4::from_cols_slice(bone.inv_bind_pose_transform().as_slice()),
                )
            };
            let skins = Vec::from_iter(surface.bones().iter().map(skin));
            let data = surface.data();
            let data = data.data_ref();
            for vertex in data.as_loaded_ref()?.vertex_buffer.iter() {
                let at = Vec3::from(vertex.read_3_f32(Usage::Position).ok()?).extend(1.0);
                let bones = vertex.read_4_u8(Usage::BoneIndices).ok();
                let weights = vertex.read_4_f32(Usage::BoneWeight).ok();
                let skinned = bones.zip(weights).map(|(bones, weights)| {
                    let pulls = bones
                        .iter()
                        .zip(weights.iter())
                        .filter_map(|(&bone, &weight)| {
                            Some((*skins.get(usize::from(bone))?)? * at * weight)
                        });
                    pulls.sum::<Vec4>()
                });
                let at = frame * skinned.filter(|it| it.w > 0.0).unwrap_or(matrix(node) * at);
                (low, high) = (low.min(at.y / at.w), high.max(at.y / at.w));
            }
        }
    }
    (low < high).then_some((low, high))
}

/// Notes each gait that moves the model, which would run ahead of its pawn and snap back.
pub(super) fn note_travel(
    graph: &mut Graph,
    player: Handle<Node>,
    gaits: &[GaitClip],
    bones: &Bones,
    notes: &mut Vec<String>,
) {
    graph.update_hierarchical_data();
    let graph = &*graph;
    let Some(player) = graph[player].cast::<AnimationPlayer>() else {
        return;
    };
    let parent = |&it: &Handle<Node>| Some(graph.try_get_node(it).ok()?.parent());
    let line = Vec::from_iter(std::iter::successors(Some(bones.hips), parent));
    let is_gait = |name| gaits.iter().any(|gait| gait.clip == name);
    for clip in player.animations().iter().filter(|it| is_gait(it.name())) {
        let data = clip.tracks_data().data_ref();
        let tracks = data.as_loaded_ref().into_iter().flat_map(|it| it.tracks());
        let tracks = tracks.filter(|track| *track.value_binding() == ValueBinding::Position);
        let moves = tracks.filter_map(|track| {
            let bone = clip.track_bindings().get(&track.id())?.target();
            let frame = matrix(graph.try_get_node(parent(&bone)?).ok()?);
            let at = |time| match track.fetch(time)?.value {
                TrackValue::Vector3(at) => Some(frame.transform_vector3(at.into())),
                _ => None,
            };
            let time = clip.time_slice();
            line.contains(&bone)
                .then_some(at(time.end)? - at(time.start)?)
        });
        let travel = moves.sum::<Vec3>().length();
        if travel > MAX_TRAVEL {
            let name = clip.name();
            notes.push(format!(
                "{name} travels {travel:.1} m, and will snap back. Export it in place."
            ));
        }
    }
}
