//! Collections go only to whom they are for, as owners, teams and connections change.

use muster_world::*;

use super::*;

#[derive(Clone, Debug, Default, PartialEq, Replicate)]
#[net(crate = muster_world)]
struct Card {
    back: u8,
    #[net(owner)]
    face: u8,
}

#[derive(Clone, Debug, PartialEq, Replicate)]
#[net(crate = muster_world)]
struct Hand {
    #[net(max_len = 4)]
    cards: Vec<Card>,
    #[net(max_len = 8, team)]
    plan: String,
    #[net(owner)]
    bag: Bag,
}

impl Default for Hand {
    fn default() -> Self {
        Self {
            cards: Vec::new(),
            plan: "unknown".into(),
            bag: Bag::default(),
        }
    }
}

/// What the owner, a team-mate and an opponent see.
fn hands() -> [Hand; 3] {
    let cards = |face| vec![Card { back: 1, face }];
    let bag = Bag {
        changes: 1,
        slots: vec![stack(1, 2)],
        gold: 3,
    };
    [
        Hand {
            cards: cards(9),
            plan: "left".into(),
            bag,
        },
        Hand {
            cards: cards(0),
            plan: "left".into(),
            ..Hand::default()
        },
        Hand {
            cards: cards(0),
            ..Hand::default()
        },
    ]
}

#[test]
fn each_client_sees_its_share_as_the_owner_and_the_teams_change() {
    let mut game = with_chest::<Hand>(Setup::plain().teams()).play();
    let [ann, bob, cat] = ["Ann", "Bob", "Cat"].map(|name| game.enter(rough(name)));
    let [own, allied, public] = hands();
    let chest = spawn_chest(&mut game, own.clone());
    let expect = |game: &mut Harness, hands: [&Hand; 3]| {
        game.seconds(1.5);
        let seen = [ann, bob, cat].map(|(client, _)| held(game.view(client), chest).unwrap());
        assert_eq!(hands, seen);
    };
    expect(&mut game, [&public; 3]);
    game.act(|ctx| ctx.set_owner(chest, Some(ann.1)));
    expect(&mut game, [&own, &public, &allied]);
    game.act(|ctx| ctx.set_owner(chest, Some(bob.1)));
    expect(&mut game, [&public, &own, &public]);
    game.act(|ctx| ctx.set_team(cat.1, Team(1))).unwrap();
    expect(&mut game, [&public, &own, &allied]);
    game.act(|ctx| ctx.set_team(bob.1, Team(0))).unwrap();
    expect(&mut game, [&allied, &own, &public]);
}

/// Hides the chests whose gold is odd.
#[derive(Default)]
struct Burying;

impl Mode for Burying {
    fn hide_actors(&self, world: &World, _: PlayerIndex, hidden: &mut Vec<ActorId>) -> HookResult {
        let chests = world.actors_with::<Keeper<Bag>>();
        hidden.extend(chests.filter(|(_, bag)| bag.gold % 2 == 1).map(|it| it.0));
        Ok(())
    }
}

#[test]
fn a_hidden_actor_sends_nothing_and_comes_back_as_it_is_now() {
    let play = |hidden_changes: u16| {
        let mut game = with_chest::<Bag>(Setup::of::<Burying>()).play();
        let (client, _) = game.enter(rough("Ann"));
        let chest = spawn_chest(
            &mut game,
            Bag {
                slots: vec![stack(1, 1)],
                ..Bag::default()
            },
        );
        await_same::<Bag>(&mut game, client, chest);
        change(&mut game, chest, |bag: &mut Bag| bag.gold = 1);
        let before = game.client(client).stats().bytes_in;
        for tick in 0..60 {
            if tick < hidden_changes {
                change(&mut game, chest, |bag: &mut Bag| {
                    bag.slots.push(stack(tick, 1))
                });
            }
            game.ticks(1);
        }
        assert!(!game.view(client).exists(chest));
        let bytes = game.client(client).stats().bytes_in - before;
        change(&mut game, chest, |bag: &mut Bag| bag.gold = 2);
        game.until(|game| game.view(client).exists(chest));
        assert_eq!(
            held::<Bag>(game.view(client), chest),
            held(game.world(), chest)
        );
        bytes
    };
    assert_eq!(play(0), play(50));
}

#[test]
fn a_player_who_reconnects_gets_what_changed_meanwhile() {
    let setup = Setup::plain().with(|setup| setup.server.reconnect_grace = 60.0);
    let mut game = with_chest::<Bag>(setup).play();
    let mut visitor = rough("Ann");
    visitor.patience = Duration::from_secs(20);
    let (client, ann) = game.enter(visitor);
    let chest = spawn_chest(&mut game, Bag::default());
    for (item, is_cut) in [(1, false), (2, true), (3, false)] {
        if is_cut {
            game.cut(client);
        }
        change(&mut game, chest, |bag: &mut Bag| {
            bag.slots.push(stack(item, 1))
        });
        await_same::<Bag>(&mut game, client, chest);
    }
    assert_eq!(game.player(client), Some(ann));
}

#[test]
fn figures_and_a_controller_hold_collections_for_their_player() {
    let setup = Setup::plain().controller(Prefab::new("mind").with(Keeper::<Hand>::default()));
    let mut game = setup
        .with(|it| it.kind = it.kind.clone().player_figures::<Hand>())
        .play();
    let [(owner, ann), (other, _)] = ["Ann", "Bob"].map(|name| game.enter(rough(name)));
    let (controller, [own, _, public]) = (game.state_of(ann).controller.unwrap(), hands());
    game.act(|ctx| {
        ctx.player_figures_mut::<Hand>(ann)
            .unwrap()
            .clone_from(&own)
    });
    change(&mut game, controller, |hand: &mut Hand| {
        hand.clone_from(&own)
    });
    game.seconds(1.5);
    for (client, hand) in [(owner, own), (other, public)] {
        let world = game.view(client);
        assert_eq!(
            [world.player_figures(ann), held(world, controller)],
            [Some(&hand); 2]
        );
    }
}

#[test]
fn a_delayed_spectator_sees_collections_as_late_as_all_else() {
    let setup = Setup::plain().with(|setup| setup.server.broadcast_delay = 2.0);
    let mut game = with_chest::<Bag>(setup).play();
    let chest = spawn_chest(&mut game, Bag::default());
    let spectator = game.join(Application::new("Sam").spectating());
    await_same::<Bag>(&mut game, spectator, chest);
    change(&mut game, chest, |bag: &mut Bag| {
        bag.slots.push(stack(4, 4))
    });
    game.seconds(1.8);
    assert_eq!(held(game.view(spectator), chest), Some(&Bag::default()));
    game.seconds(0.5);
    assert_eq!(
        held::<Bag>(game.view(spectator), chest),
        held(game.world(), chest)
    );
}
