//! How an actor is seen to move. Only its owner is sent its velocity, so this goes by its position.

use std::f32::consts::{FRAC_PI_2, PI};

use muster_world::{ActorId, NamedField, Ray, Vec3};

use super::Vocabulary;
use crate::presentation::actor_script::PresentContext;

/// Seconds in which what is shown makes up half of a change.
const HALF_LIFE: f32 = 0.05;
/// A frame's move is a teleport if it is a metre longer than this speed explains, in metres a second.
const MAX_SPEED: f32 = 60.0;
/// The share of the angle between its heading and its course by which the legs turn.
const TWIST: f32 = 0.7;
/// The speed from which they turn fully, in metres a second.
const TWIST_SPEED: f32 = 2.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Motion {
    /// Those of its motor's state, if it has one: `grounded`, and `stance_bits`.
    flags: [Option<NamedField>; 2],
    was_at: Option<Vec3>,
    /// The actor that it stood on in the last frame, and where that was.
    platform: Option<(ActorId, Vec3)>,
    is_backing: bool,
    /// Over its ground, and in its own frame: +Z is ahead and +X to its left.
    pub velocity: Vec3,
    /// Radians above the horizon.
    pub aim: f32,
    /// Radians to the left by which its legs are turned.
    pub twist: f32,
    /// Eases to 1 while it backs away.
    pub backing: f32,
    pub is_grounded: bool,
    pub is_crouched: bool,
    pub is_climbing: bool,
    pub is_swimming: bool,
    /// From leaving the ground upward until it stops rising.
    pub has_jumped: bool,
}

impl Motion {
    pub fn new(names: &Vocabulary<'_>) -> Self {
        let flags = ["grounded", "stance_bits"];
        Self {
            flags: flags.map(|flag| names.fields_named(flag).first().copied().cloned()),
            ..Self::default()
        }
    }

    pub fn reset(&mut self) {
        *self = Self {
            flags: std::mem::take(&mut self.flags),
            ..Self::default()
        };
    }

    pub fn follow(&mut self, ctx: &PresentContext<'_>) {
        let Some(at) = ctx.transform(ctx.id) else {
            return;
        };
        let read = |flag: &Option<NamedField>| Some(flag.as_ref()?.read(ctx, ctx.id)? as u8);
        let [grounded, stance] = self.flags.each_ref().map(read);
        self.is_grounded = grounded != Some(0);
        [self.is_crouched, self.is_climbing, self.is_swimming] =
            [1, 2, 4].map(|bit| stance.unwrap_or(0) & bit != 0);
        let look = ctx.view.or(ctx.eye(ctx.id));
        self.aim = look.map_or(0.0, |eye| eye.direction.y.clamp(-1.0, 1.0).asin());

        let moved = at.position - self.was_at.replace(at.position).unwrap_or(at.position);
        let moved = moved - self.carried(ctx, at.position);
        let share = 1.0 - 0.5_f32.powf(ctx.dt / HALF_LIFE);
        if ctx.dt > 0.0 && moved.length() < 1.0 + MAX_SPEED * ctx.dt {
            let velocity = at.rotation.inverse() * moved / ctx.dt;
            self.velocity = self.velocity.lerp(velocity, share);
        }
        let least_rise = if self.has_jumped { 0.0 } else { 1.0 };
        self.has_jumped = self.is_airborne() && self.velocity.y > least_rise;

        // Legs do not twist far, so one who backs away runs in reverse.
        let course = self.course();
        let widest = FRAC_PI_2 + if self.is_backing { 0.2 } else { 0.4 };
        self.is_backing = course.abs() > widest;
        self.backing += (f32::from(self.is_backing) - self.backing) * share;
        let twist = course - f32::from(self.is_backing) * PI.copysign(course);
        let is_on_foot = !self.is_climbing && !self.is_swimming;
        let effort = f32::from(is_on_foot) * (self.speed() / TWIST_SPEED).min(1.0);
        self.twist += (twist * TWIST * effort - self.twist) * share;
    }

    /// How far the lift that it stands on has moved since the last frame.
    fn carried(&mut self, ctx: &PresentContext<'_>, feet: Vec3) -> Vec3 {
        let down = Ray::new(feet + Vec3::Y * 0.2, Vec3::NEG_Y, 0.6).ignoring(ctx.id);
        let under = self.is_grounded.then(|| ctx.cast_ray(down)?.actor);
        let now = under.flatten();
        let now = now.and_then(|actor| Some((actor, ctx.transform(actor)?.position)));
        match (std::mem::replace(&mut self.platform, now), now) {
            (Some((one, from)), Some((other, to))) if one == other => to - from,
            _ => Vec3::ZERO,
        }
    }

    pub fn is_airborne(&self) -> bool {
        !self.is_grounded && !self.is_climbing && !self.is_swimming
    }

    /// Along the ground, or along the ladder.
    pub fn speed(&self) -> f32 {
        match self.is_climbing {
            true => self.velocity.length(),
            false => self.velocity.with_y(0.0).length(),
        }
    }

    /// Radians to the left of its heading.
    pub fn course(&self) -> f32 {
        self.velocity.x.atan2(self.velocity.z)
    }

    /// The speed that its gaits keep: negative down a ladder, and for legs that run in reverse.
    pub fn pace(&self, reverses: bool) -> f32 {
        let is_reversed = match self.is_climbing {
            true => self.velocity.y < 0.0,
            false => reverses && self.is_backing,
        };
        self.speed() * if is_reversed { -1.0 } else { 1.0 }
    }
}
