//! The session's bots: those that the host asks for, which travel with it and make room for people.

use muster_rules::{
    match_state::Phase,
    player::{PlayerIndex, Role},
    teams::Team,
};

use super::Authority;
use crate::{LeaveReason, NewPlayer, PlayerError, PlayerState};

/// How many bots the session wants, apart from any that the mode adds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BotQuota {
    /// In all, as far as there are seats.
    pub wanted: u16,
    /// Unless 0, as many as bring the side with the largest share to this size, and `wanted` follows.
    pub fill: u16,
}

/// A player's part in the round. The bot with the least is the one to give up its seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stake {
    Out,
    Usual,
    /// On a team that loses the round once it is empty, and that nobody comes back to.
    Standing,
    /// Carries an item, or would have to be replaced by a pick.
    Pivotal,
}

impl Authority {
    /// Seats and dismisses the session's bots until there are as many as it wants.
    pub(crate) fn keep_bots(&mut self) {
        if self.state.phase() == Phase::Over {
            return;
        }
        let seats = usize::from(self.seats.limits().players);
        if self.bots.fill == 0 {
            let bots = self
                .staying()
                .filter(|player| self.is_session_bot(player.index))
                .count();
            let others = self.staying().count() - bots;
            self.resize(
                |_| true,
                None,
                seats.min(others + usize::from(self.bots.wanted)),
            );
            return;
        }
        let teams = self.rules().teams;
        let size = usize::from(self.bots.fill).min(seats / usize::from(teams.max(1)));
        let shares = self.rules().shares();
        if teams == 0 || self.rules().moves_players() {
            self.resize(|_| true, None, size * shares.len().max(1));
        } else {
            let largest = usize::from(shares.iter().copied().max().unwrap_or(1).max(1));
            for (team, share) in (0..teams).map(Team).zip(shares) {
                let size = (size * usize::from(share)).div_ceil(largest);
                self.resize(|player| player.team == Some(team), Some(team), size);
            }
        }
        // With too many people on one side, full teams are more than a smaller map has seats for.
        self.resize(|_| true, None, self.staying().count().min(seats));
        self.bots.wanted = self
            .staying()
            .filter(|player| self.is_session_bot(player.index))
            .count() as u16;
    }

    pub(crate) fn add_session_bot(&mut self, new: NewPlayer) -> Result<(), PlayerError> {
        let bot = self.add_bot(new)?;
        self.participants
            .get_mut(&bot)
            .into_iter()
            .for_each(|bot| bot.is_session_bot = true);
        Ok(())
    }

    pub(crate) fn is_session_bot(&self, player: PlayerIndex) -> bool {
        self.participants
            .get(&player)
            .is_some_and(|player| player.is_session_bot)
    }

    /// Those who play and are not on their way out.
    pub(crate) fn staying(&self) -> impl DoubleEndedIterator<Item = &PlayerState> {
        self.players()
            .iter()
            .filter(|player| player.role == Role::Player && self.is_present(player.index))
    }

    /// How much the round would change if this player left it.
    pub(super) fn stake_of(&self, player: &PlayerState) -> Stake {
        let team = player.team.and_then(|team| self.rules().of_team(team));
        let was_picked = team.is_some_and(|team| {
            let members = self.staying().filter(|other| other.team == player.team);
            members.count() <= team.picked.into()
        });
        if player.is_out() {
            Stake::Out
        } else if was_picked || self.carried_by(player.index).is_some() {
            Stake::Pivotal
        } else if self.rules().flow.last_standing
            && player
                .team
                .and_then(|team| self.rules().team_after_death(team))
                .is_some()
        {
            Stake::Standing
        } else {
            Stake::Usual
        }
    }

    /// Brings a group of players to `size`, as far as bots alone can.
    fn resize(
        &mut self,
        is_member: impl Fn(&PlayerState) -> bool,
        team: Option<Team>,
        size: usize,
    ) {
        let members = self.staying().filter(|player| is_member(player)).count();
        let bots = self
            .staying()
            .rev()
            .filter(|player| is_member(player) && self.is_session_bot(player.index));
        let mut bots: Vec<_> = bots.collect();
        bots.sort_by_key(|bot| self.stake_of(bot));
        let surplus: Vec<_> = bots
            .into_iter()
            .take(members.saturating_sub(size))
            .map(|bot| bot.index)
            .collect();
        surplus
            .into_iter()
            .for_each(|bot| self.dismiss(bot, LeaveReason::GaveUpSeat));
        // A seat that is not free yet is tried again on the next tick.
        _ = (members..size).try_for_each(|_| {
            self.add_session_bot(NewPlayer {
                team,
                ..NewPlayer::default()
            })
        });
    }
}
