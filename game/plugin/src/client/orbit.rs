//! The third-person camera: it circles a pawn's eye, and keeps out of walls.

use glam::EulerRot;
use muster_world::{ActorId, Eye, Quat, Ray, Vec3, World};

use crate::scene::scripts::{OrbitCamera, ThirdPerson};

/// The rest are in metres. The room that it keeps round itself.
const RADIUS: f32 = 0.12;
/// Nearer the eye than this it would show little but the head, and the view is the eye's own.
const NEAREST: f32 = 0.8;
/// How far the crosshair looks for what the pawn aims at.
const MAX_AIM: f32 = 300.0;
/// Seconds in which it goes half the way back out. It comes in at once.
const HALF_LIFE: f32 = 0.12;
/// The shares of its way to the side that it falls back on, and the share of its distance that each must gain it.
const SIDES: [f32; 3] = [0.66, 0.33, 0.0];
const WORTH_MOVING: f32 = 0.05;

#[derive(Debug, Default)]
pub(super) struct Orbit {
    /// The shares that it had in the last frame: of its way to the side, and of its whole distance.
    shares: Option<(f32, f32)>,
}

/// A view from outside a pawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outside {
    pub camera: Eye,
    /// What the pawn's own eye looks at. Shots go there, so the crosshair is drawn over it.
    pub aim: Vec3,
}

impl Orbit {
    /// `None` while the view is to be from `eye` itself. `is_wanted` is the player's setting.
    pub fn follow(
        &mut self,
        world: &World,
        (pawn, eye): (ActorId, Eye),
        is_wanted: bool,
        dt: f32,
    ) -> Option<Outside> {
        let (usual, before) = (OrbitCamera::default(), self.shares.take());
        let script = world.part::<OrbitCamera>(pawn).unwrap_or(&usual);
        let is_used = match *script.third_person {
            ThirdPerson::Optional => is_wanted,
            choice => choice == ThirdPerson::Always,
        };
        let look = eye.direction.try_normalize().filter(|_| is_used)?;
        let (yaw, pitch) = (look.x.atan2(look.z), look.y.atan2(look.x.hypot(look.z)));
        let facing = Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0);
        let offset =
            |side: f32| facing * Vec3::new(-*script.right * side, *script.up, -*script.distance);
        let room = |side| room_along(world, (pawn, eye.position), offset(side));

        // Beside a wall or in a doorway, it moves in behind the pawn rather than up to it.
        let mut best = (1.0, room(1.0));
        for side in SIDES {
            let room = if best.1 < 1.0 { room(side) } else { 0.0 };
            if room > best.1 + WORTH_MOVING {
                best = (side, room);
            }
        }
        let eased = |before: Option<f32>, most: f32| {
            let share = 1.0 - 0.5_f32.powf(dt / HALF_LIFE);
            before.map_or(most, |before| most.min(before + (most - before) * share))
        };
        let side = eased(before.map(|it| it.0), best.0);
        let reach = eased(before.map(|it| it.1), room(side));
        self.shares = Some((side, reach));
        let offset = offset(side) * reach;

        let seen = world.cast_ray(Ray::new(eye.position, look, MAX_AIM).ignoring(pawn));
        (offset.length() >= NEAREST).then(|| Outside {
            camera: Eye {
                position: eye.position + offset,
                direction: look,
            },
            aim: seen.map_or(eye.position + look * MAX_AIM, |hit| hit.point),
        })
    }
}

/// The share of `offset` that it can go from a pawn's eye.
fn room_along(world: &World, (pawn, eye): (ActorId, Vec3), offset: Vec3) -> f32 {
    let Some(way) = offset.try_normalize() else {
        return 0.0;
    };
    let (aside, above) = way.any_orthonormal_pair();
    let walls = [Vec3::ZERO, aside, -aside, above, -above].map(|edge| {
        wall_along(
            world,
            pawn,
            Ray::new(eye + edge * RADIUS, way, offset.length() + RADIUS),
        )
    });
    let shares = walls
        .into_iter()
        .flatten()
        .map(|wall| (wall - RADIUS) / offset.length());
    shares.fold(1.0, f32::min).max(0.0)
}

/// Doors and lifts count as walls. Someone who runs past does not, or the camera would jump.
fn wall_along(world: &World, pawn: ActorId, ray: Ray) -> Option<f32> {
    let hit = world.cast_ray(ray.ignoring(pawn))?;
    match hit.actor.and_then(|actor| world.owner(actor)) {
        Some(_) => Some(world.cast_ray(ray.level_only())?.distance),
        None => Some(hit.distance),
    }
}
