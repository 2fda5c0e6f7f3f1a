//! One thread's part in a session, in real time: a server, a client, or both.

use std::time::Duration;

use muster_world::{
    Application, Client, Event, EventKind, LogLine, Phase, Server, Status, Tick, TickError,
};
use serde_json::json;

use super::{
    Hosting, Library, MatchLog, Route,
    game_type_reload::GameTypeReload,
    host::Host,
    narrator::Narrator,
    overload::{MAX_BACKLOG, Overload},
    replays::ReplayWriter,
};
use crate::process::{
    failure::Failure,
    journal::{NonBlocking, say, say_about},
};

/// How often a machine without a server looks at the network, when no window sets the pace.
const CLIENT_PERIOD: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(crate) struct Runner {
    host: Option<Host>,
    client: Option<Client>,
    log: Option<MatchLog>,
    replays: Option<ReplayWriter>,
    narrator: Option<Narrator>,
    pub(super) reload: Option<GameTypeReload>,
    stay: Option<Duration>,
    cut_off: Option<Tick>,
    /// What the client, or a server without one, has been told during the last update.
    events: Vec<Event>,
    last_error: Option<String>,
    failure: Option<Failure>,
    overload: Overload,
    /// Last, so that the goodbyes go out before standard error is waited for.
    _output: NonBlocking,
}

impl Runner {
    /// Starts a server.
    pub fn host(
        library: &Library,
        hosting: Hosting,
        mut log: Option<MatchLog>,
    ) -> Result<Self, Failure> {
        let _output = NonBlocking::default();
        let host = Host::start(library, hosting)?;
        if let Some(invite) = &host.invite {
            let (address, fingerprint) = host.listening.unzip();
            let fields = json!({
                "addr": address,
                "fingerprint": fingerprint.map(|it| it.to_string()),
                "invite": invite,
                "tick_rate": host.server.world().now().rate,
            });
            let line = LogLine::new("listening", Tick(0), fields);
            let place = address
                .map(|address| format!(" on {address}"))
                .unwrap_or_default();
            let words = format!("Listening{place}. The invite is {invite}");
            say_about(&words, Some(&line));
            log.iter_mut().for_each(|log| log.write(&line));
        }
        Ok(Self {
            host: Some(host),
            log,
            ..Self::default()
        })
    }

    /// With no server, and no client yet.
    pub(super) fn logging_to(log: Option<MatchLog>) -> Self {
        Self {
            log,
            ..Self::default()
        }
    }

    /// With a client that shows a replay, and no connection.
    #[cfg(feature = "client")]
    pub(super) fn replaying(library: &Library, replay: muster_world::Replay, from: Tick) -> Self {
        let (registry, maps) = (library.content().game().registry().clone(), library.clone());
        Self {
            client: Some(Client::replaying(registry, Box::new(maps), replay, from)),
            ..Self::default()
        }
    }

    /// The way in for the host's own players.
    pub(super) fn local_route(&self) -> Option<Route> {
        Some(Route::Memory(self.host.as_ref()?.memory.clone()))
    }

    /// Starts to connect this machine's players, if it has any.
    pub(super) fn connect(
        &mut self,
        library: &Library,
        route: Route,
        players: Vec<Application>,
        patience: Duration,
    ) {
        let mut players = players.into_iter();
        let Some(first) = players.next() else { return };
        let registry = library.content().game().registry().clone();
        let mut client = Client::new(registry, Box::new(library.clone()), route.connect(), first);
        players.for_each(|guest| _ = client.add_player(guest));
        if matches!(route, Route::Dial(..)) {
            client.reconnect_with(patience, move || route.connect());
        }
        self.client = Some(client);
    }

    /// Writes the replays of its server, whose settings must ask for them, or else of its client.
    pub fn record_to(&mut self, replays: Option<ReplayWriter>) {
        if let (None, Some(client)) = (&self.host, &mut self.client) {
            client.set_recording(replays.is_some());
        }
        self.replays = replays;
    }

    /// Tells standard error what happens from now on.
    pub fn narrate(&mut self) {
        self.narrator = Some(Narrator::default());
    }

    /// Ends the session this long after the server began to listen, or the client was admitted.
    pub fn stay_for(&mut self, time: Option<Duration>) {
        self.stay = time;
    }

    /// Ends the session on this tick of its server, unless the match is over by then.
    pub(super) fn cut_off_at(&mut self, tick: Option<Tick>) {
        self.cut_off = tick;
    }

    /// The tick of the cut-off, once it has come.
    fn cut_off(&self) -> Option<Tick> {
        let (tick, world) = (self.cut_off?, self.server()?.world());
        (world.now().tick >= tick && world.game_state().phase() != Phase::Over).then_some(tick)
    }

    pub fn client(&self) -> Option<&Client> {
        self.client.as_ref()
    }

    pub fn client_mut(&mut self) -> Option<&mut Client> {
        self.client.as_mut()
    }

    pub fn server(&self) -> Option<&Server> {
        self.host.as_ref().map(|host| &host.server)
    }

    /// The server, if this machine hosts.
    pub fn server_mut(&mut self) -> Option<&mut Server> {
        self.host.as_mut().map(|host| &mut host.server)
    }

    /// What others need in order to join, if this machine hosts and listens.
    pub fn invite(&self) -> Option<String> {
        self.host.as_ref()?.invite.clone()
    }

    /// What the client, or a server without one, was told during the last update.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.events.clear();
        let Some(host) = &mut self.host else {
            return self.update_client(elapsed);
        };
        host.age += elapsed;
        if let Some(reload) = &mut self.reload {
            reload.update(&mut host.server);
        }
        let name = self
            .client
            .as_ref()
            .and_then(|client| client.game_state()?.player(client.players().next()?.1));
        host.advertise(name.map(|player| player.name.as_str()));
        // Taking turns a tick at a time keeps the host's own input on time, however slow its frames are.
        let rate = host.server.world().now().rate;
        let period = rate.period();
        // A slow first frame must not run the match on while the host's own players are at the door.
        let status = self.client.as_ref().map(Client::status);
        let is_entering = matches!(status, Some(Status::Connecting | Status::Applying));
        let mut left = elapsed.min(if is_entering { period } else { MAX_BACKLOG });
        if !is_entering {
            self.overload.record(elapsed, elapsed - left, rate);
        }
        while !left.is_zero() && self.cut_off().is_none() {
            let step = left.min(period);
            left -= step;
            self.update_client(step);
            self.update_server(step);
        }
    }

    /// Runs one tick of a server, however long has passed.
    pub fn doze(&mut self, elapsed: Duration) {
        let Some(host) = &self.host else { return };
        let (age, period) = (host.age + elapsed, host.server.world().now().rate.period());
        self.update(period);
        self.host.iter_mut().for_each(|host| host.age = age);
    }

    /// How long the session can be left alone.
    pub fn until_next_update(&self) -> Duration {
        self.host
            .as_ref()
            .map_or(CLIENT_PERIOD, |host| host.server.until_next_tick())
    }

    pub fn is_over(&self) -> bool {
        let status = self.client.as_ref().map(Client::status);
        let age = match (&self.host, &self.client) {
            (Some(host), _) => Some(host.age),
            (None, client) => client
                .as_ref()
                .filter(|_| status == Some(&Status::Joined))
                .map(|c| c.stats().joined_for),
        };
        age.zip(self.stay).is_some_and(|(age, stay)| age >= stay)
            || self.cut_off().is_some()
            || self
                .host
                .as_ref()
                .is_some_and(|host| host.server.has_ended())
            || matches!(status, Some(Status::Ended(_)))
    }

    /// Leaves, or ends the session for everyone, and waits a moment for the last messages to get out.
    pub fn finish(mut self) -> Result<(), Failure> {
        if let Some(Status::Ended(ending)) = self.client.as_ref().map(Client::status) {
            self.failure = self.failure.take().or(Failure::of(ending));
        }
        if let Some(tick) = self.cut_off() {
            say("The match had not ended by its --cut-off.");
            let line = LogLine::new("cut_off", tick, json!({}));
            self.log.iter_mut().for_each(|log| log.write(&line));
        }
        if let Some(Err(error)) = self.host.as_mut().map(|host| host.server.shut_down()) {
            self.report(&error);
        }
        self.update_server(Duration::ZERO);
        self.client.iter_mut().for_each(Client::leave);
        self.update_client(Duration::ZERO);
        if let (None, Some(client), Some(log)) = (&self.host, &self.client, &mut self.log) {
            log.write_net(
                client.world().map_or(Tick(0), |world| world.now().tick),
                &client.stats(),
            );
        }
        self.failure.take().map_or(Ok(()), Err)?;
        self.log.as_ref().map_or(Ok(()), MatchLog::check)
    }

    fn update_client(&mut self, elapsed: Duration) {
        let Some(client) = &mut self.client else {
            return;
        };
        let (outcome, events) = (client.update(elapsed), client.take_events());
        if let Some(replays) = &mut self.replays {
            replays.write(client.take_recording());
        }
        outcome.unwrap_or_else(|error| self.report(&error));
        if self.host.is_none() {
            events.iter().for_each(|event| self.record(event));
        }
        self.events.extend(events);
    }

    fn update_server(&mut self, elapsed: Duration) {
        let Some(Host { server, .. }) = &mut self.host else {
            return;
        };
        let mut errors = Vec::new();
        server.run(elapsed, |error| errors.push(error));
        if let Some(replays) = &mut self.replays {
            replays.write(server.take_recording());
        }
        if server.has_ended() && !errors.is_empty() {
            self.failure = Some(Failure::failed(""));
        }
        let (events, rate) = (server.take_events(), server.world().now().rate);
        let rules = (!events.is_empty()).then(|| server.world().rules().clone());
        errors.iter().for_each(|error| self.report(error));
        for event in &events {
            self.record(event);
            if let Some((narrator, rules)) = self.narrator.as_mut().zip(rules.as_ref()) {
                narrator.tell(event, rules, rate);
            }
            if let EventKind::Warning(warning) = &event.kind {
                say(format_args!("warning: {warning}"));
            }
        }
        if self.client.is_none() {
            self.events.extend(events);
        }
    }

    fn record(&mut self, event: &Event) {
        if let (Some(log), Some(line)) = (&mut self.log, LogLine::of(event)) {
            log.write(&line);
        }
    }

    /// A hook that fails in the same way on every tick is reported once.
    fn report(&mut self, error: &TickError) {
        let text = error.to_string();
        if self.last_error.as_ref() != Some(&text) {
            say(format!("error: {text}").replace('\n', "\n  "));
            self.last_error = Some(text);
        }
    }
}
