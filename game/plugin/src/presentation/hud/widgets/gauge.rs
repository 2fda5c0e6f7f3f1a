//! One of a game's own quantities.

use super::prelude::*;

/// A number and a bar, such as health. It shows nothing until the game
/// [sets](crate::HudAccess::set_gauge) it, nor while a table is up.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "42d0b282-253a-4701-8ff8-b05bfcd4f9aa")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct Gauge {
    /// Its font, size and colours.
    pub look: HudLook,

    /// What it measures.
    pub caption: InheritableVariable<String>,

    /// The share of the full value at or below which it takes the accent colour.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub low_share: InheritableVariable<f32>,

    /// Whether the bar has one piece for each unit. It has at most 40.
    pub is_counted: InheritableVariable<bool>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    words: Translations,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Option<Reading>,

    /// What the game has put in place of the caption.
    #[reflect(hidden)]
    #[visit(skip)]
    note: String,

    /// Whether a table is up, which in a small view would lie over the gauge.
    #[reflect(hidden)]
    #[visit(skip)]
    is_covered: bool,
}

hud_widget!(Gauge, "Gauge", Left, Bottom, [16.0, 0.0, 0.0, 16.0]);

impl Default for Gauge {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            words: Translations::default(),
            look: HudLook::sized(28.0).alarming(),
            caption: String::from("Health").into(),
            low_share: 0.25.into(),
            is_counted: false.into(),
            shown: Some(Reading {
                value: 3.0,
                full: 4.0,
            }),
            note: String::new(),
            is_covered: false,
        }
    }
}

const MAX_PIECES: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Reading {
    value: f32,
    full: f32,
}

impl Gauge {
    pub(in crate::presentation::hud) fn set_note(&mut self, note: &str) {
        show(&self.widget, &mut self.note, note.into());
    }

    pub(in crate::presentation::hud) fn set(&mut self, value: f32, full: f32) {
        let [value, full] = [value, full].map(|number| {
            if number.is_finite() {
                number.max(0.0)
            } else {
                0.0
            }
        });
        show(&self.widget, &mut self.shown, Some(Reading { value, full }));
    }
}

impl Readout for Gauge {
    fn clear(&mut self) {
        self.shown = None;
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        show(&self.widget, &mut self.words, frame.translations.clone());
        show(&self.widget, &mut self.is_covered, frame.shows_table());
    }

    fn natural_size(&self) -> Vec2 {
        vec2(7.0, 2.15) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        let Some(Reading { value, full }) = self.shown.filter(|_| !self.is_covered) else {
            return sketch;
        };
        let em = look.em();
        let share = if full > 0.0 {
            (value / full).min(1.0)
        } else {
            0.0
        };
        let color = if share <= *self.low_share {
            *look.accent
        } else {
            *look.color
        };
        sketch.plate(sketch.area(), 0.14 * em, *look.backing);
        let mut body = inset(sketch.area(), 0.42 * em);
        let mut top = cut_top(&mut body, sketch.size.y - 0.62 * em);
        cut_top(&mut top, 0.12 * em);
        let number = format!("{}", value.ceil());
        let figure = cut_right(&mut top, sketch.width_of(&number, em));
        let (caption, ink) = match self.note.as_str() {
            "" => (caption!(self.words, self.caption), look.muted()),
            note => (note.into(), *look.color),
        };
        sketch.text(&caption, top, Pen::new(0.5 * em, ink));
        sketch.text(&number, figure, Pen::new(em, color));

        let mut bar = cut_top(&mut body, sketch.whole(0.22 * em));
        let is_counted = *self.is_counted && full <= MAX_PIECES;
        let pieces = if is_counted {
            full.ceil().max(1.0)
        } else {
            1.0
        };
        let gap = sketch.whole(0.07 * em);
        // Whole pixels, or the pieces would differ in width.
        let pitch = ((bar.w() + gap) / pieces * sketch.scale).floor() / sketch.scale;
        bar = cut_right(&mut bar, pitch * pieces - gap);
        for piece in 0..pieces as u8 {
            let mut track = cut_left(&mut bar, pitch - gap);
            cut_left(&mut bar, gap);
            sketch.plate(track, 0.0, faded(*look.color, 0.2));
            track.size.x *= (share * pieces - f32::from(piece)).clamp(0.0, 1.0);
            sketch.plate(track, 0.0, color);
        }
        sketch
    }
}
