//! The names of keys, and moving an action to another key without a clash.

use fyrox::{event::MouseButton, keyboard::KeyCode};
use serde::{Deserialize, de::value};

use super::Settings;
use crate::{
    client::input::{FREE_CAMERA, STANDARD_ACTIONS, WATCH_NEXT, with_use},
    presentation::devices::{Action, Binding, Wheel},
    scene::game::Game,
};

/// A game's actions, in sets that are in use at the same time. Two actions may share a key unless
/// a set holds both: one jumps while playing, and the other frees the camera while watching.
#[derive(Clone, Debug)]
pub struct ActionSets {
    sets: Vec<Vec<Action>>,
    all: Vec<Action>,
}

impl ActionSets {
    /// Muster's own actions, and those of each of the game's [`Controls`](crate::input::Controls).
    pub fn of(game: &Game) -> Self {
        let playing = STANDARD_ACTIONS.iter();
        let playing = playing.filter(|action| ![WATCH_NEXT, FREE_CAMERA].contains(action));
        let modes = game.controls.iter();
        let sets = modes.map(|(_, kind)| {
            playing
                .clone()
                .chain(with_use(kind.actions))
                .copied()
                .collect()
        });
        Self::new(sets.chain([STANDARD_ACTIONS.into()]).collect())
    }

    fn new(sets: Vec<Vec<Action>>) -> Self {
        let mut all: Vec<Action> = Vec::new();
        for action in sets.iter().flatten() {
            if all.iter().all(|known| known.name != action.name) {
                all.push(*action);
            }
        }
        Self { sets, all }
    }

    /// Each action once.
    pub fn all(&self) -> &[Action] {
        &self.all
    }

    /// The actions that are in use together with `action`, and on its key.
    pub fn clashes(&self, action: Action, settings: &Settings) -> Vec<Action> {
        let holds_it = |set: &&Vec<Action>| set.iter().any(|one| one.name == action.name);
        let others = self.sets.iter().filter(holds_it).flatten().copied();
        others
            .filter(|other| other.name != action.name)
            .filter(|other| settings.binding(*other) == settings.binding(action))
            .collect()
    }

    /// Puts `action` on `new`. Whatever it would clash with gets its old key, and so on until
    /// nothing clashes. Gives the other actions that moved.
    pub fn rebind(&self, action: Action, new: Binding, settings: &mut Settings) -> Vec<Action> {
        let old = settings.binding(action);
        let mut moved = vec![action];
        let mut pending = Vec::from_iter((old != new).then_some((action, new)));
        while let Some((action, binding)) = pending.pop() {
            if binding == action.binding {
                settings.bindings.remove(action.name);
            } else {
                settings.bindings.insert(action.name.into(), binding);
            }
            for other in self.clashes(action, settings) {
                if moved.iter().all(|one| one.name != other.name) {
                    moved.push(other);
                    pending.push((other, if binding == new { old } else { new }));
                }
            }
        }
        moved.split_off(1)
    }
}

/// What a key is called, on screen and in the file.
pub fn key_name(binding: Binding) -> String {
    let code = match binding {
        Binding::Mouse(MouseButton::Other(number)) => return format!("Mouse {number}"),
        Binding::Mouse(button) => return format!("{button:?} Mouse"),
        Binding::Wheel(way) => return format!("Wheel {way:?}"),
        Binding::Key(key) => format!("{key:?}"),
    };
    let short = code.strip_prefix("Key").or(code.strip_prefix("Digit"));
    let mut name = String::new();
    for letter in short.unwrap_or(&code).chars() {
        if !letter.is_lowercase() && name.ends_with(char::is_lowercase) {
            name.push(' ');
        }
        name.push(letter);
    }
    match name.split_once(' ') {
        Some((key, side @ ("Left" | "Right" | "Up" | "Down"))) => format!("{side} {key}"),
        _ => name,
    }
}

/// The key with this name, or with this name in the engine, however it is spaced or capitalised.
/// Escape is none, since it opens the pause menu.
pub(super) fn key_named(name: &str) -> Option<Binding> {
    let wanted = squashed(name);
    if let Some(Ok(number)) = wanted.strip_prefix("mouse").map(str::parse) {
        return Some(Binding::Mouse(MouseButton::Other(number)));
    }
    // Deserializing by number is the only way to list the engine's keys.
    let number = value::U32Deserializer::<value::Error>::new;
    let keys = (0..).map_while(|at| KeyCode::deserialize(number(at)).ok());
    let buttons = (0..).map_while(|at| MouseButton::deserialize(number(at)).ok());
    let keys = keys.filter(|key| *key != KeyCode::Escape);
    keys.map(|key| (Binding::Key(key), format!("{key:?}")))
        .chain(buttons.map(|button| (Binding::Mouse(button), format!("Mouse{button:?}"))))
        .chain([Wheel::Up, Wheel::Down].map(|way| (Binding::Wheel(way), format!("Wheel{way:?}"))))
        .find(|(binding, code)| squashed(code) == wanted || squashed(&key_name(*binding)) == wanted)
        .map(|(binding, _)| binding)
}

/// Only the letters and digits, in lower case.
pub(super) fn squashed(text: &str) -> String {
    let kept = text.chars().filter(|letter| letter.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}
