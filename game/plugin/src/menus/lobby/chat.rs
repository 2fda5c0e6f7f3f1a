//! What the people in a session have said, and the field to say more in.

use std::collections::VecDeque;

use fyrox_muster::{
    event::{Event, EventKind, LONGEST_CHAT},
    input::LocalSlot,
};

use crate::menus::{
    Order, Situation,
    kit::{Area, Field, Ink, Style, Ui},
};

pub(super) const FIELD: Field = Field::new("menu-chat-prompt", LONGEST_CHAT);
/// More messages than the panel can show.
const KEPT: usize = 16;

#[derive(Default)]
pub(super) struct Chat {
    /// Who, and what; the newest last.
    messages: VecDeque<(String, String)>,
    draft: String,
}

impl Chat {
    pub fn hear(&mut self, event: &Event) {
        if let EventKind::Chat { name, text, .. } = &event.kind {
            self.messages.push_back((name.clone(), text.clone()));
            self.messages
                .drain(..self.messages.len().saturating_sub(KEPT));
        }
    }

    pub fn show(&mut self, ui: &mut Ui<'_>, area: Area, situation: &mut Situation<'_>) {
        let mut body = ui.panel(area, &ui.word("menu-chat"));
        let field = body.cut_bottom(36.0, 8.0).inset(1.0, 1.0);
        if ui.field(FIELD, field, &mut self.draft) && !self.draft.trim().is_empty() {
            let text = std::mem::take(&mut self.draft);
            situation.orders.push(Order::Say(LocalSlot::FIRST, text));
        }

        // A name has a line and a colour of its own, so that no message can pass for someone else's.
        let (style, name_style) = (Style::plain(15.0), Style::bold(13.0).color(Ink::Accent));
        for (name, text) in self.messages.iter().rev() {
            let lines = ui.wrap(text, body.w, style);
            let height = 17.0 + 19.0 * lines.len() as f32;
            if height > body.h {
                break;
            }
            let mut message = body.cut_bottom(height, 6.0);
            ui.text(name, message.cut_top(17.0, 0.0), name_style);
            for line in lines {
                ui.text(&line, message.cut_top(19.0, 0.0), style);
            }
        }
    }
}
