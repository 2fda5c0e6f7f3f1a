//! The lobby, as every machine in it has it.

use muster_rules::{
    player::{PlayerIndex, plain_text},
    seats::Limits,
};
use serde::{Deserialize, Serialize};

use crate::{Authority, ChosenRules, HookResult, Mode, ObjectiveKind, Request, Results};

/// The lobby's mode in a game that registers none.
#[derive(Default)]
pub(crate) struct DefaultLobbyMode {
    has_warned: bool,
}

impl Mode for DefaultLobbyMode {
    fn request_received(&mut self, ctx: &mut Authority, _: &Request) -> HookResult {
        if !std::mem::replace(&mut self.has_warned, true) {
            let text =
                "nothing hears requests in the lobby. Register a mode with `Game::lobby_mode`";
            ctx.warn(text.into());
        }
        Ok(())
    }
}

/// A game type that the host can choose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LobbyGameType {
    /// Its stem, its name and its rules.
    pub rules: ChosenRules,
    /// A sentence or two about it.
    pub description: String,
    /// Why the lobby's chosen map does not support it, once that has loaded.
    pub why_unsupported: Option<String>,
    /// Whether it is one of the host's own, and did not come with the game.
    pub is_custom: bool,
}

impl LobbyGameType {
    /// The most characters of a description that are shown.
    #[doc(alias = "MAX_DESCRIPTION")]
    pub const LONGEST_DESCRIPTION: usize = 400;

    /// A game type to offer.
    pub fn new(rules: ChosenRules, description: impl Into<String>) -> Self {
        Self {
            rules,
            description: plain_text(&description.into(), Self::LONGEST_DESCRIPTION),
            is_custom: false,
            why_unsupported: None,
        }
    }
}

/// What the host offers and has chosen. The roster and the chosen rules are those of the
/// [`GameState`](crate::GameState) around it, and change on the same tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lobby {
    /// The first player at the host's machine.
    pub host: Option<PlayerIndex>,
    /// The game types, in the order in which to list them.
    pub game_types: Vec<LobbyGameType>,
    /// The chosen game type, without the host's edits.
    pub base: ChosenRules,
    /// What the chosen rules need and the chosen map lacks, once that has loaded. It does not hold Start back.
    pub shortfalls: Vec<String>,
    /// The tags of the chosen map's objectives, by which rules ask for them.
    pub tags: Vec<(ObjectiveKind, String)>,
    /// The names of the maps.
    pub maps: Vec<String>,
    /// The chosen map.
    pub map: String,
    /// The seats that it has.
    pub seats: Limits,
    /// Bots keep each team, or the free-for-all, at this size; 0 if they do not.
    pub fill: u16,
    /// Whether the host has pressed Start, and is still loading the map.
    pub is_starting: bool,
    /// Why the chosen map or the rules cannot be played, for the host to read.
    pub problem: Option<String>,
    /// How the last match ended.
    pub results: Option<Results>,
}
