//! Whether a pawn has room at a start, and the short nudge that may give it room.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::query::Ray;
use rapier3d::parry::shape::{SharedShape, TypedShape};

use crate::bounds::Bounds;
use crate::solid::Solid;
use crate::{BodyKey, Collider, Space, Transform};

/// How deep a pawn may be in something and still fit, in metres.
const TOLERANCE: f32 = 0.008;
/// Ground this far below a pawn's feet is still its floor, in metres.
const FLOOR_DROP: f32 = 0.6;

/// The nudges to try, in widths of the pawn, shortest first. The longest are a little over one
/// width, to clear a pawn that stands on the very spot.
static NUDGES: LazyLock<Vec<Vec3>> = LazyLock::new(|| {
    let mut nudges = Vec::new();
    for distance in [0.03, 0.07, 0.125, 0.25, 0.375, 0.51, 0.75, 1.04] {
        nudges.push(Vec3::Y * distance * 1.001);
        for turn in 0..16 {
            let (x, z) = (turn as f32 * TAU / 16.0).sin_cos();
            let lifts = if distance > 0.1 {
                &[0.0, 0.125, 0.51][..]
            } else {
                &[0.0]
            };
            nudges.extend(
                lifts
                    .iter()
                    .map(|&lift| Vec3::new(x * distance, lift, z * distance)),
            );
        }
    }
    nudges.sort_by_key(|nudge| (nudge.length() * 4096.0).round() as u32);
    nudges
});

/// How much room a pawn has at a start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    /// It fits as placed.
    Empty,
    /// It fits at this position, a short nudge away.
    Partial(Vec3),
    /// It fits nowhere near.
    Full,
}

impl Space {
    /// Classes the room for a pawn made of `colliders` at `transform`.
    ///
    /// Being up to 8 mm deep in something still fits. A nudge goes sideways or up by about the
    /// pawn's width at most, passes through no wall, and keeps a floor under a pawn that had one.
    /// Sensors and the body `ignore` do not count, and a pawn's mesh counts as the box around it.
    pub fn fit(
        &self,
        colliders: &[Collider],
        transform: Transform,
        ignore: Option<BodyKey>,
    ) -> Fit {
        let Some(pawn) = Pawn::new(colliders, transform) else {
            return Fit::Full;
        };
        if pawn.shapes.is_empty() {
            return Fit::Empty;
        }
        let region = pawn.bounds.grown(pawn.width * 1.1 + FLOOR_DROP);
        let mut room = Room {
            pawn,
            occupants: Vec::new(),
            walls: Vec::new(),
        };
        for placed in self
            .bodies_in(region)
            .filter(|placed| Some(placed.key) != ignore)
        {
            let list = if placed.is_scenery() {
                &mut room.walls
            } else {
                &mut room.occupants
            };
            list.extend(placed.obstacles().map(|solid| (solid, solid.bounds())));
        }
        room.walls.extend(
            self.level
                .obstacles_in(region)
                .map(|solid| (solid, solid.bounds())),
        );
        if room.is_free(Vec3::ZERO) {
            return Fit::Empty;
        }
        let needs_floor = room.has_floor(Vec3::ZERO);
        let buried = room
            .walls
            .iter()
            .any(|(wall, _)| wall.contains(room.pawn.heart));
        NUDGES
            .iter()
            .map(|&nudge| nudge * room.pawn.width)
            .find(|&nudge| {
                room.is_free(nudge)
                    && room.can_reach(nudge, buried)
                    && (!needs_floor || room.has_floor(nudge))
            })
            .map_or(Fit::Full, |nudge| Fit::Partial(transform.position + nudge))
    }
}

/// A pawn's shapes at a start, less the tolerance.
struct Pawn {
    shapes: Vec<(Pose, SharedShape)>,
    bounds: Bounds,
    width: f32,
    /// The point whose path stands for the pawn's: just above its middle, since a ball's middle is
    /// its origin, which a start puts exactly on the floor.
    heart: Vec3,
}

impl Pawn {
    fn new(colliders: &[Collider], transform: Transform) -> Option<Self> {
        let pose = transform.pose()?;
        let (mut shapes, mut bounds, mut own_bounds) = (Vec::new(), Bounds::EMPTY, Bounds::EMPTY);
        for collider in colliders.iter().filter(|collider| !collider.sensor) {
            let (own_pose, shape) = (collider.checked().ok()?.pose(), collider.shape.exact());
            own_bounds = own_bounds.union(shape.compute_aabb(&own_pose).into());
            bounds = bounds.union(shape.compute_aabb(&(pose * own_pose)).into());
            let (offset, shape) = shrunk(shape);
            shapes.push(((pose * own_pose).prepend_translation(offset), shape));
        }
        let size = own_bounds.max - own_bounds.min;
        let heart = Vec3::from(bounds.min.midpoint(bounds.max)) + Vec3::Y * 2.0 * TOLERANCE;
        Some(Self {
            shapes,
            bounds,
            width: size.x.max(size.z),
            heart,
        })
    }
}

/// A pawn and what is around its start.
struct Room<'a> {
    pawn: Pawn,
    /// Characters and dynamic bodies: they take up room, but are neither wall nor floor.
    occupants: Vec<(Solid<'a>, Bounds)>,
    walls: Vec<(Solid<'a>, Bounds)>,
}

impl Room<'_> {
    fn is_free(&self, nudge: Vec3) -> bool {
        let region = self.pawn.bounds.shifted(nudge.into());
        let near = self.occupants.iter().chain(&self.walls);
        !near
            .filter(|(_, bounds)| bounds.touches(&region))
            .any(|(solid, _)| {
                let mut shapes = self.pawn.shapes.iter();
                shapes
                    .any(|(pose, shape)| solid.overlaps(&pose.append_translation(nudge), &**shape))
            })
    }

    /// A buried pawn may come out of what it is in, but go into nothing else.
    fn can_reach(&self, nudge: Vec3, buried: bool) -> bool {
        let ray = Ray::new(self.pawn.heart, nudge);
        !self.walls.iter().any(|(wall, _)| {
            if buried {
                wall.is_entered_by(&ray, 1.0)
            } else {
                wall.cast_ray(&ray, 1.0).is_some()
            }
        })
    }

    fn has_floor(&self, nudge: Vec3) -> bool {
        let ray = Ray::new(self.pawn.heart + nudge, Vec3::NEG_Y);
        let depth = ray.origin.y - self.pawn.bounds.min.y + FLOOR_DROP;
        self.walls
            .iter()
            .any(|(wall, _)| wall.cast_ray(&ray, depth).is_some())
    }
}

/// A shape with the tolerance taken off all round, and where its origin then is.
fn shrunk(shape: &SharedShape) -> (Vec3, SharedShape) {
    let less = |size: f32| (size - TOLERANCE).max(size / 2.0);
    let aabb = shape.compute_local_aabb();
    let half = aabb.half_extents().map(less);
    let boxed = || (aabb.center(), SharedShape::cuboid(half.x, half.y, half.z));
    let smaller = match shape.as_typed_shape() {
        TypedShape::Ball(ball) => SharedShape::ball(less(ball.radius)),
        TypedShape::Capsule(capsule) => {
            SharedShape::capsule(capsule.segment.a, capsule.segment.b, less(capsule.radius))
        }
        TypedShape::Cylinder(_) => SharedShape::cylinder(half.y, half.x),
        TypedShape::Cone(_) => SharedShape::cone(half.y, half.x),
        TypedShape::ConvexPolyhedron(hull) => {
            let scale = half / aabb.half_extents();
            let scaled = hull.clone().scaled(scale);
            let offset = aabb.center() * (1.0 - scale);
            return scaled.map_or_else(boxed, |hull| (offset, SharedShape::new(hull)));
        }
        _ => return boxed(),
    };
    (Vec3::ZERO, smaller)
}
