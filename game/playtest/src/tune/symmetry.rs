//! The reflections and turns that a map's starts and its level share, and the starts that they tie together.

use std::f32::consts::TAU;

use glam::{Mat3, Mat4, Vec3};

use super::ground::{Ground, bearings};

/// A start is another's image if it is within this many metres of it.
const TOLERANCE: f32 = 0.15;
/// The numbers of equal sectors that a map is tried for.
const SECTORS: [f32; 6] = [2.0, 3.0, 4.0, 5.0, 6.0, 8.0];
/// Each symmetry is found from one start and its image. So many are tried, since some may be odd ones.
const ANCHORS: usize = 6;
/// The share of the starts that a symmetry must take to starts.
const PAIRED: f32 = 0.6;
/// The share of views that must be as deep as their images. Props differ between the sides.
const ALIKE: f32 = 0.6;
/// The same for a map of up to so many starts, which can be each other's images by chance.
const FEW: (usize, f32) = (3, 0.9);
/// The points from which views are compared, and how deep, in metres.
const PROBES: usize = 48;
const DEPTH: f32 = 100.0;

/// Starts that are each other's images, and so move together.
pub(super) struct Orbit {
    /// Each start's place among the points that were given, with what takes the first to it.
    pub members: Vec<(usize, Mat4)>,
    /// The symmetries that leave the first where it is: it stays on their plane or axis.
    pub fixers: Vec<Mat4>,
}

impl Orbit {
    /// Whether the places that suit one suit the other.
    pub fn is_like(&self, other: &Self) -> bool {
        let moves = |it: &Self| Vec::from_iter(it.members.iter().map(|member| member.1));
        moves(self) == moves(other) && self.fixers == other.fixers
    }

    /// The nearest point to `point` that the first start may take.
    pub fn project(&self, point: Vec3) -> Vec3 {
        let images = self.fixers.iter().map(|it| it.transform_point3(point));
        (point + images.sum::<Vec3>()) / (self.fixers.len() + 1) as f32
    }

    /// The ways that the first start may face. In a plane of symmetry they lie along it.
    pub fn facings(&self) -> Vec<Vec3> {
        let along = |way: Vec3| {
            let images = self.fixers.iter().map(|it| it.transform_vector3(way));
            let mean = (way + images.sum::<Vec3>()) / (self.fixers.len() + 1) as f32;
            (mean.length() > 0.5).then(|| mean.normalize())
        };
        bearings(16).filter_map(along).collect()
    }
}

/// Sorts `starts` into orbits, under the `declared` symmetries and those that are found.
pub(super) fn orbits(ground: &Ground<'_>, starts: &[Vec3], declared: &[Mat4]) -> Vec<Orbit> {
    let symmetries = symmetries(ground, starts, declared);
    let (mut orbits, mut is_taken) = (Vec::new(), vec![false; starts.len()]);
    for (first, &feet) in starts.iter().enumerate() {
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        let mut members = vec![(first, Mat4::IDENTITY)];
        // The declared come first each time, since the map check wants their twins exact.
        while let Some(member) = symmetries.iter().find_map(|&symmetry| {
            members.iter().find_map(|&(at, so_far)| {
                let image = start_at(starts, symmetry.transform_point3(starts[at]))?;
                (!is_taken[image]).then(|| (image, symmetry * so_far))
            })
        }) {
            is_taken[member.0] = true;
            members.push(member);
        }
        let fixes = |it: &&Mat4| it.transform_point3(feet).distance(feet) <= TOLERANCE;
        let fixers = symmetries.iter().filter(fixes).copied().collect();
        orbits.push(Orbit { members, fixers });
    }
    orbits
}

fn symmetries(ground: &Ground<'_>, starts: &[Vec3], declared: &[Mat4]) -> Vec<Mat4> {
    let probes = muster_nav::spread_points(ground.mesh, PROBES, 0, |it| ground.is_connected(it));
    let pairs_starts = |symmetry: &Mat4| {
        let images = starts.iter().map(|&it| symmetry.transform_point3(it));
        let paired = images.filter(|&it| start_at(starts, it).is_some());
        paired.count() as f32 >= PAIRED * starts.len() as f32
    };
    let anchors = starts.iter().step_by(starts.len().div_ceil(ANCHORS).max(1));
    let pairs = anchors.flat_map(|&from| starts.iter().map(move |&to| (from, to)));
    let is_level = |&(from, to): &(Vec3, Vec3)| {
        (from.y - to.y).abs() <= TOLERANCE && from.distance(to) > 4.0 * TOLERANCE
    };
    let guesses = pairs
        .filter(is_level)
        .flat_map(|(from, to)| moves(from, to));
    let guesses = guesses.filter(pairs_starts).map(|it| (it, false));

    let alike = if starts.len() <= FEW.0 { FEW.1 } else { ALIKE };
    let mut found: Vec<Mat4> = Vec::new();
    for (guess, is_declared) in declared.iter().map(|&it| (it, true)).chain(guesses) {
        let is_same = |known: &Mat4| {
            let apart = |&it: &Vec3| {
                known
                    .transform_point3(it)
                    .distance(guess.transform_point3(it))
            };
            probes.iter().all(|it| apart(it) < 8.0 * TOLERANCE)
        };
        if !found.iter().any(is_same) && (is_declared || likeness(ground, &probes, guess) >= alike)
        {
            found.push(guess);
        }
    }
    found
}

/// The reflection and the turns about an upright axis that take `from` to `to`.
fn moves(from: Vec3, to: Vec3) -> impl Iterator<Item = Mat4> {
    let across = (to - from).with_y(0.0).normalize_or_zero();
    let [x, y, z] = Vec3::AXES.map(|axis| axis.reflect(across));
    let turns = SECTORS.into_iter().flat_map(|sectors| {
        (1..sectors as u8).map(move |step| Mat3::from_rotation_y(TAU * f32::from(step) / sectors))
    });
    let linear = [Mat3::from_cols(x, y, z)].into_iter().chain(turns);
    linear.map(move |it| Mat4::from_translation((to - it * from).with_y(0.0)) * Mat4::from_mat3(it))
}

/// The share of views whose images are on a floor, and as deep.
fn likeness(ground: &Ground<'_>, probes: &[Vec3], symmetry: Mat4) -> f32 {
    let views = probes
        .iter()
        .flat_map(|&it| bearings(7).map(move |way| (it, way)));
    let is_alike = |&(point, way): &(Vec3, Vec3)| {
        let (image, turned) = (
            symmetry.transform_point3(point),
            symmetry.transform_vector3(way),
        );
        let depths = [(point, way), (image, turned)].map(|it| ground.view_depth(it.0, it.1, DEPTH));
        ground.floor_under(image, ground.walker.height).is_some()
            && (depths[0] - depths[1]).abs() <= 4.0 * TOLERANCE
    };
    views.clone().filter(is_alike).count() as f32 / views.count().max(1) as f32
}

fn start_at(starts: &[Vec3], point: Vec3) -> Option<usize> {
    starts.iter().position(|it| it.distance(point) <= TOLERANCE)
}
