//! The session's authority: connections, admission, and one match after another.

mod admission;
mod bans;
mod broadcast;
mod commands;
mod dropouts;
mod lobby;
mod map_check;
mod menu;
mod operator;
mod peer;
mod publish;
mod receive;
mod recording;
mod relevance;
mod returning;
mod runtime;
mod settings;
mod stored_actors;
mod telemetry;
mod throttle;
mod travel;

use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use muster_net::{ConnectionId, Epoch, NetTick, ServerTransport};
use muster_rules::time::{Now, Tick};

pub use self::{
    bans::Ban,
    lobby::{LobbyError, LobbyPlan},
    settings::{MatchPlan, Opening, ServerSettings},
    telemetry::Observation,
    travel::OpenError,
};
use self::{
    broadcast::Broadcast,
    dropouts::Dropouts,
    lobby::Hall,
    operator::Sequel,
    peer::Peer,
    recording::Recording,
    runtime::AuthorizerRuntime,
    throttle::Throttle,
    travel::{Destination, Place},
};
use crate::{
    Authority, Event, EventKind, HookFault, MapSource, Mode, Recipients, Registry, TickError,
    World,
    protocol::{Farewell, encode},
};

/// After a stall, [`Server::run`] catches up on at most this much time and lets the rest go.
const MAX_CATCH_UP: Duration = Duration::from_secs(1);

/// Where a session goes.
#[expect(clippy::large_enum_variant, reason = "a session makes one")]
pub(crate) enum Itinerary {
    /// The same match again and again.
    Matches(MatchPlan),
    /// From the lobby to a match and back.
    Lobby(LobbyPlan, Box<dyn MapSource>),
}

/// A session on the machine that has authority over it. Alone, hosting and dedicated differ only in
/// the transport and in who calls [`run`](Self::run). It reads no clock and never blocks.
pub struct Server {
    registry: Registry,
    settings: ServerSettings,
    /// The match being played, or the lobby's own plan.
    plan: MatchPlan,
    hall: Option<Hall>,
    sequel: Sequel,
    bans: BTreeSet<Ban>,
    place: Place,
    broadcast: Broadcast,
    dropouts: Dropouts,
    peers: BTreeMap<ConnectionId, Peer>,
    transport: Box<dyn ServerTransport>,
    runtime: AuthorizerRuntime,
    throttle: Throttle,
    events: Vec<Event>,
    recording: Recording,
    /// Failures that outlived the match in which they happened.
    faults: Vec<HookFault>,
    matches_opened: u32,
    matches_played: u32,
    behind: Duration,
    has_ended: bool,
}

impl Server {
    /// Opens the first match, and takes connections from `transport`.
    pub fn new(
        registry: Registry,
        settings: ServerSettings,
        plan: MatchPlan,
        transport: Box<dyn ServerTransport>,
    ) -> Result<Self, OpenError> {
        Self::open(registry, settings, Itinerary::Matches(plan), transport)
    }

    /// Opens a lobby that offers the maps of `maps`, and takes connections from `transport`. The
    /// first machine to connect that has no network address is the host's.
    pub fn with_lobby(
        registry: Registry,
        settings: ServerSettings,
        plan: LobbyPlan,
        maps: Box<dyn MapSource>,
        transport: Box<dyn ServerTransport>,
    ) -> Result<Self, OpenError> {
        Self::open(registry, settings, Itinerary::Lobby(plan, maps), transport)
    }

    pub(crate) fn open(
        registry: Registry,
        settings: ServerSettings,
        itinerary: Itinerary,
        transport: Box<dyn ServerTransport>,
    ) -> Result<Self, OpenError> {
        let runtime =
            AuthorizerRuntime::new(settings.runtime.clone()).map_err(OpenError::Runtime)?;
        let (plan, hall) = match itinerary {
            Itinerary::Matches(plan) => (plan, None),
            Itinerary::Lobby(plan, maps) => {
                let hall = Hall::new(plan, maps)?;
                (hall.lobby_plan(), Some(hall))
            }
        };
        let now = Now {
            tick: Tick(0),
            rate: settings.tick_rate,
        };
        let first = if hall.is_some() {
            Destination::Lobby
        } else {
            Destination::Match(0)
        };
        let mut server = Self {
            place: Place::new(&registry, &plan, now, &settings, first, Epoch(0))?,
            matches_opened: hall.is_none().into(),
            registry,
            settings,
            plan,
            hall,
            sequel: Sequel::default(),
            broadcast: Broadcast::default(),
            dropouts: Dropouts::default(),
            bans: BTreeSet::new(),
            peers: BTreeMap::new(),
            transport,
            runtime,
            throttle: Throttle::default(),
            events: Vec::new(),
            recording: Recording::default(),
            faults: Vec::new(),
            matches_played: 0,
            behind: Duration::ZERO,
            has_ended: false,
        };
        server.arrive(Vec::new())?;
        Ok(server)
    }

    /// Runs as many ticks as fit in the time that has passed. A tick in which a hook fails is given to
    /// `report`, and the next still runs.
    pub fn run(&mut self, elapsed: Duration, mut report: impl FnMut(TickError)) {
        self.behind = self.behind.saturating_add(elapsed).min(MAX_CATCH_UP);
        while let Some(rest) = self.behind.checked_sub(self.settings.tick_rate.period()) {
            self.behind = rest;
            self.tick().unwrap_or_else(&mut report);
        }
    }

    /// How long [`run`](Self::run) can be left before the next tick is due.
    pub fn until_next_tick(&self) -> Duration {
        self.settings.tick_rate.period().saturating_sub(self.behind)
    }

    /// Runs `ticks` ticks at once. If a hook fails, the ticks after that one do not run.
    pub fn advance(&mut self, ticks: u32) -> Result<(), TickError> {
        (0..ticks).try_for_each(|_| self.tick())
    }

    /// The match, or in the lobby a world with nothing in it but the players. Between ticks, its [`now`](World::now) is the tick that comes next.
    pub fn world(&self) -> &World {
        &self.place.game.authority
    }

    /// The match's or the lobby's mode, if it is an `M`.
    pub fn mode<M: Mode>(&self) -> Option<&M> {
        (&*self.place.game.mode as &dyn Any).downcast_ref()
    }

    /// Acts on the match as a hook would, such as to kick a player or move one to another team. What
    /// happens counts as part of the next tick.
    pub fn act<T>(&mut self, act: impl FnOnce(&mut Authority) -> T) -> T {
        let outcome = act(&mut self.place.game.authority);
        self.place.game.settle();
        outcome
    }

    /// Takes what has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Whether the session is over: its last match has been played, or it was shut down.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Closes the world and tells every client that the session has ended in good order. Dropping
    /// the server does the same, but cannot report a failing `end_play`.
    pub fn shut_down(&mut self) -> Result<(), TickError> {
        self.end_session();
        TickError::check(std::mem::take(&mut self.faults))
    }

    fn end_session(&mut self) {
        if !std::mem::replace(&mut self.has_ended, true) {
            self.close_place();
            for connection in std::mem::take(&mut self.peers).into_keys() {
                self.transport.close(connection, encode(&Farewell::Goodbye));
            }
        }
    }

    fn tick(&mut self) -> Result<(), TickError> {
        if self.has_ended {
            return Ok(());
        }
        self.give_up_on_absentees();
        tracing::trace_span!("receive").in_scope(|| self.receive());
        self.check_maps();
        self.admit_answered();
        if self.place.is_lobby {
            self.tick_lobby();
            self.publish_news();
        } else {
            self.tick_match();
            let Place {
                game, telemetry, ..
            } = &mut self.place;
            let told = std::mem::take(&mut game.authority.outbox.observations);
            let seen = telemetry
                .as_mut()
                .map(|it| [it.look(&game.authority), told].concat());
            self.publish();
            for observation in seen.unwrap_or_default() {
                self.note(EventKind::Observed(observation));
            }
            self.record_tick();
        }
        self.run_broadcast();
        let now = &mut self.place.game.authority.world.now;
        now.tick = now.tick.plus(1);
        self.faults
            .append(&mut self.place.game.authority.outbox.faults);
        self.travel_if_due();
        TickError::check(std::mem::take(&mut self.faults))
    }

    fn tick_match(&mut self) {
        let Place {
            game, broadcaster, ..
        } = &mut self.place;
        let tick = NetTick(game.authority.now.tick.0);
        game.simulate(|link| broadcaster.input(link.connection, link.slot.number(), tick));
        self.abort_if_deserted();
    }

    fn now(&self) -> Now {
        self.place.game.authority.now
    }

    fn note(&mut self, kind: EventKind) {
        self.note_for(Recipients::All, kind);
    }

    fn note_for(&mut self, to: Recipients, kind: EventKind) {
        let tick = self.now().tick;
        let event = Event { tick, kind };
        self.record_event(&event, to);
        self.events.push(event);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.end_session();
        }
    }
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server")
            .field("world", self.world())
            .finish_non_exhaustive()
    }
}
