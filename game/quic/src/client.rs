//! A client's QUIC connection.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;

use bytes::Bytes;

use super::link::{Backend, Link};
use super::pump::{self, Limits};
use super::{Invite, dial};
use muster_net::{
    ChannelSecret, ClientEvent, ClientTransport, Disconnect, LinkStats, MAX_CLIENT_MESSAGE,
    SendError,
};

/// A client on a UDP socket.
///
/// Dropping it while it connects cancels at once. Later, dropping it blocks until the server has
/// the last messages: usually a round trip and a moment, and at most about 3 s.
pub struct QuicClient {
    link: Link,
    events: Receiver<ClientEvent>,
    thread: Option<JoinHandle<()>>,
}

impl QuicClient {
    /// Starts to connect, and returns at once. Success or failure comes as the first event.
    pub fn connect(invite: &Invite) -> Self {
        let (link, backend) = Link::new();
        let (sender, events) = mpsc::channel();
        let thread = super::spawn("muster-client", run(invite.clone(), backend, sender))
            .inspect_err(|error| tracing::error!("cannot start the network thread: {error}"))
            .ok();
        Self {
            link,
            events,
            thread,
        }
    }
}

async fn run(invite: Invite, backend: Backend, events: Sender<ClientEvent>) {
    let emit = move |event| drop(events.send(event));
    let dialled = tokio::select! {
        dialled = dial::dial(&invite) => dialled,
        () = backend.shared.closing.notified() => return,
    };
    match dialled {
        Ok((endpoint, connection)) => {
            backend.shared.connection.get_or_init(|| connection.clone());
            emit(ClientEvent::Connected);
            pump::run(connection, backend, Limits::CLIENT, emit).await;
            super::drain(&endpoint).await;
        }
        Err(why) => emit(ClientEvent::Closed(why)),
    }
}

impl ClientTransport for QuicClient {
    fn poll(&mut self) -> Option<ClientEvent> {
        if self.link.is_closed() {
            return None;
        }
        let event = match self.events.try_recv() {
            Ok(event) => event,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => {
                ClientEvent::Closed(Disconnect::Failed("the network thread stopped".into()))
            }
        };
        self.link.polled(&event);
        if matches!(event, ClientEvent::Closed(_)) {
            self.link.close(Bytes::new());
        }
        Some(event)
    }

    fn send_message(&mut self, message: Bytes) -> Result<(), SendError> {
        self.link.send_message(message, MAX_CLIENT_MESSAGE)
    }

    fn send_datagram(&mut self, datagram: Bytes) -> Result<(), SendError> {
        self.link.send_datagram(datagram)
    }

    fn max_datagram_size(&self) -> usize {
        self.link.max_datagram_size()
    }

    fn close(&mut self, reason: Bytes) {
        self.link.close(reason);
    }

    fn stats(&self) -> LinkStats {
        self.link.stats().unwrap_or_default()
    }

    fn channel_secret(&self) -> Option<ChannelSecret> {
        self.link.channel_secret()
    }
}

impl Drop for QuicClient {
    fn drop(&mut self) {
        self.link.close(Bytes::new());
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
