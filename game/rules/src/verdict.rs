//! The one place that decides whether a match is over, and who has won.

use serde::{Deserialize, Serialize};

use crate::{
    player::PlayerIndex,
    rules::{Rules, Tie},
    teams::Team,
};

/// Who can win: a player in a free-for-all, a team otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    /// One player.
    Player(PlayerIndex),
    /// One team.
    Team(Team),
}

/// How a match ended for players who are all on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// They have all won.
    Victory,
    /// They have all lost.
    Defeat,
}

/// What the scores and the clock say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing is decided.
    PlayOn,
    /// The match would be over but for a tie: the next to lead alone wins.
    SuddenDeath,
    /// The match is over. Without a winner it is drawn, or in co-op lost.
    Over(Option<Winner>),
}

/// The contender who alone has the highest score.
pub fn leader(scores: &[(Winner, i32)]) -> Option<Winner> {
    let best = scores.iter().map(|&(_, score)| score).max()?;
    let mut leaders = scores.iter().filter(|&&(_, score)| score == best);
    let (first, _) = leaders.next()?;
    leaders.next().is_none().then_some(*first)
}

/// Judges the scores as they stand after all of a tick's eliminations. `out_of_time` is true from
/// the time limit on, and throughout sudden death.
pub fn judge(rules: &Rules, scores: &[(Winner, i32)], out_of_time: bool) -> Verdict {
    let goal = i64::from(rules.score_goal);
    let goal_reached = goal > 0 && scores.iter().any(|&(_, score)| i64::from(score) >= goal);
    if !(goal_reached || out_of_time) {
        return Verdict::PlayOn;
    }
    match leader(scores) {
        // A side with no rival always leads, which must not win it the match.
        _ if rules.is_cooperative() && !goal_reached => Verdict::Over(None),
        None if rules.tie == Tie::SuddenDeath && !scores.is_empty() => Verdict::SuddenDeath,
        winner => Verdict::Over(winner),
    }
}
