//! Rays, lines of sight and searches by distance.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::query::{Ray, RayIntersection};
use rapier3d::parry::shape as parry;

use crate::bounds::{Bounds, MAX_COORDINATE, in_range};
use crate::capsule_ray;
use crate::placed::Placed;
use crate::{BodyKey, Collider, CollisionLayer, Space};

/// The length to which an endless ray or radius is cut: it still spans all that can exist.
pub(crate) const MAX_DISTANCE: f32 = 8.0 * MAX_COORDINATE;

/// Which bodies a ray can hit. It can always hit the level, and never a sensor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RayFilter {
    /// Every body.
    #[default]
    Everything,
    /// Every body but this one, such as the shooter.
    Ignoring(BodyKey),
    /// Every body that is not a character.
    NoCharacters,
    /// No body.
    LevelOnly,
}

impl RayFilter {
    /// The same bodies, with only the colliders that block `layer`.
    pub fn on(self, layer: CollisionLayer) -> RayTargets {
        RayTargets {
            bodies: self,
            layer,
        }
    }

    pub(crate) fn admits(self, placed: &Placed) -> bool {
        match self {
            Self::Everything => true,
            Self::Ignoring(key) => placed.key != key,
            Self::NoCharacters => placed.outline.is_none(),
            Self::LevelOnly => false,
        }
    }
}

/// All that decides what a ray can hit. A [`RayFilter`] alone stands for a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayTargets {
    pub(crate) bodies: RayFilter,
    pub(crate) layer: CollisionLayer,
}

impl From<RayFilter> for RayTargets {
    fn from(bodies: RayFilter) -> Self {
        bodies.on(CollisionLayer::Shots)
    }
}

/// Where a ray ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body that it hit, or `None` for the level.
    pub body: Option<BodyKey>,
    /// The index of the collider in that body or the level, or `None` for a character's capsule.
    /// [`Space::collider`] gives the collider and so its name.
    pub collider: Option<usize>,
    /// The point on the surface.
    pub point: Vec3,
    /// The surface's unit normal, on the ray's side.
    pub normal: Vec3,
    /// Metres from the ray's origin: 0 if that is inside a shape other than a mesh.
    pub distance: f32,
}

/// How a body stands, now or in the past.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    pub pose: Pose,
    /// See [`Placed::stoop`].
    pub stoop: f32,
}

impl Stance {
    pub fn of(placed: &Placed) -> Self {
        Self {
            pose: placed.pose,
            stoop: placed.stoop(),
        }
    }
}

impl Space {
    /// The first solid thing within `max` metres along a ray. `direction` may have any length.
    pub fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        max: f32,
        targets: impl Into<RayTargets>,
    ) -> Option<Hit> {
        self.cast_ray_among(origin, direction, max, targets.into(), |placed| {
            Some(Stance::of(placed))
        })
    }

    /// Whether nothing that blocks sight is between two points. Characters do not.
    pub fn line_of_sight(&self, a: Vec3, b: Vec3) -> bool {
        self.is_clear(a, b, CollisionLayer::Sight)
    }

    /// Whether nothing but characters blocks `layer` between two points.
    pub fn is_clear(&self, a: Vec3, b: Vec3, layer: CollisionLayer) -> bool {
        let targets = RayFilter::NoCharacters.on(layer);
        in_range(a) && in_range(b) && self.cast_ray(a, b - a, a.distance(b), targets).is_none()
    }

    /// The bodies with something solid within `radius` of `centre`, in the order of their keys.
    pub fn bodies_within(&self, centre: Vec3, radius: f32) -> Vec<BodyKey> {
        if !(in_range(centre) && radius >= 0.0) {
            return Vec::new();
        }
        let reaches = |placed: &&Placed| {
            placed
                .solids()
                .any(|solid| solid.shape().distance_to_point(&solid.pose, centre, true) <= radius)
        };
        let near = self.bodies_in(Bounds::between(centre, centre).grown(radius.min(MAX_DISTANCE)));
        near.filter(reaches).map(|placed| placed.key).collect()
    }

    /// The collider that a [`Hit`] or a [`Touch`](crate::Touch) names, unless it is a character's
    /// capsule or its body is gone.
    pub fn collider(&self, body: Option<BodyKey>, index: Option<usize>) -> Option<&Collider> {
        match body {
            Some(key) => self.placed(key)?.body.colliders.get(index?),
            None => self.level.colliders().get(index?),
        }
    }

    /// Casts a ray with each body standing as `stance_of` says, which is asked in key order.
    pub(crate) fn cast_ray_among(
        &self,
        origin: Vec3,
        direction: Vec3,
        max: f32,
        RayTargets { bodies, layer }: RayTargets,
        mut stance_of: impl FnMut(&Placed) -> Option<Stance>,
    ) -> Option<Hit> {
        let ray = Ray::new(origin, direction.try_normalize()?);
        if !(in_range(origin) && max >= 0.0) {
            return None;
        }
        let max = max.min(MAX_DISTANCE);
        let hit = |body, collider, found: RayIntersection| Hit {
            body,
            collider,
            point: ray.point_at(found.time_of_impact),
            normal: found.normal.normalize_or(-ray.dir),
            distance: found.time_of_impact,
        };
        let mut best = self
            .level
            .cast_ray(&ray, max, layer)
            .map(|(index, found)| hit(None, Some(index), found));
        for placed in self
            .bodies
            .iter()
            .filter(|it| bodies.admits(it) && it.stops(layer))
        {
            let max = best.map_or(max, |best| best.distance);
            let found =
                stance_of(placed).and_then(|stance| cast_at_body(placed, stance, &ray, max, layer));
            if let Some((collider, found)) = found {
                best = Some(hit(Some(placed.key), collider, found));
            }
        }
        best
    }
}

fn cast_at_body(
    placed: &Placed,
    stance: Stance,
    ray: &Ray,
    max: f32,
    layer: CollisionLayer,
) -> Option<(Option<usize>, RayIntersection)> {
    let (origin, reach) = (stance.pose.translation, placed.reach + stance.stoop);
    let abreast = (origin - ray.origin).dot(ray.dir).clamp(0.0, max);
    if ray.point_at(abreast).distance_squared(origin) > reach * reach {
        return None;
    }
    // From far away, single precision would blur a small round shape by centimetres.
    let skipped = (abreast - 2.0 * reach).max(0.0);
    let close = Ray::new(ray.point_at(skipped), ray.dir);
    let (collider, mut found) = cast_at_hit_shapes(placed, stance, &close, max - skipped, layer)?;
    found.time_of_impact += skipped;
    Some((collider, found))
}

fn cast_at_hit_shapes(
    placed: &Placed,
    stance: Stance,
    ray: &Ray,
    max: f32,
    layer: CollisionLayer,
) -> Option<(Option<usize>, RayIntersection)> {
    let feet = stance.pose.translation;
    let no_hit_shapes = placed.body.colliders.iter().all(|collider| collider.sensor);
    if let Some(mut capsule) = placed.capsule().filter(|_| no_hit_shapes) {
        capsule.height += placed.stoop() - stance.stoop;
        let base = Vec3::Y * capsule.radius;
        let shape = parry::Capsule::new(base, base + Vec3::Y * capsule.spine(), capsule.radius);
        let found = capsule_ray::cast(&shape, &ray.translate_by(-feet), max);
        return found.map(|found| (None, found));
    }
    // Lowered hit shapes reach under the feet, where they must not be hit through the floor.
    let above_feet = |found: &RayIntersection| {
        stance.stoop == 0.0 || ray.point_at(found.time_of_impact).y >= feet.y
    };
    placed
        .colliders_at(stance.pose.append_translation(Vec3::NEG_Y * stance.stoop))
        .filter(|solid| solid.collider.blocks(layer))
        .filter_map(|solid| Some((solid.index, solid.cast_ray(ray, max).filter(above_feet)?)))
        .min_by(|a, b| a.1.time_of_impact.total_cmp(&b.1.time_of_impact))
}
