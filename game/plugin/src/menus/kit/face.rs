//! A font of the theme, with the engine's behind it for the letters that it lacks.

use fyrox::gui::font::{BUILT_IN_BOLD, BUILT_IN_FONT, Font, FontGlyph, FontResource};
use fyrox_muster::theme::ThemeFonts;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Face {
    own: Option<FontResource>,
    built_in: FontResource,
}

/// One character of a line.
pub(super) struct Letter<'a> {
    /// Pixels from the start of the line.
    pub offset: f32,
    pub font: &'a FontResource,
    pub glyph: FontGlyph,
}

impl Face {
    pub fn of(fonts: &ThemeFonts, is_bold: bool) -> Self {
        let (bold, built_in) = match is_bold {
            true => (fonts.bold.as_ref(), &BUILT_IN_BOLD),
            false => (None, &BUILT_IN_FONT),
        };
        let mut own = bold.into_iter().chain(&fonts.regular);
        Self {
            own: own.find(|font| font.is_ok()).cloned(),
            built_in: built_in.resource(),
        }
    }

    /// A letter for each character of `text`.
    pub fn set(&self, text: &str, pixels: f32) -> Vec<Letter<'_>> {
        let (mut offset, mut last) = (0.0, ' ');
        let mut letters = Vec::new();
        for letter in text.chars() {
            let letter = if letter.is_control() { ' ' } else { letter };
            let own = self.own.as_ref().filter(|font| covers(font, letter));
            let font = own.unwrap_or(&self.built_in);
            let mut data = font.data_ref();
            let Some(data) = data.as_loaded_mut() else {
                continue;
            };
            offset += data.horizontal_kerning(pixels, last, letter).unwrap_or(0.0);
            if let Some(glyph) = data.glyph(letter, pixels).cloned() {
                // At small sizes the built-in font's words run together.
                let advance = glyph.advance + f32::from(letter == ' ') * 0.06 * pixels;
                letters.push(Letter {
                    offset,
                    font,
                    glyph,
                });
                offset += advance;
            }
            last = letter;
        }
        letters
    }
}

/// Whether a font is loaded, and it or one of the fallbacks in its import options has a letter.
fn covers(font: &FontResource, letter: char) -> bool {
    let has = |font: &Font| font.inner.as_ref().is_some_and(|it| it.has_glyph(letter));
    let fallbacks = match font.data_ref().as_loaded_ref() {
        Some(font) if has(font) => return true,
        Some(font) => font.fallbacks.clone(),
        None => return false,
    };
    let mut fallbacks = fallbacks.iter().flatten();
    fallbacks.any(|font| font.data_ref().as_loaded_ref().is_some_and(has))
}
