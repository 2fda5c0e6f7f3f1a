//! Replays on disk: their folders, opening one, and writing those of a session.

mod writer;

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::SystemTime,
};

use muster_world::{Replay, ReplayError};

pub(crate) use self::writer::ReplayWriter;
use crate::process::failure::Failure;

/// The most that a player's own folder holds.
#[cfg(feature = "client")]
const MAX_PLAYER_BYTES: u64 = 500_000_000;

/// Where a session's replays go.
#[derive(Clone, Debug)]
pub(crate) struct ReplayFolder {
    pub path: PathBuf,
    /// Beyond this, the oldest that still have the names that Muster gave them are deleted.
    pub max_bytes: Option<u64>,
    /// Whether a session refuses to start if it cannot write there. Otherwise each match warns.
    pub is_required: bool,
}

impl ReplayFolder {
    /// One from which nothing is deleted.
    pub fn unlimited(path: &Path) -> Self {
        Self {
            path: path.into(),
            max_bytes: None,
            is_required: true,
        }
    }

    /// That of the setting `record_replays`; `None` for a user with no home.
    #[cfg(feature = "client")]
    pub fn of_player(game: &crate::scene::game::Game) -> Option<Self> {
        Some(Self {
            path: game.user_folders()?.data_local_dir().join("replays"),
            max_bytes: Some(MAX_PLAYER_BYTES),
            is_required: false,
        })
    }
}

/// A replay in a folder.
pub(crate) struct Listed {
    pub path: PathBuf,
    pub modified: SystemTime,
    pub bytes: u64,
}

/// The replays in `folder`, newest first.
pub(crate) fn list(folder: &Path) -> Vec<Listed> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let listed = entries.filter_map(|entry| {
        let (path, file) = (entry.path(), entry.metadata().ok()?);
        let is_replay = file.is_file() && path.extension()? == Replay::EXTENSION;
        is_replay.then_some(Listed {
            path,
            modified: file.modified().ok()?,
            bytes: file.len(),
        })
    });
    let mut listed: Vec<_> = listed.collect();
    listed.sort_by(|a, b| (b.modified, &b.path).cmp(&(a.modified, &a.path)));
    listed
}

pub(crate) fn open(path: &Path) -> Result<Replay, Failure> {
    read(path).map_err(|cause| unreadable(path, cause))
}

pub(crate) fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    let path = path.display();
    Failure::failed(format!("the replay {path} cannot be read: {cause}"))
}

fn read(path: &Path) -> Result<Replay, Box<dyn std::error::Error>> {
    // A pipe would block, and a device need never end.
    let file = fs::metadata(path)?;
    if !file.is_file() {
        return Err("it is not a file".into());
    }
    let (limit, mut bytes) = (Replay::MAX_BYTES as u64, Vec::new());
    if file.len() > limit {
        return Err(ReplayError::TooLarge.into());
    }
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(Replay::read(bytes)?)
}
