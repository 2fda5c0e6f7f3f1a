//! A map and its pawn as tools look at them, with no match under way.

use std::sync::Arc;

use muster_space::{BodyKey, CharacterMotor, Level, Space, Transform};

use super::{Map, Prefab};

/// The solids of `map`. This and the next speak in `muster-space`'s types, so they are no methods.
pub fn built_level(map: &Map) -> &Arc<Level> {
    &map.level
}

/// The level, and the placed actors where they are when a match opens by the map's own rules.
pub fn opening_space(map: &Map) -> Space {
    let mut space = Space::replica(map.level.clone());
    for (key, &(id, at)) in (0..).map(BodyKey).zip(&map.placed) {
        if let Some(body) = map.prefab(id).and_then(|prefab| prefab.body.as_ref())
            && map.optional_presence(id) != Some(false)
        {
            // Building the map has refused all that this would.
            let _ = space.insert(key, body, at);
        }
    }
    space
}

/// The same with every placed actor, and with their sensors made solid: a pawn that fits in it
/// spawns on no pickup, trigger or device, whatever the game type.
pub fn sensing_space(map: &Map) -> Space {
    let mut space = Space::replica(map.level.clone());
    for (key, &(id, at)) in (0..).map(BodyKey).zip(&map.placed) {
        if let Some(mut body) = map.prefab(id).and_then(|prefab| prefab.body.clone()) {
            body.colliders.iter_mut().for_each(|it| it.sensor = false);
            let _ = space.insert(key, &body, at);
        }
    }
    space
}

impl Prefab {
    /// How it walks, if it is a character.
    pub fn character_motor(&self) -> Option<CharacterMotor> {
        self.motor()
    }

    /// Whether gravity brings it down: it is a character, or a dynamic body with weight.
    pub fn falls(&self) -> bool {
        let has_weight = self.body.iter().any(|body| body.gravity_scale > 0.0);
        self.motor().is_some() || self.is_dynamic() && has_weight
    }

    /// How far above its feet it looks from when it spawns, if it has an eye.
    pub fn eye_height(&self) -> Option<f32> {
        let standing = self.standing_at(Transform::IDENTITY);
        self.behaviors()
            .find_map(|part| part.point_of_view(&*part.new_state(), &standing))
            .map(|eye| eye.position.y)
    }
}
