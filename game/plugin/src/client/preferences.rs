//! The user's settings while the window is open.

use super::input::{FREE_CAMERA, STANDARD_ACTIONS, WATCH_NEXT};
use crate::{
    client::settings::{ActionSets, Settings, SettingsFile},
    process::journal::say,
    scene::game::Game,
};

/// They are saved when it is dropped, so closing the window on the settings screen loses nothing.
pub(super) struct Preferences {
    pub settings: Settings,
    pub actions: ActionSets,
    /// What is wrong with the file, until the user has been told.
    pub problems: Vec<String>,
    file: SettingsFile,
}

impl Preferences {
    pub fn load(game: &Game) -> Self {
        let playing = STANDARD_ACTIONS.iter();
        let playing = playing.filter(|action| ![WATCH_NEXT, FREE_CAMERA].contains(action));
        let modes = game.controls.iter();
        let sets = modes.map(|(_, kind)| playing.clone().chain(kind.actions).copied().collect());
        let actions = ActionSets::new(sets.chain([STANDARD_ACTIONS.into()]).collect());
        let (file, settings, problems) = SettingsFile::load(game, actions.all());
        if !problems.is_empty() {
            say(format_args!("warning: {}", problems.join("\n  ")));
        }
        Self {
            settings,
            actions,
            problems,
            file,
        }
    }

    /// Saves them if they have changed. Gives the reason if that failed.
    pub fn keep(&mut self) -> Option<String> {
        let error = self.file.keep(&self.settings).err()?;
        say(format_args!("warning: {error}"));
        Some(error.to_string())
    }
}

impl Drop for Preferences {
    fn drop(&mut self) {
        self.keep();
    }
}
