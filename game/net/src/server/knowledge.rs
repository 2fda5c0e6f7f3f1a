//! What one client is known to hold.

use std::collections::VecDeque;
use std::num::NonZeroU8;
use std::ops::Range;

use super::delivery::Delivery;
use crate::wire::Baseline;
use crate::wire::input::Acks;
use crate::wire::layout::Access;

/// What a client is being told about an index.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Telling {
    #[default]
    Nothing,
    Gone,
    Entity(Access),
}

/// One client's knowledge of one index.
#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    /// When the telling began. What was sent earlier is no baseline: it showed another entity,
    /// or other fields.
    pub since: u32,
    /// The newest tick whose state the client holds, if `held` is not 0.
    newest: u32,
    /// Priority gathered while put off.
    pub urgency: f32,
    /// Bit `n` is set if the client holds the tick `n` before the newest.
    held: u16,
    pub telling: Telling,
    /// The entity's rank when it was last asked for.
    pub rank: Option<NonZeroU8>,
}

impl Known {
    pub fn begin(telling: Telling, since: u32) -> Self {
        Self {
            since,
            telling,
            ..Self::default()
        }
    }

    #[inline]
    pub fn holds_since(&self, tick: u32) -> bool {
        self.held != 0 && self.newest >= tick
    }

    /// Notes that the client can tell the state on `tick`.
    #[inline]
    pub fn hold(&mut self, tick: u32) {
        if tick < self.since {
            return;
        }
        if tick == self.newest.wrapping_add(1) {
            // By far the most common, and needs no shift by a variable.
            (self.held, self.newest) = (self.held << 1 | 1, tick);
        } else if tick > self.newest {
            self.held = self.held.unbounded_shl(tick - self.newest) | 1;
            self.newest = tick;
        } else {
            self.held |= 1u16.unbounded_shl(self.newest - tick);
        }
    }

    /// Equal for indices that have the same [`baseline`](Self::baseline).
    #[inline]
    pub fn holding(&self, presumed: &Range<u32>) -> u64 {
        let missed = self.since.saturating_sub(presumed.start) as u16;
        u64::from(self.newest) << 32 | u64::from(self.held) << 16 | u64::from(missed)
    }

    /// The newest ticks held or `presumed` to be, if they are within `history` of `now`.
    #[inline]
    pub fn baseline(mut self, presumed: &Range<u32>, now: u32, history: u32) -> Option<Baseline> {
        presumed.clone().for_each(|tick| self.hold(tick));
        let gap = |held: u16| match (held >> 1).trailing_zeros() + 1 {
            gap @ ..=Baseline::MAX_GAP => gap,
            _ => 0,
        };
        let first = gap(self.held);
        // Two ticks tell the earlier speed with half the rounding error of one.
        let rest = self.held >> first;
        let second = if rest & 4 != 0 { 2 } else { gap(rest) };
        let age = now - self.newest;
        let usable = self.held != 0 && age.saturating_add(first + second) <= history;
        usable.then(|| Baseline::new(age, [first, second]))
    }
}

/// A set of indices, as a bit for each from the first on.
#[derive(Default)]
pub(super) struct Indices {
    first: u32,
    bits: Box<[u64]>,
}

impl Indices {
    /// `indices` must rise.
    pub fn new(indices: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone) -> Self {
        let (Some(first), Some(last)) = (indices.clone().next(), indices.clone().next_back())
        else {
            return Self::default();
        };
        let span = (last - first) as usize;
        let mut bits = vec![0; span / 64 + 1].into_boxed_slice();
        if indices.len() == span + 1 {
            bits.fill(u64::MAX);
            bits[span / 64] >>= 63 - span % 64;
            return Self { first, bits };
        }
        // The word is built up here, since reading it back would wait for each store.
        let (mut place, mut word) = (0, 0);
        for offset in indices.map(|index| (index - first) as usize) {
            word = if offset / 64 == place { word } else { 0 } | 1 << (offset % 64);
            place = offset / 64;
            bits[place] = word;
        }
        Self { first, bits }
    }

    pub fn contains(&self, index: u32) -> bool {
        index.checked_sub(self.first).is_some_and(|offset| {
            let word = self.bits.get(offset as usize / 64);
            word.is_some_and(|word| word >> (offset % 64) & 1 == 1)
        })
    }

    /// Visits each stretch of neighbouring indices, of which there are usually few.
    fn for_each(&self, mut visit: impl FnMut(Range<usize>)) {
        for (word, mut bits) in self.bits.iter().copied().enumerate() {
            while bits != 0 {
                let skipped = bits.trailing_zeros();
                let end = skipped + (bits >> skipped).trailing_ones();
                let first = self.first as usize + word * 64;
                visit(first + skipped as usize..first + end as usize);
                bits &= u64::MAX.unbounded_shl(end);
            }
        }
    }
}

/// A part is taken to be lost once one that is this many ticks newer has been acknowledged.
const REORDER_TICKS: u32 = 2;

struct SentPart {
    tick: u32,
    /// `None` once acknowledged.
    indices: Option<Indices>,
}

/// What has become of a part.
#[derive(Clone, Copy)]
pub(super) enum Fate {
    Unknown,
    Arrived,
    Lost,
}

/// The parts that are recent enough to be a baseline.
#[derive(Default)]
pub(super) struct SentParts {
    parts: VecDeque<SentPart>,
    first_sequence: u32,
    /// The tick of the newest that has been acknowledged.
    acknowledged: u32,
}

impl SentParts {
    pub fn next_sequence(&self) -> u32 {
        self.first_sequence.wrapping_add(self.parts.len() as u32)
    }

    /// Notes which indices have records in the next part.
    pub fn push(&mut self, tick: u32, indices: Indices) {
        let indices = Some(indices);
        self.parts.push_back(SentPart { tick, indices });
    }

    /// Gives up on parts that are too old to be a baseline.
    pub fn forget_before(&mut self, horizon: u32) {
        while self
            .parts
            .pop_front_if(|part| part.tick < horizon)
            .is_some()
        {
            self.first_sequence = self.first_sequence.wrapping_add(1);
        }
    }

    pub fn fate(&self, sequence: u32) -> Fate {
        match self.parts.get(self.place_of(sequence)) {
            Some(part) if part.indices.is_none() => Fate::Arrived,
            Some(part) if self.acknowledged.saturating_sub(part.tick) < REORDER_TICKS => {
                Fate::Unknown
            }
            _ => Fate::Lost,
        }
    }

    fn place_of(&self, sequence: u32) -> usize {
        sequence.wrapping_sub(self.first_sequence) as usize
    }
}

#[derive(Default)]
pub(super) struct Knowledge {
    pub by_index: Vec<Known>,
    /// By index, as far as the last entity whose collections have changed.
    pub deliveries: Vec<Delivery>,
    /// The unacknowledged ticks that the present snapshot builds on.
    pub presumed: Range<u32>,
    /// Whether the last snapshot put anything off.
    pub is_behind: bool,
    pub sent: SentParts,
    last_acks: Acks,
}

impl Knowledge {
    /// Gives the tick of the newest part that was not acknowledged before.
    pub fn acknowledge(&mut self, acks: Acks) -> Option<u32> {
        let mut newest = None;
        for sequence in acks.beyond(std::mem::replace(&mut self.last_acks, acks)) {
            let place = self.sent.place_of(sequence);
            let Some(part) = self.sent.parts.get_mut(place) else {
                continue;
            };
            newest = Some(part.tick);
            self.sent.acknowledged = self.sent.acknowledged.max(part.tick);
            part.indices.take().unwrap_or_default().for_each(|stretch| {
                for known in self.by_index.get_mut(stretch).unwrap_or_default() {
                    known.hold(part.tick);
                }
            });
        }
        newest
    }
}
