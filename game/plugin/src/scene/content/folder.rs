//! Shows any folder to the engine as `data/`, read-only.

use std::{
    ffi::OsStr,
    fs::{self, File},
    future::ready,
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use fyrox::{
    asset::io::{PathIter, ResourceIo, ResourceIoFuture},
    core::{io::FileError, replace_slashes},
};

use super::DataFolderError;

pub(super) const MAX_FILE_BYTES: u64 = 256 << 20;

/// Translates between the engine's `data/...` and real paths.
pub(super) struct DataFolder(PathBuf);

impl DataFolder {
    pub const NAME: &str = "data";

    pub fn new(folder: &Path) -> Result<Self, DataFolderError> {
        let folder = folder.to_owned();
        match fs::read_dir(&folder) {
            Ok(_) => Ok(Self(folder)),
            Err(cause) => Err(DataFolderError::Unreadable { folder, cause }),
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Where the engine's `path` really is; `None` if it is outside `data/`.
    pub fn locate(&self, path: &Path) -> Option<PathBuf> {
        Some(self.0.join(tidy(path).strip_prefix(Self::NAME).ok()?))
    }

    fn find(&self, path: &Path) -> io::Result<PathBuf> {
        let outside = || format!("{} is outside the data folder", path.display());
        self.locate(path)
            .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, outside()))
    }
}

/// Reads a whole file, unless it is too large or is not a plain file.
pub(super) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_FILE_BYTES)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What is in a folder, in name order, without dot files and without links that lead back up.
pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let here = fs::canonicalize(folder).unwrap_or_default();
    let leads_up = |path: &Path| {
        path.is_symlink() && fs::canonicalize(path).is_ok_and(|target| here.starts_with(target))
    };
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = all.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible
        .map(|entry| entry.path())
        .filter(|path| !leads_up(path))
        .collect();
    paths.sort();
    paths
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(super) fn stem_of(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Resolves `.` and `..` as text. The engine's own way panics on a path that climbs out.
fn tidy(path: &Path) -> PathBuf {
    let mut kept = Vec::new();
    for part in path.components() {
        match (part, kept.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(kept.pop()),
            _ => kept.push(part),
        }
    }
    replace_slashes(kept.into_iter().collect::<PathBuf>())
}

type Outcome<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

fn discarded<'a>() -> Outcome<'a, ()> {
    Box::pin(ready(Ok(())))
}

impl ResourceIo for DataFolder {
    // The engine scans only a folder that it can write to, and loads nothing until it has scanned.
    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> Outcome<'a, Vec<u8>> {
        Box::pin(async move { Ok(read_file(&self.find(path)?)?) })
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        Ok(tidy(path))
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> Outcome<'a, PathIter> {
        Box::pin(async move {
            let found = entries(&self.find(path)?);
            let names = found.iter().filter_map(|entry| entry.file_name());
            let paths: Vec<_> = names.map(|name| path.join(name)).collect();
            Ok(Box::new(paths.into_iter()) as PathIter)
        })
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.locate(path).is_some_and(|path| path.exists())
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.locate(path).is_some_and(|path| path.is_file())))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.locate(path).is_some_and(|path| path.is_dir())))
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> Outcome<'a, ()> {
        discarded()
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        Ok(())
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Outcome<'a, ()> {
        discarded()
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Outcome<'a, ()> {
        discarded()
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Outcome<'a, ()> {
        discarded()
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }
}
