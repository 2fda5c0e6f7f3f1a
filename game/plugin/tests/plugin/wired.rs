//! Doors, movers, wires and game type filters as a designer places them.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{
        Scene,
        node::Node,
        rigidbody::RigidBodyType::{self, Dynamic, Static},
    },
    script::ScriptTrait,
};
use fyrox_muster::{
    ActorId, Vec3, World,
    map::{LoadFault, Visual},
    rules::ChosenRules,
    scripts::{
        Button, Counter, Door, GameTypeFilter, Logic, Mover, PlayerStart, Timer, Trigger, Wire,
    },
};

use crate::project::*;

/// A body named `Door` that rises by 3 m, and stays open.
fn door(scene: &mut Scene, kind: RigidBodyType) -> Handle<Node> {
    let (target, leaf) = (
        pivot(scene, at("Open", [0.0, 3.0, 0.0])),
        block(scene, named("Leaf")),
    );
    let mut script = Door::default();
    (script.target, script.close_after) = (target.into(), 0.0.into());
    body(
        scene,
        named("Door").with_script(script),
        kind,
        &[leaf, target],
    )
}

/// A timer that rings after half a second.
fn timer(scene: &mut Scene, action: &str, target: Handle<Node>) -> Handle<Node> {
    let mut script = Timer::default();
    script.seconds = 0.5.into();
    script.wires = vec![Wire::new("rings", action, target)].into();
    pivot(scene, named("Timer").with_script(script))
}

fn scripted(scene: &mut Scene, name: &str, script: impl ScriptTrait) -> Handle<Node> {
    pivot(scene, named(name).with_script(script))
}

fn all_named(world: &World, name: &str) -> Vec<ActorId> {
    let prefab = |&id: &ActorId| world.map().prefab(world.prefab_of(id)?);
    let actors = world.actors();
    actors
        .filter(|id| prefab(id).is_some_and(|it| it.name() == name))
        .collect()
}

fn places(world: &World, name: &str) -> Vec<[f32; 3]> {
    let place = |id| world.transform(id).unwrap().position.round().into();
    all_named(world, name).into_iter().map(place).collect()
}

#[test]
fn each_copy_of_a_prefab_is_wired_to_its_own_door_and_a_wire_to_a_copy_means_its_door() {
    let project = Project::new();
    project.save("prefabs/gatehouse.rgs", |scene| {
        let door = door(scene, Static);
        timer(scene, "open", door);
    });
    project.save("prefabs/gate.rgs", |scene| _ = door(scene, Static));
    let load = |stem| {
        project
            .content
            .load_prefab(format!("prefabs/{stem}.rgs"))
            .unwrap()
    };
    let (gatehouse, gate) = (load("gatehouse"), load("gate"));
    project.save_map(project.mode_with_pawn(), |scene| {
        let copies = [
            (&gatehouse, 10.0),
            (&gatehouse, 20.0),
            (&gate, 30.0),
            (&gate, 40.0),
        ];
        let copies = copies.map(|(prefab, x)| {
            let copy = prefab.instantiate(scene);
            scene.graph[copy]
                .local_transform_mut()
                .set_position(Vector3::x() * x);
            copy
        });
        timer(scene, "open", copies[2]);
    });
    let mut game = play(&project.load().unwrap());
    game.advance_seconds(2.0).unwrap();
    let expected = [
        [10.0, 3.0, 0.0],
        [20.0, 3.0, 0.0],
        [30.0, 3.0, 0.0],
        [40.0, 0.0, 0.0],
    ];
    assert_eq!(places(game.world(), "Door"), expected);
}

#[test]
fn a_wire_reaches_a_plain_group_of_walls_by_way_of_a_counter() {
    let loaded = compile(|scene| {
        let walls = pivot(scene, named("Walls"));
        for x in [5.0, 10.0] {
            let wall = cube(scene, at("Wall", [x, 0.0, 0.0]), Static);
            scene.graph.link_nodes(wall, walls);
        }
        let mut counter = Counter::default();
        counter.wires = vec![Wire::new("reaches", "disable", walls).after(0.5)].into();
        let counter = scripted(scene, "Counter", counter);
        timer(scene, "count target 2", counter);
    });
    let mut game = play(&loaded.unwrap());
    for (seconds, is_clear) in [(0.8, false), (0.5, true)] {
        game.advance_seconds(seconds).unwrap();
        for x in [5.0, 10.0] {
            let (from, to) = (Vec3::new(x, 0.0, -3.0), Vec3::new(x, 0.0, 3.0));
            assert_eq!(game.world().line_of_sight(from, to), is_clear);
        }
    }
}

#[test]
fn what_is_under_a_mover_goes_with_it() {
    let loaded = compile(|scene| {
        let mut mover = Mover::default();
        let stops = [[4.0, 0.0, 0.0], [4.0, 0.0, 4.0]];
        mover.path = Vec::from(stops.map(|stop| pivot(scene, at("Stop", stop)))).into();
        mover.speed = 8.0.into();
        let cart = scripted(scene, "Cart", mover);
        let riders = [
            cube(scene, at("Load", [0.0, 5.0, 0.0]), Static),
            pivot(
                scene,
                at("Horn", [0.0, 1.0, 0.0]).with_script(Button::default()),
            ),
            door(scene, Static),
        ];
        riders
            .into_iter()
            .for_each(|rider| scene.graph.link_nodes(rider, cart));
    });
    let mut game = play(&loaded.unwrap());
    game.advance_seconds(1.5).unwrap();
    let world = game.world();
    assert_eq!(places(world, "Horn"), [[4.0, 1.0, 4.0]]);
    assert_eq!(places(world, "Door"), [[4.0, 0.0, 4.0]]);
    assert_eq!(
        world.actors_within(Vec3::new(4.0, 5.0, 4.0), 0.1),
        all_named(world, "Cart")
    );
}

#[test]
fn a_filter_holds_for_the_geometry_the_starts_and_the_actors_under_it() {
    let loaded = compile(|scene| {
        let mut filter = GameTypeFilter::default();
        filter.only = String::from("race").into();
        let group = scripted(scene, "Race", filter);
        let things = [
            cube(scene, at("Barrier", [5.0, 0.0, 0.0]), Static),
            scripted(scene, "Grid", PlayerStart::default()),
            door(scene, Static),
        ];
        things
            .into_iter()
            .for_each(|thing| scene.graph.link_nodes(thing, group));
    });
    let mut loaded = loaded.unwrap();
    let is_shown = |it: &Visual| matches!(it, &Visual::Placed(node) if loaded.scene.graph[node].name() == "Race");
    assert!(loaded.visuals.iter().any(is_shown));

    let whole = loaded.map.clone();
    for (stem, is_there) in [("race", true), ("slayer", false)] {
        let mut rules = ChosenRules::default();
        rules.game_type = Some(stem.into());
        loaded.map = whole.for_rules(&rules);
        let game = play(&loaded);
        let world = game.world();
        assert_eq!(
            world.actors_within(Vec3::X * 5.0, 0.1).len(),
            usize::from(is_there)
        );
        assert_eq!(places(world, "Door").len(), usize::from(is_there));
        let starts = Vec::from_iter(world.map().starts().iter().map(|start| start.enabled));
        assert_eq!(starts, [true, is_there]);
    }
}

#[test]
fn the_logic_script_gives_any_node_tags_and_can_start_it_disabled() {
    let loaded = compile(|scene| {
        let mut logic = Logic::default();
        (logic.tags, logic.enabled) = (String::from("bridge  east").into(), false.into());
        cube(
            scene,
            at("Bridge", [5.0, 0.0, 0.0]).with_script(logic),
            Static,
        );
    });
    let game = play(&loaded.unwrap());
    let world = game.world();
    assert_eq!(
        Vec::from_iter(world.nodes_tagged("East")),
        all_named(world, "Bridge")
    );
    assert_eq!(world.actors_within(Vec3::X * 5.0, 0.1), []);
}

#[test]
fn a_script_that_cannot_work_names_its_node_and_what_to_do() {
    type Build = fn(&mut Scene) -> Handle<Node>;
    let mistakes: [(Build, &str); 8] = [
        (
            |scene| scripted(scene, "Door", Trigger::default()),
            "the Trigger has no sensor. Give",
        ),
        (
            |scene| scripted(scene, "Door", Door::default()),
            "the Door has no target. Add",
        ),
        (
            |scene| scripted(scene, "Door", Mover::default()),
            "list them in its Path",
        ),
        (|scene| door(scene, Dynamic), "the Door would fall"),
        (
            |scene| {
                let door = door(scene, Static);
                scene.graph.remove_node(scene.graph[door].children()[0]);
                door
            },
            "the Door is in nobody's way",
        ),
        (
            |scene| {
                let mut mover = Mover::default();
                mover.path = vec![pivot(scene, at("Stop", [1.0; 3])), Handle::NONE].into();
                scripted(scene, "Door", mover)
            },
            "stop 2 of the Mover's Path is empty",
        ),
        (
            |scene| {
                let (door, mut mover) = (door(scene, Static), Mover::default());
                mover.path = vec![scene.graph[door].children()[1]].into();
                scene.graph[door].add_script(mover);
                door
            },
            "only one Door, Mover or Lift",
        ),
        (
            |scene| {
                let mut button = Button::default();
                button.hold = f32::NAN.into();
                scripted(scene, "Door", button)
            },
            "the Button's Hold is NaN, but must be from 0 to 600",
        ),
    ];
    for (build, expected) in mistakes {
        let error = compile(|scene| _ = build(scene)).unwrap_err();
        assert!(matches!(error.fault, LoadFault::Device(_)), "{error}");
        assert_eq!(error.node.as_deref(), Some("Door"));
        assert!(error.to_string().contains(expected), "{error}");
    }
}
