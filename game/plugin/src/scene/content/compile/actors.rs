//! Deciding which nodes are level, and which belong to which actor.

use fyrox::{
    core::pool::Handle,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use muster_world::{Part, Prefab};

use super::tree::Tree;
use crate::scene::{
    content::{LoadError, LoadFault},
    scripts::{GameMode, KillVolume, PlayerStart},
};

/// What some nodes of a map are to a match.
pub(super) enum Thing {
    /// A collider of the level.
    Solid(Handle<Node>),
    Actor(ActorNodes),
}

/// The nodes of one actor.
pub(super) struct ActorNodes {
    /// The node that moves as the actor does.
    pub root: Handle<Node>,
    pub body: Option<Handle<Node>>,
    /// All of them, in order.
    pub nodes: Vec<Handle<Node>>,
    /// The rigid bodies under it that are things of their own.
    pub others: Vec<Handle<Node>>,
}

impl Tree<'_> {
    /// Everything in a map that matters to a match, from top to bottom.
    pub fn things(self) -> Vec<Thing> {
        let (mut things, mut open) = (Vec::new(), vec![self.root()]);
        while let Some(node) = open.pop() {
            if self.is_active(node) || self.is_instance_of_one_actor(node) {
                let actor = self.actor_at(node);
                open.extend(actor.others.iter().rev());
                things.push(Thing::Actor(actor));
                continue;
            }
            // A sensor that no script listens to has no effect.
            if self
                .as_collider(node)
                .is_some_and(|collider| !collider.is_sensor() || self.medium(node).is_some())
            {
                things.push(Thing::Solid(node));
            }
            open.extend(self.children(node).rev());
        }
        things
    }

    /// The actor whose root is `root`. Its body is the root itself, or else the only one under it.
    pub fn actor_at(self, root: Handle<Node>) -> ActorNodes {
        let bodiless = self.gather(root, None);
        match bodiless.others[..] {
            [body] if self.as_collider(root).is_none() => self.gather(root, Some(body)),
            _ => bodiless,
        }
    }

    /// The template for `actor`.
    pub fn prefab(self, actor: &ActorNodes, name: &str) -> Result<Prefab, LoadError> {
        let body = self.body(actor)?;
        let has_sensor = body
            .iter()
            .flat_map(|body| &body.colliders)
            .any(|collider| collider.sensor);
        if let Some(volume) = self.kill_volume(actor).filter(|_| !has_sensor) {
            return Err(self.error(volume, LoadFault::NoSensor));
        }
        let parts = actor.nodes.iter().flat_map(|&node| self.parts(node));
        let parts = parts.chain(self.device(actor, body.as_ref())?.map(Part::from));
        let parts = parts.chain(self.objective(actor, body.as_ref())?.map(Part::from));
        let prefab = parts.fold(Prefab::new(name), Prefab::with);
        Ok(body.into_iter().fold(prefab, Prefab::with_body))
    }

    pub fn kill_volume(self, actor: &ActorNodes) -> Option<Handle<Node>> {
        actor
            .nodes
            .iter()
            .copied()
            .find(|&node| self.node(node).has_script::<KillVolume>())
    }

    fn gather(self, root: Handle<Node>, body: Option<Handle<Node>>) -> ActorNodes {
        let mut actor = ActorNodes {
            root,
            body,
            nodes: Vec::new(),
            others: Vec::new(),
        };
        let mut open = vec![root];
        while let Some(node) = open.pop() {
            if self.as_body(node).is_some() && Some(node) != body {
                actor.others.push(node);
            } else {
                actor.nodes.push(node);
                open.extend(self.children(node).rev());
            }
        }
        actor
    }

    fn parts(self, node: Handle<Node>) -> Vec<Part> {
        self.node(node)
            .scripts()
            .filter_map(|script| self.game.part_of(script))
            .collect()
    }

    /// Whether a node has an actor script, or is a body that moves.
    fn is_active(self, node: Handle<Node>) -> bool {
        let moves = self
            .as_body(node)
            .is_some_and(|body| body.body_type() != RigidBodyType::Static);
        moves || !self.parts(node).is_empty()
    }

    /// Whether `root` is a placed copy of a prefab that is one actor when spawned, and so is here.
    fn is_instance_of_one_actor(self, root: Handle<Node>) -> bool {
        let is_of_a_map = |node| {
            let node = self.node(node);
            node.has_script::<GameMode>() || node.has_script::<PlayerStart>()
        };
        let is_placed_inside = |node| node != root && self.node(node).is_resource_instance_root();
        self.node(root).is_resource_instance_root()
            && self.under(root).filter(|&node| self.as_body(node).is_some()).count() <= 1
            && self.under(root).any(|node| self.is_active(node))
            && !self.under(root).any(is_of_a_map)
            && self.under(root).skip(1).all(|node| self.objectives_on(node).is_empty())
            // A group of placed actors stays a group.
            && !self.under(root).any(|node| is_placed_inside(node) && self.under(node).any(|node| self.is_active(node)))
    }
}
