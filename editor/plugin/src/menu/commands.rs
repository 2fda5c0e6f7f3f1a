//! The menu's edits, as commands that the editor can undo.

use std::mem;

use fyrox::{
    core::pool::Handle,
    scene::{
        graph::{Graph, SubGraph},
        node::Node,
    },
};
use fyrox_muster::map::GltfLevel;
use fyroxed_base::{
    Message,
    command::{CommandContext, CommandTrait},
    scene::{Selection, commands::GameSceneContext},
    world::selection::GraphSelection,
};

/// Adds nodes, with all that is under them, and selects them.
#[derive(Debug)]
pub(super) struct AddNodes {
    name: &'static str,
    handles: Vec<Handle<Node>>,
    /// The nodes while they are out of the scene.
    taken: Vec<SubGraph>,
    other_selection: Selection,
}

impl AddNodes {
    /// Takes `handles` out of `graph` until it is carried out.
    pub fn new(name: &'static str, graph: &mut Graph, handles: Vec<Handle<Node>>) -> Self {
        Self {
            name,
            taken: take(graph, &handles),
            other_selection: Selection::new(GraphSelection::from_list(handles.clone())),
            handles,
        }
    }
}

impl CommandTrait for AddNodes {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let context = context.get_mut::<GameSceneContext>();
        for nodes in self.taken.drain(..) {
            context.scene.graph.put_sub_graph_back(nodes);
        }
        swap_selection(context, &mut self.other_selection);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        let context = context.get_mut::<GameSceneContext>();
        self.taken = take(&mut context.scene.graph, &self.handles);
        swap_selection(context, &mut self.other_selection);
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        (self.taken.drain(..)).for_each(|nodes| graph.forget_sub_graph(nodes));
    }
}

fn take(graph: &mut Graph, handles: &[Handle<Node>]) -> Vec<SubGraph> {
    let taken = handles.iter().map(|&it| graph.take_reserve_sub_graph(it));
    taken.collect()
}

/// Imports a level into a copy of the scene's nodes, which then takes their place.
#[derive(Debug)]
pub(super) struct MergeLevel {
    /// Until it is first carried out.
    level: Option<GltfLevel>,
    /// The version of the nodes that is not in the scene.
    other: Option<SubGraph>,
    other_selection: Selection,
}

impl MergeLevel {
    pub fn new(level: GltfLevel) -> Self {
        Self {
            level: Some(level),
            other: None,
            other_selection: Selection::new_empty(),
        }
    }

    fn swap(&mut self, context: &mut GameSceneContext) {
        let (graph, root) = (&mut context.scene.graph, *context.scene_content_root);
        let incoming = match (self.level.take(), self.other.take()) {
            (Some(level), _) => {
                // The engine's way of copying within a graph orphans grandchildren.
                let mut apart = Graph::new();
                let top = copy(graph, root, &mut apart);
                level.merge_into(&mut apart, top);
                copy(&apart, top, graph)
            }
            (None, Some(other)) => graph.put_sub_graph_back(other),
            (None, None) => return,
        };
        self.other = Some(graph.take_reserve_sub_graph(root));
        *context.scene_content_root = incoming;
        swap_selection(context, &mut self.other_selection);
    }
}

impl CommandTrait for MergeLevel {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Import Level".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.swap(context.get_mut());
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.swap(context.get_mut());
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        if let Some(other) = self.other.take() {
            graph.forget_sub_graph(other);
        }
    }
}

fn copy(from: &Graph, top: Handle<Node>, to: &mut Graph) -> Handle<Node> {
    let (all, before, after) = (
        &mut |_, _: &Node| true,
        &mut |_, _: &mut Node| {},
        &mut |_, _, _: &mut Node| {},
    );
    from.copy_node(top, to, false, all, before, after).0
}

fn swap_selection(context: &mut GameSceneContext, other: &mut Selection) {
    mem::swap(context.selection, other);
    let old_selection = other.clone();
    (context.message_sender).send(Message::SelectionChanged { old_selection });
}
