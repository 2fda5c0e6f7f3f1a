//! One player's copy of a file that the theme names, fitted to their part of the window.

use fyrox::{
    asset::Resource,
    core::{
        algebra::{Matrix3, Vector2},
        log::Log,
        math::Rect,
        pool::Handle,
    },
    graph::SceneGraph,
    gui::{UiNode, UserInterface, grid::Grid, screen::Screen},
};

use crate::menus::kit::Viewport;

pub(super) struct Instance {
    pub file: Resource<UserInterface>,
    /// The copy's root, and all else that must be as large as the view. Empty until the file has loaded.
    full_size: Vec<Handle<UiNode>>,
    view: Option<Rect<f32>>,
    has_warned: bool,
}

impl Instance {
    pub fn new(file: &Resource<UserInterface>) -> Self {
        Self {
            file: file.clone(),
            full_size: Vec::new(),
            view: None,
            has_warned: false,
        }
    }

    /// Lays it out in `view`, or else the whole window. Gives its root, if the file has loaded.
    pub fn fit(
        &mut self,
        ui: &mut UserInterface,
        layer: Handle<UiNode>,
        view: Option<Rect<f32>>,
    ) -> Option<Handle<UiNode>> {
        if self.full_size.is_empty() {
            self.copy_into(ui, layer);
        }
        let (root, window) = (*self.full_size.first()?, ui.screen_size());
        let view = view.unwrap_or(Rect::new(0.0, 0.0, window.x, window.y));
        if self.view.replace(view) != Some(view) {
            let page = Vector2::from(Viewport::PAGE.to_array());
            // The engine keeps an atlas for every size of text that it has drawn, so use few.
            let scale = ((view.size.component_div(&page).min() * 16.0).floor() / 16.0).max(0.125);
            for &handle in &self.full_size {
                if let Ok(widget) = ui.try_get_node_mut(handle) {
                    widget
                        .set_width(view.w() / scale)
                        .set_height(view.h() / scale);
                    widget.invalidate_layout();
                }
            }
            let widget = ui.try_get_node_mut(root).ok()?;
            widget.set_desired_local_position(view.position);
            widget.set_render_transform(Matrix3::new_scaling(scale));
            ui.update_layout(window);
        }
        Some(root)
    }

    fn copy_into(&mut self, ui: &mut UserInterface, layer: Handle<UiNode>) {
        if self.file.is_failed_to_load() && !std::mem::replace(&mut self.has_warned, true) {
            Log::warn(
                "A screen that the theme names does not load, so Muster's own is shown. `check` says why.",
            );
        }
        let file = self.file.data_ref();
        let Some(file) = file.as_loaded_ref() else {
            return;
        };
        let (root, _) = file.copy_node_to(file.root(), ui, &mut |_, _, _| {});
        ui.link_nodes(root, layer, false);
        self.full_size.push(root);
        for handle in Vec::from_iter(ui.traverse_handle_iter(root)) {
            // A screen always takes the whole window. A grid without cells is the same at any size.
            if let Some(screen) = ui.node(handle).cast::<Screen>() {
                let widget = screen.widget.clone();
                *ui.node_mut(handle) = UiNode::new(Grid {
                    widget,
                    ..Grid::default()
                });
                self.full_size.push(handle);
            }
        }
    }

    pub fn set_visible(&mut self, ui: &mut UserInterface, is_visible: bool) {
        if let Some(Ok(root)) = self
            .full_size
            .first()
            .map(|&root| ui.try_get_node_mut(root))
        {
            root.set_visibility(is_visible);
        }
        // So that it is laid out as soon as it is back.
        self.view.take_if(|_| !is_visible);
    }

    pub fn remove(&self, ui: &mut UserInterface) {
        if let Some(&root) = self
            .full_size
            .first()
            .filter(|&&root| ui.is_valid_handle(root))
        {
            ui.remove_node(root);
        }
    }
}
