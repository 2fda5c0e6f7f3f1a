//! Serving QUIC connections.

use std::collections::BTreeMap;
use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use bytes::Bytes;
use quinn::{Connection, Endpoint, EndpointConfig, TokioRuntime};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::link::Link;
use super::pump::{self, Limits};
use super::{Certificate, Fingerprint, Invite, accept, config};
use muster_net::ConnectionId;
use muster_net::{
    ChannelSecret, ClientEvent, LinkStats, MAX_SERVER_MESSAGE, MIN_DATAGRAM_SIZE, SendError,
    ServerEvent, ServerTransport,
};

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ListenError {
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {0}: {1}")]
    Bind(SocketAddr, io::Error),
    /// TLS does not accept the certificate.
    #[error("cannot use the certificate: {0}")]
    Certificate(String),
    /// The system refused a thread or a socket option.
    #[error("cannot start the network thread: {0}")]
    Start(#[from] io::Error),
}

enum Notice {
    Accepted(ConnectionId, Link),
    Event(ConnectionId, ClientEvent),
}

/// A server on a UDP socket.
///
/// Dropping it blocks until its clients have their last messages and their reasons: usually a
/// round trip and a moment, and at most about 3 s.
pub struct QuicServer {
    address: SocketAddr,
    fingerprint: Fingerprint,
    links: BTreeMap<ConnectionId, Link>,
    /// Closing it tells the thread to stop.
    notices: UnboundedReceiver<Notice>,
    thread: Option<JoinHandle<()>>,
}

impl QuicServer {
    /// Starts listening. Port 0 picks a free one.
    pub fn bind(address: SocketAddr, certificate: &Certificate) -> Result<Self, ListenError> {
        let config = config::server(certificate)
            .map_err(|error| ListenError::Certificate(error.to_string()))?;
        let socket = UdpSocket::bind(address).map_err(|error| ListenError::Bind(address, error))?;
        let address = socket.local_addr()?;
        let (sender, notices) = unbounded_channel();
        let (report, started) = mpsc::channel();
        let thread = super::spawn("muster-server", async move {
            let runtime = Arc::new(TokioRuntime);
            match Endpoint::new(EndpointConfig::default(), Some(config), socket, runtime) {
                Ok(endpoint) => {
                    _ = report.send(Ok(()));
                    serve(endpoint, sender).await;
                }
                Err(error) => _ = report.send(Err(error)),
            }
        })?;
        started.recv().map_err(io::Error::other)??;
        Ok(Self {
            address,
            fingerprint: certificate.fingerprint(),
            links: BTreeMap::new(),
            notices,
            thread: Some(thread),
        })
    }

    /// The address that it listens on.
    pub fn local_addr(&self) -> SocketAddr {
        self.address
    }

    /// Its certificate's fingerprint.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// A pinned invite to [`local_addr`](Self::local_addr). For a server on `0.0.0.0`, make one
    /// from an address that others can reach.
    pub fn invite(&self) -> Invite {
        Invite::new(self.address, Some(self.fingerprint))
    }

    fn link(&self, id: ConnectionId) -> Result<&Link, SendError> {
        self.links.get(&id).ok_or(SendError::Closed)
    }
}

async fn serve(endpoint: Endpoint, notices: UnboundedSender<Notice>) {
    let mut next_id = 0;
    let attend = |address, connection| {
        let id = ConnectionId(next_id);
        next_id += 1;
        attend(id, address, connection, notices.clone())
    };
    accept::run(&endpoint, notices.closed(), attend).await;
    super::drain(&endpoint).await;
}

async fn attend(
    id: ConnectionId,
    address: SocketAddr,
    connection: Connection,
    notices: UnboundedSender<Notice>,
) {
    let (link, backend) = Link::new();
    backend.shared.connection.get_or_init(|| connection.clone());
    backend.shared.address.get_or_init(|| address);
    // If the server is gone the link is dropped here, which closes the connection.
    drop(notices.send(Notice::Accepted(id, link)));
    let emit = move |event| drop(notices.send(Notice::Event(id, event)));
    pump::run(connection, backend, Limits::SERVER, emit).await;
}

impl ServerTransport for QuicServer {
    fn poll(&mut self) -> Option<ServerEvent> {
        loop {
            match self.notices.try_recv().ok()? {
                Notice::Accepted(id, link) => {
                    self.links.insert(id, link);
                    return Some(ServerEvent::Connected(id));
                }
                Notice::Event(id, event) => {
                    let Some(link) = self.links.get(&id) else {
                        continue;
                    };
                    link.polled(&event);
                    if matches!(event, ClientEvent::Closed(_)) {
                        self.links.remove(&id);
                    }
                    return Some(ServerEvent::new(id, event));
                }
            }
        }
    }

    fn send_message(&mut self, to: ConnectionId, message: Bytes) -> Result<(), SendError> {
        self.link(to)?.send_message(message, MAX_SERVER_MESSAGE)
    }

    fn send_datagram(&mut self, to: ConnectionId, datagram: Bytes) -> Result<(), SendError> {
        self.link(to)?.send_datagram(datagram)
    }

    fn max_datagram_size(&self, to: ConnectionId) -> usize {
        self.link(to)
            .map_or(MIN_DATAGRAM_SIZE, Link::max_datagram_size)
    }

    fn room(&self, to: ConnectionId, period: Duration) -> Option<usize> {
        self.links.get(&to)?.room(period)
    }

    fn close(&mut self, connection: ConnectionId, reason: Bytes) {
        if let Some(mut link) = self.links.remove(&connection) {
            link.close(reason);
        }
    }

    fn stats(&self, connection: ConnectionId) -> Option<LinkStats> {
        self.links.get(&connection)?.stats()
    }

    fn channel_secret(&self, connection: ConnectionId) -> Option<ChannelSecret> {
        self.links.get(&connection)?.channel_secret()
    }

    fn remote_address(&self, connection: ConnectionId) -> Option<SocketAddr> {
        self.links.get(&connection)?.address()
    }
}

impl Drop for QuicServer {
    fn drop(&mut self) {
        self.links.clear();
        self.notices.close();
        // Connections that were never polled are in the queue, and close as they are dropped.
        while self.notices.try_recv().is_ok() {}
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
