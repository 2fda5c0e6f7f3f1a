//! Beside the form: what one rule means, and what is wrong with them all.

use fyrox_muster::{net::Lobby, rules::RuleSchema};

use super::{
    clause::{doc_of, first_word},
    line::color_of,
    values::{allowed, tags},
};
use crate::menus::{
    chrome::sentence,
    kit::{Area, Ink, Style, Ui},
    lobby::outline::{Line, Outline},
};

/// `map` is the name of the lobby's map, here and below.
pub(super) fn about(
    ui: &mut Ui<'_>,
    area: Area,
    line: Option<&Line>,
    schema: &RuleSchema,
    (lobby, map): (&Lobby, &str),
) {
    let (mut body, words) = (ui.panel(area, ""), ui.words);
    let Some(line) = line else { return };
    let key = &line.entry.key;
    ui.paragraph(&words.rule_title(key), &mut body, Style::bold(19.0), 2);
    body.cut_top(4.0, 0.0);
    if let Some(kind) = line.clause() {
        let name = first_word(&line.entry.value);
        let mut known = schema.words().iter();
        let word = known.find(|word| word.kind == kind && word.name == name);
        ui.paragraph(
            &line.entry.value,
            &mut body,
            Style::bold(15.0).color(Ink::Accent),
            5,
        );
        body.cut_top(6.0, 0.0);
        let help = word.map_or(line.help.clone(), |word| {
            format!("{}\n{}", word.usage(), doc_of(word, words))
        });
        let room = (body.h / Style::plain(15.0).line_height()) as usize;
        return ui.paragraph(&help, &mut body, Style::plain(15.0), room);
    }
    let base = line.base.as_deref().filter(|_| line.is_rule());
    let base = base.map(|value| {
        let (name, value) = (words.game_type(&lobby.base), words.rule_value(key, value));
        let key = if name.is_empty() {
            "menu-rules-in-map"
        } else {
            "menu-rules-in-base"
        };
        words.format(key, &[("name", name.into()), ("value", value.into())])
    });
    let tags = Some(tags(&line.entry, lobby).join(", ")).filter(|tags| !tags.is_empty());
    let tags = tags.map(|tags| {
        words.format(
            "menu-rules-tags",
            &[("map", map.into()), ("tags", tags.into())],
        )
    });
    let facts = [allowed(&line.entry, words), tags, base];
    for fact in facts.into_iter().flatten().rev() {
        let lines = ui.wrap(&fact, body.w, Style::NOTE).len().min(2);
        let mut area = body.cut_bottom(20.0 * lines as f32, 0.0);
        ui.paragraph(&fact, &mut area, Style::NOTE, lines);
    }
    let style = Style::plain(15.0);
    let room = (body.h / style.line_height()) as usize;
    ui.paragraph(&line.help, &mut body, style, room);
}

pub(super) fn checks(ui: &mut Ui<'_>, area: Area, outline: &Outline, (lobby, map): (&Lobby, &str)) {
    let mut body = ui.panel(area, &ui.word("menu-checks"));
    let mut findings = findings(outline, lobby, map);
    if findings.is_empty() {
        let text = ui.words.format("menu-checks-pass", &[("map", map.into())]);
        findings.push((text, Ink::Good));
    }
    let last = body.cut_bottom(18.0, 0.0);
    for (at, (text, color)) in findings.iter().enumerate() {
        let style = Style::NOTE.color(*color);
        let room = (body.h / style.line_height()) as usize;
        if at > 0 && ui.wrap(text, body.w, style).len() > room {
            let more = [("count", (findings.len() - at).into())];
            ui.text(
                &ui.words.format("menu-checks-more", &more),
                last,
                Style::NOTE,
            );
            break;
        }
        ui.paragraph(text, &mut body, style, room);
        body.cut_top(8.0, 0.0);
    }
}

/// All that stands in the way of a good match, the gravest first.
pub(in crate::menus::lobby) fn findings(
    outline: &Outline,
    lobby: &Lobby,
    map: &str,
) -> Vec<(String, Ink)> {
    let (flaws, words) = (outline.flaws.iter(), &outline.words);
    let (fatal, slight): (Vec<_>, Vec<_>) = flaws
        .map(|flaw| (words.explain(flaw), color_of(flaw)))
        .partition(|(_, ink)| *ink == Ink::Bad);
    let problem = lobby.problem.as_ref().filter(|_| fatal.is_empty());
    let problem = problem.map(|it| (sentence(&words.explain(it)), Ink::Bad));
    let name = words.game_type(&outline.chosen);
    let key = match outline.chosen.plays_like(&outline.base) && !name.is_empty() {
        true => "menu-unsupported",
        false => "menu-unsupported-rules",
    };
    let lacks = Vec::from_iter(lobby.shortfalls.iter().map(|it| words.explain(it)));
    let lacks = (!lacks.is_empty()).then(|| {
        let cause = lacks.join("; ");
        let arguments = [
            ("map", map.into()),
            ("name", name.into()),
            ("cause", cause.into()),
        ];
        (words.format(key, &arguments), Ink::Bad)
    });
    let all = fatal.into_iter().chain(problem).chain(lacks).chain(slight);
    all.collect()
}
