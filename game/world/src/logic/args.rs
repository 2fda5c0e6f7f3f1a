//! What a word's code is given: its arguments, worked out, and whom the rule is about.

use glam::Vec3;
use muster_rules::{player::PlayerIndex, teams::Team};
use muster_space::Transform;

use super::{Audience, Holder, Phrase};
use crate::ActorId;

/// What `here` stands for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Focus {
    /// The player's pawn; or with no player, the node.
    #[default]
    Player,
    Node,
    Point(Vec3),
}

/// Whom and what a running rule is about.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scope {
    pub player: Option<PlayerIndex>,
    pub other: Option<PlayerIndex>,
    pub node: Option<ActorId>,
    pub target: Option<ActorId>,
    pub focus: Focus,
    pub amount: f64,
}

impl Scope {
    pub fn about_player(self, player: PlayerIndex) -> Self {
        Self {
            player: Some(player),
            other: self.player,
            focus: Focus::Player,
            ..self
        }
    }

    pub fn about_node(self, node: ActorId) -> Self {
        Self {
            node: Some(node),
            target: Some(node),
            focus: Focus::Node,
            ..self
        }
    }

    pub fn forget(&mut self, gone: PlayerIndex) {
        self.player.take_if(|player| *player == gone);
        self.other.take_if(|player| *player == gone);
    }
}

/// Some players or nodes.
#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    pub players: Vec<PlayerIndex>,
    /// Only where whole teams were named.
    pub teams: Vec<Team>,
    pub is_everyone: bool,
    pub nodes: Vec<ActorId>,
    pub places: Vec<Transform>,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Group(Group),
    Number(f64),
    Name(String),
    Text(Phrase),
    Variable(Vec<Holder>, String),
    Truth(bool),
}

/// The arguments of one use of a [`Word`](super::Word), by the names of its parameters. Asking for a
/// name or a kind that the word does not have gives nothing, or 0.
#[derive(Clone, Debug)]
pub struct Args {
    pub(super) scope: Scope,
    pub(super) values: Vec<(&'static str, Value)>,
}

impl Args {
    /// The player whom the rule is about.
    pub fn player(&self) -> Option<PlayerIndex> {
        self.scope.player
    }

    /// The second player, such as a killer.
    pub fn other(&self) -> Option<PlayerIndex> {
        self.scope.other
    }

    /// The node that the rule is about.
    pub fn node(&self) -> Option<ActorId> {
        self.scope.node
    }

    /// The players, in index order. Spectators are never among them.
    pub fn players(&self, param: &str) -> &[PlayerIndex] {
        self.group(param).map_or(&[], |group| &group.players)
    }

    /// The teams, where whole teams were named, even if they have no players.
    pub fn teams(&self, param: &str) -> &[Team] {
        self.group(param).map_or(&[], |group| &group.teams)
    }

    /// The players as something that lasts: whoever joins a team that was named is among them too.
    pub fn audience(&self, param: &str) -> Audience {
        match self.group(param) {
            Some(group) if group.is_everyone => Audience::Everyone,
            Some(group) if !group.teams.is_empty() => Audience::Teams(group.teams.clone()),
            _ => Audience::Players(self.players(param).to_vec()),
        }
    }

    /// The nodes.
    pub fn nodes(&self, param: &str) -> &[ActorId] {
        self.group(param).map_or(&[], |group| &group.nodes)
    }

    /// Where the nodes are, or the pawns of those players who have one.
    pub fn places(&self, param: &str) -> &[Transform] {
        self.group(param).map_or(&[], |group| &group.places)
    }

    /// The number, which is within a thousand million of 0.
    pub fn number(&self, param: &str) -> f64 {
        match self.value(param) {
            Some(Value::Number(number)) => *number,
            _ => 0.0,
        }
    }

    /// The name or the choice, in lower case.
    pub fn name(&self, param: &str) -> &str {
        match self.value(param) {
            Some(Value::Name(name)) => name,
            _ => "",
        }
    }

    /// The text, with its blanks worked out.
    pub fn text(&self, param: &str) -> Phrase {
        match self.value(param) {
            Some(Value::Text(text)) => text.clone(),
            _ => Phrase::default(),
        }
    }

    /// Whose the variable is, and its name. `#vip.lives` has a holder for each player with the tag.
    pub fn variable(&self, param: &str) -> (&[Holder], &str) {
        match self.value(param) {
            Some(Value::Variable(holders, name)) => (holders, name),
            _ => (&[], ""),
        }
    }

    /// Whether the condition holds.
    pub fn holds(&self, param: &str) -> bool {
        matches!(self.value(param), Some(Value::Truth(true)))
    }

    fn value(&self, param: &str) -> Option<&Value> {
        let found = self.values.iter().find(|(name, _)| *name == param);
        found.map(|(_, value)| value)
    }

    fn group(&self, param: &str) -> Option<&Group> {
        match self.value(param)? {
            Value::Group(group) => Some(group),
            _ => None,
        }
    }
}
