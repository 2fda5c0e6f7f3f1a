//! Telling Agones of the server's health and its players, on a thread that the tick never waits for.

use std::{
    sync::{
        Arc, Weak,
        atomic::{AtomicU16, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use super::sidecar::Sidecar;
use crate::{
    process::{failure::Failure, journal::say},
    server::heartbeat::Heartbeat,
};

const PERIOD: Duration = Duration::from_secs(1);
const COUNTER: &str = "players";

#[derive(Default)]
struct Occupancy {
    players: AtomicU16,
    /// 0 until there is a match.
    seats: AtomicU16,
}

/// Reports for as long as it exists.
pub(in crate::server) struct Reporter(Arc<Occupancy>);

impl Reporter {
    pub(super) fn start(heartbeat: Heartbeat) -> Result<Self, Failure> {
        let (sidecar, occupancy) = (Sidecar::from_environment()?, Arc::default());
        let shared = Arc::downgrade(&occupancy);
        let thread = thread::Builder::new().name("muster-agones".into());
        thread.spawn(move || report(&sidecar, &heartbeat, &shared))?;
        Ok(Self(occupancy))
    }

    pub fn set_players(&self, players: u16) {
        self.0.players.store(players, Relaxed);
    }

    pub(super) fn set_seats(&self, seats: u16) {
        self.0.seats.store(seats, Relaxed);
    }
}

fn report(sidecar: &Sidecar, heartbeat: &Heartbeat, occupancy: &Weak<Occupancy>) {
    let (mut health, mut counter) = (WarnOnce::default(), WarnOnce::default());
    let mut published = (0, 0);
    let read = |it: Arc<Occupancy>| (it.players.load(Relaxed), it.seats.load(Relaxed));
    while let Some((players, seats)) = occupancy.upgrade().map(read) {
        // Silence is how a server tells Agones that it is not well.
        if heartbeat.stall().is_none() {
            health.of(sidecar.health());
        }
        if (players, seats) != published
            && counter
                .of(sidecar.set_counter(COUNTER, players, seats))
                .is_some()
        {
            published = (players, seats);
        }
        thread::sleep(PERIOD);
    }
}

/// Warns once of a call that keeps failing.
#[derive(Default)]
pub(super) struct WarnOnce {
    has_warned: bool,
}

impl WarnOnce {
    pub fn of<T>(&mut self, outcome: Result<T, String>) -> Option<T> {
        let had_warned = std::mem::replace(&mut self.has_warned, outcome.is_err());
        if let (Err(error), false) = (&outcome, had_warned) {
            say(format_args!("warning: {error}"));
        }
        outcome.ok()
    }
}
