//! The command `playtest`: from its flags to a report.

mod args;
mod output;
mod watch;

use std::{ops::ControlFlow, path::Path};

use indicatif::{ProgressBar, ProgressStyle};
use muster_playtest::{MatchLogs, Playtest, Progress, Report};
use muster_world::{ChosenRules, MatchPlan};

pub(super) use self::args::PlaytestArgs;
use super::Cli;
use crate::{
    process::{failure::Failure, interrupt::Interrupt, journal::say},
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
        if self.events.is_some() && (args.report.is_some() || !args.from_log.is_empty()) {
            return Err(Failure::usage(
                "--events writes the log of matches that are played: to read one, use --from-log alone",
            ));
        }
        // Whatever can be refused is refused before the matches are played.
        args.check_outputs(self.events.as_deref())?;
        let before = args.compare.as_ref().map(Report::load).transpose()?;
        let library = || Content::open(game, self.data()).map(Library::new);
        let (report, logged) = match &args.report {
            Some(file) => (Report::load(file)?, Ok(())),
            None if !args.from_log.is_empty() => (args.read_logs(library().ok())?, Ok(())),
            None => self.play_matches(&library()?, args)?,
        };
        let is_stdout_taken = self.events.as_deref() == Some(Path::new("-"));
        args.deliver(&report, before.as_ref(), is_stdout_taken)?;
        logged.and(args.judge(&report))
    }

    /// The report, and whether the match log could be written.
    fn play_matches(
        &self,
        library: &Library,
        args: &PlaytestArgs,
    ) -> Result<(Report, Result<(), Failure>), Failure> {
        let test = args.playtest(library)?;
        let log = self.events.as_deref().map(MatchLog::for_playtest);
        let mut log = log.transpose()?;
        let interrupt = Interrupt::watch();
        if args.progress {
            interrupt.come_when_input_ends()?;
        }
        let bar = args.bar();
        let mut told = None;
        let progress = |progress: Progress| {
            if args.progress && told.replace(progress) != Some(progress) {
                say(serde_json::json!(progress));
            }
            bar.set_length(progress.matches.into());
            bar.set_position(progress.done.into());
            match interrupt.has_come() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let report = match &mut log {
            Some(log) => test.run_logged(|line| log.write(line), progress),
            None => test.run(progress),
        };
        bar.finish_and_clear();
        let mut report = report?;
        report.overrides.clone_from(&args.set);
        Ok((report, log.map_or(Ok(()), |log| log.check())))
    }
}

impl PlaytestArgs {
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

    fn bar(&self) -> ProgressBar {
        if self.progress {
            return ProgressBar::hidden();
        }
        // It draws nothing where standard error is not a terminal.
        let template = "Playing {wide_bar} {pos}/{len} matches, {eta} to go. Ctrl-C keeps these";
        let style = ProgressStyle::with_template(template);
        ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
    }
}
