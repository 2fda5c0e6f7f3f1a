//! A button that sends a request to the mode, with no code on the client.

use muster_world::Message;
use serde::{Deserialize, Serialize};

use super::prelude::*;
use crate::presentation::controls::InputMode;

/// What a [`RequestButton`] sends. Like any request it comes from a client, which may have made it up.
///
/// ```
/// use fyrox_muster::{prelude::*, widgets::WidgetRequest};
///
/// fn chosen_class(request: &Request) -> Option<String> {
///     let asked = request.message.get::<WidgetRequest>()?;
///     (asked.name == "class").then_some(asked.text)
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WidgetRequest {
    /// What is asked for, such as `class`.
    pub name: String,
    /// Which one, such as `medic`.
    pub text: String,
}

impl WidgetRequest {
    /// What a button with these fields would send.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
        }
    }
}

impl Message for WidgetRequest {
    const NAME: &str = "muster.widget";
}

/// Sends a [`WidgetRequest`] when it is clicked. It is shown only while its player's input goes
/// to their HUD.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "795fff9c-d6cc-45c7-8bff-2707aa84f9be")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct RequestButton {
    /// Its font, size and colours.
    pub look: HudLook,

    /// What it says.
    pub label: InheritableVariable<String>,

    /// What it asks the mode for, such as `class`.
    pub request_name: InheritableVariable<String>,

    /// Which one, such as `medic`.
    pub request_text: InheritableVariable<String>,

    /// Whether a click also sends the player's input back to their pawn.
    pub closes_menu: InheritableVariable<bool>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Shown,
}

#[derive(Clone, Debug, PartialEq)]
enum Shown {
    /// In the editor, where the label is being written.
    Sample,
    Label(String),
    Nothing,
}

hud_widget!(RequestButton, "Request Button", Center, Center, [0.0; 4]);

impl Default for RequestButton {
    fn default() -> Self {
        Self {
            look: HudLook::sized(20.0),
            label: String::from("Ready").into(),
            request_name: String::from("ready").into(),
            request_text: String::new().into(),
            closes_menu: true.into(),
            widget: Widget::default(),
            shown: Shown::Sample,
        }
    }
}

impl RequestButton {
    /// What a click sends.
    pub fn request(&self) -> WidgetRequest {
        WidgetRequest::new(&*self.request_name, &*self.request_text)
    }
}

impl Readout for RequestButton {
    fn clear(&mut self) {
        self.shown = Shown::Nothing;
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let shown = match frame.input_mode {
            InputMode::Hud => Shown::Label(caption!(frame.translations, self.label)),
            _ => Shown::Nothing,
        };
        show(&self.widget, &mut self.shown, shown);
    }

    fn natural_size(&self) -> Vec2 {
        vec2(11.0, 2.2) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        let label = match &self.shown {
            Shown::Sample => &*self.label,
            Shown::Label(label) => label,
            Shown::Nothing => return sketch,
        };
        let (plate, em) = (sketch.area(), look.em());
        sketch.plate(plate, 0.2 * em, *look.backing);
        sketch.underline(plate, 1.0, 0.12 * em, *look.accent);
        let pen = Pen::new(em, *look.color).centred();
        sketch.text(label, inset(plate, 0.5 * em), pen);
        sketch
    }
}
