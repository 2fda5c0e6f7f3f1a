//! Wires and rules of logic that cannot work.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{Scene, collider::ColliderShape, node::Node, rigidbody::RigidBodyType::Static},
};
use fyrox_muster::{
    __internal::{Mirror, Symmetry},
    check::FindingCode::*,
    scripts::{Button, Counter, Door, DoorOpening, Timer, Wire},
};

use super::yard::*;
use crate::project::*;

/// It is 2 m wide, and stands across X.
fn door(scene: &mut Scene, name: &str, feet: [f32; 3], set_up: fn(&mut Door)) -> Handle<Node> {
    let leaf = collider(
        scene,
        at("Leaf", [0.0, 1.5, 0.0]),
        ColliderShape::cuboid(1.0, 1.5, 0.1),
    );
    let open = pivot(scene, at("Open", [0.0, 3.0, 0.0]));
    let mut script = Door::default();
    script.target = open.into();
    set_up(&mut script);
    body(
        scene,
        at(name, feet).with_script(script),
        Static,
        &[leaf, open],
    )
}

fn button(scene: &mut Scene, name: &str, wires: Vec<Wire>) -> Handle<Node> {
    let mut script = Button::default();
    script.wires = wires.into();
    pivot(scene, at(name, [-5.0, 1.0, -5.0]).with_script(script))
}

#[test]
fn each_wire_that_cannot_work_is_one_finding_that_names_its_field() {
    let mut yard = Yard::new();
    let scene = &mut yard.scene;
    let gate = door(scene, "Gate", [0.0; 3], |_| {});
    let [lamp, gone] = ["Lamp", "Gone"].map(|name| pivot(scene, named(name)));
    let wires = vec![
        Wire::new("uses", "open", gate).only_if("alive; is red"),
        Wire::new("uses", "open", gone),
        Wire::new("uses", "open", lamp),
        Wire::new("uses", "opne", gate),
        Wire::new("rings", "close", gate),
        Wire::new("uses", "open @portcullis", Handle::NONE),
        Wire::new("signal alarm", "close", gate),
        Wire::default(),
    ];
    button(scene, "Switch", wires);
    scene.graph.remove_node(gone);

    let findings = yard.check(None).findings;
    let told = findings
        .iter()
        .map(|it| (it.code, it.field.as_deref().unwrap()));
    let expected = [
        (BadWire, "wires[1].target"),
        (BadWire, "wires[2].action"),
        (BadWire, "wires[3].action"),
        (ImpossibleEvent, "wires[4].when"),
        (MissingTag, "wires[5].action"),
        (ImpossibleEvent, "wires[6].when"),
        (BadWire, "wires[7].when"),
    ];
    assert_eq!(told.collect::<Vec<_>>(), expected);
    let message = "node `Switch`: Wires[2]: `open` is not for `Lamp`";
    assert!(findings[1].message.contains(message), "{}", findings[1]);
}

#[test]
fn an_event_can_happen_only_if_what_leads_to_it_can_in_some_game_type() {
    let mut yard = Yard::new();
    let scene = &mut yard.scene;
    let gate = door(scene, "Gate", [0.0; 3], |_| {});
    let mut counter = Counter::default();
    counter.wires = vec![Wire::new("reaches", "open", gate)].into();
    let counter = pivot(scene, named("Tally").with_script(counter));
    let mut timer = Timer::default();
    (timer.starts_running, timer.tags) = (false.into(), String::from("fuse").into());
    timer.wires = vec![Wire::new("rings", "count", counter)].into();
    pivot(scene, named("Fuse").with_script(timer));
    assert_eq!(
        yard.found(),
        ["Tally", "Fuse"].map(|it| warning(ImpossibleEvent, it))
    );

    let siege = "name = 'Siege'\n[[rules.logic]]\nwhen = 'dies'\ndo = ['start @fuse']";
    yard.project.write("game_types/siege.gametype", siege);
    assert_eq!(yard.found(), []);
}

#[test]
fn a_type_needs_the_tags_that_its_logic_names_on_nodes_of_the_right_kind() {
    let mut yard = Yard::new();
    let siege = "name = 'Siege'\n[[rules.logic]]\nwhen = 'dies'\ndo = ['open @gate']";
    yard.project.write("game_types/siege.gametype", siege);
    let report = yard.check(Some("siege"));
    assert_eq!(found(&report.findings), [error(MissingTag, "")]);
    assert!(
        report
            .to_string()
            .contains("not Siege: the map has no node tagged `gate`")
    );

    let switch = button(&mut yard.scene, "Switch", Vec::new());
    let script = yard.scene.graph[switch].try_get_script_mut::<Button>();
    script.unwrap().tags = String::from("gate").into();
    assert_eq!(
        found(&yard.check(Some("siege")).findings),
        [warning(BadWire, "")]
    );
    door(&mut yard.scene, "Gate", [0.0; 3], |it| {
        it.tags = String::from("gate").into()
    });
    assert_eq!(yard.check(Some("siege")).findings, []);
}

#[test]
fn a_start_is_shut_in_unless_something_that_can_happen_opens_its_door() {
    let shut_in = |set_up: fn(&mut Door), when: Option<&'static str>| {
        let found = with_start([0.0; 3], |yard| {
            yard.pen(3.0, 4.0, 2.0);
            let gate = door(&mut yard.scene, "Gate", [0.0, 0.0, -3.1], set_up);
            let wires = when.map(|when| Wire::new(when, "open", gate));
            button(&mut yard.scene, "Switch", Vec::from_iter(wires));
        });
        found.contains(&error(StartBehindDoor, "X"))
    };
    assert!(!shut_in(|_| {}, None));
    assert!(shut_in(|it| it.opens = DoorOpening::ByLogic.into(), None));
    assert!(!shut_in(
        |it| it.opens = DoorOpening::ByLogic.into(),
        Some("uses")
    ));
    assert!(shut_in(|it| it.locked = true.into(), Some("uses")));
    assert!(shut_in(|_| {}, Some("signal never")));
}

#[test]
fn wires_follow_prefabs_and_mirroring() {
    let mut yard = Yard::new();
    let pair = |scene: &mut Scene, [gate, switch]: [&str; 2]| {
        let gate = door(scene, gate, [-5.0, 0.0, 0.0], |_| {});
        let wire = Wire::new("uses", "open", gate).only_if("is red");
        [gate, button(scene, switch, vec![wire])]
    };
    yard.project.save("prefabs/airlock.rgs", |scene| {
        _ = pair(scene, ["Hatch", "Lever"])
    });
    let prefab = yard.project.content.load_prefab("prefabs/airlock.rgs");
    let prefab = prefab.unwrap();
    for z in [3.0, 6.0] {
        let instance = prefab.instantiate(&mut yard.scene);
        yard.move_to(instance, fyrox_muster::Vec3::Z * z);
    }
    let mut selection = pair(&mut yard.scene, ["Red gate", "Red switch"]).to_vec();
    let graph = &mut yard.scene.graph;
    let instances = graph
        .pair_iter()
        .filter(|(_, it)| it.is_resource_instance_root());
    selection.extend(instances.map(|(node, _)| node).take(1));
    let mirror = Mirror {
        symmetry: Symmetry::ReflectX,
        ..Mirror::default()
    };
    let resources = yard.project.content.resources();
    mirror
        .copy(graph, graph.get_root(), &selection, resources)
        .unwrap()
        .toggle(graph);
    assert_eq!(yard.found(), []);

    // As the game reads it back.
    let graph = yard.project.load().unwrap().scene.graph;
    let mut wires = Vec::new();
    for node in graph.linear_iter() {
        for wire in node
            .try_get_scripts::<Button>()
            .flat_map(|it| it.wires.iter())
        {
            let (from, to) = (node.global_position(), graph[wire.target].global_position());
            assert!(
                (to.x - from.x).abs() < 1e-4 && (to.z - from.z - 5.0).abs() < 1e-4,
                "{from} {to}"
            );
            wires.push((from.x.round() as i8, wire.only_if.clone()));
        }
    }
    wires.sort();
    let (red, blue) = ((-5, "is red".to_owned()), (5, "is blue".to_owned()));
    assert_eq!(wires, [red.clone(), red.clone(), red, blue.clone(), blue]);
}
