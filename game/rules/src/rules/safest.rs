//! The weights by which the `safest` spawn policy scores a start.

use fyrox_core::{reflect::prelude::*, uuid_provider, visitor::prelude::*};
use serde::{Deserialize, Serialize};

/// What counts against a start, or for it: the `[rules.safest]` table of a game type. Each weight
/// is in points of score, and 0 leaves its term out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct SafestWeights {
    /// Against, for each enemy with a line of sight to the start. Less from afar.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub seen: f32,

    /// Against, on top of that, for each who is also looking that way.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub watched: f32,

    /// Against, for each enemy who is likely to have the player in sight after 0.9 s of running.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub seen_soon: f32,

    /// Against, for each enemy who is likely to have the player in sight after 1.4 s of running.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub seen_later: f32,

    /// Against, for each enemy who is a short walk away.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub near: f32,

    /// The share by which an enemy counts less while in a fight, and again for each other opponent in their sight.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub distraction: f32,

    /// Against, for each 10 m by which the nearest enemy is more than 20 m away on foot.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub remote: f32,

    /// For, times the chance of a fight within about 3 s. Up to five times as much while respawns fall behind the pace.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub action: f32,

    /// How likely that fight should be, on average, beside one from the start that is farthest from all enemies. 0 sets no pace.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub pace: f32,

    /// Against, for each death a short walk away in the last 10 s.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub deaths: f32,

    /// Against, times the share of this start's latest spawns that were killed within 5 s.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub record: f32,

    /// Against, times the share of this start's spawns that died within 5 s with nobody to blame, as by a fall.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub mishaps: f32,

    /// Against, for each live threat, such as a grenade, that reaches the start.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub threats: f32,

    /// Against, for a start on an objective. Less with each step away.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub objective: f32,

    /// For, when teammates are a short walk away.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub teammates: f32,

    /// For or against, times the pull of each Spawn Zone that the start is in.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub zones: f32,

    /// Against, times this start's share of everyone's latest spawns.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub reuse: f32,

    /// The most that chance adds, so that nobody can be sure where a player will come in.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub luck: f32,

    /// Where the rules allow a wait, it waits while enemies and threats count for more than this at the best start.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub wait_above: f32,

    /// Whether a player is turned to where the nearest enemy is or will appear, and not as the start faces.
    pub turn: bool,
}

uuid_provider!(SafestWeights = "3d8b7e52-c1a9-4f06-8e34-95f2a06d7c1b");

impl Default for SafestWeights {
    fn default() -> Self {
        Self {
            seen: 0.3,
            watched: 12.0,
            seen_soon: 1.5,
            seen_later: 12.0,
            near: 0.3,
            distraction: 0.45,
            remote: 0.3,
            action: 3.0,
            pace: 1.0,
            deaths: 2.5,
            record: 0.5,
            mishaps: 30.0,
            threats: 30.0,
            objective: 10.0,
            teammates: 1.0,
            zones: 2.0,
            reuse: 3.0,
            luck: 0.2,
            wait_above: 4.0,
            turn: true,
        }
    }
}
