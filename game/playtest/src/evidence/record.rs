//! What is kept of one match.

use std::collections::BTreeMap;

use muster_world::{Outcome, SpawnExplanation, Winner};
use serde::{Deserialize, Serialize};

use super::{line::Position, objectives::Deed};
use crate::stats::Wait;

/// A death this soon after a spawn is early. After a respawn and by an opponent, it is a spawn death.
const SPAWN_DEATH_SECONDS: f64 = 3.0;
/// Metres in a second.
const LEAST_FALL: f32 = 4.0;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Record {
    pub number: u32,
    pub map: String,
    pub game_type: Option<String>,
    /// Whether it got past the countdown.
    pub was_played: bool,
    /// From the opening of the map.
    pub simulated_seconds: f64,
    /// From the end of the countdown to the end of the match, if the log has both.
    pub seconds: Option<f64>,
    pub ending: Option<String>,
    pub winner: Option<Winner>,
    pub outcome: Option<Outcome>,
    pub npcs_killed: u64,
    pub deaths_by_npcs: u64,
    /// How many each team had when play began.
    pub team_sizes: Vec<u32>,
    pub kills: u64,
    pub kills_by_team: BTreeMap<u8, f64>,
    pub kill_list: Vec<Kill>,
    pub pickups: Vec<Pickup>,
    pub lives: Vec<Life>,
    /// The side that won each round, and what decided it.
    pub rounds: Vec<(Option<u8>, String)>,
    pub deeds: Vec<Deed>,
    pub bot_seconds: f64,
    pub stuck_seconds: f64,
    /// The tick and the place of each death, in their order.
    pub deaths: Vec<(u32, [u32; 3])>,
    pub marks: Vec<Mark>,
}

impl Record {
    /// Keeps of a trial only what its starts are judged by.
    pub fn into_trial(mut self) -> Self {
        self.lives.iter_mut().for_each(|it| it.track = Vec::new());
        Self {
            number: self.number,
            simulated_seconds: self.simulated_seconds,
            lives: self.lives,
            ..Self::default()
        }
    }

    /// Whether they have the same deaths for as long as both have any. A client's log may begin
    /// late and end early.
    pub fn is_same_match(&self, other: &Self) -> bool {
        let span = |it: &Self| Some((it.deaths.first()?.0, it.deaths.last()?.0));
        let Some((own, others)) = span(self).zip(span(other)) else {
            return false;
        };
        let shared = own.0.max(others.0)..=own.1.min(others.1);
        let [own, others] =
            [self, other].map(|it| it.deaths.iter().filter(|it| shared.contains(&it.0)));
        self.map == other.map && !shared.is_empty() && own.eq(others)
    }
}

/// A player's team, and how many rounds were over. With the rules, they give the side of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Allegiance {
    pub team: Option<u8>,
    pub round: u16,
}

/// Of an opponent.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Kill {
    pub cause: String,
    pub at: Position,
    pub from: Option<Position>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Pickup {
    pub gives: String,
    pub position: Position,
    pub takers: Vec<Allegiance>,
}

impl Pickup {
    /// Two that give the same in one cell are one.
    pub fn cell(&self) -> [i32; 3] {
        (self.position.0 * 2.0).round().as_ivec3().to_array()
    }
}

/// Something for the heat map.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Mark {
    Walked(Position),
    Died(Position),
    KilledFrom(Position),
    /// For so many milliseconds.
    Stuck(Position, u64),
}

/// One pawn, from its spawn on.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Life {
    pub player: u16,
    pub tick: u32,
    pub start: Option<String>,
    pub position: Position,
    pub is_respawn: bool,
    pub allegiance: Allegiance,
    /// Seconds for which a first spawn waited for play to begin.
    pub waited: f64,
    /// Where it was each second, and how long it had been able to move by then.
    pub track: Vec<(f32, Position)>,
    /// Whether it did nothing but fall, from its spawn to its death.
    pub fell: bool,
    /// Where the opponents stood who could see it spawn; `None` if the log does not say.
    pub seen_from: Option<Vec<Position>>,
    /// Seconds until its first damage, dealt or taken.
    pub contact: Option<f64>,
    /// For how long it was followed.
    pub seconds: f64,
    pub fate: Fate,
    pub killed_from: Option<Position>,
    /// Kept only for an early death.
    pub explanation: Option<Box<SpawnExplanation>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fate {
    /// The match or the round ended, or its player left.
    CutShort,
    /// By an opponent or an NPC, with this cause.
    Killed(String),
    /// By anything else, with this cause.
    DiedOtherwise(String),
}

impl Life {
    /// A fall from the start is one however deep the kill height lies.
    pub fn is_early_death(&self) -> bool {
        let is_soon = self.seconds - self.waited <= SPAWN_DEATH_SECONDS;
        self.fate != Fate::CutShort && is_soon || self.fell
    }

    /// Whether its track goes down from the start, by more each second than stairs would take it.
    pub fn is_falling(&self) -> bool {
        let heights = || self.track.iter().map(|(_, at)| at.0.y);
        heights()
            .next()
            .is_some_and(|y| y < self.position.0.y + 0.1)
            && heights()
                .zip(heights().skip(1))
                .all(|(y, next)| next < y - LEAST_FALL)
            && self.track.len() > 1
    }

    pub fn is_spawn_death(&self) -> bool {
        let is_killed = matches!(self.fate, Fate::Killed(_));
        self.is_respawn && is_killed && self.seconds <= SPAWN_DEATH_SECONDS
    }

    /// One who has died in another way is known never to be killed.
    pub fn wait_for_death(&self, of_match: usize) -> Wait {
        Wait {
            of_match,
            seconds: match self.fate {
                Fate::DiedOtherwise(_) => f64::INFINITY,
                _ => self.seconds,
            },
            came: matches!(self.fate, Fate::Killed(_)),
        }
    }

    /// `None` in a log that does not tell of contact.
    pub fn wait_for_contact(&self, of_match: usize) -> Option<Wait> {
        self.seen_from.as_ref().map(|_| Wait {
            of_match,
            seconds: self.contact.unwrap_or(self.seconds),
            came: self.contact.is_some() || matches!(self.fate, Fate::Killed(_)),
        })
    }
}
