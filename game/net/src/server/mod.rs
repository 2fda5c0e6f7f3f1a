//! The server's half of replication.

mod delivery;
mod encoder;
mod entities;
mod inputs;
mod knowledge;
mod outbox;
mod run;
mod views;

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use bytes::Bytes;

pub use entities::{Entity, RecordError, Recorder};
pub use inputs::Input;

use crate::wire::layout::Layout;
use crate::wire::snapshot::PartHeader;
use crate::wire::{self, DatagramError};
use crate::{
    ConnectionId, EntityId, Epoch, MIN_DATAGRAM_SIZE, NetTick, Schema, SchemaError, TickRate,
};
use encoder::Encoder;
use entities::Entities;
use inputs::Inputs;
use knowledge::Knowledge;
use outbox::Outbox;
use run::Run;

/// What one client may see, and how much it may be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SendOptions {
    /// Bit `n` is set if the client has a player on team `n`. None by default.
    pub teams: u32,
    /// The most bytes in one snapshot, though one entity is always sent, however large. The
    /// default, 4,400, is about 2 Mbit/s at 60 ticks. Keep it under QUIC's buffer of 8 KiB.
    pub budget: usize,
    /// The transport's `max_datagram_size`. The default and the least is [`MIN_DATAGRAM_SIZE`].
    pub datagram_size: usize,
    /// Whether up to four snapshots in a row may build on each other while the link loses nothing.
    /// That saves a third of the bytes, and a first loss then voids up to three more. On by default.
    pub runs: bool,
}

impl Default for SendOptions {
    fn default() -> Self {
        Self {
            teams: 0,
            budget: 4 * MIN_DATAGRAM_SIZE,
            datagram_size: MIN_DATAGRAM_SIZE,
            runs: true,
        }
    }
}

#[derive(Default)]
struct Client {
    knowledge: Knowledge,
    inputs: Inputs,
    run: Run,
    last_snapshot: Option<u32>,
}

/// Sends one match's entities to its clients and collects their input.
///
/// Each tick: [`receive`](Self::receive) what has arrived, simulate with [`input`](Self::input),
/// [`record`](Self::record) the result, and send each client its [`snapshot`](Self::snapshot).
pub struct Broadcaster {
    epoch: Epoch,
    rate: TickRate,
    input_layout: Layout,
    entities: Entities,
    encoder: Encoder,
    outbox: Outbox,
    clients: BTreeMap<ConnectionId, Client>,
}

impl Broadcaster {
    /// Starts a match with no entities and no clients.
    pub fn new(schema: &Schema, epoch: Epoch, rate: TickRate) -> Result<Self, SchemaError> {
        schema.validate()?;
        Ok(Self {
            epoch,
            rate,
            input_layout: Layout::new(&schema.input),
            entities: Entities::new(schema, rate.ticks_in(wire::HISTORY_MILLIS)),
            encoder: Encoder::default(),
            outbox: Outbox::default(),
            clients: BTreeMap::new(),
        })
    }

    /// Adds a client that knows nothing yet, unless it is already there. Add a connection once an
    /// epoch: its [`Replica`](crate::Replica) cannot follow a fresh start.
    pub fn add_client(&mut self, connection: ConnectionId) {
        self.clients.entry(connection).or_default();
    }

    /// Forgets a client and its input.
    pub fn remove_client(&mut self, connection: ConnectionId) {
        self.clients.remove(&connection);
    }

    /// Takes in a client's datagram. Errors are routine and need no action.
    pub fn receive(&mut self, from: ConnectionId, datagram: &[u8]) -> Result<(), DatagramError> {
        let mut reader = wire::open(datagram, self.epoch)?;
        let client = self.clients.get_mut(&from);
        let client = client.ok_or(DatagramError::UnknownClient)?;
        let (header, frames) =
            wire::input::read(&self.input_layout, self.entities.tick, &mut reader)
                .ok_or(DatagramError::Malformed)?;
        let now = self.entities.tick;
        if let Some((sent, now)) = client.knowledge.acknowledge(header.acks).zip(now) {
            let ticks = now.saturating_sub(sent).saturating_add(1);
            client.inputs.note_round_trip(self.rate.period() * ticks);
        }
        if let Some(now) = now.filter(|_| header.acks.has_gap()) {
            client.run.note_loss(now, self.rate);
        }
        client.inputs.receive(header.stamp, frames, now, self.rate);
        Ok(())
    }

    /// A local player's input for the tick about to be simulated.
    ///
    /// There is one input a tick, the first to arrive. When it is missing the last one stands in
    /// for up to 125 ms, and after that there is none. Input over a second early is dropped.
    pub fn input(&self, from: ConnectionId, slot: u8, tick: NetTick) -> Option<Input<'_>> {
        self.clients.get(&from)?.inputs.get(slot, tick, self.rate)
    }

    /// Begins a tick later than the last. Add every entity: one that is left out has despawned.
    pub fn record(&mut self, tick: NetTick) -> Result<Recorder<'_>, RecordError> {
        let recorder = self.entities.begin(tick)?;
        self.encoder.begin_tick();
        Ok(recorder)
    }

    /// The datagrams that bring a client up to the recorded tick, with every entity relevant.
    ///
    /// There are none for an unknown client, or for one that has had this tick.
    pub fn snapshot(&mut self, to: ConnectionId, options: SendOptions) -> Vec<Bytes> {
        self.snapshot_with(to, options, |_| Some(1.0))
    }

    /// Like [`snapshot`](Self::snapshot), with a priority for each entity, or `None` to make it
    /// vanish for this client.
    ///
    /// Under a short budget an entity's share of updates follows its priority, which is clamped
    /// to 0.01 to 100 so that nothing starves. The client's own entities count 16 times.
    pub fn snapshot_with(
        &mut self,
        to: ConnectionId,
        options: SendOptions,
        priority: impl FnMut(EntityId) -> Option<f32>,
    ) -> Vec<Bytes> {
        self.snapshot_ranked(to, options, priority, |_| 1)
    }

    /// Like [`snapshot_with`](Self::snapshot_with), with each priority multiplied by a rank from 1
    /// to 255 that may be dear to work out.
    ///
    /// `rank` is called only while the budget is short, and its answer serves for 16 ticks.
    pub fn snapshot_ranked(
        &mut self,
        to: ConnectionId,
        options: SendOptions,
        priority: impl FnMut(EntityId) -> Option<f32>,
        mut rank: impl FnMut(EntityId) -> u8,
    ) -> Vec<Bytes> {
        let (Some(tick), Some(client)) = (self.entities.tick, self.clients.get_mut(&to)) else {
            return Vec::new();
        };
        if client.last_snapshot.replace(tick) == Some(tick) {
            return Vec::new();
        }
        let Client {
            knowledge,
            inputs,
            run,
            ..
        } = client;
        // What the last snapshot put off, the client does not have.
        if knowledge.is_behind || !options.runs {
            run.end();
        }
        let sequence = knowledge.sent.next_sequence();
        let builds_on;
        (knowledge.presumed, builds_on) = run.extend(tick, sequence, self.rate);
        let (entities, encoder, outbox) = (&self.entities, &mut self.encoder, &mut self.outbox);
        outbox.gather(entities, encoder, knowledge, to, options, priority);
        let header = PartHeader {
            tick,
            sequence,
            builds_on,
            place: 0,
            input_offset: inputs.offset(tick, self.rate),
            complete: true,
            first: 0,
        };
        let rank = |index: u32| {
            let entity = entities.by_index.get(index as usize)?.as_ref()?;
            NonZeroU8::new(rank(entity.id).max(1))
        };
        let parts = outbox.pack(self.epoch, header, encoder, knowledge, options, rank);

        knowledge
            .sent
            .forget_before(tick.saturating_sub(entities.history));
        let send = |part: outbox::Part| {
            outbox.note_sent(tick, part.indices, knowledge);
            part.bytes
        };
        parts.into_iter().map(send).collect()
    }
}
