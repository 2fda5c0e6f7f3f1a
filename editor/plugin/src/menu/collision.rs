//! Choosing what the selected colliders block.

use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{BitMask, Collider},
        node::Node,
    },
};
use fyrox_muster::{
    map::CollisionLayer::{self, Players, Shots, Sight},
    scripts::GameMode,
};
use fyroxed_base::{
    Editor,
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};

use super::{Item, open_scene};

/// The usual combinations. The Inspector's bits give the other three.
pub(super) const ITEMS: &[Item] = &[
    Item::in_scene("Block Everything", |it| block(it, &[Players, Shots, Sight])),
    Item::in_scene("Block Players and Shots (Glass)", |it| {
        block(it, &[Players, Shots])
    }),
    Item::in_scene("Block Players Only (Fence)", |it| block(it, &[Players])),
    Item::in_scene("Block Shots Only (Shield)", |it| block(it, &[Shots])),
    Item::in_scene("Block Sight Only (Foliage)", |it| block(it, &[Sight])),
];

/// Makes each collider in the selection block `layers` alone, and the map heed that, in one step.
fn block(editor: &mut Editor, layers: &[CollisionLayer]) {
    let Some(open) = open_scene(editor) else {
        return;
    };
    let graph = &editor.engine.scenes[open.scene].graph;
    let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
    let selected = selection.into_iter().flat_map(|it| it.root_nodes(graph));
    // A click in the viewport selects the mesh, whose collider is beside it.
    let tops = selected.map(|node| match graph.try_get_node(graph[node].parent()) {
        Ok(parent) if parent.is_rigid_body() && graph[node].is_mesh() => graph[node].parent(),
        _ => node,
    });
    let mut edits = Vec::new();
    for (handle, node) in tops.flat_map(|top| graph.traverse_iter(top)) {
        if let Some(collider) = node.cast::<Collider>()
            && edits.iter().all(|&(known, _)| known != handle)
        {
            let mut bits = collider.collision_groups().memberships.0;
            for (bit, layer) in CollisionLayer::ALL.iter().enumerate() {
                bits = bits & !(1 << bit) | u32::from(layers.contains(layer)) << bit;
            }
            edits.push((handle, Setting::Memberships(BitMask(bits))));
        }
    }
    if edits.is_empty() {
        return Log::warn("Select a collider, or a node that has some under it.");
    }
    let modes = graph
        .pair_iter()
        .filter(|(_, it)| it.has_script::<GameMode>());
    edits.extend(modes.map(|(handle, _)| (handle, Setting::UsesGroups(true))));
    editor.message_sender.do_command(SetCollision(edits));
}

#[derive(Debug)]
enum Setting {
    Memberships(BitMask),
    UsesGroups(bool),
}

impl Setting {
    /// Exchanges itself with what the node has.
    fn swap(&mut self, node: &mut Node) -> Option<()> {
        match self {
            Self::Memberships(bits) => {
                let collider = node.cast_mut::<Collider>()?;
                let mut groups = collider.collision_groups();
                std::mem::swap(&mut groups.memberships, bits);
                collider.set_collision_groups(groups);
            }
            Self::UsesGroups(is_on) => {
                let mode = node.try_get_script_mut::<GameMode>()?;
                *is_on = mode.collision_groups.set_value_and_mark_modified(*is_on);
            }
        }
        Some(())
    }
}

#[derive(Debug)]
struct SetCollision(Vec<(Handle<Node>, Setting)>);

impl CommandTrait for SetCollision {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Set Collision".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        for (node, setting) in &mut self.0 {
            setting.swap(&mut graph[*node]);
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
