//! Turns a sketch into the engine's triangles.

use fyrox::{
    core::{algebra::Vector2, color::Color, math::Rect},
    gui::{
        brush::Brush,
        draw::{CommandTexture, Draw, DrawingContext, Vertex},
        font::FontResource,
    },
    material::MaterialResource,
};
use glam::{Vec2, vec2};

use super::{
    look::faded,
    sketch::{Mark, Pen, Sketch},
};

/// The height of a capital letter in most fonts, as a share of the font's size.
const CAPITAL: f32 = 0.72;

/// A page of one of a font's atlases.
#[derive(PartialEq)]
struct Page {
    font: FontResource,
    pixels: f32,
    index: usize,
}

struct Ink<'a> {
    sketch: &'a Sketch,
    target: &'a mut DrawingContext,
    clip: Rect<f32>,
    material: &'a MaterialResource,
    /// What the triangles that are not yet committed are drawn with.
    page: Option<Page>,
}

/// Draws all shapes and then all texts, so that a table takes a few draw calls and not one a cell.
pub(super) fn draw(
    sketch: &Sketch,
    target: &mut DrawingContext,
    clip: Rect<f32>,
    material: &MaterialResource,
) {
    let mut ink = Ink {
        sketch,
        target,
        clip,
        material,
        page: None,
    };
    for mark in &sketch.marks {
        if let Mark::Shape { corners, color } = mark {
            ink.shape(corners, *color);
        }
    }
    for mark in &sketch.marks {
        if let Mark::Text { text, at, pen } = mark {
            ink.text(text, *at, *pen);
        }
    }
    ink.switch_to(None);
}

impl Ink<'_> {
    fn switch_to(&mut self, page: Option<Page>) {
        let texture = match std::mem::replace(&mut self.page, page) {
            Some(page) => CommandTexture::Font {
                font: page.font,
                height: page.pixels.into(),
                page_index: page.index,
            },
            None => CommandTexture::None,
        };
        let white = Brush::Solid(Color::WHITE);
        self.target
            .commit(self.clip, white, texture, self.material, None);
    }

    fn vertex(&mut self, at: Vec2, tex_coord: Vector2<f32>, color: Color) {
        let pos = Vector2::new(at.x, at.y);
        self.target.push_vertex_raw(Vertex {
            pos,
            tex_coord,
            color,
        });
    }

    /// The engine does not smooth the edges of widgets, so each edge fades out over one pixel.
    fn shape(&mut self, corners: &[Vec2], color: Color) {
        let count = corners.len();
        let hub = self.target.last_vertex_index();
        let middle = corners.iter().sum::<Vec2>() / count as f32;
        self.vertex(middle, Vector2::zeros(), color);
        for (at, &corner) in corners.iter().enumerate() {
            let outward = |from: Vec2, to: Vec2| (from - to).normalize_or_zero().perp();
            let before = outward(corners[(at + count - 1) % count], corner);
            let after = outward(corner, corners[(at + 1) % count]);
            let mitre = (before + after) / (1.0 + before.dot(after)).max(0.3);
            let fringe = mitre * 0.5 / self.sketch.scale;
            self.vertex(corner - fringe, Vector2::zeros(), color);
            self.vertex(corner + fringe, Vector2::zeros(), faded(color, 0.0));
        }
        let count = count as u32;
        for at in 0..count {
            let (this, next) = (hub + 1 + 2 * at, hub + 1 + 2 * ((at + 1) % count));
            self.target.push_triangle(hub, this, next);
            self.target.push_triangle(this, this + 1, next + 1);
            self.target.push_triangle(this, next + 1, next);
        }
    }

    fn text(&mut self, text: &str, at: Vec2, pen: Pen) {
        let sketch = self.sketch;
        let pixels = sketch.typeface.pixels(pen.size);
        let baseline = sketch.snap(at + vec2(0.0, pixels * CAPITAL / 2.0 / sketch.scale));
        let letters = sketch.typeface.set(text, pen.size);
        let reach = (pixels / 40.0).max(1.0);
        let outline = pen.outline.into_iter().flat_map(|color| {
            let around = (0..8_u8).map(|step| f32::from(step) * std::f32::consts::FRAC_PI_4);
            around.map(move |angle| (Vec2::from_angle(angle) * reach, faded(color, 0.55)))
        });
        for (shift, color) in outline.chain([(Vec2::ZERO, pen.color)]) {
            for letter in &letters {
                let glyph = &letter.glyph;
                let font = letter.font.clone();
                let page = Some(Page {
                    font,
                    pixels,
                    index: glyph.page_index,
                });
                if page != self.page {
                    self.switch_to(page);
                }
                let size = vec2(glyph.bitmap_width, glyph.bitmap_height);
                let left = letter.offset.round() + glyph.bitmap_left;
                let corner = vec2(left, -glyph.bitmap_top - size.y) + shift;
                let first = self.target.last_vertex_index();
                let square = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
                for (share, tex_coord) in square.into_iter().zip(glyph.tex_coords) {
                    let point = baseline + (corner + size * share) / sketch.scale;
                    self.vertex(point, tex_coord, color);
                }
                self.target.push_triangle(first, first + 1, first + 2);
                self.target.push_triangle(first, first + 2, first + 3);
            }
        }
    }
}
