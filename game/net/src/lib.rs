//! Muster's transports and replication: quantised words and opaque bytes, and nothing of rules.
//!
//! A [`ServerTransport`] and a [`ClientTransport`] carry reliable messages and datagrams. A
//! [`Broadcaster`] and a [`Replica`] turn entities and input into datagrams and back; they do no
//! I/O and read no clock.
//!
//! ```
//! use muster_net::*;
//!
//! let schema = Schema {
//!     kinds: vec![vec![Field::new("x", 22).continuous()]],
//!     input: vec![Field::new("speed", 4)],
//!     ..Schema::default()
//! };
//! let (epoch, rate) = (Epoch(1), TickRate::default());
//! let network = SimNetwork::new(0);
//! let (mut server, mut client) = (network.server(), network.connect(Conditions::PERFECT));
//! let mut broadcaster = Broadcaster::new(&schema, epoch, rate)?;
//! let mut replica = Replica::new(&schema, epoch, rate)?;
//! let (player, id, mut x) = (client.id(), EntityId { index: 0, generation: 0 }, 0);
//!
//! for tick in (1..=60).map(NetTick) {
//!     // The server's tick.
//!     while let Some(event) = server.poll() {
//!         match event {
//!             ServerEvent::Connected(from) => broadcaster.add_client(from),
//!             ServerEvent::Datagram(from, bytes) => _ = broadcaster.receive(from, &bytes),
//!             _ => {}
//!         }
//!     }
//!     x += broadcaster.input(player, 0, tick).map_or(0, |input| input.words[0]);
//!     let pawn = Entity { id, kind: 0, owner: Some(player), team: None, words: &[x] };
//!     broadcaster.record(tick)?.add(pawn)?;
//!     for datagram in broadcaster.snapshot(player, SendOptions::default()) {
//!         server.send_datagram(player, datagram)?;
//!     }
//!
//!     // The client's frame.
//!     while let Some(event) = client.poll() {
//!         if let ClientEvent::Datagram(bytes) = event {
//!             _ = replica.receive(&bytes);
//!         }
//!     }
//!     for tick in replica.advance(rate.period()) {
//!         replica.submit(0, tick, &[3])?;
//!     }
//!     if let Some(datagram) = replica.datagram() {
//!         client.send_datagram(datagram)?;
//!     }
//! }
//! assert!(x > 0);
//! assert_eq!(replica.newest(id).map(|state| state.words), Some(&[x][..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Transports
//!
//! | Type | Use |
//! |---|---|
//! | [`SimNetwork`] | Tests in simulated time, playing alone, and a host's own player |
//! | [`CombinedServer`] | Several server transports as one |
//! | [`ImpairedServer`], [`ImpairedClient`] | Lag, jitter and loss added to a real transport |
//!
//! # Snapshots
//!
//! A snapshot is one or more datagrams, each of which covers a range of entity indices and is read
//! alone. It has a record for each entity that the client is not known to hold as it is now: the
//! whole entity, a delta, or word that it is gone. Records repeat until one is acknowledged, so
//! spawns and despawns need no reliable message, and a thing at rest costs nothing.
//!
//! A delta builds on up to three ticks that the client has acknowledged. From them both ends guess
//! each [`Motion::Continuous`] field that was moving, and only the error is sent. Other fields are
//! listed when they change. Values always arrive exactly.
//!
//! While a link has lost and reordered nothing for a while, snapshots go in runs of up to four, and the
//! later ones also build on the earlier. See [`SendOptions::runs`].
//!
//! The server keeps one history for all clients, and codes an entity once for each tick, baseline
//! and [`Audience`]. For each client it copies those bits, and keeps 16 bytes an entity. When they
//! exceed the budget, entities that are put off gather priority until their turn comes. One that is
//! put off for longer than the view delay is seen to wait and then catch up.
//! [`ServerTransport::room`] says what budget a link can bear.
//!
//! The format is no promise between versions.
//!
//! # Collections
//!
//! Beside its fields an entity may have [`Collections`]: lists and variants, nested as its kind's
//! [`Shape`] says. Each change of them is a revision, and each record names the revision that goes
//! with its fields, in one bit once the client has acknowledged it. A client shows only the records whose
//! revision it holds, so fields and collections are always those of one tick.
//!
//! A record may also carry a patch, which lists the edits since the revision that the client has
//! acknowledged. It is sent once, a second time if the entity has another record anyway, and again
//! when it is known to be lost. One that is too long for a datagram goes in pieces, one a tick.
//!
//! # Time
//!
//! Each input datagram carries the client's clock, and each snapshot says how that stood against
//! the server's tick. The client runs its input ahead by the most that was needed in the last 3 s,
//! and its view behind by the oldest that the newest snapshot got in that time, each with a margin
//! of about a tick. Both ease towards their marks, and jump or wait when over 250 ms out. On a
//! perfect link input is one tick ahead of the last snapshot and the view one behind it.
//!
//! # Limits
//!
//! | What | Limit |
//! |---|---|
//! | Entities, kinds | 65,536 of each |
//! | Fields | [`MAX_FIELDS`] in a kind, [`MAX_INPUT_FIELDS`] in an input |
//! | Collections | [`MAX_COLLECTION_WORDS`] in a kind |
//! | Round trip | Under 1.5 s for deltas; beyond it every entity is sent whole, every time, and collections that outgrow a datagram stop changing |
//! | Input | One a tick for each of [`MAX_LOCAL_SLOTS`], at most 1 s early, repeated for 125 ms |
//! | Messages | [`MAX_SERVER_MESSAGE`], [`MAX_CLIENT_MESSAGE`], [`MAX_CLOSE_REASON`] |
//! | Silence | [`IDLE_TIMEOUT`], [`CONNECT_TIMEOUT`] |
//! | Messages waiting for a peer | 4 MiB |
//!
//! A connection that passes a limit of rate or backlog ends with [`Disconnect::Overloaded`].

mod client;
mod id;
mod schema;
mod server;
mod shape;
mod tick;
mod track;
mod transport;
mod wire;

pub use bytes::Bytes;
pub use client::{EntityState, EntityView, InputTicks, Replica, SubmitError};
pub use id::{ConnectionId, EntityId, Epoch};
pub use schema::{
    Audience, Field, MAX_FIELDS, MAX_INPUT_FIELDS, MAX_LOCAL_SLOTS, Motion, Schema, SchemaError,
};
pub use server::{Broadcaster, Entity, Input, RecordError, Recorder, SendOptions};
pub use shape::{Collections, Form, MAX_COLLECTION_WORDS, Member, Shape, ShapeError};
pub use tick::{NetTick, TickRate, ViewTime};
pub use transport::{
    CONNECT_TIMEOUT, ChannelSecret, ClientEvent, ClientTransport, CombinedServer, Conditions,
    Disconnect, Fingerprint, IDLE_TIMEOUT, ImpairedClient, ImpairedServer, InviteError, LinkStats,
    MAX_BACKLOG, MAX_CLIENT_MESSAGE, MAX_CLOSE_REASON, MAX_SERVER_MESSAGE, MIN_DATAGRAM_SIZE,
    Origin, SendError, ServerEvent, ServerTransport, SimClient, SimNetwork, SimServer, check_size,
    weight,
};
pub use wire::DatagramError;
