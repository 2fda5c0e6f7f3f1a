//! Actors that ride others, on every screen and in lag compensation; and switching collision.

use muster_world::*;

use crate::{
    cart::{SEAT, cart, drive, ride},
    fixture::{Controls, EAST, Setup, at, block, lag, walker},
    moves::{Moves, position},
};

fn bad_link() -> Conditions {
    lag(150).with_loss(0.05)
}

fn off_seat(world: &World, rider: ActorId, cart: ActorId) -> f32 {
    let (cart, rider) = (
        world.transform(cart).unwrap(),
        world.transform(rider).unwrap(),
    );
    rider
        .position
        .distance(cart.position + cart.rotation * SEAT)
}

fn stone() -> Prefab {
    let shape = vec![block(Vec3::ZERO, Vec3::splat(0.5))];
    Prefab::new("stone").with_body(Body::new(BodyKind::Dynamic, shape))
}

#[test]
fn a_passenger_is_in_the_seat_on_every_screen_and_is_never_corrected() {
    let mut game = Setup::plain().with_carts().seats(4, 1).play();
    let [(driver, ann), (passenger, bob), (bystander, _)] =
        ["Ann", "Bob", "Cat"].map(|name| game.enter(NewClient::named(name).over(bad_link())));
    let (cart, _) = drive(&mut game, ann);
    let rider = ride(&mut game, bob, cart);
    game.hold(driver, EAST);
    game.hold(
        passenger,
        Controls {
            yaw: 2.0,
            jump: true,
            ..EAST
        },
    );
    let watching = NewClient::from(Application::new("Dan").spectating());
    let (latecomer, _) = game.enter(watching.over(bad_link()));
    game.seconds(1.0);
    let mispredicted = game.client(passenger).last_misprediction().cloned();
    for _ in 0..500 {
        // Frames that fall between ticks.
        game.frame(std::time::Duration::from_millis(7)).unwrap();
        let screens = [driver, passenger, bystander, latecomer].map(|it| game.view(it));
        for world in screens.into_iter().chain([game.world()]) {
            assert!(off_seat(world, rider, cart) < 0.001);
            assert!((world.transform(rider).unwrap().yaw() - 2.0).abs() < 0.002);
        }
        let apart = position(screens[0], ann).distance(position(screens[2], ann));
        assert!(apart > 2.0, "the screens show different moments");
    }
    assert_eq!(
        game.client(passenger).last_misprediction(),
        mispredicted.as_ref()
    );
}

/// An eye a metre and a half up, which looks east.
#[derive(Clone)]
struct Head;

impl Actor for Head {
    type State = ();

    fn eye(&self, _: &(), at: &Transform) -> Option<Eye> {
        Some(Eye {
            position: at.position + Vec3::Y * 1.5,
            direction: Vec3::X,
        })
    }
}

#[test]
fn shots_at_a_passenger_and_by_one_go_as_their_shooter_saw() {
    let mut game = Setup::plain().with_carts().pawn(walker().with(Head)).play();
    let [(driver, ann), (passenger, bob), (bystander, cat)] =
        ["Ann", "Bob", "Cat"].map(|name| game.enter(NewClient::named(name).over(lag(150))));
    let (cart, _) = drive(&mut game, ann);
    let rider = ride(&mut game, bob, cart);
    game.hold(driver, EAST);
    game.seconds(2.0);
    for (client, player) in [(passenger, bob), (bystander, cat)] {
        let seen = game.view(client).eye(rider).unwrap().position;
        let fired = game.client(client).input_now().unwrap().tick.plus(1);
        game.until(|game| game.world().now().tick == fired);
        game.act(|ctx| {
            let ray = Ray::new(seen + Vec3::Y * 5.0, Vec3::NEG_Y, 5.0);
            assert_eq!(ctx.cast_ray(ray), None);
            assert_eq!(
                ctx.cast_ray_as_seen_by(player, ray).unwrap().actor,
                Some(rider)
            );
            let off = ctx
                .eye_as_seen_by(player, rider)
                .unwrap()
                .position
                .distance(seen);
            assert!(off < 0.02, "{off} m");
        });
    }
    game.act(|ctx| assert_eq!(ctx.eye_as_seen_by(ann, rider), ctx.eye(rider)));
}

#[test]
fn a_chain_follows_at_once_and_cannot_close_or_grow_without_end() {
    let mut game = Setup::plain().with_carts().play();
    let chain = [(); Attachment::MAX_DEPTH + 2].map(|()| cart(&mut game));
    let behind = |parent| Attachment::to(parent).at(at(0.0, -5.0));
    game.act(|ctx| {
        let [first, .., last, spare] = chain;
        for pair in chain[..=Attachment::MAX_DEPTH].windows(2).rev() {
            ctx.attach(pair[1], behind(pair[0])).unwrap();
        }
        assert_eq!(ctx.attach(spare, behind(last)), Err(AttachError::TooDeep));
        assert_eq!(ctx.attach(first, behind(spare)), Err(AttachError::TooDeep));
        assert_eq!(ctx.attach(first, behind(last)), Err(AttachError::Cycle));
        assert_eq!(ctx.attach(spare, behind(spare)), Err(AttachError::Cycle));
        let nowhere = behind(first).at(Transform::at(Vec3::NAN));
        assert_eq!(ctx.attach(spare, nowhere), Err(AttachError::BadOffset));

        ctx.teleport(first, at(100.0, 0.0).facing(std::f32::consts::FRAC_PI_2));
        let end = ctx.transform(last).unwrap().position;
        assert!(end.distance(Vec3::X * 60.0) < 0.01);
        ctx.teleport(last, at(0.0, 0.0));
        assert_eq!(ctx.attachment(last), None);
        ctx.destroy(first);
        assert_eq!(ctx.attach(spare, behind(first)), Err(AttachError::Gone));
    });
    assert_eq!(game.world().attachment(chain[1]), None);
    assert_eq!(game.world().attachment(chain[2]), Some(behind(chain[1])));
}

#[test]
fn a_dynamic_body_is_held_while_attached_and_flies_on_when_let_go() {
    let mut game = Setup::plain().with_carts().prefab(stone()).play();
    let (client, ann) = game.enter("Ann");
    let (cart, _) = drive(&mut game, ann);
    let stone = game.act(|ctx| ctx.spawn("stone", at(0.0, -9.0))).unwrap();
    let seat = Attachment::to(cart).at(Transform::at(SEAT));
    game.act(|ctx| ctx.attach(stone, seat)).unwrap();
    game.hold(client, EAST);
    game.seconds(1.0);
    assert!(off_seat(game.world(), stone, cart) < 0.001);
    game.act(|ctx| ctx.detach_from_parent(stone));
    game.act(|ctx| ctx.teleport(cart, at(-100.0, 0.0)));
    game.ticks(2);
    assert!(game.act(|ctx| ctx.velocity(stone)).unwrap().length() > 15.0);
}

#[test]
fn collision_is_switched_on_the_server_and_in_prediction_alike() {
    let mut game = Setup::plain().prefab(stone()).play();
    let (client, ann) = game.enter(NewClient::named("Ann").over(lag(150)));
    let [bob] = game.seat();
    let wall = game.pawn(bob);
    game.put(bob, at(2.0, -20.0));
    for (collision, blocks, is_hit) in [
        (Collision::QueryOnly, false, true),
        (Collision::Off, false, false),
        (Collision::Solid, true, true),
    ] {
        game.hold(client, Controls::default());
        game.act(|ctx| ctx.set_collision(wall, collision));
        game.seconds(0.5);
        game.put(ann, at(0.0, -20.0));
        game.seconds(0.5);
        let corrections = game.client(client).stats().corrections;
        game.hold(client, EAST);
        game.seconds(1.0);
        for world in [game.world(), game.view(client)] {
            assert_eq!(position(world, ann).x < 2.0, blocks, "{collision:?}");
            let from_above = Ray::new(position(world, bob) + Vec3::Y * 3.0, Vec3::NEG_Y, 2.0);
            assert_eq!(world.cast_ray(from_above).is_some(), is_hit);
            assert_eq!(
                world
                    .actors_within(position(world, bob), 0.1)
                    .contains(&wall),
                is_hit
            );
        }
        assert_eq!(game.client(client).stats().corrections, corrections);
    }

    let high = Transform::at(Vec3::new(30.0, 9.0, 0.0));
    let stone = game.act(|ctx| ctx.spawn("stone", high)).unwrap();
    for (collision, height) in [(Collision::Off, 9.0), (Collision::Solid, 0.5)] {
        game.act(|ctx| ctx.set_collision(stone, collision));
        game.seconds(2.0);
        assert!((game.world().transform(stone).unwrap().position.y - height).abs() < 0.05);
    }
}

/// Hides the first player's pawn from everyone.
#[derive(Default)]
struct Stealth;

impl Mode for Stealth {
    fn hide_actors(&self, world: &World, _: PlayerIndex, hidden: &mut Vec<ActorId>) -> HookResult {
        hidden.extend(world.pawn_of(PlayerIndex(0)));
        Ok(())
    }
}

#[test]
fn a_hidden_vehicle_hides_its_riders_and_is_shown_to_them() {
    let mut game = Setup::of::<Stealth>().with_carts().play();
    let [(_, ann), (passenger, bob), (bystander, _)] =
        ["Ann", "Bob", "Cat"].map(|it| game.enter(it));
    let (cart, walker) = drive(&mut game, ann);
    let rider = ride(&mut game, bob, cart);
    game.seconds(0.5);
    for actor in [cart, walker, rider] {
        assert!(game.view(passenger).exists(actor) && !game.view(bystander).exists(actor));
    }
}

#[test]
fn room_is_found_beside_what_is_in_the_way_and_not_inside_a_wall() {
    let wall = block(Vec3::new(-50.0, 5.0, 0.0), Vec3::splat(5.0));
    let mut game = Setup::plain().with(|setup| setup.scene.solid(wall)).play();
    let [ann, bob] = game.seat();
    let (pawn, taken) = (game.pawn(ann), position(game.world(), bob));
    game.act(|ctx| {
        assert_eq!(ctx.room_for(pawn, at(20.0, 0.0)), Some(at(20.0, 0.0)));
        assert_eq!(ctx.room_for(pawn, at(-50.0, 0.0)), None);
        let beside = ctx.room_for(pawn, Transform::at(taken)).unwrap();
        assert!((0.5..1.5).contains(&beside.position.distance(taken)));
    });
}

#[test]
fn a_replay_has_who_drove_and_rode_from_wherever_it_is_sought() {
    let mut game = Setup::plain()
        .with_carts()
        .with(|setup| setup.server.record = true)
        .play();
    let [(driver, ann), (_, bob)] = ["Ann", "Bob"].map(|name| game.enter(name));
    let afoot = game.world().now().tick;
    game.ticks(1);
    let (cart, walker) = drive(&mut game, ann);
    let rider = ride(&mut game, bob, cart);
    game.hold(driver, EAST);
    game.seconds(2.0);
    let (last, place) = (game.world().now().tick, position(game.world(), bob));
    game.seconds(0.1);
    let [replay] = game.replays().try_into().unwrap();
    let mut playback = game.playback(replay).unwrap();
    playback.seek(Tick(last.0 - 1));
    let world = playback.world();
    assert_eq!(
        (world.pawn_of(ann), world.parked_pawn_of(ann)),
        (Some(cart), Some(walker))
    );
    assert!(position(world, bob).distance(place) < 0.01 && off_seat(world, rider, cart) < 0.001);
    playback.seek(afoot);
    let world = playback.world();
    assert_eq!(
        (world.attachment(rider), world.parked_pawn_of(ann)),
        (None, None)
    );
    assert_eq!(world.collision(rider), Some(Collision::Solid));
}
