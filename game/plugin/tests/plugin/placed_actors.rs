//! Which nodes of a scene become actors, and which prefabs a map can spawn.

use fyrox::{
    core::algebra::Vector3,
    resource::model::ModelResourceExtension,
    scene::{
        collider::ColliderShape,
        rigidbody::RigidBodyType::{Dynamic, KinematicPositionBased, Static},
    },
};
use fyrox_muster::{
    Transform, Vec3,
    event::EventKind,
    map::Visual,
    map::{LoadFault, LoadedMap},
    scripts::{GameMode, KillVolume, PrefabAsset},
};

use crate::project::*;

/// The name and the place of each placed actor, as its node has them.
fn placed(loaded: &LoadedMap) -> Vec<(&str, [f32; 3])> {
    let nodes = loaded.visuals.iter().filter_map(|visual| match visual {
        Visual::Placed(node) => Some(&loaded.scene.graph[*node]),
        _ => None,
    });
    nodes
        .map(|node| (node.name(), (**node.local_transform().position()).into()))
        .collect()
}

#[test]
fn scripted_nodes_and_moving_bodies_are_actors_and_their_nodes_are_in_world_space() {
    let loaded = compile(|scene| {
        cube(scene, named("Floor"), Static);
        let barrel = cube(scene, at("Barrel", [1.0, 0.0, 0.0]), Dynamic);
        pivot(scene, at("Props", [10.0, 0.0, 0.0]).with_child(barrel));
        cube(scene, at("Lift", [20.0, 0.0, 0.0]), KinematicPositionBased);
        cube(
            scene,
            at("Turret", [30.0, 0.0, 0.0]).with_script(Launcher::default()),
            Static,
        );
        pivot(
            scene,
            named("Off")
                .with_enabled(false)
                .with_script(Launcher::default()),
        );
    })
    .unwrap();
    let expected = [("Barrel", 11.0), ("Lift", 20.0), ("Turret", 30.0)];
    assert_eq!(
        placed(&loaded),
        expected.map(|(name, x)| (name, [x, 0.0, 0.0]))
    );
    let harness = play(&loaded);
    assert_eq!(
        [0.0, 30.0].map(|x| ground(&harness, x, 0.0)),
        [Some(1.0), None]
    );
}

#[test]
fn scripts_below_an_actor_are_its_parts_unless_they_have_a_body_of_their_own() {
    let loaded = compile(|scene| {
        let gun = pivot(scene, named("Gun").with_script(Launcher::default()));
        let cargo = cube(
            scene,
            named("Cargo").with_script(Launcher::default()),
            Dynamic,
        );
        body(
            scene,
            named("Cart").with_script(Walker::default()),
            KinematicPositionBased,
            &[gun, cargo],
        );
    })
    .unwrap();
    assert_eq!(placed(&loaded), [("Cart", [0.0; 3]), ("Cargo", [0.0; 3])]);
    let harness = play(&loaded);
    let world = harness.world();
    let is_cart = world
        .actors_with::<Launcher>()
        .map(|(id, _)| world.part::<Walker>(id).is_some());
    assert_eq!(is_cart.collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_prefab_is_one_actor_about_its_root_whether_placed_or_spawned() {
    let project = Project::new();
    project.save("prefabs/barrel.rgs", |scene| {
        cube(
            scene,
            at("Body", [0.0, 1.0, 0.0]).with_script(Launcher::default()),
            Dynamic,
        );
    });
    let barrel = project.content.load_prefab("prefabs/barrel.rgs").unwrap();
    project.save_map(GameMode::default(), |scene| {
        let root = barrel.instantiate(scene);
        scene.graph[root].set_position(Vector3::new(4.0, 0.0, 0.0));
        scene.graph[root].set_name("Placed");
    });
    let loaded = project.load().unwrap();
    assert_eq!(placed(&loaded), [("Placed", [4.0, 0.0, 0.0])]);
    for name in ["barrel", "Placed"] {
        let prefab = loaded
            .map
            .prefab(loaded.map.find_prefab(name).unwrap())
            .unwrap();
        assert_eq!(prefab.spawn_shape()[0].position, Vec3::Y, "{name}");
    }
}

#[test]
fn prefabs_that_scripts_refer_to_are_found_anywhere_and_listed_by_path() {
    let project = Project::new();
    let shard = project.save("things/shard.rgs", |_| {});
    let grenade = project.save("things/grenade.rgs", |scene| {
        pivot(scene, named("Grenade").with_script(Launcher::of(shard)));
    });
    project.save("things/unused.rgs", |_| {});
    project.save("prefabs/items/flag.rgs", |_| {});
    project.save_map(GameMode::default(), |scene| {
        pivot(
            scene,
            named("Mortar").with_script(Launcher::of(grenade.clone())),
        );
    });
    let loaded = project.load().unwrap();
    let order = ["flag", "grenade", "shard", "Mortar"]
        .map(|name| loaded.map.find_prefab(name).unwrap().index());
    assert_eq!((order, loaded.visuals.len()), ([0, 1, 2, 3], 4));
    assert!(
        matches!(&loaded.visuals[1], Visual::Prefab(model) if model.resource_uuid() == grenade.resource_uuid())
    );

    let mut harness = play(&loaded);
    let mut spawn =
        |field: PrefabAsset| harness.act(|ctx| ctx.spawn(field.prefab(), Transform::IDENTITY));
    assert!(spawn(grenade.into()).is_ok());
    assert!(
        spawn(PrefabAsset::default())
            .unwrap_err()
            .to_string()
            .contains("left empty")
    );
}

#[test]
fn a_prefab_may_refer_to_itself() {
    let project = Project::new();
    let cluster = project.save("prefabs/cluster.rgs", |_| {});
    project.save("prefabs/cluster.rgs", |scene| {
        pivot(scene, named("Cluster").with_script(Launcher::of(cluster)));
    });
    project.save_map(GameMode::default(), |_| {});
    assert!(project.load().unwrap().map.find_prefab("cluster").is_ok());
}

#[test]
fn a_prefab_with_two_bodies_can_be_placed_but_not_spawned() {
    let project = Project::new();
    let room = project.save("prefabs/room.rgs", |scene| {
        cube(scene, named("Floor"), Static);
        cube(scene, at("Wall", [5.0, 2.0, 0.0]), Static);
    });
    let model = project.content.load_prefab("prefabs/room.rgs").unwrap();
    project.save_map(GameMode::default(), |scene| {
        model.instantiate(scene);
    });
    assert_eq!(ground(&play(&project.load().unwrap()), 5.0, 0.0), Some(3.0));

    let mut mode = GameMode::default();
    mode.pawn = Some(room).into();
    project.save_map(mode, |_| {});
    let error = project.load().unwrap_err();
    assert!(matches!(error.fault, LoadFault::SecondBody), "{error}");
    assert_eq!(
        (error.file, error.node.unwrap()),
        (project.path("prefabs/room.rgs"), "Wall".into())
    );
}

#[test]
fn a_kill_volume_kills_from_its_body_or_from_its_collider() {
    for is_on_collider in [false, true] {
        let project = Project::new();
        project.save_map(project.mode_with_pawn(), |scene| {
            let lava = || {
                let mut script = KillVolume::default();
                script.cause = "lava".into();
                script
            };
            let (mut on_collider, mut on_body) = (named("Sensor"), at("Pit", [20.0, 0.0, 0.0]));
            if is_on_collider {
                on_collider = on_collider.with_script(lava());
            } else {
                on_body = on_body.with_script(lava());
            }
            let sensor = sensor(scene, on_collider);
            body(scene, on_body, Static, &[sensor]);
        });
        let mut harness = play(&project.load().unwrap());
        let client = harness.join("Ann");
        harness.advance(30).unwrap();
        let pawn = harness
            .world()
            .pawn_of(harness.player(client).unwrap())
            .unwrap();
        harness.act(|ctx| ctx.teleport(pawn, Transform::at(Vec3::X * 20.0)));
        harness.advance(3).unwrap();
        let causes = harness
            .server_events()
            .iter()
            .filter_map(|event| match &event.kind {
                EventKind::Elimination(elimination) => Some(elimination.cause.as_str()),
                _ => None,
            });
        assert_eq!(causes.collect::<Vec<_>>(), ["lava"]);
    }
}

#[test]
fn a_kill_volume_without_a_sensor_is_refused() {
    let error = compile(|scene| {
        cube(
            scene,
            named("Lava").with_script(KillVolume::default()),
            Static,
        );
    })
    .unwrap_err();
    assert!(matches!(error.fault, LoadFault::NoSensor), "{error}");
    assert_eq!(error.node.as_deref(), Some("Lava"));
}

#[test]
fn bots_walk_round_a_kill_volume() {
    let project = Project::new();
    project.save_map(project.mode_with_pawn(), |scene| {
        let slab = collider(scene, named("Slab"), ColliderShape::cuboid(6.0, 0.5, 6.0));
        body(scene, at("Floor", [0.0, -0.5, 0.0]), Static, &[slab]);
        let sensor = sensor(scene, named("Sensor"));
        body(
            scene,
            at("Fire", [0.0, 0.5, 3.0]).with_script(KillVolume::default()),
            Static,
            &[sensor],
        );
    });
    let map = project.load().unwrap().map;
    let crosses = |z| {
        map.navigation()
            .unwrap()
            .can_walk(Vec3::new(-4.0, 0.0, z), Vec3::new(4.0, 0.0, z))
    };
    assert_eq!([-3.0, 3.0].map(crosses), [true, false]);
}
