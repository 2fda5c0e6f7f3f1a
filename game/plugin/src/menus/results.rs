//! The HUD's table of results, placed in the lobby.

use fyrox::{
    core::{
        algebra::{Matrix3, Vector2},
        pool::Handle,
    },
    graph::SceneGraph,
    gui::{HorizontalAlignment, Thickness, UserInterface, VerticalAlignment},
};
use fyrox_muster::{theme::Theme, widgets::ResultsTable};

use super::{
    Situation,
    kit::{Area, luminance},
};

pub(super) struct ResultsView {
    table: Handle<ResultsTable>,
    placed: Option<(Area, f32)>,
    /// What the table's look was taken from.
    theme: Option<Theme>,
}

impl ResultsView {
    pub fn new(ui: &mut UserInterface) -> Self {
        let table = ResultsTable::build(&mut ui.build_ctx());
        if let Ok(table) = ui.try_get_mut(table) {
            table.show(None, &[]);
            table
                .set_margin(Thickness::zero())
                .set_horizontal_alignment(HorizontalAlignment::Left)
                .set_vertical_alignment(VerticalAlignment::Top);
        }
        Self {
            table,
            placed: None,
            theme: None,
        }
    }

    /// Shows the last match's results in these pixels and at this scale, or nowhere.
    pub fn show(
        &mut self,
        place: Option<(Area, f32)>,
        theme: &Theme,
        situation: &Situation<'_>,
        ui: &mut UserInterface,
    ) {
        let Ok(table) = ui.try_get_mut(self.table) else {
            return;
        };
        if self.theme.as_ref() != Some(theme) {
            let (fonts, colors) = (&theme.fonts, theme.colors);
            table.look.font = fonts.bold.clone().or(fonts.regular.clone()).into();
            // The table's team colours are made for a dark plate, so a light theme's is inverted.
            let (ink, accent, backing) = match luminance(colors.text) > luminance(colors.panel) {
                true => (colors.text, colors.accent, colors.field),
                false => (colors.panel, colors.selected, colors.text),
            };
            table.look.color = ink.to_opaque().into();
            table.look.accent = accent.to_opaque().into();
            table.look.backing = backing.to_opaque().into();
            self.theme = Some(theme.clone());
        }
        if std::mem::replace(&mut self.placed, place) == place {
            return;
        }
        let results = situation.lobby().and_then(|lobby| lobby.results.as_ref());
        let own: Vec<_> = situation.locals().map(|(_, player)| player.index).collect();
        table.set_translations(situation.words);
        table.show(results.filter(|_| place.is_some()), &own);
        if let Some((area, scale)) = place {
            table.set_width(area.w / scale).set_height(area.h / scale);
            let shift = Matrix3::new_translation(&Vector2::new(area.x, area.y));
            table.set_render_transform(shift * Matrix3::new_scaling(scale));
            table.invalidate_layout();
        }
    }
}
