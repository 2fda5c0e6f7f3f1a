//! Writes assets into `data/`, each with a `.meta` file whose UUID never changes.

use std::{
    fs,
    io::Cursor,
    path::{Path, PathBuf},
};

use fyrox::{
    asset::{Resource, TypedResourceData, io::FsResourceIo, metadata::ResourceMetadata},
    core::{
        futures::executor::block_on,
        uuid::{Builder, Uuid},
        visitor::{Visit, Visitor},
    },
    material::{Material, MaterialResource},
    resource::{model::ModelResource, texture::TextureResource},
    scene::Scene,
};
use image::{DynamicImage, ImageFormat};

use crate::Outcome;

/// The project's `data/`. Its assets are named by their path inside it: `"maps/foundry.rgs"`.
///
/// The resources that it returns are not loaded: they serve to be saved as references.
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// The folder at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A reference to an asset, if its file exists.
    pub fn find<T: TypedResourceData>(&self, asset: &str) -> Outcome<Option<Resource<T>>> {
        if !self.0.join(asset).is_file() {
            return Ok(None);
        }
        Ok(Some(self.identify(asset)?.into()))
    }

    /// A reference to an asset that must have been made already.
    pub fn require<T: TypedResourceData>(&self, asset: &str) -> Outcome<Resource<T>> {
        self.find(asset)?.ok_or_else(|| {
            let path = self.0.join(asset);
            format!(
                "{} is missing; `cargo xtask assets` makes everything in order",
                path.display()
            )
            .into()
        })
    }

    /// Saves a scene or a prefab as text, as the editor does.
    pub fn save_scene(&self, asset: &str, scene: &mut Scene) -> Outcome<ModelResource> {
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor)?;
        let mut text = visitor.save_ascii_to_string();
        // The engine gives each node a random id and no way to set it, so an unchanged scene
        // would differ in every node each time that it is made.
        for (index, node) in scene.graph.linear_iter().enumerate() {
            let lasting = uuid_of(&format!("{index} {asset}"));
            text = text.replace(&node.instance_id().0.to_string(), &lasting.to_string());
        }
        self.save(asset, text.as_bytes())
    }

    /// Saves a `.material` file.
    pub fn save_material(&self, asset: &str, mut material: Material) -> Outcome<MaterialResource> {
        let mut visitor = Visitor::new();
        material.visit("Material", &mut visitor)?;
        self.save(asset, visitor.save_ascii_to_string().as_bytes())
    }

    /// Saves a `.png` file.
    pub fn save_texture(
        &self,
        asset: &str,
        image: impl Into<DynamicImage>,
    ) -> Outcome<TextureResource> {
        let mut png = Cursor::new(Vec::new());
        image.into().write_to(&mut png, ImageFormat::Png)?;
        self.save(asset, png.get_ref())
    }

    /// Saves any asset from the bytes of its file.
    pub fn save<T: TypedResourceData>(&self, asset: &str, bytes: &[u8]) -> Outcome<Resource<T>> {
        self.write(asset, bytes)?;
        Ok(self.identify(asset)?.into())
    }

    /// Writes a file that is no asset itself, such as an asset's import options.
    pub fn write(&self, file: &str, bytes: &[u8]) -> Outcome {
        let path = self.0.join(file);
        let draft = self.0.join(format!("{file}.tmp"));
        fs::create_dir_all(path.parent().unwrap_or(&self.0))
            .and_then(|()| fs::write(&draft, bytes))
            .and_then(|()| fs::rename(&draft, &path))
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        Ok(())
    }

    /// The UUID in an asset's `.meta` file, which is written if there is none.
    fn identify(&self, asset: &str) -> Outcome<Uuid> {
        let path = self.0.join(format!("{asset}.meta"));
        if path.exists() {
            let meta = block_on(ResourceMetadata::load_from_file_async(&path, &FsResourceIo))
                .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
            return Ok(meta.resource_id);
        }
        let resource_id = uuid_of(asset);
        ResourceMetadata { resource_id }
            .save_sync(&path, &FsResourceIo)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        Ok(resource_id)
    }
}

/// A UUID that depends only on `name` (by FNV-1a), so that what is made again keeps its identity.
pub fn uuid_of(name: &str) -> Uuid {
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    let hash = name.bytes().fold(BASIS, |hash, byte| {
        (hash ^ u128::from(byte)).wrapping_mul(PRIME)
    });
    Builder::from_custom_bytes(hash.to_be_bytes()).into_uuid()
}
