//! The tree of a level's nodes with their markers, checked against the limits before any geometry
//! is read.

use std::collections::HashSet;

use glam::{Mat4, Quat, Vec3};
use gltf::json::{self, Index};
use muster_space::Transform;

use super::{
    ImportFault,
    fitting::{Catalogue, Fitting, Marked, Purpose},
    geometry::triangle_count,
    instancing::Instances,
    markers::{Presence, Properties},
    names::{Names, is_plural, node_name, start_team},
    notes::Notes,
    physics::{self, Shape},
    poses::{matrix, of_matrix, unit, unscaled, upright},
    source::Source,
};

const MAX_NODES: usize = 10_000;
const MAX_DEPTH: usize = 100;
/// These two count a shared mesh once for each node that shows it.
pub(super) const MAX_TRIANGLES: usize = 1_000_000;
const MAX_PRIMITIVES: usize = 20_000;
/// Along each axis, in metres.
const REACH: u16 = 4000;

/// A node of the file's scene.
pub(super) struct Entry {
    /// Its place among the file's nodes.
    pub index: usize,
    /// What the file calls it.
    pub given: String,
    /// What the map calls it, and nothing else.
    pub name: String,
    /// Its parent's place in the outline, which is before its own.
    pub parent: Option<usize>,
    pub has_children: bool,
    pub local: Transform,
    pub world: Mat4,
    /// A start or a prefab has none: its mesh only marks it in the modelling program.
    pub mesh: Option<Index<json::Mesh>>,
    pub presence: Presence,
    /// Whether its mesh gives a collider its shape.
    pub collides: bool,
    /// The colliders that the file spells out for it.
    pub shapes: Vec<Shape>,
    /// The volume or the mover that it is part of, which may be itself.
    pub owner: Option<usize>,
    pub fitting: Fitting,
    /// Those that are no markers.
    pub properties: Properties,
}

/// What a node takes from those above it.
#[derive(Clone, Copy, Default)]
struct Inherited {
    parent: Option<usize>,
    /// What keeps it in place, if its parent in the map is not as its parent in the file.
    correction: Option<Mat4>,
    presence: Presence,
    /// Whether meshes here have no colliders of their own: a start must not be blocked, and a
    /// physics body has its shapes.
    is_only_seen: bool,
    owner: Option<usize>,
    depth: usize,
}

pub(super) struct Outline {
    pub entries: Vec<Entry>,
    pub triangles: usize,
}

/// What it takes to make an outline.
pub(super) struct Outliner<'a> {
    pub source: &'a Source,
    pub catalogue: &'a Catalogue<'a>,
    pub names: &'a mut Names,
    pub notes: &'a mut Notes,
    pub scale: f32,
}

impl Outliner<'_> {
    pub fn outline(mut self) -> Result<Outline, ImportFault> {
        let (source, mut entries, mut seen) = (self.source, Vec::new(), HashSet::new());
        let roots = roots(source)?.into_iter().rev();
        let mut open: Vec<_> = roots.map(|it| (it, Inherited::default())).collect();
        while let Some((index, above)) = open.pop() {
            let node = source.get(index, "node")?;
            let given = node.name.as_deref().map(node_name);
            let given = given.filter(|name| !name.is_empty());
            let given = given.unwrap_or_else(|| format!("Node {index}"));
            if !seen.insert(index.value()) {
                let cause = format!("node `{given}` is inside itself, or in two places");
                return Err(ImportFault::Damaged(cause));
            }
            ImportFault::limit(seen.len(), MAX_NODES, "nodes")?;
            let depth = above.depth + 1;
            ImportFault::limit(depth, MAX_DEPTH, "levels of nodes inside each other")?;

            let mut entry = self.marked(index.value(), node, given, &above)?;
            let mut below = Inherited { depth, ..above };
            self.place(&mut entry, node, &entries, &mut below)?;
            self.embody(&mut entry, entries.len(), &mut below);
            let children = node.children.iter().flatten().rev();
            open.extend(children.map(|&child| (child, below)));
            entries.push(entry);
        }
        let triangles = count_triangles(source, &entries)?;
        Ok(Outline { entries, triangles })
    }

    /// A node with all that its markers say, but no place yet.
    fn marked(
        &mut self,
        index: usize,
        node: &json::Node,
        given: String,
        above: &Inherited,
    ) -> Result<Entry, ImportFault> {
        let (source, notes) = (self.source, &mut *self.notes);
        let (json, mut properties) = (source.node_json(index), Properties::default());
        if let Some(mesh) = node.mesh {
            properties.extend(&source.json["meshes"][mesh.value()]["extras"]);
            // Blender's names for the shape keys, which have a note of their own.
            properties.take("targetnames");
        }
        properties.extend(&json["extras"]);
        let own = Presence::of_property(&given, &mut properties, notes);
        let presence = match own.or(Presence::of_name(&given)) {
            _ if above.presence == Presence::Absent => Presence::Absent,
            _ if json["extensions"]["KHR_node_visibility"]["visible"] == false => {
                notes.about(&given, "What the file hides is left out: {}.");
                Presence::Absent
            }
            own => own.unwrap_or(above.presence),
        };
        let children = node.children.as_deref().unwrap_or_default();
        let (mut fitting, mut shapes, mut mesh) = Default::default();
        if presence != Presence::Absent {
            shapes = physics::shapes(source, index, &given, notes)?;
            let has_gear =
                json.get("camera").is_some() || source.extensions.light_of(index).is_some();
            // Some exporters move a node's mesh to a child that has no name.
            let mut below = children.iter().filter_map(|&it| source.root.get(it));
            let has_mesh =
                node.mesh.is_some() || below.any(|it| it.mesh.is_some() && it.name.is_none());
            let marked = Marked {
                name: &given,
                is_empty: !has_mesh && !has_gear && Vec::is_empty(&shapes),
                has_children: !children.is_empty(),
                groups_starts: is_plural(&given) && children.iter().any(|&it| is_start(source, it)),
            };
            fitting = self.catalogue.fitting(&marked, &mut properties, notes);
            mesh = node.mesh;
        }
        let Fitting { purpose, .. } = fitting;
        if matches!(purpose, Purpose::Start | Purpose::Placed) && Option::take(&mut mesh).is_some()
        {
            let note = "A mesh that marks the place of a start or a prefab is left out: {}.";
            notes.about(&given, note);
        }
        Ok(Entry {
            index,
            name: self.names.take(&given),
            given,
            parent: above.parent,
            has_children: !children.is_empty(),
            local: Transform::IDENTITY,
            world: Mat4::IDENTITY,
            mesh,
            presence,
            collides: false,
            shapes,
            owner: None,
            fitting,
            properties,
        })
    }

    fn place(
        &self,
        entry: &mut Entry,
        node: &json::Node,
        before: &[Entry],
        below: &mut Inherited,
    ) -> Result<(), ImportFault> {
        let parent = entry.parent.and_then(|at| before.get(at));
        let outer = parent.map_or(Mat4::IDENTITY, |parent| parent.world);
        let mut placed = transform(node);
        if below.depth == 1 {
            placed.position *= self.scale;
            placed.scale *= self.scale;
        }
        if let Some(correction) = below.correction {
            placed = of_matrix(correction * matrix(&placed));
        }
        let purpose = entry.fitting.purpose;
        let mended = match purpose {
            Purpose::Start => upright(&placed, outer),
            Purpose::Placed => {
                // An objective's area stands on the floor.
                let stood = upright(&placed, outer).filter(|_| !entry.fitting.implied.is_empty());
                unscaled(&stood.unwrap_or(placed), outer).or(stood)
            }
            _ => None,
        };
        entry.local = mended.unwrap_or(placed);
        entry.world = outer * matrix(&entry.local);
        if !entry.world.is_finite() {
            let cause = format!("the transform of node `{}` is not a number", entry.given);
            return Err(ImportFault::Damaged(cause));
        }
        if purpose != Purpose::Scenery || !entry.shapes.is_empty() {
            check_reach(&entry.given, entry.world.transform_point3(Vec3::ZERO))?;
        }
        if purpose == Purpose::Placed {
            // They go beside it. Under it they would come and go with a pickup, or a game type.
            below.correction = Some(matrix(&placed));
        } else {
            below.parent = Some(before.len());
            below.correction = mended.map(|mended| matrix(&mended).inverse() * matrix(&placed));
        }
        Ok(())
    }

    /// Decides what `entry`, whose place in the outline is `at`, collides as.
    fn embody(&self, entry: &mut Entry, at: usize, below: &mut Inherited) {
        match entry.fitting.purpose {
            Purpose::Scenery | Purpose::Placed => {}
            Purpose::Start => below.is_only_seen = true,
            Purpose::Volume { .. } | Purpose::Mover => {
                (below.owner, below.is_only_seen) = (Some(at), false);
            }
            Purpose::Scripted => below.owner = None,
        }
        below.is_only_seen |= physics::is_body(self.source, entry.index);
        below.presence = entry.presence;
        entry.owner = below.owner;
        entry.collides = !below.is_only_seen && entry.shapes.is_empty();
    }
}

impl Outline {
    /// The volume that `entry` is part of.
    pub fn volume_of(&self, entry: &Entry) -> Option<&Entry> {
        let owner = self.entries.get(entry.owner?)?;
        matches!(owner.fitting.purpose, Purpose::Volume { .. }).then_some(owner)
    }

    /// Where the feet of its starts are.
    pub fn starts(&self) -> Vec<Vec3> {
        let starts = self.entries.iter().filter(|it| it.fitting.is_start());
        starts.map(|it| it.world.w_axis.truncate()).collect()
    }
}

pub(super) fn check_reach(node: &str, point: Vec3) -> Result<(), ImportFault> {
    if point.abs().cmple(Vec3::splat(REACH.into())).all() {
        return Ok(());
    }
    Err(ImportFault::TooFar {
        node: node.into(),
        limit: REACH,
    })
}

/// The top nodes of the file's scene; with no scene, all of them.
fn roots(source: &Source) -> Result<Vec<Index<json::Node>>, ImportFault> {
    let root = &source.root;
    if let Some(scene) = source.scene() {
        return Ok(source.get(scene, "scene")?.nodes.clone());
    }
    let children = root.nodes.iter().flat_map(|node| &node.children).flatten();
    let children: HashSet<_> = children.map(Index::value).collect();
    let tops = (0..root.nodes.len()).filter(|index| !children.contains(index));
    Ok(tops.map(|index| Index::new(index as u32)).collect())
}

fn is_start(source: &Source, node: Index<json::Node>) -> bool {
    let name = source.root.get(node).and_then(|node| node.name.as_deref());
    name.and_then(start_team).is_some()
}

fn transform(node: &json::Node) -> Transform {
    if let Some(matrix) = &node.matrix {
        return of_matrix(Mat4::from_cols_array(matrix));
    }
    Transform {
        position: node.translation.unwrap_or_default().into(),
        rotation: unit(Quat::from_array(node.rotation.unwrap_or_default().0)),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
    }
}

fn count_triangles(source: &Source, entries: &[Entry]) -> Result<usize, ImportFault> {
    let (mut triangles, mut primitives) = (0_usize, 0);
    for entry in entries {
        let copies = Instances::of(source, entry.index)?.map_or(1, |it| it.count);
        let own = entry.mesh.map(|mesh| (mesh, copies));
        let shapes = entry.shapes.iter().filter_map(|it| Some((it.mesh()?, 1)));
        for (mesh, copies) in own.into_iter().chain(shapes) {
            for primitive in &source.get(mesh, "mesh")?.primitives {
                primitives += 1;
                let more = triangle_count(source, primitive)?.saturating_mul(copies);
                triangles = triangles.saturating_add(more);
                ImportFault::limit(primitives, MAX_PRIMITIVES, "primitives")?;
                ImportFault::limit(triangles, MAX_TRIANGLES, "triangles")?;
            }
        }
    }
    Ok(triangles)
}
