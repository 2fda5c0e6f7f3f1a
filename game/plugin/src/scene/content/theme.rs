//! Loading the project's theme.

use std::path::Path;

use super::Content;
use crate::presentation::theme::{Theme, ThemeError};

impl Content {
    /// The project's theme as it is on disk now, with its assets loaded, and all that is wrong with
    /// it. An asset that does not load is left out. If there is no file, or it is broken, the theme
    /// is the neutral one.
    pub fn theme(&self) -> (Theme, Vec<ThemeError>) {
        let path = self.folder().join(Theme::FILE);
        if path.exists() {
            self.read_theme(&path)
        } else {
            Default::default()
        }
    }

    pub(crate) fn read_theme(&self, path: &Path) -> (Theme, Vec<ThemeError>) {
        Theme::load(path, self.folder(), self.resources())
    }
}
