//! The starters' pawn and bot, made of the engine's built-in shapes.

use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{CYLINDER, SPHERE, SurfaceBuilder, SurfaceResource},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBodyBuilder,
        transform::TransformBuilder,
    },
};
use muster_space::CharacterMotor;

use crate::{presentation::actor_script::ActorType, scene::scripts::PlayerColor};

const BALL_RADIUS: f32 = 0.6;

/// A pillar the size of the motor that one of `scripts` has, or else a ball that physics moves.
pub(super) fn pawn(scripts: &[&ActorType]) -> Scene {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let root = match motor_of(scripts) {
        Some(motor) => walker(graph, &motor),
        None => ball(graph),
    };
    for script in scripts {
        (script.add_to)(&mut graph[root]);
    }
    graph[root].add_script(PlayerColor::default());
    scene
}

/// The metres from that pawn's origin to its top.
pub(super) fn top_of(scripts: &[&ActorType]) -> f32 {
    motor_of(scripts).map_or(BALL_RADIUS, |motor| motor.height)
}

pub(super) fn controller(script: &ActorType) -> Scene {
    let mut scene = Scene::new();
    let mut node = PivotBuilder::new(BaseBuilder::new().with_name("Bot")).build_node();
    (script.add_to)(&mut node);
    scene.graph.add_node(node);
    scene
}

fn motor_of(scripts: &[&ActorType]) -> Option<CharacterMotor> {
    scripts.iter().find_map(|script| (script.motor)())
}

fn walker(graph: &mut Graph, motor: &CharacterMotor) -> Handle<Node> {
    let size = Vector3::new(motor.radius, motor.height, motor.radius);
    let skin = mesh(graph, "Skin", &CYLINDER.resource, 0.0, size);
    graph[skin].set_tag("team".into());
    let base = BaseBuilder::new().with_name("Pawn").with_child(skin);
    graph.add_node(PivotBuilder::new(base).build_node())
}

fn ball(graph: &mut Graph) -> Handle<Node> {
    let size = Vector3::repeat(BALL_RADIUS);
    let skin = mesh(graph, "Skin", &SPHERE.resource, 0.0, size);
    graph[skin].set_tag("team".into());
    // It shows that the ball rolls.
    let size = Vector3::new(BALL_RADIUS + 0.01, 0.2, BALL_RADIUS + 0.01);
    let belt = mesh(graph, "Belt", &CYLINDER.resource, -0.1, size);
    let shell = ColliderBuilder::new(BaseBuilder::new().with_name("Shell"))
        .with_shape(ColliderShape::ball(BALL_RADIUS))
        .with_density(Some(1.1))
        .with_restitution(0.6)
        .with_friction(1.0)
        .build(graph);
    let base = BaseBuilder::new().with_name("Pawn").with_child(shell);
    RigidBodyBuilder::new(base.with_child(skin).with_child(belt))
        .with_mass(0.0)
        .with_ang_damping(0.8)
        .with_gravity_scale(2.0)
        .build(graph)
        .to_base()
}

fn mesh(
    graph: &mut Graph,
    name: &str,
    shape: &SurfaceResource,
    height: f32,
    size: Vector3<f32>,
) -> Handle<Node> {
    let mut material = Material::standard();
    material.set_property("diffuseColor", Color::opaque(0xf4, 0xf0, 0xe4));
    let surface =
        SurfaceBuilder::new(shape.clone()).with_material(MaterialResource::new_embedded(material));
    let transform = TransformBuilder::new()
        .with_local_position(Vector3::y() * height)
        .with_local_scale(size);
    let base = BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform.build());
    let mesh = MeshBuilder::new(base).with_surfaces(vec![surface.build()]);
    graph.add_node(mesh.build_node())
}
