//! Adding a door, a lift, a ladder or another device, with every node that it needs.

use std::f32::consts::FRAC_PI_2;

use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::gltf::material::GLTF_SHADER,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{CUBE, SurfaceBuilder},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{
            RigidBodyBuilder,
            RigidBodyType::{self, KinematicPositionBased, Static},
        },
        transform::TransformBuilder,
    },
};
use fyrox_muster::scripts::{
    Door, JumpPad, KillVolume, Ladder, Lift, Mover, Repeat, Teleporter, Water,
};
use fyroxed_base::Editor;

use super::placing::{add, floor_under_view, placed};

pub(super) const DARK: Color = Color::opaque(0x48, 0x4e, 0x58);
const LAVA: Color = Color::opaque(0xff, 0x50, 0x18);
const GREEN: Color = Color::opaque(0x48, 0xe0, 0x70);
const VIOLET: Color = Color::opaque(0xb0, 0x68, 0xff);
const AMBER: Color = Color::opaque(0xe8, 0xa0, 0x28);
const STEEL: Color = Color::opaque(0x70, 0x88, 0x98);
const AQUA: Color = Color::opaque(0x28, 0x88, 0xc0);

pub(super) fn add_door(editor: &mut Editor) {
    add_device(editor, "Add Door", Some(KinematicPositionBased), |it| {
        it.collider([2.4, 3.0, 0.2], false);
        it.block("leaf", [0.0, 1.5, 0.0], [2.4, 3.0, 0.2], painted(STEEL));
        it.block("stripe", [0.0, 1.3, 0.0], [2.3, 0.25, 0.22], painted(AMBER));
        let mut script = Door::default();
        script.target = it.marker("open", [2.35, 0.0, 0.0]).into();
        it.graph[it.body].add_script(script);
    });
}

pub(super) fn add_mover(editor: &mut Editor) {
    add_device(editor, "Add Mover", Some(KinematicPositionBased), |it| {
        it.collider([3.0, 0.2, 3.0], false);
        it.block("deck", [0.0, 0.1, 0.0], [3.0, 0.2, 3.0], painted(STEEL));
        it.block("tread", [0.0, 0.11, 0.0], [2.6, 0.2, 2.6], painted(DARK));
        let stops = [("stop 1", [0.0, 0.0, 5.0]), ("stop 2", [4.0, 0.0, 5.0])];
        let mut script = Mover::default();
        script.path = Vec::from(stops.map(|(name, place)| it.marker(name, place))).into();
        (script.repeat, script.starts_moving) = (Repeat::Shuttle.into(), true.into());
        it.graph[it.body].add_script(script);
    });
}

pub(super) fn add_ladder(editor: &mut Editor) {
    add_device(editor, "Add Ladder", Some(Static), |it| {
        it.collider([0.8, 4.0, 0.2], true);
        for (name, x) in [("left rail", 0.37), ("right rail", -0.37)] {
            it.block(name, [x, 2.0, 0.0], [0.06, 4.0, 0.08], painted(AMBER));
        }
        for rung in 1..=8_u8 {
            let centre = [0.0, 0.5 * f32::from(rung) - 0.2, 0.0];
            it.block(
                &format!("rung {rung}"),
                centre,
                [0.7, 0.05, 0.05],
                painted(AMBER),
            );
        }
        it.graph[it.body].add_script(Ladder::default());
    });
}

pub(super) fn add_water(editor: &mut Editor) {
    add_device(editor, "Add Water", Some(Static), |it| {
        it.collider([6.0, 2.0, 6.0], true);
        it.block("surface", [0.0, 1.99, 0.0], [6.0, 0.02, 6.0], glowing(AQUA));
        it.graph[it.body].add_script(Water::default());
    });
}

pub(super) fn add_kill_volume(editor: &mut Editor) {
    add_device(editor, "Add Kill Volume", Some(Static), |it| {
        it.collider([4.0, 0.5, 4.0], true);
        it.block("surface", [0.0, 0.03, 0.0], [4.0, 0.06, 4.0], glowing(LAVA));
        it.graph[it.body].add_script(KillVolume::default());
    });
}

pub(super) fn add_jump_pad(editor: &mut Editor) {
    add_device(editor, "Add Jump Pad", Some(Static), |it| {
        it.collider([1.5, 0.3, 1.5], true);
        it.block("base", [0.0, 0.03, 0.0], [1.7, 0.06, 1.7], painted(DARK));
        it.block("plate", [0.0, 0.05, 0.0], [1.3, 0.1, 1.3], glowing(GREEN));
        let mut script = JumpPad::default();
        script.target = it.marker("landing", [0.0, 0.0, 8.0]).into();
        it.graph[it.body].add_script(script);
    });
}

pub(super) fn add_teleporter(editor: &mut Editor) {
    add_device(editor, "Add Teleporter", Some(Static), |it| {
        it.collider([1.5, 2.2, 1.5], true);
        it.block("base", [0.0, 0.03, 0.0], [1.7, 0.06, 1.7], painted(DARK));
        for (name, centre, size) in [
            ("left", [0.8, 1.2, 0.0], [0.12, 2.4, 0.3]),
            ("right", [-0.8, 1.2, 0.0], [0.12, 2.4, 0.3]),
            ("top", [0.0, 2.46, 0.0], [1.72, 0.12, 0.3]),
            ("plate", [0.0, 0.05, 0.0], [1.3, 0.1, 1.3]),
        ] {
            it.block(name, centre, size, glowing(VIOLET));
        }
        let target = it.marker("exit", [0.0, 0.0, 8.0]).into();

        let mut script = Teleporter::default();
        script.target = target;
        it.graph[it.body].add_script(script);
    });
}

pub(super) fn add_lift(editor: &mut Editor) {
    add_device(editor, "Add Lift", Some(KinematicPositionBased), |it| {
        it.collider([3.0, 0.2, 3.0], false);
        it.block("deck", [0.0, 0.1, 0.0], [3.0, 0.2, 3.0], painted(AMBER));
        it.block("tread", [0.0, 0.11, 0.0], [2.6, 0.2, 2.6], painted(DARK));
        let mut script = Lift::default();
        script.target = it.marker("far stop", [0.0, 4.0, 0.0]).into();
        it.graph[it.body].add_script(script);
    });
}

/// A node on the floor, and what goes under it. Sizes are whole lengths, in metres.
pub(super) struct Device<'a> {
    pub graph: &'a mut Graph,
    pub body: Handle<Node>,
}

/// The node is a rigid body of that `kind`, or without one a pivot.
pub(super) fn add_device(
    editor: &mut Editor,
    step: &'static str,
    kind: Option<RigidBodyType>,
    furnish: impl FnOnce(&mut Device<'_>),
) {
    let Some((floor, yaw)) = floor_under_view(editor) else {
        return;
    };
    // Square to the world, as most levels are.
    let yaw = (yaw / FRAC_PI_2).round() * FRAC_PI_2;
    add(editor, step, |graph| {
        let base = placed(graph, step.trim_start_matches("Add "), floor, yaw);
        let body = graph.add_node(match kind {
            Some(kind) => RigidBodyBuilder::new(base)
                .with_body_type(kind)
                .build_node(),
            None => PivotBuilder::new(base).build_node(),
        });
        furnish(&mut Device { graph, body });
        vec![body]
    });
}

impl Device<'_> {
    /// A box that stands on the body's origin.
    pub fn collider(&mut self, size: [f32; 3], is_sensor: bool) {
        let [x, y, z] = size.map(|side| side / 2.0);
        let name = if is_sensor { "sensor" } else { "collider" };
        let collider = ColliderBuilder::new(self.base(name, [0.0, y, 0.0], [1.0; 3]))
            .with_shape(ColliderShape::cuboid(x, y, z))
            .with_sensor(is_sensor);
        self.attach(collider.build_node());
    }

    pub fn block(&mut self, name: &str, centre: [f32; 3], size: [f32; 3], material: Material) {
        let surface = SurfaceBuilder::new(CUBE.resource.clone())
            .with_material(MaterialResource::new_embedded(material));
        let mesh = MeshBuilder::new(self.base(name, centre, size));
        self.attach(mesh.with_surfaces(vec![surface.build()]).build_node());
    }

    fn marker(&mut self, name: &str, position: [f32; 3]) -> Handle<Node> {
        self.attach(PivotBuilder::new(self.base(name, position, [1.0; 3])).build_node())
    }

    fn base(&self, name: &str, position: [f32; 3], scale: [f32; 3]) -> BaseBuilder {
        let transform = TransformBuilder::new()
            .with_local_position(position.into())
            .with_local_scale(scale.into());
        BaseBuilder::new()
            .with_name(format!("{} {name}", self.graph[self.body].name()))
            .with_local_transform(transform.build())
    }

    fn attach(&mut self, node: Node) -> Handle<Node> {
        let node = self.graph.add_node(node);
        self.graph.link_nodes(node, self.body);
        node
    }
}

pub(super) fn painted(color: Color) -> Material {
    let mut material = Material::from_shader(GLTF_SHADER.resource.clone());
    material.set_property("diffuseColor", color);
    material.set_property("metallicFactor", 0.0);
    material.set_property("emissionStrength", Vector3::repeat(0.0_f32));
    material
}

/// The engine's standard shader glows only with a texture, and its shader for glTF does without.
pub(super) fn glowing(color: Color) -> Material {
    let mut material = painted(color);
    material.set_property("emissionStrength", Vector3::repeat(0.8_f32));
    material
}
