//! Seeded obstacle courses: a hall with one barrier across it, of a random kind, size and bearing.

use std::f32::consts::TAU;

use glam::{Mat4, Quat, Vec3, vec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::scenes::{Triangles, block, turned};

/// Half of the hall's length and of its width, and its height.
const LONG: f32 = 6.0;
const WIDE: f32 = 2.5;
const HIGH: f32 = 6.0;
pub const KINDS: u64 = 10;

pub struct Course {
    pub about: String,
    pub triangles: Triangles,
    /// Whether its ways may hang on footholds that are too slight for a navmesh.
    pub is_rough: bool,
    /// A place on each side of the barrier.
    pub ends: [Vec3; 2],
}

/// A block across the whole hall.
fn across([near, far]: [f32; 2], [bottom, top]: [f32; 2]) -> Triangles {
    block([near, bottom, -WIDE], [far, top, WIDE])
}

/// A wall with one opening, which goes through it at a slant.
fn pierced(depth: f32, width: f32, [sill, lintel]: [f32; 2], slant: f32) -> Triangles {
    let half = width / 2.0 / slant.cos();
    let sides = [[-2.0 * WIDE, -half], [half, 2.0 * WIDE]];
    let jambs = sides.map(|[a, b]| block([-depth, -1.0, a], [depth, HIGH, b]));
    let mut shear = Mat4::IDENTITY;
    shear.x_axis.z = slant.tan();
    let ends = [[-1.0, sill], [lintel, HIGH]].map(|heights| across([-depth, depth], heights));
    [turned(&jambs.concat(), shear), ends.concat()].concat()
}

impl Course {
    pub fn new(seed: u64) -> Self {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let mut any = |least: f32, most: f32| rng.random_range(least..most);
        // The floors end this far from the middle, and the second is this much higher.
        let (mut pit, mut rise) = (0.0, 0.0);
        let (about, barrier) = match seed % KINDS {
            0 => {
                let (depth, width, slant) = (any(0.02, 1.5), any(0.7, 1.1), any(-0.7, 0.7));
                let about =
                    format!("a slit {width} wide, {depth} deep each way, slanting by {slant}");
                (about, pierced(depth, width, [0.0, 3.0], slant))
            }
            1 => {
                let (depth, width, height) = (any(0.02, 1.5), any(0.75, 2.5), any(0.95, 1.9));
                let about = format!("a crawl {width} by {height}, {depth} deep each way");
                (about, pierced(depth, width, [0.0, height], 0.0))
            }
            2 => {
                let (depth, width) = (any(0.03, 0.6), any(0.75, 2.0));
                let (sill, height) = (any(0.2, 1.6), any(1.0, 2.2));
                let about =
                    format!("a window {width} by {height} at {sill}, {depth} deep each way");
                (about, pierced(depth, width, [sill, sill + height], 0.0))
            }
            3 => {
                (pit, rise) = (any(0.1, 3.2), any(-2.0, 2.0));
                (
                    format!("a gap of twice {pit}, rising by {rise}"),
                    Vec::new(),
                )
            }
            4 => {
                (pit, rise) = (3.5, any(-0.4, 0.4));
                let (half, slant) = (any(0.03, 0.55), any(-0.4, 0.4));
                let beam = block([-4.2, -0.3, -half], [4.2, 0.0, half]);
                let about = format!("a beam twice {half} wide, slanting by {slant}");
                (about, turned(&beam, Mat4::from_rotation_y(slant)))
            }
            5 => {
                pit = 3.5;
                let mut stone = |x: f32| {
                    let (half, at) = (
                        any(0.15, 0.7),
                        vec3(x + any(-0.6, 0.6), any(-0.5, 0.7), any(-1.5, 1.5)),
                    );
                    block(
                        [at.x - half, -3.0, at.z - half],
                        [at.x + half, at.y, at.z + half],
                    )
                };
                ("stepping stones".into(), [stone(-1.2), stone(1.2)].concat())
            }
            6 => {
                let (depth, height, room) = (any(0.02, 1.0), any(0.4, 1.7), any(0.95, 2.6));
                let (near, far) = (any(-2.5, 0.5), any(0.6, 2.5));
                let about = format!(
                    "a wall {height} high, twice {depth} deep, with {room} over it from {near} to {far}"
                );
                let roof = across([near, far], [height + room, HIGH]);
                (
                    about,
                    [across([-depth, depth], [-1.0, height]), roof].concat(),
                )
            }
            7 => {
                let (tread, riser) = (any(0.05, 0.6), any(0.15, 0.75));
                rise = 4.0 * riser;
                let step = |n: f32| across([-n * tread, 0.0], [-1.0, rise - n * riser]);
                (
                    format!("steps of {riser} by {tread}"),
                    [1.0, 2.0, 3.0].map(step).concat(),
                )
            }
            8 => {
                let (half, apart) = (any(0.05, 0.4), any(0.6, 1.1));
                let mut post = |n: i8| {
                    let at = vec3(any(-0.4, 0.4), 0.0, f32::from(n) * (2.0 * half + apart));
                    let place =
                        Mat4::from_rotation_translation(Quat::from_rotation_y(any(0.0, TAU)), at);
                    turned(&block([-half, -1.0, -half], [half, HIGH, half]), place)
                };
                (
                    format!("posts about {apart} apart"),
                    (-4..=4).flat_map(&mut post).collect(),
                )
            }
            _ => {
                let mut boulder = |_| {
                    let half = vec3(any(0.1, 0.8), any(0.3, 2.5), any(0.3, 1.5));
                    let turn = Quat::from_rotation_y(any(0.0, TAU))
                        * Quat::from_rotation_x(any(-0.6, 0.6));
                    let at = vec3(any(-1.5, 1.5), any(0.0, 2.0), any(-WIDE, WIDE));
                    turned(
                        &block((-half).into(), half.into()),
                        Mat4::from_rotation_translation(turn, at),
                    )
                };
                (
                    "a heap of blocks".into(),
                    (0..7).flat_map(&mut boulder).collect(),
                )
            }
        };
        let (outer, top) = ([LONG + 0.3, WIDE + 0.3], 2.0 * HIGH);
        let hall = [
            across([-LONG, -pit], [-3.0, 0.0]),
            across([pit, LONG], [-3.0, rise]),
            across([-outer[0], -LONG], [-3.0, top]),
            across([LONG, outer[0]], [-3.0, top]),
            block([-LONG, -3.0, -outer[1]], [LONG, top, -WIDE]),
            block([-LONG, -3.0, WIDE], [LONG, top, outer[1]]),
            barrier,
        ];
        let ends = [
            vec3(1.0 - LONG, 0.0, any(-1.5, 1.5)),
            vec3(LONG - 1.0, rise, any(-1.5, 1.5)),
        ];
        let bearing = any(0.0, TAU);
        let turn = Mat4::from_rotation_y(bearing);
        Self {
            about: format!("seed {seed}: {about}, turned by {bearing}"),
            is_rough: [7, 9].contains(&(seed % KINDS)),
            triangles: turned(&hall.concat(), turn),
            ends: ends.map(|end| turn.transform_point3(end)),
        }
    }
}
