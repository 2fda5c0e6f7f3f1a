//! A transport over plain TCP, whose invites are `tcp://ADDRESS:PORT`.
//!
//! It shows what a transport has to do, and is not one to ship: it encrypts nothing, so it has no
//! secret to prove a password by, and one lost packet holds up all that follow.

use std::{
    collections::BTreeMap,
    io::{self, ErrorKind, Read, Write},
    net::{SocketAddr, TcpListener, TcpStream},
    sync::mpsc,
    thread,
    time::Duration,
};

use fyrox_muster::{net::ConnectionId, transport::*};

/// A frame is one of these, a length in four bytes, and that many bytes.
const MESSAGE: u8 = 0;
const DATAGRAM: u8 = 1;
const CLOSE: u8 = 2;
const MAX_UNSENT: usize = 4 << 20;

pub struct Tcp;

impl Transport for Tcp {
    fn listen(&self, options: &ListenOptions) -> Result<Listener, TransportError> {
        let socket = TcpListener::bind(options.bind)?;
        socket.set_nonblocking(true)?;
        let invite = format!("tcp://{}", socket.local_addr()?);
        Ok(Listener::new(
            Box::new(Server {
                socket,
                links: BTreeMap::new(),
                accepted: 0,
            }),
            invite,
        ))
    }

    fn dialler(&self, invite: &str) -> Result<Dialler, TransportError> {
        let address = invite
            .strip_prefix("tcp://")
            .ok_or("an invite starts with tcp://")?;
        let address: SocketAddr = address.parse()?;
        Ok(Dialler::new(move || {
            let (done, dialling) = mpsc::channel();
            thread::spawn(move || {
                done.send(TcpStream::connect_timeout(&address, Duration::from_secs(5)))
            });
            Client {
                dialling,
                link: None,
            }
        }))
    }
}

/// Either end of a connection.
struct Link {
    stream: TcpStream,
    unread: Vec<u8>,
    unsent: Vec<u8>,
}

impl Link {
    fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self {
            stream,
            unread: Vec::new(),
            unsent: Vec::new(),
        })
    }

    fn send(&mut self, kind: u8, bytes: &[u8]) -> Result<(), SendError> {
        self.unsent.push(kind);
        self.unsent.extend((bytes.len() as u32).to_le_bytes());
        self.unsent.extend(bytes);
        self.flush();
        Ok(())
    }

    fn flush(&mut self) {
        let sent = self.stream.write(&self.unsent).unwrap_or(0);
        self.unsent.drain(..sent);
    }

    fn poll(&mut self) -> Option<ClientEvent> {
        self.flush();
        let closed = |why| Some(ClientEvent::Closed(why));
        loop {
            if let [kind, a, b, c, d, ref rest @ ..] = self.unread[..] {
                let length = u32::from_le_bytes([a, b, c, d]) as usize;
                if length > MAX_SERVER_MESSAGE || self.unsent.len() > MAX_UNSENT {
                    return closed(Disconnect::Overloaded);
                }
                if let Some(bytes) = rest.get(..length).map(Bytes::copy_from_slice) {
                    self.unread.drain(..5 + length);
                    return match kind {
                        MESSAGE => Some(ClientEvent::Message(bytes)),
                        DATAGRAM => Some(ClientEvent::Datagram(bytes)),
                        _ => closed(Disconnect::ClosedByPeer(bytes)),
                    };
                }
            }
            let mut buffer = [0; 4096];
            match self.stream.read(&mut buffer) {
                Ok(0) => return closed(Disconnect::ClosedByPeer(Bytes::new())),
                Ok(count) => self.unread.extend(&buffer[..count]),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return None,
                Err(error) => return closed(Disconnect::Failed(error.to_string())),
            }
        }
    }
}

struct Server {
    socket: TcpListener,
    links: BTreeMap<ConnectionId, Link>,
    accepted: u64,
}

impl Server {
    fn link(&mut self, id: ConnectionId) -> Result<&mut Link, SendError> {
        self.links.get_mut(&id).ok_or(SendError::Closed)
    }
}

impl ServerTransport for Server {
    fn poll(&mut self) -> Option<ServerEvent> {
        if let Ok(link) = self
            .socket
            .accept()
            .and_then(|(stream, _)| Link::new(stream))
        {
            self.accepted += 1;
            self.links.insert(ConnectionId(self.accepted), link);
            return Some(ServerEvent::Connected(ConnectionId(self.accepted)));
        }
        let (id, event) = self
            .links
            .iter_mut()
            .find_map(|(id, link)| Some((*id, link.poll()?)))?;
        if matches!(event, ClientEvent::Closed(_)) {
            self.links.remove(&id);
        }
        Some(ServerEvent::new(id, event))
    }

    fn send_message(&mut self, to: ConnectionId, message: Bytes) -> Result<(), SendError> {
        self.link(to)?.send(MESSAGE, &message)
    }

    fn send_datagram(&mut self, to: ConnectionId, datagram: Bytes) -> Result<(), SendError> {
        self.link(to)?.send(DATAGRAM, &datagram)
    }

    fn max_datagram_size(&self, _: ConnectionId) -> usize {
        MIN_DATAGRAM_SIZE
    }

    fn close(&mut self, connection: ConnectionId, reason: Bytes) {
        _ = self
            .links
            .remove(&connection)
            .map(|mut link| link.send(CLOSE, &reason));
    }

    fn stats(&self, _: ConnectionId) -> Option<LinkStats> {
        None
    }

    fn channel_secret(&self, _: ConnectionId) -> Option<ChannelSecret> {
        None
    }

    fn remote_address(&self, connection: ConnectionId) -> Option<SocketAddr> {
        self.links.get(&connection)?.stream.peer_addr().ok()
    }
}

struct Client {
    dialling: mpsc::Receiver<io::Result<TcpStream>>,
    link: Option<Link>,
}

impl ClientTransport for Client {
    fn poll(&mut self) -> Option<ClientEvent> {
        if let Ok(dialled) = self.dialling.try_recv() {
            return Some(match dialled.and_then(Link::new) {
                Ok(link) => {
                    self.link = Some(link);
                    ClientEvent::Connected
                }
                Err(error) => ClientEvent::Closed(Disconnect::Unreachable(error.to_string())),
            });
        }
        let event = self.link.as_mut()?.poll()?;
        self.link
            .take_if(|_| matches!(event, ClientEvent::Closed(_)));
        Some(event)
    }

    fn send_message(&mut self, message: Bytes) -> Result<(), SendError> {
        self.link
            .as_mut()
            .ok_or(SendError::Closed)?
            .send(MESSAGE, &message)
    }

    fn send_datagram(&mut self, datagram: Bytes) -> Result<(), SendError> {
        self.link
            .as_mut()
            .ok_or(SendError::Closed)?
            .send(DATAGRAM, &datagram)
    }

    fn max_datagram_size(&self) -> usize {
        MIN_DATAGRAM_SIZE
    }

    fn close(&mut self, reason: Bytes) {
        _ = self.link.take().map(|mut link| link.send(CLOSE, &reason));
    }

    fn stats(&self) -> LinkStats {
        LinkStats::default()
    }

    fn channel_secret(&self) -> Option<ChannelSecret> {
        None
    }
}
