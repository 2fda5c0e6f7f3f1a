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

/// The course of a blow.
#[derive(Clone, Debug, Default)]
pub(super) struct Swing {
    swings: Counter,
    /// The share of it that is still to come.
    left: f32,
}

impl Swing {
    const SECONDS: f32 = 0.4;

    /// How far out the arms are in this frame: quickly to 1, and slowly back to 0.
    pub fn follow(&mut self, swings: u8, dt: f32) -> f32 {
        self.left = match self.swings.is_new(swings) {
            true => 0.95,
            false => (self.left - dt / Self::SECONDS).max(0.0),
        };
        (self.left.powi(2) * std::f32::consts::PI).sin()
    }
}
