//! Getting one entity's collections to one client.
//!
//! A patch leads from the revision that the client has acknowledged to the newest. Unlike a field it
//! is not repeated until it is acknowledged: it goes out at once, once more with the next record that
//! is sent anyway, and again if it was lost. One that is too long for a record goes in pieces, and
//! later changes wait until the client has them all.

use std::collections::VecDeque;
use std::ops::Range;

use super::knowledge::{Fate, SentParts};
use crate::Collections;
use crate::wire::patch::{Patch, Portion};

/// How many copies of a patch may be on their way.
const COPIES: usize = 2;

#[derive(Clone, Default)]
pub(super) struct Version {
    pub revision: u32,
    pub words: Collections,
}

/// How pressing it is to send a patch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Due {
    /// All of it is on its way.
    No,
    /// If the entity has a record anyway.
    WithRecord,
    Now,
}

struct Flight {
    sequence: u32,
    target: Version,
    portion: Portion,
}

#[derive(Default)]
struct Transfer {
    patch: Option<(Patch, Version)>,
    flights: Vec<Flight>,
    /// Of a patch that goes in pieces.
    unsent: Option<VecDeque<Range<usize>>>,
}

#[derive(Default)]
pub(super) struct Delivery {
    /// That of the telling. A new one starts again from the default.
    since: u32,
    /// Its words mean nothing at revision 0.
    held: Version,
    transfer: Option<Box<Transfer>>,
}

impl Delivery {
    /// Takes in what has become of the parts, and says whether the client may still lack `revision`.
    #[inline]
    pub fn is_behind(&mut self, since: u32, revision: u32, parts: &SentParts) -> bool {
        if self.since != since {
            *self = Self {
                since,
                ..Self::default()
            };
        }
        if self.held.revision != revision {
            self.follow(revision, parts);
        }
        self.held.revision != revision
    }

    #[cold]
    fn follow(&mut self, revision: u32, parts: &SentParts) {
        let (held, transfer) = (&mut self.held, self.transfer.get_or_insert_default());
        transfer.flights.retain(|flight| {
            match (parts.fate(flight.sequence), &flight.portion) {
                (Fate::Unknown, _) => return true,
                (Fate::Arrived, Portion::Whole) if flight.target.revision > held.revision => {
                    *held = flight.target.clone();
                }
                (Fate::Lost, Portion::Piece(range)) => {
                    (transfer.unsent.get_or_insert_default()).push_back(range.clone());
                }
                _ => {}
            }
            false
        });
        let is_over = |unsent: &mut VecDeque<_>| unsent.is_empty() && transfer.flights.is_empty();
        if transfer.unsent.take_if(is_over).is_some()
            && let Some((_, target)) = transfer.patch.take()
        {
            *held = target;
        }
        if held.revision == revision {
            self.transfer = None;
        }
    }

    pub fn due(&self, revision: u32) -> Due {
        let Some(transfer) = &self.transfer else {
            return Due::No;
        };
        let flights = transfer.flights.iter().rev();
        let copies = flights.take_while(|flight| flight.target.revision == revision);
        match (&transfer.unsent, copies.count()) {
            (Some(unsent), _) if unsent.is_empty() => Due::No,
            (Some(_), _) | (None, 0) => Due::Now,
            (None, 1..COPIES) => Due::WithRecord,
            (None, _) => Due::No,
        }
    }

    pub fn acknowledged(&self) -> u32 {
        self.held.revision
    }

    /// What to put in a record that has `room` bytes left. `make` gives the patch from a version
    /// to `newest`.
    pub fn offer(
        &mut self,
        newest: Version,
        room: usize,
        make: impl FnOnce(&Version) -> Patch,
    ) -> Option<(&Patch, Portion)> {
        let transfer = self.transfer.as_mut().filter(|_| room > 0)?;
        if transfer.unsent.is_none() {
            // The client is sure to have kept only the revision that it acknowledged last.
            let wanted = (self.held.revision, newest.revision);
            (transfer.patch).take_if(|(patch, _)| (patch.base, patch.target) != wanted);
        }
        let (patch, _) = (transfer.patch).get_or_insert_with(|| (make(&self.held), newest));
        if transfer.unsent.is_none() && patch.bytes.len() > room {
            transfer.flights.clear();
            transfer.unsent = Some(std::iter::once(0..patch.bytes.len()).collect());
        }
        let portion = match &transfer.unsent {
            Some(unsent) => {
                let next = unsent.front()?;
                Portion::Piece(next.start..next.end.min(next.start + room))
            }
            None => Portion::Whole,
        };
        Some((patch, portion))
    }

    /// Notes that the last offer went into a part, and was not put off.
    pub fn sent(&mut self, sequence: u32, portion: Portion) {
        let Some(transfer) = &mut self.transfer else {
            return;
        };
        if let (Portion::Piece(piece), Some(unsent)) = (&portion, &mut transfer.unsent)
            && let Some(next) = unsent.pop_front().filter(|next| next.end > piece.end)
        {
            unsent.push_front(piece.end..next.end);
        }
        let flight = transfer.patch.as_ref().map(|(_, target)| Flight {
            sequence,
            target: target.clone(),
            portion,
        });
        transfer.flights.extend(flight);
    }
}
