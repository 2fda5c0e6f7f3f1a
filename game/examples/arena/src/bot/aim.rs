//! A bot's hand: it turns no faster than it can, trails what it follows, and wanders.

use fyrox_muster::prelude::*;

use super::{Skill, brain::Me, senses::Enemy};
use crate::input::{self, STEEPEST_PITCH};

/// Seconds in which it closes half of the angle to where it wants to look.
const HALF_LIFE: f32 = 0.035;
/// Seconds after first sight in which its aim settles.
const SETTLING: f32 = 1.5;

pub(super) struct Aim {
    /// Its heading in the world.
    pub yaw: f32,
    pub pitch: f32,
    /// Its error in yaw and pitch, each as a share of the most.
    error: Vec2,
    error_lasts_until: f32,
}

impl Aim {
    pub fn new(yaw: f32) -> Self {
        Self {
            yaw,
            pitch: 0.0,
            error: Vec2::ZERO,
            error_lasts_until: 0.0,
        }
    }

    pub fn direction(&self) -> Vec3 {
        input::direction(self.yaw, self.pitch)
    }

    /// The way that it takes `mark`, on `enemy`, to be: off by up to `degrees` once it has settled.
    pub fn unsteady(
        &mut self,
        ctx: &mut BrainContext<'_>,
        me: &Me,
        enemy: &Enemy,
        mark: Vec3,
        degrees: f32,
    ) -> Vec3 {
        if me.age >= self.error_lasts_until {
            let random = ctx.random();
            self.error = Vec2::new(random.between(-1.0..1.0), random.between(-0.7..0.7));
            self.error_lasts_until = me.age + random.between(0.15..0.4);
        }
        let haste = 2.0 - ((me.age - enemy.sighted_at) / SETTLING).min(1.0);
        let error = self.error * degrees.to_radians() * haste;
        let (yaw, pitch) = input::angles(mark - me.eye.position);
        input::direction(yaw + error.x, pitch + error.y)
    }

    /// Turns for `dt` seconds, and gives the angle that is left.
    pub fn turn_to(&mut self, wanted: Vec3, skill: &Skill, dt: f32) -> f32 {
        let (yaw, pitch) = input::angles(wanted);
        let gap = Vec2::new(input::wrapped(yaw - self.yaw), pitch - self.pitch);
        let fastest = skill.turn_speed.to_radians().max(0.0) * dt;
        let turn = (gap * (1.0 - 0.5_f32.powf(dt / HALF_LIFE))).clamp_length_max(fastest);
        self.yaw = input::wrapped(self.yaw + turn.x);
        self.pitch = (self.pitch + turn.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
        gap.distance(turn)
    }
}
