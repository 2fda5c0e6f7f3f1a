//! Checking the files that were named, or a whole folder of them.

use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use muster_rules::game_type::{GameType, Listing};
use muster_world::Digest;

use super::{
    Finding, FindingCode, Report, Survey,
    languages::Languages,
    loading::findings_of,
    single_files::{is_announcer, is_theme},
};
use crate::scene::content::{Content, LoadError, Reuse, languages::is_fluent};

impl Content {
    /// Checks `paths`, or the whole data folder if there are none. Each is a map, a prefab, a game
    /// type or a folder of them, or the stem of a map or a game type. `game_type` names the type
    /// that the maps are to be played with.
    pub fn check(&self, paths: &[PathBuf], game_type: Option<&str>) -> Report {
        let mut check = Check::new(self);
        check.played = game_type.and_then(|wanted| check.chosen_game_type(wanted));
        if paths.is_empty() {
            check.folder(self.folder());
        }
        paths.iter().for_each(|path| check.named(path));
        check.report
    }

    /// A map's file as it is saved, with its navmesh baked.
    pub(crate) fn survey(&self, file: &Path) -> Result<Survey, LoadError> {
        let (mut scene, lost) = self.read_scene_loosely(file)?;
        scene.graph.update_hierarchical_data();
        let draft = self.draft(file, &scene.graph, Digest::EMPTY, &mut Reuse::default())?;
        let survey = Survey::new(self, file, &scene.graph, draft, &lost);
        // For its progress on the terminal. A failure is one of the findings.
        _ = self.navigation(&survey.map);
        _ = survey.bake(|_| ControlFlow::Continue(()));
        Ok(survey)
    }

    /// The path of `file` inside the data folder, if it is there.
    pub(super) fn asset_path(&self, file: &Path) -> Option<PathBuf> {
        if let Ok(asset) = file.strip_prefix(self.folder()) {
            return Some(asset.to_owned());
        }
        let (folder, file) = (
            fs::canonicalize(self.folder()).ok()?,
            fs::canonicalize(file).ok()?,
        );
        Some(file.strip_prefix(folder).ok()?.to_owned())
    }

    pub(super) fn is_prefab(&self, file: &Path) -> bool {
        self.asset_path(file)
            .is_some_and(|asset| self.prefab_files().contains(&self.folder().join(asset)))
    }
}

pub(super) struct Check<'a> {
    pub content: &'a Content,
    pub report: Report,
    pub languages: Languages,
    /// The game type that the maps are to be played with.
    played: Option<Listing>,
}

impl<'a> Check<'a> {
    pub fn new(content: &'a Content) -> Self {
        Self {
            content,
            report: Report::default(),
            languages: Languages::default(),
            played: None,
        }
    }

    pub fn scene(&mut self, file: &Path) {
        let content = self.content;
        self.report.files += 1;
        let prefab = content.asset_path(file).filter(|_| content.is_prefab(file));
        let (faults, map) = match prefab {
            Some(asset) => (content.prefab_faults(&asset), None),
            None => (self.map(file).err().into_iter().collect(), Some(file)),
        };
        for fault in faults {
            self.report.add_all(findings_of(content, &fault, map));
        }
    }

    fn map(&mut self, file: &Path) -> Result<(), LoadError> {
        let survey = self.content.survey(file)?;
        let mut findings = survey.findings();
        if let Some(played) = &self.played {
            let needs = survey.needs(played);
            // What the `GameMode`'s own type lacks is then beside the point.
            use FindingCode::{
                BadWire, ImpossibleEvent, MissingObjective, MissingTag, StartBehindDoor,
            };
            findings.retain(|found| match found.code {
                BadWire | ImpossibleEvent | MissingTag => found.handle != survey.mode,
                MissingObjective | StartBehindDoor => false,
                code => needs.iter().all(|need| need.code != code),
            });
            findings.extend(needs);
        }
        self.report.add_all(findings);
        let support = (file.display().to_string(), survey.game_types().to_vec());
        self.report.maps.push(support);
        Ok(())
    }

    fn named(&mut self, path: &Path) {
        let content = self.content;
        if path.is_dir() {
            return self.folder(path);
        }
        let game_type = || {
            let catalogue = content.game_types();
            let listed = catalogue
                .listings()
                .iter()
                .map(|listing| listing.path.as_path());
            let mut files = listed.chain(catalogue.broken().iter().map(|error| error.file()));
            let is_named = |name: Option<&_>| {
                name.is_some_and(|name| path.as_os_str().eq_ignore_ascii_case(name))
            };
            files
                .find(|file| is_named(file.file_stem()) || is_named(file.file_name()))
                .map(Path::to_owned)
        };
        let file = Some(path.to_owned()).filter(|path| path.is_file());
        let fault = match file
            .or_else(|| content.find_map(path).ok())
            .or_else(game_type)
        {
            Some(file) if GameType::is_file_name(&file) => return self.game_type(&file),
            Some(file) if is_announcer(&file) => return self.announcer(&file),
            Some(file) if is_theme(&file) => return self.theme(&file),
            Some(file) if is_fluent(&file) => return self.language_file(&file),
            Some(file) if Content::is_scene(&file) => return self.scene(&file),
            Some(_) => "is neither a scene (.rgs) nor a game type (.gametype)",
            None => "there is no such file, map or game type",
        };
        self.report
            .add(Finding::error(FindingCode::NotFound, path, None, fault));
    }

    /// In the data folder, a scene that is neither in `maps` nor in `prefabs` is checked only as
    /// part of the maps that use it.
    fn folder(&mut self, folder: &Path) {
        let listed = [self.content.map_files(), self.content.prefab_files()].concat();
        let listed: Vec<_> = listed
            .iter()
            .filter_map(|file| self.content.asset_path(file))
            .collect();
        for file in Content::files_under(folder) {
            if GameType::is_file_name(&file) {
                self.game_type(&file);
            } else if is_announcer(&file) {
                self.announcer(&file);
            } else if is_theme(&file) {
                self.theme(&file);
            } else if is_fluent(&file) {
                self.language_file(&file);
            } else if Content::is_scene(&file)
                && self
                    .content
                    .asset_path(&file)
                    .is_none_or(|asset| listed.contains(&asset))
            {
                self.scene(&file);
            }
        }
    }
}
