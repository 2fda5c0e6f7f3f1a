//! The script that has clients predict a dynamic rigid body.

use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};

/// Has players' machines simulate this dynamic rigid body ahead of the server, so that it answers
/// their keys and touches at once. Put it on a vehicle, and on whatever a vehicle should feel.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7a41d5c8-e263-4b9f-8d07-c5f19b3a62e4")]
#[visit(optional)]
#[non_exhaustive]
pub struct PredictedBody {
    /// Players within this many metres predict it, and so does its owner. The others see it a moment late.
    #[reflect(
        display_name = "Range (m)",
        min_value = 0.0,
        max_value = 10000.0,
        step = 5.0
    )]
    pub range: InheritableVariable<f32>,

    /// The time in which what is left of a correction halves on screen, in seconds. With 0 it jumps.
    #[reflect(
        display_name = "Smoothing (s)",
        min_value = 0.0,
        max_value = 1.0,
        step = 0.01
    )]
    pub smoothing: InheritableVariable<f32>,

    /// For a vehicle: people on foot are stopped and pushed by it, and can stand on it. Otherwise they
    /// shove it aside, however heavy it is.
    pub blocks_characters: InheritableVariable<bool>,
}

impl Default for PredictedBody {
    fn default() -> Self {
        let usual = muster_world::PredictedBody::default();
        Self {
            range: usual.range.into(),
            smoothing: usual.smoothing.into(),
            blocks_characters: usual.blocks_characters.into(),
        }
    }
}

impl PredictedBody {
    pub(crate) fn part(&self) -> muster_world::PredictedBody {
        let mut part = muster_world::PredictedBody::default();
        (part.range, part.smoothing) = (*self.range, *self.smoothing);
        part.blocks_characters = *self.blocks_characters;
        part
    }
}

impl ScriptTrait for PredictedBody {}
