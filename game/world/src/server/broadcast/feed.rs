//! What is being held back from one machine of spectators.

use std::collections::VecDeque;

use muster_net::{Bytes, weight};
use muster_rules::time::Tick;

use crate::ActorId;

/// The most that waits for one machine. Most messages are shared with the other spectators.
const MAX_BYTES: usize = 16 << 20;

pub(super) enum Held {
    Message(Bytes),
    /// Nothing more comes until this tick, when a match does.
    Wait(Tick),
    /// The actors, in order, that the mode hides from this machine from here on.
    Hidden(Vec<ActorId>),
}

impl Held {
    fn bytes(&self) -> usize {
        size_of::<(Tick, Self)>()
            + match self {
                Self::Message(message) => weight(message),
                Self::Wait(_) => 0,
                Self::Hidden(actors) => size_of_val(actors.as_slice()),
            }
    }
}

#[derive(Default)]
pub(in crate::server) struct Feed {
    /// Each with the tick before which it is not sent. None overtakes another.
    queue: VecDeque<(Tick, Held)>,
    bytes: usize,
    /// Whether the last directions that were added lead to a match, and not to the lobby.
    pub(super) is_in_match: bool,
    /// What is hidden from it in the present.
    pub(super) hidden_now: Option<Vec<ActorId>>,
    /// The same on the tick that it is being sent. Until that is known it gets no snapshots.
    pub(super) hidden_then: Option<Vec<ActorId>>,
}

impl Feed {
    pub(super) fn hold(&mut self, until: Tick, held: Held) {
        self.bytes += held.bytes();
        self.queue.push_back((until, held));
    }

    pub(super) fn take_due(&mut self, now: Tick) -> Option<Held> {
        let (_, held) = self.queue.pop_front_if(|(until, _)| *until <= now)?;
        self.bytes -= held.bytes();
        Some(held)
    }

    pub(super) fn has_caught_up(&self) -> bool {
        !self.is_in_match && self.queue.is_empty()
    }

    pub(super) fn is_overfull(&self) -> bool {
        self.bytes > MAX_BYTES
    }
}
