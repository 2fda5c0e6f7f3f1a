//! One player's pause menu, in their part of the window. The match goes on behind it.

use glam::{Vec2, vec2};
use muster_world::{LocalSlot, Phase, Role, Team};

use super::{
    Order, Situation,
    dialog::Dialog,
    kit::{Gesture, Look, Style, Ui},
    lobby::changes_of,
    pane::Overlay,
};

/// The units that it needs, with the dialogs that it opens.
pub(super) const ROOM: Vec2 = vec2(600.0, 474.0);
const BUTTON: f32 = 42.0;
const GAP: f32 = 9.0;

enum Choice {
    Resume,
    Open(Overlay),
    Order(Order),
}

pub(super) fn show(
    ui: &mut Ui<'_>,
    slot: LocalSlot,
    situation: &mut Situation<'_>,
    resumes: &mut bool,
) -> Option<Overlay> {
    let choices = choices(slot, situation);
    ui.dim(170);
    let height = 103.0 + choices.len() as f32 * (BUTTON + GAP);
    let mut body = ui
        .panel(ui.view.centred(380.0, height), "")
        .inset(12.0, 10.0);
    let name = situation.local(slot).map_or("", |player| &player.name);
    ui.text(name, body.cut_top(32.0, 0.0), Style::bold(26.0).centred());
    let note = body.cut_top(22.0, 14.0);
    ui.text("The match goes on", note, Style::NOTE.centred());

    let mut opened = None;
    for (id, label, choice) in choices {
        let look = match choice {
            Choice::Resume => Look::Primary,
            _ => Look::Button,
        };
        if !ui.button(id, body.cut_top(BUTTON, GAP), &label, look) {
            continue;
        }
        match choice {
            Choice::Resume => *resumes = true,
            Choice::Open(overlay) => opened = Some(overlay),
            Choice::Order(order) => {
                situation.orders.push(order);
                *resumes = true;
            }
        }
    }
    *resumes |= ui.takes(&Gesture::Back) || ui.takes(&Gesture::Start);
    opened
}

fn choices(slot: LocalSlot, situation: &Situation<'_>) -> Vec<(&'static str, String, Choice)> {
    let mut choices = Vec::new();
    let mut add = |id, label: &str, choice| choices.push((id, label.to_owned(), choice));
    add("resume", "Resume", Choice::Resume);
    add("settings", "Settings", Choice::Open(Overlay::settings()));
    let state = situation
        .state()
        .filter(|state| state.phase() != Phase::Over);
    if let Some((state, me)) = state.zip(situation.local(slot)) {
        let chosen = state.chosen_rules();
        if !chosen.changes.is_empty() {
            let changes = changes_of(chosen).into_iter();
            let changes: Vec<_> = changes
                .map(|(rule, values)| format!("{rule}  {values}"))
                .collect();
            let title = match chosen.base.as_str() {
                "" => "Changed rules".into(),
                base => format!("Changes from {base}"),
            };
            let notice = Dialog::notice(
                &title,
                &changes.join(if changes.len() > 12 { "  ·  " } else { "\n" }),
            );
            add(
                "changes",
                "Changed rules",
                Choice::Open(Overlay::Dialog(notice)),
            );
        }
        let (rules, teams) = (&chosen.rules, chosen.rules.teams);
        let is_fixed = rules.moves_players() && state.phase() == Phase::Playing;
        if let Some(Team(own)) = me.team.filter(|_| teams > 1 && !is_fixed) {
            let next = Team(own.wrapping_add(1) % teams);
            let order = Choice::Order(Order::Play(slot, Some(next)));
            add(
                "team",
                &format!("Switch to {}", rules.team_name(next)),
                order,
            );
        }
        let label = match me.role {
            Role::Player => "Watch",
            _ => "Play",
        };
        add(
            "role",
            label,
            Choice::Order(Order::change_role(slot, me.role)),
        );
    }
    if slot != LocalSlot::FIRST {
        add("leave", "Leave", Choice::Order(Order::RemoveGuest(slot)));
        return choices;
    }
    if situation.can_end_match {
        let text = "Everyone goes back to the lobby.";
        let question = Dialog::question("End the match?", text, "Yes, end it", Order::EndMatch);
        add("end", "End match", Choice::Open(question));
    }
    add("leave", "Leave", Choice::Open(Dialog::leaving(situation)));
    choices
}
