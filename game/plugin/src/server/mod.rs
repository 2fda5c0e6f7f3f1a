//! `serve`: the dedicated server.

mod access;
mod agones;
mod args;
mod bans;
mod config;
mod console;
mod endpoint;
mod heartbeat;
mod idle_timeout;
mod metrics;
mod player_counts;
mod rotation;
mod server_loop;
mod setup;

use std::path::Path;

use muster_world::{LogLine, Tick};
use serde_json::json;

pub(crate) use self::args::Serve;
use self::{
    access::Access, agones::Fleet, bans::BanList, heartbeat::Heartbeat, metrics::Metrics,
    rotation::Rotation, server_loop::ServerLoop, setup::Setup,
};
use crate::{
    process::{
        failure::Failure,
        interrupt::Interrupt,
        journal::{NonBlocking, say_about},
    },
    scene::{content::Content, game::Game},
    session::{Library, MatchLog, Programme, Runner, replays::ReplayWriter},
};

impl Serve {
    /// All that can be wrong with the settings is found before the server listens, or says that it is ready.
    pub fn run(&self, game: &Game, data: &Path, events: Option<&Path>) -> Result<(), Failure> {
        let _output = NonBlocking::default();
        let interrupt = Interrupt::watch();
        let mut setup = Setup::new(game, self)?;
        let access = Access::new(self, &setup.config)?;
        let bans = BanList::load(setup.bans_file.clone())?;
        let library = Library::new(Content::open(game, data)?);
        let mut rotation = Rotation::load(&library, &setup)?;
        let log = events.map(MatchLog::for_server).transpose()?;
        let replays = setup.replays.clone().map(ReplayWriter::start).transpose()?;
        let (metrics, heartbeat) = (
            Metrics::new(log.as_ref().map(MatchLog::queue)),
            Heartbeat::new(setup.stall_limit),
        );
        open_endpoint(&setup, &metrics, &heartbeat)?;

        // However this ends, dropping it tells Agones.
        let fleet = self.agones.then(|| Fleet::join(&heartbeat)).transpose()?;
        let mut allocated = None;
        if let Some(fleet) = &fleet {
            allocated = fleet.wait_for_match(&library, &mut setup, &mut rotation, &interrupt)?;
            if allocated.is_none() {
                return Ok(());
            }
        }

        let programme = Programme::Matches(rotation.first().0.clone());
        let mut hosting = setup.matches.hosting(programme, &self.link);
        let (own_name, certificate) = allocated.map(|it| (it.name, it.certificate)).unzip();
        (hosting.bind, hosting.certificate) = (Some(setup.bind), certificate);
        hosting.name = Some(setup.name.clone());
        access.apply(&mut hosting, own_name);
        hosting.settings.record = replays.is_some();
        let mut session = Runner::host(&library, hosting, log)?;
        session.record_to(replays);
        session.narrate();
        session.stay_for(self.link.stay);
        let server_loop = ServerLoop {
            setup: &setup,
            rotation,
            bans,
            metrics,
            heartbeat,
            recent_names: Default::default(),
            reporter: fleet.as_ref().map(Fleet::reporter),
        };
        server_loop.run(session, &interrupt)
    }
}

fn open_endpoint(setup: &Setup, metrics: &Metrics, heartbeat: &Heartbeat) -> Result<(), Failure> {
    let Some(wanted) = setup.metrics else {
        return Ok(());
    };
    let address = endpoint::open(wanted, metrics.registry(), heartbeat.clone())
        .map_err(|error| Failure::failed(format!("cannot serve metrics on {wanted}: {error}")))?;
    let line = LogLine::new("metrics", Tick(0), json!({ "addr": address }));
    let words = format!("Metrics are at http://{address}/metrics");
    say_about(&words, Some(&line));
    Ok(())
}
