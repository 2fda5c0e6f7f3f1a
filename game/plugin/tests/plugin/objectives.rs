//! Zones, items and destinations as a designer places them.

use fyrox::{
    core::algebra::Vector3, graph::SceneGraph, resource::model::ModelResourceExtension,
    scene::rigidbody::RigidBodyType::Static,
};
use fyrox_muster::{
    Team, Vec3,
    map::LoadFault,
    map::Visual,
    objective::{Area, ObjectiveFault, ObjectiveKind},
    scripts::{AreaShape, Destination, Item, StartTeam, Zone},
};

use crate::project::*;

#[test]
fn a_zone_has_its_nodes_place_and_name_and_is_absent_from_a_type_that_does_not_use_it() {
    let loaded = compile(|scene| {
        let mut zone = Zone::default();
        zone.tags = String::from("hill, control").into();
        zone.side = StartTeam::Blue.into();
        zone.shape = AreaShape::Box.into();
        zone.size = Vector3::new(2.0, 3.0, 4.0).into();
        pivot(scene, at("Tower", [1.0, 0.0, 5.0]).with_script(zone));
    })
    .unwrap();
    let placed = loaded.map.objectives().next().unwrap();
    let zone = placed.objective;
    assert_eq!(
        (zone.name.as_str(), zone.side, zone.is_tagged("Control")),
        ("Tower", Some(Team::BLUE), true)
    );
    assert_eq!(
        zone.area,
        Area::Box {
            size: Vec3::new(2.0, 3.0, 4.0)
        }
    );
    assert_eq!(placed.transform.position, Vec3::new(1.0, 0.0, 5.0));

    // A placed actor's node is shown only while the actor exists.
    assert!(matches!(
        loaded.visuals[placed.prefab.index()],
        Visual::Placed(_)
    ));
    let game = play(&loaded);
    let world = game.world();
    assert!(
        world
            .actors()
            .all(|actor| world.prefab_of(actor) != Some(placed.prefab))
    );
}

#[test]
fn a_placed_prefab_is_a_group_of_the_objectives_under_it() {
    let project = Project::new();
    project.save("prefabs/home.rgs", |scene| {
        pivot(
            scene,
            at("Flag", [0.0, 0.0, 1.0]).with_script(Item::default()),
        );
    });
    let prefab = project.content.load_prefab("prefabs/home.rgs").unwrap();
    project.save_map(project.mode_with_pawn(), |scene| {
        let copy = prefab.instantiate(scene);
        scene.graph[copy]
            .local_transform_mut()
            .set_position(Vector3::x() * 10.0);
        let base = pivot(scene, named("Base").with_script(Destination::default()));
        scene.graph.link_nodes(base, copy);
    });
    let map = project.load().unwrap().map;
    let found: Vec<_> = map
        .objectives()
        .map(|it| (it.objective.kind, it.transform.position))
        .collect();
    assert_eq!(
        found,
        [
            (ObjectiveKind::Item, Vec3::new(10.0, 0.0, 1.0)),
            (ObjectiveKind::Destination, Vec3::X * 10.0)
        ]
    );
}

#[test]
fn an_objective_that_cannot_work_is_refused_by_its_node() {
    use ObjectiveFault::*;
    for expected in [NoTag, BadSize, MovingBody, NotAlone] {
        let error = compile(|scene| {
            let mut item = Item::default();
            match expected {
                NoTag => item.tags = String::from(" ").into(),
                BadSize => item.reach = f32::NAN.into(),
                _ => {}
            }
            let node = named("Flag").with_script(item);
            if expected == MovingBody {
                let collider = block(scene, named("Collider"));
                body(scene, node, Static, &[collider]);
                return;
            }
            let flag = pivot(scene, node);
            if expected == NotAlone {
                let base = pivot(scene, named("Base").with_script(Destination::default()));
                scene.graph.link_nodes(flag, base);
            }
        })
        .unwrap_err();
        assert!(
            matches!(error.fault, LoadFault::Objective(fault) if fault == expected),
            "{error}"
        );
        assert!(error.to_string().contains("`Flag`"), "{error}");
    }
}
