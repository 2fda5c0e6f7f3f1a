//! How the match ended for this player.

use muster_world::{Outcome, Team, Winner};

use super::prelude::*;
use crate::presentation::hud::{look::Livery, parties::winner_name};

/// Names the winner to those who won and to those who did not play, and shows the losing text
/// to those who lost. In co-op it shows everyone the victory or the defeat.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "04fc71a5-4eaa-4502-8d89-001687ffc871")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct WinnerBanner {
    /// Its font, size and colours.
    pub look: HudLook,

    /// Shown to winners and spectators. `{name}` stands for the winning player or team.
    pub winner_text: InheritableVariable<String>,

    /// In place of that for a team that the rules have named, since its name may be a plural.
    pub named_team_text: InheritableVariable<String>,

    /// Shown to everyone when nobody has won.
    pub draw_text: InheritableVariable<String>,

    /// Shown to everyone in co-op, when the players have won.
    pub victory_text: InheritableVariable<String>,

    /// Shown to everyone in co-op, when they have lost.
    pub defeat_text: InheritableVariable<String>,

    /// Shown to everyone when the match ends without results.
    pub aborted_text: InheritableVariable<String>,

    /// Whether the editor shows a sample, which lies over other widgets. It changes nothing in a game.
    pub shows_sample: InheritableVariable<bool>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    is_sample: bool,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Option<Verdict>,
}

hud_widget!(
    WinnerBanner,
    "Winner Banner",
    Center,
    Top,
    [16.0, 62.0, 16.0, 0.0]
);

impl Default for WinnerBanner {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(36.0),
            winner_text: String::from("{name} Wins").into(),
            named_team_text: String::from("Victory for {name}").into(),
            draw_text: String::from("Draw").into(),
            victory_text: String::from("Victory").into(),
            defeat_text: String::from("Defeat").into(),
            aborted_text: String::from("Match Called Off").into(),
            shows_sample: true.into(),
            is_sample: true,
            shown: Some(Verdict {
                text: "Red Wins".into(),
                team: Some(Livery::usual(Team::RED)),
                is_win: true,
            }),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Verdict {
    text: String,
    /// The team that the text names.
    team: Option<Livery>,
    is_win: bool,
}

impl WinnerBanner {
    fn read(&self, frame: &HudFrame<'_>) -> Verdict {
        let words = frame.translations;
        let plain = |text| Verdict {
            text,
            team: None,
            is_win: false,
        };
        let Some(results) = frame.world.game_state().results() else {
            return plain(caption!(words, self.aborted_text));
        };
        match results.outcome {
            Some(Outcome::Victory) => {
                let text = caption!(words, self.victory_text);
                return Verdict {
                    is_win: true,
                    ..plain(text)
                };
            }
            Some(_) => return plain(caption!(words, self.defeat_text)),
            None => {}
        }
        let Some(winner) = results.winner else {
            return plain(caption!(words, self.draw_text));
        };
        // Someone who comes after the end may have the index of a player who has left.
        let name = frame.world.player(frame.me).map(|me| &me.name);
        let has_played = results
            .standings
            .iter()
            .any(|row| row.player == frame.me && Some(&row.name) == name);
        if has_played && !results.is_won_by(frame.me) {
            return plain(words.text_or("losing-text", frame.losing_text));
        }
        let name = winner_name(results, words);
        let text = match winner {
            Winner::Team(team) if results.winner_name() != Some(team.name()) => {
                caption!(words, self.named_team_text, name = name)
            }
            _ => caption!(words, self.winner_text, name = name),
        };
        Verdict {
            text,
            team: match winner {
                Winner::Team(team) => Livery::of(frame.world, Some(team)),
                Winner::Player(_) => None,
            },
            is_win: true,
        }
    }
}

impl Readout for WinnerBanner {
    fn clear(&mut self) {
        (self.shown, self.is_sample) = (None, false);
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let verdict = frame.is_over().then(|| self.read(frame));
        show(&self.widget, &mut self.shown, verdict);
    }

    fn natural_size(&self) -> Vec2 {
        vec2(30.0, 1.8) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        let Some(verdict) = self
            .shown
            .as_ref()
            .filter(|_| *self.shows_sample || !self.is_sample)
        else {
            return sketch;
        };
        let (mut size, em) = (look.em(), look.em());
        let mut width = sketch.width_of(&verdict.text, size) + 2.0 * em;
        // A long name is better small than cut short.
        if width > sketch.size.x {
            size *= 0.6;
            width = sketch.width_of(&verdict.text, size) + 2.0 * em;
        }
        let emblem = if verdict.team.is_some() { em } else { 0.0 };
        let width = (width + emblem).max(8.0 * em).min(sketch.size.x);
        let mut plate = inset(sketch.area(), (sketch.size.x - width) / 2.0);
        sketch.plate(plate, 0.12 * em, *look.backing);
        let color = match verdict.team {
            Some(_) => look.name_color(verdict.team),
            None if verdict.is_win => *look.accent,
            None => *look.color,
        };
        let words = (sketch.width_of(&verdict.text, size) + emblem).min(width - em);
        plate = inset(plate, (width - words) / 2.0);
        if let Some(team) = verdict.team {
            let centre = middle(cut_left(&mut plate, emblem)) - vec2(0.15 * em, 0.0);
            sketch.emblem(team, centre, 0.7 * em);
        }
        sketch.text(&verdict.text, plate, Pen::new(size, color));
        sketch
    }
}
