//! The script that makes a sensor deadly.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use muster_world::{Actor, ActorContext, Death, HookResult, Touch};

use crate::presentation::actor_script::ActorScript;

/// Kills the pawns that touch it, and keeps bots away. Put it on a collider that is a sensor, or on
/// that collider's rigid body.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c05f7a38-94b1-4c2e-b6d9-2a8e47f1039b")]
#[visit(optional)]
#[non_exhaustive]
pub struct KillVolume {
    /// One word for what kills, such as lava. The match log and the kill feed show it.
    pub cause: String,
}

impl Default for KillVolume {
    fn default() -> Self {
        Self {
            cause: "hazard".into(),
        }
    }
}

impl Actor for KillVolume {
    type State = ();

    fn touched(&self, _: &mut (), ctx: &mut ActorContext<'_>, touch: &Touch) -> HookResult {
        if let Some(pawn) = touch.other.filter(|_| touch.began) {
            ctx.kill(pawn, Death::new(self.cause.clone()));
        }
        Ok(())
    }
}

impl ScriptTrait for KillVolume {}

impl ActorScript for KillVolume {}
