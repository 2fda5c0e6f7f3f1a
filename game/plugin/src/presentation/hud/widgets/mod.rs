//! The HUD's widgets, one to a file. Each declares the engine's long list of fields after its own,
//! since that is their order in the Inspector.

pub(super) mod captions;
mod countdown;
mod crosshair;
mod damage_direction;
mod gauge;
mod hit_marker;
mod kill_cam_banner;
mod kill_feed;
mod messages;
mod name_tags;
mod objective_markers;
mod objective_state;
mod prompt;
mod request_button;
mod respawn_timer;
mod results_table;
mod round_state;
mod scoreboard;
mod scores;
mod spawn_protection;
mod status_line;
mod use_prompt;
mod winner_banner;

pub use self::{
    countdown::Countdown,
    crosshair::Crosshair,
    damage_direction::DamageDirection,
    gauge::Gauge,
    hit_marker::{HitMarker, MarkedHit},
    kill_cam_banner::KillCamBanner,
    kill_feed::KillFeed,
    messages::Messages,
    name_tags::NameTags,
    objective_markers::ObjectiveMarkers,
    objective_state::ObjectiveState,
    prompt::Prompt,
    request_button::{RequestButton, WidgetRequest},
    respawn_timer::RespawnTimer,
    results_table::ResultsTable,
    round_state::RoundState,
    scoreboard::Scoreboard,
    scores::Scores,
    spawn_protection::SpawnProtection,
    status_line::StatusLine,
    use_prompt::UsePrompt,
    winner_banner::WinnerBanner,
};

/// What every widget's file needs.
mod prelude {
    pub(super) use fyrox::{
        core::{
            math::Rect, reflect::prelude::*, type_traits::prelude::*,
            variable::InheritableVariable, visitor::prelude::*,
        },
        gui::{UiNode, widget::Widget},
    };
    pub(super) use glam::{Vec2, vec2};

    pub(super) use super::{captions::caption, clock, fade_out};
    pub(super) use crate::presentation::hud::{
        HudFrame, HudLook,
        look::faded,
        readout::{Readout, hud_widget, show},
        sketch::{Pen, Sketch, cut_left, cut_right, cut_top, inset, middle},
    };
    pub(super) use crate::presentation::language::Translations;
}

/// Minutes and seconds.
pub(super) fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The opacity of something that has `seconds` left.
fn fade_out(seconds: f32) -> f32 {
    (seconds / 0.25).clamp(0.0, 1.0)
}
