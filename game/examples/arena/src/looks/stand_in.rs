//! The grenade or rocket that its own player sees at once, until the server's takes its place.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::ModelResourceExtension,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};
use fyrox_muster::prelude::*;

use super::{GrenadeSounds, shift};
use crate::{Flight, Rocket};

/// An ordinary script on a copy of the grenade's prefab that is no actor. It outlives its thrower,
/// and removes itself if the server never throws. It is never saved.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b47e2c19-5d83-4a6f-8e07-c3a91f6d420e")]
pub(crate) struct StandIn {
    #[reflect(hidden)]
    #[visit(skip)]
    pawn: Option<ActorId>,
    #[reflect(hidden)]
    #[visit(skip)]
    is_rocket: bool,
    #[reflect(hidden)]
    #[visit(skip)]
    flight: Flight,
    #[reflect(hidden)]
    #[visit(skip)]
    age: f32,
}

impl StandIn {
    /// Shows and sounds the throw that the presented pawn has just been predicted to make.
    pub fn throw(ctx: &mut PresentContext<'_>, grenade: &PrefabAsset) {
        let flight = Flight::foresee(ctx, ctx.id);
        Self::show(ctx, grenade, flight, false);
    }

    /// The same for a rocket.
    pub fn fire(ctx: &mut PresentContext<'_>, rocket: &PrefabAsset) {
        let flight = Flight::foresee_rocket(ctx, ctx.id);
        Self::show(ctx, rocket, flight, true);
    }

    fn show(
        ctx: &mut PresentContext<'_>,
        prefab: &PrefabAsset,
        flight: Option<Flight>,
        is_rocket: bool,
    ) {
        let muzzle = ctx
            .eye(ctx.id)
            .map(|eye| Rocket::muzzle(ctx, ctx.id, eye))
            .filter(|_| is_rocket);
        let Some((flight, model)) = flight.zip(prefab.model()) else {
            return;
        };
        let Some(start) = flight.alone(0.0).filter(|_| model.is_ok()) else {
            return;
        };
        let root = model.instantiate(ctx.scene);
        let Ok(node) = ctx.scene.graph.try_get_node_mut(root) else {
            return;
        };
        node.set_position(start.into());
        node.set_rotation(muzzle.unwrap_or_default().rotation.into());
        node.add_script(Self {
            pawn: Some(ctx.id),
            is_rocket,
            flight,
            age: 0.0,
        });
        if let Some(sounds) = node.try_get_script::<GrenadeSounds>().cloned() {
            ctx.play_sound(&sounds.throw, start);
        }
    }

    /// Takes the oldest of a pawn's stand-ins out of the scene, and gives its flight and age.
    pub fn take(graph: &mut Graph, pawn: ActorId, is_rocket: bool) -> Option<(Flight, f32)> {
        let own = |(handle, node): (Handle<Node>, &Node)| {
            let script = node.try_get_script::<Self>()?;
            (script.pawn == Some(pawn) && script.is_rocket == is_rocket)
                .then(|| (handle, script.clone()))
        };
        let all = graph.pair_iter().filter_map(own);
        let (node, oldest) = all.max_by(|(_, one), (_, other)| one.age.total_cmp(&other.age))?;
        graph.remove_node(node);
        Some((oldest.flight, oldest.age))
    }
}

impl ScriptTrait for StandIn {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        match self.flight.alone(self.age) {
            Some(position) => shift(&mut ctx.scene.graph, ctx.handle, position),
            None => ctx.scene.graph.remove_node(ctx.handle),
        }
        self.age += ctx.dt;
        Ok(())
    }
}
