//! The session API: what a game's own buttons call, and all that the default screens use.

mod access;
mod error;
mod lobby;
mod opening;
mod players;
mod replay;
mod status;

use std::{collections::BTreeMap, fmt, sync::Arc};

use fyrox::{
    core::{
        parking_lot::{Mutex, MutexGuard},
        pool::Handle,
    },
    gui::UserInterface,
};
use muster_world::{Ending, LocalSlot};

pub use self::{
    access::SessionAccess,
    error::SessionError,
    opening::{HostOptions, JoinOptions},
    players::LocalPlayer,
    replay::{ReplayCamera, ReplayCommand, ReplayFile, ReplayStatus},
    status::{Loading, LoadingStep, Notice, SessionStatus},
};
pub(super) use self::{players::ClientCommand, status::Snapshot};
use super::{
    preferences::Preferences,
    settings::{ActionSets, Settings},
};
pub use crate::presentation::controls::InputMode;
use crate::{
    presentation::language::Translations,
    process::failure::Failure,
    scene::content::Content,
    session::{Launch, Library, listen_server::ListenServer},
};

/// Hosts, joins and leaves, drives the lobby, and says how all that is going.
///
/// It is a handle to one [`Muster`](crate::Muster) plugin, and its clones are handles to the same.
/// Get it from the context of a plugin or a script, with [`SessionAccess`].
///
/// ```
/// use fyrox::plugin::{PluginContext, error::GameResult};
/// use fyrox_muster::client::{HostOptions, SessionAccess, SessionStatus};
///
/// fn on_host_button(ctx: &PluginContext) -> GameResult {
///     let session = ctx.session()?;
///     if session.status() == SessionStatus::Idle {
///         session.host(HostOptions::default())?;
///         println!("Join me at {:?}", session.invite());
///     }
///     Ok(())
/// }
/// ```
///
/// Hosting, joining, leaving and the host's choices show at once. What a player asks for is sent in
/// Muster's next update, and shows when the server has answered.
#[derive(Clone)]
pub struct Session(Arc<Mutex<Shared>>);

/// What the handles and the plugin have between them. A client cannot leave the window's thread,
/// so the plugin keeps that, takes commands from here and leaves a snapshot.
pub(super) struct Shared {
    /// Why there is none, until the plugin has been added to an engine that can read the data.
    pub library: Result<Library, SessionError>,
    pub preferences: Preferences,
    pub interface: Handle<UserInterface>,
    /// The session, until it is left.
    pub open: Option<Open>,
    pub snapshot: Snapshot,
    pub input_modes: BTreeMap<LocalSlot, InputMode>,
    /// Why the last session ended.
    pub ending: Option<Ending>,
    /// The same, as the program's exit status.
    pub failure: Option<Failure>,
}

pub(super) struct Open {
    pub server: Option<ListenServer>,
    /// This machine's players, until the plugin has connected them.
    pub launch: Option<Launch>,
    pub invite: Option<String>,
    pub has_lobby: bool,
    pub commands: Vec<ClientCommand>,
}

impl Session {
    pub(super) fn new(preferences: Preferences) -> Self {
        Self(Arc::new(Mutex::new(Shared {
            library: Err(SessionError::NoPlugin),
            preferences,
            interface: Handle::NONE,
            open: None,
            snapshot: Snapshot::default(),
            input_modes: BTreeMap::new(),
            ending: None,
            failure: None,
        })))
    }

    /// No code of a game's may run while this is held: it could call the session.
    pub(super) fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock()
    }

    pub(crate) fn library(&self) -> Result<Library, SessionError> {
        self.shared().library.clone()
    }

    /// Why the last session failed, if it did.
    pub(crate) fn outcome(&self) -> Result<(), Failure> {
        self.shared().failure.clone().map_or(Ok(()), Err)
    }

    /// The game and its data.
    pub fn content(&self) -> Result<Content, SessionError> {
        Ok(self.library()?.content().clone())
    }

    /// The interface that has Muster's views, HUDs and screens. If a game removes or replaces it,
    /// Muster makes another.
    pub fn interface(&self) -> Handle<UserInterface> {
        self.shared().interface
    }

    /// This user's settings.
    pub fn settings(&self) -> Settings {
        self.shared().preferences.settings.clone()
    }

    /// Changes them from the next update on. They are saved once they have stopped changing.
    pub fn set_settings(&self, settings: Settings) {
        self.shared().preferences.set(settings);
    }

    /// The words of the language in the settings. The files are read when that has changed.
    pub fn translations(&self) -> Translations {
        let shared = &mut *self.shared();
        match &shared.library {
            Ok(library) => shared.preferences.translations(library.content()),
            Err(_) => Translations::default(),
        }
    }

    /// Reads the language's files again, after one has been saved.
    pub fn reload_translations(&self) {
        self.shared().preferences.forget_translations();
    }

    /// Shows this run in the language `tag`, as `--language` does. The user's saved setting stays
    /// as it is, until they choose a language themselves.
    pub fn override_language(&self, tag: impl Into<String>) {
        self.shared().preferences.override_language(tag.into());
    }

    /// The actions that the settings can bind.
    pub fn actions(&self) -> Arc<ActionSets> {
        self.shared().preferences.actions.clone()
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Session").field(&self.status()).finish()
    }
}
