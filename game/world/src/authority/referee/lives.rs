//! Who is in the round: lives, waves, and those who come late or come back.

use muster_rules::{
    match_state::Phase,
    parts::LateJoin,
    player::{PlayerIndex, Role},
    scoring::Combatant,
    time::TickTimer,
};

use super::Career;
use crate::{Authority, PawnDeath, PlayerError, PlayerState};

/// What is kept of someone whose connection was lost.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    round: u16,
    state: PlayerState,
    career: Career,
}

impl Authority {
    /// Sets a player's lives for the rest of this round; `None` is no limit. One who was out and no
    /// longer is waits as for a respawn. One who is given none keeps any pawn that they have.
    pub fn set_lives(
        &mut self,
        player: PlayerIndex,
        lives: Option<u16>,
    ) -> Result<(), PlayerError> {
        let state = self
            .world
            .state
            .player_mut(player)
            .filter(|state| state.role == Role::Player);
        let state = state.ok_or(PlayerError::NoSuchPlayer(player))?;
        let was_waiting = state.is_out() && state.pawn.is_none();
        state.lives = lives;
        if state.is_out() {
            self.set_respawn(player, TickTimer::NONE);
        } else if was_waiting {
            self.set_respawn(player, self.respawn_timer());
        }
        Ok(())
    }

    /// Whether the rules let a player have a new pawn now.
    pub(crate) fn may_spawn(&self, player: PlayerIndex) -> bool {
        !self.state.intermission().is_set() && !self.player(player).is_some_and(PlayerState::is_out)
    }

    pub(crate) fn full_lives(&self) -> Option<u16> {
        Some(self.rules().flow.lives).filter(|&lives| lives > 0)
    }

    /// Takes a life for a scored death. `killer` is given only if they were an opponent.
    pub(crate) fn take_life(&mut self, victim: Combatant, killer: Option<Combatant>) {
        self.lose_life(victim.player());
        self.referee.deaths.push((victim, killer));
    }

    pub(crate) fn lose_life(&mut self, player: PlayerIndex) {
        if let Some(state) = self.world.state.player_mut(player) {
            state.lives = state.lives.map(|lives| lives.saturating_sub(1));
        }
    }

    /// Whether the round is under way, so that nobody can start it afresh.
    pub(crate) fn is_late_in_round(&self) -> bool {
        self.referee.is_contested
            && self.state.is_live(self.now)
            && self.state.round_elapsed(self.now) >= self.rules().flow.late_after_seconds
    }

    /// What follows from a pawn's removal, once its player's wait has begun.
    pub(crate) fn after_loss(&mut self, death: &PawnDeath) {
        crate::objective::drop_from(self, death.player, death.position);
        if let Some(participant) = self.participants.get_mut(&death.player) {
            participant.career.assailants.clear();
            participant.career.survived = 0;
        }
        self.fit_respawn(death.player);
    }

    /// Calls off a wait that the rules would not honour, and stretches any other to the next wave.
    pub(crate) fn fit_respawn(&mut self, player: PlayerIndex) {
        let Some(due) = self
            .player(player)
            .and_then(|player| player.respawn.ends_at())
        else {
            return;
        };
        let wave = self.now.rate.ticks(self.rules().flow.respawn_wave_seconds);
        let start = self
            .state
            .progress
            .round
            .begins_at
            .filter(|_| wave > 0 && self.state.is_live(self.now));
        if !self.may_spawn(player) {
            self.set_respawn(player, TickTimer::NONE);
        } else if let Some(start) = start {
            let ticks = due.since(start).div_ceil(wave).saturating_mul(wave);
            self.set_respawn(player, TickTimer::ending_at(start.plus(ticks)));
        }
    }

    /// Brings someone who has just begun to play into the round, as the rules have it.
    pub(crate) fn join_round(&mut self, player: PlayerIndex) {
        let record = self
            .referee
            .returning
            .take_if(|(index, _)| *index == player);
        if record.is_some_and(|(_, record)| self.resume(player, record)) {
            return;
        }
        let (is_late, late_join) = (self.is_late_in_round(), self.rules().flow.late_join);
        let state = self.world.state.player_mut(player);
        let Some(state) = state.filter(|state| is_late && state.role == Role::Player) else {
            return;
        };
        match late_join {
            LateJoin::NextRound => state.lives = Some(0),
            LateJoin::AsIfKilled => {
                self.lose_life(player);
                self.move_as_if_killed(player);
            }
            _ => {}
        }
    }

    /// All that someone needs in order to carry on where they are now.
    pub(crate) fn record_of(&self, player: PlayerIndex) -> Option<Record> {
        Some(Record {
            round: self.state.round(),
            state: self.player(player)?.clone(),
            career: self.participants.get(&player)?.career.clone(),
        })
    }

    /// Says whose record the next player with this index has, if anyone's.
    pub(crate) fn expect_back(&mut self, returning: Option<(PlayerIndex, Record)>) {
        self.referee.returning = returning;
    }

    /// Gives back someone's figures. The points of a round that has passed count only towards their total.
    pub(crate) fn restore_figures(&mut self, player: PlayerIndex, record: &Record) {
        let is_same_round = record.round == self.state.round();
        if let (Some(state), Some(participant)) = (
            self.world.state.player_mut(player),
            self.participants.get_mut(&player),
        ) {
            (state.tally, state.rounds_won) = (record.state.tally, record.state.rounds_won);
            let passed = if is_same_round {
                0
            } else {
                std::mem::take(&mut state.tally.score)
            };
            participant.career.earlier_score = record.career.earlier_score.saturating_add(passed);
            participant
                .career
                .times_picked
                .clone_from(&record.career.times_picked);
        }
    }

    /// Puts someone back in the round that they dropped out of, if that is still being played.
    fn resume(&mut self, player: PlayerIndex, record: Record) -> bool {
        let (is_playing, round) = (self.state.phase() == Phase::Playing, self.state.round());
        let (Some(state), Some(participant)) = (
            self.world.state.player_mut(player),
            self.participants.get_mut(&player),
        ) else {
            return false;
        };
        if !is_playing || record.round != round {
            return false;
        }
        // Their score decides their traits, and so what their first pawn has.
        (state.lives, state.team, state.tally) =
            (record.state.lives, record.state.team, record.state.tally);
        participant.career.home_team = record.career.home_team;
        // Someone else has been picked in their place, for a tag as for a team.
        state.tags.clone_from(&record.state.tags);
        let picks = &self.referee.picks;
        state
            .tags
            .retain(|tag| !picks.iter().any(|pick| pick.is_for(tag)));
        let team = record
            .state
            .team
            .and_then(|team| self.rules().of_team(team));
        if team.is_some_and(|team| team.picked > 0) {
            self.move_as_if_killed(player);
        }
        true
    }
}
