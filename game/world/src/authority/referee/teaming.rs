//! Moving players between teams as the rules say: by a pick, by a death, and for balance.

use muster_rules::{
    match_state::Phase,
    parts::TeamBalance,
    player::PlayerIndex,
    scoring::Combatant,
    teams::{Team, short_team, team_sizes},
};

use crate::{Authority, EventKind, PlayerState};

impl Authority {
    /// Makes the changes that the deaths so far call for, and fills the teams that are picked.
    pub(crate) fn change_teams(&mut self) {
        self.note_contest();
        let deaths = std::mem::take(&mut self.referee.deaths);
        if self.state.phase() != Phase::Playing || self.state.intermission().is_set() {
            return;
        }
        if self.rules().moves_players() {
            for &(victim, _) in &deaths {
                let next = victim
                    .team()
                    .and_then(|team| self.rules().team_after_death(team));
                self.convert_if_here(victim, next);
            }
            // Afterwards, so that a killer who has died on the same tick still gets the place.
            for &(victim, killer) in &deaths {
                let is_open = |&team: &Team| {
                    self.rules()
                        .of_team(team)
                        .is_some_and(|team| team.killer_joins)
                };
                let team = victim.team().filter(is_open);
                killer
                    .into_iter()
                    .for_each(|killer| self.convert_if_here(killer, team));
            }
            self.pick_players();
        } else if self.full_lives().is_none() {
            for (victim, _) in deaths {
                if self.is_still_here(victim) {
                    self.balance(victim.player());
                }
            }
        }
    }

    /// The team that a player has when the rules have not moved them.
    pub(crate) fn home_team(&self, player: PlayerIndex) -> Option<Team> {
        let home = self.participants.get(&player)?.career.home_team;
        home.or(self.player(player)?.team)
    }

    /// Whether the rules let a player choose `team`.
    pub(crate) fn is_open_to(&self, team: Team, player: &PlayerState) -> bool {
        let (rules, shares) = (self.rules(), self.rules().shares());
        if player.team == Some(team) {
            return true;
        }
        if shares.get(usize::from(team.0)) == Some(&0)
            || rules.moves_players() && self.state.phase() == Phase::Playing
        {
            return false;
        }
        // Bots that fill the teams make up for any switch, so only people are counted then.
        let counted = self
            .staying()
            .filter(|other| other.index != player.index && (self.bots.fill == 0 || !other.is_bot));
        let sizes = team_sizes(
            shares.len(),
            counted.map(|other| other.team).chain([Some(team)]),
        );
        rules.team_balance == TeamBalance::OnJoin || short_team(&shares, &sizes, team).is_none()
    }

    /// For someone who has not spawned yet.
    pub(super) fn move_as_if_killed(&mut self, player: PlayerIndex) {
        let team = self.player(player).and_then(|player| player.team);
        if let Some(next) = team.and_then(|team| self.rules().team_after_death(team)) {
            self.convert(player, next);
        }
    }

    /// Undoes the moves of the last round, and evens the teams out if the rules ask for that.
    pub(super) fn regather_teams(&mut self) {
        let players: Vec<_> = self.staying().rev().map(|player| player.index).collect();
        for &player in &players {
            let home = self
                .participants
                .get_mut(&player)
                .and_then(|one| one.career.home_team.take());
            home.into_iter()
                .for_each(|home| _ = self.set_team(player, home));
        }
        if !self.rules().moves_players() {
            players.into_iter().for_each(|player| self.balance(player));
        }
    }

    /// Brings each picked team up to its size, from those who have been picked least often. The
    /// other teams keep one player between them.
    pub(super) fn pick_players(&mut self) {
        for team in self.rules().all_teams() {
            let wanted = self
                .rules()
                .of_team(team)
                .map_or(0, |team| usize::from(team.picked));
            for _ in self
                .staying()
                .filter(|player| player.team == Some(team))
                .count()..wanted
            {
                let is_free = |team| {
                    self.rules()
                        .of_team(team)
                        .is_none_or(|team| team.picked == 0)
                };
                let free = self
                    .staying()
                    .filter(|player| !player.is_out() && player.team.is_some_and(is_free));
                let free: Vec<_> = free.map(|player| player.index).collect();
                let picked = (free.len() > 1).then(|| self.pick_fairly("", &free));
                let Some(player) = picked.flatten() else {
                    break;
                };
                self.convert(player, team);
                if let Some(pawn) = self.pawn_of(player) {
                    self.doom(pawn, crate::Removal::TeamChanged);
                }
                self.restart(player);
            }
        }
    }

    /// One at random of the `candidates` who have been picked for this `purpose` least often.
    pub(super) fn pick_fairly(
        &mut self,
        purpose: &str,
        candidates: &[PlayerIndex],
    ) -> Option<PlayerIndex> {
        let turns = |player: &PlayerIndex| {
            let one = self.participants.get(player);
            *one.and_then(|one| one.career.times_picked.get(purpose))
                .unwrap_or(&0)
        };
        let fewest = candidates.iter().map(turns).min()?;
        let due = candidates.iter().filter(|player| turns(player) == fewest);
        let player = *self.referee.random.pick(&Vec::from_iter(due.copied()))?;
        // A newcomer draws level with one turn, and is not picked until they have had as many as the rest.
        let others = candidates.iter().filter(|&&other| other != player);
        let count = fewest
            .saturating_add(1)
            .max(others.map(turns).min().unwrap_or(0));
        let career = &mut self.participants.get_mut(&player)?.career;
        career.times_picked.insert(purpose.into(), count);
        Some(player)
    }

    fn convert_if_here(&mut self, one: Combatant, team: Option<Team>) {
        if let Some(team) = team.filter(|_| self.is_still_here(one)) {
            self.convert(one.player(), team);
        }
    }

    /// Moves a player for the rest of the round. They keep their pawn, but not what it carries.
    pub(crate) fn convert(&mut self, player: PlayerIndex, team: Team) {
        let Some(old) = self
            .player(player)
            .and_then(|state| state.team)
            .filter(|&old| old != team)
        else {
            return;
        };
        self.drop_item(player);
        if let (Some(state), Some(participant)) = (
            self.world.state.player_mut(player),
            self.participants.get_mut(&player),
        ) {
            state.team = Some(team);
            participant.career.home_team.get_or_insert(old);
        }
        self.announce_of(
            player,
            EventKind::Team {
                player,
                team: Some(team),
            },
        );
    }

    /// Moves a player who has no pawn, if their team is too large. Where bots fill the teams, they see to that.
    fn balance(&mut self, player: PlayerIndex) {
        let is_free = self
            .participants
            .get(&player)
            .is_some_and(|one| !one.career.has_fixed_team);
        if self.rules().team_balance != TeamBalance::Always
            || self.bots.fill > 0
            || !is_free
            || self.pawn_of(player).is_some()
        {
            return;
        }
        let shares = self.rules().shares();
        let sizes = team_sizes(shares.len(), self.staying().map(|player| player.team));
        let from = self.player(player).and_then(|player| player.team);
        if let Some(team) = from.and_then(|from| short_team(&shares, &sizes, from)) {
            _ = self.set_team(player, team);
        }
    }
}
