//! The table of players that the scoreboard and the results share.

mod columns;

use std::cmp::Reverse;

use fyrox::core::{color::Color, math::Rect};
use glam::{Vec2, vec2};
use muster_rules::scoring::Statistic;
use muster_world::{PlayerIndex, Standing, Tally, Team, TeamLook};

use self::columns::Cells;
pub(super) use self::columns::Column;
use super::{
    look::{HudLook, Livery, faded},
    sketch::{Pen, Sketch, cut_left, cut_right, cut_top, inset, middle},
};
use crate::presentation::language::Translations;

// Measures, as multiples of the size of the text.
const LINE: f32 = 1.6;
const TITLE: f32 = 2.2;
const PADDING: f32 = 0.6;
/// What a column has beside its figures at most, and at least before figures are left out.
const WIDE_NAME: f32 = 21.8;
const NARROW_NAME: f32 = 9.5;
const NARROW_COLUMN: f32 = 21.0;

/// Players and their figures: best first, and by team where there are teams.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Table {
    title: String,
    note: String,
    columns: Vec<Column>,
    /// The headings over logic's variables.
    variables: Vec<String>,
    groups: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq)]
struct Group {
    team: Option<Band>,
    rows: Vec<Row>,
}

/// The heading of a team.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Band {
    pub look: TeamLook,
    pub score: Option<i32>,
    /// The rounds that it has won, and those in words.
    pub rounds: Option<(i32, String)>,
}

impl Band {
    pub fn new(
        mut look: TeamLook,
        score: Option<i32>,
        rounds: Option<(i32, String)>,
        words: &Translations,
    ) -> Self {
        look.name = words.name("team", &look.name);
        if !look.alliance.is_empty() {
            look.name = format!("{}  ·  {}", look.name, words.name("team", &look.alliance));
        }
        Self {
            look,
            score,
            rounds,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Row {
    /// After the name: their class, and then their tags.
    notes: Notes,
    player: Option<PlayerIndex>,
    place: u16,
    name: String,
    tally: Tally,
    is_own: bool,
    /// Only where no band says it.
    team: Option<Livery>,
}

/// What a player is just now, in words.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Notes {
    pub class: String,
    pub tags: String,
    /// A figure for each of the table's variables.
    pub variables: Vec<String>,
}

impl Table {
    /// Adds a column after the score for each of `labels`. Their figures are in the notes.
    pub fn with_variables(mut self, labels: Vec<String>) -> Self {
        self.columns
            .splice(1..1, (0..labels.len()).map(Column::Variable));
        self.variables = labels;
        self
    }

    pub fn with_notes(mut self, notes: impl Fn(PlayerIndex) -> Notes) -> Self {
        for row in self.groups.iter_mut().flat_map(|group| &mut group.rows) {
            row.notes = row.player.map(&notes).unwrap_or_default();
        }
        self
    }

    /// `title` and `note` go above it, to the left and to the right. The rows of `own` stand out.
    /// Where `players_contend`, all are ranked together, each with their team's emblem.
    pub fn new(
        title: String,
        note: String,
        (standings, statistics): (&[Standing], &[Statistic]),
        (teams, players_contend): (Vec<Band>, bool),
        own: &[PlayerIndex],
    ) -> Self {
        let bands = teams.iter().filter(|_| !players_contend).cloned();
        let mut groups: Vec<_> = bands.map(Some).chain([None]).map(Group::empty).collect();
        for standing in standings {
            let team = standing.team.map_or(usize::MAX, |team| team.0.into());
            let (at, tally) = (team.min(groups.len() - 1), standing.tally);
            groups[at].rows.push(Row {
                notes: Notes::default(),
                player: Some(standing.player),
                place: standing.place,
                name: standing.name.clone(),
                tally,
                is_own: own.contains(&standing.player),
                team: teams
                    .get(team)
                    .filter(|_| players_contend)
                    .map(|band| (&band.look).into()),
            });
        }
        groups.retain(|group| group.team.is_some() || !group.rows.is_empty());
        groups.sort_by_key(|group| {
            let band = group.team.as_ref();
            Reverse(band.map(|band| (band.rounds.as_ref().map(|it| it.0), band.score)))
        });
        Self {
            title,
            note,
            variables: Vec::new(),
            columns: Column::all(statistics),
            groups,
        }
    }

    pub fn sample(title: &str, note: &str) -> Self {
        let row = |place, name: &str, figures| {
            let mut tally = Tally::default();
            (tally.score, tally.kills, tally.deaths) = figures;
            Row {
                notes: Notes::default(),
                player: None,
                place,
                name: name.into(),
                tally,
                is_own: name == "Ada",
                team: None,
            }
        };
        let red = vec![row(1, "Ada", (9, 9, 3)), row(3, "Cleo", (4, 5, 8))];
        let blue = vec![row(1, "Bram", (9, 9, 6)), row(4, "Dov", (2, 2, 9))];
        let groups = vec![
            Group {
                team: Some(Band::new(
                    Team::RED.into(),
                    Some(13),
                    None,
                    Translations::english(),
                )),
                rows: red,
            },
            Group {
                team: Some(Band::new(
                    Team::BLUE.into(),
                    Some(11),
                    None,
                    Translations::english(),
                )),
                rows: blue,
            },
        ];
        Self {
            title: title.into(),
            note: note.into(),
            variables: Vec::new(),
            columns: Column::all(&[]),
            groups,
        }
    }

    /// The room that two full columns take.
    pub fn natural_size(look: &HudLook) -> Vec2 {
        vec2(54.0, 34.0) * look.em()
    }

    /// Draws it at the top of the widget: in one column if that fits, otherwise in two, and without
    /// the lowest rows if even that is too little.
    pub fn draw(&self, sketch: &mut Sketch, look: &HudLook, heading: impl Fn(Column) -> String) {
        // Its text is small already, and rows of different sizes would look ragged.
        sketch.shrinks_text = false;
        let em = look.em();
        let (line, padding) = (sketch.whole(LINE * em), PADDING * em);
        let above = TITLE * em + line;
        let room = ((sketch.size.y - above - padding) / line).max(0.0) as usize;
        let is_split = lines(&self.groups) > room && sketch.size.x >= 2.0 * NARROW_COLUMN * em;
        let mut columns = if is_split {
            halves(&self.groups, room).to_vec()
        } else {
            vec![self.groups.clone()]
        };
        let left_out: Vec<_> = columns
            .iter_mut()
            .map(|groups| trim(groups, room))
            .collect();
        let tallest = columns.iter().zip(&left_out);
        let tallest = tallest.map(|(groups, &more)| lines(groups) + usize::from(more > 0));
        let height = above + tallest.max().unwrap_or(0).min(room) as f32 * line + padding;
        let count = columns.len() as f32;
        let mut cells = Cells::new(sketch, em, &self.columns, |column| match column {
            Column::Variable(at) => self.variables.get(at).cloned().unwrap_or_default(),
            _ => heading(column),
        });
        let width = (count * (WIDE_NAME * em + cells.width())).min(sketch.size.x);

        let panel = Rect::new((sketch.size.x - width) / 2.0, 0.0, width, height);
        sketch.plate(panel, 0.3 * em, *look.backing);
        let mut body = inset(panel, padding);
        let mut top = inset(cut_top(&mut body, TITLE * em), 0.5 * em);
        top.position.y += 0.2 * em;
        let note = (sketch.width_of(&self.note, em) + em).min(top.w() / 2.0);
        let note = cut_right(&mut top, note);
        sketch.text(&self.title, top, Pen::new(1.25 * em, *look.color));
        sketch.text(&self.note, note, Pen::new(em, look.muted()).right());

        let column_width = (body.w() - (count - 1.0) * padding) / count;
        cells.keep_within(column_width - NARROW_NAME * em);
        for (groups, more) in columns.iter().zip(left_out) {
            let mut column = cut_left(&mut body, column_width);
            cut_left(&mut body, padding);
            let small = Pen::new(0.875 * em, look.muted());
            cells.draw_headings(sketch, cut_top(&mut column, line), small);
            let mut slots = std::iter::repeat_with(|| cut_top(&mut column, line)).take(room);
            for group in groups {
                group.draw(sketch, look, &cells, &mut slots);
            }
            if let Some(slot) = slots.next().filter(|_| more > 0) {
                sketch.text(&format!("+{more}"), slot, small.centred());
            }
        }
    }
}

impl Group {
    fn empty(team: Option<Band>) -> Self {
        Self {
            team,
            rows: Vec::new(),
        }
    }

    fn draw(
        &self,
        sketch: &mut Sketch,
        look: &HudLook,
        cells: &Cells,
        slots: &mut impl Iterator<Item = Rect<f32>>,
    ) {
        let em = look.em();
        let plain = Pen::new(em, *look.color);
        if let Some(Band {
            look: team,
            score,
            rounds,
        }) = &self.team
            && let Some(slot) = slots.next()
        {
            let livery = Livery::from(team);
            let band = livery.color.lerp(Color::BLACK, 0.5);
            sketch.plate(slot, 0.15 * em, faded(band, 0.85));
            let mut rest = slot;
            sketch.emblem(livery, middle(cut_left(&mut rest, 2.4 * em)), 0.8 * em);
            cut_right(&mut rest, cells.width());
            sketch.text(&team.name, rest, plain);
            let score = score.map(|score| score.to_string()).unwrap_or_default();
            cells.draw(sketch, slot, [(score.clone(), plain)]);
            if let Some((_, words)) = rounds {
                let taken = if score.is_empty() {
                    0.0
                } else {
                    cells.first_width() + 0.34 * em
                };
                let cell = cut_right(&mut inset(slot, 0.5 * em), cells.width() - taken);
                sketch.text(words, cell, Pen::new(0.875 * em, *look.color).right());
            }
        }
        for (at, (row, slot)) in self.rows.iter().zip(slots).enumerate() {
            let (mut main, mut lesser) = (plain, Pen::new(em, look.muted()));
            if row.is_own {
                sketch.plate(slot, 0.15 * em, faded(*look.accent, 0.2));
                (main.color, lesser.color) = (*look.accent, *look.accent);
            } else if at % 2 == 1 {
                sketch.plate(slot, 0.15 * em, faded(*look.color, 0.05));
            }
            let mut rest = slot;
            let place = cut_left(&mut rest, 2.4 * em);
            sketch.text(&row.place.to_string(), place, lesser.centred());
            cut_right(&mut rest, cells.width());
            if let Some(team) = row.team {
                sketch.emblem(
                    team,
                    middle(cut_left(&mut rest, em)) - vec2(0.15 * em, 0.0),
                    0.66 * em,
                );
            }
            for (text, color) in [
                (&row.notes.class, look.muted()),
                (&row.notes.tags, *look.accent),
            ] {
                if !text.is_empty() {
                    let pen = Pen::new(0.875 * em, color).right();
                    let width = (sketch.width_of(text, pen.size) + 0.6 * em).min(0.45 * rest.w());
                    sketch.text(text, cut_right(&mut rest, width), pen);
                }
            }
            sketch.text(&row.name, rest, main);
            cells.draw_tally(
                sketch,
                slot,
                (&row.tally, &row.notes.variables),
                [main, lesser],
            );
        }
    }
}

fn lines(groups: &[Group]) -> usize {
    let lines = |group: &Group| group.rows.len() + usize::from(group.team.is_some());
    groups.iter().map(lines).sum()
}

/// Half of the teams each. Without teams, half of the players, but no more on the left than there
/// is `room` for, so that only the lowest are left out.
fn halves(groups: &[Group], room: usize) -> [Vec<Group>; 2] {
    if let [Group { team: None, rows }] = groups {
        let halves: [_; 2] = rows.split_at(rows.len().div_ceil(2).min(room)).into();
        return halves.map(|rows| {
            vec![Group {
                team: None,
                rows: rows.to_vec(),
            }]
        });
    }
    let halves: [_; 2] = groups.split_at(groups.len().div_ceil(2)).into();
    halves.map(<[Group]>::to_vec)
}

/// Drops the lowest rows of the largest groups, never the viewer's own, until the rest fit in
/// `room` lines with one to spare for saying how many went. It gives that number.
fn trim(groups: &mut [Group], room: usize) -> usize {
    let mut dropped = 0;
    while lines(groups) + usize::from(dropped > 0) > room {
        let lowest = groups.iter_mut().filter_map(|group| {
            let at = group.rows.iter().rposition(|row| !row.is_own)?;
            Some((group, at))
        });
        let Some((group, at)) = lowest.max_by_key(|(group, _)| group.rows.len()) else {
            break;
        };
        group.rows.remove(at);
        dropped += 1;
    }
    dropped
}
