//! The flags of `playtest`.

use std::{num::NonZero, path::PathBuf};

use clap::{ArgGroup, Args, value_parser};
use muster_playtest::{Playtest, ShardIndex, Threshold};
use muster_world::TickRate;

use super::sweep::SweepFlag;
use crate::session::flags::{MAX_SEATS, tick_rate};

#[derive(Clone, Debug, Args)]
#[command(group = ArgGroup::new("playing").multiple(true).conflicts_with_all(["from_log", "report", "merge"]))]
#[command(group = ArgGroup::new("reporting").multiple(true).conflicts_with("watch"))]
pub(in crate::cli) struct PlaytestArgs {
    /// The map [default: the game's first]
    #[arg(long, value_name = "MAP")]
    pub map: Option<PathBuf>,
    /// The game type [default: the one on the map's GameMode]
    #[arg(long, value_name = "TYPE")]
    pub game_type: Option<String>,
    /// Override one rule, such as spawn_policy=quake3; repeatable
    #[arg(long, value_name = "KEY=VALUE", group = "playing")]
    pub set: Vec<String>,
    /// Bots in each match
    #[arg(long, value_name = "N", group = "playing", default_value_t = 8, value_parser = value_parser!(u16).range(1..=MAX_SEATS))]
    pub bots: u16,
    /// How many matches to play
    #[arg(long, value_name = "N", group = "playing", default_value_t = 40, value_parser = match_number())]
    pub matches: u32,
    /// The same seed gives the same report
    #[arg(long, value_name = "N", group = "playing", default_value_t = 1)]
    pub seed: u64,
    /// Seats for players [default: the map's, or as many as there are bots]
    #[arg(long, value_name = "N", group = "playing", value_parser = value_parser!(u16).range(1..=MAX_SEATS))]
    pub max_players: Option<u16>,
    /// Seats for spectators [default: the map's]
    #[arg(long, value_name = "N", group = "playing", value_parser = value_parser!(u16).range(..=MAX_SEATS))]
    pub max_spectators: Option<u16>,
    /// Ticks a second, from 10 to 240
    #[arg(long, value_name = "N", group = "playing", default_value = "60", value_parser = tick_rate)]
    pub tick_rate: TickRate,
    /// Matches to play at once [default: one for each core]
    #[arg(long, value_name = "N", group = "playing")]
    pub threads: Option<NonZero<u8>>,
    /// Cut off a match that has not ended after this much of its own time
    #[arg(long, value_name = "SECONDS", group = "playing", default_value_t = 1200, value_parser = value_parser!(u16).range(1..=36_000))]
    pub cut_off: u16,
    /// Play more matches, until what is suspected has been found or ruled out
    #[arg(long, group = "playing", conflicts_with_all = ["only", "watch", "sweep", "shard"])]
    pub settle: bool,
    /// Play only match number N
    #[arg(long, value_name = "N", group = "playing", value_parser = match_number())]
    pub only: Option<u32>,
    /// Watch match number N in a window, as a spectator
    #[arg(long, value_name = "N", group = "playing", conflicts_with = "only", value_parser = match_number())]
    pub watch: Option<u32>,
    /// Watch without a window, and as fast as may be
    #[arg(long, hide = true, requires = "watch")]
    pub unattended: bool,
    /// Write each start's score for each spawn to the match log
    #[arg(long, group = "playing")]
    pub explain_spawns: bool,
    /// Write a replay of each match into DIR
    #[arg(long, value_name = "DIR", group = "playing", conflicts_with_all = ["sweep", "watch"])]
    pub record: Option<PathBuf>,
    /// Tell progress as lines of JSON on standard error, and stop when standard input ends
    #[arg(long, groups = ["playing", "reporting"])]
    pub progress: bool,
    /// One playtest for each value of a rule or of `bots`, side by side, such as bots=4,8,12
    #[arg(long, value_name = "KEY=A,B,C", groups = ["playing", "reporting"], conflicts_with = "compare")]
    pub sweep: Option<SweepFlag>,
    /// Play share I of N, counting from 1, and save it with --out for --merge
    #[arg(long, value_name = "I/N", group = "playing", requires = "out")]
    #[arg(conflicts_with_all = ["sweep", "only", "json", "html", "compare", "fail_if"])]
    pub shard: Option<ShardIndex>,
    /// Play nothing, and report on all the shards of one playtest
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["from_log", "report"])]
    pub merge: Vec<PathBuf>,
    /// Play nothing, and report on the match logs of real play
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub from_log: Vec<PathBuf>,
    /// Play nothing, and show a report that --out has saved
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from_log", "map", "game_type"])]
    pub report: Option<PathBuf>,
    /// Print the report as JSON, on standard output
    #[arg(long, group = "reporting")]
    pub json: bool,
    /// Save the report as JSON
    #[arg(long, value_name = "FILE", group = "reporting")]
    pub out: Option<PathBuf>,
    /// Save the report as a web page, with pictures
    #[arg(long, value_name = "FILE", group = "reporting")]
    pub html: Option<PathBuf>,
    /// Set the report beside an earlier one that --out has saved
    #[arg(long, value_name = "FILE", group = "reporting")]
    pub compare: Option<PathBuf>,
    /// Exit with 1 if this holds, such as "spawn_deaths>5%" or "findings>0"; repeatable
    #[arg(long, value_name = "CONDITION", group = "reporting")]
    pub fail_if: Vec<Threshold>,
}

fn match_number() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=i64::from(Playtest::MOST_MATCHES))
}
