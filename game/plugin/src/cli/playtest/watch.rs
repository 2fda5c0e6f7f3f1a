//! Watching one match of a playtest, as a spectator of a server that opens no socket.

use std::thread;

use muster_world::{Application, OpenDoor, Status, Tick};

use super::PlaytestArgs;
use crate::{
    cli::Cli,
    process::{failure::Failure, interrupt::Interrupt},
    scene::{content::Content, game::Game},
    session::{Hosting, Launch, Library, Programme},
};

impl Cli {
    pub(super) fn watch(
        &self,
        game: &Game,
        args: &PlaytestArgs,
        number: u32,
    ) -> Result<(), Failure> {
        let interrupt = Interrupt::watch();
        let plan = |library: &Library| {
            let test = args.playtest(library)?;
            let (settings, plan) = test.replay(number)?;
            let hosting = Hosting {
                settings,
                authorizer: Some(OpenDoor.into()),
                ..Hosting::new(None, Programme::Matches(plan))
            };
            let mut launch = Launch::host(hosting, vec![Application::new("Watcher").spectating()]);
            launch.log = self.log()?;
            launch.cut_off = Some(Tick(test.tick_rate.ticks(test.cut_off)));
            Ok::<_, Failure>(launch)
        };
        if args.unattended {
            let library = Library::new(Content::open(game, self.data())?);
            let mut session = plan(&library)?.start(&library)?;
            while !session.is_over() && !interrupt.has_come() {
                let period = session.until_next_update();
                session.update(period);
                if session
                    .client()
                    .is_some_and(|it| *it.status() != Status::Joined)
                {
                    thread::sleep(period);
                }
            }
            return session.finish();
        }
        #[cfg(feature = "client")]
        {
            let title = format!(
                "{} - match {number} of seed {}",
                self.title(game),
                args.seed
            );
            let window = self.open_window(game, &title)?;
            window.launch(plan(window.library())?, None)?;
            window.run(interrupt)
        }
        #[cfg(not(feature = "client"))]
        Err(Failure::usage(
            "this build of the game has no window to watch in",
        ))
    }
}
