//! A small map to start from, which can be played as it is.

use std::{f32::consts::FRAC_PI_2, path::Path};

use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{CUBE, SurfaceBuilder},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use glam::{Quat, Vec3};
use muster_space::Transform;

use super::{
    ImportError, check_name, level::KILL_DEPTH, lights, paint::Shaders, pieces::engine_transform,
};
use crate::scene::{content::Content, scripts::PlayerStart};

const FLOOR: Color = Color::opaque(0x98, 0x96, 0x92);
const WALL: Color = Color::opaque(0xb8, 0xb6, 0xb0);
const COVER: Color = Color::opaque(0xd0, 0x8c, 0x40);

/// The map has four sides alike. These are the centres and sizes of what is on one.
const WALLS: [[f32; 3]; 2] = [[0.5, 1.5, 20.5], [41.0, 3.0, 1.0]];
const SCREENS: [[f32; 3]; 2] = [[0.0, 1.5, 11.0], [8.0, 3.0, 1.0]];
const CRATES: [[f32; 3]; 2] = [[8.0, 0.5, 8.0], [2.0, 1.0, 2.0]];
const STARTS: [[f32; 3]; 2] = [[0.0, 0.0, 17.0], [16.0, 0.0, 16.0]];

impl Content {
    /// Writes a walled floor with some cover, a sun, eight starts and the
    /// [default `GameMode`](Self::default_game_mode) to `map`, which must not exist.
    pub fn create_map(&self, map: impl AsRef<Path>) -> Result<(), ImportError> {
        let map = map.as_ref();
        check_name(map)?;
        if map.exists() {
            return Err(ImportError::Exists(map.into()));
        }
        let mut scene = lights::lit_scene(lights::DAYLIGHT);
        let graph = &mut scene.graph;
        self.add_default_game_mode(graph, -KILL_DEPTH)?;
        let sun = graph.add_node(lights::sun(10.0));
        graph[sun].set_name("Sun");

        let mut shaders = Shaders::default();
        let [floor, wall, cover] =
            [FLOOR, WALL, COVER].map(|it| MaterialResource::new_embedded(shaders.greybox(it)));
        let [starts, blocks] = ["Starts", "Geometry"].map(|name| {
            graph.add_node(PivotBuilder::new(BaseBuilder::new().with_name(name)).build_node())
        });
        let whole = [[0.0, -0.5, 0.0], [42.0, 1.0, 42.0]];
        add_block(graph, blocks, "Floor", Quat::IDENTITY, whole, &floor);
        let pillar = [[0.0, 2.0, 0.0], [4.0; 3]];
        add_block(graph, blocks, "Pillar", Quat::IDENTITY, pillar, &cover);
        let sides =
            || (1..).zip((0..4_u8).map(|n| Quat::from_rotation_y(f32::from(n) * FRAC_PI_2)));
        for (name, block, paint) in [
            ("Wall", WALLS, &wall),
            ("Screen", SCREENS, &wall),
            ("Crate", CRATES, &cover),
        ] {
            for (side, turn) in sides() {
                add_block(graph, blocks, &format!("{name} {side}"), turn, block, paint);
            }
        }
        let places = sides().flat_map(|(_, turn)| STARTS.map(|feet| turn * Vec3::from(feet)));
        for (number, feet) in (1..).zip(places.map(Vec3::round)) {
            let inward = Quat::from_rotation_y(f32::atan2(-feet.x, -feet.z));
            let base = placed(&format!("Start {number}"), feet, inward, Vec3::ONE);
            let start = PivotBuilder::new(base.with_script(PlayerStart::default())).build(graph);
            graph.link_nodes(start, starts);
        }
        let text = Self::scene_text(map, &mut scene)?;
        Ok(self.write_scene(map, text.as_bytes())?)
    }
}

pub(super) fn placed(name: &str, position: Vec3, rotation: Quat, scale: Vec3) -> BaseBuilder {
    let transform = engine_transform(&Transform {
        position,
        rotation,
        scale,
    });
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform)
}

/// Its collider is a trimesh, which follows the mesh when a designer scales it. A box would not.
pub(super) fn add_block(
    graph: &mut Graph,
    parent: Handle<Node>,
    name: &str,
    turn: Quat,
    [centre, size]: [[f32; 3]; 2],
    material: &MaterialResource,
) {
    let halves = |vector: [f32; 3]| (turn * Vec3::from(vector) * 2.0).round() / 2.0;
    let surface = SurfaceBuilder::new(CUBE.resource.clone()).with_material(material.clone());
    let base = placed(name, halves(centre), Quat::IDENTITY, halves(size).abs());
    let mesh = MeshBuilder::new(base).with_surfaces(vec![surface.build()]);
    let mesh = graph.add_node(mesh.build_node());
    let named = |part: &str| BaseBuilder::new().with_name(format!("{name} {part}"));
    let collider = ColliderBuilder::new(named("collider"))
        .with_shape(ColliderShape::trimesh(vec![GeometrySource(mesh)]))
        .build(graph);
    let body = RigidBodyBuilder::new(named("body").with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    graph.link_nodes(body, mesh);
    graph.link_nodes(mesh, parent);
}
