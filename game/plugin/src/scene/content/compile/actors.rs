//! Deciding which nodes are level, and which belong to which actor.

use std::collections::HashSet;

use fyrox::{
    core::pool::Handle,
    scene::{node::Node, pivot::Pivot, rigidbody::RigidBodyType},
};
use muster_world::{BodyKind, Part, Prefab};

use super::tree::Tree;
use crate::scene::{
    content::{LoadError, LoadFault},
    scripts::{
        GameMode, GameTypeFilter, KillVolume, Lift, Logic, PlayerStart, PredictedBody, Wired,
    },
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
    /// The nodes under it that are things of their own.
    pub others: Vec<Handle<Node>>,
}

impl Tree<'_> {
    /// Everything in a map that matters to a match, from top to bottom. Wires lead to `targets`.
    pub fn things(self, targets: &HashSet<Handle<Node>>) -> Vec<Thing> {
        let (mut things, mut open) = (Vec::new(), vec![self.root()]);
        while let Some(node) = open.pop() {
            if let Some(actor) = self.placed_at(node, targets) {
                open.extend(actor.others.iter().rev());
                // A filtered start or group has nothing of its own to show or to bump into.
                let is_idle = |&node: &Handle<Node>| {
                    self.node(node).cast::<Pivot>().is_some()
                        && !(self.is_active(node) || self.is_wired(node) || targets.contains(&node))
                };
                if !actor.nodes.iter().all(is_idle) || self.is_instance_of_one_actor(node) {
                    things.push(Thing::Actor(actor));
                }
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

    /// The actor that a spawned prefab is. Its body is `root` itself, or else the first one under it.
    pub fn actor_at(self, root: Handle<Node>) -> ActorNodes {
        let is_body = |node| self.as_body(node).is_some();
        let first = self.under(root).find(|&node| is_body(node));
        self.gather(root, is_body, |node| Some(node) == first)
    }

    /// The actor of a map whose root is `root`, if there is one.
    fn placed_at(self, root: Handle<Node>, targets: &HashSet<Handle<Node>>) -> Option<ActorNodes> {
        let is_body = |node| self.as_body(node).is_some();
        let is_filtered = |node| self.node(node).has_script::<GameTypeFilter>();
        let is_objective = |node| !self.objectives_on(node).is_empty();
        let is_actor = |node| self.is_active(node) || self.is_instance_of_one_actor(node);
        let is_reached = |node| self.is_wired(node) || is_filtered(node) || targets.contains(&node);
        let mut scripts = self.node(root).scripts();
        if scripts.any(|it| Wired::of(it).is_some() && it.cast::<Logic>().is_none()) {
            // A device takes in the plain static bodies under it, and leaves out what could ride it.
            let rides = |node| {
                self.is_wired(node)
                    || is_filtered(node)
                    || is_objective(node)
                    || self.is_instance_of_one_actor(node)
                    || is_body(node) && !self.parts(node).is_empty()
            };
            let is_apart = |node| rides(node) || is_body(node) && self.is_active(node);
            Some(self.gather(root, is_apart, |node| !rides(node)))
        } else if is_actor(root) {
            let is_lift = self.node(root).has_script::<Lift>();
            let rides = |node| self.is_wired(node) || is_lift && is_objective(node);
            Some(self.gather(root, |node| rides(node) || is_body(node), |it| !rides(it)))
        } else {
            // A piece of the level that can come and go.
            let is_apart = |node| is_actor(node) || is_reached(node);
            is_reached(root).then(|| self.gather(root, is_apart, |_| false))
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
        let parts = parts.chain(self.objective(actor, body.as_ref())?.map(Part::from));
        let mut nodes = actor.nodes.iter();
        let predicted = nodes
            .find_map(|&node| Some((node, self.node(node).try_get_script::<PredictedBody>()?)));
        let is_dynamic = body.as_ref().is_some_and(|it| it.kind == BodyKind::Dynamic);
        if let Some((node, _)) = predicted.filter(|_| !is_dynamic) {
            return Err(self.error(node, LoadFault::NotDynamic));
        }
        let parts = parts.chain(predicted.map(|(_, script)| script.part().into()));
        let prefab = parts.fold(Prefab::new(name), Prefab::with);
        self.with_devices(body.into_iter().fold(prefab, Prefab::with_body), actor)
    }

    pub fn kill_volume(self, actor: &ActorNodes) -> Option<Handle<Node>> {
        actor
            .nodes
            .iter()
            .copied()
            .find(|&node| self.node(node).has_script::<KillVolume>())
    }

    /// `root` and all under it, except what `is_apart`. Its body is the root itself, or else the only
    /// one of those that `may_be_body`.
    fn gather(
        self,
        root: Handle<Node>,
        is_apart: impl Fn(Handle<Node>) -> bool,
        may_be_body: impl Fn(Handle<Node>) -> bool,
    ) -> ActorNodes {
        let with = |body| {
            let mut actor = ActorNodes {
                root,
                body,
                nodes: Vec::new(),
                others: Vec::new(),
            };
            let mut open = vec![root];
            while let Some(node) = open.pop() {
                if node != root && Some(node) != body && is_apart(node) {
                    actor.others.push(node);
                } else {
                    actor.nodes.push(node);
                    open.extend(self.children(node).rev());
                }
            }
            actor
        };
        let actor = with(self.as_body(root).map(|_| root));
        let bodies = actor.others.iter().filter(|&&node| may_be_body(node));
        match bodies.collect::<Vec<_>>()[..] {
            [&body] if actor.body.is_none() && self.as_collider(root).is_none() => with(Some(body)),
            _ => actor,
        }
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
        moves || !self.parts(node).is_empty() || self.node(node).has_script::<PredictedBody>()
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
            && self.under(root).skip(1).all(|node| self.objectives_on(node).is_empty() && !self.is_wired(node))
            // A group of placed actors stays a group.
            && !self.under(root).any(|node| is_placed_inside(node) && self.under(node).any(|node| self.is_active(node)))
    }
}
