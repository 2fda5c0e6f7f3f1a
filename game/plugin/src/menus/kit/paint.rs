//! The shapes that screens are drawn with.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use fyrox::resource::texture::TextureResource;
use fyrox_muster::Team;
use glam::{Vec2, vec2};

use super::{Area, Ink, Style, Ui, picture::Image};

impl Ui<'_> {
    /// A clockwise polygon with a colour at each corner.
    pub fn shaded(&mut self, corners: impl IntoIterator<Item = (Vec2, Ink)>) {
        let corners = corners.into_iter();
        let shape = corners.map(|(at, color)| (self.to_pixels(at), self.color(color)));
        let shape = shape.collect();
        self.layer.shapes.push(shape);
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, color: Ink) {
        self.shaded(corners.into_iter().map(|at| (at, color)));
    }

    /// A rectangle on whole pixels, with round corners.
    pub fn plate(&mut self, area: Area, radius: f32, color: Ink) {
        let (area, color) = (self.in_pixels(area), self.color(color));
        let radius = (radius * self.scale).min(0.48 * area.w.min(area.h));
        let (inner, steps) = match radius {
            ..1.0 => (area, 0_u8),
            _ => (area.inset(radius, radius), 4),
        };
        let (min, max, reach) = (inner.min(), inner.max(), inner.x - area.x);
        let mut shape = Vec::new();
        let centres = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
        for (centre, quarter) in centres.into_iter().zip(0_u8..) {
            for step in 0..=steps {
                let angle = PI + (f32::from(quarter) + f32::from(step) / 4.0) * FRAC_PI_2;
                shape.push((centre + Vec2::from_angle(angle) * reach, color));
            }
        }
        self.layer.shapes.push(shape);
    }

    /// A plate with a line of `width` around it.
    pub fn framed(&mut self, area: Area, width: f32, frame: Ink, color: Ink) {
        let width = (width * self.scale).round().max(1.0) / self.scale;
        self.plate(area.inset(-width, -width), 4.0 + width, frame);
        self.plate(area, 4.0, color);
    }

    /// A panel with a heading. Gives the room inside it.
    pub fn panel(&mut self, area: Area, heading: &str) -> Area {
        self.framed(area, 1.0, Ink::Row, Ink::Panel);
        let mut inside = area.inset(12.0, 10.0);
        if !heading.is_empty() {
            self.text(heading, inside.cut_top(22.0, 6.0), Style::CAPTION);
        }
        inside
    }

    /// All of a picture, as large as fits in `area`. One that has not loaded is left out.
    pub fn image(&mut self, area: Area, texture: &TextureResource) {
        if let Some(size) = size_of(texture) {
            let size = size * (vec2(area.w, area.h) / size).min_element();
            self.cropped_image(area.centred(size.x, size.y), texture);
        }
    }

    /// As much of a picture's middle as fills `area`.
    pub fn cropped_image(&mut self, area: Area, texture: &TextureResource) {
        let Some(size) = size_of(texture) else { return };
        let stretch = vec2(area.w, area.h) / size;
        // Less the outermost texels, which a texture that repeats blends with its far side.
        let share = stretch / stretch.max_element() * (1.0 - 2.0 / size.min_element().max(4.0));
        self.layer.images.push(Image {
            area: self.in_pixels(area),
            texture: texture.clone(),
            part: Area::new(0.0, 0.0, 1.0, 1.0).centred(share.x, share.y),
        });
    }

    /// A part of a ring, clockwise from `start`, in turns from the top.
    pub fn arc(&mut self, centre: Vec2, radii: [f32; 2], [start, turns]: [f32; 2], color: Ink) {
        let steps = (turns * 96.0).ceil();
        let toward = |step: u8| {
            Vec2::from_angle((start + turns * f32::from(step) / steps) * TAU - FRAC_PI_2)
        };
        for step in 0..steps as u8 {
            // Each piece overlaps the next, so that their soft edges leave no seam.
            let (from, to) = (toward(step), toward((step + 2).min(steps as u8)));
            let [inner, outer] = radii;
            let corners = [from * inner, from * outer, to * outer, to * inner];
            self.polygon(corners.map(|corner| centre + corner), color);
        }
    }

    /// A small arrowhead that points along `toward`.
    pub fn arrow(&mut self, centre: Vec2, toward: Vec2, color: Ink) {
        let corners = [vec2(4.0, 0.0), vec2(-4.0, 6.0), vec2(-4.0, -6.0)];
        self.polygon(corners.map(|at| centre + toward.rotate(at)), color);
    }

    /// Says that the program is busy, and not stuck.
    pub fn spinner(&mut self, centre: Vec2, radius: f32, seconds: f32) {
        let radii = [0.8 * radius, radius];
        self.arc(centre, radii, [0.0, 1.0], Ink::Button);
        self.arc(centre, radii, [seconds.fract(), 0.3], Ink::Accent);
    }

    /// The shape that the HUD gives a team, for those who cannot tell the colours apart.
    pub fn emblem(&mut self, team: Team, centre: Vec2, size: f32, color: Ink) {
        // Corners, the reach of the even and the odd ones, the turn in corners, and the shift down.
        const SHAPES: [(u8, [f32; 2], f32, f32); 8] = [
            (3, [1.2, 1.2], 0.0, 0.28),
            (20, [0.92, 0.92], 0.0, 0.0),
            (4, [1.15, 1.15], 0.5, 0.0),
            (10, [1.2, 0.55], 0.0, 0.1),
            (4, [1.15, 0.85], 0.0, 0.0),
            (3, [1.2, 1.2], 0.5, -0.28),
            (8, [1.3, 0.48], 1.0, 0.0),
            (6, [1.15, 0.4], 0.0, 0.25),
        ];
        let (count, reach, turn, drop) = SHAPES[usize::from(team.0) % SHAPES.len()];
        let corners = (0..count).map(|corner| {
            let angle = (f32::from(corner) + turn) * TAU / f32::from(count) - FRAC_PI_2;
            let out = Vec2::from_angle(angle) * reach[usize::from(corner % 2)];
            centre + (out + vec2(0.0, drop)) * size / 2.0
        });
        self.polygon(corners, color);
    }

    /// A word on a small plate, cut off the right of `row`.
    pub fn badge(&mut self, row: &mut Area, word: &str, color: Ink) {
        let style = Style::bold(11.0).color(color).centred();
        let area = row.cut_right(self.width_of(word, style) + 10.0, 4.0);
        let area = area.centred(area.w, 17.0);
        self.plate(area, 3.0, self.mix(Ink::Field, color, 0.16));
        self.text(word, area, style);
    }
}

fn size_of(texture: &TextureResource) -> Option<Vec2> {
    let size = texture
        .data_ref()
        .as_loaded_ref()?
        .kind()
        .rectangle_size()?;
    Some(vec2(size.x as f32, size.y as f32).max(Vec2::ONE))
}
