//! This machine's maps, loaded off the main thread.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
    task::Poll,
    thread::{self, JoinHandle},
};

use muster_world::{Digest, HookError, Map, MapSource};

use crate::process::failure::Failure;
use crate::scene::{
    content::{Content, LoadError, LoadedMap},
    nav_cache::NavCache,
};

/// The maps that a session may name. It keeps the one that was loaded last, for the host's own
/// client and for the next match; clones share it.
#[derive(Clone)]
pub(crate) struct Library {
    content: Content,
    shelf: Rc<RefCell<Shelf>>,
}

#[derive(Default)]
struct Shelf {
    files: BTreeMap<String, PathBuf>,
    digests: BTreeMap<String, Digest>,
    loading: Option<(String, JoinHandle<Result<LoadedMap, LoadError>>)>,
    loaded: Option<Rc<LoadedMap>>,
}

impl Library {
    pub fn new(content: Content) -> Self {
        let cache = NavCache::for_user(content.game());
        let custom = crate::scene::custom_games::CustomGames::user_folder(content.game());
        let content = content.with_nav_cache(cache).with_custom_games(custom);
        let files = content
            .maps()
            .into_iter()
            .filter_map(|name| Some((name.clone(), content.find_map(name).ok()?)));
        let shelf = Shelf {
            files: files.collect(),
            ..Shelf::default()
        };
        Self {
            content,
            shelf: Rc::new(RefCell::new(shelf)),
        }
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The map that the game names as its first, or else the first in the folder.
    pub fn first_map(&self) -> String {
        let named = self.content.game().first_map.clone();
        let shelf = self.shelf.borrow();
        named
            .filter(|name| shelf.files.contains_key(name))
            .or(shelf.files.keys().next().cloned())
            .unwrap_or_default()
    }

    /// Loads the map that a person named, or the first, and waits for it. It may lie outside the data folder.
    /// The game type on its `GameMode` has to load only if it is what will be played.
    pub fn open(&self, wanted: Option<&Path>, plays_own_rules: bool) -> Result<Arc<Map>, Failure> {
        let file = self
            .content
            .find_map(wanted.unwrap_or(Path::new(&self.first_map())))?;
        let mut loaded = load(&self.content, &file)?;
        loaded
            .game_type_fault
            .take_if(|_| plays_own_rules)
            .map_or(Ok(()), Err)?;
        let map = loaded.map.clone();
        let mut shelf = self.shelf.borrow_mut();
        shelf.files.insert(map.name().into(), file);
        shelf.digests.insert(map.name().into(), map.digest());
        shelf.loaded = Some(Rc::new(loaded));
        Ok(map)
    }

    /// The scene of `map`, if that is the one that was loaded last.
    pub fn scene_of(&self, map: &Arc<Map>) -> Option<Rc<LoadedMap>> {
        self.shelf
            .borrow()
            .loaded
            .clone()
            .filter(|loaded| Arc::ptr_eq(&loaded.map, map))
    }
}

impl MapSource for Library {
    fn digests(&self) -> Vec<(String, Digest)> {
        let Shelf { files, digests, .. } = &mut *self.shelf.borrow_mut();
        for (name, file) in files
            .iter()
            .filter(|(name, _)| !digests.contains_key(*name))
            .collect::<Vec<_>>()
        {
            // A map that cannot be read is one that this machine does not have.
            digests.extend(
                self.content
                    .digest(file)
                    .ok()
                    .map(|digest| (name.clone(), digest)),
            );
        }
        digests.clone().into_iter().collect()
    }

    fn load(&mut self, name: &str) -> Poll<Result<Arc<Map>, HookError>> {
        let mut shelf = self.shelf.borrow_mut();
        if let Some(loaded) = shelf
            .loaded
            .as_ref()
            .filter(|loaded| loaded.map.name() == name)
        {
            return Poll::Ready(Ok(loaded.map.clone()));
        }
        match shelf.loading.take().filter(|(loading, _)| loading == name) {
            Some((_, thread)) if thread.is_finished() => {
                let loaded = thread
                    .join()
                    .map_err(|_| format!("loading the map `{name}` crashed"))??;
                return Poll::Ready(Ok(shelf.loaded.insert(Rc::new(loaded)).map.clone()));
            }
            Some(unfinished) => shelf.loading = Some(unfinished),
            None => {
                let file = shelf
                    .files
                    .get(name)
                    .cloned()
                    .ok_or_else(|| format!("there is no map `{name}`"))?;
                let content = self.content.clone();
                let thread = thread::Builder::new()
                    .name("muster-loader".into())
                    .spawn(move || load(&content, &file))?;
                shelf.loading = Some((name.into(), thread));
            }
        }
        Poll::Pending
    }
}

/// Loads a map and bakes its navmesh, which would otherwise stall the first spawn or thought.
fn load(content: &Content, file: &Path) -> Result<LoadedMap, LoadError> {
    let loaded = content.load_map_for_any_rules(file)?;
    let map = &loaded.map;
    if map.has_walkers()
        && let Err(error) = content.navigation(map)
        && map.settings().bot_controller.is_some()
    {
        tracing::warn!("bots cannot find their way on `{}`: {error}", map.name());
    }
    map.prepare_spawning();
    for device in map.unused_devices() {
        tracing::warn!(
            "bots cannot use `{device}`: it does not get them from one floor to another"
        );
    }
    Ok(loaded)
}
