//! What each thing that can happen is worth.

use fyrox_core::{reflect::prelude::*, uuid_provider, visitor::prelude::*};
use serde::{Deserialize, Serialize};

use crate::scoring::EliminationKind;

/// What one thing is worth. In a file, one number stands for both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
pub struct Points {
    /// Points for the player.
    #[reflect(min_value = -1000.0, max_value = 1000.0)]
    pub player: i32,

    /// Points for their team.
    #[reflect(min_value = -1000.0, max_value = 1000.0)]
    pub team: i32,
}

uuid_provider!(Points = "0a7d5c31-6e92-4b48-b1f3-58c2e7d40a96");

impl Points {
    /// The same for the player and for their team.
    pub const fn both(points: i32) -> Self {
        Self {
            player: points,
            team: points,
        }
    }

    /// These, and `more` for both.
    #[must_use]
    pub fn plus(self, more: i32) -> Self {
        Self {
            player: self.player.saturating_add(more),
            team: self.team.saturating_add(more),
        }
    }
}

/// The `[rules.scoring]` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Scoring {
    /// For killing an opponent. An NPC gives this times its Worth.
    pub kill: Points,

    /// For dying by one's own doing, or with nobody to blame.
    pub suicide: Points,

    /// For killing a teammate.
    pub betrayal: Points,

    /// For hurting an opponent whom someone else kills within 5 s.
    pub assist: Points,

    /// For dying, however it happens.
    pub death: Points,

    /// For each second of holding a zone. The team scores once for each zone, and each of its players inside scores.
    pub hold: Points,

    /// For each second of carrying an item.
    pub carry: Points,

    /// For bringing an item to its destination or seeing it detonate there, capturing a zone that takes time to capture, or passing a checkpoint.
    pub capture: Points,

    /// For sending a dropped item home by touching it, or defusing a planted one.
    pub recover: Points,

    /// For staying alive, each time that survive_seconds have passed.
    pub survive: Points,

    /// Seconds of staying alive that earn the points for survive.
    #[reflect(min_value = 1.0, max_value = 3600.0, step = 1.0)]
    pub survive_seconds: f32,
}

uuid_provider!(Scoring = "c4b81f07-2d35-4a6e-9f80-7e13a5d6b2c9");

impl Default for Scoring {
    fn default() -> Self {
        Self {
            kill: Points::both(1),
            suicide: Points::both(-1),
            betrayal: Points::both(-1),
            assist: Points::both(0),
            death: Points::both(0),
            hold: Points::both(1),
            carry: Points::both(0),
            capture: Points::both(1),
            recover: Points::both(0),
            survive: Points::both(0),
            survive_seconds: 10.0,
        }
    }
}

impl Scoring {
    /// What an elimination is worth to whoever is answerable for it.
    pub fn of(&self, kind: EliminationKind) -> Points {
        match kind {
            EliminationKind::Kill => self.kill,
            EliminationKind::Suicide => self.suicide,
            EliminationKind::Betrayal => self.betrayal,
            EliminationKind::Npc => Points::default(),
        }
    }
}
