//! A playtest's report, as it is written to JSON and read back.

mod faults;
mod figures;
pub(crate) mod file;
mod level;
mod play;
mod score_card;
mod sides;
mod start;
mod summary;
mod tables;
pub(crate) mod text;

use std::collections::BTreeMap;

use muster_rules::player::plain_text;
use muster_world::Winner;
use serde::{Deserialize, Serialize};

pub use self::{
    faults::{Finding, FindingKind, Suspicion},
    figures::{Estimate, Figure, Figures},
    file::ReportFileError,
    level::{Cell, FloorPlan, Heat, Spot},
    play::{Approach, CauseRow, PickupRow, StrongPlace, Unwalked},
    sides::{Balance, ObjectiveRow, TeamRow},
    start::{BadSpawn, Grade, Judgement, StartRow},
    tables::{Table, TableRow},
};
pub(crate) use self::{score_card::in_words, sides::label};

/// What some matches on one map have shown. It displays as text for a terminal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// [`Report::FORMAT`], when it was written.
    pub format: u32,
    /// The map's stem.
    pub map: String,
    /// The game type's stem; `None` for the `GameMode`'s own rules.
    pub game_type: Option<String>,
    /// The rules that were changed for it, as `key=value`, for whoever reads it. Empty until set.
    pub overrides: Vec<String>,
    /// How it was played; `None` for a report made from logs.
    pub bots: Option<Bots>,
    /// Matches played, those that were cut off included and those that failed not.
    pub matches: u32,
    /// Their time, countdowns included.
    pub simulated_seconds: f64,
    /// How long the report took. Nothing else differs between two runs with the same seed.
    pub wall_seconds: f64,
    /// Of opponents.
    pub kills: u64,
    /// NPCs killed, by anyone or anything.
    #[serde(default)]
    pub npcs_killed: u64,
    /// Deaths of players that an NPC is to blame for.
    #[serde(default)]
    pub deaths_by_npcs: u64,
    /// The figures of all respawns, and of the whole.
    #[serde(flatten)]
    pub figures: Figures,
    /// The extra play in which starts were taken at random. It counts in no field but the starts'
    /// own `trials`, their grades, and what is found or suspected of them.
    #[serde(default)]
    pub trials: Option<Trials>,
    /// What is wrong with the map, the gravest first.
    pub findings: Vec<Finding>,
    /// What may be wrong with it, and could still be chance.
    #[serde(default)]
    pub suspicions: Vec<Suspicion>,
    /// Matches won, by team number; empty in a free-for-all.
    pub team_wins: Vec<u32>,
    /// By team number.
    pub teams: Vec<TeamRow>,
    /// How each thing that teams compete for was shared out.
    pub balance: Vec<Balance>,
    /// Those of the game type, in the order of the map's.
    pub objectives: Vec<ObjectiveRow>,
    /// In the order of the map's starts.
    pub starts: Vec<StartRow>,
    /// Kills by weapon and range, the commonest first.
    #[serde(default)]
    pub kills_by_cause: Vec<CauseRow>,
    /// Those that the game [tells of](muster_world::ActorContext::offer_pickup).
    #[serde(default)]
    pub pickups: Vec<PickupRow>,
    /// Up to three, the strongest first.
    #[serde(default)]
    pub strong_places: Vec<StrongPlace>,
    /// `None` without the map's floors, or without word of where anyone walked.
    #[serde(default)]
    pub unwalked: Option<Unwalked>,
    /// How many matches had each [ending](MatchRow::ending).
    pub endings: BTreeMap<String, u32>,
    /// How many rounds were decided by each thing; empty without rounds.
    pub round_endings: BTreeMap<String, u32>,
    /// Each match.
    pub match_list: Vec<MatchRow>,
    /// The matches in which a hook failed or the game panicked. They count in nothing else.
    pub failures: Vec<FailedMatch>,
    /// What the servers warned of, and what was left out of a log.
    pub warnings: Vec<String>,
    /// Where things happened.
    pub heat: Heat,
    /// The level from above.
    pub plan: FloorPlan,
}

/// How a playtest was run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bots {
    /// Bots in each match.
    pub count: u16,
    /// With a match's number, this plays it again.
    pub seed: u64,
    /// The rule `spawn_policy`.
    pub spawn_policy: String,
    /// When a match that had not ended was stopped.
    pub cut_off_seconds: f32,
    /// Matches that were not played, because the playtest was stopped.
    pub unplayed: u32,
}

/// The short matches that a playtest adds so that every start is tried.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trials {
    /// How many were played.
    pub count: u32,
    /// Their time, countdowns included.
    pub simulated_seconds: f64,
    /// The figures of their respawns.
    #[serde(flatten)]
    pub figures: Figures,
}

/// One match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchRow {
    /// Its number in the playtest, or its place in the logs from 1.
    pub number: u32,
    /// From the end of the countdown; `None` where a log lacks its start or its end.
    pub seconds: Option<f64>,
    /// What decided it: `goal`, `time`, `last_standing`, `rounds` or `mode`. Without results it is
    /// `cut_off`, `aborted` or `unfinished`.
    pub ending: String,
    /// `None` for a draw or a defeat, and without results.
    pub winner: Option<Winner>,
    /// What the players shared, where they were all on one side.
    #[serde(default)]
    pub outcome: Option<muster_world::Outcome>,
    /// Of opponents.
    pub kills: u64,
}

/// A match that could not be played to its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("match {number} of seed {seed} failed on tick {tick}: {}", plain_text(.message, 2000))]
#[non_exhaustive]
pub struct FailedMatch {
    /// Its number.
    pub number: u32,
    /// The playtest's seed.
    pub seed: u64,
    /// When it failed.
    pub tick: u32,
    /// The hook's error, or the panic's message.
    pub message: String,
}
