//! The script that keeps a part of a map for some game types.

use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};
use muster_world::LayerFilter;

/// Makes its node, and all under it, count for some game types only: geometry, lights, starts and actors.
/// A word stands for the game types that have it as the name of their file, or among their Layers.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e54f1eab-1dff-45b2-9e3c-1b2f4fdf6b09")]
#[visit(optional)]
#[non_exhaustive]
pub struct GameTypeFilter {
    /// The game types that have it, with spaces between them. Empty: all.
    pub only: InheritableVariable<String>,

    /// The game types that do not.
    pub except: InheritableVariable<String>,
}

impl ScriptTrait for GameTypeFilter {}

impl GameTypeFilter {
    pub(crate) fn filter(&self) -> LayerFilter {
        LayerFilter::new(&self.only, &self.except)
    }
}
