//! Asking each machine whether it has the one map that matters now.
//!
//! A checksum takes as long as the map is large, so no machine is dropped for being slow to answer.

use std::task::Poll;

use muster_net::ConnectionId;
use muster_rules::time::{Now, TickTimer};

use super::{Server, peer::Stage};
use crate::{
    Digest, LeaveReason, Refusal,
    protocol::{Farewell, ToClient, encode},
};

/// Seconds for which Start waits for answers. Whoever is slower travels too, and is judged there.
const MAX_START_DELAY: f32 = 15.0;

/// The map that is being played, or is chosen in the lobby.
#[derive(Clone)]
pub(super) struct NeededMap {
    pub name: String,
    /// `None` if the host itself cannot read it, which the lobby reports, and which keeps nobody out.
    pub digest: Poll<Option<Digest>>,
}

impl NeededMap {
    pub fn named(name: String) -> Self {
        Self {
            name,
            digest: Poll::Pending,
        }
    }
}

/// What one machine has been asked, and has answered.
#[derive(Default)]
pub(super) struct MapCheck {
    asked: Option<String>,
    start_deadline: TickTimer,
    answer: Option<(String, Option<Digest>)>,
}

impl MapCheck {
    /// Whether the machine has that very map; `None` until both ends know their checksums.
    pub fn has(&self, needed: &NeededMap) -> Option<bool> {
        match needed.digest {
            Poll::Pending => None,
            Poll::Ready(None) => Some(true),
            Poll::Ready(ours) => {
                let (name, theirs) = self.answer.as_ref()?;
                (*name == needed.name).then_some(*theirs == ours)
            }
        }
    }

    fn delays_start(&self, needed: &NeededMap, now: Now) -> bool {
        let is_overdue =
            self.asked.as_ref() == Some(&needed.name) && self.start_deadline.expired(now);
        self.has(needed).is_none() && !is_overdue
    }
}

impl Server {
    pub(super) fn needed_map(&self) -> NeededMap {
        match self.hall.as_ref().filter(|_| self.place.is_lobby) {
            Some(hall) => hall.map.clone(),
            None => NeededMap {
                name: self.plan.map.name().into(),
                digest: Poll::Ready(Some(self.plan.map.digest())),
            },
        }
    }

    /// Asks those who have not been asked about the needed map, and refuses those who lack it.
    pub(super) fn check_maps(&mut self) {
        let (needed, now) = (self.needed_map(), self.now());
        for connection in self.peers.keys().copied().collect::<Vec<_>>() {
            if let Some(peer) = self.peers.get_mut(&connection)
                && peer.stage >= Stage::Greeted
                && peer.map_check.asked.as_ref() != Some(&needed.name)
            {
                peer.map_check.asked = Some(needed.name.clone());
                peer.map_check.start_deadline = TickTimer::from_seconds(now, MAX_START_DELAY);
                self.send(connection, encode(&ToClient::CheckMap(needed.name.clone())));
            }
            self.refuse_if_lacking(connection, &needed);
        }
    }

    /// Judges at once: a machine that lacks the map may leave in its next breath.
    pub(super) fn read_map_digest(
        &mut self,
        connection: ConnectionId,
        name: String,
        digest: Option<Digest>,
    ) {
        if let Some(peer) = self.peers.get_mut(&connection) {
            peer.map_check.answer = Some((name, digest));
        }
        self.refuse_if_lacking(connection, &self.needed_map());
    }

    /// Whether someone in the lobby may yet turn out to lack its map.
    pub(super) fn awaits_map_checks(&self) -> bool {
        let (needed, now) = (self.needed_map(), self.now());
        let seated = self.peers.values().filter(|peer| !peer.members.is_empty());
        // A spectator who is still watching the last match has not been asked yet.
        let mut seated = seated.filter(|peer| peer.feed.is_none());
        seated.any(|peer| peer.map_check.delays_start(&needed, now))
    }

    /// Those who are in the lobby already stay, and hold Start back.
    fn refuse_if_lacking(&mut self, connection: ConnectionId, needed: &NeededMap) {
        if let Some(peer) = self.peers.get(&connection)
            && peer.map_check.has(needed) == Some(false)
            && (!self.place.is_lobby || peer.members.is_empty())
        {
            let refusal = self.note_refusal(Refusal::ContentMismatch(needed.name.clone()));
            let farewell = Farewell::Refused(refusal, self.now().tick);
            self.disconnect(connection, &farewell, LeaveReason::Quit);
        }
    }
}
