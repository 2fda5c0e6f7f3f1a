//! Noticing that files in a data folder have been saved.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use fyrox::core::watcher::FileSystemWatcher;

/// A program saves in several writes. It has finished once there has been none for this long.
const QUIET: Duration = Duration::from_millis(150);

pub(crate) struct Saves {
    watcher: FileSystemWatcher,
    folder: PathBuf,
    touched: BTreeSet<PathBuf>,
    last_write: Instant,
}

impl Saves {
    /// Watches all that is under `folder`. The error is a sentence.
    pub fn watch(folder: &Path) -> Result<Self, String> {
        let fault = |cause: &dyn std::fmt::Display| {
            format!(
                "saving a file in {} will change nothing until the next Play: {cause}",
                folder.display()
            )
        };
        let folder = fs::canonicalize(folder).map_err(|it| fault(&it))?;
        let watcher = FileSystemWatcher::new(&folder, Duration::from_secs(1));
        Ok(Self {
            watcher: watcher.map_err(|it| fault(&it))?,
            folder,
            touched: BTreeSet::new(),
            last_write: Instant::now(),
        })
    }

    /// The files that have been saved since the last call, by their paths inside the folder.
    pub fn take(&mut self) -> Vec<PathBuf> {
        while let Some(event) = self.watcher.try_get_event() {
            if event.kind.is_create() || event.kind.is_modify() {
                self.touched.extend(event.paths);
                self.last_write = Instant::now();
            }
        }
        if self.last_write.elapsed() < QUIET {
            return Vec::new();
        }
        let files = std::mem::take(&mut self.touched)
            .into_iter()
            .filter(|it| it.is_file());
        let inside = |file: PathBuf| Some(file.strip_prefix(&self.folder).ok()?.to_owned());
        files.filter_map(inside).collect()
    }
}
