//! Batches of bot matches, and their reports.
//!
//! A [`Playtest`] plays seeded matches on real servers that nobody joins, one to a thread, and sums
//! them up as a [`Report`]. [`MatchLogs`] makes the same report of real play. A report displays as
//! text, saves as JSON or as a page, and can be set beside another in a [`Comparison`].
//!
//! Games use this crate through `fyrox_muster::playtest`.

mod baselines;
mod batch;
mod bout;
mod compare;
mod evidence;
mod jobs;
mod logs;
mod page;
mod replays;
mod report;
mod shard;
mod stats;
mod sweep;
mod threshold;
mod tune;
mod words;

pub use crate::{
    baselines::baselines,
    batch::{Batch, Playtest, PlaytestError, Progress},
    compare::{Change, Comparison, Verdict},
    logs::{LogError, MatchLogs},
    report::{
        Approach, BadSpawn, Balance, Bots, CauseRow, Cell, Estimate, FailedMatch, Figure, Figures,
        Finding, FindingKind, FloorPlan, Grade, Heat, Judgement, MatchRow, ObjectiveRow, PickupRow,
        Report, ReportFileError, Spot, StartRow, StrongPlace, Suspicion, Table, TableRow, TeamRow,
        Trials, Unwalked,
    },
    shard::{BadShardIndex, ShardError, ShardIndex, Shards, play_shard},
    sweep::{Sweep, SweepValue},
    threshold::{Threshold, ThresholdError},
    tune::{Gain, StartMove, TuneError, Tuner, Tuning, keep_mirrors},
};
