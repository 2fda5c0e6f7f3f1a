//! Giving clips that are blended the same tracks. The engine shows a track that only one of them has
//! in full, whatever that clip's weight.

use std::collections::BTreeSet;

use fyrox::{
    asset::Resource,
    core::{
        math::curve::{CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::track::TrackBinding,
    graph::SceneGraph,
    scene::{animation::prelude::*, graph::Graph, node::Node},
};

use super::skeleton::place_of;

const BINDINGS: [ValueBinding; 3] = [
    ValueBinding::Position,
    ValueBinding::Rotation,
    ValueBinding::Scale,
];

/// Adds to each of `clips` what the others move and it does not, at rest. Clips that lack nothing
/// are left alone, and so stay in their model's file.
pub(super) fn pad(graph: &mut Graph, player: Handle<Node>, clips: &BTreeSet<Handle<Animation>>) {
    let Ok(node) = graph.try_get_of_type::<AnimationPlayer>(player) else {
        return;
    };
    let all = node.animations();
    let moved = Vec::from_iter(clips.iter().map(|&clip| (clip, moved_by(&all[clip]))));
    let wanted = BTreeSet::from_iter(moved.iter().flat_map(|(_, moved)| moved.iter().copied()));
    let mut padded = Vec::new();
    for (handle, moved) in moved.iter().filter(|(_, moved)| *moved != wanted) {
        let mut clip = all[*handle].clone();
        let tracks = clip.tracks_data().data_ref().as_loaded_ref().cloned();
        clip.set_tracks_data(Resource::new_embedded(tracks.unwrap_or_default()));
        for &(bone, binding) in wanted.difference(moved) {
            if let Ok(node) = graph.try_get_node(bone) {
                clip.add_track_with_binding(TrackBinding::new(bone), at_rest(node, binding));
            }
        }
        padded.push((*handle, clip));
    }
    for (handle, clip) in padded {
        if let Ok(node) = graph.try_get_mut_of_type::<AnimationPlayer>(player) {
            node.animations_mut().get_value_mut_and_mark_modified()[handle] = clip;
        }
    }
}

/// Each bone that it moves, with a place in [`BINDINGS`].
fn moved_by(clip: &Animation) -> BTreeSet<(Handle<Node>, usize)> {
    let data = clip.tracks_data().data_ref();
    let tracks = data.as_loaded_ref().into_iter().flat_map(|it| it.tracks());
    let moved = tracks.filter_map(|track| {
        let bone = clip.track_bindings().get(&track.id())?.target();
        let binding = BINDINGS.iter().position(|it| it == track.value_binding())?;
        Some((bone, binding))
    });
    moved.collect()
}

fn at_rest(bone: &Node, binding: usize) -> Track {
    let (rest, binding) = (place_of(bone), BINDINGS[binding].clone());
    let (kind, values): (_, Vec<f32>) = match binding {
        ValueBinding::Position => (TrackValueKind::Vector3, rest.position.to_array().into()),
        ValueBinding::Scale => (TrackValueKind::Vector3, rest.scale.to_array().into()),
        _ => (
            TrackValueKind::UnitQuaternion,
            rest.rotation.to_array().into(),
        ),
    };
    let mut curves = TrackDataContainer::new(kind);
    for (curve, value) in curves.curves_mut().iter_mut().zip(values) {
        curve.add_key(CurveKey::new(0.0, value, CurveKeyKind::Constant));
    }
    Track::new(curves, binding)
}
