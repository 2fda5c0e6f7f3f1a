//! What Muster's editor, macros, tools and tests need. None of it is promised.

#[cfg(feature = "fuzzing")]
pub mod fuzz;

#[cfg(feature = "tools")]
pub use muster_playtest::FloorPlan;
pub use muster_world::__internal::{Coding, Field, Words};

#[cfg(feature = "client")]
pub use crate::client::fonts::install as install_system_fonts;
#[cfg(feature = "tools")]
pub use crate::import::{GltfLevel, ImportError, ImportFault};
pub use crate::{
    cli::PlayOptions,
    presentation::hud::HudWidgetKind,
    scene::{
        check::{
            Finding, FindingCode, Fix, Report, Severity, Support, Survey, SurveyError, Surveyor,
        },
        content::{SceneCopy, Visual},
        game_type_asset::{
            register as register_game_types, register_editors as register_game_type_editors,
        },
    },
};
