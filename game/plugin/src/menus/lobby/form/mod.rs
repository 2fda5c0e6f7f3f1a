//! Every rule on one page. The host edits them there, and anyone can read and save them.

mod clause;
mod editor;
mod help;
mod line;
mod saving;
mod values;

use fyrox_muster::net::Lobby;

pub(super) use self::help::findings;
use self::{
    clause::ClauseEditor,
    editor::{Answer, Editor},
    saving::Saving,
    values::Edit,
};
use super::outline::{Line, Outline};
use crate::menus::{
    Order, Situation,
    chrome::page,
    dialog::Dialog,
    kit::{Area, Direction, Gesture, Id, Ink, Look, Style, Ui},
    pane::Overlay,
};

const SECTION: &str = "section";
const LINE: &str = "rule line";
const DONE: &str = "close rules";

#[derive(Default)]
pub(super) struct Form {
    section: usize,
    /// The line that the help is about: the one that the focus or the mouse came to last.
    helped: usize,
    focused: Option<usize>,
    hovered: Option<usize>,
    /// A line to scroll to and give the focus.
    wanted: Option<usize>,
    refusal: Option<String>,
    popup: Option<Popup>,
    pub is_closed: bool,
}

enum Popup {
    Editor(Box<Editor>),
    Clause(Box<ClauseEditor>),
    Saving(Box<Saving>),
}

impl Form {
    /// Opens on the rule with the gravest flaw, if one is fatal.
    pub fn new(outline: &Outline) -> Self {
        let flaw = outline.flaws.first().filter(|flaw| flaw.is_fatal);
        let is_flawed = |line: &Line| flaw.is_some_and(|flaw| flaw.key == line.entry.key);
        let mut sections = outline.sections.iter().enumerate();
        let place = sections.find_map(|(at, it)| Some((at, it.lines.iter().position(is_flawed)?)));
        Self {
            section: place.map_or(0, |(section, _)| section),
            wanted: place.map(|(_, line)| line),
            ..Self::default()
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui<'_>,
        (outline, lobby, map): (&Outline, &Lobby, &str),
        situation: &mut Situation<'_>,
    ) -> Option<Overlay> {
        let popup = self.popup.take();
        if popup.is_some() {
            ui.expect_cover();
        }
        let mut page = page(ui, situation, "menu-rules");
        let note = match situation.is_host {
            true => "menu-rules-host-note",
            false => "menu-rules-guest-note",
        };
        let title = page.header.cut_top(32.0, 0.0);
        ui.text(
            &ui.words.game_type(&outline.chosen),
            title,
            Style::bold(24.0).right(),
        );
        ui.text(&ui.word(note), page.header, Style::NOTE.right());

        let (left, mut right) = (
            page.body.cut_left(210.0, 12.0),
            page.body.cut_right(340.0, 12.0),
        );
        // The host's edits can take a section away.
        self.section = self.section.min(outline.sections.len().saturating_sub(1));
        let enters = self.show_sections(ui, left, outline);
        let lines = outline.sections.get(self.section);
        let lines = lines.map_or(&[][..], |section| &section.lines);
        self.show_lines(ui, page.body, (lines, enters), (outline, lobby), situation);
        help::about(
            ui,
            right.cut_top(320.0, 12.0),
            lines.get(self.helped),
            situation.content.game().rule_schema(),
            (lobby, map),
        );
        help::checks(ui, right, outline, (lobby, map));
        let opened = self.show_footer(ui, page.footer, (outline, lobby), situation);

        match popup {
            Some(Popup::Editor(mut editor)) => {
                let stays = match editor.show(ui) {
                    None => true,
                    Some(Answer::Cancel) => false,
                    Some(Answer::Edit(edit)) => {
                        editor.refusal = make(edit, &editor.line, outline, situation).err();
                        editor.refusal.is_some()
                    }
                };
                self.popup = stays.then_some(Popup::Editor(editor));
            }
            Some(Popup::Clause(mut editor)) => {
                match editor.show(ui, outline, situation.content.game().rule_schema()) {
                    None => self.popup = Some(Popup::Clause(editor)),
                    Some(Answer::Cancel) => {}
                    Some(Answer::Edit(edit)) => {
                        self.refusal = make(edit, &editor.line, outline, situation).err();
                    }
                }
            }
            Some(Popup::Saving(mut saving)) => {
                self.popup = (!saving.show(ui, situation)).then_some(Popup::Saving(saving));
            }
            None => {}
        }
        opened
    }

    /// A section opens as the focus comes to it. Gives whether the focus is to go on into its lines.
    fn show_sections(&mut self, ui: &mut Ui<'_>, area: Area, outline: &Outline) -> bool {
        let (body, mut enters) = (ui.panel(area, ""), false);
        let count = outline.sections.len();
        let height = (body.h / count.max(1) as f32 - 4.0)
            .clamp(28.0, 42.0)
            .floor();
        for (at, row) in ui.list("sections", body, (count, height), None) {
            let (id, section, is_click) = (Id(SECTION, at), &outline.sections[at], ui.click());
            let is_open = at == self.section;
            let look = if is_open { Look::Chosen } else { Look::Row };
            let touch = ui.tile(id, row, look);
            if touch.has_focus {
                if !is_open {
                    (self.section, self.helped, self.refusal) = (at, 0, None);
                }
                enters = touch.is_used && is_click.is_none();
                enters |= ui.takes(&Gesture::Move(Direction::Right));
            }
            let mut row = row.inset(10.0, 0.0);
            let changed = section.lines.iter().filter(|line| line.is_changed).count();
            if changed > 0 {
                ui.badge(&mut row, &changed.to_string(), Ink::Accent);
            }
            let flaws = section.lines.iter();
            let flaws = flaws.filter_map(|line| outline.flaw_of(&line.entry.key));
            if let Some(flaw) = flaws.max_by_key(|flaw| flaw.is_fatal) {
                ui.badge(&mut row, &ui.word("menu-badge-check"), line::color_of(flaw));
            }
            ui.text(&section.title, row, Style::bold(17.0).color(look.ink()));
        }
        ui.prefer(Id(SECTION, self.section));
        enters
    }

    fn show_lines(
        &mut self,
        ui: &mut Ui<'_>,
        area: Area,
        (lines, enters): (&[Line], bool),
        (outline, lobby): (&Outline, &Lobby),
        situation: &mut Situation<'_>,
    ) {
        let mut body = ui.panel(area, "");
        body.cut_right(4.0, 0.0);
        let wanted = self.wanted.take().filter(|&at| at < lines.len());
        let rows = ui.list(
            Id("rule lines", self.section),
            body,
            (lines.len(), 34.0),
            wanted,
        );
        let first = rows.first().map(|&(at, _)| at).filter(|_| enters);
        if let Some(at) = wanted.or(first) {
            // The section goes first, for the focus to come back to.
            ui.focus_on(Id(SECTION, self.section));
            ui.focus_on(Id(LINE, at));
        }
        let (mut focused, editable) = (None, situation.is_host.then_some(lobby));
        for (at, row) in rows {
            let line = &lines[at];
            let flaw = outline.flaw_of(&line.entry.key);
            let used = line::show(ui, (Id(LINE, at), row), (line, flaw), editable);
            if used.is_hovered && self.hovered.replace(at) != Some(at) {
                self.helped = at;
            }
            focused = focused.or(used.has_focus.then_some(at));
            if let Some(edit) = used.edit {
                let adds = matches!(edit, Edit::AddRow);
                self.refusal = make(edit, line, outline, situation).err();
                // What is added takes this line's place.
                self.wanted = adds.then_some(at);
            } else if used.opens {
                self.popup = Some(match line.clause() {
                    Some(kind) => Popup::Clause(Box::new(ClauseEditor::new(line, kind))),
                    None => Popup::Editor(Box::new(Editor::new(line))),
                });
            }
        }
        if std::mem::replace(&mut self.focused, focused) != focused {
            self.helped = focused.unwrap_or(self.helped);
        }
        let Some(at) = focused else { return };
        if ui.takes(&Gesture::Back) || ui.takes(&Gesture::Move(Direction::Left)) {
            ui.focus_on(Id(SECTION, self.section));
        } else if at + 1 == lines.len() && ui.takes(&Gesture::Move(Direction::Down)) {
            ui.focus_on(DONE.into());
        }
    }

    fn show_footer(
        &mut self,
        ui: &mut Ui<'_>,
        mut footer: Area,
        (outline, lobby): (&Outline, &Lobby),
        situation: &mut Situation<'_>,
    ) -> Option<Overlay> {
        if ui.button(
            "save as",
            footer.cut_left(210.0, 12.0),
            &ui.word("menu-save-as"),
            Look::Button,
        ) {
            self.popup = Some(Popup::Saving(Box::new(Saving::new(
                &outline.chosen,
                lobby,
                ui.words,
            ))));
        }
        let done = footer.cut_right(340.0, 12.0);
        let can_reset = situation.is_host && !outline.chosen.plays_like(&outline.base);
        let reset = footer.cut_right(120.0, 8.0);
        let resets = can_reset
            && ui.button(
                "reset all",
                reset,
                &ui.word("menu-rules-reset-all"),
                Look::Button,
            );
        self.is_closed = ui.button(DONE, done, &ui.word("menu-done"), Look::Primary)
            || ui.takes(&Gesture::Back)
            || ui.takes(&Gesture::Start);
        let (text, color) = match (&self.refusal, situation.is_host) {
            (Some(refusal), _) => (refusal.clone(), Ink::Bad),
            (None, true) => (ui.word("menu-rules-hint"), Ink::Faint),
            (None, false) => (String::new(), Ink::Faint),
        };
        let style = Style::NOTE.color(color).centred();
        let height = ui.wrap(&text, footer.w, style).len().min(2) as f32 * style.line_height();
        ui.paragraph(&text, &mut footer.centred(footer.w, height), style, 2);
        resets.then(|| {
            let order = Order::SetRules(Box::new(outline.base.clone()));
            Dialog::question(
                ui.word("menu-rules-reset-title"),
                ["menu-rules-reset-text", "menu-rules-reset-yes"],
                order,
                ui.words,
            )
        })
    }
}

/// Orders the edit, or says why it is refused.
fn make(
    edit: Edit,
    line: &Line,
    outline: &Outline,
    situation: &mut Situation<'_>,
) -> Result<(), String> {
    let schema = situation.content.game().rule_schema();
    let edited = edit.apply(&line.entry, &outline.chosen, schema);
    let edited = edited.map_err(|error| match error.faults.first() {
        Some(fault) => situation.words.explain(fault),
        None => situation.words.explain(&error),
    })?;
    situation.orders.push(Order::SetRules(Box::new(edited)));
    Ok(())
}
