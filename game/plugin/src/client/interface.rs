//! Muster's own `UserInterface`, among any that the game has.

use fyrox::{
    core::{Uuid, algebra::Vector2, pool::Handle, uuid},
    engine::GraphicsContext,
    graph::SceneGraph,
    gui::{UiContainer, UiNode, UserInterface, canvas::CanvasBuilder, widget::WidgetBuilder},
    plugin::PluginContext,
};
use muster_world::Vec2;

use super::fonts;

/// Tells the canvas from whatever has its handle in an interface that has replaced this one.
const CANVAS: Uuid = uuid!("3e0b6a41-7c52-4d19-b8f3-95a1d20c6e74");

#[derive(Debug, Default)]
pub(super) struct Interface {
    pub handle: Handle<UserInterface>,
    /// What the views' panels go in.
    pub canvas: Handle<UiNode>,
    /// Whether to be the engine's first interface, which a game otherwise takes for its own.
    pub comes_first: bool,
}

impl Interface {
    pub fn is_in(&self, all: &UiContainer) -> bool {
        let canvas = all
            .try_get(self.handle)
            .and_then(|ui| ui.try_get_node(self.canvas));
        canvas.is_ok_and(|canvas| canvas.id == CANVAS)
    }

    /// `None` if the game has taken it away.
    pub fn get_mut<'a>(&self, all: &'a mut UiContainer) -> Option<&'a mut UserInterface> {
        self.is_in(all).then(|| all.try_get_mut(self.handle).ok())?
    }

    pub fn size(&self, all: &UiContainer) -> Vec2 {
        let size = all
            .try_get(self.handle)
            .map(UserInterface::screen_size)
            .unwrap_or_default();
        Vec2::new(size.x, size.y)
    }

    pub fn build(&mut self, ctx: &mut PluginContext) {
        let mut ui = UserInterface::default();
        if let GraphicsContext::Initialized(graphics) = ctx.graphics_context {
            let size = graphics.window.inner_size().cast::<f32>();
            ui.set_screen_size(Vector2::new(size.width, size.height));
        }
        fonts::install(&mut ui);
        let canvas = WidgetBuilder::new()
            .with_id(CANVAS)
            .with_clip_to_bounds(false);
        self.canvas = CanvasBuilder::new(canvas)
            .build(&mut ui.build_ctx())
            .to_base();
        let all = &mut *ctx.user_interfaces;
        // The engine gives a freed place to the next interface that is added.
        let is_empty = all.iter().next().is_none();
        let reserved = (is_empty && !self.comes_first).then(|| all.add(UserInterface::default()));
        self.handle = all.add(ui);
        reserved.into_iter().for_each(|place| all.remove(place));
    }
}
