//! Switching what a body takes part in, while it keeps its place and its history.

use glam::Vec3;

use crate::{BodyKey, BodyKind, Space};

/// What a body takes part in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "CollisionEnabled")]
pub enum Collision {
    /// Everything that its colliders say.
    #[default]
    Solid,
    /// It blocks and pushes nothing, and physics does not move it. Shots, lines of sight, searches
    /// and sensors still find it. A character passes through others, but not through the level.
    QueryOnly,
    /// The same, and nothing finds it.
    Off,
}

impl Space {
    /// Switches a body's collision. Unless that is [`Collision::Solid`], the body is kinematic. A
    /// dynamic one that becomes solid again goes on at the speed at which it was last moved.
    pub fn set_collision(&mut self, key: BodyKey, collision: Collision) {
        let Some(index) = self.index_of(key) else {
            return;
        };
        let placed = &mut self.bodies[index];
        if std::mem::replace(&mut placed.collision, collision) == collision {
            return;
        }
        placed.body.kind = match collision {
            Collision::Solid => placed.solid_kind,
            _ => BodyKind::Kinematic,
        };
        if placed.body.kind == BodyKind::Fixed {
            (placed.velocity, placed.spin) = (Vec3::ZERO, Vec3::ZERO);
        }
        placed.stepped = placed.pose;
        self.bounds[index] = placed.bounds();
        if let Some(simulation) = &mut self.simulation {
            simulation.remove(key);
            if placed.is_simulated() {
                simulation.insert(placed);
                simulation.set_motion(placed);
            }
        }
        self.wake_in(self.bounds[index]);
    }
}
