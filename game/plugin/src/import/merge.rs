//! Putting a level into a scene, which may hold an earlier export of it and the designer's own work.
//!
//! Imported nodes are changed in place, so that their scripts and children stay, and so do the
//! fields that refer to them.

use std::{
    collections::{BTreeMap, HashSet},
    mem,
};

use fyrox::{
    core::{pool::Handle, reflect::GetField},
    graph::{SceneGraph, SceneGraphNode},
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        base::{Base, BaseBuilder},
        collider::{Collider, ColliderShape, GeometrySource},
        graph::Graph,
        light::BaseLight,
        mesh::Mesh,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBody,
    },
};
use glam::Mat4;
use muster_space::Transform;

use super::{
    GltfLevel,
    merge_scripts::{Merged, add_script},
    pieces::{Piece, Role, engine_transform},
    record::{
        FILE, HIDDEN, KILL_HEIGHT, NAME, PARENT, PREFAB, SCRIPTS, VALUES, property, set_property,
    },
};
use crate::scene::scripts::GameMode;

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
            for own in added_children(graph, node) {
                if !imported.contains(&own) {
                    move_under(graph, own, root);
                }
            }
        }

        let (mut handles, mut fresh) = (Vec::<Handle<Node>>::new(), HashSet::new());
        let mut unfitted = HashSet::new();
        for piece in &self.pieces {
            let parent = piece.parent.and_then(|at| handles.get(at).copied());
            let parent = parent.unwrap_or(top);
            let before = old.remove(piece.node.name());
            let stem = piece.fitting.prefab.as_ref().map(|it| it.stem.as_str());
            let handle = match before {
                Some(node) if property(&graph[node], PREFAB) == stem => node,
                Some(node) if is_furnished_by_hand(graph, node, &imported) => {
                    unfitted.insert(node);
                    node
                }
                // It is the last piece, and nothing's parent.
                None if piece.role == Role::Sun && has_own_light => continue,
                _ => add(graph, piece),
            };
            if before != Some(handle) {
                fresh.insert(handle);
                set_property(&mut graph[handle], PREFAB, stem);
            }
            if let Some(before) = before {
                if before != handle {
                    succeed(graph, before, handle);
                }
                update(&mut graph[handle], piece);
            }
            if let Role::Collider { mesh: Some(mesh) } = piece.role {
                let is_current = property(&graph[handle], VALUES) == Some(&piece.values);
                if let Some(collider) = graph[handle].cast_mut::<Collider>()
                    && (!is_current || fresh.contains(&handles[mesh]))
                {
                    collider.set_shape(ColliderShape::trimesh(vec![GeometrySource(handles[mesh])]));
                }
            }
            if graph[handle].parent() != parent {
                graph.link_nodes(handle, parent);
            }
            let above = piece.parent.and_then(|at| self.pieces.get(at));
            let node = &mut graph[handle];
            set_property(node, NAME, piece.node.name());
            set_property(node, PARENT, above.map_or("", |above| above.node.name()));
            set_property(node, VALUES, piece.values.as_str());
            set_property(node, HIDDEN, (!piece.node.visibility()).then_some("yes"));
            handles.push(handle);
        }
        let merged = Merged { handles, fresh };
        for (piece, &node) in self.pieces.iter().zip(&merged.handles) {
            if !unfitted.contains(&node) {
                merged.fit(graph, node, &piece.fitting);
            }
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
        set_property(&mut graph[top], FILE, self.file_name.as_str());
    }

    /// Whether an import has made `node`, or the node that it is a copy of.
    pub fn is_imported(node: &Node) -> bool {
        property(node, NAME).is_some()
    }

    /// Leaves alone a height that the designer has chosen since the last import.
    fn lower_kill_height(&self, graph: &mut Graph, root: Handle<Node>, top: Handle<Node>) {
        let wanted = self.kill_height;
        let before = property(&graph[top], KILL_HEIGHT).and_then(|text| text.parse::<f32>().ok());
        set_property(&mut graph[top], KILL_HEIGHT, wanted.to_string().as_str());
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

fn add(graph: &mut Graph, piece: &Piece) -> Handle<Node> {
    let Some(prefab) = &piece.fitting.prefab else {
        return graph.add_node(piece.node.clone());
    };
    let (model, data) = (prefab.model.clone(), prefab.model.data_ref());
    let top = data.get_scene().graph.get_root();
    let (root, _) = ModelResource::instantiate_from(model, &data, top, graph, &mut |_, _| {});
    let base: &mut Base = &mut graph[root];
    // The engine sets this only when it instantiates into a whole scene.
    base.get_field_mut::<bool>("is_resource_instance_root", &mut |flag| {
        flag.into_iter().for_each(|flag| *flag = true);
    });
    base.set_name(piece.node.name());
    base.set_local_transform(piece.node.local_transform().clone());
    root
}

/// The children of `node` that its prefab did not bring.
fn added_children(graph: &Graph, node: Handle<Node>) -> Vec<Handle<Node>> {
    let is_added = |&child: &Handle<Node>| {
        graph[child].resource().is_none() || graph[child].is_resource_instance_root()
    };
    graph[node]
        .children()
        .iter()
        .copied()
        .filter(is_added)
        .collect()
}

/// Whether the designer has already made something of an empty, which a prefab would double.
fn is_furnished_by_hand(
    graph: &Graph,
    node: Handle<Node>,
    imported: &HashSet<Handle<Node>>,
) -> bool {
    let mut own = graph
        .traverse_iter(node)
        .filter(|(it, _)| *it == node || !imported.contains(it));
    graph[node].resource().is_none()
        && property(&graph[node], SCRIPTS).is_none()
        && own.any(|(_, it)| it.has_scripts_assigned())
}

/// Puts `new` in the place of `old`, which is of another prefab, with all that was done to that.
fn succeed(graph: &mut Graph, old: Handle<Node>, new: Handle<Node>) {
    for child in added_children(graph, old) {
        graph.link_nodes(child, new);
    }
    let before = &graph[old];
    let brought = before.resource().map_or(0, |model| {
        let data = model.data_ref();
        let original = data
            .get_scene()
            .graph
            .try_get_node(before.original_handle_in_resource());
        original.map_or(0, |it| it.script_count())
    });
    let scripts: Vec<_> = before.scripts().skip(brought).cloned().collect();
    let (transform, is_enabled) = (before.local_transform().clone(), before.is_enabled());
    let kept = [VALUES, SCRIPTS].map(|it| (it, property(before, it).map(str::to_owned)));
    graph.remove_node(old);
    let node = &mut graph[new];
    node.set_local_transform(transform);
    node.set_enabled(is_enabled);
    for (name, text) in kept {
        set_property(node, name, text.as_deref());
    }
    scripts.into_iter().for_each(|it| add_script(node, it));
}

/// What the designer has changed of a place, a light or a collider holds until the file changes it too.
fn update(node: &mut Node, piece: &Piece) {
    let has_changed = property(node, VALUES) != Some(&piece.values);
    if has_changed {
        node.set_local_transform(piece.node.local_transform().clone());
    }
    if property(node, HIDDEN).is_some() == piece.node.visibility() {
        node.set_visibility(piece.node.visibility());
    }
    if let (Some(old), Some(new)) = (node.cast_mut::<Collider>(), piece.node.cast::<Collider>()) {
        if has_changed {
            old.set_shape(new.shape().clone());
            old.set_is_sensor(new.is_sensor());
        }
        return;
    }
    let kind = |node: &Node| node.cast::<RigidBody>().map(RigidBody::body_type);
    let stays = match piece.role {
        Role::Node => {
            node.resource().is_some() || kind(node).is_some() && kind(node) == kind(&piece.node)
        }
        _ => !has_changed,
    };
    if stays {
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
