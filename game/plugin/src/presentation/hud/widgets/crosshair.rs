//! The mark to aim with.

use super::prelude::*;

/// Four ticks round the middle of the widget, shown while the player has a pawn and no table is up.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2e4b13ae-9121-41b4-916b-9b91abc6f7f0")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct Crosshair {
    /// Its size and colours.
    pub look: HudLook,

    /// The thickness of a tick, in pixels of a 1280 by 720 view.
    #[reflect(min_value = 1.0, max_value = 16.0, step = 1.0)]
    pub thickness: InheritableVariable<f32>,

    /// The share of its size that is left open in the middle.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub opening: InheritableVariable<f32>,

    /// Whether there is a dot in the middle.
    pub has_dot: InheritableVariable<bool>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    is_shown: bool,
}

hud_widget!(Crosshair, "Crosshair", Center, Center, [0.0; 4]);

impl Default for Crosshair {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(20.0),
            thickness: 2.0.into(),
            opening: 0.4.into(),
            has_dot: false.into(),
            is_shown: true,
        }
    }
}

impl Readout for Crosshair {
    fn clear(&mut self) {
        self.is_shown = false;
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let pawn = match frame.kill_cam {
            Some(cam) => cam.world().pawn_of(cam.viewpoint()),
            None => frame.world.pawn_of(frame.me),
        };
        let is_aiming = pawn.is_some() && !frame.shows_table();
        show(&self.widget, &mut self.is_shown, is_aiming);
    }

    fn natural_size(&self) -> Vec2 {
        Vec2::splat(self.look.em() + 12.0)
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        if !self.is_shown {
            return sketch;
        }
        // All in whole pixels from one square, so that the four ticks are alike at any scale.
        let (thickness, pixel) = (sketch.whole(*self.thickness), 1.0 / sketch.scale);
        let dot = sketch.snap((sketch.size - thickness) / 2.0);
        let reach = (look.em() - thickness) / 2.0;
        let gap = sketch.whole(reach * *self.opening);
        let length = sketch.whole(reach - gap);
        let offsets = [-gap - length, thickness + gap];
        let across = offsets.map(|offset| Rect::new(dot.x + offset, dot.y, length, thickness));
        let down = offsets.map(|offset| Rect::new(dot.x, dot.y + offset, thickness, length));
        let dot = self
            .has_dot
            .then(|| Rect::new(dot.x, dot.y, thickness, thickness));
        for tick in across.into_iter().chain(down).chain(dot) {
            sketch.plate(tick.inflate(pixel, pixel), 0.0, *look.backing);
            sketch.plate(tick, 0.0, *look.color);
        }
        sketch
    }
}
