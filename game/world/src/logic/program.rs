//! A map's wires and a game type's rules, compiled into the one form that is run.

use std::collections::BTreeMap;

use muster_rules::{
    logic::{ClauseError, Term, WordKind, clauses_of},
    rules::Rules,
};

use super::{NodeKey, Vocabulary, Wire};
use crate::{Map, PrefabId};

/// Where a piece of logic is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Origin {
    /// In the game type's rule at this position, from 0.
    Rule(usize),
    /// In a wire of the map.
    Wire {
        /// The node that has it.
        node: PrefabId,
        /// Its position in that node's list, from 0.
        index: usize,
    },
}

/// A wire or a rule, as it is written.
pub(super) struct Source<'a> {
    pub origin: Origin,
    pub title: String,
    pub wire: Option<&'a Wire>,
    /// Those that are not blank, in order, each with its key.
    pub clauses: Vec<(WordKind, String, &'a str)>,
}

impl<'a> Source<'a> {
    /// The wires in the scene's order, and then the rules.
    pub fn all(map: &'a Map, rules: Option<&'a Rules>) -> Vec<Self> {
        let mut all = Vec::new();
        for (node, prefab) in (0..=u16::MAX).map(PrefabId).zip(&map.prefabs) {
            let wires = prefab.logic().into_iter().flat_map(|logic| &logic.wires);
            all.extend(wires.enumerate().map(|(index, wire)| {
                let mut clauses = vec![(WordKind::Event, "when", &wire.event)];
                clauses.extend((wire.conditions.iter()).map(|it| (WordKind::Condition, "if", it)));
                clauses.push((WordKind::Action, "do", &wire.action));
                clauses.retain(|(.., text)| !text.trim().is_empty());
                let keyed = |(kind, key, text): (_, _, &'a String)| {
                    (kind, format!("wires[{index}].{key}"), text.as_str())
                };
                Self {
                    origin: Origin::Wire { node, index },
                    title: format!("wire {} of `{}`", index + 1, prefab.name()),
                    wire: Some(wire),
                    clauses: clauses.into_iter().map(keyed).collect(),
                }
            }));
        }
        for (at, rule) in rules.into_iter().flat_map(|it| &it.logic).enumerate() {
            let keyed = |(kind, key, text)| (kind, format!("rules.logic[{at}].{key}"), text);
            all.push(Self {
                origin: Origin::Rule(at),
                title: format!("rule {}", at + 1),
                wire: None,
                clauses: clauses_of(rule).map(keyed).collect(),
            });
        }
        all
    }
}

/// The prefab of the node that wires call `key`.
pub(super) fn node_with(map: &Map, key: NodeKey) -> Option<PrefabId> {
    let mut prefabs = (0..=u16::MAX).map(PrefabId).zip(&map.prefabs);
    let found = prefabs.find(|(_, it)| it.logic().is_some_and(|node| node.key == Some(key)));
    found.map(|(id, _)| id)
}

/// What a wire acts on.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    Itself,
    /// The placed actor of this prefab; `None` where the game type leaves it out of the map.
    Other(Option<PrefabId>),
}

/// One line of what a routine does.
pub(super) enum Step {
    /// Ends it, unless this holds.
    Check(Term),
    Delay(f32),
    /// An action as it was written, and its word and arguments.
    Act(String, usize, Vec<Term>),
}

/// A wire or a rule, ready to run.
pub(super) struct Routine {
    pub origin: Origin,
    pub title: String,
    pub aim: Aim,
    pub event_text: String,
    pub event: usize,
    pub filters: Vec<Term>,
    pub steps: Vec<Step>,
}

impl Routine {
    /// `None` for one that has no event.
    fn compile(
        source: &Source<'_>,
        vocabulary: &Vocabulary,
        map: &Map,
    ) -> Result<Option<Self>, (String, ClauseError)> {
        let (mut event, mut steps) = (None, Vec::new());
        let delay = source.wire.map(|wire| wire.delay_seconds);
        for &(kind, _, text) in &source.clauses {
            let term = vocabulary.read(kind, text);
            match (kind, term.map_err(|cause| (text.to_owned(), cause))?) {
                (WordKind::Event, Term::Word(word, args)) => event = Some((text, word, args)),
                (WordKind::Action, Term::Word(word, args)) => {
                    steps.extend(delay.filter(|&seconds| seconds > 0.0).map(Step::Delay));
                    steps.push(Step::Act(text.into(), word, args));
                }
                (_, condition) => steps.push(Step::Check(condition)),
            }
        }
        let target = source.wire.and_then(|wire| wire.target);
        Ok(event.map(|(text, event, filters)| Self {
            origin: source.origin,
            title: source.title.clone(),
            aim: target.map_or(Aim::Itself, |key| Aim::Other(node_with(map, key))),
            event_text: text.into(),
            event,
            filters,
            steps,
        }))
    }
}

/// All the logic of one match.
#[derive(Default)]
pub(super) struct Program {
    pub vocabulary: Vocabulary,
    pub routines: Vec<Routine>,
    /// By event: the routines that hear it only from nodes of one prefab, and under `None` the rest.
    listeners: BTreeMap<&'static str, BTreeMap<Option<PrefabId>, Vec<usize>>>,
}

impl Program {
    /// The program, and a line for each wire or rule that had to be left out of it.
    pub fn compile(vocabulary: &Vocabulary, map: &Map, rules: &Rules) -> (Self, Vec<String>) {
        let mut program = Self {
            vocabulary: vocabulary.clone(),
            ..Self::default()
        };
        let mut warnings = Vec::new();
        for source in Source::all(map, Some(rules)) {
            match Routine::compile(&source, vocabulary, map) {
                Ok(Some(routine)) => program.add(routine),
                Ok(None) => warnings.push(format!("{} has no event, and never runs", source.title)),
                Err((text, cause)) => warnings.push(format!(
                    "{} is left out, because of \"{}\". {cause}",
                    source.title,
                    muster_rules::player::plain_text(&text, 80),
                )),
            }
        }
        (program, warnings)
    }

    fn add(&mut self, routine: Routine) {
        let event = self.vocabulary.word(routine.event);
        // A wire that names other nodes listens to those.
        let is_own = event
            .node_param()
            .is_some_and(|at| matches!(routine.filters.get(at), None | Some(Term::Node)));
        let from = match routine.origin {
            Origin::Wire { node, .. } if is_own => Some(node),
            _ => None,
        };
        let listeners = self.listeners.entry(event.name()).or_default();
        listeners.entry(from).or_default().push(self.routines.len());
        self.routines.push(routine);
    }

    /// The routines that hear `event` only from nodes made from a prefab, or with `None` from anywhere.
    pub fn listeners(&self, event: &str, from: Option<PrefabId>) -> &[usize] {
        let all = self.listeners.get(event).and_then(|all| all.get(&from));
        all.map_or(&[], Vec::as_slice)
    }
}
