//! A clause once it has been read.

use super::{Param, Referent, Signature};

/// What stands between two numbers, or two conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Or,
}

/// A clause, or a part of one. Reading has checked that each part is of the kind that its place needs.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// A word, by its position in the list that it was read against, and its arguments.
    Word(usize, Vec<Term>),
    /// `3`.
    Number(f64),
    /// `vip`, in lower case.
    Name(String),
    /// `'{player} wins'`: the text, and each of its blanks as written and as read.
    Text(String, Vec<(String, Term)>),
    /// `player.laps`: whose it is, and its name.
    Variable(Box<Term>, String),
    /// `a + b`, `a < b` or `a or b`.
    Operation(Operator, Box<[Term; 2]>),
    /// `not alive`.
    Not(Box<Term>),
    /// `red[alive]`: some players or nodes, and what each must meet.
    Filter(Box<[Term; 2]>),
    /// `player`.
    Player,
    /// `other`.
    Other,
    /// `everyone`.
    Everyone,
    /// `nobody`.
    Nobody,
    /// `#vip`.
    PlayerTag(String),
    /// `red`.
    Team(String),
    /// `side(red)`.
    Side(String),
    /// `team(other)`.
    TeamOf(Box<Term>),
    /// `opponents(other)`.
    OpponentsOf(Box<Term>),
    /// `node`.
    Node,
    /// `target`.
    Target,
    /// `@gate`.
    NodeTag(String),
    /// `here`.
    Here,
    /// `match`, which only has variables.
    Match,
}

impl Term {
    /// The terms directly within this one.
    pub fn parts(&self) -> Vec<&Term> {
        match self {
            Self::Word(_, args) => args.iter().collect(),
            Self::Text(_, blanks) => blanks.iter().map(|(_, term)| term).collect(),
            Self::Operation(_, pair) | Self::Filter(pair) => pair.iter().collect(),
            Self::Variable(one, _)
            | Self::Not(one)
            | Self::TeamOf(one)
            | Self::OpponentsOf(one) => {
                vec![one]
            }
            _ => Vec::new(),
        }
    }

    /// This term and all within it, the outer before the inner.
    pub fn all(&self) -> Vec<&Term> {
        let inner = self.parts().into_iter().flat_map(Self::all);
        [self].into_iter().chain(inner).collect()
    }

    /// Every argument within it, with its parameter. `words` are those that it was read against.
    pub(super) fn arguments(&self, words: &[Signature]) -> Vec<(Param, &Term)> {
        let mut found = Vec::new();
        for term in self.all() {
            if let Self::Word(word, args) = term {
                found.extend(words[*word].params.iter().copied().zip(args));
            }
        }
        found
    }

    /// The names within it that stand for `referent`. `words` are those that it was read against.
    pub fn names_of(&self, referent: Referent, words: &[Signature]) -> Vec<&str> {
        let mut names = Vec::new();
        for (param, argument) in self.arguments(words) {
            match argument {
                Self::Name(name) if param.referent == Some(referent) => names.push(name.as_str()),
                _ => {}
            }
        }
        names
    }

    /// Whether it stands for nodes.
    pub fn is_nodes(&self) -> bool {
        match self {
            Self::Filter(pair) => pair[0].is_nodes(),
            _ => matches!(self, Self::Node | Self::Target | Self::NodeTag(_)),
        }
    }
}
