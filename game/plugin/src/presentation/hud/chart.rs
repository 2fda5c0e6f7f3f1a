//! A plate of bar graphs and lines of text, which the program places and no `.ui` file holds.

use fyrox::{
    core::{
        algebra::Vector2, math::Rect, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    gui::{
        Control, UiNode, UserInterface,
        draw::DrawingContext,
        message::UiMessage,
        widget::{Widget, WidgetBuilder},
    },
};
use glam::{Vec2, vec2};

use super::{
    HudLook, ink,
    look::faded,
    sketch::{Pen, Sketch, cut_top, inset},
};

/// The most bars in a graph.
pub(super) const SAMPLES: usize = 50;
/// In pixels.
const WIDTH: f32 = 266.0;
const MARGIN: f32 = 8.0;
const LINE: f32 = 18.0;
const BARS: f32 = 24.0;
const NOTICE: Vec2 = vec2(600.0, 40.0);

/// One graph, with the newest value on the right.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plot {
    pub caption: String,
    pub reading: String,
    /// The value of a full bar, unless one is higher.
    pub least_top: f32,
    pub values: Vec<f32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Content {
    #[default]
    Nothing,
    Notice(String),
    Plots(Vec<Plot>, Vec<String>),
}

#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5e2b8d47-c160-4f39-9a7e-18d4b6f0c3a5")]
#[reflect(derived_type = "UiNode")]
pub(super) struct Chart {
    widget: Widget,
    #[reflect(hidden)]
    #[visit(skip)]
    content: Content,
}

fyrox::gui::define_widget_deref!(Chart);

impl Chart {
    /// Adds an empty one to a canvas.
    pub fn add(ui: &mut UserInterface, canvas: Handle<UiNode>) -> Handle<Self> {
        let ctx = &mut ui.build_ctx();
        let widget = WidgetBuilder::new()
            .with_name("Network")
            .with_hit_test_visibility(false)
            .build(ctx);
        let content = Content::Nothing;
        let chart = ctx.add(Self { widget, content });
        ctx.link(chart, canvas);
        chart
    }

    pub fn remove(chart: Handle<Self>, ui: &mut UserInterface) {
        ui.remove_nodes(&[chart]);
    }

    /// Shows graphs, and under them notes.
    pub fn plot(
        chart: Handle<Self>,
        ui: &mut UserInterface,
        corner: Vec2,
        plots: Vec<Plot>,
        notes: Vec<String>,
    ) {
        let height = plots.len() as f32 * (LINE + BARS) + notes.len() as f32 * LINE;
        let size = vec2(WIDTH, height + 2.0 * MARGIN);
        let corner = corner.with_y(corner.y.min(ui.screen_size().y - size.y).max(0.0));
        Self::set(chart, ui, [corner, size], Content::Plots(plots, notes));
    }

    /// Shows one line, large.
    pub fn announce(chart: Handle<Self>, ui: &mut UserInterface, middle: Vec2, text: String) {
        let corner = middle - NOTICE / 2.0;
        Self::set(chart, ui, [corner, NOTICE], Content::Notice(text));
    }

    fn set(chart: Handle<Self>, ui: &mut UserInterface, place: [Vec2; 2], content: Content) {
        let Ok(chart) = ui.try_get_mut(chart) else {
            return;
        };
        let [corner, size] = place.map(|at| Vector2::new(at.x, at.y));
        if (&chart.content, chart.desired_local_position()) != (&content, corner) {
            chart.content = content;
            chart.set_desired_local_position(corner);
            chart.set_width(size.x).set_height(size.y);
            chart.invalidate_layout();
            chart.invalidate_visual();
        }
    }

    pub fn sketch(&self) -> Sketch {
        let look = HudLook::default();
        let mut sketch = Sketch::new(self, &look);
        match &self.content {
            Content::Nothing => {}
            Content::Notice(text) => {
                sketch.label(text, Pen::new(22.0, *look.accent), *look.backing);
            }
            Content::Plots(plots, notes) => {
                sketch.plate(sketch.area(), 4.0, *look.backing);
                let mut room = inset(sketch.area(), MARGIN);
                cut_top(&mut room, MARGIN / 2.0);
                for plot in plots {
                    let line = cut_top(&mut room, LINE);
                    sketch.text(&plot.caption, line, Pen::new(13.0, look.muted()));
                    sketch.text(&plot.reading, line, Pen::new(13.0, *look.color).right());
                    plot.sketch_bars(&mut sketch, cut_top(&mut room, BARS), &look);
                }
                cut_top(&mut room, MARGIN / 2.0);
                for note in notes {
                    sketch.text(note, cut_top(&mut room, LINE), Pen::new(13.0, *look.color));
                }
            }
        }
        sketch
    }
}

impl Plot {
    fn sketch_bars(&self, sketch: &mut Sketch, area: Rect<f32>, look: &HudLook) {
        sketch.plate(area, 0.0, faded(*look.color, 0.08));
        let top = self.values.iter().copied().fold(self.least_top, f32::max);
        let width = area.w() / SAMPLES as f32;
        for (age, value) in self.values.iter().rev().enumerate() {
            let (left, height) = (area.w() - (age + 1) as f32 * width, area.h() * value / top);
            let (x, y) = (area.x() + left, area.y() + area.h() - height);
            sketch.plate(Rect::new(x, y, width - 1.0, height), 0.0, *look.accent);
        }
    }
}

impl Control for Chart {
    fn draw(&self, target: &mut DrawingContext) {
        ink::draw(&self.sketch(), target, self.screen_bounds(), &self.material);
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}
