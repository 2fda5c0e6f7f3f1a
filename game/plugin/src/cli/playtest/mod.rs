//! The command `playtest`: from its flags to a report.

mod args;
mod output;
mod progress;
mod shards;
mod sweep;
mod tune;
mod watch;

use std::{ops::ControlFlow, path::Path};

use muster_playtest::{Batch, MatchLogs, Playtest, Progress, Report, Sweep};
use muster_world::{ChosenRules, LogLine, MatchPlan};

use self::progress::Meter;
pub(super) use self::{args::PlaytestArgs, tune::TuneArgs};
use super::Cli;
use crate::{
    process::{failure::Failure, journal::say},
    scene::{content::Content, game::Game},
    session::{
        Library, MatchLog,
        plan::{explain, override_rules},
    },
};

impl Cli {
    pub(super) fn playtest(&self, game: &Game, args: &PlaytestArgs) -> Result<(), Failure> {
        let baselines = muster_playtest::baselines().into_iter();
        let game = &baselines.fold(game.clone(), Game::spawn_policy);
        if let Some(number) = args.watch {
            return self.watch(game, args, number);
        }
        let events = self.events.as_deref();
        let plays = args.report.is_none() && args.from_log.is_empty() && args.merge.is_empty();
        if events.is_some() && !plays {
            return Err(Failure::usage(
                "--events writes the log of matches that are played: to read one, use --from-log alone",
            ));
        }
        if events.is_some() && args.sweep.is_some() {
            return Err(Failure::usage(
                "--events holds one playtest, and --sweep plays several: give one value with --set or --bots",
            ));
        }
        // Whatever can be refused is refused before the matches are played.
        args.check_outputs(events)?;
        let before = args.compare.as_ref().map(Report::load).transpose()?;
        let library = || Content::open(game, self.data()).map(Library::new);
        if let Some((shard, file)) = args.shard.zip(args.out.as_ref()) {
            return args.play_shard(shard, file, &library()?, events);
        }
        let sweep = match (&args.sweep, &args.report) {
            (Some(sweep), _) => Some(sweep.play(args, &library()?)?),
            (None, Some(file)) if before.is_none() => Sweep::load(file)?,
            _ => None,
        };
        if let Some(sweep) = sweep {
            return args.deliver_sweep(&sweep);
        }
        let (report, logged) = match &args.report {
            Some(file) => (Report::load(file)?, Ok(())),
            None if !args.from_log.is_empty() => (args.read_logs(library().ok())?, Ok(())),
            None if !args.merge.is_empty() => (args.merge_shards(&library()?)?, Ok(())),
            None => args.play_matches(&library()?, events)?,
        };
        let is_stdout_taken = events == Some(Path::new("-"));
        args.deliver(&report, before.as_ref(), is_stdout_taken)?;
        logged.and(args.judge(&report))
    }
}

type Log<'a> = Option<&'a mut dyn FnMut(&LogLine)>;
type OnProgress<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// What `play` gives, and whether the match log could be written.
fn play_logged<T>(
    events: Option<&Path>,
    is_for_program: bool,
    play: impl FnOnce(Log<'_>, OnProgress<'_>) -> Result<T, Failure>,
) -> Result<(T, Result<(), Failure>), Failure> {
    let log = events.map(MatchLog::unhurried).transpose()?;
    let mut meter = Meter::new(is_for_program, 1)?;
    let progress = &mut |it| meter.show(0, it);
    Ok(match log {
        Some(mut log) => (play(Some(&mut |it| log.write(it)), progress)?, log.check()),
        None => (play(None, progress)?, Ok(())),
    })
}

impl PlaytestArgs {
    fn play_matches(
        &self,
        library: &Library,
        events: Option<&Path>,
    ) -> Result<(Report, Result<(), Failure>), Failure> {
        let mut batch = Batch::new(self.playtest(library)?);
        play_logged(events, self.progress, |mut log, progress| {
            let first = log
                .as_mut()
                .map(|log| &mut **log as &mut dyn FnMut(&LogLine));
            let mut report = batch.play(first, &mut *progress)?;
            let is_whole = report.bots.as_ref().is_some_and(|bots| bots.unplayed == 0);
            if self.settle && is_whole && report.matches_to_settle().is_some() {
                for suspicion in report.suspicions.iter().filter(|_| !self.progress) {
                    say(format_args!("playing on to settle this: {suspicion}"));
                }
                report = batch.settle(log, progress)?;
            }
            report.overrides.clone_from(&self.set);
            Ok(report)
        })
    }

    fn playtest(&self, library: &Library) -> Result<Playtest, Failure> {
        let wanted = self.game_type.as_deref();
        let listing = wanted.map(|it| library.content().find_game_type(it));
        let listing = listing.transpose()?;
        let mut plan = MatchPlan::new(library.open(self.map.as_deref(), listing.is_none())?);
        if let Some(listing) = listing {
            plan.rules = ChosenRules::of_game_type(listing.stem, &listing.game_type);
        }
        override_rules(&self.set, library, &mut plan.rules)?;
        let limits = &mut plan.limits;
        limits.players = self.max_players.unwrap_or(limits.players.max(self.bots));
        limits.spectators = self.max_spectators.unwrap_or(limits.spectators);
        if self.bots > limits.players {
            say(format_args!(
                "warning: only {} of the {} bots have a seat: raise --max-players",
                limits.players, self.bots
            ));
        }
        plan.bots = self.bots;
        explain(library, &plan.map, &plan.rules, plan.limits.players)?;
        if self.bots < plan.rules.rules.flow.fewest_players {
            let fewest = plan.rules.rules.flow.fewest_players;
            return Err(Failure::usage(format!(
                "the rules wait for {fewest} players: raise --bots"
            )));
        }
        let mut test = Playtest::new(library.content().game().registry().clone(), plan);
        test.matches = self.only.map_or(1..=self.matches, |only| only..=only);
        (test.seed, test.tick_rate) = (self.seed, self.tick_rate);
        test.threads = self.threads.map(Into::into);
        (test.cut_off, test.explain_spawns) = (self.cut_off.into(), self.explain_spawns);
        test.record.clone_from(&self.record);
        if self.watch.is_none() {
            let file = library.find(self.map.as_deref())?;
            library.content().survey(&file)?.add_errors_to(&mut test);
        }
        Ok(test)
    }

    /// Logs name their map and game type. Without the map, the report only has less in it.
    fn read_logs(&self, library: Option<Library>) -> Result<Report, Failure> {
        let mut logs = MatchLogs::read(&self.from_log)?;
        let stem = |path: &Path| Some(path.file_stem()?.to_string_lossy().into_owned());
        let map = self.map.as_deref().and_then(stem);
        let game_type = self.game_type.as_deref().map(Path::new).and_then(stem);
        let (map, game_type) = logs.choose(map.as_deref(), game_type.as_deref())?;
        let library = library.as_ref();
        // A log is no place to take a path from: its name is looked up among the game's maps only.
        let is_known = library.is_some_and(|it| it.content().maps().contains(&map));
        let wanted = self.map.as_deref().filter(|it| is_known || it.is_file());
        let wanted = wanted.or(is_known.then(|| Path::new(&map)));
        let opened = match library.zip(wanted) {
            Some((library, wanted)) => Some(library.open(Some(wanted), false)?),
            None => {
                say(format_args!(
                    "warning: the data folder has no map `{map}`, so the report lacks its floors and unused starts: give its path with --map"
                ));
                None
            }
        };
        let rules = match game_type {
            None => opened.as_ref().map(|map| map.settings().rules.clone()),
            Some(stem) => library.and_then(|library| {
                let catalogue = library.content().game_types();
                let listing = catalogue.listings().iter().find(|it| it.stem == stem)?;
                Some(ChosenRules::of_game_type(stem, &listing.game_type))
            }),
        };
        Ok(logs.report(opened, rules.as_ref())?)
    }
}
