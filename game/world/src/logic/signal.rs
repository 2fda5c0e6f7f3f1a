//! An event on its way to logic, and the record of what it set off.

use std::fmt;

use glam::Vec3;
use muster_rules::player::PlayerIndex;
use serde::{Deserialize, Serialize};

use super::{
    NodeKey,
    args::{Focus, Scope},
};
use crate::ActorId;

/// One occurrence of an event, for [`Authority::raise`](crate::Authority::raise).
#[derive(Clone, Debug)]
pub struct Signal {
    pub(super) event: &'static str,
    pub(super) scope: Scope,
    pub(super) name: String,
}

impl Signal {
    /// An occurrence of the [event](super::Word::event) with this name.
    pub fn new(event: &'static str) -> Self {
        Self {
            event,
            scope: Scope::default(),
            name: String::new(),
        }
    }

    /// The node that it happened to.
    #[must_use]
    pub fn node(mut self, node: impl Into<Option<ActorId>>) -> Self {
        self.scope.node = node.into();
        self
    }

    /// The player that it is about.
    #[must_use]
    pub fn player(mut self, player: impl Into<Option<PlayerIndex>>) -> Self {
        self.scope.player = player.into();
        self
    }

    /// A second player, such as a killer.
    #[must_use]
    pub fn other(mut self, other: impl Into<Option<PlayerIndex>>) -> Self {
        self.scope.other = other.into();
        self
    }

    /// A word that tells it from others of its kind, such as a tag or a cause of death.
    #[must_use]
    pub fn name(mut self, name: impl AsRef<str>) -> Self {
        self.name = name.as_ref().to_lowercase();
        self
    }

    /// How much of it there was, such as damage or points. Rules read it as `amount()`.
    #[must_use]
    pub fn amount(mut self, amount: impl Into<f64>) -> Self {
        self.scope.amount = amount.into();
        self
    }

    /// Where it happened, if that is not where its player is, or else its node.
    #[must_use]
    pub fn at(mut self, position: Vec3) -> Self {
        self.scope.focus = Focus::Point(position);
        self
    }
}

/// One action that a wire or a rule has taken. It displays as a line for a log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fired {
    /// The wire or the rule, in words: ``wire 1 of `Button` ``, `rule 2`.
    pub origin: String,
    /// For a wire, its node and its position in that node's list, from 0.
    pub wire: Option<(NodeKey, usize)>,
    /// The event, as it was written.
    #[serde(rename = "when")] // In the match log, `event` is the kind of line.
    pub event: String,
    /// The action, as it was written.
    pub action: String,
    /// The name of the node that `target` stood for.
    pub target: Option<String>,
    /// The player that it was about.
    pub player: Option<PlayerIndex>,
}

impl fmt::Display for Fired {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} -> {}", self.origin, self.event, self.action)?;
        if let Some(target) = &self.target {
            write!(f, ", target `{target}`")?;
        }
        (self.player.iter()).try_for_each(|player| write!(f, ", player {player}"))
    }
}
