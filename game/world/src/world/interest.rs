//! How much an actor matters to a player, for when their link cannot carry everything.

use glam::Vec3;
use muster_rules::player::PlayerIndex;

use crate::{ActorId, Ray, World};

/// Within this many metres, nearer is no more important.
const NEAR: f32 = 8.0;
/// Nor is farther any less important beyond this.
const FAR: f32 = 64.0;
/// How much more an actor matters in sight than out of it.
const IN_SIGHT: f32 = 4.0;
/// This near, an actor counts as in sight, since a step or a turn would show it.
const AT_HAND: f32 = 3.0;
/// The cosine of the widest angle from the view that may be on screen.
const WIDEST_VIEW: f32 = 0.25;
/// A line of sight stops this far short, since an origin often lies on the floor.
const CLEARANCE: f32 = 0.5;

impl World {
    /// From 1 for what is far and out of sight, to 32 for what is near and in sight. To a player
    /// with no pawn, who may be looking anywhere, everything is 1.
    pub(crate) fn interest(&self, viewer: PlayerIndex, actor: ActorId) -> u8 {
        let from = self.pawn_of(viewer).and_then(|pawn| self.outlook(pawn));
        let (Some((from, facing)), Some((to, _))) = (from, self.outlook(actor)) else {
            return 1;
        };
        let (way, distance) = (to - from).normalize_and_length();
        let is_ahead = facing.is_none_or(|facing| facing.dot(way) > WIDEST_VIEW);
        let sight = || {
            Ray::new(from, way, distance - CLEARANCE)
                .level_only()
                .on(crate::CollisionLayer::Sight)
        };
        let is_seen = distance < AT_HAND || is_ahead && self.cast_ray(sight()).is_none();
        let nearness = FAR / distance.clamp(NEAR, FAR);
        (nearness * if is_seen { IN_SIGHT } else { 1.0 }).round() as u8
    }

    /// An actor's eye and the way that it looks, or for one with no eye a point just above it.
    fn outlook(&self, actor: ActorId) -> Option<(Vec3, Option<Vec3>)> {
        Some(match self.eye(actor) {
            Some(eye) => (eye.position, Some(eye.direction)),
            None => (self.transform(actor)?.position + Vec3::Y * CLEARANCE, None),
        })
    }
}
