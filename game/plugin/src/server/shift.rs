//! A dedicated server's loop, from listening to its last goodbye.

use std::time::{Duration, Instant};

use muster_world::{MatchState, Server};

use super::{
    agones::Reporter,
    bans::BanList,
    census::Census,
    console::{Console, Then},
    input::Input,
    metrics::Metrics,
    pulse::Pulse,
    rotation::Rotation,
    setup::Setup,
    vigil::Vigil,
};
use crate::{
    process::{failure::Failure, interrupt::Interrupt, journal::say},
    session::Runner,
};

/// The time between ticks while there is nobody to tick for, and so the most that a visitor waits.
const DOZE: Duration = Duration::from_millis(100);
const SAMPLE_PERIOD: Duration = Duration::from_millis(250);
/// For players to read why it ends, and the results. Windows allows a closed console 5 s in all.
const FAREWELL: Duration = Duration::from_secs(2);

pub(super) struct Shift<'a> {
    pub setup: &'a Setup,
    pub rotation: Rotation,
    pub bans: BanList,
    pub metrics: Metrics,
    pub pulse: Pulse,
    /// Only in a fleet.
    pub reporter: Option<&'a Reporter>,
}

impl Shift<'_> {
    pub fn run(mut self, mut session: Runner, interrupt: &Interrupt) -> Result<(), Failure> {
        let (input, mut vigil) = (Input::open()?, Vigil::new(self.setup));
        let (mut last, mut next_sample) = (Instant::now(), Instant::now());
        let mut leaves_at: Option<Instant> = None;
        if let Some(server) = session.server_mut() {
            self.bans.enforce(server);
            if self.reporter.is_some() {
                server.end_after_this_match();
            }
        }
        while !session.is_over() && leaves_at.is_none_or(|time| last < time) {
            let until_tick = session.until_next_update();
            let Some(server) = session.server_mut() else {
                break;
            };
            self.rotation.feed(server);
            let dozes = leaves_at.is_none() && self.may_doze(server);
            let pause = if dozes { DOZE } else { until_tick };
            let line = input.wait(pause.saturating_sub(last.elapsed()));
            let now = Instant::now();
            let elapsed = now - std::mem::replace(&mut last, now);

            // Before the console, which may kick someone whom the vigil has yet to see.
            let given_up = match self.reporter {
                _ if leaves_at.is_some() => None,
                Some(_) => vigil.watch_allocation(server, elapsed),
                None => {
                    vigil.watch_rotation(server, elapsed);
                    None
                }
            };
            let is_told = line.is_some_and(|line| self.console(server).obey(&line) == Then::Quit);
            if leaves_at.is_none() {
                let is_asked = is_told || interrupt.has_come();
                let reason = is_asked.then_some("Asked to stop").or(given_up);

                leaves_at = reason.map(|reason| now + bid_farewell(server, reason));
            }
            if now >= next_sample {
                next_sample = now + SAMPLE_PERIOD;
                self.metrics.sample(server);
                if let Some(reporter) = self.reporter {
                    reporter.set_players(Census::of(server).players);
                }
            }
            self.advance(&mut session, elapsed, dozes);
        }
        session.finish()
    }

    fn advance(&self, session: &mut Runner, elapsed: Duration, dozes: bool) {
        let tick = |session: &mut Runner| Some(session.server_mut()?.world().now().tick);
        let (before, began) = (tick(session), Instant::now());
        if dozes {
            session.doze(elapsed);
        } else {
            session.update(elapsed);
        }
        if let Some((after, before)) = tick(session).zip(before) {
            self.metrics.time(after.since(before), began.elapsed());
        }
        for event in session.events() {
            self.metrics.count(event);
        }
        self.pulse.beat();
    }

    /// Whether the match can only begin when someone comes, and nobody is even at the door.
    fn may_doze(&self, server: &Server) -> bool {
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
            bans: &mut self.bans,
        }
    }
}

/// Ends the match, and gives the time for which the server should stay.
fn bid_farewell(server: &mut Server, reason: &str) -> Duration {
    say(reason);
    server.notify("The server is shutting down");
    server.stop_match();
    server.end_after_this_match();
    match Census::of(server).people() {
        0 => Duration::ZERO,
        _ => FAREWELL,
    }
}
