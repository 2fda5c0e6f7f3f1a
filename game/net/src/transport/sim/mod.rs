//! A network in memory, with its own time and seeded faults.

mod ends;
mod links;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use ends::{SimClient, SimServer};

use super::Conditions;
use crate::ConnectionId;
use links::Links;

/// One server and its clients in one process. Clones are handles to the same network.
///
/// Time passes only in [`advance`](Self::advance). A link with [`Conditions::PERFECT`] needs
/// none, which makes it the way to connect a host's own player.
#[derive(Clone)]
pub struct SimNetwork(Arc<Mutex<Links>>);

impl SimNetwork {
    /// The same seed and the same calls give the same events.
    pub fn new(seed: u64) -> Self {
        Self(Arc::new(Mutex::new(Links::new(seed))))
    }

    /// The server's end. Keep one at a time: once it is dropped, clients find the server
    /// unreachable until this is called again.
    pub fn server(&self) -> SimServer {
        self.links().server_is_down = false;
        SimServer(self.clone())
    }

    /// Starts to connect a new client.
    pub fn connect(&self, conditions: Conditions) -> SimClient {
        self.connect_from(None, conditions)
    }

    /// The same, from an address for the server to see.
    pub fn connect_from(&self, address: Option<SocketAddr>, conditions: Conditions) -> SimClient {
        let id = self.links().connect(address, conditions);
        let network = self.clone();
        SimClient { network, id }
    }

    /// Lets time pass.
    pub fn advance(&self, elapsed: Duration) {
        let mut links = self.links();
        links.now = links.now.saturating_add(elapsed);
    }

    /// Changes a link for what is sent from now on. The id is [`SimClient::id`].
    pub fn set_conditions(&self, link: ConnectionId, conditions: Conditions) {
        if let Some(link) = self.links().by_id.get_mut(&link) {
            link.conditions = conditions;
        }
    }

    /// Cuts a link without a word. Both ends time out after [`IDLE_TIMEOUT`](crate::IDLE_TIMEOUT).
    pub fn cut(&self, link: ConnectionId) {
        self.links().cut(link);
    }

    fn links(&self) -> MutexGuard<'_, Links> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
