//! The script that marks where pawns come into the world.

use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};
use muster_rules::teams::Team;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// A place to spawn. The pawn's feet go where the node is, and it faces along the node's +Z.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a7c41d09-2e63-4f58-9b7a-e18f6c3d5042")]
#[visit(optional)]
#[non_exhaustive]
#[doc(alias = "SpawnPoint")]
pub struct PlayerStart {
    /// Any word, for a mode that chooses starts by it. It may be empty.
    pub tag: InheritableVariable<String>,

    /// The team that spawns here. In a free-for-all, every start is open to everyone.
    pub team: InheritableVariable<StartTeam>,

    /// Whether anyone spawns here.
    pub enabled: InheritableVariable<bool>,

    /// Whether Improve Starts and `executor tune` must leave it as it is.
    pub locked: InheritableVariable<bool>,
}

impl Default for PlayerStart {
    fn default() -> Self {
        Self {
            tag: String::new().into(),
            team: StartTeam::Any.into(),
            enabled: true.into(),
            locked: false.into(),
        }
    }
}

impl ScriptTrait for PlayerStart {}

/// Whose a start is. Scenes store the position in this list, so its order is fixed.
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
#[type_uuid(id = "5e92b6c4-08af-4d13-86e5-7f3a1b94c2d0")]
#[non_exhaustive]
pub enum StartTeam {
    /// Anyone's.
    #[default]
    Any,
    /// Team 0.
    Red,
    /// Team 1.
    Blue,
    /// Team 2.
    Green,
    /// Team 3.
    Yellow,
    /// Team 4.
    Purple,
    /// Team 5.
    Orange,
    /// Team 6.
    Cyan,
    /// Team 7.
    Pink,
}

impl StartTeam {
    /// The team, or `None` for anyone.
    pub fn team(self) -> Option<Team> {
        (self as u8).checked_sub(1).map(Team)
    }
}
