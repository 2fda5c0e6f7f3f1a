//! One match's bodies in a level: adding, moving and stepping them.

use std::fmt;
use std::sync::Arc;

use glam::Vec3;

use crate::bounds::{Bounds, in_range};
use crate::history::History;
use crate::island::Solver;
use crate::placed::Placed;
use crate::simulation::Simulation;
use crate::touch::{self, Pair};
use crate::{Body, BodyKey, BodyKind, Capsule, Level, SpaceError, Touch, Transform};

/// The fastest that a body moves or spins, in metres or radians a second.
pub(crate) const MAX_SPEED: f32 = 1000.0;

/// The usable part of a time step: none under 0.1 ms, and a quarter of a second at most.
pub(crate) fn checked_dt(dt: f32) -> Option<f32> {
    (dt >= 1e-4).then(|| dt.min(0.25))
}

/// A level and the bodies in it.
///
/// Queries see every insertion and move at once. A call does nothing if it names a body that is
/// not there, or passes a value that is not a number or is more than 100 km out. Speeds are held
/// to 1000 m/s. The same calls in the same order give the same results.
pub struct Space {
    pub(crate) level: Arc<Level>,
    /// In the order of their keys.
    pub(crate) bodies: Vec<Placed>,
    /// The box around each of `bodies`, kept apart so that a scan stays in the processor's cache.
    pub(crate) bounds: Vec<Bounds>,
    pub(crate) history: History,
    pub(crate) gravity: Vec3,
    /// There is none until a predicted body is inserted.
    pub(crate) solver: Option<Box<Solver>>,
    /// A replica has none.
    pub(crate) simulation: Option<Simulation>,
    touching: Vec<Pair>,
    insertions: u64,
}

impl Space {
    /// An empty space that simulates its dynamic bodies, under a gravity of 9.81 m/s².
    pub fn new(level: Arc<Level>) -> Self {
        Self {
            simulation: Some(Simulation::new(level.clone())),
            ..Self::replica(level)
        }
    }

    /// An empty space for a client, in which every body stays where it is put, until
    /// [`step_predicted`](Self::step_predicted) moves it.
    ///
    /// It needs no steps. Characters move in it just as in the space that it copies, provided
    /// that it is also told the velocities of the bodies that carry them.
    pub fn replica(level: Arc<Level>) -> Self {
        Self {
            level,
            bodies: Vec::new(),
            bounds: Vec::new(),
            history: History::default(),
            gravity: Vec3::NEG_Y * 9.81,
            solver: None,
            simulation: None,
            touching: Vec::new(),
            insertions: 0,
        }
    }

    /// The static geometry.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// Sets the acceleration of dynamic bodies, in m/s². Characters have their own.
    pub fn set_gravity(&mut self, gravity: Vec3) {
        if in_range(gravity) {
            self.gravity = gravity;
            self.simulation.iter_mut().for_each(Simulation::wake_all);
            self.wake_in(Bounds::between(Vec3::MIN, Vec3::MAX));
        }
    }

    /// Adds a body at rest, in place of any that has this key.
    pub fn insert(
        &mut self,
        key: BodyKey,
        body: &Body,
        transform: Transform,
    ) -> Result<(), SpaceError> {
        let placed = Placed::new(key, body, transform, self.insertions)?;
        self.insertions += 1;
        self.remove(key);
        if let Some(simulation) = self.simulation.as_mut().filter(|_| placed.is_simulated()) {
            simulation.insert(&placed);
        }
        if body.is_predicted {
            self.solver.get_or_insert_default();
        }
        self.wake_in(placed.bounds());
        let index = self.bodies.partition_point(|other| other.key < key);
        self.bounds.insert(index, placed.bounds());
        self.bodies.insert(index, placed);
        Ok(())
    }

    /// Takes a body out, and says whether it was there. The next step ends its touches.
    pub fn remove(&mut self, key: BodyKey) -> bool {
        let Some(index) = self.index_of(key) else {
            return false;
        };
        self.bodies.remove(index);
        let vacated = self.bounds.remove(index);
        self.wake_in(vacated);
        if let Some(simulation) = &mut self.simulation {
            simulation.remove(key);
        }
        true
    }

    /// Where a body is.
    pub fn transform(&self, key: BodyKey) -> Option<Transform> {
        self.placed(key).map(|placed| placed.transform)
    }

    /// Moves a body. A kinematic one is taken to have travelled there since the last step, so it
    /// shoves dynamic bodies and carries characters.
    pub fn set_transform(&mut self, key: BodyKey, transform: Transform) {
        self.place(key, transform, false);
    }

    /// Puts a body somewhere without its having travelled there. It keeps its velocity.
    pub fn teleport(&mut self, key: BodyKey, transform: Transform) {
        self.place(key, transform, true);
    }

    /// A body's velocity in m/s. A kinematic body's is measured by each step.
    pub fn velocity(&self, key: BodyKey) -> Option<Vec3> {
        self.placed(key).map(|placed| placed.velocity)
    }

    /// A body's axis of spin, scaled by its rate in radians a second.
    pub fn angular_velocity(&self, key: BodyKey) -> Option<Vec3> {
        self.placed(key).map(|placed| placed.spin)
    }

    /// Sets a body's velocity in m/s. That does not move a kinematic body, but stands in for the
    /// next step's measurement: it is the speed at which the body carries characters.
    pub fn set_velocity(&mut self, key: BodyKey, velocity: Vec3) {
        if let Some(spin) = self.angular_velocity(key) {
            self.set_motion(key, velocity, spin);
        }
    }

    /// Sets a body's spin, as [`set_velocity`](Self::set_velocity) sets its velocity.
    pub fn set_angular_velocity(&mut self, key: BodyKey, spin: Vec3) {
        if let Some(velocity) = self.velocity(key) {
            self.set_motion(key, velocity, spin);
        }
    }

    /// Changes a character's outline, and lowers its hit shapes by any height that it has lost.
    ///
    /// The motor does this for the characters that it moves; a replica does it for the others.
    pub fn set_capsule(&mut self, key: BodyKey, capsule: Capsule) {
        let Some(index) = self.index_of(key) else {
            return;
        };
        if self.bodies[index].set_capsule(capsule) {
            self.bounds[index] = self.bodies[index].bounds();
            if let Some(simulation) = &mut self.simulation {
                simulation.remove(key);
            }
        }
    }

    /// Simulates `dt` seconds, a quarter of a second at most, and returns the touches that ended
    /// and then those that began, each in the order of their keys.
    pub fn step(&mut self, dt: f32) -> Vec<Touch> {
        let Some(dt) = checked_dt(dt) else {
            return Vec::new();
        };
        let mut touching = Vec::with_capacity(self.touching.len());
        if let Some(simulation) = &mut self.simulation {
            simulation.step(&mut self.bodies, &mut self.bounds, self.gravity, dt);
            touching.extend_from_slice(simulation.contacts());
        }
        touching.extend(self.solver.iter().flat_map(|solver| &solver.touching));
        for placed in &mut self.bodies {
            if placed.body.kind == BodyKind::Kinematic {
                placed.measure_motion(dt);
            } else {
                placed.stepped = placed.pose;
            }
        }
        self.find_overlaps(&mut touching);
        touching.sort_unstable();
        touching.dedup();
        let before = std::mem::replace(&mut self.touching, touching);
        touch::changes(&before, &self.touching)
    }

    pub(crate) fn index_of(&self, key: BodyKey) -> Option<usize> {
        self.bodies
            .binary_search_by_key(&key, |placed| placed.key)
            .ok()
    }

    pub(crate) fn placed(&self, key: BodyKey) -> Option<&Placed> {
        self.bodies.get(self.index_of(key)?)
    }

    /// The bodies whose boxes touch `region`, in the order of their keys.
    pub(crate) fn bodies_in(&self, region: Bounds) -> impl Iterator<Item = &Placed> {
        let all = self.bounds.iter().zip(&self.bodies);
        all.filter(move |(bounds, _)| bounds.touches(&region))
            .map(|(_, placed)| placed)
    }

    fn place(&mut self, key: BodyKey, transform: Transform, teleport: bool) {
        let Some((index, pose)) = self.index_of(key).zip(transform.pose()) else {
            return;
        };
        let placed = &mut self.bodies[index];
        if placed.transform == transform && !teleport {
            return;
        }
        (placed.transform, placed.pose) = (transform, pose);
        let vacated = std::mem::replace(&mut self.bounds[index], placed.bounds());
        if teleport {
            placed.teleports = placed.teleports.wrapping_add(1);
        }
        if teleport || placed.body.kind != BodyKind::Kinematic {
            (placed.stepped, placed.started) = (pose, pose);
            if let Some(simulation) = &mut self.simulation {
                simulation.teleport(placed);
            }
            self.wake_in(vacated);
            self.wake_in(self.bounds[index]);
        }
    }

    /// Whether this space moves the body, so that a push would have an effect.
    pub fn simulates(&self, key: BodyKey) -> bool {
        self.placed(key).is_some_and(|placed| {
            placed.is_predicted() || placed.is_dynamic() && self.simulation.is_some()
        })
    }

    pub(crate) fn set_motion(&mut self, key: BodyKey, velocity: Vec3, spin: Vec3) {
        let usable = velocity.is_finite() && spin.is_finite();
        let Some(index) = self.index_of(key).filter(|_| usable) else {
            return;
        };
        let placed = &mut self.bodies[index];
        placed.velocity = velocity.clamp_length_max(MAX_SPEED);
        placed.spin = spin.clamp_length_max(MAX_SPEED);
        placed.velocity_stated = true;
        placed.still_ticks = 0;
        if let Some(simulation) = self.simulation.as_mut().filter(|_| placed.is_simulated()) {
            simulation.set_motion(placed);
        }
    }
}

impl fmt::Debug for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Space")
            .field("level", &self.level)
            .field("bodies", &self.bodies.len())
            .finish_non_exhaustive()
    }
}
