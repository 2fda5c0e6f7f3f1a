//! Playing what the rules describe, whatever the mode: points, lives, teams, tags, classes, traits and rounds.

mod classes;
mod lives;
mod points;
mod rounds;
mod tags;
mod teaming;
mod traits;
mod verdict;

use std::collections::BTreeMap;

use muster_rules::{
    parts::TraitRows, player::PlayerIndex, scoring::Combatant, teams::Team, time::TickTimer,
};

pub(crate) use self::lives::Record;
use crate::Random;

/// What the rules keep of a match on the server alone.
pub(crate) struct Referee {
    random: Random,
    /// Whether this round has had two sides in it, or in co-op its one. Until then nobody is late, or the last standing.
    is_contested: bool,
    /// Each death's victim and opposing killer. Teams change only once all of a tick's deaths are in.
    deaths: Vec<(Combatant, Option<Combatant>)>,
    /// Someone who is being seated again.
    returning: Option<(PlayerIndex, Record)>,
    picks: Vec<tags::Pick>,
}

impl Referee {
    pub fn new(random: Random) -> Self {
        Self {
            random,
            is_contested: false,
            deaths: Vec::new(),
            returning: None,
            picks: Vec::new(),
        }
    }
}

impl crate::Authority {
    pub(crate) fn rules_random(&mut self) -> &mut Random {
        &mut self.referee.random
    }
}

/// What the rules keep of a participant on the server alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Career {
    /// Whether the authorizer chose their team, which balancing then leaves alone.
    pub has_fixed_team: bool,
    /// The team that the rules have taken them from for this round.
    pub home_team: Option<Team>,
    /// By tag, in lower case. The empty one counts their turns on a picked team.
    times_picked: BTreeMap<String, u16>,
    class: classes::Settlement,
    /// Their points in the rounds before this one.
    earlier_score: i32,
    /// The rows whose conditions they met at the end of the last tick, so that the order of one
    /// tick's deaths decides nothing.
    rows: TraitRows,
    /// Ticks alive since their last points for that.
    survived: u32,
    /// The opponents who have hurt their pawn, and until when that is an assist.
    assailants: Vec<(Combatant, TickTimer)>,
}
