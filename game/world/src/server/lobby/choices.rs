//! What the host chooses in the lobby.

use super::LobbyError;
use crate::server::{Server, map_check::NeededMap};
use crate::{LobbyGameType, NewPlayer};
use muster_rules::{
    match_state::{MatchState, Phase},
    rules::{GameRules, Rules},
    teams::Team,
};

impl Server {
    /// Chooses the game type by its stem, drops any edits, and regroups the roster to fit its teams.
    pub fn choose_game_type(&mut self, stem: &str) -> Result<(), LobbyError> {
        self.open_hall()?.menu.choose(stem)?;
        self.refresh_lobby();
        Ok(())
    }

    /// Plays the chosen game type by these rules, until a type is chosen again. Everyone gets them
    /// with their [`changes`](crate::ChosenRules::changes). Rules with a fatal
    /// [flaw](crate::RuleSchema::flaws) are taken, so that they can be mended one by one, but hold
    /// Start back.
    pub fn set_rules(&mut self, rules: &Rules, game: &GameRules) -> Result<(), LobbyError> {
        self.open_hall()?.menu.edit(rules, game)?;
        self.refresh_lobby();
        Ok(())
    }

    /// Lists `offers` after the plan's game types, in place of those given here before. It gives the
    /// stem of each that is left out, and the reason.
    pub fn offer_custom_games(
        &mut self,
        offers: Vec<LobbyGameType>,
    ) -> Result<Vec<(String, LobbyError)>, LobbyError> {
        let left_out = self.open_hall()?.menu.offer_custom(offers);
        self.refresh_lobby();
        Ok(left_out)
    }

    /// Chooses the map by its name.
    pub fn choose_map(&mut self, name: &str) -> Result<(), LobbyError> {
        let hall = self.open_hall()?;
        if hall.names.iter().all(|offered| offered != name) {
            return Err(LobbyError::UnknownMap(name.into()));
        }
        hall.map = NeededMap::named(name.into());
        (hall.loaded, hall.problem, hall.is_starting) = (None, None, false);
        self.refresh_lobby();
        Ok(())
    }

    /// Adds a bot that travels with the session, to a team or to the smallest. Bots then no longer
    /// keep the teams filled.
    pub fn add_bot(&mut self, team: Option<Team>) -> Result<(), LobbyError> {
        self.act(|ctx| {
            ctx.add_session_bot(NewPlayer {
                team,
                ..NewPlayer::default()
            })?;
            (ctx.bots.wanted, ctx.bots.fill) = (ctx.bots.wanted.saturating_add(1), 0);
            Ok(())
        })
    }

    /// Has bots come and go so that each team, or the free-for-all, has `size` players, as far as
    /// the seats allow. With 0, all of the session's bots leave.
    pub fn fill_with_bots(&mut self, size: u16) -> Result<(), LobbyError> {
        self.act(|ctx| {
            (ctx.bots.wanted, ctx.bots.fill) = (0, size);
            ctx.keep_bots();
        });
        Ok(())
    }

    /// Travels to the chosen map as soon as it has loaded. If it cannot be played, the lobby stays
    /// open and says why in [`Lobby::problem`](crate::Lobby::problem).
    pub fn start(&mut self) -> Result<(), LobbyError> {
        self.open_hall()?.is_starting = true;
        self.refresh_lobby();
        Ok(())
    }

    /// Calls off the match, unless it has ended, and takes everyone back to the lobby.
    pub fn return_to_lobby(&mut self) -> Result<(), LobbyError> {
        let hall = self.hall.as_mut().ok_or(LobbyError::NoLobby)?;
        if !self.place.is_lobby {
            hall.is_returning = true;
            self.act(|ctx| match ctx.state.match_state() {
                MatchState::WaitingPostMatch => ctx.pass_through(&[MatchState::LeavingMap], None),
                state if state.phase() != Phase::Over => {
                    ctx.pass_through(&[MatchState::Aborted], None)
                }
                _ => {}
            });
        }
        Ok(())
    }
}
