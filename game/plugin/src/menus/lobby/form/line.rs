//! One line of the form.

use fyrox_muster::{
    logic::WordKind,
    net::Lobby,
    rules::{Flaw, RuleKind},
};
use glam::Vec2;

use super::values::{Edit, choices, stepped};
use crate::menus::{
    kit::{Area, Direction, Gesture, Id, Ink, Look, Style, Ui},
    lobby::outline::Line,
};

/// What a person has done with a line.
#[derive(Default)]
pub(super) struct Use {
    pub has_focus: bool,
    pub is_hovered: bool,
    pub opens: bool,
    pub edit: Option<Edit>,
}

/// `lobby` is given only to the host, who can edit.
pub(super) fn show(
    ui: &mut Ui<'_>,
    (id, mut area): (Id, Area),
    (line, flaw): (&Line, Option<&Flaw>),
    lobby: Option<&Lobby>,
) -> Use {
    area.cut_left(18.0 * line.indent.min(6) as f32, 0.0);
    if line.is_caption {
        let area = area.inset(4.0, 0.0).cut_bottom(24.0, 0.0);
        ui.text(&line.label, area, Style::CAPTION);
        return Use::default();
    }
    let click = ui.click();
    let look = match line.entry.kind {
        RuleKind::Table => Look::Button,
        _ if line.is_changed && line.is_rule() => Look::Chosen,
        _ => Look::Row,
    };
    let touch = ui.tile(id, area, look);
    let mut used = Use {
        has_focus: touch.has_focus,
        is_hovered: touch.is_hovered,
        opens: touch.is_used && lobby.is_some(),
        edit: None,
    };
    let is_clicked = |part: Area| touch.is_used && click.is_some_and(|at| part.contains(at));
    let (mut row, small) = (area.inset(10.0, 0.0), Style::bold(13.0).color(Ink::Muted));
    let entry = &line.entry;
    match entry.kind {
        _ if let Some(kind) = line.clause() => {
            show_flaw(ui, &mut row, flaw);
            show_clause(ui, row, line, kind, look.ink());
        }
        RuleKind::Table => {
            let word = lobby.map(|_| ui.word("menu-rules-remove"));
            ui.text(
                &word.unwrap_or_default(),
                row.cut_right(120.0, 0.0),
                small.right(),
            );
            ui.text(&line.label, row, Style::bold(16.0));
        }
        RuleKind::List { len, most, .. } => {
            let (key, color) = match lobby {
                Some(_) if len < most => ("menu-rules-add", Ink::Accent),
                _ => ("menu-rules-count", Ink::Faint),
            };
            let text = ui.words.format(
                key,
                &[("list", (&line.label).into()), ("count", len.into())],
            );
            if line.is_changed {
                ui.badge(&mut row, &ui.word("menu-badge-removed"), Ink::Accent);
            }
            ui.text(&text, row, Style::bold(15.0).color(color));
            used.edit = (used.opens && len < most).then_some(Edit::AddRow);
            used.opens = false;
        }
        _ => {
            let needed = ui
                .width_of(&entry.value, Style::bold(15.0))
                .min(row.w - 240.0);
            let [more, figure, less] =
                [30.0, needed.max(150.0), 30.0].map(|w| row.cut_right(w, 0.0));
            show_value(ui, figure, line, look.ink());
            if let Some(lobby) = lobby {
                let choices = choices(entry, lobby);
                let arrows = [(less, Direction::Left), (more, Direction::Right)];
                for (arrow, way) in arrows {
                    let is_up = way == Direction::Right;
                    let next = stepped(entry, &choices, is_up);
                    let toward = if is_up { Vec2::X } else { Vec2::NEG_X };
                    if next.is_some() {
                        ui.arrow(arrow.middle(), toward, Ink::Accent);
                    }
                    let is_pressed = touch.has_focus && ui.takes(&Gesture::Move(way));
                    if is_pressed || is_clicked(arrow) {
                        (used.edit, used.opens) = (next.map(Edit::Set), false);
                    }
                }
                if let Some(base) = line.base.as_ref().filter(|_| line.is_changed) {
                    let reset = row.cut_right(60.0, 4.0);
                    ui.plate(reset.inset(2.0, 6.0), 3.0, Ink::Button);
                    ui.text(
                        &ui.word("menu-rules-reset"),
                        reset,
                        small.color(Ink::Text).centred(),
                    );
                    if is_clicked(reset) {
                        (used.edit, used.opens) = (Some(Edit::Set(base.clone())), false);
                    }
                }
                if used.opens && entry.kind == RuleKind::Switch && line.row().is_none() {
                    used.edit = stepped(entry, &choices, true).map(Edit::Set);
                    used.opens = false;
                }
            }
            show_flaw(ui, &mut row, flaw);
            ui.text(&line.label, row, Style::plain(15.0));
        }
    }
    used
}

/// A rule of logic reads downwards as a sentence: when, if, and, do, then.
fn show_clause(ui: &mut Ui<'_>, mut row: Area, line: &Line, kind: WordKind, ink: Ink) {
    let is_first = line.row().is_none_or(|(_, number)| number == 0);
    let (lead, add) = match (kind, is_first) {
        (WordKind::Condition, true) => ("menu-logic-if", "menu-logic-add-condition"),
        (WordKind::Condition, false) => ("menu-logic-and", "menu-logic-add-condition"),
        (WordKind::Action, true) => ("menu-logic-do", "menu-logic-add-action"),
        (WordKind::Action, false) => ("menu-logic-then", "menu-logic-add-action"),
        _ => ("menu-logic-when", ""),
    };
    let margin = row.cut_left(56.0, 8.0);
    if line.is_new {
        ui.text(&ui.word(add), row, Style::plain(14.0).color(Ink::Faint));
        return;
    }
    ui.text(&ui.word(lead), margin, Style::bold(13.0).color(Ink::Muted));
    let text = ui.words.rule_value(&line.entry.key, &line.entry.value);
    ui.text(&text, row, Style::bold(15.0).color(ink));
}

fn show_flaw(ui: &mut Ui<'_>, row: &mut Area, flaw: Option<&Flaw>) {
    if let Some(flaw) = flaw {
        let word = match flaw.is_fatal {
            true => "menu-badge-fatal",
            false => "menu-badge-doubtful",
        };
        ui.badge(row, &ui.word(word), color_of(flaw));
    }
}

pub(super) fn color_of(flaw: &Flaw) -> Ink {
    match flaw.is_fatal {
        true => Ink::Bad,
        false => Ink::Accent,
    }
}

fn show_value(ui: &mut Ui<'_>, mut area: Area, line: &Line, ink: Ink) {
    let entry = &line.entry;
    let digits = entry.value.strip_prefix('#');
    let color = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    if let Some(color) = color.filter(|_| entry.kind == RuleKind::Color) {
        let [_, color @ ..] = color.to_be_bytes();
        area = area.inset(24.0, 0.0);
        let swatch = area.cut_left(20.0, 0.0).centred(18.0, 18.0);
        ui.plate(swatch, 3.0, Ink::rgb(color));
    }
    let text = ui.words.rule_value(&entry.key, &entry.value);
    let ink = ui.mix(ink, Ink::Row, 0.4 * f32::from(entry.value.is_empty()));
    ui.text(&text, area, Style::bold(15.0).color(ink).centred());
}
