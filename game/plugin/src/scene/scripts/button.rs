//! The script that makes a node something to press.

use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};
use muster_world::Actor;

use super::{StartTeam, Wire};
use crate::presentation::actor_script::ActorScript;

/// Raises `uses` when a player in reach presses Use, or has held it for long enough. Put it on any
/// node. It needs no collider.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f00eea37-95c9-4201-833d-337af4851081")]
#[visit(optional)]
#[non_exhaustive]
pub struct Button {
    /// What the prompt says, such as Open the gate. Empty: Use.
    pub label: InheritableVariable<String>,

    /// Seconds for which Use must be held. 0: a press will do.
    #[reflect(
        display_name = "Hold (s)",
        min_value = 0.0,
        max_value = 600.0,
        step = 0.5
    )]
    pub hold: InheritableVariable<f32>,

    /// How near a player must be, in metres, with no wall between.
    #[reflect(
        display_name = "Reach (m)",
        min_value = 0.5,
        max_value = 20.0,
        step = 0.25
    )]
    pub reach: InheritableVariable<f32>,

    /// Seconds after a use before the next.
    #[reflect(
        display_name = "Cooldown (s)",
        min_value = 0.0,
        max_value = 3600.0,
        step = 0.5
    )]
    pub cooldown: InheritableVariable<f32>,

    /// The only team that can use it. In a free-for-all everyone can.
    pub side: InheritableVariable<StartTeam>,

    /// Whether it cannot be used until logic unlocks it.
    pub locked: InheritableVariable<bool>,

    /// Whether it is there as a round begins. Logic can enable and disable it.
    pub enabled: InheritableVariable<bool>,

    /// The words by which rules and wires can name it, with spaces between them.
    pub tags: InheritableVariable<String>,

    /// What it does: on this event, do that to this node.
    pub wires: InheritableVariable<Vec<Wire>>,
}

impl Default for Button {
    fn default() -> Self {
        let usual = muster_world::Button::default();
        Self {
            label: Default::default(),
            hold: usual.hold.into(),
            reach: usual.reach.into(),
            cooldown: usual.cooldown.into(),
            side: StartTeam::Any.into(),
            locked: false.into(),
            enabled: true.into(),
            tags: Default::default(),
            wires: Default::default(),
        }
    }
}

impl ScriptTrait for Button {}

// The work is done by the part that loading a map adds to the actor.
impl Actor for Button {
    type State = ();
}

impl ActorScript for Button {}

impl Button {
    pub(crate) fn part(&self) -> muster_world::Button {
        let mut button = muster_world::Button::default();
        if !self.label.trim().is_empty() {
            button.label = self.label.trim().into();
        }
        (button.hold, button.reach, button.cooldown) = (*self.hold, *self.reach, *self.cooldown);
        (button.side, button.starts_locked) = (self.side.team(), *self.locked);
        button
    }
}
