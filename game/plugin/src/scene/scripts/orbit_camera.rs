//! The script that says where a pawn's third-person camera is, and who decides whether it is used.

use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};
use muster_derive::actor_script;
use muster_world::Actor;
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::presentation::actor_script::ActorScript;

/// Sets up the third-person camera of a pawn that has an eye. A pawn without this script has these
/// defaults. The camera circles the eye, and comes closer to keep out of walls.
#[actor_script("a17c94e3-5b08-4d2f-86a9-f3e2c7015db6")]
#[non_exhaustive]
pub struct OrbitCamera {
    /// When it is used.
    pub third_person: InheritableVariable<ThirdPerson>,

    /// How far behind the eye it is, in metres.
    #[reflect(
        display_name = "Distance (m)",
        min_value = 1.0,
        max_value = 50.0,
        step = 0.1
    )]
    pub distance: InheritableVariable<f32>,

    /// How far to the right, in metres.
    #[reflect(display_name = "Right (m)", min_value = -10.0, max_value = 10.0, step = 0.05)]
    pub right: InheritableVariable<f32>,

    /// How far above, in metres.
    #[reflect(display_name = "Up (m)", min_value = -10.0, max_value = 10.0, step = 0.05)]
    pub up: InheritableVariable<f32>,
}

/// When an [`OrbitCamera`] is used.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "5e38b0c4-92d7-4a61-bf05-48c1a6e7d923")]
#[non_exhaustive]
pub enum ThirdPerson {
    /// As each player's settings say.
    #[default]
    Optional,
    /// For every player.
    Always,
    /// For none, since it sees round corners.
    Never,
}

impl Default for OrbitCamera {
    fn default() -> Self {
        Self {
            third_person: ThirdPerson::Optional.into(),
            distance: 3.0.into(),
            right: 0.65.into(),
            up: 0.15.into(),
        }
    }
}

impl Actor for OrbitCamera {
    type State = ();
}

impl ActorScript for OrbitCamera {}
