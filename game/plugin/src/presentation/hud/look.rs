//! The font, size and colours that every HUD widget has.

use fyrox::{
    core::{
        color::Color, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    gui::{
        font::FontResource,
        inspector::editors::{
            PropertyEditorDefinitionContainer, inspectable::InspectablePropertyEditorDefinition,
        },
    },
};
use muster_world::{Team, TeamLook, World};

/// How a HUD widget looks.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "3b0f6a52-91c4-4e7d-a8b3-64d20c5f17e9")]
#[visit(optional)]
#[non_exhaustive]
pub struct HudLook {
    /// The font; without one, the engine's bold one. Letters that it lacks come from the system's fonts.
    pub font: InheritableVariable<Option<FontResource>>,

    /// The size of the text or the mark, in pixels of a 1280 by 720 view. The rest of the widget grows with it.
    #[reflect(min_value = 4.0, max_value = 256.0, step = 1.0)]
    pub size: InheritableVariable<f32>,

    /// The colour of the text or the mark.
    pub color: InheritableVariable<Color>,

    /// The colour of what matters most: the player's own row, "Go!", a gauge that runs low.
    pub accent: InheritableVariable<Color>,

    /// The colour of the plate or the outline that keeps the widget readable over any scene.
    pub backing: InheritableVariable<Color>,
}

impl Default for HudLook {
    fn default() -> Self {
        Self {
            font: None.into(),
            size: 16.0.into(),
            color: Color::opaque(244, 246, 250).into(),
            accent: Color::opaque(255, 200, 72).into(),
            backing: Color::from_rgba(12, 15, 22, 208).into(),
        }
    }
}

impl HudLook {
    pub(super) fn sized(size: f32) -> Self {
        Self {
            size: size.into(),
            ..Self::default()
        }
    }

    /// Small text needs a plate through which little of the scene shows.
    pub(super) fn for_table() -> Self {
        let look = Self::default();
        Self {
            backing: look.backing.with_new_alpha(242).into(),
            ..look
        }
    }

    /// The same, with the accent of harm.
    pub(super) fn alarming(self) -> Self {
        Self {
            accent: Color::opaque(255, 84, 68).into(),
            ..self
        }
    }

    /// The size, within its range whatever the file says.
    pub(super) fn em(&self) -> f32 {
        if self.size.is_nan() {
            return 16.0;
        }
        self.size.clamp(4.0, 256.0)
    }

    /// The colour of captions and of lesser figures.
    pub(super) fn muted(&self) -> Color {
        faded(*self.color, 0.76)
    }

    /// The colour of a player's name: their team's, made light enough to read on a plate.
    pub(super) fn name_color(&self, team: Option<Livery>) -> Color {
        team.map_or(*self.color, |team| team.color.lerp(Color::WHITE, 0.5))
    }
}

/// A team, and the colour that the rules give it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Livery {
    pub team: Team,
    pub color: Color,
}

impl Livery {
    pub fn of(world: &World, team: Option<Team>) -> Option<Self> {
        team.map(|team| Self::new(team, world.rules().team_color(team)))
    }

    /// For a sample, which has no rules.
    pub fn usual(team: Team) -> Self {
        Self::new(team, team.color())
    }

    /// A dark colour is made lighter, or it would not show on the HUD's plates.
    fn new(team: Team, color: [u8; 3]) -> Self {
        const DARKEST: u8 = 140;
        let lift = DARKEST.saturating_sub(color.into_iter().max().unwrap_or(0));
        let [red, green, blue] = color.map(|channel| channel + lift);
        Self {
            team,
            color: Color::opaque(red, green, blue),
        }
    }
}

impl From<&TeamLook> for Livery {
    fn from(look: &TeamLook) -> Self {
        Self::new(look.team, look.color)
    }
}

/// `color` with `share` of its opacity.
pub(super) fn faded(color: Color, share: f32) -> Color {
    color.with_new_alpha((f32::from(color.a) * share.clamp(0.0, 1.0)) as u8)
}

/// Teaches the Inspector the fields of the HUD's widgets.
pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(InspectablePropertyEditorDefinition::<HudLook>::new());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_dark_team_colour_is_made_lighter() {
        let shown = |color| Livery::new(Team::RED, color).color;
        assert_eq!(shown([0, 0, 40]), Color::opaque(100, 100, 140));
        assert_eq!(shown([0, 0, 255]), Color::opaque(0, 0, 255));
    }
}
