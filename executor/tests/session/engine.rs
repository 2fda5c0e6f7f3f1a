//! A game's own executor, with no window, on a thread of its own.

use std::{
    fmt,
    sync::mpsc::{self, Receiver, Sender, TryRecvError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use fyrox::{
    core::log::Log,
    engine::executor::Executor,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
};
use fyrox_muster::{
    Muster,
    client::{HostOptions, Session, SessionAccess, SessionStatus},
    prelude::*,
};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data");

/// `None` once the plugin has been taken away.
type Job = Box<dyn FnOnce(&mut Option<Muster>, &mut PluginContext) + Send>;

/// Stands for the game's own plugin, and passes the engine's calls on to Muster.
#[derive(Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
struct Own {
    #[visit(skip)]
    muster: Option<Muster>,
    #[visit(skip)]
    jobs: Receiver<Job>,
}

impl fmt::Debug for Own {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.muster.fmt(f)
    }
}

impl Plugin for Own {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        self.muster.as_ref().unwrap().register(ctx)
    }

    fn init(&mut self, scene: Option<&str>, ctx: PluginContext) -> GameResult {
        self.muster.as_mut().unwrap().init(scene, ctx)
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if let Some(muster) = &mut self.muster {
            muster.update(ctx).unwrap();
        }
        match self.jobs.try_recv() {
            Ok(job) => job(&mut self.muster, ctx),
            Err(TryRecvError::Disconnected) => ctx.loop_controller.exit(),
            Err(TryRecvError::Empty) => {}
        }
        Ok(())
    }
}

pub struct Engine {
    pub session: Session,
    jobs: Option<Sender<Job>>,
    thread: Option<JoinHandle<()>>,
}

impl Engine {
    /// Updates this many times a second.
    pub fn start(rate: f32) -> Self {
        Self::with_data(rate, DATA)
    }

    pub fn with_data(rate: f32, data: &'static str) -> Self {
        Self::with(rate, move |muster| muster.with_data_folder(data))
    }

    pub fn with(rate: f32, set_up: impl FnOnce(Muster) -> Muster + Send + 'static) -> Self {
        Log::enable_writing_to_stdout(false);
        let (jobs, inbox) = mpsc::channel::<Job>();
        let thread = thread::spawn(move || {
            let game = sumo::add_to(arena::game())
                .first_map("ring")
                .transport(crate::tcp::Tcp);
            let mut executor = Executor::new(None);
            executor.set_resource_hot_reloading_enabled(false);
            executor.set_desired_update_rate(rate);
            executor.add_plugin(Own {
                muster: Some(set_up(Muster::new(game))),
                jobs: inbox,
            });
            executor.run();
        });
        let session = call(&jobs, |_, ctx| ctx.session().unwrap());
        Self {
            session,
            jobs: Some(jobs),
            thread: Some(thread),
        }
    }

    /// One that hosts a lobby on loopback.
    pub fn host(rate: f32) -> Self {
        let (engine, mut options) = (Self::start(rate), HostOptions::default());
        options.bind = "127.0.0.1:0".parse().ok();
        engine.session.host(options).unwrap();
        engine.arrives(SessionStatus::Lobby);
        engine
    }

    /// One that has joined this one's lobby.
    pub fn guest(&self, rate: f32) -> Self {
        let guest = Self::start(rate);
        guest.session.join(self.session.invite().unwrap()).unwrap();
        guest.arrives(SessionStatus::Lobby);
        guest
    }

    /// Runs `job` in the game's own `update`, after Muster's.
    pub fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Option<Muster>, &mut PluginContext) -> T + Send + 'static,
    ) -> T {
        call(self.jobs.as_ref().unwrap(), job)
    }

    #[track_caller]
    pub fn arrives(&self, status: SessionStatus) {
        until(&self.session, |session| session.status() == status);
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.jobs = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn call<T: Send + 'static>(
    jobs: &Sender<Job>,
    job: impl FnOnce(&mut Option<Muster>, &mut PluginContext) -> T + Send + 'static,
) -> T {
    let (reply, answer) = mpsc::channel();
    jobs.send(Box::new(move |muster, ctx| {
        _ = reply.send(job(muster, ctx))
    }))
    .unwrap();
    answer.recv().unwrap()
}

/// Only a hang takes two minutes, however busy the machine is.
#[track_caller]
pub fn until(session: &Session, mut test: impl FnMut(&Session) -> bool) {
    let start = Instant::now();
    while !test(session) {
        assert!(
            start.elapsed().as_secs() < 120,
            "gave up at {session:?}, {:?}",
            session.ending()
        );
        thread::sleep(Duration::from_millis(5));
    }
}
