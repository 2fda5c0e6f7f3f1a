//! Outpost: two bunkers and a radar station in the snow, with a canal between them and a road round it.
//!
//! The tables give Red's half, in the west; Blue's is the same, turned half round. What only one side
//! has belongs to a game type in which Red attacks. The roofs are at 4 m.

mod bunker;
mod grounds;
mod horde;
mod modes;
mod motor_pool;
mod station;

use super::{
    draft::{Daylight, Draft},
    game_mode,
    side::Side,
};
use crate::{Outcome, data_folder::DataFolder, kit::sky};

const DESCRIPTION: &str = "Two bunkers and a radar station in the snow, with gates, ladders and a canal. Plays every game type.";

const DAYLIGHT: Daylight = Daylight {
    sky: sky::ALPINE,
    ambient: 0x9c_a8_c0,
    sun: 0xff_e4_c4,
    sun_intensity: 1.9,
    sun_at: [0.45, 0.8, -0.7],
};

/// Writes `maps/outpost.rgs`.
pub fn write(data: &DataFolder) -> Outcome {
    let mut map = Draft::new(data, game_mode::arena(data, "payload", 7, 16)?)?;
    let vault = station::middle(&mut map)?;
    for side in Side::both() {
        map.turn(side.degrees);
        grounds::lay_out(&mut map, &side);
        bunker::lay_out(&mut map, &side);
        station::half(&mut map, &side, vault);
        modes::for_each_side(&mut map, &side)?;
        motor_pool::lay_out(&mut map, &side)?;
    }
    map.turn(0.0);
    modes::one_sided(&mut map)?;
    horde::lay_out(&mut map, data)?;
    map.save(data, ["Outpost", DESCRIPTION], &DAYLIGHT)
}
