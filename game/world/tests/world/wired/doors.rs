//! What opens a door, what keeps it open, and what a lagging or a late client makes of it.

use muster_world::*;

use super::*;

#[test]
fn a_door_with_nothing_wired_to_it_lets_a_runner_through_and_closes_behind_them() {
    let mut game = rooms(&[0.0], [door(|_| {})]).play();
    let (client, player) = game.enter("Ann");
    game.seconds(1.0);
    assert_eq!(height(game.world()), 0.0);
    game.hold(client, EAST);
    game.until(|game| position(game.world(), player).x > 6.0);
    game.hold(client, Controls::default());
    assert_eq!(height(game.world()), 3.0);
    game.seconds(4.0);
    assert_eq!(height(game.world()), 0.0);
}

#[test]
fn a_door_stays_shut_for_whoever_is_near_if_it_is_wired_locked_or_for_the_other_side() {
    let mut rule = LogicRule::default();
    (rule.when, rule.actions) = ("dies".into(), vec!["open @gate".into()]);
    let far_button = button(9.0, 7.0, on_use("open"), |_| {});
    let for_side = |side| rooms(&[0.0], [door(|it| it.side = Some(Team(side)))]).teams();
    for (case, (setup, opens)) in [
        (rooms(&[0.0], [door(|_| {}), far_button]), false),
        (
            rooms(&[0.0], [door(|_| {})]).rules(|it| it.logic = vec![rule]),
            false,
        ),
        (rooms(&[0.0], [door(|it| it.starts_locked = true)]), false),
        (for_side(1), false),
        (for_side(0), true),
    ]
    .into_iter()
    .enumerate()
    {
        let mut game = setup.play();
        stand(&mut game, Vec3::NEG_X);
        game.seconds(1.5);
        assert_eq!(height(game.world()) > 0.0, opens, "case {case}");
    }
}

#[test]
fn a_door_does_not_close_on_whoever_is_in_the_doorway_unless_it_crushes() {
    for crushes in [false, true] {
        let sliding = door(|door| {
            (door.opens, door.starts_open, door.crushes) = (Opens::ByLogic, true, crushes);
            door.target = at(0.0, 2.0);
        });
        // A niche that is as wide as the pawn, so that it cannot be pushed out of the door's way.
        let mut game = rooms(&[0.0], [sliding])
            .with(|setup| {
                for x in [-0.61, 0.61] {
                    let side = block(Vec3::new(x, 1.0, -0.5), Vec3::new(0.2, 1.0, 0.5));
                    setup.scene.solid(side);
                }
            })
            .play();
        let player = stand(&mut game, Vec3::NEG_Z * 0.55);
        let (door, pawn) = (only::<Door>(game.world()), game.pawn(player));
        game.act(|ctx| ctx.state_mut::<Door>(door).unwrap().close());
        game.seconds(2.0);
        assert_eq!(game.world().exists(pawn), !crushes);
        assert_eq!(
            place_of::<Door>(game.world()).z,
            if crushes { 0.0 } else { 2.0 }
        );
        if !crushes {
            game.put(player, Transform::at(WEST));
            game.seconds(1.0);
            assert_eq!(place_of::<Door>(game.world()).z, 0.0);
        }
    }
}

#[test]
fn a_closing_door_opens_again_for_someone_who_steps_under_it() {
    let mut game = rooms(
        &[0.0],
        [door(|it| {
            (it.opens, it.starts_open) = (Opens::ByLogic, true)
        })],
    )
    .play();
    let (player, door) = (stand(&mut game, WEST), only::<Door>(game.world()));
    game.act(|ctx| ctx.state_mut::<Door>(door).unwrap().close());
    game.until(|game| height(game.world()) < 2.2);
    game.put(player, Transform::IDENTITY);
    game.seconds(1.5);
    assert_eq!(height(game.world()), 3.0);
    assert!(position(game.world(), player).length() < 0.1);
}

#[test]
fn a_door_that_turns_swings_about_its_hinge_and_says_when_it_is_there() {
    let mut door = Door::new(Transform::IDENTITY.facing(1.5));
    (door.turns, door.speed, door.close_after) = (true, 3.0, 0.5);
    let node = LogicNode::new()
        .wire(Wire::new("round_begins", "open"))
        .wire(Wire::new("opened", "add match.opened 1"))
        .wire(Wire::new("closed", "add match.closed 1"));
    let prefab = Prefab::new("door").with(door).with(node).with_body(leaf());
    let mut game = rooms(&[], [(prefab, at(5.0, 0.0))]).play();
    game.until(|game| variable(game, "opened") == 1.0);
    let open = game.world().transform(only::<Door>(game.world())).unwrap();
    assert!((open.yaw() - 1.5).abs() < 1e-3 && open.position == Vec3::X * 5.0);
    game.seconds(2.0);
    assert_eq!(["opened", "closed"].map(|it| variable(&game, it)), [1.0; 2]);
}

#[test]
fn a_late_joiner_sees_an_open_door_and_a_missing_wall_and_a_new_round_puts_both_back() {
    let wall = Prefab::new("wall").with(LogicNode::new()).with_body(leaf());
    let things = [door(|it| it.close_after = 0.0), (wall, at(0.0, 4.0))];
    let mut game = rooms(&[0.0, 4.0], things)
        .rules(|it| it.flow.rounds = 3)
        .play();
    let (door, wall) = (
        only::<Door>(game.world()),
        game.world().actors().last().unwrap(),
    );
    let sights = |world: &World| {
        [0.0, 4.0].map(|z| world.line_of_sight(Vec3::new(-3.0, 1.0, z), Vec3::new(3.0, 1.0, z)))
    };
    game.act(|ctx| {
        ctx.state_mut::<Door>(door).unwrap().open();
        ctx.set_enabled(wall, false);
    });
    game.seconds(2.0);
    let (client, _) = game.enter(NewClient::named("Ann").over(lag(150)));
    game.seconds(0.5);
    assert_eq!(
        [sights(game.world()), sights(game.view(client))],
        [[true; 2]; 2]
    );

    game.act(|ctx| ctx.end_round(None));
    game.until(|game| game.world().game_state().round() == 2);
    assert_eq!(height(game.world()), 0.0);
    game.seconds(1.0);
    assert_eq!(
        [sights(game.world()), sights(game.view(client))],
        [[false; 2]; 2]
    );
}

#[test]
fn a_player_at_150_ms_and_5_percent_loss_who_runs_against_a_door_is_not_corrected() {
    let (mut corrections, mut crossings) = (0, 0);
    for seed in 0..3 {
        // It opens late and shuts early, so that she meets it while it moves.
        let tight = door(|door| (door.range, door.close_after, door.speed) = (1.0, 0.1, 3.0));
        let mut game = rooms(&[0.0], [tight]).seed(seed).play();
        let (client, player) = game.enter(NewClient::named("Ann").over(poor_link()));
        game.seconds(2.0);
        let (before, mut way) = (game.client(client).stats().corrections, 1.0);
        for _ in 0..1800 {
            if position(game.view(client), player).x * way > 6.0 {
                (way, crossings) = (-way, crossings + 1);
            }
            let walk = Vec2::X * way;
            game.hold(client, Controls { walk, ..EAST });
            game.ticks(1);
        }
        corrections += game.client(client).stats().corrections - before;
    }
    println!("door: {corrections} corrections in {crossings} crossings");
    assert!(
        crossings >= 24 && corrections == 0,
        "{corrections} in {crossings}"
    );
}
