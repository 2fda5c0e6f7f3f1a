//! What can be wrong with a rule, in words for a designer.

use std::fmt;

use super::did_you_mean;
use crate::logic::ClauseError;

/// Everything that is wrong with some rules. It prints one fault a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", faults.iter().map(RuleFault::to_string).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct RuleError {
    /// The faults, never none.
    pub faults: Vec<RuleFault>,
}

impl RuleError {
    pub(super) fn of(key: &str, problem: Problem) -> Self {
        let fault = RuleFault {
            line: None,
            key: excerpt(key),
            problem,
        };
        Self {
            faults: vec![fault],
        }
    }
}

/// One thing that is wrong with one key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleFault {
    /// The line, from 1, if the key came from a file.
    pub line: Option<usize>,
    /// The key with its tables, as it was spelled: `rules.score_goal`.
    pub key: String,
    /// What is wrong with it.
    pub problem: Problem,
}

impl fmt::Display for RuleFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {}", self.key, self.problem)
    }
}

/// The cause of a [`RuleFault`]. Its text follows the key's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// No rule has this name.
    #[error("is not a known key.{} {}", did_you_mean(nearest), known_keys(allowed))]
    #[non_exhaustive]
    UnknownKey {
        /// The keys of the same table.
        allowed: Vec<String>,
        /// The one that is spelled most like it.
        nearest: Option<String>,
    },
    /// The key exists, but in another table.
    #[error("is not a known key here. It belongs {}.", place_of(belongs))]
    #[non_exhaustive]
    Misplaced {
        /// Its full name in the right table.
        belongs: String,
    },
    /// The key is there twice, in different letter case.
    #[error(
        "is already given as `{first}`, and letter case does not count. Remove one of the two."
    )]
    #[non_exhaustive]
    Repeated {
        /// The earlier spelling.
        first: String,
    },
    /// A required key is not there.
    #[error("is missing. Add it at the top of the file: name = \"My Game Type\"")]
    MissingName,
    /// The value is of another type than the rule.
    #[error("must be {allowed}, but is {found}.")]
    #[non_exhaustive]
    WrongType {
        /// The value and its type.
        found: String,
        /// What the rule takes.
        allowed: String,
    },
    /// The value has the right type, but is not among those that the rule takes.
    #[error("must be {allowed}, but is {found}.")]
    #[non_exhaustive]
    OutOfRange {
        /// The value.
        found: String,
        /// What the rule takes.
        allowed: String,
    },
    /// The value is none of the rule's choices.
    #[error("must be {allowed}, but is {found}.{}", did_you_mean(nearest))]
    #[non_exhaustive]
    UnknownChoice {
        /// The value.
        found: String,
        /// The choices.
        allowed: String,
        /// The choice that is spelled most like it.
        nearest: Option<String>,
    },
    /// The value is a line of logic that cannot be read.
    #[error("has a mistake in {found}. {cause}")]
    #[non_exhaustive]
    BadClause {
        /// The value.
        found: String,
        /// What is wrong with it.
        cause: ClauseError,
    },
    /// An option has no `=`, or nothing before it.
    #[error("is not of the form KEY=VALUE, such as score_goal=10.")]
    NotAnAssignment,
    /// A key asks for a row of something that is not a list.
    #[error("does not name a list, or a row of one.")]
    NotAList,
    /// A key asks for a row that the list does not have.
    #[error("is past the end of its list, which has {rows} rows. They are numbered from 0.")]
    #[non_exhaustive]
    NoSuchRow {
        /// How many it has.
        rows: usize,
    },
    /// A peer sent a `[game]` table that is oversized or malformed.
    #[error("cannot be read as a table of rules.")]
    Unreadable,
}

fn known_keys(allowed: &[String]) -> String {
    if allowed.is_empty() {
        "This game has no rules of its own.".to_owned()
    } else {
        format!("The keys are: {}.", allowed.join(", "))
    }
}

fn place_of(key: &str) -> String {
    match key.rsplit_once('.') {
        Some((table, _)) => format!("under [{table}], as `{key}`"),
        None => "at the top of the file, above the first table".to_owned(),
    }
}

/// Someone else's text made fit for a message: short, on one line, with no control characters.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    let mut letters = text.chars();
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let mut shown: String = letters.by_ref().take(LONGEST).map(visible).collect();
    if letters.next().is_some() {
        shown.push_str("...");
    }
    shown
}
