//! The script that makes a sensor throw pawns.

use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::node::Node,
    script::ScriptTrait,
};
use muster_world::Actor;

use crate::presentation::actor_script::ActorScript;

/// Throws the pawns and rigid bodies that touch it onto its target. Put it on a collider that is a
/// sensor, or on that collider's static rigid body.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3b8e6d12-7fa4-4c59-a0d3-91c5e27b48f6")]
#[visit(optional)]
#[non_exhaustive]
pub struct JumpPad {
    /// The node at which the feet come down, up to 200 m away. Any node will do, such as a pivot.
    pub target: InheritableVariable<Handle<Node>>,

    /// How far the arc rises over the higher of the pad and the target, in metres. Raise it to clear a ledge.
    #[reflect(
        display_name = "Height (m)",
        min_value = 0.5,
        max_value = 50.0,
        step = 0.25
    )]
    pub height: InheritableVariable<f32>,
}

impl Default for JumpPad {
    fn default() -> Self {
        Self {
            target: Handle::NONE.into(),
            height: 2.0.into(),
        }
    }
}

// The work is done by the `Device` that loading a map adds to the actor.
impl Actor for JumpPad {
    type State = ();
}

impl ScriptTrait for JumpPad {}

impl ActorScript for JumpPad {}
