//! What all HUD widgets have in common.

use fyrox::{
    core::{algebra::Point2, math::Rect},
    gui::{
        HorizontalAlignment, Thickness, VerticalAlignment,
        widget::{Widget, WidgetBuilder},
    },
};
use glam::Vec2;

use super::{HudFrame, sketch::Sketch};

/// A widget that draws what it last read. Until a HUD clears it, it holds a sample, which is what
/// a designer sees in the editor.
pub(super) trait Readout {
    /// Drops the sample.
    fn clear(&mut self);

    /// Reads the match. `view` is the player's part of the window, in pixels.
    fn follow(&mut self, frame: &HudFrame<'_>, view: Rect<f32>);

    /// The size that it asks for. It does not depend on the content, so play never moves the layout.
    fn natural_size(&self) -> Vec2;

    fn sketch(&self) -> Sketch;

    /// Where it may draw, if that is not its own bounds.
    fn canvas(&self) -> Option<Rect<f32>> {
        None
    }
}

/// Stores what a widget shows, and has it drawn again only if that is something new.
pub(super) fn show<T: PartialEq>(widget: &Widget, shown: &mut T, new: T) {
    if *shown != new {
        *shown = new;
        widget.invalidate_visual();
    }
}

/// A `view` that is in the window's pixels, in the widget's own units.
pub(super) fn local_view(widget: &Widget, view: Option<Rect<f32>>) -> Option<Rect<f32>> {
    let (view, inverse) = (view?, widget.visual_transform().try_inverse()?);
    let corner = inverse.transform_point(&Point2::from(view.position));
    let size = inverse.transform_vector(&view.size);
    Some(Rect::new(corner.x, corner.y, size.x, size.y))
}

/// A place in the view: an edge or the middle each way, and margins left, top, right and bottom.
pub(super) fn place(
    horizontal: HorizontalAlignment,
    vertical: VerticalAlignment,
    [left, top, right, bottom]: [f32; 4],
) -> WidgetBuilder {
    WidgetBuilder::new()
        .with_horizontal_alignment(horizontal)
        .with_vertical_alignment(vertical)
        .with_margin(Thickness {
            left,
            top,
            right,
            bottom,
        })
}

/// Makes a [`Readout`] one of the engine's widgets, with its name in menus and its usual place.
macro_rules! hud_widget {
    ($type:ident, $name:literal, $horizontal:ident, $vertical:ident, $margins:expr) => {
        const _: () = {
            use fyrox::{
                core::{algebra::Vector2, pool::Handle},
                graph::constructor::{ConstructorProvider, GraphNodeConstructor},
                gui::{
                    BuildContext, Control, HorizontalAlignment, UiNode, UserInterface,
                    VerticalAlignment, draw::DrawingContext, message::UiMessage,
                },
            };
            use $crate::presentation::hud::{ink, readout};

            fyrox::gui::define_widget_deref!($type);

            impl $type {
                pub(in $crate::presentation::hud) const NAME: &str = $name;

                /// Adds one, set to its usual place in a view.
                pub fn build(ctx: &mut BuildContext<'_>) -> Handle<Self> {
                    let horizontal = HorizontalAlignment::$horizontal;
                    let place = readout::place(horizontal, VerticalAlignment::$vertical, $margins);
                    let widget = place.with_name($name).build(ctx);
                    ctx.add(Self {
                        widget,
                        ..Self::default()
                    })
                }
            }

            impl ConstructorProvider<UiNode, UserInterface> for $type {
                fn constructor() -> GraphNodeConstructor<UiNode, UserInterface> {
                    GraphNodeConstructor::new::<Self>()
                        .with_group("Muster HUD")
                        .with_variant($name, |ui: &mut UserInterface| {
                            Self::build(&mut ui.build_ctx()).to_base::<UiNode>().into()
                        })
                }
            }

            impl Control for $type {
                fn measure_override(&self, ui: &UserInterface, room: Vector2<f32>) -> Vector2<f32> {
                    let own = self.natural_size();
                    let children = self.widget.measure_override(ui, room);
                    Vector2::new(own.x, own.y).inf(&room).sup(&children)
                }

                fn draw(&self, target: &mut DrawingContext) {
                    let clip = self.canvas().unwrap_or_else(|| self.clip_bounds());
                    ink::draw(&self.sketch(), target, clip, &self.material);
                }

                fn handle_routed_message(
                    &mut self,
                    ui: &mut UserInterface,
                    message: &mut UiMessage,
                ) {
                    self.widget.handle_routed_message(ui, message);
                }
            }
        };
    };
}

pub(super) use hud_widget;
