//! The chosen game type in words.

use fyrox::{core::reflect::Reflect, resource::texture::TextureResource};
use muster_world::{ChosenRules, Rules, Tie};

use super::form::shown;
use crate::menus::{
    Situation,
    kit::{Area, Id, Ink, Look, Style, Ui},
};

const ROW: f32 = 20.0;

/// How a match is won, in a few words.
pub(in crate::menus) fn goal_of(rules: &Rules) -> String {
    let side = if rules.players_contend() { "" } else { " team" };
    match (rules.flow.rounds, rules.flow.rounds_to_win) {
        (0 | 1, _) => {}
        (rounds, 0) => return format!("{rounds} rounds"),
        (_, 1) => return format!("First{side} to win a round"),
        (_, wins) => return format!("First{side} to win {wins} rounds"),
    }
    match (rules.score_goal, rules.time_limit_seconds > 0.0) {
        (0, true) => format!("Best score in {}", duration(rules.time_limit_seconds)),
        (0, false) => String::new(),
        (goal, _) => format!("First{side} to {goal}"),
    }
}

/// Each rule that differs from the base type, with its old and its new value.
pub(in crate::menus) fn changes_of(chosen: &ChosenRules) -> Vec<(String, String)> {
    let lines = chosen.changes.iter().map(|change| {
        let values = match (&change.from, &change.to) {
            (Some(from), Some(to)) => format!("{} › {}", shown(from), shown(to)),
            (None, Some(to)) => shown(to),
            (_, None) => "Removed".into(),
        };
        (change.title.clone(), values)
    });
    lines.collect()
}

/// Whether its button, which leads to all the rules, has been pressed.
pub(super) fn show(
    ui: &mut Ui<'_>,
    area: Area,
    (chosen, description, icon): (&ChosenRules, &str, Option<&TextureResource>),
    situation: &Situation<'_>,
) -> bool {
    let mut body = ui.panel(area, "");
    let button = body.cut_bottom(36.0, 6.0);
    if let Some(icon) = icon.filter(|_| body.h > 340.0) {
        ui.image(body.cut_top(100.0, 4.0).centred(88.0, 88.0), icon);
    }
    ui.text(&chosen.title, body.cut_top(28.0, 0.0), Style::bold(21.0));
    let mut lines = changes_of(chosen);
    let changed = lines.len();
    if changed == 0 {
        ui.paragraph(description, &mut body, Style::NOTE, 4);
    } else {
        let noun = if changed == 1 { "change" } else { "changes" };
        let text = match chosen.base.as_str() {
            "" => format!("{changed} {noun}"),
            base => format!("{changed} {noun} from {base}"),
        };
        ui.paragraph(description, &mut body, Style::NOTE, 1);
        ui.text(
            &text,
            body.cut_top(20.0, 0.0),
            Style::bold(14.0).color(Ink::Accent),
        );
    }
    body.cut_top(5.0, 0.0);
    ui.plate(body.cut_top(1.0, 5.0), 0.0, Ink::Button);

    if changed == 0 {
        lines = standard(&chosen.rules);
        let schema = situation.content.game().rule_schema();
        game_rules(&schema.form(&chosen.game), &mut lines);
    }
    let rows = ui.list("rules", body, (lines.len(), ROW), None);
    let scrolls = rows.len() < lines.len();
    let ink = if changed > 0 { Ink::Accent } else { Ink::Text };
    for (at, row) in rows {
        // Without a mouse, a list scrolls by its focus.
        if scrolls {
            ui.tile(Id("rule", at), row, Look::Row);
        }
        let ((name, value), mut row) = (&lines[at], row.inset(4.0 * f32::from(scrolls), 0.0));
        let style = Style::bold(14.0).color(ink).right();
        let width = ui.width_of(value, style).min(150.0);
        ui.text(value, row.cut_right(width, 8.0), style);
        ui.text(name, row, Style::NOTE);
    }
    let label = if situation.is_host {
        "Edit rules"
    } else {
        "All rules"
    };
    ui.button("all rules", button, label, Look::Button)
}

fn standard(rules: &Rules) -> Vec<(String, String)> {
    let or = |has: bool, value: String, word: &str| if has { value } else { word.into() };
    let (teams, goal, limit) = (rules.teams, rules.score_goal, rules.time_limit_seconds);
    let tie = or(rules.tie == Tie::Draw, "Draw".into(), "Sudden death");
    let mut lines = vec![
        ("Teams", or(teams > 0, teams.to_string(), "Free-for-all")),
        ("Score to win", or(goal > 0, goal.to_string(), "None")),
        ("Time limit", or(limit > 0.0, duration(limit), "None")),
        ("Respawn", duration(rules.respawn_seconds)),
        ("Tie", tie),
    ];
    if rules.flow.rounds > 0 {
        lines.insert(1, ("Rounds", rules.flow.rounds.to_string()));
    }
    if rules.flow.lives > 0 {
        lines.insert(2, ("Lives", rules.flow.lives.to_string()));
    }
    if teams > 0 {
        lines.push(("Friendly fire", on_or_off(rules.friendly_fire)));
    }
    let owned = |(name, value): (&str, _)| (name.into(), value);
    lines.into_iter().map(owned).collect()
}

/// Adds the game's own rules, under the names that the Inspector gives them.
fn game_rules(table: &dyn Reflect, lines: &mut Vec<(String, String)>) {
    table.fields_ref(&mut |fields| {
        for field in fields {
            let (value, before) = (field.value.field_value_as_reflect(), lines.len());
            game_rules(value, lines);
            if lines.len() > before {
                continue;
            }
            let written = format!("{value:?}");
            let written = match written.parse() {
                Ok(truth) => on_or_off(truth),
                Err(_) => written.trim_end_matches(".0").replace(['"', '[', ']'], ""),
            };
            lines.push((field.display_name.into(), written));
        }
    });
}

fn on_or_off(is_on: bool) -> String {
    if is_on { "On" } else { "Off" }.into()
}

fn duration(seconds: f32) -> String {
    match (seconds.div_euclid(60.0), seconds % 60.0) {
        (0.0, _) => format!("{seconds} s"),
        (minutes, 0.0) => format!("{minutes} min"),
        (minutes, seconds) => format!("{minutes} min {seconds:.0} s"),
    }
}
