//! The glowing kerb round an area, the band inside it that grows with a capture, and a boundary's fence.

use std::f32::consts::TAU;

use fyrox::{
    core::{algebra::Vector3, color::Color, math::TriangleDefinition},
    material::{Material, MaterialResource},
    resource::texture::{Texture, TextureKind, TexturePixelKind, TextureResource},
    scene::{
        base::BaseBuilder,
        mesh::{
            MeshBuilder,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{Surface, SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
        node::Node,
    },
};
use muster_world::{Area, ObjectiveView, Vec2, Vec3};

/// The straight pieces that go round. A multiple of 8, so that a box's corners fall on joints.
const PIECES: u8 = 48;
/// A post stands on every so many joints, as the kerb alone is too flat to see from afar.
const POST_EVERY: usize = 3;
// Width and height, in metres.
const KERB: Vec2 = Vec2::new(0.14, 0.08);
const POST: Vec2 = Vec2::new(0.05, 0.5);
const BAND: Vec2 = Vec2::new(0.3, 0.06);
/// Metres between the bars of a fence, and between its rails.
const FENCE_GAP: Vec2 = Vec2::new(1.2, 3.0);
/// The most bars to each piece, and the most rails.
const MAX_BARS: u8 = 8;
/// An outline is stretched by up to this share of its width before it is built again.
const MAX_STRETCH: f32 = 0.1;

/// All that decides what an outline looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outline {
    area: Area,
    /// Whether it stands as tall as the area, to be seen from every floor and over walls.
    is_fence: bool,
    color: Color,
    /// The colour of whoever is capturing, and how many pieces they have.
    capture: Option<(Color, u8)>,
}

impl Outline {
    pub fn new(of: &ObjectiveView<'_>, color: Color, capture: Option<(Color, f32)>) -> Self {
        let pieces = |share: f32| (share * f32::from(PIECES)).ceil() as u8;
        Self {
            area: of.area,
            is_fence: of.profile.is_boundary,
            color,
            capture: capture.map(|(color, share)| (color, pieces(share))),
        }
    }

    /// By how much to widen it, to fit the area of `other`.
    pub fn stretch_to(&self, other: &Self) -> f32 {
        other.area.radius().max(KERB.x) / self.area.radius().max(KERB.x)
    }

    /// Whether it can be shown in place of `other`, stretched a little.
    pub fn serves_for(&self, other: &Self) -> bool {
        (self.color, self.capture) == (other.color, other.capture)
            && (self.stretch_to(other) - 1.0).abs() <= MAX_STRETCH
    }

    /// A mesh that stands on the area's middle.
    pub fn node(&self) -> Node {
        let mut kerb = self.strip(PIECES, 0.0, KERB);
        for joint in (0..PIECES).step_by(POST_EVERY) {
            let at = self.joint(joint, 0.0);
            kerb.extend(bar(at, at, POST));
        }
        if self.is_fence {
            kerb.extend(self.fence());
        }
        let band = self.capture.and_then(|(color, pieces)| {
            surface(self.strip(pieces, KERB.x + BAND.x / 2.0, BAND), color)
        });
        let base = BaseBuilder::new()
            .with_name("Outline")
            .with_cast_shadows(false);
        MeshBuilder::new(base)
            .with_surfaces(surface(kerb, self.color).into_iter().chain(band).collect())
            .build_node()
    }

    fn fence(&self) -> Vec<StaticVertex> {
        let height = match self.area {
            Area::Cylinder { height, .. } => height,
            Area::Box { size } => size.y,
            _ => POST.y,
        };
        let count = |metres: f32, gap: f32| ((metres / gap) as u8).clamp(1, MAX_BARS);
        let mut fence = Vec::new();
        for piece in 0..PIECES {
            let (from, to) = (self.joint(piece, 0.0), self.joint(piece + 1, 0.0));
            let bars = count(from.distance(to), FENCE_GAP.x);
            for at in (0..bars).map(|at| from.lerp(to, f32::from(at) / f32::from(bars))) {
                fence.extend(bar(at, at, POST.with_y(height)));
            }
            let rails = count(height, FENCE_GAP.y);
            for up in (1..=rails).map(|at| Vec3::Y * height * f32::from(at) / f32::from(rails)) {
                fence.extend(bar(from + up, to + up, Vec2::splat(POST.x)));
            }
        }
        fence
    }

    fn strip(&self, pieces: u8, inset: f32, section: Vec2) -> Vec<StaticVertex> {
        let piece = |at| bar(self.joint(at, inset), self.joint(at + 1, inset), section);
        (0..pieces.min(PIECES)).flat_map(piece).collect()
    }

    /// A point `inset` metres inside the edge.
    fn joint(&self, number: u8, inset: f32) -> Vec3 {
        let (sin, cos) = (f32::from(number) / f32::from(PIECES) * TAU).sin_cos();
        let way = Vec3::new(sin, 0.0, cos);
        match self.area {
            Area::Box { size } => way / way.abs().max_element() * (size / 2.0 - inset),
            round => way * (round.radius() - inset),
        }
    }
}

/// The top and sides of a bar on the floor, four corners each. It overlaps its ends, to close bends.
fn bar(from: Vec3, to: Vec3, section: Vec2) -> impl Iterator<Item = StaticVertex> {
    let (way, half) = ((to - from).normalize_or(Vec3::Z), section.x / 2.0);
    let along = way * (from.distance(to) / 2.0 + half);
    let (aside, up) = (Vec3::Y.cross(way) * half, Vec3::Y * section.y / 2.0);
    let middle = from.midpoint(to) + up;
    let faces = [
        (up, along, aside),
        (aside, up, along),
        (-aside, along, up),
        (along, aside, up),
        (-along, up, aside),
    ];
    faces.into_iter().flat_map(move |(out, u, v)| {
        [-u - v, u - v, u + v, v - u].map(|corner| StaticVertex {
            position: (middle + out + corner).into(),
            tex_coord: Vec2::ZERO.into(),
            normal: out.normalize_or_zero().into(),
            tangent: u.normalize_or_zero().extend(1.0).into(),
        })
    })
}

fn surface(corners: Vec<StaticVertex>, color: Color) -> Option<Surface> {
    let count = u32::try_from(corners.len()).ok().filter(|&it| it > 0)?;
    let triangles = (0..count)
        .step_by(4)
        .flat_map(|at| [[at, at + 1, at + 2], [at, at + 2, at + 3]].map(TriangleDefinition));
    let data = SurfaceData::new(
        VertexBuffer::new(corners.len(), corners).ok()?,
        TriangleBuffer::new(triangles.collect()),
    );
    // The standard shader glows only through a texture.
    let pixel = TextureKind::Rectangle {
        width: 1,
        height: 1,
    };
    let white = Texture::from_bytes(pixel, TexturePixelKind::RGBA8, vec![255; 4])?;
    let mut material = Material::standard();
    material.set_property("diffuseColor", color);
    material.set_property("emissionStrength", Vector3::repeat(0.6));
    material.bind("emissionTexture", TextureResource::new_embedded(white));
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data));
    Some(
        surface
            .with_material(MaterialResource::new_embedded(material))
            .build(),
    )
}
