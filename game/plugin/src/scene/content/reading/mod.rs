//! Reading scenes and prefabs. The engine's own loader drops scripts in silence, panics on a damaged
//! graph, and waits for ever on a prefab that has panicked or that refers back to it.

pub(crate) mod framing;
mod graph;
mod loaders;
mod references;

use std::{
    collections::BTreeMap,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::Arc,
};

use fyrox::{
    asset::{TypedResourceData, manager::ResourceManager, untyped::UntypedResource},
    core::{
        TypeUuidProvider, Uuid,
        dyntype::DynTypeConstructorContainer,
        log::Log,
        parking_lot::Mutex,
        variable::InheritableVariable,
        visitor::{Visit, Visitor, error::VisitError},
    },
    engine::SerializationContext,
    graph::SceneGraph,
    gui::UserInterface,
    resource::model::{Model, loader::ModelLoader},
    scene::Scene,
};

pub(super) use self::{graph::find_script, references::prefabs_in};
use super::{
    DataFolderError, LoadError, LoadFault,
    folder::{DataFolder, read_file},
};
use crate::scene::game_type_asset::GameTypeAsset;

/// Reads the scenes of one resource manager.
pub(super) struct SceneReader {
    resources: ResourceManager,
    context: Arc<SerializationContext>,
    types: Arc<DynTypeConstructorContainer>,
    folder: Arc<DataFolder>,
    /// For each prefab that is loading, the one that it waits for.
    waiting: Mutex<BTreeMap<Uuid, Uuid>>,
    /// Why prefabs failed. The engine keeps only the text of an error.
    failures: Mutex<BTreeMap<Uuid, LoadError>>,
}

impl SceneReader {
    /// Makes `resources` load its prefabs through a new reader.
    pub fn install(
        resources: &ResourceManager,
        folder: Arc<DataFolder>,
    ) -> Result<Arc<Self>, DataFolderError> {
        let loaders = resources.state().loaders.clone();
        let mut loaders = loaders.lock();
        let models = loaders
            .find::<ModelLoader>()
            .ok_or(DataFolderError::AlreadyMounted)?;
        let reader = Arc::new(Self {
            resources: resources.clone(),
            context: models.serialization_context.clone(),
            types: models.dyn_type_constructors.clone(),
            folder,
            waiting: Mutex::default(),
            failures: Mutex::default(),
        });
        loaders::replace(&mut loaders, &reader);
        Ok(reader)
    }

    pub fn resources(&self) -> &ResourceManager {
        &self.resources
    }

    #[cfg(feature = "tools")]
    pub fn context(&self) -> &SerializationContext {
        &self.context
    }

    /// The real file of an asset.
    pub fn file_of(&self, asset: Uuid) -> Option<PathBuf> {
        self.folder
            .locate(&self.resources.uuid_to_resource_path(asset)?)
    }

    /// Reads a scene and all that it uses. `prefab` is its UUID if it is loading as a resource.
    pub async fn read(&self, file: &Path, prefab: Option<Uuid>) -> Result<Scene, LoadError> {
        let (scene, lost) = self.read_unresolved(file, prefab.is_none())?;
        lost.into_iter().next().map_or(Ok(()), Err)?;

        let mut needed = Vec::new();
        for (_, node) in scene.graph.pair_iter() {
            let models = node
                .resource()
                .map(Into::into)
                .into_iter()
                .chain(node.scripts().flat_map(prefabs_in));
            needed.extend(models.map(|model| (node.name_owned(), model)));
        }
        for (node, model) in needed {
            let uuid = model.resource_uuid();
            if Some(uuid) == prefab {
                continue;
            }
            if !prefab.is_none_or(|prefab| self.begin_waiting(prefab, uuid)) {
                return Err(LoadError::on_node(file, &node, LoadFault::Circular));
            }
            let outcome = self.wait_for::<Model>(model, file, Some(&node)).await;
            prefab.map(|prefab| self.waiting.lock().remove(&prefab));
            outcome?;
        }
        Self::resolve(scene, file, prefab).await
    }

    /// Reads a scene in spite of the prefabs that do not load, and the scripts, which come with it.
    pub async fn read_loosely(&self, file: &Path) -> Result<(Scene, Vec<LoadError>), LoadError> {
        let (scene, lost) = self.read_unresolved(file, false)?;
        Ok((Self::resolve(scene, file, None).await?, lost))
    }

    /// A scene as its file has it, and the scripts in there that do not load.
    pub fn read_unresolved(
        &self,
        file: &Path,
        wants_sky: bool,
    ) -> Result<(Scene, Vec<LoadError>), LoadError> {
        let bytes = read_bytes(file)?;
        guarded(file, || self.parse(file, &bytes, wants_sky))?
    }

    async fn resolve(
        mut scene: Scene,
        file: &Path,
        prefab: Option<Uuid>,
    ) -> Result<Scene, LoadError> {
        // A match can do without a texture or a sound.
        for asset in scene.collect_used_resources() {
            if Some(asset.resource_uuid()) != prefab
                && let Err(error) = asset.await
            {
                Log::err(format!(
                    "{}: an asset did not load: {error}",
                    file.display()
                ));
            }
        }
        guarded(file, || scene.resolve())?;
        graph::check_links(&scene.graph).map_err(|fault| LoadError::in_file(file, fault))?;
        Ok(scene)
    }

    /// Waits until `asset`, to which `node` in `file` refers, has loaded as a `T`.
    pub async fn wait_for<T: Asset>(
        &self,
        asset: UntypedResource,
        file: &Path,
        node: Option<&str>,
    ) -> Result<(), LoadError> {
        let (kind, uuid) = (T::KIND, asset.resource_uuid());
        let cause = match asset.await {
            Ok(loaded) if loaded.type_uuid() == Some(<T as TypeUuidProvider>::type_uuid()) => {
                return Ok(());
            }
            Ok(_) => "it is another kind of asset".into(),
            Err(error) => error.to_string(),
        };
        let failure = self.failures.lock().get(&uuid).cloned();
        Err(failure.unwrap_or_else(|| match self.file_of(uuid) {
            Some(file) => LoadError::in_file(&file, LoadFault::Asset { kind, cause }),
            None => LoadError {
                node: node.map(str::to_owned),
                ..LoadError::in_file(file, LoadFault::Missing { kind, uuid })
            },
        }))
    }

    /// Notes that `prefab` waits for `other`, unless `other` is in the end waiting for it.
    fn begin_waiting(&self, prefab: Uuid, other: Uuid) -> bool {
        let mut waiting = self.waiting.lock();
        let mut chain = std::iter::successors(Some(other), |uuid| waiting.get(uuid).copied());
        let is_circular = chain.any(|uuid| uuid == prefab);
        if !is_circular {
            waiting.insert(prefab, other);
        }
        !is_circular
    }

    fn parse(
        &self,
        file: &Path,
        bytes: &[u8],
        wants_sky: bool,
    ) -> Result<(Scene, Vec<LoadError>), LoadError> {
        let in_file = |fault| LoadError::in_file(file, fault);
        let damaged = |error: VisitError| in_file(LoadFault::Damaged(error.to_string()));
        framing::check(bytes).map_err(in_file)?;
        let mut visitor = Visitor::load_from_memory(bytes).map_err(damaged)?;
        visitor.blackboard.register(self.context.clone());
        visitor.blackboard.register(self.types.clone());
        visitor
            .blackboard
            .register(Arc::new(self.resources.clone()));

        let mut region = visitor
            .enter_region("Scene")
            .map_err(|_| in_file(LoadFault::NotAScene))?;
        let scene = visit_scene(&mut region, wants_sky).map_err(damaged)?;
        graph::check_links(&scene.graph).map_err(in_file)?;
        let lost = graph::lost_scripts(&scene.graph, &mut region).into_iter();
        let lost = lost.map(|(handle, script)| LoadError {
            handle,
            ..LoadError::on_node(file, scene.graph[handle].name(), LoadFault::Script(script))
        });
        let lost = lost.collect();
        Ok((scene, lost))
    }
}

/// A kind of resource that a map cannot do without.
pub(super) trait Asset: TypedResourceData {
    const KIND: &str;
}

impl Asset for Model {
    const KIND: &str = "prefab";
}

impl Asset for GameTypeAsset {
    const KIND: &str = "game type";
}

impl Asset for UserInterface {
    const KIND: &str = "HUD";
}

pub(crate) fn read_bytes(file: &Path) -> Result<Vec<u8>, LoadError> {
    let fault = |error: io::Error| match error.kind() {
        io::ErrorKind::FileTooLarge => LoadFault::TooLarge,
        _ => LoadFault::Unreadable(error.to_string()),
    };
    read_file(file).map_err(|error| LoadError::in_file(file, fault(error)))
}

/// Runs engine code that trusts what it read from `file`.
pub(crate) fn guarded<T>(file: &Path, work: impl FnOnce() -> T) -> Result<T, LoadError> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        LoadError::in_file(
            file,
            LoadFault::Damaged("the engine cannot make sense of it".into()),
        )
    })
}

/// What the engine's `SceneLoader` reads, which keeps the scene to itself until it has used it.
fn visit_scene(region: &mut Visitor, wants_sky: bool) -> Result<Scene, VisitError> {
    let mut scene = Scene::default();
    scene.graph.visit("Graph", region)?;
    scene.enabled.visit("Enabled", region)?;
    scene.rendering_options.visit("RenderingOptions", region)?;
    let mut sky = InheritableVariable::from(scene.set_skybox(None));
    if wants_sky {
        sky.visit("SkyBox", region)?;
        scene.set_skybox(sky.take());
    }
    Ok(scene)
}
