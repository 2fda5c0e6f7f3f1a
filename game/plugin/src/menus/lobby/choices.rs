//! The lists of game types and of maps. The host picks from them, and everyone else sees the pick.

use super::icons::Icons;
use crate::menus::{
    Order, Situation,
    dialog::Dialog,
    kit::{Area, Id, Ink, Look, Style, Ui},
    map_cards::MapCards,
    pane::Overlay,
};

pub(super) fn game_types(
    ui: &mut Ui<'_>,
    column: &mut Area,
    (icons, is_edited): (&Icons, bool),
    situation: &mut Situation<'_>,
) -> Option<Overlay> {
    let (state, lobby) = situation.state().zip(situation.lobby())?;
    let (all, rows) = (&lobby.game_types, (lobby.game_types.len(), 38.0));
    let corner = column
        .inset(12.0, 8.0)
        .cut_top(24.0, 0.0)
        .cut_right(166.0, 0.0);
    let body = panel(ui, column, ("menu-game-types", 5), rows, 0.0, situation);
    let mut opened = broken_files(ui, corner, situation);
    let stem = &state.chosen_rules().game_type;
    let chosen = all.iter().position(|one| one.rules.game_type == *stem);
    for (at, row) in ui.list("game types", body, rows, chosen) {
        let listed = &all[at].rules;
        let stem = listed.game_type.as_deref().unwrap_or_default();
        let (is_picked, style) = choice(ui, Id("game type", at), row, chosen, situation);
        let name = ui.words.game_type(listed);
        let order = Order::ChooseGameType(stem.into());
        if is_picked && is_edited {
            let title = ui
                .words
                .format("menu-switch-title", &[("name", (&name).into())]);
            let keys = ["menu-switch-text", "menu-switch-yes"];
            opened = Some(Dialog::question(title, keys, order, ui.words));
        } else {
            situation.order_if(is_picked, order);
        }
        let mut inside = row.inset(4.0, 3.0);
        let icon = inside.cut_left(inside.h, 10.0);
        inside.cut_right(22.0, 0.0);
        match icons.of(stem) {
            Some(texture) => ui.image(icon, texture),
            None => {
                let initial: String = name.matches(char::is_alphanumeric).take(1).collect();
                ui.plate(icon, 4.0, Ink::Button);
                ui.text(&initial, icon, Style::bold(20.0).centred());
            }
        }
        if is_edited && chosen == Some(at) {
            ui.badge(&mut inside, &ui.word("menu-badge-edited"), Ink::Accent);
        } else if all[at].is_custom {
            ui.badge(&mut inside, &ui.word("menu-badge-custom"), Ink::Muted);
        }
        if all[at].why_unsupported.is_some() {
            let note = Style::plain(12.0).color(Ink::Bad);
            ui.text(
                &ui.word("menu-not-for-map"),
                inside.cut_bottom(13.0, 0.0),
                note,
            );
        }
        ui.text(&name, inside, style);
    }
    opened
}

/// A button that says why some of the host's custom games are not listed.
fn broken_files(ui: &mut Ui<'_>, area: Area, situation: &Situation<'_>) -> Option<Overlay> {
    let label = match situation.broken_files.len() {
        0 => return None,
        count => ui
            .words
            .format("menu-broken-files", &[("count", count.into())]),
    };
    let is_used = ui.tile("broken files", area, Look::Row).is_used;
    ui.text(&label, area, Style::bold(13.0).color(Ink::Bad).centred());
    let games = situation.content.custom_games().filter(|_| is_used)?;
    let folder = [("folder", games.folder().display().to_string().into())];
    let problems = ui.words.explain(&situation.broken_files.join("\n"));
    let text = ui.words.format("menu-broken-files-folder", &folder) + "\n" + &problems;
    Some(Overlay::Dialog(Dialog::notice(
        &ui.word("menu-broken-files-title"),
        &text,
    )))
}

/// The list, and under it the chosen map's picture and description, if it has them.
pub(super) fn maps(
    ui: &mut Ui<'_>,
    column: &mut Area,
    cards: &mut MapCards,
    situation: &mut Situation<'_>,
) {
    let Some(lobby) = situation.lobby() else {
        return;
    };
    let card = cards.of(&lobby.map, situation);
    let picture = 92.0 * f32::from(card.picture.is_some());
    let text = 62.0 * f32::from(!card.description.is_empty());
    let rows = (lobby.maps.len(), 28.0);
    let mut body = panel(
        ui,
        column,
        ("menu-maps", 4),
        rows,
        picture + text,
        situation,
    );
    let mut below = body.cut_bottom(picture + text, 0.0);
    if let Some(texture) = &card.picture {
        ui.cropped_image(below.cut_top(picture, 0.0).inset(0.0, 4.0), texture);
    }
    ui.paragraph(&card.description, &mut below, Style::NOTE, 3);
    let chosen = lobby.maps.iter().position(|map| *map == lobby.map);
    for (at, row) in ui.list("maps", body, rows, chosen) {
        let map = &lobby.maps[at];
        let (is_picked, style) = choice(ui, Id("map", at), row, chosen, situation);
        situation.order_if(is_picked, Order::ChooseMap(map.clone()));
        let mut inside = row.inset(12.0, 0.0);
        inside.cut_right(16.0, 0.0);
        ui.text(&cards.of(map, situation).name, inside, style);
    }
}

/// Cuts a panel off the top of `column`, as high as its rows. Beyond `most` they scroll.
/// It has `more` room under them.
fn panel(
    ui: &mut Ui<'_>,
    column: &mut Area,
    (heading, most): (&str, usize),
    (count, height): (usize, f32),
    more: f32,
    situation: &Situation<'_>,
) -> Area {
    let area = column.cut_top(46.0 + more + count.min(most) as f32 * (height + 4.0), 12.0);
    let body = ui.panel(area, &ui.word(heading));
    if !situation.is_host {
        let corner = area.inset(12.0, 10.0).cut_top(22.0, 0.0);
        let style = Style::plain(13.0).color(Ink::Faint).right();
        ui.text(&ui.word("menu-host-picks"), corner, style);
    }
    body
}

/// Draws one row, with a dot if it is the chosen one. Gives whether the host has just picked it,
/// and how to write its name.
fn choice(
    ui: &mut Ui<'_>,
    id: Id,
    mut row: Area,
    chosen: Option<usize>,
    situation: &Situation<'_>,
) -> (bool, Style) {
    let is_chosen = chosen == Some(id.1);
    let look = if is_chosen { Look::Chosen } else { Look::Row };
    let is_used = ui.tile(id, row, look).is_used;
    if is_chosen {
        let dot = row.cut_right(30.0, 0.0).centred(10.0, 10.0);
        ui.plate(dot, 5.0, Ink::Accent);
    }
    let color = match is_chosen || situation.is_host {
        true => look.ink(),
        false => Ink::Faint,
    };
    let is_picked = is_used && situation.is_host && !is_chosen;
    (is_picked, Style::bold(17.0).color(color))
}
