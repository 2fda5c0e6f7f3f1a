//! The colliders that `OMI_physics_body` and `OMI_physics_shape` spell out.

use fyrox::{core::algebra::Vector3, scene::collider::ColliderShape};
use glam::Vec3;
use gltf::json::{self, Index};
use serde_json::Value;

use super::{ImportFault, notes::Notes, source::Source};

const BODY: &str = "OMI_physics_body";
/// The least half of a side, in metres.
const THINNEST: f32 = 0.001;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub form: Form,
    pub is_sensor: bool,
}

/// Lengths are halves, from the middle. What is round stands along Y.
#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Box(Vec3),
    Sphere(f32),
    /// Its radius, and how far the middle of each cap is.
    Capsule(f32, f32),
    Cylinder(f32, f32),
    Triangles(Index<json::Mesh>),
    Hull(Index<json::Mesh>),
}

impl Shape {
    pub fn mesh(&self) -> Option<Index<json::Mesh>> {
        match self.form {
            Form::Triangles(mesh) | Form::Hull(mesh) => Some(mesh),
            _ => None,
        }
    }
}

impl Form {
    /// The engine's shape for one that is no mesh, and half the size of the box round it. The
    /// engine's shapes ignore the scale of their nodes, so it is part of their size.
    pub fn scaled(self, scale: Vec3) -> Option<(ColliderShape, Vec3)> {
        let scale = scale.abs();
        let round = |radius: f32| (radius * scale.x.max(scale.z)).max(THINNEST);
        let tall = |half: f32| (half * scale.y).max(THINNEST);
        Some(match self {
            Self::Box(half) => {
                let half = (half * scale).max(Vec3::splat(THINNEST));
                (ColliderShape::cuboid(half.x, half.y, half.z), half)
            }
            Self::Sphere(radius) => {
                let radius = round(radius).max(tall(radius));
                (ColliderShape::ball(radius), Vec3::splat(radius))
            }
            Self::Capsule(radius, half) => {
                let (radius, end) = (round(radius), Vector3::y() * tall(half));
                let reach = Vec3::splat(radius) + Vec3::Y * end.y;
                (ColliderShape::capsule(-end, end, radius), reach)
            }
            Self::Cylinder(radius, half) => {
                let (radius, half) = (round(radius), tall(half));
                let reach = Vec3::new(radius, half, radius);
                (ColliderShape::cylinder(half, radius), reach)
            }
            Self::Triangles(_) | Self::Hull(_) => return None,
        })
    }
}

/// Whether the file's `node` is a body, whose shapes take the place of those of the meshes in it.
pub(super) fn is_body(source: &Source, node: usize) -> bool {
    let body = |node| &source.node_json(node)["extensions"][BODY];
    let has_shape = |node| ["collider", "trigger"].map(|it| body(node).get(it)) != [None; 2];
    let children = source
        .root
        .nodes
        .get(node)
        .and_then(|it| it.children.as_ref());
    body(node).is_object()
        && (has_shape(node) || (children.into_iter().flatten()).any(|it| has_shape(it.value())))
}

/// The shapes of the file's `node`, which is called `name`.
pub(super) fn shapes(
    source: &Source,
    node: usize,
    name: &str,
    notes: &mut Notes,
) -> Result<Vec<Shape>, ImportFault> {
    let body = &source.node_json(node)["extensions"][BODY];
    if body["motion"]["type"]
        .as_str()
        .is_some_and(|it| it != "static")
    {
        notes.about(
            name,
            "Physics does not move {}. Make what moves a prefab, or give it a script such as Lift.",
        );
    }
    let mut shapes = Vec::new();
    for (role, is_sensor) in [("collider", false), ("trigger", true)] {
        if body[role]
            .get("physicsMaterial")
            .or(body[role].get("collisionFilter"))
            .is_some()
        {
            notes.about(
                name,
                "The physics material and the collision filter of {} are left out.",
            );
        }
        let Some(index) = body[role]["shape"].as_u64() else {
            continue;
        };
        let all = &source.json["extensions"]["OMI_physics_shape"]["shapes"];
        let missing = || ImportFault::Damaged(format!("there is no physics shape {index}"));
        let shape = all.get(index as usize).ok_or_else(missing)?;
        let kind = shape["type"].as_str().unwrap_or_default();
        let sizes = &shape[kind];
        if sizes["radiusTop"] != sizes["radiusBottom"] {
            notes.about(
                name,
                "The collider of {} does not taper: it has its greater width.",
            );
        }
        match form(kind, sizes) {
            Some(form) => shapes.push(Shape { form, is_sensor }),
            None => notes.about(name, "The physics shape of {} is unknown, and left out."),
        }
    }
    Ok(shapes)
}

fn form(kind: &str, sizes: &Value) -> Option<Form> {
    let length = |value: &Value| value.as_f64().map(|it| it.abs() as f32);
    let ends = ["radiusTop", "radiusBottom"].map(|it| length(&sizes[it]));
    let ends = ends.into_iter().flatten().reduce(f32::max);
    let radius = length(&sizes["radius"]).or(ends).unwrap_or(0.5);
    let half = |absent: f32| length(&sizes["height"]).unwrap_or(absent) / 2.0;
    Some(match kind {
        "box" => Form::Box(
            Vec3::from([0, 1, 2].map(|it| length(&sizes["size"][it]).unwrap_or(1.0))) / 2.0,
        ),
        "sphere" => Form::Sphere(radius),
        // The height is that between the caps where the ends have a radius each, and else the whole.
        "capsule" if ends.is_some() => Form::Capsule(radius, half(1.0)),
        "capsule" => Form::Capsule(radius, half(2.0) - radius),
        "cylinder" => Form::Cylinder(radius, half(2.0)),
        "trimesh" | "concave" => Form::Triangles(Source::index(&sizes["mesh"])?),
        "convex" => Form::Hull(Source::index(&sizes["mesh"])?),
        _ => return None,
    })
}
