//! A grenade's blinking lamp, a rocket's trail, and the explosion of either.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_muster::prelude::*;

use super::{
    GrenadeSounds, StandIn,
    effect::{Effect, Fade, scatter},
    shift, show,
};
use crate::{Flight, Grenade, Rocket};

/// Metres from one puff of a trail to the next.
const PUFF: f32 = 0.7;

/// Shows a grenade until it bursts, and then a fireball to match its radius.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e2d97f40-71c8-4a5b-b6e3-0f4a85c2d309")]
#[visit(optional)]
pub struct GrenadeLook {
    /// What flies.
    pub model: Handle<Node>,
    /// Under the model. It blinks ever faster.
    pub lamp: Handle<Node>,
    /// A hidden mesh of one metre each way, for the heart of the explosion and its sparks.
    pub flash: Handle<Node>,
    /// The same, for its flames.
    pub fire: Handle<Node>,
    /// The same, for its smoke.
    pub smoke: Handle<Node>,
    /// The same, for puffs that it leaves as it flies.
    pub trail: Handle<Node>,
    /// How far it has got.
    #[reflect(hidden)]
    #[visit(skip)]
    pub motion: GrenadeMotion,
}

/// What a [`GrenadeLook`] carries from one frame to the next.
#[derive(Clone, Debug, Default)]
pub struct GrenadeMotion {
    age: f32,
    has_exploded: bool,
    /// Where the last puff was left.
    puffed_at: Option<Vec3>,
    /// The flight of the stand-in that it has replaced, and the age of that then.
    foreseen: Option<(Flight, f32)>,
    /// The grenade and its place, as of the last frame.
    last: Option<(Grenade, Vec3)>,
}

impl Actor for GrenadeLook {
    type State = ();
}

impl ScriptTrait for GrenadeLook {}

impl ActorScript for GrenadeLook {
    fn present(&mut self, _: &(), ctx: &mut PresentContext<'_>) {
        let (world, id) = (ctx.world(), ctx.id);
        let (Some(grenade), Some(state), Some(at)) = (
            world.part::<Grenade>(id),
            world.state::<Grenade>(id),
            world.transform(id),
        ) else {
            return;
        };
        let graph = &mut ctx.scene.graph;
        if let (None, Some(pawn)) = (&self.motion.last, state.thrown_by) {
            self.replace_stand_in(graph, ctx.node, pawn, world.part::<Rocket>(id).is_some());
        }
        let mut position = at.position;
        if let Some((flight, head_start)) = &self.motion.foreseen {
            position = flight.joining(head_start + self.motion.age, position);
            shift(graph, ctx.node, position);
        }
        self.leave_trail(graph, position);
        self.motion.age += ctx.dt;
        self.motion.last = Some((grenade.clone(), at.position));
        show(graph, self.model, !state.has_burst);
        show(
            graph,
            self.lamp,
            (2.0 * self.motion.age * (1.0 + self.motion.age)).fract() < 0.6,
        );
        if state.has_burst && !std::mem::replace(&mut self.motion.has_exploded, true) {
            self.explode(graph, at.position, grenade.radius);
        }
    }

    // One long frame can pass over all of the time for which a burst grenade stays.
    fn vanish(&mut self, ctx: &mut PresentContext<'_>) {
        if let Some((grenade, at)) = self.motion.last.take()
            && !self.motion.has_exploded
            && self.motion.age + ctx.dt >= grenade.fuse
        {
            self.explode(&mut ctx.scene.graph, at, grenade.radius);
        }
    }
}

impl GrenadeLook {
    fn replace_stand_in(
        &mut self,
        graph: &mut Graph,
        root: Handle<Node>,
        pawn: ActorId,
        is_rocket: bool,
    ) {
        self.motion.foreseen = StandIn::take(graph, pawn, is_rocket);
        if self.motion.foreseen.is_some()
            && let Ok(root) = graph.try_get_node_mut(root)
            && let Some(sounds) = root.try_get_script_mut::<GrenadeSounds>()
        {
            // The throw has been heard.
            sounds.had_burst.get_or_insert(false);
        }
    }

    fn leave_trail(&mut self, graph: &mut Graph, position: Vec3) {
        let last = self.motion.puffed_at.get_or_insert(position);
        // A few a frame, however long the frame.
        for _ in 0..8 {
            if last.distance(position) < PUFF {
                break;
            }
            *last = last.move_towards(position, PUFF);
            let puff = Effect {
                position: *last,
                size: Vec3::splat(0.22),
                velocity: scatter() * 0.3,
                spin: scatter(),
                seconds: 0.5,
                fade: Fade::Swell,
                ..Effect::default()
            };
            puff.play(graph, self.trail);
        }
    }

    fn explode(&self, graph: &mut Graph, centre: Vec3, radius: f32) {
        let puff = |offset: Vec3, size: f32, seconds: f32| Effect {
            position: centre + offset * radius,
            rotation: Quat::from_scaled_axis(scatter() * 3.0),
            size: Vec3::splat(size * radius),
            velocity: (offset + Vec3::Y * 0.12) * radius,
            spin: scatter(),
            seconds,
            fade: Fade::Swell,
            ..Effect::default()
        };
        Effect {
            fade: Fade::Shrink,
            ..puff(Vec3::ZERO, 0.4, 0.2)
        }
        .play(graph, self.flash);
        let upward = || {
            let way = scatter();
            way.with_y(way.y.abs())
        };
        for _ in 0..6 {
            puff(upward() * 0.17, 0.36, 0.45).play(graph, self.fire);
        }
        for _ in 0..5 {
            puff(upward() * 0.13 + Vec3::Y * 0.1, 0.2, 1.0).play(graph, self.smoke);
        }
        for _ in 0..10 {
            let spark = Effect {
                velocity: upward() * 2.0 * radius,
                gravity: 14.0,
                fade: Fade::Shrink,
                ..puff(Vec3::ZERO, 0.025, 0.6)
            };
            spark.play(graph, self.flash);
        }
    }
}
