//! Finding the meshes that a level is inside of.
//!
//! A closed mesh whose faces point outward is solid throughout. Blender draws both sides of a face,
//! so nothing tells a designer that a cube scaled up to a room, or a sphere for the sky, is one.

use std::sync::Arc;

use glam::{Mat4, Vec3};
use muster_space::{Collider, Fit, Level, Shape, Space, Transform};

use super::{geometry::Geometry, outline::Outline};

/// Heights over a place that a room holds both of, in metres. A floor that starts have sunk into
/// does not.
const HEIGHTS: [f32; 2] = [0.5, 2.0];
const PROBE_RADIUS: f32 = 0.05;
const MAX_PLACES: usize = 16;

/// Some places where a level is played: its starts, or without any, its meshes' origins.
pub(super) struct Places(Vec<(usize, Vec3)>);

impl Places {
    pub fn of(outline: &Outline) -> Self {
        let has_starts = outline.entries.iter().any(|it| it.start.is_some());
        let marks = outline.entries.iter().filter(|it| match has_starts {
            true => it.start.is_some(),
            false => it.mesh.is_some(),
        });
        let step = marks.clone().count().div_ceil(MAX_PLACES).max(1);
        let marks = marks.step_by(step);
        Self(
            marks
                .map(|it| (it.index, it.world.w_axis.truncate()))
                .collect(),
        )
    }

    /// Whether most of them are buried in the mesh of the file's `node`, which `world` places.
    pub fn are_buried_in(&self, node: usize, mesh: &[&Geometry], world: Mat4) -> bool {
        let others = || self.0.iter().filter(|(index, _)| *index != node);
        let holds_most = |holds: &dyn Fn(Vec3) -> bool| {
            let is_held = |place: Vec3| HEIGHTS.iter().all(|&up| holds(place + Vec3::Y * up));
            others().filter(|(_, place)| is_held(*place)).count() * 2 > others().count()
        };
        let bounds = mesh.iter().map(|part| part.bounds(world));
        let (least, most) = bounds.fold((Vec3::MAX, Vec3::MIN), |all, one| {
            (all.0.min(one.0), all.1.max(one.1))
        });
        holds_most(&|point| point.cmpgt(least).all() && point.cmplt(most).all())
            && solid(mesh, world).is_some_and(|(space, probe)| {
                holds_most(&|point| space.fit(&probe, Transform::at(point), None) == Fit::Full)
            })
    }
}

/// The mesh as a match would have it, and a small ball to try in it.
fn solid(mesh: &[&Geometry], world: Mat4) -> Option<(Space, [Collider; 1])> {
    let corners: Vec<_> = mesh
        .iter()
        .flat_map(|it| it.faces(world))
        .flatten()
        .collect();
    let firsts = (0..u32::try_from(corners.len()).ok()?).step_by(3);
    let triangles = firsts.map(|at| [at, at + 1, at + 2]).collect();
    let shape = Shape::triangles(corners, triangles).ok()?;
    let level = Level::new(vec![Collider::new(shape)]).ok()?;
    let probe = Collider::new(Shape::sphere(PROBE_RADIUS).ok()?);
    Some((Space::replica(Arc::new(level)), [probe]))
}
