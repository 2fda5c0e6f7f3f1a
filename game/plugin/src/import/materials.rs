//! Turning glTF materials into the engine's.

use std::collections::BTreeMap;

use fyrox::{
    core::{algebra::Vector3, color::Color},
    material::{Material, MaterialResource},
};
use gltf::json::{self, Index, material::AlphaMode, validation::Checked::Valid};

use super::{
    ImportFault,
    geometry::Mapping,
    paint::{Shaders, srgb},
    source::Source,
    textures::Textures,
};
use crate::scene::mirror::{TEAM_PAINT, colour_in};

const UNPAINTED: Color = Color::opaque(0xb4, 0xb2, 0xae);
const WATER: Color = Color::from_rgba(0x38, 0x90, 0xb8, 0x90);
/// What is as opaque as this of a blended material is lit, sorted and shadowed as any solid is.
const OPAQUE: f32 = 0.99;
/// Blender's strengths are meant to light a room, and would only glare.
const MAX_EMISSION: f32 = 3.0;

/// All that decides which material a primitive gets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Use {
    pub material: Option<Index<json::Material>>,
    pub has_colors: bool,
    pub is_mirrored: bool,
    /// Whether it looks like water if it has no material.
    pub is_water: bool,
}

impl Use {
    pub fn is_blended(self, source: &Source) -> bool {
        let json = self.material.and_then(|index| source.root.get(index));
        json.map_or(self.is_water, |it| it.alpha_mode == Valid(AlphaMode::Blend))
    }
}

pub(super) struct Materials<'a> {
    pub textures: Textures<'a>,
    pub made: BTreeMap<Use, MaterialResource>,
    shaders: Shaders,
}

impl<'a> Materials<'a> {
    pub fn new(textures: Textures<'a>) -> Self {
        Self {
            textures,
            made: BTreeMap::new(),
            shaders: Shaders::default(),
        }
    }

    pub fn get(&mut self, source: &Source, wanted: Use) -> Result<MaterialResource, ImportFault> {
        if let Some(material) = self.made.get(&wanted) {
            return Ok(material.clone());
        }
        let json = wanted.material.map(|index| source.get(index, "material"));
        let json = json.transpose()?;
        // Blender shows both sides of a mesh that has no material.
        let is_two_sided = wanted.is_mirrored || json.is_none_or(|json| json.double_sided);
        let mut material = self.shaders.material(is_two_sided);
        material.set_property("vertexColors", f32::from(wanted.has_colors));
        match json {
            Some(json) => self.paint(source, json, &mut material)?,
            None if wanted.is_water => material.set_property("color", WATER),
            None if wanted.has_colors => {}
            None => material.set_property("color", UNPAINTED),
        }
        let is_blended = wanted.is_blended(source);
        // A grey level has nothing else to show its sizes and distances by.
        let has_grid = !wanted.has_colors && !is_blended && json.is_none_or(is_plain_grey);
        if is_blended {
            material.set_property("alphaCutoff", OPAQUE);
        }
        material.set_property("grid", f32::from(has_grid));
        let material = MaterialResource::new_embedded(material);
        self.made.insert(wanted, material.clone());
        Ok(material)
    }

    fn paint(
        &mut self,
        source: &Source,
        json: &json::Material,
        material: &mut Material,
    ) -> Result<(), ImportFault> {
        let pbr = &json.pbr_metallic_roughness;
        let index = |info: &Option<json::texture::Info>| info.as_ref().map(|info| info.index);
        let (normal, occlusion) = (&json.normal_texture, &json.occlusion_texture);
        for (name, texture) in [
            ("diffuseTexture", index(&pbr.base_color_texture)),
            (
                "metallicRoughnessTexture",
                index(&pbr.metallic_roughness_texture),
            ),
            ("emissionTexture", index(&json.emissive_texture)),
            ("normalTexture", normal.as_ref().map(|it| it.index)),
            ("aoTexture", occlusion.as_ref().map(|it| it.index)),
        ] {
            if let Some(texture) = texture {
                material.bind(name, self.textures.get(source, texture)?);
            }
        }
        let extensions = json.extensions.as_ref();
        let strength = extensions.and_then(|all| all.emissive_strength.as_ref());
        let strength = strength.map_or(1.0, |it| it.emissive_strength.0);
        let emission = (json.emissive_factor.0)
            .map(|share| share.clamp(0.0, 1.0) * strength.clamp(0.0, MAX_EMISSION));
        material.set_property("emission", Vector3::from(emission));
        material.set_property("color", srgb(pbr.base_color_factor.0));
        material.set_property("metallic", pbr.metallic_factor.0.clamp(0.0, 1.0));
        material.set_property("roughness", pbr.roughness_factor.0.clamp(0.0, 1.0));
        let bumps = normal.as_ref().map_or(0.0, |it| it.scale);
        material.set_property("normalScale", bumps.clamp(-10.0, 10.0));
        if json.name.as_deref().is_some_and(colour_in) {
            material.set_property(TEAM_PAINT, 1.0);
        }
        let cutoff = json.alpha_cutoff.map_or(0.5, |it| it.0.clamp(0.0, 1.0));
        if json.alpha_mode == Valid(AlphaMode::Mask) {
            material.set_property("alphaCutoff", cutoff);
        }
        Ok(())
    }
}

/// How a material lays on its base colour, which its other textures follow.
pub(super) fn mapping(source: &Source, material: Option<Index<json::Material>>) -> Mapping {
    let of = |index: Index<json::Material>| {
        let pbr = &source.root.get(index)?.pbr_metallic_roughness;
        let transform = source.extensions.texture_transform(index.value());
        Some(Mapping {
            set: pbr.base_color_texture.as_ref()?.tex_coord,
            transform: transform.unwrap_or_default(),
        })
    };
    material.and_then(of).unwrap_or_default()
}

fn is_plain_grey(json: &json::Material) -> bool {
    let pbr = &json.pbr_metallic_roughness;
    let [red, green, blue, _] = pbr.base_color_factor.0;
    pbr.base_color_texture.is_none()
        && json.normal_texture.is_none()
        && json.emissive_factor.0 == [0.0; 3]
        && (red - green).abs().max((green - blue).abs()) < 0.01
}
