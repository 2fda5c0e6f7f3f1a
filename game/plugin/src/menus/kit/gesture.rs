//! What the mouse, the keyboard and a gamepad can do to a screen, in the same terms.

use fyrox::{
    event::{Event, Ime, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey},
};
use fyrox_muster::input::Binding;
use glam::{Vec2, vec2};

/// How far a touchpad scrolls for one row, in pixels.
const PIXELS_A_ROW: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Gesture {
    Click,
    /// The left button has come up, at the end of a click or a drag.
    Release,
    /// Rows down.
    Wheel(isize),
    Move(Direction),
    Next,
    Previous,
    Accept,
    Back,
    /// A gamepad's Start button.
    Start,
    Type(String),
    Backspace,
    Delete,
    Home,
    End,
    SelectAll,
    Copy,
    Cut,
    Paste,
}

/// One thing that a person did, and where the mouse was at the time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Signal {
    pub gesture: Option<Gesture>,
    /// The key or button that went down, whatever it means.
    pub binding: Option<Binding>,
    pub is_from_pad: bool,
    /// In pixels.
    pub pointer: Option<Vec2>,
}

/// Turns the window's events into signals.
#[derive(Debug, Default)]
pub(crate) struct GestureReader {
    pointer: Option<Vec2>,
    modifiers: ModifiersState,
    /// Less than a row of scrolling.
    scrolled: f32,
}

impl GestureReader {
    /// The signal of a frame in which nothing is done.
    pub fn idle(&self) -> Signal {
        Signal {
            pointer: self.pointer,
            ..Signal::default()
        }
    }

    pub fn read(&mut self, event: &Event<()>) -> Option<Signal> {
        let Event::WindowEvent { event, .. } = event else {
            return None;
        };
        let mut signal = self.idle();
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Some(vec2(position.x as f32, position.y as f32));
            }
            WindowEvent::CursorLeft { .. } => self.pointer = None,
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::MouseInput { state, button, .. } => {
                signal.binding = state.is_pressed().then_some(Binding::Mouse(*button));
                signal.gesture = match (button, state.is_pressed()) {
                    (MouseButton::Left, true) => Some(Gesture::Click),
                    (MouseButton::Left, false) => Some(Gesture::Release),
                    _ => None,
                };
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled -= match delta {
                    MouseScrollDelta::LineDelta(_, rows) => *rows,
                    MouseScrollDelta::PixelDelta(by) => by.y as f32 / PIXELS_A_ROW,
                };
                signal.gesture = Some(Gesture::Wheel(self.scrolled as isize));
                signal.binding = fyrox_muster::input::Wheel::of(-self.scrolled).map(Binding::Wheel);
                self.scrolled = self.scrolled.fract();
            }
            WindowEvent::Ime(Ime::Commit(text)) => {
                signal.gesture = Some(Gesture::Type(text.clone()));
            }
            // A window that gains the focus is told of the keys that are already down.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } if event.state.is_pressed() => {
                if let (PhysicalKey::Code(key), false) = (event.physical_key, event.repeat) {
                    signal.binding = Some(Binding::Key(key));
                }
                signal.gesture = self.of_key(event);
            }
            _ => {}
        }
        (signal.gesture.is_some() || signal.binding.is_some()).then_some(signal)
    }

    fn of_key(&self, event: &KeyEvent) -> Option<Gesture> {
        let held = self.modifiers;
        // Windows reports AltGr, which types `#` on many keyboards, as Control and Alt.
        let is_shortcut = held.super_key() || (held.control_key() && !held.alt_key());
        Some(match &event.logical_key {
            Key::Named(NamedKey::Enter | NamedKey::Escape | NamedKey::Space) if event.repeat => {
                return None;
            }
            Key::Named(NamedKey::Enter) => Gesture::Accept,
            Key::Named(NamedKey::Escape) => Gesture::Back,
            Key::Named(NamedKey::ArrowUp) => Gesture::Move(Direction::Up),
            Key::Named(NamedKey::ArrowDown) => Gesture::Move(Direction::Down),
            Key::Named(NamedKey::ArrowLeft) => Gesture::Move(Direction::Left),
            Key::Named(NamedKey::ArrowRight) => Gesture::Move(Direction::Right),
            Key::Named(NamedKey::Tab) if held.alt_key() => return None,
            Key::Named(NamedKey::Tab) if held.shift_key() => Gesture::Previous,
            Key::Named(NamedKey::Tab) => Gesture::Next,
            Key::Named(NamedKey::Backspace) => Gesture::Backspace,
            Key::Named(NamedKey::Delete) => Gesture::Delete,
            Key::Named(NamedKey::Home) => Gesture::Home,
            Key::Named(NamedKey::End) => Gesture::End,
            Key::Named(NamedKey::Insert) if held.shift_key() => Gesture::Paste,
            // On a keyboard without Latin letters, a shortcut goes by the key's place.
            Key::Character(letter) if is_shortcut => {
                let place = (!letter.is_ascii()).then_some(event.physical_key);
                match (letter.to_lowercase().as_str(), place) {
                    ("a", _) | (_, Some(PhysicalKey::Code(KeyCode::KeyA))) => Gesture::SelectAll,
                    ("c", _) | (_, Some(PhysicalKey::Code(KeyCode::KeyC))) => Gesture::Copy,
                    ("x", _) | (_, Some(PhysicalKey::Code(KeyCode::KeyX))) => Gesture::Cut,
                    ("v", _) | (_, Some(PhysicalKey::Code(KeyCode::KeyV))) => Gesture::Paste,
                    _ => return None,
                }
            }
            _ => Gesture::Type(event.text.as_ref()?.to_string()),
        })
    }
}
