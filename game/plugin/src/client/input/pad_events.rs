//! Where gamepad events come from: the system's devices, or a script.
//!
//! A machine without gamepads can be tested by naming a file in `MUSTER_PADS` and appending lines
//! to it. Each starts with a pad's number: `1 South` taps a button, `1 +South` and `1 -South` hold
//! and release it, `1 Sticks 0 1 0 0` sets the left and the right stick,
//! `1 RightTrigger 0.3` pulls a trigger part of the way, and `1 Unplug` unplugs it.

use std::{env, fs, path::PathBuf};

use gilrs::{
    Axis, Button, EventType, Filter, Gilrs, GilrsBuilder, ev::filter::axis_dpad_to_button,
};
use muster_world::Vec2;

use super::pad::{Control, PadCommand, PadEvent, PadId};
use crate::presentation::devices::PadButton;

/// gilrs calls a shoulder button a trigger, and a trigger a second trigger.
const CONTROLS: [(Button, Control); 16] = [
    (Button::South, Control::Button(PadButton::South)),
    (Button::East, Control::Button(PadButton::East)),
    (Button::West, Control::Button(PadButton::West)),
    (Button::North, Control::Button(PadButton::North)),
    (
        Button::LeftTrigger,
        Control::Button(PadButton::LeftShoulder),
    ),
    (
        Button::RightTrigger,
        Control::Button(PadButton::RightShoulder),
    ),
    (
        Button::LeftTrigger2,
        Control::Button(PadButton::LeftTrigger),
    ),
    (
        Button::RightTrigger2,
        Control::Button(PadButton::RightTrigger),
    ),
    (Button::LeftThumb, Control::Button(PadButton::LeftStick)),
    (Button::RightThumb, Control::Button(PadButton::RightStick)),
    (Button::Select, Control::Button(PadButton::Select)),
    (Button::Start, Control::Command(PadCommand::Start)),
    (Button::DPadUp, Control::Command(PadCommand::Up)),
    (Button::DPadDown, Control::Command(PadCommand::Down)),
    (Button::DPadLeft, Control::Command(PadCommand::Left)),
    (Button::DPadRight, Control::Command(PadCommand::Right)),
];

pub(super) enum PadEvents {
    System(Box<Gilrs>),
    Script { file: PathBuf, lines_read: usize },
    Nothing,
}

impl Default for PadEvents {
    fn default() -> Self {
        if let Some(file) = env::var_os("MUSTER_PADS") {
            return Self::Script {
                file: file.into(),
                lines_read: 0,
            };
        }
        without_filters()
            .build()
            .map(|gilrs| Self::System(gilrs.into()))
            .unwrap_or_else(|error| {
                tracing::warn!("gamepads cannot be used: {error}");
                Self::Nothing
            })
    }
}

impl PadEvents {
    /// What has happened since the last call.
    pub fn take(&mut self) -> Vec<(PadId, PadEvent)> {
        let mut events = Vec::new();
        match self {
            Self::System(gilrs) => {
                while let Some(event) = gilrs.next_event() {
                    let Some(event) = event.filter_ev(&axis_dpad_to_button, gilrs) else {
                        continue;
                    };
                    gilrs.update(&event);
                    let pad = PadId(event.id.into());
                    events.extend(translate(gilrs, &event).map(|event| (pad, event)));
                }
            }
            Self::Script { file, lines_read } => {
                let text = fs::read_to_string(file).unwrap_or_default();
                for line in text
                    .split_inclusive('\n')
                    .filter(|line| line.ends_with('\n'))
                    .skip(*lines_read)
                {
                    *lines_read += 1;
                    match parse(line) {
                        Some((pad, parsed)) => {
                            events.extend(parsed.into_iter().map(|event| (pad, event)))
                        }
                        None => tracing::warn!(
                            "MUSTER_PADS: line {lines_read} cannot be read: {line:?}"
                        ),
                    }
                }
            }
            Self::Nothing => {}
        }
        events
    }
}

/// gilrs's default filters include a dead zone, to which Muster's would be added. Its own is the
/// driver's, which for many gamepads is too small to keep a stick from drifting.
fn without_filters() -> GilrsBuilder {
    GilrsBuilder::new()
        .with_default_filters(false)
        .set_update_state(false)
}

fn translate(gilrs: &Gilrs, event: &gilrs::Event) -> Option<PadEvent> {
    let control = |wanted| {
        CONTROLS
            .iter()
            .find(|(button, _)| *button == wanted)
            .map(|(_, control)| *control)
    };
    // gilrs counts a trigger as pressed only at three quarters of its travel.
    let is_trigger = |button| matches!(button, Button::LeftTrigger2 | Button::RightTrigger2);
    match event.event {
        EventType::ButtonChanged(button, pull, _) if is_trigger(button) => {
            Some(PadEvent::Pulled(control(button)?, pull))
        }
        EventType::ButtonPressed(button, _) if !is_trigger(button) => {
            control(button).map(PadEvent::Pressed)
        }
        EventType::ButtonReleased(button, _) if !is_trigger(button) => {
            control(button).map(PadEvent::Released)
        }
        EventType::AxisChanged(..) => {
            let pad = gilrs.connected_gamepad(event.id)?;
            let stick = |x, y| Vec2::new(pad.value(x), pad.value(y));
            Some(PadEvent::Sticks {
                movement: stick(Axis::LeftStickX, Axis::LeftStickY),
                look: stick(Axis::RightStickX, Axis::RightStickY),
            })
        }
        EventType::Disconnected => Some(PadEvent::Unplugged),
        _ => None,
    }
}

fn parse(line: &str) -> Option<(PadId, Vec<PadEvent>)> {
    let control = |wanted: &str| {
        let name = |control: &Control| match control {
            Control::Button(button) => format!("{button:?}"),
            Control::Command(command) => format!("{command:?}"),
        };
        CONTROLS
            .iter()
            .map(|(_, control)| *control)
            .find(|control| name(control) == wanted)
    };
    let words: Vec<_> = line.split_whitespace().collect();
    let (pad, words) = words.split_first()?;
    let events = match *words {
        ["Unplug"] => vec![PadEvent::Unplugged],
        ["Sticks", x, y, look_x, look_y] => {
            let stick = |x: &str, y: &str| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?));
            vec![PadEvent::Sticks {
                movement: stick(x, y)?,
                look: stick(look_x, look_y)?,
            }]
        }
        [name, pull] => vec![PadEvent::Pulled(control(name)?, pull.parse().ok()?)],
        [word] => match word.split_at_checked(1)? {
            ("+", name) => vec![PadEvent::Pressed(control(name)?)],
            ("-", name) => vec![PadEvent::Released(control(name)?)],
            _ => vec![
                PadEvent::Pressed(control(word)?),
                PadEvent::Released(control(word)?),
            ],
        },
        _ => return None,
    };
    Some((PadId(pad.parse().ok()?), events))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_systems_sticks_come_with_no_dead_zone() {
        // gilrs has no way to fake a device, and only this way to tell how it is set up.
        let gilrs = format!("{:?}", without_filters().build().unwrap());
        assert!(gilrs.contains("default_filters: false"), "{gilrs}");
    }
}
