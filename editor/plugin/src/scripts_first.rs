//! Puts a node's scripts at the top of the Inspector, under its name. The engine has them last, a
//! screen and more below.

use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        inspector::Inspector,
        scroll_viewer::{ScrollViewer, ScrollViewerMessage},
        widget::WidgetMessage,
    },
    scene::node::Node,
};
use fyroxed_base::{Editor, plugin::EditorPlugin, plugins::inspector::InspectorPlugin};

#[derive(Default)]
pub(crate) struct ScriptsFirst {
    /// The rows that have been put in order. The editor keeps them from one node to the next of its type.
    rows: Handle<UiNode>,
    selected: Option<Handle<Node>>,
}

impl EditorPlugin for ScriptsFirst {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let ui = editor.engine.user_interfaces.first();
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let rows = ui[inspector].context().stack_panel.to_base();
        if std::mem::replace(&mut self.rows, rows) != rows {
            reorder(ui, inspector.to_base());
        }
        let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
        let selected = selection.and_then(|it| it.nodes.first().copied());
        if std::mem::replace(&mut self.selected, selected) != selected
            && let Some((viewer, _)) = ui.find_component_up::<ScrollViewer>(inspector)
        {
            ui.send(viewer, ScrollViewerMessage::VerticalScroll(0.0));
        }
    }
}

/// A type of node has the type that it extends as a field, down to the one that has the scripts.
fn reorder(ui: &UserInterface, inspector: Handle<UiNode>) {
    let Ok(inspector) = ui.try_get_of_type::<Inspector>(inspector) else {
        return;
    };
    let context = inspector.context();
    let entry = |name: &str| context.entries.iter().find(|it| it.property_name == name);
    let to_top = |row| {
        ui.send(
            row,
            WidgetMessage::LinkWithReverse(context.stack_panel.to_base()),
        )
    };
    if let Some((scripts, name)) = entry("scripts").zip(entry("name")) {
        to_top(scripts.property_container);
        to_top(name.property_container);
    } else if let Some(base) = entry("base").or(entry("base_light")) {
        reorder(ui, base.property_editor);
    }
}
