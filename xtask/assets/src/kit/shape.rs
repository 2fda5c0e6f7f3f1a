//! The meshes that blocks share. Each fills the cube from -0.5 to 0.5, so its scale is its size.

use std::f32::consts::{PI, TAU};

use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        math::TriangleDefinition,
        visitor::{Visit, Visitor},
    },
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer},
        surface::{self, SurfaceData, SurfaceResource},
        vertex::StaticVertex,
    },
};

use crate::{Outcome, data_folder::DataFolder};

const STEPS: u16 = 16;
const ROUND_SIDES: u16 = 48;
const ARCH_SIDES: u16 = 12;

/// The form of a block.
#[derive(Clone, Copy)]
pub enum Shape {
    /// The engine's own.
    Cube,
    /// Upright.
    Cylinder,
    /// With its tip up.
    Cone,
    /// With its tip up.
    Pyramid,
    /// Solid, rising towards +Z.
    Ramp,
    /// Sixteen solid steps, rising towards +Z.
    Stairs,
    /// A wall with a round-headed opening to walk through along X.
    Arch,
}

impl Shape {
    /// A reference to its mesh.
    pub fn surface(self, data: &DataFolder) -> Outcome<SurfaceResource> {
        match self.asset() {
            Some(asset) => data.require(&asset),
            None => Ok(surface::CUBE.resource()),
        }
    }

    /// Its triangles, each anticlockwise from outside.
    pub fn triangles(self) -> Vec<[Point; 3]> {
        let faces = self.faces();
        let corner = |at: u32| faces.vertices[at as usize].position;
        Vec::from_iter(faces.triangles.iter().map(|it| it.0.map(corner)))
    }

    fn faces(self) -> Faces {
        let bottom = [[-0.5, -0.5], [0.5, -0.5]];
        match self {
            Self::Cube => extrude(&[[-0.5, 0.5], [0.5, 0.5]], &bottom),
            Self::Cylinder => round(0.5),
            Self::Cone => round(0.0),
            Self::Pyramid => pyramid(),
            Self::Ramp => extrude(&[[-0.5, -0.5], [0.5, 0.5]], &bottom),
            Self::Stairs => stairs(),
            Self::Arch => arch(),
        }
    }

    fn asset(self) -> Option<String> {
        let name = match self {
            Self::Cube => return None,
            Self::Cylinder => "cylinder",
            Self::Cone => "cone",
            Self::Pyramid => "pyramid",
            Self::Ramp => "ramp",
            Self::Stairs => "stairs",
            Self::Arch => "arch",
        };
        Some(format!("maps/shapes/{name}.surface"))
    }
}

/// Writes every shape that the engine lacks.
pub fn write(data: &DataFolder) -> Outcome {
    use Shape::{Arch, Cone, Cylinder, Pyramid, Ramp, Stairs};
    for shape in [Cylinder, Cone, Pyramid, Ramp, Stairs, Arch] {
        let faces = shape.faces();
        let Some(asset) = shape.asset() else { continue };
        let vertices = VertexBuffer::new(faces.vertices.len(), faces.vertices)
            .map_err(|error| format!("{asset}: {error}"))?;
        let mut mesh = SurfaceData::new(vertices, TriangleBuffer::new(faces.triangles));
        mesh.calculate_tangents()
            .map_err(|error| format!("{asset}: {error}"))?;
        let mut visitor = Visitor::new();
        mesh.visit("SurfaceData", &mut visitor)?;
        data.save::<SurfaceData>(&asset, visitor.save_ascii_to_string().as_bytes())?;
    }
    Ok(())
}

type Point = Vector3<f32>;

/// The greybox shader draws its trim where a UV coordinate nears 0 or 1.
const TRIM_ALL: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
const TRIM_FIRST_AND_THIRD: [[f32; 2]; 4] = [[0.5, 0.0], [0.5, 0.0], [0.5, 1.0], [0.5, 1.0]];
const TRIM_FIRST: [[f32; 2]; 4] = [[0.5, 0.0], [0.5, 0.0], [0.5, 0.5], [0.5, 0.5]];

#[derive(Default)]
struct Faces {
    vertices: Vec<StaticVertex>,
    triangles: Vec<TriangleDefinition>,
}

impl Faces {
    /// Adds a flat face, anticlockwise from outside. Two corners may coincide.
    fn flat(&mut self, corners: [Point; 4], uvs: [[f32; 2]; 4]) {
        let [a, b, c, d] = corners;
        if let Some(normal) = (c - a).cross(&(d - b)).try_normalize(1e-6) {
            self.curved(corners, [normal; 4], uvs);
        }
    }

    fn curved(&mut self, corners: [Point; 4], normals: [Point; 4], uvs: [[f32; 2]; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend((0..4).map(|at| {
            StaticVertex::from_pos_uv_normal(corners[at], Vector2::from(uvs[at]), normals[at])
        }));
        for triangle in [[0, 1, 2], [0, 2, 3]] {
            let [a, b, c] = triangle.map(|at| corners[at]);
            if (b - a).cross(&(c - a)).norm() > 1e-6 {
                let indices = triangle.map(|at| first + at as u32);
                self.triangles.push(TriangleDefinition(indices));
            }
        }
    }
}

fn round(top_radius: f32) -> Faces {
    let mut faces = Faces::default();
    let up = Point::y() * 0.5;
    for side in 0..ROUND_SIDES {
        let [a, b] = [side, (side + 1) % ROUND_SIDES].map(|side| {
            let (sin, cos) = (TAU * f32::from(side) / f32::from(ROUND_SIDES)).sin_cos();
            Point::new(sin, 0.0, cos)
        });
        let [foot_a, foot_b] = [a, b].map(|out| out * 0.5 - up);
        let [top_a, top_b] = [a, b].map(|out| out * top_radius + up);
        let normals = [a, b, b, a].map(|out| (out + Point::y() * (0.5 - top_radius)).normalize());
        faces.curved(
            [foot_a, foot_b, top_b, top_a],
            normals,
            TRIM_FIRST_AND_THIRD,
        );
        faces.flat([top_a, top_b, up, up], TRIM_FIRST);
        faces.flat([foot_b, foot_a, -up, -up], TRIM_FIRST);
    }
    faces
}

fn pyramid() -> Faces {
    let mut faces = Faces::default();
    let tip = Point::y() * 0.5;
    let [a, b, c, d] = TRIM_ALL.map(|[x, z]| Point::new(x - 0.5, -0.5, z - 0.5));
    faces.flat([a, b, c, d], TRIM_ALL);
    for (from, to) in [(b, a), (c, b), (d, c), (a, d)] {
        faces.flat([from, to, tip, tip], TRIM_FIRST);
    }
    faces
}

fn stairs() -> Faces {
    let at = |step| f32::from(step) / f32::from(STEPS) - 0.5;
    let top: Vec<_> = (0..STEPS)
        .flat_map(|step| [[at(step), at(step + 1)], [at(step + 1), at(step + 1)]])
        .collect();
    let bottom: Vec<_> = top.iter().map(|&[z, _]| [z, -0.5]).collect();
    extrude(&top, &bottom)
}

fn arch() -> Faces {
    let head = (0..=ARCH_SIDES).map(|side| {
        let (sin, cos) = (PI * f32::from(side) / f32::from(ARCH_SIDES)).sin_cos();
        [-0.375 * cos, 0.4 * sin]
    });
    let bottom: Vec<_> = [[-0.5, -0.5], [-0.375, -0.5]]
        .into_iter()
        .chain(head)
        .chain([[0.375, -0.5], [0.5, -0.5]])
        .collect();
    let top: Vec<_> = bottom.iter().map(|&[z, _]| [z, 0.5]).collect();
    extrude(&top, &bottom)
}

/// The solid between two outlines of `[z, y]` points, which pair up from -Z to +Z.
fn extrude(top: &[[f32; 2]], bottom: &[[f32; 2]]) -> Faces {
    let mut faces = Faces::default();
    let left = |[z, y]: [f32; 2]| Point::new(0.5, y, z);
    let right = |[z, y]: [f32; 2]| Point::new(-0.5, y, z);
    for (above, below) in top.windows(2).zip(bottom.windows(2)) {
        let strip = [below[0], below[1], above[1], above[0]];
        let mirrored = [below[1], below[0], above[0], above[1]];
        let uv = |[z, y]: [f32; 2]| [z + 0.5, y + 0.5];
        faces.flat(strip.map(right), strip.map(uv));
        faces.flat(mirrored.map(left), mirrored.map(uv));
    }
    let outline: Vec<_> = top.iter().chain(bottom.iter().rev()).copied().collect();
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        faces.flat([right(from), right(to), left(to), left(from)], TRIM_ALL);
    }
    faces
}
