//! A report's figures, and how sure each is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    stats::rounded,
    words::{percent, seconds},
};

/// A figure and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// What was measured.
    pub value: f64,
    /// The low end.
    pub low: f64,
    /// The high end.
    pub high: f64,
}

impl Estimate {
    pub(crate) fn new(value: f64, [low, high]: [f64; 2]) -> Self {
        let [value, low, high] = [value, low, high].map(|it| rounded(it, 5));
        Self { value, low, high }
    }
}

/// One of the [`Figures`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Figure {
    /// The share of respawns killed by an opponent within 3 s.
    SpawnDeaths,
    /// The same within 5 s.
    #[serde(rename = "deaths_within_5")]
    DeathsWithin5,
    /// The same within 10 s.
    #[serde(rename = "deaths_within_10")]
    DeathsWithin10,
    /// The share of respawns with a living opponent's eye in line of sight.
    SeenAtSpawn,
    /// The median time from a respawn to first dealing or taking damage.
    SecondsToContact,
    /// The entropy of the starts used, over the most possible: 0 to 1.
    StartEntropy,
    /// The share of bots' living time spent wanting to move and not moving.
    StuckShare,
    /// The mean length of a match.
    MatchSeconds,
    /// The share of respawns that die within 3 s, of whatever cause.
    EarlyDeaths,
}

impl Figure {
    /// Each, in the order of a report.
    pub const ALL: &[Self] = &[
        Self::SpawnDeaths,
        Self::EarlyDeaths,
        Self::DeathsWithin5,
        Self::DeathsWithin10,
        Self::SeenAtSpawn,
        Self::SecondsToContact,
        Self::StartEntropy,
        Self::StuckShare,
        Self::MatchSeconds,
    ];

    /// Those that a start has too.
    pub(crate) const OF_START: &[Self] = Self::ALL.split_at(6).0;

    /// Its field in the JSON.
    pub fn key(self) -> &'static str {
        self.names().0
    }

    /// A few words for a heading.
    pub fn label(self) -> &'static str {
        self.names().1
    }

    /// A value of it as a person reads it: `3.1%`, `7.2 s`.
    pub fn show(self, value: f64) -> String {
        match self {
            Self::SecondsToContact | Self::MatchSeconds => seconds(value),
            Self::StartEntropy => format!("{value:.2}"),
            _ => percent(value),
        }
    }

    /// `None` where that is a matter of taste.
    pub(crate) fn is_more_better(self) -> Option<bool> {
        match self {
            Self::SecondsToContact | Self::MatchSeconds => None,
            _ => Some(self == Self::StartEntropy),
        }
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::SpawnDeaths => ("spawn_deaths", "Killed within 3 s"),
            Self::EarlyDeaths => ("early_deaths", "Any death in 3 s"),
            Self::DeathsWithin5 => ("deaths_within_5", "Killed within 5 s"),
            Self::DeathsWithin10 => ("deaths_within_10", "Killed within 10 s"),
            Self::SeenAtSpawn => ("seen_at_spawn", "Seen at spawn"),
            Self::SecondsToContact => ("seconds_to_contact", "Time to contact"),
            Self::StartEntropy => ("start_entropy", "Start entropy"),
            Self::StuckShare => ("stuck_share", "Bots stuck"),
            Self::MatchSeconds => ("match_seconds", "Match length"),
        }
    }
}

/// The figures of a report or of one start. In JSON each is a plain number, or null if the matches
/// cannot give it, and its interval is under `intervals`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// Respawns: spawns that follow a death, and not the first of a match or a round.
    pub spawns: u64,
    pub(crate) spawn_deaths: Option<f64>,
    pub(crate) early_deaths: Option<f64>,
    pub(crate) deaths_within_5: Option<f64>,
    pub(crate) deaths_within_10: Option<f64>,
    pub(crate) seen_at_spawn: Option<f64>,
    pub(crate) seconds_to_contact: Option<f64>,
    // A start has none of these three.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) start_entropy: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stuck_share: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) match_seconds: Option<f64>,
    /// By key, so that a later version's figures do not make a report unreadable.
    pub(crate) intervals: BTreeMap<String, [f64; 2]>,
}

impl Figures {
    /// `None` if the matches cannot give it.
    pub fn estimate(&self, figure: Figure) -> Option<Estimate> {
        let value = match figure {
            Figure::SpawnDeaths => self.spawn_deaths,
            Figure::EarlyDeaths => self.early_deaths,
            Figure::DeathsWithin5 => self.deaths_within_5,
            Figure::DeathsWithin10 => self.deaths_within_10,
            Figure::SeenAtSpawn => self.seen_at_spawn,
            Figure::SecondsToContact => self.seconds_to_contact,
            Figure::StartEntropy => self.start_entropy,
            Figure::StuckShare => self.stuck_share,
            Figure::MatchSeconds => self.match_seconds,
        }?;
        let [low, high] = *self.intervals.get(figure.key())?;
        Some(Estimate { value, low, high })
    }

    pub(crate) fn set(&mut self, figure: Figure, estimate: Option<Estimate>) {
        let Some(estimate) = estimate else { return };
        *match figure {
            Figure::SpawnDeaths => &mut self.spawn_deaths,
            Figure::EarlyDeaths => &mut self.early_deaths,
            Figure::DeathsWithin5 => &mut self.deaths_within_5,
            Figure::DeathsWithin10 => &mut self.deaths_within_10,
            Figure::SeenAtSpawn => &mut self.seen_at_spawn,
            Figure::SecondsToContact => &mut self.seconds_to_contact,
            Figure::StartEntropy => &mut self.start_entropy,
            Figure::StuckShare => &mut self.stuck_share,
            Figure::MatchSeconds => &mut self.match_seconds,
        } = Some(estimate.value);
        let interval = [estimate.low, estimate.high];
        self.intervals.insert(figure.key().into(), interval);
    }
}
