//! The one widget that draws all of the screens.

use fyrox::{
    core::{
        algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    gui::{
        BuildContext, Control, UiNode, UserInterface,
        brush::Brush,
        define_widget_deref,
        draw::{CommandTexture, Draw, DrawingContext, Vertex},
        message::UiMessage,
        widget::{Widget, WidgetBuilder},
    },
};
use glam::{Vec2, vec2};

use super::{
    face::Letter,
    picture::{Image, Line, Picture},
};

/// From the middle of a line of the built-in font down to its baseline, as a share of its size.
const BASELINE: f32 = 0.36;
const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// Shows a [`Picture`].
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5a7d1c90-62be-4f38-8d14-b39e07c6f2a5")]
#[reflect(derived_type = "UiNode")]
pub(crate) struct Board {
    widget: Widget,
    #[reflect(hidden)]
    #[visit(skip)]
    picture: Picture,
}

define_widget_deref!(Board);

impl Board {
    pub fn build(ctx: &mut BuildContext<'_>) -> Handle<Self> {
        let widget = WidgetBuilder::new().with_name("Screens");
        let widget = widget.with_hit_test_visibility(false).build(ctx);
        ctx.add(Self {
            widget,
            picture: Picture::default(),
        })
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The triangles are made again only if the picture is a new one.
    pub fn show(&mut self, picture: Picture, window: Vec2) {
        if vec2(self.width(), self.height()) != window {
            self.set_width(window.x).set_height(window.y);
            self.invalidate_layout();
        }
        if self.picture != picture {
            self.picture = picture;
            self.invalidate_visual();
        }
    }

    fn commit(&self, target: &mut DrawingContext, texture: CommandTexture) {
        let white = Brush::Solid(Color::WHITE);
        target.commit(self.clip_bounds(), white, texture, &self.material, None);
    }

    /// Each font and size has its own atlas, so the letters are sorted by that.
    fn write(&self, target: &mut DrawingContext, lines: &[Line]) {
        let mut letters = Vec::new();
        for line in lines {
            let pixels = line.area.h;
            let start = vec2(line.area.x, line.area.middle().y + BASELINE * pixels);
            for Letter {
                offset,
                font,
                glyph,
            } in line.face.set(&line.text, pixels)
            {
                let size = vec2(glyph.bitmap_width, glyph.bitmap_height);
                let corner = (start + vec2(offset, 0.0)).round()
                    + vec2(glyph.bitmap_left, -glyph.bitmap_top - size.y);
                let atlas = (font.key(), pixels as u16, glyph.page_index);
                letters.push((atlas, corner, size, glyph.tex_coords, line.color, font));
            }
        }
        letters.sort_by_key(|letter| letter.0);
        for run in letters.chunk_by(|one, next| one.0 == next.0) {
            for &(_, corner, size, tex_coords, color, _) in run {
                let first = target.last_vertex_index();
                for (share, tex_coord) in SQUARE.into_iter().zip(tex_coords) {
                    push(target, corner + size * share, tex_coord, color);
                }
                target.push_triangle(first, first + 1, first + 2);
                target.push_triangle(first, first + 2, first + 3);
            }
            let ((_, pixels, page_index), .., font) = run[0];
            let atlas = CommandTexture::Font {
                font: font.clone(),
                height: f32::from(pixels).into(),
                page_index,
            };
            self.commit(target, atlas);
        }
    }
}

impl Control for Board {
    fn draw(&self, target: &mut DrawingContext) {
        for layer in &self.picture.layers {
            layer.shapes.iter().for_each(|shape| fill(target, shape));
            self.commit(target, CommandTexture::None);
            for Image {
                area,
                texture,
                part,
            } in &layer.images
            {
                let part = SQUARE.map(|share| part.min() + vec2(part.w, part.h) * share);
                let part = part.map(|corner| Vector2::new(corner.x, corner.y));
                target.push_rect_filled(&Rect::new(area.x, area.y, area.w, area.h), Some(&part));
                self.commit(target, CommandTexture::Texture(texture.clone()));
            }
            self.write(target, &layer.lines);
        }
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}

fn push(target: &mut DrawingContext, at: Vec2, tex_coord: Vector2<f32>, color: Color) {
    target.push_vertex_raw(Vertex {
        pos: Vector2::new(at.x, at.y),
        tex_coord,
        color,
    });
}

/// A fan, with a rim of one pixel that fades out: the engine draws widgets with hard edges.
fn fill(target: &mut DrawingContext, corners: &[(Vec2, Color)]) {
    let count = corners.len();
    let first = target.last_vertex_index();
    for (at, &(corner, color)) in corners.iter().enumerate() {
        let into = (corner - corners[(at + count - 1) % count].0).normalize_or_zero();
        let onward = (corners[(at + 1) % count].0 - corner).normalize_or_zero();
        let inward = (into + onward).perp() / (2.0 + 2.0 * into.dot(onward)).max(0.6);
        let clear = color.with_new_alpha(0);
        push(target, corner + inward, Vector2::zeros(), color);
        push(target, corner - inward, Vector2::zeros(), clear);
    }
    let mean = |of: fn(&(Vec2, Color)) -> f32| corners.iter().map(of).sum::<f32>() / count as f32;
    let color = Color::from_rgba(
        mean(|corner| corner.1.r.into()) as u8,
        mean(|corner| corner.1.g.into()) as u8,
        mean(|corner| corner.1.b.into()) as u8,
        mean(|corner| corner.1.a.into()) as u8,
    );
    let hub = target.last_vertex_index();
    let middle = vec2(mean(|corner| corner.0.x), mean(|corner| corner.0.y));
    push(target, middle, Vector2::zeros(), color);
    for this in (first..hub).step_by(2) {
        let next = if this + 2 == hub { first } else { this + 2 };
        target.push_triangle(hub, this, next);
        target.push_triangle(this, this + 1, next + 1);
        target.push_triangle(this, next + 1, next);
    }
}
