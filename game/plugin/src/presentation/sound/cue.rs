//! The moments of a match that the announcer has a sound for.

use strum_macros::{IntoStaticStr, VariantArray};

/// A moment that the announcer marks. Its file spells them in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Cue {
    /// The countdown shows a new number.
    CountdownTick,
    /// It has run out.
    CountdownGo,
    /// Play has begun, with or without a countdown.
    Start,
    /// Someone at this machine, or their team, is now alone in front.
    LeadTaken,
    /// Nobody at this machine is in front any more.
    LeadLost,
    /// Someone at this machine, or their team, now shares the lead.
    Tied,
    /// A tie has put the match into sudden death.
    SuddenDeath,
    /// The match has ended.
    GameOver,
    /// Someone at this machine has picked an item up.
    ItemTaken,
    /// A teammate has picked an item up.
    ItemTakenByTeam,
    /// An opponent has picked an item up.
    ItemTakenByEnemy,
    /// This machine's side has dropped an item.
    ItemDropped,
    /// An opponent has dropped an item.
    ItemDroppedByEnemy,
    /// An item has gone home.
    ItemReturned,
    /// This machine's side has captured an item.
    ItemCaptured,
    /// An opponent has captured an item.
    ItemCapturedByEnemy,
    /// This machine's side has taken a zone.
    ZoneTaken,
    /// An opponent has taken a zone.
    ZoneTakenByEnemy,
    /// An opponent has come into a zone of this machine's side.
    ZoneContested,
    /// Another zone has come into play.
    ZoneMoved,
    /// A round after the first has begun.
    RoundStart,
    /// The last round has begun.
    FinalRound,
    /// This machine's side has won the round.
    RoundWon,
    /// An opponent has won the round.
    RoundLost,
    /// A round has ended that this machine's players have neither all won nor all lost.
    RoundOver,
    /// Overtime has begun.
    Overtime,
    /// Someone at this machine is the last of their team in the round.
    LastStanding,
    /// The rules have moved someone at this machine to another team.
    TeamChanged,
    /// An item's fuse has been lit.
    ItemPlanted,
    /// It has been put out.
    ItemDefused,
    /// It has run out.
    ItemDetonated,
    /// An objective has been delivered.
    Delivered,
    /// An area has begun to shrink.
    ZoneShrinking,
    /// Someone at this machine has passed a checkpoint.
    Checkpoint,
}

impl Cue {
    /// Every cue.
    pub fn all() -> impl Iterator<Item = Self> {
        <Self as strum::VariantArray>::VARIANTS.iter().copied()
    }

    /// Its key in the announcer's file.
    pub fn key(self) -> &'static str {
        self.into()
    }
}
