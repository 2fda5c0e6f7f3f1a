//! Telling from a replicated count that something new has happened.

use crate::ArsenalState;

const CYCLE: u8 = ArsenalState::SHOT_CYCLE;

/// The newest count of shots or blows that has been shown.
#[derive(Clone, Debug, Default)]
pub(super) struct Counter(Option<u8>);

impl Counter {
    /// Whether `count` is ahead of all that were shown. A correction can set it back, and what it
    /// then counts again has been shown.
    pub fn is_new(&mut self, count: u8) -> bool {
        let ahead = count.wrapping_sub(*self.0.get_or_insert(count)) % CYCLE;
        let is_new = (1..CYCLE - 3).contains(&ahead);
        if is_new {
            self.0 = Some(count);
        }
        is_new
    }
}
