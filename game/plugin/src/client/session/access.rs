//! Finding the session from a plugin or a script.
//!
//! The engine gives one plugin no way to reach another. Every context has the resource manager,
//! though, and that can be asked for a loader by its type. So the session is kept there, in a loader
//! of nothing.

use std::{
    path::PathBuf,
    sync::{Arc, Weak},
};

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{Uuid, parking_lot::Mutex},
    plugin::PluginContext,
    script::{ScriptContext, ScriptMessageContext},
};

use super::{Session, SessionError, Shared};

/// Gives the contexts of plugins and scripts their engine's [`Session`].
pub trait SessionAccess {
    /// The session of the [`Muster`](crate::Muster) plugin that has been added to this engine.
    fn session(&self) -> Result<Session, SessionError>;
}

impl SessionAccess for ResourceManager {
    fn session(&self) -> Result<Session, SessionError> {
        let loaders = self.state().loaders.clone();
        let shared = loaders
            .lock()
            .find::<Anchor>()
            .and_then(|it| it.0.upgrade());
        shared.map(Session).ok_or(SessionError::NoPlugin)
    }
}

impl SessionAccess for PluginContext<'_, '_> {
    fn session(&self) -> Result<Session, SessionError> {
        self.resource_manager.session()
    }
}

impl SessionAccess for ScriptContext<'_, '_, '_> {
    fn session(&self) -> Result<Session, SessionError> {
        self.resource_manager.session()
    }
}

impl SessionAccess for ScriptMessageContext<'_, '_, '_> {
    fn session(&self) -> Result<Session, SessionError> {
        self.resource_manager.session()
    }
}

impl Session {
    pub(in crate::client) fn anchor_in(&self, resources: &ResourceManager) {
        resources.add_loader(Anchor(Arc::downgrade(&self.0)));
    }
}

struct Anchor(Weak<Mutex<Shared>>);

impl ResourceLoader for Anchor {
    fn extensions(&self) -> &[&str] {
        &[]
    }

    fn data_type_uuid(&self) -> Uuid {
        Uuid::nil()
    }

    fn load(&self, _: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async { Err(LoadError::new("a session is no resource")) })
    }
}
