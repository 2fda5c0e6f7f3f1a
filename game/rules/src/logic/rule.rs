//! The `[[rules.logic]]` and `[[rules.variables]]` tables.

use fyrox_core::{reflect::prelude::*, uuid_provider, visitor::prelude::*};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{
    WordKind, check_text,
    cursor::{Cursor, is_name},
};
use crate::parts::bounded;

pub(crate) const MAX_RULES: usize = 64;
/// In one `if`, or one `do`.
pub(crate) const MAX_CLAUSES: usize = 16;
pub(crate) const MAX_VARIABLES: usize = 16;

/// One `[[rules.logic]]` table: when something happens, if some things are so, do these.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct LogicRule {
    /// The event that sets it off, such as "enters @exit".
    #[reflect(tag = "event")]
    #[serde(deserialize_with = "clause")]
    pub when: String,

    /// What must all be so, such as "tagged vip" or "player.laps >= 3".
    #[reflect(name = "if", display_name = "If", tag = "condition")]
    #[serde(deserialize_with = "clauses")]
    pub conditions: Vec<String>,

    /// What is done, in order, such as "score team 1".
    #[reflect(name = "do", display_name = "Do", tag = "action")]
    #[serde(deserialize_with = "clauses")]
    pub actions: Vec<String>,
}

uuid_provider!(LogicRule = "3b7e90c4-52d1-4f68-a3c9-e1846d07b5f2");

/// One `[[rules.variables]]` table. A variable needs one only to be shown, or to outlast a round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct VariableRule {
    /// Whose it is and what it is called: "match.wave", "team.stock" or "player.laps".
    #[reflect(tag = "variable")]
    #[serde(deserialize_with = "clause")]
    pub name: String,

    /// What players see it called, in the HUD and for a player's also on the scoreboard. Empty: it is not shown.
    #[reflect(tag = "word")]
    #[serde(deserialize_with = "bounded::word")]
    pub label: String,

    /// Whether it keeps its value from one round to the next.
    pub keep: bool,
}

uuid_provider!(VariableRule = "c95a1f38-7d04-4e2b-8b67-20f3ad9c41e6");

/// Whether `text` can be the name in a [`VariableRule`].
pub(crate) fn is_variable(text: &str) -> bool {
    text.split_once('.')
        .is_some_and(|(of, name)| ["match", "team", "player"].contains(&of) && is_name(name))
}

/// Each clause of a rule that is not blank, in order, with its kind and its key within the rule.
pub fn clauses_of(rule: &LogicRule) -> impl Iterator<Item = (WordKind, String, &str)> {
    let lists = [
        (WordKind::Condition, "if", &rule.conditions),
        (WordKind::Action, "do", &rule.actions),
    ];
    let listed = lists.into_iter().flat_map(|(kind, key, list)| {
        let rows = list.iter().enumerate();
        rows.map(move |(at, text)| (kind, format!("{key}[{at}]"), text.as_str()))
    });
    let when = (WordKind::Event, "when".to_owned(), rule.when.as_str());
    let all = [when].into_iter().chain(listed);
    all.filter(|(.., text)| !text.trim().is_empty())
}

/// The tags of nodes that a rule names, in lower case. It needs no list of words.
pub fn node_tags_of(rule: &LogicRule) -> Vec<String> {
    let mut tags = Vec::new();
    for (.., text) in clauses_of(rule) {
        let mut at = Cursor(text);
        while let Ok(quoted) = at.quoted() {
            if at.sign("@") {
                tags.extend(at.name().ok().flatten());
            } else if quoted.is_none() {
                let mut letters = at.0.chars();
                let Some(_) = letters.next() else { break };
                at.0 = letters.as_str();
            }
        }
    }
    tags
}

fn clause<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let text = String::deserialize(from)?;
    check_text(&text).map_err(D::Error::custom)?;
    Ok(text)
}

fn clauses<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let list = bounded::list::<_, String, MAX_CLAUSES>(from)?;
    let checked = list.iter().try_for_each(|text| check_text(text));
    checked.map_err(D::Error::custom)?;
    Ok(list)
}
