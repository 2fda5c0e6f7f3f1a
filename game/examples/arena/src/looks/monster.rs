//! How a monster lurches, strikes, sounds and falls apart.

use std::f32::consts::TAU;

use fyrox::{core::pool::Handle, rand::random, scene::node::Node};
use fyrox_muster::prelude::*;

use super::{counter::Counter, easing, effect::fall_apart, shift, turn};
use crate::Monster;

/// Seconds that a new one takes to climb out of the ground.
const RISE: f32 = 0.4;
/// Seconds from a blow until the arms are at rest again.
const FOLLOW_THROUGH: f32 = 0.3;
/// Its arms' angle at the top of a wind-up, in radians about X.
const RAISED: f32 = -2.2;
/// The mean seconds between its growls.
const QUIET: f32 = 9.0;

/// Swings a monster's limbs as it runs and strikes. There may be hundreds, so it has no animator.
#[actor_script("a06e9c54-d83b-4171-8f25-3e7b1d4c9a68")]
#[derive(Default)]
pub struct MonsterLook {
    /// The whole model, with its feet at its origin.
    pub model: Handle<Node>,
    /// Swings about the left hip.
    pub left_leg: Handle<Node>,
    /// Swings about the right hip.
    pub right_leg: Handle<Node>,
    /// Swings about the left shoulder.
    pub left_arm: Handle<Node>,
    /// Swings about the right shoulder.
    pub right_arm: Handle<Node>,
    /// Now and then.
    pub growl: SoundEffect,
    /// Each wind-up.
    pub swing: SoundEffect,
    /// As it falls apart.
    pub death: SoundEffect,
    /// What it has shown so far.
    #[reflect(hidden)]
    #[visit(skip)]
    pub motion: MonsterMotion,
}

/// What a [`MonsterLook`] carries from one frame to the next.
#[derive(Clone, Debug, Default)]
pub struct MonsterMotion {
    feet: Option<Vec3>,
    velocity: Vec3,
    /// How far through its stride it is, in radians.
    phase: f32,
    age: f32,
    swings: Counter,
    /// Its age at its last wind-up.
    swung_at: Option<f32>,
}

impl Actor for MonsterLook {
    type State = ();
}

impl ActorScript for MonsterLook {
    fn present(&mut self, _: &(), ctx: &mut PresentContext<'_>) {
        let (world, id, dt, motion) = (ctx.world(), ctx.id, ctx.dt, &mut self.motion);
        let found = world.part::<Monster>(id).zip(world.state::<Monster>(id));
        let Some(((monster, state), at)) = found.zip(world.transform(id)) else {
            return;
        };
        let (feet, height) = (at.position, monster.motor.height);
        let moved = (feet - motion.feet.replace(feet).unwrap_or(feet)).with_y(0.0);
        motion.velocity = motion
            .velocity
            .lerp(moved / dt.max(0.001), easing(dt, 0.08));
        motion.phase = (motion.phase + TAU * moved.length() / (1.5 * height)) % TAU;
        motion.age += dt;
        if motion.swings.is_new(state.swings) {
            motion.swung_at = Some(motion.age);
            ctx.play_sound(&self.swing, feet);
        } else if random::<f32>() < dt / QUIET {
            ctx.play_sound(&self.growl, feet);
        }

        let pace = (motion.velocity.length() / monster.motor.run_speed.max(0.1)).min(1.0);
        let stride = motion.phase.sin() * pace;
        let blow = motion
            .swung_at
            .map_or(0.0, |then| raised(motion.age - then, monster.wind_up));
        let sunk = (1.0 - motion.age / RISE).max(0.0).powi(2);
        let bob = 0.03 * motion.phase.cos().abs() * pace;
        let graph = &mut ctx.scene.graph;
        shift(graph, self.model, Vec3::Y * height * (bob - sunk));
        let lean =
            Quat::from_rotation_x(0.12 * pace - 0.2 * blow) * Quat::from_rotation_z(0.06 * stride);
        turn(graph, self.model, lean);
        for (leg, arm, stride) in [
            (self.left_leg, self.left_arm, stride),
            (self.right_leg, self.right_arm, -stride),
        ] {
            turn(graph, leg, Quat::from_rotation_x(0.7 * stride));
            turn(
                graph,
                arm,
                Quat::from_rotation_x(RAISED * blow - 0.45 * stride * (1.0 - blow.abs())),
            );
        }
    }

    fn vanish(&mut self, ctx: &mut PresentContext<'_>) {
        if let Some(feet) = self.motion.feet {
            ctx.play_sound(&self.death, feet);
            fall_apart(&mut ctx.scene.graph, self.model, feet, self.motion.velocity);
        }
    }
}

/// How far its arms are up, `seconds` after a wind-up began: slowly to 1, and down to strike.
fn raised(seconds: f32, wind_up: f32) -> f32 {
    let (rise, fall) = (0.75 * wind_up, 0.25 * wind_up);
    match seconds - wind_up {
        _ if seconds < rise => (seconds / rise).sqrt(),
        late if late < 0.0 => -0.2 - 1.2 * late / fall,
        late => -0.2 * (1.0 - late / FOLLOW_THROUGH).max(0.0),
    }
}
