//! The classes that players choose.

use super::*;
use crate::lobby::{LobbyMoves, open_lobby};

const CLASSES: &str = "name = 'Classes'
[rules]
teams = 2
classes = [
    { name = 'Sniper', limit = 1 },
    { name = 'Soldier' },
    { name = 'Heavy Gunner' },
    { name = 'Spy', team = 'Blue' },
]
traits = [{ class = 'sniper', speed = 2 }]
";

fn class(state: &GameState, player: PlayerIndex) -> &str {
    state.class_of(player).map_or("", |class| &class.name)
}

/// Gives the reason, if it is declined.
fn ask(game: &mut Harness, client: ClientId, name: &str) -> Option<Declined> {
    let seen = game.client_events(client).len();
    game.client_mut(client)
        .ask_for_class(LocalSlot::FIRST, name);
    game.ticks(15);
    let mut events = game.client_events(client)[seen..].iter();
    events.find_map(|event| match event.kind {
        EventKind::Declined { reason, .. } => Some(reason),
        _ => None,
    })
}

#[test]
fn a_choice_during_play_holds_from_the_next_spawn() {
    let mut game = setup(CLASSES, &[]).play();
    let (client, ann) = game.enter("Ann");
    assert_eq!(ask(&mut game, client, "SNIPER"), None);
    let seen = game.shown(client);
    assert_eq!(class(seen, ann), "Soldier");
    assert_eq!(seen.next_class_of(ann).unwrap().name, "Sniper");
    assert_eq!(game.world().traits(ann).speed, 1.0);
    game.restart(ann);
    assert_eq!(class(state(&game), ann), "Sniper");
    assert_eq!(game.world().traits(ann).speed, 2.0);
}

#[test]
fn the_server_declines_a_class_that_is_unknown_another_teams_or_full() {
    let mut game = setup(CLASSES, &[]).play();
    let [(red, _), (blue, bob), (red_too, _)] = ["Ann", "Bob", "Cat"].map(|it| game.enter(it));
    for name in ["", "Wizard", "Spy", &"x".repeat(100_000)] {
        assert_eq!(ask(&mut game, red, name), Some(Declined::ClassClosed));
    }
    assert_eq!(ask(&mut game, red, "Sniper"), None);
    assert_eq!(ask(&mut game, red_too, "Sniper"), Some(Declined::ClassFull));
    // The limit is each team's, and changing teams is no way round it.
    assert_eq!(ask(&mut game, blue, "Sniper"), None);
    game.act(|ctx| ctx.set_team(bob, Team::RED)).unwrap();
    game.ticks(1);
    assert_eq!(class(state(&game), bob), "Soldier");
}

#[test]
fn bots_spread_over_the_classes_give_way_and_keep_theirs_from_the_lobby() {
    let mut game = open_lobby(Setup::plain(), |plan| {
        plan.game_types[0].rules.rules = rules_of(CLASSES, &["teams=0", "classes.3.team=''"]);
    });
    (0..4).for_each(|_| game.server_mut().add_bot(None).unwrap());
    let (client, ann) = game.come("Ann");
    game.ticks(10);
    let of_bots = |game: &Harness| {
        let bots = state(game).players().iter().filter(|it| it.is_bot);
        Vec::from_iter(bots.map(|bot| class(state(game), bot.index).to_owned()))
    };
    assert_eq!(
        of_bots(&game).iter().filter(|it| *it == "Sniper").count(),
        1
    );
    assert_eq!(ask(&mut game, client, "Sniper"), None);
    assert_eq!(class(game.shown(client), ann), "Sniper");
    let before = of_bots(&game);
    assert!(
        before.iter().all(|it| !it.is_empty() && it != "Sniper"),
        "{before:?}"
    );
    game.play();
    assert_eq!(
        (class(state(&game), ann), of_bots(&game)),
        ("Sniper", before)
    );
}

#[test]
fn a_class_that_is_set_lasts_for_the_round() {
    let mut game = setup(CLASSES, &["flow.rounds=3"]).play();
    let (client, ann) = game.enter("Ann");
    ask(&mut game, client, "Sniper");
    assert!(game.act(|ctx| ctx.set_class(ann, "Spy")).is_err());
    game.act(|ctx| ctx.set_class(ann, "Heavy Gunner")).unwrap();
    game.restart(ann);
    assert_eq!(class(state(&game), ann), "Heavy Gunner");
    game.act(|ctx| ctx.end_round(None));
    await_round(&mut game, 2);
    assert_eq!(class(state(&game), ann), "Sniper");
}
