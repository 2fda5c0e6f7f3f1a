//! How a map is played beyond its starts: weapons, pickups, strong places and floor that goes unused.

use serde::{Deserialize, Serialize};

use crate::{Estimate, Spot};

/// The kills of opponents that have one cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "WeaponRow")]
pub struct CauseRow {
    /// The game's word for it, which is usually a weapon's.
    pub cause: String,
    /// How many.
    pub kills: u64,
    /// Their share of all kills.
    pub share: Estimate,
    /// The median distance from killer to victim; `None` where a log does not say.
    pub median_metres: Option<f64>,
    /// How many were from under each of [`RANGES`](Self::RANGES), and then from farther.
    pub by_range: Vec<u64>,
}

impl CauseRow {
    /// Where each range but the last ends, in metres.
    pub const RANGES: &[f32] = &[5.0, 10.0, 20.0, 40.0];
}

/// One thing that lies on the map for players to take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PickupRow {
    /// The game's word for what it gives.
    pub gives: String,
    /// Where it lies.
    pub position: [f32; 3],
    /// The matches that had it.
    pub matches: u32,
    /// Times that it was taken.
    pub takes: u64,
    /// The same by side; empty in a free-for-all.
    pub takes_by_side: Vec<u64>,
    /// The side that takes three quarters or more, and surely over 60%.
    pub owner: Option<u8>,
}

/// A few metres of floor from which players kill more often than they are killed there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "PowerPosition")]
pub struct StrongPlace {
    /// Where it is. Its count is of the kills from there.
    #[serde(flatten)]
    pub spot: Spot,
    /// Players whom an opponent killed there.
    pub deaths: u64,
    /// Its share of all kills.
    pub kill_share: f64,
    /// Its kills, over its kills and deaths.
    pub fights_won: Estimate,
}

/// The floor that can be reached from a start, and that nobody came near.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unwalked {
    /// Its share of all such floor.
    pub share: f64,
    /// Its largest connected pieces, up to five. Their counts are square metres.
    pub pieces: Vec<Spot>,
}

/// How soon one side gets to an objective.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Approach {
    /// The time from a spawn to arriving: the quickest of each match, on average. `None` if nobody came.
    pub seconds: Option<Estimate>,
    /// The walk from the side's starts, on average. `None` without a way.
    pub metres: Option<f64>,
}
