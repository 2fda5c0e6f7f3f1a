//! A shape with a place and a material: one piece of a body or a level.

use glam::{Quat, Vec3};
use rapier3d::math::Pose;

use crate::transform::checked_pose;
use crate::{Shape, SpaceError};

/// The greatest value of a physical property, which keeps the solver's products finite.
pub(crate) const MAX_PROPERTY: f32 = 1e6;

/// What a solid collider can block, each apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "CollisionChannel", alias = "CollisionGroup")]
pub enum CollisionLayer {
    /// Characters, and dynamic bodies. The navmesh is baked from these colliders.
    Players,
    /// Rays, unless they ask for another layer.
    Shots,
    /// Lines of sight: what bots see, name tags and the choice of a start.
    Sight,
}

impl CollisionLayer {
    /// Every layer. Its place here is its bit among a scene collider's memberships.
    pub const ALL: &[Self] = &[Self::Players, Self::Shots, Self::Sight];

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// What fills a volume, and changes how characters move in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// They climb it.
    Ladder,
    /// They swim in it.
    Water,
}

/// One piece of a body or a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collider {
    /// What a game calls it, such as "head". Empty by default.
    pub name: String,
    /// Its form.
    pub shape: Shape,
    /// Its position relative to its body, or in the world for a level's.
    pub position: Vec3,
    /// Its rotation relative to its body, or in the world for a level's.
    pub rotation: Quat,
    /// A sensor reports touches, but blocks nothing, stops no ray and has no mass.
    pub sensor: bool,
    /// The coefficient of friction against dynamic bodies. 0.5 by default.
    pub friction: f32,
    /// Bounciness, from 0 (the default) to 1. Two that meet use the mean of theirs.
    pub restitution: f32,
    /// Kilograms per cubic metre, for a dynamic body's mass. 1 by default.
    pub density: f32,
    /// What fills it, if it is a sensor. Nothing by default.
    pub medium: Option<Medium>,
    /// A bit for each layer that it lets through.
    open_layers: u8,
}

impl Collider {
    /// A solid, unnamed collider at the origin.
    pub fn new(shape: Shape) -> Self {
        Self {
            name: String::new(),
            shape,
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            sensor: false,
            friction: 0.5,
            restitution: 0.0,
            density: 1.0,
            medium: None,
            open_layers: 0,
        }
    }

    /// The same with a name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// The same at `position`.
    #[must_use]
    pub fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// The same with `rotation`.
    #[must_use]
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same as a sensor.
    #[must_use]
    pub fn sensing(self) -> Self {
        Self {
            sensor: true,
            ..self
        }
    }

    /// The same as a ladder or as water, which is a sensor.
    #[must_use]
    pub fn filled_with(self, medium: Medium) -> Self {
        Self {
            medium: Some(medium),
            ..self.sensing()
        }
    }

    /// The same, no longer blocking `layer`. Glass lets sight through, and a fence shots too.
    #[must_use]
    pub fn letting_through(self, layer: CollisionLayer) -> Self {
        Self {
            open_layers: self.open_layers | layer.bit(),
            ..self
        }
    }

    /// Whether it blocks `layer`. A sensor blocks none.
    pub fn blocks(&self, layer: CollisionLayer) -> bool {
        !self.sensor && self.open_layers & layer.bit() == 0
    }

    /// A copy with a unit rotation, if every value is usable.
    pub(crate) fn checked(&self) -> Result<Self, SpaceError> {
        let name = || self.name.clone();
        let pose = checked_pose(self.position, self.rotation)
            .ok_or_else(|| SpaceError::ColliderPose { name: name() })?;
        for (what, value) in [
            ("friction", self.friction),
            ("restitution", self.restitution),
            ("density", self.density),
        ] {
            if !(0.0..=MAX_PROPERTY).contains(&value) {
                return Err(SpaceError::Material {
                    name: name(),
                    what,
                    value,
                });
            }
        }
        Ok(self.clone().rotated(pose.rotation))
    }

    pub(crate) fn pose(&self) -> Pose {
        Pose::from_parts(self.position, self.rotation)
    }
}
