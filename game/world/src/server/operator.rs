//! The operator's calls: what a dedicated server does to its session from outside.

use muster_net::{ConnectionId, LinkStats};
use muster_rules::{
    match_state::{MatchState, Phase},
    player::{PlayerIndex, plain_text},
};

use super::{MatchPlan, Server};
use crate::{DecidedBy, EventKind, LONGEST_CHAT};

/// What follows the present match, in a session without a lobby.
#[derive(Default)]
pub(super) struct Sequel {
    /// In place of the same match again.
    pub plan: Option<MatchPlan>,
    /// Whether nothing does.
    pub is_end: bool,
    /// Whether a match that was called off is left at once.
    pub is_hurried: bool,
}

/// The operator's calls, of which `executor serve` is made.
impl Server {
    /// Chooses the next match of a session without a lobby. If it cannot be opened, the present one is played again.
    pub fn set_next_match(&mut self, plan: MatchPlan) {
        self.sequel.plan = Some(plan);
    }

    /// Whether the match that was chosen is still to come.
    pub fn has_next_match(&self) -> bool {
        self.sequel.plan.is_some()
    }

    /// Ends the session when this match is left, with results or without.
    pub fn end_after_this_match(&mut self) {
        self.sequel.is_end = true;
    }

    /// Ends a match in progress with its results as they stand, and calls off one that has not begun.
    pub fn stop_match(&mut self) {
        self.act(|ctx| match ctx.state.phase() {
            Phase::Waiting => ctx.pass_through(&[MatchState::Aborted], None),
            Phase::Playing => {
                ctx.world.state.progress.round.decided_by = Some(DecidedBy::Stopped);
                // The only side always leads, but has not done what it takes to win.
                if ctx.end_in_defeat().is_err() {
                    _ = ctx.set_phase(Phase::Over);
                }
            }
            Phase::Over => {}
        });
    }

    /// Travels on after the next tick, calling off the match unless it has ended.
    pub fn leave_match(&mut self) {
        self.sequel.is_hurried = true;
        self.act(|ctx| match ctx.state.match_state() {
            MatchState::WaitingPostMatch => ctx.pass_through(&[MatchState::LeavingMap], None),
            state if state.phase() != Phase::Over => ctx.pass_through(&[MatchState::Aborted], None),
            _ => {}
        });
    }

    /// Shows everyone a line from the server.
    #[doc(alias = "broadcast", alias = "say")]
    pub fn notify(&mut self, text: &str) {
        let text = plain_text(text, LONGEST_CHAT);
        self.act(|ctx| ctx.announce(EventKind::Notice { text }));
    }

    /// Whether nobody is connected, and no seat is kept for anyone.
    pub fn is_unattended(&self) -> bool {
        self.peers.is_empty() && self.place.absentees.is_empty()
    }

    /// The seats of the present match.
    pub fn limits(&self) -> crate::Limits {
        self.plan.limits
    }

    /// Every open connection, with its statistics.
    pub fn connections(&self) -> impl Iterator<Item = (ConnectionId, LinkStats)> {
        let stats = |&id| Some((id, self.transport.stats(id)?));
        self.peers.keys().filter_map(stats)
    }

    /// The statistics of a person's connection. A bot has none, nor has someone whose seat is being kept.
    pub fn link_stats(&self, player: PlayerIndex) -> Option<LinkStats> {
        let link = self.place.game.authority.link_of(player)?;
        self.transport.stats(link.connection)
    }
}
