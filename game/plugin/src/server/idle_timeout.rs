//! How long a server waits for people who have left, or have not come.

use std::time::Duration;

use muster_world::{Phase, Server};

use super::{player_counts::PlayerCounts, setup::Setup};
use crate::process::journal::say;

pub(super) struct IdleTimeout {
    empty_limit: Duration,
    arrival_limit: Duration,
    /// Whether bots may play on by themselves, because they were asked to or the results are counted.
    lets_bots_play: bool,
    age: Duration,
    /// Since the last person left; `None` until one has come.
    empty_for: Option<Duration>,
}

impl IdleTimeout {
    pub fn new(setup: &Setup) -> Self {
        Self {
            empty_limit: setup.empty_limit,
            arrival_limit: setup.arrival_limit,
            lets_bots_play: setup.wait_for == 0 || setup.matches.matches.is_some(),
            age: Duration::ZERO,
            empty_for: None,
        }
    }

    /// Calls off a match that has been left to the bots.
    pub fn watch_rotation(&mut self, server: &mut Server, elapsed: Duration) {
        self.pass(elapsed, PlayerCounts::of(server).people() > 0);
        let is_playing = server.world().game_state().phase() == Phase::Playing;
        if is_playing && self.is_deserted() && !self.lets_bots_play {
            server.leave_match();
        }
    }

    /// Starts an allocated match without those who are late, and says why to stop if nobody is there.
    /// Spectators alone do not keep it going.
    pub fn watch_allocation(
        &mut self,
        server: &mut Server,
        elapsed: Duration,
    ) -> Option<&'static str> {
        let has_players = PlayerCounts::of(server).players > 0;
        self.pass(elapsed, has_players);
        let is_late = self.age >= self.arrival_limit;
        let state = server.world().game_state();
        if is_late && has_players && state.phase() == Phase::Waiting && !state.countdown().is_set()
        {
            say("Starting without those who have not come");
            server.act(|ctx| ctx.start_countdown());
        }
        match self.empty_for {
            None => is_late.then_some("Nobody has come"),
            Some(_) => self.is_deserted().then_some("Everyone has left"),
        }
    }

    fn pass(&mut self, elapsed: Duration, has_people: bool) {
        self.age += elapsed;
        self.empty_for = match has_people {
            true => Some(Duration::ZERO),
            false => self.empty_for.map(|time| time + elapsed),
        };
    }

    fn is_deserted(&self) -> bool {
        self.empty_for.is_some_and(|time| time >= self.empty_limit)
    }
}
