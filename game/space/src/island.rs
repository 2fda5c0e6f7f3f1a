//! One step of a group of predicted bodies, in a Rapier world that is made for it.

use glam::{Quat, Vec3};
use rapier3d::prelude as rapier;

use crate::bounds::Bounds;
use crate::engine::{Engine, read_back, simulated_pose};
use crate::placed::Placed;
use crate::touch::Pair;
use crate::{BodyKey, Coupling, Space};

/// A predicted body pressed on something during a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The predicted body.
    pub body: BodyKey,
    /// The other, or `None` for the level.
    pub other: Option<BodyKey>,
    /// Of the points at which they touched, that where they were closing fastest.
    pub point: Vec3,
    /// The unit normal there, out of the other.
    pub normal: Vec3,
    /// How fast they were closing along it before the step, in metres a second.
    pub speed: f32,
}

/// What outlasts a predicted step, and has no bearing on the next.
#[derive(Default)]
pub(crate) struct Solver {
    pipeline: rapier::PhysicsPipeline,
    pub touching: Vec<Pair>,
}

/// Predicted bodies that may meet, or are joined.
pub(crate) struct Island {
    /// Each one's index in the space, and the box around its path, in the order of their keys.
    pub members: Vec<(usize, Bounds)>,
}

type Handles = Vec<(Option<BodyKey>, rapier::RigidBodyHandle)>;

impl Island {
    /// Moves its members, adds to `impacts`, and returns what touches.
    pub fn step(
        &self,
        space: &mut Space,
        solver: &mut Solver,
        couplings: &[Coupling<'_>],
        dt: f32,
        impacts: &mut Vec<Impact>,
    ) -> Vec<Pair> {
        let (mut engine, handles) = self.build(space, couplings, dt);
        engine.step(&mut solver.pipeline, space.gravity, dt);
        impacts.extend(impacts_in(&engine, space, dt));
        for (&(index, _), &(_, handle)) in self.members.iter().zip(&handles) {
            if let Some(body) = engine.bodies.get_mut(handle) {
                let placed = &mut space.bodies[index];
                read_back(body, placed);
                (placed.force, placed.torque) = (Vec3::ZERO, Vec3::ZERO);
                placed.count_stillness();
                space.bounds[index] = placed.bounds();
            }
        }
        engine.pairs().collect()
    }

    /// The world, and its bodies with the members first.
    fn build(&self, space: &Space, couplings: &[Coupling<'_>], dt: f32) -> (Engine, Handles) {
        let (mut engine, mut handles) = (Engine::new(), Handles::new());
        let mut level = Vec::new();
        for &(index, path) in &self.members {
            let placed = &space.bodies[index];
            let handle = engine.add_dynamic(placed);
            if let Some(body) = engine.bodies.get_mut(handle) {
                body.set_linvel(placed.velocity, false);
                body.set_angvel(placed.spin, false);
                body.add_force(placed.force, false);
                body.add_torque(placed.torque, false);
            }
            handles.push((Some(placed.key), handle));
            level.extend(space.level.obstacles_in(path));
        }
        level.sort_by_key(|solid| solid.index);
        level.dedup_by_key(|solid| solid.index);
        for solid in level {
            engine.add_collider(solid, None);
        }
        let is_member = |key| handles.iter().any(|&(member, _)| member == Some(key));
        let own = couplings.iter().filter(|it| it.bodies().any(is_member));
        let own: Vec<_> = own.collect();
        for placed in self.stand_ins(space, &own) {
            handles.push((Some(placed.key), add_stand_in(&mut engine, placed, dt)));
        }
        if !own.is_empty() {
            let level = engine.bodies.insert(rapier::RigidBodyBuilder::fixed());
            handles.push((None, level));
        }
        for coupling in own {
            let handle = |(key, _)| Some(handles.iter().find(|known| known.0 == key)?.1);
            if let ([Some(first), Some(second)], Some(joint)) =
                (coupling.ends.map(handle), coupling.for_rapier())
            {
                engine.joints.insert(first, second, joint, false);
            }
        }
        (engine, handles)
    }

    /// The bodies that its members may meet or are joined to, and cannot move.
    fn stand_ins<'a>(
        &'a self,
        space: &'a Space,
        couplings: &'a [&Coupling<'_>],
    ) -> impl Iterator<Item = &'a Placed> {
        let is_joined = |key| {
            couplings
                .iter()
                .flat_map(|it| it.bodies())
                .any(|end| end == key)
        };
        let all = space.bodies.iter().zip(&space.bounds);
        all.filter(move |(placed, bounds)| {
            let is_near = || self.members.iter().any(|(_, path)| path.touches(bounds));
            (placed.is_solid() && is_near() || is_joined(placed.key)) && !placed.is_dynamic()
        })
        .map(|(placed, _)| placed)
    }
}

/// Where a body that the game moves was before it was moved for this tick.
fn start_of(placed: &Placed, dt: f32) -> rapier::Pose {
    match (placed.is_travelling(), placed.velocity_stated) {
        (false, _) => placed.pose,
        (true, false) => placed.started,
        (true, true) => rapier::Pose::from_parts(
            placed.pose.translation - placed.velocity * dt,
            Quat::from_scaled_axis(placed.spin * -dt) * placed.pose.rotation,
        ),
    }
}

fn add_stand_in(engine: &mut Engine, placed: &Placed, dt: f32) -> rapier::RigidBodyHandle {
    if !placed.is_travelling() {
        return engine.add_body(rapier::RigidBodyBuilder::fixed(), placed, placed.pose);
    }
    let builder = rapier::RigidBodyBuilder::kinematic_position_based();
    let handle = engine.add_body(builder, placed, start_of(placed, dt));
    if let Some(body) = engine.bodies.get_mut(handle) {
        body.set_next_kinematic_position(simulated_pose(placed, placed.pose));
    }
    handle
}

/// One for each predicted body and each thing that it touched. `space` is as it was before the step.
fn impacts_in(engine: &Engine, space: &Space, dt: f32) -> Vec<Impact> {
    let velocity = |key: Option<BodyKey>, point| match key.and_then(|key| space.placed(key)) {
        Some(placed) if placed.is_dynamic() => placed.velocity_at(point),
        Some(placed) => (placed.pose.translation - start_of(placed, dt).translation) / dt,
        None => Vec3::ZERO,
    };
    let mut found = Vec::new();
    for ([(first, _), (second, _)], pair) in engine.touching() {
        for contacts in pair.manifolds.iter().map(|manifold| &manifold.data) {
            for point in contacts.solver_contacts.iter().map(|contact| contact.point) {
                let normal = contacts.normal;
                let speed = (velocity(first, point) - velocity(second, point)).dot(normal);
                for (body, other, normal) in [(first, second, -normal), (second, first, normal)] {
                    let body =
                        body.filter(|&key| space.placed(key).is_some_and(Placed::is_dynamic));
                    found.extend(body.map(|body| Impact {
                        body,
                        other,
                        point,
                        normal,
                        speed,
                    }));
                }
            }
        }
    }
    let pair = |impact: &Impact| (impact.body, impact.other);
    found.sort_by(|a, b| pair(a).cmp(&pair(b)).then(b.speed.total_cmp(&a.speed)));
    found.dedup_by_key(|impact| pair(impact));
    found
}
