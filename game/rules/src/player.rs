//! What tells one participant from another: index, role and name.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_security::skeleton;

/// A participant's number. People and bots share one numbering, and a number is used again once
/// its holder has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerIndex(pub u16);

impl fmt::Display for PlayerIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Whether a participant plays or watches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Has a pawn and a score.
    #[default]
    Player,
    /// Never has a pawn.
    Spectator,
}

/// The most characters in a display name.
pub const MAX_NAME: usize = 24;

/// Makes a player's text safe to show: at most `longest` characters, on one line, without control
/// characters or the marks that reverse or hide the text around them.
pub fn plain_text(text: &str, longest: usize) -> String {
    let steers_text = |c: char| {
        matches!(
            c,
            '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{feff}'
        ) || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
    };
    let mut kept = String::new();
    let mut count = 0;
    for c in text.chars() {
        if count == longest {
            break;
        }
        let c = if c.is_whitespace() { ' ' } else { c };
        let repeats_space = c == ' ' && (kept.is_empty() || kept.ends_with(' '));
        if !(c.is_control() || steers_text(c) || repeats_space) {
            kept.push(c);
            count += 1;
        }
    }
    kept.truncate(kept.trim_end().len());
    kept
}

/// What a name looks like, by Unicode's tables of confusable and invisible characters (UTS 39). Two
/// names with the same could be taken for each other. It is for comparing, and not for showing.
pub fn appearance(name: &str) -> String {
    plain_text(&skeleton(name).collect::<String>(), usize::MAX)
}

/// Whether `c` has no shape and takes no room.
fn is_invisible(c: char) -> bool {
    skeleton(c.encode_utf8(&mut [0; 4])).next().is_none()
}

/// Whether `c` is an invisible character that changes the shape of others: a joiner, a variation
/// selector, or a tag in a flag's emoji.
fn is_shaping(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}')
        || matches!(c, '\u{e0020}'..='\u{e007f}' | '\u{e0100}'..='\u{e01ef}')
}

/// Whether `c` is drawn as a gap, or only stands in for something else.
fn is_blank(c: char) -> bool {
    // The tables know only some, such as the empty Braille pattern.
    matches!(c, '\u{fff9}'..='\u{fffc}' | '\u{13430}'..='\u{13442}' | '\u{16fe4}' | '\u{1d159}')
        || skeleton(c.encode_utf8(&mut [0; 4])).eq([' '])
}

/// Plain text in which every character shows, or shapes one that does.
fn visible_name(wanted: &str) -> String {
    let spaced = wanted.chars().map(|c| if is_blank(c) { ' ' } else { c });
    let kept: String = spaced
        .filter(|&c| is_shaping(c) || !is_invisible(c))
        .collect();
    let mut name = plain_text(&kept, MAX_NAME);
    if name.chars().all(|c| c.is_ascii() || is_shaping(c)) {
        name.retain(|c| c.is_ascii());
    }
    plain_text(&name, MAX_NAME)
}

/// The name to show for someone who asked for `wanted`: plain text, never blank, and numbered if
/// `taken` says that another participant has it, or one that looks the same.
pub fn display_name(wanted: &str, taken: impl Fn(&str) -> bool) -> String {
    let mut name = visible_name(wanted);
    if name.is_empty() {
        name = "Player".into();
    }
    let numbered = (2..=u32::from(u16::MAX)).map(|number| {
        let suffix = format!(" ({number})");
        plain_text(&name, MAX_NAME - suffix.len()) + &suffix
    });
    let mut choices = std::iter::once(name.clone()).chain(numbered);
    let free = choices.find(|choice| !taken(choice));
    free.unwrap_or(name)
}
