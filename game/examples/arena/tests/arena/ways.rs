//! Bots on small maps whose two floors are joined in one way only.

use std::sync::Arc;

use arena::Soldier;
use fyrox_muster::{
    map::{Body, BodyKind, Collider, Device, MapBuilder, Medium, ModeSettings, Prefab, Shape},
    prelude::*,
    spawn::Start,
    testing::{Harness, NewClient},
};

use crate::{
    range::{Range, doing, lag},
    shipped::{FOUNDRY, eliminations, open, plan},
};

const YARD: Vec3 = Vec3::new(-8.0, 0.0, 0.0);

pub fn block(min: [f32; 3], max: [f32; 3]) -> Collider {
    let (min, max) = (Vec3::from(min), Vec3::from(max));
    Collider::new(Shape::cuboid((max - min) / 2.0).unwrap()).at(min.midpoint(max))
}

/// A yard where x is negative, a deck of this height where it is positive, and what `add` adds.
fn two_floors(
    height: f32,
    start: Vec3,
    bots: u16,
    seed: u64,
    add: impl FnOnce(&mut MapBuilder),
) -> Harness {
    let mut map = MapBuilder::new("two floors");
    map.solid(block([-12.0, -1.0, -6.0], [0.0, 0.0, 6.0]));
    map.solid(block([0.0, -1.0, -6.0], [12.0, height, 6.0]));
    map.start(Start::new("start", Transform::at(start)));
    let mut copy = |name| {
        let prefab = FOUNDRY.prefab(FOUNDRY.find_prefab(name).unwrap());
        map.prefab(prefab.unwrap().clone())
    };
    let mut settings = ModeSettings::default();
    (settings.pawn, settings.bot_controller) = (Some(copy("soldier")), Some(copy("bot")));
    copy("grenade");
    settings.kill_height = -5.0;
    map.game_mode("mode", settings);
    add(&mut map);
    open(plan(&Arc::new(map.build().unwrap()), "slayer", bots), seed)
}

/// What a lone bot did in a minute, without dying.
#[derive(Debug, Default)]
struct Doings {
    climbs: u32,
    descents: u32,
    /// The times that it left the ground going up.
    take_offs: u32,
}

fn watch(mut harness: Harness, height: f32) -> Doings {
    let (mut doings, mut was_up, mut was_grounded) = (Doings::default(), None, false);
    harness.advance(2).unwrap();
    for _ in 0..3600 {
        harness.advance(1).unwrap();
        assert!(
            eliminations(&harness).is_empty(),
            "it died after {doings:?}"
        );
        let world = harness.world();
        let pawn = world.players()[0].pawn.unwrap();
        let (at, motor) = (
            world.transform(pawn).unwrap().position,
            world.state::<Soldier>(pawn).unwrap().motor,
        );
        doings.take_offs += u32::from(was_grounded && motor.velocity.y > 1.0);
        was_grounded = motor.grounded;
        let is_up = at.x > 1.0 && (at.y - height).abs() < 0.05;
        if motor.grounded && (is_up || at.y < 0.05) && was_up.replace(is_up) == Some(!is_up) {
            *if is_up {
                &mut doings.climbs
            } else {
                &mut doings.descents
            } += 1;
        }
    }
    doings
}

fn add_device(map: &mut MapBuilder, device: Device) {
    let (kind, collider) = match device {
        Device::Lift { .. } => (
            BodyKind::Kinematic,
            block([-1.5, 0.0, -1.5], [1.5, 0.2, 1.5]),
        ),
        _ => (
            BodyKind::Fixed,
            block([-0.75, 0.0, -0.75], [0.75, 0.3, 0.75]).sensing(),
        ),
    };
    let prefab = Prefab::new("device")
        .with(device)
        .with_body(Body::new(kind, vec![collider]));
    map.place(prefab, Transform::at(Vec3::X * -1.55));
}

#[test]
fn a_bot_walks_up_stairs_without_jumping() {
    for seed in 0..3 {
        let stairs = |map: &mut MapBuilder| {
            for step in (1..8_u8).map(f32::from) {
                map.solid(block(
                    [step * 0.6 - 4.8, 0.0, -6.0],
                    [0.0, step * 0.5, -3.5],
                ));
            }
        };
        let doings = watch(two_floors(4.0, YARD, 1, seed, stairs), 4.0);
        assert!(doings.climbs >= 3 && doings.take_offs == 0, "{doings:?}");
    }
}

#[test]
fn a_bot_jumps_up_a_ledge_that_it_can_reach_and_tries_no_other() {
    for seed in 0..3 {
        let doings = watch(two_floors(1.3, YARD, 1, seed, |_| ()), 1.3);
        assert!(
            doings.climbs >= 3 && doings.take_offs >= doings.climbs,
            "{doings:?}"
        );
        let doings = watch(two_floors(2.2, YARD, 1, seed, |_| ()), 2.2);
        assert!(doings.climbs == 0 && doings.take_offs == 0, "{doings:?}");
    }
}

#[test]
fn a_bot_drops_from_a_perch() {
    for seed in 0..3 {
        let perch = |map: &mut MapBuilder| map.solid(block([2.0, 0.0, -1.5], [5.0, 6.0, 1.5]));
        let doings = watch(
            two_floors(0.0, Vec3::new(3.5, 6.0, 0.0), 1, seed, perch),
            6.0,
        );
        assert!(doings.descents == 1 && doings.take_offs == 0, "{doings:?}");
    }
}

#[test]
fn a_bot_gets_up_by_each_device_again_and_again() {
    let landing = Vec3::new(6.0, 5.0, 0.0);
    for device in [
        Device::jump_pad(landing, 3.0),
        Device::teleporter(Transform::at(landing).facing(2.0)),
        Device::lift(Vec3::Y * 4.8, 3.0, 1.0),
    ] {
        for seed in 0..3 {
            let harness = two_floors(5.0, YARD, 1, seed, |map| add_device(map, device));
            let doings = watch(harness, 5.0);
            assert!(doings.climbs >= 2, "{device:?}, seed {seed}: {doings:?}");
        }
    }
}

#[test]
fn a_bot_gets_to_the_deck_and_back_by_a_slit_a_crawl_or_a_ladder() {
    let slit = [[-6.0, -0.44], [0.44, 6.0]].map(|[a, b]| block([-0.3, 0.0, a], [0.3, 4.0, b]));
    let crawl = block([-1.0, 1.6, -6.0], [0.3, 4.0, 6.0]);
    let ladder = block([-0.3, 0.0, -0.6], [0.0, 4.0, 0.6]).filled_with(Medium::Ladder);
    for (height, way) in [
        (0.3, slit.to_vec()),
        (0.3, vec![crawl]),
        (4.0, vec![ladder]),
    ] {
        let add = |map: &mut MapBuilder| way.into_iter().for_each(|it| map.solid(it));
        let doings = watch(two_floors(height, YARD, 1, 1, add), height);
        assert!(
            doings.climbs >= 2 && doings.descents >= 2,
            "{height}: {doings:?}"
        );
    }
}

#[test]
fn a_bot_swims_across_a_moat_and_back() {
    let add = |map: &mut MapBuilder| {
        map.solid(block([-12.0, 0.0, -6.0], [-8.0, 4.0, 6.0]));
        map.solid(block([-8.0, 0.0, -6.0], [0.0, 3.7, 6.0]).filled_with(Medium::Water));
    };
    let mut harness = two_floors(4.0, Vec3::new(-10.0, 4.0, 0.0), 1, 1, add);
    harness.advance(2).unwrap();
    for shore in [1.0..12.0, -12.0..-9.0] {
        let is_there = |harness: &Harness| {
            let world = harness.world();
            let pawn = world.players()[0]
                .pawn
                .and_then(|pawn| world.transform(pawn));
            pawn.is_some_and(|at| shore.contains(&at.position.x) && at.position.y > 3.9)
        };
        assert!(harness.advance_until(60.0, is_there).unwrap(), "{shore:?}");
    }
    assert!(eliminations(&harness).is_empty());
}

#[test]
fn a_soldier_runs_on_the_way_that_a_teleporters_exit_faces_without_a_correction() {
    let exit = Transform::at(Vec3::new(4.0, 5.0, 0.0)).facing(1.5);
    let add = |map: &mut MapBuilder| add_device(map, Device::teleporter(exit));
    let mut range = Range(two_floors(5.0, YARD, 0, 1, add));
    let ann = range.enter(
        NewClient::named("Ann").over(lag(150)),
        Vec3::new(-1.55, 0.0, -4.0),
    );
    range.wait(1.5);
    let corrections = range.0.client(ann).stats().corrections;
    range.hold(ann, doing(|input| input.movement = Vec2::Y));
    range.wait(1.3);
    let at = range.transform(ann);
    assert!(
        at.position.x > 5.0 && at.position.y > 4.9 && (at.yaw() - 1.5).abs() < 0.01,
        "{at:?}"
    );
    assert_eq!(range.0.client(ann).stats().corrections, corrections);
}
