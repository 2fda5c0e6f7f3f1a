//! The server of a session that this machine hosts, and the sockets that lead to it.

use std::{
    hash::{BuildHasher, RandomState},
    net::SocketAddr,
    time::Duration,
};

use muster_net::{
    CombinedServer, Conditions, Fingerprint, ImpairedServer, ServerTransport, SimNetwork,
};
use muster_quic::Certificate;
use muster_rules::game_type::Listing;
use muster_world::{
    AnyAuthorizer, ChosenRules, LobbyGameType, LobbyPlan, MatchPlan, Password, Role, Server,
    ServerSettings,
};

use super::{
    Library,
    lan::{Advert, Beacon},
    quic::Quic,
};
use crate::{
    process::{failure::Failure, journal::say},
    scene::{
        game::Game,
        transport::{ListenOptions, Listener, Transport},
    },
};

/// What a host serves, and where.
pub(crate) struct Hosting {
    /// `None` to open no socket.
    pub bind: Option<SocketAddr>,
    pub settings: ServerSettings,
    pub programme: Programme,
    /// Imposed on every connection from outside.
    pub link: Conditions,
    /// In place of the game's own.
    pub authorizer: Option<AnyAuthorizer>,
    /// Asked for before the authorizer is.
    pub password: Option<Password>,
    /// In place of the one that is kept in the user's folder.
    pub certificate: Option<Certificate>,
    /// What a search of the network calls a server whose own players are not on its thread.
    pub name: Option<String>,
}

#[expect(clippy::large_enum_variant, reason = "a session makes one")]
pub(crate) enum Programme {
    Matches(MatchPlan),
    Lobby(LobbyPlan),
}

impl Hosting {
    /// With a new seed, on a link as good as the network's.
    pub fn new(bind: Option<SocketAddr>, programme: Programme) -> Self {
        let mut settings = ServerSettings::default();
        settings.seed = RandomState::new().hash_one(());
        Self {
            bind,
            settings,
            programme,
            link: Conditions::PERFECT,
            authorizer: None,
            password: None,
            certificate: None,
            name: None,
        }
    }
}

impl Library {
    /// A lobby that offers every game type that loads, and `chosen` even if it is hidden or lies elsewhere.
    pub fn lobby_plan(&self, shows_hidden: bool, chosen: Option<Listing>) -> LobbyPlan {
        let catalogue = self.content().game_types();
        catalogue
            .broken()
            .iter()
            .for_each(|error| say(format!("warning: {error}").replace('\n', "\n  ")));
        let stem = chosen.as_ref().map(|chosen| chosen.stem.clone());
        let listed = catalogue
            .listings()
            .iter()
            .filter(|listing| shows_hidden || !listing.game_type.hidden);
        let mut listings: Vec<_> = listed
            .filter(|listing| Some(&listing.stem) != stem.as_ref())
            .chain(&chosen)
            .collect();
        listings.sort_by_cached_key(|listing| muster_rules::game_type::lobby_order(listing));
        let custom = self.content().custom_games();
        let offer = |listing: &Listing| {
            let rules = ChosenRules::of_game_type(&listing.stem, &listing.game_type);
            let mut offer = LobbyGameType::new(rules, &listing.game_type.description);
            offer.is_custom = custom.is_some_and(|it| listing.path.parent() == Some(it.folder()));
            offer
        };
        let mut plan = LobbyPlan::default();
        plan.schema = self.content().game().rule_schema().clone();
        plan.game_types = listings.into_iter().map(offer).collect();
        (plan.game_type, plan.map) = (stem, Some(self.first_map()));
        plan
    }
}

pub(super) struct Host {
    pub server: Server,
    /// The way in for this machine's own players.
    pub memory: SimNetwork,
    pub age: Duration,
    pub listening: Option<(SocketAddr, Fingerprint)>,
    pub invite: Option<String>,
    beacon: Option<Beacon>,
    name: Option<String>,
}

impl Host {
    pub fn start(library: &Library, hosting: Hosting) -> Result<Self, Failure> {
        let Hosting {
            bind,
            mut settings,
            programme,
            link,
            authorizer,
            password,
            certificate: given,
            name,
        } = hosting;
        let game = library.content().game();
        settings.authorizer = authorizer.unwrap_or_else(|| game.authorizer.clone());
        if let Some(password) = password {
            settings.authorizer = password.before(settings.authorizer);
        }
        let memory = SimNetwork::new(0);
        let mut transports: Vec<Box<dyn ServerTransport>> = vec![Box::new(memory.server())];
        let (mut listening, mut invite) = (None, None);
        if let Some(address) = bind {
            let listener = listen(game, address, given)?;
            (listening, invite) = (listener.lan, Some(listener.invite));
            transports.push(match link {
                Conditions::PERFECT => listener.transport,
                _ => Box::new(ImpairedServer::new(listener.transport, link, settings.seed)),
            });
        }
        let (registry, transport) = (
            game.registry().clone(),
            Box::new(CombinedServer::new(transports)),
        );
        let server = match programme {
            Programme::Matches(plan) => Server::new(registry, settings, plan, transport)?,
            Programme::Lobby(plan) => Server::with_lobby(
                registry,
                settings,
                plan,
                Box::new(library.clone()),
                transport,
            )?,
        };
        Ok(Self {
            server,
            memory,
            age: Duration::ZERO,
            listening,
            invite,
            beacon: listening.and_then(|(address, fingerprint)| {
                Beacon::start(game.registry(), address, fingerprint)
            }),
            name,
        })
    }

    /// Keeps the answer to a search of the network up to date. `name` is the host's, if a person hosts.
    pub fn advertise(&mut self, name: Option<&str>) {
        let Some(beacon) = &self.beacon else { return };
        let world = self.server.world();
        let (state, lobby) = (world.game_state(), world.game_state().lobby());

        let people = state
            .players()
            .iter()
            .filter(|player| player.role == Role::Player && !player.is_bot);
        beacon.advertise(Advert {
            name: name.or(self.name.as_deref()).unwrap_or_default().into(),
            map: lobby.map_or(world.map().name(), |lobby| &lobby.map).into(),
            game_type: state.chosen_rules().title.clone(),
            players: people.count() as u16,
            seats: lobby
                .map_or(self.server.limits(), |lobby| lobby.seats)
                .players,
        });
    }
}

fn listen(
    game: &Game,
    bind: SocketAddr,
    certificate: Option<Certificate>,
) -> Result<Listener, Failure> {
    let mut options = ListenOptions::new(bind);
    options.folder = game.user_folders().map(|user| user.data_local_dir().into());
    let listener = match (&game.transport, certificate) {
        (None, certificate) => Quic { certificate }.listen(&options),
        (Some(own), None) => own.listen(&options),
        (Some(_), Some(_)) => {
            Err("a fleet publishes a QUIC invite, and this game has a transport of its own".into())
        }
    };
    listener.map_err(|error| Failure::failed(error.to_string()))
}
