//! Joints between bodies, as the engine's joint nodes describe them.

use std::ops::Range;

use rapier3d::prelude::{GenericJoint, JointAxesMask, JointAxis, MotorModel};

use crate::collider::MAX_PROPERTY;
use crate::{BodyKey, SpaceError, Transform};

/// What a joint leaves free, along or about its own X unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointKind {
    /// Nothing.
    Fixed,
    /// Turning about every axis.
    Ball,
    /// Turning, as a hinge does.
    Revolute,
    /// Sliding.
    Prismatic,
}

/// A spring and a damper that drive what a joint leaves free. Its units are radians or metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct JointMotor {
    /// Where the spring pulls to.
    pub target_position: f32,
    /// The speed that the damper pulls to.
    pub target_velocity: f32,
    /// The force for each unit from the target position.
    pub stiffness: f32,
    /// The force for each unit a second from the target velocity.
    pub damping: f32,
    /// The greatest force or torque. With 0, the default, there is no motor.
    pub max_force: f32,
}

/// How two bodies are held together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// What it leaves free.
    pub kind: JointKind,
    /// How far the second body may turn or slide from where it began, for X, Y and Z.
    pub limits: [Option<Range<f32>>; 3],
    /// What drives it.
    pub motor: JointMotor,
    /// Whether the two bodies collide with each other. The level always does.
    pub has_contacts: bool,
}

/// A joint in use.
#[derive(Clone, Copy, Debug)]
pub struct Coupling<'a> {
    /// What kind of joint.
    pub joint: &'a Joint,
    /// Each body, or `None` for the level, and the joint's pose as seen from it.
    pub ends: [(Option<BodyKey>, Transform); 2],
}

impl Joint {
    /// A joint with no limits and no motor, whose bodies pass through each other.
    pub fn new(kind: JointKind) -> Self {
        Self {
            kind,
            limits: Default::default(),
            motor: JointMotor::default(),
            has_contacts: false,
        }
    }

    /// Finds a value that the solver cannot use.
    pub fn validate(&self) -> Result<(), SpaceError> {
        let (motor, lowest) = (self.motor, -MAX_PROPERTY);
        let limits = self.limits.iter().flatten().flat_map(|limit| {
            [
                ("joint's lower limit", limit.start, lowest),
                ("joint's upper limit", limit.end, limit.start),
            ]
        });
        let mut values = limits.chain([
            ("joint's target position", motor.target_position, lowest),
            ("joint's target velocity", motor.target_velocity, lowest),
            ("joint's stiffness", motor.stiffness, 0.0),
            ("joint's damping", motor.damping, 0.0),
            (
                "joint's greatest force",
                motor.max_force.clamp(lowest, MAX_PROPERTY),
                0.0,
            ),
        ]);
        match values.find(|&(_, value, least)| !(least..=MAX_PROPERTY).contains(&value)) {
            Some((what, value, least)) => Err(SpaceError::Property { what, value, least }),
            None => Ok(()),
        }
    }
}

impl Coupling<'_> {
    /// The bodies at its ends.
    pub fn bodies(&self) -> impl Iterator<Item = BodyKey> + use<> {
        self.ends.map(|end| end.0).into_iter().flatten()
    }

    pub(crate) fn for_rapier(&self) -> Option<GenericJoint> {
        use JointAxis::{AngX, AngY, AngZ, LinX};
        let (locked, free): (_, &[_]) = match self.joint.kind {
            JointKind::Fixed => (JointAxesMask::LOCKED_FIXED_AXES, &[]),
            JointKind::Ball => (JointAxesMask::LOCKED_SPHERICAL_AXES, &[AngX, AngY, AngZ]),
            JointKind::Revolute => (JointAxesMask::LOCKED_REVOLUTE_AXES, &[AngX]),
            JointKind::Prismatic => (JointAxesMask::LOCKED_PRISMATIC_AXES, &[LinX]),
        };
        let (mut joint, motor) = (GenericJoint::new(locked), self.joint.motor);
        joint
            .set_local_frame1(self.ends[0].1.pose()?)
            .set_local_frame2(self.ends[1].1.pose()?)
            .set_contacts_enabled(self.joint.has_contacts);
        for (&axis, limit) in free.iter().zip(&self.joint.limits) {
            if let Some(limit) = limit {
                joint.set_limits(axis, [limit.start, limit.end]);
            }
            if motor.max_force > 0.0 {
                let (position, velocity) = (motor.target_position, motor.target_velocity);
                joint
                    .set_motor_model(axis, MotorModel::ForceBased)
                    .set_motor(axis, position, velocity, motor.stiffness, motor.damping)
                    .set_motor_max_force(axis, motor.max_force);
            }
        }
        Some(joint)
    }
}
