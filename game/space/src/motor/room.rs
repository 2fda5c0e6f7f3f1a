//! Whether a character's capsule is clear of the scenery.

use glam::Vec3;

use super::surroundings::Mover;
use crate::{BodyKey, CharacterMotor, Space};

/// Whether the character `key` could be at `feet` without being pushed out of something.
pub fn has_room(
    space: &mut Space,
    key: BodyKey,
    motor: &CharacterMotor,
    feet: Vec3,
    crouching: bool,
) -> bool {
    let (motor, index) = (motor.in_range(), space.index_of(key));
    let cache = index.map(|index| std::mem::take(&mut space.bodies[index].nearby));
    let mut nearby = cache.unwrap_or_default();
    let mut mover = Mover::new(space, key, &motor, crouching, &mut nearby);
    let has_room = mover.deepest_overlap(feet.into()).is_none();
    if let Some(index) = index {
        space.bodies[index].nearby = nearby;
    }
    has_room
}
