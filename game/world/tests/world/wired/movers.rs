//! Movers: their paths, their orders, what rides them and what stops them.

use muster_world::*;

use super::*;

/// Its deck is 4 m wide, and 0.2 m above its origin. It counts its events in variables.
fn platform(path: &[[f32; 3]], change: impl FnOnce(&mut Mover)) -> Prefab {
    let mut mover = Mover::new(path.iter().map(|&stop| Transform::at(stop.into())));
    change(&mut mover);
    let deck = block(Vec3::Y * 0.1, Vec3::new(2.0, 0.1, 2.0));
    let node = LogicNode::new()
        .wire(Wire::new("arrives", "add match.arrives 1"))
        .wire(Wire::new("returns", "add match.returns 1"));
    let prefab = Prefab::new("platform").with(mover).with(node);
    prefab.with_body(Body::new(BodyKind::Fixed, vec![deck]))
}

const CORNER: [[f32; 3]; 2] = [[4.0, 0.0, 0.0], [4.0, 3.0, 0.0]];

fn order(game: &mut Harness, give: impl FnOnce(&mut MoverState)) {
    let mover = only::<Mover>(game.world());
    game.act(|ctx| give(ctx.state_mut::<Mover>(mover).unwrap()));
}

#[test]
fn a_mover_goes_along_its_path_once_to_and_fro_or_round_and_round() {
    // The path takes 3.5 s, the way straight back 2.5 s, and it waits for 1 s.
    for (repeat, place, counts) in [
        (Repeat::Once, [4.0, 3.0], [1.0, 0.0]),
        (Repeat::Shuttle, [4.0, 1.0], [1.0, 1.0]),
        (Repeat::Loop, [3.2, 2.4], [2.0, 1.0]),
    ] {
        let mover = platform(&CORNER, |it| it.repeat = repeat);
        let mut game = Setup::plain().place(mover, at(20.0, 0.0)).play();
        game.seconds(if repeat == Repeat::Loop { 12.0 } else { 12.5 });
        let (now, expected) = (
            place_of::<Mover>(game.world()),
            Vec2::from(place).extend(0.0),
        );
        assert!(
            now.distance(expected + Vec3::X * 20.0) < 0.1,
            "{repeat:?} is at {now}"
        );
        assert_eq!(
            ["arrives", "returns"].map(|it| variable(&game, it)),
            counts,
            "{repeat:?}"
        );
    }
}

#[test]
fn a_mover_stops_goes_on_and_goes_to_a_stop_as_it_is_told() {
    for (repeat, is_gentle) in [
        (Repeat::Once, true),
        (Repeat::Shuttle, false),
        (Repeat::Loop, true),
    ] {
        let mover = platform(&CORNER, |it| {
            (it.repeat, it.is_gentle, it.starts_moving) = (repeat, is_gentle, false);
        });
        let mut game = Setup::plain().place(mover, at(20.0, 0.0)).play();
        let gone = |game: &Harness| place_of::<Mover>(game.world()) - Vec3::X * 20.0;
        game.seconds(1.5);
        assert_eq!(gone(&game), Vec3::ZERO);
        order(&mut game, MoverState::start);
        game.seconds(1.0);
        order(&mut game, MoverState::stop);
        game.seconds(0.5);
        let halted = gone(&game);
        game.seconds(1.0);
        assert!(
            halted.x > 0.5 && gone(&game) == halted,
            "{repeat:?}: {halted}"
        );
        for (stop, place) in [(2, CORNER[1]), (1, CORNER[0]), (0, [0.0; 3])] {
            order(&mut game, |mover| mover.move_to(stop));
            game.seconds(7.0);
            assert!(
                gone(&game).distance(place.into()) < 0.001,
                "{repeat:?}: {}",
                gone(&game)
            );
        }
        assert_eq!(
            ["arrives", "returns"].map(|it| variable(&game, it)),
            [2.0, 1.0]
        );
    }
}

#[test]
fn a_zone_and_a_door_ride_a_mover_that_turns_on_every_machine() {
    let mut cart = Mover::new([at(10.0, 0.0).facing(std::f32::consts::FRAC_PI_2)]);
    (cart.turns, cart.speed) = (true, 5.0);
    let area = Area::Cylinder {
        radius: 2.0,
        height: 2.0,
    };
    let zone = Objective::new(ObjectiveKind::Zone, "Cart", "hill", area);
    let mut door = Door::new(Transform::at(Vec3::Y * 3.0));
    door.starts_open = true;
    let setup = Setup::plain().rules(|it| it.zones.tag = "hill".into());
    let setup = setup.with(|setup| {
        let scene = &mut setup.scene;
        let cart = scene.place(Prefab::new("cart").with(cart), at(20.0, 0.0));
        for rider in [
            Prefab::new("zone").with(zone),
            Prefab::new("door").with(door).with_body(leaf()),
        ] {
            let rider = scene.place(rider, at(20.0, 3.0));
            scene.attach(rider, cart);
        }
    });
    let mut game = setup.play();
    let (client, _) = game.enter(NewClient::named("Ann").over(lag(150)));
    game.seconds(3.0);
    for world in [game.world(), game.view(client)] {
        let zone = world.objectives().next().unwrap().actor;
        let places = [
            world.transform(zone).unwrap().position,
            place_of::<Door>(world),
        ];
        assert!(places[0].distance(Vec3::X * 33.0) < 0.01, "{places:?}");
        assert!(
            places[1].distance(Vec3::new(33.0, 3.0, 0.0)) < 0.01,
            "{places:?}"
        );
    }
}

#[test]
fn a_mover_waits_for_a_pawn_that_is_under_it_until_that_walks_out_or_else_crushes_it() {
    for crushes in [false, true] {
        let press = platform(&[[0.0, -4.0, 0.0]], |it| it.crushes = crushes);
        let above = Transform::at(Vec3::Y * 4.0);
        let mut game = Setup::plain()
            .starts([Start::new("under", at(0.0, 0.0))])
            .place(press, above)
            .play();
        let (client, player) = game.enter("Ann");
        game.until(|game| game.world().pawn_of(player).is_some());
        let pawn = game.pawn(player);
        game.seconds(2.5);
        assert_eq!(game.world().exists(pawn), !crushes);
        if !crushes {
            let (feet, deck) = (
                position(game.world(), player),
                place_of::<Mover>(game.world()),
            );
            assert!(feet.length() < 0.1 && deck.y > 1.6, "{feet} under {deck}");
            game.hold(client, EAST);
            game.seconds(3.0);
        }
        assert_eq!(place_of::<Mover>(game.world()).y, 0.0);
        assert_eq!(variable(&game, "arrives"), 1.0);
    }
}

#[test]
fn a_rider_at_150_ms_and_5_percent_loss_is_not_corrected_as_a_mover_starts_stops_and_turns() {
    let (mut corrections, mut orders) = (0, 0);
    for seed in 0..3 {
        let mover = platform(&[], |mover| {
            let stops = [(6.0, 0.0, 0.0), (6.0, 3.0, 1.0), (0.0, 5.0, 2.0)];
            mover.path =
                Vec::from(stops.map(|(x, y, yaw)| Transform::at(Vec3::new(x, y, 0.0)).facing(yaw)));
            (mover.repeat, mover.turns, mover.speed, mover.wait) =
                (Repeat::Shuttle, true, 3.0, 0.3);
        });
        let mut game = Setup::plain()
            .place(mover, at(20.123, 0.456))
            .seed(seed)
            .play();
        let (client, player) = game.enter(NewClient::named("Ann").over(poor_link()));
        game.put(
            player,
            Transform::at(place_of::<Mover>(game.world()) + Vec3::Y * 0.3),
        );
        game.seconds(2.0);
        let before = game.client(client).stats().corrections;
        for tick in 0..1800_u16 {
            match tick % 150 {
                100 => order(&mut game, MoverState::stop),
                110 if tick % 600 == 110 => order(&mut game, |mover| mover.move_to(0)),
                140 => order(&mut game, MoverState::start),
                _ => {}
            }
            orders += u32::from([100, 140].contains(&(tick % 150)) || tick % 600 == 110);
            // She fidgets about the middle of the deck.
            let view = game.view(client);
            let home = place_of::<Mover>(view) - position(view, player);
            let walk =
                Vec2::from_angle(f32::from(tick) / 15.0) * 0.2 + Vec2::new(home.x, home.z) * 0.3;
            game.hold(client, Controls { walk, ..EAST });
            game.ticks(1);
        }
        let footing = position(game.world(), player) - place_of::<Mover>(game.world());
        assert!(
            footing.length() < 2.0 && footing.y > 0.1,
            "she is at {footing}"
        );
        corrections += game.client(client).stats().corrections - before;
    }
    println!("mover: {corrections} corrections in 90 s and {orders} orders");
    assert_eq!(corrections, 0);
}
