//! The checksum of the files that decide how a map plays.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use fyrox::core::{
    Uuid,
    visitor::{Format, Visitor},
};
use muster_world::Digest;

use super::{
    Content, LoadError,
    folder::{has_extension, stem_of},
    maps::SCENE,
    reading::read_bytes,
};

/// The kinds of file that can hold an actor or the geometry of a collider.
const SHAPING: [&str; 5] = [SCENE, "glb", "gltf", "fbx", "surface"];

impl Content {
    /// The checksum of the map at `path`, of the scenes in `prefabs`, and of the prefabs and models
    /// that they refer to. It loads nothing. Textures, sounds and other maps do not count.
    pub fn digest(&self, path: impl AsRef<Path>) -> Result<Digest, LoadError> {
        let assets = self.shaping_assets();
        let map = path.as_ref().to_owned();
        let mut seen: BTreeSet<_> = self.prefab_files().into_iter().collect();
        seen.remove(&map);
        let mut files: Vec<_> = seen.iter().rev().cloned().chain([map.clone()]).collect();
        seen.insert(map.clone());

        let mut digest = Digest::EMPTY;
        while let Some(file) = files.pop() {
            let mut bytes = match read_bytes(&file) {
                // Whether the map can do without it is for loading to say.
                Err(_) if file != map => Vec::new(),
                read => read?,
            };
            let format = Visitor::detect_format_from_slice(&bytes);
            if format == Format::Ascii || has_extension(&file, "gltf") {
                // Git may check text out with either kind of line end.
                bytes.retain(|&byte| byte != b'\r');
            }
            // A prefab can be spawned by its name. What a map's file is called changes nothing.
            let name = if file == map {
                String::new()
            } else {
                stem_of(&file)
            };
            digest = digest
                .and(name)
                .and((bytes.len() as u64).to_le_bytes())
                .and(&bytes);

            let buffer = Some(file.with_extension("bin"))
                .filter(|bin| has_extension(&file, "gltf") && bin.is_file());
            let used = mentioned(&bytes, format)
                .filter_map(|uuid| assets.get(&uuid))
                .cloned();
            files.extend(used.chain(buffer).filter(|file| seen.insert(file.clone())));
        }
        Ok(digest)
    }

    fn shaping_assets(&self) -> BTreeMap<Uuid, PathBuf> {
        let registry = self.resources().state().resource_registry.clone();
        let registry = registry.lock();
        let all = registry.inner().iter();
        all.filter(|(_, path)| SHAPING.iter().any(|kind| has_extension(path, kind)))
            .filter_map(|(uuid, path)| Some((*uuid, self.folder.locate(path)?)))
            .collect()
    }
}

/// Every UUID in a scene's file, and in a binary one also whatever only looks like one.
pub(super) fn mentioned(bytes: &[u8], format: Format) -> Box<dyn Iterator<Item = Uuid> + '_> {
    const TEXT_TAG: &[u8] = b"<uuid:";
    const BINARY_TAG: &[u8] = &[19];
    let tagged = |tag: &'static [u8], length: usize| {
        bytes
            .windows(tag.len() + length)
            .filter_map(move |field| field.strip_prefix(tag))
    };
    match format {
        Format::Ascii => {
            Box::new(tagged(TEXT_TAG, 36).filter_map(|text| Uuid::try_parse_ascii(text).ok()))
        }
        Format::Binary => {
            Box::new(tagged(BINARY_TAG, 16).filter_map(|raw| Uuid::from_slice(raw).ok()))
        }
        Format::Unknown => Box::new(std::iter::empty()),
    }
}
