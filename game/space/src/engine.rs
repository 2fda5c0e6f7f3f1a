//! Rapier's sets and stages, holding Muster's bodies and colliders.

use std::collections::BTreeMap;

use glam::Vec3;
use rapier3d::parry::query::{DefaultQueryDispatcher, QueryDispatcher};
use rapier3d::prelude as rapier;

use crate::BodyKey;
use crate::ball_sweep::BallSweep;
use crate::bounds::in_range;
use crate::placed::Placed;
use crate::solid::Solid;
use crate::space::MAX_SPEED;
use crate::touch::{Pair, Part};

#[derive(Default)]
pub(crate) struct Engine {
    pub bodies: rapier::RigidBodySet,
    pub joints: rapier::ImpulseJointSet,
    islands: rapier::IslandManager,
    broad_phase: rapier::BroadPhaseBvh,
    narrow_phase: rapier::NarrowPhase,
    colliders: rapier::ColliderSet,
    multibody_joints: rapier::MultibodyJointSet,
    ccd: rapier::CCDSolver,
    /// What each of Rapier's colliders stands for, by its handle's raw parts.
    parts: BTreeMap<(u32, u32), Part>,
}

impl Engine {
    pub fn new() -> Self {
        Self {
            narrow_phase: rapier::NarrowPhase::with_query_dispatcher(
                BallSweep.chain(DefaultQueryDispatcher),
            ),
            ..Self::default()
        }
    }

    /// Adds a dynamic body, at rest.
    pub fn add_dynamic(&mut self, placed: &Placed) -> rapier::RigidBodyHandle {
        let body = &placed.body;
        let [x, y, z] = body.locked_rotations;
        let builder = rapier::RigidBodyBuilder::dynamic()
            .additional_mass_properties(placed.mass)
            .linear_damping(body.linear_damping)
            .angular_damping(body.angular_damping)
            .gravity_scale(body.gravity_scale)
            .ccd_enabled(body.ccd)
            .enabled_rotations(!x, !y, !z);
        self.add_body(builder, placed, placed.pose)
    }

    pub fn add_body(
        &mut self,
        builder: rapier::RigidBodyBuilder,
        placed: &Placed,
        pose: rapier::Pose,
    ) -> rapier::RigidBodyHandle {
        let handle = self
            .bodies
            .insert(builder.pose(simulated_pose(placed, pose)));
        let (all, characters) = (rapier::InteractionGroups::all(), rapier::Group::GROUP_2);
        let groups = match placed.outline {
            Some(_) => all.with_memberships(characters),
            None if placed.body.blocks_characters => all.with_filter(!characters),
            None => all,
        };
        for solid in placed.obstacles() {
            let collider = self.add_collider(solid, Some((placed.key, handle)));
            self.colliders[collider].set_collision_groups(groups);
        }
        // Rapier would wait for the next step, and then only if a collider has changed.
        if let Some(body) = self.bodies.get_mut(handle) {
            body.recompute_mass_properties_from_colliders(&self.colliders);
        }
        handle
    }

    pub fn add_collider(
        &mut self,
        solid: Solid<'_>,
        parent: Option<(BodyKey, rapier::RigidBodyHandle)>,
    ) -> rapier::ColliderHandle {
        let collider = solid.collider;
        let builder = rapier::ColliderBuilder::new(collider.shape.exact().clone())
            .position(collider.pose())
            .friction(collider.friction)
            .restitution(collider.restitution.min(1.0))
            // The body has been weighed once, as a whole.
            .density(0.0);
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
        handle
    }

    pub fn remove_body(&mut self, handle: rapier::RigidBodyHandle) {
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

    pub fn wake(&mut self, handle: rapier::RigidBodyHandle) {
        if let Some(body) = self.bodies.get_mut(handle) {
            body.wake_up(true);
        }
    }

    /// `pipeline` holds only buffers, so any will do.
    pub fn step(&mut self, pipeline: &mut rapier::PhysicsPipeline, gravity: Vec3, dt: f32) {
        pipeline.step(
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

    /// The parts that touched in the last step, each two with where they did.
    pub fn touching(&self) -> impl Iterator<Item = ([Part; 2], &rapier::ContactPair)> {
        let part =
            |handle: rapier::ColliderHandle| self.parts.get(&handle.into_raw_parts()).copied();
        self.narrow_phase
            .contact_pairs()
            .filter(|pair| pair.has_any_active_contact())
            .filter_map(move |pair| Some(([part(pair.collider1)?, part(pair.collider2)?], pair)))
    }

    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.touching()
            .filter_map(|([a, b], _)| Pair::new(a, b, false))
    }
}

/// A character's capsule does not turn with it.
pub(crate) fn simulated_pose(placed: &Placed, pose: rapier::Pose) -> rapier::Pose {
    match placed.outline {
        Some(_) => rapier::Pose::from_translation(pose.translation),
        None => pose,
    }
}

/// Copies the outcome of a step, holding the body to the limits of speed and range.
pub(crate) fn read_back(body: &mut rapier::RigidBody, placed: &mut Placed) {
    let pose = *body.position();
    let usable = pose.is_finite() && in_range(pose.translation);
    if usable && body.linvel().is_finite() && body.angvel().is_finite() {
        placed.pose = pose;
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
