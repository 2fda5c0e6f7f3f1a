//! From the end of one round to the start of the next, and the results of them all.

use muster_rules::{
    match_state::MatchState,
    player::PlayerIndex,
    rules::Tie,
    teams::Team,
    time::{Tick, TickTimer},
    verdict::{Outcome, Winner, leader},
};

use crate::{
    Authority, DecidedBy, EventKind, PlayerState, Removal, Results, RoundEnd,
    authority::{Gate, Task},
    game_state::Round,
};

impl Authority {
    /// Ends the round with this winner, or with none as a draw, which in co-op is a defeat. Without
    /// rounds that ends the match. It does nothing unless a round is being played, and only warns
    /// of a winner that [cannot exist](Self::end_match).
    pub fn end_round(&mut self, winner: Option<Winner>) {
        match self.check_winner(winner) {
            _ if !self.state.is_live(self.now) => {}
            Ok(()) => self.close_round(winner, DecidedBy::Mode),
            Err(fault) => self.warn(format!("the round goes on, since {fault}")),
        }
    }

    /// Starts the clocks of a round whose play begins on `begins_at`, and picks its teams.
    pub(crate) fn open_round(&mut self, begins_at: Tick) {
        let (rate, limit) = (self.now.rate, self.rules().time_limit_seconds);
        let progress = &mut self.world.state.progress;
        progress.round.begins_at = Some(begins_at);
        if limit > 0.0 {
            progress.time_limit = TickTimer::ending_at(begins_at.plus(rate.ticks(limit)));
        }
        self.reset_logic();
        self.referee.is_contested = false;
        self.referee.deaths.clear();
        self.clear_tags();
        self.restore_classes();
        crate::objective::start_round(self, begins_at);
        self.pick_players();
        self.note_contest();
        let number = self.state.round();
        if self.rules().flow.rounds > 0 {
            self.announce(EventKind::RoundSetUp { number, begins_at });
        }
        self.tasks.push_back(Task::RoundStarted);
    }

    /// Removes every pawn, so that none is in the way of the next round's.
    pub(crate) fn clear_field(&mut self) {
        let pawns: Vec<_> = self
            .players()
            .iter()
            .filter_map(|player| player.pawn)
            .collect();
        pawns
            .into_iter()
            .for_each(|pawn| self.doom(pawn, Removal::RoundEnded));
    }

    /// Sets everything up afresh, and counts down.
    pub(crate) fn next_round(&mut self) {
        let (lives, earlier) = (self.full_lives(), self.state.round());
        for (&index, participant) in &mut self.participants {
            // Its spawns are first spawns: where anyone was in the last round says nothing.
            participant.last_position = None;
            if let Some(state) = self.world.state.player_mut(index) {
                let career = &mut participant.career;
                career.earlier_score = career.earlier_score.saturating_add(state.tally.score);
                (state.tally.score, state.lives) = (0, lives);
            }
        }
        let sides: Vec<_> = self
            .starts
            .iter()
            .map(|start| start.team.map(|team| self.state.side_of(team)))
            .collect();
        let progress = &mut self.world.state.progress;
        progress.round = Round {
            earlier,
            ..Round::default()
        };
        progress.team_scores.fill(0);
        for (start, side) in self.starts.iter_mut().zip(sides) {
            start.team = side.map(|side| self.world.state.team_on(side));
        }
        self.regather_teams();
        crate::objective::turn_round(self);

        let count = self.now.rate.ticks(self.rules().countdown_seconds);
        let ends_at = self
            .now
            .tick
            .plus(if self.gate == Gate::Direct { 0 } else { count });
        if ends_at > self.now.tick {
            self.world.state.progress.countdown = TickTimer::ending_at(ends_at);
            self.announce(EventKind::Countdown { ends_at });
        }
        self.open_round(ends_at);
        let playing: Vec<PlayerIndex> = self.staying().map(|player| player.index).collect();
        self.restarts.extend(playing);
    }

    /// The results as they stand. After rounds, a contender's score is the rounds that they won, and
    /// any other player's is their points in all of them.
    pub(crate) fn results(&self, winner: Option<Winner>) -> Results {
        let (rules, state) = (self.rules(), &self.state);
        let has_rounds = rules.flow.rounds > 0;
        let scores_are_rounds = has_rounds && rules.players_contend();
        let score = |player: &PlayerState| match scores_are_rounds {
            true => player.rounds_won.into(),
            false => self.total_points(player),
        };
        let rounds_won = |team| state.rounds_won(Winner::Team(team)).into();
        Results {
            winner: winner.map(|winner| state.with_allies(winner)),
            outcome: rules.is_cooperative().then_some(match winner {
                Some(_) => Outcome::Victory,
                None => Outcome::Defeat,
            }),
            decided_by: state.progress.round.decided_by.unwrap_or(DecidedBy::Mode),
            team_scores: match has_rounds && !rules.players_contend() {
                true => rules.all_teams().map(rounds_won).collect(),
                false => state.team_scores().to_vec(),
            },
            standings: state.standings_by(score),
            players_contend: rules.players_contend() || rules.is_won_on_points(),
            scores_are_rounds,
            statistics: rules.statistics(),
            rounds: if has_rounds { state.round() } else { 0 },
            teams: rules
                .all_teams()
                .map(|team| rules.team_look(team))
                .collect(),
        }
    }

    /// Those who can win the match, each with what it is judged by.
    pub(crate) fn match_scores(&self) -> Vec<(Winner, i32)> {
        if !self.rules().is_won_on_points() {
            return self.state.contenders_over_rounds();
        }
        self.staying()
            .map(|player| (Winner::Player(player.index), self.total_points(player)))
            .collect()
    }

    fn total_points(&self, player: &PlayerState) -> i32 {
        let participant = self.participants.get(&player.index);
        let earlier = participant.map_or(0, |one| one.career.earlier_score);
        player.tally.score.saturating_add(earlier)
    }

    pub(super) fn close_round(&mut self, winner: Option<Winner>, decided_by: DecidedBy) {
        let (now, flow) = (self.now, self.rules().flow.clone());
        let winner = winner.map(|winner| self.state.with_allies(winner));
        let end = RoundEnd {
            number: self.state.round(),
            winner,
            side: match winner {
                Some(Winner::Team(team)) => Some(self.state.side_of(team)),
                _ => None,
            },
            decided_by,
        };
        self.tasks.push_back(Task::RoundEnded(end));
        self.raise(crate::Signal::new("round_ends"));
        let state = &mut self.world.state;
        (state.progress.round.winner, state.progress.round.ended_at) = (winner, Some(now.tick));
        state.progress.round.decided_by = Some(decided_by);
        if flow.rounds == 0 {
            return self.pass_through(&[MatchState::WaitingPostMatch], winner);
        }
        let won = match winner {
            Some(Winner::Team(team)) => {
                let progress = &mut state.progress;
                progress.team_rounds.resize(progress.team_scores.len(), 0);
                progress.team_rounds.get_mut(usize::from(team.0))
            }
            Some(Winner::Player(player)) => state
                .player_mut(player)
                .map(|player| &mut player.rounds_won),
            None => None,
        };
        won.into_iter().for_each(|won| *won = won.saturating_add(1));
        self.announce(EventKind::Round(end));

        let result = match self.rules().is_cooperative() {
            true => self.shared_result(),
            false => self.contested_result(),
        };
        if let Some(winner) = result {
            return self.pass_through(&[MatchState::WaitingPostMatch], winner);
        }
        let progress = &mut self.world.state.progress;
        progress.round.intermission = TickTimer::from_seconds(now, flow.intermission_seconds);
        (progress.sudden_death, progress.time_limit) = (false, TickTimer::NONE);
        let waiting: Vec<_> = self.staying().map(|player| player.index).collect();
        waiting
            .into_iter()
            .for_each(|player| self.set_respawn(player, TickTimer::NONE));
    }

    /// The match's winner, or the lack of one, if the round that has just ended was its last.
    fn contested_result(&self) -> Option<Option<Winner>> {
        let flow = &self.rules().flow;
        let (wins, scores) = (self.state.contenders_over_rounds(), self.match_scores());
        let is_won = flow.rounds_to_win > 0
            && wins
                .iter()
                .any(|&(_, won)| won >= flow.rounds_to_win.into());
        let plays_on =
            leader(&scores).is_none() && self.rules().tie == Tie::SuddenDeath && !scores.is_empty();
        ((is_won || self.state.round() >= flow.rounds) && !plays_on).then(|| leader(&scores))
    }

    /// The same in co-op, where it takes `rounds_to_win`, or else more than half of the rounds.
    fn shared_result(&self) -> Option<Option<Winner>> {
        let (flow, side) = (&self.rules().flow, Winner::Team(Team(0)));
        let won = self.state.rounds_won(side);
        let left = flow.rounds.saturating_sub(self.state.round());
        match flow.rounds_to_win {
            0 => (left == 0).then(|| (won > flow.rounds / 2).then_some(side)),
            needed if won >= needed => Some(Some(side)),
            needed => (won.saturating_add(left) < needed).then_some(None),
        }
    }
}
