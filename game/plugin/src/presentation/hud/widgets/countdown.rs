//! The count before a match.

use muster_world::MatchState;

use super::prelude::*;

/// Shows 5, 4, 3, 2, 1 and "Go!", and nothing while the match waits for players.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c86da34d-5f6f-4b58-bd0a-0b0c517a47ee")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct Countdown {
    /// Its font, size and colours.
    pub look: HudLook,

    /// What it says when play begins.
    pub go_text: InheritableVariable<String>,

    /// Seconds for which it says so.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub go_seconds: InheritableVariable<f32>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    words: Translations,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Option<Count>,
}

hud_widget!(
    Countdown,
    "Countdown",
    Center,
    Center,
    [0.0, 0.0, 0.0, 190.0]
);

impl Default for Countdown {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            words: Translations::default(),
            look: HudLook::sized(96.0),
            go_text: String::from("Go!").into(),
            go_seconds: 1.0.into(),
            shown: Some(Count {
                seconds: 3,
                opacity: 1.0,
            }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Count {
    /// 0 once play has begun.
    seconds: u32,
    opacity: f32,
}

impl Countdown {
    fn read(&self, frame: &HudFrame<'_>) -> Option<Count> {
        let (state, now) = (frame.world.game_state(), frame.now);
        if !matches!(
            state.match_state(),
            MatchState::WaitingToStart | MatchState::InProgress
        ) {
            return None;
        }
        let end = state.countdown().ends_at()?;
        let seconds = end.since(now.tick).div_ceil(now.rate.per_second().into());
        let left = *self.go_seconds - now.rate.seconds(now.tick.since(end));
        let opacity = if seconds == 0 { fade_out(left) } else { 1.0 };
        (opacity > 0.0).then_some(Count { seconds, opacity })
    }
}

impl Readout for Countdown {
    fn clear(&mut self) {
        self.shown = None;
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        show(&self.widget, &mut self.words, frame.translations.clone());
        let count = self.read(frame);
        show(&self.widget, &mut self.shown, count);
    }

    fn natural_size(&self) -> Vec2 {
        vec2(5.0, 1.3) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::new(self, &self.look);
        if let Some(count) = self.shown {
            let (text, color) = match count.seconds {
                0 => (caption!(self.words, self.go_text), *self.look.accent),
                seconds => (seconds.to_string(), *self.look.color),
            };
            let pen = Pen::new(self.look.em(), color).outlined(*self.look.backing);
            sketch.opacity = count.opacity;
            sketch.text(&text, sketch.area(), pen.centred());
        }
        sketch
    }
}
