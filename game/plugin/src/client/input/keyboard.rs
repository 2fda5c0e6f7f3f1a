//! The keyboard and the mouse, gathered between frames.

use std::collections::HashSet;

use fyrox::{
    event::{DeviceEvent, Event, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};
use muster_world::Vec2;

use super::PadCommand;
use crate::presentation::devices::{Binding, Wheel};

/// How far a touchpad scrolls for a notch of a wheel.
const PIXELS_A_NOTCH: f32 = 60.0;

/// The engine's own `InputState` keeps only the last mouse motion of a frame, and numbers mouse
/// buttons differently on each system.
#[derive(Debug, Default)]
pub(super) struct KeyboardAndMouse {
    held: HashSet<Binding>,
    /// Pressed since the last tick, and perhaps released again.
    tapped: HashSet<Binding>,
    /// What its keys have asked of a menu since the last frame.
    pub commands: Vec<PadCommand>,
    motion: Vec2,
    /// Notches up that have yet to come to a whole one.
    scrolled: f32,
}

impl KeyboardAndMouse {
    pub fn observe(&mut self, event: &Event<()>) {
        match event {
            Event::DeviceEvent {
                event: DeviceEvent::MouseMotion { delta: (x, y) },
                ..
            } => {
                self.motion += Vec2::new(*x as f32, -*y as f32);
            }
            Event::WindowEvent {
                event: WindowEvent::Focused(false),
                ..
            } => self.held.clear(),
            Event::WindowEvent {
                event: WindowEvent::MouseWheel { delta, .. },
                ..
            } => {
                self.scrolled += match delta {
                    MouseScrollDelta::LineDelta(_, notches) => *notches,
                    MouseScrollDelta::PixelDelta(by) => by.y as f32 / PIXELS_A_NOTCH,
                };
                let way = Wheel::of(self.scrolled);
                self.tapped.extend(way.map(Binding::Wheel));
                self.scrolled = self.scrolled.fract();
            }
            _ => match binding_event(event) {
                Some((binding, true)) => {
                    self.commands.extend(command_of(binding));
                    self.held.insert(binding);
                    self.tapped.insert(binding);
                }
                Some((binding, false)) => _ = self.held.remove(&binding),
                None => {}
            },
        }
    }

    pub fn is_down(&self, binding: Binding) -> bool {
        self.held.contains(&binding) || self.tapped.contains(&binding)
    }

    /// Counts to the right and up since the last frame.
    pub fn motion(&self) -> Vec2 {
        self.motion
    }

    pub fn forget_motion(&mut self) {
        self.motion = Vec2::ZERO;
    }

    /// Forgets this frame's motion, and its taps if a tick has taken them.
    pub fn end_frame(&mut self, has_ticked: bool) {
        self.motion = Vec2::ZERO;
        self.commands.clear();
        if has_ticked {
            self.tapped.clear();
        }
    }
}

fn command_of(binding: Binding) -> Option<PadCommand> {
    let Binding::Key(key) = binding else {
        return None;
    };
    match key {
        KeyCode::ArrowUp => Some(PadCommand::Up),
        KeyCode::ArrowDown => Some(PadCommand::Down),
        KeyCode::ArrowLeft => Some(PadCommand::Left),
        KeyCode::ArrowRight => Some(PadCommand::Right),
        KeyCode::Enter | KeyCode::NumpadEnter => Some(PadCommand::Accept),
        KeyCode::Escape => Some(PadCommand::Back),
        _ => None,
    }
}

/// The key or mouse button that an event is about, and whether it went down.
pub(crate) fn binding_event(event: &Event<()>) -> Option<(Binding, bool)> {
    let Event::WindowEvent { event, .. } = event else {
        return None;
    };
    match event {
        WindowEvent::MouseInput { state, button, .. } => {
            Some((Binding::Mouse(*button), state.is_pressed()))
        }
        WindowEvent::KeyboardInput { event, .. } if !event.repeat => match event.physical_key {
            PhysicalKey::Code(key) => Some((Binding::Key(key), event.state.is_pressed())),
            PhysicalKey::Unidentified(_) => None,
        },
        _ => None,
    }
}
