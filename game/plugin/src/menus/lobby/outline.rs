//! The chosen rules as sections of lines, made from their own description. No rule is named here.

use std::collections::BTreeMap;

use muster_world::{ChosenRules, Flaw, RuleEntry, RuleKind, RuleSchema};

/// Made again only when the rules change.
pub(super) struct Outline {
    pub chosen: ChosenRules,
    pub base: ChosenRules,
    pub sections: Vec<Section>,
    pub flaws: Vec<Flaw>,
    /// By key.
    titles: BTreeMap<String, String>,
}

pub(super) struct Section {
    pub title: String,
    pub lines: Vec<Line>,
}

#[derive(Clone)]
pub(super) struct Line {
    /// A rule; a table, for the heading of a list's row; or a list, for the line that adds to it.
    pub entry: RuleEntry,
    pub label: String,
    /// What it means, after what its table means.
    pub help: String,
    /// How many rows of lists it is in.
    pub indent: usize,
    /// What the base type has for it.
    pub base: Option<String>,
    pub is_changed: bool,
}

impl Line {
    /// The list that it is a row of, and its number there.
    pub fn row(&self) -> Option<(&str, usize)> {
        let (list, number) = self.entry.key.strip_suffix(']')?.rsplit_once('[')?;
        Some((list, number.parse().ok()?))
    }

    pub fn is_rule(&self) -> bool {
        !matches!(self.entry.kind, RuleKind::Table | RuleKind::List { .. })
    }
}

impl Outline {
    pub fn new(schema: &RuleSchema, chosen: &ChosenRules, base: &ChosenRules) -> Self {
        let entries = schema.describe(&chosen.rules, &chosen.game);
        let before = schema.describe(&base.rules, &base.game);
        let before = BTreeMap::from_iter(before.iter().map(|entry| (&*entry.key, entry)));
        let mut sections = vec![Section {
            title: "General".into(),
            lines: Vec::new(),
        }];
        for family in families(&entries) {
            let mut lines = Vec::new();
            match family {
                [table, rest @ ..] if table.kind == RuleKind::Table => {
                    families(rest).for_each(|it| lay_out(it, ("", ""), 0, &before, &mut lines));
                }
                _ => lay_out(family, ("", ""), 0, &before, &mut lines),
            }
            match (family, sections.first_mut()) {
                ([_], Some(general)) if lines.iter().all(Line::is_rule) => {
                    general.lines.extend(lines);
                }
                ([head, ..], _) => sections.push(Section {
                    title: head.label.clone(),
                    lines,
                }),
                ([], _) => {}
            }
        }
        Self {
            chosen: chosen.clone(),
            base: base.clone(),
            sections,
            flaws: schema.flaws(&chosen.rules),
            titles: entries.into_iter().map(|it| (it.key, it.title)).collect(),
        }
    }

    /// `text` with each `key` in it called what the form calls it.
    pub fn in_words(&self, text: &str) -> String {
        let parts = text.split('`').enumerate().map(|(at, part)| match at % 2 {
            0 => part.to_owned(),
            _ => format!("“{}”", self.titles.get(part).map_or(part, String::as_str)),
        });
        parts.collect()
    }

    /// The gravest flaw of the rule with this key.
    pub fn flaw_of(&self, key: &str) -> Option<&Flaw> {
        self.flaws.iter().find(|flaw| flaw.key == key)
    }
}

/// Each entry of the outermost depth, with those that are in it.
fn families(entries: &[RuleEntry]) -> impl Iterator<Item = &[RuleEntry]> {
    let depth = entries.first().map_or(0, |first| first.depth);
    entries.chunk_by(move |_, next| next.depth > depth)
}

/// A table gets no line of its own: its rules take its label and its help before theirs.
fn lay_out(
    family: &[RuleEntry],
    (prefix, context): (&str, &str),
    indent: usize,
    before: &BTreeMap<&str, &RuleEntry>,
    lines: &mut Vec<Line>,
) {
    let Some((entry, inside)) = family.split_first() else {
        return;
    };
    let (old, is_row) = (before.get(&*entry.key), entry.key.ends_with(']'));
    let base = old.map(|old| &old.value);
    let base = base.or((!is_row).then_some(&entry.default)).cloned();
    let mut line = Line {
        entry: entry.clone(),
        label: format!("{prefix}{}", entry.label),
        help: format!("{context}{}", entry.doc),
        indent,
        is_changed: base.as_ref() != Some(&entry.value),
        base,
    };
    match entry.kind {
        RuleKind::Table if is_row => {
            lines.push(line);
            families(inside).for_each(|it| lay_out(it, ("", ""), indent + 1, before, lines));
        }
        RuleKind::Table => {
            let (prefix, context) = (format!("{}: ", line.label), format!("{} ", line.help));
            families(inside).for_each(|it| lay_out(it, (&prefix, &context), indent, before, lines));
        }
        RuleKind::List { len, .. } => {
            families(inside).for_each(|it| lay_out(it, (prefix, context), indent, before, lines));
            let is_longer =
                |kind: &RuleKind| matches!(*kind, RuleKind::List { len: old, .. } if old > len);
            line.is_changed = old.is_some_and(|old| is_longer(&old.kind));
            lines.push(line);
        }
        _ => lines.push(line),
    }
}
