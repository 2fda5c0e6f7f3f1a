//! The game types' icons, from this machine's own files. No path ever comes from the network.

use std::{collections::BTreeMap, fs, path::Path};

use fyrox::{
    asset::untyped::ResourceKind,
    core::uuid::Uuid,
    resource::texture::{
        CompressionOptions, TextureImportOptions, TextureResource, TextureResourceExtension,
        TextureWrapMode,
    },
};
use fyrox_muster::Content;

const LARGEST_FILE: u64 = 8 << 20;

/// By the stem of the game type; `None` for one without an icon that loads.
#[derive(Default)]
pub(super) struct Icons(BTreeMap<String, Option<TextureResource>>);

impl Icons {
    /// Loads those that have not been tried yet.
    pub fn load(&mut self, content: &Content) {
        for listing in content.game_types().listings() {
            self.0.entry(listing.stem.clone()).or_insert_with(|| {
                let icon = listing.game_type.icon.as_ref()?;
                let file = listing.path.parent()?.join(icon);
                let report = |cause: &String| {
                    tracing::warn!("the icon {} does not load: {cause}", file.display());
                };
                read(&file).inspect_err(report).ok()
            });
        }
    }

    pub fn of(&self, stem: &str) -> Option<&TextureResource> {
        self.0.get(stem)?.as_ref()
    }
}

fn read(file: &Path) -> Result<TextureResource, String> {
    if fs::metadata(file).is_ok_and(|facts| facts.len() > LARGEST_FILE) {
        return Err(format!("it is larger than {} MiB", LARGEST_FILE >> 20));
    }
    let bytes = fs::read(file).map_err(|error| error.to_string())?;
    let options = TextureImportOptions::default()
        .with_compression(CompressionOptions::NoCompression)
        .with_s_wrap_mode(TextureWrapMode::ClampToEdge)
        .with_t_wrap_mode(TextureWrapMode::ClampToEdge);
    TextureResource::load_from_memory(Uuid::new_v4(), ResourceKind::Embedded, &bytes, options)
        .map_err(|error| error.to_string())
}
