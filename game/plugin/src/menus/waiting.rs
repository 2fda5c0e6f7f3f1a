//! What shows while this machine connects, and while it loads a map.

use fyrox_muster::input::LocalSlot;

use super::{
    Order, Situation,
    chrome::page,
    dialog::Dialog,
    kit::{Gesture, Ink, Look, Style, Ui},
    lobby::{changes_of, goal_of},
    map_cards::MapCards,
    pane::Overlay,
};

pub(super) fn connecting(
    ui: &mut Ui<'_>,
    situation: &mut Situation<'_>,
    seconds: f32,
) -> Option<Overlay> {
    let page = page(ui, situation, "menu-joining");
    let mut column = page.body.centred(800.0, 260.0);
    ui.spinner(column.cut_top(64.0, 20.0).middle(), 28.0, seconds);
    let title = column.cut_top(44.0, 4.0);
    ui.text(
        &ui.word("menu-connecting"),
        title,
        Style::bold(34.0).centred(),
    );
    let address = column.cut_top(26.0, 36.0);
    if let Some(invite) = situation.invite.filter(|_| !situation.is_host) {
        let (invite, style) = (invite.to_string(), Style::plain(18.0).color(Ink::Muted));
        let host = invite.split('#').next().unwrap_or_default();
        ui.text(host, address, style.centred());
    }
    let button = column.cut_top(44.0, 0.0).centred(180.0, 44.0);
    let cancels = ui.button("cancel", button, &ui.word("menu-cancel"), Look::Button);
    situation.order_if(cancels || ui.takes(&Gesture::Back), Order::Leave);
    None
}

/// A spectator waits out the server's broadcast delay.
pub(super) fn broadcast(
    ui: &mut Ui<'_>,
    situation: &mut Situation<'_>,
    wait: f32,
    seconds: f32,
) -> Option<Overlay> {
    let mut page = page(ui, situation, "menu-broadcast");
    let mut column = page.body.centred(800.0, 220.0);
    ui.spinner(column.cut_top(64.0, 20.0).middle(), 28.0, seconds);
    let left = [("seconds", wait.ceil().max(1.0).into())];
    let title = ui.words.format("menu-broadcast-starts", &left);
    ui.text(
        &title,
        column.cut_top(44.0, 8.0),
        Style::bold(34.0).centred(),
    );
    let style = Style::plain(18.0).color(Ink::Muted).centred();
    ui.paragraph(&ui.word("menu-broadcast-why"), &mut column, style, 2);
    let leave = page.footer.cut_left(140.0, 0.0);
    let leaves = ui.button("leave", leave, &ui.word("menu-leave"), Look::Button);
    let play = page.footer.cut_right(200.0, 0.0);
    let plays = ui.button("play", play, &ui.word("menu-side-play"), Look::Button);
    situation.order_if(plays, Order::Play(LocalSlot::FIRST, None));
    (leaves || ui.takes(&Gesture::Back)).then(|| Dialog::leaving(situation))
}

pub(super) fn loading(
    ui: &mut Ui<'_>,
    situation: &mut Situation<'_>,
    cards: &mut MapCards,
    seconds: f32,
) -> Option<Overlay> {
    let (mut page, words) = (page(ui, situation, "menu-loading"), ui.words);
    let map = situation.session.loading().map(|loading| loading.map);
    let card = cards.of(&map.unwrap_or_default(), situation);
    let mut column = page.body.inset(100.0, 0.0);
    match &card.picture {
        Some(picture) => {
            let area = column.cut_top(252.0, 10.0).centred(448.0, 252.0);
            ui.framed(area.inset(-2.0, -2.0), 1.0, Ink::Button, Ink::Panel);
            ui.cropped_image(area, picture);
        }
        None => drop(column.cut_top(150.0, 0.0)),
    }
    let (name, muted) = (
        card.name.to_uppercase(),
        Style::plain(18.0).color(Ink::Muted),
    );
    ui.text(
        &name,
        column.cut_top(64.0, 0.0),
        Style::bold(52.0).centred(),
    );
    ui.paragraph(&card.description, &mut column, muted.centred(), 2);
    ui.plate(
        column.cut_top(30.0, 0.0).centred(88.0, 5.0),
        0.0,
        Ink::Accent,
    );
    if let Some(chosen) = situation.state().map(|state| state.chosen_rules()) {
        let (title, goal) = (words.game_type(chosen), goal_of(&chosen.rules, words));
        ui.text(
            &title,
            column.cut_top(36.0, 0.0),
            Style::bold(26.0).centred(),
        );
        ui.text(&goal, column.cut_top(26.0, 8.0), muted.centred());
        let changes = changes_of(chosen, words).into_iter();
        let changes = Vec::from_iter(changes.map(|(rule, values)| format!("{rule}  {values}")));
        let style = Style::plain(15.0).color(Ink::Accent).centred();
        ui.paragraph(&changes.join("   ·   "), &mut column, style, 4);
    }
    ui.spinner(page.footer.cut_right(44.0, 0.0).middle(), 20.0, seconds);
    let leave = page.footer.cut_left(140.0, 0.0);
    let leaves = ui.button("leave", leave, &ui.word("menu-leave"), Look::Button);
    (leaves || ui.takes(&Gesture::Back)).then(|| Dialog::leaving(situation))
}
