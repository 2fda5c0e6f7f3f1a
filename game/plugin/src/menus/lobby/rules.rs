//! The chosen game type in words.

use fyrox::resource::texture::TextureResource;
use fyrox_muster::{
    language::Translations,
    net::LobbyGameType,
    rules::{ChosenRules, Rules, Tie},
};

use super::outline::Outline;
use crate::menus::{
    Order, Situation,
    dialog::Dialog,
    kit::{Area, Id, Ink, Look, Style, Ui},
    pane::Overlay,
};

const ROW: f32 = 20.0;

/// What the panel's buttons lead to.
pub(super) enum Opened {
    Form,
    Question(Overlay),
}

/// How a match is won, in a few words.
pub(in crate::menus) fn goal_of(rules: &Rules, words: &Translations) -> String {
    let (wins_key, score_key) = match rules.players_contend() {
        true => ("menu-goal-wins", "menu-goal-score"),
        false => ("menu-goal-team-wins", "menu-goal-team-score"),
    };
    let limit = rules.time_limit_seconds;
    match (
        rules.flow.rounds,
        rules.flow.rounds_to_win,
        rules.score_goal,
    ) {
        (.., 0) if rules.is_cooperative() => words.text("menu-goal-together"),
        (.., goal) if rules.is_cooperative() => {
            words.format("menu-goal-together-score", &[("score", goal.into())])
        }
        (rounds @ 2.., 0, _) => words.format("menu-goal-rounds", &[("count", rounds.into())]),
        (2.., wins, _) => words.format(wins_key, &[("count", wins.into())]),
        (.., 0) if limit > 0.0 => {
            words.format("menu-goal-time", &[("time", duration(limit, words).into())])
        }
        (.., 0) => String::new(),
        (.., goal) => words.format(score_key, &[("score", goal.into())]),
    }
}

/// Each rule that differs from the base type, with its old and its new value.
pub(in crate::menus) fn changes_of(
    chosen: &ChosenRules,
    words: &Translations,
) -> Vec<(String, String)> {
    let lines = chosen.changes.iter().map(|change| {
        let shown = |value| words.rule_value(&change.key, value);
        let values = match (&change.from, &change.to) {
            (Some(from), Some(to)) => format!("{} › {}", shown(from), shown(to)),
            (None, Some(to)) => shown(to),
            (_, None) => words.text("menu-change-removed"),
        };
        (words.rule_title(&change.key), values)
    });
    lines.collect()
}

/// The name of the game type that `chosen` is measured against; empty for a map's own rules.
pub(in crate::menus) fn base_of(chosen: &ChosenRules, words: &Translations) -> String {
    words.name("game-type", &chosen.base)
}

/// `listed` is the game type that the rules were chosen from.
pub(super) fn show(
    ui: &mut Ui<'_>,
    area: Area,
    (outline, listed, icon): (&Outline, Option<&LobbyGameType>, Option<&TextureResource>),
    situation: &Situation<'_>,
) -> Option<Opened> {
    let (chosen, words) = (&outline.chosen, ui.words);
    let mut body = ui.panel(area, "");
    let mut buttons = body.cut_bottom(36.0, 6.0);
    if let Some(icon) = icon.filter(|_| body.h > 340.0) {
        ui.image(body.cut_top(100.0, 4.0).centred(88.0, 88.0), icon);
    }
    let (title, stem) = (words.game_type(chosen), chosen.game_type.as_deref());
    ui.text(&title, body.cut_top(28.0, 0.0), Style::bold(21.0));
    if let Some((listed, stem)) = listed.zip(stem) {
        let key = format!("game-type-{stem}-description");
        let description = words.text_or(&key, &listed.description);
        ui.paragraph(&description, &mut body, Style::NOTE, 4);
    }
    let (mut lines, mut ink) = (changes_of(chosen, words), Ink::Accent);
    if lines.is_empty() {
        (lines, ink) = (summary(outline, words), Ink::Text);
    } else {
        let base = base_of(chosen, words);
        let key = if base.is_empty() {
            "menu-changes"
        } else {
            "menu-changes-from"
        };
        let text = words.format(key, &[("count", lines.len().into()), ("name", base.into())]);
        ui.text(&text, body.cut_top(20.0, 0.0), Style::bold(14.0).color(ink));
    }
    body.cut_top(5.0, 0.0);
    ui.plate(body.cut_top(1.0, 5.0), 0.0, Ink::Button);
    show_lines(ui, body, &lines, ink);

    let own = stem.filter(|_| situation.is_host && listed.is_some_and(|it| it.is_custom));
    let delete = own.map(|stem| (stem, buttons.cut_right(110.0, 8.0)));
    let label = ui.word(match situation.is_host {
        true => "menu-rules-edit",
        false => "menu-rules-read",
    });
    let opens_form = ui.button("all rules", buttons, &label, Look::Button);
    if let Some((stem, area)) = delete
        && ui.button("delete", area, &ui.word("menu-delete"), Look::Button)
    {
        return Some(Opened::Question(Dialog::question(
            words.format("menu-delete-title", &[("name", title.into())]),
            ["menu-delete-text", "menu-delete-yes"],
            Order::DeleteCustom(stem.into()),
            words,
        )));
    }
    opens_form.then_some(Opened::Form)
}

fn show_lines(ui: &mut Ui<'_>, area: Area, lines: &[(String, String)], ink: Ink) {
    let rows = ui.list("rules", area, (lines.len(), ROW), None);
    let scrolls = rows.len() < lines.len();
    for (at, row) in rows {
        // Without a mouse, a list scrolls by its focus.
        if scrolls {
            ui.tile(Id("rule", at), row, Look::Row);
        }
        let ((name, value), mut row) = (&lines[at], row.inset(4.0 * f32::from(scrolls), 0.0));
        let style = Style::bold(14.0).color(ink).right();
        // Where both do not fit, both shrink alike.
        let wanted = [ui.width_of(name, Style::NOTE), ui.width_of(value, style)];
        let share = ((row.w - 8.0) / (wanted[0] + wanted[1])).min(1.0);
        ui.text(value, row.cut_right(wanted[1] * share, 8.0), style);
        ui.text(name, row, Style::NOTE);
    }
}

/// The standard rules that matter most, and then the game's own.
fn summary(outline: &Outline, words: &Translations) -> Vec<(String, String)> {
    let rules = &outline.chosen.rules;
    let or = |has: bool, value: String, key| Some(if has { value } else { words.text(key) });
    let some = |count: u16| (count > 0).then(|| count.to_string());
    let (teams, goal, limit) = (rules.teams, rules.score_goal, rules.time_limit_seconds);
    let tie = if rules.tie == Tie::Draw {
        "draw"
    } else {
        "sudden_death"
    };
    let friendly_fire = words.rule_value("friendly_fire", &rules.friendly_fire.to_string());
    let standard = [
        (
            "menu-summary-teams",
            or(teams > 0, teams.to_string(), "menu-side-everyone"),
        ),
        ("menu-summary-rounds", some(rules.flow.rounds)),
        ("menu-summary-lives", some(rules.flow.lives)),
        (
            "menu-summary-goal",
            or(goal > 0, goal.to_string(), "value-none"),
        ),
        (
            "menu-summary-time",
            or(limit > 0.0, duration(limit, words), "value-none"),
        ),
        (
            "menu-summary-respawn",
            Some(duration(rules.respawn_seconds, words)),
        ),
        (
            "menu-summary-tie",
            (!rules.is_cooperative()).then(|| words.rule_value("tie", tie)),
        ),
        (
            "menu-summary-friendly-fire",
            (teams > 0).then_some(friendly_fire),
        ),
    ];
    let standard = standard.into_iter();
    let standard = standard.filter_map(|(key, value)| Some((words.text(key), value?)));
    let lines = outline.sections.iter().flat_map(|section| &section.lines);
    let own = lines.filter(|line| line.is_rule() && line.entry.key.starts_with("game."));
    let own = own.map(|line| {
        let value = words.rule_value(&line.entry.key, &line.entry.value);
        (line.label.clone(), value)
    });
    standard.chain(own).collect()
}

fn duration(seconds: f32, words: &Translations) -> String {
    let (key, minutes, seconds) = match (seconds.div_euclid(60.0), seconds % 60.0) {
        (0.0, _) => ("menu-seconds", 0.0, seconds),
        (minutes, 0.0) => ("menu-minutes", minutes, 0.0),
        (minutes, seconds) => ("menu-minutes-seconds", minutes, seconds.round()),
    };
    words.format(
        key,
        &[("minutes", minutes.into()), ("seconds", seconds.into())],
    )
}
