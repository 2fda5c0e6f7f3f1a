//! The game thread's handle on one QUIC connection.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use quinn::{Connection, VarInt};
use tokio::sync::Notify;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::config::DATAGRAM_BUFFER;
use muster_net::{
    ChannelSecret, ClientEvent, LinkStats, MAX_BACKLOG, MAX_CLOSE_REASON, MIN_DATAGRAM_SIZE,
    SendError, check_size, weight,
};

/// The codes with which a connection is closed.
pub(super) const CLOSED: VarInt = VarInt::from_u32(0);
pub(super) const OVERLOADED: VarInt = VarInt::from_u32(1);

/// What both threads know of a connection.
#[derive(Default)]
pub(super) struct Shared {
    pub connection: OnceLock<Connection>,
    /// At a server, the address that the handshake proved. QUIC follows a client to a new one before
    /// that is proved, which must not be a way around a ban or a limit.
    pub address: OnceLock<SocketAddr>,
    /// The weight of what has arrived and not been polled.
    pub unread: AtomicUsize,
    /// The weight of the messages that QUIC has not taken yet.
    pub unsent: AtomicUsize,
    /// Set when this end closes the connection.
    pub reason: OnceLock<Bytes>,
    /// Notified at the same moment.
    pub closing: Notify,
}

/// The network thread's side of a [`Link`].
pub(super) struct Backend {
    pub shared: Arc<Shared>,
    /// Ends when the link is closed or dropped.
    pub messages: UnboundedReceiver<Bytes>,
}

/// Dropping it closes the connection in good order.
pub(super) struct Link {
    shared: Arc<Shared>,
    messages: Option<UnboundedSender<Bytes>>,
}

impl Link {
    pub fn new() -> (Self, Backend) {
        let shared = Arc::<Shared>::default();
        let (sender, messages) = unbounded_channel();
        let link = Self {
            shared: shared.clone(),
            messages: Some(sender),
        };
        (link, Backend { shared, messages })
    }

    pub fn connection(&self) -> Option<&Connection> {
        self.shared.connection.get()
    }

    pub fn address(&self) -> Option<SocketAddr> {
        self.shared.address.get().copied()
    }

    pub fn is_closed(&self) -> bool {
        self.messages.is_none()
    }

    /// Frees the room that an event took up while it waited.
    pub fn polled(&self, event: &ClientEvent) {
        self.shared
            .unread
            .fetch_sub(event.payload().map_or(0, weight), Relaxed);
    }

    pub fn send_message(&self, message: Bytes, limit: usize) -> Result<(), SendError> {
        check_size(&message, limit)?;
        let messages = self.messages.as_ref().ok_or(SendError::Closed)?;
        if self.shared.unsent.fetch_add(weight(&message), Relaxed) > MAX_BACKLOG {
            if let Some(connection) = self.connection() {
                connection.close(OVERLOADED, &[]);
            }
            return Err(SendError::Closed);
        }
        messages.send(message).map_err(|_| SendError::Closed)
    }

    pub fn send_datagram(&self, datagram: Bytes) -> Result<(), SendError> {
        check_size(&datagram, self.max_datagram_size())?;
        if self.is_closed() {
            return Err(SendError::Closed);
        }
        match self
            .connection()
            .map(|connection| connection.send_datagram(datagram))
        {
            Some(Err(quinn::SendDatagramError::ConnectionLost(_))) => Err(SendError::Closed),
            // Any other failure is one more way for a datagram to be lost.
            _ => Ok(()),
        }
    }

    pub fn max_datagram_size(&self) -> usize {
        let size = self.connection().and_then(Connection::max_datagram_size);
        size.unwrap_or(0).max(MIN_DATAGRAM_SIZE)
    }

    /// The congestion window's share of `period`, less what is already waiting.
    pub fn room(&self, period: Duration) -> Option<usize> {
        let connection = self.connection()?;
        let path = connection.stats().path;
        // A window grows only while it is full, so a little more than it holds is offered.
        let carried = 1.25 * path.cwnd as f64 * period.div_duration_f64(path.rtt);
        let waiting = DATAGRAM_BUFFER.saturating_sub(connection.datagram_send_buffer_space());
        Some((carried as usize).saturating_sub(waiting))
    }

    pub fn close(&mut self, mut reason: Bytes) {
        reason.truncate(MAX_CLOSE_REASON);
        self.shared.reason.get_or_init(|| reason);
        self.shared.closing.notify_one();
        self.messages = None;
    }

    pub fn stats(&self) -> Option<LinkStats> {
        let stats = self.connection()?.stats();
        let mut link = LinkStats::default();
        link.round_trip = stats.path.rtt;
        (link.bytes_in, link.bytes_out) = (stats.udp_rx.bytes, stats.udp_tx.bytes);
        Some(link)
    }

    pub fn channel_secret(&self) -> Option<ChannelSecret> {
        let mut secret = [0; 32];
        let label = b"EXPORTER-muster-channel-secret";
        self.connection()?
            .export_keying_material(&mut secret, label, &[])
            .ok()?;
        Some(ChannelSecret(secret))
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.close(Bytes::new());
    }
}
