//! Finding servers on the local network. A server only ever answers, and a search is sent only when
//! a player asks for one.
//!
//! `MUSTER_LAN=ADDRESS:PORT` confines both ends to that one address, with no broadcast.

mod beacon;
mod interfaces;
pub(crate) mod packets;
pub(crate) mod search;
#[cfg(all(test, target_os = "linux"))]
mod tests_in_namespaces;

use std::{
    env,
    net::{Ipv4Addr, SocketAddr},
    ops::RangeInclusive,
};

use muster_world::{Digest, Registry};

pub(crate) use self::{beacon::Beacon, interfaces::reachable_address, packets::Advert};

/// A server takes the first of these that is free, so that a few can share a machine.
const PORTS: RangeInclusive<u16> = 7778..=7781;
/// A query is padded to this size and no answer is larger, so a server cannot amplify traffic.
const QUERY_BYTES: usize = 512;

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

#[cfg(test)]
mod tests {
    use std::{net::UdpSocket, thread, time::Duration};

    use muster_net::Fingerprint;
    use muster_quic::Certificate;

    use super::{
        packets::{Answer, Query},
        search::{LanSearch, LanServer, Route},
        *,
    };

    const GAME: Digest = Digest::EMPTY;

    fn beacon(name: &str) -> (Beacon, SocketAddr, Fingerprint) {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        let (address, fingerprint) = (
            socket.local_addr().unwrap(),
            Certificate::generate().unwrap().fingerprint(),
        );
        let beacon = Beacon::on(
            socket,
            GAME,
            (Ipv4Addr::LOCALHOST, 4321).into(),
            fingerprint,
        )
        .unwrap();
        beacon.advertise(Advert {
            name: name.into(),
            map: name.into(),
            game_type: name.into(),
            players: 3,
            seats: 8,
        });
        (beacon, address, fingerprint)
    }

    fn search(address: SocketAddr, game: Digest) -> Vec<LanServer> {
        let mut search = LanSearch::along(vec![Route::only_to(address)], game).unwrap();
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
        assert_eq!(server.invite, format!("127.0.0.1:4321#{fingerprint}"));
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
