//! A player's own pawn ahead of the server, everyone else's behind it, and shots between the two.

use std::time::Duration;

use muster_world::*;

use crate::{
    fixture::*,
    moves::*,
    replication::{Ping, pings},
};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 144);

fn joined(game: &mut Harness, link: Conditions) -> (ClientId, PlayerIndex) {
    let joined = game.enter(NewClient::named("Ann").over(link));
    game.seconds(1.0);
    joined
}

#[test]
fn the_own_pawn_moves_at_once() {
    let mut game = Setup::plain().play();
    let (client, player) = joined(&mut game, lag(150));
    game.hold(client, EAST);
    game.ticks(2);
    assert!(position(game.view(client), player).x > 0.0);
    game.ticks(2);
    assert_eq!(position(game.world(), player).x, 0.0);
}

#[test]
fn a_running_jumping_player_is_seldom_corrected_on_a_lossy_link() {
    for seed in 0..4 {
        let step = block(Vec3::new(6.0, 0.0, 40.0), Vec3::new(2.0, 0.25, 100.0));
        let mut game = Setup::plain()
            .seed(seed)
            .with(|setup| setup.scene.solid(step))
            .play();
        let (client, _) = game.enter(NewClient::named("Ann").over(lag(150).with_loss(0.05)));
        for tick in 0..1800_u16 {
            let yaw = f32::from(tick) / 50.0;
            game.hold(
                client,
                Controls {
                    walk: Vec2::from_angle(yaw),
                    yaw,
                    jump: tick % 70 == 0,
                    fire: false,
                },
            );
            game.ticks(1);
        }
        let stats = game.client(client).stats();
        assert!(stats.corrections <= 5 && stats.metres > 100.0, "{stats:?}");
    }
}

#[test]
fn a_push_from_the_server_corrects_the_pawn_and_a_teleport_is_no_correction() {
    let mut game = Setup::plain().play();
    let (client, player) = joined(&mut game, lag(150));
    game.put(player, at(30.0, 0.0));
    game.until(|game| position(game.view(client), player).x != 0.0);
    assert_eq!(
        (
            position(game.view(client), player).x,
            game.client(client).stats().corrections
        ),
        (30.0, 0)
    );
    let pawn = game.pawn(player);
    game.act(|ctx| ctx.state_mut::<Walker>(pawn).unwrap().velocity = Vec3::new(8.0, 4.0, 0.0));
    game.seconds(2.0);
    assert_eq!(game.client(client).stats().corrections, 1);
    assert!(position(game.view(client), player).distance(position(game.world(), player)) < 0.001);
}

#[test]
fn every_pawn_moves_smoothly_at_144_frames_a_second() {
    let mut game = Setup::plain().play();
    let link = lag(150)
        .with_jitter(Duration::from_millis(10))
        .with_loss(0.02);
    let [(runner, player), (watcher, _)] = [(); 2].map(|()| joined(&mut game, link));
    game.hold(runner, EAST);
    (0..432).for_each(|_| game.frame(FRAME).unwrap());
    let stride = CharacterMotor::default().run_speed * FRAME.as_secs_f32();
    let places =
        |game: &Harness| [runner, watcher].map(|client| position(game.view(client), player).x);
    for frame in 0..720 {
        let before = places(&game);
        game.frame(FRAME).unwrap();
        for (after, before) in places(&game).into_iter().zip(before) {
            let share = (after - before) / stride;
            assert!(
                (0.7..1.3).contains(&share),
                "frame {frame} moved {share} of a stride"
            );
        }
    }
    let [own, others] = places(&game);
    assert!(others < position(game.world(), player).x && position(game.world(), player).x < own);
}

#[test]
fn nobody_sees_a_teleported_pawn_travel() {
    let mut game = Setup::plain().play();
    let [other] = game.seat();
    let (client, _) = joined(&mut game, lag(50));
    game.put(other, at(30.0, 0.0));
    for _ in 0..60 {
        game.frame(FRAME).unwrap();
        assert!([0.0, 30.0].contains(&position(game.view(client), other).x));
    }
    assert_eq!(position(game.view(client), other).x, 30.0);
}

/// Emits a numbered ping on each tick for which the trigger is held.
#[derive(Clone)]
struct Clicker;

impl Actor for Clicker {
    type State = u32;

    fn step(&self, count: &mut u32, ctx: &mut StepContext<'_>) -> HookResult {
        if ctx.input::<Controls>().fire {
            *count += 1;
            ctx.emit(&Ping(*count))?;
        }
        Ok(())
    }
}

#[test]
fn a_replayed_tick_never_repeats_an_event() {
    let mut game = Setup::plain().pawn(walker().with(Clicker)).play();
    let [(client, player), (other, _)] = [(); 2].map(|()| joined(&mut game, lag(150)));
    let pawn = game.pawn(player);
    game.hold(client, Controls { fire: true, ..EAST });
    game.ticks(2);
    assert!(
        !pings(game.client_events(client)).is_empty() && pings(game.server_events()).is_empty()
    );
    for _ in 0..10 {
        game.act(|ctx| ctx.state_mut::<Walker>(pawn).unwrap().velocity.z = 5.0);
        game.ticks(10);
    }
    game.hold(client, Controls::default());
    game.seconds(1.0);
    assert!(game.client(client).stats().corrections >= 5);
    for events in [
        game.server_events(),
        game.client_events(client),
        game.client_events(other),
    ] {
        assert!(pings(events).into_iter().eq(1..=102));
    }
}

/// Emits a numbered ping on each of its first 50 steps.
#[derive(Clone)]
struct Fanfare;

impl Actor for Fanfare {
    type State = u32;

    fn step(&self, notes: &mut u32, ctx: &mut StepContext<'_>) -> HookResult {
        if *notes < 50 {
            *notes += 1;
            ctx.emit(&Ping(*notes))?;
        }
        Ok(())
    }
}

#[test]
fn the_owner_gets_each_event_of_a_new_pawn_once_before_and_after_prediction_begins() {
    for millis in [0, 45, 150, 300] {
        let mut game = Setup::plain().pawn(walker().with(Fanfare)).play();
        let (client, player) = joined(&mut game, lag(millis));
        game.restart(player);
        (0..200).for_each(|_| game.frame(FRAME).unwrap());
        let mut heard = pings(game.client_events(client));
        heard.sort_unstable();
        let two_pawns: Vec<_> = (1..=50).flat_map(|note| [note; 2]).collect();
        assert_eq!(heard, two_pawns, "at {millis} ms");
    }
}

/// Sweeps east, 0.5 m a tick.
#[derive(Clone)]
struct Target;

impl Actor for Target {
    type State = ();

    fn step(&self, _: &mut (), ctx: &mut StepContext<'_>) -> HookResult {
        ctx.set_position(ctx.own_transform().position + Vec3::X * 0.5);
        Ok(())
    }
}

#[derive(Clone, Default, Replicate)]
#[net(crate = muster_world)]
struct Aim(Option<f32>);

impl Input for Aim {}

/// Fires north from where its owner aims, and counts hits with and without looking back in time.
#[derive(Clone)]
struct Sight;

impl Actor for Sight {
    type State = [u8; 2];

    fn authority_step(&self, hits: &mut [u8; 2], ctx: &mut ActorContext<'_>) -> HookResult {
        if let Aim(Some(x)) = ctx.input() {
            let ray = Ray::new(Vec3::new(x, 5.0, 0.0), Vec3::Z, 50.0);
            let player = ctx.owner(ctx.id()).unwrap().index;
            hits[0] += u8::from(ctx.cast_ray_as_seen_by(player, ray).is_some());
            hits[1] += u8::from(ctx.cast_ray(ray).is_some());
        }
        Ok(())
    }
}

#[test]
fn a_shot_hits_what_its_player_was_shown() {
    let body = Body::new(
        BodyKind::Kinematic,
        vec![block(Vec3::Y * 5.0, Vec3::splat(0.1))],
    );
    let setup = Setup::plain().with(|setup| setup.kind = setup.kind.clone().input::<Aim>());
    let mut game = setup
        .pawn(Prefab::new("sight").with(Sight))
        .place(
            Prefab::new("target").with(Target).with_body(body),
            at(0.0, 20.0),
        )
        .play();
    let target = game.world().actors().next().unwrap();
    let (client, player) = joined(&mut game, lag(150));
    game.seconds(3.0);
    for _ in 0..20 {
        // Input goes out with the frame that comes next, in which the target is one tick farther.
        let shown = game.view(client).transform(target).unwrap().position.x + 0.5;
        for aim in [Some(shown), None] {
            game.client_mut(client)
                .set_input(LocalSlot::FIRST, &Aim(aim))
                .unwrap();
            game.ticks(1);
        }
    }
    game.seconds(0.5);
    assert_eq!(
        game.world().state::<Sight>(game.pawn(player)),
        Some(&[20, 0])
    );
}

#[test]
fn a_player_whose_input_stops_stands_still() {
    let mut game = Setup::plain().play();
    let (client, player) = joined(&mut game, lag(50));
    game.hold(client, EAST);
    game.seconds(1.0);
    game.cut(client);
    game.seconds(1.0);
    let stopped = position(game.world(), player);
    game.seconds(1.0);
    assert_eq!(position(game.world(), player), stopped);
}

#[derive(Clone, Default, Replicate)]
#[net(crate = muster_world)]
struct Widest([u32; 32]);

impl Input for Widest {}

#[derive(Clone, Default, Replicate)]
#[net(crate = muster_world)]
struct TooWide([u32; 32], bool);

impl Input for TooWide {}

#[test]
fn a_games_input_may_have_32_fields_besides_use() {
    let widest = Setup::plain().with(|setup| setup.kind = setup.kind.clone().input::<Widest>());
    let mut game = widest.play();
    joined(&mut game, lag(50));

    let beyond = Setup::plain().with(|setup| setup.kind = setup.kind.clone().input::<TooWide>());
    let error = beyond.try_open().err().unwrap().to_string();
    assert!(error.contains("has 33 fields; the limit is 32"), "{error}");
}
