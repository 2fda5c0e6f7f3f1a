//! Playing many bot matches at once, each on one thread and from its own seed.

use std::{
    collections::BTreeSet,
    num::NonZero,
    ops::{ControlFlow, RangeInclusive},
    time::{Duration, Instant},
};

use muster_rules::player::plain_text;
use muster_world::{
    LogLine, MatchPlan, OpenError, Opening, Registry, ServerSettings, TickRate, Vec3,
};
use serde::{Deserialize, Serialize};

use crate::{
    Bots, Finding, FindingKind, Report, Suspicion,
    evidence::Evidence,
    jobs::{Job, Played},
    stats::{place, rounded},
};

/// The spawn policy that shuns no start.
pub(crate) const RANDOM: &str = "random";
/// A trial lasts this many seconds for each start that there is to a bot, within `TRIAL_SECONDS`.
const TRIAL_SECONDS_A_START: f32 = 40.0;
const TRIAL_SECONDS: [f32; 2] = [60.0, 240.0];
/// Further errors of the map check are left out.
const MAX_MAP_ERRORS: usize = 64;
/// How often [`Batch::settle`] plays on. Each look at the numbers is another chance of a false alarm.
const MAX_EXTENSIONS: usize = 3;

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
    /// The folder for a replay of each match; none by default.
    pub record: Option<std::path::PathBuf>,
    /// Whether each match comes with a [trial](Self::as_trials), so that the starts which the spawn
    /// policy shuns are judged too. True by default. One match alone has none, nor has the policy `random`.
    pub trials: bool,
    pub(crate) map_errors: Vec<Finding>,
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
    /// A replay could not be written.
    #[error("a match cannot be recorded: {0}")]
    Record(std::io::Error),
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
            record: None,
            trials: true,
            map_errors: Vec::new(),
        }
    }

    /// Puts an error of the map check among the report's findings, of which it keeps 64. One is about
    /// a start if `position` is that start's and `message` begins with its name. `Survey::add_errors_to` calls this.
    pub fn add_map_error(&mut self, code: &str, message: &str, position: Option<Vec3>) {
        if self.map_errors.len() < MAX_MAP_ERRORS {
            self.map_errors.push(Finding {
                position: position.map(place),
                code: Some(code.into()),
                ..Finding::new(FindingKind::MapError, plain_text(message, 1000))
            });
        }
    }

    /// Plays the matches. `progress` is called on this thread at least ten times a second; when it
    /// breaks, the report is of the matches that are over.
    pub fn run(
        &self,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, PlaytestError> {
        Batch::new(self.clone()).play(None, progress)
    }

    /// The same, giving `log` the lines of each match, one match after another in their order.
    pub fn run_logged(
        &self,
        mut log: impl FnMut(&LogLine),
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, PlaytestError> {
        Batch::new(self.clone()).play(Some(&mut log), progress)
    }

    /// What a server needs in order to play the match with this number again, with room to watch.
    pub fn replay(&self, number: u32) -> Result<(ServerSettings, MatchPlan), PlaytestError> {
        let map = &self.plan.map;
        let controller = map.settings().bot_controller.and_then(|it| map.prefab(it));
        if !controller.is_some_and(|prefab| prefab.has_brain()) {
            return Err(PlaytestError::NoBrain(map.name().into()));
        }
        if self.bots() == 0 {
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

    /// The playtest whose matches are this one's trials: the same, but with starts taken at random,
    /// and cut off after one to four minutes.
    #[must_use]
    pub fn as_trials(&self) -> Self {
        let mut trials = self.clone();
        trials.record = None;
        let map = self.plan.map.for_rules(&self.plan.rules);
        let starts = map.starts().iter().filter(|start| start.enabled).count();
        let seconds = TRIAL_SECONDS_A_START * starts as f32 / f32::from(self.bots().max(1));
        let [least, most] = TRIAL_SECONDS;
        let seconds = seconds.clamp(least, most) + self.plan.rules.rules.countdown_seconds;
        trials.cut_off = seconds.ceil().min(self.cut_off);
        trials.plan.rules.rules.spawn_policy = RANDOM.into();
        trials
    }

    pub(crate) fn starts_at_random(&self) -> bool {
        let policy = &self.plan.rules.rules.spawn_policy;
        policy.eq_ignore_ascii_case(RANDOM)
    }

    fn bots(&self) -> u16 {
        self.plan.bots.min(self.plan.limits.players)
    }
}

/// A playtest and all that its matches have shown so far, so that more can be played.
pub struct Batch {
    test: Playtest,
    evidence: Evidence,
    played: BTreeSet<Job>,
    pub(crate) spent: Duration,
}

impl Batch {
    /// With nothing played yet.
    pub fn new(test: Playtest) -> Self {
        let (map, rules) = (&test.plan.map, &test.plan.rules);
        let mut evidence = Evidence::new(Some(map.for_rules(rules)), Some(rules.clone()));
        evidence.map_errors.clone_from(&test.map_errors);
        Self {
            evidence,
            test,
            played: BTreeSet::new(),
            spent: Duration::ZERO,
        }
    }

    /// Plays the matches that are not over yet, as [`Playtest::run_logged`] does, and reports on all.
    pub fn play(
        &mut self,
        log: Option<&mut dyn FnMut(&LogLine)>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, PlaytestError> {
        let (began, test, over) = (Instant::now(), self.test.clone(), self.matches_over());
        let mut jobs = test.jobs()?;
        jobs.retain(|job| !self.played.contains(job));
        test.play_jobs(&jobs, log, &mut |played| self.add(played), |it| {
            progress(Progress {
                done: over + it.done,
                matches: over + it.matches,
            })
        })?;
        self.spent += began.elapsed();
        Ok(self.report())
    }

    /// Plays on until what is now [suspected](Report::suspicions) has been found, or is suspected no
    /// more. It adds as many matches as the report asks for, up to three times. The report is that of a
    /// playtest which had so many from the start.
    pub fn settle(
        &mut self,
        mut log: Option<&mut dyn FnMut(&LogLine)>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, PlaytestError> {
        let mut report = self.report();
        let subject = |it: &Suspicion| (it.finding.kind, it.finding.start);
        // To follow up each new suspicion as well would be to play until chance gave a finding.
        let mut open: Vec<_> = report.suspicions.iter().map(subject).collect();
        for _ in 0..MAX_EXTENSIONS {
            let still = report
                .suspicions
                .iter()
                .filter(|it| open.contains(&subject(it)));
            let Some(more @ 1..) = still.clone().map(|it| it.more_matches).max() else {
                break;
            };
            open = still.map(subject).collect();
            let first = *self.test.matches.start();
            let matches = (self.matches_over() + more).min(Playtest::MOST_MATCHES);
            let last = self.played.iter().map(|job| job.number()).max();
            self.test.matches =
                first..=first.saturating_add(matches - 1).max(last.unwrap_or(first));
            let mut is_stopped = false;
            let log = log
                .as_mut()
                .map(|log| &mut **log as &mut dyn FnMut(&LogLine));
            report = self.play(log, |it| {
                let flow = progress(it);
                is_stopped |= flow.is_break();
                flow
            })?;
            if is_stopped {
                break;
            }
        }
        Ok(report)
    }

    /// The order makes no difference, and a job counts once.
    pub(crate) fn add(&mut self, played: Played) {
        if self.played.insert(played.job) {
            self.evidence.take(played);
        }
    }

    pub(crate) fn report(&mut self) -> Report {
        let (began, test) = (Instant::now(), &self.test);
        let mut report = self.evidence.report();
        report.bots = Some(Bots {
            count: test.bots(),
            seed: test.seed,
            spawn_policy: test.plan.rules.rules.spawn_policy.to_string(),
            cut_off_seconds: test.cut_off,
            unplayed: (test.matches.size_hint().0 as u32).saturating_sub(self.matches_over()),
        });
        self.spent += began.elapsed();
        report.wall_seconds = rounded(self.spent.as_secs_f64(), 3);
        report
    }

    fn matches_over(&self) -> u32 {
        self.played.iter().filter(|job| job.is_match()).count() as u32
    }
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Batch").field(&self.matches_over()).finish()
    }
}
