//! The replays of a playtest's matches.

use std::{
    fs::{self, File},
    io,
    path::Path,
    sync::atomic::AtomicBool,
};

use muster_world::Replay;

use crate::{Playtest, PlaytestError, bout::Bout};

impl Playtest {
    /// Plays the match with this number again from its seed, and gives its replay. One that fails
    /// is recorded up to its failure.
    pub fn record_match(&self, number: u32) -> Result<Replay, PlaytestError> {
        let (mut bytes, never) = (Vec::new(), AtomicBool::new(false));
        let bout = Bout::play_recorded(self, number, false, &never, Some(&mut bytes))?;
        Replay::read(bytes).map_err(|error| {
            let failure = bout.and_then(|bout| bout.outcome.err());
            let cause = failure.map_or(error.to_string(), |it| it.message);
            PlaytestError::Record(io::Error::other(cause))
        })
    }
}

/// The file for one match, in place of that of an earlier run.
pub(crate) fn create(test: &Playtest, folder: &Path, number: u32) -> io::Result<File> {
    let names = [
        Some(test.plan.map.name()),
        test.plan.rules.game_type.as_deref(),
    ];
    let names = Vec::from_iter(names.into_iter().flatten()).join("_");
    let names = names.replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
    let (seed, extension) = (test.seed, Replay::EXTENSION);
    let path = folder.join(format!("{names}_seed{seed}_match{number:04}.{extension}"));
    if folder.exists() && !folder.is_dir() {
        let problem = format!("{} is not a folder", folder.display());
        return Err(io::Error::other(problem));
    }
    let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
    file.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}
