//! The pseudo-language, which shows what is untranslated or has too little room.

use std::borrow::Cow;

use super::Argument;

const PLAIN: &str = "acdeilnosuyzACDEILNOSUYZ";
/// The engine's built-in font has all of these.
const ACCENTED: &str = "áçðéíłñöśüýżÁÇÐÉÍŁÑÖŚÜÝŻ";
const GROWTH: f32 = 0.35;

/// `text` with accents, but for the rules' keys in backticks, which are looked up afterwards.
pub(super) fn accented(text: &str) -> Cow<'_, str> {
    let accent = |letter| {
        let at = PLAIN.find(letter);
        at.and_then(|at| ACCENTED.chars().nth(at)).unwrap_or(letter)
    };
    let parts = text.split_inclusive('`').enumerate();
    let parts =
        parts.map(
            |(at, part)| match at > 0 && part.ends_with('`') && !part.contains(' ') {
                true => part.to_owned(),
                false => part.chars().map(accent).collect(),
            },
        );
    parts.collect()
}

/// `text` in brackets, and padded so that with them its own words are [`GROWTH`] longer.
pub(super) fn lengthened(text: &str, arguments: &[(&str, Argument<'_>)]) -> String {
    let given = arguments.iter().map(|(_, value)| value.to_string());
    let given = given.filter(|it| text.contains(it));
    let given: usize = given.map(|it| it.chars().count()).sum();
    let own = text.chars().count().saturating_sub(given);
    let padding = ((own as f32 * GROWTH).round() as usize).saturating_sub(2);
    format!("[{text}{}]", "~".repeat(padding))
}
