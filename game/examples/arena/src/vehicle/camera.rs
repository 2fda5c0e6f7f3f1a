//! A driver's view: from behind and above, round which the mouse swings it.

use fyrox_muster::prelude::*;

use crate::input;

/// Metres from the point that it circles, and of that point above the vehicle. It looks over a gunner's head.
const DISTANCE: f32 = 6.6;
const HEIGHT: f32 = 2.3;
/// The room that it keeps from a wall, in metres.
const CLEARANCE: f32 = 0.3;
/// Its pitch when it is left alone, and the lowest and highest, in radians.
const PITCH: f32 = -0.25;
const PITCHES: [f32; 2] = [-1.2, 0.3];
/// Seconds after the last look before it swings back behind a vehicle that moves.
const PATIENCE: f32 = 1.0;
/// Seconds in which it makes up half of that way, and half of its way back out from a wall.
const HALF_LIFE: f32 = 0.16;

#[derive(Default)]
pub(crate) struct ChaseCamera {
    /// Seconds for which it stays where its player has turned it.
    held: f32,
    distance: f32,
}

impl ChaseCamera {
    /// The heading and the pitch that it has after this frame, given those of the player's look.
    pub fn settle(
        &mut self,
        ctx: &ControlsContext<'_>,
        vehicle: ActorId,
        (yaw, pitch): (f32, f32),
    ) -> (f32, f32) {
        let is_looking = ctx.devices.look() != Vec2::ZERO;
        self.held = if is_looking {
            PATIENCE
        } else {
            self.held - ctx.dt
        };
        let pitch = pitch.clamp(PITCHES[0], PITCHES[1]);
        let Some(at) = ctx.transform(vehicle).filter(|_| self.held <= 0.0) else {
            return (yaw, pitch);
        };
        let (speed, share) = (
            ctx.velocity(vehicle).unwrap_or_default().length(),
            easing(ctx.dt),
        );
        (
            yaw + input::wrapped(at.yaw() - yaw) * share * (speed / 4.0).min(1.0),
            pitch + (PITCH - pitch) * share,
        )
    }

    /// Where it is, to look along `direction`.
    pub fn eye(
        &mut self,
        ctx: &ControlsContext<'_>,
        vehicle: ActorId,
        direction: Vec3,
    ) -> Option<Eye> {
        let room = |from, way, most: f32| {
            let ray = Ray::new(from, way, most + CLEARANCE).level_only();
            ctx.cast_ray(ray)
                .map_or(most, |hit| (hit.distance - CLEARANCE).max(0.0))
        };
        let origin = ctx.transform(vehicle)?.position;
        let pivot = origin + Vec3::Y * room(origin, Vec3::Y, HEIGHT);
        let most = room(pivot, -direction, DISTANCE);
        self.distance = most.min(self.distance + (most - self.distance) * easing(ctx.dt));
        Some(Eye {
            position: pivot - direction * self.distance,
            direction,
        })
    }
}

fn easing(dt: f32) -> f32 {
    1.0 - 0.5_f32.powf(dt / HALF_LIFE)
}
