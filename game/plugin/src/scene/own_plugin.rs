//! A game's own Fyrox plugins, beside Muster's.

use fyrox::{engine::executor::Executor, plugin::Plugin};

use crate::scene::game::Game;

/// Makes plugins of one type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PluginKind {
    pub new: fn() -> Box<dyn Plugin>,
    add_to: fn(&mut Executor),
}

impl Game {
    /// Adds an ordinary Fyrox plugin, such as the one that `fyrox-template` writes.
    ///
    /// Its `register` is called wherever scenes are read, so that maps may hold its scripts: in the
    /// editor, a server, `check` and a playtest too. Its other hooks run only in the game's window,
    /// after [`Muster`](crate::Muster)'s. Muster loads the maps, so its `init` should not.
    #[must_use]
    pub fn plugin<P: Plugin + Default>(mut self) -> Self {
        self.plugins.push(PluginKind {
            new: || Box::new(P::default()),
            add_to: |executor| executor.add_plugin(P::default()),
        });
        self
    }

    /// Once for each engine, before it scans the data folder.
    pub(crate) fn add_plugins(&self, executor: &mut Executor) {
        self.plugins.iter().for_each(|kind| (kind.add_to)(executor));
    }
}
