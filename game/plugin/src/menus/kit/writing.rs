//! Plain text on a screen: measured, fitted and wrapped. Nothing in it is ever markup.

use glam::vec2;

use super::{Area, Ink, Ui, face::Face, picture::Line};

/// A line that is too long shrinks to this share of its size before any of it is left out.
const SMALLEST: f32 = 0.78;
/// What is left out is never the end, which is where two players of one name differ.
const TAIL: usize = 4;

/// How a text is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub size: f32,
    pub color: Ink,
    is_bold: bool,
    /// The share of the spare room that goes to its left.
    alignment: f32,
}

impl Style {
    /// The heading of a panel or a column.
    pub const CAPTION: Self = Self::bold(14.0).color(Ink::Muted);
    pub const BODY: Self = Self::plain(16.0);
    pub const NOTE: Self = Self::plain(14.0).color(Ink::Muted);

    pub const fn plain(size: f32) -> Self {
        Self {
            size,
            color: Ink::Text,
            is_bold: false,
            alignment: 0.0,
        }
    }

    pub const fn bold(size: f32) -> Self {
        Self {
            is_bold: true,
            ..Self::plain(size)
        }
    }

    pub const fn color(self, color: Ink) -> Self {
        Self { color, ..self }
    }

    pub const fn centred(mut self) -> Self {
        self.alignment = 0.5;
        self
    }

    pub const fn right(mut self) -> Self {
        self.alignment = 1.0;
        self
    }

    pub fn line_height(self) -> f32 {
        1.4 * self.size
    }
}

impl Ui<'_> {
    fn pixels_of(&self, style: Style) -> f32 {
        (style.size * self.scale).round().max(1.0)
    }

    /// Where each character of `text` ends, from the start of the line.
    pub(super) fn ends(&self, text: &str, style: Style) -> Vec<f32> {
        let face = Face::of(&self.theme.fonts, style.is_bold);
        let letters = face.set(text, self.pixels_of(style)).into_iter();
        letters
            .map(|letter| (letter.offset + letter.glyph.advance) / self.scale)
            .collect()
    }

    pub fn width_of(&self, text: &str, style: Style) -> f32 {
        self.ends(text, style).last().copied().unwrap_or(0.0)
    }

    /// One line in the middle of `area`'s height, made to fit its width. Gives the width that it took.
    pub fn text(&mut self, text: &str, area: Area, mut style: Style) -> f32 {
        let mut text: String = text.chars().take(400).collect();
        let (room, smallest) = (area.w + 0.01, style.size * SMALLEST);
        let mut width = self.width_of(&text, style);
        while width > room && style.size - 1.0 >= smallest {
            style.size -= 1.0;
            width = self.width_of(&text, style);
        }
        if width > room {
            let count = text.chars().count().saturating_sub(TAIL);
            let tail: String = "…".chars().chain(text.chars().skip(count)).collect();
            let room = room - self.width_of(&tail, style);
            let kept = self.ends(&text, style).partition_point(|end| *end <= room);
            text = text.chars().take(kept).chain(tail.chars()).collect();
            width = self.width_of(&text, style);
        }
        if !text.is_empty() {
            let start = vec2(area.x + (area.w - width) * style.alignment, area.middle().y);
            let (at, size) = (self.to_pixels(start), self.pixels_of(style));
            let line = Line {
                text,
                area: Area::new(at.x, at.y - size / 2.0, width * self.scale, size),
                face: Face::of(&self.theme.fonts, style.is_bold),
                color: self.color(style.color),
                has_focus: self.focused.is_some_and(|focused| focused.contains(start)),
            };
            self.layer.lines.push(line);
        }
        width
    }

    /// `text` in lines no wider than `width`, broken at spaces where it has them.
    pub fn wrap(&self, text: &str, width: f32, style: Style) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let letters: Vec<char> = paragraph.chars().take(1000).collect();
            let mut rest = letters.as_slice();
            while !rest.is_empty() {
                let ends = self.ends(&String::from_iter(rest), style);
                let fit = ends.partition_point(|end| *end <= width).max(1);
                let space = rest.iter().take(fit + 1).rposition(|letter| *letter == ' ');
                let space = space.filter(|at| fit < rest.len() && *at > fit / 3);
                let (line, after) = rest.split_at(space.map_or(fit, |at| at + 1));
                lines.push(String::from_iter(line).trim_end().into());
                rest = after;
            }
        }
        lines
    }

    /// Wrapped text, cut off the top of `area`. It shrinks to fit in the height of `most` lines,
    /// before its end is left out.
    pub fn paragraph(&mut self, text: &str, area: &mut Area, mut style: Style, most: usize) {
        let (height, smallest) = (most as f32 * style.size, style.size * SMALLEST);
        let room = |style: Style| (height / style.size + 0.01) as usize;
        let mut lines = self.wrap(text, area.w, style);
        while lines.len() > room(style) && style.size - 1.0 >= smallest {
            style.size -= 1.0;
            lines = self.wrap(text, area.w, style);
        }
        if lines.len() > room(style) {
            lines.truncate(room(style));
            lines.last_mut().into_iter().for_each(|last| last.push('…'));
        }
        for line in lines {
            self.text(&line, area.cut_top(style.line_height(), 0.0), style);
        }
    }
}
