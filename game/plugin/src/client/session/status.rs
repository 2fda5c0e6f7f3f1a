//! How a session is going, as of Muster's last update.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use muster_world::{Ending, Event, GameState, LocalSlot, Now, PlayerIndex, Refusal};

use super::{LocalPlayer, ReplayStatus, Session};
use crate::client::input::{PadId, PadPress};

/// Where this machine is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SessionStatus {
    /// In no session. [`Session::ending`] says why the last one ended.
    #[default]
    Idle,
    /// The server has admitted none of its players yet.
    Connecting,
    /// In a lobby.
    Lobby,
    /// On the way to a match. [`Session::loading`] says how far.
    Loading,
    /// A match is on screen.
    Match,
}

/// How far a map is from being on screen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loading {
    /// The map's name.
    pub map: String,
    /// What is being done.
    pub step: LoadingStep,
}

impl Loading {
    /// The share of the steps that are done, from 0 to 1, for a progress bar.
    pub fn fraction(&self) -> f32 {
        f32::from(self.step as u8) / 4.0
    }
}

/// The steps of [`Loading`], in order. Those that are done already, as on a second visit, are skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum LoadingStep {
    /// The scene and its assets are being read.
    Reading,
    /// The navmesh is being baked, or read from the cache.
    Baking,
    /// The map is ready, and the server has yet to open it.
    Travelling,
    /// The scene is being put on screen.
    Showing,
}

/// Something that a player should be told, and that is no event of the match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// A guest could not be added, since the machine has four players.
    MachineFull,
    /// The server turned a guest away.
    GuestRefused(Refusal),
    /// The guest of this name was removed from the game.
    GuestRemoved(String),
    /// The settings file has these problems, one to a line.
    SettingsDamaged(String),
    /// The settings could not be saved, for this reason.
    SettingsNotSaved(String),
}

#[derive(Default)]
pub(in crate::client) struct Snapshot {
    /// `None` until the plugin has connected this machine's players.
    pub status: Option<SessionStatus>,
    pub is_reconnecting: bool,
    pub loading: Option<Loading>,
    pub broadcast_wait: Option<Duration>,
    pub replay: Option<ReplayStatus>,
    pub state: Option<Arc<GameState>>,
    pub now: Option<Now>,
    pub players: Vec<LocalPlayer>,
    pub pings: BTreeMap<PlayerIndex, Duration>,
    pub pad_owners: BTreeMap<PadId, LocalSlot>,
    pub events: Arc<[Event]>,
    pub notices: Arc<[Notice]>,
    pub presses: Arc<[PadPress]>,
}

impl Snapshot {
    /// Keeps only what happened in the last update, which others may have yet to read.
    pub fn forget_session(&mut self) {
        let Self {
            events,
            notices,
            presses,
            ..
        } = std::mem::take(self);
        (self.events, self.notices, self.presses) = (events, notices, presses);
    }
}

impl Session {
    /// Where this machine is.
    pub fn status(&self) -> SessionStatus {
        let shared = self.shared();
        match shared.open {
            Some(_) => shared.snapshot.status.unwrap_or(SessionStatus::Connecting),
            None => SessionStatus::Idle,
        }
    }

    /// Whether the connection has been lost, and a new one is being tried. The status stays meanwhile.
    pub fn is_reconnecting(&self) -> bool {
        self.shared().snapshot.is_reconnecting
    }

    /// How far the map has got, while the status is [`Loading`](SessionStatus::Loading).
    pub fn loading(&self) -> Option<Loading> {
        self.shared().snapshot.loading.clone()
    }

    /// While this machine's spectators wait out the server's broadcast delay: how long until their
    /// match comes. The status is [`Loading`](SessionStatus::Loading) meanwhile, with no map named.
    pub fn broadcast_wait(&self) -> Option<Duration> {
        self.shared().snapshot.broadcast_wait
    }

    /// Why the last session ended, until another is opened.
    pub fn ending(&self) -> Option<Ending> {
        self.shared().ending.clone()
    }

    /// Whether the server is on this machine.
    pub fn is_host(&self) -> bool {
        self.server().is_ok()
    }

    /// Whether this machine hosts a session that has a lobby to [go back to](Self::return_to_lobby).
    pub fn hosts_lobby(&self) -> bool {
        self.shared()
            .open
            .as_ref()
            .is_some_and(|open| open.has_lobby)
    }

    /// How others join this machine, or how this machine joined. An offline host has none.
    pub fn invite(&self) -> Option<String> {
        self.shared().open.as_ref()?.invite.clone()
    }

    /// The roster, the rules and the scores, and in a lobby [what it offers](GameState::lobby).
    pub fn game_state(&self) -> Option<Arc<GameState>> {
        let shared = self.shared();
        let own = shared.snapshot.state.clone()?;
        let server = shared.open.as_ref()?.server.as_ref();
        let hosted = server
            .filter(|_| own.lobby().is_some())
            .and_then(|server| server.handle.lobby().state);
        hosted.or(Some(own))
    }

    /// The tick that this machine's players are acting on, to read the game state's timers against.
    pub fn now(&self) -> Option<Now> {
        self.shared().snapshot.now
    }

    /// A person's round trip to the server, in a lobby.
    pub fn ping(&self, player: PlayerIndex) -> Option<Duration> {
        self.shared().snapshot.pings.get(&player).copied()
    }

    /// What happened in Muster's last update, chat included. Whoever reads this once an update sees each event once.
    pub fn events(&self) -> Arc<[Event]> {
        self.shared().snapshot.events.clone()
    }

    /// What else came up in Muster's last update.
    pub fn notices(&self) -> Arc<[Notice]> {
        self.shared().snapshot.notices.clone()
    }
}
