//! The tree of a level's nodes, checked against the limits before any geometry is read.

use std::collections::HashSet;

use glam::{Mat4, Quat, Vec3};
use gltf::json::{self, Index};
use muster_space::Transform;

use super::{
    ImportFault,
    geometry::triangle_count,
    names::{Names, is_plural, node_name, start_team},
    poses::{matrix, of_matrix, unit, upright},
    source::Source,
};
use crate::scene::scripts::StartTeam;

const MAX_NODES: usize = 10_000;
const DEEPEST: usize = 100;
/// These two count a shared mesh once for each node that shows it.
const MAX_TRIANGLES: usize = 1_000_000;
const MAX_PRIMITIVES: usize = 20_000;
/// Along each axis, in metres.
const REACH: u16 = 4000;

/// A node of the file's scene.
pub(super) struct Entry {
    /// Its place among the file's nodes.
    pub index: usize,
    pub name: String,
    /// Its parent's place in the outline, which is before its own.
    pub parent: Option<usize>,
    pub local: Transform,
    pub world: Mat4,
    /// A start has none: its mesh only marks it in the modelling program.
    pub mesh: Option<Index<json::Mesh>>,
    pub start: Option<StartTeam>,
    /// Whether it is a start or under one, which it must not block.
    pub is_at_start: bool,
    /// What keeps its children in place, if it has been stood upright.
    turn_back: Option<Mat4>,
    depth: usize,
}

pub(super) struct Outline {
    pub entries: Vec<Entry>,
    pub triangles: usize,
}

impl Outline {
    pub fn of(source: &Source, names: &mut Names) -> Result<Self, ImportFault> {
        let mut entries: Vec<Entry> = Vec::new();
        let mut seen = HashSet::new();
        let mut open: Vec<(_, Option<usize>)> = roots(source)?
            .into_iter()
            .rev()
            .map(|it| (it, None))
            .collect();
        while let Some((index, parent)) = open.pop() {
            let node = source.get(index, "node")?;
            let given = node.name.as_deref().map(node_name);
            let given = given.filter(|name| !name.is_empty());
            let given = given.unwrap_or_else(|| format!("Node {index}"));
            if !seen.insert(index.value()) {
                let cause = format!("node `{given}` is inside itself, or in two places");
                return Err(ImportFault::Damaged(cause));
            }
            let above = parent.and_then(|at| entries.get(at));
            let depth = above.map_or(1, |above| above.depth + 1);
            ImportFault::limit(seen.len(), MAX_NODES, "nodes")?;
            ImportFault::limit(depth, DEEPEST, "levels of nodes inside each other")?;

            let children = node.children.as_deref().unwrap_or_default();
            let is_group = is_plural(&given) && children.iter().any(|&it| is_start(source, it));
            let start = start_team(&given).filter(|_| !is_group);

            let outer = above.map_or(Mat4::IDENTITY, |above| above.world);
            let mut placed = transform(node);
            if let Some(turn_back) = above.and_then(|above| above.turn_back) {
                placed = of_matrix(turn_back * matrix(&placed));
            }
            let stood = start.and_then(|_| upright(&placed, outer));
            let local = stood.unwrap_or(placed);
            let world = outer * matrix(&local);
            if !world.is_finite() {
                let cause = format!("the transform of node `{given}` is not a number");
                return Err(ImportFault::Damaged(cause));
            }
            if start.is_some() {
                check_reach(&given, world.transform_point3(Vec3::ZERO))?;
            }
            let is_at_start = start.is_some() || above.is_some_and(|above| above.is_at_start);
            open.extend(children.iter().rev().map(|&it| (it, Some(entries.len()))));
            entries.push(Entry {
                index: index.value(),
                name: names.take(&given),
                parent,
                local,
                world,
                mesh: node.mesh.filter(|_| start.is_none()),
                start,
                is_at_start,
                turn_back: stood.map(|stood| matrix(&stood).inverse() * matrix(&placed)),
                depth,
            });
        }
        let triangles = count_triangles(source, &entries)?;
        Ok(Self { entries, triangles })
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

/// The top nodes of the scene that the file names, or of its first; with no scene, all of them.
fn roots(source: &Source) -> Result<Vec<Index<json::Node>>, ImportFault> {
    let root = &source.root;
    if !root.scenes.is_empty() {
        let scene = source.get(root.scene.unwrap_or(Index::new(0)), "scene")?;
        return Ok(scene.nodes.clone());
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
    for mesh in entries.iter().filter_map(|entry| entry.mesh) {
        for primitive in &source.get(mesh, "mesh")?.primitives {
            primitives += 1;
            triangles = triangles.saturating_add(triangle_count(source, primitive)?);
            ImportFault::limit(primitives, MAX_PRIMITIVES, "primitives")?;
            ImportFault::limit(triangles, MAX_TRIANGLES, "triangles")?;
        }
    }
    Ok(triangles)
}
