//! What a widget shows, as a list of shapes and texts in its own units.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use fyrox::{
    core::{color::Color, math::Rect},
    gui::widget::Widget,
};
use glam::{Vec2, vec2};

use super::{
    look::{HudLook, Livery, faded},
    typeface::Typeface,
};

/// One thing to draw.
pub(super) enum Mark {
    /// A polygon, clockwise, all of which can be seen from its middle.
    Shape { corners: Vec<Vec2>, color: Color },
    /// A line of text that starts at `at.x`, with the middle of its capitals at `at.y`.
    Text { text: String, at: Vec2, pen: Pen },
}

/// How to write a text.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub size: f32,
    pub color: Color,
    pub outline: Option<Color>,
    /// The share of the spare room that goes to the left of the text.
    alignment: f32,
}

impl Pen {
    pub fn new(size: f32, color: Color) -> Self {
        Self {
            size,
            color,
            outline: None,
            alignment: 0.0,
        }
    }

    pub fn centred(self) -> Self {
        Self {
            alignment: 0.5,
            ..self
        }
    }

    pub fn right(self) -> Self {
        Self {
            alignment: 1.0,
            ..self
        }
    }

    pub fn outlined(self, color: Color) -> Self {
        Self {
            outline: Some(color),
            ..self
        }
    }
}

/// A widget's picture, from back to front.
pub(super) struct Sketch {
    /// The size of the widget.
    pub size: Vec2,
    /// Multiplies the opacity of all that is added from now on.
    pub opacity: f32,
    /// Whether a text that is too wide is made smaller before it is cut short.
    pub shrinks_text: bool,
    pub marks: Vec<Mark>,
    pub typeface: Typeface,
    /// Pixels to a unit.
    pub scale: f32,
    /// The widget's top left corner in the window, in pixels.
    origin: Vec2,
}

impl Sketch {
    pub fn new(widget: &Widget, look: &HudLook) -> Self {
        let (transform, size) = (widget.visual_transform(), widget.actual_local_size());
        let scale = vec2(transform.m11, transform.m21).length().max(0.01);
        Self {
            size: vec2(size.x, size.y),
            opacity: 1.0,
            shrinks_text: true,
            marks: Vec::new(),
            typeface: Typeface::new(look.font.clone_inner(), scale),
            scale,
            origin: vec2(transform.m13, transform.m23),
        }
    }

    /// The whole widget.
    pub fn area(&self) -> Rect<f32> {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }

    /// The nearest corner of a pixel.
    pub fn snap(&self, point: Vec2) -> Vec2 {
        ((point * self.scale + self.origin).round() - self.origin) / self.scale
    }

    /// The nearest length of whole pixels, and at least one.
    pub fn whole(&self, length: f32) -> f32 {
        (length * self.scale).round().max(1.0) / self.scale
    }

    pub fn width_of(&self, text: &str, size: f32) -> f32 {
        self.typeface.width(text, size)
    }

    pub fn shape(&mut self, corners: impl IntoIterator<Item = Vec2>, color: Color) {
        let corners = corners.into_iter().collect();
        let color = faded(color, self.opacity);
        self.marks.push(Mark::Shape { corners, color });
    }

    /// A rectangle with sharp edges, and corners rounded by `radius`.
    pub fn plate(&mut self, area: Rect<f32>, radius: f32, color: Color) {
        let min = self.snap(vec2(area.x(), area.y()));
        let max = self.snap(vec2(area.x() + area.w(), area.y() + area.h()));
        if !max.cmpgt(min).all() {
            return;
        }
        let radius = radius.min((max - min).min_element() * 0.45);
        let steps: u8 = if radius * self.scale < 1.0 { 0 } else { 3 };
        let radius = if steps == 0 { 0.0 } else { radius };
        let (min, max) = (min + radius, max - radius);
        let centres = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
        let corners = centres
            .into_iter()
            .zip(0_u8..)
            .flat_map(|(centre, quarter)| {
                (0..=steps).map(move |step| {
                    let turns = f32::from(quarter) + f32::from(step) / 3.0;
                    centre + Vec2::from_angle(PI + turns * FRAC_PI_2) * radius
                })
            });
        self.shape(corners, color);
    }

    /// A straight stroke.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, thickness: f32, color: Color) {
        let side = (to - from).normalize_or_zero().perp() * thickness / 2.0;
        self.shape([from - side, to - side, to + side, from + side], color);
    }

    /// A team's emblem, about `size` across. Each team has its own shape, for those who cannot
    /// tell the colours apart.
    pub fn emblem(&mut self, Livery { team, color }: Livery, centre: Vec2, size: f32) {
        // Corners; the reach of the even and the odd ones; the turn, in corners; and the shift.
        let (corners, reach, turn, shift): (u8, _, _, _) = match team.0 % 8 {
            0 => (3, [1.2, 1.2], 0.0, vec2(0.0, 0.28)),
            1 => (20, [0.92, 0.92], 0.0, Vec2::ZERO),
            2 => (4, [1.15, 1.15], 0.5, Vec2::ZERO),
            3 => (10, [1.2, 0.55], 0.0, vec2(0.0, 0.1)),
            4 => (4, [1.15, 0.85], 0.0, Vec2::ZERO),
            5 => (3, [1.2, 1.2], 0.5, vec2(0.0, -0.28)),
            6 => (8, [1.3, 0.48], 1.0, Vec2::ZERO),
            _ => (3, [1.2, 1.2], 0.75, vec2(-0.28, 0.0)),
        };
        let outline = (0..corners).zip(reach.into_iter().cycle());
        let outline = outline.map(|(corner, reach)| {
            let angle = (f32::from(corner) + turn) * TAU / f32::from(corners) - FRAC_PI_2;
            centre + (Vec2::from_angle(angle) * reach + shift) * size / 2.0
        });
        self.shape(outline, color.lerp(Color::WHITE, 0.12));
    }

    /// One line of plain text in the middle of `area`'s height. If it is too wide it is made a
    /// little smaller, or else cut short.
    pub fn text(&mut self, text: &str, area: Rect<f32>, mut pen: Pen) {
        if text.is_empty() || area.w() <= 0.0 {
            return;
        }
        if self.shrinks_text {
            pen.size = self.typeface.size_to_fit(text, pen.size, area.w());
        }
        let text = self.typeface.fit(text, pen.size, area.w());
        let spare = area.w() - self.width_of(&text, pen.size);
        let at = vec2(area.x() + spare * pen.alignment, area.center().y);
        pen.color = faded(pen.color, self.opacity);
        // An outline is several copies on top of each other, so it has to fade sooner.
        pen.outline = pen.outline.map(|color| faded(color, self.opacity.powi(3)));
        self.marks.push(Mark::Text { text, at, pen });
    }

    /// A text on a plate of its own width, in the middle of the widget, and where the plate is.
    pub fn label(&mut self, text: &str, pen: Pen, backing: Color) -> Rect<f32> {
        let width = (self.width_of(text, pen.size) + 1.8 * pen.size).min(self.size.x);
        let height = (1.8 * pen.size).min(self.size.y);
        let corner = (self.size - vec2(width, height)) / 2.0;
        let plate = Rect::new(corner.x, corner.y, width, height);
        self.plate(plate, 0.2 * pen.size, backing);
        self.text(text, inset(plate, 0.9 * pen.size), pen.centred());
        plate
    }

    /// A bar along the foot of `plate`, for `share` of its width.
    pub fn underline(&mut self, plate: Rect<f32>, share: f32, thickness: f32, color: Color) {
        let height = self.whole(thickness);
        let top = plate.y() + plate.h() - height;
        self.plate(
            Rect::new(plate.x(), top, plate.w() * share, height),
            0.0,
            color,
        );
    }

    pub fn into_texts(self) -> Vec<String> {
        let texts = self.marks.into_iter().filter_map(|mark| match mark {
            Mark::Text { text, .. } => Some(text),
            Mark::Shape { .. } => None,
        });
        texts.collect()
    }
}

/// `area` without `margin` on its left and its right.
pub(super) fn inset(area: Rect<f32>, margin: f32) -> Rect<f32> {
    let width = (area.w() - 2.0 * margin).max(0.0);
    Rect::new(area.x() + margin, area.y(), width, area.h())
}

/// Cuts `width` off the left of `area`, and gives that piece.
pub(super) fn cut_left(area: &mut Rect<f32>, width: f32) -> Rect<f32> {
    let piece = Rect::new(area.x(), area.y(), width.min(area.w()), area.h());
    area.position.x += piece.w();
    area.size.x -= piece.w();
    piece
}

/// Cuts `width` off the right of `area`, and gives that piece.
pub(super) fn cut_right(area: &mut Rect<f32>, width: f32) -> Rect<f32> {
    let width = width.min(area.w());
    area.size.x -= width;
    Rect::new(area.x() + area.w(), area.y(), width, area.h())
}

/// Cuts `height` off the top of `area`, and gives that piece.
pub(super) fn cut_top(area: &mut Rect<f32>, height: f32) -> Rect<f32> {
    let piece = Rect::new(area.x(), area.y(), area.w(), height.min(area.h()));
    area.position.y += piece.h();
    area.size.y -= piece.h();
    piece
}

pub(super) fn middle(area: Rect<f32>) -> Vec2 {
    vec2(area.center().x, area.center().y)
}
