//! What Outpost has for Horde: the burrows, and the spawner that sends monsters out of them.

use fyrox::{core::pool::Handle, resource::model::Model, scene::node::Node};
use fyrox_muster::scripts::{WaveGroup, WaveSpawner};

use crate::{
    Outcome,
    data_folder::DataFolder,
    kit::{paint::*, shape::Shape},
    maps::draft::Draft,
};

/// Each with its heading. They are spread out, so that some are always far from the players.
const BURROWS: [(&str, [f32; 2], f32); 4] = [
    ("pad", [21.5, -20.5], -45.0),
    ("apron", [31.5, 13.5], -90.0),
    ("north", [-12.5, 14.5], 135.0),
    ("south", [-31.5, -13.5], 90.0),
];
const RADIUS: f32 = 2.2;

pub(super) fn lay_out(map: &mut Draft, data: &DataFolder) -> Outcome {
    map.group("Horde");
    map.only_for("horde");
    let places = BURROWS.map(|(name, at, heading)| burrow(map, name, at, heading));
    let group = |stem: &str, first_wave, count, growth| -> Outcome<WaveGroup> {
        let mut group = WaveGroup::default();
        group.prefab = data
            .require::<Model>(&format!("prefabs/{stem}.rgs"))?
            .into();
        (group.first_wave, group.count, group.growth) = (first_wave, count, growth);
        Ok(group)
    };
    let groups = vec![group("ghoul", 1, 6, 3.0)?, group("brute", 2, 1, 0.25)?];
    let node = map.mark("waves", [13.0, 0.0, -6.0], 0.0);
    map.script(node, |spawner: &mut WaveSpawner| {
        (*spawner.groups, *spawner.places, *spawner.tags) = (groups, places.into(), "horde".into());
        (*spawner.waves, *spawner.growth_per_player) = (6, 0.5);
        (*spawner.radius, *spawner.interval, *spawner.max_alive) = (RADIUS, 0.25, 300);
        (*spawner.rest, *spawner.time_limit) = (8.0, 90.0);
    });
    Ok(())
}

/// A glowing pool in a ring of broken ground, none of it solid.
fn burrow(map: &mut Draft, name: &str, [x, z]: [f32; 2], heading: f32) -> Handle<Node> {
    map.column(
        &format!("{name} rim"),
        CRAG,
        [x, z],
        RADIUS + 0.4,
        0.0..0.07,
    )
    .decoration();
    map.column(
        &format!("{name} pool"),
        GREEN_GLOW,
        [x, z],
        RADIUS - 0.5,
        0.0..0.09,
    )
    .decoration();
    for number in 0..7_u8 {
        let (sin, cos) = (0.9 * f32::from(number)).sin_cos();
        let (at, height) = (
            [x + RADIUS * sin, z + RADIUS * cos],
            0.3 + 0.15 * f32::from(number % 3),
        );
        map.column(
            &format!("{name} shard {number}"),
            CRAG,
            at,
            0.35,
            0.0..height,
        )
        .shaped(Shape::Pyramid)
        .decoration();
    }
    map.mark(&format!("{name} burrow"), [x, 0.0, z], heading)
}
