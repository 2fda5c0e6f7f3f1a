//! The parts of a glTF file that the engine's build of the `gltf` crate skips: lights and texture
//! transforms. Turning on its features for them would build the engine anew for every project.

use std::f32::consts::FRAC_PI_4;

use glam::{Affine2, Vec2};
use serde::Deserialize;

const READ: [&str; 14] = [
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_meshopt_compression",
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "OMI_physics_body",
    "OMI_physics_shape",
];

/// Whether the importer understands the extension `name`.
pub(super) fn is_read(name: &str) -> bool {
    READ.contains(&name)
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Extensions {
    extensions_required: Vec<String>,
    extensions: Known,
    nodes: Vec<Extended>,
    materials: Vec<Material>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extended {
    extensions: Known,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Known {
    #[serde(rename = "KHR_lights_punctual")]
    punctual: Punctual,
    #[serde(rename = "KHR_texture_transform")]
    transform: Option<TextureTransform>,
}

/// The file's list of lights, or a node's choice among them.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Punctual {
    lights: Vec<Light>,
    light: Option<usize>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Light {
    #[serde(rename = "type")]
    pub kind: LightKind,
    pub color: Option<[f32; 3]>,
    pub intensity: Option<f32>,
    pub range: Option<f32>,
    #[serde(default)]
    pub spot: Cone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum LightKind {
    Directional,
    Point,
    Spot,
}

/// Angles from the axis, in radians.
#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Cone {
    inner_cone_angle: Option<f32>,
    outer_cone_angle: Option<f32>,
}

impl Cone {
    /// The inner angle and the outer.
    pub fn angles(&self) -> (f32, f32) {
        let outer = self.outer_cone_angle.unwrap_or(FRAC_PI_4);
        (self.inner_cone_angle.unwrap_or_default(), outer)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Material {
    pbr_metallic_roughness: Pbr,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pbr {
    base_color_texture: Extended,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TextureTransform {
    offset: [f32; 2],
    rotation: f32,
    scale: Option<[f32; 2]>,
}

impl Extensions {
    pub fn required(&self) -> impl Iterator<Item = &String> {
        self.extensions_required.iter()
    }

    pub fn lights(&self) -> &[Light] {
        &self.extensions.punctual.lights
    }

    /// The place in [`lights`](Self::lights) of a node's light.
    pub fn light_of(&self, node: usize) -> Option<usize> {
        self.nodes.get(node)?.extensions.punctual.light
    }

    /// How a material's base colour texture is laid on.
    pub fn texture_transform(&self, material: usize) -> Option<Affine2> {
        let pbr = &self.materials.get(material)?.pbr_metallic_roughness;
        let transform = pbr.base_color_texture.extensions.transform.as_ref()?;
        Some(Affine2::from_scale_angle_translation(
            transform.scale.map_or(Vec2::ONE, Vec2::from),
            // V points down.
            -transform.rotation,
            transform.offset.into(),
        ))
    }
}
