//! Telling the designer what became of a level, with one sentence for all the nodes of a kind.

use std::collections::HashMap;

use super::names::node_name;

const MAX_NAMED: usize = 5;
/// Past this many, notes are only counted.
const MAX_NOTES: usize = 200;

#[derive(Default)]
pub(super) struct Notes {
    /// For each sentence, its place among them and the names that it is about.
    all: HashMap<String, (usize, Vec<String>)>,
}

impl Notes {
    pub fn add(&mut self, sentence: impl Into<String>) {
        self.names_for(sentence.into());
    }

    /// Adds `name` to the list that stands for the `{}` in `sentence`.
    pub fn about(&mut self, name: &str, sentence: impl Into<String>) {
        let (name, names) = (node_name(name), self.names_for(sentence.into()));
        if names.last() != Some(&name) {
            names.push(name);
        }
    }

    fn names_for(&mut self, sentence: String) -> &mut Vec<String> {
        let next = self.all.len();
        &mut self.all.entry(sentence).or_insert((next, Vec::new())).1
    }

    /// Notes a custom property of `owner` that has no effect.
    pub fn unread(&mut self, owner: &str, key: &str) {
        let key = node_name(&key.to_lowercase());
        self.about(
            owner,
            format!("Nothing reads the property `{key}`, on {{}}."),
        );
    }

    pub fn into_sentences(self) -> Vec<String> {
        let mut all: Vec<_> = self.all.into_iter().collect();
        all.sort_by_key(|(_, (place, _))| *place);
        let more = all.len().checked_sub(MAX_NOTES).filter(|more| *more > 0);
        let shown = all.into_iter().take(MAX_NOTES);
        (shown.map(|(text, (_, names))| text.replacen("{}", &listed(&names), 1)))
            .chain(more.map(|more| format!("There are {more} more notes.")))
            .collect()
    }
}

/// "`A`, `B` and `C`", with only a count of those past the first few.
fn listed(names: &[String]) -> String {
    let named = names.iter().take(MAX_NAMED);
    let mut named: Vec<_> = named.map(|name| format!("`{name}`")).collect();
    if names.len() > MAX_NAMED {
        named.push(format!("{} more", names.len() - MAX_NAMED));
    }
    match named.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => named.concat(),
    }
}
