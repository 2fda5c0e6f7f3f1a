//! Running, sprinting, crouching, jumping, climbing, swimming and facing.

use std::time::Duration;

use fyrox_muster::{
    map::{Collider, Medium, Shape},
    prelude::*,
    testing::{Conditions, NewClient},
};

use crate::range::{HIGH_LEDGE, LEDGE, Range, STAIRS, START_YAW, WALL, build, doing, plan_on};

/// Where a soldier is who has run ahead from `from` for two seconds.
fn after_running(from: Vec3, jump: bool) -> Vec3 {
    let mut range = Range::new();
    let ann = range.enter("Ann", from);
    range.hold(
        ann,
        doing(|input| (input.movement, input.jump) = (Vec2::Y, jump)),
    );
    range.wait(2.0);
    range.hold(ann, doing(|_| ()));
    range.wait(1.0);
    range.transform(ann).position
}

fn laggy(name: &str) -> NewClient {
    NewClient::named(name).over(Conditions::PERFECT.with_round_trip(Duration::from_millis(150)))
}

#[test]
fn a_soldier_runs_at_seven_metres_a_second() {
    let end = after_running(Vec3::ZERO, false);
    assert!(end.distance(Vec3::Z * 14.0) < 0.3, "{end}");
}

#[test]
fn a_soldier_who_faces_along_z_has_negative_x_on_the_right() {
    let mut range = Range::new();
    let ann = range.enter("Ann", Vec3::ZERO);
    range.hold(ann, doing(|input| input.movement = Vec2::X));
    range.wait(1.0);
    assert!(range.transform(ann).position.x < -4.0);
}

#[test]
fn a_ledge_of_135_centimetres_takes_a_jump() {
    assert!(after_running(LEDGE, false).y < 0.1);
    assert!((after_running(LEDGE, true).y - 1.35).abs() < 0.05);
    assert!(after_running(HIGH_LEDGE, true).y < 0.1);
}

#[test]
fn steps_of_57_centimetres_take_no_jump() {
    assert!((after_running(STAIRS, false).y - 4.0 * 0.57).abs() < 0.05);
}

#[test]
fn a_new_pawn_faces_as_its_start_does_however_its_player_had_turned() {
    let mut range = Range::new();
    let ann = range.enter(laggy("Ann"), Vec3::ZERO);
    range.hold(ann, doing(|input| input.yaw = -1.3));
    range.wait(0.5);
    let pawn = range.pawn(ann);
    range.0.act(|ctx| ctx.kill(pawn, Death::new("test")));
    range.wait(4.0);

    let pawn = range.pawn(ann);
    let on_screen = range
        .0
        .client(ann)
        .world()
        .unwrap()
        .transform(pawn)
        .unwrap();
    for yaw in [range.transform(ann).yaw(), on_screen.yaw()] {
        assert!((yaw - START_YAW).abs() < 0.01, "{yaw}");
    }
    range.hold(ann, doing(|input| input.yaw = -1.0));
    range.wait(0.5);
    assert!((range.transform(ann).yaw() - (START_YAW + 0.3)).abs() < 0.01);
}

#[test]
fn running_turning_jumping_and_firing_over_a_slow_link_needs_no_correction() {
    let mut range = Range::new();
    let ann = range.enter(laggy("Ann"), Vec3::ZERO);
    range.wait(1.0);
    let before = range.0.client(ann).stats();
    for tick in 0..600_u16 {
        range.hold(
            ann,
            doing(|input| {
                (input.movement, input.yaw) = (Vec2::Y, f32::from(tick) * 0.03);
                (input.jump, input.fire) = (tick % 90 == 0, true);
            }),
        );
        range.0.advance(1).unwrap();
    }
    let after = range.0.client(ann).stats();
    assert!(after.metres - before.metres > 50.0);
    assert_eq!(after.corrections, before.corrections);
}

#[test]
fn a_soldier_sprints_only_ahead_upright_and_not_firing() {
    let speed = |change: fn(&mut arena::SoldierInput)| {
        let mut range = Range::new();
        let ann = range.enter("Ann", Vec3::ZERO);
        let mut input = doing(|input| (input.movement, input.sprint) = (Vec2::Y, true));
        change(&mut input);
        range.hold(ann, input);
        range.wait(0.6);
        let state = range.0.world().state::<arena::Soldier>(range.pawn(ann));
        (state.unwrap().motor.velocity.length() * 10.0).round() / 10.0
    };
    assert!((9.4..=9.5).contains(&speed(|_| ())));
    assert_eq!(speed(|input| input.fire = true), 7.0);
    assert_eq!(speed(|input| input.movement = Vec2::NEG_Y), 7.0);
    assert_eq!(speed(|input| input.crouch = true), 3.0);
}

#[test]
fn a_soldier_who_crouches_looks_from_lower_down() {
    let mut range = Range::new();
    let ann = range.enter("Ann", Vec3::ZERO);
    range.hold(ann, doing(|input| input.crouch = true));
    range.wait(0.3);
    let eye = range.0.world().eye(range.pawn(ann)).unwrap().position;
    assert!((eye.y - 0.95).abs() < 0.01, "{eye}");
}

#[test]
fn climbing_swimming_crouching_and_sprinting_over_a_slow_link_need_no_correction() {
    let volume = |middle: Vec3, half: Vec3, medium| {
        let shape = Shape::cuboid(half).unwrap();
        Collider::new(shape).at(WALL + middle).filled_with(medium)
    };
    let map = build(|map| {
        map.solid(volume(
            Vec3::new(0.0, 2.5, 1.9),
            Vec3::new(0.5, 2.5, 0.1),
            Medium::Ladder,
        ));
        map.solid(volume(
            Vec3::new(0.0, 1.5, 6.3),
            Vec3::new(4.0, 1.5, 4.0),
            Medium::Water,
        ));
    });
    let mut range = Range::with(plan_on(&map));
    let ann = range.enter(laggy("Ann"), WALL);
    range.wait(1.0);
    let (before, mut seen) = (range.0.client(ann).stats(), [false; 3]);
    for tick in 0..330 {
        let input = doing(|input| {
            (input.movement, input.sprint, input.crouch) = (Vec2::Y, true, tick > 300);
        });
        range.hold(ann, input);
        range.0.advance(1).unwrap();
        let state = range.0.world().state::<arena::Soldier>(range.pawn(ann));
        let motor = state.unwrap().motor;
        let now = [motor.climbing, motor.swimming, motor.crouching];
        seen = [0, 1, 2].map(|at| seen[at] || now[at]);
    }
    assert_eq!(seen, [true; 3]);
    assert_eq!(range.0.client(ann).stats().corrections, before.corrections);
}
