//! A bad network, as a schedule of when things arrive.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{ClientEvent, weight};
use crate::ConnectionId;

/// The least time that it takes to notice a loss and send again.
const MIN_RESEND: Duration = Duration::from_millis(20);
/// Keeps a message's delay finite when everything is lost.
const MAX_RESENDS: usize = 12;
/// Datagrams are dropped while this many bytes are on their way or unread.
const DATAGRAM_BUFFER: usize = 1024 * 1024;
/// The longest that a datagram waits for its turn on a narrow link.
const MAX_QUEUE: Duration = Duration::from_millis(100);

/// How bad a link is, in each direction. The default is perfect.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias = "LinkConditioner")]
pub struct Conditions {
    /// The least time there and back.
    pub round_trip: Duration,
    /// The most extra delay one way, drawn evenly for each packet. It reorders datagrams.
    pub jitter: Duration,
    /// The share of packets lost, from 0 to 1. A lost message comes a round trip later.
    pub loss: f32,
    /// The share of datagrams that arrive twice, from 0 to 1.
    pub duplicates: f32,
    /// The most bytes of datagrams a second. They queue for up to 100 ms, and are then lost.
    pub bandwidth: Option<u32>,
}

impl Conditions {
    /// Everything arrives, at once.
    pub const PERFECT: Self = Self {
        round_trip: Duration::ZERO,
        jitter: Duration::ZERO,
        loss: 0.0,
        duplicates: 0.0,
        bandwidth: None,
    };

    /// Sets the round trip.
    #[must_use]
    pub const fn with_round_trip(self, round_trip: Duration) -> Self {
        Self { round_trip, ..self }
    }

    /// Sets the jitter.
    #[must_use]
    pub const fn with_jitter(self, jitter: Duration) -> Self {
        Self { jitter, ..self }
    }

    /// Sets the loss.
    #[must_use]
    pub const fn with_loss(self, loss: f32) -> Self {
        Self { loss, ..self }
    }

    /// Sets the share of duplicates.
    #[must_use]
    pub const fn with_duplicates(self, duplicates: f32) -> Self {
        Self { duplicates, ..self }
    }

    /// Sets the bandwidth, in bytes a second.
    #[must_use]
    pub const fn with_bandwidth(self, bytes_a_second: u32) -> Self {
        let bandwidth = Some(bytes_a_second);
        Self { bandwidth, ..self }
    }

    pub(super) fn room(&self, period: Duration) -> Option<usize> {
        Some((f64::from(self.bandwidth?) * period.as_secs_f64()) as usize)
    }

    pub(super) fn mean_round_trip(&self) -> Duration {
        self.round_trip.saturating_add(self.jitter)
    }
}

#[derive(Default)]
struct Lane {
    /// When the last reliable event arrives; no later one may pass it.
    last_reliable: Duration,
    /// The weight of what is queued.
    backlog: usize,
    /// When a narrow link has carried the datagrams that it has been given.
    busy_until: Duration,
}

/// Events on their way in one direction, for any number of connections.
pub(super) struct DelayLine {
    rng: Pcg64Mcg,
    queue: BTreeMap<(Duration, u64), (ConnectionId, ClientEvent)>,
    lanes: BTreeMap<ConnectionId, Lane>,
    count: u64,
}

impl DelayLine {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Pcg64Mcg::seed_from_u64(seed),
            queue: BTreeMap::new(),
            lanes: BTreeMap::new(),
            count: 0,
        }
    }

    pub fn backlog(&self, id: ConnectionId) -> usize {
        self.lanes.get(&id).map_or(0, |lane| lane.backlog)
    }

    fn happens(&mut self, share: f32) -> bool {
        self.rng.random::<f32>() < share
    }

    fn arrival(&mut self, now: Duration, link: &Conditions) -> Duration {
        let jitter = (link.jitter / 1024).saturating_mul(self.rng.random_range(0..=1024));
        now.saturating_add(link.round_trip / 2)
            .saturating_add(jitter)
    }

    pub fn send(&mut self, now: Duration, link: &Conditions, id: ConnectionId, event: ClientEvent) {
        let mut at = self.arrival(now, link);
        if let ClientEvent::Datagram(bytes) = &event {
            if self.happens(link.loss) || self.backlog(id) > DATAGRAM_BUFFER {
                return;
            }
            if let Some(bandwidth) = link.bandwidth {
                let lane = self.lanes.entry(id).or_default();
                let wait = lane.busy_until.saturating_sub(now);
                if wait > MAX_QUEUE {
                    return;
                }
                let length = Duration::from_secs(bytes.len() as u64) / bandwidth.max(1);
                lane.busy_until = now.saturating_add(wait + length);
                at = at.saturating_add(wait);
            }
            if self.happens(link.duplicates) {
                let again = self.arrival(now, link);
                self.schedule(again, id, event.clone());
            }
        } else {
            let resends = (0..MAX_RESENDS)
                .take_while(|_| self.happens(link.loss))
                .count();
            let wait = link
                .round_trip
                .max(MIN_RESEND)
                .saturating_mul(resends as u32);
            let lane = self.lanes.entry(id).or_default();
            at = at.saturating_add(wait).max(lane.last_reliable);
            lane.last_reliable = at;
        }
        self.schedule(at, id, event);
    }

    pub fn schedule(&mut self, at: Duration, id: ConnectionId, event: ClientEvent) {
        self.lanes.entry(id).or_default().backlog += event.payload().map_or(0, weight);
        self.queue.insert((at, self.count), (id, event));
        self.count += 1;
    }

    /// The next event that has arrived by `now`.
    pub fn receive(&mut self, now: Duration) -> Option<(ConnectionId, ClientEvent)> {
        let entry = self.queue.first_entry().filter(|e| e.key().0 <= now)?;
        let (id, event) = entry.remove();
        if let Some(lane) = self.lanes.get_mut(&id) {
            lane.backlog = lane
                .backlog
                .saturating_sub(event.payload().map_or(0, weight));
            if matches!(event, ClientEvent::Closed(_)) {
                self.forget(id);
            }
        }
        Some((id, event))
    }

    /// Loses what is still on its way at `now`.
    pub fn cut(&mut self, id: ConnectionId, now: Duration) {
        self.queue
            .retain(|&(at, _), (to, _)| *to != id || at <= now);
    }

    pub fn forget(&mut self, id: ConnectionId) {
        self.queue.retain(|_, (to, _)| *to != id);
        self.lanes.remove(&id);
    }
}
