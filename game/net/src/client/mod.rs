//! The client's half of replication.

mod clock;
mod decoder;
mod revisions;
mod timeline;
mod window;

use std::collections::VecDeque;
use std::time::Duration;

use bytes::Bytes;

pub use clock::InputTicks;
pub use timeline::{EntityState, EntityView};

use crate::wire::input::{Acks, Frame, InputHeader, MAX_FRAMES};
use crate::wire::layout::Layout;
use crate::wire::snapshot::PartHeader;
use crate::wire::{self, DatagramError};
use crate::{EntityId, Epoch, MAX_LOCAL_SLOTS, NetTick, Schema, SchemaError, TickRate, ViewTime};
use clock::Clock;
use timeline::Timeline;

/// A part this much older than the newest is dropped, so its baseline need not be kept.
const LATE_MILLIS: u32 = 500;
/// How much earlier input each datagram repeats.
const REDUNDANCY_MILLIS: u32 = 125;

/// Why input was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SubmitError {
    /// The slot is not below [`MAX_LOCAL_SLOTS`].
    #[error("there is no local slot {0}; a connection has {MAX_LOCAL_SLOTS}")]
    UnknownSlot(u8),
    /// The words do not match the schema's input.
    #[error("the input has {found} words, but the schema has {expected} fields")]
    WordCount {
        /// The number of fields.
        expected: usize,
        /// The number of words.
        found: usize,
    },
    /// The last call of [`Replica::advance`] did not ask for this tick.
    #[error("no input is due for tick {}", .0.0)]
    NotDue(NetTick),
}

/// A client's copy of one match's entities, with its clock and its outgoing input.
///
/// Each frame: [`receive`](Self::receive) what has arrived, [`advance`](Self::advance) the clock,
/// [`submit`](Self::submit) input for the ticks that it gives, send the
/// [`datagram`](Self::datagram), and draw the [`entities`](Self::entities).
pub struct Replica {
    epoch: Epoch,
    rate: TickRate,
    layouts: Vec<Layout>,
    input_layout: Layout,
    timelines: Vec<Timeline>,
    acks: Acks,
    snapshots: u64,
    clock: Clock,
    /// Newest first.
    frames: VecDeque<Frame>,
    /// How many frames are due for input, and how many have not been sent.
    due: usize,
    unsent: usize,
    last_stamp: Option<u32>,
}

impl Replica {
    /// Starts with nothing. The arguments must be those of the server's
    /// [`Broadcaster`](crate::Broadcaster).
    pub fn new(schema: &Schema, epoch: Epoch, rate: TickRate) -> Result<Self, SchemaError> {
        schema.validate()?;
        Ok(Self {
            epoch,
            rate,
            layouts: Layout::of_kinds(schema),
            input_layout: Layout::new(&schema.input),
            timelines: Vec::new(),
            acks: Acks::default(),
            snapshots: 0,
            clock: Clock::new(rate),
            frames: VecDeque::new(),
            due: 0,
            unsent: 0,
            last_stamp: None,
        })
    }

    /// Takes in a datagram from the server. Errors are routine and need no action.
    pub fn receive(&mut self, datagram: &[u8]) -> Result<(), DatagramError> {
        let mut reader = wire::open(datagram, self.epoch)?;
        let header = PartHeader::read(&mut reader).ok_or(DatagramError::Malformed)?;
        let newest = self.clock.newest().unwrap_or(0);
        let oldest = newest.saturating_sub(self.rate.ticks_in(LATE_MILLIS));
        if header.tick < oldest || self.acks.contains(header.sequence) {
            return Err(DatagramError::Stale);
        }
        let first = header.sequence.saturating_sub(header.place);
        if !self.acks.has_before(first, header.builds_on) {
            return Err(DatagramError::Early);
        }
        let part = decoder::read(header, &self.layouts, &self.timelines, &mut reader)
            .ok_or(DatagramError::Malformed)?;
        let horizon = oldest.saturating_sub(self.rate.ticks_in(wire::HISTORY_MILLIS));
        part.apply(&self.layouts, &mut self.timelines, horizon);
        self.acks.insert(header.sequence);
        if self.clock.newest() < Some(header.tick) {
            self.snapshots += 1;
            self.clock.observe(header.tick, header.input_offset);
        }
        Ok(())
    }

    /// Moves the clock on, and gives the ticks to make input for and to predict.
    ///
    /// There are none until the server has answered a [`datagram`](Self::datagram). Ticks only
    /// ever rise, but after a stall some are skipped: one call gives at most 32.
    pub fn advance(&mut self, elapsed: Duration) -> InputTicks {
        let ticks = self.clock.advance(elapsed);
        let view = self.clock.view().unwrap_or_default();
        self.due = ticks.len();
        self.unsent = self.unsent.saturating_add(self.due);
        for NetTick(tick) in ticks.clone() {
            let slots = Default::default();
            self.frames.push_front(Frame { tick, view, slots });
        }
        self.frames.truncate(MAX_FRAMES);
        ticks
    }

    /// Sets a local player's input for a tick that [`advance`](Self::advance) has just given.
    /// The current view time goes with it.
    pub fn submit(&mut self, slot: u8, tick: NetTick, words: &[u32]) -> Result<(), SubmitError> {
        let (expected, found) = (self.input_layout.len(), words.len());
        if expected != found {
            return Err(SubmitError::WordCount { expected, found });
        }
        let mut due = self.frames.iter_mut().take(self.due);
        let frame = due.find(|frame| frame.tick == tick.0);
        let slots = &mut frame.ok_or(SubmitError::NotDue(tick))?.slots;
        let place = slots.get_mut(usize::from(slot));
        let place = place.ok_or(SubmitError::UnknownSlot(slot))?;
        self.input_layout.trim(place.insert(words.into()));
        Ok(())
    }

    /// The datagram to send now, if one is due: about one a tick. Call it every frame from the
    /// start, with or without input, since it also carries acknowledgements and sets the clock.
    pub fn datagram(&mut self) -> Option<Bytes> {
        let stamp = self.clock.stamp();
        // A tick without a datagram would look to the server like a loss, and raise the lead.
        let is_recent = |last: u32| stamp.wrapping_sub(last) < wire::STAMP_STEPS;
        if self.unsent == 0 && self.last_stamp.is_some_and(is_recent) {
            return None;
        }
        self.last_stamp = Some(stamp);
        let repeats = self.rate.ticks_in(REDUNDANCY_MILLIS) as usize;
        let count = std::mem::take(&mut self.unsent).saturating_add(repeats);
        let frames = self.frames.iter().take(count);
        let frames = frames.filter(|frame| frame.slots.iter().any(Option::is_some));
        let acks = self.acks;
        let header = InputHeader { acks, stamp };
        Some(wire::input::write(
            self.epoch,
            &header,
            &self.input_layout,
            frames,
        ))
    }

    /// The last tick that [`advance`](Self::advance) gave.
    pub fn input_tick(&self) -> Option<NetTick> {
        self.clock.input_tick().map(NetTick)
    }

    /// How far the clock is from that tick to the next, from 0 to 1: the blend between the last
    /// two predicted states.
    pub fn input_fraction(&self) -> f32 {
        self.clock.input_fraction()
    }

    /// The moment to show. It never goes back and never passes the newest snapshot.
    pub fn view_time(&self) -> Option<ViewTime> {
        self.clock.view()
    }

    /// The newest tick of which any part has arrived.
    pub fn newest_tick(&self) -> Option<NetTick> {
        self.clock.newest().map(NetTick)
    }

    /// How many snapshots have arrived, not counting any that a later one overtook.
    pub fn snapshots_received(&self) -> u64 {
        self.snapshots
    }

    /// The entities that existed at the view time, in order of index.
    pub fn entities(&self) -> impl Iterator<Item = EntityView<'_>> {
        let (view, coast) = (self.view_time(), self.clock.coast());
        self.timelines
            .iter()
            .filter_map(move |line| line.view(view?, coast))
    }

    /// The entities that existed on a tick shortly before the view time, in order of index.
    pub fn entities_at(&self, tick: NetTick) -> impl Iterator<Item = EntityView<'_>> {
        let lines = self.timelines.iter();
        lines.filter_map(move |line| line.view(tick.into(), 0.0))
    }

    /// One entity at the view time.
    pub fn entity(&self, id: EntityId) -> Option<EntityView<'_>> {
        let line = self.timelines.get(usize::from(id.index))?;
        line.view(self.view_time()?, self.clock.coast())
            .filter(|view| view.id == id)
    }

    /// The newest word from the server on every entity that still exists, in order of index.
    pub fn newest_entities(&self) -> impl Iterator<Item = EntityState<'_>> {
        self.timelines.iter().filter_map(Timeline::newest)
    }

    /// The newest word from the server on one entity, to check a prediction against.
    pub fn newest(&self, id: EntityId) -> Option<EntityState<'_>> {
        let line = self.timelines.get(usize::from(id.index))?;
        line.newest().filter(|state| state.id == id)
    }
}
