//! Pushing and turning bodies, and how they come to rest.

use super::*;

/// The same cube in the air, as each of the two kinds of dynamic body.
fn both_kinds(mut test: impl FnMut(&mut Harness, ActorId)) {
    for cube in [cube("cube"), cube("cube").with(PredictedBody::default())] {
        let mut game = Setup::plain().place(cube, above(0.0, 500.0, 0.0)).play();
        let cube = named(game.world(), "cube");
        test(&mut game, cube);
    }
}

#[track_caller]
fn assert_motion(game: &Harness, cube: ActorId, level: Vec3, spin: Vec3) {
    let world = game.world();
    let found = [
        world.velocity(cube).unwrap().with_y(0.0),
        world.angular_velocity(cube).unwrap(),
    ];
    assert!(
        found[0].distance(level) < 0.01 && found[1].distance(spin) < 0.02,
        "{found:?}"
    );
}

#[test]
fn a_push_off_centre_moves_and_turns_a_body() {
    // The cube weighs 10 kg, and its moment of inertia is 10/6 kg m².
    let pushes: [fn(&mut BodyMut<'_>, Vec3); 4] = [
        |body, at| body.apply_impulse_at(Vec3::X * 10.0, at),
        |body, at| body.apply_force_at(Vec3::X * 600.0, at),
        |body, _| {
            body.apply_impulse(Vec3::X * 10.0);
            body.apply_angular_impulse(Vec3::Y * 5.0);
        },
        |body, _| {
            body.apply_force(Vec3::X * 600.0);
            body.apply_torque(Vec3::Y * 300.0);
        },
    ];
    for push in pushes {
        both_kinds(|game, cube| {
            game.act(|ctx| {
                let body = &mut ctx.body_of(cube);
                push(body, body.centre_of_mass() + Vec3::Z * 0.5);
            });
            game.ticks(5);
            assert_motion(game, cube, Vec3::X, Vec3::Y * 3.0);
        });
    }
}

#[test]
fn a_push_that_is_not_a_number_does_nothing() {
    both_kinds(|game, cube| {
        game.act(|ctx| {
            let mut body = ctx.body_of(cube);
            body.apply_force(Vec3::NAN);
            body.apply_impulse_at(Vec3::X, Vec3::INFINITY);
            body.set_angular_velocity(Vec3::NAN);
        });
        game.ticks(2);
        assert_motion(game, cube, Vec3::ZERO, Vec3::ZERO);
    });
}

#[test]
fn an_absurd_push_or_a_body_without_mass_breaks_nothing() {
    let ghost = Prefab::new("ball").with_body(Body::new(BodyKind::Dynamic, Vec::new()));
    for prefab in [ball(), cube("ball"), ghost.with(PredictedBody::default())] {
        for size in [1e12, 1e25, f32::MAX] {
            let setup = yard().place(
                cube("cube").with(PredictedBody::default()),
                above(1.0, 0.5, 5.0),
            );
            let mut game = setup.place(prefab.clone(), above(0.0, 0.5, 5.0)).play();
            let ball = named(game.world(), "ball");
            game.act(|ctx| {
                ctx.body_of(ball).apply_force(Vec3::X * size);
                ctx.body_of(ball).apply_torque(Vec3::splat(size));
            });
            game.ticks(3);
            let speed = game.world().velocity(ball).unwrap().length();
            assert!(
                speed <= 1000.1 && place_of(game.world(), ball).length() < 100.0,
                "{size}"
            );
        }
    }
}

/// Pushes once, after physics.
#[derive(Clone)]
struct Skid;

impl Actor for Skid {
    type State = bool;

    fn touched(&self, has_pushed: &mut bool, ctx: &mut ActorContext<'_>, _: &Touch) -> HookResult {
        if !std::mem::replace(has_pushed, true) {
            let me = ctx.id();
            ctx.body_of(me).apply_force(Vec3::X * 6000.0);
        }
        Ok(())
    }
}

#[test]
fn a_force_from_a_hook_that_runs_after_physics_is_not_lost() {
    let cube = cube("cube").with(Skid).with(PredictedBody::default());
    let mut game = Setup::plain().place(cube, above(0.0, 0.6, 0.0)).play();
    game.seconds(1.0);
    assert!(place_of(game.world(), named(game.world(), "cube")).x > 3.0);
}

#[test]
fn a_stack_and_a_ball_stop_dead_and_what_loses_its_support_falls() {
    let mut setup = Setup::plain().place(ball(), above(5.0, 2.0, 0.0));
    for n in 0..3_u8 {
        let cube = cube(&format!("cube {n}")).with(PredictedBody::default());
        setup = setup.place(cube, above(0.0, 0.5 + f32::from(n), 0.0));
    }
    let mut game = setup.play();
    game.seconds(6.0);
    let [bottom, top, ball] = ["cube 0", "cube 2", "ball"].map(|name| named(game.world(), name));
    let rest = [top, ball].map(|id| game.world().transform(id).unwrap());
    game.seconds(1.0);
    assert_eq!(
        [top, ball].map(|id| game.world().transform(id).unwrap()),
        rest
    );
    assert!(rest[0].position.distance(Vec3::Y * 2.5) < 0.03, "{rest:?}");
    game.act(|ctx| ctx.destroy(bottom));
    game.seconds(2.0);
    assert!((place_of(game.world(), top).y - 1.5).abs() < 0.03);
}

#[test]
fn a_fast_ball_stays_in_the_yard() {
    let mut game = yard().place(ball(), above(0.0, 1.0, 5.0)).play();
    let ball = named(game.world(), "ball");
    game.act(|ctx| ctx.body_of(ball).set_velocity(Vec3::new(400.0, 0.0, 30.0)));
    game.seconds(2.0);
    assert!(place_of(game.world(), ball).with_y(0.0).abs().max_element() < 25.0);
}

#[test]
fn a_car_shoves_a_body_that_is_not_predicted_and_does_not_feel_it() {
    let setup = yard().starts([Start::new("start", at(0.0, 0.0))]);
    let mut game = setup.place(cube("cube"), above(0.0, 0.5, 6.0)).play();
    let (client, _) = remote(&mut game);
    let before = game.client(client).stats();
    game.hold(client, drive(0.0, 1.0));
    game.seconds(1.6);
    assert!(place_of(game.world(), named(game.world(), "cube")).z > 8.0);
    assert_eq!(game.client(client).stats().corrections, before.corrections);
}

#[test]
fn only_a_dynamic_body_can_be_a_predicted_body() {
    let mut scene = MapBuilder::new("yard");
    scene.game_mode("mode", ModeSettings::default());
    scene.prefab(Prefab::new("ghost").with(PredictedBody::default()));
    let error = scene.build().unwrap_err().to_string();
    assert!(
        error.contains("`ghost`") && error.contains("no dynamic rigid body"),
        "{error}"
    );
}

#[test]
fn light_damping_slows_a_predicted_body_as_much_as_any() {
    let shell = Collider::new(Shape::sphere(0.5).unwrap());
    let mut body = Body::new(BodyKind::Dynamic, vec![shell]);
    (
        body.gravity_scale,
        body.linear_damping,
        body.angular_damping,
    ) = (0.0, 0.2, 0.2);
    let drone = Prefab::new("drone").with_body(body);
    let drone = drone.with(PredictedBody::default());
    let mut game = Setup::plain().place(drone, above(0.0, 50.0, 0.0)).play();
    let drone = named(game.world(), "drone");
    game.act(|ctx| {
        ctx.body_of(drone).set_velocity(Vec3::X);
        ctx.body_of(drone).set_angular_velocity(Vec3::NEG_Y);
    });
    game.seconds(10.0);
    let left = (-2.0_f32).exp();
    assert_motion(&game, drone, Vec3::X * left, Vec3::NEG_Y * left);
}
