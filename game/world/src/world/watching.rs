//! Whom a player without a pawn may watch.

use muster_rules::{parts::Watch, player::PlayerIndex};

use crate::World;

impl World {
    /// Whether `viewer`'s camera may follow `target`, who must have a pawn.
    pub fn may_watch(&self, viewer: PlayerIndex, target: PlayerIndex) -> bool {
        let team = |player| self.player(player).and_then(|player| player.team);
        self.pawn_of(target).is_some()
            && (self.watches_freely(viewer)
                || !self.rules().are_opposed(team(viewer), team(target)))
    }

    /// Whether `viewer` may look anywhere. Someone who is out may not while they have a teammate or an ally to tell.
    pub fn watches_freely(&self, viewer: PlayerIndex) -> bool {
        let team = self
            .player(viewer)
            .filter(|viewer| viewer.is_out())
            .and_then(|viewer| viewer.team);
        team.is_none()
            || self.rules().flow.watch == Watch::Anyone
            || !self
                .players()
                .iter()
                .any(|player| !self.rules().are_opposed(team, player.team) && !player.is_out())
    }
}
