//! This machine's maps, checksummed and loaded off the main thread.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    task::Poll,
    thread::{self, JoinHandle},
};

use fyrox::core::parking_lot::Mutex;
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
    cache: Arc<Mutex<MapCache>>,
}

#[derive(Default)]
struct MapCache {
    files: BTreeMap<String, PathBuf>,
    /// Only of the maps that have been asked for. `None` for one that cannot be read.
    digests: BTreeMap<String, Option<Digest>>,
    digesting: Option<(String, JoinHandle<Option<Digest>>)>,
    loading: Option<(String, JoinHandle<Result<LoadedMap, LoadError>>)>,
    /// Whether the map that is loading has been read, and is being baked.
    is_baking: Arc<AtomicBool>,
    loaded: Option<Arc<Map>>,
    /// The scene of the loaded map, until a window takes it.
    scene: Option<LoadedMap>,
}

impl MapCache {
    fn keep(&mut self, loaded: LoadedMap) -> Arc<Map> {
        self.loaded
            .insert(self.scene.insert(loaded).map.clone())
            .clone()
    }
}

/// How far a map has got.
#[cfg(feature = "client")]
pub(crate) enum MapProgress {
    Reading,
    Baking,
    Loaded,
}

impl Library {
    pub fn new(content: Content) -> Self {
        let cache = NavCache::for_user(content.game());
        let custom = crate::scene::custom_games::CustomGames::user_folder(content.game());
        let content = content.with_nav_cache(cache).with_custom_games(custom);
        let files = content
            .map_files()
            .into_iter()
            .filter_map(|file| Some((file.file_stem()?.to_string_lossy().into_owned(), file)));
        let cache = MapCache {
            files: files.collect(),
            ..MapCache::default()
        };
        Self {
            content,
            cache: Arc::new(Mutex::new(cache)),
        }
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The map that the game names as its first, or else the first in the folder.
    pub fn first_map(&self) -> String {
        let named = self.content.game().first_map.clone();
        let cache = self.cache.lock();
        named
            .filter(|name| cache.files.contains_key(name))
            .or(cache.files.keys().next().cloned())
            .unwrap_or_default()
    }

    /// Loads the map that a person named, or the first, and waits for it. It may lie outside the data folder.
    /// The game type on its `GameMode` has to load only if it is what will be played.
    pub fn open(&self, wanted: Option<&Path>, plays_own_rules: bool) -> Result<Arc<Map>, Failure> {
        let file = self.find(wanted)?;
        let mut loaded = load(&self.content, &file, &AtomicBool::default())?;
        loaded
            .game_type_fault
            .take_if(|_| plays_own_rules)
            .map_or(Ok(()), Err)?;
        let map = loaded.map.clone();
        let mut cache = self.cache.lock();
        cache.files.insert(map.name().into(), file);
        cache.digests.insert(map.name().into(), Some(map.digest()));
        Ok(cache.keep(loaded))
    }

    /// The file of the map that is wanted, or of the game's first.
    pub fn find(&self, wanted: Option<&Path>) -> Result<PathBuf, Failure> {
        let first = self.first_map();
        Ok(self.content.find_map(wanted.unwrap_or(Path::new(&first)))?)
    }

    /// The scene of `map`, once, if that is the one that was loaded last. A scene cannot be shared between threads.
    #[cfg(feature = "client")]
    pub fn take_scene(&self, map: &Arc<Map>) -> Option<LoadedMap> {
        self.cache.lock().scene.take_if(|loaded| loaded.shows(map))
    }

    #[cfg(feature = "client")]
    pub fn progress(&self, name: &str) -> MapProgress {
        let cache = self.cache.lock();
        let is_loading = cache
            .loading
            .as_ref()
            .is_some_and(|(loading, _)| loading == name);
        match &cache.loaded {
            Some(map) if map.name() == name => MapProgress::Loaded,
            _ if is_loading && cache.is_baking.load(Ordering::Relaxed) => MapProgress::Baking,
            _ => MapProgress::Reading,
        }
    }
}

impl MapSource for Library {
    fn digests(&self) -> Vec<(String, Digest)> {
        let files = self.cache.lock().files.clone().into_iter();
        files
            .filter_map(|(name, file)| Some((name, digest(&self.content, &file)?)))
            .collect()
    }

    fn names(&self) -> Vec<String> {
        self.cache.lock().files.keys().cloned().collect()
    }

    /// One at a time, however quickly a server names them.
    fn digest(&mut self, name: &str) -> Poll<Option<Digest>> {
        let mut cache = self.cache.lock();
        if let Some((done, thread)) = cache.digesting.take_if(|(_, thread)| thread.is_finished()) {
            cache
                .digests
                .entry(done)
                .or_insert(thread.join().ok().flatten());
        }
        if let Some(&known) = cache.digests.get(name) {
            return Poll::Ready(known);
        }
        let Some(file) = cache.files.get(name).cloned() else {
            return Poll::Ready(None);
        };
        if cache.digesting.is_none() {
            let (content, thread) = (
                self.content.clone(),
                thread::Builder::new().name("muster-digest".into()),
            );
            match thread.spawn(move || digest(&content, &file)) {
                Ok(thread) => cache.digesting = Some((name.into(), thread)),
                Err(error) => {
                    tracing::warn!("cannot start a thread to read the map `{name}`: {error}");
                    return Poll::Ready(None);
                }
            }
        }
        Poll::Pending
    }

    fn load(&mut self, name: &str) -> Poll<Result<Arc<Map>, HookError>> {
        let mut cache = self.cache.lock();
        if let Some(loaded) = cache.loaded.as_ref().filter(|loaded| loaded.name() == name) {
            return Poll::Ready(Ok(loaded.clone()));
        }
        match cache.loading.take().filter(|(loading, _)| loading == name) {
            Some((_, thread)) if thread.is_finished() => {
                let loaded = thread
                    .join()
                    .map_err(|_| format!("loading the map `{name}` crashed"))??;
                return Poll::Ready(Ok(cache.keep(loaded)));
            }
            Some(unfinished) => cache.loading = Some(unfinished),
            None => {
                let file = cache
                    .files
                    .get(name)
                    .cloned()
                    .ok_or_else(|| format!("there is no map `{name}`"))?;
                let content = self.content.clone();
                cache.is_baking = Arc::default();
                let is_baking = cache.is_baking.clone();
                let thread = thread::Builder::new()
                    .name("muster-loader".into())
                    .spawn(move || load(&content, &file, &is_baking))?;
                cache.loading = Some((name.into(), thread));
            }
        }
        Poll::Pending
    }
}

/// A map that cannot be read is one that this machine does not have.
fn digest(content: &Content, file: &Path) -> Option<Digest> {
    content
        .digest(file)
        .inspect_err(|error| tracing::warn!("{error}"))
        .ok()
}

/// Loads a map and bakes its navmesh, which would otherwise stall the first spawn or thought.
fn load(content: &Content, file: &Path, is_baking: &AtomicBool) -> Result<LoadedMap, LoadError> {
    let loaded = content.load_map_for_any_rules(file)?;
    is_baking.store(true, Ordering::Relaxed);
    let map = &loaded.map;
    let has_walkers = map.has_walkers() || !muster_world::npc_walkers(map).is_empty();
    if has_walkers
        && let Err(error) = content.navigation(map)
        && map.settings().bot_controller.is_some()
    {
        tracing::warn!("bots cannot find their way on `{}`: {error}", map.name());
    }
    map.prepare_spawning();
    // The host may yet choose any game type, and a map with filters is another map for each.
    let own = map.for_rules(&map.settings().rules);
    if !Arc::ptr_eq(&own, map) {
        let catalogue = content.game_types();
        let listed = catalogue.listings().iter();
        let listed =
            listed.map(|it| muster_world::ChosenRules::of_game_type(&it.stem, &it.game_type));
        for variant in listed.map(|rules| map.for_rules(&rules)).chain([own]) {
            if has_walkers {
                _ = content.navigation(&variant);
            }
            variant.prepare_spawning();
        }
    }
    for device in map.unused_devices() {
        tracing::warn!(
            "bots cannot use `{device}`: it does not get them from one floor to another"
        );
    }
    Ok(loaded)
}
