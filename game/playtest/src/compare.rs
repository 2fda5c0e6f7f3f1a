//! Two reports side by side, and which of their differences are more than chance.

use std::collections::BTreeSet;

use muster_world::Vec3;
use serde::{Deserialize, Serialize};

use crate::{
    Estimate, Figure, Report, StartRow,
    batch::RANDOM,
    stats::{RISK, rounded, z},
    words::{list, percent},
};

/// What differs between two reports. It displays as text for a terminal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The figures that both have, then the teams' shares, then each start's spawn deaths and,
    /// where they tell more, its early deaths.
    pub changes: Vec<Change>,
    /// What else differs: the setting, and starts that came, went or moved.
    pub notes: Vec<String>,
}

/// One number, before and after.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// What it is, in words.
    pub subject: String,
    /// `None` for a team's share of something.
    pub figure: Option<Figure>,
    /// The place in the later report's `starts` of the start that it is about.
    pub start: Option<usize>,
    /// How many metres that start has been moved, if it has.
    #[serde(default)]
    pub moved: Option<f32>,
    /// In the earlier report.
    pub before: Estimate,
    /// In the later one.
    pub after: Estimate,
    /// Whether the difference is real.
    pub verdict: Verdict,
}

/// What to make of a difference. Between two reports of the same thing, the chance that any is
/// called real is at most 5%.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Chance could explain it.
    Chance,
    /// It is real, and for the better.
    Better,
    /// It is real, and for the worse.
    Worse,
    /// It is real, and a matter of taste.
    Different,
}

impl Verdict {
    /// A few words for a table.
    pub fn label(self) -> &'static str {
        match self {
            Self::Chance => "within chance",
            Self::Better => "really better",
            Self::Worse => "really worse",
            Self::Different => "really different",
        }
    }
}

impl Change {
    /// Its subject, and how far its start has been moved.
    pub fn heading(&self) -> String {
        match self.moved {
            Some(metres) => format!("{} (moved {metres:.1} m)", self.subject),
            None => self.subject.clone(),
        }
    }

    /// A value of it as a person reads it.
    pub fn show(&self, value: f64) -> String {
        self.figure
            .map_or_else(|| percent(value), |it| it.show(value))
    }

    /// How many standard errors apart the two are, by the ends of their intervals that face each other.
    fn strength(&self) -> f64 {
        let (low, high) = match self.before.value < self.after.value {
            true => (self.before, self.after),
            false => (self.after, self.before),
        };
        let reach = (low.high - low.value).hypot(high.value - high.low);
        (high.value - low.value) / reach.max(1e-9) * z(RISK)
    }
}

impl Comparison {
    /// Starts are matched by name, and namesakes by place.
    pub fn new(before: &Report, after: &Report) -> Self {
        let mut pending = Vec::new();
        let mut add = |subject,
                       figure,
                       start: Option<(usize, Option<f32>)>,
                       pair: Option<(Estimate, Estimate)>| {
            pending.extend(pair.map(|(before, after)| Change {
                subject,
                figure,
                start: start.map(|(at, _)| at),
                moved: start.and_then(|(_, moved)| moved),
                before,
                after,
                verdict: Verdict::Chance,
            }));
        };
        for &figure in Figure::ALL {
            let pair = before
                .figures
                .estimate(figure)
                .zip(after.figures.estimate(figure));
            add(figure.label().to_owned(), Some(figure), None, pair);
        }
        // Of two teams, one's share says it all.
        let teams = match after.teams.len() {
            teams if teams != before.teams.len() => 0,
            2 => 1,
            teams => teams,
        };
        for balance in &after.balance {
            let earlier = before
                .balance
                .iter()
                .find(|it| it.measure == balance.measure);
            let pairs = earlier
                .into_iter()
                .flat_map(|it| &it.shares)
                .zip(&balance.shares);
            for (team, (before, after)) in after.teams.iter().take(teams).zip(pairs) {
                let subject = format!("{}: {}", team.name, balance.measure);
                add(subject, None, None, Some((*before, *after)));
            }
        }
        let mut unmatched: Vec<_> = before.starts.iter().collect();
        let (mut new, mut moved) = (Vec::new(), Vec::new());
        for (at, start) in after.starts.iter().enumerate() {
            let apart =
                |other: &StartRow| Vec3::from(other.position).distance(start.position.into());
            let namesakes = unmatched
                .iter()
                .enumerate()
                .filter(|it| it.1.name == start.name);
            let nearest = namesakes.min_by(|a, b| apart(a.1).total_cmp(&apart(b.1)));
            let Some(earlier) = nearest.map(|it| it.0).map(|it| unmatched.remove(it)) else {
                new.push(start.name.clone());
                continue;
            };
            let metres = Some(rounded(apart(earlier).into(), 2) as f32).filter(|&it| it >= 0.1);
            moved.extend(metres.map(|metres| format!("{} by {metres:.1} m", start.name)));
            let (name, about) = (&start.name, Some((at, metres)));
            let [was, is] = [earlier, start].map(|it| it.figures.estimate(Figure::SpawnDeaths));
            let killed = was.zip(is);
            add(
                format!("{name}: within 3 s"),
                Some(Figure::SpawnDeaths),
                about,
                killed,
            );

            // A policy may have shunned the start before, or after: then only the trials can tell.
            let tried = at_random(before, earlier).zip(at_random(after, start));
            let (what, dead) =
                match tried.filter(|_| earlier.trials.is_some() || start.trials.is_some()) {
                    Some(pair) => ("early deaths at random", Some(pair)),
                    None => (
                        "early deaths",
                        early_deaths(earlier).zip(early_deaths(start)),
                    ),
                };
            let dead = dead.filter(|&pair| Some(pair) != killed);
            add(
                format!("{name}: {what}"),
                Some(Figure::EarlyDeaths),
                about,
                dead,
            );
        }

        let mut notes = Vec::new();
        let [was, is] = [before, after].map(|it| format!("{}: {}", it.title(), it.setting()));
        if was != is {
            notes.extend([format!("Before: {was}."), format!("After: {is}.")]);
        }
        let gone = unmatched.iter().map(|start| start.name.clone()).collect();
        for (what, names) in [("Moved", moved), ("New", new), ("Gone", gone)] {
            notes.extend((!names.is_empty()).then(|| format!("{what}: {}.", list(names))));
        }
        judge(&mut pending, after.teams.len());
        Self {
            changes: pending,
            notes,
        }
    }

    /// The changes as a person wants them: the starts that were moved first, and for each start its
    /// early deaths in place of spawn deaths that are within chance.
    pub fn shown(&self) -> Vec<&Change> {
        let early = self
            .changes
            .iter()
            .filter(|it| it.figure == Some(Figure::EarlyDeaths));
        let early: BTreeSet<_> = early.filter_map(|it| it.start).collect();
        let is_replaced = |it: &Change| {
            let is_chance = it.figure == Some(Figure::SpawnDeaths) && it.verdict == Verdict::Chance;
            is_chance && it.start.is_some_and(|start| early.contains(&start))
        };
        let mut shown: Vec<_> = self.changes.iter().filter(|it| !is_replaced(it)).collect();
        shown.sort_by_key(|it| it.moved.is_none());
        shown
    }
}

/// As played, if it was.
fn early_deaths(start: &StartRow) -> Option<Estimate> {
    let played = start.figures.estimate(Figure::EarlyDeaths);
    played.or_else(|| Some(start.judgement()?.early_deaths))
}

/// Its early deaths where starts were taken at random, be that in the trials or in the matches.
fn at_random(report: &Report, start: &StartRow) -> Option<Estimate> {
    let is_random = report
        .bots
        .as_ref()?
        .spawn_policy
        .eq_ignore_ascii_case(RANDOM);
    match &start.trials {
        Some(trials) => trials.estimate(Figure::EarlyDeaths),
        None => early_deaths(start).filter(|_| is_random),
    }
}

/// Holm's method: the strongest difference must clear a bar that allows for all, the next for the rest.
fn judge(changes: &mut [Change], teams: usize) {
    let mut ranked: Vec<_> = changes.iter_mut().collect();
    ranked.sort_by(|a, b| b.strength().total_cmp(&a.strength()));
    for (left, change) in (1..=ranked.len()).rev().zip(ranked) {
        if change.strength() <= z(RISK / left as f64) {
            return;
        }
        let (before, after) = (change.before.value, change.after.value);
        let off_even = |share: f64| (share - 1.0 / teams as f64).abs();
        let is_better = match change.figure {
            Some(figure) => figure.is_more_better().map(|more| more == (after > before)),
            None => Some(off_even(after) < off_even(before)),
        };
        change.verdict = match is_better {
            Some(true) => Verdict::Better,
            Some(false) => Verdict::Worse,
            None => Verdict::Different,
        };
    }
}
