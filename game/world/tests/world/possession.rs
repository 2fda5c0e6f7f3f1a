//! A player takes over another pawn and comes back, and either of the two is lost meanwhile.

use muster_world::*;

use crate::{
    cart::{cart, drive},
    fixture::{Controls, EAST, Setup, at, lag},
    moves::{Moves, position, ticks_of},
};

/// Counts the pawns that its players lose.
#[derive(Default)]
struct Losses;

impl Mode for Losses {
    fn pawn_died(&mut self, ctx: &mut Authority, _: &PawnDeath) -> HookResult {
        *ctx.game_figures_mut::<u8>().ok_or("no figures")? += 1;
        Ok(())
    }
}

fn setup() -> Setup {
    Setup::of::<Losses>()
        .with_carts()
        .with(|setup| setup.kind = setup.kind.clone().game_figures::<u8>())
}

fn losses(game: &Harness) -> u8 {
    *game.world().game_figures().unwrap()
}

#[track_caller]
fn assert_abandoned(game: &Harness, cart: ActorId) {
    let world = game.world();
    assert!(world.exists(cart) && world.owner(cart).is_none());
    assert_eq!(world.attached_to(cart).count(), 0);
}

#[test]
fn input_goes_to_the_possessed_pawn_and_the_parked_one_only_looks() {
    let mut game = setup().play();
    let (client, ann) = game.enter(NewClient::named("Ann").over(lag(150)));
    let (cart, walker) = (cart(&mut game), game.pawn(ann));
    game.seconds(0.5);
    let parked_at = position(game.world(), ann);
    game.act(|ctx| ctx.possess(ann, cart)).unwrap();
    game.hold(client, Controls { yaw: 1.0, ..EAST });
    game.seconds(1.0);
    for world in [game.world(), game.view(client)] {
        assert_eq!(world.pawn_of(ann), Some(cart));
        assert_eq!(world.parked_pawn_of(ann), Some(walker));
        assert!(position(world, ann).distance(at(50.0, 0.0).position) > 10.0);
        let parked = world.transform(walker).unwrap();
        assert!(parked.position.distance(parked_at) < 0.01 && (parked.yaw() - 1.0).abs() < 0.01);
    }
    let corrections = game.client(client).stats().corrections;
    game.seconds(2.0);
    assert_eq!(game.client(client).stats().corrections, corrections);

    game.act(|ctx| ctx.unpossess(ann));
    let left_at = game.world().transform(cart);
    game.seconds(1.0);
    assert_abandoned(&game, cart);
    assert_eq!(game.world().transform(cart), left_at);
    assert_eq!(
        (game.pawn(ann), game.world().parked_pawn_of(ann)),
        (walker, None)
    );
    assert!(position(game.view(client), ann).x > parked_at.x + 3.0);
    assert_eq!((losses(&game), game.spawns().len()), (0, 1));
}

#[test]
fn one_press_of_use_gets_in_and_does_not_get_out_again() {
    let mut game = setup().play();
    let (client, ann) = game.enter("Ann");
    let (cart, walker) = (cart(&mut game), game.pawn(ann));
    for pawn in [cart, walker] {
        game.client_mut(client).set_use(LocalSlot::FIRST, true);
        game.until(|game| game.pawn(ann) == pawn);
        for _ in 0..20 {
            game.ticks(1);
            assert_eq!(game.pawn(ann), pawn);
        }
        game.client_mut(client).set_use(LocalSlot::FIRST, false);
        game.ticks(10);
    }
}

#[test]
fn a_driver_who_is_shot_dies_once_and_leaves_the_vehicle() {
    let mut game = setup()
        .teams()
        .rules(|rules| rules.friendly_fire = false)
        .play();
    let [ann, bob, cat] = game.seat();
    let (cart, walker) = drive(&mut game, ann);
    let shoot = |game: &mut Harness, by| {
        let by = game.state_of(by).combatant();
        game.act(|ctx| ctx.damage(Damage::new(walker, 100.0, "rifle").by(by)));
    };
    shoot(&mut game, cat);
    assert!(
        game.world().exists(walker),
        "a teammate's shot is friendly fire"
    );
    shoot(&mut game, bob);
    assert_abandoned(&game, cart);
    assert!(!game.world().exists(walker) && game.state_of(ann).respawn.is_set());
    assert_eq!((game.state_of(bob).tally.kills, losses(&game)), (1, 1));
    game.until(|game| game.world().pawn_of(ann).is_some());
}

#[test]
fn a_vehicle_that_is_destroyed_gives_its_driver_back_and_one_that_falls_takes_them_along() {
    let mut game = setup().play();
    let [ann] = game.seat();
    let (cart, walker) = drive(&mut game, ann);
    game.act(|ctx| ctx.destroy(cart));
    assert_eq!((game.pawn(ann), losses(&game)), (walker, 0));
    assert_eq!(game.world().attachment(walker), None);
    assert_eq!(game.world().collision(walker), Some(Collision::Solid));

    drive(&mut game, ann);
    game.put(ann, Transform::at(Vec3::NEG_Y * 2000.0));
    game.ticks(2);
    assert_eq!(
        ticks_of!(game.server_events(), EventKind::Elimination(_)).len(),
        1
    );
    assert_eq!((game.world().exists(walker), losses(&game)), (false, 1));

    game.restart(ann);
    let (cart, walker) = drive(&mut game, ann);
    game.act(|ctx| ctx.kill(cart, Death::new("mine")));
    assert!(!game.world().exists(cart) && !game.world().exists(walker));
    assert_eq!((game.state_of(ann).tally.deaths, losses(&game)), (2, 2));
}

#[test]
fn a_vehicle_stays_however_its_driver_is_taken_out_of_it() {
    type Way = fn(&mut Harness, ClientId, PlayerIndex);
    let ways: [Way; 6] = [
        |game, client, _| game.client_mut(client).leave(),
        |game, client, _| game.cut(client),
        |game, _, ann| game.restart(ann),
        |game, _, ann| game.act(|ctx| ctx.set_team(ann, Team(1))).unwrap(),
        |game, _, ann| game.act(|ctx| ctx.set_role(ann, Role::Spectator)).unwrap(),
        |game, _, _| game.act(|ctx| ctx.end_round(None)),
    ];
    for (way, has_parked) in ways.into_iter().flat_map(|way| [(way, true), (way, false)]) {
        let mut game = setup()
            .teams()
            .seats(4, 4)
            .rules(|rules| rules.flow.rounds = 3)
            .play();
        let (client, ann) = game.enter("Ann");
        let (cart, walker) = drive(&mut game, ann);
        if !has_parked {
            game.act(|ctx| ctx.destroy(walker));
            assert_eq!((game.pawn(ann), losses(&game)), (cart, 0));
        }
        way(&mut game, client, ann);
        game.until(|game| game.world().owner(cart).is_none());
        assert_abandoned(&game, cart);
        assert!(!game.world().exists(walker));
        assert_eq!(losses(&game), u8::from(has_parked));
        if game
            .world()
            .player(ann)
            .is_some_and(|it| it.role == Role::Player)
        {
            game.until(|game| game.world().pawn_of(ann).is_some());
            let pawn = game.pawn(ann);
            game.seconds(6.0);
            assert_eq!(game.pawn(ann), pawn, "they are restarted once");
        }
    }
}

#[test]
fn what_a_player_owns_goes_with_them_unless_it_outlives_them() {
    let mut game = setup().play();
    let [ann] = game.seat();
    let [kept, lost, driven] = [(); 3].map(|()| {
        game.act(|ctx| ctx.spawn_for(ann, "cart", at(50.0, 0.0)))
            .unwrap()
    });
    game.act(|ctx| {
        ctx.set_outlives_owner(kept, true);
        ctx.possess(ann, driven).unwrap();
        ctx.kick(ann, "");
    });
    assert_abandoned(&game, kept);
    assert!(!game.world().exists(lost) && !game.world().exists(driven));
    assert!(game.world().player(ann).is_none());
}

#[test]
fn a_player_goes_from_one_vehicle_to_the_next_and_takes_nobodys_pawn() {
    let mut game = setup().play();
    let [ann, bob] = game.seat();
    let (first, walker) = drive(&mut game, ann);
    let (second, controller) = (cart(&mut game), game.state_of(bob).controller.unwrap());
    game.act(|ctx| {
        assert_eq!(ctx.possess(bob, first), Err(PossessError::Taken(ann)));
        assert_eq!(ctx.possess(bob, walker), Err(PossessError::Taken(ann)));
        assert_eq!(ctx.possess(bob, controller), Err(PossessError::NotAPawn));
        let nobody = PlayerIndex(9);
        assert_eq!(
            ctx.possess(nobody, second),
            Err(PossessError::NoSuchPlayer(nobody))
        );
        ctx.possess(ann, second).unwrap();
        assert!(ctx.owner(first).is_none() && ctx.parked_pawn_of(ann) == Some(walker));
        ctx.possess(ann, walker).unwrap();
        assert!(ctx.owner(second).is_none() && ctx.parked_pawn_of(ann).is_none());
        ctx.destroy(first);
        assert_eq!(ctx.possess(ann, first), Err(PossessError::Gone));
        ctx.unpossess(ann);
        assert!(ctx.exists(walker) && ctx.player(ann).unwrap().respawn.is_set());
        ctx.possess(ann, second).unwrap();
    });
    game.seconds(10.0);
    assert_eq!(game.pawn(ann), second, "possession calls the respawn off");
}

#[test]
fn whatever_is_done_in_one_hook_nobody_is_left_with_a_stray_pawn() {
    for seed in 0..12 {
        let endless = setup()
            .teams()
            .rules(|rules| (rules.score_goal, rules.respawn_seconds) = (0, 0.1));
        let mut game = endless.seed(seed).play();
        game.enter("Ann");
        for _ in 0..150 {
            if game.world().players().len() < 4 {
                game.seat::<1>();
                cart(&mut game);
            }
            game.act(|ctx| (0..4).for_each(|_| meddle(ctx)));
            game.ticks(1);
            let world = game.world();
            for player in world.players() {
                let is_theirs =
                    |&it: &ActorId| world.owner(it).is_some_and(|it| it.index == player.index);
                let mut pawns = Vec::from_iter(
                    player
                        .pawn
                        .into_iter()
                        .chain(world.parked_pawn_of(player.index)),
                );
                assert!(
                    player.pawn.is_some() || pawns.is_empty() && player.respawn.is_set(),
                    "seed {seed}"
                );
                pawns.extend(player.controller);
                pawns.sort();
                assert_eq!(
                    Vec::from_iter(world.actors().filter(is_theirs)),
                    pawns,
                    "seed {seed}"
                );
            }
            for rider in world.actors() {
                assert!(
                    world
                        .attachment(rider)
                        .is_none_or(|it| world.exists(it.parent))
                );
            }
        }
    }
}

fn meddle(ctx: &mut Authority) {
    let bodies = ctx.actors_within(Vec3::ZERO, 1000.0);
    let players: Vec<_> = ctx.players().iter().map(|it| it.index).collect();
    let mut pick = |count: usize| ctx.random().between(0.0..count as f32) as usize % count.max(1);
    let [one, other] = [(); 2].map(|()| bodies.get(pick(bodies.len())).copied());
    let (player, deed) = (players[pick(players.len())], pick(14));
    let Some((one, other)) = one.zip(other) else {
        return;
    };
    match deed {
        0..=4 => _ = ctx.possess(player, one),
        5 | 6 => _ = ctx.attach(one, Attachment::to(other)),
        7 => ctx.unpossess(player),
        8 => ctx.kill(one, Death::new("test")),
        9 => ctx.destroy(one),
        10 => ctx.restart(player),
        11 => _ = ctx.set_team(player, Team(0)),
        12 => ctx.set_owner(one, None),
        _ if player != PlayerIndex(0) => ctx.kick(player, ""),
        _ => {}
    }
}
