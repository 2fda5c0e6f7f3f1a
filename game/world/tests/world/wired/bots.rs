//! A brain that only follows a route gets through doors.

use muster_world::*;

use super::*;
use crate::yard::sending_bots_to;

/// Whether a bot gets from the start to the other room within 20 s.
fn crosses(setup: Setup) -> bool {
    let mut game = sending_bots_to(setup, FAR).bots(1).play();
    let is_there = |game: &Harness| {
        let pawn = game.world().players().first().and_then(|bot| bot.pawn);
        let place = pawn.and_then(|pawn| game.world().transform(pawn));
        place.is_some_and(|place| place.position.distance(FAR) < 1.0)
    };
    game.advance_until(20.0, is_there).unwrap()
}

#[test]
fn a_bot_finds_out_from_the_wires_how_to_open_a_door() {
    let plain = || door(|_| {});
    let count = || Wire::new("uses", "count").to(NodeKey(2));
    let counter = LogicNode::new()
        .key(NodeKey(2))
        .wire(Wire::new("reaches", "open").to(DOOR));
    let counter = (
        Prefab::new("counter").with(Counter::new(2)).with(counter),
        at(0.0, 0.0),
    );
    let mat = LogicNode::new().wire(Wire::new("enters", "open").to(DOOR));
    let wall = Prefab::new("wall")
        .with(LogicNode::new().key(DOOR))
        .with_body(leaf());
    let cases = [
        ("near", vec![plain()]),
        ("used", vec![door(|it| it.opens = Opens::WhenUsed)]),
        (
            "pressed",
            vec![plain(), button(-0.35, 6.0, on_use("toggle"), |_| {})],
        ),
        (
            "held",
            vec![
                plain(),
                button(-6.0, 6.0, on_use("open").after(1.5), |it| it.hold = 2.0),
            ],
        ),
        (
            "a button on each side",
            vec![
                plain(),
                button(0.35, 1.5, on_use("open"), |_| {}),
                button(-0.35, 6.0, on_use("open"), |_| {}),
            ],
        ),
        (
            "unlocked",
            vec![
                door(|it| it.starts_locked = true),
                button(-9.0, 6.0, on_use("unlock"), |_| {}),
            ],
        ),
        ("a trigger", vec![plain(), trigger(-4.0, 6.0, mat)]),
        (
            "counted",
            vec![
                plain(),
                counter,
                button(-3.0, 6.0, count(), |_| {}),
                button(-3.0, -6.0, count(), |_| {}),
            ],
        ),
        (
            "a wall",
            vec![
                (wall, at(0.0, 0.0)),
                button(-3.0, 6.0, on_use("disable"), |_| {}),
            ],
        ),
    ];
    for (case, things) in cases {
        assert!(crosses(rooms(&[0.0], things)), "{case}");
    }
}

#[test]
fn a_bot_gets_through_a_door_that_stands_askew_or_swings_either_way() {
    let askew = (door(|_| {}).0, Transform::IDENTITY.facing(0.4));
    assert!(crosses(rooms(&[0.0], [askew])));
    for yaw in [1.57, -1.57] {
        let mut door = Door::new(Transform::IDENTITY.facing(yaw));
        (door.turns, door.speed, door.opens) = (true, 2.0, Opens::WhenUsed);
        let leaf = block(Vec3::new(0.0, 1.5, 1.0), Vec3::new(0.05, 1.5, 1.0));
        let body = Body::new(BodyKind::Fixed, vec![leaf]);
        let hinged = (
            Prefab::new("door").with(door).with_body(body),
            at(0.0, -1.0),
        );
        assert!(crosses(rooms(&[0.0], [hinged])), "{yaw}");
    }
}

#[test]
fn a_bot_opens_one_door_to_get_at_the_button_of_another() {
    let mut inner = Door::new(Transform::at(Vec3::Y * 3.0));
    inner.close_after = 0.0;
    let inner = Prefab::new("inner").with(inner).with_body(leaf());
    let inner = inner.with(LogicNode::new().key(NodeKey(2)));
    let things = [
        door(|_| {}),
        button(-8.0, 7.5, on_use("open"), |_| {}),
        (inner, at(-6.0, 4.0).facing(std::f32::consts::FRAC_PI_2)),
        button(-8.0, -6.0, on_use("open").to(NodeKey(2)), |_| {}),
    ];
    // A closet across the west room, with the inner door in the middle of its wall.
    let setup = rooms(&[0.0], things).with(|setup| {
        for x in [-9.5, -2.5] {
            let wall = block(Vec3::new(x, 2.0, 4.0), Vec3::new(2.5, 2.0, 0.3));
            setup.scene.solid(wall);
        }
    });
    assert!(crosses(setup));
}

#[test]
fn a_bot_goes_round_a_door_that_it_cannot_open_and_the_map_says_which_stands_in_the_way() {
    let sealed = || door(|it| it.opens = Opens::ByLogic);
    let beyond = || button(5.0, 5.0, on_use("open"), |_| {});
    assert!(crosses(rooms(&[0.0, 6.0], [sealed()])));
    assert!(crosses(rooms(&[0.0, 6.0], [sealed(), beyond()])));
    assert!(!crosses(rooms(&[0.0], [sealed(), beyond()])));

    let shut = |setup: Setup| {
        let (.., plan) = setup.build();
        let doors = doors_between(&plan.map, WEST, FAR, |_| true)?;
        Some(Vec::from_iter(
            doors
                .iter()
                .map(|&it| plan.map.prefab(it).unwrap().name().to_owned()),
        ))
    };
    assert_eq!(shut(rooms(&[0.0], [sealed()])), Some(vec!["door".into()]));
    assert_eq!(shut(rooms(&[0.0, 6.0], [sealed()])), Some(vec![]));
    assert_eq!(shut(rooms(&[], [])), None);
}

#[test]
fn a_brain_on_a_lagging_client_presses_the_button_too() {
    let things = [door(|_| {}), button(-3.0, 5.0, on_use("toggle"), |_| {})];
    let mut game = sending_bots_to(rooms(&[0.0], things), FAR).play();
    let visitor = NewClient::from(Application::new("Ann").autoplaying());
    let (_, player) = game.enter(visitor.over(poor_link()));
    game.seconds(1.0);
    game.until(|game| position(game.world(), player).distance(FAR) < 1.0);
}
