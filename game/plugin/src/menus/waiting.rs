//! What shows while this machine connects, and while it loads a map.

use super::{
    Order, Situation,
    chrome::{page, title_of},
    dialog::Dialog,
    kit::{Gesture, Ink, Look, Style, Ui},
    lobby::{changes_of, goal_of},
    pane::Overlay,
};

pub(super) fn connecting(
    ui: &mut Ui<'_>,
    situation: &mut Situation<'_>,
    seconds: f32,
) -> Option<Overlay> {
    let page = page(ui, situation, "Joining");
    let mut column = page.body.centred(800.0, 260.0);
    ui.spinner(column.cut_top(64.0, 20.0).middle(), 28.0, seconds);
    let title = column.cut_top(44.0, 4.0);
    ui.text("Connecting…", title, Style::bold(34.0).centred());
    let address = column.cut_top(26.0, 36.0);
    if let Some(invite) = situation.invite.filter(|_| !situation.is_host) {
        let (invite, style) = (invite.to_string(), Style::plain(18.0).color(Ink::Muted));
        let host = invite.split('#').next().unwrap_or_default();
        ui.text(host, address, style.centred());
    }
    let button = column.cut_top(44.0, 0.0).centred(180.0, 44.0);
    let cancels = ui.button("cancel", button, "Cancel", Look::Button);
    situation.order_if(cancels || ui.takes(&Gesture::Back), Order::Leave);
    None
}

pub(super) fn loading(
    ui: &mut Ui<'_>,
    situation: &mut Situation<'_>,
    seconds: f32,
) -> Option<Overlay> {
    let mut page = page(ui, situation, "Loading");
    let mut column = page.body.centred(1000.0, 300.0);
    let loading = situation.session.loading();
    let map = loading.as_ref().map(|loading| loading.map.as_str());
    let map = title_of(map.unwrap_or_default()).to_uppercase();
    ui.text(&map, column.cut_top(90.0, 6.0), Style::bold(72.0).centred());
    let rule = column.cut_top(5.0, 22.0).centred(88.0, 5.0);
    ui.plate(rule, 0.0, Ink::Accent);
    if let Some(chosen) = situation.state().map(|state| state.chosen_rules()) {
        let style = Style::bold(26.0).centred();
        ui.text(&chosen.title, column.cut_top(36.0, 2.0), style);
        let style = Style::plain(18.0).color(Ink::Muted).centred();
        ui.text(&goal_of(&chosen.rules), column.cut_top(26.0, 0.0), style);
        let changes = changes_of(chosen).into_iter();
        let changes: Vec<_> = changes
            .map(|(rule, values)| format!("{rule}  {values}"))
            .collect();
        let (mut below, style) = (page.body.cut_bottom(100.0, 0.0), Style::plain(15.0));
        ui.paragraph(
            &changes.join("   ·   "),
            &mut below,
            style.color(Ink::Accent).centred(),
            4,
        );
    }
    ui.spinner(column.cut_bottom(48.0, 0.0).middle(), 22.0, seconds);
    let leave = page.footer.cut_left(120.0, 0.0);
    let leaves = ui.button("leave", leave, "Leave", Look::Button) || ui.takes(&Gesture::Back);
    leaves.then(|| Dialog::leaving(situation))
}
