//! Times a server's tick, and the stages that its `tracing` spans mark.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use cpu_time::ThreadTime;
use tracing::{Event, Metadata, Subscriber, span};

use crate::{
    HEAP, Outcome,
    fight::{Fight, WARM_UP},
    timing::{Quickest, REPEATS},
};

/// What a server costs without sockets.
#[derive(Clone, Default)]
pub struct TickCost {
    pub whole: Quickest,
    /// In the order in which they run.
    pub stages: Vec<(&'static str, Quickest)>,
    /// The heap that the server holds at the end, its map aside.
    pub bytes: usize,
}

pub fn measure(fight: &Fight) -> Outcome<TickCost> {
    let mut cost = TickCost::default();
    for _ in 0..REPEATS {
        let watch = Stopwatch::default();
        let mut whole = Vec::with_capacity(fight.tape.len());
        let mut laps = Vec::new();
        let mut host = fight.host()?;
        tracing::subscriber::with_default(watch.clone(), || -> Outcome {
            for events in &fight.tape {
                let (events, began) = (events.clone(), ThreadTime::now());
                host.tick(events)?;
                whole.push(began.elapsed());
                let take = |stage: &mut Stage| std::mem::take(&mut stage.spent);
                laps.push(watch.stages().iter_mut().map(take).collect::<Vec<_>>());
            }
            Ok(())
        })?;
        fight.verify(&host)?;
        let held = HEAP.allocated();
        drop(host);
        cost.bytes = held.saturating_sub(HEAP.allocated());
        cost.whole.add(whole.into_iter().skip(WARM_UP));
        for (place, stage) in watch.stages().iter().enumerate() {
            if cost.stages.len() == place {
                cost.stages.push((stage.name, Quickest::default()));
            }
            let times = laps.iter().skip(WARM_UP);
            let times = times.map(|lap| lap.get(place).copied().unwrap_or_default());
            cost.stages[place].1.add(times);
        }
    }
    Ok(cost)
}

/// What `work` gives, and the time that it spent in each stage.
pub fn time_stages<T>(work: impl FnOnce() -> T) -> (T, Vec<(&'static str, Duration)>) {
    let watch = Stopwatch::default();
    let outcome = tracing::subscriber::with_default(watch.clone(), work);
    let stages = watch.stages();
    (
        outcome,
        stages.iter().map(|it| (it.name, it.spent)).collect(),
    )
}

struct Stage {
    name: &'static str,
    /// The thread's clock when the span was entered.
    entered: Duration,
    spent: Duration,
}

/// Adds up the thread's CPU time in spans of each name. A span's id is its stage's place, from 1.
#[derive(Clone, Default)]
struct Stopwatch(Arc<Mutex<Vec<Stage>>>);

impl Stopwatch {
    fn stages(&self) -> MutexGuard<'_, Vec<Stage>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Subscriber for Stopwatch {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.is_span() && metadata.target().starts_with("muster_world")
    }

    fn new_span(&self, span: &span::Attributes<'_>) -> span::Id {
        let (mut stages, name) = (self.stages(), span.metadata().name());
        let known = stages.iter().position(|stage| stage.name == name);
        let place = known.unwrap_or_else(|| {
            stages.push(Stage {
                name,
                entered: Duration::ZERO,
                spent: Duration::ZERO,
            });
            stages.len() - 1
        });
        span::Id::from_u64(place as u64 + 1)
    }

    fn enter(&self, span: &span::Id) {
        self.stages()[span.into_u64() as usize - 1].entered = ThreadTime::now().as_duration();
    }

    fn exit(&self, span: &span::Id) {
        let stage = &mut self.stages()[span.into_u64() as usize - 1];
        stage.spent += ThreadTime::now().as_duration() - stage.entered;
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}

    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}

    fn event(&self, _: &Event<'_>) {}
}
