//! Limits on a report's figures, for a game's CI.

use std::str::FromStr;

use crate::{Figure, Figures, Report};

/// A condition that a report must not meet, parsed from text such as `spawn_deaths>5%`,
/// `start_entropy<0.75`, `start.spawn_deaths>20%` (of any start) or `findings>0`.
#[derive(Clone, Debug, PartialEq)]
pub struct Threshold {
    text: String,
    subject: Subject,
    is_ceiling: bool,
    limit: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Whole(Figure),
    AnyStart(Figure),
    Findings,
}

/// Text that is no [`Threshold`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ThresholdError(String);

impl FromStr for Threshold {
    type Err = ThresholdError;

    fn from_str(text: &str) -> Result<Self, ThresholdError> {
        let wrong = |advice: &str| ThresholdError(advice.into());
        let (key, number) = text.split_once(['>', '<']).ok_or_else(|| {
            wrong("expected a figure, > or <, and a number, in quotes: \"spawn_deaths>5%\"")
        })?;
        let (key, number) = (key.trim().to_lowercase(), number.trim());
        let find = |key: &str, among: &[Figure]| among.iter().copied().find(|it| it.key() == key);
        let subject = match key.strip_prefix("start.") {
            Some(key) => find(key, Figure::OF_START).map(Subject::AnyStart),
            None if key == "findings" => Some(Subject::Findings),
            None => find(&key, Figure::ALL).map(Subject::Whole),
        };
        let subject = subject.ok_or_else(|| {
            let keys: Vec<_> = Figure::ALL.iter().map(|it| it.key()).collect();
            let keys = keys.join(", ");
            wrong(&format!(
                "expected findings, or one of {keys}; the first six may follow `start.`"
            ))
        })?;
        let is_share = match subject {
            Subject::Whole(figure) | Subject::AnyStart(figure) => {
                !matches!(figure, Figure::SecondsToContact | Figure::MatchSeconds)
            }
            Subject::Findings => false,
        };
        let limit = match number.strip_suffix('%').filter(|_| is_share) {
            Some(percent) => percent.trim().parse().map(|it: f64| it / 100.0),
            None => number.parse(),
        };
        let limit = match limit {
            Ok(limit @ 0.0..=1.0) => limit,
            _ if is_share => return Err(wrong("expected a share from 0 to 1, or from 0% to 100%")),
            Ok(limit @ 0.0..=f64::MAX) => limit,
            _ => return Err(wrong("expected a number of 0 or more after the > or <")),
        };
        Ok(Self {
            text: text.trim().into(),
            subject,
            is_ceiling: text.contains('>'),
            limit,
        })
    }
}

impl Threshold {
    /// Why `report` fails, if it does. One that lacks the figure fails too. A start, of which there
    /// are many, fails only if its whole interval is beyond the limit.
    pub fn breach(&self, report: &Report) -> Option<String> {
        let is_beyond = |value: f64| match self.is_ceiling {
            true => value > self.limit,
            false => value < self.limit,
        };
        let lacks = |figures: &Figures, figure| figures.estimate(figure).is_none();
        let cause = match self.subject {
            Subject::Findings if report.matches == 0 => "no match was played".into(),
            Subject::Findings => {
                let count = report.findings.len();
                is_beyond(count as f64).then(|| format!("the report has {count}"))?
            }
            Subject::Whole(figure) | Subject::AnyStart(figure)
                if lacks(&report.figures, figure) =>
            {
                format!("these matches give no {}", figure.key())
            }
            Subject::Whole(figure) => {
                let value = report.figures.estimate(figure)?.value;
                is_beyond(value).then(|| format!("it is {}", figure.show(value)))?
            }
            Subject::AnyStart(figure) => report.starts.iter().find_map(|start| {
                let it = start.figures.estimate(figure)?;
                let name = muster_rules::player::plain_text(&start.name, 80);
                (is_beyond(it.low) && is_beyond(it.high))
                    .then(|| format!("it is {} at {name}", figure.show(it.value)))
            })?,
        };
        Some(format!("{}: {cause}", self.text))
    }
}
