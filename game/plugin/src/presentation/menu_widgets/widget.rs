//! What all menu widgets have in common.

use fyrox::{
    core::{algebra::Matrix3, color::Color},
    gui::{
        UiNode,
        brush::Brush,
        draw::{CommandTexture, Draw, DrawingContext},
        widget::Widget,
    },
};

/// What a menu widget shows now. The default screens set it in each update, and so can whatever a
/// game has in their place.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MenuFace {
    /// A widget that is in no interface, and draws in the window's pixels.
    pub drawing: Option<UiNode>,
    /// The lines of text in that drawing.
    pub texts: Vec<String>,
}

impl MenuFace {
    /// That of `node`, if it is a menu widget.
    pub fn of(node: &UiNode) -> Option<&Self> {
        node.query_component()
    }

    /// The same, to change.
    pub fn of_mut(node: &mut UiNode) -> Option<&mut Self> {
        node.0
            .query_component_mut(std::any::TypeId::of::<Self>())?
            .downcast_mut()
    }

    pub(super) fn draw(&self, widget: &Widget, target: &mut DrawingContext) {
        // The engine picks a widget by what it has drawn.
        let (clip, clear) = (widget.clip_bounds(), Brush::Solid(Color::TRANSPARENT));
        target.push_rect_filled(&widget.bounding_rect(), None);
        target.commit(clip, clear, CommandTexture::None, &widget.material, None);
        if let Some(drawing) = &self.drawing {
            drawing.clip_bounds.set(clip);
            target.transform_stack.push(Matrix3::identity());
            drawing.draw(target);
            target.transform_stack.pop();
        }
    }
}

/// Makes a struct one of the engine's widgets, with its name in menus and the size of a new one.
macro_rules! menu_widget {
    ($type:ident, $name:literal, $width:expr, $height:expr) => {
        const _: () = {
            use fyrox::{
                core::pool::Handle,
                graph::constructor::{ConstructorProvider, GraphNodeConstructor},
                gui::{
                    BuildContext, Control, UserInterface, draw::DrawingContext, message::UiMessage,
                    widget::WidgetBuilder,
                },
            };

            fyrox::gui::define_widget_deref!($type);

            impl $type {
                /// Adds one, with the name, place and size that `widget` gives it.
                pub fn build(widget: WidgetBuilder, ctx: &mut BuildContext<'_>) -> Handle<Self> {
                    let widget = widget.build(ctx);
                    ctx.add(Self {
                        widget,
                        ..Self::default()
                    })
                }

                /// The lines of text that it showed last, from first to last.
                pub fn texts(&self) -> &[String] {
                    &self.face.texts
                }
            }

            impl ConstructorProvider<UiNode, UserInterface> for $type {
                fn constructor() -> GraphNodeConstructor<UiNode, UserInterface> {
                    GraphNodeConstructor::new::<Self>()
                        .with_group("Muster Menu")
                        .with_variant($name, |ui: &mut UserInterface| {
                            let widget = WidgetBuilder::new().with_name($name);
                            let widget = widget.with_width($width).with_height($height);
                            Self::build(widget, &mut ui.build_ctx())
                                .to_base::<UiNode>()
                                .into()
                        })
                }
            }

            impl Control for $type {
                fn draw(&self, target: &mut DrawingContext) {
                    self.face.draw(&self.widget, target);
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

pub(super) use menu_widget;
