//! A game and its data: scripts, resources, the scene compiler and the map check.

pub(crate) mod check;
pub(crate) mod content;
pub(crate) mod custom_games;
mod editor_plugin;
pub(crate) mod game;
pub(crate) mod game_type_asset;
pub(crate) mod mirror;
pub(crate) mod nav_cache;
mod own_plugin;
mod rules_editor;
pub mod scripts;
pub(crate) mod transport;
#[cfg(feature = "tools")]
pub(crate) mod tuning;
