//! A flaw in the words of the Inspector, which shows no keys.

use std::collections::BTreeMap;

use super::{RuleSchema, description::without_rows};
use crate::parts::Flaw;

/// The label of the flaw's rule, such as `Traits[0] > Team`, and its message with labels for keys.
pub fn flaw_in_labels(schema: &RuleSchema, flaw: &Flaw) -> (String, String) {
    let blanks = schema.blanks().into_iter();
    let labels = Labels(blanks.map(|entry| (entry.key, entry.label)).collect());
    let label = labels.path(&flaw.key);
    let label = label.unwrap_or_else(|| format!("`{}`", flaw.key));
    // What these quote are clauses, whose words may be spelled as keys are.
    if flaw.key.starts_with("logic") {
        return (label, flaw.message.clone());
    }
    let pieces = flaw.message.split('`').enumerate();
    let pieces = pieces.map(|(at, piece)| match at % 2 {
        0 => piece.to_owned(),
        _ => (labels.path(piece).or_else(|| labels.last(piece)))
            .unwrap_or_else(|| format!("`{piece}`")),
    });
    (label, with_choice_in_words(&pieces.collect::<String>()))
}

/// The label of each key, whose rows have no numbers.
struct Labels(BTreeMap<String, String>);

impl Labels {
    fn path(&self, key: &str) -> Option<String> {
        let (mut above, mut labels) = (String::new(), Vec::new());
        for part in key.split('.') {
            let (name, row) = part.split_at(part.find('[').unwrap_or(part.len()));
            labels.push(format!("{}{row}", self.0.get(&format!("{above}{name}"))?));
            above = format!("{above}{}.", without_rows(part));
        }
        Some(labels.join(" > "))
    }

    /// For a key that is named without its table.
    fn last(&self, name: &str) -> Option<String> {
        let mut entries = self.0.iter();
        let found = entries.find(|(key, _)| key.rsplit('.').next() == Some(name));
        found.map(|(_, label)| label.clone())
    }
}

/// `is "sudden_death", but` as `is Sudden death, but`.
fn with_choice_in_words(message: &str) -> String {
    let quoted = message
        .strip_prefix("is \"")
        .and_then(|it| it.split_once("\", but"));
    let Some((choice, rest)) = quoted else {
        return message.into();
    };
    let mut letters = choice.chars().map(|it| if it == '_' { ' ' } else { it });
    let first = letters.next().map(|it| it.to_ascii_uppercase());
    format!(
        "is {}, but{rest}",
        first.into_iter().chain(letters).collect::<String>()
    )
}
