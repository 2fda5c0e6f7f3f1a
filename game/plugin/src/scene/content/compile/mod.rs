//! Compiling a scene and its prefabs into a map.

mod actors;
mod animators;
mod bodies;
mod devices;
mod draft;
mod joints;
mod nodes;
mod objectives;
mod prefabs;
mod references;
mod reuse;
mod settings;
mod shapes;
mod terrain;
mod tree;
mod wires;

use std::{path::Path, sync::Arc};

use fyrox::{
    core::{
        algebra::{Quaternion, UnitQuaternion},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node, transform::TransformBuilder},
};
use muster_space::Transform;

pub use self::nodes::SceneCopy;
pub(super) use self::nodes::drop_scripts;
pub(crate) use self::{
    draft::{Draft, Parts},
    nodes::Nodes,
    reuse::Reuse,
};
use super::{Content, LoadError, LoadedMap, Visual};

impl Content {
    /// Compiles `scene`, which was read from `file`. The error is the first of its faults.
    pub(crate) fn compile(&self, file: &Path, mut scene: Scene) -> Result<LoadedMap, LoadError> {
        scene.graph.update_hierarchical_data();
        let (digest, reuse) = (self.digest(file)?, &mut Reuse::default());
        let Draft { map, parts } = self.draft(file, &scene.graph, digest, reuse)?;
        if let Some(fault) = parts.faults.into_iter().next() {
            return Err(fault);
        }

        for fault in &parts.left_out {
            tracing::warn!("`{}` is loaded without a prefab: {fault}", map.name());
        }
        for (node, at) in &parts.placed {
            hoist(&mut scene.graph, *node, at);
        }
        scene.graph.update_hierarchical_data();
        let prefabs = parts.prefabs.into_iter();
        let placed = parts.placed.iter().map(|&(node, _)| Visual::Placed(node));
        Ok(LoadedMap {
            map: Arc::new(map),
            scene,
            visuals: prefabs.chain(placed).collect(),
            hud: parts.hud,
            game_type_fault: parts.game_type_fault,
        })
    }
}

/// Makes a node a child of the root without moving it.
fn hoist(graph: &mut Graph, node: Handle<Node>, at: &Transform) {
    let root = graph.get_root();
    if node == root {
        return;
    }
    graph.link_nodes(node, root);
    let [x, y, z, w] = at.rotation.to_array();
    let transform = TransformBuilder::new()
        .with_local_position(at.position.to_array().into())
        .with_local_rotation(UnitQuaternion::new_normalize(Quaternion::new(w, x, y, z)))
        .with_local_scale(at.scale.to_array().into());
    graph[node].set_local_transform(transform.build());
}
