//! The findings about where the mirrored halves of a map have come to differ.

use std::{any::Any, path::Path};

use fyrox::{
    core::pool::Handle,
    scene::{
        collider::{Collider, ColliderShape},
        mesh::Mesh,
        node::Node,
    },
};
use glam::Mat4;

use super::{Finding, FindingCode};
use crate::scene::{
    content::Nodes,
    mirror::{
        Mirror, Pair, Twins, children, describe, is_exempt, is_group, is_same_mesh, lineage,
        matrix_of, reflected_shape, swap_teams,
    },
};

/// In metres, and as a share of a length.
const TOLERANCE: f32 = 0.01;

pub(super) fn drift_findings(file: &Path, nodes: &dyn Nodes) -> Vec<Finding> {
    let halves = Halves {
        nodes,
        twins: Twins::under(nodes, nodes.top()),
    };
    let faults = halves.twins.pairs.iter().flat_map(|&it| halves.faults(it));
    let finding = |(node, detail): (&Node, String)| Finding {
        handle: Some(node.handle()),
        ..Finding::error(FindingCode::MirrorDrift, file, Some(node.name()), detail).only_warning()
    };
    faults.map(finding).collect()
}

/// The mirrorings by which any of `wanted` must match its twin.
#[cfg(feature = "tools")]
pub(super) fn mirrors_of(nodes: &dyn Nodes, wanted: &[Handle<Node>]) -> Vec<Mat4> {
    let mut mirrors = Vec::new();
    for pair in Twins::under(nodes, nodes.top()).pairs {
        let mirror = pair.mirror.matrix();
        if wanted.contains(&pair.copy.handle()) && !mirrors.contains(&mirror) {
            mirrors.push(mirror);
        }
    }
    mirrors
}

struct Halves<'a> {
    nodes: &'a dyn Nodes,
    twins: Twins<'a>,
}

impl<'a> Halves<'a> {
    fn faults(&self, pair: Pair<'a>) -> Vec<(&'a Node, String)> {
        let (nodes, copy, mirror) = (self.nodes, pair.copy, pair.mirror);
        let sides = [Some(copy), pair.original].into_iter().flatten();
        if (sides.clone()).any(|side| lineage(nodes, side).any(is_exempt)) {
            return Vec::new();
        }
        let Some(original) = pair.original else {
            let parent = nodes.look_up(copy.parent());
            let is_top = parent.is_none_or(|it| !self.is_orphan(it));
            let detail = "its twin in the other half has been deleted. Delete it too, or mirror it to the other team";
            return Vec::from_iter(is_top.then(|| (copy, detail.into())));
        };
        let differences = self.differences(copy, original, mirror);
        let differing = (!differences.is_empty()).then(|| {
            let (twin, differences) = (original.name(), differences.join(", "));
            let detail = format!(
                "it differs from its twin `{twin}`: {differences}. Select the one that is right, and mirror it to the other team again"
            );
            (copy, detail)
        });
        let alone = sides.flat_map(|side| {
            children(nodes, side).filter(move |child| {
                let is_wanted = || !is_group(side) || mirror.wants_twin(nodes, child);
                self.twins.of(child.handle()).is_none()
                    && !self.is_orphan(child)
                    && !is_exempt(child)
                    && is_wanted()
            })
        });
        let detail =
            "the other half has nothing like it. Mirror it to the other team, or delete it";
        let alone = alone.map(|child| (child, detail.to_owned()));
        differing.into_iter().chain(alone).collect()
    }

    fn is_orphan(&self, node: &Node) -> bool {
        let is_it =
            |pair: &Pair<'_>| pair.original.is_none() && pair.copy.handle() == node.handle();
        self.twins.pairs.iter().any(is_it)
    }

    fn differences(&self, copy: &Node, original: &Node, mirror: Mirror) -> Vec<String> {
        let mut found = Vec::from_iter(self.misplacement(copy, original, mirror));
        if copy.is_enabled() != original.is_enabled() {
            found.push("only one is Enabled".into());
        }
        if let (Some(one), Some(other)) = (copy.cast::<Mesh>(), original.cast::<Mesh>())
            && !is_same_mesh(one, other, mirror.reflects())
        {
            found.push("the meshes have other shapes".into());
        }
        if let (Some(one), Some(other)) = (copy.cast::<Collider>(), original.cast::<Collider>())
            && !is_same_collider(one, other, mirror)
        {
            found.push("the colliders are not the same".into());
        }
        if !(copy.scripts().map(|it| it.id())).eq(original.scripts().map(|it| it.id())) {
            found.push("they have other scripts".into());
            return found;
        }
        let mut to_other_half = |value: &mut dyn Any| {
            if let Some(target) = value.downcast_mut::<Handle<Node>>() {
                *target = self.twins.of(*target).unwrap_or(*target);
            }
            swap_teams(value)
        };
        for (one, other) in copy.scripts().zip(original.scripts()) {
            let expected = describe(other, &mut to_other_half);
            let fields = describe(one, &mut |_| false).into_iter().zip(expected);
            let differing = fields.filter(|(actual, expected)| actual != expected);
            found.extend(differing.map(|((label, _), _)| format!("they do not agree in {label}")));
        }
        found
    }

    /// The part of a thing is measured from that thing, so that one move gives one finding.
    fn misplacement(&self, copy: &Node, original: &Node, mirror: Mirror) -> Option<String> {
        if is_group(original) {
            return None;
        }
        let mut image = mirror.image_of(original);
        let parents = [copy, original].map(|it| self.nodes.look_up(it.parent()));
        if let [Some(parent), Some(other)] = parents
            && self.twins.of(parent.handle()) == Some(other.handle())
            && !is_group(other)
        {
            let local = Mat4::from_cols_array_2d(&original.local_transform().matrix().into());
            image = matrix_of(parent) * mirror.inner() * local * mirror.inner();
        }
        let actual = matrix_of(copy);
        let off = image.w_axis.distance(actual.w_axis);
        let is_askew = (0..3).any(|axis| {
            let (wanted, actual) = (image.col(axis), actual.col(axis));
            wanted.distance(actual) > TOLERANCE * wanted.length()
        });
        match off > TOLERANCE {
            true => Some(format!("it is {off:.2} m out of place")),
            false => is_askew.then(|| "it is turned or scaled another way".into()),
        }
    }
}

fn is_same_collider(one: &Collider, other: &Collider, mirror: Mirror) -> bool {
    use ColliderShape::{Heightfield, Polyhedron, Trimesh};
    let is_same_shape = match (one.shape(), other.shape()) {
        // Their meshes are compared.
        (Trimesh(_), Trimesh(_))
        | (Polyhedron(_), Polyhedron(_))
        | (Heightfield(_), Heightfield(_)) => true,
        (one, other) if mirror.reflects() => *one == reflected_shape(other),
        (one, other) => one == other,
    };
    is_same_shape
        && one.is_sensor() == other.is_sensor()
        && one.collision_groups() == other.collision_groups()
}
