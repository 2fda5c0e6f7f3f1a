//! Moving a map's starts to where fewer players die early, without making them wait longer for a fight.
//!
//! [`sites`] lists where each start may go, and [`exposure`] estimates each cheaply. [`search`] plays
//! short matches, from which [`model`] learns, with the starts that [`layout`] chooses. [`tuning`]
//! judges the outcome by playtests of other seeds.

mod exposure;
mod ground;
mod layout;
mod model;
mod reasons;
mod regression;
mod search;
mod sites;
mod symmetry;
mod tuning;

use std::{ops::ControlFlow, sync::Arc};

use glam::Mat4;
use muster_space::Transform;
use muster_world::Map;

pub use self::tuning::{Gain, StartMove, Tuning};
use self::{ground::Ground, search::Search, tuning::Trial};
use crate::{
    FailedMatch, Playtest, PlaytestError, Progress, Report,
    evidence::Record,
    jobs::{Job, Played},
    stats::place,
};

/// A search for better starts. The same fields give the same [`Tuning`], on any number of threads.
///
/// ```
/// # use std::ops::ControlFlow;
/// # use muster_playtest::*;
/// # fn test(playtest: Playtest) -> Result<(), TuneError> {
/// let tuning = Tuner::new(playtest).run(|_| ControlFlow::Continue(()))?;
/// for moved in &tuning.moves {
///     println!("{} goes to {:?}. {}", moved.name, moved.to, moved.reason);
/// }
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuner {
    /// The map, the rules and the bots. Its matches measure the gain, and the search never sees them.
    pub playtest: Playtest,
    /// How many short matches the search plays, from 8 to 10,000. By default, 10 for each of the
    /// playtest's, and 400 at most.
    pub search_matches: Option<u32>,
    /// How many times as long as before a respawn may take to reach a fight, by the median. It is
    /// from 1 to 10, and 1.3 by default.
    pub max_contact_ratio: f64,
    mirrors: Vec<Mat4>,
}

/// Why there is no [`Tuning`]. That there is nothing to gain is no error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TuneError {
    /// The matches cannot be played.
    #[error(transparent)]
    Playtest(#[from] PlaytestError),
    /// A field is out of its range.
    #[error(
        "a search has from 8 to 10,000 matches, and a limit of 1 to 10 on the ratio of times to contact"
    )]
    Settings,
    /// One match gives no interval.
    #[error("it takes at least 2 matches to tell a gain from chance")]
    TooFewMatches,
    /// The map has no enabled start, or too many.
    #[error("the map has {0} enabled starts, and from 1 to {max} can be tuned", max = Tuner::MAX_STARTS)]
    StartCount(usize),
    /// There is no navmesh under any start.
    #[error("no start stands on a floor that the pawn can walk. The map check says more")]
    NoFloor,
    /// Every start is locked, or has nowhere to go.
    #[error(
        "no start can move: each is Locked, is the twin of one that is, or has no other place with room for it"
    )]
    NothingToMove,
    /// The matches have no respawns to judge by.
    #[error(
        "nobody respawned, so there are no spawn deaths to lower. Choose a game type with respawns, or more bots"
    )]
    NoRespawns,
    /// Most of the matches of a round failed. This is the first.
    #[error("the matches fail: {}", .0.message)]
    Failed(FailedMatch),
    /// `progress` broke off.
    #[error("it was stopped, and nothing has changed")]
    Stopped,
}

/// Has `tuner` keep these symmetries, whether or not the level looks symmetrical.
pub fn keep_mirrors(tuner: &mut Tuner, mirrors: Vec<Mat4>) {
    tuner.mirrors = mirrors;
}

impl Tuner {
    /// The most enabled starts on a map that is tuned.
    pub const MAX_STARTS: usize = 256;

    /// For the map, the rules and the bots of `playtest`.
    pub fn new(playtest: Playtest) -> Self {
        Self {
            playtest,
            search_matches: None,
            max_contact_ratio: 1.3,
            mirrors: Vec::new(),
        }
    }

    /// Searches, and measures what it found. `progress` is called on this thread, and counts the
    /// matches of both; when it breaks, so does the search.
    pub fn run(
        &self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Tuning, TuneError> {
        let plan = &self.playtest.plan;
        let map = plan.map.for_rules(&plan.rules);
        let starts = map.starts().iter().filter(|start| start.enabled);
        let starts: Vec<_> = starts.cloned().collect();
        self.check(&starts)?;
        let feet: Vec<_> = starts.iter().map(|it| it.transform.position).collect();
        let ground = Ground::new(&plan.map, &map, &feet).ok_or(TuneError::NoFloor)?;
        let orbits = symmetry::orbits(&ground, &feet, &self.mirrors);

        let (random, played) = self.held_out_playtests();
        let sizes = [Some(&random), played.as_ref()].into_iter().flatten();
        let held_out: usize = sizes.map(|test| 2 * test.matches.size_hint().0).sum();
        let mut session = Session {
            tuner: self,
            map: map.clone(),
            progress: &mut progress,
            done: 0,
            matches: self.search_matches() + held_out as u32,
            failed: 0,
        };
        let search = Search {
            ground: &ground,
            starts: &starts,
            orbits: &orbits,
        };
        let poses = search.run(&mut session)?;

        let is_changed = starts
            .iter()
            .zip(&poses)
            .any(|(it, pose)| it.transform != *pose);
        let mut try_out = |test: Playtest| {
            let before = session.play(&test)?;
            let after = is_changed.then(|| session.play(&session.with_starts(&test, &poses)));
            after.transpose().map(|after| Trial { before, after })
        };
        let trials = (try_out(random)?, played.map(try_out).transpose()?);
        Ok(Tuning::new(&session, &search, &poses, trials))
    }

    fn check(&self, starts: &[muster_world::Start]) -> Result<(), TuneError> {
        self.playtest.jobs()?;
        self.playtest.replay(1)?;
        if self.held_out() < 2 {
            Err(TuneError::TooFewMatches)
        } else if !(8..=Playtest::MOST_MATCHES).contains(&self.search_matches())
            || !(1.0..=10.0).contains(&self.max_contact_ratio)
        {
            Err(TuneError::Settings)
        } else if !(1..=Self::MAX_STARTS).contains(&starts.len()) {
            Err(TuneError::StartCount(starts.len()))
        } else if starts.iter().all(|start| start.locked) {
            Err(TuneError::NothingToMove)
        } else {
            Ok(())
        }
    }

    /// The playtest with starts taken at random, and as it is unless that is the same. The second
    /// only guards against harm, so half of the matches will do.
    fn held_out_playtests(&self) -> (Playtest, Option<Playtest>) {
        let (mut random, mut played) = (self.playtest.as_trials(), self.playtest.clone());
        // However long the game type's matches are, these then take about as long to play.
        let cut_off = search::cut_off(&played, 1.2);
        (random.cut_off, played.cut_off) = (cut_off, cut_off);
        (played.trials, played.record) = (false, None);
        let first = *played.matches.start();
        played.matches = first..=first + (self.held_out() / 2).max(2) - 1;
        (random, Some(played).filter(|it| !it.starts_at_random()))
    }

    fn held_out(&self) -> u32 {
        self.playtest.matches.size_hint().0 as u32
    }

    fn search_matches(&self) -> u32 {
        self.search_matches.unwrap_or(10 * self.held_out().min(40))
    }
}

/// The matches of one run, and how far they have got.
struct Session<'a> {
    tuner: &'a Tuner,
    /// As it is played.
    map: Arc<Map>,
    progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    done: u32,
    matches: u32,
    /// How many of the search's matches failed.
    failed: usize,
}

impl Session<'_> {
    /// `test` with the enabled starts at `poses`, and without what the map check said of their old places.
    fn with_starts(&self, test: &Playtest, poses: &[Transform]) -> Playtest {
        let (mut test, mut starts) = (test.clone(), self.map.starts().to_vec());
        for (start, &pose) in starts.iter_mut().filter(|it| it.enabled).zip(poses) {
            if start.transform != pose {
                let old = Some(place(start.transform.position));
                test.map_errors.retain(|error| error.position != old);
            }
            start.transform = pose;
        }
        test.plan.map = muster_world::with_starts(&self.map, starts);
        test
    }

    /// A match of `test` for each of `layouts`, in their order; `None` for one that failed.
    fn play_each(
        &mut self,
        test: &Playtest,
        layouts: &[Vec<Transform>],
    ) -> Result<Vec<Option<Record>>, TuneError> {
        let tests: Vec<_> = layouts
            .iter()
            .map(|it| self.with_starts(test, it))
            .collect();
        let first = self.done + 1;
        let jobs: Vec<_> = (first..).map(Job::Match).take(tests.len()).collect();
        let test_of = |job: Job| &tests[(job.number() - first) as usize];
        let mut all: Vec<Played> = Vec::new();
        self.follow(|progress| {
            test.play_jobs_of(&jobs, test_of, None, &mut |it| all.push(it), progress)
        })?;
        all.sort_by_key(|played| played.job);
        let mut failures = all
            .iter()
            .filter_map(|played| played.outcome.as_ref().err());
        let failed = failures.clone().count();
        if let Some(failure) = failures.next().filter(|_| 2 * failed > all.len()) {
            return Err(TuneError::Failed(failure.clone()));
        }
        self.failed += failed;
        Ok(all.into_iter().map(|played| played.outcome.ok()).collect())
    }

    fn play(&mut self, test: &Playtest) -> Result<Report, TuneError> {
        self.follow(|progress| test.run(progress))
    }

    /// Asks whether to go on.
    fn pulse(&mut self) -> Result<(), TuneError> {
        self.follow(|progress| {
            _ = progress(Progress {
                done: 0,
                matches: 0,
            });
            Ok(())
        })
    }

    /// Does `work`, whose progress is a part of the whole.
    fn follow<T>(
        &mut self,
        work: impl FnOnce(&mut dyn FnMut(Progress) -> ControlFlow<()>) -> Result<T, PlaytestError>,
    ) -> Result<T, TuneError> {
        let (before, mut is_stopped) = (self.done, false);
        let outcome = work(&mut |part| {
            self.done = before + part.done;
            let (done, matches) = (self.done, self.matches);
            let flow = (self.progress)(Progress { done, matches });
            is_stopped |= flow.is_break();
            flow
        })?;
        if is_stopped {
            Err(TuneError::Stopped)
        } else {
            Ok(outcome)
        }
    }
}
