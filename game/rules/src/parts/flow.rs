//! How a match unfolds: its warm-up, its rounds, and who is in each.

use fyrox_core::{reflect::prelude::*, uuid_provider, visitor::prelude::*};
use serde::{Deserialize, Serialize};

use super::bounded;

/// The `[rules.flow]` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Flow {
    /// Players, bots included, that the match waits for. Play in the editor does not wait.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub fewest_players: u16,

    /// Seconds of play for no score before the countdown. 0: none.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 5.0)]
    pub warm_up_seconds: f32,

    /// Rounds in the match, which goes to whoever wins the most, or to the player with the most points if play moves players between teams. Each has its own scores, goal and time limit. 0: no rounds.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub rounds: u16,

    /// Rounds won that end the match early. 0: every round is played.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub rounds_to_win: u16,

    /// Seconds from the end of a round to the countdown of the next.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub intermission_seconds: f32,

    /// Whether each team moves on to the next team's starts and objectives after each round.
    pub swap_sides: bool,

    /// Deaths after which a player is out until the next round. 0: no limit.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub lives: u16,

    /// Whether a round ends when only one team or player is left in it. With lives it always does.
    pub last_standing: bool,

    /// The team that wins when time runs out, whatever the score. When sides swap, it is whoever has that team's side. Empty: the leader, and in co-op nobody, which is a defeat.
    #[reflect(tag = "team")]
    #[serde(deserialize_with = "bounded::word")]
    pub wins_on_time: String,

    /// The most seconds past the time limit for which play goes on while the lead is shared, a zone is fought over, or someone behind carries an item. 0: none.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 10.0)]
    pub overtime_seconds: f32,

    /// Seconds between waves. Whoever has waited respawn_seconds comes back with the next. 0: no waves.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub respawn_wave_seconds: f32,

    /// What someone does who comes late into a round: "play", lose a life and change team "as_if_killed", or watch until the "next_round".
    pub late_join: LateJoin,

    /// Seconds into a round from which a newcomer is late. Nobody is late before two sides have players.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub late_after_seconds: f32,

    /// Whom a player who is out may watch: "teammates", for as long as one is left in the round, or "anyone".
    pub watch: Watch,

    /// Seconds before their death that a player is shown again, through their killer's eyes. It shows fewer if they respawn sooner. 0: no kill cam.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.5)]
    pub kill_cam_seconds: f32,
}

uuid_provider!(Flow = "91e6a2d8-4f0b-47c3-8d25-b37c60f1e84a");

impl Default for Flow {
    fn default() -> Self {
        Self {
            fewest_players: 0,
            warm_up_seconds: 0.0,
            rounds: 0,
            rounds_to_win: 0,
            intermission_seconds: 4.0,
            swap_sides: false,
            lives: 0,
            last_standing: false,
            wins_on_time: String::new(),
            overtime_seconds: 0.0,
            respawn_wave_seconds: 0.0,
            late_join: LateJoin::Play,
            late_after_seconds: 5.0,
            watch: Watch::Teammates,
            kill_cam_seconds: 0.0,
        }
    }
}

impl Flow {
    /// Whether a round ends when only one side is left in it.
    pub fn ends_with_last_standing(&self) -> bool {
        self.last_standing || self.lives > 0
    }
}

choice! {
    /// What someone does who comes late into a round.
    LateJoin = "5d03b8e4-a719-4c62-9e57-1f84c2a6d03b" {
        /// They play, by the same rules as everyone.
        #[default]
        Play,
        /// They lose a life, and change team if a death would make them.
        AsIfKilled,
        /// They are out until the next round.
        NextRound,
    }
}

choice! {
    /// Whom a player who is out may watch.
    Watch = "e7c1946a-30d8-4b5f-a2c4-69b0d8f3157e" {
        /// Their own team, and anyone once all of that is out.
        #[default]
        Teammates,
        /// Anyone.
        Anyone,
    }
}
