//! Pushing and turning dynamic bodies.

use glam::{BVec3, Vec3};

use crate::placed::Placed;
use crate::{BodyKey, Space};

/// The most that a force or a torque does, in metres or radians a second squared. It keeps the
/// solver's numbers finite, and one step's travel short.
const MAX_ACCELERATION: f32 = 60_000.0;

impl Space {
    /// The mass of a dynamic body, in kilograms.
    pub fn mass(&self, key: BodyKey) -> Option<f32> {
        let placed = self.placed(key).filter(|placed| placed.is_dynamic())?;
        Some(placed.mass.mass())
    }

    /// Where a body's centre of mass is. That of a body which is not dynamic is its origin.
    pub fn centre_of_mass(&self, key: BodyKey) -> Option<Vec3> {
        self.placed(key).map(Placed::centre_of_mass)
    }

    /// The velocity of the point of a body that is now at `point`.
    pub fn velocity_at(&self, key: BodyKey, point: Vec3) -> Option<Vec3> {
        Some(self.placed(key)?.velocity_at(point))
    }

    /// Pushes a body that it [simulates](Self::simulates) at its centre of mass, in newton seconds.
    pub fn apply_impulse(&mut self, key: BodyKey, impulse: Vec3) {
        self.apply_impulses(key, impulse, Vec3::ZERO);
    }

    /// The same, also turning it about its centre of mass by `angular`, in newton metre seconds.
    pub fn apply_impulses(&mut self, key: BodyKey, linear: Vec3, angular: Vec3) {
        if let Some(placed) = self.placed(key).filter(|_| self.simulates(key)) {
            let [velocity, spin] = placed.after_impulses(linear, angular);
            self.set_motion(key, velocity, spin);
        }
    }

    /// Adds a force in newtons and a torque in newton metres, which act on a body that it
    /// [simulates](Self::simulates) throughout its next step.
    pub fn apply_forces(&mut self, key: BodyKey, force: Vec3, torque: Vec3) {
        if let Some(index) = self.index_of(key).filter(|_| self.simulates(key)) {
            let placed = &mut self.bodies[index];
            let (force, torque) = (placed.force + force, placed.torque + torque);
            let inertia = placed.mass.principal_inertia().max_element();
            if force.is_finite() && torque.is_finite() {
                placed.force = force.clamp_length_max(placed.mass.mass() * MAX_ACCELERATION);
                placed.torque = torque.clamp_length_max(inertia * MAX_ACCELERATION);
            }
        }
    }
}

impl Placed {
    /// The velocity and the spin that it would have.
    pub fn after_impulses(&self, linear: Vec3, angular: Vec3) -> [Vec3; 2] {
        let is_locked = BVec3::from(self.body.locked_rotations);
        let free = |turn| Vec3::select(is_locked, Vec3::ZERO, turn);
        let inverse_inertia = self.mass.world_inv_inertia(&self.pose.rotation);
        [
            self.velocity + linear / self.mass.mass(),
            self.spin + free(inverse_inertia * free(angular)),
        ]
    }
}
