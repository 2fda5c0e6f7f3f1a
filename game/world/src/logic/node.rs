//! The part that lets logic reach an actor: its tags and its wires.

use muster_rules::teams::Team;

use crate::{Actor, ActorId, Authority, Replicate, World};

/// What a wire calls its target by: any number that no other node of the map has.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct NodeKey(pub u32);

/// On this event, if these conditions hold, do that to this node, after this delay.
///
/// It hears the events of its own node, and those that happen to no node, such as `round_begins`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Wire {
    /// The event, as a clause: `uses`.
    pub event: String,
    /// What must all be so when it happens.
    pub conditions: Vec<String>,
    /// The action, as a clause: `open`.
    pub action: String,
    /// What `target` stands for; `None` for the wire's own node.
    pub target: Option<NodeKey>,
    /// Seconds from the event to the action.
    pub delay_seconds: f32,
}

impl Wire {
    /// One that acts on its own node, at once.
    pub fn new(event: impl Into<String>, action: impl Into<String>) -> Self {
        Self {
            event: event.into(),
            action: action.into(),
            ..Self::default()
        }
    }

    /// The same, acting on another node.
    #[must_use]
    pub fn to(mut self, target: NodeKey) -> Self {
        self.target = Some(target);
        self
    }

    /// The same, after a delay.
    #[must_use]
    pub fn after(mut self, seconds: f32) -> Self {
        self.delay_seconds = seconds;
        self
    }

    /// The same, with one more condition.
    #[must_use]
    pub fn only_if(mut self, condition: impl Into<String>) -> Self {
        self.conditions.push(condition.into());
        self
    }
}

/// The part that makes an actor a node, which wires and rules can reach. A prefab has at most one.
///
/// ```
/// # use muster_world::*;
/// let alarm = LogicNode::new().tag("alarm").wire(Wire::new("rings", "message 'Time!'"));
/// let clock = Prefab::new("Clock").with(alarm).with(Timer::new(30.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LogicNode {
    /// What wires call it.
    pub key: Option<NodeKey>,
    /// What rules call it, in any letter case.
    pub tags: Vec<String>,
    /// What it does, in order.
    pub wires: Vec<Wire>,
    /// Whether it is disabled as each round begins.
    pub starts_disabled: bool,
    /// The side of the map that it is on, whose team is `team(node)`.
    pub side: Option<Team>,
}

impl LogicNode {
    /// One with no key, tags or wires.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, which wires call by `key`.
    #[must_use]
    pub fn key(mut self, key: NodeKey) -> Self {
        self.key = Some(key);
        self
    }

    /// The same, with one more tag.
    #[must_use]
    pub fn tag(mut self, tag: impl Into<String>) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// The same, with one more wire.
    #[must_use]
    pub fn wire(mut self, wire: Wire) -> Self {
        self.wires.push(wire);
        self
    }

    /// The same, disabled or not as each round begins.
    #[must_use]
    pub fn disabled(mut self, starts_disabled: bool) -> Self {
        self.starts_disabled = starts_disabled;
        self
    }

    /// Whether it has `tag`, in any letter case.
    pub fn has_tag(&self, tag: &str) -> bool {
        let folded = |text| str::chars(text).flat_map(char::to_lowercase);
        self.tags.iter().any(|own| folded(own).eq(folded(tag)))
    }
}

/// The state of a [`LogicNode`]. Read it with [`World::is_enabled`].
#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = crate)]
pub struct NodeState {
    /// Against how it starts, so that the default state is right before any hook has run.
    is_flipped: bool,
}

impl Actor for LogicNode {
    type State = NodeState;
}

impl World {
    /// Whether logic lets an actor work. What that means is up to its parts. One that is no node always may.
    pub fn is_enabled(&self, actor: ActorId) -> bool {
        let (node, state) = (
            self.part::<LogicNode>(actor),
            self.state::<LogicNode>(actor),
        );
        (node.zip(state)).is_none_or(|(node, state)| node.starts_disabled == state.is_flipped)
    }

    /// The nodes that have `tag`, in any letter case.
    pub fn nodes_tagged(&self, tag: &str) -> impl Iterator<Item = ActorId> {
        let nodes = self.logic_nodes.iter().copied();
        nodes.filter(move |&id| self.part::<LogicNode>(id).is_some_and(|it| it.has_tag(tag)))
    }

    /// The name of the prefab that an actor was made from.
    pub(super) fn name_of(&self, actor: ActorId) -> Option<&str> {
        Some(self.prefabs.get(self.prefab_of(actor)?.index())?.name())
    }
}

impl Authority {
    /// Enables or disables a node, until the next round.
    pub fn set_enabled(&mut self, actor: ActorId, is_enabled: bool) {
        let changes = self.is_enabled(actor) != is_enabled;
        if let Some(state) = self.state_mut::<LogicNode>(actor) {
            state.is_flipped ^= changes;
        }
    }
}
