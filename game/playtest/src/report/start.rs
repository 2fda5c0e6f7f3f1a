//! What a report says of one start.

use std::collections::BTreeMap;

use muster_world::SpawnExplanation;
use serde::{Deserialize, Serialize};

use crate::{Estimate, Figure, Figures, Spot, words::count};

/// One start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StartRow {
    /// Its node's name, which need not be unique.
    pub name: String,
    /// Where the feet go.
    pub position: [f32; 3],
    /// Whose it is; `None` for anyone's.
    pub team: Option<u8>,
    /// Whether the map has it enabled.
    pub enabled: bool,
    /// How safe it is, by its [`judgement`](Self::judgement) and by what is found of it.
    pub grade: Grade,
    /// Spawns that opened a match or a round. They count in no figure.
    pub first_spawns: u64,
    /// Its share of all respawns.
    pub use_share: f64,
    /// The figures of its respawns.
    #[serde(flatten)]
    pub figures: Figures,
    /// How many of them were killed within 3 s.
    pub spawn_death_count: u64,
    /// How many of its respawns died within 3 s, of whatever cause.
    #[serde(default)]
    pub early_death_count: u64,
    /// Where the killers of its spawn deaths stood, the commonest first; up to five.
    pub killed_from: Vec<Spot>,
    /// Where the opponents stood who could see a respawn here, likewise.
    pub seen_from: Vec<Spot>,
    /// Its three quickest spawn deaths.
    pub bad_spawns: Vec<BadSpawn>,
    /// The figures of its respawns in the trials, if there were any.
    #[serde(default)]
    pub trials: Option<Figures>,
    #[serde(default)]
    pub(crate) judged: Option<Judgement>,
}

/// The spawns by which a start is graded: those of the matches or of the trials, whichever went worse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Judgement {
    /// Whether they are of the trials.
    pub in_trials: bool,
    /// Whether they are first spawns, because nobody respawns.
    pub of_first_spawns: bool,
    /// How many there were.
    pub spawns: u64,
    /// How many died within 3 s, of whatever cause.
    pub early_death_count: u64,
    /// Their share.
    pub early_deaths: Estimate,
    /// How many of them died of each cause that was no opponent.
    pub other_causes: BTreeMap<String, u64>,
    /// Where the killers of the rest stood, the commonest first; up to five.
    pub killed_from: Vec<Spot>,
    /// Where the opponents stood who could see these spawns, likewise.
    pub seen_from: Vec<Spot>,
    /// The three quickest of the deaths.
    pub quickest: Vec<BadSpawn>,
}

impl Judgement {
    /// "12 of 80 respawns in trials".
    pub fn counts(&self) -> String {
        format!("{} of {}", self.early_death_count, self.sample())
    }

    pub(crate) fn sample(&self) -> String {
        let what = if self.of_first_spawns {
            "first spawn"
        } else {
            "respawn"
        };
        let place = if self.in_trials { " in trials" } else { "" };
        format!("{}{place}", count(self.spawns, what))
    }
}

impl StartRow {
    /// What its grade rests on, which is `judged` in the JSON. `None` if nobody spawned there. A
    /// report from before every death was counted gives its spawn deaths.
    pub fn judgement(&self) -> Option<Judgement> {
        let is_earlier = self.figures.estimate(Figure::EarlyDeaths).is_none();
        self.judged.clone().or_else(|| {
            Some(Judgement {
                in_trials: false,
                of_first_spawns: false,
                spawns: self.figures.spawns,
                early_death_count: self.spawn_death_count,
                early_deaths: self
                    .figures
                    .estimate(Figure::SpawnDeaths)
                    .filter(|_| is_earlier)?,
                other_causes: BTreeMap::new(),
                killed_from: self.killed_from.clone(),
                seen_from: self.seen_from.clone(),
                quickest: self.bad_spawns.clone(),
            })
        })
    }

    /// The deaths worth a look: its `bad_spawns`, and then the others that its grade rests on.
    pub fn quickest_deaths(&self) -> impl Iterator<Item = &BadSpawn> {
        let judged = self.judged.iter().flat_map(|it| &it.quickest);
        (self.bad_spawns.iter()).chain(judged.filter(|it| !self.bad_spawns.contains(it)))
    }

    /// The greater, the worse: by grade, and then by its share of early deaths. An ungraded start
    /// comes between the good and the fair.
    pub fn gravity(&self) -> (u8, u64) {
        let share = self.judgement().map_or(0.0, |it| it.early_deaths.value);
        (self.grade.rank(), (share * 1e6) as u64)
    }

    /// The figures that a table of starts has of the matches themselves.
    pub(crate) fn as_played() -> impl Iterator<Item = Figure> {
        let figures = Figure::OF_START.iter().copied();
        figures.filter(|&it| it != Figure::EarlyDeaths)
    }

    pub(crate) fn lower_grade(&mut self, grade: Grade) {
        if grade.rank() > self.grade.rank() {
            self.grade = grade;
        }
    }
}

/// How safe a start is, by the share of its spawns that die within 3 s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// Under 5%, and suspected of nothing.
    Good,
    /// Between good and poor.
    Fair,
    /// Surely over 8%, or found to be exposed.
    Poor,
    /// Surely over 20%, found to be deadly beside the others, or with an error of the map check.
    Bad,
    /// Too few respawns to tell.
    Unknown,
}

impl Grade {
    pub(crate) fn rank(self) -> u8 {
        match self {
            Self::Good => 0,
            Self::Unknown => 1,
            Self::Fair => 2,
            Self::Poor => 3,
            Self::Bad => 4,
        }
    }

    /// Its word in the JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Fair => "fair",
            Self::Poor => "poor",
            Self::Bad => "bad",
            Self::Unknown => "unknown",
        }
    }
}

/// A spawn that ended in an early death.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BadSpawn {
    /// The match to watch.
    #[serde(rename = "match")]
    pub match_number: u32,
    /// Whether that is the match's [trial](crate::Playtest::as_trials), and not the match itself.
    #[serde(default)]
    pub trial: bool,
    /// When it spawned.
    pub tick: u32,
    /// Whose it was.
    pub player: u16,
    /// How long it lived.
    pub seconds: f64,
    /// The game's word for how it died.
    pub cause: String,
    /// Where its killer stood.
    pub killed_from: Option<[f32; 3]>,
    /// Why the spawn policy chose this start, term by term.
    pub explanation: Option<SpawnExplanation>,
    /// What decided that, in words; empty without an explanation.
    #[serde(default)]
    pub why: String,
}

impl BadSpawn {
    /// "Match 3, tick 812: rifle after 1.2 s".
    pub(crate) fn line(&self) -> String {
        let what = if self.trial { "Trial" } else { "Match" };
        let (number, tick, cause) = (self.match_number, self.tick, &self.cause);
        format!(
            "{what} {number}, tick {tick}: {cause} after {:.1} s",
            self.seconds
        )
    }
}
