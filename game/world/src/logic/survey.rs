//! What a map's wires and a game type's rules would do, worked out without playing: for the map check.

use std::collections::BTreeSet;

use muster_rules::{
    logic::{ClauseError, Referent, Term, WordKind, clauses_of},
    rules::Rules,
    teams::Team,
};

use super::{
    Origin, Vocabulary,
    program::{Source, node_with},
};
use crate::{Map, PrefabId};

/// Why a clause cannot work on a map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LogicFault {
    /// It is not a clause.
    #[error(transparent)]
    Unreadable(ClauseError),
    /// No node or prefab has this tag.
    #[error("No node is tagged `{0}`.")]
    MissingTag(String),
    /// The map cannot spawn a prefab of this name.
    #[error(
        "The map has no prefab named `{0}` that can be spawned. One with an objective or several bodies can only be placed. For something to collect, spawn a pickup, or a prefab with a tag and `remove` it when a player is `near`."
    )]
    MissingPrefab(String),
    /// The wire's target is not in the map.
    #[error("Its target is not in the map.")]
    MissingTarget,
    /// None of the nodes that it names can raise it, or takes it.
    #[error("It is not for any of the nodes that it names.")]
    NotApplicable,
    /// It is in a wire, and names a team by neither its usual name nor the game type's.
    #[error("No team is called `{0}`. A player's tag is written `#{0}`, and a node's `@{0}`.")]
    UnknownTeam(String),
}

/// One clause of a wire or a rule, and the nodes that it reaches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogicUse {
    /// The wire or the rule.
    pub origin: Origin,
    /// Where it is in that: `rules.logic[0].do[1]`, `wires[2].when`.
    pub key: String,
    /// Whether it is an event, a condition or an action.
    pub kind: WordKind,
    /// Its word; empty for a comparison, and for what cannot be read.
    pub word: String,
    /// The names among that word's arguments, such as a signal's or a prefab's.
    pub names: Vec<String>,
    /// The tags of nodes, anywhere in it.
    pub tags: Vec<String>,
    /// The nodes that its word is for, of those that it names.
    pub nodes: Vec<PrefabId>,
    /// What is wrong with it.
    pub fault: Option<LogicFault>,
}

/// Every clause of the map's wires, and then of the rules, in order.
pub fn survey_logic(vocabulary: &Vocabulary, map: &Map, rules: Option<&Rules>) -> Vec<LogicUse> {
    let mut uses = Vec::new();
    for source in Source::all(map, rules) {
        let own = match source.origin {
            Origin::Wire { node, .. } => Some(vec![node]),
            Origin::Rule(_) => None,
        };
        let key = source.wire.and_then(|wire| wire.target);
        let target = key.map(|key| Vec::from_iter(node_with(map, key)));
        let mut survey = Survey {
            vocabulary,
            map,
            is_target_missing: target.as_ref().is_some_and(Vec::is_empty),
            target: target.or(own.clone()),
            node: own,
        };
        for (kind, key, text) in source.clauses {
            let mut found = LogicUse {
                origin: source.origin,
                key,
                kind,
                word: String::new(),
                names: Vec::new(),
                tags: Vec::new(),
                nodes: Vec::new(),
                fault: None,
            };
            found.fault = match vocabulary.read(kind, text) {
                Ok(term) => {
                    let team = source.wire.and_then(|_| unknown_team(&term, rules));
                    let prefab = missing_prefabs_in(&term, vocabulary, map).pop();
                    let prefab = prefab.map(LogicFault::MissingPrefab);
                    survey.clause(&term, &mut found).or(prefab).or(team)
                }
                Err(cause) => Some(LogicFault::Unreadable(cause)),
            };
            uses.push(found);
        }
    }
    uses
}

/// The prefab that logic spawns by this name. A placed actor's is its own.
pub(super) fn spawnable(map: &Map, name: &str) -> Option<PrefabId> {
    let mut all = (0..=u16::MAX).map(PrefabId).zip(&map.prefabs);
    let is_placed = |id| map.placed.iter().any(|&(placed, _)| placed == id);
    let found = all.find(|&(id, it)| it.name().eq_ignore_ascii_case(name) && !is_placed(id));
    found.map(|(id, _)| id)
}

/// The prefabs that Muster's own words name in the rules, and that the map cannot spawn.
pub(crate) fn missing_prefabs(map: &Map, rules: &Rules) -> BTreeSet<String> {
    let vocabulary = Vocabulary::default();
    let clauses = rules.logic.iter().flat_map(clauses_of);
    let terms = clauses.filter_map(|(kind, _, text)| vocabulary.read(kind, text).ok());
    let names = terms.flat_map(|term| missing_prefabs_in(&term, &vocabulary, map));
    names.collect()
}

fn missing_prefabs_in(term: &Term, vocabulary: &Vocabulary, map: &Map) -> Vec<String> {
    let names = term.names_of(Referent::Prefab, vocabulary.signatures());
    let missing = names
        .into_iter()
        .filter(|name| spawnable(map, name).is_none());
    missing.map(str::to_owned).collect()
}

/// The way through one wire or rule.
struct Survey<'a> {
    vocabulary: &'a Vocabulary,
    map: &'a Map,
    /// What `node` may stand for; `None` for any node.
    node: Option<Vec<PrefabId>>,
    target: Option<Vec<PrefabId>>,
    is_target_missing: bool,
}

impl Survey<'_> {
    fn clause(&mut self, term: &Term, found: &mut LogicUse) -> Option<LogicFault> {
        for term in term.all() {
            if let Term::NodeTag(tag) = term {
                found.tags.push(tag.clone());
            }
        }
        let is_missing = |tag: &&String| self.named(&Term::NodeTag((*tag).clone())).is_empty();
        let missing = found.tags.iter().find(is_missing).cloned();
        let is_applicable = match term {
            Term::Not(inner) => self.word(inner, found),
            _ => self.word(term, found),
        };
        match missing {
            Some(tag) => Some(LogicFault::MissingTag(tag)),
            None if found.kind == WordKind::Action && self.is_target_missing => {
                Some(LogicFault::MissingTarget)
            }
            None => (!is_applicable).then_some(LogicFault::NotApplicable),
        }
    }

    /// Notes a word and its nodes, and tells whether it can work.
    fn word(&mut self, term: &Term, found: &mut LogicUse) -> bool {
        let Term::Word(word, args) = term else {
            return true;
        };
        let word = self.vocabulary.word(*word);
        found.word = word.name().into();
        for arg in args {
            match arg {
                Term::Name(name) => found.names.push(name.clone()),
                _ if word.name() == "each" && arg.is_nodes() => {
                    self.node = Some(self.named(arg));
                    self.target.clone_from(&self.node);
                }
                _ => {}
            }
        }
        let Some(at) = word.node_param() else {
            return true;
        };
        let named = self.named(args.get(at).unwrap_or(&Term::Node));
        let takes = |&&id: &&PrefabId| self.map.prefab(id).is_some_and(|it| word.applies_to(it));
        found.nodes = named.iter().filter(takes).copied().collect();
        if found.kind == WordKind::Event && !found.nodes.is_empty() {
            self.node = Some(found.nodes.clone());
            self.target.get_or_insert_with(|| found.nodes.clone());
        }
        // With nothing named, the fault is an earlier clause's.
        !found.nodes.is_empty() || named.is_empty() && found.kind != WordKind::Event
    }

    /// The nodes that a term may stand for.
    fn named(&self, term: &Term) -> Vec<PrefabId> {
        let nodes = |tag: Option<&str>| {
            let all = (0..=u16::MAX).map(PrefabId).zip(&self.map.prefabs);
            let all = all.filter_map(|(id, prefab)| Some((id, prefab.logic()?)));
            let meant = all.filter(|(_, node)| tag.is_none_or(|tag| node.has_tag(tag)));
            meant.map(|(id, _)| id).collect()
        };
        match term {
            Term::NodeTag(tag) => nodes(Some(tag)),
            Term::Node => self.node.clone().unwrap_or_else(|| nodes(None)),
            Term::Target => self.target.clone().unwrap_or_else(|| nodes(None)),
            Term::Filter(pair) => self.named(&pair[0]),
            _ => Vec::new(),
        }
    }
}

fn unknown_team(term: &Term, rules: Option<&Rules>) -> Option<LogicFault> {
    let is_known = |name: &str| {
        (0..8).any(|team| Team(team).name().eq_ignore_ascii_case(name))
            || rules.is_some_and(|rules| rules.team_named(name).is_some())
    };
    term.all().into_iter().find_map(|term| match term {
        Term::Team(name) | Term::Side(name) if !is_known(name) => {
            Some(LogicFault::UnknownTeam(name.clone()))
        }
        _ => None,
    })
}
