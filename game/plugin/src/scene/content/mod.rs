//! A game's data folder, and compiling the scenes in it into maps.

mod announcer;
mod compile;
mod digest;
mod embedded;
mod english;
mod error;
mod folder;
pub(crate) mod languages;
mod location;
mod map_card;
mod maps;
mod navigation;
pub(crate) mod reading;
mod save;
mod theme;

use std::{fmt, path::Path, sync::Arc};

use fyrox::{
    asset::{Resource, manager::ResourceManager, registry::ResourceRegistry},
    core::{futures::executor::block_on, pool::Handle},
    engine::executor::Executor,
    gui::UserInterface,
    resource::model::{Model, ModelResource},
    scene::{Scene, node::Node},
};
use muster_rules::game_type::Catalogue;
use muster_world::{Map, built_level};

pub use self::compile::SceneCopy;
pub(crate) use self::compile::{Draft, Nodes, Reuse};
pub use self::error::{DataFolderError, FindMapError, LoadError, LoadFault, SaveError};
pub use self::map_card::MapCard;
pub(crate) use self::{embedded::Embedded, location::unembedded_folder};
use self::{folder::DataFolder, reading::SceneReader};
use crate::scene::game::Game;

/// A game's data folder: its maps, prefabs and game types. Clones share what has been loaded.
///
/// The engine sees the folder as `data/`, wherever it is, and writes nothing to it.
///
/// ```no_run
/// use fyrox_muster::{Content, net::{MatchPlan, ServerSettings}, testing::Harness};
///
/// # let game = fyrox_muster::Game::new("brawl", "1.0");
/// let content = Content::open(&game, "data")?;
/// let map = content.load_map(content.find_map("tavern")?)?.map;
/// let (registry, settings) = (game.registry().clone(), ServerSettings::default());
/// let session = Harness::new(registry, settings, MatchPlan::new(map))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Content {
    game: Arc<Game>,
    folder: Arc<DataFolder>,
    reader: Arc<SceneReader>,
    pub(crate) nav_cache: crate::scene::nav_cache::NavCache,
    pub(crate) custom_folder: Option<std::path::PathBuf>,
    /// Only if the resource manager is its own, and no running engine's.
    _owner: Option<Arc<Owner>>,
}

/// Lets a resource manager be freed, with its threads and all that it has loaded.
struct Owner(ResourceManager);

impl Drop for Owner {
    fn drop(&mut self) {
        // The loaders hold the resource manager that holds them.
        let loaders = self.0.state().loaders.clone();
        let unhooked = std::mem::take(&mut *loaders.lock());
        drop(unhooked);
    }
}

/// A map, and what it takes to show it.
#[derive(Debug)]
#[non_exhaustive]
pub struct LoadedMap {
    /// What matches are played on.
    pub map: Arc<Map>,
    /// The scene that it was compiled from.
    pub scene: Scene,
    /// What shows each of the map's prefabs, by [`PrefabId::index`](muster_world::PrefabId::index).
    pub visuals: Vec<Visual>,
    /// The HUD that its `GameMode` names, loaded.
    pub hud: Option<Resource<UserInterface>>,
    /// Why the game type that its `GameMode` names did not load. It can still be played by another.
    pub(crate) game_type_fault: Option<LoadError>,
}

impl LoadedMap {
    /// Whether `map` is this one, as any game type has it.
    pub(crate) fn shows(&self, map: &Map) -> bool {
        Arc::ptr_eq(built_level(&self.map), built_level(map))
    }
}

/// What shows an actor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Visual {
    /// The node that the designer placed. It has been moved to the scene's root, so that its local
    /// transform is the actor's.
    Placed(Handle<Node>),
    /// A loaded prefab, to instantiate for each actor.
    Prefab(ModelResource),
    /// One of a prefab's further rigid bodies, by its node there. The prefab's own actor is shown without it.
    Limb(ModelResource, Handle<Node>),
}

impl Content {
    /// Opens `folder` for `game`, with no window, sound device or engine loop.
    ///
    /// Its [resources](Self::resources) load nothing more once its last clone has been dropped.
    pub fn open(game: &Game, folder: impl AsRef<Path>) -> Result<Self, DataFolderError> {
        Self::open_knowing(game, folder.as_ref(), None)
    }

    /// The same folder with nothing loaded. The engine logs each asset that is new to a registry,
    /// so this starts from a copy of the last.
    pub(crate) fn reopen(&self) -> Result<Self, DataFolderError> {
        let registry = self.resources().state().resource_registry.clone();
        let known = registry.lock().clone();
        Self::open_knowing(&self.game, self.folder(), Some(known))
    }

    fn open_knowing(
        game: &Game,
        folder: &Path,
        known: Option<ResourceRegistry>,
    ) -> Result<Self, DataFolderError> {
        // Only an engine can give a resource manager the built-in loaders and resources.
        let mut engine = Executor::new(None);
        game.register(&engine.serialization_context, &engine.resource_manager);
        crate::presentation::hud::register(&engine.widget_constructors);
        game.add_plugins(&mut engine);
        let resources = &engine.resource_manager;
        let owner = Arc::new(Owner(resources.clone()));
        let content = Self::mount(game, folder, resources)?;
        if let Some(known) = known {
            *resources.state().resource_registry.lock() = known;
        }
        resources.update_or_load_registry();
        Ok(Self {
            _owner: Some(owner),
            ..content
        })
    }

    /// Serves `folder` to an engine whose registry has not been scanned yet. Nothing loads until
    /// the game is registered with that engine and the registry is scanned.
    pub(crate) fn mount(
        game: &Game,
        folder: &Path,
        resources: &ResourceManager,
    ) -> Result<Self, DataFolderError> {
        let content = Self::attach(game, folder, resources)?;
        let mut state = resources.state();
        state.set_resource_io(content.folder.clone());
        *state.resource_registry.lock() = ResourceRegistry::new(content.folder.clone());
        Ok(content)
    }

    /// The same for an engine that already sees `folder` as `data/`, and keeps its own way of reading files.
    pub(crate) fn attach(
        game: &Game,
        folder: &Path,
        resources: &ResourceManager,
    ) -> Result<Self, DataFolderError> {
        let folder = Arc::new(DataFolder::new(folder)?);
        let reader = SceneReader::install(resources, folder.clone())?;
        Ok(Self {
            game: Arc::new(game.clone()),
            folder,
            reader,
            nav_cache: crate::scene::nav_cache::NavCache::default(),
            custom_folder: None,
            _owner: None,
        })
    }

    /// The game that it belongs to.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The folder, as it was given.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The resource manager, for which every asset's path starts with `data/`.
    pub fn resources(&self) -> &ResourceManager {
        self.reader.resources()
    }

    /// What knows every script that a scene may hold.
    #[cfg(feature = "tools")]
    pub(crate) fn serialization(&self) -> &fyrox::engine::SerializationContext {
        self.reader.context()
    }

    /// Reads the game types as they are on disk now.
    pub fn game_types(&self) -> Catalogue {
        Catalogue::load(
            self.folder().join(Catalogue::FOLDER),
            self.game.rule_schema(),
        )
    }

    /// Reads and compiles the map at `path`, blocking until its assets have loaded. Any thread but
    /// the engine's own loading threads may call it.
    pub fn load_map(&self, path: impl AsRef<Path>) -> Result<LoadedMap, LoadError> {
        let mut loaded = self.load_map_for_any_rules(path.as_ref())?;
        loaded.game_type_fault.take().map_or(Ok(loaded), Err)
    }

    pub(crate) fn load_map_for_any_rules(&self, path: &Path) -> Result<LoadedMap, LoadError> {
        self.compile(path, self.read_scene(path)?)
    }

    /// Loads the prefab or model whose path inside the folder is `asset`, to place it in a scene.
    pub fn load_prefab(&self, asset: impl AsRef<Path>) -> Result<ModelResource, LoadError> {
        let file = self.folder().join(&asset);
        let model: Option<ModelResource> = self
            .resources()
            .try_request(Path::new(DataFolder::NAME).join(asset));
        let model = model.ok_or_else(|| LoadError::in_file(&file, LoadFault::NotAScene))?;
        block_on(
            self.reader
                .wait_for::<Model>(model.clone().into(), &file, None),
        )?;
        Ok(model)
    }

    pub(crate) fn file_of(&self, asset: fyrox::core::Uuid) -> Option<std::path::PathBuf> {
        self.reader.file_of(asset)
    }

    pub(crate) fn read_scene(&self, path: &Path) -> Result<Scene, LoadError> {
        block_on(self.reader.read(path, None))
    }

    /// Reads a scene even if some of its prefabs or scripts do not load, and says which scripts.
    pub(crate) fn read_scene_loosely(
        &self,
        path: &Path,
    ) -> Result<(Scene, Vec<LoadError>), LoadError> {
        block_on(self.reader.read_loosely(path))
    }

    /// The scripts that the engine drops in silence from the scene at `path`, if that can be read.
    pub(crate) fn lost_scripts(&self, path: &Path) -> Vec<LoadError> {
        let Ok((mut scene, lost)) = self.reader.read_unresolved(path, false) else {
            return Vec::new();
        };
        let nodes = scene.graph.pair_iter_mut();
        nodes.for_each(|(_, node)| compile::drop_scripts(node));
        lost
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Content").field(&self.folder()).finish()
    }
}
