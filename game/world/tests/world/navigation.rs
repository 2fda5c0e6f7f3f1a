//! Devices as links in the navmesh, and bots that take them.

use std::sync::Arc;

use muster_world::*;

use crate::{fixture::*, moves::*, yard::*};

const GOAL: Vec3 = Vec3::new(13.0, 4.0, 6.0);

fn map_of(setup: Setup) -> Arc<Map> {
    setup.open().world().map().clone()
}

/// The devices on the way between two points, if there is a way.
fn rides(map: &Map, from: Vec3, to: Vec3) -> Option<Vec<Gait>> {
    let path = map.navigation().unwrap().path(from, to)?;
    let gaits = path.waypoints().iter().map(|waypoint| waypoint.gait);
    Some(
        gaits
            .filter(|gait| ![Gait::Walk, Gait::Jump, Gait::Drop].contains(gait))
            .collect(),
    )
}

/// Whether a bot that sets off after `delay` seconds gets from `from` to `goal` in 20 s, alive.
fn arrives(setup: Setup, delay: f32, from: Vec3, goal: Vec3) -> bool {
    let start = Start::new("start", Transform::at(from));
    let mut game = sending_bots_to(setup, goal).starts([start]).play();
    game.seconds(delay);
    let bot = game.act(|ctx| ctx.add_bot(NewPlayer::default())).unwrap();
    game.ticks(2);
    let is_there = |game: &Harness| position(game.world(), bot).distance(goal) < 1.0;
    game.advance_until(20.0, is_there).unwrap() && game.spawns().len() == 1
}

#[test]
fn only_a_device_makes_the_deck_reachable() {
    assert_eq!(rides(&map_of(yard([])), HOME, GOAL), None);
    for (gait, device) in ways_up() {
        let map = map_of(yard([device]));
        assert_eq!(rides(&map, HOME, GOAL), Some(vec![gait]));
        assert!(map.navigation().unwrap().can_reach(HOME, GOAL));
        assert!(map.unused_devices().is_empty());
    }
}

#[test]
fn a_bot_gets_onto_the_deck_by_each_device_from_any_side_at_any_moment() {
    let starts = [HOME, Vec3::new(3.5, 0.0, 6.0), Vec3::new(-2.0, 0.0, -7.0)];
    for (gait, device) in ways_up() {
        for seed in 0..12_u8 {
            let setup = yard([device.clone()]).seed(seed.into()).with(|setup| {
                setup.server.tick_rate =
                    [60, 30, 128, 20][usize::from(seed % 4)].try_into().unwrap();
            });
            let (delay, from) = (f32::from(seed) * 0.47, starts[usize::from(seed % 3)]);
            assert!(arrives(setup, delay, from, GOAL), "{gait:?}, seed {seed}");
        }
    }
}

#[test]
fn a_crowd_of_bots_gets_through_each_device() {
    for (gait, device) in ways_up() {
        let starts = (0..6_u8).map(|n| Start::new("start", at(-8.0, f32::from(n) * 2.0 - 5.0)));
        let mut game = sending_bots_to(yard([device]), GOAL)
            .starts(starts)
            .bots(6)
            .play();
        game.ticks(2);
        let are_up = |game: &Harness| {
            let mut places = game
                .world()
                .players()
                .iter()
                .map(|bot| position(game.world(), bot.index));
            places.all(|at| at.x > 5.5 && (3.9..4.1).contains(&at.y))
        };
        assert!(game.advance_until(45.0, are_up).unwrap(), "{gait:?}");
    }
}

#[test]
fn a_bot_crosses_a_chasm_on_a_lift_that_goes_sideways_and_comes_back_on_it() {
    let (island, shore) = (Vec3::new(-35.0, 0.0, 3.0), Vec3::new(-16.6, -0.2, 0.0));
    let setup = || {
        yard([lift(shore, Vec3::new(-28.4, -0.2, 3.0))]).with(|setup| {
            setup
                .scene
                .solid(block(island - Vec3::Y, Vec3::new(5.0, 1.0, 5.0)))
        })
    };
    assert!(arrives(setup(), 2.0, HOME, island));
    assert!(arrives(setup(), 0.0, island, HOME));
}

#[test]
fn a_bot_jumps_on_and_off_a_lift_that_stops_short_of_both_shores() {
    let island = Vec3::new(-40.0, 0.0, 0.0);
    let setup = || {
        let (near, far) = (Vec3::new(-19.2, -0.2, 0.0), Vec3::new(-30.8, -0.2, 0.0));
        let rock = block(island - Vec3::Y, Vec3::new(5.0, 1.0, 5.0));
        yard([lift(near, far)]).with(|setup| setup.scene.solid(rock))
    };
    assert!(arrives(setup(), 2.0, HOME, island));
    assert!(arrives(setup(), 0.0, island, HOME));
}

#[test]
fn a_bot_takes_a_pad_that_throws_it_onto_another_or_into_a_teleporter() {
    let (first, second) = (Vec3::new(-6.0, 0.0, -5.0), Vec3::new(-1.0, 7.0, -5.0));
    for relay in [pad(second, DECK), teleporter(second, DECK)] {
        assert!(arrives(yard([pad(first, second), relay]), 0.0, HOME, GOAL));
    }
}

#[test]
fn a_bot_jumps_into_a_teleporter_that_hangs_overhead() {
    assert!(arrives(
        yard([teleporter(Vec3::Y * 2.4, DECK)]),
        0.0,
        HOME,
        GOAL
    ));
}

#[test]
fn a_bot_walks_round_a_device_that_it_has_no_use_for() {
    for (gait, device) in ways_up() {
        let middle = device.1.position;
        let (from, goal) = (middle.with_z(-6.0), middle.with_z(6.0));
        let start = Start::new("start", Transform::at(from));
        let mut game = sending_bots_to(yard([device]), goal)
            .starts([start])
            .bots(1)
            .play();
        game.ticks(2);
        game.until(|game| {
            let at = position(game.world(), game.world().players()[0].index);
            assert!(at.y < 0.3, "{gait:?} took it to {at}");
            at.distance(goal) < 1.0
        });
    }
}

#[test]
fn a_lift_does_not_cut_a_floor_in_two() {
    let (west, east) = (Vec3::X * -8.0, Vec3::X * 3.0);
    let across = map_of(yard([lift(
        Vec3::new(-2.0, 0.0, -7.0),
        Vec3::new(-2.0, 0.0, 7.0),
    )]));
    assert_eq!(rides(&across, west, east), Some(vec![]));

    let in_a_doorway = yard([lift(Vec3::X * -2.0, Vec3::new(-2.0, 4.0, 0.0))]).with(|setup| {
        for side in [-4.8, 4.8] {
            let wall = block(Vec3::new(-2.0, 4.0, side), Vec3::new(1.5, 4.0, 3.2));
            setup.scene.solid(wall);
        }
    });
    assert!(arrives(in_a_doorway, 2.0, west, east));
}

#[test]
fn a_way_turns_back_for_a_teleporter_that_saves_time() {
    let (from, to) = (Vec3::new(-11.0, 0.0, -5.0), Vec3::new(3.0, 0.0, 6.0));
    let map = map_of(yard([teleporter(
        Vec3::new(-13.5, 0.0, -6.5),
        to - Vec3::X,
    )]));
    assert_eq!(rides(&map, from, to), Some(vec![Gait::Teleporter]));
    assert_eq!(rides(&map, to, from), Some(vec![]));
}

#[test]
fn a_device_that_does_not_get_a_pawn_there_is_no_way_there() {
    let roofed = |device| {
        let roof = block(Vec3::new(0.0, 3.0, 0.0), Vec3::new(5.0, 0.2, 8.0));
        yard([device]).with(|setup| setup.scene.solid(roof))
    };
    let [(_, pad), _, (_, lift)] = ways_up();
    let walled_in = yard([teleporter(Vec3::ZERO, DECK)]).with(|setup| {
        for side in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            let half_size = Vec3::new(1.0, 2.0, 1.0) - side.abs() * 0.95;
            setup
                .scene
                .solid(block(side * 0.95 + Vec3::Y * 2.0, half_size));
        }
    });
    for setup in [roofed(pad), roofed(lift), walled_in] {
        assert_eq!(rides(&map_of(setup), HOME, GOAL), None);
    }
    let map = map_of(yard([teleporter(Vec3::ZERO, Vec3::X * 100.0)]));
    map.navigation().unwrap();
    assert_eq!(map.unused_devices(), ["teleporter"]);
}

#[test]
fn a_level_on_a_ground_of_many_kilometres_keeps_its_doors() {
    let map = map_of(yard([]).with(|setup| {
        setup
            .scene
            .solid(block(Vec3::NEG_Y * 1.5, Vec3::new(20_000.0, 1.0, 20_000.0)));
        for side in [-1.0, 1.0] {
            let wall = block(Vec3::new(0.0, 2.0, side * 15.6), Vec3::new(0.2, 2.0, 15.0));
            setup.scene.solid(wall);
        }
    }));
    assert!(
        map.navigation()
            .unwrap()
            .distance(HOME, Vec3::X * 3.0)
            .unwrap()
            < 12.0
    );
}
