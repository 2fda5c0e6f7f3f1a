//! Floating, diving and getting out of water.

use glam::Vec3;
use muster_space::*;

use crate::scene::*;

const SURFACE: f32 = 5.0;

/// A pool with a bank at z = 6 that stands this far above the water.
fn pool(bank: f32) -> Space {
    let water = block([-30.0, 0.0, -30.0], [30.0, SURFACE, 6.0]).filled_with(Medium::Water);
    let bank = block([-30.0, 0.0, 6.0], [30.0, SURFACE + bank, 30.0]);
    space_of([floor(), water, bank])
}

fn afloat(space: &mut Space) -> Walker {
    let mut walker = Walker::new(space, 1, Vec3::Y * 9.0);
    walker.run(space, Vec3::ZERO, 480);
    walker
}

#[test]
fn one_who_falls_in_comes_up_and_floats_still_with_the_head_out() {
    let mut space = pool(0.3);
    let mut walker = afloat(&mut space);
    assert_near(SURFACE - walker.feet.y, 0.7 * 1.75, 0.03);
    let before = walker.clone();
    let later = walker.run(&mut space, Vec3::ZERO, 60);
    assert!(before.state.swimming && later.iter().all(|it| *it == before));
}

#[test]
fn it_swims_at_its_swim_speed_dives_and_comes_up() {
    let mut space = pool(0.3);
    let mut walker = afloat(&mut space);
    walker.run(&mut space, Vec3::X, 60);
    assert_near(walker.state.velocity.x, 4.0, 0.05);
    for down in [
        MoveIntent::default().rising(-1.0),
        MoveIntent::default().crouching(true),
    ] {
        walker.hold(&mut space, down, 120);
        assert!(walker.state.swimming && walker.feet.y < 0.01, "{walker:?}");
        let up = walker.hold(&mut space, MoveIntent::default().jumping(true), 120);
        assert_near(SURFACE - highest(&up), 0.7 * 1.75, 0.1);
    }
}

#[test]
fn it_gets_out_onto_a_bank_no_higher_than_a_step() {
    for (bank, gets_out) in [(0.0, true), (0.55, true), (1.2, false)] {
        let mut space = pool(bank);
        let mut walker = afloat(&mut space);
        let path = walker.run(&mut space, Vec3::Z, 240);
        assert_eq!(walker.state.grounded, gets_out, "{bank}: {walker:?}");
        assert!(gets_out || path.iter().all(|it| it.state.swimming));
    }
}

#[test]
fn shallow_water_is_walked_and_one_who_cannot_swim_sinks() {
    let ford = block([-30.0, 0.0, -30.0], [30.0, 0.6, 30.0]).filled_with(Medium::Water);
    let mut space = space_of([floor(), ford]);
    let mut walker = Walker::settled(&mut space, Vec3::ZERO);
    walker.run(&mut space, Vec3::X, 60);
    assert_near(walker.state.velocity.x, 7.0, 0.05);

    let mut space = pool(0.3);
    let mut walker = Walker::new(&mut space, 1, Vec3::Y * 9.0);
    walker.motor.swim_speed = 0.0;
    walker.run(&mut space, Vec3::ZERO, 120);
    assert!(walker.state.grounded && !walker.state.swimming);
}
