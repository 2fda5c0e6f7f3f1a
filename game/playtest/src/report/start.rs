//! What a report says of one start.

use muster_world::SpawnExplanation;
use serde::{Deserialize, Serialize};

use crate::{Figures, Spot};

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
    /// How safe it is.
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
}

/// How safe a start is, by the share of its respawns that are killed within 3 s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// Under 5%.
    Good,
    /// Between good and poor.
    Fair,
    /// Surely over 8%.
    Poor,
    /// Surely over 20%, or found to be deadly beside the others.
    Bad,
    /// Too few respawns to tell.
    Unknown,
}

impl Grade {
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

/// A respawn that an opponent killed within 3 s.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BadSpawn {
    /// The match to watch.
    #[serde(rename = "match")]
    pub match_number: u32,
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
}
