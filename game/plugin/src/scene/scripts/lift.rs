//! The script that makes a platform go to and fro.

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

/// Takes a platform to its target and back, over and over, with whoever stands on it. Put it on a
/// kinematic rigid body that has a solid collider.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "86f1c5e9-a32d-4b70-9e48-0d7b64f2ac13")]
#[visit(optional)]
#[non_exhaustive]
pub struct Lift {
    /// The node to which the lift's own node travels, in any direction and up to 200 m away.
    pub target: InheritableVariable<Handle<Node>>,

    /// Its mean speed, in metres a second. It starts and stops gently.
    #[reflect(
        display_name = "Speed (m/s)",
        min_value = 0.1,
        max_value = 10.0,
        step = 0.1
    )]
    pub speed: InheritableVariable<f32>,

    /// Seconds for which it stays at each end.
    #[reflect(
        display_name = "Wait (s)",
        min_value = 0.5,
        max_value = 60.0,
        step = 0.5
    )]
    pub wait: InheritableVariable<f32>,
}

impl Default for Lift {
    fn default() -> Self {
        Self {
            target: Handle::NONE.into(),
            speed: 3.0.into(),
            wait: 2.0.into(),
        }
    }
}

// The work is done by the `Device` that loading a map adds to the actor.
impl Actor for Lift {
    type State = ();
}

impl ScriptTrait for Lift {}

impl ActorScript for Lift {}
