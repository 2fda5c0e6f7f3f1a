//! The state of every simulated link, the same seen from either end.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use bytes::Bytes;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::ConnectionId;
use crate::transport::conditions::DelayLine;
use crate::transport::{
    CONNECT_TIMEOUT, ChannelSecret, ClientEvent, Conditions, Disconnect, IDLE_TIMEOUT, LinkStats,
    MAX_BACKLOG, SendError,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Server,
    Client,
}

impl Side {
    fn other(self) -> Self {
        match self {
            Self::Server => Self::Client,
            Self::Client => Self::Server,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Phase {
    #[default]
    Connecting,
    Open,
    Closed,
}

#[derive(Default)]
pub(super) struct End {
    pub phase: Phase,
    stats: LinkStats,
}

pub(super) struct Link {
    pub conditions: Conditions,
    pub secret: ChannelSecret,
    pub address: Option<SocketAddr>,
    /// Indexed by side.
    pub ends: [End; 2],
    to_client: DelayLine,
    is_cut: bool,
    /// Whether the client's handle still exists to ask for figures.
    is_held: bool,
}

impl Link {
    pub fn stats(&self, side: Side) -> LinkStats {
        LinkStats {
            round_trip: self.conditions.mean_round_trip(),
            ..self.ends[side as usize].stats
        }
    }
}

pub(super) struct Links {
    pub now: Duration,
    pub by_id: BTreeMap<ConnectionId, Link>,
    pub server_is_down: bool,
    to_server: DelayLine,
    rng: Pcg64Mcg,
    next_id: u64,
}

impl Links {
    pub fn new(seed: u64) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        Self {
            now: Duration::ZERO,
            by_id: BTreeMap::new(),
            server_is_down: false,
            to_server: DelayLine::new(rng.random()),
            rng,
            next_id: 0,
        }
    }

    pub fn connect(&mut self, address: Option<SocketAddr>, conditions: Conditions) -> ConnectionId {
        let (id, now) = (ConnectionId(self.next_id), self.now);
        self.next_id += 1;
        let mut link = Link {
            conditions,
            secret: ChannelSecret(self.rng.random()),
            address,
            ends: Default::default(),
            to_client: DelayLine::new(self.rng.random()),
            is_cut: self.server_is_down,
            is_held: true,
        };
        if self.server_is_down {
            link.ends[Side::Server as usize].phase = Phase::Closed;
            let event = ClientEvent::Closed(Disconnect::Unreachable("it does not answer".into()));
            link.to_client
                .schedule(now.saturating_add(CONNECT_TIMEOUT), id, event);
        } else {
            let heard = now.saturating_add(conditions.round_trip / 2);
            self.to_server
                .send(now, &conditions, id, ClientEvent::Connected);
            link.to_client
                .send(heard, &conditions, id, ClientEvent::Connected);
        }
        self.by_id.insert(id, link);
        id
    }

    pub fn send(
        &mut self,
        from: Side,
        id: ConnectionId,
        event: ClientEvent,
    ) -> Result<(), SendError> {
        let link = self.by_id.get_mut(&id).ok_or(SendError::Closed)?;
        let end = &mut link.ends[from as usize];
        if end.phase == Phase::Closed {
            return Err(SendError::Closed);
        }
        end.stats.bytes_out += event.payload().map_or(0, Bytes::len) as u64;
        if link.is_cut || link.ends[from.other() as usize].phase == Phase::Closed {
            return Ok(());
        }
        let line = match from {
            Side::Server => &mut link.to_client,
            Side::Client => &mut self.to_server,
        };
        line.send(self.now, &link.conditions, id, event);
        if line.backlog(id) > MAX_BACKLOG {
            self.sever(id, Duration::ZERO, Disconnect::Overloaded);
            return Err(SendError::Closed);
        }
        Ok(())
    }

    pub fn close(&mut self, side: Side, id: ConnectionId, reason: Bytes) {
        if self
            .send(side, id, ClientEvent::closed_by_peer(reason))
            .is_ok()
        {
            self.finish(side, id);
        }
    }

    pub fn release_client(&mut self, id: ConnectionId) {
        self.close(Side::Client, id, Bytes::new());
        if let Some(link) = self.by_id.get_mut(&id) {
            link.is_held = false;
        }
        self.finish(Side::Client, id);
    }

    fn finish(&mut self, side: Side, id: ConnectionId) {
        let Some(link) = self.by_id.get_mut(&id) else {
            return;
        };
        link.ends[side as usize].phase = Phase::Closed;
        match side {
            Side::Server => self.to_server.forget(id),
            Side::Client => link.to_client.forget(id),
        }
        if !link.is_held && link.ends[Side::Server as usize].phase == Phase::Closed {
            self.by_id.remove(&id);
        }
    }

    pub fn cut(&mut self, id: ConnectionId) {
        self.sever(id, IDLE_TIMEOUT, Disconnect::TimedOut);
    }

    fn sever(&mut self, id: ConnectionId, delay: Duration, why: Disconnect) {
        let Some(link) = self.by_id.get_mut(&id).filter(|link| !link.is_cut) else {
            return;
        };
        link.is_cut = true;
        let lines = [&mut self.to_server, &mut link.to_client];
        for (line, end) in lines.into_iter().zip(&link.ends) {
            if end.phase != Phase::Closed {
                line.cut(id, self.now);
                let event = ClientEvent::Closed(why.clone());
                line.schedule(self.now.saturating_add(delay), id, event);
            }
        }
    }

    pub fn poll_server(&mut self) -> Option<(ConnectionId, ClientEvent)> {
        loop {
            let (id, event) = self.to_server.receive(self.now)?;
            if self.deliver(Side::Server, id, &event) {
                return Some((id, event));
            }
        }
    }

    pub fn poll_client(&mut self, id: ConnectionId) -> Option<ClientEvent> {
        loop {
            let (_, event) = self.by_id.get_mut(&id)?.to_client.receive(self.now)?;
            if self.deliver(Side::Client, id, &event) {
                return Some(event);
            }
        }
    }

    /// Notes an event's arrival, and says whether that side is to hear of it.
    fn deliver(&mut self, side: Side, id: ConnectionId, event: &ClientEvent) -> bool {
        let Some(link) = self.by_id.get_mut(&id) else {
            return false;
        };
        let end = &mut link.ends[side as usize];
        let was_open = end.phase == Phase::Open;
        match event {
            ClientEvent::Connected => {
                end.phase = Phase::Open;
                true
            }
            ClientEvent::Message(bytes) | ClientEvent::Datagram(bytes) => {
                end.stats.bytes_in += bytes.len() as u64;
                was_open
            }
            ClientEvent::Closed(_) => {
                self.finish(side, id);
                was_open || side == Side::Client
            }
        }
    }
}
