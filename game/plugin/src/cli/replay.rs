//! The command `replay`: showing a recorded match, or writing its match log.

use std::{fs::File, path::PathBuf};

use clap::Args;
use muster_world::{Digest, LogLine, Replay, ReplayWarning, Tick};

use super::Cli;
use crate::{
    process::{failure::Failure, journal::say},
    scene::{content::Content, game::Game},
    session::{MatchLog, replays},
};

#[derive(Debug, Args)]
pub(super) struct ReplayArgs {
    /// A file that --record has written
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The map's file, if it is not in the data folder
    #[arg(long, value_name = "MAP", conflicts_with = "headless")]
    map: Option<PathBuf>,
    /// Begin this long after the start of play
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    from: Option<f32>,
    /// Open no window, and read it through as fast as may be: for its match log, give --events
    #[arg(long)]
    headless: bool,
}

impl Cli {
    pub(super) fn replay(&self, game: &Game, args: &ReplayArgs) -> Result<(), Failure> {
        let replay = replays::open(&args.file)?;
        if args.headless {
            return self.write_log_of(game, args, &replay);
        }
        if self.events.is_some() {
            return Err(Failure::usage("with `replay`, --events needs --headless"));
        }
        #[cfg(feature = "client")]
        {
            warn_if_past_the_end(args, &replay);
            let from = replay.tick_at(args.from.unwrap_or(0.0));
            let window = self.open_window(game, &self.title(game))?;
            if let Some(file) = &args.map {
                let map = window.library().open(Some(file), false)?;
                if map.name() != replay.map_name() {
                    let name = muster_rules::player::plain_text(replay.map_name(), 100);
                    return Err(Failure::usage(format!(
                        "--map: the replay's map is `{name}`"
                    )));
                }
            }
            window.launch(crate::session::Launch::replay(replay, from), None)?;
            window.run(crate::process::interrupt::Interrupt::watch())
        }
        #[cfg(not(feature = "client"))]
        Err(Failure::usage(
            "this build of the game has no window: add --headless",
        ))
    }

    /// The log needs no map, so one that has gone is worth only a warning.
    fn write_log_of(&self, game: &Game, args: &ReplayArgs, replay: &Replay) -> Result<(), Failure> {
        let own = |path: &PathBuf| path.canonicalize().ok() == args.file.canonicalize().ok();
        if self.events.as_ref().is_some_and(own) {
            return Err(Failure::usage("--events would write over the replay"));
        }
        let content = Content::open(game, self.data())?;
        let name = replay.map_name();
        let mut maps = content.map_files().into_iter();
        let map = maps.find(|file| file.file_stem().is_some_and(|stem| stem == name));
        match map.and_then(|file| content.digest(file).ok()) {
            Some(digest) => warn(replay.warnings(digest)),
            None => {
                say(format_args!("warning: the data folder has no map `{name}`"));
                let others = replay.warnings(Digest::EMPTY).into_iter();
                warn(others.filter(|it| *it != ReplayWarning::MapChanged));
            }
        }
        let log = self.events.as_deref().map(MatchLog::unhurried);
        let mut log = log.transpose()?;
        let from = args.from.map_or(Tick(0), |seconds| replay.tick_at(seconds));
        warn_if_past_the_end(args, replay);
        let mut has_lines = false;
        for event in replay.events() {
            let event = event.map_err(|error| replays::unreadable(&args.file, error))?;
            let line = LogLine::of(&event).filter(|_| event.tick >= from);
            if let Some((log, line)) = log.as_mut().zip(line) {
                log.write(&line);
                has_lines = true;
            }
        }
        // A log is made by its first line, and an earlier one must not be taken for this.
        if let Some(file) = self.events.as_ref().filter(|it| !has_lines && *it != "-") {
            File::create(file)?;
        }
        log.as_ref().map_or(Ok(()), MatchLog::check)
    }
}

fn warn_if_past_the_end(args: &ReplayArgs, replay: &Replay) {
    let length = replay.seconds_at(replay.last_tick());
    if let Some(seconds) = args.from.filter(|&it| it > length) {
        say(format_args!("warning: the replay ends before {seconds} s"));
    }
}

fn warn(warnings: impl IntoIterator<Item = ReplayWarning>) {
    for warning in warnings {
        say(format_args!("warning: {warning}"));
    }
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    let number = text.parse().ok().filter(|it: &f32| it.is_finite());
    number.ok_or("expected a number of seconds")
}
