//! The wait for the next pawn.

use super::prelude::*;

/// Counts the seconds until a dead player is back, or says that they are out of the round.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "049958cf-3eb1-47aa-9de9-7c0b6391c39f")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct RespawnTimer {
    /// Its font, size and colours.
    pub look: HudLook,

    /// What it says. `{seconds}` stands for the seconds left.
    pub text: InheritableVariable<String>,

    /// What it says where players come back in waves.
    pub wave_text: InheritableVariable<String>,

    /// What it says to a player who has no life left, or has come late.
    pub out_text: InheritableVariable<String>,

    /// The same in the last round.
    pub last_out_text: InheritableVariable<String>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: String,
}

hud_widget!(
    RespawnTimer,
    "Respawn Timer",
    Center,
    Bottom,
    [0.0, 0.0, 0.0, 32.0]
);

impl Default for RespawnTimer {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(22.0),
            text: String::from("Respawning in {seconds}").into(),
            wave_text: String::from("Next wave in {seconds}").into(),
            out_text: String::from("Out until the next round").into(),
            last_out_text: String::from("You are out").into(),
            shown: "Respawning in 3".into(),
        }
    }
}

impl Readout for RespawnTimer {
    fn clear(&mut self) {
        self.shown.clear();
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let me = frame.world.player(frame.me);
        let dead = me.filter(|me| me.pawn.is_none() && !frame.is_over());
        // A respawn is not predicted, so it comes on the tick that is shown.
        let left = dead.and_then(|me| me.respawn.remaining(frame.world.now()));
        let (state, flow) = (frame.world.game_state(), &frame.world.rules().flow);
        let is_live = state.is_live(frame.world.now());
        let is_out = is_live && dead.is_some_and(|me| me.is_out());
        let words = frame.translations;
        let text = match left.map(|left| (left.ceil() as u32).max(1)) {
            Some(seconds) if is_live && flow.respawn_wave_seconds > 0.0 => {
                caption!(words, self.wave_text, seconds = seconds)
            }
            Some(seconds) => caption!(words, self.text, seconds = seconds),
            None if is_out && state.round() < flow.rounds => caption!(words, self.out_text),
            None if is_out => caption!(words, self.last_out_text),
            None => String::new(),
        };
        show(&self.widget, &mut self.shown, text);
    }

    fn natural_size(&self) -> Vec2 {
        vec2(16.0, 1.8) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        if !self.shown.is_empty() {
            sketch.label(&self.shown, Pen::new(look.em(), *look.color), *look.backing);
        }
        sketch
    }
}
