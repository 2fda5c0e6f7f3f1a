//! Which of a map's objectives are played, and how.

use fyrox_core::{reflect::prelude::*, uuid_provider, visitor::prelude::*};
use serde::{Deserialize, Serialize};

use super::{Points, bounded};
use crate::{rules::Rules, teams::Team};

/// The `[rules.zones]` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct ZoneRules {
    /// The tag of the map's Zones to play with. Empty: none.
    #[reflect(tag = "word")]
    #[serde(deserialize_with = "bounded::word")]
    pub tag: String,

    /// Zones in play at once. 0: all of them, or one if they move.
    #[reflect(min_value = 0.0, max_value = 64.0)]
    pub count: u8,

    /// Seconds after which the next zones come into play in place of these. 0: never.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 5.0)]
    pub move_seconds: f32,

    /// Whether zones come into play at random, rather than in the scene's order.
    pub shuffle: bool,

    /// Seconds that a side must be alone in a zone to capture it. 0: it is theirs at once.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 1.0)]
    pub capture_seconds: f32,

    /// Whether a zone stays its owner's, and scores, after they leave it.
    pub stays_owned: bool,

    /// The only team that can own a zone, while the others can only contest it. When sides swap, it is whoever has that team's side. Empty: any.
    #[reflect(tag = "team")]
    #[serde(deserialize_with = "bounded::word")]
    pub attackers: String,

    /// Seconds for which a player in a zone must hold Use to capture it. 0: being there is enough.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
    pub use_seconds: f32,

    /// The share of its width that a zone shrinks to. 1: it keeps its size.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub shrink_to: f32,

    /// Seconds in play before a zone begins to shrink or drift.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 5.0)]
    pub shrink_after_seconds: f32,

    /// Seconds that it takes to shrink or drift.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 5.0)]
    pub shrink_seconds: f32,

    /// Whether its middle drifts to one of the starts inside it, chosen at random.
    pub drifts: bool,

    /// Damage each second to whoever is in no zone. With some, a zone is owned only if holding or capturing it is scored.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub outside_damage: f32,
}

uuid_provider!(ZoneRules = "7f38e1c6-b504-4a97-83d9-2c6e0b9a41f5");

impl Default for ZoneRules {
    fn default() -> Self {
        Self {
            tag: String::new(),
            count: 0,
            move_seconds: 0.0,
            shuffle: false,
            capture_seconds: 0.0,
            stays_owned: false,
            attackers: String::new(),
            use_seconds: 0.0,
            shrink_to: 1.0,
            shrink_after_seconds: 0.0,
            shrink_seconds: 60.0,
            drifts: false,
            outside_damage: 0.0,
        }
    }
}

/// Whether sides take zones from each other, rather than only shelter in them.
pub fn zones_are_held(rules: &Rules) -> bool {
    let zones = &rules.zones;
    zones.outside_damage <= 0.0 || rules.scoring.hold != Points::default() || zones.are_captured()
}

impl ZoneRules {
    pub(crate) fn are_captured(&self) -> bool {
        self.capture_seconds > 0.0 || self.use_seconds > 0.0
    }

    /// How many are in play at once, on a map that has `placed` with the tag.
    pub fn at_once(&self, placed: usize) -> usize {
        match self.count {
            0 if self.move_seconds > 0.0 => placed.min(1),
            0 => placed,
            count => placed.min(count.into()),
        }
    }
}

/// The `[rules.items]` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct ItemRules {
    /// The tag of the map's Items to play with. Empty: none.
    #[reflect(tag = "word")]
    #[serde(deserialize_with = "bounded::word")]
    pub tag: String,

    /// Leaves out all but the items on this team's side of the map. Empty: none is left out.
    #[reflect(tag = "team")]
    #[serde(deserialize_with = "bounded::word")]
    pub side: String,

    /// The tag of the map's Destinations, where an item is captured. Empty: items are only carried.
    #[reflect(tag = "word")]
    #[serde(deserialize_with = "bounded::word")]
    pub bring_to: String,

    /// Who carries a team's item: its "opponents", to their own destination, or its "owners", to an opponent's. Anyone carries an item that has no side.
    pub carried_by: CarriedBy,

    /// Whether a team can capture only while its own items are at home.
    pub needs_own_at_home: bool,

    /// Whether a dropped item goes home at the touch of someone who cannot carry it.
    pub touch_returns: bool,

    /// Seconds after which a dropped item goes home. 0: at once.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 5.0)]
    pub return_seconds: f32,

    /// The only team that can carry items. When sides swap, it is whoever has that team's side. Empty: any.
    #[reflect(tag = "team")]
    #[serde(deserialize_with = "bounded::word")]
    pub attackers: String,

    /// Whether opponents get no marker on a carrier, and their bots do not give chase.
    pub hides_carrier: bool,

    /// Seconds for which a player must hold Use to pick an item up. 0: a touch is enough.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
    pub take_seconds: f32,

    /// Seconds for which a carrier must hold Use at a destination. 0: getting there is enough.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
    pub deliver_seconds: f32,

    /// Seconds for which a delivered item lies planted, before it detonates and is captured. Until then the round outlasts the clock and its planters. 0: it is captured at once.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 5.0)]
    pub fuse_seconds: f32,

    /// Seconds for which an opponent must hold Use at a planted item to defuse it. 0: a touch is enough.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
    pub defuse_seconds: f32,

    /// Metres a second at which a carrier throws an item, by pressing Use. 0: they cannot.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 1.0)]
    pub throw_speed: f32,
}

uuid_provider!(ItemRules = "d15a6b20-8ce3-4f79-b048-a4f72d93c6e1");

impl Default for ItemRules {
    fn default() -> Self {
        Self {
            tag: String::new(),
            side: String::new(),
            bring_to: String::new(),
            carried_by: CarriedBy::Opponents,
            needs_own_at_home: false,
            touch_returns: true,
            return_seconds: 30.0,
            attackers: String::new(),
            hides_carrier: false,
            take_seconds: 0.0,
            deliver_seconds: 0.0,
            fuse_seconds: 0.0,
            defuse_seconds: 0.0,
            throw_speed: 0.0,
        }
    }
}

impl ItemRules {
    /// Whether a player of `team` may carry an item that belongs to `owner`.
    pub fn may_carry(&self, team: Option<Team>, owner: Option<Team>) -> bool {
        owner.is_none() || (team == owner) == (self.carried_by == CarriedBy::Owners)
    }

    /// Whether a player of `team` captures at a destination that belongs to `owner`.
    pub fn may_deliver(&self, team: Option<Team>, owner: Option<Team>) -> bool {
        owner.is_none() || (team == owner) == (self.carried_by == CarriedBy::Opponents)
    }
}

/// The `[rules.checkpoints]` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct CheckpointRules {
    /// The tag of the map's Checkpoints to play with. Empty: none.
    #[reflect(tag = "word")]
    #[serde(deserialize_with = "bounded::word")]
    pub tag: String,

    /// Times round them all that win the round. 0: they go on and on.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub laps: u16,
}

uuid_provider!(CheckpointRules = "3b8e51d7-64c0-4f2a-9a17-e0d5c4b7f268");

impl Default for CheckpointRules {
    fn default() -> Self {
        Self {
            tag: String::new(),
            laps: 1,
        }
    }
}

/// The `[rules.objectives]` table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct ObjectiveRules {
    /// The tag of the objectives to play with. Empty: none.
    #[reflect(tag = "word")]
    #[serde(deserialize_with = "bounded::word")]
    pub tag: String,
}

uuid_provider!(ObjectiveRules = "a6c2f094-1d7b-4e85-b3f9-58e10a2d7c43");

choice! {
    /// Who carries an item that belongs to a team.
    CarriedBy = "63bd09f2-e547-41a8-9c1e-70a5f8d2b439" {
        /// Its opponents, who bring it to their own destination, like a flag.
        #[default]
        Opponents,
        /// That team, which brings it to an opponent's destination, like a bomb.
        Owners,
    }
}
