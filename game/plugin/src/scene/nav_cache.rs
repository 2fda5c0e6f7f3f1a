//! Baked navmeshes, kept in memory and on disk so that a map is baked once for each change to it.

use std::{
    collections::VecDeque,
    fmt,
    fs::{self, File},
    io::{self, Read, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use muster_world::{BakeError, Map, NavMesh, NavStore};

use crate::scene::game::Game;

const EXTENSION: &str = "navmesh";
/// Marks a file that is still being written, or whose writer died.
const UNFINISHED: &str = "navmesh-part";

/// Names and bytes, the last used first.
type Recent = VecDeque<(String, Vec<u8>)>;

/// Keeps baked navmeshes by their geometry, devices and walker, so a change to any of these bakes
/// anew. Clones share it. The default keeps them in memory only.
#[derive(Clone)]
pub struct NavCache {
    recent: Arc<Mutex<Recent>>,
    folder: Option<PathBuf>,
    most_bytes: u64,
}

impl Default for NavCache {
    fn default() -> Self {
        Self {
            recent: Arc::default(),
            folder: None,
            most_bytes: 64 << 20,
        }
    }
}

impl NavCache {
    /// One that also keeps them in this user's cache folder for `game`. The variable `MUSTER_CACHE`
    /// names another folder, or none if it is empty.
    pub fn for_user(game: &Game) -> Self {
        game.cache_folder().map_or_else(Self::default, |folder| {
            Self::in_folder(folder.join("navmeshes"))
        })
    }

    /// One that also keeps them in `folder`, which it makes when it needs to.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(folder.into()),
            ..Self::default()
        }
    }

    /// The same, holding this much in memory and as much on disk, in place of 64 MiB. Those that
    /// were used longest ago go first.
    #[must_use]
    pub fn holding(self, most_bytes: u64) -> Self {
        Self { most_bytes, ..self }
    }

    /// The navmesh of `map`, baked unless it is here. `progress` is told the share that is done,
    /// from 0 to 1, and may cancel. Unless it does, [`Map::navigation`] has the outcome afterwards,
    /// and so has [`Map::navigation_for`] for the NPCs that the map places or spawns in waves.
    pub fn navigation<'a>(
        &self,
        map: &'a Map,
        progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<&'a NavMesh, BakeError> {
        muster_world::bake_navigation(map, &Shelves(self), progress)
    }

    /// The same, with the navmeshes for the NPCs of every game type.
    pub(crate) fn all_navigation<'a>(
        &self,
        map: &'a Map,
        progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<&'a NavMesh, BakeError> {
        let walkers = muster_world::npc_walkers(map);
        muster_world::bake_navigation_for(map, &walkers, &Shelves(self), progress)
    }
}

impl fmt::Debug for NavCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NavCache").field(&self.folder).finish()
    }
}

struct Shelves<'a>(&'a NavCache);

impl NavStore for Shelves<'_> {
    fn load(&self, name: &str) -> Option<Vec<u8>> {
        let mut recent = self.recent();
        let known = recent.iter().position(|(known, _)| known == name);
        let known = known.and_then(|at| recent.remove(at));
        drop(recent);
        let bytes = match known {
            Some((_, bytes)) => bytes,
            None => self.read(self.0.folder.as_ref()?, name).ok()?,
        };
        self.remember(name, bytes.clone());
        Some(bytes)
    }

    fn save(&self, name: &str, bytes: Vec<u8>) {
        if let Some(folder) = &self.0.folder
            && let Err(error) = self.write(folder, name, &bytes)
        {
            tracing::warn!(
                "the navmesh could not be kept in {}: {error}",
                folder.display()
            );
        }
        self.remember(name, bytes);
    }
}

impl Shelves<'_> {
    fn recent(&self) -> MutexGuard<'_, Recent> {
        self.0.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn remember(&self, name: &str, bytes: Vec<u8>) {
        let mut recent = self.recent();
        recent.retain(|(known, _)| known != name);
        recent.push_front((name.into(), bytes));
        let mut total = 0;
        recent.retain(|(_, bytes)| {
            total += bytes.len() as u64;
            total <= self.0.most_bytes
        });
    }

    fn read(&self, folder: &Path, name: &str) -> io::Result<Vec<u8>> {
        let (path, mut bytes) = (folder.join(name).with_extension(EXTENSION), Vec::new());
        File::open(&path)?
            .take(self.0.most_bytes)
            .read_to_end(&mut bytes)?;
        // Marks it as used. A folder that cannot be written is still worth reading.
        let file = File::options().write(true).open(&path);
        _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        Ok(bytes)
    }

    fn write(&self, folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
        let Some(room) = self.0.most_bytes.checked_sub(bytes.len() as u64) else {
            return Ok(());
        };
        fs::create_dir_all(folder)?;
        shrink(folder, room)?;
        let suffix = format!(".{UNFINISHED}");
        let mut file = tempfile::Builder::new()
            .suffix(&suffix)
            .tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.persist(folder.join(name).with_extension(EXTENSION))?;
        Ok(())
    }
}

/// Removes the navmeshes that were used longest ago, until the rest fit in `room` bytes.
fn shrink(folder: &Path, room: u64) -> io::Result<()> {
    let ours = fs::read_dir(folder)?.filter_map(|entry| {
        let (path, data) = entry
            .and_then(|entry| Ok((entry.path(), entry.metadata()?)))
            .ok()?;
        let is_ours = [EXTENSION, UNFINISHED].contains(&path.extension()?.to_str()?);
        is_ours.then_some((data.modified().ok()?, data.len(), path))
    });
    let mut ours: Vec<_> = ours.collect();
    ours.sort();
    let mut total = 0_u64;
    for (_, length, path) in ours.iter().rev() {
        total = total.saturating_add(*length);
        if total > room {
            // Another process may have got there first.
            _ = fs::remove_file(path);
        }
    }
    Ok(())
}
