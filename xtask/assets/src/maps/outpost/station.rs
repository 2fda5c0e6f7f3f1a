//! The radar station in the middle. Its vault holds the rockets, behind doors that take a moment to open.
//!
//! Whoever goes for them trips an alarm, which a timer ends. Every third opening also opens both bunkers' gates.

use fyrox::{core::pool::Handle, scene::node::Node};
use fyrox_muster::scripts::{Counter, Door, Logic, Timer, Trigger, Wire};

use super::{
    Side,
    bunker::{button, ladder},
};
use crate::{
    Outcome,
    kit::{paint::*, shape::Shape},
    maps::{draft::Draft, piece::Towards},
};

/// What there is one of. It returns the counter of the vault's openings.
#[rustfmt::skip]
pub(super) fn middle(map: &mut Draft) -> Outcome<Handle<Node>> {
    map.group("Station");
    map.block("island",   GRANITE, -3.0..3.0, -3.0..0.0, -8.0..8.0);
    map.block("floor",    FLOOR,   -6.0..6.0, 0.0..0.02, -6.0..6.0).decoration();
    map.block("roof",     DECK,    -6.0..6.0, 3.6..4.0,  -6.0..6.0);
    map.block("platform", STEEL,   -3.2..3.2, 8.0..8.5,  -3.2..3.2);
    map.column("drum",    ENAMEL,  [0.0; 2], 2.2,  8.5..10.5);
    map.column("belt",    HAZARD,  [0.0; 2], 2.23, 9.6..10.1).decoration();
    map.column("spindle", STEEL,   [0.0; 2], 0.45, 10.5..12.0).decoration();
    map.column("dish",    ENAMEL,  [0.0; 2], 4.2,  11.4..13.2).shaped(Shape::Cone).upside_down().decoration();
    map.column("feed",    STEEL,   [0.0; 2], 0.12, 13.2..16.0).decoration();
    map.column("plinth",  HAZARD,  [0.0; 2], 1.1,  0.0..0.04).decoration();
    map.column("lamp",    LAMP,    [0.0; 2], 0.9,  3.5..3.6).decoration();
    map.light("light", 0xff_d8_a8, 1.5, 7.0, [0.0, 2.6, 0.0]);
    map.pickup("Vault", "rocket", [0.0; 3])?;
    map.zone("Radar Roof", "hill control", [0.0, 4.0, 0.0], &[6.4])?;
    map.ball([0.0, 4.0, 0.0])?;

    map.group("Vault");
    let alarm = map.fitting("alarm", [0.0, 8.0, 0.0], |map| {
        map.block("alarm band", RED_GLOW, -3.25..3.25, 8.1..8.4, -3.25..3.25).decoration();
        map.column("alarm lamp", RED_GLOW, [0.0; 2], 0.4, 16.0..16.8).decoration();
    });
    map.script(alarm, |logic: &mut Logic| *logic.enabled = false);
    let timer = map.mark("alarm timer", [0.0, 7.0, 0.0], 0.0);
    map.script(timer, |timer: &mut Timer| {
        (*timer.seconds, *timer.repeats, *timer.starts_running) = (8.0, false, false);
        *timer.wires = vec![Wire::new("rings", "disable", alarm)];
    });
    let mut tripwire = Trigger::default();
    *tripwire.tags = "vault".into();
    *tripwire.wires = vec![Wire::new("enters", "enable", alarm), Wire::new("enters", "reset", timer), Wire::new("enters", "start", timer)];
    map.volume("tripwire", tripwire, -2.0..2.0, 0.0..3.0, -2.0..2.0);

    let counter = map.mark("openings", [0.0, 2.0, 0.0], 0.0);
    map.script(counter, |counter: &mut Counter| {
        (*counter.goal, *counter.repeats) = (3, true);
        *counter.wires = vec![
            Wire::new("reaches", "open @gate", Handle::NONE),
            Wire::new("reaches", "message 'Power surge: the gates are open' everyone", Handle::NONE),
        ];
    });
    Ok(counter)
}

#[rustfmt::skip]
pub(super) fn half(map: &mut Draft, side: &Side, openings: Handle<Node>) {
    map.group(&format!("{} station", side.compass));
    map.block("long wall",  CONCRETE, -6.0..6.0,   0.0..3.6, -6.0..-5.5);
    map.block("left wall",  CONCRETE, -6.0..-5.5,  0.0..3.6, -5.5..-1.5);
    map.block("right wall", CONCRETE, -6.0..-5.5,  0.0..3.6,  1.5..5.5);
    map.block("lintel",     HAZARD,   -6.05..-5.45, 2.9..3.6, -1.5..1.5);
    map.block("console",    MACHINE,  -2.5..2.5,   0.0..1.1, -5.5..-4.5);
    map.block("screens",    BLUE_GLOW, -2.2..2.2,  1.5..2.6, -5.5..-5.45).decoration();
    map.block("stairs",     STEPS,    -6.0..2.0,   0.0..4.0, -8.0..-6.0).shaped(Shape::Stairs).towards(Towards::East);
    map.block("landing",    CONCRETE,  2.0..4.5,   0.0..4.0, -8.0..-6.0);
    map.block("long parapet",  STEEL, -6.0..1.0,   4.0..5.0, -6.0..-5.7);
    map.block("short parapet", STEEL, -6.0..-5.7,  4.0..5.0, -2.6..2.6);
    map.block("left leg",   STEEL,    -3.2..-2.6,  4.0..8.0, -3.2..-2.6);
    map.block("right leg",  STEEL,    -3.2..-2.6,  4.0..8.0,  2.6..3.2);
    map.block("cable arm",  STEEL,    -5.2..-2.8,  7.5..7.9,  2.8..4.8).decoration();
    ladder(map, "ladder", -6.15..-6.0, -4.2);

    let door = map.moving("door", ([-5.75, 0.0, 0.0], 0.0), |map| {
        map.block("door leaf",   DECK,    -5.9..-5.6,   0.0..2.9, -1.5..1.5);
        map.block("door stripe", MACHINE, -5.92..-5.58, 1.2..1.7, -1.5..1.5).decoration();
    });
    let aside = map.mark("door open", [-5.75, 0.0, 3.0], 0.0);
    map.script(door, |door: &mut Door| (*door.target, *door.speed, *door.close_after) = (aside, 3.0, 5.0));
    button(map, "outer button", [-6.06, 1.3, -2.3], |button| {
        (*button.label, *button.hold) = ("Unlock the vault".into(), 1.5);
        *button.wires = vec![Wire::new("uses", "open", door), Wire::new("uses", "count", openings)];
    });
    button(map, "inner button", [-5.44, 1.3, -2.3], |button| {
        *button.label = "Leave the vault".into();
        *button.wires = vec![Wire::new("uses", "open", door)];
    });
}
