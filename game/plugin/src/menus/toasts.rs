//! Lines that show for a few seconds at the top of the window.

use super::{
    chrome::sentence,
    kit::{Ink, Memory, Picture, Signal, Style, Ui, UiContext, Viewport},
};

const SECONDS: f32 = 6.0;
const MOST: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Toasts {
    /// Each with the seconds that it has left.
    lines: Vec<(String, f32)>,
}

impl Toasts {
    pub fn add(&mut self, text: &str) {
        let text = sentence(text);
        self.lines.retain(|(shown, _)| *shown != text);
        self.lines.push((text, SECONDS));
        self.lines.drain(..self.lines.len().saturating_sub(MOST));
    }

    pub fn show(&mut self, viewport: Viewport, context: UiContext<'_>, dt: f32) -> Picture {
        let mut memory = Memory::default();
        let mut ui = Ui::new(&mut memory, viewport, Signal::default(), context);
        let mut column = ui.view.inset(60.0, 96.0);
        let style = Style::bold(17.0).centred();
        for (text, left) in &mut self.lines {
            let width = (ui.width_of(text, style) + 48.0).min(column.w);
            let area = column.cut_top(42.0, 10.0).centred(width, 42.0);
            ui.framed(area, 2.0, Ink::Accent, Ink::Panel);
            ui.text(text, area.inset(16.0, 0.0), style);
            // A stall does not count as time for reading.
            *left -= dt.min(0.25);
        }
        self.lines.retain(|(_, left)| *left > 0.0);
        ui.finish()
    }
}
