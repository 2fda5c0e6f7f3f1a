//! One player's pause menu, in their part of the window. The match goes on behind it.

use fyrox_muster::{Phase, Role, Team, input::LocalSlot};
use glam::{Vec2, vec2};

use super::{
    Order, Situation,
    classes::Offer,
    dialog::Dialog,
    kit::{Gesture, Look, Style, Ui},
    lobby::{base_of, changes_of},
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
    let button = BUTTON.min((ROOM.y - 113.0) / choices.len() as f32 - GAP);
    let height = 103.0 + choices.len() as f32 * (button + GAP);
    let mut body = ui
        .panel(ui.view.centred(380.0, height), "")
        .inset(12.0, 10.0);
    let [name, note] = match (situation.replay, situation.local(slot)) {
        (Some(_), _) => ["menu-replay", "menu-replay-paused"].map(|key| ui.word(key)),
        (None, player) => [
            player.map(|it| it.name.clone()).unwrap_or_default(),
            ui.word("menu-pause-note"),
        ],
    };
    ui.text(&name, body.cut_top(32.0, 0.0), Style::bold(26.0).centred());
    ui.text(&note, body.cut_top(22.0, 14.0), Style::NOTE.centred());

    let mut opened = None;
    for (id, label, choice) in choices {
        let look = match choice {
            Choice::Resume => Look::Primary,
            _ => Look::Button,
        };
        if !ui.button(id, body.cut_top(button, GAP), &label, look) {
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
    let words = situation.words;
    let mut add = |id, label: String, choice| choices.push((id, label, choice));
    add("resume", words.text("menu-resume"), Choice::Resume);
    if let Some(offer) = Offer::to(slot, situation) {
        add(
            "class",
            offer.label(words),
            Choice::Open(Overlay::Classes(slot)),
        );
    }
    add(
        "settings",
        words.text("menu-settings"),
        Choice::Open(Overlay::settings()),
    );
    let state = situation
        .state()
        .filter(|state| state.phase() != Phase::Over);
    if let Some((state, me)) = state.zip(situation.local(slot)) {
        let chosen = state.chosen_rules();
        if !chosen.changes.is_empty() {
            let changes = changes_of(chosen, words).into_iter();
            let changes: Vec<_> = changes
                .map(|(rule, values)| format!("{rule}  {values}"))
                .collect();
            let title = match base_of(chosen, words).as_str() {
                "" => words.text("menu-changed-rules"),
                base => words.format("menu-changed-from", &[("name", base.into())]),
            };
            let notice = Dialog::notice(
                &title,
                &changes.join(if changes.len() > 12 { "  ·  " } else { "\n" }),
            );
            add(
                "changes",
                words.text("menu-changed-rules"),
                Choice::Open(Overlay::Dialog(notice)),
            );
        }
        let (rules, teams) = (&chosen.rules, chosen.rules.teams);
        let is_fixed = rules.moves_players() && state.phase() == Phase::Playing;
        if let Some(Team(own)) = me.team.filter(|_| teams > 1 && !is_fixed) {
            let next = Team(own.wrapping_add(1) % teams);
            let order = Choice::Order(Order::Play(slot, Some(next)));
            let name = words.name("team", rules.team_name(next));
            add(
                "team",
                words.format("menu-switch-team", &[("team", name.into())]),
                order,
            );
        }
        let label = match me.role {
            Role::Player => words.text("menu-side-watch"),
            _ => words.text("menu-side-play"),
        };
        add(
            "role",
            label,
            Choice::Order(Order::change_role(slot, me.role)),
        );
    }
    if slot != LocalSlot::FIRST {
        add(
            "leave",
            words.text("menu-leave"),
            Choice::Order(Order::RemoveGuest(slot)),
        );
        return choices;
    }
    if situation.can_end_match {
        let (title, keys) = (
            words.text("menu-end-title"),
            ["menu-end-text", "menu-end-yes"],
        );
        let question = Dialog::question(title, keys, Order::EndMatch, words);
        add("end", words.text("menu-end"), Choice::Open(question));
    }
    let leave = match situation.replay {
        // Nothing is lost, so there is nothing to ask.
        Some(_) => Choice::Order(Order::Leave),
        None => Choice::Open(Dialog::leaving(situation)),
    };
    add("leave", words.text("menu-leave"), leave);
    choices
}
