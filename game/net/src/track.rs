//! A value's recent past, as samples that each hold until the next.

use std::collections::VecDeque;

/// Samples in order of tick, at most one a tick.
#[derive(Clone, Debug)]
pub(crate) struct Track<T>(VecDeque<(u32, T)>);

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Track<T> {
    /// How many samples are at or before `tick`.
    #[inline]
    fn count_through(&self, tick: u32) -> usize {
        let Some(&(newest, _)) = self.0.back() else {
            return 0;
        };
        // Whatever moves has a sample for every tick, which spares the search.
        let later = newest.saturating_sub(tick) as usize;
        let guess = self.0.len().saturating_sub(later);
        match self.0.get(guess.wrapping_sub(1)) {
            Some(&(at, _)) if at == tick.min(newest) => guess,
            _ => self.0.partition_point(|&(at, _)| at <= tick),
        }
    }

    /// The newest sample at or before `tick`.
    #[inline]
    pub fn at(&self, tick: u32) -> Option<(u32, &T)> {
        let (at, value) = self.0.get(self.count_through(tick).checked_sub(1)?)?;
        Some((*at, value))
    }

    pub fn at_mut(&mut self, tick: u32) -> Option<(u32, &mut T)> {
        let place = self.count_through(tick).checked_sub(1)?;
        self.0.get_mut(place).map(|(at, value)| (*at, value))
    }

    pub fn iter(&self) -> impl Iterator<Item = &(u32, T)> {
        self.0.iter()
    }

    /// The oldest sample after `tick`.
    pub fn after(&self, tick: u32) -> Option<(u32, &T)> {
        let (at, value) = self.0.get(self.count_through(tick))?;
        Some((*at, value))
    }

    pub fn newest(&self) -> Option<&T> {
        self.0.back().map(|(_, value)| value)
    }

    /// Adds a sample, unless that tick has one.
    pub fn insert(&mut self, tick: u32, value: T) {
        if self.at(tick).is_none_or(|(at, _)| at != tick) {
            self.0.insert(self.count_through(tick), (tick, value));
        }
    }

    /// Drops the samples that no tick from `horizon` on needs, and hands back one for reuse.
    pub fn forget_before(&mut self, horizon: u32) -> Option<T> {
        let mut spare = None;
        while self.0.get(1).is_some_and(|&(at, _)| at <= horizon) {
            spare = self.0.pop_front().map(|(_, value)| value);
        }
        spare
    }
}
