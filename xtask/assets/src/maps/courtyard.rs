//! Courtyard: a fountain inside a ring of arcades, with a terrace on top of them.
//!
//! The tables give the south side, and the others are the same, turned. Two corners have stairs to
//! the terrace, at 4 m, and two a tower with crates to climb.

use fyrox_muster::scripts::{PlayerStart, StartTeam};

use super::{
    draft::{Daylight, Draft},
    game_mode,
    piece::Towards,
};
use crate::{
    Outcome,
    data_folder::DataFolder,
    kit::{paint::*, shape::Shape, sky},
};

const DESCRIPTION: &str =
    "A fountain inside a ring of arcades, with a terrace on top. Close quarters for up to eight.";

const DAYLIGHT: Daylight = Daylight {
    sky: sky::CLEAR,
    ambient: 0xb0_a8_ac,
    sun: 0xff_ec_d0,
    sun_intensity: 2.0,
    sun_at: [-0.6, 1.0, -0.45],
};

/// Writes `maps/courtyard.rgs`.
pub fn write(data: &DataFolder) -> Outcome {
    let mut map = Draft::new(data, game_mode::arena(data, "slayer", 3, 8)?)?;
    fountain(&mut map);
    map.zone("Fountain Court", "hill control", [0.0; 3], &[10.0])?;
    map.ball([0.0, 0.0, -4.6])?;
    // The towers differ in height so that players can tell where they are.
    let sides = [
        ("South", 0.0, None),
        ("West", 90.0, Some((15.0, StartTeam::Red))),
        ("North", 180.0, None),
        ("East", 270.0, Some((9.0, StartTeam::Blue))),
    ];
    for (side, degrees, keep) in sides {
        map.turn(degrees);
        arcade(&mut map, side);
        terrace(&mut map, side);
        garden(&mut map, side);
        if let Some((height, team)) = keep {
            tower(&mut map, side, height);
            map.flag(team, [-14.3, 0.0, -14.3])?;
            let name = format!("{side} Arcade");
            map.zone(&name, "hill", [0.5, 0.0, -14.3], &[7.0, 3.0])?;
            map.pickup(side, "marksman", [-14.0, 4.0, -14.0])?;
            map.pickup(side, "health", [7.0, 0.0, -7.0])?;
        } else {
            stairs(&mut map, side);
            let name = format!("{side} Terrace");
            map.zone(&name, "hill control", [-3.0, 4.0, -14.2], &[7.0, 3.2])?;
            map.pickup(side, "shotgun", [-14.3, 0.0, -14.3])?;
        }
    }
    map.save(data, ["Courtyard", DESCRIPTION], &DAYLIGHT)
}

#[rustfmt::skip]
fn fountain(map: &mut Draft) {
    map.group("Court");
    map.block("paving", PAVING, -17.0..17.0, -1.0..0.0, -17.0..17.0);
    map.column("mosaic", TERRACOTTA, [0.0, 0.0], 4.2, 0.0..0.02).decoration();
    map.group("Fountain");
    map.column("basin",       LIMESTONE, [0.0, 0.0], 3.2,  0.0..0.45);
    map.column("basin water", WATER,     [0.0, 0.0], 2.8,  0.45..0.47).decoration();
    map.column("pedestal",    LIMESTONE, [0.0, 0.0], 0.9,  0.45..2.5);
    map.column("bowl",        LIMESTONE, [0.0, 0.0], 1.7,  2.5..2.85);
    map.column("bowl water",  WATER,     [0.0, 0.0], 1.5,  2.85..2.87).decoration();
    map.column("stem",        LIMESTONE, [0.0, 0.0], 0.35, 2.85..3.9);
    map.column("cup",         LIMESTONE, [0.0, 0.0], 0.8,  3.9..4.15);
    map.column("jet",         WATER,     [0.0, 0.0], 0.22, 4.15..5.3).shaped(Shape::Cone).decoration();
}

#[rustfmt::skip]
fn arcade(map: &mut Draft, side: &str) {
    let anyone = &PlayerStart::default();
    map.group(&format!("{side} arcade"));
    map.block("outer wall", SANDSTONE, -17.0..16.0, 0.0..7.5, -17.0..-16.0);
    map.block("long wall",  PLASTER,   -12.6..-4.0, 0.0..3.6, -12.6..-12.0);
    map.block("short wall", PLASTER,     8.0..12.0, 0.0..3.6, -12.6..-12.0);
    map.block("buttress",   SANDSTONE,  -4.8..-4.0, 0.0..3.6, -16.0..-14.4);
    map.block("crate",      CRATE,       5.0..6.4,  0.0..1.1, -16.0..-14.6);
    map.block("door",       SHUTTER,     1.0..3.0,  0.0..2.7, -16.0..-15.95).decoration();
    map.block("lantern",    LAMP,      -13.2..-12.9, 2.4..2.85, -16.0..-15.8).decoration();
    for (number, x) in [(1, -4.0), (2, 0.0), (3, 4.0)] {
        map.block(&format!("arch {number}"), SANDSTONE, x..x + 4.0, 0.0..3.6, -12.6..-12.0).shaped(Shape::Arch).towards(Towards::East);
    }
    map.light("light", 0xff_c0_78, 1.5, 5.0, [-13.4, 2.2, -14.6]);
    map.start("nook",   anyone, [-6.2, 0.0, -15.0], [-15.0, -13.5]);
    map.start("corner", anyone, [10.5, 0.0, -14.6], [  2.0, -12.5]);
}

#[rustfmt::skip]
fn terrace(map: &mut Draft, side: &str) {
    map.group(&format!("{side} terrace"));
    map.block("floor",    LIMESTONE,  -16.0..12.0, 3.6..4.0, -16.0..-12.0);
    map.block("parapet",  SANDSTONE,   -4.0..4.0,  4.0..4.9, -12.4..-12.0);
    map.block("screen",   PLASTER,      7.0..12.0, 4.0..6.5, -12.6..-12.0);
    map.block("chimney",  PLASTER,      1.0..2.4,  4.0..8.8, -16.0..-14.4);
    map.block("eaves",    TERRACOTTA, -17.4..15.4, 7.5..8.4, -17.4..-15.4).shaped(Shape::Ramp).towards(Towards::South);
    for (number, x) in [(1, -9.0), (2, -4.0), (3, 5.0)] {
        map.block(&format!("window {number}"), SHUTTER, x..x + 1.3, 5.0..6.8, -16.0..-15.95).decoration();
    }
    map.start("behind screen", &PlayerStart::default(), [10.0, 4.0, -14.5], [2.0, -12.5]);
}

#[rustfmt::skip]
fn garden(map: &mut Draft, side: &str) {
    map.group(&format!("{side} garden"));
    map.block("planter", LIMESTONE, -1.0..4.0, 0.0..0.6, -7.6..-6.4);
    map.block("hedge",   LEAVES,    -0.95..2.8, 0.6..2.2, -7.55..-6.45);
    map.column("cypress", LEAVES, [3.35, -7.0], 0.65, 0.6..5.6).shaped(Shape::Cone);
    map.start("behind hedge", &PlayerStart::default(), [1.5, 0.0, -8.7], [-5.0, -7.0]);
}

#[rustfmt::skip]
fn stairs(map: &mut Draft, side: &str) {
    map.group(&format!("{side} stairs"));
    map.block("flight",  LIMESTONE, -10.0..-4.0,  0.0..4.0, -12.0..-9.5).shaped(Shape::Stairs).towards(Towards::West);
    map.block("landing", SANDSTONE, -12.0..-10.0, 0.0..4.0, -12.0..-9.5);
}

#[rustfmt::skip]
fn tower(map: &mut Draft, side: &str, top: f32) {
    map.group(&format!("{side} tower"));
    map.block("shaft",        PLASTER,    -12.0..-7.5, 0.0..top,             -12.0..-7.5);
    map.block("cornice",      LIMESTONE,  -12.2..-7.3, top..top + 0.4,       -12.2..-7.3);
    map.block("roof",         TERRACOTTA, -12.5..-7.0, top + 0.4..top + 2.8, -12.5..-7.0).shaped(Shape::Pyramid);
    map.block("front window", SHUTTER,    -10.5..-9.0, top - 3.0..top - 0.8, -12.05..-7.45).decoration();
    map.block("side window",  SHUTTER,    -12.05..-7.45, top - 3.0..top - 0.8, -10.5..-9.0).decoration();
    map.block("high crate",   CRATE,       -7.5..-5.7, 0.0..3.0, -12.0..-10.5);
    map.block("mid crate",    CRATE,       -7.5..-5.8, 0.0..2.0, -10.5..-9.0);
    map.block("low crate",    CRATE,       -7.5..-5.9, 0.0..1.0,  -9.0..-7.5);
}
