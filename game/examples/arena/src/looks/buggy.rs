//! A buggy's wheels, colours, engine and smoke, and how it falls apart.

use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{node::Node, sound::Sound},
};
use fyrox_muster::prelude::*;

use super::{
    easing,
    effect::{Effect, Fade, scatter},
    family, paint, shift, turn,
};
use crate::{Buggy, Hull, Seats};

/// The colour of one that nobody is in.
const UNCLAIMED: Color = Color::opaque(0xd8, 0xb0, 0x40);
/// It smokes once it has taken this share of what wrecks it.
const SMOKING: f32 = 0.5;
/// Seconds from one puff to the next.
const PUFF: f32 = 0.09;

/// Shows a Buggy. The meshes whose tag is `team` take the colour of whoever is in it.
#[actor_script("3b95d2e8-7f10-46ac-8d43-a0c6f5b81e24")]
#[derive(Default)]
pub struct BuggyLook {
    /// The whole model, which flies apart when it goes.
    pub model: Handle<Node>,
    /// Under the model: front left, front right, rear left and rear right. Each turns about its X.
    pub wheels: Vec<Handle<Node>>,
    /// That of a wheel, in metres.
    #[reflect(
        display_name = "Wheel Radius (m)",
        min_value = 0.05,
        max_value = 5.0,
        step = 0.05
    )]
    pub wheel_radius: f32,
    /// A hidden mesh of one metre each way, of which copies rise from where it is once the hull is weak.
    pub smoke: Handle<Node>,
    /// A looping Sound node. It is heard while there is a driver, and its pitch follows the speed.
    pub engine: Handle<Node>,
    /// What it has shown so far.
    #[reflect(hidden)]
    #[visit(skip)]
    pub motion: BuggyMotion,
}

/// What a [`BuggyLook`] carries from one frame to the next.
#[derive(Clone, Debug, Default)]
pub struct BuggyMotion {
    color: Option<Color>,
    /// How far its wheels have rolled, in radians.
    roll: f32,
    /// Seconds until the next puff.
    puff: f32,
    loudness: f32,
    position: Vec3,
    velocity: Vec3,
}

impl Actor for BuggyLook {
    type State = ();
}

impl ActorScript for BuggyLook {
    fn present(&mut self, _: &(), ctx: &mut PresentContext<'_>) {
        let (world, id, dt) = (ctx.world(), ctx.id, ctx.dt);
        let (Some(buggy), Some(state), Some(at)) = (
            world.part::<Buggy>(id),
            world.state::<Buggy>(id),
            world.transform(id),
        ) else {
            return;
        };
        let (graph, motion) = (&mut ctx.scene.graph, &mut self.motion);
        (motion.position, motion.velocity) = (at.position, world.velocity(id).unwrap_or_default());
        let (speed, radius) = (
            motion.velocity.dot(at.forward()),
            self.wheel_radius.max(0.05),
        );
        motion.roll = (motion.roll + speed * dt / radius) % std::f32::consts::TAU;
        for (&wheel, hub) in self.wheels.iter().zip(buggy.hubs()) {
            let reach = buggy
                .reach(world, id, at, hub)
                .unwrap_or(buggy.spring_length);
            let angle = if hub.z > 0.0 {
                Buggy::wheel_angle(state, speed)
            } else {
                0.0
            };
            shift(graph, wheel, hub - Vec3::Y * (reach - radius).max(0.0));
            turn(
                graph,
                wheel,
                Quat::from_rotation_y(angle) * Quat::from_rotation_x(motion.roll),
            );
        }

        let rider = Seats::riders(world, id)
            .into_iter()
            .find_map(|it| world.owner(it));
        let color = rider.map_or(UNCLAIMED, |player| paint::color_of(world.rules(), player));
        if motion.color.replace(color) != Some(color) {
            paint::paint(graph, ctx.node, color);
        }

        let is_running = f32::from(world.owner(id).is_some());
        motion.loudness += (is_running - motion.loudness) * easing(dt, 0.1);
        if let Ok(engine) = graph.try_get_mut_of_type::<Sound>(self.engine) {
            let effort = (speed.abs() / buggy.top_speed).min(1.0);
            engine.set_gain(motion.loudness * (0.6 + 0.4 * effort));
            engine.set_pitch((1.0 + 1.6 * effort).into());
        }

        let hull = world.part::<Hull>(id).zip(world.state::<Hull>(id));
        let wear = hull.map_or(0.0, |(hull, state)| state.damage / hull.strength);
        motion.puff -= dt;
        if let Ok(vent) = graph.try_get_node(self.smoke)
            && wear >= SMOKING
            && motion.puff <= 0.0
        {
            motion.puff = PUFF;
            let puff = Effect {
                position: at.position
                    + at.rotation * Vec3::from(**vent.local_transform().position()),
                size: Vec3::splat(0.5 * wear),
                velocity: motion.velocity * 0.7 + Vec3::Y * 1.8 + scatter() * 0.3,
                spin: scatter(),
                seconds: 0.7,
                fade: Fade::Swell,
                ..Effect::default()
            };
            puff.play(graph, self.smoke);
        }
    }

    fn vanish(&mut self, ctx: &mut PresentContext<'_>) {
        let graph = &mut ctx.scene.graph;
        let mut pieces = family(graph, self.model);
        pieces.retain(|&piece| graph[piece].is_mesh());
        for piece in pieces {
            let (rotation, position) = graph.global_rotation_position_no_scale(piece);
            let debris = Effect {
                position: position.into(),
                rotation: rotation.into(),
                velocity: self.motion.velocity * 0.4 + scatter() * 2.5 + Vec3::Y * 4.0,
                gravity: 12.0,
                floor: self.motion.position.y - self.wheel_radius,
                spin: scatter() * 3.0,
                seconds: 1.3,
                ..Effect::default()
            };
            debris.play(graph, piece);
        }
    }
}
