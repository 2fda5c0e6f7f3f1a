//! Draws the six faces of each sky.

use fyrox::{
    asset::untyped::ResourceKind,
    core::algebra::Vector3,
    resource::texture::{
        Texture, TextureKind, TexturePixelKind, TextureResource, TextureResourceExtension,
    },
    scene::skybox::{SkyBox, SkyBoxBuilder},
};
use image::{Rgb, RgbImage};

use super::{
    noise::{billows, ease},
    paint::colour,
};
use crate::{Outcome, data_folder::DataFolder};

const PIXELS: u32 = 256;

/// The direction of a pixel, from its place across and down a face, each from -1 to 1.
type Aim = fn(f32, f32) -> [f32; 3];

const FACES: [(&str, Aim); 6] = [
    ("left", |across, down| [1.0, -down, -across]),
    ("right", |across, down| [-1.0, -down, across]),
    ("top", |across, down| [across, 1.0, down]),
    ("bottom", |across, down| [across, -1.0, -down]),
    ("front", |across, down| [across, -down, 1.0]),
    ("back", |across, down| [-across, -down, -1.0]),
];

/// A gradient with thin clouds. Colours are `0xRRGGBB`.
pub struct Sky {
    name: &'static str,
    zenith: u32,
    horizon: u32,
    nadir: u32,
    clouds: u32,
}

/// Late in the day, over a works.
pub const SMOKY: Sky = Sky {
    name: "smoky",
    zenith: 0x3c_54_78,
    horizon: 0xc0_98_7c,
    nadir: 0x38_38_40,
    clouds: 0x98_8c_90,
};
/// A southern afternoon.
pub const CLEAR: Sky = Sky {
    name: "clear",
    zenith: 0x40_74_b8,
    horizon: 0xb4_c4_d0,
    nadir: 0x78_6c_5c,
    clouds: 0xe4_e0_dc,
};
/// A cold morning, high up.
pub const ALPINE: Sky = Sky {
    name: "alpine",
    zenith: 0x34_5c_9c,
    horizon: 0xe0_c8_b8,
    nadir: 0x9c_a8_b8,
    clouds: 0xec_e0_dc,
};
/// Nothing below, and little above.
pub const VOID: Sky = Sky {
    name: "void",
    zenith: 0x14_18_30,
    horizon: 0x54_44_74,
    nadir: 0x12_14_28,
    clouds: 0x40_3c_68,
};

impl Sky {
    /// A sky box that refers to the saved faces.
    pub fn sky_box(&self, data: &DataFolder) -> Outcome<SkyBox> {
        // The engine builds a sky box only from loaded textures, but saves only their UUIDs.
        let stand_in = |face| -> Outcome<_> {
            Ok(TextureResource::from_bytes(
                data.require::<Texture>(&self.asset(face))?.resource_uuid(),
                TextureKind::Rectangle {
                    width: 1,
                    height: 1,
                },
                TexturePixelKind::R8,
                vec![0],
                ResourceKind::External,
            ))
        };
        let faces = SkyBoxBuilder {
            left: stand_in("left")?,
            right: stand_in("right")?,
            top: stand_in("top")?,
            bottom: stand_in("bottom")?,
            front: stand_in("front")?,
            back: stand_in("back")?,
        };
        Ok(faces.build()?)
    }

    fn asset(&self, face: &str) -> String {
        format!("textures/skies/{}_{face}.png", self.name)
    }

    fn towards(&self, direction: Vector3<f32>) -> Vector3<f32> {
        let [zenith, horizon, nadir, clouds] =
            [self.zenith, self.horizon, self.nadir, self.clouds].map(|hex| colour(hex).as_frgb());
        let height = direction.y.abs();
        let pole = if direction.y > 0.0 { zenith } else { nadir };
        let streaks = billows(direction.component_mul(&Vector3::new(2.5, 8.0, 2.5)), 64);
        horizon
            .lerp(&pole, ease(-0.1, 0.7, height))
            .lerp(&clouds, 0.7 * ease(0.48, 0.8, streaks))
    }
}

/// Writes every sky.
pub fn write(data: &DataFolder) -> Outcome {
    let share = |pixel| (pixel as f32 + 0.5) * 2.0 / PIXELS as f32 - 1.0;
    for sky in [SMOKY, CLEAR, ALPINE, VOID] {
        for (face, aim) in FACES {
            let image = RgbImage::from_fn(PIXELS, PIXELS, |x, y| {
                let colour = sky.towards(Vector3::from(aim(share(x), share(y))).normalize());
                Rgb(colour.map(|channel| (channel * 255.0).round() as u8).into())
            });
            data.save_texture(&sky.asset(face), image)?;
        }
    }
    Ok(())
}
