//! Which side a participant is on: a team, the free-for-all, or the spectators.

use muster_rules::{
    player::{PlayerIndex, Role},
    teams::{Team, regroup, smallest_team},
    time::TickTimer,
};
use serde::{Deserialize, Serialize};

use super::{Authority, Presence, Removal};
use crate::{ChosenRules, EventKind, PlayerError};

/// Where a player asks to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SwitchTarget {
    /// On this team, which for a spectator also means playing.
    Team(Team),
    /// Among those who play, or those who watch.
    Role(Role),
}

/// A player's wish to change sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Switch {
    /// Who asks.
    pub player: PlayerIndex,
    /// Where to.
    pub to: SwitchTarget,
}

impl Authority {
    /// Moves a player to another team. No score moves; their pawn is removed, and they respawn.
    pub fn set_team(&mut self, player: PlayerIndex, team: Team) -> Result<(), PlayerError> {
        self.check_team(team)?;
        let state = self
            .world
            .state
            .player_mut(player)
            .filter(|state| state.role == Role::Player);
        let state = state.ok_or(PlayerError::NoSuchPlayer(player))?;
        if let Some(participant) = self.participants.get_mut(&player) {
            participant.career.home_team = None;
        }
        if state.team.replace(team) == Some(team) {
            return Ok(());
        }
        if let Some(pawn) = state.pawn {
            self.doom(pawn, Removal::TeamChanged);
        }
        self.strip_tags(player);
        self.announce_of(
            player,
            EventKind::Team {
                player,
                team: Some(team),
            },
        );
        Ok(())
    }

    /// Moves a person between playing and watching, if there is a seat. They keep their figures. One
    /// who stops playing loses their pawn, and one who starts joins the smallest team and waits as
    /// for a respawn.
    pub fn set_role(&mut self, player: PlayerIndex, role: Role) -> Result<(), PlayerError> {
        self.move_to_role(player, role, None)
    }

    /// Grants a player's own wish. Giving up a pawn in mid-round costs a life, or it would be a way
    /// to trade a wounded one for a new one.
    pub(crate) fn switch(&mut self, Switch { player, to }: Switch) -> Result<(), PlayerError> {
        let pawn = self.pawn_of(player).filter(|&pawn| self.is_alive(pawn));
        self.move_to(player, to)?;
        let is_kept = |pawn| self.is_alive(pawn) && self.pawn_of(player) == Some(pawn);
        if pawn.is_some_and(|pawn| !is_kept(pawn)) && self.is_late_in_round() {
            self.lose_life(player);
        }
        Ok(())
    }

    fn move_to(&mut self, player: PlayerIndex, to: SwitchTarget) -> Result<(), PlayerError> {
        match to {
            SwitchTarget::Role(role) => self.set_role(player, role),
            SwitchTarget::Team(team) => {
                self.check_team(team)?;
                let state = self
                    .player(player)
                    .ok_or(PlayerError::NoSuchPlayer(player))?;
                match state.role {
                    _ if state.team == Some(team) => Ok(()),
                    _ if !self.is_open_to(team, state) => Err(PlayerError::TeamClosed(team)),
                    Role::Player => self.set_team(player, team),
                    _ => self.move_to_role(player, Role::Player, Some(team)),
                }
            }
        }
    }

    /// Takes on the lobby's choice of rules, with the teams that follow from it. People are shared
    /// out before bots, so that they do not all end up on one side.
    pub(crate) fn adopt_rules(&mut self, chosen: &ChosenRules) {
        if self.state.rules == *chosen {
            return;
        }
        let mut roster: Vec<_> = self
            .staying()
            .map(|player| (player.is_bot, player.index, player.team))
            .collect();
        roster.sort_unstable();
        let mut teams: Vec<_> = roster.iter().map(|&(.., team)| team).collect();
        let (before, shares) = (self.rules().shares(), chosen.rules.shares());
        // Teams that were meant to be uneven are no start for any others.
        if before != shares && before.iter().chain(&shares).any(|&share| share != 1) {
            teams.fill(None);
        }
        regroup(&shares, &mut teams);
        let state = &mut self.world.state;
        for ((_, player, _), team) in roster.into_iter().zip(teams) {
            state
                .player_mut(player)
                .into_iter()
                .for_each(|player| player.team = team);
        }
        state.progress.team_scores = vec![0; chosen.rules.teams.into()];
        state.rules = chosen.clone();
        for player in Vec::from_iter(self.participants.keys().copied()) {
            self.forget_class(player);
        }
        self.review_classes();
    }

    /// The team for a newcomer. Where bots fill the teams, only people make one larger than another.
    pub(super) fn team_for(&self, wanted: Option<Team>, is_bot: bool) -> Option<Team> {
        let counted = self
            .staying()
            .filter(|player| is_bot || self.bots.fill == 0 || !player.is_bot);
        let shares = self.rules().shares();
        let wanted = wanted.filter(|team| {
            shares
                .get(usize::from(team.0))
                .is_some_and(|&share| share > 0)
        });
        wanted.or_else(|| smallest_team(&shares, counted.map(|player| player.team)))
    }

    fn check_team(&self, team: Team) -> Result<(), PlayerError> {
        if team.0 < self.rules().teams {
            Ok(())
        } else {
            Err(PlayerError::NoSuchTeam(team))
        }
    }

    fn move_to_role(
        &mut self,
        player: PlayerIndex,
        role: Role,
        team: Option<Team>,
    ) -> Result<(), PlayerError> {
        let seat = self
            .participants
            .get(&player)
            .filter(|_| self.link_of(player).is_some())
            .map(|person| person.seat);
        let (Some(seat), Some(state)) = (seat, self.player(player)) else {
            return Err(PlayerError::NoSuchPlayer(player));
        };
        if state.role == role {
            return Ok(());
        }
        self.sit_down(seat, role, team)?;
        let team = self.team_for(team, false).filter(|_| role == Role::Player);
        if let Some(pawn) = self.pawn_of(player) {
            self.doom(pawn, Removal::TeamChanged);
        }
        self.strip_tags(player);
        self.set_respawn(player, TickTimer::NONE);
        self.world
            .state
            .player_mut(player)
            .into_iter()
            .for_each(|state| (state.role, state.team) = (role, team));
        self.set_respawn(player, self.respawn_timer());
        self.announce_of(player, EventKind::Role { player, role, team });
        if let Some(participant) = self.participants.get_mut(&player) {
            participant.career.home_team = None;
        }
        self.join_round(player);
        self.fit_respawn(player);
        Ok(())
    }

    /// Announces a change in a match to someone of whom everyone has been told.
    pub(super) fn announce_of(&mut self, player: PlayerIndex, event: EventKind) {
        let is_known = self
            .participants
            .get(&player)
            .is_some_and(|known| known.presence == Presence::Present);
        if is_known && self.state.lobby.is_none() {
            self.announce(event);
        }
    }
}
