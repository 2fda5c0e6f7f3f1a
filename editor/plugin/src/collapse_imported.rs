//! Starts imported and mirrored nodes collapsed in the World Viewer, which would show every body and collider.

use fyrox::graph::SceneGraph;
use fyrox_muster::{__internal::Mirror, map::GltfLevel};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene, settings::scene::NodeInfo};

pub(crate) struct CollapseImported;

impl EditorPlugin for CollapseImported {
    // Just before the World Viewer makes its new items, as the settings say.
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let tab = editor.scenes.current_scene_entry_ref();
        let (Some(path), Some(open)) = (&tab.path, tab.controller.downcast_ref::<GameScene>())
        else {
            return;
        };
        let known = editor.settings.scene_settings.get(path);
        let nodes = editor.engine.scenes[open.scene].graph.pair_iter();
        let new: Vec<_> = nodes
            .filter(|(_, node)| !node.children().is_empty())
            .filter(|(_, node)| GltfLevel::is_imported(node) || Mirror::of(node).is_some())
            .map(|(handle, _)| handle.into())
            .filter(|node| known.is_none_or(|it| !it.node_infos.contains_key(node)))
            .collect();
        // Merely borrowing the settings to change them has them saved.
        if !new.is_empty() {
            let scene = editor
                .settings
                .scene_settings
                .entry(path.clone())
                .or_default();
            let collapsed = |node| (node, NodeInfo { is_expanded: false });
            scene.node_infos.extend(new.into_iter().map(collapsed));
        }
    }
}
