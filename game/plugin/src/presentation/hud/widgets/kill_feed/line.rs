//! One line of the kill feed, and its drawing.

use muster_world::Team;

use crate::presentation::hud::{look::Livery, widgets::prelude::*};

// Measures, as multiples of the size of the text.
const EMBLEM: f32 = 1.0;
const SPACE: f32 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct Name {
    pub text: String,
    pub team: Option<Livery>,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub before: Option<Name>,
    pub words: String,
    pub after: Option<Name>,
    pub is_own: bool,
    /// How often it has happened.
    pub times: u16,
    pub age: f32,
}

impl Line {
    pub fn new(before: Option<Name>, words: &str, after: Option<Name>, is_own: bool) -> Self {
        Self {
            before,
            words: words.into(),
            after,
            is_own,
            times: 1,
            age: 0.0,
        }
    }

    pub fn says_the_same_as(&self, other: &Self) -> bool {
        let names = [(&self.before, &other.before), (&self.after, &other.after)];
        let is_same = |(own, other): (&Option<Name>, &Option<Name>)| {
            own.as_ref().map(|it| &it.text) == other.as_ref().map(|it| &it.text)
        };
        self.words == other.words && names.into_iter().all(is_same)
    }

    pub fn samples() -> Vec<Self> {
        let name = |text: &str, team| {
            Some(Name {
                text: text.into(),
                team: Some(Livery::usual(team)),
            })
        };
        let line = Self::new;
        vec![
            line(name("Dov", Team::BLUE), "joined", None, false),
            line(None, "fall ›", name("Cleo", Team::RED), false),
            line(
                name("Ada", Team::RED),
                "rifle ›",
                name("Bram", Team::BLUE),
                true,
            ),
        ]
    }

    pub fn draw(&self, sketch: &mut Sketch, look: &HudLook, row: Rect<f32>, keeps_right: bool) {
        let em = look.em();
        let mut after = self.after.clone();
        if let Some(name) = after.as_mut().filter(|_| self.times > 1) {
            name.text = format!("{} ×{}", name.text, self.times);
        }
        let names = [&self.before, &after];
        let words = sketch.width_of(&self.words, em).min(row.w() / 3.0);
        let trimmings = |name: &Name| (SPACE + name.team.map_or(0.0, |_| EMBLEM)) * em;
        let fixed =
            words + 2.0 * SPACE * em + names.into_iter().flatten().map(trimmings).sum::<f32>();
        let [first, second] = names.map(|name| {
            name.as_ref()
                .map_or(0.0, |name| sketch.width_of(&name.text, em))
        });
        // A long name gets what the other leaves, and at least half.
        let room = (row.w() - fixed).max(0.0);
        let first = first.min((room - second).max(room / 2.0));
        let second = second.min(room - first);

        let (mut row, width) = (row, fixed + first + second);
        let plate = if keeps_right {
            cut_right(&mut row, width)
        } else {
            cut_left(&mut row, width)
        };
        sketch.plate(plate, 0.2 * em, *look.backing);
        if self.is_own {
            let edge = cut_left(&mut { plate }, sketch.whole(0.16 * em));
            sketch.plate(edge, 0.0, *look.accent);
        }
        let mut rest = inset(plate, SPACE * em);
        let write = |sketch: &mut Sketch, rest: &mut Rect<f32>, name: &Name, width| {
            if let Some(team) = name.team {
                let centre = middle(cut_left(rest, EMBLEM * em)) - vec2(0.1 * em, 0.0);
                sketch.emblem(team, centre, 0.66 * em);
            }
            sketch.text(
                &name.text,
                cut_left(rest, width),
                Pen::new(em, look.name_color(name.team)),
            );
            cut_left(rest, SPACE * em);
        };
        if let Some(name) = &self.before {
            write(sketch, &mut rest, name, first);
        }
        sketch.text(
            &self.words,
            cut_left(&mut rest, words),
            Pen::new(em, look.muted()),
        );
        if let Some(name) = &after {
            cut_left(&mut rest, SPACE * em);
            write(sketch, &mut rest, name, second);
        }
    }
}
