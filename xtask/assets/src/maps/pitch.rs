//! Pitch: Car Ball's walled field, with a goal at each end.

use car_ball::Goal;
use fyrox::{
    core::algebra::{Isometry3, Vector3},
    graph::SceneGraph,
    scene::pivot::PivotBuilder,
};
use fyrox_muster::map::CollisionLayer;

use super::{
    draft::{Daylight, Draft},
    game_mode,
    piece::posed,
    side::Side,
};
use crate::{
    Outcome,
    data_folder::DataFolder,
    kit::{paint::*, sky},
    prefabs::car_ball::BALL_RADIUS,
};

const DESCRIPTION: &str = "A walled field with a goal at each end, and room to drive flat out.";

const DAYLIGHT: Daylight = Daylight {
    sky: sky::CLEAR,
    ambient: 0x88_90_a0,
    sun: 0xff_f4_e0,
    sun_intensity: 2.0,
    sun_at: [0.25, 1.0, -0.35],
};

/// From the centre spot to a goal line, and to a side wall.
const END: f32 = 36.0;
const SIDE: f32 = 24.0;
/// Half of a goal's width.
const POST: f32 = 7.0;
const BAR: f32 = 5.5;
const WALL: f32 = 3.0;
const ROOF: f32 = 18.0;

/// Writes `maps/pitch.rgs`.
#[rustfmt::skip]
pub fn write(data: &DataFolder) -> Outcome {
    let mut map = Draft::new(data, game_mode::car_ball(data)?)?;
    map.group("Pitch");
    map.block("turf", TURF, -END - 7.0..END + 7.0, -1.0..0.0, -SIDE - 1.0..SIDE + 1.0);
    map.block("roof", STEEL, -END - 1.0..END + 1.0, ROOF..ROOF + 1.0, -SIDE - 1.0..SIDE + 1.0).clip().blocking(CollisionLayer::ALL);
    map.column("centre circle", CHALK, [0.0, 0.0], 7.0, 0.0..0.01).decoration();
    map.column("centre", TURF, [0.0, 0.0], 6.7, 0.0..0.02).decoration();
    map.block("halfway line", CHALK, -0.15..0.15, 0.0..0.03, -SIDE..SIDE).decoration();
    map.place("Ball", "football", "Football", [0.0, BALL_RADIUS, 0.0])?;
    for (number, side) in (0..).zip(Side::both()) {
        map.turn(side.degrees);
        map.group(side.name);
        half(&mut map, &side);
        // The ball has wholly crossed the line when its middle is in the box.
        let goal = Goal { side: number, ..Goal::default() };
        let pose = Isometry3::new(Vector3::x() * (-END - BALL_RADIUS - goal.size.z / 2.0), Vector3::y() * std::f32::consts::FRAC_PI_2);
        let node = posed(&map.name("goal"), map.turn * pose).with_script(goal);
        let node = PivotBuilder::new(node).build(&mut map.scene.graph);
        map.scene.graph.link_nodes(node, map.group);
        for (name, x, z) in [("left", -18.0, 10.0), ("right", -18.0, -10.0), ("middle", -23.0, 0.0), ("back", -30.0, 4.0)] {
            map.start(name, &side.start, [x, 0.0, z], [0.0, 0.0]);
        }
    }
    data.require::<fyrox_muster::theme::Theme>("maps/pitch.theme")?;
    data.require::<fyrox::resource::texture::Texture>("game_types/car_ball.png")?;
    map.save(data, ["Pitch", DESCRIPTION], &DAYLIGHT)
}

/// The goal in the west, its two corners, and the south wall.
#[rustfmt::skip]
fn half(map: &mut Draft, side: &Side) {
    let wall = |map: &mut Draft, name: &str, paint, x: std::ops::Range<f32>, z: std::ops::Range<f32>| {
        map.block(name, paint, x.clone(), 0.0..WALL, z.clone()).decoration();
        map.block(&format!("{name} fence"), paint, x, 0.0..ROOF, z).clip().blocking(CollisionLayer::ALL);
    };
    wall(map, "side wall", CONCRETE, -END..END, -SIDE - 1.0..-SIDE);
    for (tier, back) in [1.0_f32, 2.0, 3.0].into_iter().enumerate() {
        let z = -SIDE - 1.0 - 2.5 * back;
        map.block(&format!("stand {}", tier + 1), STEEL, -END + 6.0..END - 6.0, 0.0..WALL + 1.4 * back, z..z + 2.5).backdrop();
    }
    map.block("goal line", CHALK, -END - 0.3..-END, 0.0..0.02, -POST..POST).decoration();
    map.block("box line", CHALK, -END + 10.0..-END + 10.3, 0.0..0.02, -12.0..12.0).decoration();
    map.block("net back", side.paint, -END - 7.0..-END - 6.0, 0.0..BAR, -POST - 1.0..POST + 1.0);
    map.block("net roof", side.paint, -END - 7.0..-END, BAR..BAR + 0.5, -POST - 1.0..POST + 1.0);
    map.block("net fence", STEEL, -END - 1.0..-END, BAR + 0.5..ROOF, -POST..POST).clip().blocking(CollisionLayer::ALL);
    map.block("crossbar", side.glow, -END - 0.2..-END + 0.06, BAR - 0.05..BAR + 0.3, -POST - 0.3..POST + 0.3).decoration();
    for (hand, way) in [("north", 1.0_f32), ("south", -1.0)] {
        let span = |from: f32, to: f32| (way * from).min(way * to)..(way * from).max(way * to);
        wall(map, &format!("{hand} end wall"), side.paint, -END - 1.0..-END, span(POST + 1.0, SIDE + 1.0));
        map.block(&format!("{hand} post fence"), STEEL, -END - 1.0..-END, BAR + 0.5..ROOF, span(POST, POST + 1.0)).clip().blocking(CollisionLayer::ALL);
        map.block(&format!("{hand} net side"), side.paint, -END - 6.0..-END, 0.0..BAR, span(POST, POST + 1.0));
        map.block(&format!("{hand} post"), side.glow, -END - 0.2..-END + 0.06, 0.0..BAR, span(POST - 0.05, POST + 0.3)).decoration();
        map.block(&format!("{hand} box line"), CHALK, -END..-END + 10.0, 0.0..0.02, span(11.7, 12.0)).decoration();
        // A wall across the corner sends the ball back towards the goal's mouth.
        map.turn(side.degrees + way * 45.0);
        let (out, along) = ((END + SIDE - 10.0) * 0.5_f32.sqrt(), -way * (END - SIDE) * 0.5_f32.sqrt());
        wall(map, &format!("{hand} corner"), side.paint, -out - 1.0..-out, along - 7.4..along + 7.4);
        map.turn(side.degrees);
    }
}
