//! The script that makes a rigid body open and close.

use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::node::Node,
    script::ScriptTrait,
};
use muster_world::{Actor, Opens, Transform};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use super::{StartTeam, Wire};
use crate::presentation::actor_script::ActorScript;

/// Slides or swings to its target and back. With nothing wired to it, it opens for whoever comes near.
/// Put it on a static or kinematic rigid body, or on a node above one. All under it moves too.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c7660e09-ebf4-4ff8-bf0b-17c1fc095dc1")]
#[visit(optional)]
#[non_exhaustive]
pub struct Door {
    /// The node to which the door's own node goes when it opens. Any node will do, such as a pivot.
    pub target: InheritableVariable<Handle<Node>>,

    /// Whether it also takes the target's rotation, and so swings about its own node.
    pub turns: InheritableVariable<bool>,

    /// Its mean speed, in metres or radians a second. It starts and stops gently.
    #[reflect(
        display_name = "Speed (m/s)",
        min_value = 0.1,
        max_value = 20.0,
        step = 0.1
    )]
    pub speed: InheritableVariable<f32>,

    /// What opens it, besides logic. Automatic: whoever comes near, unless a wire or a rule opens it.
    pub opens: InheritableVariable<DoorOpening>,

    /// How near a player must come for it to open, in metres.
    #[reflect(
        display_name = "Range (m)",
        min_value = 0.5,
        max_value = 50.0,
        step = 0.5
    )]
    pub range: InheritableVariable<f32>,

    /// Seconds for which it stays open once nobody is near. 0: until it is closed.
    #[reflect(
        display_name = "Close After (s)",
        min_value = 0.0,
        max_value = 3600.0,
        step = 0.5
    )]
    pub close_after: InheritableVariable<f32>,

    /// The only team for whom it opens when they are near or use it.
    pub side: InheritableVariable<StartTeam>,

    /// Whether it is open as a round begins.
    pub starts_open: InheritableVariable<bool>,

    /// Whether nothing opens it until logic unlocks it.
    pub locked: InheritableVariable<bool>,

    /// Whether it closes on whoever is in the way, and kills them. Otherwise it opens again.
    pub crushes: InheritableVariable<bool>,

    /// Whether it is there as a round begins. Logic can enable and disable it.
    pub enabled: InheritableVariable<bool>,

    /// The words by which rules and wires can name it, with spaces between them.
    pub tags: InheritableVariable<String>,

    /// What it does: on this event, do that to this node.
    pub wires: InheritableVariable<Vec<Wire>>,
}

impl Default for Door {
    fn default() -> Self {
        let usual = muster_world::Door::new(Transform::IDENTITY);
        Self {
            target: Handle::NONE.into(),
            turns: false.into(),
            speed: usual.speed.into(),
            opens: DoorOpening::Automatic.into(),
            range: usual.range.into(),
            close_after: usual.close_after.into(),
            side: StartTeam::Any.into(),
            starts_open: false.into(),
            locked: false.into(),
            crushes: false.into(),
            enabled: true.into(),
            tags: Default::default(),
            wires: Default::default(),
        }
    }
}

impl ScriptTrait for Door {}

// The work is done by the part that loading a map adds to the actor.
impl Actor for Door {
    type State = ();
}

impl ActorScript for Door {}

impl Door {
    pub(crate) fn part(&self, target: Transform) -> muster_world::Door {
        let mut door = muster_world::Door::new(target);
        door.opens = match *self.opens {
            DoorOpening::Automatic => Opens::Automatic,
            DoorOpening::WhenNear => Opens::WhenNear,
            DoorOpening::WhenUsed => Opens::WhenUsed,
            DoorOpening::ByLogic => Opens::ByLogic,
        };
        (door.turns, door.speed, door.crushes) = (*self.turns, *self.speed, *self.crushes);
        (door.range, door.close_after) = (*self.range, *self.close_after);
        (door.starts_open, door.starts_locked) = (*self.starts_open, *self.locked);
        door.side = self.side.team();
        door
    }
}

/// What opens a door, besides logic. Scenes store the position in this list, so its order is fixed.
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
#[type_uuid(id = "9cbb4958-bdeb-40d1-9a0e-e8924f43e7d5")]
#[non_exhaustive]
pub enum DoorOpening {
    /// Whoever comes near, unless a wire or a rule opens it.
    #[default]
    Automatic,
    /// Whoever comes near.
    WhenNear,
    /// Whoever uses it.
    WhenUsed,
    /// Nothing.
    ByLogic,
}
