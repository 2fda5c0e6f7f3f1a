//! Arena's own rules and traits: the `game` tables of its game types.

use fyrox_muster::{prelude::*, rules::RuleTypes};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The rules that Arena adds to Muster's.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[non_exhaustive]
pub struct ArenaRules {
    /// How well the bots play.
    pub bot_skill: SkillLevel,
}

impl RuleTable for ArenaRules {
    fn declare(types: &mut RuleTypes) {
        types.choice::<SkillLevel>();
    }
}

/// The traits that Arena adds to Muster's, under `game` in a row of `[[rules.traits]]`.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct ArenaTraits {
    /// Whether they can take pickups.
    pub takes_pickups: bool,

    /// Whether they can get into vehicles. One who no longer can is put out.
    pub uses_vehicles: bool,

    /// Multiplies how fast their health comes back. 0: it does not.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.25)]
    pub healing: f32,
}

impl Default for ArenaTraits {
    fn default() -> Self {
        Self {
            takes_pickups: true,
            uses_vehicles: true,
            healing: 1.0,
        }
    }
}

impl RuleTable for ArenaTraits {}

impl ArenaTraits {
    pub(crate) fn of(world: &World, pawn: ActorId) -> Self {
        let player = world.owner(pawn);
        player.map_or_else(Self::default, |player| world.game_traits(player.index))
    }
}

/// One of a [`Bot`](crate::Bot)'s three sets of abilities.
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
#[type_uuid(id = "8a5f3d76-19e2-4c8b-b7a4-3e60c2d9f517")]
#[non_exhaustive]
pub enum SkillLevel {
    /// Slow to notice, and wide of the mark.
    Easy,
    /// The middle one.
    #[default]
    Normal,
    /// Quick, steady and sharp of hearing.
    Hard,
}
