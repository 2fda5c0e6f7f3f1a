//! How often, and how far, a soldier is corrected at 150 ms with 5% loss. Each test prints its figures.

use arena::{Grenade, Health, SoldierInput};
use fyrox_muster::{
    net::Application,
    prelude::*,
    testing::{ClientId, NewClient},
};

use crate::{
    range::{self, Range, doing, lag},
    shipped::{FOUNDRY, open_at, plan},
};

const SEEDS: [u64; 4] = [1, 2, 3, 4];

fn remote(application: Application) -> NewClient {
    NewClient::from(application).over(lag(150).with_loss(0.05))
}

/// The number and the metres of the corrections in 30 s, in which `play` is called before each tick.
fn measure(
    range: &mut Range,
    client: ClientId,
    mut play: impl FnMut(&mut Range, f32),
) -> (u64, f64) {
    let (before, rate) = (range.0.client(client).stats(), range.0.world().now().rate);
    for tick in 0..rate.ticks(30.0) {
        play(range, rate.seconds(tick));
        range.0.advance(1).unwrap();
    }
    let after = range.0.client(client).stats();
    assert!(after.metres - before.metres > 50.0, "{after:?}");
    (
        after.corrections - before.corrections,
        after.corrected_metres - before.corrected_metres,
    )
}

/// Prints the figures, and gives the most corrections in a run and their mean size.
fn report(case: &str, runs: [(u64, f64); 4]) -> (u64, f64) {
    let counts = runs.map(|(count, _)| count);
    let metres: f64 = runs.iter().map(|(_, metres)| metres).sum();
    let mean = metres / counts.iter().sum::<u64>().max(1) as f64;
    println!("{case}: {counts:?} corrections in 30 s, of {mean:.3} m on average");
    (counts.into_iter().max().unwrap(), mean)
}

/// Runs ahead, turning by `turn` radians a second, and jumps now and then.
fn running(seconds: f32, turn: f32) -> SoldierInput {
    doing(|input| {
        (input.movement.y, input.yaw) = (1.0, Vec2::from_angle(seconds * turn).to_angle());
        input.jump = seconds % 1.3 < 0.05;
    })
}

#[test]
fn alone_on_foundry_a_running_jumping_soldier_is_corrected_five_times_at_most() {
    for tick_rate in [60, 128] {
        let runs = SEEDS.map(|seed| {
            let mut range = Range(open_at(tick_rate, plan(&FOUNDRY, "slayer", 0), seed));
            let ann = range.0.join(remote(Application::new("Ann")));
            range.wait(1.5);
            measure(&mut range, ann, |range, seconds| {
                range.hold(ann, running(seconds, 0.9));
            })
        });
        assert!(report(&format!("alone at {tick_rate} Hz"), runs).0 <= 5);
    }
}

#[test]
fn in_a_crowd_the_corrections_are_few_and_small() {
    let runs = SEEDS.map(|seed| {
        let mut range = Range(open_at(60, range::plan(), seed));
        let crowd = [0_u8, 1, 2, 3, 4, 5, 6, 7].map(|n| {
            let place = Vec2::from_angle(f32::from(n) * 0.785) * 2.0;
            let visitor = remote(Application::new("Ann"));
            range.enter(visitor, Vec3::new(place.x, 0.0, place.y))
        });
        range.wait(1.0);
        measure(&mut range, crowd[0], |range, seconds| {
            for (client, n) in crowd.into_iter().zip(0_u8..) {
                // Each runs through the middle and on, and then back.
                let mark = Vec2::from_angle(f32::from(n) * 0.785 + seconds * 0.3) * 2.0;
                let way = (0.5 - (seconds / 2.0 + f32::from(n) * 0.37).fract()).signum();
                let at = range.transform(client).position;
                let yaw = (mark.x * way - at.x).atan2(mark.y * way - at.z);
                range.hold(
                    client,
                    doing(|input| (input.movement.y, input.yaw) = (1.0, yaw)),
                );
            }
        })
    });
    let (most, mean) = report("in a crowd of eight", runs);
    assert!((1..=152).contains(&most) && mean < 0.25);
}

#[test]
fn a_blast_costs_about_one_correction() {
    let runs = SEEDS.map(|seed| {
        let mut range = Range(open_at(60, range::plan(), seed));
        let ann = range.enter(remote(Application::new("Ann")), Vec3::ZERO);
        range.wait(1.0);
        let pawn = range.pawn(ann);
        measure(&mut range, ann, |range, seconds| {
            range.hold(ann, running(seconds, 2.5));
            let at = range.transform(ann).position;
            range.0.act(|ctx| {
                // Every 3 s a grenade is laid aside, and brought to her just before it bursts.
                let tick = (seconds * 60.0).round() as u32 % 180;
                let grenade = ctx.actors_with::<Grenade>().next().map(|(id, _)| id);
                if tick == 0 {
                    ctx.state_mut::<Health>(pawn).unwrap().points = 1000.0;
                    ctx.spawn("grenade", Transform::at(Vec3::new(-35.0, 0.2, -35.0)))
                        .unwrap();
                } else if let (118, Some(grenade)) = (tick, grenade) {
                    let outward = at.with_y(0.0).normalize_or(Vec3::X);
                    let beside = at.with_y(0.2) + outward * 2.5;
                    ctx.teleport(grenade, Transform::at(beside));
                }
            });
        })
    });
    let (most, mean) = report("under ten blasts", runs);
    assert!((10..=15).contains(&most) && mean < 2.0);
}

#[test]
fn a_match_at_128_ticks_a_second_ends_with_the_same_results_on_a_client() {
    let mut game = open_at(128, plan(&FOUNDRY, "test_team_slayer", 5), 1);
    let client = game.join(remote(Application::new("Ann").autoplaying()));
    let is_over = game.advance_until(60.0, |game| {
        let state = game.client(client).game_state();
        state.is_some_and(|state| state.results().is_some())
    });
    assert!(is_over.unwrap() && game.client(client).stats().metres > 10.0);
    assert_eq!(
        game.client(client).game_state().unwrap().results(),
        game.world().game_state().results()
    );
}
