//! A dedicated server's settings: the flags over the file, and that over the defaults.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use muster_rules::player::plain_text;
use muster_world::TickRate;

use super::{
    args::Serve,
    config::{Config, Format},
};
use crate::{
    process::{failure::Failure, journal::LogFormat},
    scene::game::Game,
    session::{
        flags::{DEFAULT_BIND, Matches},
        replays::ReplayFolder,
    },
};

const MAX_NAME_CHARS: usize = 24;

pub(super) struct Setup {
    pub config: Config,
    /// The flags, with the file's values for those that were not given.
    pub matches: Matches,
    pub bind: SocketAddr,
    pub name: String,
    pub wait_for: u16,
    pub metrics: Option<SocketAddr>,
    /// `None` for a user who has no folders.
    pub bans_file: Option<PathBuf>,
    pub replays: Option<ReplayFolder>,
    pub empty_limit: Duration,
    pub arrival_limit: Duration,
    pub stall_limit: Duration,
}

impl Setup {
    /// Also starts the log, as early as its format is known.
    pub fn new(game: &Game, args: &Serve) -> Result<Self, Failure> {
        args.log_format.into_iter().for_each(LogFormat::adopt);
        let config = match &args.config {
            Some(file) => Config::load(file, game.rule_schema())?,
            None => Config::default(),
        };
        let (values, limits) = (&config.values, &config.values.limits);
        LogFormat::adopt(match values.log.format {
            Format::Text => LogFormat::Text,
            Format::Json => LogFormat::Json,
        });

        let mut matches = args.matches.clone();
        let rate = TickRate::try_from(values.tick_rate).ok();
        matches.tick_rate = matches.tick_rate.or(rate);
        matches.broadcast_delay = matches.broadcast_delay.or(Some(values.broadcast_delay));
        matches.bots = matches.bots.or(Some(values.bots));
        let seats = config.given("limits.max_players", limits.max_players);
        matches.max_players = matches.max_players.or(seats);
        let seats = config.given("limits.max_spectators", limits.max_spectators);
        matches.max_spectators = matches.max_spectators.or(seats);

        let allowed = format!("an IP address and a port, such as \"{DEFAULT_BIND}\"");
        let bind = matches
            .bind
            .or(config.parse("bind", &values.bind, &allowed)?);
        let allowed = "an IP address without a port, such as \"0.0.0.0\"";
        let address: Option<IpAddr> =
            config.parse("metrics.address", &values.metrics.address, allowed)?;
        let address = address.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let metrics = config.given("metrics", (address, values.metrics.port).into());
        let name = plain_text(args.name.as_ref().unwrap_or(&values.name), MAX_NAME_CHARS);
        let wait_for = args.wait_for.or(config.given("wait_for", values.wait_for));
        let bans_file = config.given("bans_file", config.path(&values.bans_file));
        let usual_bans = || Some(game.user_folders()?.data_local_dir().join("bans.toml"));
        let replays = config
            .given("replays", &values.replays)
            .map(|given| ReplayFolder {
                path: (args.link.record.clone()).unwrap_or_else(|| config.path(&given.folder)),
                max_bytes: Some((f64::from(given.max_megabytes) * 1e6) as u64).filter(|&it| it > 0),
                is_required: true,
            });
        Ok(Self {
            replays: replays.or(args.link.replay_folder()),
            bind: bind.map_or_else(|| DEFAULT_BIND.parse(), Ok)?,
            name: Some(name)
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| "Dedicated server".into()),
            wait_for: wait_for.unwrap_or(1),
            metrics: args.metrics.or(metrics),
            bans_file: bans_file.or_else(usual_bans),
            empty_limit: Duration::try_from_secs_f32(limits.empty_seconds)?,
            arrival_limit: Duration::try_from_secs_f32(limits.arrival_seconds)?,
            stall_limit: Duration::try_from_secs_f32(values.metrics.stall_seconds)?,
            matches,
            config,
        })
    }
}
