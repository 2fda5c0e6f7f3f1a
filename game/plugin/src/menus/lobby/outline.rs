//! The chosen rules as sections of lines, made from their own description.

use std::collections::BTreeMap;

use fyrox_muster::{
    language::Translations,
    logic::WordKind,
    rules::{ChosenRules, Flaw, RuleEntry, RuleKind, RuleSchema},
};

use super::relevance::{applies, is_condition};

/// Made again only when the rules or the language change.
pub(super) struct Outline {
    pub chosen: ChosenRules,
    pub base: ChosenRules,
    pub words: Translations,
    pub sections: Vec<Section>,
    pub flaws: Vec<Flaw>,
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
    /// It is only a label over some lines of the row in `entry`.
    pub is_caption: bool,
    /// It stands for a line of logic that the list in `entry.key` does not have yet.
    pub is_new: bool,
}

impl Line {
    /// The list that it is a row of, and its number there.
    pub fn row(&self) -> Option<(&str, usize)> {
        let (list, number) = self.entry.key.strip_suffix(']')?.rsplit_once('[')?;
        Some((list, number.parse().ok()?))
    }

    /// Which kind of line of logic it is, or is a list of.
    pub fn clause(&self) -> Option<WordKind> {
        let (_, part) = self.entry.key.strip_prefix("logic[")?.split_once("].")?;
        match part.split('[').next()? {
            "when" => Some(WordKind::Event),
            "if" => Some(WordKind::Condition),
            "do" => Some(WordKind::Action),
            _ => None,
        }
    }

    pub fn is_rule(&self) -> bool {
        !matches!(self.entry.kind, RuleKind::Table | RuleKind::List { .. })
    }
}

impl Outline {
    pub fn new(
        schema: &RuleSchema,
        chosen: &ChosenRules,
        base: &ChosenRules,
        words: &Translations,
        can_edit: bool,
    ) -> Self {
        let flaws = schema.flaws(&chosen.rules);
        let entries = schema.describe(&chosen.rules, &chosen.game);
        let before = schema.describe(&base.rules, &base.game);
        // Whatever a flaw names stays, so that it can be mended.
        let is_named = |key: &str| flaws.iter().any(|flaw| flaw.key.starts_with(key));
        let layout = Layout {
            before: before.iter().map(|entry| (&*entry.key, entry)).collect(),
            is_shown: &|key| applies(key, &chosen.rules) || is_named(key),
            words,
            can_edit,
        };
        let mut sections = vec![Section {
            title: words.text("menu-rules-general"),
            lines: Vec::new(),
        }];
        for family in families(&entries) {
            let mut lines = Vec::new();
            match family {
                [table, rest @ ..] if table.kind == RuleKind::Table => {
                    families(rest).for_each(|it| layout.add(it, ("", ""), 0, &mut lines));
                }
                _ => layout.add(family, ("", ""), 0, &mut lines),
            }
            match (family, sections.first_mut()) {
                ([_], Some(general)) if lines.iter().all(Line::is_rule) => {
                    general.lines.extend(lines);
                }
                ([head, ..], _) if !lines.is_empty() => sections.push(Section {
                    title: words.rule_label(&head.key),
                    lines,
                }),
                _ => {}
            }
        }
        Self {
            chosen: chosen.clone(),
            base: base.clone(),
            words: words.clone(),
            sections,
            flaws,
        }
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

struct Layout<'a> {
    /// The base type's entries, by key.
    before: BTreeMap<&'a str, &'a RuleEntry>,
    is_shown: &'a dyn Fn(&str) -> bool,
    words: &'a Translations,
    can_edit: bool,
}

impl Layout<'_> {
    /// A table gets no line of its own: its rules take its label and its help before theirs.
    fn add(
        &self,
        family: &[RuleEntry],
        (prefix, context): (&str, &str),
        indent: usize,
        lines: &mut Vec<Line>,
    ) {
        let Some((entry, inside)) = family.split_first() else {
            return;
        };
        if !(self.is_shown)(&entry.key) {
            return;
        }
        let (old, is_row) = (self.before.get(&*entry.key), entry.key.ends_with(']'));
        let base = old.map(|old| &old.value);
        let base = base.or((!is_row).then_some(&entry.default)).cloned();
        let mut line = Line {
            entry: entry.clone(),
            label: format!("{prefix}{}", self.words.rule_label(&entry.key)),
            // It quotes choices and other rules as a file has them.
            help: format!(
                "{context}{}",
                self.words.rule_help(&entry.key).replace('_', " ")
            ),
            indent,
            is_changed: base.as_ref() != Some(&entry.value),
            base,
            is_caption: false,
            is_new: false,
        };
        match entry.kind {
            RuleKind::Table if is_row => self.add_row(line, inside, lines),
            RuleKind::Table => {
                let (prefix, context) = (format!("{}: ", line.label), format!("{} ", line.help));
                families(inside).for_each(|it| self.add(it, (&prefix, &context), indent, lines));
            }
            RuleKind::List { len, most, .. } if line.clause().is_some() => {
                families(inside).for_each(|it| self.add(it, (prefix, context), indent, lines));
                line.entry.key += &format!("[{len}]");
                (line.entry.kind, line.entry.value) = (RuleKind::Text, String::new());
                (line.is_new, line.is_changed, line.base) = (true, false, None);
                lines.extend((self.can_edit && len < most).then_some(line));
            }
            RuleKind::List { len, .. } => {
                families(inside).for_each(|it| self.add(it, (prefix, context), indent, lines));
                let is_longer =
                    |kind: &RuleKind| matches!(*kind, RuleKind::List { len: old, .. } if old > len);
                line.is_changed = old.is_some_and(|old| is_longer(&old.kind));
                lines.push(line);
            }
            _ => lines.push(line),
        }
    }

    /// A trait's conditions and its effects each get a caption.
    fn add_row(&self, mut row: Line, inside: &[RuleEntry], lines: &mut Vec<Line>) {
        let name = format!("{}.name", row.entry.key);
        if let Some(name) = inside
            .iter()
            .find(|it| it.key == name && !it.value.is_empty())
        {
            row.label = format!("{}  ·  {}", row.label, name.value);
        }
        let (indent, mut last) = (row.indent + 1, None);
        lines.push(row.clone());
        for family in families(inside) {
            let part = family.first().and_then(|head| is_condition(&head.key));
            if std::mem::replace(&mut last, part) != part && row.indent == 0 {
                lines.push(Line {
                    label: self.words.text(match part {
                        Some(true) => "menu-rules-conditions",
                        _ => "menu-rules-effects",
                    }),
                    indent,
                    is_changed: false,
                    is_caption: true,
                    ..row.clone()
                });
            }
            self.add(family, ("", ""), indent, lines);
        }
    }
}
