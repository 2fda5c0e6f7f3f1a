//! One playtest, on threads of its own.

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
    playtest::{Playtest, Report},
    rules::ChosenRules,
};

use super::{Options, heat::Floor, history::Edition};
use crate::words;

/// What is played.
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
}

#[derive(Default)]
struct Shared {
    done: AtomicU32,
    is_stopped: AtomicBool,
}

/// Dropping it stops it, and waits for its threads.
pub(super) struct Run {
    pub tab: Uuid,
    pub matches: u16,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<Result<Outcome, String>>>,
}

impl Run {
    pub fn start(tab: Uuid, test: Playtest, subject: Subject) -> Result<Self, String> {
        let (shared, matches) = (Arc::<Shared>::default(), subject.options.matches);
        let thread = thread::Builder::new().name("muster-playtest".into());
        let thread = thread.spawn({
            let shared = shared.clone();
            move || play(&test, subject, &shared)
        });
        let thread = thread.map_err(|error| format!("The playtest cannot start: {error}."))?;
        Ok(Self {
            tab,
            matches,
            shared,
            thread: Some(thread),
        })
    }

    pub fn done(&self) -> u32 {
        self.shared.done.load(Relaxed)
    }

    pub fn stop(&self) {
        self.shared.is_stopped.store(true, Relaxed);
    }

    /// What came of it, once.
    pub fn finish(&mut self) -> Option<Result<Outcome, String>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        let crashed = |_| Err("The playtest crashed. The terminal says why.".into());
        Some(thread.join().unwrap_or_else(crashed))
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.stop();
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

fn play(test: &Playtest, subject: Subject, shared: &Shared) -> Result<Outcome, String> {
    let report = test.run(|progress| {
        shared.done.store(progress.done, Relaxed);
        match shared.is_stopped.load(Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    let report = report.map_err(|error| words::sentence(&error.to_string()))?;
    match (report.matches, report.failures.first()) {
        (0, Some(failure)) => Err(words::sentence(&failure.to_string())),
        (0, None) => Err("Stopped before any match was over.".into()),
        _ => Ok(Outcome {
            floor: Floor::new(&report, &subject.survey),
            subject,
            report,
        }),
    }
}
