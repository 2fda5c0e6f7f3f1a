//! Which characters a body would be pressed into.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::shape;

use crate::{BodyKey, CollisionLayer, Space, Transform};

impl Space {
    /// The characters that would be more than `depth` metres inside the solids of the body `key`
    /// if it were at `at`, in the order of their keys.
    pub fn characters_in(&self, key: BodyKey, at: Transform, depth: f32) -> Vec<BodyKey> {
        let Some((placed, pose)) = self.placed(key).zip(at.pose()) else {
            return Vec::new();
        };
        let mut found = Vec::new();
        let solids = placed.colliders_at(pose);
        for solid in solids.filter(|solid| solid.collider.blocks(CollisionLayer::Players)) {
            let near = self.bodies_in(solid.bounds());
            let near = near.filter(|other| placed.is_solid() && other.is_solid());
            let inside = near.filter(|other| {
                other.capsule().is_some_and(|capsule| {
                    let base = Vec3::Y * capsule.radius;
                    let top = base + Vec3::Y * capsule.spine();
                    let core = shape::Capsule::new(base, top, (capsule.radius - depth).max(0.0));
                    solid.overlaps(&Pose::from_translation(other.pose.translation), &core)
                })
            });
            found.extend(inside.map(|other| other.key).filter(|&other| other != key));
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
