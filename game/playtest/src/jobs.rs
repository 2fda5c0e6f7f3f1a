//! A playtest as a fixed list of jobs, and playing them on several threads.

use std::{
    collections::{BTreeMap, BTreeSet},
    num::NonZero,
    ops::ControlFlow,
    sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use muster_world::LogLine;
use serde::{Deserialize, Serialize};

use crate::{FailedMatch, Playtest, PlaytestError, Progress, bout::Bout, evidence::Record};

/// How often the caller is asked whether to go on.
const PULSE: Duration = Duration::from_millis(100);

/// One piece of a playtest. What it gives depends on the playtest's fields and on nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Job {
    /// The match with this number of [`Playtest::as_trials`].
    Trial(u32),
    Match(u32),
}

impl Job {
    pub fn number(self) -> u32 {
        let (Self::Trial(number) | Self::Match(number)) = self;
        number
    }

    pub fn is_match(self) -> bool {
        matches!(self, Self::Match(_))
    }
}

/// What one job gave.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Played {
    pub job: Job,
    pub outcome: Result<Record, FailedMatch>,
    pub warnings: BTreeSet<String>,
}

impl Playtest {
    /// Each match has its trial before it, so that a playtest which is stopped has as many of each.
    pub(crate) fn jobs(&self) -> Result<Vec<Job>, PlaytestError> {
        let matches = self.matches.size_hint().0;
        if !(1..=Self::MOST_MATCHES as usize).contains(&matches) {
            return Err(PlaytestError::MatchCount);
        }
        let has_trials = self.trials && matches > 1 && !self.starts_at_random();
        let pairs = self.matches.clone();
        let jobs = pairs.flat_map(|number| [Job::Trial(number), Job::Match(number)]);
        Ok(jobs.filter(|job| has_trials || job.is_match()).collect())
    }

    /// Gives `keep` what each job gave, in any order, and `log` the lines of the matches in theirs.
    /// `progress` counts the matches among `jobs`.
    pub(crate) fn play_jobs(
        &self,
        jobs: &[Job],
        log: Option<&mut dyn FnMut(&LogLine)>,
        keep: &mut dyn FnMut(Played),
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), PlaytestError> {
        let trials = self.as_trials();
        let test_of = |job: Job| if job.is_match() { self } else { &trials };
        self.play_jobs_of(jobs, test_of, log, keep, progress)
    }

    /// The same, on this playtest's threads, where `test_of` says what each job is a match of.
    pub(crate) fn play_jobs_of<'a>(
        &self,
        jobs: &[Job],
        test_of: impl Fn(Job) -> &'a Self + Sync,
        mut log: Option<&mut dyn FnMut(&LogLine)>,
        keep: &mut dyn FnMut(Played),
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), PlaytestError> {
        let matches = jobs.iter().filter(|job| job.is_match()).count() as u32;
        let threads = self.threads.or(thread::available_parallelism().ok());
        let threads = threads.map_or(1, NonZero::get).min(jobs.len());
        let (taken, stop, is_logged) = (AtomicUsize::new(0), AtomicBool::new(false), log.is_some());
        let (mut done, mut written, mut unwritten) = (0, 0, BTreeMap::new());
        let mut write = |lines: Vec<LogLine>| {
            log.iter_mut().for_each(|log| lines.iter().for_each(log));
        };
        let play = |job: Job| {
            let test = test_of(job);
            Bout::play(test, job.number(), is_logged && job.is_match(), &stop).transpose()
        };

        thread::scope(|scope| {
            let (sender, bouts) = mpsc::sync_channel(threads);
            for _ in 0..threads {
                let (sender, taken, play) = (sender.clone(), &taken, &play);
                let work = move || {
                    while let turn = taken.fetch_add(1, Relaxed)
                        && let Some(&job) = jobs.get(turn)
                        && let Some(bout) = play(job)
                        && sender.send((turn, job, bout)).is_ok()
                    {}
                };
                // As much as a program's main thread has, on which a game's hooks otherwise run.
                let worker = thread::Builder::new().stack_size(8 << 20);
                let spawned = worker.name("playtest".into()).spawn_scoped(scope, work);
                spawned.inspect_err(|_| stop.store(true, Relaxed))?;
            }
            drop(sender);
            loop {
                match bouts.recv_timeout(PULSE) {
                    Ok((turn, job, bout)) => {
                        let bout = bout.inspect_err(|_| stop.store(true, Relaxed))?;
                        done += u32::from(job.is_match());
                        unwritten.insert(turn, bout.log);
                        keep(Played {
                            job,
                            outcome: match job {
                                Job::Match(_) => bout.outcome,
                                Job::Trial(_) => bout.outcome.map(Record::into_trial),
                            },
                            warnings: bout.warnings,
                        });
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok::<_, PlaytestError>(()),
                }
                while let Some(lines) = unwritten.remove(&written) {
                    write(lines);
                    written += 1;
                }
                if progress(Progress { done, matches }).is_break() {
                    stop.store(true, Relaxed);
                }
            }
        })?;
        unwritten.into_values().for_each(write);
        Ok(())
    }
}
