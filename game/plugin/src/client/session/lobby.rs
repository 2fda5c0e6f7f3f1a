//! The host's choices.

use muster_world::{GameRules, LobbyError, PlayerIndex, Rules, Server, Team};

use super::{Session, SessionError};
use crate::session::listen_server::ServerHandle;

/// These are for the host alone. Each waits for the server, which is less than a tick.
impl Session {
    /// Chooses one of the lobby's game types by its stem, even a custom game that has only just been saved.
    pub fn choose_game_type(&self, stem: &str) -> Result<(), SessionError> {
        self.server()?.reload_custom_games();
        let stem = stem.to_owned();
        self.choose(move |server| server.choose_game_type(&stem))
    }

    /// Changes the chosen game type's rules, for this lobby only.
    pub fn set_rules(&self, rules: &Rules, game: &GameRules) -> Result<(), SessionError> {
        let (rules, game) = (rules.clone(), game.clone());
        self.choose(move |server| server.set_rules(&rules, &game))
    }

    /// Chooses one of the lobby's maps.
    pub fn choose_map(&self, name: &str) -> Result<(), SessionError> {
        let name = name.to_owned();
        self.choose(move |server| server.choose_map(&name))
    }

    /// Seats a bot on a team, or wherever there is room.
    pub fn add_bot(&self, team: Option<Team>) -> Result<(), SessionError> {
        self.choose(move |server| server.add_bot(team))
    }

    /// Has bots keep each team, or the free-for-all, at this size; 0 for none.
    pub fn fill_with_bots(&self, size: u16) -> Result<(), SessionError> {
        self.choose(move |server| server.fill_with_bots(size))
    }

    /// Takes everyone to the chosen map.
    pub fn start(&self) -> Result<(), SessionError> {
        self.choose(Server::start)
    }

    /// Ends the match, and takes everyone back to the lobby.
    pub fn return_to_lobby(&self) -> Result<(), SessionError> {
        self.choose(Server::return_to_lobby)
    }

    /// Removes a person or a bot. A person is shown the reason.
    pub fn kick(&self, player: PlayerIndex, reason: &str) -> Result<(), SessionError> {
        let reason = reason.to_owned();
        self.with_server(move |server| server.act(|ctx| ctx.kick(player, &reason)))
    }

    /// Calls this machine's server between two ticks, for whatever else a host may do. The server
    /// has a thread of its own, and that is where `call` runs: it must not call this session, which
    /// would wait for that thread.
    pub fn with_server<T: Send + 'static>(
        &self,
        call: impl FnOnce(&mut Server) -> T + Send + 'static,
    ) -> Result<T, SessionError> {
        self.server()?.call(call).ok_or(SessionError::NotOpen)
    }

    /// Why each of some of the host's custom games is not in the lobby's list.
    pub fn unlisted_custom_games(&self) -> Vec<String> {
        self.server()
            .map(|server| server.lobby().problems)
            .unwrap_or_default()
    }

    fn choose(
        &self,
        choose: impl FnOnce(&mut Server) -> Result<(), LobbyError> + Send + 'static,
    ) -> Result<(), SessionError> {
        Ok(self.with_server(choose)??)
    }

    pub(in crate::client) fn server(&self) -> Result<ServerHandle, SessionError> {
        let shared = self.shared();
        let open = shared.open.as_ref().ok_or(SessionError::NotOpen)?;
        Ok(open
            .server
            .as_ref()
            .ok_or(SessionError::NotHost)?
            .handle
            .clone())
    }
}
