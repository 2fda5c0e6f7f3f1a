//! Baking a map's navmesh for a program that has a terminal.

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use muster_world::{BakeError, Map, NavMesh};

use super::Content;
use crate::{process::journal::say, scene::nav_cache::NavCache};

/// A bake says how far it has got after this long, and again as often.
const QUIET: Duration = Duration::from_secs(1);

impl Content {
    /// The same, keeping navmeshes in `cache`. Otherwise they are kept in memory only.
    #[must_use]
    pub fn with_nav_cache(self, nav_cache: NavCache) -> Self {
        Self { nav_cache, ..self }
    }

    /// The navmesh of `map`, from the cache or else baked now. A slow bake tells its progress on
    /// standard error.
    pub fn navigation<'a>(&self, map: &'a Map) -> Result<&'a NavMesh, BakeError> {
        let (mut last, mut has_spoken) = (Instant::now(), false);
        self.nav_cache.navigation(map, |share| {
            if last.elapsed() >= QUIET || has_spoken && share == 1.0 {
                let (name, percent) = (map.name(), (share * 100.0).floor());
                say(format_args!("baking the navmesh of `{name}`: {percent}%"));
                (last, has_spoken) = (Instant::now(), true);
            }
            ControlFlow::Continue(())
        })
    }
}
