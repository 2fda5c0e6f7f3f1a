//! Exact tests against one collider at its place in the world.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::query::{Ray, RayCast, RayIntersection};
use rapier3d::parry::shape::{Shape as ParryShape, TriMesh, TypedShape};

use crate::Collider;
use crate::bounds::Bounds;
use crate::capsule_ray;
use crate::facet::Facet;
use crate::proximity::are_within;

/// Rays that tell inside from outside. They are askew to miss the edges of regular geometry, and
/// none points down because blocks that stand on a floor often have no bottom.
const WAYS_OUT: [Vec3; 4] = [
    Vec3::new(0.137, 0.983, 0.071),
    Vec3::new(0.941, 0.053, 0.317),
    Vec3::new(-0.733, 0.067, 0.659),
    Vec3::new(-0.229, 0.041, -0.967),
];

/// A collider at its place in the world.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    pub collider: &'a Collider,
    /// Its place in its body's or level's list. A character's capsule has none.
    pub index: Option<usize>,
    pub pose: Pose,
}

impl Solid<'_> {
    pub fn shape(&self) -> &dyn ParryShape {
        &**self.collider.shape.exact()
    }

    /// The shape for tests of distance: a hull's faces, which unlike the hull need no GJK.
    fn outline(&self) -> &dyn ParryShape {
        match self
            .shape()
            .as_convex_polyhedron()
            .and_then(|_| self.collider.shape.surface())
        {
            Some(faces) => faces,
            None => self.shape(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.shape().compute_aabb(&self.pose).into()
    }

    pub fn cast_ray(&self, ray: &Ray, max: f32) -> Option<RayIntersection> {
        let (shape, ray) = (self.shape(), ray.inverse_transform_by(&self.pose));
        let cast = |shape: &dyn ParryShape| shape.cast_local_ray_and_get_normal(&ray, max, true);
        let found = match shape.as_typed_shape() {
            TypedShape::Capsule(capsule) => capsule_ray::cast(capsule, &ray, max),
            TypedShape::Ball(_) | TypedShape::Cuboid(_) | TypedShape::TriMesh(_) => cast(shape),
            // Parry's GJK now and then misses the others, so their triangles get a second look.
            _ => cast(shape).or_else(|| cast(self.collider.shape.surface()?)),
        };
        found.map(|found| found.transform_by(&self.pose))
    }

    /// Whether a ray goes in through the surface, as opposed to only coming out.
    pub fn is_entered_by(&self, ray: &Ray, max: f32) -> bool {
        match self.shape().as_trimesh() {
            Some(mesh) => crossings(mesh, &ray.inverse_transform_by(&self.pose), max)
                .any(|(_, crossing)| crossing == Crossing::In),
            None => !self.contains(ray.origin) && self.cast_ray(ray, max).is_some(),
        }
    }

    pub fn contains(&self, point: Vec3) -> bool {
        let point = self.pose.inverse_transform_point(point);
        match self.outline().as_trimesh() {
            Some(mesh) => encloses(mesh, point),
            None => self.shape().contains_local_point(point),
        }
    }

    /// The nearest point that is in it or on it.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        match self.contains(point) {
            true => point,
            false => self.outline().project_point(&self.pose, point, true).point,
        }
    }

    /// Whether another shape crosses this one's surface or lies inside it.
    pub fn overlaps(&self, pose: &Pose, shape: &dyn ParryShape) -> bool {
        let outline = self.outline();
        are_within(0.0, outline, &self.pose.inv_mul(pose), shape)
            || (outline.as_trimesh().is_some() && self.contains(shape.compute_aabb(pose).center()))
    }

    pub fn is_within(&self, distance: f32, other: &Solid<'_>) -> bool {
        are_within(
            distance,
            self.outline(),
            &self.pose.inv_mul(&other.pose),
            other.outline(),
        )
    }

    /// Visits the triangles of the surface that may touch `region`, in a fixed order.
    pub fn facets_in(&self, region: Bounds, mut visit: impl FnMut(Facet)) {
        let Some(mesh) = self.collider.shape.surface() else {
            return;
        };
        let one_sided = self.shape().as_trimesh().is_none();
        let region = Aabb::from(region).transform_by(&self.pose.inverse());
        for index in mesh.bvh().intersect_aabb(&region) {
            let triangle = mesh.triangle(index).transformed(&self.pose);
            if let Some(facet) = Facet::new([triangle.a, triangle.b, triangle.c], one_sided) {
                visit(facet);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Crossing {
    In,
    Out,
}

fn crossings<'a>(
    mesh: &'a TriMesh,
    ray: &'a Ray,
    max: f32,
) -> impl Iterator<Item = (f32, Crossing)> + 'a {
    let near = mesh
        .bvh()
        .leaves(move |node| node.aabb().intersects_local_ray(ray, max));
    near.filter_map(move |index| {
        let triangle = mesh.triangle(index);
        let distance = triangle.cast_local_ray(ray, max, false)?;
        let leaves = triangle.scaled_normal().dot(ray.dir) > 0.0;
        Some((distance, if leaves { Crossing::Out } else { Crossing::In }))
    })
}

/// Whether every way out leaves a block that it never entered. Counting like this, not by parity,
/// holds for blocks that overlap; asking several ways keeps a lone ceiling from enclosing a room.
fn encloses(mesh: &TriMesh, point: Vec3) -> bool {
    mesh.local_aabb().contains_local_point(point)
        && WAYS_OUT.iter().all(|&direction| {
            let mut found: Vec<_> = crossings(mesh, &Ray::new(point, direction), 1e6).collect();
            found.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut entered = 0;
            found.iter().any(|&(_, crossing)| {
                entered += if crossing == Crossing::In { 1 } else { -1 };
                entered < 0
            })
        })
}
