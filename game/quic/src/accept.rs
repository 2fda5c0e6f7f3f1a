//! Accepting connections, within the limits for a server and for each address.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use muster_net::{CONNECT_TIMEOUT, Origin};
use quinn::{Connection, Endpoint, Incoming};
use tokio::time::timeout;

use super::pool::Pool;

/// With this many handshakes under way, a newcomer must first prove its address.
const RETRY_ABOVE: usize = 8;
const MAX_HANDSHAKES: usize = 256;
const MAX_CONNECTIONS: usize = 1024;
/// A flood must not become a flood of the log.
const WARNING_PERIOD: Duration = Duration::from_secs(1);

struct Acceptor {
    /// Each gives the address that its handshake proved.
    handshakes: Pool<Option<(SocketAddr, Connection)>>,
    connections: Pool<()>,
    last_warning: Option<Instant>,
    turned_away: u64,
}

/// Runs `attend` for each new connection until `stop`, and then waits for those to finish.
pub(super) async fn run<F: Future<Output = ()> + Send + 'static>(
    endpoint: &Endpoint,
    stop: impl Future<Output = ()>,
    mut attend: impl FnMut(SocketAddr, Connection) -> F,
) {
    let mut acceptor = Acceptor {
        handshakes: Pool::new(),
        connections: Pool::new(),
        last_warning: None,
        turned_away: 0,
    };
    tokio::pin!(stop);
    loop {
        tokio::select! {
            () = &mut stop => break,
            Some(incoming) = endpoint.accept() => acceptor.consider(incoming),
            Some(handshake) = acceptor.handshakes.next() => {
                if let Some((address, connection)) = handshake {
                    acceptor.connections.spawn(address.ip().into(), attend(address, connection));
                }
            }
            Some(()) = acceptor.connections.next() => {}
        }
    }
    endpoint.set_server_config(None);
    drop(acceptor.handshakes);
    while acceptor.connections.next().await.is_some() {}
}

impl Acceptor {
    fn consider(&mut self, incoming: Incoming) {
        let address = incoming.remote_address();
        let origin = Origin::from(address.ip());
        let handshakes = self.handshakes.usage(origin);
        let connections = self.connections.usage(origin).plus(handshakes);
        let is_full = connections.fills_share_of(MAX_CONNECTIONS);
        // So a forged address can neither use up its owner's share nor get into the log.
        if (handshakes.total >= RETRY_ABOVE || is_full) && !incoming.remote_address_validated() {
            _ = incoming.retry();
        } else if is_full {
            incoming.refuse();
            self.warn(origin, connections.own, "connections");
        } else if handshakes.fills_share_of(MAX_HANDSHAKES) {
            // It sends its packet again, so a crowd that comes at once only has to queue.
            incoming.ignore();
            self.warn(origin, handshakes.own, "handshakes under way");
        } else {
            self.handshakes.spawn(origin, async move {
                let handshake = timeout(CONNECT_TIMEOUT, incoming.into_future());
                Some((address, handshake.await.ok()?.ok()?))
            });
        }
    }

    fn warn(&mut self, origin: Origin, held: usize, what: &str) {
        self.turned_away += 1;
        let is_due = |last: Instant| last.elapsed() >= WARNING_PERIOD;
        if self.last_warning.is_none_or(is_due) {
            self.last_warning = Some(Instant::now());
            tracing::warn!(
                "turned away {origin}, which has its share with {held} {what} ({} turned away so far)",
                self.turned_away
            );
        }
    }
}
