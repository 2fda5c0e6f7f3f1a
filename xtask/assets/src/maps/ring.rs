//! Ring: Sumo's round platform in the void.

use fyrox_muster::scripts::PlayerStart;

use super::{
    draft::{Daylight, Draft},
    game_mode,
};
use crate::{
    Outcome,
    data_folder::DataFolder,
    kit::{paint::*, shape::Shape, sky},
};

const DESCRIPTION: &str =
    "A round platform in the void, with nothing to hide behind and a long way down.";

const DAYLIGHT: Daylight = Daylight {
    sky: sky::VOID,
    ambient: 0x80_80_a0,
    sun: 0xff_f0_dc,
    sun_intensity: 2.0,
    sun_at: [0.4, 1.0, -0.3],
};

const COMPASS: [&str; 8] = [
    "north",
    "north-east",
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
];

/// Writes `maps/ring.rgs`.
#[rustfmt::skip]
pub fn write(data: &DataFolder) -> Outcome {
    let mut map = Draft::new(data, game_mode::sumo(data)?)?;
    map.group("Ring");
    map.column("platform", CLAY,      [0.0, 0.0], 7.0,  -0.6..0.0);
    map.column("centre",   CIRCLE,    [0.0, 0.0], 2.0,   0.0..0.01).decoration();
    map.column("halo",     BLUE_GLOW, [0.0, 0.0], 7.08, -0.4..-0.25).decoration();
    map.column("keel",     STEEL,     [0.0, 0.0], 6.6,  -5.0..-0.6).shaped(Shape::Cone).upside_down().decoration();
    for (point, degrees) in COMPASS.into_iter().zip((0..360_u16).step_by(45)) {
        map.turn(degrees.into());
        map.start(point, &PlayerStart::default(), [0.0, 0.0, 4.5], [0.0, 0.0]);
        map.column(&format!("{point} mark"), CIRCLE, [0.0, 4.5], 0.4, 0.0..0.01).decoration();
    }
    map.save(data, ["Ring", DESCRIPTION], &DAYLIGHT)
}
