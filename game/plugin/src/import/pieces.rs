//! Making the engine's nodes for a level, ready to be put into a scene.

use std::collections::{HashMap, hash_map};

use fyrox::{
    core::algebra::{Quaternion, UnitQuaternion},
    scene::{
        base::BaseBuilder,
        collider::ColliderBuilder,
        mesh::{
            MeshBuilder,
            surface::{Surface, SurfaceBuilder, SurfaceResource},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::{Transform as EngineTransform, TransformBuilder},
    },
};
use glam::Vec3;
use gltf::json::{self, Index};
use muster_space::Transform;

use super::{
    ImportFault,
    geometry::{Geometry, triangle_count},
    lights,
    materials::{Materials, Use, mapping},
    names::Names,
    outline::{Entry, Outline, check_reach},
    shells::Places,
    source::Source,
};
use crate::scene::scripts::StartTeam;

/// A node that is in no graph yet.
#[derive(Debug)]
pub(super) struct Piece {
    pub node: Node,
    /// Its parent's place in the list, which is before its own.
    pub parent: Option<usize>,
    pub role: Role,
    /// What the file says of it, to tell whether the next export has changed that.
    pub values: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// One of the file's nodes, and whose start it is if it is one. It gets that script only in a
    /// graph, since the engine warns of each script that is dropped outside one.
    Node(Option<StartTeam>),
    /// Under a mesh.
    Body,
    /// Under a body, in the shape of the mesh above that.
    Collider,
    Light,
    /// For a file with no lights.
    Sun,
}

struct Part {
    geometry: Geometry,
    surface: SurfaceResource,
    material: Option<Index<json::Material>>,
}

pub(super) struct Pieces<'a> {
    pub list: Vec<Piece>,
    pub materials: Materials<'a>,
    /// The heights of the lowest and the highest point of the meshes and starts.
    pub heights: (f32, f32),
    /// What the designer should know of them.
    pub notes: Vec<String>,
    places: Places,
    source: &'a Source,
    names: Names,
    meshes: HashMap<usize, Vec<Part>>,
}

impl<'a> Pieces<'a> {
    pub fn of(
        source: &'a Source,
        outline: &Outline,
        names: Names,
        materials: Materials<'a>,
    ) -> Result<Self, ImportFault> {
        let mut pieces = Self {
            list: Vec::new(),
            materials,
            heights: (f32::MAX, f32::MIN),
            notes: Vec::new(),
            places: Places::of(outline),
            source,
            names,
            meshes: HashMap::new(),
        };
        let unit = lights::unit(source.extensions.lights());
        let mut places = Vec::new();
        for entry in &outline.entries {
            let parent = entry.parent.and_then(|at| places.get(at).copied());
            let place = pieces.add_entry(entry, parent)?;
            places.push(place);
            if let Some(index) = source.extensions.light_of(entry.index) {
                let missing = || ImportFault::Damaged(format!("there is no light {index}"));
                let light = source.extensions.lights().get(index).ok_or_else(missing)?;
                let (name, lamp) = (format!("{} light", entry.name), lights::lamp(light, unit));
                let values = format!("{:?}", (light.kind, light.color, light.intensity));
                let values = format!("{values} {:?}", (light.range, light.spot.angles()));
                pieces.add(&name, lamp, Some(place), Role::Light, values);
            }
        }
        if !pieces.has(Role::Collider) {
            return Err(ImportFault::Empty);
        }
        if !pieces.has(Role::Light) {
            let sun = lights::sun(pieces.heights.1 + 5.0);
            pieces.add("Sun", sun, None, Role::Sun, String::new());
        }
        Ok(pieces)
    }

    fn has(&self, role: Role) -> bool {
        self.list.iter().any(|piece| piece.role == role)
    }

    fn add_entry(&mut self, entry: &Entry, parent: Option<usize>) -> Result<usize, ImportFault> {
        let base = BaseBuilder::new()
            .with_name(&entry.name)
            .with_local_transform(engine_transform(&entry.local));
        if entry.start.is_some() {
            let feet = entry.world.transform_point3(Vec3::ZERO);
            self.heights.0 = self.heights.0.min(feet.y);
        }
        let (surfaces, has_area) = self.surfaces(entry)?;
        let node = if surfaces.is_empty() {
            PivotBuilder::new(base).build_node()
        } else {
            MeshBuilder::new(base).with_surfaces(surfaces).build_node()
        };
        let (place, at) = (self.list.len(), &entry.local);
        self.list.push(Piece {
            node,
            parent,
            role: Role::Node(entry.start),
            values: format!("{} {} {}", at.position, at.rotation, at.scale),
        });
        if has_area && !entry.is_at_start {
            // Under the mesh, so that they move, hide and are deleted with it.
            let [body, collider] = ["body", "collider"].map(|it| format!("{} {it}", entry.name));
            let node = RigidBodyBuilder::new(BaseBuilder::new())
                .with_body_type(RigidBodyType::Static)
                .build_node();
            self.add(&body, node, Some(place), Role::Body, String::new());
            let node = ColliderBuilder::new(BaseBuilder::new()).build_node();
            let parent = Some(place + 1);
            self.add(&collider, node, parent, Role::Collider, String::new());
        }
        Ok(place)
    }

    fn add(
        &mut self,
        name: &str,
        mut node: Node,
        parent: Option<usize>,
        role: Role,
        values: String,
    ) {
        node.set_name(self.names.take(name));
        self.list.push(Piece {
            node,
            parent,
            role,
            values,
        });
    }

    /// What shows the mesh of `entry`, and whether there is anything of it to collide with.
    fn surfaces(&mut self, entry: &Entry) -> Result<(Vec<Surface>, bool), ImportFault> {
        let Some(mesh) = entry.mesh else {
            return Ok((Vec::new(), false));
        };
        let parts = match self.meshes.entry(mesh.value()) {
            hash_map::Entry::Occupied(shared) => shared.into_mut(),
            hash_map::Entry::Vacant(new) => new.insert(parts(self.source, mesh, &entry.name)?),
        };
        let whole: Vec<_> = parts.iter().map(|part| &part.geometry).collect();
        let is_shell =
            !entry.is_at_start && self.places.are_buried_in(entry.index, &whole, entry.world);
        if is_shell {
            self.notes.push(format!(
                "The level is inside `{}`, whose faces pointed outward. They were turned inward, so that it is hollow.",
                entry.name
            ));
        }
        let mut surfaces = Vec::new();
        for part in &*parts {
            let (least, most) = part.geometry.bounds(entry.world);
            check_reach(&entry.name, least.abs().max(most.abs()))?;
            self.heights = (self.heights.0.min(least.y), self.heights.1.max(most.y));
            let wanted = Use {
                material: part.material,
                has_colors: part.geometry.has_colors,
                is_mirrored: entry.world.determinant() < 0.0,
            };
            let data = match is_shell {
                true => part.geometry.inside_out().surface()?,
                false => part.surface.clone(),
            };
            let surface =
                SurfaceBuilder::new(data).with_material(self.materials.get(self.source, wanted)?);
            surfaces.push(surface.build());
        }
        let has_area = parts.iter().any(|part| part.geometry.has_area(entry.world));
        Ok((surfaces, has_area))
    }
}

fn parts(source: &Source, mesh: Index<json::Mesh>, node: &str) -> Result<Vec<Part>, ImportFault> {
    let mut parts = Vec::new();
    for primitive in &source.get(mesh, "mesh")?.primitives {
        if triangle_count(source, primitive)? > 0 {
            let material = primitive.material;
            let geometry = Geometry::read(source, primitive, mapping(source, material), node)?;
            parts.push(Part {
                surface: geometry.surface()?,
                geometry,
                material,
            });
        }
    }
    Ok(parts)
}

pub(super) fn engine_transform(transform: &Transform) -> EngineTransform {
    let [x, y, z, w] = transform.rotation.to_array();
    TransformBuilder::new()
        .with_local_position(transform.position.to_array().into())
        .with_local_rotation(UnitQuaternion::new_normalize(Quaternion::new(w, x, y, z)))
        .with_local_scale(transform.scale.to_array().into())
        .build()
}
