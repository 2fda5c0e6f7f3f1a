//! A script's field for a sound that it plays now and then.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::sound::SoundBufferResource,
};

/// A one-shot and how to play it, as a designer sets them in the Inspector.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "b3a7f240-6e19-4d85-9c0b-58e2d71f4a96")]
#[visit(optional)]
#[non_exhaustive]
pub struct SoundEffect {
    /// A .wav or .ogg file. Empty: silence.
    pub sound: Option<SoundBufferResource>,

    /// Multiplies the file's level.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
    pub volume: f32,

    /// It is at full volume within this many metres, at half of it twice as far away, and so on.
    #[reflect(display_name = "Radius (m)", min_value = 0.1, max_value = 1000.0)]
    pub radius: f32,

    /// How much higher or lower each playing may be, so that repeats differ: 0.05 is 5%.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01)]
    pub pitch_spread: f32,
}

impl Default for SoundEffect {
    fn default() -> Self {
        Self {
            sound: None,
            volume: 1.0,
            radius: 4.0,
            pitch_spread: 0.0,
        }
    }
}

impl From<SoundBufferResource> for SoundEffect {
    fn from(sound: SoundBufferResource) -> Self {
        Self {
            sound: Some(sound),
            ..Self::default()
        }
    }
}
