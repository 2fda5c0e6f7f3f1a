//! The starters' HUD: the standard one, and a gauge for the game to set.

use fyrox::{
    core::{
        algebra::Vector2,
        visitor::{Visit, Visitor, error::VisitError},
    },
    graph::SceneGraph,
    gui::UserInterface,
};

use crate::presentation::hud::{Gauge, Hud, NameTags, ResultsTable, Scoreboard, WinnerBanner};

/// The text of its file, for a pawn whose top is `top` metres over its origin.
pub(super) fn text(top: f32) -> Result<String, VisitError> {
    let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
    let view = Hud::build_standard(&mut ui.build_ctx());
    let gauge = Gauge::build(&mut ui.build_ctx());
    // The game names it, and it may measure something of which little is no cause for alarm.
    ui[gauge].caption = String::new().into();
    ui[gauge].look.accent = ui[gauge].look.color.clone();
    ui.link_nodes(gauge, view, true);

    let material = ui.standard_material.clone();
    for widget in ui.linear_iter_mut() {
        // Or each would be saved with a copy of its own.
        widget.material = material.clone().into();
        // In the editor, the samples of the tables and the banner would hide all the rest.
        if let Some(table) = widget.cast_mut::<Scoreboard>() {
            table.shows_sample = false.into();
        } else if let Some(table) = widget.cast_mut::<ResultsTable>() {
            table.shows_sample = false.into();
        } else if let Some(banner) = widget.cast_mut::<WinnerBanner>() {
            banner.shows_sample = false.into();
        } else if let Some(tags) = widget.cast_mut::<NameTags>() {
            tags.lift = (top + 0.2).into();
        }
    }
    let mut visitor = Visitor::new();
    ui.visit("Ui", &mut visitor)?;
    Ok(visitor.save_ascii_to_string())
}
