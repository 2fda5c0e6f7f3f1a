//! A dedicated server's loop, from listening to its last goodbye.

use std::time::{Duration, Instant};

use muster_world::{MatchState, Server, TickRate};

use super::{
    agones::Reporter,
    bans::BanList,
    console::{Console, Input, RecentNames},
    heartbeat::Heartbeat,
    idle_timeout::IdleTimeout,
    metrics::Metrics,
    player_counts::PlayerCounts,
    rotation::Rotation,
    setup::Setup,
};
use crate::{
    process::{failure::Failure, interrupt::Interrupt, journal::say},
    session::{
        Runner,
        overload::{MAX_BACKLOG, Overload},
    },
};

/// The time between ticks while there is nobody to tick for, and so the most that a visitor waits.
const IDLE_PERIOD: Duration = Duration::from_millis(100);
const SAMPLE_PERIOD: Duration = Duration::from_millis(250);
/// For players to read why it ends, and the results. Windows allows a closed console 5 s in all.
const SHUTDOWN_DELAY: Duration = Duration::from_secs(2);

pub(super) struct ServerLoop<'a> {
    pub setup: &'a Setup,
    pub rotation: Rotation,
    pub bans: BanList,
    pub metrics: Metrics,
    pub heartbeat: Heartbeat,
    pub recent_names: RecentNames,
    /// Only in a fleet.
    pub reporter: Option<&'a Reporter>,
}

impl ServerLoop<'_> {
    /// A turn of the loop runs one tick at most. However far behind the server is, it heeds its console
    /// and its signals between any two, and shows that it is alive.
    pub fn run(mut self, mut session: Runner, interrupt: &Interrupt) -> Result<(), Failure> {
        let (input, mut idle_timeout) = (Input::open()?, IdleTimeout::new(self.setup));
        let mut clock = TickClock::new(self.setup.matches.tick_rate.unwrap_or_default());
        let (mut last, mut next_sample) = (Instant::now(), Instant::now());
        let mut leaves_at: Option<Instant> = None;
        if let Some(server) = session.server_mut().filter(|_| self.reporter.is_some()) {
            server.end_after_this_match();
        }
        while !session.is_over() && leaves_at.is_none_or(|time| last < time) {
            let Some(server) = session.server_mut() else {
                break;
            };
            self.rotation.feed(server);
            let is_idle = leaves_at.is_none() && self.is_idle(server);
            let line = input.wait(
                clock
                    .until_next_tick(is_idle)
                    .saturating_sub(last.elapsed()),
            );
            let now = Instant::now();
            let elapsed = now - std::mem::replace(&mut last, now);

            // Before the console, which may kick someone whom the timeout has yet to see.
            let given_up = match self.reporter {
                _ if leaves_at.is_some() => None,
                Some(_) => idle_timeout.watch_allocation(server, elapsed),
                None => {
                    idle_timeout.watch_rotation(server, elapsed);
                    None
                }
            };
            let is_told = line.is_some_and(|line| self.console(server).execute(&line).is_break());
            self.bans.enforce(server);
            if leaves_at.is_none() {
                let is_asked = is_told || interrupt.has_come();
                let reason = is_asked.then_some("Asked to stop").or(given_up);
                leaves_at = reason.map(|reason| now + begin_shutdown(server, reason));
            }
            if now >= next_sample {
                next_sample = now + SAMPLE_PERIOD;
                self.metrics.sample(server);
                self.metrics.sample_losses(clock.dropped_ticks());
                if let Some(reporter) = self.reporter {
                    reporter.set_players(PlayerCounts::of(server).players);
                }
            }
            if let Some(since_last_tick) = clock.advance(elapsed, is_idle) {
                self.tick(&mut session, since_last_tick);
            }
        }
        session.finish()
    }

    fn tick(&mut self, session: &mut Runner, since_last_tick: Duration) {
        let began = Instant::now();
        session.doze(since_last_tick);
        self.metrics.time_tick(began.elapsed());
        for event in session.events() {
            self.metrics.count(event);
            self.recent_names.note(event);
        }
        self.heartbeat.beat();
    }

    /// Whether the match can only begin when someone comes, and nobody is even connecting.
    fn is_idle(&self, server: &Server) -> bool {
        let state = server.world().game_state();
        self.setup.wait_for > 0
            && server.is_unattended()
            && state.match_state() == MatchState::WaitingToStart
            && !state.countdown().is_set()
    }

    fn console<'a>(&'a mut self, server: &'a mut Server) -> Console<'a> {
        Console {
            name: &self.setup.name,
            server,
            rotation: &mut self.rotation,
            bans: &self.bans,
            recent_names: &self.recent_names,
        }
    }
}

/// Says when a tick is due.
struct TickClock {
    rate: TickRate,
    /// The time that has passed and is still to be played.
    backlog: Duration,
    since_last_tick: Duration,
    overload: Overload,
}

impl TickClock {
    fn new(rate: TickRate) -> Self {
        Self {
            rate,
            backlog: Duration::ZERO,
            since_last_tick: Duration::ZERO,
            overload: Overload::default(),
        }
    }

    fn until_next_tick(&self, is_idle: bool) -> Duration {
        match is_idle {
            true => IDLE_PERIOD,
            false => self.rate.period().saturating_sub(self.backlog),
        }
    }

    /// If a tick is due, the time since the last. An idle server ticks whenever it wakes, and owes nothing.
    fn advance(&mut self, elapsed: Duration, is_idle: bool) -> Option<Duration> {
        let period = self.rate.period();
        let owed = if is_idle {
            period
        } else {
            self.backlog + elapsed
        };
        self.backlog = owed.min(MAX_BACKLOG);
        self.overload
            .record(elapsed, owed - self.backlog, self.rate);
        self.since_last_tick += elapsed;
        self.backlog = self.backlog.checked_sub(period)?;
        Some(std::mem::take(&mut self.since_last_tick))
    }

    fn dropped_ticks(&self) -> u64 {
        self.overload.dropped_ticks(self.rate)
    }
}

/// Ends the match, and gives the time for which the server should stay.
fn begin_shutdown(server: &mut Server, reason: &str) -> Duration {
    say(reason);
    server.notify("The server is shutting down");
    server.stop_match();
    server.end_after_this_match();
    match PlayerCounts::of(server).people() {
        0 => Duration::ZERO,
        _ => SHUTDOWN_DELAY,
    }
}
