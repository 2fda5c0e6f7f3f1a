//! Dynamic bodies that nobody predicts, simulated by one Rapier world that lasts.
//!
//! Rapier holds the level, the dynamic bodies, and stand-ins for only those other bodies that are
//! near a dynamic one. So a crowd costs it nothing, and it does not run while all is at rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use rapier3d::prelude as rapier;

use crate::bounds::Bounds;
use crate::engine::{Engine, read_back, simulated_pose};
use crate::placed::Placed;
use crate::touch::Pair;
use crate::{BodyKey, BodyKind, Level};

/// How near a dynamic body's path another body gets a stand-in, in metres. It leaves room for the
/// speed that a collision can add within the step.
const STAND_IN_MARGIN: f32 = 0.5;

pub(crate) struct Simulation {
    /// Handed to Rapier with the first dynamic body: many matches never have one.
    unloaded_level: Option<Arc<Level>>,
    pipeline: rapier::PhysicsPipeline,
    engine: Box<Engine>,
    dynamic: BTreeMap<BodyKey, rapier::RigidBodyHandle>,
    stand_ins: BTreeMap<BodyKey, rapier::RigidBodyHandle>,
    /// Something was added or removed since Rapier last ran.
    changed: bool,
    contacts: Vec<Pair>,
}

impl Simulation {
    pub fn new(level: Arc<Level>) -> Self {
        Self {
            unloaded_level: Some(level),
            pipeline: rapier::PhysicsPipeline::new(),
            engine: Box::new(Engine::new()),
            dynamic: BTreeMap::new(),
            stand_ins: BTreeMap::new(),
            changed: false,
            contacts: Vec::new(),
        }
    }

    pub fn wake_all(&mut self) {
        for &handle in self.dynamic.values() {
            self.engine.wake(handle);
        }
    }

    /// Adds a dynamic body.
    pub fn insert(&mut self, placed: &Placed) {
        if let Some(level) = self.unloaded_level.take() {
            for solid in level.obstacles_in(Bounds::between(Vec3::MIN, Vec3::MAX)) {
                self.engine.add_collider(solid, None);
            }
        }
        self.dynamic
            .insert(placed.key, self.engine.add_dynamic(placed));
        self.changed = true;
    }

    /// Removes a dynamic body, or another's stand-in until a step needs it again.
    pub fn remove(&mut self, key: BodyKey) {
        if let Some(handle) = self
            .dynamic
            .remove(&key)
            .or_else(|| self.stand_ins.remove(&key))
        {
            self.engine.remove_body(handle);
            self.changed = true;
        }
    }

    pub fn teleport(&mut self, placed: &Placed) {
        match self.dynamic_body(placed.key) {
            Some(body) => body.set_position(placed.pose, true),
            None => self.remove(placed.key),
        }
    }

    pub fn set_motion(&mut self, placed: &Placed) {
        if let Some(body) = self.dynamic_body(placed.key) {
            body.set_linvel(placed.velocity, true);
            body.set_angvel(placed.spin, true);
        }
    }

    /// What the dynamic bodies are in contact with.
    pub fn contacts(&self) -> &[Pair] {
        &self.contacts
    }

    pub fn step(&mut self, bodies: &mut [Placed], bounds: &mut [Bounds], gravity: Vec3, dt: f32) {
        if self.dynamic.is_empty() && !self.changed {
            return;
        }
        self.update_stand_ins(bodies, bounds, dt);
        for placed in bodies.iter().filter(|placed| placed.is_forced()) {
            if let Some(body) = self.dynamic_body(placed.key) {
                body.add_force(placed.force, true);
                body.add_torque(placed.torque, true);
            }
        }
        let is_awake = |&handle| {
            self.engine
                .bodies
                .get(handle)
                .is_some_and(|body| !body.is_sleeping())
        };
        if !std::mem::take(&mut self.changed) && !self.dynamic.values().any(is_awake) {
            return;
        }
        self.engine.step(&mut self.pipeline, gravity, dt);
        self.contacts = self.engine.pairs().collect();
        for (placed, bounds) in bodies
            .iter_mut()
            .zip(bounds)
            .filter(|(placed, _)| placed.is_simulated())
        {
            if let Some(body) = self.dynamic_body(placed.key) {
                read_back(body, placed);
                body.reset_forces(false);
                body.reset_torques(false);
                (placed.force, placed.torque) = (Vec3::ZERO, Vec3::ZERO);
                placed.stepped = placed.pose;
                *bounds = placed.bounds();
            }
        }
    }

    fn dynamic_body(&mut self, key: BodyKey) -> Option<&mut rapier::RigidBody> {
        self.engine.bodies.get_mut(*self.dynamic.get(&key)?)
    }

    fn update_stand_ins(&mut self, bodies: &[Placed], bounds: &[Bounds], dt: f32) {
        let all = || bodies.iter().zip(bounds);
        let paths: Vec<_> = all()
            .filter(|(placed, _)| placed.is_simulated())
            .filter_map(|(placed, bounds)| {
                let path = bounds.grown(placed.velocity.length() * dt + STAND_IN_MARGIN);
                Some((*self.dynamic.get(&placed.key)?, path))
            })
            .collect();
        for (placed, bounds) in all().filter(|(placed, _)| !placed.is_simulated()) {
            let mut near = paths
                .iter()
                .filter(|(_, path)| path.touches(bounds))
                .peekable();
            if near.peek().is_none() {
                self.remove(placed.key);
                continue;
            }
            let is_new = !self.stand_ins.contains_key(&placed.key);
            let handle = *self.stand_ins.entry(placed.key).or_insert_with(|| {
                let builder = match placed.body.kind {
                    BodyKind::Fixed => rapier::RigidBodyBuilder::fixed(),
                    _ => rapier::RigidBodyBuilder::kinematic_position_based(),
                };
                self.engine.add_body(builder, placed, placed.stepped)
            });
            let pose = simulated_pose(placed, placed.pose);
            let moves = pose != simulated_pose(placed, placed.stepped);
            if let Some(body) = moves.then(|| self.engine.bodies.get_mut(handle)).flatten() {
                body.set_next_kinematic_position(pose);
            }
            if is_new || moves {
                near.for_each(|&(dynamic, _)| self.engine.wake(dynamic));
            }
        }
    }
}
