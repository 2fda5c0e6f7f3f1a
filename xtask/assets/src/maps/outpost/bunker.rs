//! A team's bunker: a gate that buttons open, side doors that open by themselves, and a cable car from its roof.

use fyrox::{core::pool::Handle, scene::node::Node};
use fyrox_muster::scripts::{Button, Door, Ladder, Mover, Repeat, Wire};

use super::Side;
use crate::{
    kit::{paint::*, shape::Shape},
    maps::{draft::Draft, piece::Towards},
};

pub(super) fn lay_out(map: &mut Draft, side: &Side) {
    for part in [room, doors, roof, cable_car] {
        part(map, side);
    }
}

#[rustfmt::skip]
fn room(map: &mut Draft, side: &Side) {
    map.group(&format!("{} bunker", side.name));
    map.block("front left",  CONCRETE,   -27.6..-27.0, 0.0..3.6, -7.0..-2.0);
    map.block("front right", CONCRETE,   -27.6..-27.0, 0.0..3.6,  2.0..7.0);
    map.block("lintel",      side.paint, -27.7..-26.9, 3.0..3.6, -2.0..2.0);
    map.block("left jamb",   HAZARD,     -27.65..-26.95, 0.0..3.0, -2.3..-1.98).decoration();
    map.block("right jamb",  HAZARD,     -27.65..-26.95, 0.0..3.0,  1.98..2.3).decoration();
    map.block("gate lamp",   side.glow,  -26.9..-26.85, 3.2..3.4, -1.7..1.7).decoration();
    for (wall, z) in [("left", -7.0), ("right", 6.4)] {
        map.block(&format!("{wall} back wall"),  CONCRETE,   -38.0..-33.0, 0.0..3.6, z..z + 0.6);
        map.block(&format!("{wall} front wall"), CONCRETE,   -30.6..-27.6, 0.0..3.6, z..z + 0.6);
        map.block(&format!("{wall} lintel"),     side.paint, -33.0..-30.6, 2.8..3.6, z..z + 0.6);
    }
    map.block("floor",  FLOOR,      -38.0..-27.0,  0.0..0.02, -7.0..7.0).decoration();
    map.block("banner", side.paint, -38.0..-37.95, 0.0..3.6,  -2.0..2.0).decoration();
    map.column("ceiling lamp", side.glow, [-34.5, 0.0], 1.0,  3.5..3.6).decoration();
    map.column("pad rim",      side.glow, [-34.5, 0.0], 1.7,  0.0..0.03).decoration();
    map.column("pad",          STEEL,     [-34.5, 0.0], 1.55, 0.0..0.04).decoration();
    map.light("light", side.light, 1.8, 8.0, [-33.0, 2.4, 0.0]);
    map.start("left",  &side.start, [-36.5, 0.0, -4.5], [-27.0, 0.0]);
    map.start("right", &side.start, [-36.5, 0.0,  4.5], [-27.0, 0.0]);
}

#[rustfmt::skip]
fn doors(map: &mut Draft, side: &Side) {
    map.group(&format!("{} doors", side.name));
    let gate = map.moving("gate", ([-27.3, 0.0, 0.0], 0.0), |map| {
        map.block("gate leaf",   DECK,       -27.45..-27.15, 0.0..3.0, -2.0..2.0);
        map.block("gate stripe", side.paint, -27.47..-27.13, 1.2..1.8, -2.0..2.0).decoration();
    });
    let sunk = map.mark("gate open", [-27.3, -3.02, 0.0], 0.0);
    map.script(gate, |door: &mut Door| {
        (*door.target, *door.speed, *door.close_after) = (sunk, 4.0, 6.0);
        *door.tags = format!("gate {}_gate", side.name.to_lowercase());
    });
    for (name, x) in [("outer button", -26.94), ("inner button", -27.66)] {
        button(map, name, [x, 1.3, -3.0], |button| {
            *button.label = "Open the gate".into();
            *button.wires = vec![Wire::new("uses", "open", gate)];
        });
    }
    for (name, z) in [("left", -6.7), ("right", 6.7)] {
        let door = map.moving(&format!("{name} door"), ([-31.8, 0.0, z], 0.0), |map| {
            map.block(&format!("{name} leaf"), STEEL,     -33.0..-30.6, 0.0..2.8, z - 0.12..z + 0.12);
            map.block(&format!("{name} slit"), side.glow, -31.0..-30.9, 0.6..2.2, z - 0.14..z + 0.14).decoration();
        });
        let aside = map.mark(&format!("{name} door open"), [-34.2, 0.0, z], 0.0);
        map.script(door, |door: &mut Door| (*door.target, *door.speed) = (aside, 6.0));
    }
}

/// Adds a panel with a green light, on a wall that runs north and south.
#[rustfmt::skip]
pub(super) fn button(map: &mut Draft, name: &str, [x, y, z]: [f32; 3], change: impl FnOnce(&mut Button)) -> Handle<Node> {
    let node = map.fitting(name, [x, y, z], |map| {
        map.block(&format!("{name} panel"), MACHINE,    x - 0.06..x + 0.06, y - 0.3..y + 0.3,   z - 0.24..z + 0.24).decoration();
        map.block(&format!("{name} light"), GREEN_GLOW, x - 0.09..x + 0.09, y - 0.11..y + 0.11, z - 0.11..z + 0.11).decoration();
    });
    map.script(node, change);
    node
}

/// Adds a ladder from the ground to the roofs, against a wall that runs north and south.
#[rustfmt::skip]
pub(super) fn ladder(map: &mut Draft, name: &str, x: std::ops::Range<f32>, z: f32) {
    for (rail, z) in [("left", z - 0.45), ("right", z + 0.37)] {
        map.block(&format!("{name} {rail} rail"), MACHINE, x.clone(), 0.0..4.6, z..z + 0.08).decoration();
    }
    for rung in 1..10_u8 {
        let y = 0.42 * f32::from(rung);
        map.block(&format!("{name} rung {rung}"), STEEL, x.start + 0.03..x.end - 0.03, y..y + 0.06, z - 0.37..z + 0.37).decoration();
    }
    map.volume(name, Ladder::default(), x, 0.0..4.0, z - 0.45..z + 0.45);
}

#[rustfmt::skip]
fn roof(map: &mut Draft, side: &Side) {
    map.group(&format!("{} roof", side.name));
    map.block("deck",          DECK,       -38.0..-27.0, 3.6..4.0, -7.0..7.0);
    map.block("stairs",        STEPS,      -38.0..-35.0, 0.0..4.0,  7.0..15.0).shaped(Shape::Stairs).towards(Towards::South);
    map.block("back wall",     CONCRETE,   -38.0..-37.6, 4.0..7.0, -7.0..7.0);
    map.block("beacon",        side.glow,  -37.6..-37.55, 6.2..6.5, -5.0..5.0).decoration();
    map.block("front parapet", side.paint, -27.4..-27.0, 4.0..5.0, -4.4..3.0);
    map.block("left parapet",  side.paint, -37.6..-27.0, 4.0..5.0, -7.0..-6.6);
    map.block("right parapet", side.paint, -35.0..-27.0, 4.0..5.0,  6.6..7.0);
    map.block("radio shack",   OLIVE,      -33.5..-31.5, 4.0..6.6, -3.5..3.5);
    map.block("shack roof",    SNOW,       -33.7..-31.3, 6.6..6.8, -3.7..3.7).decoration();
    map.column("aerial",       STEEL, [-32.5, -2.5], 0.08, 6.6..13.0).decoration();
    map.block("pennant",       side.paint, -32.52..-32.48, 11.2..12.8, -2.5..0.2).decoration();
    ladder(map, "ladder", -27.0..-26.85, -5.5);
    map.start("left",  &side.start, [-35.5, 4.0, -2.4], [-35.5, 8.0]);
    map.start("right", &side.start, [-36.2, 4.0,  2.0], [-36.5, 12.0]);
}

/// It shuttles between the bunker's roof and the station's.
#[rustfmt::skip]
fn cable_car(map: &mut Draft, side: &Side) {
    map.group(&format!("{} cable car", side.name));
    map.block("cable",     STEEL, -28.0..-5.0,  7.5..7.7, 4.5..4.7).decoration();
    map.block("home post", STEEL, -28.4..-28.0, 4.0..7.9, 6.2..6.6);
    map.block("home arm",  STEEL, -28.4..-28.0, 7.5..7.9, 4.4..6.2).decoration();
    let car = map.moving("car", ([-25.5, 4.0, 4.6], 0.0), |map| {
        map.block("deck",         CATWALK,    -27.0..-24.0, 3.75..4.0, 3.2..6.0);
        map.block("left screen",  side.paint, -26.6..-24.4, 4.0..5.0,  3.2..3.35);
        map.block("right screen", side.paint, -26.6..-24.4, 4.0..5.0,  5.85..6.0);
        map.block("left hanger",  STEEL,      -25.56..-25.44, 5.0..7.2, 3.22..3.34).decoration();
        map.block("right hanger", STEEL,      -25.56..-25.44, 5.0..7.2, 5.86..5.98).decoration();
        map.block("yoke",         STEEL,      -25.6..-25.4, 7.1..7.3,  3.2..6.0).decoration();
        map.block("trolley",      MACHINE,    -26.1..-24.9, 7.3..7.9,  4.4..4.8).decoration();
    });
    let far = map.mark("station stop", [-7.5, 4.0, 4.6], 0.0);
    map.script(car, |mover: &mut Mover| {
        (*mover.path, *mover.repeat, *mover.starts_moving) = (vec![far], Repeat::Shuttle, true);
        (*mover.speed, *mover.wait) = (5.0, 3.0);
    });
}
