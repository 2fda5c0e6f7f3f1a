//! Climbing up, down and off ladders.

use glam::{Quat, Vec3};
use muster_space::*;

use crate::scene::*;

fn ladder(depth: f32, top: f32) -> Collider {
    block([-0.4, 0.0, 2.0 - depth], [0.4, top, 2.0]).filled_with(Medium::Ladder)
}

/// A terrace 4 m up that begins at z = 2, and is this thick.
fn terrace(thickness: f32, ladder: Collider) -> Space {
    let terrace = block([-8.0, 4.0 - thickness, 2.0], [8.0, 4.0, 30.0]);
    space_of([floor(), terrace, ladder])
}

fn half_way_up(space: &mut Space) -> Walker {
    let mut walker = Walker::settled(space, Vec3::ZERO);
    walker.run(space, Vec3::Z, 55);
    assert!(walker.state.climbing && walker.feet.y > 1.5, "{walker:?}");
    walker
}

#[test]
fn any_ladder_leads_up_to_its_terrace_and_down_again() {
    for (depth, top) in [(0.05, 4.0), (0.3, 4.0), (1.0, 4.0), (0.3, 5.0)] {
        for thickness in [4.0, 0.3] {
            for is_mesh in [false, true] {
                let mut ladder = ladder(depth, top);
                if is_mesh {
                    let solid = block([-0.4, 0.0, 2.0 - depth], [0.4, top, 2.0]);
                    ladder = merged(vec![solid]).filled_with(Medium::Ladder);
                }
                let case = format!("{depth} by {top} m, under {thickness} m, mesh {is_mesh}");
                let mut space = terrace(thickness, ladder);
                let mut walker = Walker::settled(&mut space, Vec3::ZERO);
                walker.run(&mut space, Vec3::Z, 200);
                let is_up = walker.state.grounded && (walker.feet.y - 4.0).abs() < 0.01;
                assert!(is_up, "{case}: {walker:?}");

                // One that rises above the terrace is mounted as from below, and is for going up.
                if top == 4.0 {
                    let down = walker.run(&mut space, Vec3::NEG_Z * 0.6, 480);
                    let fastest = down.iter().map(|it| -it.state.velocity.y);
                    assert!(fastest.fold(0.0, f32::max) < 3.1, "{case}");
                    assert!(walker.feet.y < 0.01 && walker.feet.z < 0.0, "{case}");
                }
            }
        }
    }
}

#[test]
fn a_ladder_that_leans_is_followed() {
    let leaning = Collider::new(Shape::cuboid(Vec3::new(0.4, 2.15, 0.05)).unwrap())
        .at(Vec3::new(0.0, 2.0, 1.25))
        .rotated(Quat::from_rotation_x(0.35));
    let mut space = terrace(4.0, leaning.filled_with(Medium::Ladder));
    let mut walker = Walker::settled(&mut space, Vec3::NEG_Z);
    walker.run(&mut space, Vec3::Z, 180);
    assert_near(walker.feet.y, 4.0, 0.01);
}

#[test]
fn it_climbs_at_its_climb_speed_and_hangs_on_without_input() {
    let mut space = terrace(4.0, ladder(0.1, 4.0));
    let mut walker = half_way_up(&mut space);
    let from = walker.feet.y;
    walker.run(&mut space, Vec3::Z, 20);
    assert_near(walker.feet.y - from, 1.0, 0.03);
    let held = walker.feet;
    walker.run(&mut space, Vec3::ZERO, 120);
    assert_eq!((walker.feet, walker.state.climbing), (held, true));
}

#[test]
fn a_jump_or_a_step_aside_lets_go() {
    let jump = MoveIntent::default().jumping(true);
    for (intent, ticks) in [(jump, 1), (MoveIntent::toward(Vec3::X), 30)] {
        let mut space = terrace(4.0, ladder(0.1, 4.0));
        let mut walker = half_way_up(&mut space);
        walker.hold(&mut space, intent, ticks);
        walker.run(&mut space, Vec3::ZERO, 90);
        assert!(walker.state.grounded && walker.feet.y < 0.01, "{walker:?}");
    }
}

#[test]
fn running_past_a_ladder_keeps_to_the_ground_and_one_who_cannot_climb_stays_there() {
    let mut space = terrace(4.0, ladder(0.1, 4.0));
    let mut walker = Walker::settled(&mut space, Vec3::new(-3.0, 0.0, 1.43));
    assert!(always_grounded(&walker.run(&mut space, Vec3::X, 60)));

    let mut walker = Walker::settled(&mut space, Vec3::ZERO);
    walker.motor.climb_speed = 0.0;
    assert!(always_grounded(&walker.run(&mut space, Vec3::Z, 60)));
}

#[test]
fn a_ladder_on_a_body_is_climbed_too() {
    let mut space = space_of([floor()]);
    let body = Body::new(BodyKind::Kinematic, vec![ladder(0.1, 4.0)]);
    put(&mut space, 2, &body, Vec3::ZERO);
    half_way_up(&mut space);
}
