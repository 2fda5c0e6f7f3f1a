//! Turning the players' Use into presses and holds.

use muster_rules::player::PlayerIndex;

use super::Authority;
use crate::{Signal, actor::Call, usage::Hold};

impl Authority {
    /// Begins, drops and completes each player's use of whatever is in their reach.
    pub(super) fn run_uses(&mut self) {
        let players = self.players().iter().map(|player| player.index);
        let using: Vec<_> = players
            .filter(|&it| self.is_using(it) || self.is_unheard(it))
            .collect();
        let pawns: Vec<_> = using.iter().filter_map(|&it| self.pawn_of(it)).collect();
        self.spent_uses.retain(|pawn| pawns.contains(pawn));
        let holds = using.into_iter().filter_map(|player| self.run_use(player));
        let holds = holds.collect();
        self.world.state.progress.holds = holds;
    }

    /// Whether a person's input for this tick has not come. A hitch is no letting go.
    fn is_unheard(&self, player: PlayerIndex) -> bool {
        let participant = self.participants.get(&player);
        self.link_of(player).is_some() && participant.is_some_and(|it| it.view.is_none())
    }

    /// Gives the player's hold, if it goes on.
    fn run_use(&mut self, player: PlayerIndex) -> Option<Hold> {
        let (pawn, offer, now) = (self.pawn_of(player)?, self.offer_to(player)?, self.now);
        // One press does one thing, however long it lasts.
        if self.spent_uses.contains(&pawn) || !self.is_alive(pawn) {
            return None;
        }
        let mut holds = self.state.progress.holds.iter().copied();
        let known = holds.find(|hold| (hold.player, hold.actor) == (player, offer.actor));
        // Only input that has come begins or completes one.
        if !self.is_using(player) {
            return known;
        }
        let hold = known.unwrap_or(Hold {
            player,
            actor: offer.actor,
            since: now.tick,
            ends_at: now.tick.plus(now.rate.ticks(offer.usable.hold)),
        });
        if now.tick < hold.ends_at {
            return Some(hold);
        }
        self.spent_uses.insert(pawn);
        let outcome = self.call_part(offer.actor, offer.part, Call::Used(player));
        self.outbox.faults.extend(outcome.err());
        self.raise(Signal::new("uses").node(offer.actor).player(player));
        None
    }
}
