//! Tracers, sparks, fire and debris: copies of a mesh that fly, change size and remove themselves.

use std::f32::consts::PI;

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    plugin::error::GameResult,
    rand::random,
    scene::{collider::BitMask, graph::Graph, mesh::Mesh, node::Node},
    script::ScriptContext,
};
use fyrox_muster::prelude::*;

/// How an effect's size goes over its life.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Fade {
    /// Full at first, and then ever faster to nothing.
    #[default]
    Shrink,
    /// Quickly out, and slowly back to nothing.
    Swell,
    /// Steadily to nothing.
    Streak,
}

/// The course of one effect, in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effect {
    pub position: Vec3,
    pub rotation: Quat,
    pub size: Vec3,
    pub velocity: Vec3,
    /// In m/s².
    pub gravity: f32,
    /// The height that it does not fall below.
    pub floor: f32,
    /// Its axis, as long as its rate in radians a second.
    pub spin: Vec3,
    pub seconds: f32,
    pub fade: Fade,
}

impl Default for Effect {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            size: Vec3::ONE,
            velocity: Vec3::ZERO,
            gravity: 0.0,
            floor: f32::MIN,
            spin: Vec3::ZERO,
            seconds: 0.0,
            fade: Fade::default(),
        }
    }
}

impl Effect {
    /// Sets a copy of the node `template` on this course, for every view to see.
    pub fn play(self, graph: &mut Graph, template: Handle<Node>) {
        if !graph.is_valid_handle(template) {
            return;
        }
        let mut node = graph.copy_single_node(template);
        node.set_visibility(true);
        node.set_cast_shadows(false);
        node.render_mask.set_value_silent(BitMask::all());
        self.pose(&mut node, 0.0);
        node.add_script(Playing {
            effect: self,
            age: None,
        });
        graph.add_node(node);
    }

    fn pose(&self, node: &mut Node, age: f32) {
        let share = age / self.seconds;
        let size = match self.fade {
            Fade::Shrink => 1.0 - share.powi(3),
            Fade::Swell => ((0.2 + 0.8 * share.sqrt()) * PI).sin(),
            Fade::Streak => 1.0 - share,
        };
        let position = self.position + (self.velocity - Vec3::Y * self.gravity * age / 2.0) * age;
        node.set_position(position.with_y(position.y.max(self.floor)).into());
        node.set_rotation((Quat::from_scaled_axis(self.spin * age) * self.rotation).into());
        // The engine inverts each node's matrix.
        node.set_scale((self.size * size).max(Vec3::splat(0.001)).into());
    }
}

/// Scatters copies of the meshes under `model`, whose `feet` moved at `velocity`.
pub(super) fn fall_apart(graph: &mut Graph, model: Handle<Node>, feet: Vec3, velocity: Vec3) {
    let mut pieces = super::family(graph, model);
    pieces.retain(|&piece| graph[piece].is_mesh() && graph[piece].global_visibility());
    // A skinned model is all of a piece, and has a clip to die by.
    let meshes = pieces.iter().filter_map(|&it| graph[it].cast::<Mesh>());
    if meshes
        .flat_map(Mesh::surfaces)
        .any(|it| !it.bones().is_empty())
    {
        return;
    }
    for piece in pieces {
        let (rotation, position) = graph.global_rotation_position_no_scale(piece);
        let debris = Effect {
            position: position.into(),
            rotation: rotation.into(),
            size: graph.global_scale(piece).into(),
            velocity: velocity.clamp_length_max(12.0) * 0.3 + scatter() * 1.6 + Vec3::Y * 1.8,
            gravity: 12.0,
            floor: feet.y + 0.1,
            spin: scatter() * 5.0,
            seconds: 1.0,
            ..Effect::default()
        };
        debris.play(graph, piece);
    }
}

/// A random vector of about one metre. Effects are no part of the match, and so need no seed.
pub(super) fn scatter() -> Vec3 {
    (Vec3::from(random::<[f32; 3]>()) - 0.5).normalize_or(Vec3::Y) * (0.6 + 0.6 * random::<f32>())
}

/// An ordinary script, which outlives the actor that started it. It is never saved.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f58d1b6-84a7-4e03-92cf-a7e6b0d45c0a")]
struct Playing {
    #[reflect(hidden)]
    #[visit(skip)]
    effect: Effect,
    /// `None` until its first frame, which it is sure to get however long frames are.
    #[reflect(hidden)]
    #[visit(skip)]
    age: Option<f32>,
}

impl ScriptTrait for Playing {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let age = *self.age.insert(self.age.map_or(0.0, |age| age + ctx.dt));
        if age >= self.effect.seconds {
            ctx.scene.graph.remove_node(ctx.handle);
        } else {
            self.effect
                .pose(ctx.scene.graph.try_get_node_mut(ctx.handle)?, age);
        }
        Ok(())
    }
}
