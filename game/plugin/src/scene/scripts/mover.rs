//! The script that takes a node along a path.

use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::node::Node,
    script::ScriptTrait,
};
use muster_world::{Actor, Transform};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use super::Wire;
use crate::presentation::actor_script::ActorScript;

/// Takes its node along a path, with all that is under the node and whoever stands on it. It needs no
/// rigid body.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d1085ce5-15ba-47fe-bf8c-cd14c69124f5")]
#[visit(optional)]
#[non_exhaustive]
pub struct Mover {
    /// The nodes to which its own node goes, in order. Any nodes will do, such as pivots.
    pub path: InheritableVariable<Vec<Handle<Node>>>,

    /// Whether it takes each of those nodes' rotation too.
    pub turns: InheritableVariable<bool>,

    /// Its mean speed, in metres or radians a second.
    #[reflect(
        display_name = "Speed (m/s)",
        min_value = 0.01,
        max_value = 20.0,
        step = 0.1
    )]
    pub speed: InheritableVariable<f32>,

    /// Whether it gathers speed and loses it at the ends of its path.
    pub gentle: InheritableVariable<bool>,

    /// What it does at the last stop: stay there, come back the same way, or go round to the first.
    pub repeat: InheritableVariable<Repeat>,

    /// Seconds for which one that repeats stays at each end.
    #[reflect(
        display_name = "Wait (s)",
        min_value = 0.0,
        max_value = 3600.0,
        step = 0.5
    )]
    pub wait: InheritableVariable<f32>,

    /// Whether it sets off by itself as a round begins. Otherwise it waits for `move`.
    pub starts_moving: InheritableVariable<bool>,

    /// Whether it kills a player that it cannot push away. Otherwise it waits for them.
    pub crushes: InheritableVariable<bool>,

    /// Whether it is there as a round begins. Logic can enable and disable it.
    pub enabled: InheritableVariable<bool>,

    /// The words by which rules and wires can name it, with spaces between them.
    pub tags: InheritableVariable<String>,

    /// What it does: on this event, do that to this node.
    pub wires: InheritableVariable<Vec<Wire>>,
}

impl Default for Mover {
    fn default() -> Self {
        let usual = muster_world::Mover::new([]);
        Self {
            path: Default::default(),
            turns: false.into(),
            speed: usual.speed.into(),
            gentle: false.into(),
            repeat: Repeat::Once.into(),
            wait: usual.wait.into(),
            starts_moving: usual.starts_moving.into(),
            crushes: false.into(),
            enabled: true.into(),
            tags: Default::default(),
            wires: Default::default(),
        }
    }
}

impl ScriptTrait for Mover {}

// The work is done by the part that loading a map adds to the actor.
impl Actor for Mover {
    type State = ();
}

impl ActorScript for Mover {}

impl Mover {
    pub(crate) fn part(&self, path: Vec<Transform>) -> muster_world::Mover {
        let mut mover = muster_world::Mover::new(path);
        mover.repeat = match *self.repeat {
            Repeat::Once => muster_world::Repeat::Once,
            Repeat::Shuttle => muster_world::Repeat::Shuttle,
            Repeat::Loop => muster_world::Repeat::Loop,
        };
        (mover.turns, mover.speed, mover.is_gentle) = (*self.turns, *self.speed, *self.gentle);
        (mover.wait, mover.starts_moving) = (*self.wait, *self.starts_moving);
        mover.crushes = *self.crushes;
        mover
    }
}

/// What a mover does at its last stop. Scenes store the position in this list, so its order is fixed.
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
#[type_uuid(id = "e8f00ecb-6401-47a0-a775-ebec4d852613")]
#[non_exhaustive]
pub enum Repeat {
    /// It stays there.
    #[default]
    Once,
    /// It comes back the same way, and so on.
    Shuttle,
    /// It goes straight to its first place, and round again.
    Loop,
}
