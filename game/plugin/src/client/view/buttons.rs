//! The buttons of one player's HUD: which has the focus, and which have been clicked.
//!
//! The engine has one focus for a whole interface, and a split screen needs one for each player.

use fyrox::{
    core::{algebra::Vector2, color::Color, math::Rect, pool::Handle},
    graph::SceneGraph,
    gui::{
        HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        button::{Button, ButtonMessage},
        message::{MessageDirection, MouseButton, UiMessage},
        scroll_bar::ScrollBar,
        widget::{WidgetBuilder, WidgetMessage},
    },
};

use crate::{client::input::PadCommand, presentation::hud::RequestButton};

/// Pixels of the frame round the button that has the focus.
const FRAME: f32 = 3.0;

pub(super) struct Buttons {
    /// The view's panel, which has the HUD in it.
    panel: Handle<UiNode>,
    has_mouse: bool,
    /// Those that can be used now: none while the player's input goes elsewhere.
    usable: Vec<Handle<UiNode>>,
    focus: Option<Handle<UiNode>>,
    /// The button that the mouse went down on.
    held: Option<Handle<UiNode>>,
    /// The frame, and what it goes round.
    frame: Option<(Handle<UiNode>, Rect<f32>)>,
}

impl Buttons {
    pub fn new(panel: Handle<UiNode>, has_mouse: bool) -> Self {
        Self {
            panel,
            has_mouse,
            usable: Vec::new(),
            focus: None,
            held: None,
            frame: None,
        }
    }

    /// Each frame, after the game has shown and hidden what it likes.
    pub fn update(&mut self, ui: &mut UserInterface, is_open: bool) {
        let frame = self.frame.map(|(frame, _)| frame);
        let children = ui[self.panel].children().iter().copied();
        let layers = children.filter(|&it| Some(it) != frame).chain([self.panel]);
        for layer in Vec::from_iter(layers) {
            let takes_clicks = &mut ui[layer].hit_test_visibility;
            takes_clicks.set_value_silent(is_open && self.has_mouse);
        }
        self.usable.clear();
        if is_open {
            gather(ui, self.panel, &mut self.usable);
        }
        let kept = self.focus.filter(|focus| self.usable.contains(focus));
        self.focus = kept.or(self.usable.first().copied());
        self.frame_focus(ui);
    }

    /// Moves the focus, or clicks the button that has it.
    pub fn steer(&mut self, ui: &UserInterface, command: PadCommand) {
        let centre = |button| Some(ui.try_get_node(button).ok()?.screen_bounds().center());
        let Some((focus, from)) = self.focus.and_then(|it| Some((it, centre(it)?))) else {
            return;
        };
        let way = match command {
            PadCommand::Up => -Vector2::y(),
            PadCommand::Down => Vector2::y(),
            PadCommand::Left => -Vector2::x(),
            PadCommand::Right => Vector2::x(),
            PadCommand::Accept => return ui.post(focus, ButtonMessage::Click),
            _ => return,
        };
        let ahead = self.usable.iter().filter_map(|&button| {
            let to = centre(button)? - from;
            let (along, aside) = (to.dot(&way), to.perp(&way).abs());
            (along > 1.0).then_some((button, along + 2.0 * aside))
        });
        let nearest = ahead.min_by(|(_, a), (_, b)| a.total_cmp(b));
        self.focus = nearest.map(|(button, _)| button).or(self.focus);
    }

    /// Call it with each message of the interface. Gives the button, if it says that one was clicked.
    pub fn observe(&mut self, ui: &UserInterface, message: &UiMessage) -> Option<Handle<UiNode>> {
        let target = message.destination();
        let holds_target =
            |it: &_| ui.is_valid_handle(*it) && ui.has_descendant_or_equal(target, *it);
        let button = self.usable.iter().copied().rfind(holds_target);
        let button = button.filter(|_| message.direction() == MessageDirection::FromWidget)?;
        match message.data() {
            Some(WidgetMessage::MouseMove { .. }) => self.focus = Some(button),
            // With the engine's focus too, a button would answer Enter twice, and the key for jumping.
            Some(WidgetMessage::Focus) => ui.send(ui.root(), WidgetMessage::Focus),
            Some(WidgetMessage::MouseDown {
                button: MouseButton::Left,
                ..
            }) => self.held = Some(button),
            Some(WidgetMessage::MouseUp {
                button: MouseButton::Left,
                ..
            }) => {
                // The engine's buttons say so themselves.
                let is_clicked = self.held.take() == Some(button);
                if is_clicked && ui[button].cast::<RequestButton>().is_some() {
                    ui.post(button, ButtonMessage::Click);
                }
            }
            _ => {}
        }
        matches!(message.data(), Some(ButtonMessage::Click)).then_some(button)
    }

    fn frame_focus(&mut self, ui: &mut UserInterface) {
        let wanted = self.focus.map(|focus| ui[focus].screen_bounds());
        if wanted == self.frame.map(|(_, bounds)| bounds) {
            return;
        }
        if let Some((old, _)) = self.frame.take() {
            ui.remove_node(old);
        }
        let Some(bounds) = wanted else { return };
        let corner = bounds.position - ui[self.panel].screen_position();
        let widget = WidgetBuilder::new()
            .with_name("Focus")
            .with_hit_test_visibility(false)
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_margin(Thickness {
                left: corner.x - FRAME,
                top: corner.y - FRAME,
                ..Thickness::zero()
            })
            .with_width(bounds.w() + 2.0 * FRAME)
            .with_height(bounds.h() + 2.0 * FRAME)
            .with_background(Brush::Solid(Color::TRANSPARENT).into())
            .with_foreground(Brush::Solid(Color::WHITE).into());
        let frame = BorderBuilder::new(widget)
            .with_stroke_thickness(Thickness::uniform(FRAME - 1.0).into());
        let frame = frame.build(&mut ui.build_ctx()).to_base();
        ui.link_nodes(frame, self.panel, false);
        self.frame = Some((frame, bounds));
    }
}

/// The buttons that are shown and enabled, in the order of the file.
fn gather(ui: &UserInterface, widget: Handle<UiNode>, found: &mut Vec<Handle<UiNode>>) {
    let node = &ui[widget];
    if !node.visibility() || !node.enabled() || node.cast::<ScrollBar>().is_some() {
        return;
    }
    if node.cast::<Button>().is_some() || node.cast::<RequestButton>().is_some() {
        return found.push(widget);
    }
    for &child in node.children() {
        gather(ui, child, found);
    }
}
