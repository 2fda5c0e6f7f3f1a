//! The letters of a clause: names, numbers, quotes and signs, and what is said when one is missing.

use std::fmt::Display;

use crate::{
    parts::bounded::{MAX_WORD_LENGTH, is_word},
    player::plain_text,
};

/// The most bytes in a clause.
pub const MAX_CLAUSE_LENGTH: usize = 160;

/// What word processors put in place of quotes.
const CURLY_QUOTES: [char; 5] = ['‘', '’', '“', '”', '„'];
const USE_STRAIGHT_QUOTES: &str = "Curly quotes do not count: write a straight ' in their place.";

/// Why a clause cannot be read. Its text says what was expected, and offers the nearest word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ClauseError(pub(super) String);

/// Whether `text` is short enough for a clause, and safe to show.
pub(crate) fn check_text(text: &str) -> Result<(), ClauseError> {
    if text.len() > MAX_CLAUSE_LENGTH {
        return Err(ClauseError(format!(
            "It is longer than {MAX_CLAUSE_LENGTH} bytes. Split it in two."
        )));
    }
    let words: Vec<_> = text.split(' ').filter(|word| !word.is_empty()).collect();
    match plain_text(text, usize::MAX) == words.join(" ") {
        true => Ok(()),
        false => Err(ClauseError("It must be one line of plain text.".into())),
    }
}

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Whether `text` is a name that needs no quotes.
pub(super) fn is_name(text: &str) -> bool {
    (1..=MAX_WORD_LENGTH).contains(&text.chars().count()) && text.chars().all(is_letter)
}

/// What is left of a clause.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    pub fn skip_spaces(&mut self) {
        self.0 = self.0.trim_start();
    }

    /// Takes `sign` if it comes next, with no space before it.
    pub fn attached(&mut self, sign: &str) -> bool {
        let rest = self.0.strip_prefix(sign);
        rest.map(|rest| self.0 = rest).is_some()
    }

    /// Takes `sign` if it comes next.
    pub fn sign(&mut self, sign: &str) -> bool {
        self.skip_spaces();
        self.attached(sign)
    }

    pub fn require(&mut self, sign: &str) -> Result<(), ClauseError> {
        match self.sign(sign) {
            true => Ok(()),
            false => Err(self.expected(format!("`{sign}`"))),
        }
    }

    /// Takes `keyword` if it is the next word.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let mut after = *self;
        let is_next = after.word() == keyword;
        is_next.then(|| *self = after).is_some()
    }

    /// Takes the next word, in lower case; an empty one if none comes next.
    pub fn word(&mut self) -> String {
        self.skip_spaces();
        self.take_while(is_letter).to_lowercase()
    }

    /// Takes a tag, a team's name or the like, which may have hyphens or be in quotes.
    pub fn name(&mut self) -> Result<Option<String>, ClauseError> {
        let mut after = *self;
        let name = match after.quoted()? {
            Some(name) => name.trim(),
            None if after.0.starts_with('-') => "",
            None => after.take_while(|letter| is_letter(letter) || letter == '-'),
        };
        let is_usable = !name.is_empty() && is_word(name);
        Ok(is_usable.then(|| {
            *self = after;
            name.to_lowercase()
        }))
    }

    /// Takes what is in quotes of either kind, if they come next.
    pub fn quoted(&mut self) -> Result<Option<&'a str>, ClauseError> {
        let Some(quote) = ["'", "\""].into_iter().find(|quote| self.sign(quote)) else {
            return Ok(None);
        };
        // An apostrophe within a word, as in 'It's a draw', closes nothing.
        let mut quotes = self.0.match_indices(quote).map(|(at, _)| at);
        let end = quotes.find(|at| !self.0[at + 1..].starts_with(is_letter));
        let end = end.ok_or_else(|| {
            ClauseError(match self.0.contains(CURLY_QUOTES) {
                true => format!("The text lacks its closing {quote}. {USE_STRAIGHT_QUOTES}"),
                false => format!("The text lacks its closing {quote}."),
            })
        })?;
        let text = &self.0[..end];
        self.0 = &self.0[end + 1..];
        Ok(Some(text))
    }

    /// Takes a number without a sign, if one comes next.
    pub fn digits(&mut self) -> Option<f64> {
        self.skip_spaces();
        let mut after = *self;
        let digits = after.take_while(|letter| letter.is_ascii_digit() || letter == '.');
        let number = digits
            .parse()
            .ok()
            .filter(|_| !after.0.starts_with(is_letter));
        number.inspect(|_| *self = after)
    }

    /// Whether the arguments of a word end here.
    pub fn is_at_end(mut self) -> bool {
        self.skip_spaces();
        self.0.is_empty() || self.0.starts_with([')', ']', ',']) || self.keyword("or")
    }

    pub fn expected(self, what: impl Display) -> ClauseError {
        ClauseError(match self.0.split_whitespace().next() {
            Some(found) if found.starts_with(CURLY_QUOTES) => {
                format!("In place of `{found}` it needs {what}. {USE_STRAIGHT_QUOTES}")
            }
            Some(found) => format!("In place of `{found}` it needs {what}."),
            None => format!("At its end it needs {what}."),
        })
    }

    fn take_while(&mut self, is_taken: impl Fn(char) -> bool) -> &'a str {
        let end = self.0.find(|letter| !is_taken(letter));
        let (taken, rest) = self.0.split_at(end.unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }
}
