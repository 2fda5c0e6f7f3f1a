//! Listing maps and prefabs, and finding the map that a person named.

use std::path::{Path, PathBuf};

use super::{
    Content, FindMapError,
    folder::{entries, has_extension, stem_of},
};

pub(super) const MAPS: &str = "maps";
const PREFABS: &str = "prefabs";
pub(super) const SCENE: &str = "rgs";

impl Content {
    /// The stems of the scenes in `maps`, in order.
    pub fn maps(&self) -> Vec<String> {
        self.map_files().iter().map(|file| stem_of(file)).collect()
    }

    /// The file for a map that a person wants written: a bare stem goes in `maps`.
    #[cfg(feature = "tools")]
    pub(crate) fn map_to_write(&self, wanted: &Path) -> PathBuf {
        match wanted.components().count() == 1 && wanted.extension().is_none() {
            true => self.folder().join(MAPS).join(wanted.with_extension(SCENE)),
            false => wanted.into(),
        }
    }

    /// The file that `wanted` names: the stem or name of one in `maps`, in any letter case, or the
    /// path of a scene anywhere.
    pub fn find_map(&self, wanted: impl AsRef<Path>) -> Result<PathBuf, FindMapError> {
        let path = wanted.as_ref();
        let is_path = path.components().count() > 1 || has_extension(path, SCENE);
        let places = [Some(path.to_owned()), self.folder.locate(path)];
        let by_path = places
            .into_iter()
            .flatten()
            .find(|file| is_path && file.is_file());

        let wanted = path.to_string_lossy();
        let files = self.map_files();
        let named = |same: fn(&str, &str) -> bool| {
            files.iter().find(|file| {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                same(&stem_of(file), &wanted) || same(&name, &wanted)
            })
        };
        let by_name =
            named(|a, b| a == b).or_else(|| named(|a, b| a.to_lowercase() == b.to_lowercase()));
        by_path.or(by_name.cloned()).ok_or_else(|| FindMapError {
            wanted: wanted.into_owned(),
            folder: self.folder().join(MAPS),
            known: self.maps(),
        })
    }

    pub(crate) fn map_files(&self) -> Vec<PathBuf> {
        let mut files = entries(&self.folder().join(MAPS));
        files.retain(|file| Self::is_scene(file));
        files
    }

    /// The scenes at any depth in `prefabs`, which every map can spawn by name.
    pub(crate) fn prefab_files(&self) -> Vec<PathBuf> {
        let mut files = Self::files_under(&self.folder().join(PREFABS));
        files.retain(|file| Self::is_scene(file));
        files
    }

    pub(crate) fn is_scene(file: &Path) -> bool {
        has_extension(file, SCENE)
    }

    /// The files at any depth under a folder, in the order of their paths.
    pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
        let expand = |path: PathBuf| {
            if path.is_dir() {
                Self::files_under(&path)
            } else {
                vec![path]
            }
        };
        entries(folder).into_iter().flat_map(expand).collect()
    }
}
