//! A map opened directly, and the rest of what the editor's Play can ask for, all on loopback.
//!
//! The editor starts one program, which is the server. That starts a copy of itself for each client.

use std::{
    ffi::OsString,
    net::Ipv4Addr,
    path::{Path, PathBuf},
};

use clap::Args;
use fyrox::core::log::MessageKind;
use muster_world::{Application, ChosenRules, MatchPlan, Opening};

use super::{Cli, PlayOptions, client_windows::ClientWindows, tile::Tile, window::Window};
use crate::{
    process::{
        diagnostics::forward_engine_log, failure::Failure, interrupt::Interrupt, journal::say,
    },
    scene::{content::Content, game::Game},
    session::{
        Hosting, Launch, Library, Programme, Route, Runner, game_type_reload::GameTypeReload,
        headless, quic::transport_of,
    },
};

/// These are between the editor and the game, and no promise to anyone else.
#[derive(Debug, Args)]
pub(super) struct Play {
    /// The program also ends when its standard input does
    #[arg(long = "play", hide = true, requires = "override_scene")]
    options: Option<PlayOptions>,
    /// Be this client, counting from 1, and not the server
    #[arg(long, hide = true, requires_all = ["options", "play_invite"])]
    play_client: Option<u8>,
    #[arg(long, hide = true, requires = "play_client")]
    play_invite: Option<String>,
    /// Open no window, and let bots' brains play
    #[arg(long, hide = true, requires = "override_scene")]
    play_unattended: bool,
}

impl Play {
    /// The editor gives its options in `MUSTER_PLAY`, which a game's own `main` can ignore.
    pub fn read_environment(&mut self) -> Result<(), Failure> {
        if let (None, Ok(text)) = (&self.options, std::env::var("MUSTER_PLAY")) {
            let refusal =
                |error| Failure::usage(format!("MUSTER_PLAY is not what the editor sets: {error}"));
            self.options = Some(text.parse().map_err(refusal)?);
        }
        Ok(())
    }
}

/// One of the programs of a Play.
struct Run<'a> {
    cli: &'a Cli,
    game: &'a Game,
    map: &'a Path,
    options: PlayOptions,
    interrupt: Interrupt,
}

/// A session that has been opened, and has yet to be run.
enum Started {
    Window(Box<Window>),
    Headless(Box<Runner>),
}

impl Started {
    /// Also gives the session's invite.
    fn new(
        window: Option<Window>,
        library: &Library,
        launch: Launch,
        dialled: Option<String>,
    ) -> Result<(Self, Option<String>), Failure> {
        if let Some(window) = window {
            let invite = window.launch(launch, dialled)?;
            return Ok((Self::Window(Box::new(window)), invite));
        }
        let runner = launch.start(library)?;
        let invite = runner.invite();
        Ok((Self::Headless(Box::new(runner)), invite))
    }
}

impl Cli {
    pub(super) fn open_directly(&self, game: &Game, map: &Path) -> Result<(), Failure> {
        let run = Run {
            cli: self,
            game,
            map,
            options: self.play.options.clone().unwrap_or_default(),
            interrupt: Interrupt::watch(),
        };
        if self.play.options.is_some() {
            run.interrupt.come_at_end_of_input()?;
        }
        match self.play.play_client.zip(self.play.play_invite.as_ref()) {
            Some((number, invite)) => run.join(number, invite),
            None => run.serve(),
        }
    }
}

impl Run<'_> {
    fn serve(&self) -> Result<(), Failure> {
        let is_dedicated = self.options.dedicated;
        let (window, library) = self.open(Some(0).filter(|_| !is_dedicated), "host")?;
        let programme = self.programme(&library)?;
        let reload = GameTypeReload::new(library.content(), &programme);
        let mut hosting = Hosting::new(Some((Ipv4Addr::LOCALHOST, 0).into()), programme);
        hosting.settings.trace_logic = self.cli.play.options.is_some();
        let name = window.as_ref().map_or("Player".into(), Window::player_name);
        let players = if is_dedicated {
            Vec::new()
        } else {
            self.applications(&name, 0)
        };
        let mut launch = Launch::host(hosting, players);
        launch.reload = reload;
        (launch.log, launch.narrates) = (self.cli.log()?, self.cli.play.options.is_some());
        let (started, invite) = Started::new(window, &library, launch, None)?;
        let invite = invite.ok_or(Failure::failed(""))?;
        let clients = (1..=self.options.clients).map(|number| self.client_line(number, &invite));
        // A server that nobody can see is of no use after the last window.
        let last = is_dedicated.then(|| self.interrupt.clone());
        let _clients = ClientWindows::open(clients, last)?;
        self.finish(started)
    }

    fn join(&self, number: u8, invite: &str) -> Result<(), Failure> {
        let position = number.saturating_sub(self.options.dedicated.into());
        let (window, library) = self.open(Some(position), &format!("client {number}"))?;
        // It may lie where the library would not look for it.
        library.open(Some(self.map), false)?;
        let players = self.applications(&format!("Client {number}"), position);
        // At this end, so that the client's own figures show the lag.
        let link = self.options.link();
        let dialler = transport_of(self.game).dialler(invite);
        let dialler = dialler.map_err(|error| Failure::usage(error.to_string()))?;
        let mut launch = Launch::join(Route::Dial(dialler, link), players);
        launch.log = self.cli.log()?;
        self.finish(Started::new(window, &library, launch, Some(invite.into()))?.0)
    }

    /// The window at `position` among them all, unless this program is to have none.
    fn open(&self, position: Option<u8>, role: &str) -> Result<(Option<Window>, Library), Failure> {
        let data = self.cli.data();
        let Some(position) = position.filter(|_| !self.cli.play.play_unattended) else {
            return Ok((None, Library::new(Content::open(self.game, data)?)));
        };
        let map = self.map.file_stem().unwrap_or_default().to_string_lossy();
        let title = match self.options.clients {
            0 => format!("{} - {map}", self.cli.title(self.game)),
            _ => format!("{} - {map} - {role}", self.cli.title(self.game)),
        };
        let mut window = self.cli.open_window(self.game, &title)?;
        window.reload_assets();
        if self.options.windows() > 1 {
            window.tile(Tile::new(position, self.options.windows()));
        }
        let library = window.library().clone();
        Ok((Some(window), library))
    }

    fn finish(&self, started: Started) -> Result<(), Failure> {
        if self.cli.play.options.is_some() {
            forward_engine_log(MessageKind::Information);
        }
        match started {
            Started::Window(window) => window.run(self.interrupt.clone()),
            Started::Headless(runner) => headless::run(*runner, &self.interrupt),
        }
    }

    fn applications(&self, name: &str, position: u8) -> Vec<Application> {
        let mut application = Application::new(name);
        application.autoplay = self.cli.play.play_unattended;
        let is_first = position == 0;
        vec![
            application;
            if is_first {
                self.options.local_players.into()
            } else {
                1
            }
        ]
    }

    fn programme(&self, library: &Library) -> Result<Programme, Failure> {
        let options = &self.options;
        let catalogue = library.content().game_types();
        let chosen = options.game_type.as_deref();
        let chosen = chosen
            .map(|wanted| library.content().find_game_type(wanted))
            .transpose()?;
        let map = library.open(Some(self.map), chosen.is_none())?;
        let (settings, people) = (map.settings(), options.people());
        let (seats, bots) = (
            settings.limits.players,
            options.bots.unwrap_or(settings.bots),
        );
        if people > seats {
            return Err(Failure::failed(format!(
                "`{}` has {seats} seats, and Play is set for {people} people: raise Max Players on its Game Mode, or play with fewer",
                map.name()
            )));
        }
        if options.bots.is_some_and(|bots| bots > seats - people) {
            say(format_args!(
                "warning: only {} of the {bots} bots have a seat: raise Max Players on the Game Mode",
                seats - people
            ));
        }

        // A dedicated server has no lobby, since it has no host to press Start.
        if options.lobby && !options.dedicated {
            let own = || catalogue.find(settings.rules.game_type.as_deref()?).ok();
            let mut plan = library.lobby_plan(self.cli.show_hidden, chosen.or_else(own));
            (plan.map, plan.bots) = (Some(map.name().into()), bots);
            plan.from_here = options.spot();
            return Ok(Programme::Lobby(plan));
        }
        let mut plan = MatchPlan::direct(map);
        (plan.bots, plan.from_here) = (bots, options.spot());
        if let Some(chosen) = chosen {
            plan.rules = ChosenRules::of_game_type(chosen.stem, &chosen.game_type);
        }
        if options.lobby {
            plan.opening = Opening::WaitFor(people);
        }
        Ok(Programme::Matches(plan))
    }

    fn client_line(&self, number: u8, invite: &str) -> Vec<OsString> {
        let paths: [(_, PathBuf); 2] = [
            ("--override-scene", self.map.into()),
            ("--data", self.cli.data()),
        ];
        let mut line = vec![
            format!("--play={}", self.options).into(),
            format!("--play-client={number}").into(),
            format!("--play-invite={invite}").into(),
        ];
        for (flag, path) in paths {
            line.extend([flag.into(), path.into()]);
        }
        if self.cli.play.play_unattended {
            line.push("--play-unattended".into());
        }
        line
    }
}
