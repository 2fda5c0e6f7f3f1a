//! A client's replays, which have what it was sent: whole matches, and the last few seconds.

use std::collections::VecDeque;

use muster_net::NetTick;
use muster_rules::time::Tick;

use super::{Client, mirror::Mirror};
use crate::{
    ActorId, PrefabId, Recipients, Replay, ReplayChunk,
    actor::{Header, Instance},
    replay::{self, ActorEncoder, Recorder},
};

/// After a longer frame than this, the snapshots from its start are no longer to be had.
const MAX_CATCH_UP_SECONDS: f32 = 1.5;
/// The most that [`Client::keep_recent`] keeps.
const MAX_RECENT_SECONDS: f32 = 60.0;

#[derive(Default)]
pub(super) struct Recording {
    is_on: bool,
    recent_seconds: f32,
    recorder: Option<Recorder>,
    /// How many of the client's events the recorder has been told.
    pub told: usize,
    chunks: Vec<ReplayChunk>,
    /// The present replay's header, and its last segments, each with the tick on which it was last added to.
    header: Vec<u8>,
    recent: VecDeque<(Tick, Vec<u8>)>,
}

impl Client {
    /// Starts or stops making a replay of each match, from what this machine is sent.
    pub fn set_recording(&mut self, is_on: bool) {
        if self.recording.is_on != is_on {
            self.end_replay();
            self.recording.is_on = is_on;
        }
    }

    /// Takes the bytes of replays that have been made since the last call.
    pub fn take_recording(&mut self) -> Vec<ReplayChunk> {
        std::mem::take(&mut self.recording.chunks)
    }

    /// Keeps the last `seconds` of the match from now on, up to a minute, for
    /// [`recent_replay`](Self::recent_replay). With 0 it keeps none.
    pub fn keep_recent(&mut self, seconds: f32) {
        self.recording.recent_seconds = if seconds > 0.0 {
            seconds.min(MAX_RECENT_SECONDS)
        } else {
            0.0
        };
    }

    /// What has been [kept](Self::keep_recent) of this match, up to the tick that is shown. It may
    /// begin up to 5 s earlier than was asked for.
    pub fn recent_replay(&mut self) -> Option<Replay> {
        self.flush_recording();
        let Recording { header, recent, .. } = &self.recording;
        recent.front()?;
        let segments = recent.iter().map(|(_, bytes)| bytes.as_slice());
        let parts = [header.as_slice()].into_iter().chain(segments);
        Replay::read(Vec::from_iter(parts.chain([&replay::END[..]])).concat()).ok()
    }

    /// Makes a chunk of the ticks since the last.
    pub(crate) fn flush_recording(&mut self) {
        self.recording.recorder.iter_mut().for_each(Recorder::flush);
        self.collect_chunks();
    }

    /// Tells the recorder the events that it has not had. It begins with the first of a match.
    pub(super) fn record_events(&mut self) {
        let is_in_match = self.replaying.is_none() && self.destination().is_some();
        let Recording {
            is_on,
            recent_seconds,
            recorder,
            told,
            ..
        } = &mut self.recording;
        let news = self.events.iter().skip(*told);
        *told = self.events.len();
        if is_in_match && (*is_on || *recent_seconds > 0.0) {
            let recorder = recorder.get_or_insert_with(|| Recorder::new(&self.registry));
            news.for_each(|event| recorder.tell(event, Recipients::All));
        } else if recorder.is_some() {
            self.end_replay();
        }
    }

    /// Releases the news tick by tick up to `shown`, and records each tick as the snapshots have it.
    pub(super) fn record_until(&mut self, shown: Tick) {
        self.record_events();
        let Some((recorder, mirror)) = self.recording.recorder.as_ref().zip(self.mirror()) else {
            return;
        };
        let oldest = (shown.0).saturating_sub(mirror.world.now.rate.ticks(MAX_CATCH_UP_SECONDS));
        let next = recorder.last_tick().map_or(shown, |last| last.plus(1));
        for tick in (next.0.max(oldest)..=shown.0).map(Tick) {
            if let Some(visit) = &mut self.visit {
                visit.release(tick, &mut self.events);
            }
            self.record_events();
            let mirror = self.visit.as_mut().and_then(|visit| visit.mirror.as_mut());
            if let Some((recorder, mirror)) = self.recording.recorder.as_mut().zip(mirror) {
                mirror.world.now.tick = tick;
                recorder.recorded_by = self.locals.values().filter_map(|it| it.player).collect();
                recorder.record(&mirror.world, |frame| mirror.list_actors(frame));
            }
        }
        self.collect_chunks();
    }

    pub(super) fn end_replay(&mut self) {
        let recorder = self.recording.recorder.take();
        if let Some((recorder, state)) = recorder.zip(self.game_state()) {
            let chunks = recorder.finish(state);
            if self.recording.is_on {
                self.recording.chunks.extend(chunks);
            }
        }
        self.recording.recent.clear();
    }

    fn collect_chunks(&mut self) {
        let Some(now) = self.mirror().map(|mirror| mirror.world.now) else {
            return;
        };
        let it = &mut self.recording;
        for chunk in it.recorder.iter_mut().flat_map(Recorder::take_chunks) {
            if chunk.begins.is_some() {
                it.header.clone_from(&chunk.bytes);
            } else if replay::is_keyframe(&chunk.bytes) {
                it.recent.push_back((now.tick, chunk.bytes.clone()));
            } else if let Some((until, segment)) = it.recent.back_mut() {
                *until = now.tick;
                segment.extend(&chunk.bytes);
            }
            it.chunks.extend(it.is_on.then_some(chunk));
        }
        let kept = now.rate.ticks(it.recent_seconds);
        while it.recent.len() > 1 && now.tick.since(it.recent[0].0) > kept {
            it.recent.pop_front();
        }
    }
}

impl Mirror {
    /// The actors on the world's tick, with none of this machine's predictions.
    fn list_actors(&self, frame: &mut ActorEncoder) {
        let (tick, mut between) = (self.world.now.tick, Vec::new());
        for view in self.replica.entities_at(NetTick(tick.0)) {
            let (id, kind) = (ActorId::of_entity(view.id), PrefabId(view.kind));
            match self.world.prefabs.get(kind.index()) {
                // The snapshot of this tick was lost.
                Some(prefab) if view.blend > 0.0 => {
                    let mut actor = Instance::new(id, kind, prefab, Header::default(), tick);
                    actor.load_between(view.from, view.to, view.blend);
                    between.clear();
                    actor.store(&mut between);
                    frame.add(id, kind, &between, view.collections);
                }
                _ => frame.add(id, kind, view.from, view.collections),
            }
        }
    }
}
