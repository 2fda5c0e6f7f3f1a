//! The settings that are not keys: the player's, the display's and the sound's.

use fyrox_muster::{
    language::Language,
    settings::{Quality, Resolution, Settings},
    text::MAX_NAME,
};

use crate::menus::{
    Situation,
    kit::{Area, Field, Look, Style, Ui},
};

const NAME: Field = Field::new("menu-name", MAX_NAME);
const ROW: f32 = 48.0;
const GAP: f32 = 6.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tab {
    #[default]
    Player,
    Display,
    Sound,
}

#[derive(Debug, Default)]
pub(super) struct Tabs {
    open: Tab,
    /// Read when they are first shown.
    languages: Option<Vec<Language>>,
}

impl Tabs {
    pub fn show(&mut self, ui: &mut Ui<'_>, area: Area, situation: &mut Situation<'_>) {
        let mut body = ui.panel(area, "");
        let tabs = [
            (Tab::Player, "menu-tab-player"),
            (Tab::Display, "menu-tab-display"),
            (Tab::Sound, "menu-tab-sound"),
        ];
        let areas: [_; 3] = body.cut_top(40.0, 18.0).columns(GAP);
        for ((tab, key), area) in tabs.into_iter().zip(areas) {
            let is_open = tab == self.open;
            let look = if is_open { Look::Chosen } else { Look::Button };
            if ui.button(key, area, &ui.word(key), look) {
                self.open = tab;
            }
        }
        ui.prefer(NAME.prompt);
        match self.open {
            Tab::Player => self.player(ui, body, situation),
            Tab::Display => display(ui, body, situation.settings),
            Tab::Sound => sound(ui, body, situation.settings),
        }
    }

    fn player(&mut self, ui: &mut Ui<'_>, mut body: Area, situation: &mut Situation<'_>) {
        let settings = &mut *situation.settings;
        ui.text(
            &ui.word(NAME.prompt),
            body.cut_top(22.0, GAP),
            Style::CAPTION,
        );
        let name = body.cut_top(44.0, GAP).inset(1.0, 0.0);
        ui.field(NAME, name, &mut settings.name);
        let note = ui.word(match situation.game_state {
            Some(_) => "menu-name-note-in-session",
            None => "menu-name-note",
        });
        ui.paragraph(&note, &mut body.cut_top(40.0, GAP), Style::NOTE, 2);

        ui.slider(
            "menu-sensitivity",
            body.cut_top(ROW, GAP),
            &mut settings.sensitivity,
            (Settings::SENSITIVITY, 0.05),
            |times| format!("{times:.2}"),
        );
        let row = body.cut_top(ROW, GAP);
        ui.switch("menu-inverted-look", row, &mut settings.invert_look);
        ui.slider(
            "menu-field-of-view",
            body.cut_top(ROW, 24.0),
            &mut settings.field_of_view,
            (Settings::FIELD_OF_VIEW, 1.0),
            |degrees| format!("{degrees:.0}°"),
        );

        let languages = &*(self.languages).get_or_insert_with(|| situation.content.languages());
        let tags = languages.iter().map(|language| language.tag.clone());
        let tags = Vec::from_iter([String::new()].into_iter().chain(tags));
        let chosen = languages.iter().find(|it| it.tag == settings.language);
        let shown = match (chosen, settings.language.as_str()) {
            (Some(language), _) => language.name.clone(),
            (None, "") => ui.word("menu-language-system"),
            (None, tag) => tag.into(),
        };
        let by = ui.stepper("menu-language", body.cut_top(ROW, GAP), &shown);
        step(&mut settings.language, &tags, by);
        let row = body.cut_top(ROW, GAP);
        ui.switch("menu-record-replays", row, &mut settings.record_replays);
    }
}

fn display(ui: &mut Ui<'_>, mut body: Area, settings: &mut Settings) {
    let row = body.cut_top(ROW, 24.0);
    ui.switch("menu-third-person", row, &mut settings.third_person);

    let mut is_full = settings.fullscreen.unwrap_or(false);
    if ui.switch("menu-fullscreen", body.cut_top(ROW, GAP), &mut is_full) {
        settings.fullscreen = Some(is_full);
    }

    let sizes = Resolution::COMMON.iter().copied().map(Some);
    let sizes = Vec::from_iter([None].into_iter().chain(sizes));
    let shown = match settings.resolution {
        Some(size) => format!("{} × {}", size.width(), size.height()),
        None => ui.word("menu-resolution-default"),
    };
    let by = ui.stepper("menu-resolution", body.cut_top(ROW, GAP), &shown);
    step(&mut settings.resolution, &sizes, by);

    let shown = ui.word(&format!("menu-quality-{}", settings.quality.key()));
    let by = ui.stepper("menu-quality", body.cut_top(ROW, GAP), &shown);
    step(&mut settings.quality, Quality::ALL, by);

    ui.switch("menu-vsync", body.cut_top(ROW, GAP), &mut settings.vsync);
    ui.paragraph(&ui.word("menu-vsync-note"), &mut body, Style::NOTE, 2);
}

fn sound(ui: &mut Ui<'_>, mut body: Area, settings: &mut Settings) {
    for (key, volume, gap) in [
        ("menu-volume", &mut settings.volume, 24.0),
        ("menu-volume-effects", &mut settings.effects_volume, GAP),
        ("menu-volume-announcer", &mut settings.announcer_volume, GAP),
        ("menu-volume-menus", &mut settings.interface_volume, GAP),
    ] {
        let (row, range) = (body.cut_top(ROW, gap), (Settings::VOLUME, 0.05));
        ui.slider(key, row, volume, range, |it| format!("{:.0}%", it * 100.0));
    }
}

/// Moves `value` round `choices`. One that is not among them counts as the first.
fn step<T: Clone + PartialEq>(value: &mut T, choices: &[T], by: i8) {
    let at = choices.iter().position(|choice| choice == value);
    let next = (at.unwrap_or(0) + choices.len()).saturating_add_signed(by.into());
    if let Some(choice) = choices.iter().cycle().nth(next).filter(|_| by != 0) {
        value.clone_from(choice);
    }
}
