//! A theme on disk: TOML that names its assets by their paths in the data folder.

use std::{
    error::Error,
    fmt,
    path::{Path, PathBuf},
};

use fyrox::{
    asset::{ResourceData, manager::ResourceManager},
    core::{TypeUuidProvider, Uuid, futures::executor::block_on},
};
use toml_edit::{DocumentMut, Item};

use super::{
    Theme,
    entry::{Entry, entries},
};
use crate::presentation::asset_file::{AssetFile, FORMAT, FileFault, Paths, set};

/// Something that is wrong with a theme's file. Its text names the line or the key, and what to do.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {fault}", file.display())]
#[non_exhaustive]
pub struct ThemeError {
    /// The file.
    pub file: PathBuf,
    fault: String,
}

impl ThemeError {
    pub(super) fn new(file: &Path, fault: impl fmt::Display) -> Self {
        Self {
            file: file.into(),
            fault: fault.to_string(),
        }
    }
}

impl Theme {
    /// The theme in the file `path`, with its assets loaded from `folder`, and all that is wrong.
    pub(crate) fn load(
        path: &Path,
        folder: &Path,
        resources: &ResourceManager,
    ) -> (Self, Vec<ThemeError>) {
        let read = AssetFile::load(path).and_then(|file| Self::read(&file, Some(resources)));
        let mut theme = match read {
            Ok(theme) => theme,
            Err(fault) => return (Self::default(), vec![ThemeError::new(path, fault)]),
        };
        let (paths, mut errors) = (theme.paths.clone(), Vec::new());
        for entry in entries(&mut theme) {
            let Some(Err(cause)) = entry.value.asset().map(block_on) else {
                continue;
            };
            let (name, asset) = (entry.name(), entry.value.written(&paths));
            let asset = asset.unwrap_or_default();
            let fault = match folder.join(&asset).is_file() {
                true => format!("`{name}`: {asset} does not load: {cause}"),
                false => {
                    format!("`{name}`: there is no {asset} in the data folder. Choose another.")
                }
            };
            errors.push(ThemeError::new(path, fault));
            entry.value.read("", None);
        }
        (theme, errors)
    }

    /// The title in the theme of the data folder `folder`, if it has one. This loads no asset.
    #[cfg(feature = "client")]
    pub(crate) fn title_in(folder: &Path) -> Option<String> {
        let file = AssetFile::load(&folder.join(Self::FILE)).ok()?;
        Some(Self::read(&file, None).ok()?.title).filter(|title| !title.is_empty())
    }

    /// Starts loading the assets that `file` names, if there are `resources`.
    pub(super) fn read(
        file: &AssetFile,
        resources: Option<&ResourceManager>,
    ) -> Result<Self, FileFault> {
        let mut theme = Self {
            paths: resources.map(Paths::of).unwrap_or_default(),
            ..Self::default()
        };
        let mut entries = entries(&mut theme);
        for (name, item) in file.0.iter().filter(|(name, _)| *name != "format") {
            let is_table = !name.is_empty() && entries.iter().any(|entry| entry.table == name);
            let values = match item.as_table_like().filter(|_| is_table) {
                Some(table) => table.iter().map(|(key, item)| (name, key, item)).collect(),
                None => vec![("", name, item)],
            };
            for (table, key, item) in values {
                read_value(&mut entries, (table, key), item, resources)
                    .map_err(|what| file.invalid(item, what))?;
            }
        }
        Ok(theme)
    }

    /// The theme that a file's bytes hold, without its assets.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, FileFault> {
        Self::read(&AssetFile::read(bytes)?, None)
    }

    /// `document` with every value of this theme in it.
    pub(crate) fn written_into(&mut self, mut document: DocumentMut) -> Result<String, String> {
        let paths = self.paths.clone();
        set(document.as_table_mut(), "format", FORMAT);
        for entry in entries(self) {
            let text = entry.value.written(&paths).ok_or_else(|| {
                let name = entry.name();
                format!("`{name}` is not a file in the data folder. Choose one that is.")
            })?;
            let table = match entry.table {
                "" => document.as_item_mut(),
                name => document.entry(name).or_insert_with(toml_edit::table),
            };
            if let Some(table) = table.as_table_like_mut() {
                set(table, entry.key, text);
            }
        }
        Ok(document.to_string())
    }

    /// Keeps the comments and the order of the file that is there, and never replaces a broken one.
    fn write(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        let old = AssetFile::load_or_empty(path)?;
        Self::read(&old, None)?;
        let text = self.written_into(old.0.into_mut())?;
        Self::from_bytes(text.as_bytes())?;
        Ok(muster_files::replace(path, text.as_bytes())?)
    }
}

fn read_value(
    entries: &mut [Entry<'_>],
    (table, key): (&str, &str),
    item: &Item,
    resources: Option<&ResourceManager>,
) -> Result<(), String> {
    let is_it = |entry: &&mut Entry<'_>| entry.table == table && entry.key == key;
    if let Some(entry) = entries.iter_mut().find(is_it) {
        let read = item.as_str();
        let read = read.and_then(|text| entry.value.read(text, resources));
        return read
            .ok_or_else(|| format!("`{}` must be {}.", entry.name(), entry.value.allowed()));
    }
    let known = entries.iter().filter_map(|entry| match entry.table {
        own if own == table => Some(format!("`{}`", entry.key)),
        other => table.is_empty().then(|| format!("the table `[{other}]`")),
    });
    let mut known: Vec<_> = known.collect();
    known.dedup();
    let known = known.join(", ");
    Err(format!("`{key}` does not belong here. These do: {known}."))
}

impl ResourceData for Theme {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        // As text, because the editor logs this error with `{:?}`.
        let failure = |fault| format!("The theme was not saved. {}", ThemeError::new(path, fault));
        self.write(path).map_err(|fault| failure(fault).into())
    }

    fn can_be_saved(&self) -> bool {
        true
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}
