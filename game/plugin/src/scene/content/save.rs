//! Writing scenes and assets that a program has made.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use fyrox::{
    core::{Uuid, append_extension, replace_slashes, visitor::Visitor},
    resource::model::ModelResource,
    scene::Scene,
};

use super::{
    Content, SaveError,
    folder::{DataFolder, MAX_FILE_BYTES},
};

impl Content {
    /// Saves a map or a prefab as text, as the editor does, under its path `asset` inside the folder.
    /// A file that is replaced keeps its UUID. The result is a reference for a script's field.
    ///
    /// A prefab that this `Content` has already loaded stays as it was until the folder is opened again.
    pub fn save_scene(
        &self,
        asset: impl AsRef<Path>,
        scene: &mut Scene,
    ) -> Result<ModelResource, SaveError> {
        let asset = asset.as_ref();
        let text = Self::scene_text(&self.folder().join(asset), scene)?;
        let uuid = self.identity(asset);
        self.write_asset(asset, uuid, Some(text.as_bytes()))?;
        Ok(uuid.into())
    }

    /// What is to be written to `file` for `scene`, unless that is too large to be read again.
    pub(crate) fn scene_text(file: &Path, scene: &mut Scene) -> Result<String, SaveError> {
        let refuse = |cause: String| SaveError {
            file: file.into(),
            cause: io::Error::other(cause),
        };
        let mut visitor = Visitor::new();
        let outcome = scene.save("Scene", &mut visitor);
        outcome.map_err(|error| refuse(error.to_string()))?;
        let text = visitor.save_ascii_to_string();
        if text.len() as u64 > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(refuse(format!("it would be over the limit of {limit} MiB")));
        }
        Ok(text)
    }

    /// Writes a scene to any real path. Inside the folder, it becomes an asset.
    pub(crate) fn write_scene(&self, file: &Path, bytes: &[u8]) -> Result<(), SaveError> {
        match self.inside(file) {
            Some(asset) => self.write_asset(&asset, self.identity(&asset), Some(bytes)),
            None => replace(file, bytes),
        }
    }

    /// Writes an asset and its import options, unless it is there already.
    pub(crate) fn add_asset(
        &self,
        asset: &Path,
        uuid: Uuid,
        bytes: &[u8],
        options: Option<&str>,
    ) -> Result<(), SaveError> {
        let file = self.folder().join(asset);
        let is_new = !file.exists();
        if let Some(options) = options.filter(|_| is_new) {
            replace(&append_extension(&file, "options"), options.as_bytes())?;
        }
        self.write_asset(asset, uuid, is_new.then_some(bytes))
    }

    /// The UUID that `asset` has, or a new one.
    pub(crate) fn identity(&self, asset: &Path) -> Uuid {
        let path = engine_path(asset);
        let registry = self.resources().state().resource_registry.clone();
        let mut registry = registry.lock();
        let known = registry.modify().read_metadata(path.clone()).ok();
        known
            .map(|meta| meta.value.resource_id)
            .or(registry.path_to_uuid(&path))
            .unwrap_or_else(Uuid::new_v4)
    }

    fn write_asset(&self, asset: &Path, uuid: Uuid, bytes: Option<&[u8]>) -> Result<(), SaveError> {
        let file = self.folder().join(asset);
        let meta = format!("(\n    resource_id: \"{uuid}\",\n)");
        let meta_file = append_extension(&file, "meta");
        // First, so that an editor which watches the folder does not give the asset another UUID.
        if fs::read(&meta_file).ok().as_deref() != Some(meta.as_bytes()) {
            replace(&meta_file, meta.as_bytes()).map_err(|error| SaveError {
                file: file.clone(),
                ..error
            })?;
        }
        bytes.map_or(Ok(()), |bytes| replace(&file, bytes))?;
        let registry = self.resources().state().resource_registry.clone();
        registry.lock().modify().register(uuid, engine_path(asset));
        Ok(())
    }

    /// The path inside the folder of `file`, which need not exist.
    pub(crate) fn inside(&self, file: &Path) -> Option<PathBuf> {
        let file = std::path::absolute(file).ok()?;
        let there = file.ancestors().skip(1).find(|folder| folder.is_dir())?;
        let real = fs::canonicalize(there).ok()?;
        let real = real.join(file.strip_prefix(there).ok()?);
        let asset = real.strip_prefix(fs::canonicalize(self.folder()).ok()?);
        asset.ok().map(Path::to_owned)
    }
}

fn engine_path(asset: &Path) -> PathBuf {
    replace_slashes(Path::new(DataFolder::NAME).join(asset))
}

fn replace(file: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    let write = || {
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        muster_files::replace(file, bytes)
    };
    write().map_err(|cause| SaveError {
        file: file.into(),
        cause,
    })
}
