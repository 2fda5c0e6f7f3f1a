//! Which of a map's objectives are played, and how.

use fyrox_core::{reflect::prelude::*, uuid_provider, visitor::prelude::*};
use serde::{Deserialize, Serialize};

use super::bounded;
use crate::teams::Team;

/// The `[rules.zones]` table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect, Visit)]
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
}

uuid_provider!(ZoneRules = "7f38e1c6-b504-4a97-83d9-2c6e0b9a41f5");

impl ZoneRules {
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
