//! Running, jumping, crouching and falling: from what a character wants to where it ends up.

use glam::{Vec3, Vec3A};

use super::settings::within;
use super::surroundings::Mover;
use super::sweep::Blockers;
use crate::bounds::in_range;
use crate::space::{MAX_SPEED, checked_dt};
use crate::{BodyKey, CharacterMotor, Space};

/// The speed beyond which gravity adds no more, in metres a second.
const TERMINAL_SPEED: f32 = 60.0;

/// All that a character carries from one move to the next, besides its position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MotorState {
    /// In metres a second. On the ground it is level, and relative to the ground.
    /// Add to it for knockback or a jump pad: any upward part lifts the character off.
    pub velocity: Vec3,
    /// Whether it stands on something.
    pub grounded: bool,
    /// Whether it is crouching, by choice or for lack of headroom.
    pub crouching: bool,
    /// Whether it holds on to a ladder.
    pub climbing: bool,
    /// Whether it is swimming.
    pub swimming: bool,
}

/// What a character wants to do in one move. The default stands still.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveIntent {
    /// Where to go, in world space. Only the level part counts, up to a length of 1 for top speed.
    pub direction: Vec3,
    /// Jump, if on the ground. It also lets go of a ladder, and swims up.
    pub jump: bool,
    /// Crouch, or stay crouching. It also swims down.
    pub crouch: bool,
    /// Where to swim: from -1 for straight down to 1 for straight up.
    pub rise: f32,
    /// Multiplies the top speed. From 0 to 10.
    pub speed_multiplier: f32,
    /// Multiplies the height of a jump. From 0 to 10.
    pub jump_multiplier: f32,
    /// Multiplies gravity but not the speed of take-off, so less gives higher jumps. From 0 to 10.
    pub gravity_multiplier: f32,
}

impl MoveIntent {
    /// Runs along `direction`.
    pub fn toward(direction: Vec3) -> Self {
        Self {
            direction,
            jump: false,
            crouch: false,
            rise: 0.0,
            speed_multiplier: 1.0,
            jump_multiplier: 1.0,
            gravity_multiplier: 1.0,
        }
    }

    /// The same, jumping or not.
    #[must_use]
    pub fn jumping(self, jump: bool) -> Self {
        Self { jump, ..self }
    }

    /// The same, crouching or not.
    #[must_use]
    pub fn crouching(self, crouch: bool) -> Self {
        Self { crouch, ..self }
    }

    /// The same, swimming up or down.
    #[must_use]
    pub fn rising(self, rise: f32) -> Self {
        Self { rise, ..self }
    }

    /// A copy with every value in its range, and a level direction.
    fn in_range(self) -> Self {
        let multiplier = |value| within(value, 0.0, 10.0);
        Self {
            direction: finite(self.direction).with_y(0.0).clamp_length_max(1.0),
            rise: finite(Vec3::Y * self.rise).y.clamp(-1.0, 1.0),
            speed_multiplier: multiplier(self.speed_multiplier),
            jump_multiplier: multiplier(self.jump_multiplier),
            gravity_multiplier: multiplier(self.gravity_multiplier),
            ..self
        }
    }
}

impl Default for MoveIntent {
    fn default() -> Self {
        Self::toward(Vec3::ZERO)
    }
}

impl Space {
    /// Moves a character for `dt` seconds from `position`, its feet, and returns where they end up.
    ///
    /// The outcome depends only on the arguments and on where the other bodies are and how they
    /// move. The body `key` does not block the move and need not exist. It takes the character's
    /// outline but stays where it is: pass the result to [`set_transform`](Self::set_transform).
    /// Before that, the position may be rounded to 1/512 m and the velocity to 1/64 m/s.
    pub fn move_character(
        &mut self,
        key: BodyKey,
        motor: &CharacterMotor,
        state: &mut MotorState,
        position: Vec3,
        intent: MoveIntent,
        dt: f32,
    ) -> Vec3 {
        self.drive(key, motor, state, position, dt, |mover, state, feet, dt| {
            let intent = intent.in_range();
            mover.crouch(state, feet, intent.crouch && !state.swimming);
            state.swimming = false;
            mover
                .climb(state, feet, intent, dt)
                .or_else(|| mover.swim(state, feet, intent, dt))
                .unwrap_or_else(|| mover.accelerate(state, feet, intent, dt))
        })
    }

    /// Moves a character by `displacement` with no acceleration or gravity, for a game's own kind
    /// of movement. Otherwise it is as [`move_character`](Self::move_character).
    ///
    /// A grounded character that is not sent upward walks: it takes steps and slopes and keeps to
    /// the ground. Any other flies, and may land. `state.velocity` loses what runs into obstacles,
    /// `state.grounded` is updated, and `state.crouching` picks the outline. `dt` is the time for
    /// which lifts carry it and crowds ease it aside. One call goes 256 radii at most.
    pub fn slide_character(
        &mut self,
        key: BodyKey,
        motor: &CharacterMotor,
        state: &mut MotorState,
        position: Vec3,
        displacement: Vec3,
        dt: f32,
    ) -> Vec3 {
        self.drive(key, motor, state, position, dt, |_, _, _, _| {
            finite(displacement).into()
        })
    }

    /// Makes a move whose displacement `plan` gives, once the character is clear of the scenery.
    fn drive(
        &mut self,
        key: BodyKey,
        motor: &CharacterMotor,
        state: &mut MotorState,
        position: Vec3,
        dt: f32,
        plan: impl FnOnce(&mut Mover<'_>, &mut MotorState, Vec3A, f32) -> Vec3A,
    ) -> Vec3 {
        let Some(dt) = checked_dt(dt).filter(|_| in_range(position)) else {
            return position;
        };
        let (motor, start) = (motor.in_range(), Vec3A::from(position));
        state.velocity = finite(state.velocity).clamp_length_max(MAX_SPEED);
        let index = self.index_of(key);
        let cache = index.map(|index| std::mem::take(&mut self.bodies[index].nearby));
        let mut nearby = cache.unwrap_or_default();

        let mut mover = Mover::new(self, key, &motor, state.crouching, &mut nearby);
        mover.prepare(start, state.velocity.length() * dt);
        let feet = mover.leave_scenery(start);
        let displacement = plan(&mut mover, state, feet, dt);
        let end = mover.advance(state, start, feet, displacement, dt).into();

        if let Some(index) = index {
            self.bodies[index].nearby = nearby;
        }
        self.set_capsule(key, motor.outline(state.crouching));
        if in_range(end) { end } else { position }
    }
}

impl Mover<'_> {
    /// Whether something too steep to walk on is within `reach` of the capsule at `feet`, along `way`.
    pub(super) fn faces_wall(&mut self, feet: Vec3A, way: Vec3, reach: f32) -> bool {
        let probe = Vec3A::from(way.normalize_or_zero() * reach);
        let contact = self.sweep(feet, probe, Blockers::Scenery);
        contact.is_some_and(|contact| !self.incline.is_walkable(contact.normal))
    }

    fn crouch(&mut self, state: &mut MotorState, feet: Vec3A, wanted: bool) {
        let growth =
            Vec3A::Y * (self.motor.height - self.motor.crouch_height - super::SKIN).max(0.0);
        state.crouching =
            wanted || (state.crouching && self.sweep(feet, growth, Blockers::All).is_some());
        self.spine = self.motor.outline(state.crouching).spine();
    }

    /// Updates the velocity, and returns the displacement that it asks for.
    fn accelerate(
        &mut self,
        state: &mut MotorState,
        feet: Vec3A,
        intent: MoveIntent,
        dt: f32,
    ) -> Vec3A {
        let (motor, direction) = (self.motor, intent.direction);
        let speed = if state.crouching {
            motor.crouch_speed
        } else {
            motor.run_speed
        };
        let wanted = direction * speed * intent.speed_multiplier;
        let (mut level, mut rise) = (state.velocity.with_y(0.0), state.velocity.y);

        if state.grounded && rise <= 0.0 {
            level = level.move_towards(wanted, motor.ground_acceleration * dt);
            rise = 0.0;
        } else {
            // Steering never brakes a flight by itself, and never adds to one faster than a run.
            let limit = level.length().max(wanted.length());
            level = (level + direction * motor.air_acceleration * dt).clamp_length_max(limit);
        }
        let height = motor.jump_height * intent.jump_multiplier;
        if state.grounded && intent.jump && height * motor.gravity > 0.0 {
            let floor = Vec3::from(self.floor_velocity(feet));
            level += floor.with_y(0.0);
            rise = rise.max((2.0 * motor.gravity * height).sqrt() + floor.y.max(0.0));
        }
        state.grounded &= rise <= 0.0;

        let gravity = motor.gravity * intent.gravity_multiplier;
        let fallen = (rise - gravity * dt).max(rise.min(-TERMINAL_SPEED));
        let next_rise = if state.grounded { 0.0 } else { fallen };
        state.velocity = level.with_y(next_rise);
        // The mean of the two speeds makes a jump equally high at every tick rate.
        Vec3A::from(level.with_y(rise.midpoint(next_rise))) * dt
    }
}

fn finite(vector: Vec3) -> Vec3 {
    if vector.is_finite() {
        vector
    } else {
        Vec3::ZERO
    }
}
