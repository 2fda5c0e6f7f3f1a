//! The time for which a new pawn takes no damage.

use super::prelude::*;

/// Says that the player's new pawn cannot be hurt, over a bar that runs out.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4d79694e-5f8d-402b-b0df-20cbb240a572")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct SpawnProtection {
    /// Its font, size and colours.
    pub look: HudLook,

    /// What it says. `{seconds}` stands for the seconds left.
    pub text: InheritableVariable<String>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    words: Translations,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Option<(u32, f32)>,
}

hud_widget!(
    SpawnProtection,
    "Spawn Protection",
    Center,
    Bottom,
    [0.0, 0.0, 0.0, 32.0]
);

impl Default for SpawnProtection {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            words: Translations::default(),
            look: HudLook::sized(16.0),
            text: String::from("Protected").into(),
            shown: Some((2, 0.6)),
        }
    }
}

impl Readout for SpawnProtection {
    fn clear(&mut self) {
        self.shown = None;
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        show(&self.widget, &mut self.words, frame.translations.clone());
        let (world, me) = (frame.world, frame.world.player(frame.me));
        let alive = me.filter(|me| me.pawn.is_some() && !frame.shows_table());
        let left = alive.and_then(|me| me.protection.remaining(world.now()));
        let whole = world.rules().spawn_protection_seconds;
        let left = left.filter(|&left| left > 0.0);
        let shown = left.map(|left| (left.ceil() as u32, left / whole.max(left)));
        show(&self.widget, &mut self.shown, shown);
    }

    fn natural_size(&self) -> Vec2 {
        vec2(14.0, 1.8) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        if let Some((seconds, share)) = self.shown {
            let text = caption!(self.words, self.text, seconds = seconds);
            let plate = sketch.label(&text, Pen::new(look.em(), *look.color), *look.backing);
            sketch.underline(plate, share, 0.18 * look.em(), *look.accent);
        }
        sketch
    }
}
