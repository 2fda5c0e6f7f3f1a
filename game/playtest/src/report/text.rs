//! A report and a comparison as text for a terminal.

use std::{cmp::Reverse, fmt};

use muster_rules::player::plain_text;

use crate::{
    Balance, Change, Comparison, Figure, Grade, Report, StartRow, Table,
    words::{capitalized, percent, seconds, thousands},
};

/// Of the worst starts, so many have their quickest death explained.
const MAX_EXPLAINED: usize = 3;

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

        let mut rows = heading(&["Figure", "", self.interval_heading()]);
        rows.extend(Figure::ALL.iter().filter_map(|&figure| {
            let estimate = self.figures.estimate(figure)?;
            let interval = self.interval(estimate, |it| figure.show(it));
            Some(vec![
                figure.label().into(),
                figure.show(estimate.value),
                interval.unwrap_or_default(),
            ])
        }));
        writeln!(f)?;
        table(f, &rows, 2)?;

        if !self.balance.is_empty() {
            let mut rows = heading(&["Balance"]);
            rows[0].extend(self.teams.iter().map(|team| team.name.clone()));
            rows.extend(self.balance.iter().map(|it| self.balance_row(it)));
            writeln!(f)?;
            table(f, &rows, 1)?;
        }
        self.tables().iter().try_for_each(|it| titled(f, it))?;
        self.write_starts(f)?;
        self.write_faults(f)
    }
}

fn titled(f: &mut fmt::Formatter<'_>, it: &Table) -> fmt::Result {
    let mut rows = vec![[&[it.title.into()], &it.headings[..]].concat()];
    rows.extend(it.rows.iter().map(|row| {
        let cells = row.cells.iter().zip(&it.headings).map(|(cell, heading)| {
            match cell.is_empty() && !heading.is_empty() {
                true => "-".into(),
                false => cell.clone(),
            }
        });
        [row.name.clone()].into_iter().chain(cells).collect()
    }));
    writeln!(f)?;
    table(f, &rows, usize::MAX)?;
    match it.caption.as_str() {
        "" => Ok(()),
        caption => writeln!(f, "  {caption}"),
    }
}

impl Report {
    fn interval_heading(&self) -> &'static str {
        if self.matches > 1 { "95% interval" } else { "" }
    }

    fn balance_row(&self, balance: &Balance) -> Vec<String> {
        let cells = balance
            .amounts
            .iter()
            .zip(&balance.shares)
            .map(|(amount, &share)| {
                let interval = self.interval(share, percent).map(|it| format!(" ({it})"));
                let amount = thousands(amount.round() as u64);
                format!(
                    "{amount}: {}{}",
                    percent(share.value),
                    interval.unwrap_or_default()
                )
            });
        [capitalized(&balance.measure)]
            .into_iter()
            .chain(cells)
            .collect()
    }

    fn write_starts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = heading(&[
            "Start",
            "Respawns",
            "Use",
            "3 s",
            "5 s",
            "10 s",
            "Seen",
            "Contact",
            "Early deaths",
            self.interval_heading(),
            "Grade",
            "Judged on",
        ]);
        rows.extend(self.starts.iter().map(|it| self.start_row(it)));
        writeln!(f)?;
        table(f, &rows, 10)?;
        writeln!(f, "  {}", self.how_starts_are_judged())?;

        let mut worst: Vec<_> = self.starts.iter().collect();
        worst.retain(|start| matches!(start.grade, Grade::Poor | Grade::Bad));
        worst.sort_by_cached_key(|start| Reverse(start.gravity()));
        let deaths = worst
            .iter()
            .filter_map(|it| Some((&it.name, it.quickest_deaths().next()?)));
        for (at, (name, spawn)) in deaths.take(MAX_EXPLAINED).enumerate() {
            if at == 0 {
                writeln!(f, "\nThe quickest deaths at the worst starts")?;
            }
            let line = format!("{name}. {}. {}", spawn.line(), spawn.why);
            writeln!(f, "  - {}", plain(&line))?;
        }
        Ok(())
    }

    fn start_row(&self, start: &StartRow) -> Vec<String> {
        let or_dash = |cell: Option<String>| cell.unwrap_or("-".into());
        let mut row = vec![
            start.name.clone(),
            thousands(start.figures.spawns),
            or_dash((start.figures.spawns > 0).then(|| percent(start.use_share))),
        ];
        row.extend(StartRow::as_played().map(|figure| {
            or_dash(
                start
                    .figures
                    .estimate(figure)
                    .map(|it| figure.show(it.value)),
            )
        }));
        let judged = start.judgement();
        let deaths = judged.as_ref().map(|it| it.early_deaths);
        row.extend([
            or_dash(deaths.map(|it| percent(it.value))),
            deaths
                .and_then(|it| self.interval(it, percent))
                .unwrap_or_default(),
            if start.enabled {
                start.grade.as_str()
            } else {
                "disabled"
            }
            .into(),
            or_dash(judged.map(|it| it.sample())),
        ]);
        row
    }

    fn write_faults(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nFindings")?;
        for finding in &self.findings {
            writeln!(f, "  - {}", plain(&finding.message))?;
        }
        if self.findings.is_empty() {
            writeln!(f, "  {}", self.without_findings())?;
        }
        if !self.suspicions.is_empty() {
            writeln!(f, "\nSuspected")?;
        }
        for suspicion in &self.suspicions {
            writeln!(f, "  - {}", plain(&suspicion.to_string()))?;
        }
        self.offer()
            .map_or(Ok(()), |offer| writeln!(f, "  {offer}"))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |change: &Change| {
            let [before, after] = [change.before, change.after].map(|it| change.show(it.value));
            vec![
                change.heading(),
                before,
                after,
                change.verdict.label().into(),
            ]
        };
        let mut rows = heading(&["Compared", "Before", "After", ""]);
        rows.extend(self.shown().into_iter().map(row));
        table(f, &rows, 3)?;
        for note in &self.notes {
            writeln!(f, "  {}", plain(note))?;
        }
        Ok(())
    }
}
