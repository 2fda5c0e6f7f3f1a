//! Colliders that block players, shots and sight each apart.

use glam::Vec3;
use muster_space::{CollisionLayer::*, *};

use crate::scene::*;

/// Whether a wall stops a walker, a ball, a spawn, a shot and a look.
fn stops(mut space: Space) -> [bool; 5] {
    let [near, far] = [0.0, 8.0].map(|z| Vec3::new(5.0, 1.0, z));
    let shot = space.cast_ray(near, Vec3::Z, 8.0, RayFilter::Everything);
    let look = space.line_of_sight(near, far);
    let pawn = [CharacterMotor::default().capsule().collider().unwrap()];
    let spawn = space.fit(&pawn, Transform::at(Vec3::Z * 3.0), None);
    let mut walker = Walker::settled(&mut space, Vec3::ZERO);
    walker.run(&mut space, Vec3::Z, 90);
    let ball = put(&mut space, 3, &ball(0.5), near);
    space.set_velocity(ball, Vec3::Z * 8.0);
    simulate(&mut space, 90);
    [
        walker.feet.z < 3.0,
        position_of(&space, ball).z < 3.0,
        spawn != Fit::Empty,
        shot.is_some(),
        !look,
    ]
}

#[test]
fn each_layer_of_a_wall_stops_only_its_own_in_the_level_and_on_a_body() {
    for open in [Players, Shots, Sight] {
        let wall = block([-9.0, 0.0, 2.5], [9.0, 5.0, 3.5]).letting_through(open);
        let expected = [Players, Players, Players, Shots, Sight].map(|layer| layer != open);
        assert_eq!(
            stops(space_of([floor(), wall.clone()])),
            expected,
            "{open:?}"
        );

        let mut space = space_of([floor()]);
        put(
            &mut space,
            2,
            &Body::new(BodyKind::Fixed, vec![wall]),
            Vec3::ZERO,
        );
        assert_eq!(stops(space), expected, "{open:?} on a body");
    }
}
