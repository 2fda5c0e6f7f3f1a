//! Reading a scene's nodes: which are enabled, what they are and where.

use std::path::Path;

use fyrox::{
    core::pool::Handle,
    scene::{collider::Collider, node::Node, rigidbody::RigidBody},
    script::ScriptTrait,
};
use glam::{Mat4, Quat, Vec3};
use muster_space::Transform;

use super::{Nodes, reuse::Shapes};
use crate::scene::{
    content::{LoadError, LoadFault},
    game::Game,
};

/// The graph of a map or a prefab, whose links have been checked.
#[derive(Clone, Copy)]
pub(super) struct Tree<'a> {
    pub nodes: &'a dyn Nodes,
    pub shapes: &'a Shapes,
    pub game: &'a Game,
    pub file: &'a Path,
    /// Whether the map's `GameMode` lets colliders choose what they block.
    pub uses_groups: bool,
}

impl<'a> Tree<'a> {
    pub fn root(self) -> Handle<Node> {
        self.nodes.top()
    }

    /// For a handle that a designer has set, whose node may be gone.
    pub fn try_node(self, node: Handle<Node>) -> Option<&'a Node> {
        self.nodes.look_up(node)
    }

    /// For a handle that has come from following links.
    pub fn node(self, node: Handle<Node>) -> &'a Node {
        self.try_node(node).expect("the links have been checked")
    }

    pub fn name(self, node: Handle<Node>) -> &'a str {
        self.node(node).name()
    }

    pub fn error(self, node: Handle<Node>, fault: impl Into<LoadFault>) -> LoadError {
        LoadError {
            handle: node,
            ..LoadError::on_node(self.file, self.name(node), fault)
        }
    }

    pub fn as_body(self, node: Handle<Node>) -> Option<&'a RigidBody> {
        self.try_node(node)?.cast()
    }

    /// The node as a collider. As in the engine, it counts only directly under a rigid body.
    pub fn as_collider(self, node: Handle<Node>) -> Option<&'a Collider> {
        let node = self.node(node);
        node.cast()
            .filter(|_| self.as_body(node.parent()).is_some())
    }

    /// The enabled children of a node.
    pub fn children(
        self,
        node: Handle<Node>,
    ) -> impl DoubleEndedIterator<Item = Handle<Node>> + 'a {
        let all = self.node(node).children().iter().copied();
        all.filter(move |&child| self.node(child).is_enabled())
    }

    /// A node and all that is enabled under it, from top to bottom as the World Viewer lists them.
    pub fn under(self, top: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + 'a {
        let mut open = vec![top];
        std::iter::from_fn(move || {
            let node = open.pop()?;
            open.extend(self.children(node).rev());
            Some(node)
        })
    }

    pub fn all(self) -> impl Iterator<Item = Handle<Node>> + 'a {
        self.under(self.root())
    }

    pub fn even_disabled(self) -> impl Iterator<Item = Handle<Node>> + 'a {
        let mut open = vec![self.root()];
        std::iter::from_fn(move || {
            let node = open.pop()?;
            open.extend(self.node(node).children().iter().rev());
            Some(node)
        })
    }

    pub fn scripts<S: ScriptTrait>(self) -> impl Iterator<Item = (Handle<Node>, &'a S)> {
        self.all().flat_map(move |node| {
            self.node(node)
                .try_get_scripts()
                .map(move |script| (node, script))
        })
    }

    pub fn matrix(self, node: Handle<Node>) -> Mat4 {
        Mat4::from_cols_array_2d(&self.node(node).global_transform().into())
    }

    /// Where a node is in its scene, and how large.
    pub fn transform(self, node: Handle<Node>) -> Transform {
        let (scale, rotation, position) = self.matrix(node).to_scale_rotation_translation();
        // A scale of zero leaves no rotation in the matrix.
        let unscaled = || {
            let line = std::iter::successors(self.try_node(node), |it| self.try_node(it.parent()));
            let turns =
                line.map(|it| Quat::from_array(it.local_transform().rotation().coords.into()));
            turns.fold(Quat::IDENTITY, |inner, outer| outer * inner)
        };
        let rotation = Some(rotation.normalize()).filter(|rotation| rotation.is_finite());
        Transform {
            position,
            rotation: rotation.unwrap_or_else(unscaled),
            scale,
        }
    }

    /// Where a node is in its scene.
    pub fn pose(self, node: Handle<Node>) -> Transform {
        Transform {
            scale: Vec3::ONE,
            ..self.transform(node)
        }
    }
}
