//! Whether a pawn would live through coming in at a start, with nobody else about.

use glam::Vec3;
use muster_space::{CollisionLayer, RayFilter};

use crate::{Prefab, World};

/// A pawn is held up by a floor this far to its side, in metres.
const FOOTHOLD: f32 = 0.3;
/// Its floor is looked for from this far above its feet, since a start may be sunk in a slope.
const KNEE: f32 = 0.5;
/// A volume that rises no more than this above a floor lies under it.
const SOLE: f32 = 0.05;

/// Whether `pawn`, with its feet there, is in a Kill Volume or falls into one or out of the level.
pub(super) fn is_deadly(world: &World, pawn: &Prefab, feet: Vec3) -> bool {
    let (knee, bottom) = (feet + Vec3::Y * KNEE, world.map().settings().kill_height);
    let drop = |aside: Vec3| {
        let solids = RayFilter::NoCharacters.on(CollisionLayer::Players);
        let from = knee + aside * FOOTHOLD;
        let floor = world
            .space
            .cast_ray(from, Vec3::NEG_Y, knee.y - bottom, solids);
        floor.map(|floor| floor.distance)
    };
    let is_harmless = |drop: f32| {
        let landing = knee - Vec3::Y * (drop - SOLE);
        let mut volumes = world.map().hazards.iter();
        !volumes.any(|&[a, b]| a.min(b).cmplt(knee).all() && a.max(b).cmpgt(landing).all())
    };
    let sides = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
    match pawn.falls() {
        true => !sides.into_iter().filter_map(drop).any(is_harmless),
        false => knee.y < bottom || !is_harmless(KNEE),
    }
}
