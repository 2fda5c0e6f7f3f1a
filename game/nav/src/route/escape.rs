//! Frees a blocked body, by jumping and stepping aside in turn.

use glam::{Vec2, Vec3};

use super::Steering;
use super::follow::Body;
use crate::NavMesh;

const SIDESTEP_SECONDS: f32 = 0.3;
/// The share of full speed for a sidestep. Less than all leaves room to stop.
const SIDESTEP_PACE: f32 = 0.7;
/// The share of full speed when no way is known to be safe.
const BLIND_PACE: f32 = 0.3;

#[derive(Clone, Debug, Default)]
pub(super) struct Escape {
    tries: u32,
    jump: bool,
    sidestep: Vec2,
    sidestep_seconds: f32,
}

impl Escape {
    /// Makes the next try for a body that cannot move in the `wanted` direction.
    pub fn begin(&mut self, mesh: &NavMesh, body: &Body, wanted: Vec2) {
        self.tries = self.tries.wrapping_add(1);
        self.jump = body.grounded && !body.swimming && self.tries % 2 == 1;
        if self.jump {
            return;
        }
        // Two who meet head on each turn to the same hand, and so part.
        let hand = if self.tries % 8 < 5 { 1.0 } else { -1.0 };
        let ahead = wanted.normalize_or(Vec2::X);
        let aside = ahead.perp() * hand;
        let stride = mesh.walker.run_speed * SIDESTEP_SECONDS;
        let is_safe = |way: &Vec2| {
            mesh.can_walk(
                body.position,
                body.position + Vec3::new(way.x, 0.0, way.y) * stride,
            )
        };
        let ways = [aside, -aside, aside - ahead, -aside - ahead, -ahead].map(Vec2::normalize);
        self.sidestep = ways
            .into_iter()
            .find(is_safe)
            .map_or(aside * BLIND_PACE, |way| way * SIDESTEP_PACE);
        self.sidestep_seconds = SIDESTEP_SECONDS;
    }

    /// What to do in place of `steering` for a tick of `seconds`.
    pub fn amend(&mut self, steering: Steering, seconds: f32) -> Steering {
        if self.sidestep_seconds > 0.0 {
            self.sidestep_seconds -= seconds;
            return Steering::new(self.sidestep, false).crouching(steering.crouch);
        }
        Steering {
            jump: steering.jump | std::mem::take(&mut self.jump),
            ..steering
        }
    }
}
