//! Climbing: heading toward a ladder goes up, and heading away goes down.
//!
//! That needs neither a wall nor a way for the ladder to face, nor any input but a direction.

use glam::{Vec3, Vec3A};

use super::surroundings::{MOVE_MARGIN, Mover};
use crate::{Medium, MotorState, MoveIntent};

/// How far beyond its radius a character reaches a ladder, in metres.
const REACH: f32 = MOVE_MARGIN;
/// How far above a ladder's top the feet still hold it, in metres, so that it catches whoever walks off.
const OVERHANG: f32 = 0.05;
/// The least share of a heading that must be toward a ladder or away from it to climb.
const DEAD_ZONE: f32 = 0.4;
/// How far ahead a wall is looked for from inside a ladder, in metres.
const DEEPEST: f32 = 1.5;
/// A jump off a ladder has this share of a run's speed, and of a jump's.
const LEAP: f32 = 0.6;

/// A ladder within reach.
struct Grip {
    /// The level way from the character's axis to it; none from inside it.
    offset: Vec3,
    top: f32,
}

impl Mover<'_> {
    /// The displacement on a ladder, or `None` if the character is on none.
    pub fn climb(
        &mut self,
        state: &mut MotorState,
        feet: Vec3A,
        intent: MoveIntent,
        dt: f32,
    ) -> Option<Vec3A> {
        let was_climbing = std::mem::take(&mut state.climbing);
        let (motor, grip) = (self.motor, self.grip(feet.into())?);
        let heading = intent.direction.normalize_or_zero();
        let toward = match grip.offset.try_normalize() {
            Some(toward) => toward,
            // From inside a deep volume, the ladder is where the wall is.
            None if self.faces_wall(feet, heading, DEEPEST) => heading,
            None => -heading,
        };
        let push = intent.direction.dot(toward);
        // A step aside goes on past the ladder's edge, although that is away from it.
        let is_sidling =
            was_climbing && state.velocity.y == 0.0 && state.velocity.dot(heading) > 0.0;
        let is_steered =
            push.abs() > DEAD_ZONE * intent.direction.length() && !(is_sidling && push < 0.0);
        let up = if is_steered { push } else { 0.0 };

        let is_leaving = state.velocity.y > 0.0 && !was_climbing;
        if up <= 0.0 && (state.grounded || is_leaving) {
            return None;
        }
        if up <= 0.0 && intent.jump && was_climbing {
            let lift = (2.0 * motor.gravity * motor.jump_height).sqrt();
            state.velocity = (Vec3::Y * lift - toward * motor.run_speed) * LEAP;
            return None;
        }

        let speed = motor.climb_speed * intent.speed_multiplier;
        let is_topping_out = up > 0.0 && feet.y > grip.top - motor.radius;
        let level = if is_topping_out || !is_steered || grip.offset == Vec3::ZERO {
            intent.direction * speed
        } else {
            // Keeping one radius away follows a ladder that leans, and clears a floor above.
            let slack = (grip.offset.length() - motor.radius).max(0.0);
            toward * (slack / dt).min(speed)
        };
        state.velocity = level.with_y(up * speed);
        (state.climbing, state.grounded) = (true, false);
        Some(Vec3A::from(state.velocity) * dt)
    }

    /// The nearest ladder that is abreast of some part of the character.
    fn grip(&self, feet: Vec3) -> Option<Grip> {
        let motor = self.motor;
        let grips = self.volumes(Medium::Ladder).filter_map(|ladder| {
            let bounds = ladder.bounds();
            let (bottom, top) = (bounds.min.y, bounds.max.y);
            let hand = feet.with_y((feet.y + motor.radius).max(bottom).min(top));
            let offset = ladder.nearest(hand) - hand;
            let is_abreast = feet.y < top + OVERHANG && feet.y + motor.height > bottom;
            (is_abreast && offset.length() <= motor.radius + REACH).then(|| Grip {
                // What is left of an offset straight up or down is rounding.
                offset: Some(offset.with_y(0.0))
                    .filter(|level| level.length() > super::SLOP)
                    .unwrap_or_default(),
                top,
            })
        });
        grips
            .filter(|_| motor.climb_speed > 0.0)
            .min_by(|a, b| a.offset.length().total_cmp(&b.offset.length()))
    }
}
