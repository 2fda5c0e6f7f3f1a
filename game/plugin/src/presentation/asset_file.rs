//! What the TOML files of the announcer and the theme have in common: a format number, assets that
//! are named by their paths in the data folder, and comments that survive a save.

use std::{
    fmt,
    fs::{self, File},
    io::{self, Read},
    ops::Range,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use fyrox::{
    asset::{manager::ResourceManager, registry::ResourceRegistry},
    core::{Uuid, parking_lot::Mutex},
};
use toml_edit::{Document, Item, TableLike, Value};

/// What the engine calls the data folder.
pub(crate) const DATA: &str = "data";
pub(super) const FORMAT: i64 = 1;
pub(super) const MAX_BYTES: u64 = 64 << 10;

/// Why a file cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FileFault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("is larger than {} KiB", MAX_BYTES >> 10)]
    TooLarge,
    #[error("is not UTF-8 or UTF-16 text. Save it as UTF-8.")]
    NotText,
    #[error("has format {0}, and this build reads only format {FORMAT}. Update the game.")]
    NewerFormat(i64),
    #[error("line {line}: {what}")]
    Invalid { line: usize, what: String },
}

/// A file that is TOML, in a format that this build reads.
pub(super) struct AssetFile(pub Document<String>);

impl AssetFile {
    pub fn load(path: &Path) -> Result<Self, FileFault> {
        // Opening a pipe would wait for ever.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("is not a file").into());
        }
        Self::read(File::open(path)?)
    }

    /// The file that a save is to replace. It is empty if there is none.
    pub fn load_or_empty(path: &Path) -> Result<Self, FileFault> {
        match Self::load(path) {
            Err(FileFault::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                Self::read(io::empty())
            }
            loaded => loaded,
        }
    }

    pub fn read(source: impl Read) -> Result<Self, FileFault> {
        let mut bytes = Vec::new();
        if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(FileFault::TooLarge);
        }
        let text = muster_rules::game_type::decode_text(&bytes).ok_or(FileFault::NotText)?;
        let file = Document::parse(text.clone())
            .map(Self)
            .map_err(|error| invalid(&text, error.span(), error.message().to_owned()))?;
        match file.0.get("format").map(|item| (item, item.as_integer())) {
            None | Some((_, Some(FORMAT))) => Ok(file),
            Some((_, Some(newer))) if newer > FORMAT => Err(FileFault::NewerFormat(newer)),
            Some((item, _)) => Err(file.invalid(item, format!("`format` must be {FORMAT}."))),
        }
    }

    /// A fault on the line of `item`.
    pub fn invalid(&self, item: &Item, what: String) -> FileFault {
        invalid(self.0.raw(), item.span(), what)
    }
}

fn invalid(text: &str, span: Option<Range<usize>>, what: String) -> FileFault {
    let before = text.bytes().take(span.map_or(0, |span| span.start));
    let line = 1 + before.filter(|&byte| byte == b'\n').count();
    FileFault::Invalid { line, what }
}

/// Changes a value and leaves the comments round it.
pub(super) fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
    } else {
        table.insert(key, value.into());
    }
}

/// Whether `path` has one of these extensions and stays inside its folder. The engine panics on
/// one that leaves it.
pub(super) fn is_asset(path: &Path, extensions: &[&str]) -> bool {
    let is_known = |found: &std::ffi::OsStr| {
        let mut known = extensions.iter();
        known.any(|known| found.eq_ignore_ascii_case(known))
    };
    let mut parts = path.components();
    parts.all(|part| matches!(part, Component::Normal(_))) && path.extension().is_some_and(is_known)
}

/// Says where an asset's file is now, which a resource does not know of itself.
#[derive(Clone, Default)]
pub(super) struct Paths(Option<Arc<Mutex<ResourceRegistry>>>);

impl Paths {
    pub fn of(resources: &ResourceManager) -> Self {
        Self(Some(resources.state().resource_registry.clone()))
    }

    /// Its path inside the data folder.
    pub fn asset_of(&self, asset: Uuid) -> Option<PathBuf> {
        let path = self.0.as_ref()?.lock().uuid_to_path_buf(asset)?;
        Some(path.strip_prefix(DATA).ok()?.to_owned())
    }
}

/// It is no part of its owner's value.
impl PartialEq for Paths {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Paths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Paths")
    }
}
