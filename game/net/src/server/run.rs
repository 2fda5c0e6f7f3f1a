//! Lets a few snapshots in a row build on each other, while a client's link is losing nothing.
//!
//! A guess from the last tick is far better than one from a round trip ago. The price is that one
//! loss voids the rest of its run, so runs are short, and stop for a while at the first loss.

use std::ops::Range;

use crate::TickRate;

const MAX_TICKS: u32 = 4;
/// At a low tick rate a run has fewer ticks, so that the gap which a loss leaves is no longer.
const MAX_MILLIS: u32 = 66;
/// How long a link must have lost and reordered nothing: at first, and once it has.
const PROOF_MILLIS: u32 = 2_000;
const PENALTY_MILLIS: u32 = 30_000;

#[derive(Default)]
pub(super) struct Run {
    /// Up to the last tick that was sent.
    ticks: Range<u32>,
    /// The sequence number of its first part.
    first_part: u32,
    /// The tick from which the link counts as clean.
    trusted_from: Option<u32>,
}

impl Run {
    pub fn note_loss(&mut self, now: u32, rate: TickRate) {
        self.trusted_from = Some(now.saturating_add(rate.ticks_in(PENALTY_MILLIS)));
    }

    /// The ticks that the snapshot of `now` may take the client to have, and their number of parts.
    pub fn extend(&mut self, now: u32, sequence: u32, rate: TickRate) -> (Range<u32>, u32) {
        let length = rate.ticks_in(MAX_MILLIS).clamp(1, MAX_TICKS);
        let proven = now.saturating_add(rate.ticks_in(PROOF_MILLIS));
        let is_clean = now >= *self.trusted_from.get_or_insert(proven);
        // All clients' runs start on the same ticks, so that they share the most codings.
        if now.is_multiple_of(length) || self.ticks.end != now || !is_clean {
            (self.ticks, self.first_part) = (now..now, sequence);
        }
        let before = self.ticks.clone();
        self.ticks.end = now.saturating_add(1);
        (before, sequence.wrapping_sub(self.first_part))
    }

    /// Keeps the next snapshot from building on this one.
    pub fn end(&mut self) {
        self.ticks = 0..0;
    }
}
