//! What a person has chosen for themselves, kept in their config folder.

mod bindings;
mod file;
mod graphics;
pub(crate) mod read;

use std::{collections::BTreeMap, ops::RangeInclusive};

pub use self::{
    bindings::{ActionSets, key_name},
    graphics::{Quality, Resolution},
};
pub(crate) use self::{file::SettingsFile, graphics::Graphics};
use crate::{
    presentation::devices::{Action, Binding},
    scene::game::Game,
};

/// A player's own choices, as `settings.toml` has them. A change takes effect at once, except
/// that of [`vsync`](Self::vsync).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// What other players see, from the next session on.
    pub name: String,
    /// A language tag such as `pt-BR`, or empty for the system's language.
    pub language: String,
    /// Multiplies how far the mouse and the stick turn the view.
    pub sensitivity: f32,
    /// Whether pushing forward looks down.
    pub invert_look: bool,
    /// From side to side on a 16:9 screen, in degrees.
    pub field_of_view: f32,
    /// Whether the camera is behind the pawn, where its
    /// [`OrbitCamera`](crate::scripts::OrbitCamera) leaves that to the player.
    pub third_person: bool,
    /// Whether each match is kept as a replay in the player's own folder, from the next session on.
    pub record_replays: bool,
    /// The master volume, which applies to every sound.
    pub volume: f32,
    /// The share of the master volume that the match's one-shots have.
    pub effects_volume: f32,
    /// The share of the master volume that the announcer has.
    pub announcer_volume: f32,
    /// The share of the master volume that menus have: see [`interface_gain`](Self::interface_gain).
    pub interface_volume: f32,
    /// Whether the window fills the screen. `None` leaves it as the game opened it.
    pub fullscreen: Option<bool>,
    /// The window's size, or in fullscreen the monitor's mode if it has one of that size. `None`
    /// leaves the window as the game opened it, and the monitor as the desktop has it.
    pub resolution: Option<Resolution>,
    /// Whether frames wait for the monitor. The engine takes this only as a window opens, so a
    /// change needs a restart, and a settings screen should say so.
    pub vsync: bool,
    /// Which effects are drawn.
    pub quality: Quality,
    /// By the action's name, where it differs from the game's default. Change it with
    /// [`ActionSets::rebind`], and clear it to reset every key.
    pub bindings: BTreeMap<String, Binding>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "Player".into(),
            language: String::new(),
            sensitivity: 1.0,
            invert_look: false,
            field_of_view: 95.0,
            third_person: false,
            record_replays: false,
            volume: 0.8,
            effects_volume: 1.0,
            announcer_volume: 1.0,
            interface_volume: 1.0,
            fullscreen: None,
            resolution: None,
            vsync: true,
            quality: Quality::Automatic,
            bindings: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// The range of [`sensitivity`](Self::sensitivity).
    pub const SENSITIVITY: RangeInclusive<f32> = 0.1..=5.0;
    /// The range of [`field_of_view`](Self::field_of_view).
    pub const FIELD_OF_VIEW: RangeInclusive<f32> = 60.0..=120.0;
    /// The range of each volume.
    pub const VOLUME: RangeInclusive<f32> = 0.0..=1.0;

    /// The user's saved settings, for a `main` that opens its own window and needs
    /// [`vsync`](Self::vsync) before Muster runs. What is wrong with the file is reported once it does.
    ///
    /// ```no_run
    /// use fyrox::engine::GraphicsContextParams;
    /// use fyrox_muster::{Game, settings::Settings};
    ///
    /// let game = Game::new("brawl", "1.0");
    /// let params = GraphicsContextParams {
    ///     vsync: Settings::saved(&game).vsync,
    ///     ..Default::default()
    /// };
    /// ```
    pub fn saved(game: &Game) -> Self {
        SettingsFile::load(game, ActionSets::of(game).all()).1
    }

    /// The key that an action is on.
    pub fn binding(&self, action: Action) -> Binding {
        self.bindings
            .get(action.name)
            .copied()
            .unwrap_or(action.binding)
    }

    /// The gain for a menu's sounds. Volumes are squared, so that their steps sound about even.
    pub fn interface_gain(&self) -> f32 {
        (self.volume * self.interface_volume).powi(2)
    }
}
