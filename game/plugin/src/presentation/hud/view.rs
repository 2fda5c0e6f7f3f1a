//! Fits a HUD that was laid out for a window into one player's part of it.

use fyrox::{
    core::{
        algebra::{Matrix3, Vector2},
        math::Rect,
        pool::Handle,
    },
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        canvas::{Canvas, CanvasBuilder},
        grid::Grid,
        screen::Screen,
        widget::WidgetBuilder,
    },
};

/// The size of view at which a HUD's unit is one pixel.
const REFERENCE: Vector2<f32> = Vector2::new(1280.0, 720.0);

/// The widgets that give a HUD its size and scale.
#[derive(Debug)]
pub(super) struct View {
    /// Fills the parent, in pixels.
    frame: Handle<UiNode>,
    /// The HUD's root, in its own units.
    content: Handle<UiNode>,
    /// All that must be as large as the view.
    screens: Vec<Handle<UiNode>>,
    size: Vector2<f32>,
}

impl View {
    pub fn new(ui: &mut UserInterface, parent: Handle<UiNode>, content: Handle<UiNode>) -> Self {
        let mut screens = vec![content];
        for handle in ui.traverse_handle_iter(content).collect::<Vec<_>>() {
            // A screen always takes the whole window. A grid without cells lays out its children in
            // the same way, at any size.
            if let Some(screen) = ui.node(handle).cast::<Screen>() {
                let widget = screen.widget.clone();
                *ui.node_mut(handle) = UiNode::new(Grid {
                    widget,
                    ..Grid::default()
                });
                screens.push(handle);
            }
        }
        let frame = WidgetBuilder::new()
            .with_name("HUD")
            .with_hit_test_visibility(false)
            .with_child(content);
        let frame = CanvasBuilder::new(frame)
            .build(&mut ui.build_ctx())
            .to_base();
        if ui.is_valid_handle(parent) {
            ui.link_nodes(frame, parent, false);
        }
        let size = Vector2::repeat(f32::NAN);
        let mut view = Self {
            frame,
            content,
            screens,
            size,
        };
        view.fit(ui);
        view
    }

    /// Follows the size of the parent, and gives the view's place in the window.
    pub fn fit(&mut self, ui: &mut UserInterface) -> Rect<f32> {
        let parent = ui.try_get_node(self.frame).map(|frame| frame.parent());
        let Ok(parent) = parent.and_then(|parent| ui.try_get_node(parent)) else {
            return Rect::default();
        };
        let (size, bounds) = (parent.actual_local_size(), parent.screen_bounds());
        if size == self.size {
            return bounds;
        }
        self.size = size;
        // Every other kind of parent stretches its children.
        if parent.cast::<Canvas>().is_some() {
            resize(ui, self.frame, size);
        }
        let scale = scale_for(size);
        for &screen in &self.screens {
            resize(ui, screen, size / scale);
        }
        // A layout transform below 1 makes the engine shrink a widget twice.
        if let Ok(content) = ui.try_get_node_mut(self.content) {
            content.set_render_transform(Matrix3::new_scaling(scale));
        }
        bounds
    }

    /// How far a point of the view, from 0 to 1, is from its middle: in the HUD's units, and whole pixels.
    pub fn offset_of(&self, point: Vector2<f32>) -> Vector2<f32> {
        let pixels = point.add_scalar(-0.5).component_mul(&self.size);
        let offset = pixels.map(f32::round) / scale_for(self.size);
        offset.map(|it| if it.is_finite() { it } else { 0.0 })
    }

    pub fn remove(self, ui: &mut UserInterface) {
        if ui.is_valid_handle(self.frame) {
            ui.remove_node(self.frame);
        }
    }
}

fn resize(ui: &mut UserInterface, widget: Handle<UiNode>, size: Vector2<f32>) {
    if let Ok(widget) = ui.try_get_node_mut(widget) {
        widget.set_width(size.x).set_height(size.y);
        widget.invalidate_layout();
    }
}

/// Pixels to a unit. Below the reference size the HUD shrinks half as fast as the view, to stay
/// readable, until 853 by 480 units are left.
fn scale_for(size: Vector2<f32>) -> f32 {
    let fit = size.component_div(&REFERENCE).min();
    let scale = fit.max((fit.midpoint(1.0)).min(1.5 * fit));
    // The engine keeps an atlas for every size of text that it has ever drawn, so use few.
    ((scale * 8.0).floor() / 8.0).max(0.125)
}
