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
    BadSpawn, Estimate, Grade, Judgement, Spot, StartRow,
    report::in_words,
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
    are_trials: bool,
    has_respawns: bool,
    starts: Vec<Start>,
    /// Every life, with the place of its start among `starts`.
    lives: Vec<(Option<usize>, Lived<'a>)>,
}

impl<'a> Starts<'a> {
    pub fn new(records: &'a [Record], scenery: &'a Scenery, are_trials: bool) -> Self {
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
            has_respawns: records
                .iter()
                .flat_map(|it| &it.lives)
                .any(|it| it.is_respawn),
            records,
            scenery,
            are_trials,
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

    pub fn are_trials(&self) -> bool {
        self.are_trials
    }

    /// The respawns, or where nobody respawns the first spawns that saw play.
    pub fn judged_where(&self, is_wanted: impl Fn(Option<usize>) -> bool) -> Vec<Lived<'a>> {
        let mut lives = self.lives_where(is_wanted);
        lives.retain(|(_, life)| match self.has_respawns {
            true => life.is_respawn,
            false => life.seconds > life.waited || life.fate != Fate::CutShort,
        });
        lives
    }

    pub fn is_judged(&self, at: usize) -> bool {
        !self.judged_where(|it| it == Some(at)).is_empty()
    }

    /// Of respawns, or of first spawns where nobody respawns. Only the map tells how many starts there are.
    pub fn entropy(&self) -> Option<Estimate> {
        self.scenery.map()?;
        let mut uses = vec![vec![0.0; self.starts.len()]; self.records.len()];
        let mut is_open: Vec<_> = self.starts.iter().map(|start| start.enabled).collect();
        for &(start, (of_match, life)) in &self.lives {
            if let Some(start) = start.filter(|_| life.is_respawn == self.has_respawns) {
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

    pub fn rows(&self, trials: Option<&Self>) -> Vec<StartRow> {
        let all = self.lives.iter().filter(|it| it.1.1.is_respawn).count();
        let row = |(at, start)| self.row(at, start, all, trials);
        self.starts.iter().enumerate().map(row).collect()
    }

    fn row(&self, at: usize, start: &Start, all: usize, trials: Option<&Self>) -> StartRow {
        let lives = self.lives_where(|it| it == Some(at));
        let figures = figures::of_lives(&lives);
        let respawns: Vec<_> = figures::respawns(&lives).collect();
        let killed = respawns.iter().filter(|it| it.1.is_spawn_death());
        let killed: Vec<_> = killed.copied().collect();
        let sources = [self].into_iter().chain(trials);
        // Of two that are as bad, the trials' is the one that compares with other starts'.
        let judged = sources
            .filter_map(|it| it.judgement(at))
            .max_by_key(|it| match grade(it) {
                Grade::Unknown => (None, it.spawns),
                known => (Some(known.rank()), 0),
            });
        StartRow {
            name: start.name.clone(),
            position: place(start.transform.position),
            team: start.team.map(|team| team.0),
            enabled: start.enabled,
            grade: judged.as_ref().map_or(Grade::Unknown, grade),
            first_spawns: lives.len() as u64 - figures.spawns,
            use_share: rounded(figures.spawns as f64 / all.max(1) as f64, 5),
            spawn_death_count: killed.len() as u64,
            early_death_count: respawns.iter().filter(|it| it.1.is_early_death()).count() as u64,
            seen_from: self.watchers(start, &respawns),
            killed_from: self.killers(start, &killed),
            bad_spawns: self.quickest(killed),
            trials: trials.map(|it| figures::of_lives(&it.lives_where(|it| it == Some(at)))),
            judged,
            figures,
        }
    }

    pub fn judgement(&self, at: usize) -> Option<Judgement> {
        let (start, lives) = (self.starts.get(at)?, self.judged_where(|it| it == Some(at)));
        let early = lives.iter().filter(|(_, life)| life.is_early_death());
        let early: Vec<_> = early.copied().collect();
        let mut other_causes = BTreeMap::new();
        for (_, life) in &early {
            if let Fate::DiedOtherwise(cause) = &life.fate {
                *other_causes.entry(cause.clone()).or_default() += 1;
            }
        }
        Some(Judgement {
            in_trials: self.are_trials,
            of_first_spawns: !self.has_respawns,
            spawns: lives.len() as u64,
            early_death_count: early.len() as u64,
            early_deaths: figures::early_deaths(&lives)?.estimate(),
            other_causes,
            killed_from: self.killers(start, &early),
            seen_from: self.watchers(start, &lives),
            quickest: self.quickest(early),
        })
    }

    fn killers(&self, start: &Start, dead: &[Lived<'_>]) -> Vec<Spot> {
        let killed = dead
            .iter()
            .filter(|it| matches!(it.1.fate, Fate::Killed(_)));
        let killers = killed.filter_map(|(_, life)| Some(life.killed_from?.0));
        self.scenery.spots(killers, Some(start.transform.position))
    }

    fn watchers(&self, start: &Start, lives: &[Lived<'_>]) -> Vec<Spot> {
        let watchers = lives.iter().flat_map(|it| it.1.seen_from.iter().flatten());
        (self.scenery).spots(watchers.map(|at| at.0), Some(start.transform.position))
    }

    fn quickest(&self, mut dead: Vec<Lived<'_>>) -> Vec<BadSpawn> {
        let seconds = |life: &Life| life.seconds - life.waited;
        dead.sort_by(|a, b| seconds(a.1).total_cmp(&seconds(b.1)));
        let bad_spawn = |&(of_match, life): &Lived<'_>| BadSpawn {
            match_number: self.records[of_match].number,
            trial: self.are_trials,
            tick: life.tick,
            player: life.player,
            seconds: rounded(seconds(life), 2),
            cause: match &life.fate {
                Fate::Killed(cause) | Fate::DiedOtherwise(cause) => cause.clone(),
                Fate::CutShort => String::new(),
            },
            killed_from: life.killed_from.map(|at| place(at.0)),
            explanation: life.explanation.as_deref().cloned(),
            why: life
                .explanation
                .as_deref()
                .map(in_words)
                .unwrap_or_default(),
        };
        dead.iter().take(MAX_BAD_SPAWNS).map(bad_spawn).collect()
    }
}

/// A start is graded down only as far as the low end of its interval bears out.
fn grade(judged: &Judgement) -> Grade {
    match judged.early_deaths {
        deaths if judged.spawns < FEWEST_TO_GRADE || deaths.high - deaths.low >= 0.6 => {
            Grade::Unknown
        }
        deaths if deaths.low >= 0.2 => Grade::Bad,
        deaths if deaths.low >= 0.08 => Grade::Poor,
        deaths if deaths.value >= 0.05 => Grade::Fair,
        _ => Grade::Good,
    }
}
