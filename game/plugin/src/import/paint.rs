//! Materials on `level.shader`, which a map carries in itself.
//!
//! The engine's shaders draw mirrored meshes inside out, have no vertex colours, and show a room
//! that the sun does not reach as one flat tone.

use fyrox::{
    core::color::Color,
    material::{
        Material,
        shader::{Shader, ShaderResource},
    },
};

const SOURCE: &str = include_str!("level.shader");
const VERTEX_SHADER: &str = include_str!("level.vert");

/// The shader in its two forms, each made once for all the materials of a map.
#[derive(Default)]
pub(super) struct Shaders {
    one_sided: Option<ShaderResource>,
    two_sided: Option<ShaderResource>,
}

impl Shaders {
    pub fn material(&mut self, is_two_sided: bool) -> Material {
        let (shader, culling) = if is_two_sided {
            (&mut self.two_sided, "None")
        } else {
            (&mut self.one_sided, "Some(Back)")
        };
        let shader = shader.get_or_insert_with(|| {
            let source = SOURCE.replace("VERTEX_SHADER", VERTEX_SHADER);
            let shader = Shader::from_string(&source.replace("CULLING", culling));
            ShaderResource::new_embedded(shader.expect("the built-in shader is well formed"))
        });
        Material::from_shader(shader.clone())
    }

    /// A plain colour with a line every metre.
    pub fn greybox(&mut self, color: Color) -> Material {
        let mut material = self.material(false);
        material.set_property("color", color);
        material.set_property("grid", 1.0);
        material
    }
}

/// glTF's colours are linear, and the engine's are sRGB.
pub(super) fn srgb([red, green, blue, alpha]: [f32; 4]) -> Color {
    let byte = |share: f32| (share * 255.0).round() as u8;
    let encode = |linear: f32| match linear {
        ..=0.003_130_8 => byte(linear * 12.92),
        1.0.. => u8::MAX,
        _ => byte(1.055 * linear.powf(1.0 / 2.4) - 0.055),
    };
    Color::from_rgba(encode(red), encode(green), encode(blue), byte(alpha))
}
