//! The executor's command line.

mod args;
mod client_windows;
mod import;
mod init;
mod play;
mod play_options;
mod playtest;
mod ship;
mod ticket;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

use clap::{CommandFactory, FromArgMatches};
use muster_world::Application;

use self::args::{Check, Cli, Command, Host, Join, Players};
pub use self::play_options::PlayOptions;
use crate::{
    client::Window,
    process::{diagnostics, interrupt::Interrupt},
    process::{failure::Failure, journal::say},
    scene::{content::Content, game::Game},
    session::headless,
    session::{Library, MatchLog, Session},
};

/// With the 7 s that it takes to notice, a script learns of a lost server within 15 s.
const HEADLESS_PATIENCE: Duration = Duration::from_secs(6);

impl Game {
    /// Runs the game as its command line says: this is the whole of an executor's `main`.
    pub fn run(self) -> ExitCode {
        let [name, version] = [self.registry().name(), self.registry().version()]
            .map(|text| &*text.to_owned().leak());
        let matches = Cli::command().name(name).version(version).get_matches();
        let mut cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        match cli.find_data(&self).and_then(|()| cli.run(&self)) {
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
        match (&self.command, &self.override_scene) {
            (Some(_), Some(_)) => Err(Failure::usage(
                "--override-scene opens a map by itself, without a command",
            )),
            (
                None
                | Some(
                    Command::Check(_)
                    | Command::Import(_)
                    | Command::Init(_)
                    | Command::Ship(_)
                    | Command::Ticket(_),
                ),
                None,
            ) if self.events.is_some() => Err(Failure::usage(
                "--events goes with host, serve, join, playtest or --override-scene",
            )),
            (Some(Command::Check(check)), None) => {
                let cache = crate::scene::nav_cache::NavCache::for_user(game);
                let content = Content::open(game, self.data())?.with_nav_cache(cache);
                check.run(
                    &content.with_custom_games(
                        crate::scene::custom_games::CustomGames::user_folder(game),
                    ),
                )
            }
            (Some(Command::Import(import)), None) => import.run(&Content::open(game, self.data())?),
            (Some(Command::Init(init)), None) => {
                init.run(game, self.data.as_deref().unwrap_or("data".as_ref()))
            }
            (Some(Command::Ship(ship)), None) => ship.run(game, &self.data()),
            (Some(Command::Ticket(ticket)), None) => ticket.run(),
            (Some(Command::Playtest(args)), None) => self.playtest(game, args),
            (Some(Command::Host(host)), None) => self.host(game, host),
            (Some(Command::Serve(serve)), None) => {
                serve.run(game, &self.data(), self.events.as_deref())
            }
            (Some(Command::Join(join)), None) => self.join(game, join),
            (None, None) => Window::open(game, &self.data(), self.window)?
                .run_menu(self.show_hidden, Interrupt::watch()),
            (None, Some(map)) => self.open_directly(game, map),
        }
    }

    fn find_data(&mut self, game: &Game) -> Result<(), Failure> {
        match self.command {
            _ if self.data.is_some() => {}
            Some(Command::Init(_) | Command::Ticket(_)) => {}
            // What it wrote among the embedded data would go with the cache.
            Some(Command::Import(_)) => {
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

    fn host(&self, game: &Game, host: &Host) -> Result<(), Failure> {
        self.play(game, &host.players, |library, mut applications| {
            applications
                .iter_mut()
                .for_each(|one| one.password.clone_from(&host.link.password));
            let hosting =
                host.matches
                    .lobby(library, host.wait_for, self.show_hidden, &host.link)?;
            let mut session = Session::host(library, hosting, self.log()?)?;
            session.seat(library, applications);
            session.stay_for(host.link.stay);
            if host.players.headless {
                session.narrate();
            }
            Ok(session)
        })
    }

    fn join(&self, game: &Game, join: &Join) -> Result<(), Failure> {
        if join.ticket.is_some() && join.address.fingerprint().is_none() {
            return Err(Failure::usage(
                "--ticket needs an invite, host:port#fingerprint: anyone could answer at a bare address and take it",
            ));
        }
        self.play(game, &join.players, |library, applications| {
            let applications = applications
                .into_iter()
                .map(|one| join.complete(one))
                .collect();
            let mut session = Session::join(
                library,
                &join.address,
                join.link.conditions(),
                applications,
                self.log()?,
            );
            if join.players.headless {
                session.reconnect_for(HEADLESS_PATIENCE);
            }
            session.stay_for(join.link.stay);
            Ok(session)
        })
    }

    /// Runs a session that has players at this machine, with a window or without.
    fn play(
        &self,
        game: &Game,
        players: &Players,
        start: impl FnOnce(&Library, Vec<Application>) -> Result<Session, Failure>,
    ) -> Result<(), Failure> {
        let interrupt = Interrupt::watch();
        if players.headless {
            let library = Library::new(Content::open(game, self.data())?);
            return headless::run(start(&library, players.applications("Player"))?, &interrupt);
        }
        let window = Window::open(game, &self.data(), self.window)?;
        let session = start(window.library(), players.applications(window.player_name()))?;
        window.run(session, interrupt)
    }
}

impl Join {
    fn complete(&self, mut application: Application) -> Application {
        application.password.clone_from(&self.link.password);
        let application = application.with_token(self.ticket.clone().unwrap_or_default());
        if self.spectate {
            application.spectating()
        } else {
            application
        }
    }
}

impl Players {
    fn applications(&self, usual_name: &str) -> Vec<Application> {
        let mut application = Application::new(self.name.as_deref().unwrap_or(usual_name));
        application.autoplay = self.autoplay;
        vec![application; self.local_players.into()]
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
