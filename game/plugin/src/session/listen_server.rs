//! The server of a session with a window, on a thread of its own.
//!
//! A window's thread stops whenever the system likes: on Windows, for as long as the window is
//! dragged. The match must go on for everyone else.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use fyrox::core::parking_lot::Mutex;
use muster_world::{GameState, Server};

use super::{Launch, Library, Runner, custom_list::CustomList, launch::Side};
use crate::process::failure::Failure;

/// A game's hooks get as much as they have on a main thread.
const STACK_BYTES: usize = 8 << 20;

type Job = Box<dyn FnOnce(&mut Worker) + Send>;

/// What the server's thread shows of its lobby.
#[derive(Clone, Default)]
pub(crate) struct HostedLobby {
    /// It has the host's choices before the host's own client does. `None` during a match.
    pub state: Option<Arc<GameState>>,
    /// Why each of some custom games is not listed.
    pub problems: Vec<String>,
}

pub(crate) struct ListenServer {
    pub handle: ServerHandle,
    /// `None` if it does not listen.
    pub invite: Option<String>,
    thread: JoinHandle<Result<(), Failure>>,
}

/// Calls a [`ListenServer`] from another thread.
#[derive(Clone)]
pub(crate) struct ServerHandle {
    /// `None` ends the session.
    jobs: Sender<Option<Job>>,
    lobby: Arc<Mutex<HostedLobby>>,
}

struct Worker {
    runner: Runner,
    library: Library,
    custom_list: CustomList,
    lobby: Arc<Mutex<HostedLobby>>,
    /// `None` until it keeps its own time.
    last_update: Option<Instant>,
}

impl Launch {
    /// Starts the server, if this machine hosts, and gives what is left for the window's thread to start.
    pub fn start_server(
        mut self,
        library: &Library,
    ) -> Result<(Option<ListenServer>, Self), Failure> {
        let Side::Host(hosting) = &mut self.side else {
            return Ok((None, self));
        };
        let players = std::mem::take(&mut self.players);
        hosting.name = players.first().map(|host| host.name.clone());
        let (jobs, inbox) = mpsc::channel();
        let (report, started) = mpsc::channel();
        let lobby = Arc::<Mutex<HostedLobby>>::default();
        let (library, shown) = (library.clone(), lobby.clone());
        let serve = move || {
            let runner = self.start(&library)?;
            let opened = runner.local_route().map(|route| (route, runner.invite()));
            let worker = Worker {
                runner,
                library,
                custom_list: CustomList::default(),
                lobby: shown,
                last_update: None,
            };
            worker.publish();
            _ = report.send(opened);
            worker.run(&inbox)
        };
        let thread = thread::Builder::new().name("muster-host".into());
        let thread = thread.stack_size(STACK_BYTES).spawn(serve)?;
        let Ok(Some((route, invite))) = started.recv() else {
            return Err(join(thread).err().unwrap_or(Failure::failed("")));
        };
        Ok((
            Some(ListenServer {
                handle: ServerHandle { jobs, lobby },
                invite,
                thread,
            }),
            Self::join(route, players),
        ))
    }
}

impl ListenServer {
    /// Ends the session for everyone, and waits a moment for the last messages to get out.
    pub fn finish(self) -> Result<(), Failure> {
        _ = self.handle.jobs.send(None);
        join(self.thread)
    }
}

impl ServerHandle {
    /// Runs one tick, while the host's own players are at the door. A slow first frame must not
    /// run the match on without them.
    pub fn step(&self) {
        self.ask(|worker| worker.runner.update(worker.runner.until_next_update()));
    }

    /// From now on it ticks by the clock.
    pub fn release(&self) {
        self.ask(|worker| _ = worker.last_update.get_or_insert_with(Instant::now));
    }

    /// Calls the server between two ticks, and waits for the answer. `None` once it has ended.
    pub fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(&mut Server) -> T + Send + 'static,
    ) -> Option<T> {
        self.ask(|worker| worker.runner.server_mut().map(call))?
    }

    /// Lists the custom games as their folder has them now, and not a second from now.
    pub fn reload_custom_games(&self) {
        self.ask(|worker| worker.follow_custom_games(f32::INFINITY));
    }

    pub fn lobby(&self) -> HostedLobby {
        self.lobby.lock().clone()
    }

    fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Worker) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        let job = move |worker: &mut Worker| {
            let outcome = job(worker);
            worker.publish();
            _ = reply.send(outcome);
        };
        self.jobs.send(Some(Box::new(job))).ok()?;
        answer.recv().ok()
    }
}

fn join(thread: JoinHandle<Result<(), Failure>>) -> Result<(), Failure> {
    thread
        .join()
        .unwrap_or_else(|_| Err(Failure::failed("the server crashed")))
}

impl Worker {
    fn run(mut self, jobs: &Receiver<Option<Job>>) -> Result<(), Failure> {
        while !self.runner.is_over() {
            let due = |last: Instant| {
                self.runner
                    .until_next_update()
                    .saturating_sub(last.elapsed())
            };
            match jobs.recv_timeout(self.last_update.map_or(Duration::MAX, due)) {
                Ok(Some(job)) => job(&mut self),
                Err(RecvTimeoutError::Timeout) => {}
                Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
            }
            if let Some(last) = &mut self.last_update {
                let now = Instant::now();
                let elapsed = now - std::mem::replace(last, now);
                self.runner.update(elapsed);
                self.follow_custom_games(elapsed.as_secs_f32());
                self.publish();
            }
        }
        self.runner.finish()
    }

    fn follow_custom_games(&mut self, dt: f32) {
        let games = self.library.content().custom_games();
        if let Some((games, server)) = games.zip(self.runner.server_mut()) {
            self.custom_list.follow(games, server, dt);
        }
    }

    fn publish(&self) {
        let state = self
            .runner
            .server()
            .map(|server| server.world().game_state());
        let state = state.filter(|state| state.lobby().is_some());
        let mut lobby = self.lobby.lock();
        if lobby.state.as_deref() != state {
            lobby.state = state.cloned().map(Arc::new);
        }
        lobby.problems.clone_from(&self.custom_list.problems);
    }
}
