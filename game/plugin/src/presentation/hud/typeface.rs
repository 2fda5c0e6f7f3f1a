//! Measures and sets one line of plain text, on whole pixels.

use fyrox::gui::font::{BUILT_IN_BOLD, FontGlyph, FontResource};

use super::glyphs;

const ELLIPSIS: char = '…';
/// How small a text may be made to fit: as a share of its size, and in pixels.
const MIN_SHARE: f32 = 0.7;
const MIN_PIXELS: f32 = 9.0;
/// In pixels. It lets a text fit a room that was measured for it, whatever the rounding.
const SLACK: f32 = 0.5;

/// A widget's font, at the scale at which it is shown.
pub(super) struct Typeface {
    chosen: Option<FontResource>,
    built_in: FontResource,
    scale: f32,
}

/// One letter of a line.
pub(super) struct Letter {
    pub character: char,
    pub font: FontResource,
    pub glyph: FontGlyph,
    /// Pixels from the start of the line.
    pub offset: f32,
}

impl Letter {
    fn end(&self) -> f32 {
        self.offset + self.glyph.advance
    }
}

impl Typeface {
    pub fn new(chosen: Option<FontResource>, scale: f32) -> Self {
        Self {
            chosen,
            built_in: BUILT_IN_BOLD.resource(),
            scale,
        }
    }

    /// The size in pixels at which text of `size` units is drawn.
    pub fn pixels(&self, size: f32) -> f32 {
        (size * self.scale).round().clamp(1.0, 512.0)
    }

    /// The letters of `text`, from left to right.
    pub fn set(&self, text: &str, size: f32) -> Vec<Letter> {
        let pixels = self.pixels(size);
        let mut letters: Vec<Letter> = Vec::new();
        for character in text.chars().filter(|character| !character.is_control()) {
            let chosen = self.chosen.as_ref();
            let font = chosen.filter(|font| glyphs::covers(font, character));
            let font = font.unwrap_or(&self.built_in);
            let mut data = font.data_ref();
            let Some(glyph) = data.glyph(character, pixels).cloned() else {
                continue;
            };
            let offset = letters.last().map_or(0.0, |last| {
                let kerning = data.horizontal_kerning(pixels, last.character, character);
                last.end() + kerning.unwrap_or(0.0)
            });
            letters.push(Letter {
                character,
                font: font.clone(),
                glyph,
                offset,
            });
        }
        letters
    }

    /// The width of `text`, in units.
    pub fn width(&self, text: &str, size: f32) -> f32 {
        self.set(text, size).last().map_or(0.0, Letter::end) / self.scale
    }

    /// The largest size up to `size` at which `text` is at most `room` units wide, or `size` if
    /// that would be too small.
    pub fn size_to_fit(&self, text: &str, size: f32, room: f32) -> f32 {
        let (width, room) = (self.width(text, size), room + SLACK / self.scale);
        let full = self.pixels(size);
        let pixels = (full * room / width).floor();
        match width > room && pixels >= MIN_PIXELS.max(MIN_SHARE * full) {
            true => pixels / self.scale,
            false => size,
        }
    }

    /// `text`, cut short with an ellipsis if it is wider than `room` units. The number that tells
    /// two players of one name apart is kept.
    pub fn fit(&self, text: &str, size: f32, room: f32) -> String {
        let letters = self.set(text, size);
        let room = room * self.scale + SLACK;
        if letters.last().is_none_or(|last| last.end() <= room) {
            return text.into();
        }
        let end = format!("{ELLIPSIS}{}", number_at_end(text).unwrap_or_default());
        let room = room - self.width(&end, size) * self.scale;
        let kept = letters.iter().take_while(|letter| letter.end() <= room);
        let kept: String = kept.map(|letter| letter.character).collect();
        format!("{}{end}", kept.trim_end())
    }
}

/// The `(2)` of `Ada (2)`.
fn number_at_end(text: &str) -> Option<&str> {
    let end = &text[text.rfind('(')?..];
    let number = end.strip_prefix('(')?.strip_suffix(')')?;
    (number.len() <= 3 && number.parse::<u16>().is_ok()).then_some(end)
}
