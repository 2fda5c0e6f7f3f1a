//! Logic as data: the rules of a game type, and the grammar of the clauses in them and in a map's wires.
//!
//! A clause is a line of text, so files, options, forms and the wire need no new kind of value. It is
//! read against a list of [`Signature`]s into a [`Term`]; what the words do is up to the match.

mod cursor;
mod flaws;
mod parse;
mod rule;
mod signature;
mod term;
mod typos;

pub(crate) use self::cursor::check_text;
pub use self::{
    cursor::{ClauseError, MAX_CLAUSE_LENGTH},
    parse::read_clause,
    rule::{LogicRule, VariableRule, clauses_of, node_tags_of},
    signature::{Param, ParamKind, Referent, Signature, WordKind},
    term::{Operator, Term},
};
pub(crate) use self::{
    flaws::{Powers, flaws},
    rule::{MAX_CLAUSES, MAX_RULES, MAX_VARIABLES, is_variable},
};
