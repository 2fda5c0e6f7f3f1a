//! Which screen each player is on, whether it is Muster's or the game's.

use std::collections::BTreeMap;

use fyrox::gui::UiContainer;
use fyrox_muster::{input::LocalSlot, theme::Screen};

use crate::menus::{Place, Screens, Situation, pane::Overlay};

impl Screens {
    /// Call it before the screens are run, and [`CustomScreens::finish`](super::CustomScreens::finish) after.
    pub fn arrange(&mut self, situation: &Situation<'_>, interfaces: &mut UiContainer) {
        let main = match self.place {
            // No file replaces these two.
            _ if self.main.shows_replays() || situation.session.broadcast_wait().is_some() => None,
            Place::Menu => Some(self.menu.screen()),
            Place::Connecting => Some(Screen::Connecting),
            Place::Lobby => Some(Screen::Lobby),
            Place::Loading => Some(Screen::Loading),
            Place::Match => None,
        };
        let main = main.map(|screen| (LocalSlot::FIRST, screen, &mut self.main));
        let pauses = self
            .pauses
            .iter_mut()
            .map(|(&slot, pane)| (slot, Screen::Pause, pane));
        let panes = Vec::from_iter(main.into_iter().chain(pauses));

        let under_settings = &mut self.custom.under_settings;
        under_settings
            .retain(|&slot, &mut under| panes.iter().any(|pane| (pane.0, pane.1) == (slot, under)));
        let screens = panes.iter().filter_map(|(slot, screen, pane)| {
            match (under_settings.contains_key(slot), pane.shows_settings()) {
                (false, false) => Some((*slot, *screen)),
                // Muster's own settings, opened from those that replace them.
                (true, true) => None,
                _ => Some((*slot, Screen::Settings)),
            }
        });
        let screens: BTreeMap<_, _> = screens.collect();
        let theme = self.theme.current(situation.content);
        self.custom.arrange(&screens, &theme, situation, interfaces);

        for (slot, screen, pane) in panes {
            match (screens.get(&slot), self.custom.pages.contains_key(&slot)) {
                (Some(Screen::Settings), true) => {
                    pane.overlays
                        .retain(|overlay| !matches!(overlay, Overlay::Settings(_)));
                    self.custom.under_settings.insert(slot, screen);
                }
                (Some(Screen::Settings), false) => _ = self.custom.under_settings.remove(&slot),
                _ => {}
            }
        }
    }
}
