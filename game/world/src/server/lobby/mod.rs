//! The host's side of the lobby: what it offers, the choices that only the host has, and Start.

mod choices;

use std::{collections::BTreeMap, sync::Arc, task::Poll};

use muster_net::ConnectionId;
use muster_rules::{
    player::Role,
    rules::{RuleError, RuleSchema},
    seats::Limits,
};

use super::{
    MatchPlan, Opening, Server,
    map_check::NeededMap,
    menu::{LARGEST_RULES, Menu},
    peer::{Peer, Stage},
};
use crate::{
    Authority, ChosenRules, Lobby, LobbyGameType, Map, MapBuilder, MapError, MapSource,
    ModeSettings, ObjectiveKind, Options, PlayerError, Results, Transform,
    protocol::{ToClient, encode},
};

/// What a host's lobby offers, and what is chosen when it opens.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LobbyPlan {
    /// In the order in which to list them. With none, each map is played by its `GameMode`'s rules.
    pub game_types: Vec<LobbyGameType>,
    /// The rules that the game knows, by which the host's edits are checked.
    pub schema: RuleSchema,
    /// Assignments, as for [`RuleSchema::set`], to make in every game type, custom ones included. One
    /// that does not fit a type, such as to a row that it lacks, is left out of that type.
    pub overrides: Vec<String>,
    /// The stem of the type to open on; the first by default.
    pub game_type: Option<String>,
    /// The map to open on; the first by default.
    pub map: Option<String>,
    /// For each match's mode to read.
    pub options: Options,
    /// Seats for players, in place of each map's.
    pub max_players: Option<u16>,
    /// Seats for spectators, in place of each map's.
    pub max_spectators: Option<u16>,
    /// Bots to open with.
    pub bots: u16,
    /// Start by itself, each time, once this many people are in to play.
    pub start_with: Option<u16>,
    /// As [`MatchPlan::from_here`], for the matches on `map`.
    pub from_here: Option<Transform>,
}

/// Why the host's choice was not taken.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LobbyError {
    /// The session is in a match.
    #[error("that can be done only in the lobby")]
    NotInLobby,
    /// The session has no lobby.
    #[error("this server has no lobby")]
    NoLobby,
    /// The lobby does not offer that game type.
    #[error("there is no game type `{0}`")]
    UnknownGameType(String),
    /// The lobby does not offer that map.
    #[error("there is no map `{0}`")]
    UnknownMap(String),
    /// A rule has a value that is not allowed.
    #[error(transparent)]
    BadRules(#[from] RuleError),
    /// The rules are too large to send.
    #[error("the rules take more than {} KiB. Remove some rows", LARGEST_RULES >> 10)]
    RulesTooLarge,
    /// The lobby has no room for another custom game.
    #[error("the lobby has no room for more custom games. Remove some")]
    ListFull,
    /// A custom game has the stem of another game type.
    #[error("another game type is called `{0}`. Rename the file")]
    StemTaken(String),
    /// A bot could not be seated.
    #[error(transparent)]
    Bot(#[from] PlayerError),
}

/// What the lobby keeps while the session is away in a match. The lobby itself is a world with nothing
/// in it but its players, so it seats, kicks and replicates them as a match does.
pub(super) struct Hall {
    plan: LobbyPlan,
    maps: Box<dyn MapSource>,
    names: Vec<String>,
    /// The machine that hosts: the first that is not on the network.
    pub host: Option<ConnectionId>,
    pub results: Option<Results>,
    pub problem: Option<String>,
    pub is_returning: bool,
    empty: Arc<Map>,
    pub map: NeededMap,
    /// The chosen map, once it has loaded or failed to.
    loaded: Option<Result<Arc<Map>, String>>,
    menu: Menu,
    is_starting: bool,
}

impl Hall {
    pub fn new(plan: LobbyPlan, maps: Box<dyn MapSource>) -> Result<Self, MapError> {
        let mut empty = MapBuilder::new("lobby");
        empty.game_mode("lobby", ModeSettings::default());
        let names = maps.names();
        let map = names.iter().find(|&name| Some(name) == plan.map.as_ref());

        Ok(Self {
            map: NeededMap::named(map.or(names.first()).cloned().unwrap_or_default()),
            menu: Menu::new(&plan),
            empty: Arc::new(empty.build()?),
            plan,
            maps,
            names,
            host: None,
            results: None,
            problem: None,
            is_returning: false,
            loaded: None,
            is_starting: false,
        })
    }

    /// The plan of the lobby's own world. It has room for everyone until its first tick.
    pub fn lobby_plan(&self) -> MatchPlan {
        let limits = Limits {
            players: u16::MAX,
            spectators: u16::MAX,
        };
        MatchPlan {
            rules: self.menu.chosen.clone(),
            limits,
            bots: self.plan.bots,
            ..MatchPlan::new(self.empty.clone())
        }
    }

    /// The match to travel to, once Start has been pressed and its map has loaded.
    pub fn take_start(&mut self) -> Option<MatchPlan> {
        let map = self
            .loaded
            .as_ref()?
            .as_ref()
            .ok()
            .filter(|_| self.is_starting)?
            .clone();
        (self.is_starting, self.problem) = (false, None);
        let is_first_map = self.plan.map.as_ref() == Some(&self.map.name);
        Some(MatchPlan {
            rules: self.menu.chosen.clone(),
            options: self.plan.options.clone(),
            limits: self.limits(),
            opening: Opening::WaitFor(0),
            from_here: self.plan.from_here.filter(|_| is_first_map),
            ..MatchPlan::new(map)
        })
    }

    fn limits(&self) -> Limits {
        let map = self
            .loaded
            .as_ref()
            .and_then(|map| map.as_ref().ok())
            .unwrap_or(&self.empty);
        let usual = map.settings().limits;
        Limits {
            players: self.plan.max_players.unwrap_or(usual.players),
            spectators: self.plan.max_spectators.unwrap_or(usual.spectators),
        }
    }

    /// What `rules` need and the chosen map lacks.
    fn shortfalls(&self, rules: &ChosenRules) -> Vec<String> {
        let maps = self.loaded.iter().flatten();
        let shortfalls = maps.flat_map(|map| map.shortfalls(rules));
        shortfalls.map(|it| it.to_string()).collect()
    }

    fn offers(&self) -> Vec<LobbyGameType> {
        let judged = |offer: &LobbyGameType| LobbyGameType {
            why_unsupported: Some(self.shortfalls(&offer.rules).join("; "))
                .filter(|why| !why.is_empty()),
            ..offer.clone()
        };
        self.menu.offers().map(judged).collect()
    }

    fn tags(&self) -> Vec<(ObjectiveKind, String)> {
        let mut tags = Vec::new();
        for placed in self
            .loaded
            .iter()
            .flatten()
            .flat_map(|map| map.objectives())
        {
            for tag in &placed.objective.tags {
                let tag = (placed.objective.kind, tag.to_lowercase());
                if !tags.contains(&tag) {
                    tags.push(tag);
                }
            }
        }
        tags
    }

    /// The chosen map loads while people gather, so that its seats are known and Start is quick.
    fn load_map(&mut self) {
        if self.map.digest.is_pending() {
            self.map.digest = self.maps.digest(&self.map.name);
        }
        if self.loaded.is_none()
            && let Poll::Ready(map) = self.maps.load(&self.map.name)
        {
            if let Some(map) = map.as_ref().ok().filter(|_| self.menu.is_left_to_the_map()) {
                self.menu.start_from(map.settings().rules.clone());
            }
            self.loaded = Some(map.map_err(|error| error.to_string()));
        }
    }

    /// Why the chosen map and rules cannot be played by those who are in the lobby.
    fn obstacle(&self, lobby: &Authority, peers: &BTreeMap<ConnectionId, Peer>) -> Option<String> {
        let (people, spectators) = (lobby.people().count(), lobby.seats.taken(Role::Spectator));
        let (map, seats) = (&self.map.name, self.limits());
        let known = matches!(self.loaded, Some(Ok(_))).then_some(seats.players);
        if let Some(flaw) = self.menu.obstacle(known) {
            return Some(flaw);
        }
        match self.loaded.as_ref()? {
            Err(error) => Some(error.clone()),
            Ok(_) if people > seats.players.into() => Some(format!(
                "`{map}` has room for {} players, not {people}",
                seats.players
            )),
            Ok(_) if spectators > seats.spectators.into() => Some(format!(
                "`{map}` has room for {} spectators, not {spectators}",
                seats.spectators
            )),
            Ok(_) => {
                let mut lacking = peers
                    .values()
                    .filter(|peer| peer.map_check.has(&self.map) == Some(false));
                let name = &lacking
                    .find_map(|peer| lobby.player(peer.players().next()?))?
                    .name;
                Some(format!(
                    "{name} lacks `{map}`, or has another version of it"
                ))
            }
        }
    }
}

/// What only the host can do. No message from a client leads to any of these.
impl Server {
    fn open_hall(&mut self) -> Result<&mut Hall, LobbyError> {
        let hall = self.hall.as_mut().ok_or(LobbyError::NoLobby)?;
        self.place
            .is_lobby
            .then_some(hall)
            .ok_or(LobbyError::NotInLobby)
    }

    pub(super) fn tick_lobby(&mut self) {
        self.place.game.hook("tick", |mode, ctx| mode.tick(ctx));
        self.place.game.settle();
        let people = self.place.game.authority.people().count();
        if let Some(hall) = &mut self.hall {
            hall.is_starting |= hall.problem.is_none()
                && hall
                    .plan
                    .start_with
                    .is_some_and(|enough| people >= enough.into());
        }
        self.refresh_lobby();
        self.place.game.authority.review_classes();
        let now = self.now();
        if now.tick.0.is_multiple_of(now.rate.per_second().into()) {
            self.send_pings();
        }
    }

    /// Makes the lobby's world agree with the host's choices.
    pub(super) fn refresh_lobby(&mut self) {
        let Some(hall) = self.hall.as_mut().filter(|_| self.place.is_lobby) else {
            return;
        };
        hall.load_map();
        let ctx = &mut self.place.game.authority;
        ctx.adopt_rules(&hall.menu.chosen);
        ctx.seats.set_limits(hall.limits());
        ctx.keep_bots();
        hall.is_starting &= hall.obstacle(ctx, &self.peers).is_none();
        self.place.game.authority.world.state.lobby = self.describe_lobby();
        self.place.game.settle();
    }

    pub(super) fn describe_lobby(&self) -> Option<Lobby> {
        let (hall, ctx) = (self.hall.as_ref()?, &self.place.game.authority);
        Some(Lobby {
            host: hall
                .host
                .and_then(|host| self.peers.get(&host)?.players().next()),
            game_types: hall.offers(),
            base: hall.menu.base.clone(),
            shortfalls: hall.shortfalls(&hall.menu.chosen),
            tags: hall.tags(),
            maps: hall.names.clone(),
            map: hall.map.name.clone(),
            seats: hall.limits(),
            fill: ctx.bots.fill,
            is_starting: hall.is_starting,
            problem: hall.obstacle(ctx, &self.peers).or(hall.problem.clone()),
            results: hall.results.clone(),
        })
    }

    fn send_pings(&mut self) {
        let pings = self.peers.iter().flat_map(|(&connection, peer)| {
            let round_trip = self
                .transport
                .stats(connection)
                .unwrap_or_default()
                .round_trip;
            peer.players().map(move |player| {
                (
                    player,
                    u16::try_from(round_trip.as_millis()).unwrap_or(u16::MAX),
                )
            })
        });
        let message = encode(&ToClient::Pings(pings.collect()));
        let present = self
            .peers
            .iter()
            .filter(|(_, peer)| peer.stage >= Stage::Loading);
        for connection in present
            .map(|(&connection, _)| connection)
            .collect::<Vec<_>>()
        {
            self.send(connection, message.clone());
        }
    }
}
