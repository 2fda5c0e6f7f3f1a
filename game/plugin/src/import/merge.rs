//! Putting a level into a scene, which may hold an earlier export of it and the designer's own work.
//!
//! Imported nodes are changed in place, so that their scripts and children stay, and so do the
//! fields that refer to them.

use std::{
    collections::{BTreeMap, HashSet},
    mem,
};

use fyrox::{
    core::pool::Handle,
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        base::{Base, BaseBuilder, Property, PropertyValue},
        collider::{Collider, ColliderShape, GeometrySource},
        graph::Graph,
        light::BaseLight,
        mesh::Mesh,
        node::Node,
        pivot::PivotBuilder,
    },
};
use glam::Mat4;
use muster_space::Transform;

use super::{
    GltfLevel,
    pieces::{Piece, Role, engine_transform},
};
use crate::scene::scripts::{GameMode, PlayerStart};

// The properties of the node that holds a level.
const FILE: &str = "Imported from";
const KILL_HEIGHT: &str = "Imported kill height";
// The properties of each node in it.
const NAME: &str = "Imported as";
const PARENT: &str = "Imported under";
const VALUES: &str = "Imported values";

impl GltfLevel {
    /// Adds the level under `root`, or updates the one that is there, and keeps the scene's kill
    /// height below it. Whatever the designer has added stays.
    pub fn merge_into(&self, graph: &mut Graph, root: Handle<Node>) {
        graph.update_hierarchical_data();
        let top = holder(graph, root).unwrap_or_else(|| {
            let base = BaseBuilder::new().with_name(&self.file_name);
            let top = PivotBuilder::new(base).build(graph).to_base();
            graph.link_nodes(top, root);
            top
        });
        let mut old = imported_under(graph, top);
        let imported: HashSet<_> = old.values().copied().collect();
        let has_own_light = graph.traverse_iter(root).any(|(handle, node)| {
            node.component_ref::<BaseLight>().is_some() && !imported.contains(&handle)
        });
        let kept: HashSet<_> = self.pieces.iter().map(|it| it.node.name()).collect();
        let gone = old.iter().filter(|(name, _)| !kept.contains(name.as_str()));
        for (_, &node) in gone {
            let children = graph[node].children().to_vec();
            for own in children.into_iter().filter(|it| !imported.contains(it)) {
                move_under(graph, own, root);
            }
        }

        let mut handles: Vec<Handle<Node>> = Vec::new();
        for piece in &self.pieces {
            let parent = piece.parent.and_then(|at| handles.get(at).copied());
            let parent = parent.unwrap_or(top);
            let handle = match old.remove(piece.node.name()) {
                Some(handle) => {
                    update(&mut graph[handle], piece);
                    handle
                }
                // It is the last piece, and nothing's parent.
                None if piece.role == Role::Sun && has_own_light => continue,
                None => add(graph, piece, parent),
            };
            if graph[handle].parent() != parent {
                graph.link_nodes(handle, parent);
            }
            let above = piece.parent.and_then(|at| self.pieces.get(at));
            let node = &mut graph[handle];
            set_property(node, NAME, piece.node.name());
            set_property(node, PARENT, above.map_or("", |above| above.node.name()));
            set_property(node, VALUES, &piece.values);
            handles.push(handle);
        }
        for node in old.into_values() {
            if graph.is_valid_handle(node) {
                graph.remove_node(node);
            }
        }
        self.lower_kill_height(graph, root, top);
        if property(&graph[top], FILE) == Some(graph[top].name()) {
            graph[top].set_name(&self.file_name);
        }
        set_property(&mut graph[top], FILE, &self.file_name);
    }

    /// Leaves alone a height that the designer has chosen since the last import.
    fn lower_kill_height(&self, graph: &mut Graph, root: Handle<Node>, top: Handle<Node>) {
        let wanted = self.kill_height;
        let before = property(&graph[top], KILL_HEIGHT).and_then(|text| text.parse::<f32>().ok());
        set_property(&mut graph[top], KILL_HEIGHT, &wanted.to_string());
        let node = graph.find(root, &mut |node| node.has_script::<GameMode>());
        let node = node.map(|(handle, _)| handle);
        if let Some(mode) = node.and_then(|node| graph[node].try_get_script_mut::<GameMode>())
            && before.map_or(wanted < *mode.kill_height, |it| it == *mode.kill_height)
        {
            mode.kill_height.set_value_and_mark_modified(wanted);
        }
    }
}

fn holder(graph: &Graph, root: Handle<Node>) -> Option<Handle<Node>> {
    // One inside a placed prefab belongs to that file.
    let holds = &mut |node: &Node| property(node, FILE).is_some() && node.resource().is_none();
    graph.find(root, holds).map(|(handle, _)| handle)
}

/// The nodes that the last import made, by name. A pasted copy has the same properties, but it
/// comes after its original or under another parent, and is the designer's own.
fn imported_under(graph: &Graph, top: Handle<Node>) -> BTreeMap<String, Handle<Node>> {
    let (mut found, mut open) = (BTreeMap::new(), vec![(top, "")]);
    while let Some((parent, parent_name)) = open.pop() {
        for &child in graph[parent].children() {
            if let Some(name) = property(&graph[child], NAME)
                && property(&graph[child], PARENT) == Some(parent_name)
                && !found.contains_key(name)
            {
                found.insert(name.to_owned(), child);
                open.push((child, name));
            }
        }
    }
    found
}

fn add(graph: &mut Graph, piece: &Piece, parent: Handle<Node>) -> Handle<Node> {
    let mut node = piece.node.clone();
    if let Some(collider) = node.cast_mut::<Collider>() {
        let mesh = graph[parent].parent();
        collider.set_shape(ColliderShape::trimesh(vec![GeometrySource(mesh)]));
    }
    if let Role::Node(Some(team)) = piece.role {
        node.add_script(PlayerStart {
            team: team.into(),
            ..PlayerStart::default()
        });
    }
    graph.add_node(node)
}

/// What the designer has changed of a place or a light holds until the file changes it too.
fn update(node: &mut Node, piece: &Piece) {
    let has_changed = property(node, VALUES) != Some(&piece.values);
    if !matches!(piece.role, Role::Node(_)) && !has_changed {
        return;
    }
    let mut fresh = piece.node.clone();
    if let (Some(old), Some(new)) = (node.cast::<Mesh>(), fresh.cast_mut::<Mesh>()) {
        // A material that has a file of its own was assigned by the designer.
        for (old, new) in old.surfaces().iter().zip(new.surfaces_mut()) {
            if old.material().kind().is_external() {
                new.set_material(old.material().clone());
            }
        }
    }
    mem::swap::<Base>(node, &mut fresh);
    *node = fresh;
    if has_changed {
        node.set_local_transform(piece.node.local_transform().clone());
    }
}

/// Gives a node another parent without moving it. The engine's way gets half turns wrong.
fn move_under(graph: &mut Graph, node: Handle<Node>, parent: Handle<Node>) {
    let matrix =
        |node: Handle<Node>| Mat4::from_cols_array_2d(&graph[node].global_transform().into());
    let local = matrix(parent).inverse() * matrix(node);
    let (scale, rotation, position) = local.to_scale_rotation_translation();
    graph.link_nodes(node, parent);
    if rotation.is_finite() {
        graph[node].set_local_transform(engine_transform(&Transform {
            position,
            rotation,
            scale,
        }));
    }
}

fn property<'a>(node: &'a Node, name: &str) -> Option<&'a str> {
    match &node.find_first_property_ref(name)?.value {
        PropertyValue::String(text) => Some(text),
        _ => None,
    }
}

fn set_property(node: &mut Node, name: &str, text: &str) {
    let properties = node.properties.get_value_mut_and_mark_modified();
    properties.retain(|property| property.name != name);
    properties.push(Property {
        name: name.into(),
        value: PropertyValue::String(text.into()),
    });
}
