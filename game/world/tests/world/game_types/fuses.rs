//! One-sided items, holding Use on them, their fuses, and throwing them.

use ObjectiveAction::*;

use super::*;

const BOMB: &str = "
name = 'Bomb'
[rules]
teams = 2
score_goal = 1
time_limit_seconds = 8
scoring = { kill = 0, suicide = 0, recover = 1 }
flow = { rounds = 2, lives = 1, swap_sides = true, wins_on_time = 'Blue' }
[rules.items]
tag = 'ball'
bring_to = 'site'
attackers = 'Red'
touch_returns = false
deliver_seconds = 1
fuse_seconds = 10
defuse_seconds = 2
throw_speed = 10";
const SITE: Transform = spot(10.0, -80.0);

/// Ann attacks and Bob defends, each at a machine of their own.
fn siege(changes: &[&str]) -> (Harness, [(ClientId, PlayerIndex); 2]) {
    let (radius, height) = (3.0, 2.0);
    let area = Area::Cylinder { radius, height };
    let site = Objective::new(ObjectiveKind::Destination, "site", "site", area);
    let mut game = setup(BOMB, changes)
        .place(Prefab::new("site").with(site), SITE)
        .open();
    let players = ["Ann", "Bob"].map(|name| game.enter(name));
    game.seconds(0.3);
    (game, players)
}

fn plant(game: &mut Harness, (client, player): (ClientId, PlayerIndex)) {
    visit(game, player, BALL);
    visit(game, player, SITE);
    hold_use(game, client, 1.3);
}

#[test]
fn only_the_attackers_carry_and_they_plant_by_holding_use() {
    let (mut game, [(client, ann), (_, bob)]) = siege(&[]);
    visit(&mut game, bob, BALL);
    visit(&mut game, bob, MIDFIELD);
    assert!(named(game.world(), "ball").is_at_home());
    let errands = |game: &Harness, player| {
        ["ball", "site"].map(|name| game.world().errand(player, &named(game.world(), name)))
    };
    assert_eq!(errands(&game, bob), [None, Some(Errand::Guard)]);

    visit(&mut game, ann, BALL);
    visit(&mut game, ann, SITE);
    assert_eq!(
        errands(&game, ann),
        [Some(Errand::Keep), Some(Errand::Plant)]
    );
    hold_use(&mut game, client, 0.6);
    assert_eq!(actions(&game), [Taken]);
    hold_use(&mut game, client, 1.3);
    assert_eq!(actions(&game), [Taken, Planted]);
    assert_eq!(errands(&game, ann), [Some(Errand::Guard), None]);
    assert_eq!(errands(&game, bob), [Some(Errand::Defuse), None]);
    assert!(named(game.view(client), "ball").fuse.is_set());
}

#[test]
fn a_fuse_outlasts_the_clock_and_its_planters() {
    let (mut game, [ann, (_, bob)]) = siege(&[]);
    plant(&mut game, ann);
    game.slay(bob, ann.1);
    game.seconds(8.0);
    assert!(state(&game).time_limit().expired(game.world().now()));
    assert_eq!(round_winners(&game), []);
    game.seconds(2.0);
    assert_eq!(actions(&game), [Taken, Planted, Detonated]);
    assert_eq!(round_winners(&game), [Some(RED)]);
}

#[test]
fn only_the_defenders_defuse_and_then_the_sides_swap() {
    let (mut game, [ann, bob]) = siege(&[]);
    plant(&mut game, ann);
    hold_use(&mut game, ann.0, 2.3);
    visit(&mut game, bob.1, spot(11.0, -80.0));
    assert_eq!(actions(&game), [Taken, Planted]);
    game.slay(bob.1, ann.1);
    hold_use(&mut game, bob.0, 2.3);
    assert_eq!(round_winners(&game), [Some(BLUE)]);
    let is_by_goal = |event: &Event| matches!(event.kind, EventKind::Round(end) if end.decided_by == DecidedBy::Goal);
    assert!(game.server_events().iter().any(is_by_goal));

    await_round(&mut game, 2);
    visit(&mut game, ann.1, BALL);
    visit(&mut game, ann.1, MIDFIELD);
    plant(&mut game, bob);
    assert_eq!(actions(&game), [Taken, Planted, Defused, Taken, Planted]);
    assert_eq!(named(game.world(), "ball").owner, Some(BLUE));
}

#[test]
fn a_hold_outlasts_a_hitch_and_ends_only_once_its_player_is_heard_again() {
    let (mut game, [(client, ann), _]) = siege(&["items.take_seconds=1"]);
    visit(&mut game, ann, BALL);
    game.client_mut(client).set_use(LocalSlot::default(), true);
    game.seconds(0.4);
    game.stall(client, std::time::Duration::from_secs(1));
    game.seconds(0.95);
    assert_eq!(actions(&game), []);
    game.seconds(0.6);
    assert_eq!(actions(&game), [Taken]);
}

#[test]
fn leaving_the_site_breaks_the_hold_and_throws_nothing() {
    let (mut game, [(client, ann), _]) = siege(&[]);
    visit(&mut game, ann, BALL);
    visit(&mut game, ann, SITE);
    game.client_mut(client).set_use(LocalSlot::default(), true);
    game.seconds(0.6);
    visit(&mut game, ann, MIDFIELD);
    game.seconds(1.5);
    assert_eq!(actions(&game), [Taken]);
}

#[test]
fn a_thrown_item_flies_ahead_lands_and_can_be_taken_again() {
    let (mut game, [(client, ann), _]) = siege(&["items.take_seconds=0.5"]);
    visit(&mut game, ann, BALL);
    assert_eq!(actions(&game), []);
    hold_use(&mut game, client, 0.8);
    hold_use(&mut game, client, 0.1);
    game.seconds(1.0);
    let ball = named(game.world(), "ball");
    let (place, flown) = (ball.position, ball.position.distance(BALL.position));
    assert!(ball.is_dropped && ball.timer.is_set() && place.y.abs() < 0.01);
    assert!((5.0..10.0).contains(&flown), "{flown}");
    visit(&mut game, ann, Transform::at(place));
    hold_use(&mut game, client, 0.8);
    assert_eq!(actions(&game), [Taken, Thrown, Taken]);
}

#[test]
fn logic_gives_drops_returns_and_disables_an_item() {
    let logic = "logic=[{when='enters @site',do=['give @ball','wait 1','drop','wait 1','return @ball','disable @ball']}]";
    let (mut game, [(client, ann), _]) = siege(&[logic]);
    visit(&mut game, ann, SITE);
    assert_eq!(game.world().carried_by(ann).unwrap().name, "ball");
    game.seconds(2.5);
    assert_eq!(actions(&game), [Taken, Dropped, Returned]);
    assert_eq!(names(game.view(client)), ["site"]);
    await_round(&mut game, 2);
    assert_eq!(names(game.world()), ["ball", "site"]);
}
