//! The reference of every word, as a page of Markdown.

use std::fmt::Write;

use muster_rules::logic::{Param, ParamKind, WordKind};

use super::{Vocabulary, Word};

impl Vocabulary {
    /// A table for each kind of word, a game's own included, in alphabetical order.
    pub fn reference(&self) -> String {
        let sections = [
            (WordKind::Event, "Events"),
            (WordKind::Condition, "Conditions"),
            (WordKind::Action, "Actions"),
            (WordKind::Number, "Numbers"),
        ];
        let sections = sections.map(|(kind, title)| {
            let mut words: Vec<&Word> = self.words().filter(|it| it.kind() == kind).collect();
            words.sort_by_key(|word| word.name());
            let mut table = format!("## {title}\n\n| Written | Meaning | Takes |\n|---|---|---|\n");
            for word in words {
                let takes: Vec<String> = word.params().iter().map(describe).collect();
                let (usage, doc) = (word.usage(), word.doc().replace('|', "\\|"));
                _ = writeln!(table, "| `{usage}` | {doc} | {} |", takes.join("; "));
            }
            table
        });
        sections.join("\n")
    }
}

fn describe(param: &Param) -> String {
    let kind = match param.kind {
        ParamKind::Choice(_) => param.kind.to_string(),
        kind => format!("{kind:?}").to_lowercase(),
    };
    let default = param.default.map(|it| format!(", by default `{it}`"));
    let name = param.name.to_uppercase();
    format!("{name}: {kind}{}", default.unwrap_or_default())
}
