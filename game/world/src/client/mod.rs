//! One machine's part in a session: its players, its connection and its view of the match.

mod commands;
mod kill_cam;
mod local;
mod maps;
mod mirror;
mod platforms;
mod prediction;
mod receive;
mod recording;
mod redial;
mod replaying;
mod visit;

use std::time::Duration;

use muster_net::{ClientTransport, SendError};
use muster_rules::{
    player::PlayerIndex,
    time::{Now, Tick},
};
use serde::Serialize;

pub use self::{kill_cam::KillCam, local::Application, maps::MapSource, prediction::Misprediction};
use self::{
    kill_cam::KillCams,
    local::Local,
    maps::MapCheck,
    mirror::{Locals, Mirror},
    recording::Recording,
    redial::Redial,
    replaying::Replaying,
    visit::Visit,
};
use crate::{
    AnyMessage, Event, GameState, HookFault, Input, LocalSlot, Message, MessageError, Playback,
    Refusal, Registry, TickError, World, WrongInput,
    protocol::{Farewell, Report, ToServer, encode},
};

/// How far a client has got.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The server has not answered.
    Connecting,
    /// It has, and none of this machine's players is in yet.
    Applying,
    /// At least one of them is in.
    Joined,
    /// The connection was lost, and a new one is being tried. The world stands still meanwhile.
    Reconnecting,
    /// The connection is over.
    Ended(Ending),
}

/// Why a client's session is over. Its text is for the player to read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[doc(alias = "DisconnectReason")]
pub enum Ending {
    /// This machine left.
    #[error("you left the game")]
    Left,
    /// The server ended the session in good order.
    #[error("the host ended the game")]
    ServerEnded,
    /// The server turned this machine's players away.
    #[error("could not join: {0}")]
    Refused(Refusal),
    /// The server removed them.
    #[error("you were removed from the game{}{}", if .0.is_empty() { "" } else { ": " }, .0)]
    Kicked(String),
    /// They have connected again, from elsewhere.
    #[error("you have joined from somewhere else")]
    Replaced,
    /// No connection could be made.
    #[error("could not reach the server: {0}")]
    Unreachable(String),
    /// The connection broke.
    #[error("the connection was lost: {0}")]
    ConnectionLost(String),
    /// Something went wrong on this machine, such as a map that does not load.
    #[error("{0}")]
    Failed(String),
}

/// How a client's connection has done.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClientStats {
    /// Time since the first of its players was admitted.
    pub joined_for: Duration,
    /// Snapshots received.
    pub snapshots: u64,
    /// Snapshots that were lost, or that a later one overtook.
    pub snapshots_missed: u64,
    /// Bytes received.
    pub bytes_in: u64,
    /// Bytes sent.
    pub bytes_out: u64,
    /// The smoothed round trip.
    pub round_trip: Duration,
    /// How far the first player's pawns have gone, spawns and teleports aside.
    pub metres: f64,
    /// How often the server has moved a predicted pawn by more than 1 cm, spawns and teleports aside.
    pub corrections: u64,
    /// How far those corrections have moved it, in all.
    pub corrected_metres: f64,
    /// How often a snapshot has differed from what was predicted, however slightly.
    pub rollbacks: u64,
    /// How many ticks those rollbacks have replayed, in all.
    pub replayed_ticks: u64,
}

/// A machine in a session, with up to four players. The host's own players are a client too, over a
/// link in memory. It reads no clock and never blocks.
pub struct Client {
    registry: Registry,
    maps: Box<dyn MapSource>,
    map_check: Option<MapCheck>,
    transport: Box<dyn ClientTransport>,
    status: Status,
    is_connected: bool,
    /// `None` for a machine that draws nothing.
    shows_level: Option<bool>,
    redial: Option<Redial>,
    locals: Locals,
    visit: Option<Visit>,
    events: Vec<Event>,
    recording: Recording,
    replaying: Option<Replaying>,
    faults: Vec<HookFault>,
    stats: ClientStats,
    input_ticks: u64,
    pub(crate) checks_determinism: bool,
    pings: Vec<(PlayerIndex, u16)>,
    broadcast_wait: Option<Duration>,
    kill_cams: KillCams,
    /// The seconds of the match that were last asked to be kept for them.
    kill_cam_keeps: f32,
}

impl Client {
    /// Joins through `transport`, with one player in the first slot.
    pub fn new(
        registry: Registry,
        maps: Box<dyn MapSource>,
        transport: Box<dyn ClientTransport>,
        first: Application,
    ) -> Self {
        let mut client = Self {
            registry,
            maps,
            map_check: None,
            transport,
            status: Status::Connecting,
            is_connected: false,
            shows_level: None,
            redial: None,
            locals: Locals::new(),
            visit: None,
            events: Vec::new(),
            recording: Recording::default(),
            replaying: None,
            faults: Vec::new(),
            stats: ClientStats::default(),
            input_ticks: 0,
            checks_determinism: false,
            pings: Vec::new(),
            broadcast_wait: None,
            kill_cams: KillCams::default(),
            kill_cam_keeps: 0.0,
        };
        client.add_player(first);
        client
    }

    /// Asks for a seat for one more player at this machine, with its password unless they have their own.
    /// `None` if it already has four.
    pub fn add_player(&mut self, mut application: Application) -> Option<LocalSlot> {
        self.replaying.is_none().then_some(())?;
        let known = self
            .locals
            .values()
            .find_map(|local| local.application.password.clone());
        application.password = application.password.or(known);
        let slot = LocalSlot::ALL
            .into_iter()
            .find(|slot| !self.locals.contains_key(slot))?;
        self.locals.insert(
            slot,
            Local {
                application,
                player: None,
                pass: None,
                play: Default::default(),
            },
        );
        self.apply(slot);
        Some(slot)
    }

    /// Takes one player out of the session. With the last, the machine leaves.
    pub fn remove_player(&mut self, slot: LocalSlot) {
        if self.locals.remove(&slot).is_some() && self.locals.is_empty() {
            self.leave();
        } else if self.is_connected {
            self.send(&ToServer::Leave(slot));
        }
    }

    /// Leaves in good order, which frees this machine's seats at once.
    pub fn leave(&mut self) {
        self.end(Ending::Left);
    }

    /// Call this every frame: it reads the network, predicts, sends input and moves the world to
    /// where this frame should show it. The error is that of a predicted `step`; the client goes on.
    pub fn update(&mut self, elapsed: Duration) -> Result<(), TickError> {
        if matches!(self.status, Status::Ended(_)) {
            return Ok(());
        }
        if self.replaying.is_some() {
            self.play_replay(elapsed)
                .unwrap_or_else(|ending| self.end(ending));
            return Ok(());
        }
        if self.status == Status::Joined {
            self.stats.joined_for += elapsed;
        }
        self.broadcast_wait = self.broadcast_wait.map(|it| it.saturating_sub(elapsed));
        let fresh = self.events.len();
        let outcome = self.receive().and_then(|()| self.spend_patience(elapsed));
        match outcome.and_then(|()| self.check_and_load_map()) {
            Ok(()) if self.status == Status::Reconnecting => self.flush_recording(),
            Ok(()) => self.input_ticks += u64::from(self.simulate(elapsed)),
            Err(ending) => self.end(ending),
        }
        self.run_kill_cams(elapsed, fresh);
        TickError::check(std::mem::take(&mut self.faults))
    }

    /// Sets the input that a player sends on each tick from now on. Before a map is open it does nothing.
    pub fn set_input<I: Input>(&mut self, slot: LocalSlot, input: &I) -> Result<(), WrongInput> {
        let words = self
            .world()
            .map(|world| world.blank_input().words_of(input, false))
            .transpose()?;
        self.locals
            .get_mut(&slot)
            .into_iter()
            .for_each(|local| local.play.input.clone_from(&words));
        Ok(())
    }

    /// Sets whether a player holds Use, which is sent with their input on each tick from now on.
    pub fn set_use(&mut self, slot: LocalSlot, is_held: bool) {
        if let Some(local) = self.locals.get_mut(&slot) {
            local.play.is_using = is_held;
        }
    }

    /// Whether a brain supplies this player's input, so that their devices are not to be read.
    pub fn is_autoplaying(&self, slot: LocalSlot) -> bool {
        let local = self.locals.get(&slot);
        local.is_some_and(|local| local.application.autoplay)
    }

    /// For a machine with a window: whether the level is on screen. Until it is, on each map anew, its
    /// players are not reported ready, so the countdown waits for them.
    pub fn set_level_shown(&mut self, is_shown: bool) {
        self.shows_level = Some(is_shown);
    }

    /// For how many ticks input has been sent. When this rises, the input that was set has been used.
    pub fn input_ticks(&self) -> u64 {
        self.input_ticks
    }

    /// Sends one of the game's requests to the mode, reliably. A machine may send 60 messages a
    /// second, and 200 at once; beyond that the server drops it.
    pub fn request(&mut self, slot: LocalSlot, request: &impl Message) -> Result<(), MessageError> {
        self.request_any(slot, AnyMessage::new(request)?);
        Ok(())
    }

    /// The same for a request that has been serialized already.
    pub fn request_any(&mut self, slot: LocalSlot, request: AnyMessage) {
        self.report(Report::Request(slot, request));
    }

    /// How far it has got.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The players at this machine who have been admitted.
    pub fn players(&self) -> impl Iterator<Item = (LocalSlot, PlayerIndex)> {
        let slots = LocalSlot::ALL.into_iter();
        slots.filter_map(|slot| Some((slot, self.player(slot)?)))
    }

    /// The player in one slot, once admitted.
    pub fn player(&self, slot: LocalSlot) -> Option<PlayerIndex> {
        let watched = self.watched().filter(|_| slot == LocalSlot::FIRST);
        watched.or_else(|| self.locals.get(&slot)?.player)
    }

    /// The match as this frame shows it; `None` in the lobby, and until its map is loaded.
    pub fn world(&self) -> Option<&World> {
        let live = self.mirror().map(|mirror| &mirror.world);
        live.or(self.playback().map(Playback::world))
    }

    /// The rules, the players and the scores, which are known before the map is loaded.
    pub fn game_state(&self) -> Option<&GameState> {
        let live = self.visit.as_ref().map(Visit::state);
        live.or(self.world().map(World::game_state))
    }

    /// The name of the map that the session is on, even while it loads; `None` in the lobby.
    pub fn destination(&self) -> Option<&str> {
        match &self.replaying {
            Some(it) => Some(it.replay.map_name()),
            None => self.visit.as_ref()?.travel.map.as_deref(),
        }
    }

    /// While this machine's spectators wait out the server's
    /// [broadcast delay](crate::ServerSettings::broadcast_delay): how long until their match comes.
    pub fn broadcast_wait(&self) -> Option<Duration> {
        self.broadcast_wait
    }

    /// The tick that this machine's players are acting on, a little ahead of the server. A countdown
    /// read against it says "go" just when they can move.
    pub fn input_now(&self) -> Option<Now> {
        let Some(mirror) = self.mirror() else {
            return self.world().map(World::now);
        };
        Some(Now {
            tick: Tick(mirror.replica.input_tick()?.0),
            ..mirror.world.now
        })
    }

    /// Takes what has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.record_events();
        self.recording.told = 0;
        std::mem::take(&mut self.events)
    }

    /// The last time in this match that the server did not confirm what was predicted.
    pub fn last_misprediction(&self) -> Option<&Misprediction> {
        self.mirror()?.misprediction.as_ref()
    }

    /// Figures for the connection so far.
    pub fn stats(&self) -> ClientStats {
        let link = self.transport.stats();
        ClientStats {
            snapshots: self.stats.snapshots
                + self
                    .mirror()
                    .map_or(0, |mirror| mirror.replica.snapshots_received()),
            bytes_in: self.stats.bytes_in + link.bytes_in,
            bytes_out: self.stats.bytes_out + link.bytes_out,
            round_trip: link.round_trip,
            ..self.stats
        }
    }

    fn mirror(&self) -> Option<&Mirror> {
        self.visit.as_ref()?.mirror.as_ref()
    }

    fn send(&mut self, message: &impl Serialize) {
        // A connection that has closed reports that by itself.
        if self.is_connected
            && let Err(error @ SendError::TooLarge { .. }) =
                self.transport.send_message(encode(message))
        {
            self.end(Ending::Failed(format!(
                "the request to join cannot be sent: {error}"
            )));
        }
    }

    fn end(&mut self, ending: Ending) {
        if !matches!(self.status, Status::Ended(_)) {
            self.flush_news();
            self.record_events();
            self.end_replay();
            self.transport.close(encode(&Farewell::Goodbye));
            self.status = Status::Ended(ending);
        }
    }
}

impl std::fmt::Debug for Client {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Client")
            .field("status", &self.status)
            .finish_non_exhaustive()
    }
}
