//! A server and its clients in one process and in simulated time, for testing a mode.

use std::{cell::Cell, rc::Rc, sync::Arc, task::Poll, time::Duration};

use muster_net::{ClientTransport, Conditions, ConnectionId, SimNetwork};
use muster_rules::{player::PlayerIndex, time::TickRate};
use tokio::runtime::{Builder, Runtime};

use crate::{
    Application, Authority, Client, Digest, Event, HookError, LobbyPlan, LocalSlot, Map, MapSource,
    MatchPlan, OpenError, Playback, Registry, Replay, ReplayChunk, ReplayError, Server,
    ServerSettings, TickError, World, server::Itinerary,
};

/// One client of a [`Harness`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(usize);

/// A machine to connect to a [`Harness`]. Whatever is left unset is perfect, instant and the same
/// as the server's.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NewClient {
    /// Its first player.
    pub application: Application,
    /// Its link's delay, jitter, loss and duplicates.
    pub link: Conditions,
    /// How long each map takes it to load.
    pub load_time: Duration,
    /// For how long it tries to reconnect after losing its link; by default it does not.
    pub patience: Duration,
    /// The game that it runs.
    pub registry: Option<Registry>,
    /// The maps that it has.
    pub maps: Option<Vec<Arc<Map>>>,
    /// Whether it makes [replays](Harness::client_replays).
    pub records: bool,
}

impl NewClient {
    /// A machine with one player of this name.
    pub fn named(name: impl Into<String>) -> Self {
        Application::new(name).into()
    }

    /// The same, on a link with these conditions.
    #[must_use]
    pub fn over(self, link: Conditions) -> Self {
        Self { link, ..self }
    }

    /// The same, taking this long to load each map.
    #[must_use]
    pub fn loading_for(self, load_time: Duration) -> Self {
        Self { load_time, ..self }
    }

    /// The same, making a replay of each match.
    #[must_use]
    pub fn recording(self) -> Self {
        Self {
            records: true,
            ..self
        }
    }
}

impl From<Application> for NewClient {
    fn from(application: Application) -> Self {
        Self {
            application,
            ..Self::default()
        }
    }
}

impl From<&str> for NewClient {
    fn from(name: &str) -> Self {
        Self::named(name)
    }
}

struct Machine {
    client: Client,
    link: Rc<Cell<ConnectionId>>,
    events: Vec<Event>,
    recording: Vec<ReplayChunk>,
    /// When it runs again, and the time that has passed since it last did.
    wakes_at: Duration,
    missed: Duration,
}

/// A real [`Server`] and real [`Client`]s on a simulated link. Time passes only in
/// [`advance`](Self::advance), for an authorizer's `tokio::time::sleep` too, and the server's seed
/// also decides what the link loses: the same calls give the same match.
///
/// ```
/// # use muster_world::*;
/// # use std::{sync::Arc, time::Duration};
/// # #[derive(Default)]
/// # struct Plain;
/// # impl Mode for Plain {}
/// # let registry = Registry::new("game", "1").with_mode(ModeKind::new::<Plain>("plain"));
/// # let mut scene = MapBuilder::new("ring");
/// # scene.game_mode("mode", ModeSettings::default());
/// # let map = Arc::new(scene.build()?);
/// let mut session = Harness::new(registry, ServerSettings::default(), MatchPlan::new(map))?;
/// let link = Conditions::PERFECT.with_round_trip(Duration::from_millis(150));
/// let ann = session.join(NewClient::named("Ann").over(link));
/// session.advance_seconds(2.0)?;
/// assert!(session.player(ann).is_some());
/// # Ok::<(), HookError>(())
/// ```
#[doc(alias = "TestSession")]
pub struct Harness {
    server: Server,
    server_events: Vec<Event>,
    recording: Vec<ReplayChunk>,
    machines: Vec<Machine>,
    registry: Registry,
    maps: Vec<Arc<Map>>,
    rate: TickRate,
    network: SimNetwork,
    clock: Rc<Cell<Duration>>,
    runtime: Runtime,
    checks_determinism: bool,
}

impl Harness {
    /// Opens the first match.
    pub fn new(
        registry: Registry,
        settings: ServerSettings,
        plan: MatchPlan,
    ) -> Result<Self, OpenError> {
        let maps = vec![plan.map.clone()];
        Self::open(registry, settings, Itinerary::Matches(plan), maps)
    }

    /// Opens a lobby that offers `maps`. The first machine to join is the host's, and the host's
    /// choices are made on [`server_mut`](Self::server_mut).
    pub fn with_lobby(
        registry: Registry,
        settings: ServerSettings,
        plan: LobbyPlan,
        maps: Vec<Arc<Map>>,
    ) -> Result<Self, OpenError> {
        Self::open(
            registry,
            settings,
            Itinerary::Lobby(plan, Box::new(maps.clone())),
            maps,
        )
    }

    fn open(
        registry: Registry,
        mut settings: ServerSettings,
        itinerary: Itinerary,
        maps: Vec<Arc<Map>>,
    ) -> Result<Self, OpenError> {
        let runtime = Builder::new_current_thread()
            .enable_time()
            .start_paused(true)
            .build();
        let runtime = runtime.map_err(OpenError::Runtime)?;
        let network = SimNetwork::new(settings.seed);
        let rate = settings.tick_rate;
        settings.runtime = Some(runtime.handle().clone());
        let mut server = Server::open(
            registry.clone(),
            settings,
            itinerary,
            Box::new(network.server()),
        )?;
        Ok(Self {
            server_events: server.take_events(),
            recording: Vec::new(),
            server,
            machines: Vec::new(),
            registry,
            maps,
            rate,
            network,
            clock: Rc::default(),
            runtime,
            checks_determinism: false,
        })
    }

    /// From now on every client rolls back on every tick, replays all that it has predicted, and
    /// compares the two. A `step` that depends on more than the state, the input and the world
    /// then fails [`advance`](Self::advance), with the first field that differs:
    ///
    /// ```text
    /// `step` of `car` failed: it is not deterministic: `Car.boost` differed when tick 212 was replayed
    /// ```
    ///
    /// Only what a client predicts is checked, so [`join`](Self::join) one and play.
    #[doc(alias = "SyncTest")]
    pub fn check_determinism(&mut self) {
        self.checks_determinism = true;
    }

    /// Connects a machine. Over a perfect link, its player has a pawn a few ticks later.
    pub fn join(&mut self, new_client: impl Into<NewClient>) -> ClientId {
        let new_client = new_client.into();
        let transport = self.network.connect(new_client.link);
        let link = Rc::new(Cell::new(transport.id()));
        let maps = new_client.maps.unwrap_or_else(|| self.maps.clone());
        let maps = SlowMaps {
            maps,
            load_time: new_client.load_time,
            clock: self.clock.clone(),
            loading: None,
        };
        let registry = new_client.registry.unwrap_or_else(|| self.registry.clone());
        let mut client = Client::new(
            registry,
            Box::new(maps),
            Box::new(transport),
            new_client.application,
        );
        client.set_recording(new_client.records);
        if !new_client.patience.is_zero() {
            let (network, link) = (self.network.clone(), link.clone());
            client.reconnect_with(new_client.patience, move || {
                let transport = network.connect(new_client.link);
                link.set(transport.id());
                Box::new(transport)
            });
        }
        self.machines.push(Machine {
            client,
            link,
            events: Vec::new(),
            recording: Vec::new(),
            wakes_at: Duration::ZERO,
            missed: Duration::ZERO,
        });
        ClientId(self.machines.len() - 1)
    }

    /// Runs `ticks` ticks on the server and on every client. If a hook fails, the ticks after that
    /// one do not run.
    pub fn advance(&mut self, ticks: u32) -> Result<(), TickError> {
        (0..ticks).try_for_each(|_| self.tick())
    }

    /// Runs as many ticks as there are in `seconds`.
    pub fn advance_seconds(&mut self, seconds: f32) -> Result<(), TickError> {
        self.advance(self.rate.ticks(seconds))
    }

    /// Runs until `is_done`, for `seconds` at most, and says whether it came true.
    pub fn advance_until(
        &mut self,
        seconds: f32,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> Result<bool, TickError> {
        for _ in 0..self.rate.ticks(seconds) {
            if is_done(self) {
                return Ok(true);
            }
            self.tick()?;
        }
        Ok(is_done(self))
    }

    /// Runs one frame of any length on every client, and the server's ticks that fall within it, as
    /// [`Server::run`] does. The error is that of the first tick that failed.
    pub fn frame(&mut self, elapsed: Duration) -> Result<(), TickError> {
        self.pass(elapsed, |server| {
            let mut first = None;
            server.run(elapsed, |error| _ = first.get_or_insert(error));
            first.map_or(Ok(()), Err)
        })
    }

    /// The server.
    pub fn server(&self) -> &Server {
        &self.server
    }

    /// The server, to shut down or to run in another way.
    pub fn server_mut(&mut self) -> &mut Server {
        &mut self.server
    }

    /// The server's world.
    pub fn world(&self) -> &World {
        self.server.world()
    }

    /// Acts on the server's match as a hook would.
    pub fn act<T>(&mut self, act: impl FnOnce(&mut Authority) -> T) -> T {
        self.server.act(act)
    }

    /// All that has happened on the server.
    pub fn server_events(&self) -> &[Event] {
        &self.server_events
    }

    /// One client. Like the other calls that take a [`ClientId`], it panics for another harness's.
    pub fn client(&self, id: ClientId) -> &Client {
        &self.machines[id.0].client
    }

    /// One client, to set its input, send a request or leave.
    pub fn client_mut(&mut self, id: ClientId) -> &mut Client {
        &mut self.machines[id.0].client
    }

    /// A client's first player, once admitted.
    pub fn player(&self, id: ClientId) -> Option<PlayerIndex> {
        self.client(id).player(LocalSlot::FIRST)
    }

    /// All that a client has been told.
    pub fn client_events(&self, id: ClientId) -> &[Event] {
        &self.machines[id.0].events
    }

    /// The server's replay of each match, the present one as far as it has got, if its settings ask
    /// to [`record`](ServerSettings::record).
    pub fn replays(&mut self) -> Vec<Replay> {
        self.server.flush_recording();
        self.recording.append(&mut self.server.take_recording());
        Replay::of_chunks(&self.recording)
    }

    /// The same of a client that is [recording](NewClient::recording), which have what it was sent.
    pub fn client_replays(&mut self, id: ClientId) -> Vec<Replay> {
        let machine = &mut self.machines[id.0];
        machine.client.flush_recording();
        machine
            .recording
            .append(&mut machine.client.take_recording());
        Replay::of_chunks(&machine.recording)
    }

    /// Plays a replay in this game, on its map of that name, or else on the one being played.
    pub fn playback(&self, replay: Replay) -> Result<Playback, ReplayError> {
        let named = self.maps.iter().find(|map| map.name() == replay.map_name());
        let map = named.unwrap_or(self.world().map());
        Playback::new(&self.registry, map.clone(), replay)
    }

    /// Changes a client's link from now on.
    pub fn set_link(&mut self, id: ClientId, link: Conditions) {
        self.network
            .set_conditions(self.machines[id.0].link.get(), link);
    }

    /// Cuts a client's link without a word, as a crash or a pulled cable would.
    pub fn cut(&mut self, id: ClientId) {
        self.network.cut(self.machines[id.0].link.get());
    }

    /// A perfect link to the server with no [`Client`] behind it, to test what the server makes of
    /// a peer that sends whatever it likes.
    pub fn raw_link(&self) -> impl ClientTransport + use<> {
        self.network.connect(Conditions::PERFECT)
    }

    /// Stops a client for `time`, as a busy machine would. Its link stays up, and its next frame is
    /// that much longer.
    pub fn stall(&mut self, id: ClientId, time: Duration) {
        self.machines[id.0].wakes_at = self.clock.get().saturating_add(time);
    }

    fn tick(&mut self) -> Result<(), TickError> {
        self.pass(self.rate.period(), |server| server.advance(1))
    }

    fn pass(
        &mut self,
        elapsed: Duration,
        serve: impl FnOnce(&mut Server) -> Result<(), TickError>,
    ) -> Result<(), TickError> {
        let mut outcome = Ok(());
        for machine in &mut self.machines {
            machine.missed += elapsed;
            if self.clock.get() < machine.wakes_at {
                continue;
            }
            machine.client.checks_determinism = self.checks_determinism;
            outcome = outcome.and(machine.client.update(std::mem::take(&mut machine.missed)));
            machine.events.append(&mut machine.client.take_events());
        }
        outcome = serve(&mut self.server).and(outcome);
        self.server_events.append(&mut self.server.take_events());
        self.runtime.block_on(async {
            // Tasks run up to their next sleep, then the clock moves, then those that it woke run.
            tokio::task::yield_now().await;
            tokio::time::advance(elapsed).await;
            tokio::task::yield_now().await;
        });
        self.network.advance(elapsed);
        self.clock.set(self.clock.get() + elapsed);
        outcome
    }
}

impl std::fmt::Debug for Harness {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Harness")
            .field("server", &self.server)
            .finish_non_exhaustive()
    }
}

/// Maps that take a while to load.
struct SlowMaps {
    maps: Vec<Arc<Map>>,
    load_time: Duration,
    clock: Rc<Cell<Duration>>,
    loading: Option<Duration>,
}

impl MapSource for SlowMaps {
    fn digests(&self) -> Vec<(String, Digest)> {
        self.maps.digests()
    }

    fn load(&mut self, name: &str) -> Poll<Result<Arc<Map>, HookError>> {
        let now = self.clock.get();
        if now < *self.loading.get_or_insert(now + self.load_time) {
            return Poll::Pending;
        }
        self.loading = None;
        self.maps.load(name)
    }
}
