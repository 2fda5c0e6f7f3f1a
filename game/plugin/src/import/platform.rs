//! The smallest map: a platform with nothing round it.

use std::f32::consts::{FRAC_PI_4, PI};

use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    material::MaterialResource,
    scene::{Scene, base::BaseBuilder, pivot::PivotBuilder},
};
use glam::{Quat, Vec3};

use super::{
    lights,
    new_map::{add_block, placed},
    paint::Shaders,
};
use crate::scene::scripts::{GameMode, PlayerStart};

/// A floor of 14 m each way round the origin, a sun, and eight starts that face the middle.
pub(crate) fn platform(mode: GameMode) -> Scene {
    let mut scene = lights::lit_scene(lights::DAYLIGHT);
    let graph = &mut scene.graph;
    let named = |name: &str| BaseBuilder::new().with_name(name);
    PivotBuilder::new(named("GameMode").with_script(mode)).build(graph);
    let sun = graph.add_node(lights::sun(10.0));
    graph[sun].set_name("Sun");

    let [starts, blocks] = ["Starts", "Geometry"]
        .map(|name| graph.add_node(PivotBuilder::new(named(name)).build_node()));
    let paint = Shaders::default().greybox(Color::opaque(0x98, 0x96, 0x92));
    let paint = MaterialResource::new_embedded(paint);
    let whole = [[0.0, -0.5, 0.0], [14.0, 1.0, 14.0]];
    add_block(graph, blocks, "Floor", Quat::IDENTITY, whole, &paint);
    for number in 1..=8_u8 {
        let angle = f32::from(number) * FRAC_PI_4;
        let feet = Quat::from_rotation_y(angle) * Vec3::Z * 4.5;
        let inward = Quat::from_rotation_y(angle + PI);
        let base = placed(&format!("Start {number}"), feet, inward, Vec3::ONE);
        let start = PivotBuilder::new(base.with_script(PlayerStart::default())).build(graph);
        graph.link_nodes(start, starts);
    }
    scene
}
