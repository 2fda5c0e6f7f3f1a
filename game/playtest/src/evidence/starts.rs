//! Sorting lives by the start that they began at, and each start's row of the report.

use std::collections::BTreeMap;

use muster_world::{Start, Transform};

use super::{
    Record,
    figures::{self, Lived},
    record::{Fate, Life},
    recorder::name,
    scenery::Scenery,
};
use crate::{
    BadSpawn, Estimate, Figure, Figures, Grade, StartRow,
    stats::{jackknife, place, rounded},
};

/// How far from its start a pawn can be put, in metres. Two starts of one name are told apart by it.
const NUDGE: f32 = 3.0;
/// Spawns at further starts count in the totals only.
const MAX_STARTS: usize = 1024;
const MAX_BAD_SPAWNS: usize = 3;
/// With fewer respawns a start has no grade.
const FEWEST_TO_GRADE: u64 = 20;

pub(super) struct Starts<'a> {
    records: &'a [Record],
    scenery: &'a Scenery,
    starts: Vec<Start>,
    /// Every life, with the place of its start among `starts`.
    lives: Vec<(Option<usize>, Lived<'a>)>,
}

impl<'a> Starts<'a> {
    pub fn new(records: &'a [Record], scenery: &'a Scenery) -> Self {
        let mut starts = scenery
            .map()
            .map_or(Vec::new(), muster_world::played_starts);
        let mut named = BTreeMap::<String, Vec<usize>>::new();
        for (at, start) in starts.iter_mut().enumerate() {
            start.name = name(&start.name);
            named.entry(start.name.clone()).or_default().push(at);
        }
        let known = starts.len();
        let mut start_of = |life: &Life| {
            let name = life.start.as_ref()?;
            let distance = |at: usize| starts[at].transform.position.distance(life.position.0);
            let namesakes = named.get(name).into_iter().flatten().copied();
            let nearest = namesakes.min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            let found = nearest.filter(|&at| at < known || distance(at) < NUDGE);
            if found.is_some() || starts.len() >= MAX_STARTS {
                return found;
            }
            named.entry(name.clone()).or_default().push(starts.len());
            starts.push(Start::new(name, Transform::at(life.position.0)));
            Some(starts.len() - 1)
        };
        let numbered = records.iter().enumerate();
        let lives = numbered.flat_map(|(at, record)| record.lives.iter().map(move |it| (at, it)));
        Self {
            lives: lives.map(|lived| (start_of(lived.1), lived)).collect(),
            records,
            scenery,
            starts,
        }
    }

    pub fn all_lives(&self) -> Vec<Lived<'a>> {
        self.lives_where(|_| true)
    }

    pub fn lives_where(&self, is_wanted: impl Fn(Option<usize>) -> bool) -> Vec<Lived<'a>> {
        let wanted = self.lives.iter().filter(|(start, _)| is_wanted(*start));
        wanted.map(|&(_, lived)| lived).collect()
    }

    /// Of respawns, or of first spawns where nobody respawns. Only the map tells how many starts there are.
    pub fn entropy(&self) -> Option<Estimate> {
        self.scenery.map()?;
        let has_respawns = self.lives.iter().any(|(_, (_, life))| life.is_respawn);
        let mut uses = vec![vec![0.0; self.starts.len()]; self.records.len()];
        let mut is_open: Vec<_> = self.starts.iter().map(|start| start.enabled).collect();
        for &(start, (of_match, life)) in &self.lives {
            if let Some(start) = start.filter(|_| life.is_respawn == has_respawns) {
                uses[of_match][start] += 1.0;
                is_open[start] = true;
            }
        }
        let most = (is_open.iter().filter(|&&it| it).count().max(2) as f64).ln();
        jackknife(&uses, 1.0, |uses| {
            let all: f64 = uses.iter().sum();
            let terms = uses.iter().filter(|&&it| it > 0.0);
            terms.map(|it| it * (all / it).ln()).sum::<f64>() / all / most
        })
    }

    pub fn rows(&self) -> Vec<StartRow> {
        let all = self.lives.iter().filter(|it| it.1.1.is_respawn).count();
        let row = |(at, start)| self.row(start, &self.lives_where(|it| it == Some(at)), all);
        self.starts.iter().enumerate().map(row).collect()
    }

    fn row(&self, start: &Start, lives: &[Lived<'_>], all: usize) -> StartRow {
        let figures = figures::of_lives(lives);
        let respawns = || figures::respawns(lives);
        let mut bad: Vec<_> = respawns().filter(|it| it.1.is_spawn_death()).collect();
        let killers = bad.iter().filter_map(|(_, life)| Some(life.killed_from?.0));
        let killed_from = self.scenery.spots(killers, Some(start.transform.position));
        let watchers =
            respawns().flat_map(|(_, life)| life.seen_from.iter().flatten().map(|at| at.0));
        let spawn_death_count = bad.len() as u64;
        bad.sort_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds));
        let bad_spawn = |&(of_match, life): &Lived<'_>| BadSpawn {
            match_number: self.records[of_match].number,
            tick: life.tick,
            player: life.player,
            seconds: rounded(life.seconds, 2),
            cause: match &life.fate {
                Fate::Killed(cause) => cause.clone(),
                _ => String::new(),
            },
            killed_from: life.killed_from.map(|at| place(at.0)),
            explanation: life.explanation.as_deref().cloned(),
        };
        StartRow {
            name: start.name.clone(),
            position: place(start.transform.position),
            team: start.team.map(|team| team.0),
            enabled: start.enabled,
            grade: grade(&figures),
            first_spawns: lives.len() as u64 - figures.spawns,
            use_share: rounded(figures.spawns as f64 / all.max(1) as f64, 5),
            spawn_death_count,
            early_death_count: respawns().filter(|it| it.1.is_early_death()).count() as u64,
            seen_from: self.scenery.spots(watchers, Some(start.transform.position)),
            killed_from,
            bad_spawns: bad.iter().take(MAX_BAD_SPAWNS).map(bad_spawn).collect(),
            figures,
        }
    }
}

/// A start is graded down only as far as the low end of its interval bears out.
fn grade(figures: &Figures) -> Grade {
    let deaths = figures.estimate(Figure::SpawnDeaths);
    match deaths.filter(|it| figures.spawns >= FEWEST_TO_GRADE && it.high - it.low < 0.6) {
        None => Grade::Unknown,
        Some(deaths) if deaths.low >= 0.2 => Grade::Bad,
        Some(deaths) if deaths.low >= 0.08 => Grade::Poor,
        Some(deaths) if deaths.value >= 0.05 => Grade::Fair,
        Some(_) => Grade::Good,
    }
}
