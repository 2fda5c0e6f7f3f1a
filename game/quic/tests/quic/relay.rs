//! QUIC through a relay on loopback that loses packets.

use std::net::{SocketAddr, UdpSocket};

use muster_net::*;
use muster_quic::*;

use crate::connections::{any_port, listen, wait_for};

struct Relay {
    socket: UdpSocket,
    server: SocketAddr,
    client: Option<SocketAddr>,
    /// A socket of the client's to which nothing gets through.
    unheard: Option<SocketAddr>,
    count: u32,
}

impl Relay {
    /// Passes on what has arrived, less every fifth packet.
    fn turn(&mut self) {
        let mut buffer = [0; 2048];
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            let to = if from == self.server {
                self.client.unwrap()
            } else {
                self.client = Some(from);
                self.server
            };
            self.count += 1;
            if !self.count.is_multiple_of(5) && Some(to) != self.unheard {
                _ = self.socket.send_to(&buffer[..length], to);
            }
        }
    }

    fn until<T>(&mut self, mut poll: impl FnMut() -> Option<T>) -> T {
        wait_for(|| {
            self.turn();
            poll()
        })
    }
}

fn connected() -> (QuicServer, ConnectionId, QuicClient, Relay) {
    let (mut server, socket) = (listen(), UdpSocket::bind(any_port()).unwrap());
    socket.set_nonblocking(true).unwrap();
    let mut client = QuicClient::connect(&Invite::new(socket.local_addr().unwrap(), None));
    let mut relay = Relay {
        socket,
        server: server.local_addr(),
        client: None,
        unheard: None,
        count: 0,
    };
    assert_eq!(relay.until(|| client.poll()), ClientEvent::Connected);
    let id = relay.until(|| server.poll()).connection();
    (server, id, client, relay)
}

#[test]
fn last_messages_and_the_reason_survive_loss() {
    let (mut server, id, mut client, mut relay) = connected();
    let message = Bytes::from(vec![5; 20_000]);
    server.send_message(id, message.clone()).unwrap();
    server.close(id, "full".into());
    assert!(relay.until(|| client.poll()) == ClientEvent::Message(message));
    let closed = ClientEvent::Closed(Disconnect::ClosedByPeer("full".into()));
    assert_eq!(relay.until(|| client.poll()), closed);
}

#[test]
fn both_ends_time_out_when_the_path_goes_silent() {
    let (mut server, id, mut client, _idle_relay) = connected();
    assert_eq!(
        wait_for(|| client.poll()),
        ClientEvent::Closed(Disconnect::TimedOut)
    );
    assert_eq!(
        wait_for(|| server.poll()),
        ServerEvent::Disconnected(id, Disconnect::TimedOut)
    );
}

/// What makes an outage outlast itself: each end of a handshake begun in it has backed off.
#[test]
fn a_dial_does_not_depend_on_a_handshake_whose_answers_were_lost() {
    let (server, socket) = (listen(), UdpSocket::bind(any_port()).unwrap());
    socket.set_nonblocking(true).unwrap();
    let mut client = QuicClient::connect(&Invite::new(socket.local_addr().unwrap(), None));
    let first = wait_for(|| socket.peek_from(&mut [0; 2048]).ok()).1;
    let mut relay = Relay {
        socket,
        server: server.local_addr(),
        client: None,
        unheard: Some(first),
        count: 0,
    };
    assert_eq!(relay.until(|| client.poll()), ClientEvent::Connected);
}
