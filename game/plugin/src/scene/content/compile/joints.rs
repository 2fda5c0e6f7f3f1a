//! Reading joint nodes, and the prefabs whose bodies they hold together.

use std::{collections::HashMap, ops::Range};

use fyrox::{
    core::pool::Handle,
    scene::{
        joint::{self, JointParams},
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use muster_space::{Joint, JointKind, Transform};
use muster_world::{MapBuilder, Prefab, PrefabId, relative_pose};

use super::{actors::ActorNodes, tree::Tree};
use crate::scene::content::{LoadError, LoadFault};

/// A joint node, and the rigid bodies at its ends.
#[derive(Clone)]
pub(super) struct JointNode {
    joint: Joint,
    pose: Transform,
    ends: [Handle<Node>; 2],
}

/// The bodies of a prefab beyond its first, and the joints between them all.
#[derive(Clone, Default)]
pub(super) struct Limbs {
    /// Each one's node, template and pose from the prefab's root.
    pub bodies: Vec<(Handle<Node>, Prefab, Transform)>,
    joints: Vec<JointNode>,
}

impl Limbs {
    pub fn add_to(&self, root: PrefabId, builder: &mut MapBuilder) {
        let add =
            |(node, limb, pose): &(_, Prefab, _)| (*node, builder.limb(root, limb.clone(), *pose));
        let ids: HashMap<Handle<Node>, _> = self.bodies.iter().map(add).collect();
        for node in &self.joints {
            let ends = node.ends.map(|end| Some(*ids.get(&end).unwrap_or(&root)));
            builder.joint(node.joint.clone(), node.pose, ends);
        }
    }
}

impl JointNode {
    /// Adds it to a map. `actors` has the placed actor of each node that is not the level's.
    pub fn add_to(self, actors: &HashMap<Handle<Node>, PrefabId>, builder: &mut MapBuilder) {
        let ends = self.ends.map(|end| actors.get(&end).copied());
        builder.joint(self.joint, self.pose, ends);
    }
}

impl Tree<'_> {
    /// Every joint node, or why it holds nothing.
    pub fn joints(self) -> impl Iterator<Item = Result<JointNode, LoadError>> {
        self.all().filter_map(move |node| {
            let found = self.joint(node, self.node(node).cast()?);
            Some(found.map_err(|fault| self.error(node, fault)))
        })
    }

    /// The rest of the prefab whose first body is that of `actor`.
    pub fn limbs(self, actor: &ActorNodes) -> Result<Limbs, LoadError> {
        let (frame, mut limbs) = (self.pose(actor.root), Limbs::default());
        limbs.joints.extend(self.joints().flatten());
        for joint in &mut limbs.joints {
            joint.pose = relative_pose(frame, joint.pose);
        }
        let mut open = actor.others.clone();
        while let Some(node) = open.pop() {
            let is_dynamic =
                self.as_body(node).map(|it| it.body_type()) == Some(RigidBodyType::Dynamic);
            if !(is_dynamic && limbs.joints.iter().any(|it| it.ends.contains(&node))) {
                return Err(self.error(node, LoadFault::SecondBody));
            }
            let limb = self.actor_at(node);
            let pose = Transform {
                scale: self.transform(node).scale,
                ..relative_pose(frame, self.pose(node))
            };
            limbs
                .bodies
                .push((node, self.prefab(&limb, self.name(node))?, pose));
            open.extend(limb.others);
        }
        Ok(limbs)
    }

    fn joint(self, node: Handle<Node>, source: &joint::Joint) -> Result<JointNode, LoadFault> {
        let ends = [source.body1().to_base(), source.body2().to_base()];
        let is_enabled = |end| {
            let mut line =
                std::iter::successors(self.try_node(end), |it| self.try_node(it.parent()));
            self.as_body(end).is_some() && line.all(|node| node.is_enabled())
        };
        if ends[0] == ends[1] || !ends.into_iter().all(is_enabled) {
            let advice = "assign two enabled rigid bodies to its Body 1 and Body 2";
            return Err(LoadFault::Joint(advice.into()));
        }
        let limit = |is_enabled: bool, range: &Range<f32>| is_enabled.then(|| range.clone());
        let (kind, limits) = match source.params() {
            JointParams::FixedJoint(_) => (JointKind::Fixed, Default::default()),
            JointParams::RevoluteJoint(it) => (
                JointKind::Revolute,
                [limit(it.limits_enabled, &it.limits), None, None],
            ),
            JointParams::PrismaticJoint(it) => (
                JointKind::Prismatic,
                [limit(it.limits_enabled, &it.limits), None, None],
            ),
            JointParams::BallJoint(it) => (
                JointKind::Ball,
                [
                    limit(it.x_limits_enabled, &it.x_limits_angles),
                    limit(it.y_limits_enabled, &it.y_limits_angles),
                    limit(it.z_limits_enabled, &it.z_limits_angles),
                ],
            ),
        };
        let (mut joint, given) = (Joint::new(kind), source.motor_params());
        (joint.limits, joint.has_contacts) = (limits, source.is_contacts_enabled());
        let motor = &mut joint.motor;
        (motor.target_position, motor.target_velocity) = (given.target_pos, given.target_vel);
        (motor.stiffness, motor.damping) = (given.stiffness, given.damping);
        motor.max_force = given.max_force;
        joint
            .validate()
            .map_err(|error| LoadFault::Joint(error.to_string()))?;
        let pose = self.pose(node);
        Ok(JointNode { joint, pose, ends })
    }
}
