//! A report and a comparison as text for a terminal.

use std::fmt;

use muster_rules::player::plain_text;

use crate::{
    Balance, Change, Comparison, Figure, Report, StartRow,
    words::{capitalized, percent, seconds, thousands},
};

/// A report may be a stranger's file, whose names must not steer the terminal.
pub(crate) fn plain(text: &str) -> String {
    plain_text(text, 1000)
}

/// The first column is ranged left, and so are those from `words` on.
pub(crate) fn table(f: &mut fmt::Formatter<'_>, rows: &[Vec<String>], words: usize) -> fmt::Result {
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| plain(cell).chars().count()).max()
    };
    let widths: Vec<_> = (0..).map_while(width).collect();
    for row in rows {
        let mut line = String::new();
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            line += &match column {
                1.. if column < words => format!("  {:>width$}", plain(cell)),
                _ => format!("  {:<width$}", plain(cell)),
            };
        }
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}

fn heading(cells: &[&str]) -> Vec<Vec<String>> {
    vec![cells.iter().map(|&cell| cell.into()).collect()]
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", plain(&self.title()), plain(&self.setting()))?;
        writeln!(f, "{}, in {}", self.totals(), seconds(self.wall_seconds))?;
        if self.matches > 0 {
            writeln!(f, "{}", plain(&self.how_matches_ended()))?;
        }
        for note in self.notes() {
            writeln!(f, "{}", plain(&note))?;
        }
        if self.matches == 0 {
            return Ok(());
        }

        let mut rows = heading(&["Figure", "", "95% interval"]);
        rows.extend(Figure::ALL.iter().filter_map(|&figure| {
            let estimate = self.figures.estimate(figure)?;
            let (value, interval) = (figure.show(estimate.value), figure.show_interval(estimate));
            Some(vec![figure.label().into(), value, interval])
        }));
        writeln!(f)?;
        table(f, &rows, 2)?;

        if !self.balance.is_empty() {
            let mut rows = heading(&["Balance"]);
            rows[0].extend(self.teams.iter().map(|team| team.name.clone()));
            rows.extend(self.balance.iter().map(balance_row));
            writeln!(f)?;
            table(f, &rows, 1)?;
        }

        if !self.objectives.is_empty() {
            let mut rows = heading(&["Objective"]);
            rows[0].extend(self.objective_headings());
            rows.extend(
                self.objectives
                    .iter()
                    .map(|it| [vec![it.name.clone()], it.cells()].concat()),
            );
            writeln!(f)?;
            table(f, &rows, usize::MAX)?;
        }

        let mut rows = heading(&[
            "Start",
            "Respawns",
            "Use",
            "3 s",
            "95% interval",
            "5 s",
            "10 s",
            "Seen",
            "Contact",
            "Grade",
        ]);
        rows.extend(self.starts.iter().map(start_row));
        writeln!(f)?;
        table(f, &rows, 9)?;

        writeln!(f, "\nFindings")?;
        for finding in &self.findings {
            writeln!(f, "  - {}", plain(&finding.message))?;
        }
        if self.findings.is_empty() {
            writeln!(f, "  {}", self.all_clear())?;
        }
        Ok(())
    }
}

fn balance_row(balance: &Balance) -> Vec<String> {
    let cells = balance
        .amounts
        .iter()
        .zip(&balance.shares)
        .map(|(amount, share)| {
            let [value, low, high] = [share.value, share.low, share.high].map(percent);
            format!(
                "{}: {value} ({low} to {high})",
                thousands(amount.round() as u64)
            )
        });
    [capitalized(&balance.measure)]
        .into_iter()
        .chain(cells)
        .collect()
}

fn start_row(start: &StartRow) -> Vec<String> {
    let mut row = vec![
        start.name.clone(),
        thousands(start.figures.spawns),
        percent(start.use_share),
    ];
    row.extend(
        Figure::OF_START
            .iter()
            .filter(|it| **it != Figure::EarlyDeaths)
            .map(|&figure| {
                let estimate = start.figures.estimate(figure);
                estimate.map_or("-".into(), |it| figure.show(it.value))
            }),
    );
    let deaths = start.figures.estimate(Figure::SpawnDeaths);
    row.insert(
        4,
        deaths.map_or("-".into(), |it| Figure::SpawnDeaths.show_interval(it)),
    );
    row.push(
        if start.enabled {
            start.grade.as_str()
        } else {
            "disabled"
        }
        .into(),
    );
    row
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |change: &Change| {
            let [before, after] = [change.before, change.after].map(|it| change.show(it.value));
            vec![
                change.subject.clone(),
                before,
                after,
                change.verdict.label().into(),
            ]
        };
        let mut rows = heading(&["Compared", "Before", "After", ""]);
        rows.extend(self.changes.iter().map(row));
        table(f, &rows, 3)?;
        for note in &self.notes {
            writeln!(f, "  {}", plain(note))?;
        }
        Ok(())
    }
}
