//! Small maps built from blocks, and real levels read from glTF.

use glam::{Mat4, Vec3, vec3};
use muster_nav::{Gait, NavMesh, Walker};

pub type Triangles = Vec<[Vec3; 3]>;

/// A closed solid with its faces outward. Bits 0, 1 and 2 of a corner's number are its X, Y and Z.
fn solid(corner: impl Fn(usize) -> Vec3) -> Triangles {
    let faces = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    let halves = faces
        .into_iter()
        .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    halves.map(|numbers| numbers.map(&corner)).collect()
}

pub fn block(min: [f32; 3], max: [f32; 3]) -> Triangles {
    solid(|corner| Vec3::from([0, 1, 2].map(|axis| [min, max][corner >> axis & 1][axis])))
}

/// A floor 20 m square round the origin, with its top at height 0.
pub fn ground() -> Triangles {
    block([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0])
}

/// The ground, with a platform of this height on all of it beyond x = 4.
pub fn ledge(height: f32) -> Triangles {
    [ground(), block([4.0, 0.0, -10.0], [10.0, height, 10.0])].concat()
}

/// A ledge 3 m high, with a slope of this angle leading up to it.
pub fn ramp(degrees: f32) -> Triangles {
    let foot = 4.0 - 3.0 / degrees.to_radians().tan();
    let wedge = solid(|corner| {
        let top = if corner & 3 == 3 { 3.0 } else { 0.0 };
        vec3([foot, 4.0][corner & 1], top, [-2.0, 2.0][corner >> 2])
    });
    [ledge(3.0), wedge].concat()
}

/// The ground, a deck 3 m over the part beyond x = 2, and stairs up to it along the side at z = -10.
pub fn two_storeys() -> Triangles {
    let steps = (0..10).flat_map(|step| {
        let step = step as f32;
        block(
            [-3.0 + step * 0.5, 0.0, -10.0],
            [2.0, 0.3 * (step + 1.0), -7.5],
        )
    });
    [
        ground(),
        block([2.0, 2.7, -10.0], [10.0, 3.0, 10.0]),
        steps.collect(),
    ]
    .concat()
}

/// Two floors with a bottomless pit between x = -3 and 3, and a bridge 1.5 m wide at z = 8.
pub fn pit() -> Triangles {
    [
        block([-10.0, -1.0, -10.0], [-3.0, 0.0, 10.0]),
        block([3.0, -1.0, -10.0], [10.0, 0.0, 10.0]),
        block([-3.0, -1.0, 7.25], [3.0, 0.0, 8.75]),
    ]
    .concat()
}

/// The ground, divided at x = 0 by a wall with a door of this width and height.
pub fn door(width: f32, height: f32) -> Triangles {
    [
        ground(),
        block([-0.25, 0.0, -10.0], [0.25, 4.0, -width / 2.0]),
        block([-0.25, 0.0, width / 2.0], [0.25, 4.0, 10.0]),
        block([-0.25, height, -10.0], [0.25, 4.0, 10.0]),
    ]
    .concat()
}

pub fn turned(triangles: &Triangles, by: Mat4) -> Triangles {
    triangles
        .iter()
        .map(|corners| corners.map(|corner| by.transform_point3(corner)))
        .collect()
}

pub fn bake(triangles: &Triangles) -> NavMesh {
    muster_nav::bake(triangles, &Walker::default()).unwrap()
}

/// The jumps and drops on the path between two points, if there is a path.
pub fn leaps(mesh: &NavMesh, from: Vec3, to: Vec3) -> Option<Vec<Gait>> {
    let path = mesh.path(from, to);
    assert_eq!(path.is_some(), mesh.can_reach(from, to));
    let gaits = path
        .as_ref()?
        .waypoints()
        .iter()
        .map(|waypoint| waypoint.gait);
    Some(gaits.filter(|&gait| gait != Gait::Walk).collect())
}

/// How the names begin of the meshes that are no part of a level's solids.
const NOT_LEVEL: [&str; 4] = ["Decoration", "Kill Volume", "Lift", "Teleporter"];

pub struct Level {
    pub name: String,
    pub triangles: Triangles,
    pub starts: Vec<Vec3>,
}

/// The levels in the folder that `MUSTER_LEVELS` names.
pub fn real_levels() -> Vec<Level> {
    let Some(folder) = std::env::var_os("MUSTER_LEVELS") else {
        eprintln!("skipped: set MUSTER_LEVELS to a folder of .glb levels");
        return Vec::new();
    };
    let mut files: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "glb"));
    files.sort();
    assert!(!files.is_empty(), "MUSTER_LEVELS holds no .glb file");
    let read = |file: &std::path::PathBuf| {
        let gltf = gltf::Gltf::open(file).unwrap();
        let name = file.file_stem().unwrap().to_string_lossy().into_owned();
        let mut level = Level {
            name,
            triangles: Vec::new(),
            starts: Vec::new(),
        };
        for node in gltf.scenes().take(1).flat_map(|scene| scene.nodes()) {
            level.add(&node, Mat4::IDENTITY, gltf.blob.as_deref());
        }
        level
    };
    files.iter().map(read).collect()
}

impl Level {
    fn add(&mut self, node: &gltf::Node, parent: Mat4, blob: Option<&[u8]>) {
        let place = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        if node
            .name()
            .is_some_and(|name| name.starts_with("PlayerStart"))
        {
            self.starts.push(place.transform_point3(Vec3::ZERO));
        }
        let is_solid = node
            .name()
            .is_none_or(|name| !NOT_LEVEL.iter().any(|it| name.starts_with(it)));
        for primitive in node
            .mesh()
            .iter()
            .filter(|_| is_solid)
            .flat_map(gltf::Mesh::primitives)
        {
            let reader = primitive.reader(|_| blob);
            let corners: Vec<Vec3> = reader
                .read_positions()
                .unwrap()
                .map(|at| place.transform_point3(at.into()))
                .collect();
            let indices: Vec<u32> = match reader.read_indices() {
                Some(indices) => indices.into_u32().collect(),
                None => (0..corners.len() as u32).collect(),
            };
            let triangles = indices.as_chunks::<3>().0.iter();
            self.triangles
                .extend(triangles.map(|triangle| triangle.map(|index| corners[index as usize])));
        }
        for child in node.children() {
            self.add(&child, place, blob);
        }
    }
}
