//! What a driver is shown, at 150 ms with 5% loss.

use std::time::Duration;

use super::*;
use crate::replication::{Ping, pings};

fn ticks_until(game: &mut Harness, mut is_done: impl FnMut(&Harness) -> bool) -> u32 {
    let start = game.world().now().tick;
    game.until(&mut is_done);
    game.world().now().tick.since(start)
}

/// Swerves, jumps now and then, and backs off for one second in five.
fn joyride(tick: u16) -> Controls {
    let throttle = if tick % 300 < 240 { 1.0 } else { -1.0 };
    Controls {
        jump: tick % 100 == 50,
        ..drive((f32::from(tick) / 70.0).sin() * 0.6, throttle)
    }
}

#[test]
fn a_car_moves_within_two_ticks_of_the_key() {
    for seed in 0..4 {
        let mut game = yard().seed(seed).play();
        let (client, player) = remote(&mut game);
        let from = position(game.view(client), player).z;
        game.hold(client, drive(0.0, 1.0));
        let ticks = ticks_until(&mut game, |game| {
            position(game.view(client), player).z > from + 0.001
        });
        assert!(ticks <= 2, "{ticks} ticks on seed {seed}");
    }
}

#[test]
fn a_dynamic_body_that_is_not_predicted_moves_a_round_trip_later() {
    let plain = dynamic(
        "car",
        Shape::cuboid(Vec3::new(0.9, 0.25, 1.5)).unwrap(),
        500.0,
    );
    let mut game = yard().pawn(plain.with(Car)).play();
    let (client, player) = remote(&mut game);
    let from = position(game.view(client), player).z;
    game.hold(client, drive(0.0, 1.0));
    let ticks = ticks_until(&mut game, |game| {
        position(game.view(client), player).z > from + 0.001
    });
    assert!((10..25).contains(&ticks), "{ticks} ticks");
    assert_eq!(game.client(client).stats().rollbacks, 0);
}

#[test]
fn the_ball_moves_within_two_ticks_of_the_touch_and_as_the_server_has_it() {
    for seed in 0..4 {
        let setup = yard()
            .seed(seed)
            .starts([Start::new("start", at(0.0, 0.0))]);
        let mut game = setup.place(ball(), above(0.0, 0.9, 12.0)).play();
        let (client, player) = remote(&mut game);
        let (ball, before) = (named(game.world(), "ball"), game.client(client).stats());
        game.hold(client, drive(0.0, 1.0));
        game.until(|game| position(game.view(client), player).z + 1.5 >= 12.0 - 0.9);
        let ticks = ticks_until(&mut game, |game| {
            place_of(game.view(client), ball).z > 12.01
        });
        assert!(ticks <= 2, "{ticks} ticks on seed {seed}");
        assert_eq!(place_of(game.world(), ball).z, 12.0);
        game.seconds(3.0);
        assert!(game.world().velocity(ball).unwrap().length() > 0.1);
        assert_eq!(game.client(client).stats().corrections, before.corrections);
    }
}

/// Emits a ping for each hard knock on the level.
#[derive(Clone)]
struct Bumper;

impl Actor for Bumper {
    type State = u32;

    fn collided(
        &self,
        knocks: &mut u32,
        ctx: &mut StepContext<'_>,
        contact: &Contact,
    ) -> HookResult {
        if contact.other.is_none() && contact.speed > 3.0 && contact.normal.y < 0.5 {
            *knocks += 1;
            ctx.emit(&Ping(*knocks))?;
        }
        Ok(())
    }
}

#[test]
fn driving_alone_with_jumps_and_walls_is_corrected_five_times_at_most() {
    for (seed, rate) in [(1, 60), (2, 60), (3, 60), (4, 60), (5, 128)] {
        let rate = TickRate::try_from(rate).unwrap();
        let setup = yard().seed(seed).pawn(car().with(Bumper));
        let mut game = setup.with(|setup| setup.server.tick_rate = rate).play();
        let (client, player) = remote(&mut game);
        let mut highest = 0.0_f32;
        for tick in 0..rate.ticks(30.0) {
            game.hold(client, joyride((rate.seconds(tick) * 60.0) as u16));
            game.ticks(1);
            highest = highest.max(position(game.world(), player).y);
        }
        let (stats, knocks) = (game.client(client).stats(), pings(game.server_events()));
        println!("seed {seed}: {} knocks, {stats:?}", knocks.len());
        assert!(stats.corrections <= 5 && stats.metres > 50.0 && highest > 1.5);
        assert!(knocks.len() >= 2 && pings(game.client_events(client)).starts_with(&knocks));
    }
}

#[test]
fn on_a_clean_link_a_car_among_crates_is_never_rolled_back() {
    let mut setup = yard().starts([Start::new("start", at(0.0, 0.0))]);
    for n in 0..4_u8 {
        let mut predicted = PredictedBody::default();
        predicted.range = 100.0;
        let place = above(0.2 * f32::from(n), 0.5 + f32::from(n), 10.0);
        setup = setup.place(cube(&format!("crate {n}")).with(predicted), place);
    }
    let mut game = setup.play();
    let (client, _) = game.enter(NewClient::named("Ann").over(lag(150)));
    game.seconds(2.0);
    let before = game.client(client).stats().rollbacks;
    for tick in 0..600 {
        game.hold(
            client,
            if tick < 120 {
                drive(0.0, 1.0)
            } else {
                joyride(tick)
            },
        );
        game.ticks(1);
    }
    assert!(place_of(game.world(), named(game.world(), "crate 3")).y < 2.0);
    let last = game.client(client).last_misprediction();
    assert_eq!(game.client(client).stats().rollbacks, before, "{last:?}");
}

#[test]
fn another_players_car_is_predicted_from_their_last_input() {
    let starts = [
        Start::new("south", at(0.0, -8.0)),
        Start::new("north", at(0.0, 12.0).facing(3.1)),
    ];
    let mut game = yard().starts(starts).play();
    let [(ann, _), (bob, other)] = [(); 2].map(|()| remote(&mut game));
    let before = game.client(ann).stats();
    for client in [ann, bob] {
        game.hold(client, drive(0.0, 1.0));
    }
    game.seconds(0.9);
    let lead = position(game.view(ann), other) - position(game.world(), other);
    let heading = game.world().transform(game.pawn(other)).unwrap().forward();
    assert!(lead.dot(heading) > 0.3, "{lead}");
    game.seconds(1.5);
    let speed = game.world().velocity(game.pawn(other)).unwrap().length();
    assert!(speed < 3.0, "they have not crashed: {speed} m/s");
    assert_eq!(game.client(ann).stats().corrections, before.corrections);
}

#[test]
fn a_body_moves_smoothly_between_the_past_and_the_present_as_it_comes_in_range() {
    let mut predicted = PredictedBody::default();
    predicted.range = 10.0;
    let puck = dynamic("puck", Shape::sphere(0.5).unwrap(), 1.0).with(predicted);
    let setup = Setup::plain()
        .pawn(car())
        .starts([Start::new("start", at(0.0, 0.0))]);
    let mut game = setup.place(puck, above(4.0, 0.5, -40.0)).play();
    let (client, _) = remote(&mut game);
    let puck = named(game.world(), "puck");
    game.act(|ctx| {
        ctx.body_of(puck).set_velocity(Vec3::Z * 10.0);
        ctx.body_of(puck).set_angular_velocity(Vec3::X * 20.0);
    });
    game.seconds(1.0);
    let mut leads = Vec::new();
    for _ in 0..360 {
        let before = place_of(game.view(client), puck).z;
        game.ticks(1);
        let shown = place_of(game.view(client), puck).z;
        assert!(
            (0.05..0.3).contains(&(shown - before)),
            "{before} to {shown}"
        );
        leads.push((shown - place_of(game.world(), puck).z).signum());
    }
    leads.dedup();
    assert_eq!(leads, [-1.0, 1.0, -1.0]);
}

#[test]
fn a_blow_from_the_server_is_one_correction_which_is_smoothed_out() {
    let mut game = yard().play();
    let (client, player) = remote(&mut game);
    let (pawn, before) = (game.pawn(player), game.client(client).stats());
    game.act(|ctx| {
        ctx.body_of(pawn).apply_impulse(Vec3::Z * 3000.0);
        ctx.body_of(pawn).set_angular_velocity(Vec3::Y * 8.0);
    });
    for _ in 0..288 {
        let from = game.view(client).transform(pawn).unwrap();
        game.frame(Duration::from_secs(1) / 144).unwrap();
        let to = game.view(client).transform(pawn).unwrap();
        assert!(from.position.distance(to.position) < 0.15);
        assert!(from.rotation.angle_between(to.rotation) < 0.1);
    }
    let stats = game.client(client).stats();
    assert_eq!(stats.corrections, before.corrections + 1);
    assert!(stats.corrected_metres - before.corrected_metres > 0.5);
}

#[test]
fn a_character_kicks_a_ball_at_once() {
    let setup = Setup::plain().starts([Start::new("start", at(0.0, 0.0))]);
    let mut game = setup.place(ball(), above(5.0, 0.9, 0.0)).play();
    let (client, _) = game.enter(NewClient::named("Ann").over(lag(150)));
    game.seconds(2.0);
    let (ball, before) = (named(game.world(), "ball"), game.client(client).stats());
    game.hold(client, EAST);
    game.until(|game| place_of(game.view(client), ball).x > 5.1);
    assert_eq!(place_of(game.world(), ball).x, 5.0);
    game.seconds(1.0);
    assert!(place_of(game.world(), ball).x > 10.0);
    assert_eq!(game.client(client).stats().rollbacks, before.rollbacks);
}

#[test]
fn a_car_rides_a_lift_without_a_correction() {
    let deck = block(Vec3::ZERO, Vec3::new(4.0, 0.1, 4.0));
    let lift = Prefab::new("lift").with_body(Body::new(BodyKind::Kinematic, vec![deck]));
    let lift = lift.with(Device::lift(Vec3::Y * 4.0, 1.0, 3.0));
    let setup = yard().starts([Start::new("start", above(0.0, 0.2, 0.0))]);
    let setup = setup.place(
        cube("cargo").with(PredictedBody::default()),
        above(3.0, 0.6, 0.0),
    );
    let mut game = setup.place(lift, at(0.0, 0.0)).play();
    let (client, player) = remote(&mut game);
    let before = game.client(client).stats();
    game.until(|game| position(game.world(), player).y > 4.4);
    game.seconds(1.0);
    assert!((place_of(game.world(), named(game.world(), "cargo")).y - 4.6).abs() < 0.01);
    assert_eq!(game.client(client).stats().corrections, before.corrections);
}

/// Drives at the ball.
#[derive(Clone)]
struct Chaser;

impl Actor for Chaser {
    type State = ();

    fn brain(&self) -> Option<AnyBrain> {
        Some(Self.into())
    }
}

impl Brain for Chaser {
    type Input = Controls;

    fn think(&mut self, ctx: &mut BrainContext<'_>) -> Controls {
        let world = ctx.world();
        let Some(at) = world
            .pawn_of(ctx.me())
            .and_then(|pawn| world.transform(pawn))
        else {
            return Controls::default();
        };
        let way = at.rotation.inverse() * (place_of(world, named(world, "ball")) - at.position);
        drive(way.x.atan2(way.z).clamp(-1.0, 1.0), 1.0)
    }
}

#[test]
fn a_brain_drives_a_car_on_the_server_and_on_a_client() {
    for bots in [1, 0] {
        let mut setup = yard().bots(bots).place(ball(), above(5.0, 0.9, 15.0));
        setup.settings.bot_controller = Some(setup.scene.prefab(Prefab::new("bot").with(Chaser)));
        let mut game = setup.play();
        if bots == 0 {
            game.enter(NewClient::from(Application::new("Ann").autoplaying()).over(lag(150)));
        }
        let ball = named(game.world(), "ball");
        game.until(|game| game.world().velocity(ball).unwrap().length() > 5.0);
    }
}
