//! Where the compiler gets its nodes: a loaded scene, or a copy of one that is being edited.

use std::{
    collections::HashMap,
    fmt,
    path::{Path, PathBuf},
};

use fyrox::{
    core::{pool::Handle, reflect::GetField},
    graph::SceneGraph,
    scene::{
        base::{Base, ScriptRecord},
        graph::Graph,
        node::Node,
    },
};

/// Nodes whose links form a tree, and whose global transforms are up to date.
pub(crate) trait Nodes {
    fn top(&self) -> Handle<Node>;
    fn look_up(&self, node: Handle<Node>) -> Option<&Node>;
}

impl Nodes for Graph {
    fn top(&self) -> Handle<Node> {
        self.get_root()
    }

    fn look_up(&self, node: Handle<Node>) -> Option<&Node> {
        self.try_get_node(node).ok()
    }
}

/// The nodes of a scene at one moment, for another thread to survey. They keep their handles, and
/// share their meshes with the scene.
pub struct SceneCopy {
    file: PathBuf,
    root: Handle<Node>,
    nodes: HashMap<Handle<Node>, Node>,
}

impl SceneCopy {
    /// Copies `root` and all under it. `file` is where the scene is or will be saved.
    pub fn new(graph: &mut Graph, root: Handle<Node>, file: impl Into<PathBuf>) -> Self {
        graph.update_hierarchical_data();
        let (mut nodes, mut open) = (HashMap::new(), vec![root]);
        while let Some(handle) = open.pop() {
            if let Some(node) = graph.look_up(handle) {
                open.extend_from_slice(node.children());
                nodes.insert(handle, node.clone());
            }
        }
        Self {
            file: file.into(),
            root,
            nodes,
        }
    }

    pub(crate) fn file(&self) -> &Path {
        &self.file
    }

    /// A node called `name`: `likely`, if it is.
    pub(crate) fn find(&self, name: &str, likely: Handle<Node>) -> Option<Handle<Node>> {
        let named = self.nodes.iter().filter(|(_, node)| node.name() == name);
        named
            .map(|(&handle, _)| handle)
            .min_by_key(|&handle| (handle != likely, handle.index()))
    }
}

impl Nodes for SceneCopy {
    fn top(&self) -> Handle<Node> {
        self.root
    }

    fn look_up(&self, node: Handle<Node>) -> Option<&Node> {
        self.nodes.get(&node)
    }
}

impl Drop for SceneCopy {
    fn drop(&mut self) {
        self.nodes.values_mut().for_each(drop_scripts);
    }
}

/// A node that is dropped hands its scripts to the graph that it was in, to be destroyed there, and
/// complains if there is none. The editor's graph would keep them for ever.
pub(in crate::scene::content) fn drop_scripts(node: &mut Node) {
    let base: &mut Base = node;
    base.get_field_mut::<Vec<ScriptRecord>>("scripts", &mut |scripts| {
        scripts.into_iter().for_each(Vec::clear);
    });
}

impl fmt::Debug for SceneCopy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SceneCopy").field(&self.file).finish()
    }
}
