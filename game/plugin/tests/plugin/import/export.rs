//! Writes glTF files as a modelling program would.

use std::path::PathBuf;

use fyrox::{graph::SceneGraph, scene::node::Node};
use fyrox_muster::{
    map::LoadedMap,
    map::{GltfLevel, ImportError},
};
use serde_json::{Value, json};

use crate::project::Project;

pub const MAP: &str = "maps/yard.rgs";
pub const PNG: &[u8] = include_bytes!("../../../../../data/textures/grid.png");

pub struct Export {
    pub json: Value,
    pub bin: Vec<u8>,
}

impl Export {
    pub fn new() -> Self {
        Self {
            json: json!({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}),
            bin: Vec::new(),
        }
    }

    /// A floor that reaches 10 m each way at the height 0, and a start on it.
    pub fn yard() -> Self {
        let mut export = Self::new();
        let floor = export.square(10.0);
        export.node(json!({"name": "Floor", "mesh": floor}));
        export.node(json!({"name": "PlayerStart"}));
        export
    }

    /// Adds to one of the file's lists, and returns the index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let lists = self.json.as_object_mut().unwrap();
        let list = lists.entry(list).or_insert(json!([]));
        list.as_array_mut().unwrap().push(item);
        list.as_array().unwrap().len() - 1
    }

    /// Adds a node at the top of the scene.
    pub fn node(&mut self, node: Value) -> usize {
        let index = self.push("nodes", node);
        let tops = self.json["scenes"][0]["nodes"].as_array_mut().unwrap();
        tops.push(index.into());
        index
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.bin.len(), "byteLength": bytes.len()});
        self.bin.extend(bytes);
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let numbers = rows.iter().flatten();
        let view = self.view(&numbers.flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>());
        let kind = format!("VEC{N}");
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": 5126, "type": kind, "count": rows.len()}),
        )
    }

    pub fn indices(&mut self, indices: &[u8]) -> usize {
        let (view, count) = (self.view(indices), indices.len());
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": 5121, "type": "SCALAR", "count": count}),
        )
    }

    /// A level square that faces up, with no normals, UVs or material.
    pub fn square(&mut self, reach: f32) -> usize {
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
        let positions = self.floats(&corners.map(|[x, z]| [x * reach, 0.0, z * reach]));
        let indices = self.indices(&[0, 1, 2, 0, 2, 3]);
        let primitive = json!({"attributes": {"POSITION": positions}, "indices": indices});
        self.push("meshes", json!({"primitives": [primitive]}))
    }

    /// One mesh of closed boxes that face outward, each given by its middle and its half sizes.
    pub fn boxes(&mut self, boxes: &[[[f32; 3]; 2]]) -> usize {
        let sides = [
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        let corners = sides.map(|[a, b, c, d]| [a, b, c, a, c, d]);
        let points = boxes.iter().flat_map(|[middle, half]| {
            corners.as_flattened().iter().map(|corner: &u8| {
                [0, 1, 2].map(|axis| {
                    middle[axis] + half[axis] * (f32::from(corner >> axis & 1) * 2.0 - 1.0)
                })
            })
        });
        let positions = self.floats(&points.collect::<Vec<_>>());
        self.push(
            "meshes",
            json!({"primitives": [{"attributes": {"POSITION": positions}}]}),
        )
    }

    /// A mesh 2 m each way that stands on its origin.
    pub fn block(&mut self) -> usize {
        self.boxes(&[[[0.0, 1.0, 0.0], [1.0; 3]]])
    }

    pub fn primitive(&mut self, mesh: usize) -> &mut Value {
        &mut self.json["meshes"][mesh]["primitives"][0]
    }

    /// Gives the first mesh a texture of `image`.
    pub fn texture(&mut self, image: Value) {
        let image = self.push("images", image);
        let texture = self.push("textures", json!({"source": image}));
        let pbr = json!({"baseColorTexture": {"index": texture}});
        self.primitive(0)["material"] =
            (self.push("materials", json!({"pbrMetallicRoughness": pbr}))).into();
        let uvs = self.floats(&[[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]]);
        self.primitive(0)["attributes"]["TEXCOORD_0"] = uvs.into();
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.bin.len()}]);
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let length = word(28 + text.len() + self.bin.len());
        let parts: [&[u8]; 9] = [
            b"glTF",
            &word(2),
            &length,
            &word(text.len()),
            b"JSON",
            &text,
            &word(self.bin.len()),
            b"BIN\0",
            &self.bin,
        ];
        parts.concat()
    }

    /// The text of a .gltf whose buffer is at `uri`.
    pub fn gltf(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.bin.len(), "uri": uri}]);
        json.to_string()
    }

    pub fn import(&self, project: &Project) -> Result<GltfLevel, ImportError> {
        import(project, "level.glb", self.glb())
    }

    /// Imports it into a new project, and loads the map.
    pub fn load(&self) -> LoadedMap {
        let project = Project::new();
        self.import(&project).unwrap();
        project.load().unwrap()
    }
}

/// Where exports go. The engine never looks in a folder whose name has a dot first.
pub fn exported(project: &Project, name: &str) -> PathBuf {
    project.path(&format!(".art/exports/{name}"))
}

pub fn import(
    project: &Project,
    name: &str,
    bytes: impl AsRef<[u8]>,
) -> Result<GltfLevel, ImportError> {
    project.write(&format!(".art/exports/{name}"), bytes);
    (project.content).import(exported(project, name), project.path(MAP))
}

pub fn find<'a>(loaded: &'a LoadedMap, name: &str) -> Option<&'a Node> {
    let found = loaded.scene.graph.find_by_name_from_root(name);
    found.map(|(_, node)| node)
}

/// The notes that have `words` in them.
pub fn noted<'a>(level: &'a GltfLevel, words: &str) -> Vec<&'a String> {
    level
        .notes()
        .iter()
        .filter(|it| it.contains(words))
        .collect()
}
