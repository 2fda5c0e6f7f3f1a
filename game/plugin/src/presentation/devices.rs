//! One person's keyboard and mouse, or gamepad, in terms that do not say which.

use fyrox::{event::MouseButton, keyboard::KeyCode};
use muster_world::Vec2;
use serde::{Deserialize, Serialize};

/// A key, a mouse button or a turn of the wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Binding {
    /// A key, by its place on the keyboard.
    Key(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
    /// A notch of the mouse's wheel, which counts as a tap.
    Wheel(Wheel),
}

/// A way that the mouse's wheel turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Wheel {
    /// Away from the hand.
    Up,
    /// Towards it.
    Down,
}

impl Wheel {
    /// The way of a turn of this many notches up, if it comes to a whole one.
    pub fn of(notches: f32) -> Option<Self> {
        (notches.abs() >= 1.0).then_some(if notches > 0.0 { Self::Up } else { Self::Down })
    }
}

/// A gamepad's button, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadButton {
    /// The lowest face button.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// The left shoulder button.
    LeftShoulder,
    /// The right shoulder button.
    RightShoulder,
    /// The left trigger.
    LeftTrigger,
    /// The right trigger.
    RightTrigger,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
    /// The left of the two small buttons in the middle. The right one, Start, is Muster's.
    Select,
    /// Up on the directional pad.
    DPadUp,
    /// Down on it.
    DPadDown,
    /// Left on it.
    DPadLeft,
    /// Right on it.
    DPadRight,
}

/// Something that a person can do with a button. List it in [`Controls::ACTIONS`](crate::Controls::ACTIONS).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub(crate) name: &'static str,
    pub(crate) binding: Binding,
    pub(crate) pad: Option<PadButton>,
    pub(crate) works_in_menus: bool,
}

/// The standard action that works buttons, doors and whatever else is [`usable`](crate::Actor::usable).
/// Muster sends it beside the game's input. A game's own action of the same name takes its place.
pub const USE: Action = Action::key("Use", KeyCode::KeyE).or_pad(PadButton::DPadDown);

impl Action {
    /// An action that is on a key by default. People see `name`, and their bindings are stored under it.
    pub const fn key(name: &'static str, key: KeyCode) -> Self {
        Self {
            name,
            binding: Binding::Key(key),
            pad: None,
            works_in_menus: false,
        }
    }

    /// An action that is on a mouse button by default.
    pub const fn mouse(name: &'static str, button: MouseButton) -> Self {
        Self {
            name,
            binding: Binding::Mouse(button),
            pad: None,
            works_in_menus: false,
        }
    }

    /// An action that is on the mouse's wheel by default.
    pub const fn wheel(name: &'static str, way: Wheel) -> Self {
        Self {
            name,
            binding: Binding::Wheel(way),
            pad: None,
            works_in_menus: false,
        }
    }

    /// The same, also on a gamepad's button.
    #[must_use]
    pub const fn or_pad(mut self, button: PadButton) -> Self {
        self.pad = Some(button);
        self
    }

    /// The same, also read while the player's input goes to [their HUD](crate::input::InputMode::Hud),
    /// so that the button which opens a menu can close it.
    #[must_use]
    pub const fn in_menus(mut self) -> Self {
        self.works_in_menus = true;
        self
    }

    /// What it is called.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Its button on a gamepad.
    pub const fn pad_button(self) -> Option<PadButton> {
        self.pad
    }
}

/// What one person is doing with their devices in this frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Devices {
    pub(crate) movement: Vec2,
    pub(crate) look: Vec2,
    pub(crate) down: Vec<&'static str>,
    /// Those of `down` that were not in the last frame.
    pub(crate) pressed: Vec<&'static str>,
}

impl Devices {
    /// Where they want to go: `x` to their right and `y` ahead, one long at most.
    pub fn movement(&self) -> Vec2 {
        self.movement
    }

    /// How far they have turned since the last frame, in radians and after their own sensitivity: `x`
    /// to their right and `y` up. Turning right lowers a yaw.
    pub fn look(&self) -> Vec2 {
        self.look
    }

    /// Whether the action's button is held, or was tapped since the last tick: no tap is too short.
    pub fn is_down(&self, action: Action) -> bool {
        self.down.contains(&action.name)
    }

    /// Whether it has gone down in this very frame. Use it for what happens on this machine, such as
    /// opening a menu. For input use [`is_down`](Self::is_down), since not every frame has a tick.
    pub fn was_pressed(&self, action: Action) -> bool {
        self.pressed.contains(&action.name)
    }
}
