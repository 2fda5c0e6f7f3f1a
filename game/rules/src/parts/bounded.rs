//! The limits on the rules' lists and words, which hold for a peer as they do for a file.

use serde::{Deserialize, Deserializer, de::Error};

use crate::player::{MAX_NAME, plain_text};

pub(crate) const MAX_TEAMS: usize = 8;
/// One for each bit of [`TraitRows`](super::TraitRows).
pub(crate) const MAX_TRAITS: usize = 32;
pub(crate) const MAX_CLASSES: usize = 16;
pub(crate) const MAX_SENTENCE_LENGTH: usize = 120;
pub(crate) const MAX_WORDS: usize = 16;
pub(crate) const MAX_WORD_LENGTH: usize = MAX_NAME;
/// Of the game's own traits in one row, in bytes of TOML.
pub(crate) const MAX_GAME_TRAITS_LENGTH: usize = 2048;

/// Whether `text` is short and safe to show. Spaces at its ends do not count against it.
pub fn is_word(text: &str) -> bool {
    is_plain(text, MAX_WORD_LENGTH)
}

pub(crate) fn is_plain(text: &str, longest: usize) -> bool {
    text.len() <= 4 * longest && plain_text(text, longest) == text.trim_matches(' ')
}

/// Whether two names are the same but for letter case and the spaces at their ends.
pub fn is_same_word(a: &str, b: &str) -> bool {
    let folded = |text| str::trim(text).chars().flat_map(char::to_lowercase);
    folded(a).eq(folded(b))
}

pub(crate) fn sentence<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Some(String::deserialize(from)?)
        .filter(|text| is_plain(text, MAX_SENTENCE_LENGTH))
        .ok_or_else(|| D::Error::custom("a sentence is too long, or is not plain text"))
}

pub(crate) fn word<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Some(String::deserialize(from)?)
        .filter(|text| is_word(text))
        .ok_or_else(|| D::Error::custom("a word is too long, or is not plain text"))
}

pub(crate) fn words<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    Some(list::<_, String, MAX_WORDS>(from)?)
        .filter(|words| words.iter().all(|text| is_word(text)))
        .ok_or_else(|| D::Error::custom("a word is too long, or is not plain text"))
}

pub(crate) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>, const MOST: usize>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    Some(Vec::deserialize(from)?)
        .filter(|items| items.len() <= MOST)
        .ok_or_else(|| D::Error::custom("a list is too long"))
}
