//! The scripts that make a sensor a ladder, or water.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};

/// Characters climb it by heading toward it, and go down by heading away. Put it on a collider that
/// is a sensor, or on that collider's rigid body, from the lower floor to the upper one.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8d3f61a2-47c9-4e05-b7a8-19e2c5d04f73")]
#[visit(optional)]
#[non_exhaustive]
pub struct Ladder {}

impl ScriptTrait for Ladder {}

/// Characters swim in it where it is deeper than half of their height. Put it on a collider that is
/// a sensor, or on that collider's rigid body.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2b97e4c0-d815-4a6f-93c1-6f40a8b7e25d")]
#[visit(optional)]
#[non_exhaustive]
pub struct Water {}

impl ScriptTrait for Water {}
