//! Exchanging a node's own left and right: its place under its parent, its mesh and its collider.
//!
//! What is the same either way is left alone, so that it still follows its prefab or shares its mesh.

use std::collections::HashSet;

use fyrox::{
    core::{
        algebra::{Quaternion, UnitQuaternion, Vector3},
        math::TriangleDefinition,
    },
    scene::{
        collider::ColliderShape,
        mesh::{
            Mesh,
            buffer::{
                TriangleBuffer, VertexAttributeUsage, VertexBuffer, VertexReadTrait,
                VertexWriteTrait,
            },
            surface::{SurfaceData, SurfaceResource},
        },
        transform::Transform,
    },
};

/// Corners this near are the same, in the mesh's own units.
const CELL: f32 = 1e-3;
/// How many corners of a mesh are compared with its twin's.
const SAMPLES: usize = 256;

fn flip(vector: Vector3<f32>) -> Vector3<f32> {
    // Not `-x`, which would show as -0 in the Inspector.
    Vector3::new(0.0 - vector.x, vector.y, vector.z)
}

pub(super) fn reflect_transform(transform: &mut Transform) {
    let before = transform.clone();
    type Setter<T> = fn(&mut Transform, T) -> &mut Transform;
    let places: [(Vector3<f32>, Setter<_>); 5] = [
        (**before.position(), Transform::set_position),
        (**before.rotation_offset(), Transform::set_rotation_offset),
        (**before.rotation_pivot(), Transform::set_rotation_pivot),
        (**before.scaling_offset(), Transform::set_scaling_offset),
        (**before.scaling_pivot(), Transform::set_scaling_pivot),
    ];
    for (place, set) in places.into_iter().filter(|(place, _)| place.x != 0.0) {
        set(transform, flip(place));
    }
    let turns: [(UnitQuaternion<f32>, Setter<_>); 3] = [
        (**before.rotation(), Transform::set_rotation),
        (**before.pre_rotation(), Transform::set_pre_rotation),
        (**before.post_rotation(), Transform::set_post_rotation),
    ];
    for (turn, set) in turns {
        let flipped = Quaternion::new(turn.w, turn.i, 0.0 - turn.j, 0.0 - turn.k);
        let flipped = UnitQuaternion::new_unchecked(flipped);
        if flipped != turn {
            set(transform, flipped);
        }
    }
}

/// The other shapes are symmetrical, or follow a mesh.
pub(crate) fn reflected_shape(shape: &ColliderShape) -> ColliderShape {
    let mut shape = shape.clone();
    match &mut shape {
        ColliderShape::Capsule(it) => (it.begin, it.end) = (flip(it.begin), flip(it.end)),
        ColliderShape::Segment(it) => (it.begin, it.end) = (flip(it.begin), flip(it.end)),
        ColliderShape::Triangle(it) => (it.a, it.b, it.c) = (flip(it.a), flip(it.c), flip(it.b)),
        _ => {}
    }
    shape
}

/// `None` if it would be the same.
pub(super) fn reflected_surface(surface: &SurfaceResource) -> Option<SurfaceResource> {
    let data = surface.data_ref();
    let data = data.as_loaded_ref()?;
    if is_symmetrical(&data.vertex_buffer) {
        return None;
    }
    let mut vertices = data.vertex_buffer.clone();
    for mut vertex in vertices.modify().iter_mut() {
        for usage in [VertexAttributeUsage::Position, VertexAttributeUsage::Normal] {
            if let Ok(vector) = vertex.read_3_f32(usage) {
                _ = vertex.write_3_f32(usage, flip(vector));
            }
        }
        if let Ok(tangent) = vertex.read_4_f32(VertexAttributeUsage::Tangent) {
            let tangent = flip(tangent.xyz()).push(-tangent.w);
            _ = vertex.write_4_f32(VertexAttributeUsage::Tangent, tangent);
        }
    }
    let triangles = data.geometry_buffer.iter();
    let triangles = triangles.map(|&TriangleDefinition([a, b, c])| TriangleDefinition([a, c, b]));
    let data = SurfaceData::new(vertices, TriangleBuffer::new(triangles.collect()));
    Some(SurfaceResource::new_embedded(data))
}

/// Corners are moved along their normals first, so that a box which lacks a side does not pass.
fn is_symmetrical(vertices: &VertexBuffer) -> bool {
    let points = vertices.iter().filter_map(|vertex| {
        let normal = vertex.read_3_f32(VertexAttributeUsage::Normal);
        let position = vertex.read_3_f32(VertexAttributeUsage::Position).ok()?;
        Some(position + normal.unwrap_or_default() * 20.0 * CELL)
    });
    let cell =
        |point: Vector3<f32>| [point.x, point.y, point.z].map(|it| (it / CELL).round() as i32);
    let cells: HashSet<_> = points.map(cell).collect();
    cells.iter().all(|&[x, y, z]| {
        let near = |at: i32| [at, at.saturating_sub(1), at.saturating_add(1)].into_iter();
        near(x.saturating_neg())
            .any(|x| near(y).any(|y| near(z).any(|z| cells.contains(&[x, y, z]))))
    })
}

/// Whether one still has the other's shape, going by the number of its corners and some of them.
pub(crate) fn is_same_mesh(one: &Mesh, other: &Mesh, is_reflected: bool) -> bool {
    let sample = |surface: &SurfaceResource| {
        let data = surface.data_ref();
        let vertices = &data.as_loaded_ref()?.vertex_buffer;
        let count = vertices.vertex_count() as usize;
        let picked = (0..count).step_by(count.div_ceil(SAMPLES).max(1));
        let corners = picked.map(|at| {
            vertices
                .get(at)?
                .read_3_f32(VertexAttributeUsage::Position)
                .ok()
        });
        Some((count, corners.collect::<Option<Vec<_>>>()?))
    };
    let is_same = |one: &SurfaceResource, other: &SurfaceResource| {
        if one.key() == other.key() {
            return true;
        }
        let (Some(one), Some(other)) = (sample(one), sample(other)) else {
            return true;
        };
        let matches = |change: fn(Vector3<f32>) -> Vector3<f32>| {
            let mut corners = one.1.iter().zip(&other.1);
            corners.all(|(&one, &other)| (change(one) - other).norm() <= CELL)
        };
        // A symmetrical mesh is copied as it is, and a new import then gives one half its own.
        one.0 == other.0 && (is_reflected && matches(flip) || matches(|it| it))
    };
    let mut surfaces = one.surfaces().iter().zip(other.surfaces());
    one.surfaces().len() == other.surfaces().len()
        && surfaces.all(|(one, other)| is_same(one.data_ref(), other.data_ref()))
}
