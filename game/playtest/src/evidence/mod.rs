//! What the matches have shown, and summing it up as a report.

mod approaches;
mod balance;
mod doubt;
mod figures;
mod findings;
mod heat;
mod kills;
mod line;
pub(crate) mod objectives;
mod pickups;
mod record;
mod recorder;
mod scenery;
mod start_faults;
mod starts;
mod unwalked;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use muster_world::{ChosenRules, Map, Winner};

use self::{
    approaches::Runs, balance::Sides, doubt::Faults, heat::HeatTally, scenery::Scenery,
    starts::Starts,
};
pub(crate) use self::{
    line::Line,
    record::{Fate, Life, Mark, Record},
    recorder::{CUT_OFF, Recorder},
};
use crate::{
    FailedMatch, Figure, Finding, MatchRow, Report, Trials,
    jobs::{Job, Played},
    report::label,
    stats::{jackknife, rounded},
};

/// The most warnings in a report.
const MAX_WARNINGS: usize = 20;

/// The order in which matches are added makes no difference.
pub(crate) struct Evidence {
    scenery: Scenery,
    rules: Option<ChosenRules>,
    records: Vec<Record>,
    trials: Vec<Record>,
    heat: HeatTally,
    /// By the number of the match.
    runs: BTreeMap<u32, Runs>,
    pub map_errors: Vec<Finding>,
    failures: Vec<FailedMatch>,
    pub warnings: BTreeSet<String>,
}

impl Evidence {
    pub fn new(map: Option<Arc<Map>>, rules: Option<ChosenRules>) -> Self {
        let scenery = Scenery::new(map);
        Self {
            heat: HeatTally::new(scenery.cell_size()),
            scenery,
            rules,
            records: Vec::new(),
            trials: Vec::new(),
            runs: BTreeMap::new(),
            map_errors: Vec::new(),
            failures: Vec::new(),
            warnings: BTreeSet::new(),
        }
    }

    pub fn take(&mut self, played: Played) {
        match (played.job, played.outcome) {
            (Job::Match(_), Ok(record)) => self.add(record),
            (Job::Match(_), Err(failure)) => self.failures.push(failure),
            (Job::Trial(_), Ok(record)) => self.trials.push(record),
            (Job::Trial(_), Err(failure)) => {
                let warning = format!("a trial is left out: with starts at random, {failure}");
                self.warnings.insert(warning);
            }
        }
        self.warnings.extend(played.warnings);
    }

    pub fn add(&mut self, mut record: Record) {
        for mark in std::mem::take(&mut record.marks) {
            self.heat.add(mark, &self.scenery);
        }
        let runs = approaches::runs(&record, &self.scenery, self.rules.as_ref());
        self.runs.insert(record.number, runs);
        record.deaths = Vec::new();
        record.lives.iter_mut().for_each(|it| it.track = Vec::new());
        self.records.push(record);
    }

    pub fn report(&mut self) -> Report {
        self.trials.sort_by_key(|record| record.number);
        self.records.sort_by_key(|record| record.number);
        self.failures.sort_by_key(|failure| failure.number);
        let (records, scenery) = (&self.records[..], &self.scenery);
        let rules = self.rules.as_ref();
        let starts = Starts::new(records, scenery, false);
        let tried = (!self.trials.is_empty()).then(|| Starts::new(&self.trials, scenery, true));
        let mut figures = figures::of_lives(&starts.all_lives());
        let each = |numbers: fn(&Record) -> Option<Vec<f64>>| -> Vec<_> {
            records.iter().filter_map(numbers).collect()
        };
        let ratio = |sums: &[f64]| sums[0] / sums[1];
        let stuck =
            each(|it| (it.bot_seconds > 0.0).then(|| vec![it.stuck_seconds, it.bot_seconds]));
        let lengths = each(|it| Some(vec![it.seconds?, 1.0]));
        let longest = lengths.iter().map(|it| it[0]).fold(0.0, f64::max);
        figures.set(Figure::StartEntropy, starts.entropy());
        figures.set(Figure::StuckShare, jackknife(&stuck, 1.0, ratio));
        figures.set(
            Figure::MatchSeconds,
            jackknife(&lengths, 2.0 * longest, ratio),
        );

        let teams = balance::teams(records, rules);
        let wins = |team| {
            let is_won = |it: &&Record| matches!(it.winner, Some(Winner::Team(won)) if usize::from(won.0) == team);
            records.iter().filter(is_won).count() as u32
        };
        let heat = self.heat.finish();
        let plan = scenery.plan(&heat);
        let sides = Sides {
            teams: &teams,
            rules,
        };

        // Faults are listed in the order in which they are looked for, which is the gravest first.
        let (mut faults, mut rows) = (
            Faults::new(records.len() as u32),
            starts.rows(tried.as_ref()),
        );
        faults.found = findings::map_errors(&self.map_errors, &rows);
        let balance = balance::measure(records, &sides, &mut faults);
        let sources = Vec::from_iter([&starts].into_iter().chain(&tried));
        start_faults::add(&mut faults, &mut rows, &sources);
        let mut objectives = objectives::rows(records, scenery, rules, teams.len());
        label(&mut objectives, &teams);
        let runs = Vec::from_iter(self.runs.values());
        approaches::add(&mut objectives, &runs, scenery, &sides, &mut faults);
        let strong_places = kills::strong_places(records, scenery, &mut faults);
        let pickups = pickups::rows(records, scenery, &sides, &mut faults);

        let first = records.first();
        let mut report = Report {
            format: Report::FORMAT,
            map: match (scenery.map(), first) {
                (Some(map), _) => map.name().into(),
                (None, first) => first.map(|it| it.map.clone()).unwrap_or_default(),
            },
            game_type: first.map_or(rules.and_then(|it| it.game_type.clone()), |it| {
                it.game_type.clone()
            }),
            overrides: Vec::new(),
            bots: None,
            matches: records.len() as u32,
            simulated_seconds: rounded(records.iter().map(|it| it.simulated_seconds).sum(), 3),
            wall_seconds: 0.0,
            kills: records.iter().map(|record| record.kills).sum(),
            npcs_killed: records.iter().map(|record| record.npcs_killed).sum(),
            deaths_by_npcs: records.iter().map(|record| record.deaths_by_npcs).sum(),
            figures,
            trials: tried.as_ref().map(|tried| Trials {
                count: self.trials.len() as u32,
                simulated_seconds: rounded(
                    self.trials.iter().map(|it| it.simulated_seconds).sum(),
                    3,
                ),
                figures: figures::of_lives(&tried.all_lives()),
            }),
            findings: faults.found,
            suspicions: faults.suspected,
            team_wins: (0..teams.len()).map(wins).collect(),
            balance,
            objectives,
            teams,
            starts: rows,
            kills_by_cause: kills::by_cause(records),
            pickups,
            strong_places,
            unwalked: unwalked::measure(&plan, &heat, scenery),
            endings: BTreeMap::new(),
            round_endings: BTreeMap::new(),
            match_list: records.iter().map(row).collect(),
            failures: self.failures.clone(),
            warnings: self.warnings.iter().take(MAX_WARNINGS).cloned().collect(),
            plan,
            heat,
        };
        for row in &report.match_list {
            *report.endings.entry(row.ending.clone()).or_default() += 1;
        }
        for (_, ending) in records.iter().flat_map(|record| &record.rounds) {
            *report.round_endings.entry(ending.clone()).or_default() += 1;
        }
        let plain = findings::plain(&report, scenery);
        report.findings.extend(plain);
        report
    }
}

fn row(record: &Record) -> MatchRow {
    MatchRow {
        number: record.number,
        seconds: record.seconds.map(|seconds| rounded(seconds, 2)),
        ending: record.ending.clone().unwrap_or_default(),
        winner: record.winner,
        outcome: record.outcome,
        kills: record.kills,
    }
}
