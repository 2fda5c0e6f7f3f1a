//! Outpost: two bunkers and a radar station in the snow, with a canal between them and a road round it.
//!
//! The tables give Red's half, in the west; Blue's is the same, turned half round. What only one side
//! has belongs to a game type in which Red attacks. The roofs are at 4 m.

mod bunker;
mod grounds;
mod modes;
mod station;

use fyrox_muster::scripts::{PlayerStart, StartTeam};

use super::{
    draft::{Daylight, Draft},
    foundry::team_start,
    game_mode,
};
use crate::{
    Outcome,
    data_folder::DataFolder,
    kit::{paint::*, sky},
};

const DESCRIPTION: &str = "Two bunkers and a radar station in the snow, with gates, ladders and a canal. Plays every game type.";

const DAYLIGHT: Daylight = Daylight {
    sky: sky::ALPINE,
    ambient: 0x9c_a8_c0,
    sun: 0xff_e4_c4,
    sun_intensity: 1.9,
    sun_at: [0.45, 0.8, -0.7],
};

/// What differs between the two halves.
struct Side {
    name: &'static str,
    /// The bridge that its hangar is beside.
    compass: &'static str,
    degrees: f32,
    start: PlayerStart,
    paint: &'static Paint,
    glow: &'static Paint,
    light: u32,
}

/// Writes `maps/outpost.rgs`.
pub fn write(data: &DataFolder) -> Outcome {
    let mut map = Draft::new(data, game_mode::arena(data, "payload", 7, 16)?)?;
    let red = Side {
        name: "Red",
        compass: "South",
        degrees: 0.0,
        start: team_start(StartTeam::Red),
        paint: RED,
        glow: RED_GLOW,
        light: 0xff_90_78,
    };
    let blue = Side {
        name: "Blue",
        compass: "North",
        degrees: 180.0,
        start: team_start(StartTeam::Blue),
        paint: BLUE,
        glow: BLUE_GLOW,
        light: 0x80_b0_ff,
    };
    let vault = station::middle(&mut map)?;
    for side in [red, blue] {
        map.turn(side.degrees);
        grounds::lay_out(&mut map, &side);
        bunker::lay_out(&mut map, &side);
        station::half(&mut map, &side, vault);
        modes::for_each_side(&mut map, &side)?;
    }
    map.turn(0.0);
    modes::one_sided(&mut map)?;
    map.save(data, ["Outpost", DESCRIPTION], &DAYLIGHT)
}
