//! What the screens have in common: the backdrop, the heading, and how names are written.

use fyrox_muster::Game;
use glam::vec2;

use super::{
    Situation,
    kit::{Area, Ink, Style, Ui},
};

/// The three bands of a page.
pub(super) struct Page {
    /// What the heading leaves of the top.
    pub header: Area,
    pub body: Area,
    pub footer: Area,
}

/// Fills the view.
pub(super) fn backdrop(ui: &mut Ui<'_>) {
    let view = ui.view.inset(-0.5 / ui.scale, -0.5 / ui.scale);
    let (min, max) = (view.min(), view.max());
    let between = ui.mix(Ink::Backdrop, Ink::Glow, 0.4);
    ui.shaded([
        (min, between),
        (vec2(max.x, min.y), Ink::Glow),
        (max, between),
        (vec2(min.x, max.y), Ink::Backdrop),
    ]);
    if let Some(picture) = &ui.theme.background {
        ui.cropped_image(view, picture);
        ui.begin_layer();
    }
}

/// Draws the backdrop, and the heading with this key under the game's name.
pub(super) fn page(ui: &mut Ui<'_>, situation: &Situation<'_>, heading: &str) -> Page {
    backdrop(ui);
    let mut body = Area::new(40.0, 22.0, 1200.0, 678.0);
    let mut header = body.cut_top(56.0, 14.0);
    let mut title = header.cut_left(560.0, 12.0);
    ui.plate(title.cut_left(4.0, 12.0).inset(0.0, 3.0), 0.0, Ink::Accent);
    let game = game_title(ui, situation.content.game()).to_uppercase();
    let style = Style::CAPTION.color(Ink::Accent);
    ui.text(&game, title.cut_top(20.0, 0.0), style);
    ui.text(&ui.word(heading), title, Style::bold(30.0));
    let footer = body.cut_bottom(44.0, 14.0);
    Page {
        header,
        body,
        footer,
    }
}

/// What the game is called.
pub(super) fn game_title(ui: &Ui<'_>, game: &Game) -> String {
    let title = match ui.theme.title.as_str() {
        "" => sentence(game.registry().name()),
        title => title.into(),
    };
    ui.words.text_or("theme-title", &title)
}

/// `text`, starting with a capital.
pub(super) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
