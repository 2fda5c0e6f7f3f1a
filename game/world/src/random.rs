//! Seeded randomness, in streams that do not disturb each other.

use std::ops::Range;

use rand::{Rng, RngCore, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

/// What a stream is for. A bot that draws one more number must not change where anyone spawns.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Starts,
    Game,
    Rules,
    Brain(u32),
    /// By how many NPCs came before it in the match.
    Npc(u32),
}

/// Random numbers that follow from the session's seed and the match's number.
#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

impl Random {
    pub(crate) fn new(seed: u64, match_number: u32, stream: Stream) -> Self {
        let stream = match stream {
            Stream::Starts => 0,
            Stream::Game => 1,
            Stream::Rules => u32::MAX,
            Stream::Brain(arrival) => arrival.wrapping_add(2),
            Stream::Npc(number) => (u32::MAX - 1).wrapping_sub(number),
        };
        let mixed = Pcg64Mcg::seed_from_u64(seed).next_u64();
        let own = u64::from(match_number) << 32 | u64::from(stream);
        Self(Pcg64Mcg::seed_from_u64(mixed ^ own))
    }

    /// A number from `range.start` up to `range.end`.
    pub fn between(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.0.random::<f32>()
    }

    /// True with the given probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.random::<f32>() < probability
    }

    /// One of `items`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.choose(&mut self.0)
    }

    pub(crate) fn source(&mut self) -> &mut impl Rng {
        &mut self.0
    }
}
