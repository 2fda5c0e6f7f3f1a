//! Swimming: floating at the surface, diving, and getting out onto a bank.

use glam::{Vec3, Vec3A};

use super::surroundings::Mover;
use super::sweep::Blockers;
use crate::{Medium, MotorState, MoveIntent};

/// The share of its height that is under water when a character begins to swim.
const SWIMS_FROM: f32 = 0.5;
/// The share that is under when it floats. It is more, so that floating never stops being swimming.
const FLOATS_AT: f32 = 0.7;
/// How fast it drifts up when it is not steered up or down, in metres a second.
const DRIFT: f32 = 0.6;
/// How quickly water changes its velocity, in m/s².
const ACCELERATION: f32 = 16.0;
/// The share of any speed beyond a swim's that water takes away in a second, which ends a dive soon.
const DRAG: f32 = 8.0;
/// How near a bank must be to get out onto it, and by how much a leap clears the highest, in metres.
const BANK: f32 = 0.15;

impl Mover<'_> {
    /// The displacement in water, or `None` if the character is not swimming.
    pub fn swim(
        &mut self,
        state: &mut MotorState,
        feet: Vec3A,
        intent: MoveIntent,
        dt: f32,
    ) -> Option<Vec3A> {
        let motor = self.motor;
        if motor.swim_speed == 0.0 || !self.is_under_water(feet, SWIMS_FROM) {
            return None;
        }
        let speed = motor.swim_speed * intent.speed_multiplier;
        let is_afloat = !self.is_under_water(feet, FLOATS_AT);
        if is_afloat && (state.velocity.y > speed || self.leaps_out(state, feet, intent)) {
            return None;
        }

        let rise = intent.rise + f32::from(intent.jump) - f32::from(intent.crouch);
        let mut wanted = intent.direction.with_y(rise).clamp_length_max(1.0) * speed;
        wanted.y += DRIFT * (1.0 - rise.abs()).max(0.0);
        let excess = (state.velocity.length() - speed).max(0.0);
        let change = (ACCELERATION + DRAG * excess) * dt;
        if is_afloat {
            wanted.y = wanted.y.min(0.0);
        }
        state.velocity = state.velocity.move_towards(wanted, change);
        if is_afloat {
            state.velocity.y = state.velocity.y.min(0.0);
        }
        state.swimming = true;
        Some(Vec3A::from(state.velocity) * dt)
    }

    /// Sends a character that heads into a low bank up and over it, and says whether it did.
    fn leaps_out(&mut self, state: &mut MotorState, feet: Vec3A, intent: MoveIntent) -> bool {
        let motor = self.motor;
        let height = FLOATS_AT * motor.height + motor.step_height + BANK;
        let leaps = self.faces_wall(feet, intent.direction, BANK) && {
            let ceiling = self.sweep(feet, Vec3A::Y * height, Blockers::Scenery);
            let top = feet + Vec3A::Y * height * ceiling.map_or(1.0, |contact| contact.fraction);
            !self.faces_wall(top, intent.direction, motor.radius)
        };
        if leaps {
            state.velocity.y = (2.0 * motor.gravity * intent.gravity_multiplier * height).sqrt();
        }
        leaps
    }

    fn is_under_water(&mut self, feet: Vec3A, share: f32) -> bool {
        let point = Vec3::from(feet) + Vec3::Y * share * self.motor.height;
        self.volumes(Medium::Water)
            .any(|water| water.contains(point))
    }
}
