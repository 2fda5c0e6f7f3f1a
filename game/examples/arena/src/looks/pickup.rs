//! A pickup that turns in the air until it is taken.

use fyrox::{core::pool::Handle, scene::node::Node};
use fyrox_muster::prelude::*;

use super::{show, turn};
use crate::Pickup;

/// Radians a second.
const SPIN: f32 = 1.6;

/// Shows a pickup while it is there, and sounds its taking.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1e84f6a3-50cb-4d79-b2e7-c93a6d08f41a")]
#[visit(optional)]
pub struct PickupLook {
    /// What turns, and goes when it is taken. The rest of the prefab stays, to mark the place.
    pub model: Handle<Node>,
    /// As it is taken.
    pub taken: SoundEffect,
    /// How far it has turned, in radians; `None` while it is not shown.
    #[reflect(hidden)]
    #[visit(skip)]
    pub angle: Option<f32>,
}

impl Actor for PickupLook {
    type State = ();
}

impl ScriptTrait for PickupLook {}

impl ActorScript for PickupLook {
    fn present(&mut self, _: &(), ctx: &mut PresentContext<'_>) {
        let world = ctx.world();
        let Some((state, at)) = world.state::<Pickup>(ctx.id).zip(world.transform(ctx.id)) else {
            return;
        };
        show(&mut ctx.scene.graph, self.model, !state.is_taken);
        if !state.is_taken {
            let angle = (self.angle.unwrap_or(0.0) + SPIN * ctx.dt) % std::f32::consts::TAU;
            turn(
                &mut ctx.scene.graph,
                self.model,
                Quat::from_rotation_y(angle),
            );
            self.angle = Some(angle);
        } else if self.angle.take().is_some() {
            ctx.play_sound(&self.taken, at.position);
        }
    }
}
