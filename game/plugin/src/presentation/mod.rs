//! What a game's own code names in order to be played, seen and heard.
//!
//! It is in every build, so that a game's crate compiles unchanged for a dedicated server.

pub(crate) mod actor_script;
pub(crate) mod animation;
pub(crate) mod asset_file;
pub(crate) mod controls;
pub(crate) mod devices;
pub(crate) mod hud;
pub(crate) mod language;
pub(crate) mod menu_widgets;
pub(crate) mod sound;
pub(crate) mod theme;
