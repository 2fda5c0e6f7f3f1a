//! The difference between two game states, which is what a client is sent.

use muster_rules::{player::PlayerIndex, scoring::Tally, time::TickTimer};
use serde::{Deserialize, Serialize};

use super::{GameState, PlayerState, Progress};
use crate::{ActorId, ChosenRules, Lobby, logic::BoardChanges};

/// All that a death, a kill or a respawn changes in a player state: a third of its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Fortune {
    player: PlayerIndex,
    tally: Tally,
    pawn: Option<ActorId>,
    respawn: TickTimer,
}

impl Fortune {
    fn of(state: &PlayerState) -> Self {
        Self {
            player: state.index,
            tally: state.tally,
            pawn: state.pawn,
            respawn: state.respawn,
        }
    }

    fn apply(self, state: &mut PlayerState) {
        (state.tally, state.pawn, state.respawn) = (self.tally, self.pawn, self.respawn);
    }
}

/// What changed in a game state from one tick to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Changes {
    rules: Option<ChosenRules>,
    lobby: Option<Lobby>,
    progress: Option<Progress>,
    board: Option<Box<BoardChanges>>,
    gone: Vec<PlayerIndex>,
    players: Vec<PlayerState>,
    fortunes: Vec<Fortune>,
}

impl Changes {
    pub fn between(old: &GameState, new: &GameState) -> Self {
        let before = old.players.iter().map(|player| player.index);
        let changed = new
            .players
            .iter()
            .filter(|player| old.player(player.index) != Some(player));
        let (slight, whole): (Vec<_>, Vec<_>) = changed.partition(|&player| {
            old.player(player.index).cloned().is_some_and(|mut old| {
                Fortune::of(player).apply(&mut old);
                old == *player
            })
        });
        Self {
            rules: (old.rules != new.rules).then(|| new.rules.clone()),
            lobby: new
                .lobby
                .as_ref()
                .filter(|_| old.lobby != new.lobby)
                .cloned(),
            progress: (old.progress != new.progress).then(|| new.progress.clone()),
            board: BoardChanges::between(&old.board, &new.board),
            gone: before
                .filter(|&index| new.player(index).is_none())
                .collect(),
            players: whole.into_iter().cloned().collect(),
            fortunes: slight.into_iter().map(Fortune::of).collect(),
        }
    }

    pub fn apply(self, state: &mut GameState) {
        if let Some(rules) = self.rules {
            state.rules = rules;
        }
        state.lobby = self.lobby.or(state.lobby.take());
        if let Some(progress) = self.progress {
            state.progress = progress;
        }
        if let Some(board) = self.board {
            board.apply(&mut state.board);
        }
        self.gone
            .into_iter()
            .for_each(|index| state.remove_player(index));
        self.players
            .into_iter()
            .for_each(|player| state.put_player(player));
        for fortune in self.fortunes {
            if let Some(player) = state.player_mut(fortune.player) {
                fortune.apply(player);
            }
        }
    }
}
