//! Surveying a scene again and again while it is edited, and doing only what has changed.

use std::{
    collections::BTreeSet,
    fmt, fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use muster_rules::game_type::GameType;
use muster_world::Digest;

use super::{Finding, Survey, files::Check};
use crate::scene::{
    content::{Content, DataFolderError, LoadError, Reuse, SceneCopy},
    game::Game,
    nav_cache::NavCache,
};

/// The kinds of file that a [`Content`] keeps as it first loaded them.
const LOADED: [&str; 7] = ["rgs", "glb", "gltf", "fbx", "surface", "ui", "meta"];

/// What tells that a file has changed.
type Stamp = (PathBuf, Option<(u64, SystemTime)>);

/// Surveys scenes that need not have been saved. Everything but the scene itself is read from the
/// data folder, as the game would read it. Its calls block, so give it a thread of its own.
pub struct Surveyor {
    game: Game,
    folder: PathBuf,
    opened: Option<Opened>,
    reuse: Reuse,
    nav_cache: NavCache,
    /// The scripts of a scene's file that do not load.
    lost: Option<(Stamp, Vec<LoadError>)>,
    /// The files as the last survey found them.
    stamps: Vec<Stamp>,
}

struct Opened {
    content: Content,
    stamps: Vec<Stamp>,
    about_prefabs: Vec<Finding>,
}

/// Why a scene could not be surveyed at all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SurveyError {
    /// The data folder cannot be opened.
    #[error(transparent)]
    Folder(#[from] DataFolderError),
    /// The engine cannot make sense of the scene.
    #[error(transparent)]
    Scene(#[from] LoadError),
}

impl Surveyor {
    /// For the scenes of `game`, whose data is in `folder`.
    pub fn new(game: &Game, folder: impl Into<PathBuf>) -> Self {
        Self {
            game: game.clone(),
            folder: folder.into(),
            opened: None,
            reuse: Reuse::default(),
            nav_cache: NavCache::default(),
            lost: None,
            stamps: Vec::new(),
        }
    }

    /// The same, keeping navmeshes in `cache`. Otherwise they are kept in memory only.
    #[must_use]
    pub fn with_nav_cache(self, nav_cache: NavCache) -> Self {
        Self { nav_cache, ..self }
    }

    /// Compiles and checks `scene`, with the folder's prefabs and game types. It reuses every shape
    /// that has not changed since the last call, and the level if none has.
    pub fn survey(&mut self, scene: &SceneCopy) -> Result<Survey, SurveyError> {
        let file = scene.file();
        self.stamps = stamps(&self.folder);
        let opened = match self.opened.take() {
            Some(opened) => opened.refreshed(&self.stamps)?,
            None => Opened::new(Content::open(&self.game, &self.folder)?, &self.stamps),
        };
        let opened = self.opened.insert(opened);
        let content = &opened.content;

        let saved = stamp(file.to_owned());
        let known = self.lost.take().filter(|(stamp, _)| *stamp == saved);
        let lost = known.unwrap_or_else(|| (saved, content.lost_scripts(file)));
        // Saving renumbers the nodes, and the designer may have deleted this one.
        let still_there = self.lost.insert(lost).1.iter().filter_map(|fault| {
            let mut fault = fault.clone();
            fault.handle = scene.find(fault.node.as_deref()?, fault.handle)?;
            Some(fault)
        });
        let lost: Vec<_> = still_there.collect();

        let draft = content.draft(file, scene, Digest::EMPTY, &mut self.reuse)?;
        let mut survey = Survey::new(content, file, scene, draft, &lost);
        survey.nav_cache = self.nav_cache.clone();
        let mut check = Check::new(content);
        let files = self.stamps.iter().map(|(file, _)| file);
        files
            .filter(|file| GameType::is_file_name(file))
            .for_each(|file| check.game_type(file));
        let here = file.display().to_string();
        let elsewhere = opened.about_prefabs.iter().filter(|it| it.file != here);
        let elsewhere = elsewhere.cloned().chain(check.report.findings);
        // What keeps the scene from loading is there already, as its own.
        survey.findings.add_all(elsewhere.map(|finding| Finding {
            is_elsewhere: true,
            ..finding
        }));
        Ok(survey)
    }

    /// Whether a prefab, a model, a scene or a game type has changed on disk since the last survey.
    pub fn have_files_changed(&self) -> bool {
        self.stamps != stamps(&self.folder)
    }
}

impl Opened {
    fn new(content: Content, stamps: &[Stamp]) -> Self {
        let mut check = Check::new(&content);
        let prefabs = content.prefab_files();
        prefabs.iter().for_each(|file| check.scene(file));
        Self {
            about_prefabs: check.report.findings,
            content,
            stamps: stamps.into(),
        }
    }

    /// Itself, knowing of the new files, or a fresh one if something that it has loaded is out of date.
    fn refreshed(mut self, stamps: &[Stamp]) -> Result<Self, DataFolderError> {
        if self.stamps == stamps {
            return Ok(self);
        }
        let (content, resources) = (&self.content, self.content.resources());
        let loaded = resources.state().resources();
        // What it lacked may be there now.
        let has_failed = loaded.iter().any(|asset| asset.is_failed_to_load());
        let paths = loaded.iter().filter_map(|it| resources.resource_path(it));
        let files =
            paths.filter_map(|it| Some(content.folder().join(it.strip_prefix("data").ok()?)));
        let held: BTreeSet<_> = files.chain(content.prefab_files()).collect();

        let [old, new] = [&self.stamps[..], stamps].map(BTreeSet::from_iter);
        let is_held = |(file, _): &&Stamp| {
            let is_described = held.contains(&file.with_extension(""));
            is_described || held.contains(file) && !GameType::is_file_name(file)
        };
        if has_failed || old.symmetric_difference(&new).any(is_held) {
            return Ok(Self::new(content.reopen()?, stamps));
        }
        resources.update_or_load_registry();
        self.stamps = stamps.into();
        Ok(self)
    }
}

impl fmt::Debug for Surveyor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Surveyor").field(&self.folder).finish()
    }
}

fn stamps(folder: &Path) -> Vec<Stamp> {
    let matters = |file: &PathBuf| {
        let extension = file.extension().unwrap_or_default();
        GameType::is_file_name(file) || LOADED.iter().any(|it| extension.eq_ignore_ascii_case(it))
    };
    let files = Content::files_under(folder).into_iter();
    files.filter(matters).map(stamp).collect()
}

fn stamp(file: PathBuf) -> Stamp {
    let metadata = fs::metadata(&file).ok();
    let stamp = metadata.and_then(|it| Some((it.len(), it.modified().ok()?)));
    (file, stamp)
}
