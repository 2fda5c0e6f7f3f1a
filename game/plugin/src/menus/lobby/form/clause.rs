//! The dialog of one line of logic: its text, what is wrong with that, and the words to pick from.

use fyrox_muster::{
    language::Translations,
    logic::{Signature, WordKind},
    rules::{Problem, RuleSchema},
};

use glam::Vec2;

use super::{editor::Answer, values::Edit};
use crate::menus::{
    kit::{Area, Field, Gesture, Id, Ink, Look, Style, Ui},
    lobby::outline::{Line, Outline},
};

const FIELD: Field = Field::new("menu-logic-field", 200);

pub(super) struct ClauseEditor {
    pub line: Line,
    kind: WordKind,
    typed: String,
    /// The text that `fault` is about.
    checked: Option<String>,
    fault: Option<String>,
    /// Where the mouse was when the text last changed, until it moves. At rest it points at nothing.
    resting: Option<Vec2>,
}

impl ClauseEditor {
    pub fn new(line: &Line, kind: WordKind) -> Self {
        Self {
            typed: line.entry.value.clone(),
            line: line.clone(),
            kind,
            checked: None,
            fault: None,
            resting: None,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui<'_>,
        outline: &Outline,
        schema: &RuleSchema,
    ) -> Option<Answer> {
        ui.cover();
        let mut body = ui
            .panel(ui.view.centred(940.0, 600.0), "")
            .inset(16.0, 14.0);
        let title = ui.words.rule_title(&self.line.entry.key);
        ui.text(&title, body.cut_top(32.0, 8.0), Style::bold(24.0));
        if self.checked.is_none() {
            ui.forget_caret();
            ui.focus_on(FIELD.prompt.into());
        }
        let is_entered = ui.field(FIELD, body.cut_top(42.0, 8.0), &mut self.typed);
        let mut note = body.cut_top(40.0, 6.0);
        let mut buttons = body.cut_bottom(44.0, 12.0);
        self.check(ui, outline, schema);
        self.show_words(ui, body, schema);
        match &self.fault {
            Some(fault) => ui.paragraph(fault, &mut note, Style::NOTE.color(Ink::Bad), 2),
            None => ui.paragraph(&self.line.help, &mut note, Style::NOTE, 2),
        }

        let look = self.fault.as_ref().map_or(Look::Primary, |_| Look::Button);
        let mut button = |id, area, key, look| ui.button(id, area, &ui.word(key), look);
        let accepts = button(
            "accept value",
            buttons.cut_right(110.0, 10.0),
            "menu-ok",
            look,
        );
        let cancel = buttons.cut_right(110.0, 10.0);
        let cancels = button("cancel value", cancel, "menu-cancel", Look::Button);
        let (row, remove) = (self.line.row(), buttons.cut_left(110.0, 10.0));
        if let Some((list, row)) = row.filter(|_| !self.line.is_new)
            && button("remove row", remove, "menu-rules-remove-yes", Look::Button)
        {
            return Some(Answer::Edit(Edit::RemoveRow(list.into(), row)));
        }
        if (accepts || is_entered) && self.fault.is_none() {
            return Some(match self.line.is_new && self.typed.trim().is_empty() {
                true => Answer::Cancel,
                false => Answer::Edit(Edit::Set(self.typed.clone())),
            });
        }
        (cancels || ui.takes(&Gesture::Back)).then_some(Answer::Cancel)
    }

    fn check(&mut self, ui: &Ui<'_>, outline: &Outline, schema: &RuleSchema) {
        if self.checked.as_ref() == Some(&self.typed) {
            return;
        }
        (self.checked, self.resting) = (Some(self.typed.clone()), ui.pointer());
        let edited = Edit::Set(self.typed.clone()).apply(&self.line.entry, &outline.chosen, schema);
        self.fault = edited
            .err()
            .map(|error| match error.faults.first().map(|it| &it.problem) {
                Some(Problem::BadClause { cause, .. }) => {
                    with_quotes(&ui.words.explain(cause), ui.words)
                }
                _ => ui.words.explain(&error),
            });
    }

    /// Picking a word starts the line afresh with it. The one that is pointed at, or else typed, is explained.
    fn show_words(&mut self, ui: &mut Ui<'_>, mut area: Area, schema: &RuleSchema) {
        let mut words = Vec::from_iter(schema.words().iter().filter(|it| it.kind == self.kind));
        words.sort_by_key(|word| word.name);
        let first = first_word(&self.typed);
        let begun = words
            .iter()
            .position(|it| !first.is_empty() && it.name.starts_with(&first));
        let (list, mut explained) = (area.cut_left(220.0, 24.0), begun);
        for (at, row) in ui.list("words", list, (words.len(), 30.0), begun.or(Some(0))) {
            let look = if begun == Some(at) {
                Look::Chosen
            } else {
                Look::Row
            };
            let touch = ui.tile(Id("word", at), row, look);
            ui.text(
                words[at].name,
                row.inset(10.0, 0.0),
                Style::bold(15.0).color(look.ink()),
            );
            if touch.is_hovered && ui.pointer() != self.resting
                || touch.has_focus && explained == begun
            {
                explained = Some(at);
            }
            if touch.is_used {
                if first != words[at].name {
                    self.typed = format!("{} ", words[at].name);
                }
                ui.forget_caret();
                ui.focus_on(FIELD.prompt.into());
            }
        }
        match explained {
            Some(at) => explain(ui, area, words[at]),
            None => ui.paragraph(
                &ui.word("menu-logic-pick"),
                &mut area,
                Style::BODY.color(Ink::Muted),
                4,
            ),
        }
    }
}

/// The word that a clause is made with, as far as it has been typed.
pub(super) fn first_word(clause: &str) -> String {
    let mut parts = clause.split_whitespace().map(str::to_lowercase);
    parts.find(|part| part != "not").unwrap_or_default()
}

pub(super) fn doc_of(word: &Signature, words: &Translations) -> String {
    let doc = words.text_or(&format!("word-{}-{}", word.kind, word.name), &word.doc);
    with_quotes(&doc, words)
}

/// Logic's own texts put what is typed in backticks, for files and terminals.
fn with_quotes(text: &str, words: &Translations) -> String {
    let parts = text.split('`').enumerate().map(|(at, part)| match at % 2 {
        0 => part.to_owned(),
        _ => words.format("value-quoted", &[("text", part.into())]),
    });
    parts.collect()
}

fn explain(ui: &mut Ui<'_>, mut area: Area, word: &Signature) {
    let usage = area.cut_top(30.0, 4.0);
    ui.text(&word.usage(), usage, Style::bold(20.0).color(Ink::Accent));
    ui.paragraph(&doc_of(word, ui.words), &mut area, Style::BODY, 5);
    area.cut_top(10.0, 0.0);
    for param in word.params.iter().take((area.h / 44.0) as usize) {
        let mut row = area.cut_top(40.0, 4.0);
        let name = row.cut_left(110.0, 8.0).cut_top(20.0, 0.0);
        ui.text(&param.name.to_uppercase(), name, Style::bold(14.0));
        let takes = with_quotes(&ui.words.explain(&param.kind), ui.words);
        let takes = match param.default {
            Some(value) => ui.words.format(
                "menu-logic-default",
                &[("takes", takes.into()), ("value", value.into())],
            ),
            None => takes,
        };
        ui.paragraph(&takes, &mut row, Style::NOTE, 2);
    }
}
