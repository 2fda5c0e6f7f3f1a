//! What a player at this machine can ask of the session, in the lobby and in a match.

use std::time::Duration;

use muster_rules::{
    player::{PlayerIndex, Role},
    teams::Team,
};

use super::{Client, Status};
use crate::{
    LONGEST_CHAT, LocalSlot, SwitchTarget,
    protocol::{ClientCommand, ToServer},
};

/// If the server does not grant one of these, an [`EventKind::Declined`](crate::EventKind::Declined) says why.
impl Client {
    /// Asks to move to a team; a spectator thereby asks to play.
    pub fn ask_for_team(&mut self, slot: LocalSlot, team: Team) {
        self.command(slot, ClientCommand::Switch(SwitchTarget::Team(team)));
    }

    /// Asks to play, or to watch.
    pub fn ask_for_role(&mut self, slot: LocalSlot, role: Role) {
        self.command(slot, ClientCommand::Switch(SwitchTarget::Role(role)));
    }

    /// Asks for one of the rules' classes, by its name. During play it holds from the next spawn.
    pub fn ask_for_class(&mut self, slot: LocalSlot, name: &str) {
        // No class has a name as long as this, and a longer message would close the connection.
        let name = name.chars().take(LONGEST_CHAT).collect();
        self.command(slot, ClientCommand::Class(name));
    }

    /// Says up to [`LONGEST_CHAT`] characters to everyone. A machine may say five things at once,
    /// and then one a second.
    pub fn say(&mut self, slot: LocalSlot, text: &str) {
        self.command(
            slot,
            ClientCommand::Say(text.chars().take(LONGEST_CHAT).collect()),
        );
    }

    /// A person's round trip to the server, as last measured in the lobby.
    pub fn ping(&self, player: PlayerIndex) -> Option<Duration> {
        let person = self
            .game_state()?
            .player(player)
            .filter(|player| !player.is_bot)?;
        let (_, millis) = self
            .pings
            .iter()
            .find(|(measured, _)| *measured == person.index)?;
        Some(Duration::from_millis((*millis).into()))
    }

    fn command(&mut self, slot: LocalSlot, command: ClientCommand) {
        if self.player(slot).is_some() && self.status == Status::Joined {
            self.send(&ToServer::Command(slot, command));
        }
    }
}
