//! A server and clients that have addresses and slow disks, in simulated time.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    sync::Arc,
    task::Poll,
    time::Duration,
};

use muster_net::SimNetwork;
use muster_world::*;
use tokio::runtime::{Builder, Runtime};

use crate::fixture::Setup;

/// Maps whose checksums are not ready while `is_busy` is set. Clones share that, and `asked`.
#[derive(Clone)]
pub struct Disk {
    maps: Vec<Arc<Map>>,
    pub is_busy: Rc<Cell<bool>>,
    /// The maps whose checksums have been given.
    pub asked: Rc<RefCell<Vec<String>>>,
}

impl Disk {
    pub fn with(maps: &[Arc<Map>]) -> Self {
        Self {
            maps: maps.to_vec(),
            is_busy: Rc::default(),
            asked: Rc::default(),
        }
    }

    pub fn busy(self) -> Self {
        self.is_busy.set(true);
        self
    }
}

impl MapSource for Disk {
    fn digests(&self) -> Vec<(String, Digest)> {
        panic!("every map was read")
    }

    fn names(&self) -> Vec<String> {
        self.maps.names()
    }

    fn digest(&mut self, name: &str) -> Poll<Option<Digest>> {
        if self.is_busy.get() {
            return Poll::Pending;
        }
        self.asked.borrow_mut().push(name.into());
        self.maps.digest(name)
    }

    fn load(&mut self, name: &str) -> Poll<Result<Arc<Map>, HookError>> {
        self.maps.load(name)
    }
}

pub struct Door {
    pub server: Server,
    pub clients: Vec<Client>,
    pub events: Vec<Event>,
    pub network: SimNetwork,
    pub registry: Registry,
    pub yard: Arc<Map>,
    runtime: Runtime,
}

impl Door {
    pub fn to_match(setup: Setup) -> Self {
        Self::open(setup, |registry, settings, plan, network| {
            Server::new(registry, settings, plan, Box::new(network.server()))
        })
    }

    /// `disk` makes the host's maps from the setup's.
    pub fn to_lobby(setup: Setup, disk: impl FnOnce(Arc<Map>) -> Disk) -> Self {
        Self::open(setup, |registry, settings, plan, network| {
            let (maps, transport) = (Box::new(disk(plan.map)), Box::new(network.server()));
            Server::with_lobby(registry, settings, LobbyPlan::default(), maps, transport)
        })
    }

    fn open(
        setup: Setup,
        serve: impl FnOnce(
            Registry,
            ServerSettings,
            MatchPlan,
            &SimNetwork,
        ) -> Result<Server, OpenError>,
    ) -> Self {
        let (registry, mut settings, plan) = setup.build();
        let runtime = Builder::new_current_thread().build().unwrap();
        settings.runtime = Some(runtime.handle().clone());
        let (network, yard) = (SimNetwork::new(0), plan.map.clone());
        Self {
            server: serve(registry.clone(), settings, plan, &network).unwrap(),
            clients: Vec::new(),
            events: Vec::new(),
            network,
            registry,
            yard,
            runtime,
        }
    }

    /// Gives the new client's place in `clients`. An empty address is none.
    pub fn knock(
        &mut self,
        address: &str,
        application: Application,
        maps: impl MapSource + 'static,
    ) -> usize {
        let address = (!address.is_empty())
            .then(|| (address.parse::<std::net::IpAddr>().unwrap(), 5000).into());
        let link = Box::new(self.network.connect_from(address, Conditions::PERFECT));
        self.clients.push(Client::new(
            self.registry.clone(),
            Box::new(maps),
            link,
            application,
        ));
        self.clients.len() - 1
    }

    pub fn seconds(&mut self, seconds: f32) {
        let rate = self.server.world().now().rate;
        for _ in 0..rate.ticks(seconds) {
            self.tick(rate.period());
            self.runtime.block_on(async {
                for _ in 0..8 {
                    tokio::task::yield_now().await;
                }
            });
        }
    }

    /// Gives the authorizer no turn.
    pub fn tick(&mut self, elapsed: Duration) {
        for client in &mut self.clients {
            client.update(elapsed).unwrap();
        }
        self.server.advance(1).unwrap();
        self.events.append(&mut self.server.take_events());
        self.network.advance(elapsed);
    }

    pub fn is_in(&self, client: usize) -> bool {
        *self.clients[client].status() == Status::Joined
    }

    pub fn refusal(&self, client: usize) -> Option<Refusal> {
        match self.clients[client].status() {
            Status::Ended(Ending::Refused(refusal)) => Some(refusal.clone()),
            _ => None,
        }
    }

    /// The address and the reason of each `connection_dropped` line of the match log.
    pub fn drops(&self) -> Vec<String> {
        let lines = self.events.iter().filter_map(LogLine::of);
        lines
            .map(|line| serde_json::from_str::<serde_json::Value>(&line.to_string()).unwrap())
            .filter(|line| line["event"] == "connection_dropped")
            .map(|line| format!("{} {}", line["addr"], line["reason"]).replace('"', ""))
            .collect()
    }
}

#[test]
fn the_authorizer_runs_only_on_the_runtime_that_was_lent() {
    let mut door = Door::to_match(Setup::plain());
    let ann = door.knock("", Application::new("Ann"), vec![door.yard.clone()]);
    (0..300).for_each(|_| door.tick(TickRate::default().period()));
    assert!(!door.is_in(ann));
    door.seconds(0.1);
    assert!(door.is_in(ann));
}
