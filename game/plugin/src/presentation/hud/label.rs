//! The engine's `Text` widgets in a HUD.

use fyrox::{
    core::pool::Handle,
    gui::{UiNode, UserInterface, text::Text},
};

use super::widgets::captions::key_of_label;
use crate::presentation::language::Translations;

/// One of the engine's `Text` widgets, for as long as it has the designer's words.
#[derive(Debug)]
pub(super) struct Label {
    handle: Handle<UiNode>,
    written: String,
    shown: String,
}

impl Label {
    pub fn of(handle: Handle<UiNode>, node: &UiNode) -> Option<Self> {
        let written = node.cast::<Text>()?.text();
        Some(Self {
            handle,
            shown: written.clone(),
            written,
        })
    }

    pub fn translate(&mut self, ui: &mut UserInterface, words: &Translations) {
        let node = ui.try_get_node_mut(self.handle).ok();
        if let Some(widget) = node.and_then(UiNode::cast_mut::<Text>)
            && widget.text() == self.shown
        {
            self.shown = words.text_or(&key_of_label(&self.written), &self.written);
            set_text(widget, &self.shown);
        }
    }
}

/// As plain text, and at no cost if it says that already.
pub(super) fn set_text(widget: &mut Text, text: &str) {
    let formatted = widget.formatted_text.get_mut();
    if !formatted.get_raw_text().iter().copied().eq(text.chars()) {
        formatted.set_text(text);
        widget.invalidate_layout();
    }
}
