//! One playtest or search, on threads of its own.

use std::{
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
};

use fyrox::{
    core::{Uuid, pool::Handle},
    scene::node::Node,
};
use fyrox_muster::{
    check::Survey,
    playtest::{Batch, Playtest, Progress, Report},
    rules::ChosenRules,
};

use super::{Options, heat::Floor, history::Edition};
use crate::words;

/// What is played.
#[derive(Clone)]
pub(super) struct Subject {
    pub survey: Arc<Survey>,
    pub edition: Edition,
    pub options: Options,
    pub rules: ChosenRules,
    pub idle_objectives: Vec<Handle<Node>>,
}

/// A playtest that has finished at least one match.
pub(super) struct Outcome {
    pub subject: Subject,
    pub report: Report,
    pub floor: Floor,
    /// `None` while it is being played on.
    pub batch: Option<Batch>,
}

/// What a run is to do with its batch.
#[derive(Clone, Copy, PartialEq)]
enum Task {
    Play,
    Settle,
}

struct Shared {
    done: AtomicU32,
    matches: AtomicU32,
    is_stopped: AtomicBool,
}

impl Shared {
    fn note(&self, progress: Progress) -> ControlFlow<()> {
        self.done.store(progress.done, Relaxed);
        self.matches.store(progress.matches, Relaxed);
        match self.is_stopped.load(Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

type OnProgress<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Dropping it stops it, and waits for its threads.
pub(super) struct Run<T = Outcome> {
    pub tab: Uuid,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<Result<T, String>>>,
}

impl Run {
    pub fn start(tab: Uuid, test: Playtest, subject: Subject) -> Result<Self, String> {
        let matches = subject.options.matches.into();
        Self::spawn(tab, [0, matches], |progress| {
            play(Batch::new(test), Task::Play, subject, progress)
        })
    }

    /// Plays on until what `outcome` suspects is settled.
    pub fn settle(tab: Uuid, outcome: &mut Outcome) -> Result<Self, String> {
        let batch = outcome
            .batch
            .take()
            .ok_or("Run the playtest again first.")?;
        let (done, more) = (outcome.report.matches, outcome.report.matches_to_settle());
        let progress = [done, done + more.unwrap_or(0)];
        let subject = outcome.subject.clone();
        Self::spawn(tab, progress, |progress| {
            play(batch, Task::Settle, subject, progress)
        })
    }
}

impl<T> Run<T> {
    /// Does `work`, which has played so many of its matches already.
    pub fn spawn(
        tab: Uuid,
        [done, matches]: [u32; 2],
        work: impl FnOnce(OnProgress<'_>) -> Result<T, String> + Send + 'static,
    ) -> Result<Self, String>
    where
        T: Send + 'static,
    {
        let shared = Arc::new(Shared {
            done: done.into(),
            matches: matches.into(),
            is_stopped: false.into(),
        });
        let thread = thread::Builder::new().name("muster-playtest".into());
        let thread = thread.spawn({
            let shared = shared.clone();
            move || work(&mut |progress| shared.note(progress))
        });
        let thread = thread.map_err(|error| format!("The playtest cannot start: {error}."))?;
        Ok(Self {
            tab,
            shared,
            thread: Some(thread),
        })
    }

    /// How many matches are over, and of how many.
    pub fn progress(&self) -> [u32; 2] {
        [&self.shared.done, &self.shared.matches].map(|it| it.load(Relaxed))
    }

    pub fn stop(&self) {
        self.shared.is_stopped.store(true, Relaxed);
    }

    /// What came of it, once.
    pub fn finish(&mut self) -> Option<Result<T, String>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        let crashed = |_| Err("The playtest crashed. The terminal says why.".into());
        Some(thread.join().unwrap_or_else(crashed))
    }
}

impl<T> Drop for Run<T> {
    fn drop(&mut self) {
        self.stop();
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

fn play(
    mut batch: Batch,
    task: Task,
    subject: Subject,
    progress: OnProgress<'_>,
) -> Result<Outcome, String> {
    let report = match task {
        Task::Play => batch.play(None, progress),
        Task::Settle => batch.settle(None, progress),
    };
    let report = report.map_err(|error| words::sentence(&error.to_string()))?;
    match (report.matches, report.failures.first()) {
        (0, Some(failure)) => Err(words::sentence(&failure.to_string())),
        (0, None) => Err("Stopped before any match was over.".into()),
        _ => Ok(Outcome {
            floor: Floor::new(&report, &subject.survey),
            subject,
            report,
            batch: Some(batch),
        }),
    }
}
