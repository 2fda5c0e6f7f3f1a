//! Zones that are one-sided, captured by Use, or that shrink and move.

use ObjectiveAction::*;

use super::*;

const ZONE: &str =
    "name = 'Zone'\nrules = { teams = 2, score_goal = 0, zones = { tag = 'hill', count = 1 } }";

#[test]
fn defenders_can_contest_a_one_sided_zone_but_never_have_it() {
    let logic = "logic=[{when='held @hill',do=['add match.held 1']},{when='unheld @hill',do=['add match.unheld 1']}]";
    let (mut game, [ann, bob]) = play(ZONE, &["zones.attackers=Red", logic]);
    let errand = |game: &Harness| game.world().errand(bob, &named(game.world(), "A"));
    visit(&mut game, bob, HILLS[0]);
    game.seconds(1.5);
    assert_eq!(
        (actions(&game), errand(&game)),
        (vec![], Some(Errand::Guard))
    );
    visit(&mut game, bob, MIDFIELD);
    visit(&mut game, ann, HILLS[0]);
    assert_eq!(errand(&game), Some(Errand::Contest));
    visit(&mut game, bob, spot(-19.0, 100.0));
    visit(&mut game, bob, MIDFIELD);
    game.seconds(1.2);
    assert_eq!(state(&game).team_scores(), [1, 0]);
    let told = ["held", "unheld"].map(|name| game.world().variable(Holder::Match, name));
    assert_eq!(told, [2.0, 1.0]);
}

#[test]
fn a_zone_can_take_a_hold_of_use_to_capture() {
    let mut game = setup(ZONE, &["zones.use_seconds=1", "zones.stays_owned=true"]).open();
    let (client, ann) = game.enter("Ann");
    game.seconds(0.3);
    visit(&mut game, ann, HILLS[0]);
    game.seconds(1.5);
    assert_eq!(actions(&game), []);
    hold_use(&mut game, client, 1.3);
    assert_eq!(
        (actions(&game), named(game.world(), "A").owner),
        (vec![Captured], Some(RED))
    );
}

#[test]
fn a_zone_shrinks_for_a_client_too_hurts_those_outside_and_is_whole_next_round() {
    let rules = [
        "zones.shrink_to=0.25",
        "zones.shrink_after_seconds=1",
        "zones.shrink_seconds=2",
        "zones.outside_damage=1000",
        "scoring.hold=0",
        "flow.rounds=2",
        "flow.lives=1",
    ];
    let mut game = setup(ZONE, &rules).open();
    let [ann, bob] = game.seat();
    let (client, cat) = game.enter("Cat");
    game.put(ann, HILLS[0]);
    game.put(cat, spot(-20.0, 98.8));
    game.put(bob, spot(-18.5, 100.0));
    game.seconds(1.0);
    assert!(game.state_of(bob).pawn.is_some());
    game.until(|game| !round_winners(game).is_empty());
    assert_eq!(
        (actions(&game), round_winners(&game)),
        (vec![Shrinking], vec![Some(RED)])
    );
    game.seconds(0.3);
    let radius = |world| named(world, "A").area.radius();
    assert!(radius(game.world()) < 1.5 && radius(game.view(client)) == radius(game.world()));
    await_round(&mut game, 2);
    assert_eq!(named(game.world(), "A").area.radius(), 2.0);
}

#[test]
fn a_zone_that_is_a_mover_advances_while_held_and_carries_the_item_on_it() {
    let deck = crate::fixture::block(Vec3::Y * 0.1, Vec3::new(3.0, 0.1, 3.0));
    let (radius, height) = (8.0, 2.0);
    let area = Area::Cylinder { radius, height };
    let mut mover = Mover::new([spot(4.0, 0.0)]);
    mover.starts_moving = false;
    let cart = Prefab::new("cart")
        .with(Objective::new(ObjectiveKind::Zone, "cart", "cart", area))
        .with(mover)
        .with_body(Body::new(BodyKind::Kinematic, vec![deck]));
    let radius = 1.0;
    let cargo = Objective::new(
        ObjectiveKind::Item,
        "cargo",
        "cargo",
        Area::Cylinder { radius, height },
    );
    let logic = "logic=[{when='held @cart',do=['move']},{when='unheld @cart',do=['stop']},{when='arrives @cart',do=['deliver']}]";
    let rules = [
        "zones.tag=cart",
        "zones.attackers=Red",
        "items.tag=cargo",
        "scoring.hold=0",
        logic,
    ];
    let setup = setup(ZONE, &rules).place(cart, MIDFIELD);
    let mut game = setup
        .place(
            Prefab::new("cargo").with(cargo),
            Transform::at(MIDFIELD.position.with_y(0.2)),
        )
        .open();
    let [ann, bob] = game.seat();
    let gone = |game: &Harness, name| named(game.world(), name).position.x;
    visit(&mut game, ann, spot(2.0, -45.0));
    game.seconds(1.0);
    visit(&mut game, bob, spot(2.0, -35.0));
    game.seconds(0.4);
    let stopped_at = gone(&game, "cart");
    game.seconds(1.0);
    assert!(stopped_at > 1.5 && gone(&game, "cart") == stopped_at);
    visit(&mut game, bob, BALL);
    game.seconds(1.5);
    assert_eq!(actions(&game), [Taken, Contested, Delivered]);
    assert_eq!(state(&game).team_scores(), [1, 0]);
    assert!((gone(&game, "cargo") - 4.0).abs() < 0.01);
}

#[test]
fn logic_glides_and_resizes_an_area() {
    let logic = "logic=[{when='taken @hill',do=['glide node @base 2','resize node 3 1']}]";
    let (mut game, [ann, _]) = play(ZONE, &["objectives.tag=base", logic]);
    visit(&mut game, ann, HILLS[0]);
    visit(&mut game, ann, BALL);
    game.seconds(1.0);
    let (zone, half) = (
        named(game.world(), "A"),
        HILLS[0].position.midpoint(BASES[0].position),
    );
    assert!(zone.position.distance(half) < 3.0 && zone.area.radius() == 6.0);
    game.seconds(1.1);
    assert!(
        named(game.world(), "A")
            .position
            .distance(BASES[0].position)
            < 0.01
    );
}
