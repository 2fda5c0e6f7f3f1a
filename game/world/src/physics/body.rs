//! Reading and changing how a dynamic body moves.

use glam::Vec3;

use crate::{ActorId, Authority, World};

/// An actor's dynamic body, to push and turn. Every point and direction is in world space.
///
/// An impulse or a new velocity takes effect at once, and a force lasts for one tick. Nothing
/// happens if the actor has no dynamic body, if this machine does not simulate it, or for a value
/// that is not a number.
#[derive(Debug)]
#[doc(alias = "RigidBody")]
pub struct BodyMut<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) id: ActorId,
}

impl BodyMut<'_> {
    /// In kilograms; 0 without a dynamic body.
    pub fn mass(&self) -> f32 {
        self.world.space.mass(self.id.body()).unwrap_or_default()
    }

    /// Where its centre of mass is.
    pub fn centre_of_mass(&self) -> Vec3 {
        let centre = self.world.space.centre_of_mass(self.id.body());
        centre.unwrap_or_default()
    }

    /// Of its centre of mass, in metres a second.
    pub fn velocity(&self) -> Vec3 {
        self.world.velocity(self.id).unwrap_or_default()
    }

    /// Its axis of spin, scaled by its rate in radians a second.
    pub fn angular_velocity(&self) -> Vec3 {
        self.world.angular_velocity(self.id).unwrap_or_default()
    }

    /// The velocity of the part of it that is at `point`, such as a wheel.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        let velocity = self.world.space.velocity_at(self.id.body(), point);
        velocity.unwrap_or_default()
    }

    /// Whether it is a predicted body that has stopped, and costs nothing until something disturbs it.
    pub fn is_asleep(&self) -> bool {
        self.world.space.is_asleep(self.id.body())
    }

    /// Stops a predicted body until a force or a touch wakes it. One that lies still does so by itself,
    /// but not one that forces hold up, as a parked car's springs do.
    pub fn sleep(&mut self) {
        self.world.space.put_to_sleep(self.id.body());
    }

    /// Sets its velocity, in metres a second.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        if self.world.space.simulates(self.id.body()) {
            self.world.note_urge(self.id, velocity);
            self.world.space.set_velocity(self.id.body(), velocity);
        }
    }

    /// Sets its axis of spin, scaled by its rate in radians a second.
    pub fn set_angular_velocity(&mut self, spin: Vec3) {
        if self.world.space.simulates(self.id.body()) {
            self.world.space.set_angular_velocity(self.id.body(), spin);
        }
    }

    /// Pushes it at its centre of mass for this tick, in newtons.
    pub fn apply_force(&mut self, force: Vec3) {
        self.world.note_urge(self.id, force);
        self.exert(force, Vec3::ZERO);
    }

    /// Pushes it at `point` for this tick, in newtons, which also turns it.
    pub fn apply_force_at(&mut self, force: Vec3, point: Vec3) {
        self.exert(force, self.moment(force, point));
    }

    /// Turns it about its centre of mass for this tick, in newton metres.
    pub fn apply_torque(&mut self, torque: Vec3) {
        self.exert(Vec3::ZERO, torque);
    }

    /// Strikes it at its centre of mass, in newton seconds.
    pub fn apply_impulse(&mut self, impulse: Vec3) {
        self.world.note_urge(self.id, impulse);
        self.strike(impulse, Vec3::ZERO);
    }

    /// Strikes it at `point`, in newton seconds, which also turns it.
    pub fn apply_impulse_at(&mut self, impulse: Vec3, point: Vec3) {
        self.strike(impulse, self.moment(impulse, point));
    }

    /// Sets it turning about its centre of mass, in newton metre seconds.
    #[doc(alias = "apply_torque_impulse")]
    pub fn apply_angular_impulse(&mut self, impulse: Vec3) {
        self.strike(Vec3::ZERO, impulse);
    }

    fn moment(&self, push: Vec3, point: Vec3) -> Vec3 {
        (point - self.centre_of_mass()).cross(push)
    }

    fn exert(&mut self, force: Vec3, torque: Vec3) {
        self.world.space.apply_forces(self.id.body(), force, torque);
    }

    fn strike(&mut self, linear: Vec3, angular: Vec3) {
        let key = self.id.body();
        self.world.space.apply_impulses(key, linear, angular);
    }
}

impl World {
    /// The velocity of an actor's body, in metres a second. A client knows it for a
    /// [`PredictedBody`](crate::PredictedBody) and for a platform, and reads 0 for any other.
    pub fn velocity(&self, actor: ActorId) -> Option<Vec3> {
        self.space.velocity(actor.body())
    }

    /// The axis that an actor's body spins about, scaled by its rate in radians a second. A client
    /// knows as much of it as of the [`velocity`](Self::velocity).
    pub fn angular_velocity(&self, actor: ActorId) -> Option<Vec3> {
        self.space.angular_velocity(actor.body())
    }
}

impl Authority {
    /// An actor's dynamic body, to push and turn. A client that predicts it is corrected.
    pub fn body_of(&mut self, actor: ActorId) -> BodyMut<'_> {
        BodyMut {
            world: &mut self.world,
            id: actor,
        }
    }
}
