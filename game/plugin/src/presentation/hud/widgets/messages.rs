//! What the map's and the game type's logic has to say to this player.

use super::prelude::*;

/// Shows logic's messages, the newest at the top, for as long as each lasts.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6e2b9c41-08d7-4a53-b1f6-c3a9e57d2084")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct Messages {
    /// Its font, size and colours.
    pub look: HudLook,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Vec<String>,
}

hud_widget!(Messages, "Messages", Center, Top, [16.0, 144.0, 16.0, 0.0]);

impl Default for Messages {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(18.0),
            shown: vec!["The gate is open".into()],
        }
    }
}

const MAX_LINES: usize = 3;
/// From one line to the next, as a multiple of the size of the text.
const PITCH: f32 = 1.9;

impl Readout for Messages {
    fn clear(&mut self) {
        self.shown.clear();
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let all = frame.world.messages_for(frame.me);
        let all = Vec::from_iter(all.filter(|_| !frame.shows_table()));
        let newest = all.iter().rev().take(MAX_LINES);
        let lines = newest.map(|banner| frame.phrase(&banner.text)).collect();
        show(&self.widget, &mut self.shown, lines);
    }

    fn natural_size(&self) -> Vec2 {
        vec2(44.0, MAX_LINES as f32 * PITCH) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        let (em, mut rest) = (look.em(), sketch.area());
        for text in &self.shown {
            let line = cut_top(&mut rest, PITCH * em);
            let width = (sketch.width_of(text, em) + 1.8 * em).min(line.w());
            let plate = Rect::new((line.w() - width) / 2.0, line.y(), width, 1.7 * em);
            sketch.plate(plate, 0.2 * em, *look.backing);
            sketch.text(
                text,
                inset(plate, 0.8 * em),
                Pen::new(em, *look.color).centred(),
            );
        }
        sketch
    }
}
