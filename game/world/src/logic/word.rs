//! One word of logic: how it is written, and the code behind it.

use muster_rules::logic::{Param, ParamKind, Signature, WordKind};

use super::Args;
use crate::{Actor, Authority, HookResult, Prefab};

/// What a word does.
#[derive(Clone, Copy, Debug)]
pub(super) enum Code {
    Event,
    Condition(fn(&Authority, &Args) -> bool),
    Action(fn(&mut Authority, &Args) -> HookResult),
    Number(fn(&mut Authority, &Args) -> f64),
    /// The three actions that steer the rest of a rule.
    Wait,
    Each,
    If,
}

/// One registration of a word.
#[derive(Clone, Debug)]
pub(super) struct Meaning {
    pub code: Code,
    pub params: Vec<Param>,
    /// The nodes that it is for; any, if there are no tests.
    node_tests: Vec<fn(&Prefab) -> bool>,
}

impl Meaning {
    pub fn applies_to(&self, prefab: &Prefab) -> bool {
        self.node_tests.is_empty() || self.node_tests.iter().any(|test| test(prefab))
    }
}

/// An event, a condition, an action or a number that designers can use in wires and rules.
///
/// ```
/// # use muster_world::*;
/// let launch = Word::action("launch", "Throws players into the air.", |ctx, args| {
///     for &player in args.players("who") {
///         if let Some(pawn) = ctx.pawn_of(player) {
///             ctx.set_velocity(pawn, Vec3::Y * args.number("speed") as f32);
///         }
///     }
///     Ok(())
/// });
/// let launch = launch.param(Param::players("who")).param(Param::number("speed").or("10"));
/// let game = Registry::new("bounce", "1.0").with_word(launch);
/// assert!(game.vocabulary().check(WordKind::Action, "launch red[alive] 20").is_ok());
/// ```
#[derive(Clone, Debug)]
pub struct Word {
    pub(super) signature: Signature,
    pub(super) meanings: Vec<Meaning>,
}

impl Word {
    /// Something that happens, which the game tells of with [`Authority::raise`].
    ///
    /// Its parameters let a designer narrow it, and say what it has. Nodes stand for the signal's node,
    /// the first players for its player and the second for its other, and a name or a choice for its name.
    pub fn event(name: &'static str, doc: impl Into<String>) -> Self {
        Self::new(WordKind::Event, name, doc, Code::Event)
    }

    /// Something that is so or not, usually of [`Args::player`].
    pub fn condition(
        name: &'static str,
        doc: impl Into<String>,
        holds: fn(&Authority, &Args) -> bool,
    ) -> Self {
        Self::new(WordKind::Condition, name, doc, Code::Condition(holds))
    }

    /// Something to do. An error stops the rest of the rule, and is reported once a round.
    pub fn action(
        name: &'static str,
        doc: impl Into<String>,
        run: fn(&mut Authority, &Args) -> HookResult,
    ) -> Self {
        Self::new(WordKind::Action, name, doc, Code::Action(run))
    }

    /// A number that is worked out. Its arguments are written in brackets: `health(player)`.
    pub fn number(
        name: &'static str,
        doc: impl Into<String>,
        value: fn(&mut Authority, &Args) -> f64,
    ) -> Self {
        Self::new(WordKind::Number, name, doc, Code::Number(value))
    }

    pub(super) fn new(
        kind: WordKind,
        name: &'static str,
        doc: impl Into<String>,
        code: Code,
    ) -> Self {
        Self {
            signature: Signature::new(kind, name, doc),
            meanings: vec![Meaning {
                code,
                params: Vec::new(),
                node_tests: Vec::new(),
            }],
        }
    }

    /// Adds a parameter, after those that it has.
    #[must_use]
    pub fn param(mut self, param: Param) -> Self {
        self.signature.params.push(param);
        (self.meanings.iter_mut()).for_each(|meaning| meaning.params.push(param));
        self
    }

    /// Says that it is for nodes with the part `A`. See [`of_nodes`](Self::of_nodes).
    #[must_use]
    pub fn of_part<A: Actor>(self) -> Self {
        self.of_nodes(Prefab::has_part::<A>)
    }

    /// Says that it is for nodes that pass `test`, or any earlier one. Its first parameter of nodes then
    /// holds only those, and the map check reports a clause that names no such node.
    #[must_use]
    pub fn of_nodes(mut self, test: fn(&Prefab) -> bool) -> Self {
        (self.meanings.iter_mut()).for_each(|meaning| meaning.node_tests.push(test));
        self
    }

    /// Says that it can give points, so that a score goal which only it reaches is no flaw.
    #[must_use]
    pub fn scoring(mut self) -> Self {
        self.signature.is_scoring = true;
        self
    }

    /// Says that it can end a round, so that rules which only it ends have no flaw.
    #[must_use]
    pub fn deciding(mut self) -> Self {
        self.signature.is_deciding = true;
        self
    }

    /// Where it can stand.
    pub fn kind(&self) -> WordKind {
        self.signature.kind
    }

    /// How it is spelled.
    pub fn name(&self) -> &'static str {
        self.signature.name
    }

    /// What it means.
    pub fn doc(&self) -> &str {
        &self.signature.doc
    }

    /// What follows it.
    pub fn params(&self) -> &[Param] {
        &self.signature.params
    }

    /// How it is written: `open [DOORS]`.
    pub fn usage(&self) -> String {
        self.signature.usage()
    }

    /// Whether it happens to nodes, or is done to them or asked of them.
    pub fn is_of_nodes(&self) -> bool {
        self.node_param().is_some()
    }

    /// Whether a node made from `prefab` can raise it, or takes it. Any can, unless the word says otherwise.
    pub fn applies_to(&self, prefab: &Prefab) -> bool {
        (self.meanings.iter()).any(|meaning| meaning.applies_to(prefab))
    }

    /// The position of the parameter that holds the nodes which it is for.
    pub(super) fn node_param(&self) -> Option<usize> {
        let mut params = self.params().iter();
        params.position(|param| param.kind == ParamKind::Nodes)
    }

    /// Whether one clause can serve both: the parameters that they share are of the same kinds.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let mut shared = self.params().iter().zip(other.params());
        shared.all(|(own, other)| own.kind == other.kind)
    }

    /// Takes on the meanings of another word of the same name.
    pub(super) fn absorb(&mut self, other: Self) {
        let (own, added) = (&mut self.signature, other.signature);
        for (at, param) in added.params.into_iter().enumerate() {
            match own.params.get_mut(at) {
                Some(shared) => shared.default = shared.default.or(param.default),
                None => own.params.push(param),
            }
        }
        if !own.doc.contains(&added.doc) {
            own.doc = format!("{} {}", own.doc, added.doc);
        }
        own.is_scoring |= added.is_scoring;
        own.is_deciding |= added.is_deciding;
        self.meanings.extend(other.meanings);
    }
}
