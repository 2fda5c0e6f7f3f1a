//! What a session is played on: the simulated link, or QUIC sockets in real time.

use std::{net::Ipv4Addr, thread, time::Duration};

use muster_net::ClientTransport;
use muster_quic::{Certificate, Invite, QuicClient, QuicServer};
use muster_world::*;

use crate::{Relay, game};

/// A server and its clients, which are numbered in the order of their joining.
pub trait Network {
    /// The most round trip, loss and duplicates that a link may be given.
    const WORST: Conditions;

    fn join(&mut self, visitor: NewClient);
    fn cut(&mut self, client: usize);
    fn tick(&mut self);
    fn server(&mut self) -> &mut Server;
    fn client(&mut self, client: usize) -> &mut Client;
    /// All that the server, or else a client, has seen happen.
    fn events(&self, client: Option<usize>) -> &[Event];
}

pub struct Simulated(Harness, Vec<ClientId>);

impl Simulated {
    pub fn open(settings: ServerSettings, lobby: LobbyPlan) -> HookResult<Self> {
        let harness = Harness::with_lobby(game::registry(), settings, lobby, game::maps()?)?;
        Ok(Self(harness, Vec::new()))
    }
}

impl Network for Simulated {
    const WORST: Conditions = link(1000, 0.25, 0.25);

    fn join(&mut self, visitor: NewClient) {
        self.1.push(self.0.join(visitor));
    }

    fn cut(&mut self, client: usize) {
        self.0.cut(self.1[client]);
    }

    fn tick(&mut self) {
        self.0.advance(1).unwrap();
    }

    fn server(&mut self) -> &mut Server {
        self.0.server_mut()
    }

    fn client(&mut self, client: usize) -> &mut Client {
        self.0.client_mut(self.1[client])
    }

    fn events(&self, client: Option<usize>) -> &[Event] {
        client.map_or(self.0.server_events(), |n| self.0.client_events(self.1[n]))
    }
}

pub struct Sockets {
    // Before the server, so that their goodbyes are heard and none waits for an answer.
    clients: Vec<(Client, Vec<Event>, Relay)>,
    server: Server,
    events: Vec<Event>,
    address: std::net::SocketAddr,
}

impl Sockets {
    pub fn open(settings: ServerSettings, lobby: LobbyPlan) -> HookResult<Self> {
        let quic = QuicServer::bind((Ipv4Addr::LOCALHOST, 0).into(), &Certificate::generate()?)?;
        let (address, maps) = (quic.local_addr(), Box::new(game::maps()?));
        Ok(Self {
            clients: Vec::new(),
            server: Server::with_lobby(game::registry(), settings, lobby, maps, Box::new(quic))?,
            events: Vec::new(),
            address,
        })
    }
}

impl Network for Sockets {
    const WORST: Conditions = link(200, 0.2, 0.1);

    fn join(&mut self, visitor: NewClient) {
        let relay = Relay::new(self.address, visitor.link, self.clients.len() as u64).unwrap();
        let invite = Invite::new(relay.address(), None);
        let dial = move || Box::new(QuicClient::connect(&invite)) as Box<dyn ClientTransport>;
        let maps = Box::new(game::maps().unwrap());
        let mut client = Client::new(game::registry(), maps, dial(), visitor.application);
        if !visitor.patience.is_zero() {
            client.reconnect_with(visitor.patience, dial);
        }
        self.clients.push((client, Vec::new(), relay));
    }

    fn cut(&mut self, client: usize) {
        self.clients[client].2.cut();
    }

    fn tick(&mut self) {
        // Never quicker than real time, so that the sockets' time-outs fit in the session's waits.
        let period = TickRate::default().period();
        thread::sleep(period);
        for (client, events, _) in &mut self.clients {
            client.update(period).unwrap();
            events.append(&mut client.take_events());
        }
        self.server.advance(1).unwrap();
        self.events.append(&mut self.server.take_events());
    }

    fn server(&mut self) -> &mut Server {
        &mut self.server
    }

    fn client(&mut self, client: usize) -> &mut Client {
        &mut self.clients[client].0
    }

    fn events(&self, client: Option<usize>) -> &[Event] {
        client.map_or(&self.events, |n| &self.clients[n].1)
    }
}

const fn link(millis: u64, loss: f32, duplicates: f32) -> Conditions {
    Conditions::PERFECT
        .with_round_trip(Duration::from_millis(millis))
        .with_loss(loss)
        .with_duplicates(duplicates)
}
