//! Turning each of the engine's collider shapes into Muster's.

use std::collections::HashMap;

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        collider::{ColliderShape, GeometrySource},
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::Node,
        terrain::Terrain,
    },
};
use glam::{Mat4, Vec3};
use muster_space::Shape;

use super::{
    reuse::{Piece, Recipe},
    terrain,
    tree::Tree,
};
use crate::scene::content::LoadFault;

/// The thickness that a segment is given, in metres.
const SEGMENT_RADIUS: f32 = 0.001;

impl Tree<'_> {
    /// The shape of the collider `node`. `to_local` takes the scene's coordinates to the collider's.
    pub fn shape(
        self,
        node: Handle<Node>,
        shape: &ColliderShape,
        to_local: Mat4,
        is_dynamic: bool,
    ) -> Result<Shape, LoadFault> {
        let (sources, terrain) = match shape {
            ColliderShape::Trimesh(mesh) => (&mesh.sources[..], None),
            ColliderShape::Polyhedron(it) => (std::slice::from_ref(&it.geometry_source), None),
            ColliderShape::Heightfield(field) => (&[][..], self.try_node(field.geometry_source.0)),
            _ => (&[][..], None),
        };
        let terrain = terrain.and_then(|node| node.cast::<Terrain>());
        let recipe = Recipe {
            shape: shape.clone(),
            is_dynamic,
            pieces: self
                .pieces(sources, to_local)
                .ok_or(LoadFault::NoGeometry)?,
            terrain: terrain.map(terrain::digest),
        };
        self.shapes
            .get_or_make(node, recipe, |recipe| make(recipe, terrain))
    }

    fn pieces(self, sources: &[GeometrySource], to_local: Mat4) -> Option<Vec<Piece>> {
        let mut pieces = Vec::new();
        for source in sources.iter().filter(|source| source.0.is_some()) {
            let mesh = self.try_node(source.0)?.cast::<Mesh>()?;
            for data in mesh.surfaces().iter().map(|surface| surface.data()) {
                let edits = data.data_ref().as_loaded_ref().map(|data| {
                    let (vertices, triangles) = (&data.vertex_buffer, &data.geometry_buffer);
                    [
                        vertices.modifications_count(),
                        triangles.modifications_count(),
                    ]
                })?;
                pieces.push(Piece {
                    data,
                    edits,
                    matrix: to_local * self.matrix(source.0),
                });
            }
        }
        Some(pieces)
    }
}

fn make(recipe: &Recipe, terrain: Option<&Terrain>) -> Result<Shape, LoadFault> {
    let surface = || Surface::of(&recipe.pieces).ok_or(LoadFault::NoGeometry);
    let triangles = |surface: Surface| Shape::triangles(surface.vertices, surface.triangles);
    Ok(match &recipe.shape {
        ColliderShape::Ball(ball) => Shape::sphere(ball.radius),
        ColliderShape::Cylinder(it) => Shape::cylinder(it.half_height, it.radius),
        ColliderShape::Cone(cone) => Shape::cone(cone.half_height, cone.radius),
        ColliderShape::Cuboid(cuboid) => Shape::cuboid(point(cuboid.half_extents)),
        ColliderShape::Capsule(it) => Shape::capsule(point(it.begin), point(it.end), it.radius),
        ColliderShape::Segment(it) => {
            Shape::capsule(point(it.begin), point(it.end), SEGMENT_RADIUS)
        }
        ColliderShape::Triangle(it) => {
            Shape::triangles([it.a, it.b, it.c].map(point).into(), vec![[0, 1, 2]])
        }
        // The engine cuts the mesh into convex pieces. Its own triangles are closer still, but
        // a dynamic body needs a volume to have a mass.
        ColliderShape::Polyhedron(_) if recipe.is_dynamic => {
            Shape::convex_hull(&surface()?.vertices)
        }
        ColliderShape::Polyhedron(_) | ColliderShape::Trimesh(_) => triangles(surface()?),
        ColliderShape::Heightfield(_) => {
            let surface = terrain.and_then(terrain::surface);
            triangles(surface.ok_or(LoadFault::NoGeometry)?)
        }
    }?)
}

/// Triangles that share the corners which are at the same place.
#[derive(Default)]
pub(super) struct Surface {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    indices: HashMap<[u32; 3], u32>,
}

impl Surface {
    pub fn add(&mut self, corners: [Vec3; 3]) {
        let triangle = corners.map(|corner| self.index_of(corner));
        self.triangles.push(triangle);
    }

    fn of(pieces: &[Piece]) -> Option<Self> {
        let mut surface = Self::default();
        for piece in pieces {
            surface.add_piece(piece)?;
        }
        Some(surface).filter(|surface| !surface.triangles.is_empty())
    }

    fn index_of(&mut self, corner: Vec3) -> u32 {
        let place = corner.to_array().map(f32::to_bits);
        *self.indices.entry(place).or_insert_with(|| {
            self.vertices.push(corner);
            self.vertices.len() as u32 - 1
        })
    }

    fn add_piece(&mut self, piece: &Piece) -> Option<()> {
        // Copied, because the editor cannot draw a frame while the mesh is locked.
        let (vertices, triangles) = {
            let data = piece.data.data_ref();
            let data = data.as_loaded_ref()?;
            (data.vertex_buffer.clone(), data.geometry_buffer.clone())
        };
        let is_mirrored = piece.matrix.determinant() < 0.0;
        let mut welded = vec![None; vertices.vertex_count() as usize];
        for triangle in triangles.triangles_ref() {
            let mut corners = triangle.0;
            if is_mirrored {
                corners.reverse();
            }
            for corner in &mut corners {
                let known = welded.get_mut(*corner as usize)?;
                if known.is_none() {
                    let vertex = vertices.get(*corner as usize)?;
                    let position = vertex.read_3_f32(VertexAttributeUsage::Position).ok()?;
                    *known = Some(self.index_of(piece.matrix.transform_point3(point(position))));
                }
                *corner = (*known)?;
            }
            self.triangles.push(corners);
        }
        Some(())
    }
}

fn point(vector: Vector3<f32>) -> Vec3 {
    Vec3::from_array(vector.into())
}
