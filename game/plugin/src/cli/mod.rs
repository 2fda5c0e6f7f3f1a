//! The executor's command line.

mod args;
#[cfg(feature = "client")]
mod assembly;
#[cfg(feature = "client")]
mod asset_reload;
#[cfg(feature = "client")]
mod client_windows;
#[cfg(feature = "tools")]
mod import;
#[cfg(feature = "tools")]
mod init;
#[cfg(feature = "client")]
mod play;
mod play_options;
mod playing;
#[cfg(feature = "tools")]
mod playtest;
mod replay;
#[cfg(feature = "tools")]
mod ship;
mod ticket;
#[cfg(feature = "client")]
mod tile;
mod usage;
#[cfg(feature = "client")]
mod window;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{CommandFactory, FromArgMatches};

use self::args::{Check, Cli, Command};
pub use self::play_options::PlayOptions;
use crate::{
    process::{diagnostics, failure::Failure, journal::say},
    scene::{content::Content, custom_games::CustomGames, game::Game, nav_cache::NavCache},
    session::MatchLog,
};

const NO_EVENTS: &str =
    "--events goes with host, serve, join, playtest, tune, replay or --override-scene";

impl Game {
    /// Runs the game as its command line says: this is the whole of an executor's `main`.
    pub fn run(self) -> ExitCode {
        let [name, version] = [self.registry().name(), self.registry().version()]
            .map(|text| &*text.to_owned().leak());
        let matches = Cli::command().name(name).version(version).try_get_matches();
        let cli = matches.and_then(|matches| Cli::from_arg_matches(&matches));
        let outcome = cli.map_err(usage::report).and_then(|mut cli| {
            cli.find_data(&self)?;
            #[cfg(feature = "client")]
            cli.play.read_environment()?;
            cli.run(&self)
        });
        match outcome {
            Ok(()) => ExitCode::SUCCESS,
            Err(failure) => {
                if !failure.message.is_empty() {
                    // Indented, so that a reader of the lines can tell where the error ends.
                    say(format_args!(
                        "error: {}",
                        failure.message.replace('\n', "\n  ")
                    ));
                }
                ExitCode::from(failure.status as u8)
            }
        }
    }
}

impl Cli {
    fn run(&self, game: &Game) -> Result<(), Failure> {
        diagnostics::route_to_standard_error();
        let Some(command) = &self.command else {
            return match &self.override_scene {
                #[cfg(feature = "client")]
                Some(map) => self.open_directly(game, map),
                None if self.events.is_some() => Err(Failure::usage(NO_EVENTS)),
                #[cfg(feature = "menus")]
                None => self.run_menu(game),
                #[cfg(not(feature = "menus"))]
                _ => Err(Failure::usage(
                    "this build of the game has no menus: name a command, which --help lists",
                )),
            };
        };
        match command {
            _ if self.override_scene.is_some() => Err(Failure::usage(
                "--override-scene opens a map by itself, without a command",
            )),
            Command::Host(host) => self.host(game, host),
            Command::Join(join) => self.join(game, join),
            Command::Replay(args) => self.replay(game, args),
            #[cfg(feature = "server")]
            Command::Serve(serve) => serve.run(game, &self.data(), self.events.as_deref()),
            #[cfg(feature = "tools")]
            Command::Playtest(args) => self.playtest(game, args),
            #[cfg(feature = "tools")]
            Command::Tune(args) => self.tune(game, args),
            _ if self.events.is_some() => Err(Failure::usage(NO_EVENTS)),
            Command::Check(check) => {
                let content =
                    Content::open(game, self.data())?.with_nav_cache(NavCache::for_user(game));
                check.run(&content.with_custom_games(CustomGames::user_folder(game)))
            }
            Command::Ticket(ticket) => ticket.run(),
            #[cfg(feature = "tools")]
            Command::Import(import) => import.run(&Content::open(game, self.data())?),
            #[cfg(feature = "tools")]
            Command::Init(init) => init.run(game, self.data.as_deref().unwrap_or("data".as_ref())),
            #[cfg(feature = "tools")]
            Command::Ship(ship) => ship.run(game, &self.data()),
        }
    }

    fn find_data(&mut self, game: &Game) -> Result<(), Failure> {
        match self.command {
            _ if self.data.is_some() => {}
            Some(Command::Ticket(_)) => {}
            #[cfg(feature = "tools")]
            Some(Command::Init(_)) => {}
            // What it wrote among the embedded data would go with the cache.
            #[cfg(feature = "tools")]
            Some(Command::Import(_) | Command::Tune(_)) => {
                self.data = Some(crate::scene::content::unembedded_folder())
            }
            _ => self.data = Some(game.data_folder()?),
        }
        Ok(())
    }

    fn data(&self) -> PathBuf {
        self.data.clone().unwrap_or_default()
    }

    fn log(&self) -> Result<Option<MatchLog>, Failure> {
        self.events.as_deref().map(MatchLog::create).transpose()
    }
}

impl Check {
    fn run(&self, content: &Content) -> Result<(), Failure> {
        let report = content.check(&self.paths, self.game_type.as_deref());
        if self.json {
            writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&report)?)?;
        } else {
            say(&report);
        }
        if report.has_errors() {
            Err(Failure::failed(""))
        } else {
            Ok(())
        }
    }
}
