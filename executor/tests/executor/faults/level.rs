//! A level made of boxes and markers, written as glTF.

use std::{fs, path::Path};

use serde_json::{Value, json};

#[derive(Default)]
pub struct Level {
    nodes: Vec<Value>,
}

impl Level {
    /// A box that stands on `foot`.
    pub fn block(&mut self, name: &str, [x, y, z]: [f32; 3], size: [f32; 3]) -> &mut Value {
        let node = self.marker(name, [x, y + size[1] / 2.0, z]);
        (node["mesh"], node["scale"]) = (json!(0), json!(size));
        node
    }

    /// An empty. A start faces the middle.
    pub fn marker(&mut self, name: &str, at: [f32; 3]) -> &mut Value {
        self.nodes.push(json!({"name": name, "translation": at}));
        let node = self.nodes.last_mut().unwrap();
        if name.starts_with("PlayerStart") {
            let (sin, cos) = (f32::atan2(-at[0], -at[2]) / 2.0).sin_cos();
            node["rotation"] = json!([0.0, sin, 0.0, cos]);
        }
        node
    }

    pub fn save(&self, file: &Path) {
        let corner = |bits: u8| [1, 2, 4].map(|bit| if bits & bit == 0 { -0.5_f32 } else { 0.5 });
        let faces = [
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        let corners = faces
            .into_iter()
            .flat_map(|[a, b, c, d]| [a, b, c, a, c, d]);
        let bytes: Vec<_> = corners
            .flat_map(corner)
            .flat_map(f32::to_le_bytes)
            .collect();
        fs::write(file.with_file_name("cube.bin"), &bytes).unwrap();
        let gltf = json!({
            "asset": {"version": "2.0"},
            "buffers": [{"uri": "cube.bin", "byteLength": bytes.len()}],
            "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 36}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "nodes": self.nodes,
        });
        fs::write(file, gltf.to_string()).unwrap();
    }
}
