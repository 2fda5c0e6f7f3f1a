//! The Predicted Body script and the engine's joint nodes, as a match has them.

use fyrox::{
    core::pool::Handle,
    scene::{
        Scene,
        joint::{JointBuilder, JointParams, RevoluteJoint},
        node::Node,
        rigidbody::RigidBodyType::{Dynamic, Static},
    },
};
use fyrox_muster::{
    Transform, Vec3,
    check::{FindingCode, Severity},
    map::{self, LoadFault},
    scripts::{GameMode, PredictedBody},
    settings::Settings,
    testing::HeadlessScene,
};

use crate::project::*;

/// A hinge about X, which turns down by 30° at most.
fn hinge(scene: &mut Scene, position: [f32; 3], [first, second]: [Handle<Node>; 2]) {
    let params = RevoluteJoint {
        limits_enabled: true,
        limits: -0.1..30_f32.to_radians(),
    };
    JointBuilder::new(at("Hinge", position))
        .with_params(JointParams::RevoluteJoint(params))
        .with_body1(first.transmute())
        .with_body2(second.transmute())
        .build(&mut scene.graph);
}

#[test]
fn the_script_makes_a_dynamic_body_predicted_and_is_refused_on_any_other() {
    let mut script = PredictedBody::default();
    *script.range = 80.0;
    let with =
        |kind| compile(|scene| _ = cube(scene, named("Box").with_script(script.clone()), kind));
    let map = with(Dynamic).unwrap().map;
    let prefab = map.prefab(map.find_prefab("Box").unwrap()).unwrap();
    assert_eq!(prefab.part::<map::PredictedBody>().unwrap().range, 80.0);
    let error = with(Static).unwrap_err();
    assert!(matches!(error.fault, LoadFault::NotDynamic), "{error}");
    assert_eq!(error.node.unwrap(), "Box");
}

#[test]
fn a_hinge_holds_a_placed_body_to_the_level_within_its_limits() {
    let loaded = compile(|scene| {
        let post = cube(scene, at("Post", [0.0, 10.0, -2.0]), Static);
        let flap = cube(scene, at("Flap", [0.0, 10.0, 4.0]), Dynamic);
        hinge(scene, [0.0, 10.0, 0.0], [post, flap]);
    });
    let mut harness = play(&loaded.unwrap());
    harness.advance_seconds(4.0).unwrap();
    let world = harness.world();
    let flap = world.transform(world.actors().next().unwrap()).unwrap();
    assert!(
        flap.position.distance(Vec3::new(0.0, 8.0, 3.46)) < 0.1,
        "{flap:?}"
    );
}

#[test]
fn a_joint_with_one_body_is_a_warning() {
    let project = Project::new();
    project.save_map(GameMode::default(), |scene| {
        let flap = cube(scene, at("Flap", [9.0, 0.0, 0.0]), Dynamic);
        hinge(scene, [0.0; 3], [flap, Handle::NONE]);
    });
    project.load().unwrap();
    let report = project
        .reopened()
        .check(&[project.path("maps/yard.rgs")], None);
    let mut findings = report.findings.iter();
    let finding = findings
        .find(|it| it.code == FindingCode::BadJoint)
        .unwrap();
    assert_eq!(
        (finding.severity, finding.node.as_deref()),
        (Severity::Warning, Some("Hinge"))
    );
}

#[test]
fn each_body_of_a_spawned_prefab_is_an_actor_that_moves_its_own_nodes() {
    let project = Project::new();
    project.save("prefabs/lorry.rgs", |scene| {
        let cab = cube(scene, named("Cab"), Dynamic);
        let trailer = cube(scene, at("Trailer", [0.0, 0.0, -3.0]), Dynamic);
        hinge(scene, [0.0, 0.0, -1.5], [cab, trailer]);
    });
    project.save_map(GameMode::default(), |_| {});
    let loaded = project.load().unwrap();
    let mut harness = play(&loaded);
    let ann = harness.join("Ann");
    let lorry = harness
        .act(|ctx| ctx.spawn("lorry", Transform::at(Vec3::Y * 50.0)))
        .unwrap();
    harness.act(|ctx| ctx.body_of(lorry).apply_impulse(Vec3::Z * 200.0));
    harness.advance_seconds(1.0).unwrap();

    let (client, mut shown) = (harness.client(ann), HeadlessScene::new(&game(), loaded));
    shown.show(client, &[], &Settings::default(), 0.1);
    let world = client.world().unwrap();
    let (graph, trailer) = (&shown.scene().graph, world.limbs_of(lorry).next().unwrap());
    let places = [("Cab", lorry), ("Trailer", trailer)].map(|(name, actor)| {
        let nodes = Vec::from_iter(graph.linear_iter().filter(|node| node.name() == name));
        let place = world.transform(actor).unwrap().position;
        assert_eq!(nodes.len(), 1);
        assert!(place.distance(nodes[0].global_position().into()) < 0.001);
        place
    });
    assert!(
        places[1].z > 1.0 && (places[0].distance(places[1]) - 3.0).abs() < 0.05,
        "{places:?}"
    );
}
