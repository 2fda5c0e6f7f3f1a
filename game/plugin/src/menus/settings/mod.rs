//! The screen on which a person changes their settings.

mod keys;
mod tabs;

use fyrox_muster::text::display_name;

use self::{keys::Keys, tabs::Tabs};
use super::{
    Situation,
    chrome::page,
    kit::{Gesture, Ink, Look, Style, Ui},
};

#[derive(Debug, Default)]
pub(super) struct SettingsScreen {
    tabs: Tabs,
    keys: Keys,
}

impl SettingsScreen {
    /// Whether it has been closed.
    pub fn show(&mut self, ui: &mut Ui<'_>, situation: &mut Situation<'_>) -> bool {
        let waiting = self.keys.waiting;
        if waiting.is_some() {
            ui.expect_cover();
        }
        let mut page = page(ui, situation, "menu-settings");
        let [general, keys] = page.body.columns(12.0);
        self.tabs.show(ui, general, situation);
        self.keys.show(ui, keys, situation);

        let done = page.footer.cut_right(200.0, 20.0);
        let is_done = ui.button("done", done, &ui.word("menu-done"), Look::Primary)
            || ui.takes(&Gesture::Back);
        let style = Style::BODY.color(Ink::Accent).right();
        ui.text(&self.keys.consequence, page.footer, style);
        if let Some(action) = waiting {
            self.keys.wait_for_key(ui, action, situation);
        }
        if is_done {
            let name = &mut situation.settings.name;
            *name = display_name(name, |_| false);
        }
        is_done
    }
}
