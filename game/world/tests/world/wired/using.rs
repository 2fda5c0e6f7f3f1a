//! Use: presses, holds and the prompt. And triggers.

use muster_world::*;

use super::*;

fn counting(x: f32, z: f32, change: impl FnOnce(&mut Button)) -> Placed {
    button(x, z, Wire::new("uses", "add match.uses 1"), change)
}

#[test]
fn a_press_over_a_poor_link_opens_the_door_once_however_long_it_lasts() {
    let things = [
        door(|it| it.close_after = 0.0),
        button(-7.0, 0.0, on_use("toggle"), |_| {}),
    ];
    let mut game = rooms(&[0.0], things).play();
    let (client, player) = game.enter(NewClient::named("Ann").over(poor_link()));
    game.seconds(1.0);
    let prompt = game.view(client).use_prompt(player).unwrap();
    assert_eq!((prompt.label.as_str(), prompt.hold), ("use-button", 0.0));
    for expected in [3.0, 0.0] {
        hold_use(&mut game, client, true);
        game.seconds(3.0);
        assert_eq!(
            [height(game.world()), height(game.view(client))],
            [expected; 2]
        );
        hold_use(&mut game, client, false);
        game.seconds(0.2);
    }
}

#[test]
fn a_hold_shows_how_far_it_has_got_and_starts_again_if_it_is_let_go() {
    let mut game = rooms(&[], [counting(-7.0, 0.0, |it| it.hold = 2.0)]).play();
    let (client, player) = game.enter("Ann");
    game.seconds(0.5);
    for seconds in [1.6, 1.1] {
        hold_use(&mut game, client, false);
        game.seconds(0.2);
        assert_eq!(game.view(client).holds().count(), 0);
        hold_use(&mut game, client, true);
        game.seconds(seconds);
    }
    let progress = game.view(client).use_prompt(player).unwrap().progress;
    assert!((progress - 0.5).abs() < 0.08, "{progress}");
    assert_eq!(variable(&game, "uses"), 0.0);
    game.seconds(1.1);
    assert_eq!(variable(&game, "uses"), 1.0);
}

#[test]
fn a_button_is_not_offered_from_afar_through_a_wall_locked_or_to_the_other_side() {
    for (case, (button, is_offered)) in [
        (counting(-0.3, 0.0, |_| {}), true),
        (counting(-0.3, 3.0, |_| {}), false),
        (counting(0.35, 0.0, |_| {}), false),
        (counting(-0.3, 0.0, |it| it.starts_locked = true), false),
        (counting(-0.3, 0.0, |it| it.side = Some(Team(1))), false),
    ]
    .into_iter()
    .enumerate()
    {
        let mut game = rooms(&[], [button]).teams().play();
        let player = stand(&mut game, Vec3::NEG_X);
        assert_eq!(
            game.world().use_prompt(player).is_some(),
            is_offered,
            "case {case}"
        );
    }
}

#[test]
fn a_trigger_tells_once_of_each_who_enters_and_of_each_who_leaves_dies_or_finds_it_disabled() {
    let node = LogicNode::new()
        .wire(Wire::new("enters", "add match.in 1").only_if("inside node"))
        .wire(Wire::new("leaves", "add match.out 1"));
    let mut game = rooms(&[], [trigger(5.0, 0.0, node)]).play();
    let trigger = only::<Trigger>(game.world());
    let counts = |game: &mut Harness| {
        game.ticks(5);
        ["in", "out"].map(|name| variable(game, name))
    };
    let [ann, bob] = [4.5, 5.5].map(|x| stand(&mut game, Vec3::X * x));
    assert_eq!(counts(&mut game), [2.0, 0.0]);
    game.slay(ann, bob);
    assert_eq!(counts(&mut game), [2.0, 1.0]);
    game.act(|ctx| ctx.set_enabled(trigger, false));
    assert_eq!(counts(&mut game), [2.0, 2.0]);
    game.act(|ctx| ctx.set_enabled(trigger, true));
    assert_eq!(counts(&mut game), [3.0, 2.0]);
    game.put(ann, Transform::at(WEST));
    assert_eq!(counts(&mut game), [3.0, 3.0]);
}

#[test]
fn logic_hears_who_takes_a_teleporter_and_can_turn_it_off() {
    let node = LogicNode::new()
        .wire(Wire::new("enters", "add match.sent 1"))
        .wire(Wire::new("enters", "disable"));
    let (teleporter, place) = crate::yard::teleporter(Vec3::NEG_X * 4.0, FAR);
    let mut game = rooms(&[], [(teleporter.with(node), place)]).play();
    let (client, player) = game.enter("Ann");
    game.hold(client, EAST);
    game.until(|game| position(game.world(), player).x > 5.0);
    game.put(player, Transform::at(WEST));
    game.seconds(2.0);
    assert!((-1.0..0.0).contains(&position(game.world(), player).x));
    assert_eq!(variable(&game, "sent"), 1.0);
}
