//! The resource loaders that stand in for the engine's loaders of prefabs and models.

use std::{panic::AssertUnwindSafe, path::PathBuf, sync::Arc};

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader, ResourceLoadersContainer},
        state::LoadError,
    },
    core::{TypeUuidProvider, Uuid, futures::FutureExt},
    graph::NodeMapping,
    resource::{
        gltf::GltfLoader,
        model::{Model, loader::ModelLoader},
    },
};

use super::SceneReader;
use crate::scene::content::maps::SCENE;

pub(super) fn replace(loaders: &mut ResourceLoadersContainer, reader: &Arc<SceneReader>) {
    let fbx = loaders.try_replace::<ModelLoader, _>(Prefabs(reader.clone()));
    // After `Prefabs`, which so keeps the scenes for itself: the first loader that matches wins.
    fbx.map(|fbx| loaders.set(Guarded(fbx)));
    let gltf = GltfLoader {
        resource_manager: reader.resources.clone(),
        default_import_options: Default::default(),
    };
    loaders.try_replace::<GltfLoader, _>(Guarded(gltf));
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
