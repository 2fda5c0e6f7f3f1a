//! A soldier's body, posed from what is replicated.

use std::f32::consts::{FRAC_PI_2, PI};

use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_muster::prelude::*;

use super::{
    Pace,
    counter::Swing,
    easing,
    effect::{Effect, scatter},
    family, paint, restrict, shift, show, turn,
};
use crate::{Melee, Soldier, input};

/// Animates a soldier's model, and gives the meshes whose tag is `team` their player's colour.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c6f41e8d-2b97-40a3-8e5c-91d0a7b3f207")]
#[visit(optional)]
pub struct Figure {
    /// The whole model, which its own player does not see.
    pub model: Handle<Node>,
    /// Turns the legs the way that they run.
    pub hips: Handle<Node>,
    /// Swings about the left hip.
    pub left_thigh: Handle<Node>,
    /// Bends at the left knee.
    pub left_shin: Handle<Node>,
    /// Swings about the right hip.
    pub right_thigh: Handle<Node>,
    /// Bends at the right knee.
    pub right_shin: Handle<Node>,
    /// Leans at the waist by a part of the pitch.
    pub torso: Handle<Node>,
    /// Under the torso. Nods by the rest of the pitch.
    pub head: Handle<Node>,
    /// Under the torso. Holds the weapon, and points it along the pitch.
    pub arms: Handle<Node>,
    /// One of its children is shown: the first for the first team, and so on round.
    pub crests: Handle<Node>,
    /// The pose that it has got to.
    #[reflect(hidden)]
    #[visit(skip)]
    pub motion: FigureMotion,
}

/// What a [`Figure`] carries from one frame to the next.
#[derive(Clone, Debug, Default)]
pub struct FigureMotion {
    color: Option<Color>,
    pace: Pace,
    /// From 0 on the ground to 1 in the air.
    flight: f32,
    /// How far the hips are turned from the heading, in radians.
    twist: f32,
    swing: Swing,
}

impl Actor for Figure {
    type State = ();
}

impl ScriptTrait for Figure {}

impl ActorScript for Figure {
    fn present(&mut self, _: &(), ctx: &mut PresentContext<'_>) {
        let world = ctx.world();
        let Some((body, at)) = world.state::<Soldier>(ctx.id).zip(world.transform(ctx.id)) else {
            return;
        };
        if let Some(player) = world.owner(ctx.id) {
            self.dress(ctx, player);
        }
        let (graph, motion) = (&mut ctx.scene.graph, &mut self.motion);
        restrict(graph, self.model, !ctx.first_person_mask);
        motion.pace.follow(at.position, ctx.dt);
        motion.flight += (f32::from(!body.motor.grounded) - motion.flight) * easing(ctx.dt, 0.05);

        // Legs do not twist far, so a soldier who backs away runs in reverse.
        let (course, _) = input::angles(at.rotation.inverse() * motion.pace.velocity);
        let is_backing = course.abs() > FRAC_PI_2 + 0.3;
        let twist = if is_backing {
            input::wrapped(course + PI)
        } else {
            course
        };
        motion.twist += (twist * 0.65 * motion.pace.effort() - motion.twist) * easing(ctx.dt, 0.05);
        let stride = if is_backing {
            -motion.pace.stride
        } else {
            motion.pace.stride
        };
        let swings = world.state::<Melee>(ctx.id).map_or(0, |melee| melee.swings);
        let blow = motion.swing.follow(swings, ctx.dt);
        self.pose(graph, stride, body.pitch, blow);
    }

    fn vanish(&mut self, ctx: &mut PresentContext<'_>) {
        // Its own player's camera is still inside it.
        if ctx.first_person_mask == 0 {
            self.fall_apart(&mut ctx.scene.graph);
        }
    }
}

impl Figure {
    fn dress(&mut self, ctx: &mut PresentContext<'_>, player: &PlayerState) {
        let color = paint::color_of(ctx.rules(), player);
        let graph = &mut ctx.scene.graph;
        if self.motion.color.replace(color) == Some(color) {
            return;
        }
        paint::paint(graph, ctx.node, color);
        let crests = graph
            .try_get_node(self.crests)
            .map_or(Vec::new(), |node| node.children().to_vec());
        let number = player.team.map_or(player.index.0, |team| team.0.into());
        for (at, &crest) in crests.iter().enumerate() {
            show(graph, crest, at == usize::from(number) % crests.len());
        }
    }

    /// A turn about X by a positive angle tips a limb's top forward, and so its foot back.
    fn pose(&self, graph: &mut Graph, stride: f32, pitch: f32, blow: f32) {
        let FigureMotion {
            pace,
            flight,
            twist,
            ..
        } = &self.motion;
        let run = pace.effort() * (1.0 - flight);
        let legs = [
            (self.left_thigh, self.left_shin, stride, (-0.95, 1.35)),
            (self.right_thigh, self.right_shin, stride + PI, (0.1, 0.85)),
        ];
        for (thigh, shin, phase, (tucked_hip, tucked_knee)) in legs {
            let hip = -0.08 + run * (-0.15 - 0.7 * phase.sin()) + flight * tucked_hip;
            let knee =
                0.14 + run * (0.2 + 1.15 * (phase + 0.5).cos().max(0.0)) + flight * tucked_knee;
            turn(graph, thigh, Quat::from_rotation_x(hip));
            turn(graph, shin, Quat::from_rotation_x(knee));
        }
        turn(graph, self.hips, Quat::from_rotation_y(*twist));
        shift(
            graph,
            self.model,
            Vec3::Y * run * -0.05 * stride.sin().powi(2),
        );

        // The torso leans little, so that the head stays inside its hit shape.
        let (lean, sway) = (0.08 * run - 0.15 * pitch, 0.12 * run * stride.sin());
        turn(
            graph,
            self.torso,
            Quat::from_rotation_y(sway + 0.5 * blow) * Quat::from_rotation_x(lean),
        );
        turn(
            graph,
            self.head,
            Quat::from_rotation_y(-sway - 0.5 * blow) * Quat::from_rotation_x(-0.55 * pitch - lean),
        );
        let bounce = 0.04 * run * (2.0 * stride).sin();
        turn(
            graph,
            self.arms,
            Quat::from_rotation_y(0.5 * (blow - sway))
                * Quat::from_rotation_x(bounce - pitch - lean),
        );
    }

    fn fall_apart(&self, graph: &mut Graph) {
        let Some(feet) = self.motion.pace.was_at else {
            return;
        };
        for piece in family(graph, self.model) {
            if !graph[piece].is_mesh() || !graph[piece].global_visibility() {
                continue;
            }
            let (rotation, position) = graph.global_rotation_position_no_scale(piece);
            let debris = Effect {
                position: position.into(),
                rotation: rotation.into(),
                velocity: self.motion.pace.velocity * 0.3 + scatter() * 1.6 + Vec3::Y * 1.8,
                gravity: 12.0,
                floor: feet.y + 0.1,
                spin: scatter() * 5.0,
                seconds: 1.0,
                ..Effect::default()
            };
            debris.play(graph, piece);
        }
    }
}
