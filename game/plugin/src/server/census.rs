//! Who is in the match.

use muster_world::{Role, Server};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Census {
    /// People who play.
    pub players: u16,
    pub spectators: u16,
    pub bots: u16,
}

impl Census {
    pub fn of(server: &Server) -> Self {
        let mut census = Self::default();
        for player in server.world().game_state().players() {
            match player.role {
                _ if player.is_bot => census.bots += 1,
                Role::Spectator => census.spectators += 1,
                _ => census.players += 1,
            }
        }
        census
    }

    pub fn people(self) -> u16 {
        self.players + self.spectators
    }
}
