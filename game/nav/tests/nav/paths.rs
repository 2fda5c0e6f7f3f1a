//! What the mesh says about getting from place to place.

use glam::{Mat4, Vec3, vec3};
use muster_nav::{Gait, Hazards, NavMesh, Walker};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use crate::scenes::{bake, block, door, ground, leaps, ledge, pit, ramp, turned, two_storeys};

const WEST: Vec3 = vec3(-7.0, 0.0, 0.0);
const EAST: Vec3 = vec3(7.0, 0.0, 0.0);

#[test]
fn a_path_over_open_floor_is_one_straight_leg() {
    let path = bake(&ground())
        .path(vec3(-8.0, 0.0, -6.0), vec3(8.0, 0.0, 6.0))
        .unwrap();
    assert_eq!(path.waypoints().len(), 2);
    assert!((path.length() - 20.0).abs() < 0.01);
}

#[test]
fn a_path_round_a_pillar_is_taut_and_keeps_a_radius_from_it() {
    let mesh = bake(&[ground(), block([-2.0, 0.0, -2.0], [2.0, 4.0, 2.0])].concat());
    let path = mesh.path(WEST, EAST).unwrap();
    assert!((14.8..15.6).contains(&path.length()), "{path:?}");
    for waypoint in path.waypoints() {
        let gap = (waypoint.position.abs() - 2.0).max(Vec3::ZERO).length();
        assert!(gap > 0.35, "{path:?}");
    }
}

#[test]
fn stairs_lead_to_the_storey_overhead() {
    let mesh = bake(&two_storeys());
    let deck = EAST.with_y(3.0);
    assert!(mesh.nearest(EAST).unwrap().distance(EAST) < 0.05);
    assert!(mesh.nearest(deck).unwrap().distance(deck) < 0.05);
    assert!(!mesh.can_walk(EAST, deck));
    assert!(mesh.distance(EAST, deck).unwrap() > 15.0);
    assert_eq!(leaps(&mesh, vec3(-6.0, 0.0, -9.0), deck), Some(vec![]));
    assert_eq!(leaps(&mesh, deck, EAST), Some(vec![Gait::Drop]));
}

#[test]
fn a_point_in_mid_jump_belongs_to_the_floor_below() {
    let mesh = bake(&two_storeys());
    assert!(mesh.nearest(EAST.with_y(1.2)).unwrap().y.abs() < 0.05);
    assert_eq!(mesh.nearest(vec3(30.0, 0.0, 0.0)), None);
    assert_eq!(mesh.nearest(EAST.with_y(-5.0)), None);
}

#[test]
fn a_ledge_is_stepped_onto_or_jumped_onto_or_only_dropped_from() {
    let cases = [
        (0.55, Some(vec![]), vec![]),
        (0.7, Some(vec![Gait::Jump]), vec![Gait::Drop]),
        (1.3, Some(vec![Gait::Jump]), vec![Gait::Drop]),
        (1.45, None, vec![Gait::Drop]),
        (12.0, None, vec![Gait::Drop]),
    ];
    for (height, up, down) in cases {
        let mesh = bake(&ledge(height));
        assert_eq!(leaps(&mesh, WEST, EAST.with_y(height)), up, "up {height} m");
        assert_eq!(
            leaps(&mesh, EAST.with_y(height), WEST),
            Some(down),
            "down {height} m"
        );
    }
}

#[test]
fn a_ledge_is_jumped_onto_whichever_way_it_faces() {
    for degrees in [10.0_f32, 30.0, 45.0, 115.0, 200.0] {
        let turn = Mat4::from_rotation_y(degrees.to_radians());
        let mesh = bake(&turned(&ledge(1.2), turn));
        let [low, high] = [WEST, EAST.with_y(1.2)].map(|point| turn.transform_point3(point));
        assert_eq!(
            leaps(&mesh, low, high),
            Some(vec![Gait::Jump]),
            "{degrees} degrees"
        );
    }
}

#[test]
fn a_jump_needs_headroom() {
    let roofed =
        |height| bake(&[ledge(1.2), block([-10.0, height, -10.0], [3.9, 6.0, 10.0])].concat());
    assert!(roofed(3.1).can_reach(WEST, EAST.with_y(1.2)));
    assert!(!roofed(2.0).can_reach(WEST, EAST.with_y(1.2)));
}

#[test]
fn a_low_wall_is_jumped_and_a_high_one_is_not() {
    let walled =
        |height| bake(&[ground(), block([-0.1, 0.0, -10.0], [0.1, height, 10.0])].concat());
    assert_eq!(leaps(&walled(1.0), WEST, EAST), Some(vec![Gait::Jump]));
    assert_eq!(leaps(&walled(1.6), WEST, EAST), None);
}

#[test]
fn a_slope_is_climbed_only_if_it_is_gentle_enough() {
    assert_eq!(
        leaps(&bake(&ramp(45.0)), WEST, EAST.with_y(3.0)),
        Some(vec![])
    );
    assert_eq!(leaps(&bake(&ramp(60.0)), WEST, EAST.with_y(3.0)), None);
}

#[test]
fn a_door_must_be_wide_and_high_enough() {
    assert_eq!(leaps(&bake(&door(1.05, 1.9)), WEST, EAST), Some(vec![]));
    assert_eq!(leaps(&bake(&door(0.7, 1.9)), WEST, EAST), None);
    assert_eq!(leaps(&bake(&door(2.0, 1.0)), WEST, EAST), None);
}

#[test]
fn a_pit_is_crossed_by_its_bridge_and_never_dropped_into() {
    let mesh = bake(&pit());
    assert!(mesh.distance(WEST, EAST).unwrap() > 20.0);
    assert!(mesh.links().iter().all(|link| link.gait == Gait::Jump));
    assert!(!mesh.can_walk(WEST, EAST));
    assert!(!mesh.can_walk(WEST, vec3(-2.9, 0.0, 0.0)));
    assert!(mesh.can_walk(WEST, vec3(-3.6, 0.0, 0.0)));
    assert!(mesh.can_walk(WEST.with_z(8.0), EAST.with_z(8.0)));
}

#[test]
fn a_body_that_touches_a_wall_can_walk_away_from_it() {
    let mesh = bake(&ledge(3.0));
    assert!(mesh.can_walk(vec3(3.6, 0.0, 0.0), WEST));
    assert!(!mesh.can_walk(vec3(3.6, 0.0, 0.0), EAST));
}

fn bake_avoiding(triangles: &[[Vec3; 3]], hazards: Hazards) -> NavMesh {
    muster_nav::bake_with(triangles, &Walker::default(), &hazards, |_| {}).unwrap()
}

#[test]
fn a_floor_under_the_kill_height_is_not_dropped_onto() {
    let mesh = bake_avoiding(&ledge(3.0), Hazards::default().below(1.0));
    assert_eq!(mesh.links(), []);
    assert_eq!(mesh.nearest(WEST), None);
}

#[test]
fn a_kill_volume_is_neither_walked_nor_fallen_through() {
    let fire = Hazards::default().volume(vec3(1.0, 1.0, 5.0), vec3(-1.0, 0.5, -10.0));
    let mesh = bake_avoiding(&ground(), fire);
    assert!(!mesh.can_walk(WEST, EAST));
    assert!(mesh.distance(WEST, EAST).unwrap() > 17.0);

    let sheet = Hazards::default().volume(vec3(-10.0, 3.0, -10.0), vec3(4.0, 3.1, 10.0));
    let mesh = bake_avoiding(&ledge(6.0), sheet);
    assert!(mesh.nearest(WEST).is_some());
    assert!(!mesh.can_reach(EAST.with_y(6.0), WEST));
}

fn random_points(mesh: &NavMesh, from: Vec3) -> Vec<Vec3> {
    let mut rng = Pcg32::seed_from_u64(7);
    (0..1000)
        .map(|_| muster_nav::random_point(mesh, from, &mut rng).unwrap())
        .collect()
}

#[test]
fn random_points_are_spread_by_area() {
    let points = random_points(&bake(&ledge(0.3)), WEST);
    let on_ledge = points.iter().filter(|point| point.x > 4.0).count();
    assert!((250..340).contains(&on_ledge), "{on_ledge}");
}

#[test]
fn random_points_are_never_where_there_is_no_way_back() {
    let points = random_points(&bake(&ledge(3.0)), EAST.with_y(3.0));
    assert!(points.iter().all(|point| point.y > 2.9));
}

#[test]
fn random_points_from_a_perch_are_in_the_area_below_it() {
    let mesh = bake(&[ground(), block([0.0, 0.0, 0.0], [3.0, 4.0, 3.0])].concat());
    let points = random_points(&mesh, vec3(1.5, 4.0, 1.5));
    assert!(points.iter().all(|point| point.y < 0.1));
}
