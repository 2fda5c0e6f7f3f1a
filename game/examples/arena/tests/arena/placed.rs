//! The shipped pickups, placed in a map as a designer places them.

use std::sync::Arc;

use arena::{Arsenal, GrenadePouch, Pickup};
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use fyrox_muster::{
    Content,
    map::Map,
    prelude::*,
    scripts::{GameMode, PlayerStart},
};

use crate::{
    range::{self, Range, doing},
    spread::copy_of_data,
};

const PICKUPS: [&str; 5] = ["health", "grenades", "shotgun", "marksman", "rocket"];

/// A floor with one of each along +Z from its start.
fn gallery() -> Arc<Map> {
    let data = copy_of_data();
    let content = Content::open(&sumo::add_to(arena::game()), data.path()).unwrap();
    let prefab = |stem: &str| content.load_prefab(format!("prefabs/{stem}.rgs")).unwrap();
    let mut scene = Scene::new();
    let mut mode = GameMode::default();
    mode.pawn = Some(prefab("soldier")).into();
    PivotBuilder::new(BaseBuilder::new().with_script(mode)).build(&mut scene.graph);
    PivotBuilder::new(BaseBuilder::new().with_script(PlayerStart::default()))
        .build(&mut scene.graph);
    let below = TransformBuilder::new().with_local_position(-Vector3::y());
    let floor = ColliderBuilder::new(BaseBuilder::new().with_local_transform(below.build()))
        .with_shape(ColliderShape::cuboid(30.0, 1.0, 30.0))
        .build(&mut scene.graph);
    RigidBodyBuilder::new(BaseBuilder::new().with_child(floor))
        .with_body_type(RigidBodyType::Static)
        .build(&mut scene.graph);
    for (name, place) in PICKUPS.into_iter().zip(1_u8..) {
        let root = prefab(&format!("pickup_{name}")).instantiate(&mut scene);
        let node = scene.graph.try_get_node_mut(root).unwrap();
        node.set_position(Vector3::z() * 3.0 * f32::from(place));
    }
    content.save_scene("maps/gallery.rgs", &mut scene).unwrap();
    content
        .load_map(data.path().join("maps/gallery.rgs"))
        .unwrap()
        .map
}

#[test]
fn a_run_over_the_shipped_pickups_takes_them_all() {
    let mut range = Range::with(range::plan_on(&gallery()));
    let ann = range.enter("Ann", Vec3::ZERO);
    let pawn = range.pawn(ann);
    range.equip(pawn, &["melee"]);
    range.set_health(pawn, 20.0);
    range.hold(ann, doing(|input| input.movement = Vec2::Y));
    range.wait(2.8);

    let world = range.0.client(ann).world().unwrap();
    let taken = world
        .actors_with::<Pickup>()
        .filter(|(_, state)| state.is_taken);
    assert_eq!((taken.count(), range.health(ann)), (5, 80.0));
    assert_eq!(world.state::<GrenadePouch>(pawn).unwrap().grenades, 2);
    assert!(
        world
            .state::<Arsenal>(pawn)
            .unwrap()
            .carried()
            .eq([1, 2, 3])
    );
    assert_eq!(range.held(pawn), Some("rocket"));
}
