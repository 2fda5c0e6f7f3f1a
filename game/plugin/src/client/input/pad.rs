//! One gamepad's state, and what it asks of a menu.

use std::collections::HashSet;

use muster_world::Vec2;

use crate::presentation::devices::PadButton;

/// A stick that is pushed less than this is at rest.
const DEAD_ZONE: f32 = 0.15;
/// A trigger is pressed at the first of these pulls, and released below the second.
const TRIGGER_PRESS: f32 = 0.2;
const TRIGGER_RELEASE: f32 = 0.12;
/// A stick that is pushed more than this counts as the directional pad.
const STEERING_REACH: f32 = 0.6;
/// Seconds for which a direction is held before it repeats, and between repeats.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_PERIOD: f32 = 0.12;

/// Names a gamepad for as long as the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub(super) usize);

/// What a gamepad can ask of a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PadCommand {
    /// Up, on the directional pad or the left stick. A direction repeats while it is held.
    Up,
    /// Down.
    Down,
    /// Left.
    Left,
    /// Right.
    Right,
    /// The lowest face button.
    Accept,
    /// The right face button.
    Back,
    /// Start.
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Control {
    /// One that a game can use.
    Button(PadButton),
    /// The directional pad or Start.
    Command(PadCommand),
}

impl Control {
    /// What it is to a game. The directional pad serves both menus and games.
    fn button(self) -> Option<PadButton> {
        match self {
            Self::Button(button) => Some(button),
            Self::Command(PadCommand::Up) => Some(PadButton::DPadUp),
            Self::Command(PadCommand::Down) => Some(PadButton::DPadDown),
            Self::Command(PadCommand::Left) => Some(PadButton::DPadLeft),
            Self::Command(PadCommand::Right) => Some(PadButton::DPadRight),
            Self::Command(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PadEvent {
    Pressed(Control),
    Released(Control),
    /// How far a trigger is pulled, from 0 to 1.
    Pulled(Control, f32),
    /// As the device has them, with no dead zone.
    Sticks {
        movement: Vec2,
        look: Vec2,
    },
    Unplugged,
}

#[derive(Debug, Default)]
pub(super) struct Pad {
    held: HashSet<Control>,
    /// Pressed since the last tick, and perhaps released again.
    tapped: HashSet<PadButton>,
    movement: Vec2,
    look: Vec2,
    /// The direction being held, and the seconds until it repeats.
    repeat: Option<(PadCommand, f32)>,
}

impl Pad {
    pub fn apply(&mut self, event: PadEvent) -> Option<PadCommand> {
        match event {
            PadEvent::Pressed(control) => return self.press(control),
            PadEvent::Released(control) => _ = self.held.remove(&control),
            PadEvent::Pulled(control, pull) => match self.held.contains(&control) {
                false if pull >= TRIGGER_PRESS => return self.press(control),
                true if pull < TRIGGER_RELEASE => _ = self.held.remove(&control),
                _ => {}
            },
            PadEvent::Sticks { movement, look } => {
                [self.movement, self.look] = [movement, look].map(past_dead_zone)
            }
            PadEvent::Unplugged => *self = Self::default(),
        }
        None
    }

    /// The direction that the left stick has newly taken, or that is due to repeat.
    pub fn steer(&mut self, dt: f32) -> Option<PadCommand> {
        let Vec2 { x, y } = self.movement;
        let reaches = [
            (PadCommand::Up, y),
            (PadCommand::Down, -y),
            (PadCommand::Left, -x),
            (PadCommand::Right, x),
        ];
        let is_held = |&(direction, reach): &_| {
            reach > STEERING_REACH || self.held.contains(&Control::Command(direction))
        };
        let held = reaches
            .into_iter()
            .find(is_held)
            .map(|(direction, _)| direction);
        let (wait, is_due) = match self
            .repeat
            .filter(|(direction, _)| Some(*direction) == held)
        {
            Some((_, wait)) if wait > 0.0 => (wait - dt.min(REPEAT_PERIOD), false),
            Some(_) => (REPEAT_PERIOD, true),
            None => (REPEAT_DELAY, true),
        };
        self.repeat = held.map(|direction| (direction, wait));
        held.filter(|_| is_due)
    }

    pub fn is_down(&self, button: PadButton) -> bool {
        self.held.iter().any(|held| held.button() == Some(button)) || self.tapped.contains(&button)
    }

    pub fn movement(&self) -> Vec2 {
        self.movement
    }

    pub fn look(&self) -> Vec2 {
        self.look
    }

    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    fn press(&mut self, control: Control) -> Option<PadCommand> {
        self.held.insert(control);
        self.tapped.extend(control.button());
        match control {
            Control::Command(command) => {
                self.repeat = Some((command, REPEAT_DELAY));
                Some(command)
            }
            Control::Button(PadButton::South) => Some(PadCommand::Accept),
            Control::Button(PadButton::East) => Some(PadCommand::Back),
            Control::Button(_) => None,
        }
    }
}

fn past_dead_zone(stick: Vec2) -> Vec2 {
    let reach = (stick.length().min(1.0) - DEAD_ZONE) / (1.0 - DEAD_ZONE);
    stick.normalize_or_zero() * reach.max(0.0)
}
