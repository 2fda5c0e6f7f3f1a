//! Teams that fight on one side.

use super::*;
use crate::fixture::Health;

/// Red and Green against Blue.
const ALLIED: [&str; 2] = ["teams=3", "team=[{alliance='Pact'},{},{alliance='pact'}]"];

fn allied<const N: usize>(file: &str, changes: &[&str]) -> (Harness, [PlayerIndex; N]) {
    let mut game = setup(file, &[&ALLIED[..], changes].concat())
        .starts((0..8_u8).map(|n| Start::new("any", at(50.0, f32::from(n) * 5.0))))
        .open();
    let players = game.seat();
    game.ticks(2);
    (game, players)
}

#[test]
fn an_ally_is_spared_without_friendly_fire_and_betrayed_with_it() {
    let (mut game, [red, blue, green]) = allied(SLAYER, &["friendly_fire=false"]);
    game.slay(red, green);
    assert_eq!(game.world().state::<Health>(game.pawn(green)), Some(&0.0));
    game.slay(blue, green);
    assert_eq!(game.state_of(blue).tally.kills, 1);

    let (mut game, [red, _, green]) = allied(SLAYER, &[]);
    game.slay(red, green);
    let tally = game.state_of(red).tally;
    assert_eq!((tally.kills, tally.betrayals), (0, 1));
}

#[test]
fn allies_reach_the_goal_together_and_all_win() {
    let (mut game, [red, blue, green, _, blue_too]) = allied(SLAYER, &["score_goal=2"]);
    game.slay(red, blue);
    game.slay(green, blue_too);
    game.ticks(1);
    let results = state(&game).results().unwrap();
    assert_eq!(
        (results.winner, results.winner_name()),
        (Some(RED), Some("Pact"))
    );
    assert_eq!(results.team_scores, [1, 0, 1]);
    let has_won = [red, blue, green].map(|player| results.is_won_by(player));
    assert_eq!(has_won, [true, false, true]);
}

#[test]
fn allies_are_the_last_standing_together_and_share_their_rounds() {
    let (mut game, [red, blue, green]) = allied(SLAYER, &["flow={rounds=3,lives=1}"]);
    game.slay(green, blue);
    game.ticks(1);
    await_round(&mut game, 2);
    game.slay(blue, red);
    game.ticks(1);
    assert!(game.world().may_watch(red, green) && !game.world().may_watch(red, blue));
    game.act(|ctx| ctx.end_round(Some(Winner::Team(Team(2)))));
    game.ticks(1);
    assert_eq!(round_winners(&game), [Some(RED); 2]);
    assert_eq!(state(&game).rounds_won(Winner::Team(Team(2))), 2);
}

#[test]
fn allies_hold_a_zone_together_and_only_an_opponent_contests_it() {
    let (mut game, [red, blue, green]) = allied(HILL, &[]);
    visit(&mut game, green, HILLS[0]);
    visit(&mut game, red, spot(-19.0, 100.0));
    let zone = named(game.world(), "A");
    assert!(!zone.is_contested);
    let errands = [red, blue, green].map(|player| game.world().errand(player, &zone).unwrap());
    assert_eq!(errands, [Errand::Hold, Errand::Take, Errand::Hold]);
    visit(&mut game, blue, spot(-21.0, 100.0));
    assert!(named(game.world(), "A").is_contested);
}
