//! Whether the server's loop is still turning, for other threads to ask.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

#[derive(Clone)]
pub(super) struct Heartbeat {
    last: Arc<Mutex<Instant>>,
    limit: Duration,
}

impl Heartbeat {
    pub fn new(limit: Duration) -> Self {
        let last = Arc::new(Mutex::new(Instant::now()));
        Self { last, limit }
    }

    pub fn beat(&self) {
        *self.last.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
    }

    /// For how long it has stood still, if that is too long.
    pub fn stall(&self) -> Option<Duration> {
        let last = *self.last.lock().unwrap_or_else(PoisonError::into_inner);
        Some(last.elapsed()).filter(|&silence| silence > self.limit)
    }
}
