//! The dialog that saves the lobby's rules as a custom game, and says where the files are.

use std::{fs, path::PathBuf};

use fyrox_muster::{
    language::Translations,
    net::{Lobby, LobbyGameType},
    rules::{ChosenRules, CustomGameError, Replace},
};

use crate::menus::{
    Order, Situation,
    chrome::sentence,
    kit::{Area, Field, Gesture, Ink, Look, Style, Ui},
};

const NAME: Field = Field::new("menu-save-name", ChosenRules::LONGEST_TITLE);
const DESCRIPTION: Field = Field::new("menu-save-description", LobbyGameType::LONGEST_DESCRIPTION);

pub(super) struct Saving {
    /// As they were when it opened, since the host may go on editing.
    rules: ChosenRules,
    name: String,
    description: String,
    stage: Stage,
    copy_label: Option<&'static str>,
}

enum Stage {
    New,
    /// With why the last try failed.
    Naming(Option<String>),
    Confirming(PathBuf),
    Saved(PathBuf),
}

impl Saving {
    pub fn new(chosen: &ChosenRules, lobby: &Lobby, words: &Translations) -> Self {
        let mut offers = lobby.game_types.iter();
        let listed = offers.find(|it| it.rules.game_type == chosen.game_type);
        let name = match words.game_type(chosen) {
            _ if listed.is_some_and(|it| it.is_custom) => chosen.title.clone(),
            name if name.is_empty() => words.text("menu-save-new-name"),
            name => words.format("menu-save-name-from", &[("name", name.into())]),
        };
        let stem = chosen.game_type.as_deref().unwrap_or_default();
        let description = match listed {
            Some(custom) if custom.is_custom => custom.description.clone(),
            Some(it) => words.text_or(&format!("game-type-{stem}-description"), &it.description),
            None => String::new(),
        };
        Self {
            rules: chosen.clone(),
            name,
            description,
            stage: Stage::New,
            copy_label: None,
        }
    }

    /// Whether it has been closed.
    pub fn show(&mut self, ui: &mut Ui<'_>, situation: &mut Situation<'_>) -> bool {
        ui.cover();
        let mut body = ui
            .panel(ui.view.centred(680.0, 360.0), "")
            .inset(16.0, 14.0);
        let (title, mut buttons) = (body.cut_top(34.0, 12.0), body.cut_bottom(44.0, 12.0));
        let [last, other] = [130.0, 130.0].map(|w| buttons.cut_right(w, 12.0));
        let (heading, plain) = (Style::bold(26.0), Style::BODY.color(Ink::Muted));
        match &self.stage {
            Stage::New | Stage::Naming(_) => {
                ui.text(&ui.word("menu-save-title"), title, heading);
                let is_entered = self.show_fields(ui, &mut body, situation);
                if ui.button("save", last, &ui.word("menu-save"), Look::Primary) || is_entered {
                    self.save(Replace::Never, situation);
                }
                let cancels = ui.button(
                    "cancel saving",
                    other,
                    &ui.word("menu-cancel"),
                    Look::Button,
                );
                if let Some(games) = situation.content.custom_games() {
                    let label = &ui.word(self.copy_label.unwrap_or("menu-save-copy-folder"));
                    if ui.button(
                        "copy path",
                        buttons.cut_left(220.0, 0.0),
                        label,
                        Look::Button,
                    ) {
                        // If this fails then so does saving, which says why.
                        _ = fs::create_dir_all(games.folder());
                        self.copy_label = Some(copy(ui, &games.folder().display().to_string()));
                    }
                }
                cancels || ui.takes(&Gesture::Back)
            }
            Stage::Confirming(file) => {
                ui.text(&ui.word("menu-replace-title"), title, heading);
                let text = format!("{}\n{}", ui.word("menu-replace-text"), file.display());
                ui.paragraph(&text, &mut body, plain, 8);
                let keeps = ui.button("keep it", other, &ui.word("menu-replace-no"), Look::Button);
                if ui.button(
                    "replace it",
                    last,
                    &ui.word("menu-replace-yes"),
                    Look::Primary,
                ) {
                    self.save(Replace::IfThere, situation);
                } else if keeps || ui.takes(&Gesture::Back) {
                    self.stage = Stage::New;
                }
                false
            }
            Stage::Saved(file) => {
                let path = file.display().to_string();
                ui.text(&ui.word("menu-saved"), title, heading);
                ui.paragraph(&path, &mut body, Style::bold(16.0), 4);
                body.cut_top(12.0, 0.0);
                let text = &ui.word("menu-saved-text");
                ui.paragraph(text, &mut body, plain, 4);
                let closes = ui.button("close saving", last, &ui.word("menu-ok"), Look::Primary);
                let label = &ui.word(self.copy_label.unwrap_or("menu-save-copy-file"));
                if ui.button(
                    "copy file",
                    buttons.cut_left(220.0, 0.0),
                    label,
                    Look::Button,
                ) {
                    self.copy_label = Some(copy(ui, &path));
                }
                closes || ui.takes(&Gesture::Back)
            }
        }
    }

    /// Whether Enter asks for it to be saved. A gamepad's keyboard only fills a field in.
    fn show_fields(&mut self, ui: &mut Ui<'_>, body: &mut Area, situation: &Situation<'_>) -> bool {
        if matches!(self.stage, Stage::New) {
            ui.select_all(NAME);
            self.stage = Stage::Naming(None);
        }
        let is_enter = ui.gesture() == Some(&Gesture::Accept);
        let is_entered = ui.field(NAME, body.cut_top(42.0, 12.0), &mut self.name)
            | ui.field(DESCRIPTION, body.cut_top(42.0, 10.0), &mut self.description);
        if let Stage::Naming(Some(refusal)) = &self.stage {
            ui.paragraph(refusal, body, Style::plain(15.0).color(Ink::Bad), 4);
        } else if let Some(games) = situation.content.custom_games() {
            let folder = games.folder().display();
            let text = format!("{}\n{folder}", ui.word("menu-save-folder"));
            ui.paragraph(&text, body, Style::NOTE, 5);
        }
        is_entered && is_enter
    }

    fn save(&mut self, replace: Replace, situation: &mut Situation<'_>) {
        let Some(games) = situation.content.custom_games() else {
            let why = situation.words.text("menu-save-no-home");
            return self.stage = Stage::Naming(Some(why));
        };
        self.copy_label = None;
        self.stage = match games.save(&self.name, &self.description, &self.rules, replace) {
            Ok(file) => {
                let stem = file.file_stem().unwrap_or_default().to_string_lossy();
                situation.order_if(situation.is_host, Order::ChooseSaved(stem.into()));
                Stage::Saved(file)
            }
            Err(CustomGameError::Exists(file)) => Stage::Confirming(file),
            Err(error) => Stage::Naming(Some(sentence(&situation.words.explain(&error)))),
        };
    }
}

fn copy(ui: &Ui<'_>, text: &str) -> &'static str {
    match ui.copy(text) {
        true => "menu-copied",
        false => "menu-no-clipboard",
    }
}
