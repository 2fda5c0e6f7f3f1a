//! Reporting a mistake on the command line without repeating what may be a secret.
//!
//! A password lands in any place: after a mistyped flag, in the wrong order, or split by the shell at
//! a space. So an error names flags, and never a value.

use std::env;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use crate::process::{failure::Failure, journal::say};

const HIDDEN: &str = "...";
const SECRET_FLAGS: [&str; 2] = ["--password", "--ticket"];

/// Says what is wrong. `--help` and `--version` print their text and exit.
pub(super) fn report(mut error: Error) -> Failure {
    if !error.use_stderr() {
        error.exit();
    }
    let text = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let typed = match error.kind() {
        ErrorKind::UnknownArgument if is_mistyped_flag(&text(ContextKind::InvalidArg)) => None,
        ErrorKind::UnknownArgument => Some(ContextKind::InvalidArg),
        ErrorKind::InvalidSubcommand => Some(ContextKind::InvalidSubcommand),
        _ => Some(ContextKind::InvalidValue),
    };
    if let Some(kind) = typed.filter(|&kind| !text(kind).is_empty()) {
        let word = text(kind);
        let place = env::args_os().skip(1).position(|it| it == *word);
        let tips = place
            .filter(|_| kind != ContextKind::InvalidValue)
            .map(|index| {
                format!(
                    "it is argument {}, and is not shown in case it is a secret",
                    index + 1
                )
                .into()
            });
        error.insert(kind, ContextValue::String(HIDDEN.into()));
        // Clap's own tip repeats the word.
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(Vec::from_iter(tips)),
        );
    }
    say(error.render().to_string().trim_end());
    Failure::usage("")
}

/// Not `--passwordhunter`, nor the second word of `--password --hunter`.
fn is_mistyped_flag(word: &str) -> bool {
    let words: Vec<_> = env::args_os().collect();
    let is_value = words.windows(2).any(|pair| {
        SECRET_FLAGS.iter().any(|flag| pair[0] == *flag)
            && pair[1].to_string_lossy().starts_with(word)
    });
    let is_joined = |flag: &&str| word.strip_prefix(flag).is_some_and(|rest| !rest.is_empty());
    word.starts_with("--")
        && word.chars().all(|c| c.is_ascii_lowercase() || c == '-')
        && !SECRET_FLAGS.iter().any(is_joined)
        && !is_value
}
