//! Draws the tiling textures. Most are grey, for a material to tint.

use fyrox::core::algebra::Vector3;
use image::{Rgb, RgbImage};

use super::noise::{billows, ease, of_cell};
use crate::{Outcome, data_folder::DataFolder};

const PIXELS: u32 = 256;

/// A square texture that repeats.
pub struct Pattern {
    name: &'static str,
    /// The length of its side in the world.
    pub metres: f32,
    /// The colour at a place given in metres, each channel from 0 to 1.
    colour: fn(f32, f32) -> Vector3<f32>,
}

/// Lines every metre, and fainter ones every quarter.
pub const GRID: Pattern = Pattern::new("grid", 2.0, |x, y| {
    let checker = (x.floor() + y.floor()) % 2.0;
    let lines = |every, width| line(x, every, width).max(line(y, every, width));
    Vector3::repeat(1.0 - 0.05 * checker - 0.04 * lines(0.25, 0.008) - 0.17 * lines(1.0, 0.016))
});

/// Cast concrete in panels of two metres by one, with the holes of its ties.
pub const PANELS: Pattern = Pattern::new("panels", 4.0, |x, y| {
    let seam = line(x, 2.0, 0.016).max(line(y, 1.0, 0.016));
    let to_hole = (to_line(x, 2.0) - 0.25).hypot(to_line(y, 1.0) - 0.5);
    let shade = of_cell([(x / 2.0) as i32, y as i32, 0]);
    Vector3::repeat(1.0 - 0.06 * shade - 0.2 * seam - 0.2 * ease(0.045, 0.025, to_hole))
});

/// Steel floor plates a metre across, with a raised tread.
pub const TREAD: Pattern = Pattern::new("tread", 1.0, |x, y| {
    let (along, across) = (to_line(x + y, 0.25), to_line(x - y, 0.25));
    let stud = |along: f32, across: f32| ease(0.07, 0.055, along) * ease(0.02, 0.01, across);
    let studs = stud(along, across) + stud(0.125 - across, 0.125 - along);
    Vector3::repeat(0.88 + 0.12 * studs - 0.25 * line(x, 1.0, 0.012).max(line(y, 1.0, 0.012)))
});

/// Corrugated sheet, planks or rows of roof tiles, four to the metre.
pub const RIBS: Pattern = Pattern::new("ribs", 1.0, |x, _| {
    Vector3::repeat(0.8 + 0.2 * ease(0.01, 0.05, to_line(x, 0.25)))
});

/// Cut stone in courses half a metre high.
pub const MASONRY: Pattern = Pattern::new("masonry", 4.0, |x, y| {
    let course = (y * 2.0) as i32;
    let x = (x + 0.5 * (course % 2) as f32) % 4.0;
    let joint = line(x, 1.0, 0.016).max(line(y, 0.5, 0.016));
    Vector3::repeat(1.0 - 0.1 * of_cell([x as i32, course, 1]) - 0.18 * joint)
});

/// Bright veins between rafts of slag.
pub const MOLTEN: Pattern = Pattern::new("molten", 8.0, |x, y| {
    let heat = 1.0 - 4.5 * (billows(Vector3::new(x, y, 0.0) * 0.75, 6) - 0.5).abs();
    Vector3::new(0.5, 0.08, 0.02)
        .lerp(&Vector3::new(1.0, 0.42, 0.04), ease(0.0, 0.65, heat))
        .lerp(&Vector3::new(1.0, 0.82, 0.3), ease(0.7, 1.05, heat))
});

/// Soft blotches, for leaves and water.
pub const DAPPLE: Pattern = Pattern::new("dapple", 2.0, |x, y| {
    Vector3::repeat(0.75 + 0.25 * ease(0.3, 0.7, billows(Vector3::new(x, y, 0.0) * 6.0, 12)))
});

/// The same blotches, as large as snowdrifts or crags.
pub const DRIFTS: Pattern = Pattern {
    metres: 14.0,
    ..DAPPLE
};

impl Pattern {
    const fn new(name: &'static str, metres: f32, colour: fn(f32, f32) -> Vector3<f32>) -> Self {
        Self {
            name,
            metres,
            colour,
        }
    }

    /// Its file in the data folder.
    pub fn asset(&self) -> String {
        format!("textures/{}.png", self.name)
    }
}

/// Writes every pattern.
pub fn write(data: &DataFolder) -> Outcome {
    for pattern in [GRID, PANELS, TREAD, RIBS, MASONRY, MOLTEN, DAPPLE] {
        let metres = |pixel| (pixel as f32 + 0.5) * pattern.metres / PIXELS as f32;
        let image = RgbImage::from_fn(PIXELS, PIXELS, |x, y| {
            let colour = (pattern.colour)(metres(x), metres(y));
            Rgb(colour.map(|channel| (channel * 255.0).round() as u8).into())
        });
        data.save_texture(&pattern.asset(), image)?;
        // The default, 16, takes a software renderer a third longer over each frame.
        data.write(
            &format!("{}.options", pattern.asset()),
            b"(anisotropy: 1.0)\n",
        )?;
    }
    Ok(())
}

/// The distance to the nearest multiple of `every`.
fn to_line(at: f32, every: f32) -> f32 {
    (at - (at / every).round() * every).abs()
}

/// 1 on lines that lie `every` metres apart, and 0 between them.
fn line(at: f32, every: f32, half_width: f32) -> f32 {
    ease(half_width * 1.5, half_width * 0.5, to_line(at, every))
}
