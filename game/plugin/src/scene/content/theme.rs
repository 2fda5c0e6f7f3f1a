//! Loading the project's theme, and a map's own.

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

    /// The same for the theme that lies beside the map with this stem, as `maps/pitch.theme` does
    /// beside `maps/pitch.rgs`. `None` if there is no such map, or it has none.
    pub fn map_theme(&self, stem: &str) -> Option<(Theme, Vec<ThemeError>)> {
        // A stem may come from the network, and must never be taken for a path.
        let stem = self.maps().into_iter().find(|it| it == stem)?;
        let path = self.find_map(stem).ok()?.with_extension(Theme::EXTENSION);
        path.exists().then(|| self.read_theme(&path))
    }

    pub(crate) fn read_theme(&self, path: &Path) -> (Theme, Vec<ThemeError>) {
        Theme::load(path, self.folder(), self.resources())
    }
}
