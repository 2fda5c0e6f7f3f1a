//! Keeping the wait for a fight about as short as it is when starts are chosen by distance alone.
//!
//! How much danger a quick fight is worth differs from map to map, so no fixed weight does that.

/// The least and the most that the weight of `action` is multiplied by.
const MIN_URGENCY: f32 = 0.2;
const MAX_URGENCY: f32 = 5.0;
/// What that is when a match begins.
const FIRST_URGENCY: f32 = 1.0;
/// How much its logarithm changes for a respawn that falls a whole fight short.
const GAIN: f32 = 0.35;

/// It lasts one match.
pub(super) struct Pace {
    /// What the weight of `action` is multiplied by.
    pub urgency: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            urgency: FIRST_URGENCY,
        }
    }
}

impl Pace {
    /// A respawn had this chance of a fight, where `wanted` would have kept the pace.
    pub fn note(&mut self, chance: f32, wanted: f32) {
        let urgency = self.urgency * (GAIN * (wanted - chance)).exp();
        self.urgency = urgency.clamp(MIN_URGENCY, MAX_URGENCY);
    }
}
