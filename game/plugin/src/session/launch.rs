//! All that it takes to start this machine's part in a session, as a value that can go to another thread.

use std::time::Duration;

use muster_net::{ClientTransport, Conditions, ImpairedClient, SimNetwork};
use muster_world::{Application, Tick};

use super::{
    Hosting, Library, MatchLog, Runner,
    game_type_reload::GameTypeReload,
    replays::{ReplayFolder, ReplayWriter},
};
use crate::{process::failure::Failure, scene::transport::Dialler};

/// How long a client tries to get back in, which is within the time for which a server keeps its seats.
const PATIENCE: Duration = Duration::from_secs(45);

/// How a client reaches its server.
#[derive(Clone)]
pub(crate) enum Route {
    /// It is in this program.
    Memory(SimNetwork),
    /// Over a link that is made as bad as these conditions.
    Dial(Dialler, Conditions),
}

impl Route {
    pub(super) fn connect(&self) -> Box<dyn ClientTransport> {
        match self {
            Self::Memory(network) => Box::new(network.connect(Conditions::PERFECT)),
            Self::Dial(dialler, Conditions::PERFECT) => dialler.dial(),
            Self::Dial(dialler, link) => Box::new(ImpairedClient::new(
                dialler.dial(),
                *link,
                std::process::id().into(),
            )),
        }
    }
}

pub(super) enum Side {
    Host(Box<Hosting>),
    Join(Route),
    /// From this tick on.
    #[cfg(feature = "client")]
    Replay(muster_world::Replay, Tick),
}

pub(crate) struct Launch {
    pub(super) side: Side,
    /// A host may have none.
    pub players: Vec<Application>,
    pub log: Option<MatchLog>,
    /// Where the replays of its server go, or else those of its client.
    pub record: Option<ReplayFolder>,
    /// See [`Runner::stay_for`].
    pub stay: Option<Duration>,
    /// The session ends on this tick of its server, unless the match is over by then.
    pub cut_off: Option<Tick>,
    /// Whether standard error is told what happens.
    pub narrates: bool,
    /// For a host in the editor's Play.
    pub reload: Option<GameTypeReload>,
    /// For how long a client that has lost its server tries to get back in.
    pub patience: Duration,
}

impl Launch {
    pub fn host(hosting: Hosting, players: Vec<Application>) -> Self {
        Self::new(Side::Host(Box::new(hosting)), players)
    }

    pub fn join(route: Route, players: Vec<Application>) -> Self {
        Self::new(Side::Join(route), players)
    }

    #[cfg(feature = "client")]
    pub fn replay(replay: muster_world::Replay, from: Tick) -> Self {
        Self::new(Side::Replay(replay, from), Vec::new())
    }

    fn new(side: Side, players: Vec<Application>) -> Self {
        Self {
            side,
            players,
            log: None,
            record: None,
            stay: None,
            cut_off: None,
            narrates: false,
            reload: None,
            patience: PATIENCE,
        }
    }

    /// Starts all of it on this thread.
    pub fn start(self, library: &Library) -> Result<Runner, Failure> {
        let replays = self.record.map(ReplayWriter::start).transpose()?;
        let (mut runner, route) = match self.side {
            Side::Host(mut hosting) => {
                hosting.settings.record = replays.is_some();
                let runner = Runner::host(library, *hosting, self.log)?;
                let route = runner.local_route();
                (runner, route)
            }
            Side::Join(route) => (Runner::logging_to(self.log), Some(route)),
            #[cfg(feature = "client")]
            Side::Replay(replay, from) => (Runner::replaying(library, replay, from), None),
        };
        if let Some(route) = route {
            runner.connect(library, route, self.players, self.patience);
        }
        runner.record_to(replays);
        if self.narrates {
            runner.narrate();
        }
        runner.reload = self.reload;
        runner.stay_for(self.stay);
        runner.cut_off_at(self.cut_off);
        Ok(runner)
    }
}
