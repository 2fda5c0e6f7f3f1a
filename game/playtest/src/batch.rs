//! Playing many bot matches at once, each on one thread and from its own seed.

use std::{
    collections::BTreeMap,
    num::NonZero,
    ops::{ControlFlow, RangeInclusive},
    sync::{
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use muster_world::{LogLine, MatchPlan, OpenError, Opening, Registry, ServerSettings, TickRate};
use serde::{Deserialize, Serialize};

use crate::{Bots, Report, bout::Bout, evidence::Evidence, stats::rounded};

/// How often the caller is asked whether to go on.
const PULSE: Duration = Duration::from_millis(100);

/// Bot matches to play. The same fields give the same [`Report`], whatever `threads` is.
///
/// ```
/// # use std::{ops::ControlFlow, sync::Arc};
/// # use muster_playtest::*;
/// # use muster_world::{Map, MatchPlan, Registry};
/// # fn test(registry: Registry, map: Arc<Map>) -> Result<(), PlaytestError> {
/// let mut playtest = Playtest::new(registry, MatchPlan::new(map));
/// playtest.matches = 1..=20;
/// let report = playtest.run(|_| ControlFlow::Continue(()))?;
/// assert!(report.findings.is_empty(), "{report}");
/// let spawn_deaths = report.figures.estimate(Figure::SpawnDeaths);
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playtest {
    /// The game.
    pub registry: Registry,
    /// The map, the rules and the bots. Each match opens as a dedicated server's that waits for nobody.
    pub plan: MatchPlan,
    /// The numbers of the matches; 1 to 40 by default. A match depends on its number and the seed alone.
    pub matches: RangeInclusive<u32>,
    /// 1 by default.
    pub seed: u64,
    /// 60 a second by default.
    pub tick_rate: TickRate,
    /// One for each core by default.
    pub threads: Option<NonZero<usize>>,
    /// A match that has not ended after this many seconds is cut off; 1,200 by default.
    pub cut_off: f32,
    /// Whether the log explains each spawn. The report explains those that ended worst in any case.
    pub explain_spawns: bool,
}

/// How far a playtest has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// Matches that are over.
    pub done: u32,
    /// Matches in all.
    pub matches: u32,
}

/// Why a playtest could not begin. A match that fails is in [`Report::failures`] instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlaytestError {
    /// Nothing would steer the bots.
    #[error(
        "`{0}` has no bot to playtest with: set Bot Controller on its Game Mode to a prefab with a script that supplies a brain"
    )]
    NoBrain(String),
    /// The plan seats no bot.
    #[error("a playtest needs at least one bot")]
    NoBots,
    /// No matches were asked for, or too many.
    #[error("a playtest has from 1 to {} matches", Playtest::MOST_MATCHES)]
    MatchCount,
    /// The map cannot be played.
    #[error(transparent)]
    Open(#[from] OpenError),
    /// The system refused a thread.
    #[error("the playtest cannot start its threads: {0}")]
    Thread(#[from] std::io::Error),
}

impl Playtest {
    /// The most matches in one report.
    #[doc(alias = "MAX_MATCHES")]
    pub const MOST_MATCHES: u32 = 10_000;

    /// Forty matches of `plan`, with eight bots unless it has some.
    pub fn new(registry: Registry, mut plan: MatchPlan) -> Self {
        if plan.bots == 0 {
            plan.bots = 8;
        }
        Self {
            registry,
            plan,
            matches: 1..=40,
            seed: 1,
            tick_rate: TickRate::default(),
            threads: None,
            cut_off: 1200.0,
            explain_spawns: false,
        }
    }

    /// Plays the matches. `progress` is called on this thread at least ten times a second; when it
    /// breaks, the report is of the matches that are over.
    pub fn run(
        &self,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, PlaytestError> {
        self.play(None, progress)
    }

    /// The same, giving `log` the lines of each match, one match after another in their order.
    pub fn run_logged(
        &self,
        mut log: impl FnMut(&LogLine),
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, PlaytestError> {
        self.play(Some(&mut log), progress)
    }

    /// What a server needs in order to play the match with this number again, with room to watch.
    pub fn replay(&self, number: u32) -> Result<(ServerSettings, MatchPlan), PlaytestError> {
        let map = &self.plan.map;
        let controller = map.settings().bot_controller.and_then(|it| map.prefab(it));
        if !controller.is_some_and(|prefab| prefab.has_brain()) {
            return Err(PlaytestError::NoBrain(map.name().into()));
        }
        if self.plan.bots.min(self.plan.limits.players) == 0 {
            return Err(PlaytestError::NoBots);
        }
        let mut settings = ServerSettings::default();
        // The multiplier keeps the matches of seeds that lie close together apart.
        let seed = self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        settings.seed = seed.wrapping_add(number.into());
        (settings.tick_rate, settings.matches) = (self.tick_rate, Some(1));
        (settings.observe, settings.explain_spawns) = (true, self.explain_spawns);
        let mut plan = self.plan.clone();
        plan.opening = Opening::WaitFor(0);
        plan.limits.spectators = plan.limits.spectators.max(1);
        Ok((settings, plan))
    }

    fn play(
        &self,
        mut log: Option<&mut dyn FnMut(&LogLine)>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, PlaytestError> {
        let began = Instant::now();
        let matches = u32::try_from(self.matches.size_hint().0).unwrap_or(0);
        if !(1..=Self::MOST_MATCHES).contains(&matches) {
            return Err(PlaytestError::MatchCount);
        }
        let threads = self.threads.or(thread::available_parallelism().ok());
        let threads = threads.map_or(1, NonZero::get).min(matches as usize);
        let (taken, stop, is_logged) = (AtomicU32::new(0), AtomicBool::new(false), log.is_some());
        let mut evidence = Evidence::new(Some(self.plan.map.for_rules(&self.plan.rules)));
        let (mut done, mut written, mut unwritten) = (0, 0, BTreeMap::new());
        let mut write = |lines: Vec<LogLine>| {
            log.iter_mut().for_each(|log| lines.iter().for_each(log));
        };

        let outcome = thread::scope(|scope| {
            let (sender, bouts) = mpsc::sync_channel(threads);
            for _ in 0..threads {
                let (sender, taken, stop) = (sender.clone(), &taken, &stop);
                let work = move || {
                    while let turn = taken.fetch_add(1, Relaxed)
                        && turn < matches
                        && let number = self.matches.start() + turn
                        && let Some(bout) = Bout::play(self, number, is_logged, stop).transpose()
                        && sender.send((turn, bout)).is_ok()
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
                    Ok((turn, bout)) => {
                        let bout = bout.inspect_err(|_| stop.store(true, Relaxed))?;
                        done += 1;
                        unwritten.insert(turn, bout.log);
                        evidence.warnings.extend(bout.warnings);
                        match bout.outcome {
                            Ok(record) => evidence.add(record),
                            Err(failure) => evidence.failures.push(failure),
                        }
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
        });
        outcome?;
        unwritten.into_values().for_each(write);

        let mut report = evidence.report(Some(&self.plan.rules));
        report.bots = Some(Bots {
            count: self.plan.bots.min(self.plan.limits.players),
            seed: self.seed,
            spawn_policy: self.plan.rules.rules.spawn_policy.to_string(),
            cut_off_seconds: self.cut_off,
            unplayed: matches - done,
        });
        report.wall_seconds = rounded(began.elapsed().as_secs_f64(), 3);
        Ok(report)
    }
}
