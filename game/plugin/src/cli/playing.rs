//! `host` and `join`: a session with players at this machine, in a window or without one.

use std::time::Duration;

use muster_world::Application;

use super::args::{Cli, Host, Join, Players};
use crate::{
    process::{failure::Failure, interrupt::Interrupt},
    scene::{content::Content, game::Game},
    session::{Launch, Library, MatchLog, Route, headless, quic::transport_of},
};

/// With the 7 s that it takes to notice, a script learns of a lost server within 15 s.
const HEADLESS_PATIENCE: Duration = Duration::from_secs(6);

impl Cli {
    pub(super) fn host(&self, game: &Game, host: &Host) -> Result<(), Failure> {
        self.play(game, &host.players, None, |library, mut applications| {
            for application in &mut applications {
                application.password = host.link.password();
            }
            let hosting =
                host.matches
                    .lobby(library, host.wait_for, self.show_hidden, &host.link)?;
            let mut launch = Launch::host(hosting, applications);
            let log = self.events.as_deref().map(MatchLog::for_server);
            (launch.log, launch.stay) = (log.transpose()?, host.link.stay);
            launch.record = host.link.replay_folder();
            launch.narrates = host.players.headless;
            Ok(launch)
        })
    }

    pub(super) fn join(&self, game: &Game, join: &Join) -> Result<(), Failure> {
        let dialler = transport_of(game).dialler(&join.address);
        let dialler =
            dialler.map_err(|error| Failure::usage(format!("ADDR cannot be joined: {error}")))?;
        if join.ticket().is_some() && !dialler.is_authenticated() {
            return Err(Failure::usage(
                "--ticket needs an invite, host:port#fingerprint: anyone could answer at a bare address and take it",
            ));
        }
        self.play(
            game,
            &join.players,
            Some(&join.address),
            |_, applications| {
                let applications = applications.into_iter().map(|one| join.complete(one));
                let mut launch = Launch::join(
                    Route::Dial(dialler, join.link.conditions()),
                    applications.collect(),
                );
                (launch.log, launch.stay) = (self.log()?, join.link.stay);
                launch.record = join.link.replay_folder();
                if join.players.headless {
                    launch.patience = HEADLESS_PATIENCE;
                }
                Ok(launch)
            },
        )
    }

    /// A window shows the `invite` that a client dials.
    fn play(
        &self,
        game: &Game,
        players: &Players,
        invite: Option<&str>,
        plan: impl FnOnce(&Library, Vec<Application>) -> Result<Launch, Failure>,
    ) -> Result<(), Failure> {
        let interrupt = Interrupt::watch();
        if players.headless {
            let library = Library::new(Content::open(game, self.data())?);
            let launch = plan(&library, players.applications("Player"))?;
            return headless::run(launch.start(&library)?, &interrupt);
        }
        #[cfg(feature = "client")]
        {
            let window = self.open_window(game, &self.title(game))?;
            let launch = plan(
                window.library(),
                players.applications(&window.player_name()),
            )?;
            window.launch(launch, invite.map(String::from))?;
            window.run(interrupt)
        }
        #[cfg(not(feature = "client"))]
        {
            _ = invite;
            Err(Failure::usage(
                "this build of the game has no window: add --headless",
            ))
        }
    }
}

impl Join {
    fn complete(&self, mut application: Application) -> Application {
        application.password = self.link.password();
        let application = application.with_token(self.ticket().unwrap_or_default());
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
