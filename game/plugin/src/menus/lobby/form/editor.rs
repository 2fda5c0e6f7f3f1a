//! The dialog of one line: to type or pick its value, reset it, or remove it from its list.

use fyrox_muster::rules::RuleKind;

use super::values::{Edit, allowed};
use crate::menus::{
    kit::{Field, Gesture, Id, Ink, Look, Style, Ui},
    lobby::outline::Line,
};

const FIELD: Field = Field::new("menu-rules-value", 200);
const WIDTH: f32 = 720.0;
const CHOICE: f32 = 34.0;

pub(super) struct Editor {
    pub line: Line,
    typed: String,
    is_new: bool,
    /// Why the last edit was refused.
    pub refusal: Option<String>,
}

pub(super) enum Answer {
    Cancel,
    Edit(Edit),
}

impl Editor {
    pub fn new(line: &Line) -> Self {
        Self {
            typed: line.entry.value.trim().into(),
            line: line.clone(),
            is_new: true,
            refusal: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui<'_>) -> Option<Answer> {
        ui.cover();
        let (line, words, mut edit) = (&self.line, ui.words, None);
        let shown = |value: &str| words.rule_value(&line.entry.key, value);
        let switch = ["false", "true"].map(String::from);
        let choices: &[String] = match &line.entry.kind {
            RuleKind::Choice(choices) => choices,
            RuleKind::Switch => &switch,
            _ => &[],
        };
        let is_typed = line.is_rule() && choices.is_empty();
        let help = match line.is_rule() {
            true => &line.help,
            false => &ui.word("menu-rules-remove-help"),
        };
        let style = Style::plain(15.0).color(Ink::Muted);
        let help_lines = ui.wrap(help, WIDTH - 56.0, style).len().min(4);
        let control = match is_typed {
            true => 94.0,
            false => choices.len().min(9) as f32 * (CHOICE + 4.0),
        };
        let height = 160.0 + help_lines as f32 * style.line_height() + control;
        let mut body = ui
            .panel(ui.view.centred(WIDTH, height), "")
            .inset(16.0, 14.0);
        ui.text(
            &ui.words.rule_title(&line.entry.key),
            body.cut_top(32.0, 6.0),
            Style::bold(24.0),
        );
        ui.paragraph(help, &mut body, style, 4);
        body.cut_top(12.0, 0.0);
        let mut buttons = body.cut_bottom(44.0, 10.0);

        if is_typed {
            if std::mem::take(&mut self.is_new) {
                ui.select_all(FIELD);
            }
            let before = self.typed.clone();
            let is_entered = ui.field(FIELD, body.cut_top(42.0, 8.0), &mut self.typed);
            self.refusal.take_if(|_| before != self.typed);
            let (note, color) = match &self.refusal {
                Some(refusal) => (refusal.clone(), Ink::Bad),
                None => (
                    allowed(&line.entry, ui.words).unwrap_or_default(),
                    Ink::Faint,
                ),
            };
            ui.paragraph(&note, &mut body, Style::NOTE.color(color), 2);
            let accept = buttons.cut_right(110.0, 10.0);
            if ui.button("accept value", accept, &ui.word("menu-ok"), Look::Primary) || is_entered {
                edit = Some(Edit::Set(self.typed.clone()));
            }
        } else {
            let chosen = choices.iter().position(|it| it == line.entry.value.trim());
            for (at, row) in ui.list("values", body, (choices.len(), CHOICE), chosen) {
                let is_chosen = chosen == Some(at);
                let look = if is_chosen { Look::Chosen } else { Look::Row };
                if ui.button(Id("value", at), row, &shown(&choices[at]), look) {
                    edit = Some(Edit::Set(choices[at].clone()));
                }
            }
            ui.prefer(Id("value", chosen.unwrap_or(0)));
        }

        let cancel = buttons.cut_right(110.0, 10.0);
        let cancels = ui.button(
            "cancel value",
            cancel,
            &ui.word("menu-cancel"),
            Look::Button,
        );
        if let Some((list, row)) = line.row()
            && ui.button(
                "remove row",
                buttons.cut_left(110.0, 10.0),
                &ui.word("menu-rules-remove-yes"),
                Look::Button,
            )
        {
            edit = Some(Edit::RemoveRow(list.into(), row));
        }
        if let Some(base) = line.base.as_ref().filter(|_| line.is_changed) {
            let (label, area) = (
                words.format("menu-rules-reset-to", &[("value", shown(base).into())]),
                buttons.cut_left(290.0, 0.0),
            );
            if ui.button("reset value", area, &label, Look::Button) {
                edit = Some(Edit::Set(base.clone()));
            }
        }
        let cancels = cancels || ui.takes(&Gesture::Back);
        edit.map(Answer::Edit).or(cancels.then_some(Answer::Cancel))
    }
}
