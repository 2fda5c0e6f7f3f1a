//! The script that makes a sensor send pawns elsewhere.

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

/// Moves the pawns and rigid bodies that enter it to its target. Put it on a collider that is a
/// sensor, or on that collider's static rigid body.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d47a90c3-15be-4e86-b2f7-6c08a3d951e4")]
#[visit(optional)]
#[non_exhaustive]
pub struct Teleporter {
    /// The node at which the feet come out. The pawn then faces, and keeps its speed, along that node's +Z.
    pub target: InheritableVariable<Handle<Node>>,
}

// The work is done by the `Device` that loading a map adds to the actor.
impl Actor for Teleporter {
    type State = ();
}

impl ScriptTrait for Teleporter {}

impl ActorScript for Teleporter {}
