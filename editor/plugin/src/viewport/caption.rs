//! The words at the foot of the scene preview. They still show when a start is buried in a wall.

use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        HorizontalAlignment, Thickness, VerticalAlignment,
        border::{Border, BorderBuilder},
        brush::Brush,
        formatted_text::WrapMode,
        stack_panel::StackPanelBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use fyrox_muster::spawn::Occupancy;
use fyroxed_base::Editor;

use super::Start;
use crate::playtest;

const MAX_NAMES: usize = 4;

#[derive(Default)]
pub(super) struct Caption {
    plate: Handle<Border>,
    text: Handle<Text>,
    words: String,
    is_beside_legend: bool,
}

impl Caption {
    pub fn build(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let text = WidgetBuilder::new()
            .with_hit_test_visibility(false)
            .with_margin(Thickness::uniform(5.0))
            .with_foreground(Brush::Solid(Color::WHITE).into());
        let text = TextBuilder::new(text).with_wrap(WrapMode::Word).build(ctx);
        // Wrapped text takes all the height that it is offered, unless that is endless.
        let stack = WidgetBuilder::new()
            .with_hit_test_visibility(false)
            .with_child(text);
        let stack = StackPanelBuilder::new(stack).build(ctx);
        let plate = WidgetBuilder::new()
            .with_visibility(false)
            .with_hit_test_visibility(false)
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Bottom)
            .with_margin(Thickness::uniform(4.0))
            .with_background(Brush::Solid(Color::from_rgba(0, 0, 0, 170)).into())
            .with_child(stack);
        let plate = BorderBuilder::new(plate)
            .with_stroke_thickness(Thickness::zero().into())
            .build(ctx);
        ui.send(plate, WidgetMessage::link_with(editor.scene_viewer.frame()));
        Self {
            plate,
            text,
            ..Self::default()
        }
    }

    /// Only a change is sent, since any message keeps the editor awake.
    pub fn show(&mut self, editor: &Editor, words: String) {
        let has_legend = playtest::idle_objectives(editor).is_some();
        if std::mem::replace(&mut self.is_beside_legend, has_legend) != has_legend {
            let right = 4.0
                + if has_legend {
                    playtest::LEGEND_WIDTH + 8.0
                } else {
                    0.0
                };
            let margin = WidgetMessage::Margin(Thickness {
                right,
                ..Thickness::uniform(4.0)
            });
            editor
                .engine
                .user_interfaces
                .first()
                .send(self.plate, margin);
        }
        if self.words != words {
            let ui = editor.engine.user_interfaces.first();
            ui.send(self.plate, WidgetMessage::Visibility(!words.is_empty()));
            ui.send(self.text, TextMessage::Text(words.clone()));
            self.words = words;
        }
    }
}

pub(super) fn room(name: &str, start: &Start) -> String {
    let room = match start.room {
        Occupancy::Empty => "empty: the pawn fits",
        Occupancy::Partial => "partial: the pawn is moved aside to fit",
        _ => "full: there is no room for the pawn",
    };
    let disabled = if start.is_enabled() {
        ""
    } else {
        " (disabled)"
    };
    format!("{name}{disabled} is {room}")
}

pub(super) fn sight(watchers: &[&str]) -> String {
    match watchers.split_at_checked(MAX_NAMES) {
        _ if watchers.is_empty() => "No other start can see it".into(),
        Some((named, rest)) if !rest.is_empty() => {
            format!("Seen from {} and {} more", named.join(", "), rest.len())
        }
        _ => format!("Seen from {}", watchers.join(", ")),
    }
}
