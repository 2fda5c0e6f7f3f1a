//! `serve`: the dedicated server.

mod agones;
mod args;
mod bans;
mod census;
mod config;
mod console;
mod door;
mod endpoint;
mod input;
mod metrics;
mod pulse;
mod rotation;
mod setup;
mod shift;
mod vigil;

use std::path::Path;

use muster_world::{LogLine, Tick};
use serde_json::json;

pub(crate) use self::args::Serve;
use self::{
    agones::Fleet, bans::BanList, door::Door, metrics::Metrics, pulse::Pulse, rotation::Rotation,
    setup::Setup, shift::Shift,
};
use crate::process::interrupt::Interrupt;
use crate::{
    process::{failure::Failure, journal::say_about},
    scene::{content::Content, game::Game},
    session::{Library, MatchLog, Programme, Runner},
};

impl Serve {
    /// All that can be wrong with the settings is found before the server listens, or says that it is ready.
    pub fn run(&self, game: &Game, data: &Path, events: Option<&Path>) -> Result<(), Failure> {
        let interrupt = Interrupt::watch();
        let mut setup = Setup::new(game, self)?;
        let door = Door::new(self, &setup.config)?;
        let bans = BanList::load(setup.bans_file.clone())?;
        let library = Library::new(Content::open(game, data)?);
        let mut rotation = Rotation::load(&library, &setup)?;
        let log = events.map(MatchLog::create).transpose()?;
        let (metrics, pulse) = (Metrics::new(), Pulse::new(setup.stall_limit));
        open_endpoint(&setup, &metrics, &pulse)?;

        // However this ends, dropping it tells Agones.
        let fleet = self.agones.then(|| Fleet::join(&pulse)).transpose()?;
        let mut posting = None;
        if let Some(fleet) = &fleet {
            posting = fleet.wait_for_match(&library, &mut setup, &mut rotation, &interrupt)?;
            if posting.is_none() {
                return Ok(());
            }
        }

        let programme = Programme::Matches(rotation.first().0.clone());
        let mut hosting = setup.matches.hosting(programme, &self.link);
        let (own_name, certificate) = posting.map(|it| (it.name, it.certificate)).unzip();
        (hosting.bind, hosting.certificate) = (Some(setup.bind), certificate);
        hosting.name = Some(setup.name.clone());
        door.guard(&mut hosting, own_name);
        let mut session = Runner::host(&library, hosting, log)?;
        session.narrate();
        session.stay_for(self.link.stay);
        let shift = Shift {
            setup: &setup,
            rotation,
            bans,
            metrics,
            pulse,
            reporter: fleet.as_ref().map(Fleet::reporter),
        };
        shift.run(session, &interrupt)
    }
}

fn open_endpoint(setup: &Setup, metrics: &Metrics, pulse: &Pulse) -> Result<(), Failure> {
    let Some(wanted) = setup.metrics else {
        return Ok(());
    };
    let address = endpoint::open(wanted, metrics.registry(), pulse.clone())
        .map_err(|error| Failure::failed(format!("cannot serve metrics on {wanted}: {error}")))?;
    let line = LogLine::new("metrics", Tick(0), json!({ "addr": address }));
    let words = format!("Metrics are at http://{address}/metrics");
    say_about(&words, Some(&line));
    Ok(())
}
