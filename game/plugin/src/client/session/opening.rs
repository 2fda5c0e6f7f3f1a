//! Hosting, joining and leaving.

use std::{
    env,
    net::{Ipv4Addr, SocketAddr},
    path::Path,
};

use muster_net::Conditions;
use muster_world::{Application, Ending, MatchPlan, Password};

use super::{Open, Session, SessionError, Shared};
use crate::{
    process::failure::Failure,
    scene::transport::Dialler,
    session::{
        Hosting, Launch, Library, Programme, Route, flags::DEFAULT_BIND, quic::transport_of,
        replays::ReplayFolder,
    },
};

/// How to [host](Session::host). By default, anyone who has the invite may join.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HostOptions {
    /// Whether to open no socket, and play only with those at this machine.
    pub is_offline: bool,
    /// Where to listen. By default it is the address in `MUSTER_BIND`, or else UDP port 7777.
    pub bind: Option<SocketAddr>,
    /// What others must know in order to join.
    pub password: Option<Password>,
    /// The map that the lobby opens on; the game's first by default.
    pub map: Option<String>,
    /// The stem of the game type that it opens on; the first by default.
    pub game_type: Option<String>,
    /// Whether it lists the hidden game types too.
    pub shows_hidden: bool,
    /// Seconds by which spectators at other machines see each match late.
    pub broadcast_delay: f32,
    /// Who plays at this machine; by default one player, with the name in the settings.
    pub players: Vec<Application>,
}

impl HostOptions {
    /// A lobby for those at this machine alone.
    pub fn offline() -> Self {
        Self {
            is_offline: true,
            ..Self::default()
        }
    }
}

/// Whom to [join](Session::join). An invite's text converts into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JoinOptions {
    /// The host's invite, as the game's transport writes them.
    pub invite: String,
    /// For a host that asks for one.
    pub password: Option<Password>,
    /// Who plays at this machine; by default one player, with the name in the settings.
    pub players: Vec<Application>,
}

impl<T: Into<String>> From<T> for JoinOptions {
    fn from(invite: T) -> Self {
        Self {
            invite: invite.into(),
            password: None,
            players: Vec::new(),
        }
    }
}

impl Session {
    /// Opens a lobby on this machine, and seats its players there.
    pub fn host(&self, options: HostOptions) -> Result<(), SessionError> {
        let library = self.library_if_idle()?;
        let content = library.content();
        let failed = |error: &dyn std::error::Error| SessionError::Failed(error.to_string());
        let chosen = options.game_type.map(|stem| content.find_game_type(&stem));
        let chosen = chosen.transpose().map_err(|error| failed(&error))?;
        let mut plan = library.lobby_plan(options.shows_hidden, chosen);
        if let Some(map) = options.map {
            content.find_map(&map).map_err(|error| failed(&error))?;
            plan.map = Some(map);
        }
        let bind = match options.bind {
            _ if options.is_offline => None,
            Some(bind) => Some(bind),
            None => Some(usual_bind()?),
        };
        let mut hosting = Hosting::new(bind, Programme::Lobby(plan));
        let players = self.applications(options.players, &options.password);
        hosting.password = options.password;
        hosting.settings.broadcast_delay = options.broadcast_delay;
        self.launch(&library, Launch::host(hosting, players), None)
            .map_err(SessionError::of)
    }

    /// Plays the map at `path` at once, with its `GameMode`'s rules and bots, as the editor's Play
    /// does. It waits for the map to load, and listens on loopback only.
    pub fn open_map(&self, path: impl AsRef<Path>) -> Result<(), SessionError> {
        let library = self.library_if_idle()?;
        let map = library
            .open(Some(path.as_ref()), true)
            .map_err(SessionError::of)?;
        let programme = Programme::Matches(MatchPlan::direct(map));
        let hosting = Hosting::new(Some((Ipv4Addr::LOCALHOST, 0).into()), programme);
        let launch = Launch::host(hosting, self.applications(Vec::new(), &None));
        self.launch(&library, launch, None)
            .map_err(SessionError::of)
    }

    /// Starts to connect to a host. If that fails later, [`ending`](Self::ending) says why.
    pub fn join(&self, options: impl Into<JoinOptions>) -> Result<(), SessionError> {
        let (library, options) = (self.library_if_idle()?, options.into());
        let invite = options.invite.trim();
        let dialler = self.dialler(invite)?;
        let players = self.applications(options.players, &options.password);
        if !dialler.is_authenticated() && players.iter().any(|one| !one.token.is_empty()) {
            return Err(SessionError::Unauthenticated);
        }
        let launch = Launch::join(Route::Dial(dialler, Conditions::PERFECT), players);
        self.launch(&library, launch, Some(invite.into()))
            .map_err(SessionError::of)
    }

    /// Says whether the game's transport can read an invite, without connecting.
    pub fn check_invite(&self, invite: &str) -> Result<(), SessionError> {
        self.dialler(invite.trim()).map(drop)
    }

    /// Takes this machine out of its session, if it is in one. For a host, that ends it for everyone.
    pub fn leave(&self) {
        self.close(Ending::Left, None);
    }

    /// Whether the game's transport lets hosts be found by a [`LanSearch`](crate::net::LanSearch).
    pub fn can_search_lan(&self) -> bool {
        self.content()
            .is_ok_and(|content| transport_of(content.game()).is_on_lan())
    }

    /// `invite` is the one that was dialled.
    pub(crate) fn launch(
        &self,
        library: &Library,
        mut launch: Launch,
        invite: Option<String>,
    ) -> Result<(), Failure> {
        // A replay has no players, and is not recorded again.
        let is_played = !launch.players.is_empty();
        if is_played && launch.record.is_none() && self.settings().record_replays {
            launch.record = ReplayFolder::of_player(library.content().game());
        }
        let (server, launch) = launch.start_server(library)?;
        let open = Open {
            invite: server
                .as_ref()
                .map_or(invite, |server| server.invite.clone()),
            has_lobby: server
                .as_ref()
                .is_some_and(|server| server.handle.lobby().state.is_some()),
            launch: Some(launch),
            commands: Vec::new(),
            server,
        };
        let mut shared = self.shared();
        (shared.open, shared.ending, shared.failure) = (Some(open), None, None);
        shared.snapshot.forget_session();
        Ok(())
    }

    /// A server that failed is a better reason than what its own client made of that.
    pub(in crate::client) fn close(&self, ending: Ending, failure: Option<Failure>) {
        let Some(open) = self.shared().open.take() else {
            return;
        };
        let crash = open.server.and_then(|server| server.finish().err());
        let reason = crash.as_ref().map(|crash| crash.message.clone());
        let reason = reason.filter(|reason| !reason.is_empty());
        let Shared {
            snapshot,
            input_modes,
            ending: last,
            failure: outcome,
            ..
        } = &mut *self.shared();
        snapshot.forget_session();
        input_modes.clear();
        (*last, *outcome) = (
            Some(reason.map_or(ending, Ending::Failed)),
            crash.or(failure),
        );
    }

    fn dialler(&self, invite: &str) -> Result<Dialler, SessionError> {
        let dialler = transport_of(self.content()?.game()).dialler(invite);
        dialler.map_err(|error| SessionError::BadInvite(error.to_string()))
    }

    pub(super) fn library_if_idle(&self) -> Result<Library, SessionError> {
        let shared = self.shared();
        match shared.open {
            Some(_) => Err(SessionError::AlreadyOpen),
            None => shared.library.clone(),
        }
    }

    fn applications(
        &self,
        mut players: Vec<Application>,
        password: &Option<Password>,
    ) -> Vec<Application> {
        if players.is_empty() {
            players.push(Application::new(self.settings().name));
        }
        for player in &mut players {
            player.password = player.password.take().or(password.clone());
        }
        players
    }
}

fn usual_bind() -> Result<SocketAddr, SessionError> {
    let text = env::var_os("MUSTER_BIND").unwrap_or(DEFAULT_BIND.into());
    let text = text.to_string_lossy();
    text.parse().map_err(|_| {
        SessionError::Failed(format!(
            "MUSTER_BIND is `{text}`, and should be an address and a port, such as {DEFAULT_BIND}"
        ))
    })
}
