//! What a scene's colliders block, and its ladders and water.

use fyrox::scene::{
    Scene,
    collider::{BitMask, ColliderBuilder, ColliderShape, InteractionGroups},
    dim2,
    rigidbody::RigidBodyType::Static,
};
use fyrox_muster::{
    Vec3,
    map::{CollisionLayer, Medium},
    scripts::{GameMode, Ladder, Water},
};

use crate::{check::yard::Yard, project::*};

fn wall(scene: &mut Scene, x: f32, memberships: u32) {
    let groups = InteractionGroups::new(BitMask(memberships), BitMask(u32::MAX));
    let collider = ColliderBuilder::new(named("Pane"))
        .with_shape(ColliderShape::cuboid(1.0, 1.0, 1.0))
        .with_collision_groups(groups)
        .build(&mut scene.graph);
    body(
        scene,
        at("Wall", [x, 0.0, 0.0]),
        Static,
        &[collider.to_base()],
    );
}

#[test]
fn the_first_three_memberships_count_only_in_a_map_that_opts_in() {
    for opts_in in [false, true] {
        let (project, mut mode) = (Project::new(), GameMode::default());
        mode.collision_groups = opts_in.into();
        project.save_map(mode, |scene| {
            (0..8_u8).for_each(|bits| wall(scene, f32::from(bits + 1) * 10.0, bits.into()));
        });
        let harness = play(&project.load().unwrap());
        for bits in 0..8_u8 {
            let [from, to] = [-5.0, 5.0].map(|z| Vec3::new(f32::from(bits + 1) * 10.0, 0.0, z));
            for (bit, &layer) in CollisionLayer::ALL.iter().enumerate() {
                let is_clear = harness.world().is_clear(from, to, layer);
                assert_eq!(
                    is_clear,
                    opts_in && bits & 1 << bit == 0,
                    "{bits} {layer:?}"
                );
            }
        }
    }
}

#[test]
fn a_new_map_opts_in() {
    let mode = Project::new().content.default_game_mode().unwrap();
    assert!(*mode.collision_groups);
}

#[test]
fn ladder_and_water_fill_the_sensor_that_they_are_on_or_above() {
    let loaded = compile(|scene| {
        let rungs = sensor(scene, named("Rungs").with_script(Ladder::default()));
        body(scene, at("Ladder", [10.0, 0.0, 0.0]), Static, &[rungs]);
        let depths = sensor(scene, named("Depths"));
        let pool = at("Pool", [20.0, 0.0, 0.0]).with_script(Water::default());
        body(scene, pool, Static, &[depths]);
    });
    let space = muster_world::opening_space(&loaded.unwrap().map);
    let media = [10.0, 20.0, 30.0].map(|x| space.level().medium_at(Vec3::X * x));
    assert_eq!(media, [Some(Medium::Ladder), Some(Medium::Water), None]);

    let solid =
        compile(|scene| _ = cube(scene, named("Pool").with_script(Water::default()), Static));
    let error = solid.unwrap_err().to_string();
    assert!(
        error.contains("Pool") && error.contains("the Water has no sensor"),
        "{error}"
    );
}

#[test]
fn the_check_says_that_2d_bodies_are_ignored() {
    let mut yard = Yard::new();
    yard.start("Over the 2D floor", [500.0, 0.0, 0.0]);
    dim2::rigidbody::RigidBodyBuilder::new(at("Flat floor", [500.0, 0.0, 0.0]))
        .build(&mut yard.scene.graph);
    let report = yard.check(None).to_string();
    assert!(
        report.contains("`Flat floor`: a match ignores 2D"),
        "{report}"
    );
    assert!(!report.contains("give the floor a collider"), "{report}");
}
