//! One connected machine, and the players behind it.

use std::{collections::BTreeMap, net::SocketAddr};

use muster_net::Origin;
use muster_rules::{
    player::{PlayerIndex, Role},
    scoring::Combatant,
    seats::Seat,
    time::{Now, Tick, TickTimer},
};
use tokio::task::JoinHandle;

use super::{broadcast::Feed, map_check::MapCheck};
use crate::{Authorized, LocalSlot, Refusal};

/// Seconds for which a connection may stay without having asked for a seat.
const MAX_SILENCE: f32 = 10.0;

/// A limit on how often something may happen: so many at once, and so many each second after that.
pub(super) struct Allowance {
    burst: f32,
    per_second: f32,
    left: f32,
    last: Tick,
}

impl Allowance {
    pub fn new(burst: f32, per_second: f32) -> Self {
        Self {
            burst,
            per_second,
            left: burst,
            last: Tick(0),
        }
    }

    /// Counts one, if that is within the limit.
    pub fn spend(&mut self, now: Now) -> bool {
        (self.left, self.last) = (self.left_at(now), now.tick);
        let is_within = self.left >= 1.0;
        self.left -= f32::from(is_within);
        is_within
    }

    pub fn is_spent(&self, now: Now) -> bool {
        self.left_at(now) < 1.0
    }

    pub fn is_full(&self, now: Now) -> bool {
        self.left_at(now) >= self.burst
    }

    fn left_at(&self, now: Now) -> f32 {
        let earned = now.rate.seconds(now.tick.since(self.last)) * self.per_second;
        (self.left + earned).min(self.burst)
    }
}

/// Someone who has asked for a seat, and has not been told yet.
pub(super) struct Applicant {
    /// `None` on a full server, where they can only turn out to be someone who has a seat already;
    /// and while they wait for longer than a seat is held.
    pub seat: Option<Seat>,
    pub role: Role,
    pub task: JoinHandle<Result<Authorized, Refusal>>,
    /// The authorizer's, once it is back.
    pub answer: Option<Result<Authorized, Refusal>>,
    pub asked_at: Tick,
    /// For the authorizer, and for holding the seat.
    pub deadline: TickTimer,
}

impl Drop for Applicant {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Someone who is in the session, and stays in it from match to match.
pub(super) struct Member {
    pub player: PlayerIndex,
    /// Tells them from a later holder of their index, between their removal and their being told.
    pub combatant: Combatant,
    pub authorized: Authorized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// It has not said hello.
    Connected,
    /// It runs the same game, and has not been told where the session is.
    Greeted,
    /// It gets the match's reliable messages.
    Loading,
    /// It gets snapshots too.
    Loaded,
}

pub(super) struct Peer {
    pub stage: Stage,
    pub address: Option<SocketAddr>,
    pub map_check: MapCheck,
    /// While it is behind by the broadcast delay. It then never gets past [`Stage::Loading`].
    pub feed: Option<Feed>,
    pub applicants: BTreeMap<LocalSlot, Applicant>,
    pub members: BTreeMap<LocalSlot, Member>,
    idle_deadline: TickTimer,
    pub messages: Allowance,
    pub chat: Allowance,
    pub switches: Allowance,
}

impl Peer {
    pub fn new(now: Now, address: Option<SocketAddr>) -> Self {
        Self {
            stage: Stage::Connected,
            address,
            map_check: MapCheck::default(),
            feed: None,
            applicants: BTreeMap::new(),
            members: BTreeMap::new(),
            idle_deadline: TickTimer::from_seconds(now, MAX_SILENCE),
            messages: Allowance::new(200.0, 60.0),
            chat: Allowance::new(5.0, 1.0),
            switches: Allowance::new(10.0, 2.0),
        }
    }

    pub fn origin(&self) -> Option<Origin> {
        self.address.map(|address| address.ip().into())
    }

    pub fn is_empty(&self) -> bool {
        self.applicants.is_empty() && self.members.is_empty()
    }

    pub fn has_overstayed(&self, now: Now) -> bool {
        self.is_empty() && self.idle_deadline.expired(now)
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerIndex> + Clone {
        self.members.values().map(|member| member.player)
    }

    pub fn has(&self, player: Combatant) -> bool {
        self.members
            .values()
            .any(|member| member.combatant.is(player))
    }
}
