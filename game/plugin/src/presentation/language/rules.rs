//! The words for rules and their values. Their English is the rules' own description.

use std::collections::BTreeMap;

use muster_world::{GameRules, RuleEntry, RuleKind, RuleSchema, Rules};

use super::Translations;

/// A table may hold a list of its own type.
const MAX_DEPTH: usize = 6;

/// Every rule of a game, by its key with the rows' numbers left out: `traits[].speed`.
pub(super) struct RuleIndex(BTreeMap<String, RuleEntry>);

impl RuleIndex {
    fn new(schema: &RuleSchema) -> Self {
        let (mut rules, mut game) = (Rules::default(), GameRules::default());
        let mut index = BTreeMap::new();
        // An empty list says nothing of its rows.
        for _ in 0..MAX_DEPTH {
            let mut has_grown = false;
            for entry in schema.describe(&rules, &game) {
                if matches!(entry.kind, RuleKind::List { len: 0, .. }) {
                    has_grown |= schema.add_row(&mut rules, &mut game, &entry.key).is_ok();
                }
                index.entry(unnumbered(&entry.key)).or_insert(entry);
            }
            if !has_grown {
                break;
            }
        }
        Self(index)
    }
}

impl Translations {
    /// The name of the rule whose [`RuleEntry::key`] is `key`: the message `rule-KEY`, without the
    /// numbers of rows, or else its label in the Inspector.
    pub fn rule_label(&self, key: &str) -> String {
        if let Some((list, row)) = row_of(key) {
            return format!("{} {}", self.rule_label(list), row.saturating_add(1));
        }
        match self.rule(key) {
            Some(rule) => self.text_or(&label_key(key), &rule.label),
            None => key.into(),
        }
    }

    /// Its name after those of the tables and rows that it is in: `Traits 1: Speed`.
    pub fn rule_title(&self, key: &str) -> String {
        match key.rsplit_once('.') {
            Some((table, _)) if table != "game" && self.rule(key).is_some() => {
                format!("{}: {}", self.rule_title(table), self.rule_label(key))
            }
            _ => self.rule_label(key),
        }
    }

    /// What it means: the message `rule-KEY-help`, or else its documentation.
    pub fn rule_help(&self, key: &str) -> String {
        let doc = self.rule(key).map_or("", |rule| &rule.doc);
        self.text_or(&format!("{}-help", label_key(key)), doc)
    }

    /// One of its values, given as [`RuleEntry::value`] has it, in words. A choice is the message
    /// `choice-KEY-VALUE`, or else the value with spaces: `Sudden death`.
    pub fn rule_value(&self, key: &str, value: &str) -> String {
        match (self.rule(key).map(|rule| &rule.kind), value.trim()) {
            (_, "") => self.text("value-none"),
            (Some(RuleKind::Switch), "true") => self.text("value-on"),
            (Some(RuleKind::Switch), "false") => self.text("value-off"),
            (Some(RuleKind::Choice(_)), class) if names_class(key) => self.name("class", class),
            (Some(RuleKind::Choice(all)), team) if are_teams(all) => self.name("team", team),
            (Some(RuleKind::Choice(_)), choice) if is_word(choice) => {
                self.text_or(&choice_key(key, choice), &in_words(choice))
            }
            (_, other) => other.into(),
        }
    }

    /// What a rule takes: `a whole number from 0 to 100`.
    pub fn rule_allowed(&self, entry: &RuleEntry) -> String {
        match &entry.kind {
            RuleKind::Choice(choices) => {
                let words = choices.iter().map(|it| self.rule_value(&entry.key, it));
                Vec::from_iter(words).join(", ")
            }
            _ => self.explain(&entry.allowed.replace(" in quotes", "")),
        }
    }

    /// The key and the English of every rule's label, help and choices, and of what each word of logic means.
    pub(crate) fn rule_texts(&self) -> Vec<(String, String)> {
        let mut texts = Vec::new();
        for (key, rule) in &self.rule_index().0 {
            if !key.ends_with(']') {
                texts.push((label_key(key), rule.label.clone()));
                texts.push((format!("{}-help", label_key(key)), rule.doc.clone()));
            }
            if let RuleKind::Choice(choices) = &rule.kind
                && !are_teams(choices)
            {
                let words = choices.iter().filter(|it| is_word(it));
                texts.extend(words.map(|it| (choice_key(key, it), in_words(it))));
            }
        }
        let words = self.0.schema.words().iter();
        texts.extend(words.map(|it| (format!("word-{}-{}", it.kind, it.name), it.doc.clone())));
        texts
    }

    fn rule(&self, key: &str) -> Option<&RuleEntry> {
        self.rule_index().0.get(&unnumbered(key))
    }

    fn rule_index(&self) -> &RuleIndex {
        self.0.rules.get_or_init(|| RuleIndex::new(&self.0.schema))
    }
}

fn label_key(rule: &str) -> String {
    format!("rule-{}", unnumbered(rule))
}

fn choice_key(rule: &str, choice: &str) -> String {
    format!("choice-{}-{choice}", unnumbered(rule))
}

fn names_class(key: &str) -> bool {
    unnumbered(key) == "traits[].class"
}

/// Only a rule that names a team or a class has the empty choice.
fn are_teams(choices: &[String]) -> bool {
    choices.first().is_some_and(String::is_empty)
}

fn is_word(choice: &str) -> bool {
    choice.contains(char::is_alphabetic)
}

/// `sudden_death` as `Sudden death`.
fn in_words(choice: &str) -> String {
    let mut letters = choice.chars().map(|it| if it == '_' { ' ' } else { it });
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// The list that `key` is a row of, and its number there.
fn row_of(key: &str) -> Option<(&str, usize)> {
    let (list, number) = key.strip_suffix(']')?.rsplit_once('[')?;
    Some((list, number.parse().ok()?))
}

fn unnumbered(key: &str) -> String {
    let mut parts = key.split('[');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |key, part| {
        key + "[" + part.trim_start_matches(|it: char| it.is_ascii_digit())
    })
}
