//! Unpacking the data that is inside the program, since the engine and Muster read real files.

use std::{
    fmt,
    fs::{self, File},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io, mem,
    path::{Path, PathBuf},
};

use muster_embed::pack;

use super::{DataFolderError, folder::entries};

const FOLDER: &str = "embedded-data";
/// Locked by the one program that may write or remove anything in there.
const UNPACKING: &str = ".unpacking";
/// In each pack's folder, and locked by every program that plays from it.
const IN_USE: &str = ".in-use";

#[derive(Clone, Copy)]
pub(crate) struct Embedded(pub &'static [u8]);

impl Embedded {
    /// A folder that is named for the pack's checksum and holds its files, whatever it held before.
    pub(super) fn unpack(self, cache: Option<PathBuf>) -> Result<PathBuf, DataFolderError> {
        let home = cache.ok_or(DataFolderError::NoCache)?.join(FOLDER);
        let checksum = BuildHasherDefault::<DefaultHasher>::new().hash_one(self.0);
        let folder = home.join(format!("{checksum:016x}"));
        match self.unpack_into(&home, &folder) {
            Ok(()) => Ok(folder),
            Err(cause) => Err(DataFolderError::Unpacking { folder, cause }),
        }
    }

    fn unpack_into(self, home: &Path, folder: &Path) -> io::Result<()> {
        let no_pack = || io::Error::other("`Game::embed` was given something else than a pack");
        let files = pack::read(self.0).ok_or_else(no_pack)?;
        fs::create_dir_all(home)?;
        let turn = open_to_lock(&home.join(UNPACKING))?;
        // Where a file system has no locks, the game still plays, and nothing is ever removed.
        _ = turn.lock();

        fs::create_dir_all(folder)?;
        let in_use = open_to_lock(&folder.join(IN_USE))?;
        _ = in_use.lock_shared();
        // The lock lasts as long as the program, which may read a map at any time.
        mem::forget(in_use);

        for (name, bytes) in files {
            let file = folder.join(name);
            if !fs::read(&file).is_ok_and(|found| found == bytes) {
                fs::create_dir_all(file.parent().unwrap_or(folder))?;
                fs::write(file, bytes)?;
            }
        }
        for other in entries(home).iter().filter(|other| *other != folder) {
            if File::open(other.join(IN_USE)).is_ok_and(|marker| marker.try_lock().is_ok()) {
                _ = fs::remove_dir_all(other);
            }
        }
        Ok(())
    }
}

/// A cache that has been filled and then made read-only, as a container's is, still serves.
fn open_to_lock(file: &Path) -> io::Result<File> {
    let mut options = File::options();
    let options = options.read(true).append(true).create(true);
    (options.open(file)).or_else(|refusal| File::open(file).map_err(|_| refusal))
}

impl fmt::Debug for Embedded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Embedded({} bytes)", self.0.len())
    }
}
