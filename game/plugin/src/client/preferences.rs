//! The user's settings while the game runs, and when they are saved.

use std::sync::Arc;

use super::{
    session::Notice,
    settings::{ActionSets, Settings, SettingsFile},
};
use crate::{
    presentation::language::Translations,
    process::journal::say,
    scene::{content::Content, game::Game},
};

/// Seconds without a change before they are saved, so that dragging a slider writes the file once.
const SETTLING: f32 = 0.5;

pub(super) struct Preferences {
    pub settings: Settings,
    pub actions: Arc<ActionSets>,
    /// What is wrong with the file, until the user has been told.
    problems: Option<String>,
    /// Seconds until a change is saved.
    unsaved: Option<f32>,
    file: SettingsFile,
    /// The file's language, while the settings have one that is only for this run.
    own_language: Option<String>,
    /// With the setting that they were read for.
    translations: Option<(String, Translations)>,
}

impl Preferences {
    pub fn load(game: &Game) -> Self {
        let actions = ActionSets::of(game);
        let (file, settings, problems) = SettingsFile::load(game, actions.all());
        if !problems.is_empty() {
            say(format_args!("warning: {}", problems.join("\n  ")));
        }
        Self {
            settings,
            actions: Arc::new(actions),
            problems: (!problems.is_empty()).then(|| problems.join("\n")),
            unsaved: None,
            file,
            own_language: None,
            translations: None,
        }
    }

    /// Sets the language without its being saved, unless the user then chooses one.
    pub fn override_language(&mut self, tag: String) {
        let own = std::mem::replace(&mut self.settings.language, tag);
        self.own_language.get_or_insert(own);
    }

    /// Has the next call of `translations` read the files again.
    pub fn forget_translations(&mut self) {
        self.translations = None;
    }

    pub fn translations(&mut self, content: &Content) -> Translations {
        let tag = &self.settings.language;
        self.translations.take_if(|(known, _)| known != tag);
        let read = || (tag.clone(), content.translations(tag));
        self.translations.get_or_insert_with(read).1.clone()
    }

    pub fn set(&mut self, settings: Settings) {
        if self.settings.language != settings.language {
            self.own_language = None;
        }
        if self.settings != settings {
            (self.settings, self.unsaved) = (settings, Some(SETTLING));
        }
    }

    /// Each update. Gives what the user should be told.
    pub fn update(&mut self, dt: f32) -> Option<Notice> {
        if let Some(problems) = self.problems.take() {
            return Some(Notice::SettingsDamaged(problems));
        }
        let wait = self.unsaved.as_mut()?;
        *wait -= dt;
        (*wait <= 0.0).then(|| self.save())?
    }

    /// Saves them now, if they have changed.
    pub fn save(&mut self) -> Option<Notice> {
        self.unsaved.take()?;
        let mut settings = self.settings.clone();
        settings.language = self.own_language.clone().unwrap_or(settings.language);
        let error = self.file.keep(&settings).err()?;
        say(format_args!("warning: {error}"));
        Some(Notice::SettingsNotSaved(error.to_string()))
    }
}
