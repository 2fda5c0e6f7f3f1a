//! Ways that are more than a walk: slits, crawls, gaps, ladders and water, and their limits.

use glam::{Mat4, Quat, Vec3, vec3};
use muster_nav::{Gait, Route, RouteStatus, Walker};
use muster_space::{Collider, Medium, Shape};

use crate::runner::Runner;
use crate::scenes::{Triangles, bake, block, door, ground, leaps, ledge, turned};

const WEST: Vec3 = vec3(-7.0, 0.0, 3.0);
const EAST: Vec3 = vec3(7.0, 0.0, -2.0);

fn volume(medium: Medium, min: [f32; 3], max: [f32; 3]) -> Collider {
    let (min, max) = (Vec3::from(min), Vec3::from(max));
    let shape = Shape::cuboid((max - min) / 2.0).unwrap();
    Collider::new(shape)
        .at(min.midpoint(max))
        .filled_with(medium)
}

/// The way from `a` to `b` has `gait` in it, and the pawn gets there and back, however the scene is turned.
fn assert_crosses(scene: &Triangles, volumes: &[Collider], [a, b]: [Vec3; 2], gait: Gait) {
    for (degrees, tick_rate, staleness) in [(0.0_f32, 60, 0), (30.0, 30, 1), (135.0, 60, 4)] {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        let place = |it: &Collider| it.clone().at(turn * it.position).rotated(turn);
        let volumes: Vec<_> = volumes.iter().map(place).collect();
        let mut runner = Runner::with(&turned(scene, Mat4::from_quat(turn)), &volumes, &Vec::new());
        (runner.tick_rate, runner.staleness) = (tick_rate, staleness);
        let (a, b) = (turn * a, turn * b);
        let path = runner.mesh.path(a, b);
        let has_gait = |path: &muster_nav::Path| path.waypoints().iter().any(|it| it.gait == gait);
        assert!(
            path.as_ref().is_some_and(has_gait),
            "{degrees} degrees: {path:?}"
        );
        for (from, to) in [(a, b), (b, a)] {
            let arrived = runner.run(from, to);
            assert!(
                arrived,
                "{degrees} degrees: {from} to {to} ends at {}, by {path:?}",
                runner.position
            );
        }
    }
}

fn gap(width: f32) -> Triangles {
    [[-10.0, -width / 2.0], [width / 2.0, 10.0]]
        .map(|[from, to]| block([from, -1.0, -5.0], [to, 0.0, 5.0]))
        .concat()
}

/// A pool of this depth between x = -4 and 4, from one side of the map to the other.
fn pool(depth: f32) -> Triangles {
    let banks = [[-10.0, -4.0], [4.0, 10.0]].map(|[a, b]| block([a, -9.0, -5.0], [b, 0.0, 5.0]));
    [
        banks.concat(),
        block([-4.0, -9.0, -5.0], [4.0, -depth, 5.0]),
    ]
    .concat()
}

fn water(surface: f32) -> [Collider; 1] {
    [volume(
        Medium::Water,
        [-4.0, -9.0, -5.0],
        [4.0, surface, 5.0],
    )]
}

#[test]
fn a_door_that_is_barely_wider_than_the_pawn_is_a_way() {
    assert_crosses(&door(0.83, 2.0), &[], [WEST, EAST], Gait::Walk);
    assert_eq!(leaps(&bake(&door(0.78, 2.0)), WEST, EAST), None);
}

#[test]
fn a_low_opening_is_crawled_through() {
    assert_crosses(&door(2.0, 1.15), &[], [WEST, EAST], Gait::Crouch);
    assert_eq!(leaps(&bake(&door(2.0, 1.05)), WEST, EAST), None);
    assert!(!bake(&door(2.0, 1.3)).can_walk(WEST.with_z(0.0), EAST.with_z(0.0)));

    let upright = Walker {
        crouch_height: 1.75,
        ..Walker::default()
    };
    let mesh = muster_nav::bake(&door(2.0, 1.6), &upright).unwrap();
    assert!(!mesh.can_reach(WEST, EAST));
}

#[test]
fn a_body_that_will_not_crouch_goes_round() {
    let mut runner = Runner::new(&[ground(), block([-0.3, 1.3, -10.0], [0.3, 4.0, 8.0])].concat());
    assert_eq!(leaps(&runner.mesh, WEST, EAST), Some(vec![Gait::Crouch]));
    runner.motor.crouch_height = runner.motor.height;
    assert!(runner.run(WEST, EAST));
}

#[test]
fn stairs_as_steep_as_a_ladder_are_walked() {
    let step = |n: f32| block([4.0 - 0.2 * n, 0.0, -1.0], [4.0, 4.0 - 0.5 * n, 1.0]);
    let stairs = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0].map(step).concat();
    assert_crosses(
        &[ledge(4.0), stairs].concat(),
        &[],
        [WEST, EAST.with_y(4.0)],
        Gait::Walk,
    );
}

#[test]
fn a_long_slit_is_no_way_if_it_is_too_tight_anywhere() {
    let slit = |pinch: f32| {
        let walls =
            [[-10.0, -0.45], [0.45, 10.0]].map(|[a, b]| block([-3.0, 0.0, a], [3.0, 4.0, b]));
        let post = block([0.0, 0.0, pinch - 0.45], [0.01, 4.0, 0.5]);
        [ground(), walls.concat(), post].concat()
    };
    assert_crosses(&slit(0.83), &[], [WEST, EAST], Gait::Walk);
    assert_eq!(leaps(&bake(&slit(0.76)), WEST, EAST), None);
}

#[test]
fn a_gap_is_jumped_if_the_pawn_clears_it() {
    for width in [1.0, 2.5, 4.4] {
        assert_crosses(&gap(width), &[], [WEST, EAST], Gait::Jump);
    }
    assert_eq!(leaps(&bake(&gap(6.0)), WEST, EAST), None);
}

#[test]
fn a_body_that_is_slowed_takes_the_bridge_and_not_the_long_jump() {
    let bridge = block([-10.0, -1.0, 25.0], [10.0, 0.0, 27.0]);
    let shores = [[-10.0, -2.0], [2.0, 10.0]].map(|[a, b]| block([a, -1.0, -5.0], [b, 0.0, 25.0]));
    let mut runner = Runner::new(&[shores.concat(), bridge].concat());
    assert_eq!(leaps(&runner.mesh, WEST, EAST), Some(vec![Gait::Jump]));
    runner.motor.run_speed *= 0.7;
    let mut route = Route::new(EAST);
    muster_nav::set_hampered(&mut route, true);
    runner.place(WEST);
    assert!(runner.finish(&mut route), "{}", runner.position);
}

#[test]
fn a_ladder_is_climbed_whether_or_not_it_stands_out_over_the_top() {
    let ends = [WEST, EAST.with_y(4.0)];
    for (near, bottom, top) in [(3.5, 0.0, 4.0), (3.9, 0.0, 5.0), (3.7, 2.2, 4.1)] {
        let ladder = volume(Medium::Ladder, [near, bottom, -0.6], [4.0, top, 0.6]);
        assert_crosses(&ledge(4.0), &[ladder], ends, Gait::Ladder);
    }
    let short = volume(Medium::Ladder, [3.5, 0.0, -0.6], [4.0, 2.0, 0.6]);
    assert!(
        !Runner::with(&ledge(4.0), &[short], &Vec::new())
            .mesh
            .can_reach(ends[0], ends[1])
    );
}

#[test]
fn a_ladder_leads_up_and_down_a_shaft() {
    let roof = [
        block([-10.0, 11.7, -10.0], [-0.6, 12.0, 10.0]),
        block([0.6, 0.0, -10.0], [10.0, 12.0, 10.0]),
        block([-0.6, 11.7, -10.0], [0.6, 12.0, -0.6]),
        block([-0.6, 11.7, 0.6], [0.6, 12.0, 10.0]),
    ];
    let ladder = volume(Medium::Ladder, [0.45, 0.0, -0.4], [0.6, 12.0, 0.4]);
    let scene = [ground(), roof.concat()].concat();
    assert_crosses(&scene, &[ladder], [WEST, EAST.with_y(12.0)], Gait::Ladder);
}

#[test]
fn water_is_swum_if_its_bank_is_low_enough_to_get_out() {
    for depth in [1.9, 6.0] {
        assert_crosses(&pool(depth), &water(-0.3), [WEST, EAST], Gait::Swim);
    }
    assert!(
        !Runner::with(&pool(6.0), &water(-1.2), &Vec::new())
            .mesh
            .can_reach(WEST, EAST)
    );
}

#[test]
fn a_swimmer_dives_under_a_wall_and_to_the_bottom() {
    let wall = block([-0.5, -2.5, -5.0], [0.5, 5.0, 5.0]);
    assert_crosses(
        &[pool(5.0), wall].concat(),
        &water(-0.3),
        [WEST, EAST],
        Gait::Swim,
    );
    assert_crosses(
        &pool(5.0),
        &water(-0.3),
        [WEST, vec3(0.0, -5.0, 0.0)],
        Gait::Swim,
    );
}

#[test]
fn a_route_that_begins_on_a_ladder_gets_off_it() {
    let ladder = volume(Medium::Ladder, [3.5, 0.0, -0.6], [4.0, 4.0, 0.6]);
    let mut runner = Runner::with(&ledge(4.0), &[ladder], &Vec::new());
    for goal in [WEST, EAST.with_y(4.0)] {
        let mut route = Route::new(goal);
        runner.place(vec3(3.1, 2.0, 0.0));
        assert!(runner.finish(&mut route), "{goal}: {}", runner.position);
        assert_eq!(route.status(), RouteStatus::Arrived);
    }
}

#[test]
fn a_dead_end_is_where_the_two_sides_come_nearest() {
    let dead_end = |scene: &Triangles, ends| {
        let Runner { mesh, space, .. } = Runner::new(scene);
        muster_nav::dead_end(&mesh, ends, |a, b| space.line_of_sight(a, b))
    };
    for opening in [door(0.7, 2.0), door(1.5, 0.9)] {
        let found = dead_end(&opening, [WEST, EAST]).unwrap();
        assert!(found.end.x < 0.0 && found.onward.x > 0.0, "{found:?}");
        assert!(
            found.end.length() < 1.2 && found.onward.length() < 1.2,
            "{found:?}"
        );
    }
    assert_eq!(dead_end(&ground(), [WEST, EAST]), None);
    let found = dead_end(&gap(14.0), [WEST, EAST]).unwrap();
    assert!(
        (14.0..15.5).contains(&found.end.distance(found.onward)),
        "{found:?}"
    );
}
