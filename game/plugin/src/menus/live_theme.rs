//! The project's theme, followed as the engine reloads it.

use std::{path::Path, rc::Rc};

use fyrox::asset::Resource;
use fyrox_muster::{Content, theme::Theme};

#[derive(Default)]
pub(super) struct LiveTheme {
    /// `None` until it has been asked for.
    resource: Option<Resource<Theme>>,
    /// The last that loaded, so that a file which is broken for a moment changes nothing.
    shown: Rc<Theme>,
}

impl LiveTheme {
    /// The first call waits for the theme's assets, so that no frame has another look.
    pub fn current(&mut self, content: &Content) -> Rc<Theme> {
        let Some(resource) = &self.resource else {
            let (theme, errors) = content.theme();
            errors.iter().for_each(|error| tracing::warn!("{error}"));
            let path = Path::new("data").join(Theme::FILE);
            (self.resource, self.shown) = (content.resources().try_request(path), theme.into());
            return self.shown.clone();
        };
        let loaded = resource.data_ref();
        if let Some(theme) = loaded.as_loaded_ref().filter(|it| **it != *self.shown) {
            self.shown = theme.clone().into();
        }
        self.shown.clone()
    }
}
