//! The texts that a designer gives a HUD, and the keys by which they are translated.

use fyrox::{
    core::{reflect::Reflect, variable::InheritableVariable},
    graph::SceneGraph,
    gui::{UserInterface, text::Text},
};

use crate::presentation::hud::{Hud, HudWidgetKind};

/// A widget's text field in the player's language: `caption!(words, self.text, seconds = 3)`.
macro_rules! caption {
    ($words:expr, $widget:ident.$field:ident $(, $name:ident = $value:expr)* $(,)?) => {
        $words.format_or(
            &$crate::presentation::hud::widgets::captions::key($widget.name(), stringify!($field)),
            &$widget.$field,
            &[$((stringify!($name), $value.into())),*],
        )
    };
}

pub(super) use caption;

/// The field `go_text` of the widget named Countdown is `hud-countdown-go`.
pub fn key(widget: &str, field: &str) -> String {
    format!("hud-{widget}-{}", field.trim_end_matches("_text"))
}

/// The engine's `Text` widgets are seldom named, so theirs are made from what they say.
pub fn key_of_label(text: &str) -> String {
    format!("hud-text-{text}")
}

impl Hud {
    /// The key and the words of every text in a HUD's file.
    pub(crate) fn captions_in(ui: &UserInterface) -> Vec<(String, String)> {
        let mut texts = Vec::new();
        for node in ui.linear_iter() {
            if let Some(label) = node.cast::<Text>().map(Text::text) {
                texts.push((key_of_label(&label), label));
            } else if HudWidgetKind::of(node).is_some() {
                node.fields_ref(&mut |fields| {
                    // What a button sends is for the mode to read.
                    for field in fields.iter().filter(|it| !it.name.starts_with("request_")) {
                        let value = field.value.field_value_as_reflect().as_any_raw();
                        let text = value.downcast_ref::<InheritableVariable<String>>();
                        texts.extend(
                            text.map(|it| (key(node.name(), field.name), it.clone_inner())),
                        );
                    }
                });
            }
        }
        texts
    }
}
