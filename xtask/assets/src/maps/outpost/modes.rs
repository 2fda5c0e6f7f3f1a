//! What Outpost has for each game type: objectives, pickups, the payload's track and the race's grid.

use fyrox::core::algebra::Vector3;
use fyrox_muster::scripts::{Checkpoint, Destination, Mover, ObjectiveLook, PlayerStart, Zone};

use super::Side;
use crate::{
    Outcome,
    kit::{paint::*, shape::Shape},
    maps::{draft::Draft, fitting::script},
};

/// The corners of the payload's track, each with the heading that the cart has there.
const TRACK: [([f32; 2], f32); 5] = [
    ([-27.0, -14.0], 90.0),
    ([10.5, -14.0], 90.0),
    ([13.0, -11.5], 0.0),
    ([13.0, 2.5], 0.0),
    ([15.5, 5.0], 90.0),
];
/// Where the track ends, before Blue's gate.
const TERMINUS: [f32; 2] = [22.0, 5.0];

#[rustfmt::skip]
pub(super) fn for_each_side(map: &mut Draft, side: &Side) -> Outcome {
    let Side { name, compass, .. } = side;
    map.flag(*side.start.team, [-34.5, 0.04, 0.0])?;
    map.zone(&format!("{name} Yard"),      "control", [-22.5, 0.0,   0.0], &[5.6])?;
    map.zone(&format!("{compass} Bridge"), "hill",    [  0.0, 0.0, -14.0], &[7.0, 5.6])?;
    map.pickup(&format!("{name} hangar"),   "shotgun",  [-18.5, 0.0, -22.0])?;
    map.pickup(&format!("{name} roof"),     "marksman", [-29.3, 4.0,   0.0])?;
    map.pickup(&format!("{name} road"),     "health",   [ -8.3, 0.0,   5.0])?;
    map.pickup(&format!("{compass} canal"), "health",   [  5.0, 0.0, -24.0])?;
    map.pickup(&format!("{name} depot"),    "grenades", [-25.5, 0.0,   9.5])
}

pub(super) fn one_sided(map: &mut Draft) -> Outcome {
    map.place("Objectives", "objective_bomb", "Bomb", [-29.0, 0.0, -12.0])?;
    for (name, floor) in [
        ("Site A", [25.0, 0.0, 14.0]),
        ("Site B", [21.5, 0.0, -20.5]),
    ] {
        let site = map.place("Objectives", "objective_bomb_site", name, floor)?;
        *script::<Destination>(site)?.label = name.into();
    }

    let pad = map.place(
        "Objectives",
        "objective_base",
        "Extraction",
        [-21.5, 0.0, 20.5],
    )?;
    let pad: &mut Destination = script(pad)?;
    (*pad.label, *pad.tags) = ("Extraction".into(), "extraction".into());
    *pad.size = Vector3::new(7.0, 3.0, 7.0);

    let circle = map.place("Objectives", "objective_zone", "Circle", [0.0; 3])?;
    let circle: &mut Zone = script(circle)?;
    (*circle.label, *circle.tags) = ("Circle".into(), "circle".into());
    *circle.size = Vector3::new(94.0, 12.0, 94.0);

    payload(map);
    race(map)
}

#[rustfmt::skip]
fn payload(map: &mut Draft) {
    map.group("Payload");
    map.only_for("payload");
    let ([x, z], heading) = TRACK[0];
    let cart = map.moving("cart", ([x, 0.0, z], heading), |map| {
        map.block("chassis", HAZARD,  x - 1.1..x + 1.1, 0.15..0.5, z - 0.7..z + 0.7);
        map.block("casing",  ENAMEL,  x - 0.8..x + 0.8, 0.5..1.1,  z - 0.55..z + 0.55);
        map.column("core", GREEN_GLOW, [x, z], 0.38, 1.1..1.5).decoration();
        map.column("cap",  STEEL,      [x, z], 0.48, 1.5..1.85).shaped(Shape::Cone).decoration();
        for (number, dx) in [(1, -0.7), (2, 0.7)] {
            map.block(&format!("axle {number}"), STEEL, x + dx - 0.18..x + dx + 0.18, 0.02..0.4, z - 0.76..z + 0.76).decoration();
        }
    });
    let corners = TRACK[1..].iter().copied().chain([(TERMINUS, 90.0)]);
    let stops = (1..).zip(corners).map(|(number, ([x, z], heading))| map.mark(&format!("stop {number}"), [x, 0.0, z], heading));
    let stops = stops.collect();
    map.script(cart, |mover: &mut Mover| {
        (*mover.path, *mover.speed, *mover.turns) = (stops, 1.1, true);
        (*mover.starts_moving, *mover.wait) = (false, 0.0);
    });
    map.script(cart, |zone: &mut Zone| {
        (*zone.label, *zone.tags) = ("Payload".into(), "payload".into());
        *zone.size = Vector3::new(7.0, 3.0, 7.0);
    });
    map.script(cart, |_: &mut ObjectiveLook| ());

    let corners: Vec<_> = TRACK.iter().map(|corner| corner.0).chain([TERMINUS]).collect();
    for (number, leg) in (1..).zip(corners.windows(2)) {
        for (rail, aside) in [("left", -0.6), ("right", 0.6)] {
            map.strip(&format!("rail {number} {rail}"), MACHINE, [leg[0], leg[1]], aside);
        }
    }
    let [x, z] = TERMINUS;
    map.block("buffer", HAZARD, x + 1.3..x + 1.8, 0.0..1.0, z - 1.0..z + 1.0).decoration();
}

/// A lap goes over both bridges, through Blue's bunker and across the station's roof.
fn race(map: &mut Draft) -> Outcome {
    let course = [
        ("South Bridge", [0.0, 0.0, -14.0]),
        ("Blue Bunker", [31.0, 0.0, 0.0]),
        ("North Bridge", [0.0, 0.0, 14.0]),
        ("Radar Roof", [0.0, 4.0, 0.0]),
        ("Red Pad", [-21.5, 0.0, 20.5]),
        ("Finish", [-13.0, 0.0, -6.0]),
    ];
    for (order, (name, floor)) in (1..).zip(course) {
        let node = format!("Checkpoint {order}");
        let point: &mut Checkpoint =
            script(map.place("Objectives", "objective_checkpoint", &node, floor)?)?;
        (*point.label, *point.order) = (name.into(), order);
    }
    map.group("Grid");
    map.other_starts_for("race", "Race starts");
    for place in 0..8_u8 {
        let (x, z) = (
            -15.1 + 1.4 * f32::from(place % 4),
            1.6 * f32::from(place / 4),
        );
        let name = (place + 1).to_string();
        map.start(&name, &PlayerStart::default(), [x, 0.0, z], [x, -14.0]);
    }
    Ok(())
}
