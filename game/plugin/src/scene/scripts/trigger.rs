//! The script that makes a sensor notice players.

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

/// Raises `enters` and `leaves` for the players who come into it and go out. Put it on a collider that
/// is a sensor, or on that collider's rigid body.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "dc0ab627-a66d-4e1a-a90c-4d12cbdfd1fc")]
#[visit(optional)]
#[non_exhaustive]
pub struct Trigger {
    /// The only team that it notices. In a free-for-all it notices everyone.
    pub side: InheritableVariable<StartTeam>,

    /// Whether it notices players.
    pub notices_players: InheritableVariable<bool>,

    /// Whether it notices NPCs. The events that they raise are about no player.
    #[reflect(display_name = "Notices NPCs")]
    pub notices_npcs: InheritableVariable<bool>,

    /// Whether it is there as a round begins. Logic can enable and disable it.
    pub enabled: InheritableVariable<bool>,

    /// The words by which rules and wires can name it, with spaces between them.
    pub tags: InheritableVariable<String>,

    /// What it does: on this event, do that to this node.
    pub wires: InheritableVariable<Vec<Wire>>,
}

impl Default for Trigger {
    fn default() -> Self {
        Self {
            side: StartTeam::Any.into(),
            notices_players: true.into(),
            notices_npcs: false.into(),
            enabled: true.into(),
            tags: Default::default(),
            wires: Default::default(),
        }
    }
}

impl ScriptTrait for Trigger {}

// The work is done by the part that loading a map adds to the actor.
impl Actor for Trigger {
    type State = ();
}

impl ActorScript for Trigger {}

impl Trigger {
    pub(crate) fn part(&self) -> muster_world::Trigger {
        let mut trigger = muster_world::Trigger::default();
        trigger.side = self.side.team();
        (trigger.ignores_players, trigger.notices_npcs) =
            (!*self.notices_players, *self.notices_npcs);
        trigger
    }
}
