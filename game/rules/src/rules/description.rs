//! Every rule as a form shows it: its key, its words, what it takes and what it holds.

use std::collections::BTreeMap;

use fyrox_core::reflect::{FieldMetadata, Reflect};
use serde::{Deserialize, Serialize};
use toml_edit::Value;

use super::{
    GameRules, GameRulesForm, RuleSchema, Rules, kind::Kind, spelling::join, write::to_value,
};

/// A table may hold a list of its own type, whose blank rows would go on for ever.
const DEEPEST_BLANK: usize = 8;

/// One rule, one table of rules, one list, or one row of a list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RuleEntry {
    /// What [`RuleSchema::set`] calls it: `flow.rounds`, `traits[0].speed`, `game.gravity`.
    pub key: String,
    /// Its own name, as in the Inspector: `Speed`.
    pub label: String,
    /// Its name after those of the entries that it is in: `Traits 1: Speed`.
    pub title: String,
    /// What it means, on one line.
    pub doc: String,
    /// How many tables and lists it is in. Their entries come before it.
    pub depth: usize,
    /// What it takes.
    pub kind: RuleKind,
    /// The same in words.
    pub allowed: String,
    /// What it holds, as `set` takes it. Empty for what holds tables.
    pub value: String,
    /// What it holds if nothing sets it.
    pub default: String,
}

/// What a rule takes, and so which control edits it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RuleKind {
    /// `true` or `false`.
    Switch,
    /// A number.
    #[non_exhaustive]
    Number {
        /// The least.
        min: f64,
        /// The most.
        max: f64,
        /// By how much an arrow changes it.
        step: f64,
        /// Whether it has no fraction.
        whole: bool,
    },
    /// A line of text.
    Text,
    /// `#rrggbb`, or nothing.
    Color,
    /// One of these. An empty one stands for none.
    Choice(Vec<String>),
    /// The entries that follow, one deeper.
    Table,
    /// The rows that follow, one deeper.
    #[non_exhaustive]
    List {
        /// How many it has.
        len: usize,
        /// How many it may have.
        most: usize,
    },
}

/// A rule that two sets of rules disagree on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// As [`RuleEntry::key`].
    pub key: String,
    /// As [`RuleEntry::title`].
    pub title: String,
    /// Its value in the first set; `None` if that lacks its row.
    pub from: Option<String>,
    /// Its value in the second.
    pub to: Option<String>,
}

impl RuleSchema {
    /// Every rule with its present value, in the order of a file: the standard ones, then the game's.
    pub fn describe(&self, rules: &Rules, game: &GameRules) -> Vec<RuleEntry> {
        let blanks = self.blanks().into_iter();
        let defaults: BTreeMap<_, _> = blanks.map(|entry| (entry.key, entry.value)).collect();
        let mut entries = self.survey(rules, game, false);
        for entry in &mut entries {
            entry.default = defaults
                .get(&without_rows(&entry.key))
                .cloned()
                .unwrap_or_default();
        }
        entries
    }

    /// The value of the rule whose [`RuleEntry::key`] is `key`.
    pub fn get(&self, rules: &Rules, game: &GameRules, key: &str) -> Option<String> {
        let mut entries = self.survey(rules, game, false).into_iter();
        entries
            .find(|entry| entry.key.eq_ignore_ascii_case(key))
            .map(|entry| entry.value)
    }

    /// The rules that differ. Of a row that only one set has, it gives what is not at its default.
    pub fn differences(
        &self,
        from: (&Rules, &GameRules),
        to: (&Rules, &GameRules),
    ) -> Vec<Difference> {
        let [from, to] = [from, to].map(|(rules, game)| self.describe(rules, game));
        let [before, after] = [&from, &to].map(|entries| {
            let values = entries.iter().map(|entry| (&entry.key, &entry.value));
            values.collect::<BTreeMap<_, _>>()
        });
        let removed = from.iter().filter(|entry| !after.contains_key(&entry.key));
        let differing = to.iter().chain(removed).filter_map(|entry| {
            let [from, to] = [&before, &after].map(|values| values.get(&entry.key).copied());
            let is_single = !matches!(entry.kind, RuleKind::Table | RuleKind::List { .. });
            let differs = from.unwrap_or(&entry.default) != to.unwrap_or(&entry.default);
            // Layers only say which game type a custom one is a copy of.
            let is_played = !entry.key.starts_with("layers");
            (is_single && is_played && differs).then(|| Difference {
                key: entry.key.clone(),
                title: entry.title.clone(),
                from: from.cloned(),
                to: to.cloned(),
            })
        });
        differing.collect()
    }

    /// The default rules, with one blank row in each list, whose key ends in `[]`.
    pub(super) fn blanks(&self) -> Vec<RuleEntry> {
        self.survey(&Rules::default(), &GameRules::default(), true)
    }

    fn survey(&self, rules: &Rules, game: &GameRules, is_blank: bool) -> Vec<RuleEntry> {
        let mut survey = Survey {
            schema: self,
            rules,
            is_blank,
            entries: Vec::new(),
        };
        survey.table(rules, "", "", 0);
        let before = survey.entries.len();
        survey.table(&self.form(game), "game", "", 1);
        if survey.entries.len() > before {
            let heading = RuleEntry {
                key: "game".into(),
                label: "Game".into(),
                title: "Game".into(),
                doc: "The game's own rules.".into(),
                depth: 0,
                kind: RuleKind::Table,
                allowed: Kind::Table.allowed(),
                value: String::new(),
                default: String::new(),
            };
            survey.entries.insert(before, heading);
        }
        survey.entries
    }
}

/// `traits[2].speed` as `traits[].speed`.
pub(super) fn without_rows(key: &str) -> String {
    let mut is_in_row = false;
    let is_kept = |&letter: &char| {
        is_in_row = letter == '[' || is_in_row && letter != ']';
        !(is_in_row && letter.is_ascii_digit())
    };
    key.chars().filter(is_kept).collect()
}

struct Survey<'a> {
    schema: &'a RuleSchema,
    rules: &'a Rules,
    is_blank: bool,
    entries: Vec<RuleEntry>,
}

impl Survey<'_> {
    fn table(&mut self, table: &dyn Reflect, key: &str, title: &str, depth: usize) {
        table.fields_ref(&mut |fields| {
            for field in fields {
                let label = field.display_name;
                let title = match title {
                    "" => label.to_owned(),
                    above => format!("{above}: {label}"),
                };
                let names = [join(key, field.name), label.into(), title];
                self.entry(
                    field.value.field_value_as_reflect(),
                    field.metadata,
                    names,
                    depth,
                );
            }
        });
    }

    fn entry(
        &mut self,
        value: &dyn Reflect,
        field: &FieldMetadata,
        [key, label, title]: [String; 3],
        depth: usize,
    ) {
        let types = self.schema.types();
        let (kind, written) = (Kind::of(value, field, types), to_value(value, field, types));
        let at = self.entries.len();
        self.entries.push(RuleEntry {
            key: key.clone(),
            label: label.clone(),
            title: title.clone(),
            doc: field.doc.split_whitespace().collect::<Vec<_>>().join(" "),
            depth,
            kind: self.control(&kind, field, &written),
            allowed: kind.allowed(),
            value: match (&kind, written) {
                (Kind::Table | Kind::GameTraits, _) => String::new(),
                (_, Value::Array(rows)) if rows.iter().any(Value::is_inline_table) => String::new(),
                (_, Value::String(text)) => text.into_value(),
                (_, other) => other.to_string(),
            },
            default: String::new(),
        });
        match kind {
            Kind::Table | Kind::Points => self.table(value, &key, &title, depth + 1),
            Kind::GameTraits => {
                let form = value.as_any_raw().downcast_ref::<GameRulesForm>();
                let form = types.traits_form(&form.map(GameRulesForm::values).unwrap_or_default());
                self.table(&form, &key, &title, depth + 1);
                // A game without traits of its own gets no empty heading.
                if self.entries.len() == at + 1 {
                    self.entries.pop();
                }
            }
            Kind::List(..) if self.is_blank && depth >= DEEPEST_BLANK => {}
            Kind::List(new_item, _) if self.is_blank => {
                self.entry(
                    &*new_item(),
                    field,
                    [format!("{key}[]"), label, title],
                    depth + 1,
                );
            }
            Kind::List(..) => value.as_list(&mut |list| {
                for (at, row) in (0..).map_while(|at| list?.reflect_index(at)).enumerate() {
                    let numbered = |name: &str| format!("{name} {}", at + 1);
                    let names = [format!("{key}[{at}]"), numbered(&label), numbered(&title)];
                    self.entry(row, field, names, depth + 1);
                }
            }),
            _ => {}
        }
    }

    fn control(&self, kind: &Kind<'_>, field: &FieldMetadata, written: &Value) -> RuleKind {
        match kind {
            Kind::Switch => RuleKind::Switch,
            Kind::Number(range) => RuleKind::Number {
                min: range.min(),
                max: range.max(),
                step: field.step.unwrap_or(if range.whole { 1.0 } else { 0.1 }),
                whole: range.whole,
            },
            Kind::TeamCount(range) => {
                let counts = 0..=range.max() as u8;
                RuleKind::Choice(counts.map(|count| count.to_string()).collect())
            }
            Kind::Team => {
                let names = self
                    .rules
                    .all_teams()
                    .map(|team| self.rules.team_name(team));
                RuleKind::Choice([""].into_iter().chain(names).map(Into::into).collect())
            }
            Kind::Class => {
                let names = self.rules.classes.iter().map(|class| class.name.as_str());
                let names = names.filter(|name| !name.is_empty());
                RuleKind::Choice([""].into_iter().chain(names).map(Into::into).collect())
            }
            Kind::Sentence => RuleKind::Text,
            Kind::Name(_) | Kind::Loadout(_) | Kind::Choice(_) => RuleKind::Choice(kind.choices()),
            Kind::Text | Kind::NotBlank | Kind::FileInFolder | Kind::Word => RuleKind::Text,
            Kind::Clause(..) | Kind::Variable => RuleKind::Text,
            Kind::Color => RuleKind::Color,
            Kind::Table | Kind::Points | Kind::GameTraits => RuleKind::Table,
            &Kind::List(_, most) => RuleKind::List {
                len: written.as_array().map_or(0, |rows| rows.len()),
                most,
            },
        }
    }
}
