//! What differs between Red's half of a map and Blue's, which is the same turned half round.

use fyrox_muster::scripts::{PlayerStart, StartTeam};

use crate::kit::paint::{BLUE, BLUE_GLOW, Paint, RED, RED_GLOW};

pub struct Side {
    pub name: &'static str,
    /// The long wall that belongs to its half.
    pub compass: &'static str,
    pub degrees: f32,
    pub start: PlayerStart,
    pub paint: &'static Paint,
    pub glow: &'static Paint,
    pub light: u32,
}

impl Side {
    /// Red, in the west, and Blue.
    pub fn both() -> [Self; 2] {
        let red = Self {
            name: "Red",
            compass: "South",
            degrees: 0.0,
            start: team_start(StartTeam::Red),
            paint: RED,
            glow: RED_GLOW,
            light: 0xff_90_78,
        };
        let blue = Self {
            name: "Blue",
            compass: "North",
            degrees: 180.0,
            start: team_start(StartTeam::Blue),
            paint: BLUE,
            glow: BLUE_GLOW,
            light: 0x80_b0_ff,
        };
        [red, blue]
    }
}

fn team_start(team: StartTeam) -> PlayerStart {
    let mut script = PlayerStart::default();
    script.team = team.into();
    script
}
