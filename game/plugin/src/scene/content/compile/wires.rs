//! Turning tags and wires into the part that lets logic reach an actor.

use std::collections::{HashMap, HashSet};

use fyrox::{core::pool::Handle, scene::node::Node};
use muster_world::{LayerFilter, LogicNode, NodeKey, Prefab};

use super::{actors::ActorNodes, tree::Tree};
use crate::scene::scripts::{GameTypeFilter, Wire, Wired};

/// The key of a target that has been deleted or disabled, which no node has.
const NOWHERE: NodeKey = NodeKey(u32::MAX);

/// The root of the actor that each target of a wire belongs to.
pub(super) type Targets = HashMap<Handle<Node>, Handle<Node>>;

impl<'a> Tree<'a> {
    /// Whether a node has a script with tags and wires.
    pub fn is_wired(self, node: Handle<Node>) -> bool {
        self.wired_on(node).next().is_some()
    }

    /// Those scripts of an actor.
    pub fn wired(self, actor: &ActorNodes) -> impl Iterator<Item = Wired<'a>> {
        actor.nodes.iter().flat_map(move |&it| self.wired_on(it))
    }

    /// The nodes that wires lead to.
    pub fn wire_targets(self) -> HashSet<Handle<Node>> {
        let scripts = self.all().flat_map(|node| self.wired_on(node));
        let wires = scripts.flat_map(|script| script.wires);
        wires.filter_map(|wire| self.target_of(wire)).collect()
    }

    /// `prefab` with the tags and wires of `actor`, if it has any or is a target. `targets` are those
    /// of a map; in a prefab that is spawned, every wire acts on its own actor.
    pub fn with_logic(
        self,
        prefab: Prefab,
        actor: &ActorNodes,
        targets: Option<&Targets>,
    ) -> Prefab {
        let key = |root: &Handle<Node>| NodeKey(root.index());
        let is_target = |node| targets.is_some_and(|targets| targets.contains_key(node));
        if self.wired(actor).next().is_none() && !actor.nodes.iter().any(is_target) {
            return prefab;
        }
        let mut node = LogicNode::new();
        node.key = targets.map(|_| key(&actor.root));
        for script in self.wired(actor) {
            node.starts_disabled |= !script.enabled;
            node.side = node.side.or(script.side.team());
            let tags = script.tags.split_whitespace();
            node.tags.extend(tags.map(String::from));
            for source in script.wires {
                let mut wire = muster_world::Wire::new(&source.when, &source.action);
                let conditions = source.only_if.split(';').map(str::trim);
                let conditions = conditions.filter(|condition| !condition.is_empty());
                wire.conditions = conditions.map(String::from).collect();
                wire.target = targets.filter(|_| source.target.is_some()).map(|targets| {
                    let root = self.target_of(source).and_then(|it| targets.get(&it));
                    root.map_or(NOWHERE, key)
                });
                node.wires.push(wire.after(source.delay));
            }
        }
        prefab.with(node)
    }

    /// The filters on `nodes`, and on all that are above the first.
    pub fn filters(self, nodes: &[Handle<Node>]) -> Vec<LayerFilter> {
        let above = nodes.first().into_iter().flat_map(|&top| self.above(top));
        let nodes = above.chain(nodes.iter().copied());
        let scripts = nodes.flat_map(|node| self.node(node).try_get_scripts());
        scripts.map(GameTypeFilter::filter).collect()
    }

    /// A node's parent, and so on to the root.
    pub fn above(self, node: Handle<Node>) -> impl Iterator<Item = Handle<Node>> {
        let parent = move |&node: &Handle<Node>| {
            let parent = self.node(node).parent();
            (node != self.root() && self.try_node(parent).is_some()).then_some(parent)
        };
        std::iter::successors(parent(&node), parent)
    }

    fn wired_on(self, node: Handle<Node>) -> impl Iterator<Item = Wired<'a>> {
        self.node(node).scripts().filter_map(Wired::of)
    }

    /// A wire to a placed prefab that holds one wired node, such as a door in its frame, means that node.
    fn target_of(self, wire: &Wire) -> Option<Handle<Node>> {
        let is_instance = self.try_node(wire.target)?.is_resource_instance_root();
        let inside = is_instance.then(|| self.under(wire.target)).into_iter();
        let wired = inside.flatten().filter(|&node| self.is_wired(node));
        match wired.collect::<Vec<_>>()[..] {
            [only] => Some(only),
            _ => Some(wire.target),
        }
    }
}
