//! One line on what the match, or the player, is waiting for.

use muster_world::{Phase, Role};

use super::prelude::*;

/// Says that the match waits for players, is warming up or is in overtime or sudden death, and whom the
/// player is watching. An empty text leaves that notice out.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7ac68341-21c9-47c1-ba57-d06498f7607d")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct StatusLine {
    /// Its font, size and colours.
    pub look: HudLook,

    /// Shown until the count starts.
    pub waiting_text: InheritableVariable<String>,

    /// Shown during a warm-up. `{time}` stands for the time left.
    pub warm_up_text: InheritableVariable<String>,

    /// Shown, in the accent colour, while a tie is being played out.
    pub sudden_death_text: InheritableVariable<String>,

    /// Shown, in the accent colour, during overtime. `{time}` stands for the most that is left.
    pub overtime_text: InheritableVariable<String>,

    /// Shown while the rules want more players: `{needed}`, where there are `{count}`.
    pub too_few_text: InheritableVariable<String>,

    /// Shown while the camera follows another player. `{name}` stands for their name.
    pub watching_text: InheritableVariable<String>,

    /// Shown to a spectator who follows nobody.
    pub spectating_text: InheritableVariable<String>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Status,
}

hud_widget!(
    StatusLine,
    "Status Line",
    Center,
    Top,
    [16.0, 62.0, 16.0, 0.0]
);

impl Default for StatusLine {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(18.0),
            waiting_text: String::from("Waiting for players").into(),
            warm_up_text: String::from("Warm-up {time}").into(),
            sudden_death_text: String::from("Sudden death").into(),
            overtime_text: String::from("Overtime {time}").into(),
            too_few_text: String::from("Waiting for players: {count} of {needed}").into(),
            watching_text: String::from("Watching {name}").into(),
            spectating_text: String::from("Spectating").into(),
            shown: Status {
                text: "Waiting for players".into(),
                is_urgent: false,
            },
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Status {
    text: String,
    is_urgent: bool,
}

impl StatusLine {
    fn read(&self, frame: &HudFrame<'_>) -> Status {
        let (world, state) = (frame.world, frame.world.game_state());
        let words = frame.translations;
        let is_live = state.is_live(world.now());
        let overtime = state
            .overtime()
            .remaining(world.now())
            .filter(|&left| is_live && left > 0.0);
        let is_urgent =
            overtime.is_some() || state.phase() == Phase::Playing && state.is_sudden_death();
        let count = world
            .players()
            .iter()
            .filter(|it| it.role == Role::Player)
            .count();
        let needed = usize::from(world.rules().flow.fewest_players);
        let warm_up = state
            .warm_up()
            .remaining(frame.now)
            .filter(|&left| left > 0.0);
        let of_match = match (state.phase(), warm_up) {
            (Phase::Over, _) => return Status::default(),
            (Phase::Waiting, _) if state.countdown().is_set() => String::new(),
            (Phase::Waiting, Some(left)) => {
                caption!(words, self.warm_up_text, time = clock(left.ceil() as u32))
            }
            (Phase::Waiting, None) if count < needed => {
                caption!(words, self.too_few_text, count = count, needed = needed)
            }
            (Phase::Waiting, None) => caption!(words, self.waiting_text),
            _ if overtime.is_some() => {
                let time = clock(overtime.unwrap_or(0.0).ceil() as u32);
                caption!(words, self.overtime_text, time = time)
            }
            _ if is_urgent => caption!(words, self.sudden_death_text),
            _ => String::new(),
        };
        let watched = frame.watching.filter(|&other| other != frame.me);
        let role = world.player(frame.me).map(|me| me.role);
        let of_player = match watched.and_then(|other| world.player(other)) {
            Some(other) => caption!(words, self.watching_text, name = &other.name),
            None if role == Some(Role::Spectator) => caption!(words, self.spectating_text),
            None => String::new(),
        };
        let is_both = !of_match.is_empty() && !of_player.is_empty();
        let text = [of_match, of_player].join(if is_both { "  ·  " } else { "" });
        Status { text, is_urgent }
    }
}

impl Readout for StatusLine {
    fn clear(&mut self) {
        self.shown = Status::default();
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let status = self.read(frame);
        show(&self.widget, &mut self.shown, status);
    }

    fn natural_size(&self) -> Vec2 {
        vec2(23.5, 1.8) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        if !self.shown.text.is_empty() {
            let color = if self.shown.is_urgent {
                *look.accent
            } else {
                *look.color
            };
            sketch.label(&self.shown.text, Pen::new(look.em(), color), *look.backing);
        }
        sketch
    }
}
