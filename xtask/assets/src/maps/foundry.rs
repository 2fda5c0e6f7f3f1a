//! Foundry: two bases, and two storeys round a pit of molten metal.
//!
//! The tables give Red's half, in the west; Blue's is the same, turned half round. Each base's roof
//! leads along a gallery to the bridge and on to a ramp into the other team's yard. The upper storey
//! is at 4 m. Cover is either low enough to jump on or too high to reach from a parapet, which
//! keeps the walls' tops out of reach, and blocks either touch or leave room to pass.

use fyrox_muster::scripts::PlayerStart;

use super::{
    draft::{Daylight, Draft},
    game_mode,
    piece::Towards,
    side::Side,
};
use crate::{
    Outcome,
    data_folder::DataFolder,
    kit::{paint::*, shape::Shape, sky},
};

const DESCRIPTION: &str =
    "Two bases, and two storeys round a pit of molten metal. Built for teams of up to eight.";

const DAYLIGHT: Daylight = Daylight {
    sky: sky::SMOKY,
    ambient: 0xb0_b0_bc,
    sun: 0xff_e8_cc,
    sun_intensity: 2.4,
    sun_at: [0.25, 1.0, -0.55],
};

/// Writes `maps/foundry.rgs`.
pub fn write(data: &DataFolder) -> Outcome {
    let mut map = Draft::new(data, game_mode::arena(data, "team_slayer", 5, 16)?)?;
    pit(&mut map);
    middle(&mut map)?;
    for side in Side::both() {
        map.turn(side.degrees);
        for part in [hall, base, roof, yard, gallery, bridge, crane] {
            part(&mut map, &side);
        }
        fittings(&mut map, &side)?;
    }
    map.save(data, ["Foundry", DESCRIPTION], &DAYLIGHT)
}

/// The prizes that both teams are equally near, one above the other.
fn middle(map: &mut Draft) -> Outcome {
    map.zone("Bridge", "hill control", [0.0, 4.0, 0.0], &[4.8, 4.8])?;
    map.ball([0.0; 3])?;
    map.pickup("Bridge", "rocket", [0.0, 4.0, 0.0])
}

/// No start is in a zone or on a pickup.
#[rustfmt::skip]
fn fittings(map: &mut Draft, side: &Side) -> Outcome {
    let Side { name, compass, .. } = side;
    map.flag(*side.start.team, [-25.0, 0.04, 0.0])?;
    map.zone(&format!("{name} Gate"),      "control", [-16.5, 0.0,  -4.5], &[4.6])?;
    map.zone(&format!("{compass} Yard"),   "hill",    [ -6.2, 0.0, -10.8], &[6.4])?;
    map.zone(&format!("{compass} Tunnel"), "hill",    [ -0.5, 0.0, -17.7], &[6.0, 4.2])?;
    map.pickup(&format!("{compass} tunnel"),  "shotgun",  [-16.5, 0.0, -17.5])?;
    map.pickup(&format!("{compass} gallery"), "marksman", [-16.5, 4.0, -18.0])?;
    map.pickup(&format!("{compass} gallery"), "health",   [  6.0, 4.0, -17.8])?;
    map.pickup(&format!("{name} yard"),       "health",   [-12.0, 0.0,   0.0])?;
    map.pickup(&format!("{name} yard"),       "grenades", [-21.0, 0.0,  11.0])
}

#[rustfmt::skip]
fn pit(map: &mut Draft) {
    map.group("Pit");
    map.block("metal",    MOLTEN,  -7.0..7.0, -1.5..-1.1, -6.0..6.0).decoration();
    map.block("catwalk",  CATWALK, -7.0..7.0, -0.3..0.0,  -1.5..1.5);
    map.block("platform", CATWALK, -2.5..2.5,  3.6..4.0,  -2.5..2.5);
    map.kill_volume("kill volume", "molten metal", -7.0..7.0, -6.0..-1.0, -6.0..6.0);
    map.light("glow", 0xff_a8_40, 4.0, 12.0, [0.0, 0.5, 0.0]);
}

#[rustfmt::skip]
fn hall(map: &mut Draft, side: &Side) {
    map.group(&format!("{} hall", side.name));
    map.block("floor",       FLOOR,      -28.0..-7.0,   -4.0..0.0, -20.0..20.0);
    map.block("pit floor",   FLOOR,       -7.0..7.0,    -4.0..0.0, -20.0..-6.0);
    map.block("end wall",    CONCRETE,   -29.0..-28.0,   0.0..9.0, -21.0..21.0);
    map.block("long wall",   CONCRETE,   -28.0..28.0,    0.0..9.0, -21.0..-20.0);
    map.block("end coping",  STEEL,      -29.2..-27.7,   9.0..9.6, -21.2..21.2);
    map.block("long coping", STEEL,      -27.7..27.7,    9.0..9.6, -21.2..-19.7);
    map.block("end band",    side.paint, -28.0..-27.95,  7.0..8.0, -20.0..20.0).decoration();
    map.block("left band",   side.paint, -27.95..-5.0,   7.0..8.0, -20.0..-19.95).decoration();
    map.block("right band",  side.paint, -27.95..-5.0,   7.0..8.0,  19.95..20.0).decoration();
    map.block("beacon",      side.glow,  -28.0..-27.9,   7.3..7.7,  -7.0..7.0).decoration();
    map.block("end kerb",    HAZARD,      -7.6..-6.98,  -0.3..0.02, -6.6..6.6).decoration();
    map.block("long kerb",   HAZARD,      -6.98..6.98,  -0.3..0.02, -6.6..-5.98).decoration();
    map.block("shed",        CONTAINER,  -44.0..-31.0,   0.0..14.0, -14.0..6.0).decoration();
    map.column("tall stack",  side.paint, [-33.0, 11.0], 1.6, 0.0..26.0).decoration();
    map.column("short stack", STEEL,      [-33.0, 16.0], 1.3, 0.0..20.0).decoration();
}

/// The room is left clear round its pad for a flag.
#[rustfmt::skip]
fn base(map: &mut Draft, side: &Side) {
    map.group(&format!("{} base", side.name));
    map.block("front left",  side.paint, -19.6..-19.0, 0.0..3.6, -9.0..-2.0);
    map.block("front right", side.paint, -19.6..-19.0, 0.0..3.6,  2.0..9.0);
    map.block("lintel",      STEEL,      -19.7..-18.9, 3.0..3.6, -2.0..2.0);
    map.block("left wall",   side.paint, -28.0..-22.6, 0.0..3.6, -9.0..-8.4);
    map.block("right wall",  side.paint, -28.0..-24.6, 0.0..3.6,  8.4..9.0);
    map.block("right jamb",  side.paint, -22.0..-19.6, 0.0..3.6,  8.4..9.0);
    map.block("left pier",   STEEL,      -25.0..-23.0, 0.0..3.6, -4.8..-4.0);
    map.block("right pier",  STEEL,      -25.0..-23.0, 0.0..3.6,  4.0..4.8);
    map.block("door lamp",   side.glow,  -18.9..-18.85, 3.2..3.4, -1.7..1.7).decoration();
    map.block("banner",      side.paint, -28.0..-27.95, 0.0..3.6, -2.0..2.0).decoration();
    map.column("ceiling lamp", side.glow, [-25.0, 0.0], 1.0, 3.5..3.6).decoration();
    map.column("pad rim",      side.glow, [-25.0, 0.0], 1.7, 0.0..0.02).decoration();
    map.column("pad",          STEEL,     [-25.0, 0.0], 1.55, 0.0..0.04).decoration();
    map.light("light", side.light, 1.8, 7.5, [-24.5, 2.4, 0.0]);
    map.start("left",  &side.start, [-26.8, 0.0, -3.0], [-19.0, 0.0]);
    map.start("right", &side.start, [-26.8, 0.0,  3.0], [-19.0, 0.0]);
}

#[rustfmt::skip]
fn roof(map: &mut Draft, side: &Side) {
    map.group(&format!("{} roof", side.name));
    map.block("deck",          DECK,       -28.0..-19.0, 3.6..4.0,  -9.0..9.0);
    map.block("stairs",        STEPS,      -28.0..-25.0, 0.0..4.0,   9.0..17.0).shaped(Shape::Stairs).towards(Towards::South);
    map.block("walkway",       DECK,       -28.0..-24.0, 3.6..4.0, -15.0..-9.0);
    map.block("blower",        STEEL,      -24.5..-22.5, 4.0..6.6,  -4.0..4.0);
    map.block("front parapet", side.paint, -19.4..-19.0, 4.0..5.0,  -9.0..4.0);
    map.block("right parapet", side.paint, -25.0..-19.0, 4.0..5.0,   8.6..9.0);
    map.block("blower lamp",   side.glow,  -22.5..-22.45, 5.9..6.1, -3.5..3.5).decoration();
    map.start("left",  &side.start, [-26.3, 4.0, -2.2], [-25.5, -12.0]);
    map.start("right", &side.start, [-26.3, 4.0,  2.2], [-24.0,   9.0]);
}

/// The crates and the container by the door are a way up to the roof.
#[rustfmt::skip]
fn yard(map: &mut Draft, side: &Side) {
    map.group(&format!("{} yard", side.name));
    map.block("blast wall",      CONCRETE,   -14.0..-13.2, 0.0..3.0,  -3.5..3.5);
    map.block("blast wall band", side.paint, -14.03..-13.17, 2.0..2.6, -3.53..3.53).decoration();
    map.block("door container",  CONTAINER,  -19.0..-16.5, 0.0..3.0,   4.0..9.0);
    map.block("high crate",      CRATE,      -16.5..-14.5, 0.0..2.0,   7.0..9.0);
    map.block("low crate",       CRATE,      -16.5..-15.0, 0.0..1.0,   9.0..10.5);
    map.block("stair container", CONTAINER,  -22.5..-20.5, 0.0..2.6,  16.0..20.0);
    map.block("barrier",         CONCRETE,   -20.0..-17.0, 0.0..1.1,  12.5..13.2);
    map.block("pit crate",       CRATE,      -10.5..-9.0,  0.0..1.1,  -5.0..-3.5);
    map.block("press",           MACHINE,    -10.5..-9.0,  0.0..2.4,   3.5..6.0);
    map.block("left crate",      CRATE,      -18.0..-16.0, 0.0..2.0, -12.5..-10.5);
    map.block("left step",       CRATE,      -17.5..-16.0, 0.0..1.0, -10.5..-9.0);
    map.column("furnace",       STEEL,   [-11.0, 11.5], 2.25, 0.0..7.0);
    map.column("furnace hood",  STEEL,   [-11.0, 11.5], 2.25, 7.0..9.5).shaped(Shape::Cone);
    map.column("furnace flue",  MACHINE, [-11.0, 11.5], 0.7,  8.0..15.0);
    map.column("furnace belt",  HAZARD,  [-11.0, 11.5], 2.28, 0.0..0.6).decoration();
    map.column("furnace slit",  POUR,    [-11.0, 11.5], 2.28, 2.7..2.9).decoration();
    map.start("stair foot",    &side.start, [-23.8, 0.0,  18.5], [-22.5,  10.0]);
    map.start("under walkway", &side.start, [-26.5, 0.0, -10.8], [-18.0, -14.5]);
    map.start("corner",        &side.start, [-24.0, 0.0, -18.2], [-21.5,  -9.0]);
    map.start("lookout",       &side.start, [-23.3, 4.0, -18.8], [-23.5,  -9.0]);
}

#[rustfmt::skip]
fn gallery(map: &mut Draft, side: &Side) {
    let anyone = &PlayerStart::default();
    map.group(&format!("{} gallery", side.compass));
    map.block("deck",            DECK,       -28.0..8.0,   3.6..4.0, -20.0..-15.0);
    map.block("stairs",          STEPS,      -13.5..-10.5, 0.0..4.0, -15.0..-7.0).shaped(Shape::Stairs).towards(Towards::South);
    map.block("ramp",            CATWALK,      8.0..18.0,  0.0..4.0, -20.0..-16.0).shaped(Shape::Ramp).towards(Towards::West);
    map.block("home partition",  side.paint, -22.0..-21.4, 0.0..3.6, -20.0..-15.0);
    map.block("mid partition",   CONCRETE,    -7.0..-6.4,  0.0..3.6, -20.0..-17.2);
    map.block("far partition",   CONCRETE,     3.0..8.0,   0.0..3.6, -15.6..-15.0);
    map.block("post",            STEEL,       -4.6..-4.0,  0.0..3.6, -15.6..-15.0);
    map.block("home screen",     side.paint, -22.0..-21.4, 4.0..6.6, -20.0..-17.2);
    map.block("mid screen",      CONCRETE,    -8.0..-4.0,  4.0..6.6, -15.6..-15.0);
    map.block("far screen",      CONCRETE,    -2.6..-2.0,  4.0..6.6, -20.0..-17.4);
    map.block("cabinet",         MACHINE,     -9.5..-8.0,  4.0..6.6, -20.0..-17.8);
    map.block("home parapet",    STEEL,      -21.0..-13.5, 4.0..5.0, -15.3..-15.0);
    map.block("far parapet",     STEEL,        1.5..8.0,   4.0..5.0, -15.3..-15.0);
    map.block("crate",           CRATE,        2.0..3.5,   4.0..5.1, -20.0..-18.5);
    map.block("home lamp",       LAMP,       -18.0..-10.0, 3.0..3.15, -20.0..-19.9).decoration();
    map.block("far lamp",        LAMP,        -3.0..5.0,   3.0..3.15, -20.0..-19.9).decoration();
    map.start("upper",         anyone, [ -6.5, 4.0, -18.3], [ 0.0, -14.5]);
    map.start("behind stairs", anyone, [-11.5, 0.0, -18.3], [-20.0, -14.5]);
    map.start("under ramp",    anyone, [  6.3, 0.0, -18.0], [-1.0, -15.0]);
}

#[rustfmt::skip]
fn bridge(map: &mut Draft, side: &Side) {
    map.group(&format!("{} bridge", side.compass));
    map.block("span",       CATWALK,  -1.5..1.5,  3.6..4.0, -15.0..-2.5);
    map.block("pier",       CONCRETE, -2.0..2.0,  0.0..3.6, -10.5..-9.0);
    map.block("left rail",  STEEL,    -1.8..-1.5, 3.6..5.0, -11.5..-7.0);
    map.block("right rail", STEEL,     1.5..1.8,  3.6..5.0, -11.5..-7.0);
    map.block("shield",     MACHINE,  -2.9..-2.5, 3.6..5.1,  -2.5..0.5);
    map.block("crate",      CRATE,     2.0..3.5,  0.0..1.1, -10.5..-9.0);
    map.start("behind pier", &PlayerStart::default(), [0.0, 0.0, -12.0], [-8.0, -11.0]);
}

#[rustfmt::skip]
fn crane(map: &mut Draft, side: &Side) {
    map.group(&format!("{} crane", side.name));
    map.block("girder",    MACHINE, -5.2..-4.4, 9.6..10.6, -21.0..21.0);
    map.block("left leg",  STEEL,   -5.2..-4.4, 4.0..9.0,  -20.0..-19.7);
    map.block("right leg", STEEL,   -5.2..-4.4, 4.0..9.0,   19.7..20.0);
    map.block("hoist",     STEEL,   -5.5..-4.1, 9.0..10.8,   3.0..4.6);
    map.column("chain",      STEEL,  [-4.8, 3.8], 0.12, 8.2..9.0).decoration();
    map.column("ladle",      STEEL,  [-4.8, 3.8], 1.2,  6.4..8.2);
    map.column("ladle belt", HAZARD, [-4.8, 3.8], 1.23, 7.5..7.9).decoration();
    map.column("spout",      STEEL,  [-4.8, 3.8], 1.2,  5.5..6.4).shaped(Shape::Cone).upside_down();
    map.column("pour",       POUR,   [-4.8, 3.8], 0.14, -1.1..5.7).decoration();
}
