//! How bots share out a team's work. Nobody here can be hurt, so that only their choices show.

use fyrox_muster::{NewPlayer, prelude::*, testing::Harness};

use crate::shipped::{COURTYARD, FOUNDRY, changed, open, plan};

const RED_BASE: Vec3 = Vec3::new(-25.0, 0.05, 0.0);
const BLUE_BASE: Vec3 = Vec3::new(25.0, 0.05, 0.0);
/// Out of everybody's way, on the roof of Blue's base.
const BLUE_ROOF: Vec3 = Vec3::new(26.3, 4.0, 0.0);

/// A match under way, with this many bots on Red and nobody else.
fn reds(stem: &str, count: usize, changes: &[&str]) -> (Harness, Vec<PlayerIndex>) {
    let plan = changed(plan(&FOUNDRY, stem, 0), changes);
    let calm = [
        "score_goal=0",
        "traits=[{damage=0,loadout=['rifle'],game={takes_pickups=false}}]",
    ];
    let mut game = open(changed(plan, &calm), 1);
    let bots = (0..count).map(|_| bot(&mut game, Team::RED)).collect();
    (game, bots)
}

fn bot(game: &mut Harness, team: Team) -> PlayerIndex {
    let mut new = NewPlayer::default();
    new.team = Some(team);
    let bot = game.act(|ctx| ctx.add_bot(new)).unwrap();
    game.advance(1).unwrap();
    bot
}

/// Someone who stands where they are put.
fn idler(game: &mut Harness) -> PlayerIndex {
    let client = game.join("Ida");
    game.advance_seconds(0.5).unwrap();
    game.player(client).unwrap()
}

fn put(game: &mut Harness, player: PlayerIndex, at: Vec3) {
    game.act(|ctx| ctx.teleport(ctx.pawn_of(player).unwrap(), Transform::at(at)));
    game.advance(2).unwrap();
}

fn feet(game: &Harness, player: PlayerIndex) -> Vec3 {
    let world = game.world();
    world
        .transform(world.pawn_of(player).unwrap())
        .unwrap()
        .position
}

fn count_near(game: &Harness, players: &[PlayerIndex], place: Vec3, metres: f32) -> usize {
    let is_near = |player: &&PlayerIndex| feet(game, **player).distance(place) < metres;
    players.iter().filter(is_near).count()
}

fn until(game: &mut Harness, seconds: f32, done: impl Fn(&Harness) -> bool) -> bool {
    game.advance_until(seconds, done).unwrap()
}

#[test]
fn a_pair_both_attack_and_of_four_one_stays_to_guard() {
    for (size, guards) in [(2, 0), (4, 1)] {
        let (mut game, bots) = reds("capture_the_flag", size, &[]);
        let is_taken = |game: &Harness| game.world().objectives().any(|it| it.carrier.is_some());
        assert!(until(&mut game, 25.0, is_taken));
        assert_eq!(
            count_near(&game, &bots, RED_BASE, 12.0),
            guards,
            "of {size}"
        );
    }
}

#[test]
fn a_carrier_is_escorted_home() {
    let (mut game, bots) = reds("capture_the_flag", 2, &[]);
    bots.iter()
        .zip([0.0, 3.0])
        .for_each(|(&bot, z)| put(&mut game, bot, BLUE_BASE.with_z(z)));
    assert!(until(&mut game, 20.0, |game| game
        .world()
        .game_state()
        .team_scores()[0]
        == 1));
    assert_eq!(count_near(&game, &bots, RED_BASE, 12.0), 2);
}

#[test]
fn a_thief_is_chased_and_the_flag_that_they_drop_is_returned() {
    let (mut game, bots) = reds("capture_the_flag", 1, &["items.return_seconds=600"]);
    let thief = idler(&mut game);
    let corner = Vec3::new(-26.0, 4.0, 6.0);
    for place in [RED_BASE, corner] {
        put(&mut game, thief, place);
    }
    assert!(until(&mut game, 15.0, |game| feet(game, bots[0])
        .distance(corner)
        < 10.0));
    game.act(|ctx| ctx.drop_item(thief));
    put(&mut game, thief, BLUE_ROOF);
    let are_home = |game: &Harness| game.world().objectives().all(|it| it.is_at_home());
    assert!(!are_home(&game) && until(&mut game, 15.0, are_home));
}

#[test]
fn three_bots_take_three_zones_at_once() {
    let control = ["zones.tag=control", "zones.move_seconds=0"];
    let (mut game, _) = reds("king_of_the_hill", 3, &control);
    game.advance_seconds(20.0).unwrap();
    let owners = Vec::from_iter(game.world().objectives().map(|zone| zone.team()));
    assert_eq!(owners, [Some(Team::RED); 3]);
}

#[test]
fn a_bot_keeps_to_the_hill_while_it_fights() {
    let bridge = [
        "zones.count=1",
        "zones.move_seconds=0",
        "zones.shuffle=false",
    ];
    let (mut game, bots) = reds("king_of_the_hill", 1, &bridge);
    let (rival, hill) = (idler(&mut game), Vec3::Y * 4.0);
    put(&mut game, bots[0], hill);
    put(&mut game, rival, Vec3::new(0.0, 4.0, 12.0));
    let mut metres = 0.0;
    for _ in 0..100 {
        let before = feet(&game, bots[0]);
        game.advance_seconds(0.2).unwrap();
        metres += feet(&game, bots[0]).distance(before);
    }
    let seconds = game.world().game_state().team_scores()[0];
    assert!(seconds >= 19, "it held the hill for {seconds} s of 20");
    assert!(metres > 20.0, "it strafed only {metres} m");
}

#[test]
fn a_bot_that_wins_on_time_keeps_away_and_one_that_must_kill_seeks() {
    // How long the other player has it within 16 m, on the same floor.
    let seconds_near = |rule| {
        let (mut game, bots) = reds("team_slayer", 1, &[rule, "time_limit_seconds=600"]);
        let other = idler(&mut game);
        put(&mut game, other, BLUE_ROOF);
        let is_near = |_: &u8| {
            game.advance_seconds(1.0).unwrap();
            let at = feet(&game, bots[0]);
            at.distance(BLUE_ROOF) < 16.0 && at.y > 3.0
        };
        (0..40).filter(is_near).count()
    };
    assert!(seconds_near("flow.last_standing=true") >= 15);
    assert!(seconds_near("flow.wins_on_time=Red") <= 3);
}

#[test]
fn a_hill_round_a_fountain_is_held() {
    let fountain = [
        "zones.count=1",
        "zones.move_seconds=0",
        "zones.shuffle=false",
    ];
    let mut game = open(
        changed(plan(&COURTYARD, "king_of_the_hill", 1), &fountain),
        1,
    );
    game.advance_seconds(30.0).unwrap();
    assert!(game.world().game_state().team_scores().iter().sum::<i32>() >= 20);
}

#[test]
fn nobody_is_spawned_in_the_half_that_has_the_flag_that_they_attack() {
    let (mut game, _) = reds("capture_the_flag", 0, &[]);
    for (team, home) in [(Team::RED, RED_BASE), (Team::BLUE, BLUE_BASE)] {
        for _ in 0..4 {
            let player = bot(&mut game, team);
            let at = feet(&game, player);
            assert!(at.x * home.x.signum() > -1.0, "{team} at {at}");
        }
    }
}
