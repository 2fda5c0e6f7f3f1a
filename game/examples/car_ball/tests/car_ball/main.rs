//! Car Ball, played with its real prefabs on its real map in simulated time.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use car_ball::{Car, Drive, Football};
use fyrox_muster::{
    Content,
    input::LocalSlot,
    map::Map,
    net::{MatchPlan, ServerSettings},
    prelude::*,
    testing::{ClientId, Conditions, Harness, NewClient},
};

fn game() -> Game {
    car_ball::add_to(Game::new("car_ball", "1"))
}

fn content() -> Content {
    let data = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../data");
    Content::open(&game(), data).unwrap()
}

static PITCH: LazyLock<Arc<Map>> = LazyLock::new(|| {
    let content = content();
    let loaded = content.load_map(content.find_map("pitch").unwrap());
    loaded.unwrap().map
});

fn open(bots: u16, seed: u64) -> Harness {
    let (mut plan, mut settings) = (MatchPlan::direct(PITCH.clone()), ServerSettings::default());
    (plan.bots, settings.seed) = (bots, seed);
    Harness::new(game().registry().clone(), settings, plan).unwrap()
}

/// A player at 150 ms with 5% loss, whose car has settled facing the ball.
fn driver(harness: &mut Harness) -> (ClientId, ActorId) {
    let link = Conditions::PERFECT.with_round_trip(Duration::from_millis(150));
    let client = harness.join(NewClient::named("Ann").over(link.with_loss(0.05)));
    harness.advance_seconds(3.0).unwrap();
    let player = harness.player(client).unwrap();
    (client, harness.world().pawn_of(player).unwrap())
}

fn hold(harness: &mut Harness, client: ClientId, drive: Drive) {
    let client = harness.client_mut(client);
    client.set_input(LocalSlot::FIRST, &drive).unwrap();
}

const AHEAD: Drive = Drive {
    steer: 0.0,
    throttle: 1.0,
    boost: false,
    jump: false,
};

fn ball(world: &World) -> ActorId {
    world.actors_with::<Football>().next().unwrap().0
}

fn place(world: &World, actor: ActorId) -> Vec3 {
    world.transform(actor).unwrap().position
}

fn goals(world: &World) -> i32 {
    world.players().iter().map(|it| it.tally.score).sum()
}

#[test]
fn bots_score_and_stay_on_the_pitch() {
    for seed in 0..2 {
        let mut harness = open(4, seed);
        let has_two = |it: &Harness| goals(it.world()) >= 2;
        assert!(
            harness.advance_until(200.0, has_two).unwrap(),
            "seed {seed}"
        );
        println!("two goals in {} s", harness.world().elapsed());
        assert!(
            harness
                .world()
                .players()
                .iter()
                .all(|it| it.tally.deaths == 0)
        );
    }
}

#[test]
fn the_car_and_the_ball_answer_within_two_ticks() {
    let mut harness = open(0, 1);
    harness.check_determinism();
    let (ann, car) = driver(&mut harness);
    let ball = ball(harness.world());
    let speed = |it: &Harness, actor| {
        let shown = it.client(ann).world().unwrap();
        shown.velocity(actor).unwrap().with_y(0.0).length()
    };
    assert!(speed(&harness, car) < 0.01);
    hold(&mut harness, ann, AHEAD);
    harness.advance(2).unwrap();
    assert!(speed(&harness, car) > 0.1);

    let touches = |it: &Harness| {
        let shown = it.client(ann).world().unwrap();
        (place(shown, car) - place(shown, ball))
            .with_y(0.0)
            .length()
            < 2.8
    };
    assert!(harness.advance_until(5.0, touches).unwrap());
    harness.advance(2).unwrap();
    assert!(speed(&harness, ball) > 5.0);
    assert_eq!(harness.world().velocity(ball).unwrap().x, 0.0);
}

#[test]
fn driving_alone_with_boosts_jumps_and_walls_is_corrected_five_times_at_most() {
    for seed in 0..3 {
        let mut harness = open(0, seed);
        let (ann, car) = driver(&mut harness);
        let (before, mut most) = (harness.client(ann).stats().corrections, Vec3::ZERO);
        for tick in 0..1800_u16 {
            let drive = Drive {
                steer: (f32::from(tick) / 70.0).cos() * 0.5,
                throttle: if tick % 300 < 240 { 1.0 } else { -1.0 },
                boost: tick % 300 < 150,
                jump: tick % 100 == 50,
            };
            hold(&mut harness, ann, drive);
            harness.advance(1).unwrap();
            let world = harness.world();
            most = most.max(world.transform(car).map_or(most, |it| it.position.abs()));
        }
        let corrections = harness.client(ann).stats().corrections - before;
        println!("seed {seed}: {corrections} corrections, as far as {most}");
        assert!(corrections <= 5 && most.y > 1.8 && (most.z > 22.0 || most.x > 34.0));
    }
}

#[test]
fn boosting_is_faster_until_the_tank_is_dry_and_a_car_on_its_roof_rights_itself() {
    let speeds = [false, true].map(|boost| {
        let mut harness = open(0, 1);
        let (ann, car) = driver(&mut harness);
        let rolled = Quat::from_rotation_y(1.57) * Quat::from_rotation_z(3.1);
        let mut at = Transform::at(Vec3::new(-30.0, 0.6, 9.0));
        at.rotation = rolled;
        harness.act(|ctx| ctx.teleport(car, at));
        harness.advance_seconds(3.0).unwrap();
        assert!((harness.world().transform(car).unwrap().rotation * Vec3::Y).y > 0.99);
        hold(&mut harness, ann, Drive { boost, ..AHEAD });
        harness.advance_seconds(1.5).unwrap();
        let speed = harness.world().velocity(car).unwrap().length();
        harness.advance_seconds(1.0).unwrap();
        let tank = harness.world().state::<Car>(car).unwrap();
        assert!(!tank.is_boosting && (tank.burnt > 0.8) == boost);
        speed
    });
    assert!(speeds[1] > 1.5 * speeds[0], "{speeds:?}");
}

#[test]
fn a_goal_counts_once_for_the_other_team_and_play_starts_again() {
    for (end, scoring) in [(1.0, Team(0)), (-1.0, Team(1))] {
        let mut harness = open(0, 1);
        harness.join("Ann");
        harness.join("Bob");
        harness.advance_seconds(1.0).unwrap();
        let ball = ball(harness.world());
        harness.act(|ctx| {
            ctx.teleport(ball, Transform::at(Vec3::new(end * 33.0, 1.3, 0.0)));
            ctx.body_of(ball).set_velocity(Vec3::X * end * 25.0);
        });
        harness.advance_seconds(4.0).unwrap();
        let world = harness.world();
        let scorer = world.players().iter().find(|it| it.tally.score > 0);
        assert_eq!((goals(world), scorer.unwrap().team), (1, Some(scoring)));
        assert!(place(world, ball).with_y(0.0).length() < 0.01);
    }
}

#[test]
fn the_pitch_has_a_theme_of_its_own() {
    let content = content();
    let (theme, errors) = content.map_theme("pitch").unwrap();
    assert!(errors.is_empty() && theme.colors != content.theme().0.colors);
    assert!(content.map_theme("ring").is_none() && content.map_theme("../menus").is_none());
}
