//! The round that is being played. A match without rounds is one long round.

use muster_rules::{
    match_state::Phase,
    teams::Team,
    time::{Now, Tick, TickTimer},
    verdict::Winner,
};
use serde::{Deserialize, Serialize};

use super::GameState;

/// What decided a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DecidedBy {
    /// Someone reached the score goal.
    Goal,
    /// Time ran out.
    Time,
    /// One side at most was left in it.
    LastStanding,
    /// The mode ended it.
    Mode,
    /// A dedicated server's operator ended it, or the server shut down.
    Stopped,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Round {
    /// How many came before it.
    pub earlier: u16,
    /// It may lie ahead, while the count runs.
    pub begins_at: Option<Tick>,
    pub ended_at: Option<Tick>,
    pub winner: Option<Winner>,
    pub overtime: TickTimer,
    pub decided_by: Option<DecidedBy>,
    pub intermission: TickTimer,
}

impl GameState {
    /// The number of this round, from 1.
    pub fn round(&self) -> u16 {
        self.progress.round.earlier.saturating_add(1)
    }

    /// How many rounds a player, or a team and its allies, have won.
    pub fn rounds_won(&self, by: Winner) -> u16 {
        let won = match self.with_allies(by) {
            Winner::Team(team) => self.progress.team_rounds.get(usize::from(team.0)).copied(),
            Winner::Player(player) => self.player(player).map(|player| player.rounds_won),
        };
        won.unwrap_or(0)
    }

    /// When the next round is set up. It is set only from the end of a round until then.
    pub fn intermission(&self) -> TickTimer {
        self.progress.round.intermission
    }

    /// Who has won this round; `None` while it goes on, for a draw, and for a defeat in co-op.
    pub fn round_winner(&self) -> Option<Winner> {
        self.progress.round.winner
    }

    /// When overtime ends at the latest; unset unless this round has gone into it.
    pub fn overtime(&self) -> TickTimer {
        self.progress.round.overtime
    }

    /// Seconds for which this round has been played.
    pub fn round_elapsed(&self, now: Now) -> f32 {
        let round = &self.progress.round;
        let until = round
            .ended_at
            .or(self.progress.ended_at)
            .unwrap_or(now.tick);
        now.rate
            .seconds(round.begins_at.map_or(0, |start| until.since(start)))
    }

    /// Whether what happens on this tick counts: the match is in progress, and not between rounds.
    pub fn is_live(&self, now: Now) -> bool {
        self.phase() == Phase::Playing
            && !self.intermission().is_set()
            && !self.countdown().is_running(now)
    }

    /// The team whose starts and objectives `team` has in this round.
    pub fn side_of(&self, team: Team) -> Team {
        self.turned(team, |swaps, _| swaps)
    }

    /// The team that has the starts and objectives of `side` in this round.
    pub fn team_on(&self, side: Team) -> Team {
        self.turned(side, |swaps, teams| teams - swaps)
    }

    fn turned(&self, team: Team, steps: impl Fn(u16, u16) -> u16) -> Team {
        let rules = &self.rules.rules;
        if !rules.flow.swap_sides || team.0 >= rules.teams {
            return team;
        }
        let teams = u16::from(rules.teams);
        let steps = steps(self.progress.round.earlier % teams, teams);
        Team(((u16::from(team.0) + steps) % teams) as u8)
    }

    /// Each contender's score, or with rounds the rounds that they have won.
    pub(crate) fn contenders_over_rounds(&self) -> Vec<(Winner, i32)> {
        let mut scores = self.contenders();
        if self.rules.rules.flow.rounds > 0 {
            for (contender, score) in &mut scores {
                *score = self.rounds_won(*contender).into();
            }
        }
        scores
    }
}
