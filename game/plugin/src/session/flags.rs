//! The flags that say what is played and over which link, which every kind of server shares.

use std::{net::SocketAddr, path::PathBuf, time::Duration};

use clap::{
    Args,
    builder::{PathBufValueParser, TypedValueParser},
    value_parser,
};
use muster_net::Conditions;
use muster_world::{Password, ServerSettings, TickRate};

use super::replays::ReplayFolder;
use crate::process::secret;

/// Where a server listens unless told otherwise.
pub(crate) const DEFAULT_BIND: &str = "0.0.0.0:7777";

/// What is played, and where the server listens.
#[derive(Clone, Debug, Args)]
pub(crate) struct Matches {
    /// The address to listen on; port 0 picks a free one [default: 0.0.0.0:7777]
    #[arg(long, value_name = "ADDR")]
    pub bind: Option<SocketAddr>,
    /// The map [default: the game's first]
    #[arg(long, value_name = "MAP")]
    pub map: Option<PathBuf>,
    /// The game type [default: a lobby's first, or else the one on the map's GameMode]
    #[arg(long, value_name = "TYPE")]
    pub game_type: Option<String>,
    /// Override one rule, such as score_goal=10; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Add N bots. One gives up its seat only when a person would otherwise be refused
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=MAX_SEATS))]
    pub bots: Option<u16>,
    /// Exit after N matches
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub matches: Option<u32>,
    /// The seed of every random choice [default: a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Seats for players, bots included [default: the map's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_SEATS))]
    pub max_players: Option<u16>,
    /// Seats for spectators [default: the map's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=MAX_SEATS))]
    pub max_spectators: Option<u16>,
    /// Show spectators each match this late, up to 300, so that they cannot tell players what they see
    #[arg(long, value_name = "SECONDS", value_parser = broadcast_delay)]
    pub broadcast_delay: Option<f32>,
    /// Ticks a second, from 10 to 240 [default: 60]
    #[arg(long, value_name = "N", value_parser = tick_rate)]
    pub tick_rate: Option<TickRate>,
    /// Write each start's score for each spawn to the match log, term by term
    #[arg(long)]
    pub explain_spawns: bool,
    /// Write each action that a wire or a rule takes to the match log
    #[arg(long)]
    pub trace_logic: bool,
    /// Add to the match log what `playtest --from-log` needs for a full report: sight, contact and places
    #[arg(long)]
    pub observe: bool,
}

pub(crate) const MAX_SEATS: i64 = 512;

/// What both ends of a connection can be told.
#[derive(Debug, Args)]
pub(crate) struct Link {
    /// The password that a server asks for. It is proved, and never sent
    #[arg(long, value_name = "TEXT", value_parser = password)]
    password: Option<Password>,
    /// The same from a file, which keeps it out of the list of processes
    #[arg(long, value_name = "FILE", conflicts_with = "password", value_parser = secret_file(password))]
    password_file: Option<Password>,
    /// Add MS milliseconds to the round trip
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u64).range(..=5000))]
    lag: u64,
    /// Delay each packet by up to MS milliseconds more
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u64).range(..=5000))]
    jitter: u64,
    /// Lose this share of input and snapshots, and delay as many reliable messages by a round trip
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percent)]
    loss: f32,
    /// Leave cleanly this long after being admitted, or after starting to listen
    #[arg(long = "for", value_name = "SECONDS", value_parser = seconds)]
    pub stay: Option<Duration>,
    /// Write a replay of each match into DIR
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
}

impl Link {
    pub fn replay_folder(&self) -> Option<ReplayFolder> {
        self.record.as_deref().map(ReplayFolder::unlimited)
    }

    pub fn password(&self) -> Option<Password> {
        self.password.clone().or(self.password_file.clone())
    }

    pub fn conditions(&self) -> Conditions {
        Conditions::PERFECT
            .with_round_trip(Duration::from_millis(self.lag))
            .with_jitter(Duration::from_millis(self.jitter))
            .with_loss(self.loss / 100.0)
    }
}

/// Parses the name of a file, as `parse` does the secret in it.
pub(crate) fn secret_file<T: Clone + Send + Sync + 'static>(
    parse: fn(&str) -> Result<T, &'static str>,
) -> impl TypedValueParser<Value = T> {
    PathBufValueParser::new().try_map(move |path| {
        let text = secret::read_file(&path).map_err(|problem| format!("it {problem}"))?;
        parse(&text).map_err(String::from)
    })
}

fn password(text: &str) -> Result<Password, &'static str> {
    (!text.is_empty())
        .then(|| Password::new(text))
        .ok_or("a password cannot be empty")
}

fn percent(text: &str) -> Result<f32, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|share| (0.0..=100.0).contains(share))
        .ok_or("expected a number from 0 to 100")
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().ok();
    number
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds")
}

fn broadcast_delay(text: &str) -> Result<f32, String> {
    let most = ServerSettings::MAX_BROADCAST_DELAY;
    let number = text.parse().ok();
    number
        .filter(|seconds| (0.0..=most).contains(seconds))
        .ok_or_else(|| format!("expected a number of seconds from 0 to {most}"))
}

pub(crate) fn tick_rate(text: &str) -> Result<TickRate, String> {
    let number: u16 = text
        .parse()
        .map_err(|_| "expected a whole number from 10 to 240")?;
    TickRate::try_from(number).map_err(|error| error.to_string())
}
