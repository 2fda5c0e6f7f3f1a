//! The columns of figures in a table of players.

use fyrox::core::math::Rect;
use muster_rules::scoring::{Statistic, Tally};

use crate::presentation::hud::{
    sketch::{Pen, Sketch, cut_left, cut_right, inset},
    widgets::clock,
};

// Measures, as multiples of the size of the text.
const MIN_WIDTH: f32 = 3.4;
const MAX_WIDTH: f32 = 6.0;
const GAP: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Score,
    /// One of logic's, by its position among those that are shown.
    Variable(usize),
    Of(Statistic),
    Kills,
    Deaths,
}

impl Column {
    /// The most important first.
    pub fn all(statistics: &[Statistic]) -> Vec<Self> {
        let own = statistics.iter().copied().map(Self::Of);
        let all = [Self::Score].into_iter().chain(own);
        all.chain([Self::Kills, Self::Deaths]).collect()
    }

    fn figure(self, tally: &Tally, variables: &[String]) -> String {
        match self {
            Self::Score => tally.score.to_string(),
            Self::Of(time @ (Statistic::ZoneSeconds | Statistic::CarrySeconds)) => {
                clock(tally.of(time))
            }
            Self::Of(count) => tally.of(count).to_string(),
            Self::Variable(at) => variables.get(at).cloned().unwrap_or_default(),
            Self::Kills => tally.kills.to_string(),
            Self::Deaths => tally.deaths.to_string(),
        }
    }
}

/// The columns as they are drawn, at the right of each line.
pub(super) struct Cells {
    em: f32,
    cells: Vec<Cell>,
}

struct Cell {
    column: Column,
    heading: String,
    width: f32,
}

impl Cells {
    /// Each is as wide as its heading needs.
    pub fn new(
        sketch: &Sketch,
        em: f32,
        columns: &[Column],
        heading: impl Fn(Column) -> String,
    ) -> Self {
        let cell = |&column: &Column| {
            let heading = heading(column);
            let needed = sketch.width_of(&heading, 0.875 * em) + GAP * em;
            Cell {
                column,
                heading,
                width: needed.clamp(MIN_WIDTH * em, MAX_WIDTH * em),
            }
        };
        let cells = columns.iter().map(cell).collect();
        Self { em, cells }
    }

    pub fn width(&self) -> f32 {
        self.cells.iter().map(|cell| cell.width).sum()
    }

    pub fn first_width(&self) -> f32 {
        self.cells.first().map_or(0.0, |cell| cell.width)
    }

    /// Leaves out the last ones that do not fit in `room`, down to three.
    pub fn keep_within(&mut self, room: f32) {
        while self.cells.len() > 3 && self.width() > room {
            self.cells.pop();
        }
    }

    pub fn draw_headings(&self, sketch: &mut Sketch, line: Rect<f32>, pen: Pen) {
        let headings = self.cells.iter().map(|cell| (cell.heading.clone(), pen));
        self.draw(sketch, line, headings);
    }

    /// The score has the first of `pens`, and the rest the second.
    pub fn draw_tally(
        &self,
        sketch: &mut Sketch,
        line: Rect<f32>,
        (tally, variables): (&Tally, &[String]),
        pens: [Pen; 2],
    ) {
        let columns = self.cells.iter().map(|cell| cell.column);
        let figures = columns.map(|it| {
            (
                it.figure(tally, variables),
                pens[usize::from(it != Column::Score)],
            )
        });
        self.draw(sketch, line, figures);
    }

    pub fn draw(
        &self,
        sketch: &mut Sketch,
        line: Rect<f32>,
        texts: impl IntoIterator<Item = (String, Pen)>,
    ) {
        let mut rest = cut_right(&mut inset(line, 0.5 * self.em), self.width());
        for (cell, (text, pen)) in self.cells.iter().zip(texts) {
            sketch.text(&text, cut_left(&mut rest, cell.width), pen.right());
        }
    }
}
