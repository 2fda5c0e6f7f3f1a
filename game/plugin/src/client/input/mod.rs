//! The devices at this machine, and which player has which.

mod keyboard;
mod pad;
mod pad_events;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use fyrox::{
    event::{Event, MouseButton, WindowEvent},
    keyboard::KeyCode,
};
use muster_world::{LocalSlot, Vec2};

pub(crate) use self::keyboard::binding_event;
pub use self::pad::{PadCommand, PadId};
use self::{keyboard::KeyboardAndMouse, pad::Pad, pad_events::PadEvents};
use crate::{
    client::settings::Settings,
    presentation::devices::{Action, Devices, PadButton, USE},
};

const FORWARD: Action = Action::key("Forward", KeyCode::KeyW);
const BACK: Action = Action::key("Back", KeyCode::KeyS);
const LEFT: Action = Action::key("Left", KeyCode::KeyA);
const RIGHT: Action = Action::key("Right", KeyCode::KeyD);
pub(super) const SCOREBOARD: Action =
    Action::key("Scoreboard", KeyCode::Tab).or_pad(PadButton::Select);
pub(super) const NET_GRAPH: Action = Action::key("Network graphs", KeyCode::F3);
pub(super) const WATCH_NEXT: Action =
    Action::mouse("Watch the next player", MouseButton::Left).or_pad(PadButton::South);
pub(super) const FREE_CAMERA: Action =
    Action::key("Free camera", KeyCode::Space).or_pad(PadButton::West);

/// The actions that every game has. The last two are read only while spectating, so they may share
/// a button with one of the game's.
pub(crate) const STANDARD_ACTIONS: [Action; 8] = [
    FORWARD,
    BACK,
    LEFT,
    RIGHT,
    SCOREBOARD,
    NET_GRAPH,
    WATCH_NEXT,
    FREE_CAMERA,
];

/// A game's actions, and Use unless one of them has its name.
pub(crate) fn with_use(actions: &[Action]) -> impl Iterator<Item = &Action> + Clone {
    let has_own = actions.iter().any(|action| action.name == USE.name);
    actions.iter().chain((!has_own).then_some(&USE))
}

/// Radians that one count of the mouse turns the view, at a sensitivity of 1.
const MOUSE_TURN: f32 = 0.0022;
/// Radians a second that a stick at its limit turns the view, sideways and up.
const STICK_TURN: Vec2 = Vec2::new(3.6, 2.4);

/// What a gamepad asks of a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PadPress {
    /// Which gamepad.
    pub pad: PadId,
    /// What it asks.
    pub command: PadCommand,
}

/// The keyboard and mouse, and every gamepad that nobody has been given, drive the first player.
#[derive(Default)]
pub(crate) struct Inputs {
    keyboard: KeyboardAndMouse,
    events: PadEvents,
    pads: BTreeMap<PadId, Pad>,
    owners: BTreeMap<PadId, LocalSlot>,
    /// What they have asked of menus in this frame.
    presses: Vec<PadPress>,
    /// Whether another window has the focus. Some systems report gamepads to every program.
    is_away: bool,
    /// Whether the first player has last touched a gamepad, and not the keyboard.
    first_holds_pad: bool,
    dt: f32,
}

impl Inputs {
    pub fn observe(&mut self, event: &Event<()>) {
        self.keyboard.observe(event);
        if let Event::WindowEvent {
            event: WindowEvent::KeyboardInput { .. } | WindowEvent::MouseInput { .. },
            ..
        } = event
        {
            self.first_holds_pad = false;
        }
        if let Event::WindowEvent {
            event: WindowEvent::Focused(has_focus),
            ..
        } = event
        {
            self.is_away = !has_focus;
        }
    }

    /// Reads the gamepads. Call it at the start of each frame.
    pub fn poll(&mut self, dt: f32) -> Vec<PadPress> {
        self.dt = dt;
        let mut presses = Vec::new();
        for (pad, event) in self.events.take() {
            let command = self.pads.entry(pad).or_default().apply(event);
            presses.extend(command.map(|command| PadPress { pad, command }));
        }
        for (&pad, state) in &mut self.pads {
            presses.extend(state.steer(dt).map(|command| PadPress { pad, command }));
        }
        // Their state is still followed, so that it is right when the focus comes back.
        if self.is_away {
            self.pads.values_mut().for_each(Pad::forget_taps);
            presses.clear();
        }
        let is_firsts =
            |press: &PadPress| self.slot_of(press.pad).unwrap_or_default() == LocalSlot::FIRST;
        self.first_holds_pad = self.first_holds_pad || presses.iter().any(is_firsts);
        self.presses.clone_from(&presses);
        presses
    }

    /// Tells it whether the window has the focus. One that opens without it is sent no event on X11.
    /// Scripted gamepads go by events alone, since a virtual display gives no window the focus.
    pub fn set_focus(&mut self, has_focus: bool) {
        if matches!(self.events, PadEvents::System(_)) {
            self.is_away = !has_focus;
        }
    }

    /// What one player's keys and gamepads ask of a menu in this frame.
    pub fn commands(&self, slot: LocalSlot) -> impl Iterator<Item = PadCommand> {
        let keys = self.keyboard.commands.iter().copied();
        let keys = keys.filter(move |_| slot == LocalSlot::FIRST);
        let is_theirs = move |press: &&PadPress| match self.slot_of(press.pad) {
            Some(owner) => owner == slot,
            // Start on a gamepad that nobody has seats a guest.
            None => slot == LocalSlot::FIRST && press.command != PadCommand::Start,
        };
        keys.chain(
            self.presses
                .iter()
                .filter(is_theirs)
                .map(|press| press.command),
        )
    }

    /// Gives a gamepad to a player, in place of any that they had. It stays theirs while it is unplugged.
    pub fn assign(&mut self, pad: PadId, slot: LocalSlot) {
        self.release(slot);
        self.owners.insert(pad, slot);
    }

    /// Takes a player's gamepad from them.
    pub fn release(&mut self, slot: LocalSlot) {
        self.owners.retain(|_, owner| *owner != slot);
    }

    /// The gamepads that have been given to players.
    pub fn owners(&self) -> &BTreeMap<PadId, LocalSlot> {
        &self.owners
    }

    /// The player that a gamepad has been given to.
    pub fn slot_of(&self, pad: PadId) -> Option<LocalSlot> {
        self.owners.get(&pad).copied()
    }

    /// Whether a player has been given a gamepad.
    pub fn has_pad(&self, slot: LocalSlot) -> bool {
        self.owners.values().any(|&owner| owner == slot)
    }

    /// Whether a prompt should name a gamepad's button to this player, and not a key.
    pub fn holds_pad(&self, slot: LocalSlot) -> bool {
        slot != LocalSlot::FIRST || self.first_holds_pad
    }

    /// One player's devices in this frame, for the standard actions and the game's.
    pub fn read(&self, slot: LocalSlot, settings: &Settings, actions: &[Action]) -> Devices {
        let keyboard = (slot == LocalSlot::FIRST).then_some(&self.keyboard);
        let pads = self
            .pads
            .iter()
            .filter(|(pad, _)| !self.is_away && self.slot_of(**pad).unwrap_or_default() == slot)
            .map(|(_, pad)| pad);
        let is_down = |action: Action| {
            keyboard.is_some_and(|keyboard| keyboard.is_down(settings.binding(action)))
                || action
                    .pad
                    .is_some_and(|button| pads.clone().any(|pad| pad.is_down(button)))
        };
        let axis = |more, less| f32::from(is_down(more)) - f32::from(is_down(less));
        let keys = Vec2::new(axis(RIGHT, LEFT), axis(FORWARD, BACK));
        let mouse = keyboard.map_or(Vec2::ZERO, KeyboardAndMouse::motion) * MOUSE_TURN;
        // Squaring the stick's reach leaves its middle for fine aim.
        let sticks: Vec2 = pads
            .clone()
            .map(|pad| pad.look() * pad.look().length())
            .sum();
        let up = if settings.invert_look { -1.0 } else { 1.0 };
        let down = STANDARD_ACTIONS
            .iter()
            .chain(with_use(actions))
            .filter(|action| is_down(**action));
        Devices {
            movement: (keys + pads.clone().map(Pad::movement).sum::<Vec2>()).clamp_length_max(1.0),
            look: (mouse + sticks * STICK_TURN * self.dt)
                * Vec2::new(1.0, up)
                * settings.sensitivity,
            down: down.map(|action| action.name).collect(),
            pressed: Vec::new(),
        }
    }

    /// Keeps this frame's motion of the mouse from turning a view, while it is a pointer.
    pub fn forget_mouse_motion(&mut self) {
        self.keyboard.forget_motion();
    }

    /// Forgets this frame's motion, and its taps if a tick has taken them.
    pub fn end_frame(&mut self, has_ticked: bool) {
        self.keyboard.end_frame(has_ticked);
        if has_ticked {
            self.pads.values_mut().for_each(Pad::forget_taps);
        }
    }
}
