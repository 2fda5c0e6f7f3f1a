//! What the screens have in common: the backdrop, the heading, and how names are written.

use glam::vec2;

use super::{
    Situation,
    kit::{Area, Style, Ui, theme},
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
    let between = theme::mix(theme::NIGHT, theme::DUSK, 0.4);
    ui.shaded([
        (min, between),
        (vec2(max.x, min.y), theme::DUSK),
        (max, between),
        (vec2(min.x, max.y), theme::NIGHT),
    ]);
}

/// Draws the backdrop, and a heading under the game's name.
pub(super) fn page(ui: &mut Ui<'_>, situation: &Situation<'_>, heading: &str) -> Page {
    backdrop(ui);
    let mut body = Area::new(40.0, 22.0, 1200.0, 678.0);
    let mut header = body.cut_top(56.0, 14.0);
    let mut title = header.cut_left(330.0, 12.0);
    ui.plate(
        title.cut_left(4.0, 12.0).inset(0.0, 3.0),
        0.0,
        theme::ACCENT,
    );
    let game = situation.content.game().title().to_uppercase();
    let style = Style::CAPTION.color(theme::ACCENT);
    ui.text(&game, title.cut_top(20.0, 0.0), style);
    ui.text(heading, title, Style::bold(30.0));
    let footer = body.cut_bottom(44.0, 14.0);
    Page {
        header,
        body,
        footer,
    }
}

/// `text`, starting with a capital.
pub(super) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// A file's stem as a title: `old_mill` is "Old Mill".
pub(super) fn title_of(stem: &str) -> String {
    let words: Vec<_> = stem.split(['_', ' ']).map(sentence).collect();
    words.join(" ")
}
