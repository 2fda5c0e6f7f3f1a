//! Opening a match or the lobby, and taking everyone from one place to the next.

use muster_net::{Broadcaster, Epoch};
use muster_rules::{
    match_state::MatchState,
    player::{PlayerIndex, Role},
    time::{Now, Tick},
};

use super::{
    MatchPlan, Opening, Server, peer::Stage, relevance::Relevance, returning::Absentee,
    stored_actors::StoredActors, telemetry::Telemetry,
};
use crate::{
    Authority, Authorized, Digest, EventKind, GameState, HookFault, MapError, NewPlayer, Registry,
    ServerSettings, UnknownMode, UnknownSpawnPolicy,
    authority::{Link, Match, MatchSeed},
    protocol::{Travel, net_rate},
};

/// Why a map could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// Its `GameMode` names a kind of mode that the game does not have.
    #[error("the map `{0}` cannot be opened: {1}")]
    UnknownMode(String, UnknownMode),
    /// The rules name a spawn policy that the game does not have.
    #[error("the map `{0}` cannot be opened: {1}")]
    UnknownSpawnPolicy(String, UnknownSpawnPolicy),
    /// A state or the input is more than the network can carry.
    #[error("the map `{0}` cannot be opened: {1}")]
    Unreplicable(String, String),
    /// A `begin_play` failed.
    #[error("the map `{0}` cannot be opened: {1}")]
    BeginPlay(String, HookFault),
    /// A scene is not a map.
    #[error(transparent)]
    Map(#[from] MapError),
    /// The system refused a thread for the authorizer.
    #[error("the server cannot start its authorizer: {0}")]
    Runtime(std::io::Error),
}

/// Where the session is.
pub(super) struct Place {
    pub game: Match,
    pub broadcaster: Broadcaster,
    pub epoch: Epoch,
    /// The game state as clients have been told it.
    pub published: GameState,
    pub relevance: Relevance,
    pub stored: StoredActors,
    pub is_lobby: bool,
    /// They lose their seats when the session travels on.
    pub absentees: Vec<Absentee>,
    pub telemetry: Option<Telemetry>,
    opened_at: Tick,
    schema: Digest,
    is_open: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    Lobby,
    /// The session's match of this number.
    Match(u32),
}

/// Someone who goes from one match to the next, and keeps their index, team and properties.
#[derive(Clone)]
pub(super) enum Traveller {
    Person(Link, PlayerIndex, Authorized),
    Bot(NewPlayer),
}

impl Place {
    pub fn new(
        registry: &Registry,
        plan: &MatchPlan,
        now: Now,
        settings: &ServerSettings,
        destination: Destination,
        epoch: Epoch,
    ) -> Result<Self, OpenError> {
        let map = || plan.map.name().to_owned();
        let (kind, number) = match destination {
            Destination::Lobby => (Ok(&registry.lobby), 0),
            Destination::Match(number) => (registry.mode(&plan.map.settings().kind), number),
        };
        let kind = kind.map_err(|cause| OpenError::UnknownMode(map(), cause))?;
        let session = settings.seed;
        let mut authority = Authority::new(plan, kind, now, MatchSeed { session, number });
        if destination != Destination::Lobby {
            let policy = registry.spawn_policy(&plan.rules.rules.spawn_policy);
            let policy = policy.map_err(|cause| OpenError::UnknownSpawnPolicy(map(), cause))?;
            authority.spawning.adopt(policy, settings.explain_spawns);
            authority.load_logic(registry.vocabulary(), settings.trace_logic);
        }
        let (schema, digest) = authority
            .schema()
            .map_err(|cause| OpenError::Unreplicable(map(), cause))?;

        let broadcaster = Broadcaster::new(&schema, epoch, net_rate(now.rate))
            .map_err(|cause| OpenError::Unreplicable(map(), cause.to_string()))?;
        Ok(Self {
            published: authority.game_state().clone(),
            game: Match {
                authority,
                mode: (kind.new_mode)(),
            },
            broadcaster,
            epoch,
            is_lobby: destination == Destination::Lobby,
            relevance: Relevance::default(),
            stored: StoredActors::default(),
            absentees: Vec::new(),
            telemetry: settings.observe.then(Telemetry::default),
            opened_at: now.tick,
            schema: digest,
            is_open: true,
        })
    }

    /// The name of its map; `None` for the lobby.
    fn map_name(&self) -> Option<String> {
        (!self.is_lobby).then(|| self.game.authority.map().name().into())
    }

    /// What a client needs in order to come here.
    pub fn directions(&self) -> Box<Travel> {
        Box::new(Travel {
            epoch: self.epoch.0,
            opened_at: self.opened_at,
            rate: self.game.authority.now.rate,
            map: self.map_name(),
            schema: self.schema,
            state: self.published.clone(),
        })
    }
}

impl Server {
    /// A match that waited for people, and that nobody plays any more, is called off, so that the next
    /// visitor finds a fresh one.
    pub(super) fn abort_if_deserted(&mut self) {
        let ctx = &mut self.place.game.authority;
        let has_begun = ctx.state.match_state() == MatchState::InProgress;
        let needs_people = matches!(self.plan.opening, Opening::WaitFor(1..));
        let is_played = ctx
            .players()
            .iter()
            .any(|player| player.role == Role::Player);
        if has_begun && needs_people && !is_played && self.place.absentees.is_empty() {
            ctx.pass_through(&[MatchState::Aborted], None);
            self.place.game.settle();
        }
    }

    pub(super) fn travel_if_due(&mut self) {
        let outcome = if self.place.is_lobby {
            self.leave_lobby_if_due()
        } else {
            self.leave_match_if_due()
        };
        if let Err(error) = outcome {
            self.faults.push(HookFault {
                hook: "begin_play",
                subject: "the next match".into(),
                cause: error.into(),
            });
            self.end_session();
        }
    }

    /// A match that cannot be opened leaves everyone in the lobby, with the reason.
    fn leave_lobby_if_due(&mut self) -> Result<(), OpenError> {
        if self.awaits_map_checks() {
            return Ok(());
        }
        let Some(plan) = self.hall.as_mut().and_then(|hall| hall.take_start()) else {
            return Ok(());
        };
        let travellers = self.travellers();
        let Err(error) = self.travel(
            plan,
            Destination::Match(self.matches_opened),
            travellers.clone(),
        ) else {
            return Ok(());
        };
        self.note(EventKind::Warning(error.to_string()));
        let Some(hall) = &mut self.hall else {
            return Err(error);
        };
        hall.problem = Some(error.to_string());
        let plan = hall.lobby_plan();
        self.travel(plan, Destination::Lobby, travellers)
    }

    fn leave_match_if_due(&mut self) -> Result<(), OpenError> {
        let state = self.place.game.authority.game_state();
        let is_called_back = self
            .hall
            .as_mut()
            .is_some_and(|hall| std::mem::take(&mut hall.is_returning));
        let is_hurried = std::mem::take(&mut self.sequel.is_hurried);
        let is_due = match state.match_state() {
            MatchState::Aborted if is_hurried => true,
            MatchState::LeavingMap => true,
            MatchState::Aborted if state.players().is_empty() => state.departure().is_set(),
            MatchState::Aborted => is_called_back || state.departure().expired(self.now()),
            _ => false,
        };
        if !is_due {
            return Ok(());
        }
        let results = state.results().cloned();
        let played = self.matches_played + u32::from(results.is_some());
        let is_last =
            self.sequel.is_end || self.settings.matches.is_some_and(|last| played >= last);
        if is_last && !is_hurried && self.awaits_broadcast() {
            return Ok(());
        }
        self.matches_played = played;
        if is_last {
            self.end_session();
            return Ok(());
        }
        let (plan, destination) = match &mut self.hall {
            Some(hall) => {
                hall.results = results;
                (hall.lobby_plan(), Destination::Lobby)
            }
            None => (self.plan.clone(), Destination::Match(self.matches_opened)),
        };
        let Some(next) = self.sequel.plan.take().filter(|_| self.hall.is_none()) else {
            return self.travel(plan, destination, self.travellers());
        };
        let travellers = self.travellers();
        let Err(error) = self.travel(next, destination, travellers.clone()) else {
            return Ok(());
        };
        self.faults.push(HookFault {
            hook: "begin_play",
            subject: "the next match".into(),
            cause: error.into(),
        });
        self.travel(plan, Destination::Match(self.matches_opened), travellers)
    }

    pub(super) fn close_place(&mut self) {
        if std::mem::take(&mut self.place.is_open) {
            // What the host has done since the last tick, such as a kick, would otherwise be lost.
            self.publish_news();
            self.end_replay();
            self.place.game.close();
            self.faults
                .append(&mut self.place.game.authority.outbox.faults);
        }
    }

    fn travel(
        &mut self,
        plan: MatchPlan,
        to: Destination,
        travellers: Vec<Traveller>,
    ) -> Result<(), OpenError> {
        let (bots, epoch) = (self.place.game.authority.bots, self.place.epoch.next());
        self.close_place();
        self.place = Place::new(&self.registry, &plan, self.now(), &self.settings, to, epoch)?;
        self.place.game.authority.bots = bots;
        self.plan = plan;
        self.matches_opened += u32::from(to != Destination::Lobby);
        self.arrive(travellers)
    }

    fn travellers(&self) -> Vec<Traveller> {
        let ctx = &self.place.game.authority;
        let travellers = ctx.players().iter().filter_map(|player| {
            if ctx.is_session_bot(player.index) {
                let bot = NewPlayer {
                    index: Some(player.index),
                    team: ctx.home_team(player.index),
                    properties: player.properties.clone(),
                    ..NewPlayer::named(&player.name)
                };
                return Some(Traveller::Bot(bot));
            }
            let link = ctx.link_of(player.index)?;
            let mut authorized = self
                .peers
                .get(&link.connection)?
                .members
                .get(&link.slot)?
                .authorized
                .clone();
            authorized.follow(player);
            authorized.team = ctx.home_team(player.index);
            Some(Traveller::Person(link, player.index, authorized))
        });
        travellers.collect()
    }

    /// Begins play in the present place. People's seats and indices are kept from the mode's
    /// `begin_play`, and they are seated after it.
    pub(super) fn arrive(&mut self, travellers: Vec<Traveller>) -> Result<(), OpenError> {
        self.begin_replay();
        self.note(EventKind::Travel {
            map: self.place.map_name(),
            game_type: self.plan.rules.game_type.clone(),
            tick_rate: self.now().rate,
        });
        let ctx = &mut self.place.game.authority;
        let (mut people, mut bots, mut turned_away) = (Vec::new(), Vec::new(), Vec::new());
        for traveller in travellers {
            match traveller {
                Traveller::Bot(bot) => bots.push(bot),
                Traveller::Person(link, index, authorized) => match ctx.seats.hold(authorized.role)
                {
                    Ok(seat) => people.push((link, seat, authorized, index)),
                    Err(full) => turned_away.push((link, full)),
                },
            }
        }
        ctx.reserved.extend(people.iter().map(|&(.., index)| index));
        for peer in self.peers.values_mut() {
            peer.stage = peer.stage.min(Stage::Greeted);
            for applicant in peer.applicants.values_mut() {
                applicant.seat = ctx.seats.hold(applicant.role).ok();
            }
        }
        for (link, full) in turned_away {
            self.unseat(link);
            self.refuse(link, full.into());
        }
        match self.place.map_name() {
            Some(map) => self
                .place
                .game
                .begin()
                .map_err(|fault| OpenError::BeginPlay(map, fault))?,
            None => {
                // A client must find the lobby there from the first that it hears of it.
                self.place.published.lobby = self.describe_lobby();
                let game = &mut self.place.game;
                game.authority.world.state.lobby = self.place.published.lobby.clone();
                game.hook("begin_play", |mode, ctx| mode.begin_play(ctx));
                game.settle();
            }
        }
        for (link, seat, authorized, index) in people {
            self.unseat(link);
            self.admit(link, seat, authorized, Some(index));
        }
        let game = &mut self.place.game;
        // One whose seat or index the mode has taken is made up for by `keep_bots`.
        bots.into_iter()
            .for_each(|bot| _ = game.authority.add_session_bot(bot));
        game.authority.keep_bots();
        game.settle();
        self.refresh_lobby();
        Ok(())
    }

    fn unseat(&mut self, link: Link) {
        self.peers
            .get_mut(&link.connection)
            .and_then(|peer| peer.members.remove(&link.slot));
    }
}
