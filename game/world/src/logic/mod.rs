//! Logic: one vocabulary of events, conditions and actions, for a map's wires and a game type's rules.
//!
//! Both are compiled into routines as a match opens, and one interpreter runs them on the server. What
//! players can see of it is on the board, which is part of the game state.

mod args;
mod board;
mod counter;
mod evaluate;
mod interpreter;
mod node;
mod phrase;
mod program;
mod reference;
mod signal;
mod survey;
mod timer;
mod vocabulary;
mod watchdog;
mod word;
mod words;

pub use self::{
    args::Args,
    board::{Audience, Banner, Cue, Holder, Marked, Marker, TooManyVariables},
    counter::Counter,
    node::{LogicNode, NodeKey, NodeState, Wire},
    phrase::Phrase,
    program::Origin,
    signal::{Fired, Signal},
    survey::{LogicFault, LogicUse, survey_logic},
    timer::Timer,
    vocabulary::Vocabulary,
    word::Word,
};
pub(crate) use self::{
    board::{Board, BoardChanges},
    interpreter::Interpreter,
    survey::missing_prefabs,
};
