//! Real QUIC connections on loopback.

use std::net::{SocketAddr, UdpSocket};
use std::thread::sleep;
use std::time::Duration;

use muster_net::*;
use muster_quic::*;

/// Polls for up to about half a minute.
pub fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    for _ in 0..30_000 {
        if let Some(found) = poll() {
            return found;
        }
        sleep(Duration::from_millis(1));
    }
    panic!("nothing happened");
}

pub fn any_port() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

pub fn listen() -> QuicServer {
    QuicServer::bind(any_port(), &Certificate::generate().unwrap()).unwrap()
}

fn join(server: &mut QuicServer) -> (ConnectionId, QuicClient) {
    let mut client = QuicClient::connect(&server.invite());
    assert_eq!(wait_for(|| client.poll()), ClientEvent::Connected);
    match wait_for(|| server.poll()) {
        ServerEvent::Connected(id) => (id, client),
        other => panic!("{other:?}"),
    }
}

fn next_disconnect(server: &mut QuicServer) -> (ConnectionId, Disconnect) {
    loop {
        if let ServerEvent::Disconnected(id, why) = wait_for(|| server.poll()) {
            return (id, why);
        }
    }
}

#[test]
fn messages_and_datagrams_go_both_ways() {
    let mut server = listen();
    let (id, mut client) = join(&mut server);
    let datagram = Bytes::from(vec![7; MIN_DATAGRAM_SIZE]);
    for message in [Bytes::new(), vec![1; MAX_CLIENT_MESSAGE].into()] {
        client.send_message(message.clone()).unwrap();
        assert_eq!(
            wait_for(|| server.poll()),
            ServerEvent::Message(id, message)
        );
    }
    client.send_datagram(datagram.clone()).unwrap();
    assert_eq!(
        wait_for(|| server.poll()),
        ServerEvent::Datagram(id, datagram.clone())
    );
    server.send_datagram(id, datagram.clone()).unwrap();
    assert_eq!(wait_for(|| client.poll()), ClientEvent::Datagram(datagram));
    assert!(client.stats().bytes_out > MAX_CLIENT_MESSAGE as u64);
    assert!(server.stats(id).unwrap().round_trip > Duration::ZERO);
    assert!(server.remote_address(id).unwrap().ip().is_loopback());
}

#[test]
fn the_channel_secret_is_shared_by_the_two_ends_alone() {
    let mut server = listen();
    let [(id, first), (_, second)] = [(); 2].map(|()| join(&mut server));
    assert_eq!(
        server.channel_secret(id).unwrap(),
        first.channel_secret().unwrap()
    );
    assert_ne!(first.channel_secret(), second.channel_secret());
}

#[test]
fn last_messages_and_the_reason_arrive_though_the_server_stops_at_once() {
    let mut server = listen();
    let [(id, mut refused), (_, mut other)] = [(); 2].map(|()| join(&mut server));
    let results = Bytes::from(vec![3; MAX_SERVER_MESSAGE]);
    server.send_message(id, results.clone()).unwrap();
    server.close(id, vec![9; 2000].into());
    assert_eq!(
        server.send_message(id, Bytes::new()),
        Err(SendError::Closed)
    );
    drop(server);
    let closed = |reason: Vec<u8>| ClientEvent::Closed(Disconnect::ClosedByPeer(reason.into()));
    assert!(wait_for(|| refused.poll()) == ClientEvent::Message(results));
    assert_eq!(
        wait_for(|| refused.poll()),
        closed(vec![9; MAX_CLOSE_REASON])
    );
    assert_eq!(wait_for(|| other.poll()), closed(Vec::new()));
    assert_eq!(refused.poll(), None);
}

#[test]
fn a_leaving_client_is_heard_out() {
    let mut server = listen();
    let (id, mut client) = join(&mut server);
    client.send_message("last".into()).unwrap();
    client.close("quit".into());
    drop(client);
    assert_eq!(
        wait_for(|| server.poll()),
        ServerEvent::Message(id, "last".into())
    );
    assert_eq!(
        next_disconnect(&mut server),
        (id, Disconnect::ClosedByPeer("quit".into()))
    );
    assert_ne!(join(&mut server).0, id);
}

#[test]
fn an_invite_to_another_certificate_is_refused_and_a_bare_address_is_not() {
    let mut server = listen();
    let (expected, found) = (
        Certificate::generate().unwrap().fingerprint(),
        server.fingerprint(),
    );
    let mut client = QuicClient::connect(&Invite::new(server.local_addr(), Some(expected)));
    let mismatch = Disconnect::WrongFingerprint { expected, found };
    assert_eq!(wait_for(|| client.poll()), ClientEvent::Closed(mismatch));
    assert_eq!(server.poll(), None);
    let mut client = QuicClient::connect(&Invite::new(server.local_addr(), None));
    assert_eq!(wait_for(|| client.poll()), ClientEvent::Connected);
}

#[test]
fn a_silent_port_is_unreachable_while_an_idle_connection_lives_on() {
    let mut server = listen();
    let (id, mut idle) = join(&mut server);
    let silent = UdpSocket::bind(any_port()).unwrap();
    let invite = Invite::new(silent.local_addr().unwrap(), None);
    drop(QuicClient::connect(&invite));
    let mut client = QuicClient::connect(&invite);
    let ClientEvent::Closed(Disconnect::Unreachable(why)) = wait_for(|| client.poll()) else {
        panic!("it was reached");
    };
    assert!(why.contains(&format!("{invite} does not answer")), "{why}");
    sleep(Duration::from_millis(500));
    idle.send_message("here".into()).unwrap();
    assert_eq!(
        wait_for(|| server.poll()),
        ServerEvent::Message(id, "here".into())
    );
}

#[test]
fn a_taken_port_is_named() {
    let (server, certificate) = (listen(), Certificate::generate().unwrap());
    let error = QuicServer::bind(server.local_addr(), &certificate)
        .err()
        .unwrap();
    assert!(error.to_string().contains(&server.local_addr().to_string()));
}

#[test]
fn what_is_too_large_is_refused() {
    let mut server = listen();
    let (id, mut client) = join(&mut server);
    for refusal in [
        client.send_message(vec![0; MAX_CLIENT_MESSAGE + 1].into()),
        server.send_message(id, vec![0; MAX_SERVER_MESSAGE + 1].into()),
        server.send_datagram(id, vec![0; 2000].into()),
    ] {
        assert!(matches!(refusal, Err(SendError::TooLarge { .. })));
    }
}

#[test]
fn a_client_that_sends_too_much_is_dropped_and_the_others_go_on() {
    let mut server = listen();
    let [(id, mut loud), (quiet_id, mut quiet)] = [(); 2].map(|()| join(&mut server));
    for _ in 0..15_000 {
        _ = loud.send_message("again".into());
    }
    assert_eq!(next_disconnect(&mut server), (id, Disconnect::Overloaded));
    assert_eq!(
        wait_for(|| loud.poll()),
        ClientEvent::Closed(Disconnect::Overloaded)
    );
    quiet.send_message("still".into()).unwrap();
    assert_eq!(
        wait_for(|| server.poll()),
        ServerEvent::Message(quiet_id, "still".into())
    );
}

#[test]
fn a_client_that_takes_nothing_is_dropped() {
    let mut server = listen();
    let (id, _client) = join(&mut server);
    let message = Bytes::from(vec![0; MAX_SERVER_MESSAGE]);
    assert!((0..64).any(|_| server.send_message(id, message.clone()).is_err()));
    assert_eq!(next_disconnect(&mut server), (id, Disconnect::Overloaded));
}

#[test]
fn a_crowd_that_joins_at_once_all_gets_in() {
    let mut server = listen();
    let mut clients: Vec<_> = (0..24)
        .map(|_| QuicClient::connect(&server.invite()))
        .collect();
    for client in &mut clients {
        assert_eq!(wait_for(|| client.poll()), ClientEvent::Connected);
        assert!(matches!(
            wait_for(|| server.poll()),
            ServerEvent::Connected(_)
        ));
    }
    drop(server);
}
