//! What Muster's macros, editor and tests need. None of it is promised.

#[cfg(feature = "fuzzing")]
pub mod fuzz;

pub use muster_world::__internal::{Coding, Element, Field, Group, Makeup, Words};

#[cfg(feature = "client")]
pub use crate::client::fonts::install as install_system_fonts;
#[cfg(feature = "tools")]
pub use crate::scene::tuning::{local_pose, tuner_for};
pub use crate::{
    cli::PlayOptions,
    presentation::hud::HudWidgetKind,
    scene::game_type_asset::{
        register as register_game_types, register_editors as register_game_type_editors,
    },
    scene::mirror::{Mirror, MirrorEdit, MirrorError, Symmetry, each_target},
    session::fired_line::FiredLine,
};

/// Reads a replay's file, within its limit. The error is a sentence that names the file.
pub fn read_replay(path: &std::path::Path) -> Result<muster_world::Replay, String> {
    crate::session::replays::open(path).map_err(|failure| failure.message)
}
