//! Sumo, played with its real prefabs on its real map in simulated time.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use fyrox_muster::{
    Content,
    input::LocalSlot,
    map::Map,
    net::{MatchPlan, ServerSettings},
    prelude::*,
    testing::{Conditions, Harness, NewClient},
};
use sumo::{Push, Temper};

fn game() -> Game {
    sumo::add_to(Game::new("sumo", "1"))
}

static RING: LazyLock<Arc<Map>> = LazyLock::new(|| {
    let content = Content::open(
        &game(),
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../../data"),
    )
    .unwrap();
    content
        .load_map(content.find_map("ring").unwrap())
        .unwrap()
        .map
});

fn open(bots: u16, seed: u64) -> Harness {
    let (mut plan, mut settings) = (MatchPlan::direct(RING.clone()), ServerSettings::default());
    (plan.bots, settings.seed) = (bots, seed);
    Harness::new(game().registry().clone(), settings, plan).unwrap()
}

fn has_a_fall(harness: &Harness) -> bool {
    harness
        .world()
        .players()
        .iter()
        .any(|player| player.tally.deaths > 0)
}

#[test]
fn bots_win_by_shoving() {
    for seed in 0..10 {
        let mut harness = open(4, seed);
        let is_over = |harness: &Harness| harness.world().game_state().results().is_some();
        assert!(harness.advance_until(90.0, is_over).unwrap(), "seed {seed}");
        let results = harness.world().game_state().results().unwrap();
        assert!(results.winner.is_some() && results.standings[0].tally.kills >= 5);
    }
}

#[test]
fn rolling_off_alone_is_a_suicide_and_raises_one_s_temper() {
    let mut harness = open(0, 1);
    let ann = harness.join("Ann");
    harness.advance_seconds(1.0).unwrap();
    harness
        .client_mut(ann)
        .set_input(LocalSlot::FIRST, &Push { direction: Vec2::X })
        .unwrap();
    assert!(harness.advance_until(5.0, has_a_fall).unwrap());
    harness.advance_seconds(0.5).unwrap();

    let (seen, me) = (
        harness.client(ann).world().unwrap(),
        harness.player(ann).unwrap(),
    );
    assert_eq!(seen.player(me).unwrap().tally.suicides, 1);
    assert_eq!(seen.player_figures::<Temper>(me), Some(&Temper(1)));
}

#[test]
fn shoving_someone_off_is_a_kill_and_calms_one_down() {
    let mut harness = open(0, 1);
    let clients = ["Ann", "Bob"].map(|name| harness.join(name));
    harness.advance_seconds(1.0).unwrap();
    let [ann, bob] = clients.map(|client| harness.player(client).unwrap());
    harness.act(|ctx| {
        let balls = [ann, bob].map(|player| ctx.pawn_of(player).unwrap());
        for (ball, x) in balls.into_iter().zip([4.0, 5.5]) {
            ctx.teleport(ball, Transform::at(Vec3::new(x, 0.6, 0.0)));
        }
        ctx.set_velocity(balls[0], Vec3::X * 5.0);
        *ctx.player_figures_mut(ann).unwrap() = Temper(2);
    });
    assert!(harness.advance_until(5.0, has_a_fall).unwrap());

    let world = harness.world();
    assert_eq!(world.player(ann).unwrap().tally.kills, 1);
    assert_eq!(
        [ann, bob].map(|player| world.player_figures::<Temper>(player).unwrap().0),
        [0, 1]
    );
}

#[test]
fn at_150_ms_a_ball_rolls_and_shoves_another_at_once() {
    let mut harness = open(0, 1);
    harness.check_determinism();
    let link = Conditions::PERFECT.with_round_trip(Duration::from_millis(150));
    let clients = ["Ann", "Bob"].map(|name| harness.join(NewClient::named(name).over(link)));
    harness.advance_seconds(2.0).unwrap();
    let balls = clients.map(|it| {
        harness
            .world()
            .pawn_of(harness.player(it).unwrap())
            .unwrap()
    });
    for (ball, x) in balls.into_iter().zip([-3.0, 0.0]) {
        harness.act(|ctx| ctx.teleport(ball, Transform::at(Vec3::new(x, 0.6, 0.0))));
    }
    harness.advance_seconds(1.0).unwrap();
    let (ann, push) = (clients[0], Push { direction: Vec2::X });
    harness
        .client_mut(ann)
        .set_input(LocalSlot::FIRST, &push)
        .unwrap();
    harness.advance(2).unwrap();
    let speeds = |world: &World| balls.map(|ball| world.velocity(ball).unwrap().x);
    let shown = |harness: &Harness| speeds(harness.client(ann).world().unwrap());
    assert!(shown(&harness)[0] > 0.0);
    assert!(harness.advance_until(2.0, |it| shown(it)[1] > 7.0).unwrap());
    assert_eq!(speeds(harness.world())[1], 0.0);
}
