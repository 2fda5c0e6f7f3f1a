//! The flight of a thrown item.

use glam::Vec3;

use super::ObjectiveContext;
use crate::{ActorId, World};

/// How far an item falls, in metres, before it counts as lost.
pub(super) const MAX_FALL: f32 = 200.0;
/// In m/s².
const GRAVITY: f32 = 9.81;
/// How far above the thrower's look it leaves, as rise over run.
const LOFT: f32 = 0.25;
/// How far it stays from a wall that it hits, in metres.
const REBOUND: f32 = 0.3;

/// Its velocity, in metres a second.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight(Vec3);

pub(super) enum Landing {
    At(Vec3),
    Lost,
}

impl Flight {
    pub fn thrown_by(world: &World, pawn: ActorId, speed: f32) -> Self {
        let ahead = world.transform(pawn).map_or(Vec3::Z, |at| at.forward());
        let look = world.eye(pawn).map_or(ahead, |eye| eye.direction);
        Self((look + Vec3::Y * LOFT).normalize_or(ahead) * speed)
    }

    /// One tick, and how the flight ends if it does. It stops dead against a wall or a ceiling, and falls on.
    pub fn step(&mut self, ctx: &mut ObjectiveContext<'_>) -> Option<Landing> {
        self.0.y -= GRAVITY * ctx.dt();
        let (from, step) = (ctx.view().position, self.0 * ctx.dt());
        let has_fallen = self.0.y < -(2.0 * GRAVITY * MAX_FALL).sqrt();
        match ctx.obstacle(from, step, step.length()) {
            Some(hit) if hit.normal.y > 0.1 || hit.distance <= 0.0 => {
                return Some(Landing::At(hit.point));
            }
            Some(hit) => {
                self.0 = Vec3::ZERO;
                ctx.move_to(hit.point - step.normalize_or_zero() * REBOUND);
            }
            None if has_fallen || ctx.map().is_deadly(from + step) => return Some(Landing::Lost),
            None => ctx.move_to(from + step),
        }
        None
    }
}
