//! What a person has chosen for themselves, kept in their config folder.

mod bindings;
mod file;
pub(crate) mod read;

use std::{collections::BTreeMap, ops::RangeInclusive};

pub(crate) use self::{
    bindings::{ActionSets, key_name},
    file::SettingsFile,
};
use crate::presentation::devices::{Action, Binding};

/// A person's own choices.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub name: String,
    /// Multiplies how far the mouse and the stick turn the view.
    pub sensitivity: f32,
    pub invert_look: bool,
    /// From side to side on a 16:9 screen, in degrees.
    pub field_of_view: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// By the action's name, where it differs from the game's default.
    pub bindings: BTreeMap<String, Binding>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "Player".into(),
            sensitivity: 1.0,
            invert_look: false,
            field_of_view: 95.0,
            volume: 0.8,
            bindings: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub const SENSITIVITY: RangeInclusive<f32> = 0.1..=5.0;
    pub const FIELD_OF_VIEW: RangeInclusive<f32> = 60.0..=120.0;
    pub const VOLUME: RangeInclusive<f32> = 0.0..=1.0;

    pub fn binding(&self, action: Action) -> Binding {
        self.bindings
            .get(action.name)
            .copied()
            .unwrap_or(action.binding)
    }
}
