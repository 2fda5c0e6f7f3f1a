//! What Muster's editor, macros, tools and tests need. None of it is promised.

pub mod fuzz;

pub use muster_playtest::FloorPlan;
pub use muster_world::__internal::{Coding, Field, Words};

pub use crate::{
    cli::PlayOptions,
    client::fonts::install as install_system_fonts,
    import::{GltfLevel, ImportError, ImportFault},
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
