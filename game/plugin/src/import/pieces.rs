//! Making the engine's nodes for a level, ready to be put into a scene.

use fyrox::{
    core::algebra::{Quaternion, UnitQuaternion},
    scene::{
        base::BaseBuilder,
        mesh::{
            MeshBuilder, RenderPath,
            surface::{Surface, SurfaceBuilder},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::{Transform as EngineTransform, TransformBuilder},
    },
};
use muster_space::Transform;

use super::{
    ImportFault,
    fitting::{Fitting, Purpose},
    lights,
    materials::{Materials, Use},
    meshes::Mesh,
    names::Names,
    outline::Entry,
    source::Source,
};

/// A node that is in no graph yet. It gets its scripts only in one, since the engine warns of each
/// script that is dropped outside.
#[derive(Debug)]
pub(super) struct Piece {
    pub node: Node,
    /// Its parent's place in the list, which is before its own.
    pub parent: Option<usize>,
    pub role: Role,
    /// What the file says of it, to tell whether the next export has changed that.
    pub values: String,
    pub fitting: Fitting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// One of the file's nodes, or a mesh that shows it.
    Node,
    /// Under a mesh.
    Body,
    /// Under a body, in the shape of the piece `mesh` or else in its own.
    Collider {
        mesh: Option<usize>,
    },
    Light,
    /// For a file with no lights.
    Sun,
}

pub(super) struct Pieces<'a> {
    pub list: Vec<Piece>,
    pub materials: Materials<'a>,
    pub source: &'a Source,
    pub names: Names,
}

/// The places in the list of what an entry has become.
#[derive(Clone, Copy)]
pub(super) struct Made {
    pub node: usize,
    pub mesh: Option<usize>,
}

/// How an entry is to be made.
pub(super) struct Making<'a> {
    pub parent: Option<usize>,
    pub mesh: Option<&'a Mesh>,
    pub is_seen: bool,
    /// Whether it is the rigid body of a volume or a mover.
    pub is_body: bool,
}

impl Pieces<'_> {
    pub fn add_entry(&mut self, entry: &Entry, making: &Making<'_>) -> Result<Made, ImportFault> {
        let base = BaseBuilder::new()
            .with_name(&entry.name)
            .with_local_transform(engine_transform(&entry.local));
        let (mut surfaces, blended) = match making.mesh {
            Some(mesh) => self.surfaces(mesh, entry, making.is_seen)?,
            None => Default::default(),
        };
        // The engine hides all that is under a hidden node.
        let is_mesh =
            making.mesh.is_some() && !making.is_body && (making.is_seen || !entry.has_children);
        let node = if is_mesh {
            mesh_node(base, std::mem::take(&mut surfaces), making.is_seen)
        } else if making.is_body {
            let kind = match entry.fitting.purpose {
                Purpose::Mover => RigidBodyType::KinematicPositionBased,
                _ => RigidBodyType::Static,
            };
            RigidBodyBuilder::new(base)
                .with_body_type(kind)
                .build_node()
        } else {
            PivotBuilder::new(base).build_node()
        };
        let (place, at) = (self.list.len(), &entry.local);
        self.list.push(Piece {
            node,
            parent: making.parent,
            role: Role::Node,
            values: format!("{} {} {}", at.position, at.rotation, at.scale),
            fitting: entry.fitting.clone(),
        });
        let mut mesh = is_mesh.then_some(place);
        if !surfaces.is_empty() {
            let node = mesh_node(BaseBuilder::new(), surfaces, making.is_seen);
            mesh = Some(self.add(entry, "mesh", node, place, Role::Node));
        }
        if let Some(mesh) = mesh.filter(|_| !blended.is_empty()) {
            // The engine draws a whole mesh in one pass. The mesh above draws what is opaque of these.
            let node = MeshBuilder::new(BaseBuilder::new().with_cast_shadows(false))
                .with_surfaces(blended)
                .with_render_path(RenderPath::Forward);
            self.add(entry, "blended", node.build_node(), mesh, Role::Node);
        }
        Ok(Made { node: place, mesh })
    }

    /// A mesh that is only there to give a collider of `entry` its shape.
    pub fn add_shape(
        &mut self,
        entry: &Entry,
        mesh: &Mesh,
        parent: usize,
    ) -> Result<usize, ImportFault> {
        let node = mesh_node(
            BaseBuilder::new(),
            self.surfaces(mesh, entry, false)?.0,
            false,
        );
        Ok(self.add(entry, "shape", node, parent, Role::Node))
    }

    /// The light of `entry`, if it has one. `unit` is that of its intensity.
    pub fn add_light(
        &mut self,
        entry: &Entry,
        parent: usize,
        [unit, scale]: [f32; 2],
    ) -> Result<(), ImportFault> {
        let extensions = &self.source.extensions;
        let Some(index) = extensions.light_of(entry.index) else {
            return Ok(());
        };
        let missing = || ImportFault::Damaged(format!("there is no light {index}"));
        let light = extensions.lights().get(index).ok_or_else(missing)?;
        let range = light.range.map(|range| range * scale);
        let place = self.add(
            entry,
            "light",
            lights::lamp(light, unit, range),
            parent,
            Role::Light,
        );
        let values = format!("{:?}", (light.kind, light.color, light.intensity));
        self.list[place].values = format!("{values} {:?}", (range, light.spot.angles()));
        Ok(())
    }

    /// A sun at `height`, unless there is a light.
    pub fn add_sun(&mut self, height: f32) {
        if self.list.iter().all(|piece| piece.role != Role::Light) {
            self.push("Sun", lights::sun(height), None, Role::Sun);
        }
    }

    /// Adds a `part` of `entry`, and returns its place.
    pub fn add(
        &mut self,
        entry: &Entry,
        part: &str,
        node: Node,
        parent: usize,
        role: Role,
    ) -> usize {
        self.push(&format!("{} {part}", entry.name), node, Some(parent), role)
    }

    fn push(&mut self, name: &str, mut node: Node, parent: Option<usize>, role: Role) -> usize {
        node.set_name(self.names.take(name));
        self.list.push(Piece {
            node,
            parent,
            role,
            values: String::new(),
            fitting: Fitting::default(),
        });
        self.list.len() - 1
    }

    /// All the surfaces of `mesh`, and again those that are blended.
    fn surfaces(
        &mut self,
        mesh: &Mesh,
        entry: &Entry,
        is_seen: bool,
    ) -> Result<(Vec<Surface>, Vec<Surface>), ImportFault> {
        let (mut all, mut blended) = (Vec::new(), Vec::new());
        for part in mesh.parts.iter() {
            let wanted = Use {
                material: part.material,
                has_colors: part.geometry.has_colors,
                is_mirrored: entry.world.determinant() < 0.0,
                is_water: entry.fitting.script.as_deref() == Some("Water"),
            };
            let material = self.materials.get(self.source, wanted)?;
            let surface = SurfaceBuilder::new(part.surface.clone()).with_material(material);
            all.push(surface.build());
            if is_seen && wanted.is_blended(self.source) {
                blended.extend(all.last().cloned());
            }
        }
        Ok((all, blended))
    }
}

fn mesh_node(base: BaseBuilder, surfaces: Vec<Surface>, is_seen: bool) -> Node {
    let mesh = MeshBuilder::new(base.with_visibility(is_seen));
    mesh.with_surfaces(surfaces).build_node()
}

pub(super) fn engine_transform(transform: &Transform) -> EngineTransform {
    let [x, y, z, w] = transform.rotation.to_array();
    TransformBuilder::new()
        .with_local_position(transform.position.to_array().into())
        .with_local_rotation(UnitQuaternion::new_normalize(Quaternion::new(w, x, y, z)))
        .with_local_scale(transform.scale.to_array().into())
        .build()
}
