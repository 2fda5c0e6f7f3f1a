//! The rules of a match as plain values, and the one description of them that files, options and forms share.
//!
//! [`Rules`] holds what every game has, and [`GameRules`] what one game adds. A [`RuleSchema`] reads
//! their fields by reflection, so a rule's name, type, range and tooltip are written once, on its field.

mod assignment;
mod description;
mod fault;
mod form;
mod game_rules;
mod kind;
mod labels;
mod number;
mod read;
mod reference;
mod rows;
mod safest;
mod schema;
mod spelling;
mod standard;
mod table;
mod write;

pub use description::{Difference, RuleEntry, RuleKind};
pub use fault::{Problem, RuleError, RuleFault};
pub use form::{GameRulesForm, sealed_form};
pub use game_rules::GameRules;
pub use labels::flaw_in_labels;
pub use safest::SafestWeights;
pub use schema::RuleSchema;
pub use standard::{Rules, Tie};
pub use table::{RuleTable, RuleTypes};

pub(crate) use fault::excerpt;
pub(crate) use read::{Reader, line_at};
pub(crate) use spelling::{did_you_mean, nearest};
pub(crate) use write::{same, to_table};
