//! Turning a glTF primitive into the engine's vertices and triangles.

use std::collections::HashMap;

use fyrox::{
    core::math::TriangleDefinition,
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexAttributeDataType, VertexAttributeDescriptor,
            VertexAttributeUsage, VertexBuffer, VertexTrait,
        },
        surface::{SurfaceData, SurfaceResource},
        vertex::StaticVertex,
    },
};
use glam::{Affine2, Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::json::{
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};

use super::{ImportFault, accessor::Accessor, paint::srgb, source::Source};

/// After those of the engine's standard shader, so that a designer can swap the material for one of those.
const COLOR: VertexAttributeDescriptor = VertexAttributeDescriptor {
    usage: VertexAttributeUsage::Color,
    data_type: VertexAttributeDataType::U8,
    size: 4,
    divisor: 0,
    shader_location: 7,
    normalized: true,
};

/// Which texture coordinates a material uses, and how it changes them.
#[derive(Clone, Copy, Default)]
pub(super) struct Mapping {
    pub set: u32,
    pub transform: Affine2,
}

#[derive(Clone, Copy, Default)]
struct Vertex {
    position: Vec3,
    uv: Vec2,
    normal: Vec3,
    color: [u8; 4],
    /// Summed over its triangles: the ways in which U grows and V falls.
    along: [Vec3; 2],
}

#[derive(Clone)]
pub(super) struct Geometry {
    vertices: Vec<Vertex>,
    triangles: Vec<[usize; 3]>,
    pub has_colors: bool,
}

/// How many triangles a primitive claims to have. Points and lines have none.
pub(super) fn triangle_count(source: &Source, primitive: &Primitive) -> Result<usize, ImportFault> {
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else {
        return Ok(0);
    };
    let corners = Accessor::new(source, primitive.indices.unwrap_or(positions))?.count;
    Ok(match primitive.mode {
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    })
}

impl Geometry {
    /// Reads a primitive, whose count of triangles has been checked, of the node `name`.
    pub fn read(
        source: &Source,
        primitive: &Primitive,
        mapping: Mapping,
        name: &str,
    ) -> Result<Self, ImportFault> {
        let open = |index: Option<_>| index.map(|it| Accessor::new(source, it)).transpose();
        let attribute = |semantic| open(primitive.attributes.get(&Valid(semantic)).copied());
        let indices = open(primitive.indices)?;
        let positions = attribute(Semantic::Positions)?;
        let normals = attribute(Semantic::Normals)?;
        let uvs = attribute(Semantic::TexCoords(mapping.set))?;
        let colors = attribute(Semantic::Colors(0))?;

        let damaged = |cause| ImportFault::Damaged(format!("the mesh of node `{name}` {cause}"));
        let no_vertex = || damaged("uses a vertex that it does not have");
        let vertex = |index: usize| {
            let row = |of: &Option<Accessor>, absent: Vec4| match of {
                Some(accessor) => accessor.floats(index).map(Vec4::from).ok_or_else(no_vertex),
                None => Ok(absent),
            };
            let position = row(&positions, Vec4::ZERO)?.truncate();
            if !position.is_finite() {
                return Err(damaged("has a vertex whose position is not a number"));
            }
            let uv = row(&uvs, Vec4::ZERO)?.truncate().truncate();
            let color = srgb(row(&colors, Vec4::ONE)?.into());
            Ok(Vertex {
                position,
                uv: mapping.transform.transform_point2(uv),
                normal: row(&normals, Vec4::ZERO)?.truncate().normalize_or_zero(),
                color: [color.r, color.g, color.b, color.a],
                along: Default::default(),
            })
        };

        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        // Primitives may share one long list of vertices, of which each uses a few.
        let mut taken = HashMap::new();
        for number in 0..triangle_count(source, primitive)? {
            let mut triangle = corners(primitive, number);
            for corner in &mut triangle {
                let index = match &indices {
                    Some(indices) => indices.index(*corner).ok_or_else(no_vertex)?,
                    None => *corner,
                };
                // With no normals a mesh is shaded flat, so its faces share no vertex.
                *corner = match normals {
                    Some(_) => *taken.entry(index).or_insert(vertices.len()),
                    None => vertices.len(),
                };
                if *corner == vertices.len() {
                    vertices.push(vertex(index)?);
                }
            }
            orient(&mut vertices, triangle);
            triangles.push(triangle);
        }
        Ok(Self {
            has_colors: vertices.iter().any(|vertex| vertex.color != [255; 4]),
            vertices,
            triangles,
        })
    }

    /// These triangles, shaded flat.
    pub fn flat(faces: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let vertex = |position| Vertex {
            position,
            color: [255; 4],
            ..Vertex::default()
        };
        let mut vertices: Vec<_> = faces.flatten().map(vertex).collect();
        let firsts = (0..vertices.len()).step_by(3);
        let triangles: Vec<_> = firsts.map(|at| [at, at + 1, at + 2]).collect();
        triangles.iter().for_each(|&it| orient(&mut vertices, it));
        Self {
            vertices,
            triangles,
            has_colors: false,
        }
    }

    /// A copy of it at each of `places`.
    pub fn repeated(&self, places: &[Mat4]) -> Self {
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for place in places {
            let (first, for_normals) = (
                vertices.len(),
                Mat3::from_mat4(*place).inverse().transpose(),
            );
            vertices.extend(self.vertices.iter().map(|vertex| Vertex {
                position: place.transform_point3(vertex.position),
                normal: (for_normals * vertex.normal).normalize_or(Vec3::Y),
                along: vertex.along.map(|way| place.transform_vector3(way)),
                ..*vertex
            }));
            let is_mirrored = place.determinant() < 0.0;
            triangles.extend(self.triangles.iter().map(|&[a, b, c]| {
                (if is_mirrored { [c, b, a] } else { [a, b, c] }).map(|at| first + at)
            }));
        }
        Self {
            vertices,
            triangles,
            has_colors: self.has_colors,
        }
    }

    /// Its vertices when it is placed by `matrix`.
    pub fn points(&self, matrix: Mat4) -> impl Iterator<Item = Vec3> {
        (self.vertices.iter()).map(move |vertex| matrix.transform_point3(vertex.position))
    }

    /// Whether it has a triangle large enough to collide with when it is placed by `matrix`.
    pub fn has_area(&self, matrix: Mat4) -> bool {
        (self.faces(matrix)).any(|[a, b, c]| (b - a).cross(c - a).length() > 1e-6)
    }

    /// Its triangles when it is placed by `matrix`. A mirror leaves their outside out.
    pub fn faces(&self, matrix: Mat4) -> impl Iterator<Item = [Vec3; 3]> {
        let is_mirrored = matrix.determinant() < 0.0;
        self.triangles.iter().map(move |&[a, b, c]| {
            let corners = if is_mirrored { [c, b, a] } else { [a, b, c] };
            corners.map(|at| matrix.transform_point3(self.vertices[at].position))
        })
    }

    /// The same, with some whole shells pointing the other way. It takes an answer for each face.
    pub fn turned(&self, is_turned: &mut impl Iterator<Item = bool>) -> Self {
        let mut turned = self.clone();
        for (triangle, _) in (turned.triangles.iter_mut().zip(is_turned)).filter(|it| it.1) {
            triangle.reverse();
            for &at in &*triangle {
                turned.vertices[at].normal = -self.vertices[at].normal;
            }
        }
        turned
    }

    pub fn surface(&self) -> Result<SurfaceResource, ImportFault> {
        let words: Vec<_> = self.vertices.iter().map(Vertex::words).collect();
        let standard = StaticVertex::layout().iter();
        let standard = standard.map(|attribute| VertexAttributeDescriptor { ..*attribute });
        let layout: Vec<_> = standard.chain([COLOR]).collect();
        let vertices =
            VertexBuffer::new_with_layout(&layout, words.len(), BytesStorage::new(words))
                .map_err(|error| ImportFault::Damaged(error.to_string()))?;
        let triangles = self.triangles.iter();
        let triangles = triangles.map(|corners| TriangleDefinition(corners.map(|at| at as u32)));
        let data = SurfaceData::new(vertices, TriangleBuffer::new(triangles.collect()));
        Ok(SurfaceResource::new_embedded(data))
    }
}

fn corners(primitive: &Primitive, at: usize) -> [usize; 3] {
    match primitive.mode {
        Valid(Mode::TriangleStrip) => [at, at + 1 + at % 2, at + 2 - at % 2],
        Valid(Mode::TriangleFan) => [at + 1, at + 2, 0],
        _ => [at * 3, at * 3 + 1, at * 3 + 2],
    }
}

/// Gives a triangle's vertices its tangents, and its normal if they have none. The engine's way
/// logs every thin triangle, and makes tangents that are not numbers where there are no UVs.
fn orient(vertices: &mut [Vertex], triangle: [usize; 3]) {
    let [a, b, c] = triangle.map(|at| vertices[at]);
    let (ab, ac) = (b.position - a.position, c.position - a.position);
    let (first, second) = (b.uv - a.uv, c.uv - a.uv);
    let turn = first.perp_dot(second).signum();
    let right = (ab * second.y - ac * first.y) * turn;
    let up = (ab * second.x - ac * first.x) * turn;
    for at in triangle {
        let vertex = &mut vertices[at];
        vertex.along = [vertex.along[0] + right, vertex.along[1] + up];
        if vertex.normal == Vec3::ZERO {
            vertex.normal = ab.cross(ac).normalize_or(Vec3::Y);
        }
    }
}

impl Vertex {
    /// As a `StaticVertex` followed by its colour.
    fn words(&self) -> [u32; 13] {
        let (at, uv, normal, [right, up]) = (self.position, self.uv, self.normal, self.along);
        let tangent = right.reject_from_normalized(normal).try_normalize();
        let tangent = tangent.unwrap_or_else(|| normal.any_orthonormal_vector());
        let is_flipped = normal.cross(tangent).dot(up) < 0.0;
        [
            at.x.to_bits(),
            at.y.to_bits(),
            at.z.to_bits(),
            uv.x.to_bits(),
            uv.y.to_bits(),
            normal.x.to_bits(),
            normal.y.to_bits(),
            normal.z.to_bits(),
            tangent.x.to_bits(),
            tangent.y.to_bits(),
            tangent.z.to_bits(),
            f32::to_bits(if is_flipped { -1.0 } else { 1.0 }),
            u32::from_ne_bytes(self.color),
        ]
    }
}
