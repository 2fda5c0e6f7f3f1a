//! The parts of a map that move or are wired: bodies of several blocks, and nodes with scripts.

use fyrox::{
    core::{algebra::Isometry3, pool::Handle},
    graph::SceneGraph,
    scene::{
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
    script::ScriptTrait,
};
use fyrox_muster::scripts::GameTypeFilter;

use super::{
    draft::{Draft, pivot},
    piece::posed,
};

impl Draft {
    /// Adds an empty node that faces `degrees` to the left of north: a stop, or a place for a script.
    pub fn mark(&mut self, name: &str, place: [f32; 3], degrees: f32) -> Handle<Node> {
        let base = posed(&self.name(name), self.pose(place, degrees));
        self.add(PivotBuilder::new(base).build_node())
    }

    /// Adds a kinematic body, made of the blocks that `build` adds. Their places are the map's.
    pub fn moving(
        &mut self,
        name: &str,
        (place, degrees): ([f32; 3], f32),
        build: impl FnOnce(&mut Self),
    ) -> Handle<Node> {
        let pose = self.pose(place, degrees);
        let body = RigidBodyBuilder::new(posed(&self.name(name), pose))
            .with_body_type(RigidBodyType::KinematicPositionBased);
        let body = self.add(body.build_node());
        self.within(body, pose, build)
    }

    /// Adds an empty node with the decorations that `build` adds under it.
    pub fn fitting(
        &mut self,
        name: &str,
        place: [f32; 3],
        build: impl FnOnce(&mut Self),
    ) -> Handle<Node> {
        let node = self.mark(name, place, 0.0);
        self.within(node, self.pose(place, 0.0), build)
    }

    /// Gives a node a script, as `change` leaves its default.
    pub fn script<S: ScriptTrait + Default>(
        &mut self,
        node: Handle<Node>,
        change: impl FnOnce(&mut S),
    ) {
        let mut script = S::default();
        change(&mut script);
        self.scene.graph[node].add_script(script);
    }

    /// Keeps the present group for the game types with one of these words.
    pub fn only_for(&mut self, words: &str) {
        self.script(self.group, |it: &mut GameTypeFilter| {
            *it.only = words.into()
        });
    }

    /// Gives the starts so far to all game types but those with `word`, and those that follow to them.
    pub fn other_starts_for(&mut self, word: &str, group: &str) {
        self.script(self.starts, |it: &mut GameTypeFilter| {
            *it.except = word.into()
        });
        self.starts = pivot(&mut self.scene.graph, group);
        self.script(self.starts, |it: &mut GameTypeFilter| {
            *it.only = word.into()
        });
    }

    fn within(
        &mut self,
        node: Handle<Node>,
        pose: Isometry3<f32>,
        build: impl FnOnce(&mut Self),
    ) -> Handle<Node> {
        self.body = Some((node, pose));
        build(self);
        self.body = None;
        node
    }

    fn add(&mut self, node: Node) -> Handle<Node> {
        let node = self.scene.graph.add_node(node);
        self.scene.graph.link_nodes(node, self.group);
        node
    }

    fn pose(&self, place: [f32; 3], degrees: f32) -> Isometry3<f32> {
        self.turn * Isometry3::new(place.into(), [0.0, degrees.to_radians(), 0.0].into())
    }
}
