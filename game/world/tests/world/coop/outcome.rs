//! Winning and losing together, and results that a match cannot have.

use serde_json::json;

use super::*;

const TEAM: Option<Winner> = Some(Winner::Team(Team::RED));

fn rule(when: &str, action: &str) -> LogicRule {
    let mut rule = LogicRule::default();
    (rule.when, rule.actions) = (when.into(), vec![action.into()]);
    rule
}

#[test]
fn the_goal_is_a_victory_for_all_on_every_machine() {
    let mut game = coop()
        .rules(|rules| rules.score_goal = 1)
        .prefab(zombie())
        .play();
    let (client, idler) = game.enter(NewClient::named("Ada").over(lag(150).with_loss(0.05)));
    let [hero] = game.seat();
    let zombie = spawn(&mut game, "zombie", at(50.0, 0.0));
    shoot(&mut game, hero, zombie, 100.0);
    game.seconds(1.5);
    let results = game.view(client).game_state().results().unwrap();
    assert!(results.is_won_by(idler) && results.is_won_by(hero));
    assert_eq!(
        logged(game.client_events(client), "results")["outcome"],
        "victory"
    );
}

#[test]
fn time_running_out_is_a_defeat_unless_the_team_only_had_to_last() {
    for (wins_on_time, expected) in [("", Outcome::Defeat), ("Red", Outcome::Victory)] {
        let setup = coop().rules(|rules| {
            (rules.score_goal, rules.time_limit_seconds) = (9, 1.0);
            rules.flow.wins_on_time = wins_on_time.into();
        });
        let mut game = setup.play();
        let [_] = game.seat();
        game.seconds(1.5);
        assert_eq!(outcome(&game), Some(expected));
    }
}

#[test]
fn all_lose_when_the_last_of_them_is_out_and_revive_brings_the_fallen_back() {
    let setup = coop().rules(|rules| {
        rules.flow.lives = 1;
        rules.logic = vec![rule("signal dawn", "revive everyone")];
    });
    let mut game = setup.play();
    let [first, second] = game.seat();
    let die = |game: &mut Harness, player| {
        let pawn = game.pawn(player);
        game.act(|ctx| ctx.kill(pawn, Death::new("fall")));
        game.seconds(4.0);
    };
    game.ticks(2);
    die(&mut game, first);
    assert!(game.state_of(first).is_out() && outcome(&game).is_none());
    game.act(|ctx| ctx.raise(Signal::new("signal").name("dawn")));
    game.seconds(4.0);
    die(&mut game, second);
    assert_eq!(game.match_state(), MatchState::InProgress);
    die(&mut game, first);
    let line = logged(game.server_events(), "results");
    let told = ["outcome", "winner", "reason"].map(|key| &line[key]);
    assert_eq!(
        told,
        [&json!("defeat"), &json!(null), &json!("last_standing")]
    );
}

#[test]
fn rounds_are_won_and_lost_together_until_the_match_is_decided() {
    use Outcome::*;
    let cases: [(u16, &[bool], _); 5] = [
        (0, &[true, false, true], Victory),
        (0, &[false, false, true], Defeat),
        (1, &[false, true], Victory),
        (1, &[false, false, false], Defeat),
        (3, &[true, false], Defeat),
    ];
    for (to_win, rounds, expected) in cases {
        let setup = coop().rules(|rules| {
            (rules.flow.rounds, rules.flow.rounds_to_win) = (3, to_win);
            rules.flow.intermission_seconds = 0.1;
            let told = |word| rule(&format!("signal {word}"), word);
            rules.logic = vec![told("victory"), told("defeat")];
        });
        let mut game = setup.play();
        let [_] = game.seat();
        for &is_won in rounds {
            assert_eq!(outcome(&game), None, "{rounds:?}");
            let word = if is_won { "victory" } else { "defeat" };
            game.act(|ctx| ctx.raise(Signal::new("signal").name(word)));
            game.seconds(0.5);
        }
        assert_eq!(outcome(&game), Some(expected), "{rounds:?}");
    }
}

#[test]
fn a_mode_or_an_operator_ends_it_for_everyone() {
    let ended = |end: fn(&mut Harness, PlayerIndex)| {
        let mut game = coop().play();
        let [one, other] = game.seat();
        end(&mut game, one);
        let results = game.world().game_state().results().unwrap();
        (
            results.outcome.unwrap(),
            results.winner,
            results.is_won_by(other),
        )
    };
    let (won, lost) = (
        (Outcome::Victory, TEAM, true),
        (Outcome::Defeat, None, false),
    );
    assert_eq!(
        ended(|game, _| game.act(|ctx| ctx.end_in_defeat()).unwrap()),
        lost
    );
    assert_eq!(ended(|game, _| game.server_mut().stop_match()), lost);
    assert_eq!(
        ended(|game, _| game.act(|ctx| ctx.end_match(TEAM)).unwrap()),
        won
    );
    assert_eq!(
        ended(|game, one| game
            .act(|ctx| ctx.end_match(Some(Winner::Player(one))))
            .unwrap()),
        won
    );
}

#[test]
fn a_result_that_the_match_cannot_have_is_refused() {
    let cases = [
        (0, TEAM, "team 0 cannot win"),
        (1, Some(Winner::Team(Team::BLUE)), "team 1 cannot win"),
        (2, Some(Winner::Team(Team(200))), "team 200 cannot win"),
        (
            0,
            Some(Winner::Player(PlayerIndex(9))),
            "player 9 cannot win",
        ),
    ];
    for (teams, winner, expected) in cases {
        let mut game = Setup::plain().rules(|rules| rules.teams = teams).play();
        let [_] = game.seat();
        let error = game.act(|ctx| ctx.end_match(winner)).unwrap_err();
        assert!(error.to_string().starts_with(expected), "{error}");
        game.act(|ctx| ctx.end_round(winner));
        game.ticks(1);
        assert_eq!(game.match_state(), MatchState::InProgress);
    }
    let mut game = Setup::plain().teams().play();
    let error = game.act(|ctx| ctx.end_in_defeat()).unwrap_err();
    assert!(error.to_string().contains("not all on one side"), "{error}");
    game.act(|ctx| ctx.end_match(TEAM)).unwrap();
    game.ticks(1);
    assert_eq!(
        logged(game.server_events(), "results").get("outcome"),
        Some(&json!(null))
    );
}
