//! Open Replay: choosing a file, and reading it off the editor's thread.

use std::{env, path::PathBuf};

use fyrox::gui::file_browser::{FileSelectorBuilder, FileType, PathFilter};
use fyrox_muster::{
    __internal::read_replay,
    replay::{Replay, ReplayWarning},
    text::plain_text,
};
use fyroxed_base::Editor;

use super::{jobs, maps};
use crate::{replay, survey, words};

const TITLE: &str = "Open Replay";

pub(super) fn ask(editor: &mut Editor) {
    let replays = FileType::new_extension(Replay::EXTENSION).with_description("Replay");
    let selector = FileSelectorBuilder::new(jobs::dialog(TITLE, 500.0))
        .with_filter(PathFilter::new().with_file_type(replays))
        .with_path(env::current_dir().unwrap_or_default());
    maps::ask(editor, selector, open);
}

fn open(editor: &mut Editor, file: PathBuf) {
    let entry = editor.scenes.current_scene_entry_ref();
    let (tab, scene, is_edited) = (entry.id, entry.path.clone(), entry.has_unsaved_changes);
    jobs::start(editor, TITLE, "Reading the replay...", move |content| {
        let replay = read_replay(&file).map_err(|error| words::sentence(&error))?;
        let scene = scene.filter(|it| it.file_stem().is_some_and(|it| it == replay.map_name()));
        let Some(scene) = scene else {
            let map = plain_text(replay.map_name(), 100);
            return Err(format!(
                "It was recorded on the map {map}. Open that map first."
            ));
        };
        let digest = content.digest(scene).map_err(|error| error.to_string())?;
        let is_changed = is_edited || replay.warnings(digest).contains(&ReplayWarning::MapChanged);
        let changed = is_changed.then(|| words::sentence(&ReplayWarning::MapChanged.to_string()));
        let title = file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Ok(Box::new(move |editor| {
            let is_left = editor.scenes.current_scene_entry_ref().id != tab;
            let is_read =
                survey::state(editor).is_some_and(|it| it.survey.is_some() || it.is_finished);
            if is_read && !is_left {
                replay::open_file(
                    editor,
                    replay.clone(),
                    title.clone(),
                    Vec::from_iter(changed.clone()),
                );
            }
            is_read || is_left
        }))
    });
}
