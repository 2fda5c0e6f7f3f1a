//! The resource loaders that stand in for the engine's loaders of prefabs, models and interfaces.

use std::{
    collections::BTreeSet,
    panic::AssertUnwindSafe,
    path::{Path, PathBuf},
    sync::Arc,
};

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader, ResourceLoadersContainer},
        state::LoadError,
    },
    core::{TypeUuidProvider, Uuid, futures::FutureExt, visitor::Visitor},
    graph::NodeMapping,
    gui::loader::UserInterfaceLoader,
    resource::{
        gltf::GltfLoader,
        model::{Model, loader::ModelLoader},
    },
};

use super::SceneReader;
use crate::scene::content::{
    digest::mentioned,
    folder::{has_extension, read_file},
    maps::SCENE,
};

pub(super) fn replace(loaders: &mut ResourceLoadersContainer, reader: &Arc<SceneReader>) {
    let fbx = loaders.try_replace::<ModelLoader, _>(Prefabs(reader.clone()));
    // After `Prefabs`, which so keeps the scenes for itself: the first loader that matches wins.
    fbx.map(|fbx| loaders.set(Guarded(fbx)));
    let gltf = GltfLoader {
        resource_manager: reader.resources.clone(),
        default_import_options: Default::default(),
    };
    loaders.try_replace::<GltfLoader, _>(Guarded(gltf));
    let interfaces = loaders
        .find::<UserInterfaceLoader>()
        .map(|own| UserInterfaceLoader {
            resource_manager: own.resource_manager.clone(),
            constructors: own.constructors.clone(),
            dyn_type_constructors: own.dyn_type_constructors.clone(),
        });
    if let Some(interfaces) = interfaces {
        loaders.try_replace::<UserInterfaceLoader, _>(Interfaces(
            Arc::new(interfaces),
            reader.clone(),
        ));
    }
}

/// The engine waits for ever on an interface that has an instance of itself, which one slip of the
/// mouse in the editor makes.
struct Interfaces(Arc<UserInterfaceLoader>, Arc<SceneReader>);

impl ResourceLoader for Interfaces {
    fn extensions(&self) -> &[&str] {
        self.0.extensions()
    }

    fn is_native_extension(&self, extension: &str) -> bool {
        self.0.is_native_extension(extension)
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let (engine, reader) = (self.0.clone(), self.1.clone());
        survive(Box::pin(async move {
            if reader
                .folder
                .locate(&path)
                .is_some_and(|file| contains_itself(&file, &reader))
            {
                return Err(LoadError::new(
                    "it contains an instance of itself. Restore the file from before that was added",
                ));
            }
            engine.load(path, io).await
        }))
    }
}

/// Directly, or through other interfaces.
fn contains_itself(interface: &Path, reader: &SceneReader) -> bool {
    let (mut unread, mut seen) = (vec![interface.to_owned()], BTreeSet::new());
    while let Some(file) = unread.pop() {
        let bytes = read_file(&file).unwrap_or_default();
        let used = mentioned(&bytes, Visitor::detect_format_from_slice(&bytes));
        let used = used.filter_map(|uuid| reader.file_of(uuid));
        unread.extend(used.filter(|it| has_extension(it, "ui") && seen.insert(it.clone())));
    }
    seen.contains(interface)
}

struct Prefabs(Arc<SceneReader>);

impl ResourceLoader for Prefabs {
    fn extensions(&self) -> &[&str] {
        &[SCENE]
    }

    fn data_type_uuid(&self) -> Uuid {
        Model::type_uuid()
    }

    fn load(&self, path: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let reader = self.0.clone();
        survive(Box::pin(async move {
            let registry = reader.resources.state().resource_registry.clone();
            let uuid = registry.lock().path_to_uuid(&path).unwrap_or_default();
            let file = reader
                .folder
                .locate(&path)
                .ok_or_else(|| LoadError::new("it is outside the data folder"))?;
            let scene = reader.read(&file, Some(uuid)).await.map_err(|error| {
                reader.failures.lock().insert(uuid, error.clone());
                LoadError::new(error)
            })?;
            Ok(LoaderPayload::new(Model::new(
                NodeMapping::UseHandles,
                scene,
            )))
        }))
    }
}

struct Guarded<L>(L);

impl<L: ResourceLoader> ResourceLoader for Guarded<L> {
    fn extensions(&self) -> &[&str] {
        self.0.extensions()
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        survive(self.0.load(path, io))
    }
}

/// Turns a panic into an error. It would otherwise end a loading thread and leave the resource pending.
fn survive(loading: BoxedLoaderFuture) -> BoxedLoaderFuture {
    let failed = |_| Err(LoadError::new("the engine cannot make sense of it"));
    Box::pin(
        AssertUnwindSafe(loading)
            .catch_unwind()
            .map(move |outcome| outcome.unwrap_or_else(failed)),
    )
}
