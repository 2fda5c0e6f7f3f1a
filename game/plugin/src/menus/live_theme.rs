//! The project's theme or the map's, followed as the engine reloads it.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use fyrox::asset::Resource;
use fyrox_muster::{
    Content,
    theme::{Theme, ThemeError},
};

use super::{Place, Situation};

#[derive(Default)]
pub(super) struct LiveTheme {
    /// `None` until it has been asked for.
    resource: Option<Resource<Theme>>,
    /// The last that loaded, so that a file which is broken for a moment changes nothing.
    shown: Rc<Theme>,
    /// The stem of the map that the session is on, and the file of that map's theme if it has one.
    map: Option<(String, Option<PathBuf>)>,
}

impl LiveTheme {
    /// Takes on the theme of the map that is chosen or played, and gives it up afterwards.
    pub fn follow(&mut self, situation: &Situation<'_>) {
        let stem = match (situation.lobby(), situation.session.loading()) {
            (_, Some(loading)) => Some(loading.map),
            (Some(lobby), None) => Some(lobby.map.clone()),
            _ if situation.place == Place::Match => return,
            _ => None,
        };
        if stem.as_ref() == self.map.as_ref().map(|(known, _)| known) {
            return;
        }
        let had_own = self.own_file().is_some();
        let own = stem.as_ref().and_then(|it| situation.content.map_theme(it));
        self.map = stem.map(|stem| {
            let file = || format!("maps/{stem}.theme").into();
            let file = own.is_some().then(file);
            (stem, file)
        });
        match own.zip(self.own_file()) {
            Some((loaded, file)) => self.take_on(loaded, &file, situation.content),
            None if had_own => self.resource = None,
            None => {}
        }
    }

    fn own_file(&self) -> Option<PathBuf> {
        self.map.as_ref()?.1.clone()
    }

    fn take_on(&mut self, loaded: (Theme, Vec<ThemeError>), file: &Path, content: &Content) {
        let (theme, errors) = loaded;
        errors.iter().for_each(|error| tracing::warn!("{error}"));
        let resource = content
            .resources()
            .try_request(Path::new("data").join(file));
        (self.resource, self.shown) = (resource, theme.into());
    }

    /// The first call waits for the theme's assets, so that no frame has another look.
    pub fn current(&mut self, content: &Content) -> Rc<Theme> {
        let Some(resource) = &self.resource else {
            if self.own_file().is_none() {
                self.take_on(content.theme(), Theme::FILE.as_ref(), content);
            }
            return self.shown.clone();
        };
        let loaded = resource.data_ref();
        if let Some(theme) = loaded.as_loaded_ref().filter(|it| **it != *self.shown) {
            self.shown = theme.clone().into();
        }
        self.shown.clone()
    }
}
