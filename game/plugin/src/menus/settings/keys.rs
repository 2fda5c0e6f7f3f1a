//! The list of actions, and putting one on another key.

use fyrox::keyboard::KeyCode;
use fyrox_muster::{
    input::{Action, Binding},
    settings::key_name,
};

use crate::menus::{
    Situation,
    kit::{Area, Gesture, Id, Ink, Look, Style, Ui},
};

#[derive(Debug, Default)]
pub(super) struct Keys {
    /// The action that the next key is for.
    pub waiting: Option<Action>,
    /// What the last change of a key did to other actions.
    pub consequence: String,
}

impl Keys {
    pub fn show(&mut self, ui: &mut Ui<'_>, area: Area, situation: &mut Situation<'_>) {
        let mut body = ui.panel(area, "");
        let headings = ["menu-keys-action", "menu-keys-key", "menu-keys-gamepad"];
        for (heading, cell) in headings.into_iter().zip(cells(body.cut_top(22.0, 6.0))) {
            ui.text(&ui.word(heading), cell, Style::CAPTION);
        }
        let reset = body.cut_bottom(36.0, 8.0).cut_right(176.0, 0.0);
        let actions = situation.actions.all();
        for (at, row) in ui.list("actions", body, (actions.len(), 36.0), None) {
            let (action, [name, key, pad]) = (actions[at], cells(row));
            if ui.tile(Id("action", at), row, Look::Row).is_used {
                self.waiting = Some(action);
            }
            ui.text(&ui.words.name("action", action.name()), name, Style::BODY);
            let bound = key_of(action, situation);
            let clashes = situation.actions.clashes(action, situation.settings);
            let (bound, ink) = match clashes.is_empty() {
                true => (bound, Ink::Accent),
                false => (
                    ui.words.format("menu-keys-clash", &[("key", bound.into())]),
                    Ink::Bad,
                ),
            };
            ui.text(&bound, key, Style::bold(16.0).color(ink));
            if let Some(button) = action.pad_button() {
                ui.text(&ui.words.pad_button(button), pad, Style::NOTE);
            }
        }
        if ui.button(
            "reset keys",
            reset,
            &ui.word("menu-keys-reset"),
            Look::Button,
        ) {
            situation.settings.bindings.clear();
            self.consequence = ui.word("menu-keys-were-reset");
        }
    }

    pub fn wait_for_key(&mut self, ui: &mut Ui<'_>, action: Action, situation: &mut Situation<'_>) {
        ui.cover();
        let panel = ui.view.centred(560.0, 170.0);
        let mut body = ui.panel(panel, "").inset(12.0, 16.0);
        let (title, style) = (Style::bold(28.0).centred(), Style::BODY.centred());
        let name = ui.words.name("action", action.name());
        ui.text(&name, body.cut_top(40.0, 10.0), title);
        ui.text(&ui.word("menu-keys-press"), body.cut_top(26.0, 10.0), style);
        ui.text(&ui.word("menu-keys-keep"), body, Style::NOTE.centred());

        let escape = Binding::Key(KeyCode::Escape);
        let binding = ui.take_binding();
        if binding.is_some() || ui.takes(&Gesture::Back) {
            self.waiting = None;
        }
        if let Some(binding) = binding.filter(|binding| *binding != escape) {
            let moved = (situation.actions).rebind(action, binding, situation.settings);
            let told = moved.into_iter().map(|other| {
                let (name, key) = (
                    ui.words.name("action", other.name()),
                    key_of(other, situation),
                );
                let arguments = [("action", name.into()), ("key", key.into())];
                ui.words.format("menu-keys-moved", &arguments)
            });
            self.consequence = Vec::from_iter(told).join(" ");
        }
    }
}

fn key_of(action: Action, situation: &Situation<'_>) -> String {
    let name = key_name(situation.settings.binding(action));
    situation.words.name("key", &name)
}

fn cells(row: Area) -> [Area; 3] {
    let mut row = row.inset(14.0, 0.0);
    [220.0, 180.0, 122.0].map(|width| row.cut_left(width, 10.0))
}
