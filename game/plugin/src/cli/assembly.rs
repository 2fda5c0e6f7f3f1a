//! Putting the plugin together with the default screens, which stand on top of it.

#[cfg(feature = "menus")]
use crate::menus::{Home, Menus};
use crate::{client::muster::Muster, scene::game::Game};

impl Muster {
    /// The plugin for `game`, which plays the [data folder](Game::data_folder).
    ///
    /// It shows nothing until its [session](Self::session) hosts or joins. From then on the default
    /// screens show the lobby, loading and the pause menu. The plugins that were given to
    /// [`Game::plugin`] are for [`Game::run`] and the editor: here, add them to the executor yourself.
    pub fn new(game: Game) -> Self {
        let muster = Self::bare(game);
        #[cfg(feature = "menus")]
        let muster = muster.with_screens(Menus::new(Home::Game));
        muster
    }

    /// Also shows the default main menu whenever this machine is in no session.
    #[cfg(feature = "menus")]
    #[must_use]
    pub fn with_main_menu(self) -> Self {
        self.with_screens(Menus::new(Home::MainMenu {
            shows_hidden: false,
        }))
    }
}
