//! The scores that matter, and the clock.

use std::cmp::Reverse;

use muster_world::{Phase, Team, TeamLook, Winner};

use super::prelude::*;
use crate::presentation::hud::{look::Livery, parties::Party};

/// The clock between the teams' totals, or without teams between the player's score and their
/// best rival's. The clock counts down to a time limit, and up without one.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "77893bd1-4b5c-4da5-9d2c-0ef93c5f366c")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct Scores {
    /// Its font, size and colours.
    pub look: HudLook,

    /// Whether it has a clock.
    pub shows_clock: InheritableVariable<bool>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Standing,
}

hud_widget!(Scores, "Scores", Center, Top, [16.0, 12.0, 16.0, 0.0]);

impl Default for Scores {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(24.0),
            shows_clock: true.into(),
            shown: Standing::sample(),
        }
    }
}

/// From this many seconds before the time limit, the clock has the accent colour.
const HURRY: u32 = 30;

#[derive(Clone, Debug, Default, PartialEq)]
struct Standing {
    sides: Vec<Side>,
    seconds: u32,
    is_urgent: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Side {
    team: Option<Livery>,
    name: String,
    score: i32,
    is_own: bool,
}

impl Side {
    fn of_team(team: TeamLook, score: i32, is_own: bool) -> Self {
        Self {
            team: Some((&team).into()),
            name: team.name,
            score,
            is_own,
        }
    }

    /// With `is_mirrored` the score is on the left, so that both scores are beside the clock.
    fn draw(&self, sketch: &mut Sketch, look: &HudLook, cell: Rect<f32>, is_mirrored: bool) {
        let em = look.em();
        sketch.plate(cell, 0.15 * em, *look.backing);
        if self.is_own {
            let thickness = sketch.whole(0.1 * em);
            let line = Rect::new(
                cell.x(),
                cell.y() + cell.h() - thickness,
                cell.w(),
                thickness,
            );
            sketch.plate(inset(line, 0.1 * em), 0.0, *look.accent);
        }
        let (inner, outer): (Cut, Cut) = if is_mirrored {
            (cut_left, cut_right)
        } else {
            (cut_right, cut_left)
        };
        let mut rest = inset(cell, 0.35 * em);
        if let Some(team) = self.team {
            sketch.emblem(team, middle(outer(&mut rest, 0.7 * em)), 0.62 * em);
            outer(&mut rest, 0.2 * em);
        }
        let score = self.score.to_string();
        let figure = inner(&mut rest, sketch.width_of(&score, em).max(1.2 * em));
        let name = Pen::new(em * 2.0 / 3.0, look.name_color(self.team));
        inner(&mut rest, 0.15 * em);
        // Where many teams share the room, the emblem has to do.
        if rest.w() > 1.6 * em {
            sketch.text(
                &self.name,
                rest,
                if is_mirrored { name.right() } else { name },
            );
        }
        sketch.text(&score, figure, Pen::new(em, *look.color).centred());
    }
}

type Cut = fn(&mut Rect<f32>, f32) -> Rect<f32>;

impl Standing {
    fn sample() -> Self {
        let sides = vec![
            Side::of_team(Team::RED.into(), 13, true),
            Side::of_team(Team::BLUE.into(), 11, false),
        ];
        Self {
            sides,
            seconds: 245,
            is_urgent: false,
        }
    }

    fn read(frame: &HudFrame<'_>) -> Self {
        let (world, state) = (frame.world, frame.world.game_state());
        let limit = world.rules().time_limit_seconds;
        let elapsed = state.round_elapsed(world.now());
        let left = (limit - elapsed).max(0.0).ceil() as u32;
        Self {
            sides: Self::sides(frame),
            seconds: if limit > 0.0 { left } else { elapsed as u32 },
            is_urgent: limit > 0.0 && left <= HURRY && state.phase() == Phase::Playing,
        }
    }

    fn sides(frame: &HudFrame<'_>) -> Vec<Side> {
        let (state, rules) = (frame.world.game_state(), frame.world.rules());
        let mut contenders = state.contenders();
        // A match of rounds ends on the rounds won, and not on the last one's scores.
        if rules.flow.rounds > 0 && state.results().is_some() {
            for (who, score) in &mut contenders {
                *score = state.rounds_won(*who).into();
            }
        }
        if rules.players_contend() {
            contenders
                .sort_by_key(|&(who, score)| (who != Winner::Player(frame.me), Reverse(score)));
            contenders.truncate(2);
        }
        let side = |(who, score)| {
            let Party { name, team, is_own } = Party::contender(frame, who);
            Side {
                team,
                name,
                score,
                is_own,
            }
        };
        contenders.into_iter().map(side).collect()
    }
}

impl Readout for Scores {
    fn clear(&mut self) {
        self.shown = Standing::default();
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        show(&self.widget, &mut self.shown, Standing::read(frame));
    }

    fn natural_size(&self) -> Vec2 {
        vec2(34.0, 1.7) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        let (em, sides) = (look.em(), &self.shown.sides);
        if sides.is_empty() {
            return sketch;
        }
        let gap = sketch.whole(0.12 * em);
        let clock_width = if *self.shows_clock { 3.2 * em } else { 0.0 };
        let (left, right) = sides.split_at(sides.len().div_ceil(2));
        let needed = |side: &Side| match side.team {
            Some(_) => {
                let figure = sketch.width_of(&side.score.to_string(), em).max(1.2 * em);
                ((sketch.width_of(&side.name, em * 2.0 / 3.0) + figure) / em + 2.0).clamp(5.2, 8.0)
            }
            None => 6.6,
        };
        let widest = sides.iter().map(needed).fold(0.0, f32::max);
        let pitch = ((sketch.size.x - clock_width) / 2.0 / left.len() as f32).min(widest * em);
        // The clock keeps the middle, unless the only team would then hang off to one side.
        let width = match sides[..] {
            [Side { team: Some(_), .. }] => clock_width + pitch,
            _ => clock_width + 2.0 * pitch * left.len() as f32,
        };
        let mut row = inset(sketch.area(), (sketch.size.x - width) / 2.0);
        for side in left {
            side.draw(
                &mut sketch,
                look,
                inset(cut_left(&mut row, pitch), gap / 2.0),
                false,
            );
        }
        if *self.shows_clock {
            let cell = inset(cut_left(&mut row, clock_width), gap / 2.0);
            let color = if self.shown.is_urgent {
                *look.accent
            } else {
                *look.color
            };
            sketch.plate(cell, 0.15 * em, *look.backing);
            sketch.text(
                &clock(self.shown.seconds),
                cell,
                Pen::new(0.75 * em, color).centred(),
            );
        }
        for side in right {
            side.draw(
                &mut sketch,
                look,
                inset(cut_left(&mut row, pitch), gap / 2.0),
                sides.len() == 2,
            );
        }
        sketch
    }
}
