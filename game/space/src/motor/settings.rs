//! How a character is built and how it moves, as a designer sets it.

use fyrox_core::reflect::prelude::*;
use fyrox_core::type_traits::prelude::*;
use fyrox_core::visitor::prelude::*;

use crate::Capsule;

/// The size and abilities of a character. A value out of range counts as the nearest allowed.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "6f0c1b7e-52d4-4a39-9c86-d3e1a47b20f5")]
#[visit(optional)]
#[non_exhaustive]
pub struct CharacterMotor {
    /// From the feet to the top of the head when standing, in metres.
    #[reflect(min_value = 0.1, max_value = 20.0, step = 0.05)]
    pub height: f32,
    /// Half of the width, in metres.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub radius: f32,
    /// The tallest step that it walks up or down without leaving the ground, in metres.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub step_height: f32,
    /// How high a jump lifts the feet, and so the tallest ledge that it is sure to reach, in metres.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.05)]
    pub jump_height: f32,
    /// The steepest slope that it stands on, in degrees. It slides down steeper ones.
    #[reflect(min_value = 0.0, max_value = 80.0, step = 1.0)]
    pub steepest_slope: f32,
    /// Its top speed on foot, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub run_speed: f32,
    /// How quickly it starts, turns and stops on the ground, in m/s². Less feels slippery, and lets knockback carry farther.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 5.0)]
    pub ground_acceleration: f32,
    /// How strongly it steers in the air, in m/s². With none, it cannot jump onto a ledge from a standstill.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub air_acceleration: f32,
    /// How quickly it gains speed when falling, in m/s². More makes jumps shorter, but no lower.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub gravity: f32,
    /// From the feet to the top of the head when crouching, in metres.
    #[reflect(min_value = 0.1, max_value = 20.0, step = 0.05)]
    pub crouch_height: f32,
    /// Its top speed when crouching, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub crouch_speed: f32,
    /// Its speed on a ladder, in metres a second. 0: it cannot climb.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub climb_speed: f32,
    /// Its top speed in water, in metres a second. 0: it cannot swim, and walks on the bottom.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub swim_speed: f32,
}

impl Default for CharacterMotor {
    fn default() -> Self {
        Self {
            height: 1.75,
            radius: 0.4,
            step_height: 0.57,
            jump_height: 1.35,
            steepest_slope: 46.0,
            run_speed: 7.0,
            ground_acceleration: 60.0,
            air_acceleration: 15.0,
            gravity: 22.5,
            crouch_height: 1.1,
            crouch_speed: 3.0,
            climb_speed: 3.0,
            swim_speed: 4.0,
        }
    }
}

impl CharacterMotor {
    /// Its outline when standing.
    pub fn capsule(&self) -> Capsule {
        self.in_range().outline(false)
    }

    /// Its outline when crouching.
    pub fn crouching_capsule(&self) -> Capsule {
        self.in_range().outline(true)
    }

    pub(super) fn outline(&self, crouching: bool) -> Capsule {
        let height = if crouching {
            self.crouch_height
        } else {
            self.height
        };
        Capsule {
            radius: self.radius,
            height,
        }
    }

    /// A copy with every value in its range. The Inspector's limits do not bind a file or code.
    pub(super) fn in_range(&self) -> Self {
        let radius = within(self.radius, 0.05, 10.0);
        let height = within(self.height, 2.0 * radius, 20.0);
        Self {
            height,
            radius,
            step_height: within(self.step_height, 0.0, height.min(10.0)),
            jump_height: within(self.jump_height, 0.0, 50.0),
            steepest_slope: within(self.steepest_slope, 0.0, 80.0),
            run_speed: within(self.run_speed, 0.0, 100.0),
            ground_acceleration: within(self.ground_acceleration, 0.0, 1000.0),
            air_acceleration: within(self.air_acceleration, 0.0, 1000.0),
            gravity: within(self.gravity, 0.0, 200.0),
            crouch_height: within(self.crouch_height, 2.0 * radius, height),
            crouch_speed: within(self.crouch_speed, 0.0, 100.0),
            climb_speed: within(self.climb_speed, 0.0, 100.0),
            swim_speed: within(self.swim_speed, 0.0, 100.0),
        }
    }
}

/// Clamps a value, taking the least for one that is not a number.
pub(super) fn within(value: f32, least: f32, most: f32) -> f32 {
    if value >= least {
        value.min(most)
    } else {
        least
    }
}
