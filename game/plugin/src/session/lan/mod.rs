//! Finding servers on the local network. A server only ever answers, and a search is sent only when
//! a player asks for one.
//!
//! `MUSTER_LAN=ADDRESS:PORT` confines both ends to that one address, with no broadcast.

pub(crate) mod packets;

use std::{
    env, io,
    net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket},
    ops::RangeInclusive,
    sync::{Arc, Mutex, PoisonError, Weak, mpsc},
    thread,
    time::{Duration, Instant},
};

use muster_net::Fingerprint;
use muster_quic::Invite;

use muster_world::{Digest, Registry};

pub(crate) use self::packets::Advert;
use self::packets::{Answer, Query};

/// A server takes the first of these that is free, so that a few can share a machine.
const PORTS: RangeInclusive<u16> = 7778..=7781;
/// A query is padded to this size and no answer is larger, so a server cannot amplify traffic.
const QUERY_BYTES: usize = 512;
const MOST_ANSWERS_A_SECOND: u32 = 50;
const MOST_SERVERS: usize = 64;
/// A search asks this many times, a round apart, in case a packet is lost.
const ROUNDS: u8 = 3;
const ROUND: Duration = Duration::from_millis(500);

fn game_of(registry: &Registry) -> Digest {
    Digest::EMPTY.and("muster lan 1 ").and(registry.name())
}

fn confinement() -> Option<SocketAddr> {
    let text = env::var("MUSTER_LAN").ok()?;
    // A mistake must not turn a confined search into a broadcast.
    Some(
        text.parse()
            .unwrap_or((Ipv4Addr::LOCALHOST, *PORTS.start()).into()),
    )
}

/// Answers searches for as long as it exists.
pub(super) struct Beacon(Arc<Mutex<Advert>>);

impl Beacon {
    /// `None` for a server that the network cannot reach, and when every port is taken.
    pub fn start(
        registry: &Registry,
        server: SocketAddr,
        fingerprint: Fingerprint,
    ) -> Option<Self> {
        let usual = PORTS
            .filter(|_| !server.ip().is_loopback())
            .map(|port| (Ipv4Addr::UNSPECIFIED, port).into());
        let addresses: Vec<SocketAddr> = confinement().map_or(usual.collect(), |only| vec![only]);
        Self::on(
            UdpSocket::bind(&addresses[..]).ok()?,
            game_of(registry),
            server.port(),
            fingerprint,
        )
        .ok()
    }

    fn on(
        socket: UdpSocket,
        game: Digest,
        port: u16,
        fingerprint: Fingerprint,
    ) -> io::Result<Self> {
        socket.set_read_timeout(Some(ROUND))?;
        let advert = Arc::default();
        let shared = Arc::downgrade(&advert);
        thread::Builder::new()
            .name("muster-beacon".into())
            .spawn(move || answer(&socket, game, port, fingerprint, &shared))?;
        Ok(Self(advert))
    }

    pub fn advertise(&self, advert: Advert) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = advert;
    }
}

fn answer(
    socket: &UdpSocket,
    game: Digest,
    port: u16,
    fingerprint: Fingerprint,
    advert: &Weak<Mutex<Advert>>,
) {
    let mut packet = [0; QUERY_BYTES];
    while advert.strong_count() > 0 {
        let Ok((QUERY_BYTES, from)) = socket.recv_from(&mut packet) else {
            continue;
        };
        let is_near = matches!(from.ip(), IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() || ip.is_loopback());
        let query = postcard::from_bytes::<Query>(&packet)
            .ok()
            .filter(|query| is_near && query.game == game);
        let Some((query, advert)) = query.zip(advert.upgrade()) else {
            continue;
        };
        let advert = advert
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
            .made_plain();
        if let Ok(answer) = postcard::to_slice(
            &Answer {
                query,
                port,
                fingerprint: fingerprint.to_string(),
                advert,
            },
            &mut packet,
        ) {
            _ = socket.send_to(answer, from);
            thread::sleep(Duration::from_secs(1) / MOST_ANSWERS_A_SECOND);
        }
    }
}

/// A server that has answered.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub name: String,
    pub map: String,
    pub game_type: String,
    pub players: u16,
    pub seats: u16,
    pub ping: Duration,
    /// Pinned to the certificate that the answer named.
    pub invite: Invite,
}

/// One search, which is over in a second and a half.
#[derive(Debug)]
pub(crate) struct LanSearch {
    answers: mpsc::Receiver<Found>,
    servers: Vec<Found>,
    is_over: bool,
}

impl LanSearch {
    /// Asks the local network for servers of this game.
    pub fn start(registry: &Registry) -> io::Result<Self> {
        let everyone = PORTS.map(|port| (Ipv4Addr::BROADCAST, port).into());
        Self::among(
            confinement().map_or(everyone.collect(), |only| vec![only]),
            game_of(registry),
        )
    }

    fn among(targets: Vec<SocketAddr>, game: Digest) -> io::Result<Self> {
        let is_confined = targets.iter().all(|target| target.ip().is_loopback());
        let socket = UdpSocket::bind((
            if is_confined {
                Ipv4Addr::LOCALHOST
            } else {
                Ipv4Addr::UNSPECIFIED
            },
            0,
        ))?;
        socket.set_broadcast(!is_confined)?;
        socket.set_read_timeout(Some(ROUND / 10))?;
        let (found, answers) = mpsc::sync_channel(MOST_SERVERS * usize::from(ROUNDS));
        let search = move || {
            (0..ROUNDS).for_each(|round| ask(&socket, &targets, Query { game, round }, &found))
        };
        thread::Builder::new()
            .name("muster-search".into())
            .spawn(search)?;
        Ok(Self {
            answers,
            servers: Vec::new(),
            is_over: false,
        })
    }

    /// Takes in the answers that have come.
    pub fn update(&mut self) {
        loop {
            let found = match self.answers.try_recv() {
                Ok(found) => found,
                Err(error) => return self.is_over = error == mpsc::TryRecvError::Disconnected,
            };
            match self
                .servers
                .iter()
                .position(|known| known.invite == found.invite)
            {
                Some(at) => self.servers[at] = found,
                None if self.servers.len() < MOST_SERVERS => self.servers.push(found),
                None => {}
            }
        }
    }

    /// The servers found so far, in the order of their first answers.
    pub fn servers(&self) -> &[Found] {
        &self.servers
    }

    /// Whether no more answers will come.
    pub fn is_over(&self) -> bool {
        self.is_over
    }
}

fn ask(socket: &UdpSocket, targets: &[SocketAddr], query: Query, found: &mpsc::SyncSender<Found>) {
    let mut packet = [0; QUERY_BYTES];
    _ = postcard::to_slice(&query, &mut packet);
    let asked = Instant::now();
    // A machine with no network cannot send, and then finds nothing, which is the truth.
    targets
        .iter()
        .for_each(|target| _ = socket.send_to(&packet, target));
    while asked.elapsed() < ROUND {
        let Ok((length, from)) = socket.recv_from(&mut packet) else {
            continue;
        };
        let Some((answer, fingerprint)) = Answer::read(&packet[..length], query) else {
            continue;
        };
        let Advert {
            name,
            map,
            game_type,
            players,
            seats,
        } = answer.advert;
        let invite = Invite::new(SocketAddr::new(from.ip(), answer.port), Some(fingerprint));
        _ = found.try_send(Found {
            name,
            map,
            game_type,
            players,
            seats,
            ping: asked.elapsed(),
            invite,
        });
    }
}

/// The address at which others on the network reach a server that listens on `bound`.
pub(super) fn reachable_address(mut bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() {
        // Connecting a UDP socket sends nothing. It only makes the system choose a route, here to an
        // address that is reserved for documentation.
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0));
        let own = socket.and_then(|socket| {
            socket
                .connect((Ipv4Addr::new(192, 0, 2, 1), 9))
                .and(socket.local_addr())
        });
        bound.set_ip(own.map_or(Ipv4Addr::LOCALHOST.into(), |own| own.ip()));
    }
    bound
}

#[cfg(test)]
mod tests {
    use muster_quic::Certificate;

    use super::*;

    const GAME: Digest = Digest::EMPTY;

    fn beacon(name: &str) -> (Beacon, SocketAddr, Fingerprint) {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        let (address, fingerprint) = (
            socket.local_addr().unwrap(),
            Certificate::generate().unwrap().fingerprint(),
        );
        let beacon = Beacon::on(socket, GAME, 4321, fingerprint).unwrap();
        beacon.advertise(Advert {
            name: name.into(),
            map: name.into(),
            game_type: name.into(),
            players: 3,
            seats: 8,
        });
        (beacon, address, fingerprint)
    }

    fn search(address: SocketAddr, game: Digest) -> Vec<Found> {
        let mut search = LanSearch::among(vec![address], game).unwrap();
        while !search.is_over() {
            thread::sleep(Duration::from_millis(20));
            search.update();
        }
        search.servers().to_vec()
    }

    #[test]
    fn a_search_finds_a_server_of_its_game_once_with_a_pinned_invite() {
        let (_beacon, address, fingerprint) = beacon("Ada\u{1b}\n");
        let found = search(address, GAME);
        let [server] = &found[..] else {
            panic!("{found:?}")
        };
        assert_eq!((&*server.name, server.players, server.seats), ("Ada", 3, 8));
        assert_eq!(
            server.invite.to_string(),
            format!("127.0.0.1:4321#{fingerprint}")
        );
        assert!(search(address, GAME.and("another game")).is_empty());
    }

    #[test]
    fn the_longest_answer_fits_in_a_query_and_a_short_query_gets_none() {
        let (_beacon, address, _) = beacon(&"\u{1f600}".repeat(500));
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket
            .set_read_timeout(Some(Duration::from_secs(30)))
            .unwrap();
        for (round, length) in [(1, QUERY_BYTES - 1), (2, QUERY_BYTES)] {
            let mut packet = postcard::to_stdvec(&Query { game: GAME, round }).unwrap();
            packet.resize(length, 0);
            socket.send_to(&packet, address).unwrap();
        }
        let mut packet = [0; 4 * QUERY_BYTES];
        let length = socket.recv(&mut packet).unwrap();
        assert!(length <= QUERY_BYTES);
        assert_eq!(
            postcard::from_bytes::<Answer>(&packet).unwrap().query.round,
            2
        );
    }
}
