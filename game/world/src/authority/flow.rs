//! From waiting to the results: the gate, the warm-up, the countdown and the changes of state.

use muster_rules::{
    match_state::{IllegalMove, ImpossibleResult, MatchState, Phase, impossible_end, path_to},
    player::{PlayerIndex, Role},
    scoring::Combatant,
    time::TickTimer,
    verdict::{Winner, leader},
};

use super::{Authority, Task};
use crate::{EventKind, Opening, StateChange};

/// What the match is waiting for before it asks the mode whether to start.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Gate {
    /// Nothing: the map was opened directly, so it has no countdown and stays open after the end.
    Direct,
    /// For this many people to come.
    Gathering(u16),
    /// For those who came to be ready.
    Holding {
        people: u16,
        roster: Vec<Combatant>,
        deadline: TickTimer,
    },
    /// Nothing any more.
    Passed,
}

impl From<Opening> for Gate {
    fn from(opening: Opening) -> Self {
        match opening {
            Opening::Direct => Self::Direct,
            Opening::WaitFor(people) => Self::Gathering(people),
        }
    }
}

impl Authority {
    /// Moves the match to the next state, or aborts it. Any other move is an error.
    pub fn set_match_state(&mut self, to: MatchState) -> Result<(), IllegalMove> {
        self.state.match_state().check_move(to)?;
        self.pass_through(&[to], leader(&self.match_scores()));
        Ok(())
    }

    /// Moves forward through every state up to `phase`. Asking for the present phase does nothing,
    /// and asking for an earlier one is an error. Ending this way, the leader wins.
    pub fn set_phase(&mut self, phase: Phase) -> Result<(), IllegalMove> {
        let path = path_to(self.state.match_state(), phase)?;
        self.pass_through(&path, leader(&self.match_scores()));
        Ok(())
    }

    /// Ends a match in progress with this winner, or with none as a draw. A team that the rules lack,
    /// or a player who is not playing, is an error.
    ///
    /// In [co-op](crate::Rules::is_cooperative) any winner is a victory for all. There is no draw
    /// then, and having no winner is [a defeat](Self::end_in_defeat).
    pub fn end_match(&mut self, winner: Option<Winner>) -> Result<(), IllegalMove> {
        self.state
            .match_state()
            .check_move(MatchState::WaitingPostMatch)?;
        self.check_winner(winner).map_err(impossible_end)?;
        self.pass_through(&[MatchState::WaitingPostMatch], winner);
        Ok(())
    }

    /// Ends a match in progress as lost by everyone. It is an error unless they are
    /// [all on one side](crate::Rules::is_cooperative).
    #[doc(alias = "game_over", alias = "lose")]
    pub fn end_in_defeat(&mut self) -> Result<(), IllegalMove> {
        match self.rules().is_cooperative() {
            true => self.end_match(None),
            false => Err(impossible_end(ImpossibleResult::Shared)),
        }
    }

    pub(super) fn check_winner(&self, winner: Option<Winner>) -> Result<(), ImpossibleResult> {
        let is_missing = |winner: &Winner| match *winner {
            Winner::Team(team) => team.0 >= self.rules().teams,
            Winner::Player(player) => self.player(player).is_none_or(|it| it.role != Role::Player),
        };
        let missing = winner.filter(is_missing);
        missing.map_or(Ok(()), |winner| Err(ImpossibleResult::Winner(winner)))
    }

    /// Lets players move and fight, for no score, for this many seconds; afterwards everyone is
    /// restarted. It does nothing a second time, or once the count has started. Hold the start back
    /// meanwhile with [`Mode::ready_to_start`](crate::Mode::ready_to_start).
    pub fn begin_warm_up(&mut self, seconds: f32) {
        if self.may_start_count() && !self.state.warm_up().is_set() {
            self.world.state.progress.warm_up = TickTimer::from_seconds(self.now, seconds);
        }
    }

    /// Starts the count without waiting for anyone, or the match itself where there is no count.
    /// It does nothing a second time.
    pub fn start_countdown(&mut self) {
        if !self.may_start_count() {
            return;
        }
        self.end_warm_up();
        let ticks = self.now.rate.ticks(self.rules().countdown_seconds);
        if ticks == 0 || self.gate == Gate::Direct {
            return self.begin_playing();
        }
        let ends_at = self.now.tick.plus(ticks);
        self.world.state.progress.countdown = TickTimer::ending_at(ends_at);
        self.announce(EventKind::Countdown { ends_at });
    }

    pub(super) fn may_start_count(&self) -> bool {
        self.state.phase() == Phase::Waiting && !self.state.countdown().is_set()
    }

    pub(super) fn begin_playing(&mut self) {
        let path = path_to(self.state.match_state(), Phase::Playing);
        self.pass_through(&path.unwrap_or_default(), None);
    }

    /// Whether the players are gathered and ready, or have been waited for long enough.
    pub(super) fn pass_gate(&mut self) -> bool {
        if let Gate::Gathering(people) = self.gate {
            let roster: Vec<_> = self.people().map(|player| player.combatant()).collect();
            if roster.len() >= people.into() {
                let deadline =
                    TickTimer::from_seconds(self.now, self.map().settings().longest_wait);
                self.gate = Gate::Holding {
                    people,
                    roster,
                    deadline,
                };
            }
        }
        if let Gate::Holding {
            people,
            roster,
            deadline,
        } = &self.gate
        {
            let is_listed =
                |player: &&crate::PlayerState| roster.iter().any(|one| one.is(player.combatant()));
            let remaining: Vec<PlayerIndex> = self
                .people()
                .filter(is_listed)
                .map(|player| player.index)
                .collect();
            if remaining.is_empty() && *people > 0 {
                self.gate = Gate::Gathering(*people);
            } else if deadline.expired(self.now)
                || remaining.iter().all(|&player| self.is_ready(player))
            {
                self.gate = Gate::Passed;
            }
        }
        matches!(self.gate, Gate::Direct | Gate::Passed)
    }

    /// Whether the rules have the players that they need, and have had their warm-up.
    pub(super) fn is_warmed_up(&mut self) -> bool {
        let (fewest, seconds) = (
            self.rules().flow.fewest_players,
            self.rules().flow.warm_up_seconds,
        );
        if self.gate != Gate::Direct && self.staying().count() < fewest.into() {
            return false;
        }
        if seconds > 0.0 {
            self.begin_warm_up(seconds);
        }
        seconds <= 0.0 || self.state.warm_up().expired(self.now)
    }

    fn end_warm_up(&mut self) {
        if std::mem::take(&mut self.world.state.progress.warm_up).is_set() {
            let in_play = self
                .players()
                .iter()
                .filter(|player| player.role == Role::Player);
            let in_play = in_play.filter(|player| player.pawn.is_some() || player.respawn.is_set());
            let in_play: Vec<_> = in_play.map(|player| player.index).collect();
            self.reset_logic();
            self.restarts.extend(in_play);
            crate::objective::reset(self);
        }
    }

    /// Makes moves that are known to be legal. `winner` counts only if one of them ends the match.
    pub(crate) fn pass_through(&mut self, path: &[MatchState], winner: Option<Winner>) {
        let phase = self.state.phase();
        for &to in path {
            let from = std::mem::replace(&mut self.world.state.progress.state, to);
            self.announce(EventKind::State { from, to });
            self.tasks
                .push_back(Task::StateChanged(StateChange { from, to }));
            match to {
                MatchState::InProgress => self.start_clocks(),
                MatchState::WaitingPostMatch => self.publish_results(winner),
                MatchState::Aborted => self.stop_clocks(),
                _ => {}
            }
        }
        if self.state.phase() != phase {
            self.announce(EventKind::Phase(self.state.phase()));
        }
    }

    fn start_clocks(&mut self) {
        self.end_warm_up();
        let now = self.now;
        let progress = &mut self.world.state.progress;
        progress.started_at = Some(now.tick);
        if progress.countdown.is_running(now) {
            progress.countdown = TickTimer::ending_at(now.tick);
        }

        self.participants
            .values_mut()
            .for_each(|player| player.attacker = None);
        self.open_round(now.tick);
    }

    fn stop_clocks(&mut self) {
        let (now, delay) = (self.now, self.map().settings().return_delay);
        let progress = &mut self.world.state.progress;
        progress.ended_at = Some(now.tick);
        progress.round.intermission = TickTimer::NONE;
        if self.gate != Gate::Direct {
            progress.departure = TickTimer::from_seconds(now, delay);
        }
        for player in self.participants.keys() {
            if let Some(player) = self.world.state.player_mut(*player) {
                player.respawn = TickTimer::NONE;
            }
        }
    }

    fn publish_results(&mut self, winner: Option<Winner>) {
        self.stop_clocks();
        let results = self.results(winner);
        self.world.state.progress.results = Some(results.clone());
        self.announce(EventKind::Results(results));
        self.raise(crate::Signal::new("match_ends"));
    }
}
