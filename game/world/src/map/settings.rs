//! What a map's `GameMode` says.

use muster_rules::{
    game_type::GameType,
    player::plain_text,
    rules::{Difference, GameRules, Rules},
    seats::Limits,
};
use serde::{Deserialize, Serialize};

use super::PrefabId;

/// The rules that a match is played by, and where they came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChosenRules {
    /// The stem of the game type's file; `None` for a `GameMode`'s own rules.
    pub game_type: Option<String>,
    /// The game type's name, to show to players; empty without one.
    pub title: String,
    /// The rules that every game has.
    pub rules: Rules,
    /// The game's own rules.
    pub game: GameRules,
    /// How they differ from the game type named in `base`: the host's edits, or else what sets a
    /// custom game apart from the usual type that is most like it.
    pub changes: Vec<Difference>,
    /// The name of that type; empty without changes.
    pub base: String,
}

impl ChosenRules {
    /// The most characters of a game type's name that are shown.
    #[doc(alias = "MAX_TITLE")]
    pub const LONGEST_TITLE: usize = 48;

    /// The rules of the game type whose file has this stem.
    pub fn of_game_type(stem: impl Into<String>, game_type: &GameType) -> Self {
        Self {
            game_type: Some(stem.into()),
            title: plain_text(&game_type.name, Self::LONGEST_TITLE),
            rules: game_type.rules.clone(),
            game: game_type.game.clone(),
            ..Self::default()
        }
    }

    /// Whether both have the same rules, whatever they are called.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.rules == other.rules && self.game == other.game
    }
}

impl From<Rules> for ChosenRules {
    fn from(rules: Rules) -> Self {
        Self {
            rules,
            ..Self::default()
        }
    }
}

/// The fields of a map's `GameMode` script.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModeSettings {
    /// The name under which the kind of mode is registered; empty for the first one.
    pub kind: String,
    /// A person's controller; `None` for one with no parts.
    pub controller: Option<PrefabId>,
    /// A bot's controller, which supplies its brain.
    pub bot_controller: Option<PrefabId>,
    /// Everyone's pawn; `None` for a mode without pawns.
    pub pawn: Option<PrefabId>,
    /// Seats; 16 players and 4 spectators by default.
    pub limits: Limits,
    /// The rules for when neither a lobby nor the command line chooses.
    pub rules: ChosenRules,
    /// Bots for when the map is opened directly.
    pub bots: u16,
    /// Seconds that the countdown waits for players who are still loading; 15 by default.
    pub longest_wait: f32,
    /// Seconds from the end of the match to travelling on; 5 by default.
    pub return_delay: f32,
    /// A pawn below this height, in metres, dies, and any other dynamic body is removed; -50 by default.
    pub kill_height: f32,
}

impl Default for ModeSettings {
    fn default() -> Self {
        Self {
            kind: String::new(),
            controller: None,
            bot_controller: None,
            pawn: None,
            limits: Limits {
                players: 16,
                spectators: 4,
            },
            rules: ChosenRules::default(),
            bots: 0,
            longest_wait: 15.0,
            return_delay: 5.0,
            kill_height: -50.0,
        }
    }
}
