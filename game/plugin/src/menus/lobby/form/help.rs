//! Beside the form: what one rule means, and what is wrong with them all.

use muster_world::Lobby;

use super::{
    line::color_of,
    values::{allowed, shown, tags},
};
use crate::menus::{
    chrome::{sentence, title_of},
    kit::{Area, Ink, Style, Ui},
    lobby::outline::{Line, Outline},
};

pub(super) fn about(ui: &mut Ui<'_>, area: Area, line: Option<&Line>, lobby: &Lobby) {
    let mut body = ui.panel(area, "");
    let Some(line) = line else { return };
    ui.text(
        &line.entry.title,
        body.cut_top(28.0, 4.0),
        Style::bold(19.0),
    );
    let base = line.base.as_deref().filter(|_| line.is_rule());
    let base = base.map(|value| match lobby.base.title.as_str() {
        "" => format!("The map's own: {}", shown(value)),
        title => format!("In {title}: {}", shown(value)),
    });
    let tags = Some(tags(&line.entry, lobby)).filter(|tags| !tags.is_empty());
    let tags = tags.map(|tags| format!("{} has: {}", title_of(&lobby.map), tags.join(", ")));
    let facts = [allowed(&line.entry), tags, base];
    for fact in facts.into_iter().flatten().rev() {
        ui.text(&fact, body.cut_bottom(20.0, 0.0), Style::NOTE);
    }
    let style = Style::plain(15.0);
    let room = (body.h / style.line_height()) as usize;
    ui.paragraph(&line.help, &mut body, style, room);
}

pub(super) fn checks(ui: &mut Ui<'_>, area: Area, outline: &Outline, lobby: &Lobby) {
    let mut body = ui.panel(area, "CHECKS");
    let mut findings = findings(outline, lobby);
    if findings.is_empty() {
        let text = format!("These rules work on {}.", title_of(&lobby.map));
        findings.push((text, Ink::Good));
    }
    let last = body.cut_bottom(18.0, 0.0);
    for (at, (text, color)) in findings.iter().enumerate() {
        let style = Style::NOTE.color(*color);
        let room = (body.h / style.line_height()) as usize;
        if at > 0 && ui.wrap(text, body.w, style).len() > room {
            let more = format!("and {} more", findings.len() - at);
            ui.text(&more, last, Style::NOTE);
            break;
        }
        ui.paragraph(text, &mut body, style, room);
        body.cut_top(8.0, 0.0);
    }
}

/// All that stands in the way of a good match, the gravest first.
pub(in crate::menus::lobby) fn findings(outline: &Outline, lobby: &Lobby) -> Vec<(String, Ink)> {
    let flaws = outline.flaws.iter();
    let (fatal, slight): (Vec<_>, Vec<_>) = flaws
        .map(|flaw| (flaw.to_string(), color_of(flaw)))
        .partition(|(_, color)| *color == Ink::Bad);
    let problem = lobby.problem.iter().filter(|_| fatal.is_empty());
    let problem: Vec<_> = problem.map(|it| (sentence(it), Ink::Bad)).collect();
    let (map, title) = (title_of(&lobby.map), &outline.chosen.title);
    let what = match outline.chosen.plays_like(&outline.base) && !title.is_empty() {
        true => title.as_str(),
        false => "these rules",
    };
    let lacks = Some(lobby.shortfalls.join("; ")).filter(|why| !why.is_empty());
    let lacks = lacks.map(|why| (format!("{map} does not support {what}: {why}"), Ink::Bad));
    let all = fatal.into_iter().chain(problem).chain(lacks).chain(slight);
    all.map(|(text, color)| (outline.in_words(&text), color))
        .collect()
}
