//! The simulated network's two transports.

use std::net::SocketAddr;
use std::time::Duration;

use bytes::Bytes;

use super::SimNetwork;
use super::links::{Link, Phase, Side};
use crate::ConnectionId;
use crate::transport::{
    ChannelSecret, ClientEvent, ClientTransport, LinkStats, MAX_CLIENT_MESSAGE, MAX_SERVER_MESSAGE,
    MIN_DATAGRAM_SIZE, SendError, ServerEvent, ServerTransport, check_size,
};

/// The server's end of a [`SimNetwork`].
pub struct SimServer(pub(super) SimNetwork);

impl SimServer {
    fn if_open<T>(&self, id: ConnectionId, read: impl FnOnce(&Link) -> T) -> Option<T> {
        let links = self.0.links();
        let link = links.by_id.get(&id)?;
        (link.ends[Side::Server as usize].phase == Phase::Open).then(|| read(link))
    }
}

impl ServerTransport for SimServer {
    fn poll(&mut self) -> Option<ServerEvent> {
        let (id, event) = self.0.links().poll_server()?;
        Some(ServerEvent::new(id, event))
    }

    fn send_message(&mut self, to: ConnectionId, message: Bytes) -> Result<(), SendError> {
        check_size(&message, MAX_SERVER_MESSAGE)?;
        self.0
            .links()
            .send(Side::Server, to, ClientEvent::Message(message))
    }

    fn send_datagram(&mut self, to: ConnectionId, datagram: Bytes) -> Result<(), SendError> {
        check_size(&datagram, MIN_DATAGRAM_SIZE)?;
        self.0
            .links()
            .send(Side::Server, to, ClientEvent::Datagram(datagram))
    }

    fn max_datagram_size(&self, _: ConnectionId) -> usize {
        MIN_DATAGRAM_SIZE
    }

    fn room(&self, to: ConnectionId, period: Duration) -> Option<usize> {
        self.if_open(to, |link| link.conditions.room(period))?
    }

    fn close(&mut self, connection: ConnectionId, reason: Bytes) {
        self.0.links().close(Side::Server, connection, reason);
    }

    fn stats(&self, connection: ConnectionId) -> Option<LinkStats> {
        self.if_open(connection, |link| link.stats(Side::Server))
    }

    fn channel_secret(&self, connection: ConnectionId) -> Option<ChannelSecret> {
        self.if_open(connection, |link| link.secret)
    }

    fn remote_address(&self, connection: ConnectionId) -> Option<SocketAddr> {
        self.if_open(connection, |link| link.address)?
    }
}

impl Drop for SimServer {
    fn drop(&mut self) {
        let mut links = self.0.links();
        links.server_is_down = true;
        for id in links.by_id.keys().copied().collect::<Vec<_>>() {
            links.close(Side::Server, id, Bytes::new());
        }
    }
}

/// A client's end of a [`SimNetwork`].
pub struct SimClient {
    pub(super) network: SimNetwork,
    pub(super) id: ConnectionId,
}

impl SimClient {
    /// The id by which the [`SimServer`] and the [`SimNetwork`] know this link.
    pub fn id(&self) -> ConnectionId {
        self.id
    }
}

impl ClientTransport for SimClient {
    fn poll(&mut self) -> Option<ClientEvent> {
        self.network.links().poll_client(self.id)
    }

    fn send_message(&mut self, message: Bytes) -> Result<(), SendError> {
        check_size(&message, MAX_CLIENT_MESSAGE)?;
        self.network
            .links()
            .send(Side::Client, self.id, ClientEvent::Message(message))
    }

    fn send_datagram(&mut self, datagram: Bytes) -> Result<(), SendError> {
        check_size(&datagram, MIN_DATAGRAM_SIZE)?;
        self.network
            .links()
            .send(Side::Client, self.id, ClientEvent::Datagram(datagram))
    }

    fn max_datagram_size(&self) -> usize {
        MIN_DATAGRAM_SIZE
    }

    fn close(&mut self, reason: Bytes) {
        self.network.links().close(Side::Client, self.id, reason);
    }

    fn stats(&self) -> LinkStats {
        let links = self.network.links();
        let link = links.by_id.get(&self.id);
        link.map(|link| link.stats(Side::Client))
            .unwrap_or_default()
    }

    fn channel_secret(&self) -> Option<ChannelSecret> {
        let links = self.network.links();
        let link = links.by_id.get(&self.id)?;
        (link.ends[Side::Client as usize].phase != Phase::Connecting).then_some(link.secret)
    }
}

impl Drop for SimClient {
    fn drop(&mut self) {
        self.network.links().release_client(self.id);
    }
}
