//! The command `tune`: a copy of a map with better starts.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::{Arg, Args, value_parser};
use muster_playtest::{Playtest, Tuning};

use super::{PlaytestArgs, output::print, progress::Meter};
use crate::{
    cli::Cli,
    process::{failure::Failure, journal::say},
    scene::{
        content::Content,
        game::Game,
        tuning::{MapFile, tuner_for},
    },
    session::Library,
};

#[derive(Debug, Args)]
#[command(mut_args = adapt)]
pub(in crate::cli) struct TuneArgs {
    #[command(flatten)]
    playtest: PlaytestArgs,
    /// Short matches for the search to play [default: 10 for each of --matches, and 400 at most]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(8..=i64::from(Playtest::MOST_MATCHES)))]
    search_matches: Option<u32>,
    /// How many times as long as before a respawn may take to reach a fight, from 1 to 10
    #[arg(long, value_name = "RATIO", default_value = "1.3", value_parser = contact_ratio)]
    max_contact_ratio: f64,
}

/// Gives a flag of `playtest` its meaning here, or refuses it if it has none.
fn adapt(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "out" => (arg.required(true).value_name("MAP"))
            .help("The map to write. It may be the one that is read"),
        "matches" => {
            arg.help("Matches that measure the gain, before and after. The search never sees them")
        }
        "seed" => arg.help("The same seed gives the same starts"),
        "json" => arg.help("Print the moves and the gain as JSON, on standard output"),
        "html" => arg.help("Save the playtests before and after as a web page"),
        "fail_if" => arg.help("Exit with 1 if this holds for the map that is written; repeatable"),
        "map" | "game_type" | "set" | "bots" | "max_players" | "max_spectators" | "tick_rate"
        | "threads" | "cut_off" | "explain_spawns" | "progress" | "search_matches"
        | "max_contact_ratio" => arg,
        _ => arg.hide(true).conflicts_with("out"),
    }
}

fn contact_ratio(text: &str) -> Result<f64, &'static str> {
    let ratio = text.parse().ok().filter(|it| (1.0..=10.0).contains(it));
    ratio.ok_or("expected a number from 1 to 10, such as 1.3")
}

impl Cli {
    pub(in crate::cli) fn tune(&self, game: &Game, tune: &TuneArgs) -> Result<(), Failure> {
        let baselines = muster_playtest::baselines().into_iter();
        let game = &baselines.fold(game.clone(), Game::spawn_policy);
        let library = Library::new(Content::open(game, self.data())?);
        let (content, events) = (library.content(), self.events.as_deref());
        let mut args = tune.playtest.clone();
        let out = content.map_to_write(&args.out.take().unwrap_or_default());
        args.out = Some(out.clone());
        if !Content::is_scene(&out) {
            let out = out.display();
            return Err(Failure::usage(format!(
                "--out {out}: a map's name ends in .rgs"
            )));
        }
        args.check_outputs(events)?;
        let first = PathBuf::from(library.first_map());
        let file = content.find_map(args.map.as_ref().unwrap_or(&first))?;
        let is_file = |other: &Path| other.canonicalize().ok() == file.canonicalize().ok();
        if args.html.as_deref().into_iter().chain(events).any(is_file) {
            return Err(Failure::usage("only --out may name the map that is read"));
        }

        let (replaced, original) = (fs::read(&out).ok(), fs::read(&file)?);
        let mut map = MapFile::read(content, &file)?;
        let mut tuner = tuner_for(&map.survey, args.playtest(&library)?);
        tuner.search_matches = tune.search_matches;
        tuner.max_contact_ratio = tune.max_contact_ratio;
        let mut meter = Meter::new(args.progress, 1)?;
        let tuning = tuner.run(|progress| meter.show(0, progress))?;
        drop(meter);

        // Printed first, so that a file which cannot be written does not lose the moves.
        match args.json {
            true => print(&(serde_json::to_string(&tuning)? + "\n"))?,
            false if events == Some(Path::new("-")) => say(tuning.to_string().trim_end()),
            false => print(&tuning.to_string())?,
        }
        let findings = tuning.before.findings.iter();
        for error in findings.filter(|it| it.kind == muster_playtest::FindingKind::MapError) {
            say(format_args!(
                "warning: the map as it was read has an error. {}",
                error.message
            ));
        }
        if fs::read(&out).ok() != replaced {
            let out = out.display();
            return Err(Failure::failed(format!(
                "{out} changed during the search, so it is not replaced"
            )));
        }
        if !tuning.moves.is_empty() {
            content.write_scene(&out, moved_text(&mut map, &tuning, &out)?.as_bytes())?;
            say(format_args!("Wrote {}.", out.display()));
        } else if !is_file(&out) {
            content.write_scene(&out, &original)?;
            say(format_args!("Wrote {}, an unchanged copy.", out.display()));
        }

        let report = tuning.after.as_ref().unwrap_or(&tuning.before);
        if let Some(page) = &args.html {
            report.save_page(page, tuning.after.as_ref().map(|_| &tuning.before))?;
        }
        if events.is_some() {
            args.map = Some(out);
            args.play_matches(&Library::new(content.reopen()?), events)?
                .1?;
        }
        args.judge(report)
    }
}

fn moved_text(map: &mut MapFile, tuning: &Tuning, out: &Path) -> Result<String, Failure> {
    for moved in &tuning.moves {
        let name = &moved.name;
        let stuck = || {
            Failure::failed(format!(
                "`{name}` cannot be moved: a node above it has a scale of 0"
            ))
        };
        map.apply(moved).ok_or_else(stuck)?;
    }
    Ok(Content::scene_text(out, &mut map.scene)?)
}
