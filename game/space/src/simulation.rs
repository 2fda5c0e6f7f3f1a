//! Dynamic bodies, simulated by Rapier.
//!
//! Rapier holds the level, the dynamic bodies, and stand-ins for only those other bodies that are
//! near a dynamic one. So a crowd costs it nothing, and it does not run while all is at rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use rapier3d::parry::query::{DefaultQueryDispatcher, QueryDispatcher};
use rapier3d::prelude as rapier;

use crate::ball_sweep::BallSweep;
use crate::bounds::{Bounds, in_range};
use crate::placed::Placed;
use crate::solid::Solid;
use crate::space::MAX_SPEED;
use crate::touch::{Pair, Part};
use crate::{BodyKey, BodyKind, Level};

/// How near a dynamic body's path another body gets a stand-in, in metres. It leaves room for the
/// speed that a collision can add within the step.
const STAND_IN_MARGIN: f32 = 0.5;

pub(crate) struct Simulation {
    /// Handed to Rapier with the first dynamic body: many matches never have one.
    unloaded_level: Option<Arc<Level>>,
    gravity: Vec3,
    engine: Box<Engine>,
    dynamic: BTreeMap<BodyKey, rapier::RigidBodyHandle>,
    stand_ins: BTreeMap<BodyKey, rapier::RigidBodyHandle>,
    /// Something was added or removed since Rapier last ran.
    changed: bool,
    contacts: Vec<Pair>,
}

#[derive(Default)]
struct Engine {
    pipeline: rapier::PhysicsPipeline,
    islands: rapier::IslandManager,
    broad_phase: rapier::BroadPhaseBvh,
    narrow_phase: rapier::NarrowPhase,
    bodies: rapier::RigidBodySet,
    colliders: rapier::ColliderSet,
    joints: rapier::ImpulseJointSet,
    multibody_joints: rapier::MultibodyJointSet,
    ccd: rapier::CCDSolver,
    /// What each of Rapier's colliders stands for, by its handle's raw parts.
    parts: BTreeMap<(u32, u32), Part>,
}

impl Simulation {
    pub fn new(level: Arc<Level>) -> Self {
        Self {
            unloaded_level: Some(level),
            gravity: Vec3::NEG_Y * 9.81,
            engine: Box::new(Engine {
                narrow_phase: rapier::NarrowPhase::with_query_dispatcher(
                    BallSweep.chain(DefaultQueryDispatcher),
                ),
                ..Engine::default()
            }),
            dynamic: BTreeMap::new(),
            stand_ins: BTreeMap::new(),
            changed: false,
            contacts: Vec::new(),
        }
    }

    pub fn set_gravity(&mut self, gravity: Vec3) {
        self.gravity = gravity;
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
        let body = &placed.body;
        let [x, y, z] = body.locked_rotations;
        let builder = rapier::RigidBodyBuilder::dynamic()
            .additional_mass(body.extra_mass)
            .linear_damping(body.linear_damping)
            .angular_damping(body.angular_damping)
            .gravity_scale(body.gravity_scale)
            .ccd_enabled(body.ccd)
            .enabled_rotations(!x, !y, !z);
        self.dynamic
            .insert(placed.key, self.engine.add_body(builder, placed));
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

    pub fn mass(&self, key: BodyKey) -> Option<f32> {
        self.engine
            .bodies
            .get(*self.dynamic.get(&key)?)
            .map(rapier::RigidBody::mass)
    }

    /// What the dynamic bodies are in contact with.
    pub fn contacts(&self) -> &[Pair] {
        &self.contacts
    }

    pub fn step(&mut self, bodies: &mut [Placed], bounds: &mut [Bounds], dt: f32) {
        if self.dynamic.is_empty() && !self.changed {
            return;
        }
        self.update_stand_ins(bodies, bounds, dt);
        let is_awake = |&handle| {
            self.engine
                .bodies
                .get(handle)
                .is_some_and(|body| !body.is_sleeping())
        };
        if !std::mem::take(&mut self.changed) && !self.dynamic.values().any(is_awake) {
            return;
        }
        self.engine.step(self.gravity, dt);
        self.contacts = self.engine.contacts();
        for (placed, bounds) in bodies
            .iter_mut()
            .zip(bounds)
            .filter(|(placed, _)| placed.is_dynamic())
        {
            if let Some(body) = self.dynamic_body(placed.key) {
                read_back(body, placed);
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
            .filter(|(placed, _)| placed.is_dynamic())
            .filter_map(|(placed, bounds)| {
                let path = bounds.grown(placed.velocity.length() * dt + STAND_IN_MARGIN);
                Some((*self.dynamic.get(&placed.key)?, path))
            })
            .collect();
        for (placed, bounds) in all().filter(|(placed, _)| !placed.is_dynamic()) {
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
                self.engine.add_body(builder, placed)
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

impl Engine {
    fn add_body(
        &mut self,
        builder: rapier::RigidBodyBuilder,
        placed: &Placed,
    ) -> rapier::RigidBodyHandle {
        let handle = self
            .bodies
            .insert(builder.pose(simulated_pose(placed, placed.stepped)));
        for solid in placed.obstacles() {
            self.add_collider(solid, Some((placed.key, handle)));
        }
        // Rapier would wait for the next step, but an impulse before that needs the mass.
        if let Some(body) = self.bodies.get_mut(handle) {
            body.recompute_mass_properties_from_colliders(&self.colliders);
        }
        handle
    }

    fn add_collider(
        &mut self,
        solid: Solid<'_>,
        parent: Option<(BodyKey, rapier::RigidBodyHandle)>,
    ) {
        let collider = solid.collider;
        let builder = rapier::ColliderBuilder::new(collider.shape.exact().clone())
            .position(collider.pose())
            .friction(collider.friction)
            .restitution(collider.restitution.min(1.0))
            .density(collider.density);
        let handle = match parent {
            Some((_, body)) => self
                .colliders
                .insert_with_parent(builder, body, &mut self.bodies),
            None => self.colliders.insert(builder),
        };
        self.parts.insert(
            handle.into_raw_parts(),
            (parent.map(|(key, _)| key), solid.index),
        );
    }

    fn remove_body(&mut self, handle: rapier::RigidBodyHandle) {
        for collider in self
            .bodies
            .get(handle)
            .into_iter()
            .flat_map(|body| body.colliders())
        {
            self.parts.remove(&collider.into_raw_parts());
        }
        self.bodies.remove(
            handle,
            &mut self.islands,
            &mut self.colliders,
            &mut self.joints,
            &mut self.multibody_joints,
            true,
        );
    }

    fn wake(&mut self, handle: rapier::RigidBodyHandle) {
        if let Some(body) = self.bodies.get_mut(handle) {
            body.wake_up(true);
        }
    }

    fn step(&mut self, gravity: Vec3, dt: f32) {
        self.pipeline.step(
            gravity,
            &rapier::IntegrationParameters {
                dt,
                ..Default::default()
            },
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joints,
            &mut self.multibody_joints,
            &mut self.ccd,
            &(),
            &(),
        );
    }

    fn contacts(&self) -> Vec<Pair> {
        let part =
            |handle: rapier::ColliderHandle| self.parts.get(&handle.into_raw_parts()).copied();
        let touching = self
            .narrow_phase
            .contact_pairs()
            .filter(|pair| pair.has_any_active_contact());
        touching
            .filter_map(|pair| Pair::new(part(pair.collider1)?, part(pair.collider2)?, false))
            .collect()
    }
}

/// A character's capsule does not turn with it.
fn simulated_pose(placed: &Placed, pose: rapier::Pose) -> rapier::Pose {
    match placed.outline {
        Some(_) => rapier::Pose::from_translation(pose.translation),
        None => pose,
    }
}

/// Copies the outcome of a step, holding the body to the limits of speed and range.
fn read_back(body: &mut rapier::RigidBody, placed: &mut Placed) {
    let pose = *body.position();
    let usable = pose.is_finite() && in_range(pose.translation);
    if usable && body.linvel().is_finite() && body.angvel().is_finite() {
        (placed.pose, placed.stepped) = (pose, pose);
        (placed.transform.position, placed.transform.rotation) = (pose.translation, pose.rotation);
        placed.velocity = body.linvel().clamp_length_max(MAX_SPEED);
        placed.spin = body.angvel().clamp_length_max(MAX_SPEED);
    } else {
        body.set_position(placed.pose, false);
        (placed.velocity, placed.spin) = (Vec3::ZERO, Vec3::ZERO);
    }
    body.set_linvel(placed.velocity, false);
    body.set_angvel(placed.spin, false);
}
