//! The server's replays, which have all of each match.

use muster_rules::match_state::Phase;

use super::{Opening, Server};
use crate::{
    Event, EventKind, Recipients, ReplayChunk,
    replay::{ActorEncoder, Recorder},
};

/// A server that waits for people records a frame all the same once it has this many events.
const MAX_WAITING_EVENTS: usize = 1000;

#[derive(Default)]
pub(super) struct Recording {
    recorder: Option<Recorder>,
    /// The last chunks of matches that are over.
    finished: Vec<ReplayChunk>,
}

impl Server {
    /// Takes the bytes of replays that have been made since the last call, if the settings ask to
    /// [`record`](crate::ServerSettings::record).
    pub fn take_recording(&mut self) -> Vec<ReplayChunk> {
        let mut chunks = std::mem::take(&mut self.recording.finished);
        chunks.extend(
            self.recording
                .recorder
                .iter_mut()
                .flat_map(Recorder::take_chunks),
        );
        chunks
    }

    /// Makes a chunk of the ticks since the last.
    pub(crate) fn flush_recording(&mut self) {
        self.recording.recorder.iter_mut().for_each(Recorder::flush);
    }

    pub(super) fn begin_replay(&mut self) {
        let is_wanted = self.settings.record && !self.place.is_lobby;
        self.recording.recorder = is_wanted.then(|| Recorder::new(&self.registry));
    }

    pub(super) fn record_event(&mut self, event: &Event, to: Recipients) {
        let is_wanted = self.settings.record_explanations
            || !matches!(event.kind, EventKind::SpawnExplained(_));
        if let Some(recorder) = self.recording.recorder.as_mut().filter(|_| is_wanted) {
            recorder.tell(event, to);
        }
    }

    /// Records the tick that has just been simulated, unless the server stands empty.
    pub(super) fn record_tick(&mut self) {
        let Some(recorder) = &mut self.recording.recorder else {
            return;
        };
        let world = &self.place.game.authority.world;
        let is_empty = matches!(self.plan.opening, Opening::WaitFor(1..))
            && world.state.phase() == Phase::Waiting
            && world.players().iter().all(|player| player.is_bot);
        if is_empty && recorder.waiting_events() < MAX_WAITING_EVENTS {
            return recorder.flush();
        }
        let list = |frame: &mut ActorEncoder| {
            for (actor, words) in self.place.stored.of(world) {
                frame.add(actor.id, actor.prefab, words, &actor.collections());
            }
        };
        tracing::trace_span!("replay").in_scope(|| recorder.record(world, list));
    }

    pub(super) fn end_replay(&mut self) {
        if let Some(recorder) = self.recording.recorder.take() {
            let chunks = recorder.finish(self.world().game_state());
            self.recording.finished.extend(chunks);
        }
    }
}
