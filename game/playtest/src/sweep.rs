//! Playtests that differ in one setting, side by side.

use std::{fmt, path::Path};

use serde::{Deserialize, Serialize};

use crate::{
    Estimate, Figure, Report, ReportFileError,
    report::{
        file::{read_text, replace},
        text::{plain, table},
    },
    words::{capitalized, count, percent},
};

/// One report for each value of a setting. It displays as text for a terminal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    format: u32,
    /// A rule's key, or `bots`.
    #[serde(rename = "sweep")]
    pub key: String,
    /// In the order in which they were given.
    pub values: Vec<SweepValue>,
}

/// One playtest of a [`Sweep`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepValue {
    /// As it was typed.
    pub value: String,
    /// What a playtest with that value alone gives.
    pub report: Report,
}

/// One measure, for each value of a sweep.
pub(crate) struct Series {
    pub label: String,
    /// `None` for a team's share.
    pub figure: Option<Figure>,
    pub estimates: Vec<Option<Estimate>>,
    /// What an even share would be.
    pub even: Option<f64>,
}

impl Series {
    pub fn show(&self, value: f64) -> String {
        self.figure.map_or(percent(value), |it| it.show(value))
    }

    pub fn show_interval(&self, estimate: Estimate) -> String {
        let [low, high] = [estimate.low, estimate.high].map(|it| self.show(it));
        format!("{low} to {high}")
    }
}

impl Sweep {
    /// The most values in one sweep.
    pub const MAX_VALUES: usize = 16;

    /// With no value yet.
    pub fn new(key: impl Into<String>) -> Self {
        Self {
            format: Report::FORMAT,
            key: key.into(),
            values: Vec::new(),
        }
    }

    /// Reads what [`save`](Self::save) wrote. `None` if the file is no sweep.
    pub fn load(path: &Path) -> Result<Option<Self>, ReportFileError> {
        #[derive(Deserialize)]
        struct Heading {
            sweep: Option<String>,
        }
        let text = read_text(path)?;
        if !matches!(serde_json::from_str(&text), Ok(Heading { sweep: Some(_) })) {
            return Ok(None);
        }
        let wrong = |cause: String| ReportFileError::NotAReport(path.into(), plain(&cause));
        let sweep: Self = serde_json::from_str(&text).map_err(|it| wrong(it.to_string()))?;
        if sweep.values.len() > Self::MAX_VALUES {
            return Err(wrong(format!("it has over {} values", Self::MAX_VALUES)));
        }
        let excess = sweep.values.iter().find_map(|it| it.report.excess());
        excess.map_or(Ok(Some(sweep)), |cause| Err(wrong(cause)))
    }

    /// Writes it as JSON, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<(), ReportFileError> {
        replace(path, || Ok(serde_json::to_string(self)? + "\n"))
    }

    /// Writes its page, whole or not at all.
    pub fn save_page(&self, path: &Path) -> Result<(), ReportFileError> {
        replace(path, || Ok(self.page()))
    }

    pub(crate) fn reports(&self) -> impl Iterator<Item = &Report> {
        self.values.iter().map(|it| &it.report)
    }

    pub(crate) fn title(&self) -> String {
        let level = self.reports().next().map(Report::title).unwrap_or_default();
        format!("{level}, by {}", self.key)
    }

    pub(crate) fn name_of(&self, value: &SweepValue) -> String {
        format!("{}={}", self.key, value.value)
    }

    /// Each measure that some value has. Of two teams the first stands for both.
    pub(crate) fn series(&self) -> Vec<Series> {
        let figures = [
            Figure::MatchSeconds,
            Figure::SpawnDeaths,
            Figure::EarlyDeaths,
            Figure::SeenAtSpawn,
            Figure::SecondsToContact,
        ];
        let of_figure = |figure: Figure| Series {
            label: figure.label().into(),
            figure: Some(figure),
            estimates: (self.reports().map(|it| it.figures.estimate(figure))).collect(),
            even: None,
        };
        let mut series = Vec::from(figures.map(of_figure));
        // Where nobody dies early but by an opponent, one chart says it.
        series.dedup_by(|later, earlier| {
            later.figure == Some(Figure::EarlyDeaths) && later.estimates == earlier.estimates
        });
        let most = self.reports().map(|it| &it.teams).max_by_key(|it| it.len());
        let teams = most.map_or(&[][..], Vec::as_slice);
        let is_even = self.reports().all(|it| it.teams.len() == teams.len());
        let shown = if teams.len() > 2 { teams.len() } else { 1 };
        for measure in ["matches won", "kills"] {
            for (number, team) in teams.iter().enumerate().take(shown) {
                let share = |report: &Report| {
                    let balance = report.balance.iter().find(|it| it.measure == measure)?;
                    balance.shares.get(number).copied()
                };
                series.push(Series {
                    label: format!("{}: {}", capitalized(measure), team.name),
                    figure: None,
                    estimates: self.reports().map(share).collect(),
                    even: is_even.then(|| 1.0 / teams.len() as f64),
                });
            }
        }
        series.retain(|it| it.estimates.iter().any(Option::is_some));
        series
    }

    /// The findings of each value, and the matches that are missing from its figures.
    pub(crate) fn remarks(&self) -> Vec<(String, String)> {
        let mut remarks = Vec::new();
        for value in &self.values {
            let report = &value.report;
            let unplayed = report.bots.as_ref().map_or(0, |it| it.unplayed);
            let stopped = (unplayed > 0)
                .then(|| format!("Stopped with {} to go.", count(unplayed.into(), "match")));
            let findings = report.findings.iter().map(|it| it.message.clone());
            let failures = report.failures.iter().take(1).map(ToString::to_string);
            let all = findings.chain(failures).chain(stopped);
            remarks.extend(all.map(|text| (self.name_of(value), text)));
        }
        remarks
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, with 95% intervals\n", plain(&self.title()))?;
        let row = |label: &str, cell: &dyn Fn(&SweepValue) -> String| -> Vec<String> {
            let cells = self.values.iter().map(cell);
            [label.into()].into_iter().chain(cells).collect()
        };
        let mut rows = vec![
            row(&self.key, &|it| it.value.clone()),
            row("Matches", &|it| it.report.matches.to_string()),
        ];
        for series in self.series() {
            let cells = series.estimates.iter().map(|estimate| match *estimate {
                Some(it) => format!("{} ({})", series.show(it.value), series.show_interval(it)),
                None => "-".into(),
            });
            rows.push([series.label.clone()].into_iter().chain(cells).collect());
        }
        table(f, &rows, 1)?;
        writeln!(f, "\nFindings")?;
        let remarks = self.remarks();
        for (name, text) in &remarks {
            writeln!(f, "  - {}: {}", plain(name), plain(text))?;
        }
        if remarks.is_empty() {
            writeln!(f, "  None.")?;
        }
        Ok(())
    }
}
