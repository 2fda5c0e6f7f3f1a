//! Who is in the match.

use muster_world::{Role, Server};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct PlayerCounts {
    /// People who play.
    pub players: u16,
    pub spectators: u16,
    pub bots: u16,
}

impl PlayerCounts {
    pub fn of(server: &Server) -> Self {
        let mut counts = Self::default();
        for player in server.world().game_state().players() {
            match player.role {
                _ if player.is_bot => counts.bots += 1,
                Role::Spectator => counts.spectators += 1,
                _ => counts.players += 1,
            }
        }
        counts
    }

    pub fn people(self) -> u16 {
        self.players + self.spectators
    }
}
