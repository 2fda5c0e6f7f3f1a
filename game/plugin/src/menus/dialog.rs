//! A message to close, or a question to answer.

use fyrox_muster::language::Translations;

use super::{
    Order, Situation,
    chrome::sentence,
    kit::{Gesture, Ink, Look, Style, Ui},
    pane::Overlay,
};

const WIDTH: f32 = 560.0;
const MAX_LINES: usize = 14;

#[derive(Debug)]
pub(super) struct Dialog {
    title: String,
    text: String,
    /// The key of the button that says yes, and what that does.
    consent: Option<(&'static str, Order)>,
}

impl Dialog {
    pub fn notice(title: &str, text: &str) -> Self {
        Self {
            title: title.into(),
            text: sentence(text),
            consent: None,
        }
    }

    /// `text` and `yes` are keys.
    pub fn question(
        title: String,
        [text, yes]: [&'static str; 2],
        order: Order,
        words: &Translations,
    ) -> Overlay {
        Overlay::Dialog(Self {
            title,
            text: words.text(text),
            consent: Some((yes, order)),
        })
    }

    /// Asks before this machine leaves the session.
    pub fn leaving(situation: &Situation<'_>) -> Overlay {
        let text = match (situation.is_host, situation.invite, situation.has_menu) {
            (true, Some(_), _) => "menu-leave-as-host",
            (_, _, true) => "menu-leave-to-menu",
            (_, _, false) => "menu-leave-program",
        };
        let (words, keys) = (situation.words, [text, "menu-leave-yes"]);
        Self::question(words.text("menu-leave-title"), keys, Order::Leave, words)
    }

    /// Whether it has been closed.
    pub fn show(&self, ui: &mut Ui<'_>, situation: &mut Situation<'_>) -> bool {
        ui.cover();
        let style = Style::BODY.color(Ink::Muted);
        let lines = ui.wrap(&self.text, WIDTH - 56.0, style).len();
        let height = 164.0 + lines.min(MAX_LINES) as f32 * style.line_height();
        let mut body = ui
            .panel(ui.view.centred(WIDTH, height), "")
            .inset(16.0, 14.0);
        ui.text(&self.title, body.cut_top(34.0, 12.0), Style::bold(26.0));
        ui.paragraph(&self.text, &mut body, style, MAX_LINES);

        let mut buttons = body.cut_bottom(44.0, 0.0);
        let last = buttons.cut_right(160.0, 14.0);
        let is_closed = match &self.consent {
            None => ui.button("close dialog", last, &ui.word("menu-ok"), Look::Primary),
            Some((yes, order)) => {
                let no = buttons.cut_right(160.0, 0.0);
                let declines = ui.button("close dialog", no, &ui.word("menu-cancel"), Look::Button);
                let agrees = ui.button("agree", last, &ui.word(yes), Look::Primary);
                situation.order_if(agrees, order.clone());
                declines || agrees
            }
        };
        is_closed || ui.takes(&Gesture::Back)
    }
}
