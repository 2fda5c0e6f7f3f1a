//! A server and its clients replicating over a simulated network, one tick a step.

use std::collections::BTreeMap;
use std::time::Duration;

use muster_net::*;

pub const EPOCH: Epoch = Epoch(7);
/// The words of kind 0.
pub const X: usize = 0;
pub const AMMO: usize = 1;
pub const PING: usize = 2;
pub const HEALTH: usize = 3;

pub fn schema() -> Schema {
    let pawn = vec![
        Field::new("x", 22).continuous(),
        Field::new("ammo", 32)
            .seen_by(Audience::Owner)
            .continuous()
            .with_default(30),
        Field::new("ping", 9).seen_by(Audience::Team),
        Field::new("health", 7).with_default(100),
    ];
    let door = vec![Field::new("open", 1), Field::new("angle", 32).continuous()];
    Schema {
        kinds: vec![pawn, door, Vec::new()],
        input: vec![Field::new("count", 32), Field::new("buttons", 4)],
        collections: Vec::new(),
    }
}

pub fn id(index: u16) -> EntityId {
    EntityId {
        index,
        generation: 0,
    }
}

pub fn link(round_trip: u64, jitter: u64, loss: f32) -> Conditions {
    Conditions::PERFECT
        .with_round_trip(Duration::from_millis(round_trip))
        .with_jitter(Duration::from_millis(jitter))
        .with_loss(loss)
}

#[derive(Clone, Debug)]
pub struct Thing {
    pub kind: u16,
    pub owner: Option<ConnectionId>,
    pub team: Option<u8>,
    pub words: Vec<u32>,
    pub collections: Collections,
}

impl Thing {
    pub fn new(kind: u16, words: &[u32]) -> Self {
        Self {
            kind,
            owner: None,
            team: None,
            words: words.into(),
            collections: Collections::default(),
        }
    }
}

pub struct Peer {
    pub link: SimClient,
    pub replica: Replica,
    pub options: SendOptions,
    pub priorities: BTreeMap<EntityId, Option<f32>>,
    /// The input ticks of its last step.
    pub ticks: Vec<NetTick>,
    /// Its last snapshot, as sent.
    pub sent: Vec<Bytes>,
}

impl Peer {
    /// Runs a frame. The input for a tick is that tick's number.
    pub fn step(&mut self, elapsed: Duration) {
        while let Some(event) = self.link.poll() {
            if let ClientEvent::Datagram(datagram) = event {
                assert_ne!(
                    self.replica.receive(&datagram),
                    Err(DatagramError::Malformed)
                );
            }
        }
        self.ticks = self.replica.advance(elapsed).collect();
        for &tick in &self.ticks {
            self.replica.submit(0, tick, &[tick.0, 1]).unwrap();
        }
        if let Some(datagram) = self.replica.datagram() {
            self.link.send_datagram(datagram).unwrap();
        }
    }

    pub fn words(&self, id: EntityId) -> Option<&[u32]> {
        self.replica.newest(id).map(|state| state.words)
    }

    pub fn sent_bytes(&self) -> usize {
        self.sent.iter().map(Bytes::len).sum()
    }
}

pub struct Rig {
    pub network: SimNetwork,
    pub server: SimServer,
    pub broadcaster: Broadcaster,
    pub world: BTreeMap<EntityId, Thing>,
    pub peers: Vec<Peer>,
    /// The last tick simulated.
    pub tick: u32,
    pub rate: TickRate,
    /// How many times a client's own input for a tick was not there.
    pub missed_inputs: usize,
    schema: Schema,
}

impl Rig {
    pub fn new(seed: u64) -> Self {
        Self::with(schema(), 60, seed)
    }

    pub fn with(schema: Schema, rate: u32, seed: u64) -> Self {
        let (network, rate) = (SimNetwork::new(seed), TickRate::new(rate).unwrap());
        Self {
            server: network.server(),
            network,
            broadcaster: Broadcaster::new(&schema, EPOCH, rate).unwrap(),
            world: BTreeMap::new(),
            peers: Vec::new(),
            tick: 0,
            rate,
            missed_inputs: 0,
            schema,
        }
    }

    pub fn join(&mut self, conditions: Conditions) -> ConnectionId {
        let link = self.network.connect(conditions);
        let id = link.id();
        self.broadcaster.add_client(id);
        self.peers.push(Peer {
            link,
            replica: Replica::new(&self.schema, EPOCH, self.rate).unwrap(),
            options: SendOptions::default(),
            priorities: BTreeMap::new(),
            ticks: Vec::new(),
            sent: Vec::new(),
        });
        id
    }

    pub fn thing(&mut self, index: u16) -> &mut Thing {
        self.world.get_mut(&id(index)).unwrap()
    }

    pub fn step_server(&mut self) {
        while let Some(event) = self.server.poll() {
            if let ServerEvent::Datagram(from, datagram) = event {
                self.broadcaster.receive(from, &datagram).unwrap();
            }
        }
        self.tick += 1;
        let tick = NetTick(self.tick);
        for peer in &self.peers {
            match self.broadcaster.input(peer.link.id(), 0, tick) {
                Some(input) if !input.repeated => assert_eq!(input.words, [tick.0, 1]),
                _ => self.missed_inputs += 1,
            }
        }
        let mut recorder = self.broadcaster.record(tick).unwrap();
        for (&id, thing) in &self.world {
            let Thing {
                kind,
                owner,
                team,
                ref words,
                ref collections,
            } = *thing;
            let entity = Entity {
                id,
                kind,
                owner,
                team,
                words,
            };
            recorder.add_with(entity, collections).unwrap();
        }
        drop(recorder);
        for peer in &mut self.peers {
            let priority = |id| peer.priorities.get(&id).copied().unwrap_or(Some(1.0));
            peer.sent = self
                .broadcaster
                .snapshot_with(peer.link.id(), peer.options, priority);
            for datagram in &peer.sent {
                self.server
                    .send_datagram(peer.link.id(), datagram.clone())
                    .unwrap();
            }
        }
    }

    pub fn step_clients(&mut self, elapsed: Duration) {
        self.network.advance(elapsed);
        for peer in &mut self.peers {
            peer.step(elapsed);
        }
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.step_server();
            self.step_clients(self.rate.period());
        }
    }
}
