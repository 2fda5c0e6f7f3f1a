//! The first page of the main menu. It needs no session, so that the editor can show it too.

use fyrox_muster::Game;
use glam::Vec2;

use super::{
    chrome::{backdrop, game_title},
    kit::{Area, Ink, Look, Style, Ui},
};

const ITEM: f32 = 62.0;
const GAP: f32 = 9.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    Play,
    Host,
    HostWithPassword,
    Join,
    Search,
    Replays,
    Settings,
    Quit,
}

/// Each with the keys of its label and its note.
const ITEMS: [(Choice, &str, &str); 6] = [
    (Choice::Play, "menu-play", "menu-play-note"),
    (Choice::Host, "menu-host", "menu-host-note"),
    (Choice::Join, "menu-join", "menu-join-note"),
    (Choice::Search, "menu-search", "menu-search-note"),
    (Choice::Settings, "menu-settings", "menu-settings-note"),
    (Choice::Quit, "menu-quit", "menu-quit-note"),
];

/// Gives what has just been chosen. With no logo beside it, the column is in the middle.
pub(super) fn show(ui: &mut Ui<'_>, game: &Game, player: &str, has_search: bool) -> Option<Choice> {
    backdrop(ui);
    let mut column = Area::new(390.0, 56.0, 500.0, 636.0);
    if let Some(logo) = &ui.theme.logo {
        ui.image(Area::new(660.0, 80.0, 560.0, 560.0), logo);
        column.x = 96.0;
    }
    let title = game_title(ui, game).to_uppercase();
    let (mut style, mut area) = (Style::bold(88.0), column.cut_top(96.0, 0.0));
    let fit = column.w / ui.width_of(&title, style);
    style.size = (style.size * fit.clamp(0.34, 1.0)).floor();
    match fit < 0.34 {
        true => ui.paragraph(&title, &mut area, style, 2),
        false => drop(ui.text(&title, area, style)),
    }
    let rule = column.cut_top(5.0, 12.0).cut_left(88.0, 0.0);
    ui.plate(rule, 0.0, Ink::Accent);
    let tagline = ui.words.text_or("theme-tagline", &ui.theme.tagline);
    let style = Style::plain(18.0).color(Ink::Muted);
    ui.paragraph(&tagline, &mut column.cut_top(52.0, 4.0), style, 2);

    let (mut footer, small) = (column.cut_bottom(20.0, 0.0), Style::NOTE.color(Ink::Faint));
    let version = [("version", game.registry().version().into())];
    let version = ui.words.format("menu-version", &version);
    ui.text(&version, footer.cut_right(170.0, 0.0), small.right());
    let name = ui
        .words
        .format("menu-playing-as", &[("name", player.into())]);
    ui.text(&name, footer, small);

    let mut chosen = None;
    let items = ITEMS.into_iter();
    for (choice, label, note) in items.filter(|item| has_search || item.0 != Choice::Search) {
        let mut row = column.cut_top(ITEM, GAP);
        let beside = match choice {
            Choice::Host => Some((Choice::HostWithPassword, "menu-host-password")),
            Choice::Settings => Some((Choice::Replays, "menu-replays")),
            _ => None,
        };
        let beside = beside.map(|(other, label)| (other, label, row.cut_right(170.0, GAP)));
        chosen = item(ui, row, label, note).then_some(choice).or(chosen);
        if let Some((other, label, area)) = beside {
            let (touch, look) = tile(ui, label, area);
            let style = Style::bold(15.0).color(look.ink()).centred();
            ui.text(&ui.word(label), area.inset(8.0, 0.0), style);
            chosen = touch.then_some(other).or(chosen);
        }
    }
    chosen
}

/// Whether it has just been used, and how it looks.
fn tile(ui: &mut Ui<'_>, id: &'static str, area: Area) -> (bool, Look) {
    let look = match ui.has_focus(id.into()) {
        true => Look::Chosen,
        false => Look::Row,
    };
    (ui.tile(id, area, look).is_used, look)
}

fn item(ui: &mut Ui<'_>, area: Area, label: &'static str, note: &str) -> bool {
    let (is_used, look) = tile(ui, label, area);
    let mut inside = area.inset(20.0, 8.0);
    let arrow = inside.cut_right(10.0, 4.0).middle();
    if look == Look::Chosen {
        ui.arrow(arrow, Vec2::X, Ink::Accent);
    }
    let style = Style::bold(21.0).color(look.ink());
    ui.text(&ui.word(label), inside.cut_top(26.0, 0.0), style);
    ui.text(&ui.word(note), inside, Style::NOTE);
    is_used
}
