//! What the Use action would do just now.

use super::prelude::*;
use crate::presentation::controls::InputMode;

/// Names what the player could use and the button for it, over a bar that fills while they hold that.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b48d1f06-7c35-49e2-8a9b-52e0d6f3c7a1")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct UsePrompt {
    /// Its font, size and colours.
    pub look: HudLook,

    /// Before the button's name, where that must be held.
    pub hold_text: InheritableVariable<String>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Option<Offer>,
}

hud_widget!(
    UsePrompt,
    "Use Prompt",
    Center,
    Center,
    [16.0, 150.0, 16.0, 0.0]
);

impl Default for UsePrompt {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(18.0),
            hold_text: String::from("Hold").into(),
            shown: Some(Offer {
                verb: "Hold".into(),
                button: "E".into(),
                label: "Open the gate".into(),
                progress: 0.4,
            }),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Offer {
    verb: String,
    button: String,
    label: String,
    progress: f32,
}

impl Readout for UsePrompt {
    fn clear(&mut self) {
        self.shown = None;
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let words = frame.translations;
        let is_hidden = frame.shows_table() || frame.input_mode != InputMode::Game;
        let prompt = frame.world.use_prompt(frame.me).filter(|_| !is_hidden);
        let offer = prompt.map(|prompt| Offer {
            verb: match prompt.hold > 0.0 {
                true => caption!(words, self.hold_text),
                false => String::new(),
            },
            button: frame.use_button.into(),
            label: words.text_or(&prompt.label, &prompt.label),
            progress: prompt.progress,
        });
        show(&self.widget, &mut self.shown, offer);
    }

    fn natural_size(&self) -> Vec2 {
        vec2(30.0, 2.6) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        let Some(offer) = &self.shown else {
            return sketch;
        };
        let (em, area) = (look.em(), sketch.area());
        let room = |text: &str| match text {
            "" => 0.0,
            _ => sketch.width_of(text, em) + 0.7 * em,
        };
        let (verb, label) = (room(&offer.verb), room(&offer.label));
        let cap = room(&offer.button).max(1.4 * em);
        let width = (verb + cap + label + 0.9 * em).min(area.w());
        // Clear of the widget's foot, where a small view would clip the bar away.
        let plate = Rect::new((area.w() - width) / 2.0, 0.0, width, area.h() - 0.3 * em);
        sketch.plate(plate, 0.2 * em, *look.backing);
        sketch.underline(plate, offer.progress, 0.25 * em, *look.accent);

        let (mut rest, pen) = (inset(plate, 0.4 * em), Pen::new(em, *look.color).centred());
        sketch.text(&offer.verb, cut_left(&mut rest, verb), pen);
        let cap = cut_left(&mut rest, cap);
        let cap = Rect::new(cap.x(), cap.center().y - 0.7 * em, cap.w(), 1.4 * em);
        sketch.plate(cap, 0.25 * em, *look.color);
        let dark = Pen::new(em, look.backing.with_new_alpha(255));
        sketch.text(&offer.button, cap, dark.centred());
        sketch.text(&offer.label, rest, pen);
        sketch
    }
}
