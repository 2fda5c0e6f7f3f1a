//! Makes wires and targets follow copying.
//!
//! The editor copies each selected node by itself, and twice. A wire between two of them would lead
//! to the original, and one to a node that was not copied might lead anywhere.

use std::{collections::HashMap, fmt};

use fyrox::{
    core::{Uuid, pool::Handle},
    graph::SceneGraph,
    gui::{key::HotKey, menu::MenuItemMessage, message::UiMessage, widget::WidgetMessage},
    scene::{graph::Graph, node::Node},
};
use fyrox_muster::__internal::{Mirror, each_target};
use fyroxed_base::{
    Editor, Message, plugin::EditorPlugin, scene::GameScene, world::menu::SceneNodeContextMenu,
};

/// A node, and the nodes that its scripts name.
type Copied = (Handle<Node>, Vec<Handle<Node>>);

#[derive(Default)]
pub(super) struct Paste {
    /// What is on the clipboard of each tab.
    clipboards: HashMap<Uuid, Vec<Copied>>,
    has_pasted: bool,
}

impl EditorPlugin for Paste {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first();
        let is_copy = if let Some(&WidgetMessage::KeyDown(code)) = message.data() {
            let modifiers = ui.keyboard_modifiers();
            !message.handled()
                && editor.settings.key_bindings.copy_selection == HotKey::Some { code, modifiers }
        } else if let Some(MenuItemMessage::Click) = message.data() {
            let item = ui.try_get_node(message.destination());
            message.destination() == editor.menu.edit_menu.copy
                || item.is_ok_and(|it| it.id == SceneNodeContextMenu::COPY)
        } else {
            false
        };
        let tab = editor.scenes.current_scene_entry_ref().id;
        if is_copy && let Some((graph, nodes)) = selected(editor) {
            let copied = nodes.into_iter().map(|node| {
                let mut targets = Vec::new();
                each_target(&mut graph[node], |target| targets.push(*target));
                (node, targets)
            });
            self.clipboards.insert(tab, copied.collect());
        }
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        // A command does not tell its type in any other way.
        if let Message::DoCommand(command) = message {
            self.has_pasted |= is_called(command, "Command(PasteCommand");
        }
    }

    /// The nodes are changed in place, since redoing the paste brings back the very same.
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let tab = editor.scenes.current_scene_entry_ref().id;
        if !std::mem::take(&mut self.has_pasted) {
            return;
        }
        let (Some(copied), Some((graph, pasted))) = (self.clipboards.get(&tab), selected(editor))
        else {
            return;
        };
        if copied.len() != pasted.len() {
            return;
        }
        let copies: HashMap<_, _> = copied.iter().map(|it| it.0).zip(pasted.clone()).collect();
        for ((_, targets), node) in copied.iter().zip(pasted) {
            let mut targets = targets.iter().map(|it| *copies.get(it).unwrap_or(it));
            each_target(&mut graph[node], |it| *it = targets.next().unwrap_or(*it));
            Mirror::forget(&mut graph[node]);
        }
        editor.message_sender.send(Message::ForceSync);
    }
}

/// Whether the `Debug` of `value` begins so. No more of it is made, for it may hold a whole scene.
fn is_called(value: &dyn fmt::Debug, name: &str) -> bool {
    struct Expected<'a>(&'a str);
    impl fmt::Write for Expected<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 = self.0.strip_prefix(text).ok_or(fmt::Error)?;
            Ok(())
        }
    }
    let mut rest = Expected(name);
    _ = fmt::write(&mut rest, format_args!("{value:?}"));
    rest.0.is_empty()
}

/// The selected nodes and all under them, in the order in which the editor copies them.
fn selected(editor: &mut Editor) -> Option<(&mut Graph, Vec<Handle<Node>>)> {
    let tab = editor.scenes.current_scene_entry_ref();
    let graph = &mut editor.engine.scenes[tab.controller.downcast_ref::<GameScene>()?.scene].graph;
    let tops = tab.selection.as_graph()?.root_nodes(graph).into_iter();
    let nodes = tops
        .flat_map(|top| graph.traverse_handle_iter(top))
        .collect();
    Some((graph, nodes))
}
