//! The objectives' own columns in the scoreboard and the results.

use fyrox::gui::UserInterface;
use fyrox_muster::{Team, logic::Holder, testing::Hud, widgets::ResultsTable};

use super::{
    fitting::VIEWS,
    objectives::{FLAGS, duel, go, set},
    sofa::{Sofa, WINDOW},
};

/// What the scoreboard, the results and a table outside the match, as a lobby's, each say.
fn tables(mut sofa: Sofa) -> [String; 3] {
    sofa.seats[0].shows_scoreboard = true;
    sofa.run(0.1);
    let scoreboard = sofa.says(0, "Scoreboard");
    sofa.game.act(|game| game.end_match(None)).unwrap();
    sofa.run(0.3);
    let mut ui = UserInterface::new(WINDOW);
    let table = ResultsTable::build(&mut ui.build_ctx());
    ui[table].show(sofa.game.world().game_state().results(), &[]);
    ui.update(WINDOW, 0.0, &Default::default());
    let outside = Hud::texts(&ui, table.to_base()).join("|");
    [scoreboard, sofa.says(0, "Results Table"), outside]
}

#[track_caller]
fn assert_all_have(tables: [String; 3], parts: &[&str]) {
    for table in tables {
        assert!(parts.iter().all(|part| table.contains(part)), "{table}");
    }
}

#[test]
fn flags_have_captures_and_returns() {
    let (mut sofa, ada, bram) = duel(&[FLAGS, &["scoring.capture=5", "scoring.kill=0"]].concat());
    go(&mut sofa, bram, [0.0, -30.0]);
    go(&mut sofa, bram, [-20.0, 10.0]);
    sofa.kill(bram, ada, "rifle");
    go(&mut sofa, ada, [-20.0, 10.0]);
    for place in [[0.0, 20.0], [0.0, -30.0]].repeat(2) {
        go(&mut sofa, ada, place);
    }
    let headings = "|Score|Captures|Returns|Kills|Deaths|";
    assert_all_have(
        tables(sofa),
        &[headings, "|Ada|10|2|1|1|0", "|Bram|0|0|0|0|1"],
    );
}

#[test]
fn a_zone_has_the_time_in_it_but_not_the_time_that_it_stays_owned() {
    let (mut sofa, ada, _) = duel(&["zones.tag=hill", "zones.stays_owned=true", "zones.count=2"]);
    go(&mut sofa, ada, [40.0, 0.0]);
    sofa.run(3.0);
    go(&mut sofa, ada, [60.0, 0.0]);
    sofa.run(2.0);
    let headings = "|Score|In zone|Kills|Deaths|";
    assert_all_have(tables(sofa), &[headings, "|0:03|", "|Bram|0|0:00|"]);
}

#[test]
fn an_item_with_nowhere_to_go_has_the_time_that_it_was_carried() {
    let (mut sofa, ada, _) = duel(&["teams=2", "items.tag=flag", "scoring.carry=1"]);
    go(&mut sofa, ada, [0.0, 20.0]);
    sofa.run(2.0);
    assert_all_have(tables(sofa), &["|Score|Carried|", "|Ada|2|0:02|"]);
}

#[test]
fn in_the_smallest_view_sixteen_players_keep_their_names_and_their_captures() {
    let mut sofa = Sofa::playing(|rules| set(rules, FLAGS));
    sofa.place = VIEWS[5];
    sofa.sit("Player");
    for _ in 1..16 {
        sofa.add("Player");
    }
    let [_, results, _] = tables(sofa);
    assert_eq!(results.matches("|Player").count(), 16, "{results}");
    assert!(
        results.contains("|Captures|") && !results.contains('…'),
        "{results}"
    );
}

#[test]
fn labelled_variables_are_in_the_round_state_and_a_players_on_the_scoreboard() {
    let (mut sofa, ada, bram) = duel(&[
        "teams=2",
        "variables=[{name='team.stock',label='Stock'},{name='player.laps',label='Laps'},\
         {name='match.wave',label='Wave'},{name='match.secret'}]",
    ]);
    for (holder, name, value) in [
        (Holder::Match, "wave", 2.0),
        (Holder::Team(Team::BLUE), "stock", 7.0),
        (Holder::Player(ada), "laps", 1.26),
        (Holder::Player(bram), "laps", 4.0),
    ] {
        sofa.game
            .act(|game| game.set_variable(holder, name, value))
            .unwrap();
    }
    sofa.run(0.3);
    assert_eq!(
        sofa.says(0, "Round State"),
        "Wave|2|Laps|1.3|Stock|Red|0|Blue|7"
    );
    let [scoreboard, ..] = tables(sofa);
    for part in ["|Score|Laps|Kills|", "|Ada|0|1.3|0|0", "|Bram|0|4|0|0"] {
        assert!(scoreboard.contains(part), "{scoreboard}");
    }
}
