//! The room that an objective takes.

use glam::{Quat, Vec3};
use muster_space::Transform;

/// The room that an objective takes, in metres. It stands on the objective's position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Area {
    /// An upright cylinder.
    Cylinder {
        /// From its axis to its edge.
        radius: f32,
        /// From its floor to its top.
        height: f32,
    },
    /// A box, turned with the objective.
    Box {
        /// Its width, height and depth.
        size: Vec3,
    },
}

impl Area {
    /// Feet this far under its floor are still inside, since the body above them is.
    const BELOW: f32 = 1.25;
    /// The most that it may measure each way.
    pub(super) const MAX_SIZE: f32 = 1000.0;

    /// The radius of the upright cylinder that holds it.
    pub fn radius(&self) -> f32 {
        match *self {
            Self::Cylinder { radius, .. } => radius,
            Self::Box { size } => size.x.hypot(size.z) / 2.0,
        }
    }

    /// Whether a pawn whose feet are at `feet` is in it, when it is at `at`.
    pub fn contains(&self, at: Transform, feet: Vec3) -> bool {
        let offset = feet - at.position;
        let is_within = match *self {
            Self::Cylinder { radius, .. } => offset.with_y(0.0).length_squared() <= radius * radius,
            Self::Box { size } => {
                let local = Quat::from_rotation_y(-at.yaw()) * offset;
                local.x.abs() <= size.x / 2.0 && local.z.abs() <= size.z / 2.0
            }
        };
        is_within && (-Self::BELOW..=self.size().y).contains(&offset.y)
    }

    /// The same, `share` as wide and as deep.
    pub(super) fn scaled(self, share: f32) -> Self {
        match self {
            Self::Cylinder { radius, height } => Self::Cylinder {
                radius: radius * share,
                height,
            },
            Self::Box { size } => Self::Box {
                size: size * Vec3::new(share, 1.0, share),
            },
        }
    }

    pub(super) fn size(&self) -> Vec3 {
        match *self {
            Self::Cylinder { radius, height } => Vec3::new(2.0 * radius, height, 2.0 * radius),
            Self::Box { size } => size,
        }
    }
}
