//! Words over places in the viewport. They keep their size, and keep out of each other's way.

use fyrox::{
    core::{algebra::Vector2, color::Color, math::Rect, pool::Handle},
    engine::ApplicationLoopController,
    gui::{
        HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        canvas::CanvasBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
    scene::node::Node,
};
use fyrox_muster::Vec3;
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

use crate::{survey, words};

/// These are in pixels.
const FONT: f32 = 12.0;
const LETTER: f32 = 6.0;
const HEIGHT: f32 = 17.0;
/// In metres.
const AFAR: f32 = 18.0;
/// The nearest are shown.
const MOST: usize = 80;
/// How many lines a label may be lifted to clear others, before it is left out.
const MAX_LIFTS: u8 = 2;

pub(crate) struct Label {
    /// It stands on this point.
    pub at: Vec3,
    pub text: String,
    /// Less to say from a distance, where many are in view.
    pub from_afar: Option<String>,
    pub color: Color,
    /// What a click on it selects.
    pub node: Option<Handle<Node>>,
    /// Whether it is as bright behind a wall.
    pub shows_through: bool,
}

impl Label {
    pub fn new(at: Vec3, text: String, color: Color) -> Self {
        Self {
            at,
            text,
            color,
            from_afar: None,
            node: None,
            shows_through: false,
        }
    }
}

/// Shows `labels` for this update.
pub(crate) fn put(editor: &mut Editor, labels: Vec<Label>) {
    editor.plugins.get_mut::<Labels>().wanted.extend(labels);
}

/// The node of the label at a place in the viewport.
pub(crate) fn node_at(editor: &Editor, cursor: Vector2<f32>) -> Option<Handle<Node>> {
    let tags = editor.plugins.get::<Labels>().tags.iter();
    let mut looks = tags.filter_map(|tag| tag.look.as_ref());
    looks.find(|look| look.bounds.contains(cursor))?.node
}

#[derive(Clone, PartialEq)]
struct Look {
    bounds: Rect<f32>,
    text: String,
    color: Color,
    is_hidden: bool,
    node: Option<Handle<Node>>,
}

struct Tag {
    plate: Handle<UiNode>,
    text: Handle<Text>,
    look: Option<Look>,
}

/// Add it after all that put labels.
#[derive(Default)]
pub(crate) struct Labels {
    canvas: Handle<UiNode>,
    wanted: Vec<Label>,
    tags: Vec<Tag>,
    has_changed: bool,
}

impl Labels {
    /// Made before anything else is put in the viewport, so as to be under it.
    pub fn new(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let canvas = WidgetBuilder::new().with_name("Labels");
        let canvas = CanvasBuilder::new(canvas.with_hit_test_visibility(false));
        let canvas = canvas.build(&mut ui.build_ctx()).to_base();
        ui.send(
            canvas,
            WidgetMessage::link_with(editor.scene_viewer.frame()),
        );
        Self {
            canvas,
            ..Self::default()
        }
    }
}

impl EditorPlugin for Labels {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let looks = arrange(editor, std::mem::take(&mut self.wanted)).unwrap_or_default();
        let ui = editor.engine.user_interfaces.first_mut();
        while self.tags.len() < looks.len() {
            self.tags.push(Tag::new(ui, self.canvas));
        }
        let shown = self.tags.iter().filter_map(|tag| tag.look.as_ref());
        self.has_changed = !shown.eq(&looks);
        let mut looks = looks.into_iter();
        (self.tags.iter_mut()).for_each(|tag| tag.show(ui, looks.next()));
    }

    // The widgets move in the next update, which an idle editor would not make.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.has_changed
    }
}

/// In the order of `labels`, so that each keeps its widget while the camera moves.
fn arrange(editor: &Editor, labels: Vec<Label>) -> Option<Vec<Look>> {
    let open = editor.scenes.current_scene_controller_ref();
    let open = open.downcast_ref::<GameScene>()?;
    let camera = &editor.engine.scenes[open.scene].graph[open.camera_controller.camera];
    let frame = (editor.scene_viewer).frame_bounds(editor.engine.user_interfaces.first());
    let (eye, survey) = (
        Vec3::from_array(camera.global_position().into()),
        survey::latest(editor),
    );

    let in_view = labels.into_iter().enumerate().filter_map(|(order, label)| {
        let point = camera.project(label.at.to_array().into(), frame.size)?;
        frame
            .contains(frame.position + point)
            .then_some((order, point, label))
    });
    let mut in_view: Vec<_> = in_view.collect();
    let far = |label: &Label| label.at.distance(eye);
    in_view.sort_by(|a, b| {
        let through = b.2.shows_through.cmp(&a.2.shows_through);
        through.then(far(&a.2).total_cmp(&far(&b.2)))
    });
    let mut looks: Vec<(usize, Look)> = Vec::new();
    for (order, point, mut label) in in_view.into_iter().take(MOST) {
        let is_far = far(&label) > AFAR;
        label.text = label.from_afar.take_if(|_| is_far).unwrap_or(label.text);
        let width = (12.0 + LETTER * label.text.chars().count() as f32).round();
        let left = (point.x - width / 2.0)
            .min(frame.w() - width)
            .max(0.0)
            .round();
        let mut places = (0..=MAX_LIFTS).map(|lifts| {
            let top = point.y - (HEIGHT + 1.0) * f32::from(lifts + 1) - 3.0;
            Rect::new(left, top.round(), width, HEIGHT)
        });
        let Some(bounds) =
            places.find(|&it| looks.iter().all(|other| !other.1.bounds.intersects(it)))
        else {
            continue;
        };
        let way = (label.at - eye).normalize_or(Vec3::Y);
        let wall = (survey.as_ref()).and_then(|survey| survey.cast_ray(eye, way, far(&label)));
        let look = Look {
            bounds,
            is_hidden: wall.is_some() && !label.shows_through,
            text: label.text,
            color: label.color,
            node: label.node,
        };
        looks.push((order, look));
    }
    looks.sort_by_key(|(order, _)| *order);
    Some(looks.into_iter().map(|(_, look)| look).collect())
}

impl Tag {
    fn new(ui: &mut UserInterface, canvas: Handle<UiNode>) -> Self {
        let ctx = &mut ui.build_ctx();
        let widget = || WidgetBuilder::new().with_hit_test_visibility(false);
        let text = TextBuilder::new(widget())
            .with_font_size(FONT.into())
            .with_horizontal_text_alignment(HorizontalAlignment::Center)
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(ctx);
        let plate = BorderBuilder::new(widget().with_height(HEIGHT).with_child(text))
            .with_stroke_thickness(Thickness::zero().into())
            .build(ctx)
            .to_base();
        ui.send(plate, WidgetMessage::LinkWith(canvas));
        Self {
            plate,
            text,
            look: None,
        }
    }

    /// Only a change is sent, since any message keeps the editor awake.
    fn show(&mut self, ui: &UserInterface, look: Option<Look>) {
        if self.look == look {
            return;
        }
        ui.send(self.plate, WidgetMessage::Visibility(look.is_some()));
        if let Some(look) = &look {
            // What is behind a wall has its colour in the letters, and the rest on the plate.
            let (plate, letters) = match look.is_hidden {
                true => (words::SHADE, look.color),
                false => (look.color, Color::BLACK),
            };
            ui.send(
                self.plate,
                WidgetMessage::DesiredPosition(look.bounds.position),
            );
            ui.send(self.plate, WidgetMessage::Width(look.bounds.w()));
            ui.send(
                self.plate,
                WidgetMessage::Background(Brush::Solid(plate).into()),
            );
            ui.send(
                self.text,
                WidgetMessage::Foreground(Brush::Solid(letters).into()),
            );
            ui.send(self.text, TextMessage::Text(look.text.clone()));
        }
        self.look = look;
    }
}
