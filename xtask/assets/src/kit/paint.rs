//! The palette: one material file for each paint, all on `materials/greybox.shader`.

use fyrox::{
    core::{algebra::Vector3, color::Color},
    material::Material,
    resource::texture::Texture,
};

use super::pattern::{self, DAPPLE, DRIFTS, GRID, MASONRY, PANELS, Pattern, RIBS, TREAD};
use crate::{Outcome, data_folder::DataFolder};

/// How a block looks. Colours are `0xRRGGBB`.
pub struct Paint {
    name: &'static str,
    colour: u32,
    pattern: Option<Pattern>,
    trim_metres: f32,
    trim_colours: [u32; 2],
    glow: f32,
}

const ORANGE: u32 = 0xe8_8a_1c;
const SOOT: u32 = 0x2c_2e_33;

macro_rules! palette {
    ($($constant:ident = $paint:expr;)*) => {
        $(pub const $constant: &Paint = &$paint;)*
        const ALL: &[&Paint] = &[$($constant),*];
    };
}

palette! {
    FLOOR = Paint::new("floor", 0x90_8c_86).with(GRID);
    CONCRETE = Paint::new("concrete", 0xb0_af_ab).with(PANELS).trim(0.06, 0xc4_c3_bf);
    STEEL = Paint::new("steel", 0x58_61_6e).with(GRID).trim(0.06, 0x7c_86_94);
    DECK = Paint::new("deck", 0x6c_76_84).with(TREAD).trim(0.08, 0x9c_a4_b0);
    STEPS = Paint::new("steps", 0x6c_76_84).with(TREAD).trim(0.025, 0xc0_8c_48);
    CATWALK = Paint::new("catwalk", 0x68_6e_78).with(TREAD).stripes(0.22);
    HAZARD = Paint::new("hazard", ORANGE).stripes(100.0);
    MACHINE = Paint::new("machine", 0xd0_80_24).with(GRID).trim(0.08, 0x54_48_3c);
    CRATE = Paint::new("crate", 0xb8_94_60).with(RIBS).trim(0.13, 0x84_66_42);
    CONTAINER = Paint::new("container", 0x68_7c_7c).with(RIBS).trim(0.14, 0x44_50_54);
    RED = Paint::new("red", 0xb4_48_40).with(PANELS).trim(0.06, 0xcc_6c_60);
    BLUE = Paint::new("blue", 0x40_6c_b4).with(PANELS).trim(0.06, 0x68_90_cc);
    RED_GLOW = Paint::new("red_glow", 0xff_5c_48).glow(1.0);
    BLUE_GLOW = Paint::new("blue_glow", 0x58_a8_ff).glow(1.0);
    LAMP = Paint::new("lamp", 0xff_d4_a0).glow(1.0);
    MOLTEN = Paint::new("molten", 0xff_ff_ff).with(pattern::MOLTEN).glow(1.0);
    POUR = Paint::new("pour", 0xff_b0_38).glow(1.0);
    PAVING = Paint::new("paving", 0xa8_96_80).with(GRID);
    SANDSTONE = Paint::new("sandstone", 0xd0_b0_84).with(MASONRY).trim(0.08, 0xdc_c4_9c);
    LIMESTONE = Paint::new("limestone", 0xd8_cc_b4).with(GRID).trim(0.04, 0xb8_a8_8c);
    PLASTER = Paint::new("plaster", 0xc4_84_5c).with(MASONRY).trim(0.2, 0xd8_c0_98);
    TERRACOTTA = Paint::new("terracotta", 0xa8_54_38).with(RIBS);
    SHUTTER = Paint::new("shutter", 0x38_68_6c).with(RIBS).trim(0.12, 0xd8_cc_b4);
    LEAVES = Paint::new("leaves", 0x54_78_3c).with(DAPPLE);
    WATER = Paint::new("water", 0x48_a4_b4).with(DAPPLE).glow(0.15);
    SNOW = Paint::new("snow", 0xdc_e4_ee).with(DRIFTS);
    ASPHALT = Paint::new("asphalt", 0x5c_62_6c).with(GRID);
    GRANITE = Paint::new("granite", 0x78_80_8e).with(MASONRY).trim(0.07, 0x94_9c_a8);
    CRAG = Paint::new("crag", 0x68_74_88).with(DRIFTS);
    PINE = Paint::new("pine", 0x30_54_48).with(DAPPLE);
    OLIVE = Paint::new("olive", 0x68_74_54).with(RIBS).trim(0.12, 0x44_4c_3c);
    ENAMEL = Paint::new("enamel", 0xdc_dc_d4).with(PANELS).trim(0.05, 0xa0_a4_a8);
    MELTWATER = Paint::new("meltwater", 0x2c_64_84).with(DAPPLE).glow(0.1);
    GREEN_GLOW = Paint::new("green_glow", 0x60_ff_90).glow(1.0);
    TURF = Paint::new("turf", 0x4c_90_48).with(GRID);
    CHALK = Paint::new("chalk", 0xf0_f4_ec);
    CLAY = Paint::new("clay", 0xb8_ac_98).with(GRID).trim(0.45, 0xc8_5c_2c);
    CIRCLE = Paint::new("circle", 0x58_60_78).with(GRID).trim(0.1, 0xf0_ec_e0);
}

impl Paint {
    const fn new(name: &'static str, colour: u32) -> Self {
        Self {
            name,
            colour,
            pattern: None,
            trim_metres: 0.0,
            trim_colours: [colour; 2],
            glow: 0.0,
        }
    }

    const fn with(self, pattern: Pattern) -> Self {
        Self {
            pattern: Some(pattern),
            ..self
        }
    }

    const fn trim(self, trim_metres: f32, colour: u32) -> Self {
        Self {
            trim_metres,
            trim_colours: [colour; 2],
            ..self
        }
    }

    const fn stripes(self, trim_metres: f32) -> Self {
        Self {
            trim_metres,
            trim_colours: [ORANGE, SOOT],
            ..self
        }
    }

    const fn glow(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    /// Its colour from afar, from 0 to 255, under this much light.
    pub fn lit(&self, light: f32) -> Vector3<f32> {
        // White leaves the colour to the pattern, as only molten metal does.
        let hex = if self.colour == 0xff_ff_ff {
            ORANGE
        } else {
            self.colour
        };
        colour(hex).as_frgb() * 255.0 * light.max(self.glow)
    }

    /// Its file in the data folder.
    pub fn asset(&self) -> String {
        format!("materials/{}.material", self.name)
    }
}

/// The opaque colour `0xRRGGBB`.
pub fn colour(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color::opaque(red, green, blue)
}

/// Writes every material.
pub fn write(data: &DataFolder) -> Outcome {
    for paint in ALL {
        let mut material = Material::from_shader(data.require("materials/greybox.shader")?);
        if let Some(pattern) = &paint.pattern {
            material.bind("pattern", data.require::<Texture>(&pattern.asset())?);
            material.set_property("patternMetres", pattern.metres);
        }
        let [trim, stripe] = paint.trim_colours.map(colour);
        material.set_property("color", colour(paint.colour));
        material.set_property("trimMetres", paint.trim_metres);
        material.set_property("trimColor", trim);
        material.set_property("stripeColor", stripe);
        material.set_property("glow", paint.glow);
        data.save_material(&paint.asset(), material)?;
    }
    Ok(())
}
