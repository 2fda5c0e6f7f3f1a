//! The sign that a shot has landed.

use super::prelude::*;

/// A slanted cross round the middle of the widget, which the game [flashes](crate::HudAccess::flash).
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b80cd795-fa08-4488-8d85-768a0da69614")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct HitMarker {
    /// Its size and colours.
    pub look: HudLook,

    /// Seconds for which a flash lasts. A lethal one lasts twice as long.
    #[reflect(min_value = 0.05, max_value = 2.0, step = 0.05)]
    pub seconds: InheritableVariable<f32>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Option<Flash>,
}

hud_widget!(HitMarker, "Hit Marker", Center, Center, [0.0; 4]);

impl Default for HitMarker {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(32.0).alarming(),
            seconds: 0.3.into(),
            shown: Some(Flash {
                hit: MarkedHit::Hurt,
                left: 1.0,
            }),
        }
    }
}

/// What a [`HitMarker`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarkedHit {
    /// The target was hurt.
    Hurt,
    /// The target died. The mark is larger, and has the accent colour.
    Lethal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Flash {
    hit: MarkedHit,
    /// Seconds.
    left: f32,
}

impl HitMarker {
    pub(in crate::presentation::hud) fn flash(&mut self, hit: MarkedHit) {
        let left = match hit {
            MarkedHit::Lethal => 2.0 * *self.seconds,
            // The last bullets of a burst must not wipe out the news of the kill.
            _ if self
                .shown
                .is_some_and(|flash| flash.hit == MarkedHit::Lethal) =>
            {
                return;
            }
            MarkedHit::Hurt => *self.seconds,
        };
        show(&self.widget, &mut self.shown, Some(Flash { hit, left }));
    }
}

impl Readout for HitMarker {
    fn clear(&mut self) {
        self.shown = None;
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let older = self.shown.map(|flash| Flash {
            left: flash.left - frame.dt,
            ..flash
        });
        show(
            &self.widget,
            &mut self.shown,
            older.filter(|flash| flash.left > 0.0),
        );
    }

    fn natural_size(&self) -> Vec2 {
        Vec2::splat(1.5 * self.look.em())
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        let Some(flash) = self.shown else {
            return sketch;
        };
        let (color, reach) = match flash.hit {
            MarkedHit::Hurt => (*look.color, 0.56),
            MarkedHit::Lethal => (*look.accent, 0.76),
        };
        let (em, centre, pixel) = (look.em(), sketch.size / 2.0, 1.0 / sketch.scale);
        sketch.opacity = fade_out(flash.left);
        for way in [
            vec2(1.0, 1.0),
            vec2(1.0, -1.0),
            vec2(-1.0, 1.0),
            vec2(-1.0, -1.0),
        ]
        .map(Vec2::normalize)
        {
            let (from, to, thickness) = (
                centre + way * 0.3 * em,
                centre + way * reach * em,
                0.08 * em,
            );
            sketch.stroke(
                from - way * pixel,
                to + way * pixel,
                thickness + 2.0 * pixel,
                *look.backing,
            );
            sketch.stroke(from, to, thickness, color);
        }
        sketch
    }
}
