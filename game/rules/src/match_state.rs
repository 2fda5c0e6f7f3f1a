//! The six states of a match and the moves between them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::verdict::Winner;

/// Where a match stands. Waiting for players, warm-up and the countdown are steps inside
/// [`WaitingToStart`](Self::WaitingToStart).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MatchState {
    /// The map is open and its actors are beginning play.
    #[default]
    EnteringMap,
    /// Players gather; nothing is scored.
    WaitingToStart,
    /// The match is being played.
    InProgress,
    /// The results stand.
    WaitingPostMatch,
    /// The session is about to travel.
    LeavingMap,
    /// The match was called off. Final.
    Aborted,
}

/// A coarser view of [`MatchState`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    /// Entering the map or waiting to start.
    Waiting,
    /// In progress.
    Playing,
    /// Anything after that.
    Over,
}

/// A move that the order of the states does not allow, or an end with a result that the match cannot have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct IllegalMove {
    /// The state that the match is in.
    pub from: MatchState,
    /// The state that was asked for.
    pub to: MatchState,
    result: Option<ImpossibleResult>,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.result {
            Some(result) => result.fmt(f),
            None => write!(f, "a match cannot go from {} to {}", self.from, self.to),
        }
    }
}

/// A result that a match cannot have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImpossibleResult {
    /// It has no such team, or no such player who plays.
    Winner(Winner),
    /// Its players are not all on one side, so they cannot all win or all lose.
    Shared,
}

impl fmt::Display for ImpossibleResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Winner(Winner::Team(team)) => {
                write!(f, "team {} cannot win: the rules have no such team", team.0)
            }
            Self::Winner(Winner::Player(player)) => {
                write!(f, "player {player} cannot win: no such player is playing")
            }
            Self::Shared => f.write_str(
                "the players are not all on one side, so they cannot win or lose together: set `teams` to 1",
            ),
        }
    }
}

/// The error for ending a match in progress with `result`.
pub fn impossible_end(result: ImpossibleResult) -> IllegalMove {
    IllegalMove {
        from: MatchState::InProgress,
        to: MatchState::WaitingPostMatch,
        result: Some(result),
    }
}

impl MatchState {
    /// The phase that this state belongs to.
    pub fn phase(self) -> Phase {
        match self {
            Self::EnteringMap | Self::WaitingToStart => Phase::Waiting,
            Self::InProgress => Phase::Playing,
            Self::WaitingPostMatch | Self::LeavingMap | Self::Aborted => Phase::Over,
        }
    }

    fn next(self) -> Option<Self> {
        match self {
            Self::EnteringMap => Some(Self::WaitingToStart),
            Self::WaitingToStart => Some(Self::InProgress),
            Self::InProgress => Some(Self::WaitingPostMatch),
            Self::WaitingPostMatch => Some(Self::LeavingMap),
            Self::LeavingMap | Self::Aborted => None,
        }
    }

    /// Checks one move: to the next state, or to `Aborted` while waiting to start or in progress.
    pub fn check_move(self, to: Self) -> Result<(), IllegalMove> {
        let aborts = to == Self::Aborted && matches!(self, Self::WaitingToStart | Self::InProgress);
        if aborts || self.next() == Some(to) {
            Ok(())
        } else {
            Err(IllegalMove {
                from: self,
                to,
                result: None,
            })
        }
    }
}

/// The states to pass through, in order, to reach `phase`: none if `from` is in it, and an
/// error if it lies behind.
pub fn path_to(from: MatchState, phase: Phase) -> Result<Vec<MatchState>, IllegalMove> {
    if phase < from.phase() {
        let to = match phase {
            Phase::Waiting => MatchState::WaitingToStart,
            _ => MatchState::InProgress,
        };
        return Err(IllegalMove {
            from,
            to,
            result: None,
        });
    }
    let onward = |state: &MatchState| state.next().filter(|_| state.phase() < phase);
    Ok(std::iter::successors(onward(&from), onward).collect())
}

impl fmt::Display for MatchState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EnteringMap => "entering the map",
            Self::WaitingToStart => "waiting to start",
            Self::InProgress => "in progress",
            Self::WaitingPostMatch => "showing the results",
            Self::LeavingMap => "leaving the map",
            Self::Aborted => "aborted",
        })
    }
}
