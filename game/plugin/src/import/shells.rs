//! Finding the closed shells that a level is inside of, and turning them inward.
//!
//! A closed mesh whose faces point outward is solid throughout. Blender draws both sides of a face,
//! so nothing tells a designer that a cube scaled up to a room, or a sphere for the sky, is one.

use std::{collections::HashMap, sync::Arc};

use glam::{Mat4, Vec3};
use muster_space::{Collider, Fit, Level, Shape, Space, Transform};

use super::{
    ImportFault,
    meshes::{Bounds, Mesh, Part},
};

/// Heights over a start that a room holds both of, in metres. A floor that starts have sunk into
/// does not.
const HEIGHTS: [f32; 2] = [0.5, 2.0];
const PROBE_RADIUS: f32 = 0.05;
const MAX_PLACES: usize = 16;
/// How many shells of one mesh may be turned, as a room and the sky round it are.
const MAX_NESTED: usize = 4;
/// Corners this near are one, in metres.
const WELD: f32 = 1e-4;

type Face = [Vec3; 3];

/// What a shell must hold to be a room.
pub(super) struct Contents {
    /// Two points for each thing.
    things: Vec<[Vec3; 2]>,
    /// How many of them.
    enough: usize,
}

impl Contents {
    /// Most of these starts.
    pub fn starts(feet: &[Vec3]) -> Self {
        let some = feet.iter().step_by(feet.len().div_ceil(MAX_PLACES).max(1));
        let things: Vec<_> = (some.map(|&feet| HEIGHTS.map(|up| feet + Vec3::Y * up))).collect();
        let enough = things.len() / 2 + 1;
        Self { things, enough }
    }

    /// For a level with no starts yet: the whole of the rest of it, as only a sky does.
    pub fn everything(rest: Bounds) -> Self {
        let things = vec![[rest.0, rest.1]];
        Self { things, enough: 1 }
    }

    fn are_in(&self, holds: impl Fn(Vec3) -> bool) -> bool {
        let held = self
            .things
            .iter()
            .filter(|it| it.iter().all(|&it| holds(it)));
        held.count() >= self.enough
    }

    fn are_buried_in(&self, faces: &[Face]) -> bool {
        let bounds = Bounds::of(faces.as_flattened().iter().copied());
        self.are_in(|point| bounds.holds(point))
            && solid(faces).is_some_and(|(space, probe)| {
                self.are_in(|point| space.fit(&probe, Transform::at(point), None) == Fit::Full)
            })
    }

    /// `mesh`, which `world` places, with the shells that bury them turned, if there are any.
    pub fn hollowed(&self, mesh: &Mesh, world: Mat4) -> Result<Option<Mesh>, ImportFault> {
        if !self.are_in(|point| mesh.bounds.holds(point)) {
            return Ok(None);
        }
        let mut faces: Vec<_> = mesh.faces(world).collect();
        if !self.are_buried_in(&faces) {
            return Ok(None);
        }
        let of = |shell: &[usize]| shell.iter().map(|&at| faces[at]).collect::<Vec<_>>();
        let mut shells = shells(&faces);
        shells.retain(|shell| self.are_buried_in(&of(shell)));
        // The outermost first: the outside of a room with thick walls holds the starts too, and is right.
        shells.sort_by_cached_key(|shell| {
            let size = Bounds::of(of(shell).into_iter().flatten()).size();
            std::cmp::Reverse(size.length().to_bits())
        });
        let mut is_turned = vec![false; faces.len()];
        for shell in shells.iter().take(MAX_NESTED) {
            for &at in shell {
                faces[at].reverse();
                is_turned[at] = true;
            }
            if !self.are_buried_in(&faces) {
                break;
            }
        }
        if shells.is_empty() {
            return Ok(None);
        }
        let mut is_turned = is_turned.into_iter();
        let parts = (mesh.parts.iter())
            .map(|part| Part::new(part.geometry.turned(&mut is_turned), part.material));
        Ok(Some(Mesh {
            parts: parts.collect::<Result<_, _>>()?,
            bounds: mesh.bounds,
        }))
    }
}

/// The numbers of each face's corners, which are the same where they are in the same place.
fn welded(faces: &[Face]) -> Vec<[usize; 3]> {
    let mut numbers = HashMap::new();
    let mut number = |corner: Vec3| {
        let next = numbers.len();
        let place = (corner / WELD).round().as_i64vec3();
        *numbers.entry(place.to_array()).or_insert(next)
    };
    faces.iter().map(|face| face.map(&mut number)).collect()
}

/// The faces in groups that share no corner.
fn shells(faces: &[Face]) -> Vec<Vec<usize>> {
    let faces = welded(faces);
    let mut links: Vec<_> = (0..faces.len() * 3).collect();
    let top = |links: &mut [usize], mut at: usize| {
        while links[at] != at {
            links[at] = links[links[at]];
            at = links[at];
        }
        at
    };
    for corners in &faces {
        let [a, b, c] = corners.map(|at| top(&mut links, at));
        (links[b], links[c]) = (a, a);
    }
    let mut shells = vec![Vec::new(); links.len()];
    for (at, corners) in faces.iter().enumerate() {
        shells[top(&mut links, corners[0])].push(at);
    }
    shells.retain(|shell| !shell.is_empty());
    shells
}

/// Whether they have an inside: each edge has a face on both of its sides.
pub(super) fn is_closed(faces: &[Face]) -> bool {
    let mut edges = HashMap::<_, i32>::new();
    for [a, b, c] in welded(faces) {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *edges.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
        }
    }
    edges.values().all(|&unmatched| unmatched == 0)
}

/// The faces as a match would have them, and a small ball to try in them.
fn solid(faces: &[Face]) -> Option<(Space, [Collider; 1])> {
    let corners = faces.as_flattened().to_vec();
    let firsts = (0..u32::try_from(corners.len()).ok()?).step_by(3);
    let triangles = firsts.map(|at| [at, at + 1, at + 2]).collect();
    let shape = Shape::triangles(corners, triangles).ok()?;
    let level = Level::new(vec![Collider::new(shape)]).ok()?;
    let probe = Collider::new(Shape::sphere(PROBE_RADIUS).ok()?);
    Some((Space::replica(Arc::new(level)), [probe]))
}
