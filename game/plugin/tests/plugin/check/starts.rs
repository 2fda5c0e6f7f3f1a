//! Starts that are in the wrong place, and starts that only just are not.

use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    scene::{collider::ColliderShape, rigidbody::RigidBodyType},
};
use fyrox_muster::{check::FindingCode::*, scripts::PlayerStart};

use super::yard::*;
use crate::project::*;

const ORIGIN: [f32; 3] = [0.0; 3];

#[test]
fn a_start_in_a_wall_is_blocked_and_one_that_touches_it_is_not() {
    let wall_from = |x| {
        with_start(ORIGIN, |yard| {
            _ = yard.solid([x, 0.0, -3.0], [3.0, 4.0, 3.0])
        })
    };
    assert_eq!(wall_from(-2.0), [error(StartBlocked, "X")]);
    assert_eq!(wall_from(0.05), [warning(StartBlocked, "X")]);
    assert_eq!(wall_from(0.4), []);
}

#[test]
fn a_start_needs_headroom() {
    let roof_at = |y| {
        with_start(ORIGIN, |yard| {
            _ = yard.solid([-3.0, y, -3.0], [3.0, 4.0, 3.0])
        })
    };
    assert_eq!(roof_at(1.6), [error(StartBlocked, "X")]);
    assert_eq!(roof_at(1.8), []);
}

#[test]
fn a_placed_actor_blocks_a_start_and_can_be_its_floor() {
    let on_crate = |feet| {
        with_start(feet, |yard| {
            let kind = RigidBodyType::KinematicPositionBased;
            cube(&mut yard.scene, at("Crate", [0.0, 1.0, 0.0]), kind);
        })
    };
    assert_eq!(on_crate(ORIGIN), [error(StartBlocked, "X")]);
    assert_eq!(on_crate([0.0, 2.0, 0.0]), []);
}

#[test]
fn a_start_on_a_slope_is_neither_blocked_nor_floating() {
    let found = with_start([0.0, 1.0 + 0.1 / 0.7_f32.cos(), 0.0], |yard| {
        let ramp = yard.solid([-3.0, 0.9, -2.0], [3.0, 1.1, 2.0]);
        let tilt = UnitQuaternion::from_axis_angle(&Vector3::z_axis(), 0.7);
        yard.scene.graph[ramp]
            .local_transform_mut()
            .set_rotation(tilt);
    });
    assert_eq!(found, []);
}

#[test]
fn room_is_measured_for_the_maps_own_pawn() {
    let with_ball_of = |radius| {
        with_start(ORIGIN, |yard| {
            yard.solid([-3.0, 1.0, -3.0], [3.0, 4.0, 3.0]);
            let ball = yard.project.save("prefabs/ball.rgs", |scene| {
                let shape = collider(scene, named("Shape"), ColliderShape::ball(radius));
                body(scene, named("Ball"), RigidBodyType::Dynamic, &[shape]);
            });
            yard.mode().pawn = Some(ball).into();
        })
    };
    assert_eq!(with_ball_of(0.55), [error(StartBlocked, "X")]);
    assert_eq!(with_ball_of(0.45), []);
}

#[test]
fn a_start_well_above_the_floor_floats() {
    assert_eq!(
        with_start([0.0, 0.7, 0.0], |_| {}),
        [warning(StartFloating, "X")]
    );
    assert_eq!(with_start([0.0, 0.5, 0.0], |_| {}), []);
}

#[test]
fn a_start_over_nothing_is_an_error_and_one_on_the_brink_is_not() {
    assert_eq!(
        with_start([10.5, 0.0, 0.0], |_| {}),
        [error(StartFloating, "X")]
    );
    assert_eq!(with_start([9.95, 0.0, 0.0], |_| {}), []);
}

#[test]
fn a_start_in_or_over_a_kill_volume_is_an_error_and_one_beside_it_is_not() {
    let by_lava = |feet| with_start(feet, |yard| yard.kill_volume([0.0, 1.0, 0.0]));
    assert_eq!(by_lava([1.3, 0.0, 0.0]), [error(StartInKillVolume, "X")]);
    assert_eq!(by_lava([0.0, 2.5, 0.0]), [error(StartFloating, "X")]);
    assert_eq!(by_lava([1.45, 0.0, 0.0]), []);
}

#[test]
fn a_start_under_the_kill_height_is_an_error() {
    let killing_under = |height: f32| {
        let mut yard = Yard::without_starts();
        yard.start("X", ORIGIN);
        yard.mode().max_players = 1.into();
        yard.mode().kill_height = height.into();
        yard.found()
    };
    assert_eq!(killing_under(0.1), [error(StartUnderKillHeight, "X")]);
    assert_eq!(killing_under(-0.1), []);
}

#[test]
fn starts_overlap_within_the_pawns_width_on_one_storey() {
    assert_eq!(
        with_start([2.7, 0.0, -8.0], |_| {}),
        [warning(StartsOverlap, "X")]
    );
    assert_eq!(with_start([2.8, 0.0, -8.0], |_| {}), []);
    let shelf = |yard: &mut Yard| _ = yard.solid([1.0, 2.0, -9.0], [3.0, 2.2, -7.0]);
    assert_eq!(with_start([2.0, 2.2, -8.0], shelf), []);
}

#[test]
fn a_disabled_start_is_not_looked_at() {
    let mut yard = Yard::new();
    let [by_script, by_node] = ["X", "Y"].map(|name| yard.start(name, [0.0, 9.0, 0.0]));
    let graph = &mut yard.scene.graph;
    graph[by_script]
        .try_get_script_mut::<PlayerStart>()
        .unwrap()
        .enabled = false.into();
    graph[by_node].set_enabled(false);
    assert_eq!(yard.found(), []);
}

#[test]
fn a_start_is_unreachable_behind_walls_too_high_to_jump() {
    let walled = |height| with_start(ORIGIN, |yard| yard.pen(2.0, height, 0.0));
    assert_eq!(walled(1.6), [error(StartUnreachable, "X")]);
    assert_eq!(walled(1.2), []);
}

#[test]
fn a_start_is_unreachable_behind_a_door_too_narrow() {
    let with_door = |width| with_start(ORIGIN, |yard| yard.pen(2.0, 3.0, width));
    assert_eq!(with_door(0.7), [error(StartUnreachable, "X")]);
    assert_eq!(with_door(0.85), []);
}

#[test]
fn the_finding_of_an_unreachable_start_says_where_its_way_ends() {
    let mut yard = Yard::new();
    yard.start("X", ORIGIN);
    yard.pen(2.0, 3.0, 0.7);
    let message = yard.check(None).findings.remove(0).message;
    let (_, place) = message.split_once("The way ends at (").expect(&message);
    let numbers = place.split(')').next().unwrap().split(", ");
    let end: Vec<f32> = numbers.map(|number| number.parse().unwrap()).collect();
    let at_the_door = glam::Vec3::new(0.0, 0.0, -1.6);
    assert!(
        glam::Vec3::from_slice(&end).distance(at_the_door) < 0.8,
        "{message}"
    );
}

#[test]
fn a_start_in_a_cell_with_no_room_to_walk_is_unreachable_and_one_in_a_niche_is_not() {
    let cell = |gap| with_start(ORIGIN, |yard| yard.pen(0.42, 3.0, gap));
    assert_eq!(cell(0.0), [error(StartUnreachable, "X")]);
    assert_eq!(cell(0.84), []);
}

#[test]
fn a_perch_that_can_only_be_left_is_fine_and_a_pit_that_cannot_is_not() {
    for half in [0.15, 2.0] {
        let tower = |yard: &mut Yard| _ = yard.solid([-half, 0.0, -half], [half, 5.0, half]);
        assert_eq!(with_start([0.0, 5.0, 0.0], tower), []);
    }
    let pit = |yard: &mut Yard| _ = yard.solid([10.0, -4.0, -5.0], [20.0, -3.0, 5.0]);
    assert_eq!(
        with_start([15.0, -3.0, 0.0], pit),
        [error(StartUnreachable, "X")]
    );
}

#[test]
fn the_main_group_is_the_largest_wherever_it_is_listed() {
    let mut yard = Yard::new();
    yard.solid([30.0, -1.0, -10.0], [50.0, 0.0, 10.0]);
    for step in 0..5_u8 {
        yard.start("Islander", [32.0 + 2.0 * f32::from(step), 0.0, 0.0]);
    }
    assert_eq!(
        yard.found(),
        ["A", "B", "C", "D"].map(|name| error(StartUnreachable, name))
    );
}

#[test]
fn of_two_groups_as_large_the_main_one_is_that_which_the_other_leads_to() {
    let mut yard = Yard::without_starts();
    yard.mode().max_players = 2.into();
    yard.solid([-2.0, 0.0, -2.0], [2.0, 5.0, 2.0]);
    yard.start("Perch", [0.0, 5.0, 0.0]);
    yard.start("Ground", [6.0, 0.0, 0.0]);
    assert_eq!(yard.found(), []);
}

#[test]
fn a_navmesh_that_cannot_be_baked_is_a_warning() {
    let stepping = |height| {
        with_start(ORIGIN, |yard| {
            let mut walker = Walker::default();
            walker.motor.step_height = height;
            yard.project.save("prefabs/pawn.rgs", |scene| {
                pivot(scene, named("Pawn").with_script(walker));
            });
        })
    };
    assert_eq!(stepping(1.8), [warning(NoNavmesh, "")]);
    assert_eq!(stepping(1.7), []);
}
