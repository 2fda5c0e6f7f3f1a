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
    server::pulse::Pulse,
};

const PERIOD: Duration = Duration::from_secs(1);
const COUNTER: &str = "players";

#[derive(Default)]
struct Figures {
    players: AtomicU16,
    /// 0 until there is a match.
    seats: AtomicU16,
}

/// Reports for as long as it exists.
pub(in crate::server) struct Reporter(Arc<Figures>);

impl Reporter {
    pub(super) fn start(pulse: Pulse) -> Result<Self, Failure> {
        let (sidecar, figures) = (Sidecar::from_environment()?, Arc::default());
        let shared = Arc::downgrade(&figures);
        let thread = thread::Builder::new().name("muster-agones".into());
        thread.spawn(move || report(&sidecar, &pulse, &shared))?;
        Ok(Self(figures))
    }

    pub fn set_players(&self, players: u16) {
        self.0.players.store(players, Relaxed);
    }

    pub(super) fn set_seats(&self, seats: u16) {
        self.0.seats.store(seats, Relaxed);
    }
}

fn report(sidecar: &Sidecar, pulse: &Pulse, figures: &Weak<Figures>) {
    let (mut health, mut counter) = (Complaint::default(), Complaint::default());
    let mut published = (0, 0);
    let read = |it: Arc<Figures>| (it.players.load(Relaxed), it.seats.load(Relaxed));
    while let Some((players, seats)) = figures.upgrade().map(read) {
        // Silence is how a server tells Agones that it is not well.
        if pulse.stall().is_none() {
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
pub(super) struct Complaint {
    is_made: bool,
}

impl Complaint {
    pub fn of<T>(&mut self, outcome: Result<T, String>) -> Option<T> {
        let was_made = std::mem::replace(&mut self.is_made, outcome.is_err());
        if let (Err(error), false) = (&outcome, was_made) {
            say(format_args!("warning: {error}"));
        }
        outcome.ok()
    }
}
