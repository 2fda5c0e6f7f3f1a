//! The body that a navmesh is baked for.

use muster_space::CharacterMotor;

use crate::BakeError;

/// The size and abilities of whoever walks on a navmesh. The default is a shooter's pawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    /// Half the body's width, in metres. Default 0.4. The baking grid is about a third of this, so
    /// a thinner body takes longer to bake.
    pub radius: f32,
    /// From feet to head, in metres. Default 1.75.
    pub height: f32,
    /// The highest step taken without jumping, in metres. Default 0.57.
    pub step_height: f32,
    /// The highest ledge reached by jumping, in metres; 0 for a body that cannot jump. Default 1.35.
    pub jump_height: f32,
    /// The steepest floor, in radians. Default 46 degrees.
    pub max_slope: f32,
    /// Full speed on the ground, in metres a second. Default 7.
    pub run_speed: f32,
    /// Downward acceleration, in metres a second squared. Default 22.5.
    pub gravity: f32,
    /// From feet to head when crouching, in metres; its height if it cannot. Default 1.1.
    pub crouch_height: f32,
    /// Full speed when crouching, in metres a second. Default 3.
    pub crouch_speed: f32,
    /// Its speed on a ladder, in metres a second; 0 if it cannot climb. Default 3.
    pub climb_speed: f32,
    /// Full speed in water, in metres a second; 0 if it walks on the bottom. Default 4.
    pub swim_speed: f32,
    /// How quickly it starts and stops, in metres a second squared. Default 60.
    pub ground_acceleration: f32,
    /// How strongly it steers in the air, in metres a second squared. Default 15.
    pub air_acceleration: f32,
}

impl Default for Walker {
    fn default() -> Self {
        Self::of(&CharacterMotor::default())
    }
}

impl Walker {
    /// The body that `motor` moves.
    pub fn of(motor: &CharacterMotor) -> Self {
        // The motor takes a figure that is negative or no number for 0.
        let rate = |value: f32| if value > 0.0 { value.min(1000.0) } else { 0.0 };
        let crouched = motor.crouching_capsule().height.min(motor.height);
        Self {
            radius: motor.radius,
            height: motor.height,
            step_height: motor.step_height,
            jump_height: motor.jump_height,
            max_slope: motor.steepest_slope.to_radians(),
            run_speed: motor.run_speed,
            gravity: motor.gravity,
            crouch_height: if motor.crouch_speed > 0.0 {
                crouched
            } else {
                motor.height
            },
            crouch_speed: rate(motor.crouch_speed),
            climb_speed: rate(motor.climb_speed),
            swim_speed: rate(motor.swim_speed),
            ground_acceleration: rate(motor.ground_acceleration),
            air_acceleration: rate(motor.air_acceleration),
        }
    }

    /// The motor that moves it.
    pub fn motor(&self) -> CharacterMotor {
        let mut motor = CharacterMotor::default();
        (motor.radius, motor.height) = (self.radius, self.height);
        (motor.step_height, motor.jump_height) = (self.step_height, self.jump_height);
        motor.steepest_slope = self.max_slope.to_degrees();
        (motor.run_speed, motor.gravity) = (self.run_speed, self.gravity);
        (motor.crouch_height, motor.crouch_speed) = (self.crouch_height, self.crouch_speed);
        (motor.climb_speed, motor.swim_speed) = (self.climb_speed, self.swim_speed);
        motor.ground_acceleration = self.ground_acceleration;
        motor.air_acceleration = self.air_acceleration;
        motor
    }

    pub(crate) fn validate(&self) -> Result<(), BakeError> {
        let ranges = [
            ("radius", self.radius, 0.05, 100.0),
            ("height", self.height, 0.1, 200.0),
            ("step_height", self.step_height, 0.0, self.height),
            ("jump_height", self.jump_height, 0.0, 200.0),
            ("max_slope (radians)", self.max_slope, 0.0, 1.57),
            ("run_speed", self.run_speed, 0.01, 1000.0),
            ("gravity", self.gravity, 0.01, 1000.0),
            ("crouch_height", self.crouch_height, 0.1, self.height),
        ];
        for (field, value, min, max) in ranges {
            if !(min..=max).contains(&value) {
                return Err(BakeError::BadWalker {
                    field,
                    value,
                    min,
                    max,
                });
            }
        }
        Ok(())
    }

    /// Seconds taken to fall `depth` metres from rest.
    pub(crate) fn fall_time(&self, depth: f32) -> f32 {
        (2.0 * depth.max(0.0) / self.gravity).sqrt()
    }

    /// Seconds from the take-off of a jump to coming down `rise` metres higher.
    pub(crate) fn jump_time(&self, rise: f32) -> f32 {
        self.fall_time(self.jump_height) + self.fall_time(self.jump_height - rise)
    }

    /// How far it flies in `seconds` if it takes off at `speed` and presses on.
    pub(crate) fn range(&self, speed: f32, seconds: f32) -> f32 {
        let gain = (self.run_speed - speed).clamp(0.0, self.air_acceleration * seconds);
        let gaining = gain / self.air_acceleration.max(1e-3);
        speed * seconds + gain * (seconds - gaining / 2.0)
    }
}
