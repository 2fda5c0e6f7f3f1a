//! The tables that the terminal, the page and the editor all have.

use crate::{
    Approach, CauseRow, ObjectiveRow, PickupRow, Report, Spot, StrongPlace,
    words::{capitalized, coordinates, percent, seconds, thousands},
};

/// Part of a report, ready to be shown.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// What it is of.
    pub title: &'static str,
    /// A sentence on how to read it, or nothing.
    pub caption: String,
    /// One for each of a row's cells.
    pub headings: Vec<String>,
    /// Its rows.
    pub rows: Vec<TableRow>,
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableRow {
    /// What it is about.
    pub name: String,
    /// Its values. One that it lacks is empty.
    pub cells: Vec<String>,
    /// Where that is in the level.
    pub position: Option<[f32; 3]>,
    /// Whether it deserves a look.
    pub stands_out: bool,
}

impl TableRow {
    fn new(name: String, cells: Vec<String>, position: Option<[f32; 3]>) -> Self {
        Self {
            name,
            cells,
            position,
            stands_out: false,
        }
    }
}

fn texts<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(String::from).into()
}

impl Report {
    /// Objectives, the time to each, kills by weapon, pickups, strong places and unwalked floor: those
    /// of which the report has anything to say.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = vec![
            self.objective_table(),
            self.approach_table(),
            self.cause_table(),
            self.pickup_table(),
            self.strong_place_table(),
            self.unwalked_table(),
        ];
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    fn by_team(&self) -> impl Iterator<Item = String> {
        self.teams.iter().map(|team| format!("by {}", team.name))
    }

    fn objective_table(&self) -> Table {
        let row =
            |it: &ObjectiveRow| TableRow::new(it.label.clone(), it.cells(), Some(it.position));
        let mut headings = texts(["Takes", "Captures", "Returns", "Held"]);
        headings.extend(self.by_team());
        Table {
            title: "Objectives",
            caption: String::new(),
            headings,
            rows: self.objectives.iter().map(row).collect(),
        }
    }

    fn approach_table(&self) -> Table {
        let cell = |approach: &Approach| {
            let time = approach
                .seconds
                .map_or("never".into(), |it| seconds(it.value));
            match approach.metres {
                Some(metres) => format!("{time} ({metres:.0} m)"),
                None => time,
            }
        };
        let row = |it: &ObjectiveRow| {
            let cells = it.approaches.iter().map(cell).collect();
            TableRow::new(it.label.clone(), cells, Some(it.position))
        };
        let timed = self.objectives.iter();
        Table {
            title: "Time to each objective",
            caption: "A match's quickest run from a spawn, and the walk from the side's starts, each on average.".into(),
            headings: match &self.teams[..] {
                [] => texts(["Anyone"]),
                teams => teams.iter().map(|team| team.name.clone()).collect(),
            },
            rows: timed.filter(|it| !it.approaches.is_empty()).map(row).collect(),
        }
    }

    fn cause_table(&self) -> Table {
        let row = |it: &CauseRow| {
            let mut cells = vec![thousands(it.kills), percent(it.share.value)];
            if let Some(median) = it.median_metres {
                let all: f64 = it.by_range.iter().map(|&kills| kills as f64).sum();
                cells.push(format!("{median:.0} m"));
                cells.extend(it.by_range.iter().map(|&kills| match kills {
                    0 => String::new(),
                    _ => percent(kills as f64 / all),
                }));
            }
            TableRow::new(capitalized(&it.cause), cells, None)
        };
        let mut headings = texts(["Kills", "Share"]);
        if self
            .kills_by_cause
            .iter()
            .any(|it| it.median_metres.is_some())
        {
            headings.push("Median range".into());
            let mut from = 0.0;
            for &to in CauseRow::RANGES {
                headings.push(format!("{from} to {to} m"));
                from = to;
            }
            headings.push("Farther".into());
        }
        Table {
            title: "Kills by weapon",
            caption: String::new(),
            headings,
            rows: self.kills_by_cause.iter().map(row).collect(),
        }
    }

    fn pickup_table(&self) -> Table {
        let row = |it: &PickupRow| {
            let rate = it.takes as f64 / f64::from(it.matches.max(1));
            let mut cells = vec![thousands(it.takes), format!("{rate:.1}")];
            cells.extend(it.takes_by_side.iter().copied().map(thousands));
            let owner = it.owner.and_then(|side| self.teams.get(usize::from(side)));
            cells.push(match owner {
                Some(team) => format!("{} owns it", team.name),
                None if it.takes == 0 => "nobody takes it".into(),
                None => String::new(),
            });
            let name = format!("{} at {}", capitalized(&it.gives), coordinates(it.position));
            TableRow {
                stands_out: owner.is_some() || it.takes == 0,
                ..TableRow::new(name, cells, Some(it.position))
            }
        };
        let mut headings = texts(["Takes", "Per match"]);
        headings.extend(self.by_team().chain([String::new()]));
        Table {
            title: "Pickups",
            caption: String::new(),
            headings,
            rows: self.pickups.iter().map(row).collect(),
        }
    }

    fn strong_place_table(&self) -> Table {
        let row = |it: &StrongPlace| {
            let cells = vec![
                thousands(it.spot.count),
                thousands(it.deaths),
                percent(it.fights_won.value),
                percent(it.kill_share),
            ];
            TableRow::new(it.spot.to_string(), cells, Some(it.spot.position))
        };
        Table {
            title: "Strong places",
            caption: "Within 4 m of each, players kill more often than they are killed.".into(),
            headings: texts(["Kills from", "Deaths at", "Fights won", "Of all kills"]),
            rows: self.strong_places.iter().map(row).collect(),
        }
    }

    fn unwalked_table(&self) -> Table {
        let row = |it: &Spot| {
            let area = format!("{} m²", thousands(it.count));
            TableRow::new(it.to_string(), vec![area], Some(it.position))
        };
        let share = percent(self.unwalked.as_ref().map_or(0.0, |it| it.share));
        Table {
            title: "Floor that nobody walks",
            caption: format!(
                "Nobody came near {share} of the floor that can be reached. These are its largest pieces."
            ),
            headings: texts(["Area"]),
            rows: self
                .unwalked
                .iter()
                .flat_map(|it| &it.pieces)
                .map(row)
                .collect(),
        }
    }
}
