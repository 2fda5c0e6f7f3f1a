//! Bodies that are joined to the level and to each other.

use super::*;

/// A cube 2 m along Z from a joint, which is 5 m up and holds it to the level.
fn hung(joint: Joint) -> (Harness, ActorId) {
    let mut setup = Setup::plain();
    let cube = setup.scene.place(cube("cube"), above(0.0, 5.0, 2.0));
    setup
        .scene
        .joint(joint, above(0.0, 5.0, 0.0), [None, Some(cube)]);
    let game = setup.play();
    let cube = named(game.world(), "cube");
    (game, cube)
}

/// How far the cube gets below the joint in 3 s, at arm's length throughout.
fn deepest_swing(joint: Joint) -> f32 {
    let (mut game, cube) = hung(joint);
    let depths = (0..180).map(|_| {
        game.ticks(1);
        let arm = place_of(game.world(), cube) - Vec3::Y * 5.0;
        assert!((arm.length() - 2.0).abs() < 0.03, "{arm}");
        -arm.y
    });
    depths.fold(0.0, f32::max)
}

#[test]
fn a_joint_leaves_free_what_its_kind_and_limits_say() {
    assert!(deepest_swing(Joint::new(JointKind::Fixed)) < 0.03);
    assert!(deepest_swing(Joint::new(JointKind::Prismatic)) < 0.03);
    assert!(deepest_swing(Joint::new(JointKind::Ball)) > 1.98);
    let mut hinge = Joint::new(JointKind::Revolute);
    assert!(deepest_swing(hinge.clone()) > 1.98);
    hinge.limits[0] = Some(-0.1..30_f32.to_radians());
    assert!((deepest_swing(hinge) - 1.0).abs() < 0.1);
}

#[test]
fn a_motor_drives_a_slider_to_its_target() {
    let mut slider = Joint::new(JointKind::Prismatic);
    let motor = &mut slider.motor;
    (motor.target_position, motor.stiffness) = (3.0, 200.0);
    (motor.damping, motor.max_force) = (90.0, 1000.0);
    let (mut game, cube) = hung(slider);
    game.seconds(3.0);
    assert!(place_of(game.world(), cube).distance(Vec3::new(3.0, 5.0, 2.0)) < 0.05);
}

#[test]
fn what_hangs_from_an_actor_falls_when_that_goes() {
    let mut setup = Setup::plain();
    let hook = Body::new(BodyKind::Fixed, vec![block(Vec3::ZERO, Vec3::splat(0.1))]);
    let hook = setup
        .scene
        .place(Prefab::new("hook").with_body(hook), above(0.0, 5.0, 0.0));
    let cube = setup.scene.place(cube("cube"), above(0.0, 3.0, 0.0));
    let ends = [Some(hook), Some(cube)];
    setup
        .scene
        .joint(Joint::new(JointKind::Ball), above(0.0, 5.0, 0.0), ends);
    let mut game = setup.play();
    game.seconds(2.0);
    let [hook, cube] = ["hook", "cube"].map(|name| named(game.world(), name));
    assert!(place_of(game.world(), cube).y > 2.98);
    game.act(|ctx| ctx.destroy(hook));
    game.seconds(2.0);
    assert!(place_of(game.world(), cube).y < 0.6);
}

#[test]
fn a_trailer_comes_is_predicted_teleports_and_goes_with_its_car() {
    let mut setup = yard();
    let car = setup.settings.pawn.unwrap();
    let trailer = dynamic("trailer", Shape::sphere(0.4).unwrap(), 30.0);
    let trailer = setup.scene.limb(car, trailer, above(0.0, 0.2, -3.0));
    let ends = [Some(car), Some(trailer)];
    setup
        .scene
        .joint(Joint::new(JointKind::Ball), above(0.0, 0.0, -1.6), ends);
    let mut game = setup.play();
    let [other] = game.seat();
    let (client, player) = remote(&mut game);
    let [pawn, parked] = [player, other].map(|player| game.pawn(player));
    let trailer = game.world().limbs_of(pawn).next().unwrap();
    let assert_hitched = |game: &Harness| {
        for world in [game.world(), game.view(client)] {
            for car in [pawn, parked] {
                let (at, trailer) = (world.transform(car).unwrap(), world.limbs_of(car).next());
                let hitch = at.position - at.forward() * 1.6;
                assert!((place_of(world, trailer.unwrap()).distance(hitch) - 1.41).abs() < 0.1);
            }
        }
    };
    let (from, before) = (position(game.world(), player), game.client(client).stats());
    game.hold(client, drive(0.1, 1.0));
    for _ in 0..90 {
        game.ticks(1);
        assert_hitched(&game);
    }
    assert!(position(game.world(), player).distance(from) > 5.0);
    assert_eq!(game.client(client).stats().corrections, before.corrections);

    game.put(player, above(-20.0, 0.6, 5.0).facing(1.0));
    game.seconds(0.5);
    assert_hitched(&game);
    game.restart(player);
    assert!(!game.world().exists(trailer));
}

#[test]
fn a_joint_with_limits_the_wrong_way_round_is_refused() {
    let (mut scene, mut hinge) = (MapBuilder::new("yard"), Joint::new(JointKind::Revolute));
    scene.game_mode("mode", ModeSettings::default());
    hinge.limits[0] = Some(1.0..-1.0);
    let gate = scene.place(cube("gate"), Transform::IDENTITY);
    scene.joint(hinge, Transform::IDENTITY, [None, Some(gate)]);
    let error = scene.build().unwrap_err().to_string();
    assert!(
        error.contains("`gate`") && error.contains("upper limit is -1"),
        "{error}"
    );
}
