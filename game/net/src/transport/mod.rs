//! What a server and a client need of a network.

mod combined;
mod conditions;
mod identity;
mod impaired;
mod origin;
mod sim;

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use bytes::Bytes;

pub use combined::CombinedServer;
pub use conditions::Conditions;
pub use identity::{Fingerprint, InviteError};
pub use impaired::{ImpairedClient, ImpairedServer};
pub use origin::Origin;
pub use sim::{SimClient, SimNetwork, SimServer};

use crate::ConnectionId;

/// The longest message from a server, in bytes.
pub const MAX_SERVER_MESSAGE: usize = 512 * 1024;
/// The longest message from a client, in bytes.
pub const MAX_CLIENT_MESSAGE: usize = 16 * 1024;
/// The longest reason for closing, in bytes. A longer one is cut short.
pub const MAX_CLOSE_REASON: usize = 512;
/// Every transport carries datagrams of at least this many bytes.
pub const MIN_DATAGRAM_SIZE: usize = 1100;
/// How long a peer may be silent before the connection is given up.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(7);
/// How long a client tries to connect.
pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);

/// The most bytes of messages that may wait for a peer that is not taking them.
pub const MAX_BACKLOG: usize = 4 * 1024 * 1024;

/// What a packet counts for against a limit, so that empty ones are not free.
pub fn weight(payload: &Bytes) -> usize {
    payload.len().max(256)
}

/// Refuses a payload of more than `limit` bytes.
pub fn check_size(payload: &Bytes, limit: usize) -> Result<(), SendError> {
    match payload.len() {
        size if size > limit => Err(SendError::TooLarge { size, limit }),
        _ => Ok(()),
    }
}

/// The server's end of many connections. No method blocks.
///
/// Dropping it closes every connection as [`close`](Self::close) does, with an empty reason.
pub trait ServerTransport: Send {
    /// The next event. A connection's first is `Connected`, and its last is `Disconnected`.
    fn poll(&mut self) -> Option<ServerEvent>;

    /// Sends up to [`MAX_SERVER_MESSAGE`] bytes, reliably and in order.
    fn send_message(&mut self, to: ConnectionId, message: Bytes) -> Result<(), SendError>;

    /// Sends bytes that may be lost, duplicated or reordered.
    fn send_datagram(&mut self, to: ConnectionId, datagram: Bytes) -> Result<(), SendError>;

    /// The longest datagram at present: at least [`MIN_DATAGRAM_SIZE`].
    fn max_datagram_size(&self, to: ConnectionId) -> usize;

    /// How many bytes of datagrams the link can carry in the next `period`, if that is known.
    fn room(&self, _to: ConnectionId, _period: Duration) -> Option<usize> {
        None
    }

    /// Delivers the pending messages, then the reason, and ends the connection. It has no more
    /// events, not even `Disconnected`.
    fn close(&mut self, connection: ConnectionId, reason: Bytes);

    /// Figures for an open connection.
    fn stats(&self, connection: ConnectionId) -> Option<LinkStats>;

    /// The secret of an open connection.
    fn channel_secret(&self, connection: ConnectionId) -> Option<ChannelSecret>;

    /// Where an open connection comes from, if the transport has addresses. Bans and limits go by
    /// it, so give one that the client has proved, and the same one for as long as it is open.
    fn remote_address(&self, _connection: ConnectionId) -> Option<SocketAddr> {
        None
    }
}

/// The client's end of a connection. No method blocks.
///
/// Dropping it closes the connection as [`close`](Self::close) does, with an empty reason.
pub trait ClientTransport: Send {
    /// The next event. The first is `Connected`, unless connecting fails; the last is `Closed`.
    fn poll(&mut self) -> Option<ClientEvent>;

    /// Sends up to [`MAX_CLIENT_MESSAGE`] bytes, reliably and in order, once connected.
    fn send_message(&mut self, message: Bytes) -> Result<(), SendError>;

    /// Sends bytes that may be lost, duplicated or reordered.
    fn send_datagram(&mut self, datagram: Bytes) -> Result<(), SendError>;

    /// The longest datagram at present: at least [`MIN_DATAGRAM_SIZE`].
    fn max_datagram_size(&self) -> usize;

    /// Delivers the pending messages, then the reason, and ends the connection. There are no more
    /// events, not even `Closed`.
    fn close(&mut self, reason: Bytes);

    /// Figures for the connection, which outlast it.
    fn stats(&self) -> LinkStats;

    /// The connection's secret, once connected.
    fn channel_secret(&self) -> Option<ChannelSecret>;
}

/// Something that happened at a server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerEvent {
    /// A client connected.
    Connected(ConnectionId),
    /// A reliable message arrived.
    Message(ConnectionId, Bytes),
    /// A datagram arrived.
    Datagram(ConnectionId, Bytes),
    /// A connection ended.
    Disconnected(ConnectionId, Disconnect),
}

impl ServerEvent {
    /// The connection that the event is about.
    pub fn connection(&self) -> ConnectionId {
        match *self {
            Self::Connected(id)
            | Self::Message(id, _)
            | Self::Datagram(id, _)
            | Self::Disconnected(id, _) => id,
        }
    }

    /// The event of connection `id`, for a transport that runs the same code at both ends.
    pub fn new(id: ConnectionId, event: ClientEvent) -> Self {
        match event {
            ClientEvent::Connected => Self::Connected(id),
            ClientEvent::Message(bytes) => Self::Message(id, bytes),
            ClientEvent::Datagram(bytes) => Self::Datagram(id, bytes),
            ClientEvent::Closed(why) => Self::Disconnected(id, why),
        }
    }

    fn split(self) -> (ConnectionId, ClientEvent) {
        match self {
            Self::Connected(id) => (id, ClientEvent::Connected),
            Self::Message(id, bytes) => (id, ClientEvent::Message(bytes)),
            Self::Datagram(id, bytes) => (id, ClientEvent::Datagram(bytes)),
            Self::Disconnected(id, why) => (id, ClientEvent::Closed(why)),
        }
    }
}

/// Something that happened at a client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClientEvent {
    /// The server answered.
    Connected,
    /// A reliable message arrived.
    Message(Bytes),
    /// A datagram arrived.
    Datagram(Bytes),
    /// The connection ended, or could not be made.
    Closed(Disconnect),
}

impl ClientEvent {
    /// The bytes of a message or a datagram.
    pub fn payload(&self) -> Option<&Bytes> {
        match self {
            Self::Message(bytes) | Self::Datagram(bytes) => Some(bytes),
            Self::Connected | Self::Closed(_) => None,
        }
    }

    fn closed_by_peer(mut reason: Bytes) -> Self {
        reason.truncate(MAX_CLOSE_REASON);
        Self::Closed(Disconnect::ClosedByPeer(reason))
    }
}

/// Why a connection ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Disconnect {
    /// The other end closed it, with this reason.
    #[error("the other end closed the connection")]
    ClosedByPeer(Bytes),
    /// The other end was silent for [`IDLE_TIMEOUT`].
    #[error("the connection timed out")]
    TimedOut,
    /// No connection was made, for this reason.
    #[error("{0}")]
    Unreachable(String),
    /// The server is not the one that the invite names.
    #[error(
        "the server's fingerprint is {found}, but the invite is for {expected}; ask for a new invite"
    )]
    WrongFingerprint {
        /// The invite's fingerprint.
        expected: Fingerprint,
        /// The server's.
        found: Fingerprint,
    },
    /// One end sent more than the limits allow, or more than the other was taking.
    #[error("the connection was dropped for passing a limit of size, rate or backlog")]
    Overloaded,
    /// The connection broke, for this reason.
    #[error("the connection failed: {0}")]
    Failed(String),
}

/// Why something was not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SendError {
    /// It is longer than the limit.
    #[error("{size} bytes are too many to send at once; the limit is {limit}")]
    TooLarge {
        /// Its length.
        size: usize,
        /// The limit.
        limit: usize,
    },
    /// The connection is over. Unless it was closed from this end, an event says why.
    #[error("the connection is closed")]
    Closed,
}

/// Figures for one connection. QUIC counts UDP payload; a simulated link counts what it is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkStats {
    /// The smoothed round trip.
    pub round_trip: Duration,
    /// Bytes received.
    pub bytes_in: u64,
    /// Bytes sent.
    pub bytes_out: u64,
}

/// Bytes that only the two ends of one connection know. A proof of a password that is tied to
/// them is of no use on any other connection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ChannelSecret(pub [u8; 32]);

impl fmt::Debug for ChannelSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ChannelSecret(..)")
    }
}
