//! Moves one connection's traffic between QUIC and the game's queues, within limits.
//!
//! Each end sends one stream of frames: four bytes of length, then the bytes. A length with its
//! top bit set marks the last frame, whose bytes are the reason for closing. The end that reads it
//! closes the connection. QUIC's own close is sent only once and discards what is in flight, so it
//! carries the reason just as a last resort.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use bytes::Bytes;
use quinn::{Connection, ConnectionError, RecvStream, SendStream};
use tokio::time::sleep;

use super::link::{Backend, CLOSED, OVERLOADED, Shared};
use muster_net::{
    ClientEvent, Disconnect, MAX_BACKLOG, MAX_CLIENT_MESSAGE, MAX_CLOSE_REASON, MAX_SERVER_MESSAGE,
    weight,
};

const LAST_FRAME: u32 = 1 << 31;
/// How long a closing end waits for its peer to take the last messages.
const LINGER: Duration = Duration::from_secs(3);

/// What one end puts up with. All but `message` are in terms of `weight`.
pub(super) struct Limits {
    message: usize,
    /// With this much unread, datagrams are dropped.
    unread_datagrams: usize,
    /// With this much unread, the connection is dropped.
    unread: usize,
    /// The sustained rate. A burst may be two seconds' worth.
    per_second: Option<f64>,
}

impl Limits {
    pub const SERVER: Self = Self {
        message: MAX_CLIENT_MESSAGE,
        unread_datagrams: 64 * 1024,
        unread: 1024 * 1024,
        per_second: Some(512.0 * 1024.0),
    };
    pub const CLIENT: Self = Self {
        message: MAX_SERVER_MESSAGE,
        unread_datagrams: 512 * 1024,
        unread: 2 * MAX_BACKLOG,
        per_second: None,
    };
}

struct Intake<'a, F> {
    connection: &'a Connection,
    shared: &'a Shared,
    limits: Limits,
    /// The seconds of allowance that had been used up, and when.
    used: Mutex<(f64, Instant)>,
    emit: &'a F,
}

impl<F: Fn(ClientEvent)> Intake<'_, F> {
    fn admit(&self, event: ClientEvent) -> Result<(), Disconnect> {
        let weight = event.payload().map_or(0, weight);
        if let Some(per_second) = self.limits.per_second {
            let mut used = self.used.lock().unwrap_or_else(PoisonError::into_inner);
            let left = (used.0 - used.1.elapsed().as_secs_f64()).max(0.0);
            *used = (left + weight as f64 / per_second, Instant::now());
            if used.0 > 2.0 {
                return Err(Disconnect::Overloaded);
            }
        }
        let unread = self.shared.unread.load(Relaxed);
        match event {
            ClientEvent::Datagram(_) if unread > self.limits.unread_datagrams => return Ok(()),
            _ if unread > self.limits.unread => return Err(Disconnect::Overloaded),
            _ => {}
        }
        self.shared.unread.fetch_add(weight, Relaxed);
        (self.emit)(event);
        Ok(())
    }

    async fn read_datagrams(&self) -> Disconnect {
        while let Ok(datagram) = self.connection.read_datagram().await {
            if let Err(why) = self.admit(ClientEvent::Datagram(datagram)) {
                return why;
            }
        }
        // The stream may still hold messages, and reports the end after them.
        std::future::pending().await
    }

    async fn read_messages(&self) -> Result<Bytes, Disconnect> {
        let mut stream = self.connection.accept_uni().await.map_err(explain)?;
        loop {
            let mut header = [0; 4];
            self.fill(&mut stream, &mut header).await?;
            let header = u32::from_le_bytes(header);
            let (is_last, length) = (header >= LAST_FRAME, (header & !LAST_FRAME) as usize);
            let limit = if is_last {
                MAX_CLOSE_REASON
            } else {
                self.limits.message
            };
            if length > limit {
                return Err(Disconnect::Overloaded);
            }
            let mut bytes = vec![0; length];
            self.fill(&mut stream, &mut bytes).await?;
            if is_last {
                return Ok(bytes.into());
            }
            self.admit(ClientEvent::Message(bytes.into()))?;
        }
    }

    async fn fill(&self, stream: &mut RecvStream, buffer: &mut [u8]) -> Result<(), Disconnect> {
        stream.read_exact(buffer).await.map_err(|error| {
            let reason = self.connection.close_reason();
            reason.map_or_else(|| Disconnect::Failed(error.to_string()), explain)
        })
    }
}

fn explain(error: ConnectionError) -> Disconnect {
    match error {
        ConnectionError::ApplicationClosed(mut close) if close.error_code == CLOSED => {
            close.reason.truncate(MAX_CLOSE_REASON);
            Disconnect::ClosedByPeer(close.reason)
        }
        // While the pump runs, this end closes the connection only for a backlog.
        ConnectionError::ApplicationClosed(_) | ConnectionError::LocallyClosed => {
            Disconnect::Overloaded
        }
        ConnectionError::TimedOut => Disconnect::TimedOut,
        other => Disconnect::Failed(other.to_string()),
    }
}

async fn write_frame(stream: &mut SendStream, flags: u32, bytes: Bytes) -> Option<()> {
    let header = (bytes.len() as u32 | flags).to_le_bytes();
    let mut chunks = [Bytes::copy_from_slice(&header), bytes];
    stream.write_all_chunks(&mut chunks).await.ok()
}

async fn write_messages(connection: &Connection, backend: &mut Backend) -> Option<()> {
    let mut stream = connection.open_uni().await.ok()?;
    while let Some(message) = backend.messages.recv().await {
        let weight = weight(&message);
        write_frame(&mut stream, 0, message).await?;
        backend.shared.unsent.fetch_sub(weight, Relaxed);
    }
    let reason = backend.shared.reason.get().cloned().unwrap_or_default();
    write_frame(&mut stream, LAST_FRAME, reason).await?;
    stream.finish().ok()
}

/// Runs a connection to its end. The last event is `Closed`.
pub(super) async fn run(
    connection: Connection,
    mut backend: Backend,
    limits: Limits,
    emit: impl Fn(ClientEvent),
) {
    let shared = backend.shared.clone();
    let intake = Intake {
        connection: &connection,
        shared: &shared,
        limits,
        used: Mutex::new((0.0, Instant::now())),
        emit: &emit,
    };
    let write = async {
        write_messages(&connection, &mut backend).await;
        std::future::pending().await
    };
    let linger = async {
        shared.closing.notified().await;
        sleep(LINGER).await;
    };
    let why = tokio::select! {
        biased;
        why = intake.read_datagrams() => why,
        end = intake.read_messages() => end.map_or_else(|why| why, Disconnect::ClosedByPeer),
        why = write => why,
        () = linger => Disconnect::TimedOut,
    };
    match (&why, shared.reason.get()) {
        (Disconnect::Overloaded, _) => connection.close(OVERLOADED, &[]),
        (_, reason) => connection.close(CLOSED, reason.map_or(&[], |reason| reason)),
    }
    emit(ClientEvent::Closed(why));
}
