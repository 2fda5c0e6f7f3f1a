//! A server's tasks, counted by the address that each serves.

use std::collections::HashMap;

use muster_net::Origin;
use tokio::task::{Id, JoinSet};

/// How much of something is in use: by one address, and in all.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    pub own: usize,
    pub total: usize,
}

impl Usage {
    /// Whether that address has its share of `capacity`: a quarter of what the others leave. The
    /// first can be a whole LAN party, and a few greedy ones still leave room for the next.
    pub fn fills_share_of(self, capacity: usize) -> bool {
        4 * self.own >= capacity.saturating_sub(self.total - self.own)
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            own: self.own + other.own,
            total: self.total + other.total,
        }
    }
}

pub(super) struct Pool<T> {
    tasks: JoinSet<T>,
    origins: HashMap<Id, Origin>,
}

impl<T: Send + 'static> Pool<T> {
    pub fn new() -> Self {
        Self {
            tasks: JoinSet::new(),
            origins: HashMap::new(),
        }
    }

    pub fn spawn(&mut self, origin: Origin, task: impl Future<Output = T> + Send + 'static) {
        self.origins.insert(self.tasks.spawn(task).id(), origin);
    }

    pub fn usage(&self, origin: Origin) -> Usage {
        Usage {
            own: self.origins.values().filter(|&&it| it == origin).count(),
            total: self.origins.len(),
        }
    }

    /// What the next task to finish gives, or `None` once there are no tasks.
    pub async fn next(&mut self) -> Option<T> {
        loop {
            match self.tasks.join_next_with_id().await? {
                Ok((id, output)) => {
                    self.origins.remove(&id);
                    return Some(output);
                }
                Err(panic) => _ = self.origins.remove(&panic.id()),
            }
        }
    }
}
