//! Asking every network that this machine is on for servers.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use if_addrs::IfAddr;
use muster_net::Fingerprint;
use muster_quic::Invite;
use muster_world::{Digest, Registry};

use super::{
    PORTS, QUERY_BYTES, confinement, game_of, interfaces,
    packets::{Answer, Query},
};

const MAX_SERVERS: usize = 64;
/// Answers that wait for [`LanSearch::update`]. A server gives several to each search.
const MAX_UNREAD: usize = 16 * MAX_SERVERS;
/// A search asks this many times, a round apart, in case a packet is lost.
const ROUNDS: u8 = 3;
const ROUND: Duration = Duration::from_millis(500);

/// A server that has answered a [`LanSearch`]. Its texts are plain, and at most 28 characters long.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LanServer {
    /// The name of its host, or of a dedicated server.
    pub name: String,
    /// The map that is being played, or is chosen in its lobby.
    pub map: String,
    /// The name of the game type.
    pub game_type: String,
    /// How many people play there. Bots and spectators do not count.
    pub players: u16,
    /// How many can.
    pub seats: u16,
    /// The time that its quickest answer took.
    pub ping: Duration,
    /// What to join: `address:port#fingerprint`, with the certificate that the answer named.
    pub invite: String,
    /// Its certificate and port, which are the same at each of its addresses.
    identity: (Fingerprint, u16),
    /// This machine's address on the network by which it answered.
    heard_on: IpAddr,
}

impl LanServer {
    /// A server on two of this machine's networks answers from two addresses. Two addresses on one
    /// network are two machines, even if one is a copy of the other.
    fn is_same_server(&self, other: &Self) -> bool {
        self.invite == other.invite
            || self.heard_on != other.heard_on && self.identity == other.identity
    }
}

/// One search for servers, by IPv4 broadcast on every network that this machine is on. It never
/// blocks, is over in a second and a half, and lists up to 64 servers.
///
/// Call [`update`](Self::update) every frame, and show [`servers`](Self::servers).
#[derive(Debug)]
pub struct LanSearch {
    answers: mpsc::Receiver<LanServer>,
    servers: Vec<LanServer>,
    is_over: bool,
}

/// One of this machine's addresses, and where to send a query from it.
pub(super) struct Route {
    own: IpAddr,
    targets: Vec<SocketAddr>,
}

impl Route {
    pub fn only_to(target: SocketAddr) -> Self {
        let own = match target.ip().is_loopback() {
            true => Ipv4Addr::LOCALHOST,
            false => Ipv4Addr::UNSPECIFIED,
        };
        Self {
            own: own.into(),
            targets: vec![target],
        }
    }

    fn to_every_port(own: Ipv4Addr, hosts: impl IntoIterator<Item = Ipv4Addr>) -> Self {
        let ports = |host| PORTS.map(move |port| SocketAddr::from((host, port)));
        Self {
            own: own.into(),
            targets: hosts.into_iter().flat_map(ports).collect(),
        }
    }

    /// One for each interface. A machine on no network can still find its own servers.
    fn all() -> Vec<Self> {
        let mut routes = Vec::new();
        for interface in interfaces::connected() {
            // The general broadcast leaves by the socket's own interface on Linux and Windows, but
            // not on macOS. A subnet's does everywhere, unless two interfaces have that subnet.
            if let IfAddr::V4(address) = interface.addr {
                let subnet = (address.prefixlen < 31).then_some(address.ip | !address.netmask);
                let hosts = subnet.into_iter().chain([Ipv4Addr::BROADCAST]);
                routes.push(Self::to_every_port(address.ip, hosts));
            }
        }
        if routes.is_empty() {
            routes.push(Self::to_every_port(
                Ipv4Addr::LOCALHOST,
                [Ipv4Addr::LOCALHOST],
            ));
        }
        routes
    }

    fn start(self, game: Digest, found: mpsc::SyncSender<LanServer>) -> io::Result<()> {
        let socket = UdpSocket::bind((self.own, 0))?;
        socket.set_broadcast(!self.own.is_loopback())?;
        socket.set_read_timeout(Some(ROUND / 10))?;
        let search =
            move || (0..ROUNDS).for_each(|round| self.ask(&socket, Query { game, round }, &found));
        let thread = thread::Builder::new().name("muster-search".into());
        thread.spawn(search).map(drop)
    }

    fn ask(&self, socket: &UdpSocket, query: Query, found: &mpsc::SyncSender<LanServer>) {
        let mut packet = [0; QUERY_BYTES];
        _ = postcard::to_slice(&query, &mut packet);
        let asked = Instant::now();
        // An interface that carries no broadcasts finds nothing, which is the truth.
        for target in &self.targets {
            _ = socket.send_to(&packet, target);
        }
        while asked.elapsed() < ROUND {
            if let Ok((length, from)) = socket.recv_from(&mut packet)
                && let Some((Answer { port, advert, .. }, fingerprint)) =
                    Answer::read(&packet[..length], query)
            {
                _ = found.try_send(LanServer {
                    name: advert.name,
                    map: advert.map,
                    game_type: advert.game_type,
                    players: advert.players,
                    seats: advert.seats,
                    ping: asked.elapsed(),
                    invite: Invite::new(SocketAddr::new(from.ip(), port), Some(fingerprint))
                        .to_string(),
                    identity: (fingerprint, port),
                    heard_on: self.own,
                });
            }
        }
    }
}

impl LanSearch {
    /// Asks for servers of the game that `registry` names. It fails only if no network can be asked.
    pub fn start(registry: &Registry) -> io::Result<Self> {
        let routes = confinement().map_or_else(Route::all, |only| vec![Route::only_to(only)]);
        Self::along(routes, game_of(registry))
    }

    pub(super) fn along(routes: Vec<Route>, game: Digest) -> io::Result<Self> {
        let (found, answers) = mpsc::sync_channel(MAX_UNREAD);
        let started = routes
            .into_iter()
            .map(|route| route.start(game, found.clone()));
        started.reduce(Result::or).transpose()?;
        Ok(Self {
            answers,
            servers: Vec::new(),
            is_over: false,
        })
    }

    /// Takes in the answers that have come.
    pub fn update(&mut self) {
        loop {
            let mut found = match self.answers.try_recv() {
                Ok(found) => found,
                Err(error) => return self.is_over = error == mpsc::TryRecvError::Disconnected,
            };
            let has_room = self.servers.len() < MAX_SERVERS;
            match self
                .servers
                .iter_mut()
                .find(|known| known.is_same_server(&found))
            {
                Some(known) if known.invite == found.invite => {
                    (found.ping, found.heard_on) = (found.ping.min(known.ping), known.heard_on);
                    *known = found;
                }
                None if has_room => self.servers.push(found),
                _ => {}
            }
        }
    }

    /// The servers found so far, each once, in the order of their first answers.
    pub fn servers(&self) -> &[LanServer] {
        &self.servers
    }

    /// Whether no more answers will come.
    pub fn is_over(&self) -> bool {
        self.is_over
    }
}
