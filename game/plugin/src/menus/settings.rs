//! The screen on which a person changes their settings.

use fyrox::keyboard::KeyCode;
use muster_rules::player::{LONGEST_NAME, display_name};

use super::{
    Situation,
    chrome::page,
    kit::{Area, Field, Gesture, Id, Ink, Look, Style, Ui},
};
use crate::{
    client::settings::{Settings, key_name},
    presentation::devices::{Action, Binding, PadButton},
};

const NAME: Field = Field {
    prompt: "Your name",
    longest: LONGEST_NAME,
};

#[derive(Debug, Default)]
pub(super) struct SettingsScreen {
    /// The action that the next key is for.
    waiting: Option<Action>,
    /// What the last change of a key did to other actions.
    consequence: String,
}

impl SettingsScreen {
    /// Whether it has been closed.
    pub fn show(&mut self, ui: &mut Ui<'_>, situation: &mut Situation<'_>) -> bool {
        if self.waiting.is_some() {
            ui.expect_cover();
        }
        let mut page = page(ui, situation, "Settings");
        let [general, keys] = page.body.columns(12.0);
        show_general(ui, general, situation);
        let waiting = self.waiting;
        self.show_keys(ui, keys, situation);

        let done = page.footer.cut_right(200.0, 20.0);
        let is_done = ui.button("done", done, "Done", Look::Primary) || ui.takes(&Gesture::Back);
        let style = Style::BODY.color(Ink::Accent).right();
        ui.text(&self.consequence, page.footer, style);
        if let Some(action) = waiting {
            self.wait_for_key(ui, action, situation);
        }
        if is_done {
            let name = &mut situation.settings.name;
            *name = display_name(name, |_| false);
        }
        is_done
    }

    fn show_keys(&mut self, ui: &mut Ui<'_>, area: Area, situation: &mut Situation<'_>) {
        let mut body = ui.panel(area, "");
        let headings = ["ACTION", "KEY", "GAMEPAD"];
        for (heading, cell) in headings.into_iter().zip(cells(body.cut_top(22.0, 6.0))) {
            ui.text(heading, cell, Style::CAPTION);
        }
        let reset = body.cut_bottom(36.0, 8.0).cut_right(176.0, 0.0);
        let actions = situation.actions.all();
        for (at, row) in ui.list("actions", body, (actions.len(), 36.0), None) {
            let (action, [name, key, pad]) = (actions[at], cells(row));
            if ui.tile(Id("action", at), row, Look::Row).is_used {
                self.waiting = Some(action);
            }
            ui.text(action.name, name, Style::BODY);
            let bound = key_name(situation.settings.binding(action));
            let clashes = situation.actions.clashes(action, situation.settings);
            match clashes.is_empty() {
                true => ui.text(&bound, key, Style::bold(16.0).color(Ink::Accent)),
                false => {
                    let style = Style::bold(16.0).color(Ink::Bad);
                    ui.text(&format!("{bound} (used twice)"), key, style)
                }
            };
            ui.text(action.pad.map_or("", button_name), pad, Style::NOTE);
        }
        if ui.button("reset keys", reset, "Reset keys", Look::Button) {
            situation.settings.bindings.clear();
            self.consequence = "Every key is back where it was at first.".into();
        }
    }

    fn wait_for_key(&mut self, ui: &mut Ui<'_>, action: Action, situation: &mut Situation<'_>) {
        ui.cover();
        let mut body = ui
            .panel(ui.view.centred(520.0, 170.0), "")
            .inset(12.0, 16.0);
        let (title, style) = (Style::bold(28.0).centred(), Style::BODY.centred());
        ui.text(action.name, body.cut_top(40.0, 10.0), title);
        let prompt = "Press a key or a mouse button";
        ui.text(prompt, body.cut_top(26.0, 10.0), style);
        let way_out = "Escape, or B on a gamepad, keeps the one that it has";
        ui.text(way_out, body, Style::NOTE.centred());

        let escape = Binding::Key(KeyCode::Escape);
        let binding = ui.take_binding();
        if binding.is_some() || ui.takes(&Gesture::Back) {
            self.waiting = None;
        }
        if let Some(binding) = binding.filter(|binding| *binding != escape) {
            let settings = &mut *situation.settings;
            let moved = situation.actions.rebind(action, binding, settings);
            let told = moved.into_iter().map(|other| {
                let key = key_name(settings.binding(other));
                format!("{} has moved to {key}.", other.name)
            });
            self.consequence = Vec::from_iter(told).join(" ");
        }
    }
}

fn show_general(ui: &mut Ui<'_>, area: Area, situation: &mut Situation<'_>) {
    let settings = &mut *situation.settings;
    let mut body = ui.panel(area, "NAME");
    ui.field(
        NAME,
        body.cut_top(44.0, 6.0).inset(1.0, 0.0),
        &mut settings.name,
    );
    let note = match situation.game_state {
        Some(_) => "A new name counts from the next game that you join or host.",
        None => "Other players see this. Guests on your sofa get it with a number.",
    };
    ui.text(note, body.cut_top(22.0, 24.0), Style::NOTE);

    ui.text("LOOK", body.cut_top(22.0, 6.0), Style::CAPTION);
    ui.slider(
        "Sensitivity",
        body.cut_top(48.0, 6.0),
        &mut settings.sensitivity,
        (Settings::SENSITIVITY, 0.05),
        |times| format!("{times:.2}"),
    );
    let row = body.cut_top(48.0, 6.0);
    ui.switch("Inverted look", row, &mut settings.invert_look);
    ui.slider(
        "Field of view",
        body.cut_top(48.0, 28.0),
        &mut settings.field_of_view,
        (Settings::FIELD_OF_VIEW, 1.0),
        |degrees| format!("{degrees:.0}°"),
    );

    ui.text("SOUND", body.cut_top(22.0, 6.0), Style::CAPTION);
    ui.slider(
        "Volume",
        body.cut_top(48.0, 0.0),
        &mut settings.volume,
        (Settings::VOLUME, 0.05),
        |share| format!("{:.0}%", share * 100.0),
    );
}

fn cells(row: Area) -> [Area; 3] {
    let mut row = row.inset(14.0, 0.0);
    [220.0, 186.0, 116.0].map(|width| row.cut_left(width, 10.0))
}

/// As an Xbox controller has it.
fn button_name(button: PadButton) -> &'static str {
    match button {
        PadButton::South => "A",
        PadButton::East => "B",
        PadButton::West => "X",
        PadButton::North => "Y",
        PadButton::LeftShoulder => "Left shoulder",
        PadButton::RightShoulder => "Right shoulder",
        PadButton::LeftTrigger => "Left trigger",
        PadButton::RightTrigger => "Right trigger",
        PadButton::LeftStick => "Left stick",
        PadButton::RightStick => "Right stick",
        PadButton::Select => "Select",
    }
}
