//! The scripts that are only logic: a timer, a counter, and tags and wires for any node.

use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};
use muster_world::Actor;

use super::Wire;
use crate::presentation::actor_script::ActorScript;

/// Gives tags and wires to a node that has none: an objective, a light, a wall, a pickup or any other
/// actor. A node needs no script to be the target of a wire.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "42dd2552-7e76-4be8-9ad8-6fe048f4a368")]
#[visit(optional)]
#[non_exhaustive]
pub struct Logic {
    /// Whether it is there as a round begins. Logic can enable and disable it.
    pub enabled: InheritableVariable<bool>,

    /// The words by which rules and wires can name it, with spaces between them.
    pub tags: InheritableVariable<String>,

    /// What it does: on this event, do that to this node.
    pub wires: InheritableVariable<Vec<Wire>>,
}

impl Default for Logic {
    fn default() -> Self {
        Self {
            enabled: true.into(),
            tags: Default::default(),
            wires: Default::default(),
        }
    }
}

impl ScriptTrait for Logic {}

/// Raises `rings` when its time is up. Put it on any node.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "557408be-70ae-4b28-8cc7-f7716ab42079")]
#[visit(optional)]
#[non_exhaustive]
pub struct Timer {
    /// How long it runs.
    #[reflect(
        display_name = "Seconds",
        min_value = 0.01,
        max_value = 86400.0,
        step = 1.0
    )]
    pub seconds: InheritableVariable<f32>,

    /// Whether it starts again each time that it rings.
    pub repeats: InheritableVariable<bool>,

    /// Whether it starts by itself as a round begins. Otherwise it waits for `start`.
    pub starts_running: InheritableVariable<bool>,

    /// Whether it is there as a round begins. Logic can enable and disable it.
    pub enabled: InheritableVariable<bool>,

    /// The words by which rules and wires can name it, with spaces between them.
    pub tags: InheritableVariable<String>,

    /// What it does: on this event, do that to this node.
    pub wires: InheritableVariable<Vec<Wire>>,
}

impl Default for Timer {
    fn default() -> Self {
        Self {
            seconds: 10.0.into(),
            repeats: false.into(),
            starts_running: true.into(),
            enabled: true.into(),
            tags: Default::default(),
            wires: Default::default(),
        }
    }
}

impl ScriptTrait for Timer {}

// The work is done by the part that loading a map adds to the actor.
impl Actor for Timer {
    type State = ();
}

impl ActorScript for Timer {}

impl Timer {
    pub(crate) fn part(&self) -> muster_world::Timer {
        let timer = muster_world::Timer::new(*self.seconds);
        timer.repeating(*self.repeats).running(*self.starts_running)
    }
}

/// Counts from 0 each time that it is told to `count`, and raises `reaches` at its goal. Put it on any node.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e432c72f-d275-41fa-8061-c340bb2f7ee4")]
#[visit(optional)]
#[non_exhaustive]
pub struct Counter {
    /// The count at which it raises `reaches`.
    pub goal: InheritableVariable<i32>,

    /// Whether it then goes back to 0.
    pub repeats: InheritableVariable<bool>,

    /// Whether it is there as a round begins. Logic can enable and disable it.
    pub enabled: InheritableVariable<bool>,

    /// The words by which rules and wires can name it, with spaces between them.
    pub tags: InheritableVariable<String>,

    /// What it does: on this event, do that to this node.
    pub wires: InheritableVariable<Vec<Wire>>,
}

impl Default for Counter {
    fn default() -> Self {
        Self {
            goal: 2.into(),
            repeats: false.into(),
            enabled: true.into(),
            tags: Default::default(),
            wires: Default::default(),
        }
    }
}

impl ScriptTrait for Counter {}

// The work is done by the part that loading a map adds to the actor.
impl Actor for Counter {
    type State = ();
}

impl ActorScript for Counter {}

impl Counter {
    pub(crate) fn part(&self) -> muster_world::Counter {
        muster_world::Counter::new(*self.goal).repeating(*self.repeats)
    }
}
