//! Outpost's open ground: the road, the canal, the hangar, the fuel depot and what lies beyond the walls.

use fyrox_muster::{
    map::CollisionLayer,
    scripts::{PlayerStart, Water},
};

use super::Side;
use crate::{
    kit::{paint::*, shape::Shape},
    maps::{draft::Draft, piece::Towards},
};

pub(super) fn lay_out(map: &mut Draft, side: &Side) {
    for part in [ground, canal, hangar, depot, yard, mountains] {
        part(map, side);
    }
}

#[rustfmt::skip]
fn ground(map: &mut Draft, side: &Side) {
    map.group(&format!("{} ground", side.name));
    map.block("snow",        SNOW,       -38.0..-3.0,  -3.0..0.0,  -26.0..26.0);
    map.block("west road",   ASPHALT,    -16.0..-10.0,  0.0..0.02, -17.0..17.0).decoration();
    map.block("south road",  ASPHALT,    -10.0..10.0,   0.0..0.02, -17.0..-11.0).decoration();
    map.block("drive",       ASPHALT,    -27.0..-16.0,  0.0..0.02,  -2.5..2.5).decoration();
    map.block("apron",       ASPHALT,    -35.0..-16.0,  0.0..0.02, -17.0..-11.0).decoration();
    map.block("end wall",    GRANITE,    -39.0..-38.0, -3.0..4.4,  -27.0..27.0);
    map.block("long wall",   GRANITE,    -38.0..38.0,  -3.0..4.4,  -27.0..-26.0);
    map.block("end coping",  SNOW,       -39.2..-37.9,  4.4..4.7,  -27.2..27.2).decoration();
    map.block("long coping", SNOW,       -37.9..37.9,   4.4..4.7,  -27.2..-25.9).decoration();
    map.block("left band",   side.paint, -38.0..-6.0,   3.3..3.9,  -26.0..-25.95).decoration();
    map.block("right band",  side.paint, -38.0..-6.0,   3.3..3.9,   25.95..26.0).decoration();
    map.block("end clip",    GRANITE,    -39.0..-38.0,  4.4..20.0, -27.0..27.0).clip();
    map.block("long clip",   GRANITE,    -38.0..38.0,   4.4..20.0, -27.0..-26.0).clip();
}

/// The water is just deep enough to swim in, so that what sinks can be picked up.
#[rustfmt::skip]
fn canal(map: &mut Draft, side: &Side) {
    map.group(&format!("{} canal", side.compass));
    map.block("bed",           GRANITE,   -3.0..3.0, -3.0..-1.7,   -26.0..-8.0);
    map.block("surface",       MELTWATER, -3.0..3.0, -0.35..-0.3,  -26.0..-8.0).decoration();
    map.block("bridge",        GRANITE,   -3.0..3.0, -1.7..0.0,    -17.6..-11.0);
    map.block("parapet",       GRANITE,   -3.0..3.0,  0.0..1.1,    -17.6..-17.0);
    map.block("left quay",     GRANITE,   -3.6..-2.98, -1.7..0.03, -26.0..-17.6).decoration();
    map.block("right quay",    GRANITE,    2.98..3.6, -1.7..0.03,  -26.0..-17.6).decoration();
    map.block("sluice",        STEEL,     -2.6..2.6, -1.7..2.6,    -26.0..-25.8);
    map.block("sluice beam",   HAZARD,    -3.2..3.2,  2.6..3.1,    -26.0..-25.7).decoration();
    map.volume("outer water", Water::default(), -3.0..3.0, -1.7..-0.3, -26.0..-17.6);
    map.volume("inner water", Water::default(), -3.0..3.0, -1.7..-0.3, -11.0..-8.0);
    map.block("pump house",    CONCRETE,  -11.0..-6.0, 0.0..3.0,   -23.0..-19.0);
    map.block("pump roof",     SNOW,      -11.2..-5.8, 3.0..3.25,  -23.2..-18.8);
    map.block("pump door",     SHUTTER,    -9.4..-7.6, 0.0..2.4,   -19.0..-18.95).decoration();
    map.block("pump lamp",     LAMP,       -9.0..-8.0, 2.55..2.7,  -19.0..-18.9).decoration();
    map.start("behind pumps", &PlayerStart::default(), [-8.5, 0.0, -24.5], [6.0, -22.0]);
    map.start("by the pines", &PlayerStart::default(), [12.5, 0.0, -24.3], [0.0, -23.0]);
    for (number, at, height) in [(1, [8.0, -20.5], 7.0), (2, [13.5, -20.0], 8.5), (3, [16.5, -24.0], 6.0)] {
        pine(map, number, at, height);
    }
}

/// Its low branches hide a player, and stop nothing.
#[rustfmt::skip]
fn pine(map: &mut Draft, number: u8, at: [f32; 2], height: f32) {
    let (radius, name) = (height / 4.0, |part| format!("pine {number} {part}"));
    map.column(&name("trunk"),  CRATE, at, 0.25, 0.0..0.5 * height);
    map.column(&name("skirt"),  PINE, at, radius,        0.9..0.6 * height).shaped(Shape::Cone).blocking(&[CollisionLayer::Sight]);
    map.column(&name("middle"), PINE, at, 0.72 * radius, 0.38 * height..0.82 * height).shaped(Shape::Cone).blocking(&[CollisionLayer::Sight]);
    map.column(&name("top"),    SNOW, at, 0.4 * radius,  0.68 * height..height).shaped(Shape::Cone).blocking(&[CollisionLayer::Sight]);
}

#[rustfmt::skip]
fn hangar(map: &mut Draft, side: &Side) {
    map.group(&format!("{} hangar", side.name));
    map.block("front wall", OLIVE,      -32.0..-24.0, 0.0..4.0,  -18.5..-18.0);
    map.block("end wall",   OLIVE,      -21.0..-20.5, 0.0..4.0,  -23.0..-18.0);
    map.block("post",       STEEL,      -36.0..-35.4, 0.0..4.0,  -18.6..-18.0);
    map.block("roof",       SNOW,       -38.0..-20.2, 4.0..6.4,  -26.0..-17.6).shaped(Shape::Ramp).towards(Towards::South);
    map.block("roof clip",  SNOW,       -38.0..-20.2, 4.4..20.0, -26.0..-17.6).clip();
    map.block("fascia",     side.paint, -38.0..-20.2, 3.5..4.1,  -17.9..-17.55).decoration();
    map.block("floor",      FLOOR,      -38.0..-20.5, 0.0..0.02, -26.0..-17.0).decoration();
    map.block("stores",     CRATE,      -29.0..-27.0, 0.0..2.0,  -26.0..-23.5);
    map.block("bench",      MACHINE,    -31.0..-28.0, 0.0..1.1,  -19.5..-18.5);
    map.block("lamp",       LAMP,       -34.0..-24.0, 2.9..3.05, -26.0..-25.9).decoration();
    map.light("light", 0xff_c8_88, 1.6, 8.0, [-29.0, 2.6, -22.0]);
    map.start("back",  &side.start, [-35.5, 0.0, -23.5], [-33.5, -14.0]);
    map.start("front", &side.start, [-24.5, 0.0, -24.0], [-22.0, -16.0]);
}

#[rustfmt::skip]
fn depot(map: &mut Draft, side: &Side) {
    map.group(&format!("{} depot", side.name));
    for (number, at) in [(1, [-29.5, 13.0]), (2, [-29.5, 19.5])] {
        map.column(&format!("tank {number}"),      ENAMEL,     at, 2.3,  0.0..6.6);
        map.column(&format!("tank {number} cap"),  SNOW,       at, 2.3,  6.6..7.5).shaped(Shape::Cone);
        map.column(&format!("tank {number} band"), side.paint, at, 2.33, 4.4..5.4).decoration();
        map.column(&format!("tank {number} foot"), HAZARD,     at, 2.33, 0.0..0.5).decoration();
    }
    map.block("pipe",      STEEL,   -29.8..-29.2, 3.0..3.6, 15.0..17.5);
    map.column("pad rim",  MACHINE, [-21.5, 20.5], 4.2, 0.0..0.02).decoration();
    map.column("pad",      ASPHALT, [-21.5, 20.5], 3.9, 0.0..0.03).decoration();
    map.block("pad left",  ENAMEL,  -22.9..-22.4, 0.0..0.04, 18.8..22.2).decoration();
    map.block("pad right", ENAMEL,  -20.6..-20.1, 0.0..0.04, 18.8..22.2).decoration();
    map.block("pad bar",   ENAMEL,  -22.4..-20.6, 0.0..0.04, 20.25..20.75).decoration();
    map.block("container", CONTAINER, -24.0..-18.0, 0.0..2.6, 11.5..14.0);
    map.block("drums",     OLIVE,   -25.5..-24.0, 0.0..1.1, 12.5..14.0);
    map.start("corner",       &side.start, [-35.5, 0.0, 23.5], [-26.0, 24.0]);
    map.start("behind tanks", &side.start, [-33.6, 0.0, 18.5], [-33.2,  8.0]);
}

#[rustfmt::skip]
fn yard(map: &mut Draft, side: &Side) {
    let anyone = &PlayerStart::default();
    map.group(&format!("{} yard", side.name));
    map.block("blast wall", CONCRETE,   -18.2..-17.4, 0.0..2.8,  -2.6..2.6);
    map.block("blast band", side.paint, -18.23..-17.37, 1.8..2.4, -2.63..2.63).decoration();
    map.block("container",  OLIVE,      -23.0..-17.0, 0.0..2.6, -10.0..-7.5);
    map.block("high crate", CRATE,      -24.8..-23.0, 0.0..2.0, -10.0..-8.2);
    map.block("barrier",    CONCRETE,   -21.0..-18.0, 0.0..1.1,   7.5..8.2);
    map.block("kerb crate", CRATE,       -9.6..-8.1,  0.0..1.1,   8.6..10.1);
    map.block("generator",  MACHINE,     -9.6..-8.0,  0.0..2.2, -10.6..-8.4);
    map.block("road block", CONCRETE,   -17.0..-13.5, 0.0..1.1, -19.0..-18.3);
    map.column("mast",      STEEL,  [-16.8, 10.5], 0.14, 0.0..7.0);
    map.block("floodlight", LAMP,   -17.0..-16.0, 7.0..7.25, 10.2..10.8).decoration();
    map.start("behind container", anyone, [-20.5, 0.0, -6.3], [-12.0, -4.0]);
    map.start("by the pad",       anyone, [-17.0, 0.0, 15.5], [ -8.0, 14.0]);
}

#[rustfmt::skip]
fn mountains(map: &mut Draft, side: &Side) {
    map.group(&format!("{} mountains", side.name));
    let peaks = [
        ([-92.0, -8.0], 44.0, 50.0), ([-76.0, 48.0], 34.0, 34.0), ([-66.0, -62.0], 32.0, 38.0),
        ([-16.0, -78.0], 38.0, 42.0), ([34.0, -70.0], 30.0, 27.0),
    ];
    for (number, (at, radius, height)) in (1..).zip(peaks) {
        map.column(&format!("peak {number}"),      CRAG, at, radius,        -3.0..height).shaped(Shape::Pyramid).backdrop();
        map.column(&format!("peak {number} snow"), SNOW, at, 0.46 * radius, 0.55 * height..height + 0.6).shaped(Shape::Pyramid).backdrop();
    }
    let pines = [[-44.0, -20.0], [-45.0, 17.0], [-30.0, -32.0], [-16.0, -31.0], [-11.0, -34.0], [9.0, -32.0], [24.0, -31.0], [31.0, -34.0]];
    for (number, at) in (1_u8..).zip(pines) {
        let height = 10.0 + 1.5 * f32::from(number % 3);
        map.column(&format!("pine {number}"),     PINE, at, 3.4, 0.0..height).shaped(Shape::Cone).backdrop();
        map.column(&format!("pine {number} top"), SNOW, at, 1.1, 0.72 * height..height + 0.3).shaped(Shape::Cone).backdrop();
    }
}
