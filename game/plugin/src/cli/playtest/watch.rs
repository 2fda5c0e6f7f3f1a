//! Watching one match of a playtest, as a spectator of a server that opens no socket.

use std::thread;

use muster_world::{Application, OpenDoor, Status, Tick};

use super::PlaytestArgs;
use crate::{
    cli::Cli,
    client::Window,
    process::{failure::Failure, interrupt::Interrupt},
    scene::{content::Content, game::Game},
    session::{Hosting, Library, Programme, Session},
};

impl Cli {
    pub(super) fn watch(
        &self,
        game: &Game,
        args: &PlaytestArgs,
        number: u32,
    ) -> Result<(), Failure> {
        let interrupt = Interrupt::watch();
        let start = |library: &Library| {
            let test = args.playtest(library)?;
            let (settings, plan) = test.replay(number)?;
            let hosting = Hosting {
                settings,
                authorizer: Some(OpenDoor.into()),
                ..Hosting::new(None, Programme::Matches(plan))
            };
            let mut session = Session::host(library, hosting, self.log()?)?;
            session.cut_off_at(Tick(test.tick_rate.ticks(test.cut_off)));
            session.seat(library, vec![Application::new("Watcher").spectating()]);
            Ok::<_, Failure>(session)
        };
        if args.unattended {
            let mut session = start(&Library::new(Content::open(game, self.data())?))?;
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
        let title = format!("{} - match {number} of seed {}", game.title(), args.seed);
        let window = Window::titled(game, &title, &self.data(), self.window)?;
        let session = start(window.library())?;
        window.run(session, interrupt)
    }
}
