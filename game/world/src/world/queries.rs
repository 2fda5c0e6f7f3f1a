//! Asking the world what is where.

use glam::{Quat, Vec3};
use muster_space::{BodyKey, CollisionLayer, Hit, RayFilter, RayTargets, Shape, Transform};

use crate::{ActorId, World};

/// Where a ray ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// What it hit; `None` for the level.
    pub actor: Option<ActorId>,
    /// The name of the collider's node, such as `Head`; empty for a character's own capsule.
    pub collider: String,
    /// The point on the surface.
    pub point: Vec3,
    /// The surface's normal there.
    pub normal: Vec3,
    /// Metres from the ray's origin.
    pub distance: f32,
}

/// A collider that a shape overlaps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlap {
    /// Whose it is; `None` for the level's.
    pub actor: Option<ActorId>,
    /// The name of the collider's node; empty for a character's capsule.
    pub collider: String,
}

/// A ray to cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub(crate) origin: Vec3,
    pub(crate) direction: Vec3,
    pub(crate) length: f32,
    filter: RayFilter,
    layer: CollisionLayer,
}

impl Ray {
    /// A ray of `length` metres that is stopped by whatever blocks shots.
    pub fn new(origin: Vec3, direction: Vec3, length: f32) -> Self {
        Self {
            origin,
            direction,
            length,
            filter: RayFilter::Everything,
            layer: CollisionLayer::Shots,
        }
    }

    /// The same, passing through one actor, such as whoever casts it.
    #[must_use]
    pub fn ignoring(self, actor: ActorId) -> Self {
        Self {
            filter: RayFilter::Ignoring(actor.body()),
            ..self
        }
    }

    pub(crate) fn through_characters(self) -> Self {
        Self {
            filter: RayFilter::NoCharacters,
            ..self
        }
    }

    /// The same, passing through every actor.
    #[must_use]
    pub fn level_only(self) -> Self {
        Self {
            filter: RayFilter::LevelOnly,
            ..self
        }
    }

    /// The same, stopped by what blocks another layer than shots.
    #[must_use]
    pub fn on(self, layer: CollisionLayer) -> Self {
        Self { layer, ..self }
    }

    pub(crate) fn targets(&self) -> RayTargets {
        self.filter.on(self.layer)
    }
}

impl World {
    /// The first solid thing along a ray.
    pub fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        let hit = self
            .space
            .cast_ray(ray.origin, ray.direction, ray.length, ray.targets());
        hit.map(|hit| self.describe_hit(hit))
    }

    /// The first solid thing that `shape` meets as its origin goes along a ray, turned by `rotation`.
    /// The distance is how far it got: 0 if it began in something. A character counts as its capsule.
    #[doc(alias = "sweep")]
    pub fn cast_shape(&self, shape: &Shape, rotation: Quat, ray: Ray) -> Option<RayHit> {
        let from = Transform {
            rotation,
            ..Transform::at(ray.origin)
        };
        let hit = (self.space).cast_shape(shape, from, ray.direction, ray.length, ray.targets());
        hit.map(|hit| self.describe_hit(hit))
    }

    /// The colliders that block `layer`, and that `shape` would overlap if it were `at` some place.
    /// A character counts as its capsule.
    pub fn overlaps(&self, shape: &Shape, at: Transform, layer: CollisionLayer) -> Vec<Overlap> {
        let found = (self.space).overlaps(shape, at, RayFilter::Everything.on(layer));
        let named = found.into_iter().map(|(body, collider)| Overlap {
            actor: body.map(ActorId::of_body),
            collider: self.collider_name(body, collider),
        });
        named.collect()
    }

    /// Whether nothing that blocks sight is between two points. Characters do not.
    pub fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.space.line_of_sight(from, to)
    }

    /// Whether nothing but characters blocks `layer` between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3, layer: CollisionLayer) -> bool {
        self.space.is_clear(from, to, layer)
    }

    /// The actors that have something solid within `radius` metres of `centre`.
    pub fn actors_within(&self, centre: Vec3, radius: f32) -> Vec<ActorId> {
        self.space
            .bodies_within(centre, radius)
            .into_iter()
            .map(ActorId::of_body)
            .collect()
    }

    fn collider_name(&self, body: Option<BodyKey>, collider: Option<usize>) -> String {
        let collider = self.space.collider(body, collider);
        collider.map(|it| it.name.clone()).unwrap_or_default()
    }

    pub(crate) fn describe_hit(&self, hit: Hit) -> RayHit {
        RayHit {
            actor: hit.body.map(ActorId::of_body),
            collider: self.collider_name(hit.body, hit.collider),
            point: hit.point,
            normal: hit.normal,
            distance: hit.distance,
        }
    }
}
