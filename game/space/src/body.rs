//! The description of a body, from which any number can be inserted into a space.

use glam::Vec3;

use crate::collider::MAX_PROPERTY;
use crate::{Collider, Shape, ShapeError, SpaceError};

/// Names a body in a [`Space`](crate::Space). The caller chooses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyKey(pub u64);

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BodyKind {
    /// Nothing: it stays where it is put.
    #[default]
    Fixed,
    /// The game, by setting its transform. It pushes dynamic bodies and carries characters.
    Kinematic,
    /// Gravity, contacts and impulses. Characters push it aside and are not blocked by it.
    Dynamic,
}

/// A character's outline: upright, and standing on its body's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// Half of its width, in metres.
    pub radius: f32,
    /// From the feet to the top of the head, in metres. Less than the width counts as the width.
    pub height: f32,
}

impl Capsule {
    /// A collider of this outline, as [`Space::fit`](crate::Space::fit) takes.
    pub fn collider(self) -> Result<Collider, ShapeError> {
        if self.height.is_nan() || self.height <= 0.0 {
            return Err(ShapeError::Size {
                what: "height",
                value: self.height,
            });
        }
        // The radius goes first, so that a bad one is not reported as a bad end point.
        Shape::sphere(self.radius)?;
        let (low, high) = (self.radius, self.radius + self.spine());
        Shape::capsule(Vec3::Y * low, Vec3::Y * high, self.radius).map(Collider::new)
    }

    /// The room between this and another whose feet are at `offset`: negative if they overlap.
    pub(crate) fn gap_to(self, other: Self, offset: Vec3) -> f32 {
        let rise = offset.y + other.radius - self.radius;
        let between_spines = (rise - self.spine()).max(-rise - other.spine()).max(0.0);
        offset.with_y(between_spines).length() - self.radius - other.radius
    }

    /// The distance between the centres of its two ends.
    pub(crate) fn spine(self) -> f32 {
        (self.height - 2.0 * self.radius).max(0.0)
    }
}

/// A template for bodies. The default is fixed and has no colliders.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    /// What moves it. A character is kinematic whatever this says.
    pub kind: BodyKind,
    /// Its pieces. A character's solid ones are only its hit shapes for rays.
    pub colliders: Vec<Collider>,
    /// Kilograms on top of what the colliders weigh. 0 by default.
    pub extra_mass: f32,
    /// How quickly it slows down by itself, per second. 0 by default.
    pub linear_damping: f32,
    /// How quickly it stops spinning by itself, per second. 0 by default.
    pub angular_damping: f32,
    /// Multiplies the space's gravity. 1 by default.
    pub gravity_scale: f32,
    /// Sweeps it along each step, at some cost, so that at speed it passes through nothing thin.
    pub ccd: bool,
    /// Whether it is kept from turning about X, Y and Z.
    pub locked_rotations: [bool; 3],
    /// Makes it a character. The capsule blocks other characters, pushes dynamic bodies and trips
    /// sensors. It is also the hit shape when there is no solid collider.
    pub character: Option<Capsule>,
    pub(crate) is_predicted: bool,
    pub(crate) blocks_characters: bool,
}

/// Makes a dynamic body one that [`Space::step_predicted`](crate::Space::step_predicted) moves.
/// With `blocks_characters` it is scenery to them, and they are nothing to it.
pub fn set_predicted(body: &mut Body, blocks_characters: bool) {
    (body.is_predicted, body.blocks_characters) = (true, blocks_characters);
}

impl Body {
    /// A body of `kind` made of `colliders`.
    pub fn new(kind: BodyKind, colliders: Vec<Collider>) -> Self {
        Self {
            kind,
            colliders,
            extra_mass: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            ccd: false,
            locked_rotations: [false; 3],
            character: None,
            is_predicted: false,
            blocks_characters: false,
        }
    }

    /// A character whose capsule is also its hit shape.
    pub fn character(capsule: Capsule) -> Self {
        Self {
            character: Some(capsule),
            ..Self::new(BodyKind::Kinematic, Vec::new())
        }
    }

    /// Finds what [`Space::insert`](crate::Space::insert) would refuse in this template.
    pub fn validate(&self) -> Result<(), SpaceError> {
        self.checked().map(drop)
    }

    /// A copy with unit rotations and its true kind, if every value is usable.
    pub(crate) fn checked(&self) -> Result<Self, SpaceError> {
        for (what, value, least) in [
            ("mass", self.extra_mass, 0.0),
            ("linear damping", self.linear_damping, 0.0),
            ("angular damping", self.angular_damping, 0.0),
            ("gravity scale", self.gravity_scale, -MAX_PROPERTY),
        ] {
            if !(least..=MAX_PROPERTY).contains(&value) {
                return Err(SpaceError::Property { what, value, least });
            }
        }
        self.character.map(Capsule::collider).transpose()?;
        Ok(Self {
            kind: self.character.map_or(self.kind, |_| BodyKind::Kinematic),
            colliders: self
                .colliders
                .iter()
                .map(Collider::checked)
                .collect::<Result<_, _>>()?,
            ..*self
        })
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::new(BodyKind::Fixed, Vec::new())
    }
}
