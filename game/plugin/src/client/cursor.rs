//! Holding the mouse during play, and letting it go for the screens.

use fyrox::{
    event::{Event, MouseButton, WindowEvent},
    window::{CursorGrabMode, Window},
};

use super::input::binding_event;
use crate::presentation::devices::Binding;

#[derive(Debug, Default)]
pub(super) struct Cursor {
    /// Whether the person has gone to another window.
    is_away: bool,
    is_held: bool,
}

impl Cursor {
    pub fn observe(&mut self, event: &Event<()>) {
        if let Event::WindowEvent {
            event: WindowEvent::Focused(has_focus),
            ..
        } = event
        {
            self.is_away = !has_focus;
        } else if binding_event(event) == Some((Binding::Mouse(MouseButton::Left), true)) {
            self.is_away = false;
        }
    }

    /// Holds the mouse while someone plays with it.
    pub fn update(&mut self, window: &Window, is_playing: bool) {
        let wanted = is_playing && !self.is_away;
        if std::mem::replace(&mut self.is_held, wanted) == wanted {
            return;
        }
        window.set_cursor_visible(!wanted);
        // No system has both ways to hold the cursor, and one that has neither still reports its motion.
        _ = if wanted {
            window
                .set_cursor_grab(CursorGrabMode::Locked)
                .or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined))
        } else {
            window.set_cursor_grab(CursorGrabMode::None)
        };
    }
}
