//! A soldier's colours, and how it falls apart.

use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use fyrox_muster::prelude::*;

use super::{clips::SpareAnimator, effect::fall_apart, paint, show};

/// Gives the meshes whose tag is `team` their player's colour, and scatters the model as it dies.
/// A Character Animator moves it. The joints are those that [`add_clips`](Self::add_clips) is for.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c6f41e8d-2b97-40a3-8e5c-91d0a7b3f207")]
#[visit(optional)]
pub struct Figure {
    /// The whole model.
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
    /// What it has shown so far.
    #[reflect(hidden)]
    #[visit(skip)]
    pub motion: FigureMotion,
}

/// What a [`Figure`] carries from one frame to the next.
#[derive(Clone, Debug, Default)]
pub struct FigureMotion {
    color: Option<Color>,
    /// Where its feet are, and their velocity.
    feet: Option<(Vec3, Vec3)>,
    animator: SpareAnimator,
}

impl Actor for Figure {
    type State = ();
}

impl ScriptTrait for Figure {}

impl ActorScript for Figure {
    fn present(&mut self, _: &(), ctx: &mut PresentContext<'_>) {
        let world = ctx.world();
        if let Some(player) = world.owner(ctx.id) {
            self.dress(ctx, player);
        }
        if let Some(feet) = world.transform(ctx.id).map(|at| at.position) {
            let moved = self.motion.feet.map_or(Vec3::ZERO, |was| feet - was.0);
            self.motion.feet = Some((feet, moved.with_y(0.0) / ctx.dt.max(0.001)));
        }
        let mut animator = std::mem::take(&mut self.motion.animator);
        animator.present(ctx, self.model, |graph, motor| self.add_clips(graph, motor));
        self.motion.animator = animator;
    }

    fn vanish(&mut self, ctx: &mut PresentContext<'_>) {
        // Its own player's camera is still inside it.
        if let Some((feet, velocity)) = self.motion.feet.filter(|_| ctx.first_person_mask == 0) {
            fall_apart(&mut ctx.scene.graph, self.model, feet, velocity);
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
}
