//! The simulated network, and the transports that wrap others.

use std::iter::from_fn;
use std::time::Duration;

use muster_net::*;

/// Polls for up to about half a minute.
fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    for _ in 0..30_000 {
        if let Some(found) = poll() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("nothing happened");
}
use crate::rig::link;

fn connected(conditions: Conditions) -> (SimNetwork, SimServer, SimClient) {
    let network = SimNetwork::new(9);
    let (mut server, mut client) = (network.server(), network.connect(conditions));
    network.advance(conditions.round_trip * 20);
    assert_eq!(server.poll(), Some(ServerEvent::Connected(client.id())));
    assert_eq!(client.poll(), Some(ClientEvent::Connected));
    (network, server, client)
}

fn closed(reason: &'static str) -> Disconnect {
    Disconnect::ClosedByPeer(reason.into())
}

#[test]
fn a_perfect_link_delivers_without_time_passing() {
    let (_network, mut server, mut client) = connected(Conditions::PERFECT);
    let id = client.id();
    client.send_message("hello".into()).unwrap();
    server.send_datagram(id, "state".into()).unwrap();
    assert_eq!(
        server.poll(),
        Some(ServerEvent::Message(id, "hello".into()))
    );
    assert_eq!(client.poll(), Some(ClientEvent::Datagram("state".into())));
    assert_eq!((client.stats().bytes_in, client.stats().bytes_out), (5, 5));
    assert_eq!(
        server.channel_secret(id).unwrap(),
        client.channel_secret().unwrap()
    );
    drop(client);
    assert_eq!(
        server.poll(),
        Some(ServerEvent::Disconnected(id, closed("")))
    );
    assert_eq!(
        server.send_message(id, "late".into()),
        Err(SendError::Closed)
    );
}

#[test]
fn a_bad_link_keeps_messages_in_order_and_ends_with_the_reason() {
    let (network, mut server, mut client) = connected(link(200, 80, 0.3).with_duplicates(0.3));
    let messages = (0..100u8).map(|n| Bytes::from(vec![n]));
    for message in messages.clone() {
        server.send_message(client.id(), message).unwrap();
    }
    server.close(client.id(), "full".into());
    network.advance(Duration::from_millis(99));
    assert_eq!(client.poll(), None);
    network.advance(Duration::from_secs(10));
    let expected = messages
        .map(ClientEvent::Message)
        .chain([ClientEvent::Closed(closed("full"))]);
    assert!(from_fn(|| client.poll()).eq(expected));
    assert_eq!(server.poll(), None);
}

#[test]
fn a_bad_link_loses_doubles_and_reorders_datagrams_the_same_way_each_run() {
    let run = || {
        let (network, mut server, mut client) = connected(link(50, 30, 0.25).with_duplicates(0.25));
        for number in 0..200u8 {
            server
                .send_datagram(client.id(), vec![number].into())
                .unwrap();
            network.advance(Duration::from_millis(5));
        }
        network.advance(Duration::from_secs(1));
        let number = |event| match event {
            ClientEvent::Datagram(bytes) => bytes[0],
            other => panic!("{other:?}"),
        };
        from_fn(|| client.poll()).map(number).collect::<Vec<_>>()
    };
    let mut numbers = run();
    assert!(numbers == run() && !numbers.is_sorted());
    let arrived = numbers.len();
    numbers.sort_unstable();
    numbers.dedup();
    assert!((130..170).contains(&numbers.len()) && arrived > numbers.len() + 20);
}

#[test]
fn both_ends_of_a_cut_link_time_out() {
    let (network, mut server, mut client) = connected(link(40, 0, 0.0));
    client.send_message("in flight".into()).unwrap();
    network.cut(client.id());
    client.send_message("after".into()).unwrap();
    network.advance(IDLE_TIMEOUT - Duration::from_millis(1));
    assert_eq!((server.poll(), client.poll()), (None, None));
    network.advance(Duration::from_millis(1));
    assert_eq!(
        server.poll(),
        Some(ServerEvent::Disconnected(client.id(), Disconnect::TimedOut))
    );
    assert_eq!(
        client.poll(),
        Some(ClientEvent::Closed(Disconnect::TimedOut))
    );
}

#[test]
fn a_dropped_server_closes_its_links_and_cannot_be_reached() {
    let (network, server, mut client) = connected(Conditions::PERFECT);
    drop(server);
    assert_eq!(client.poll(), Some(ClientEvent::Closed(closed(""))));
    let mut late = network.connect(Conditions::PERFECT);
    assert_ne!(late.id(), client.id());
    network.advance(CONNECT_TIMEOUT);
    assert!(matches!(
        late.poll(),
        Some(ClientEvent::Closed(Disconnect::Unreachable(_)))
    ));
}

#[test]
fn a_client_that_takes_nothing_is_dropped() {
    let (_network, mut server, client) = connected(Conditions::PERFECT);
    let message = Bytes::from(vec![0; MAX_SERVER_MESSAGE]);
    assert!((0..20).any(|_| server.send_message(client.id(), message.clone()).is_err()));
    assert_eq!(
        server.poll(),
        Some(ServerEvent::Disconnected(
            client.id(),
            Disconnect::Overloaded
        ))
    );
}

#[test]
fn combined_transports_keep_their_clients_apart() {
    let networks = [1, 2].map(SimNetwork::new);
    let ends = networks
        .iter()
        .map(|network| Box::new(network.server()) as _);
    let mut server = CombinedServer::new(ends.collect());
    let mut clients = networks.map(|network| network.connect(Conditions::PERFECT));
    let ids = [0, 1].map(|_| server.poll().unwrap().connection());
    assert_ne!(ids[0], ids[1]);
    server.close(ids[0], "bye".into());
    server.send_message(ids[1], "stay".into()).unwrap();
    clients[1].send_datagram("input".into()).unwrap();
    assert_eq!(
        server.poll(),
        Some(ServerEvent::Datagram(ids[1], "input".into()))
    );
    let last = clients
        .each_mut()
        .map(|client| from_fn(|| client.poll()).last().unwrap());
    assert_eq!(
        last,
        [
            ClientEvent::Closed(closed("bye")),
            ClientEvent::Message("stay".into())
        ]
    );
}

#[test]
fn impaired_ends_lose_datagrams_but_no_messages() {
    let (network, conditions) = (SimNetwork::new(1), link(4, 2, 1.0));
    let mut server = ImpairedServer::new(Box::new(network.server()), conditions, 1);
    let plain = Box::new(network.connect(Conditions::PERFECT));
    let mut client = ImpairedClient::new(plain, conditions, 2);
    client.poll();
    let id = wait_for(|| server.poll()).connection();
    assert_eq!(wait_for(|| client.poll()), ClientEvent::Connected);
    assert_eq!(client.stats().round_trip, Duration::from_millis(6));
    server.send_datagram(id, "lost".into()).unwrap();
    server.send_message(id, "kept".into()).unwrap();
    server.close(id, "bye".into());
    drop(server);
    assert_eq!(
        wait_for(|| client.poll()),
        ClientEvent::Message("kept".into())
    );
    assert_eq!(
        wait_for(|| client.poll()),
        ClientEvent::Closed(closed("bye"))
    );
}

#[test]
fn an_impaired_client_holds_traffic_back_until_it_is_dropped() {
    let (_network, mut server, plain) = connected(Conditions::PERFECT);
    let id = plain.id();
    let mut client = ImpairedClient::new(Box::new(plain), link(3_600_000, 0, 0.0), 1);
    client.close("leaving".into());
    assert_eq!(server.poll(), None);
    drop(client);
    assert_eq!(
        server.poll(),
        Some(ServerEvent::Disconnected(id, closed("leaving")))
    );
}
