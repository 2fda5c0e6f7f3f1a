//! Which letters a font can draw.

use fyrox::gui::font::{Font, FontResource};

/// Whether a font is loaded, and it or one of its own fallbacks has a letter.
pub(crate) fn covers(font: &FontResource, letter: char) -> bool {
    let fallbacks = match font.data_ref().as_loaded_ref() {
        Some(font) if has(font, letter) => return true,
        Some(font) if font.inner.is_some() => font.fallbacks.clone(),
        _ => return false,
    };
    let mut fallbacks = fallbacks.iter().flatten();
    fallbacks.any(|font| {
        font.data_ref()
            .as_loaded_ref()
            .is_some_and(|font| has(font, letter))
    })
}

/// Whether the font itself has a letter.
pub(crate) fn has(font: &Font, letter: char) -> bool {
    font.inner
        .as_ref()
        .is_some_and(|font| font.has_glyph(letter))
}
