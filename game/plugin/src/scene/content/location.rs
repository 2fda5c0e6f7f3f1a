//! Finding a game's data folder: beside the program, in the working folder, or inside the program.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use super::{
    Content, DataFolderError,
    embedded::Embedded,
    folder::{DataFolder, entries},
    maps::MAPS,
};
use crate::scene::game::Game;

impl Game {
    /// Gives the game a data folder of its own, for when it [finds](Self::data_folder) no other.
    /// `pack` is `include_bytes!(env!("MUSTER_DATA"))`, which `muster_embed::folder` makes in the
    /// executor's build script. An empty one, as a debug build gets, is no data.
    #[must_use]
    pub fn embed(mut self, pack: &'static [u8]) -> Self {
        self.embedded = (!pack.is_empty()).then_some(Embedded(pack));
        self
    }

    /// The data folder that [`run`](Self::run) plays when `--data` names none. It is the first of:
    ///
    /// 1. `data` beside the program;
    /// 2. `data` in the working folder, which gives way to the next unless it has a map;
    /// 3. the [embedded](Self::embed) data, which this unpacks into the user's cache folder.
    pub fn data_folder(&self) -> Result<PathBuf, DataFolderError> {
        let folder = unembedded_folder();
        match self.embedded {
            Some(embedded) if folder.is_relative() && !has_map(&folder) => {
                embedded.unpack(self.cache_folder())
            }
            _ => Ok(folder),
        }
    }
}

/// The folder beside the program by its whole path, or else `data`, which need not exist.
pub(crate) fn unembedded_folder() -> PathBuf {
    let beside = env::current_exe().ok().map(|program| {
        // macOS names the link that the program was started by. Windows would give any path a prefix.
        let linked = program.is_symlink().then(|| fs::canonicalize(&program));
        let program = linked.and_then(Result::ok).unwrap_or(program);
        program.with_file_name(DataFolder::NAME)
    });
    let beside = beside.filter(|folder| folder.is_dir());
    beside.unwrap_or(DataFolder::NAME.into())
}

/// An installed game is started from anywhere, and many a folder holds a `data` of another kind.
fn has_map(folder: &Path) -> bool {
    let files = entries(&folder.join(MAPS));
    files.iter().any(|file| Content::is_scene(file))
}
