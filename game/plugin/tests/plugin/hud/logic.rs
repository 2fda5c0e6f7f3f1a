//! What logic shows, the prompt for Use, and tags, classes and alliances on the HUD.

use fyrox::gui::UserInterface;
use fyrox_muster::{Transform, Vec3, input::LocalSlot, widgets::Countdown};

use super::{
    layouts::through_a_file,
    objectives::{duel, go, set},
    sofa::{Sofa, WINDOW, bounds},
};

#[test]
fn a_message_is_shown_to_its_audience_for_its_time_with_the_newest_on_top() {
    let (mut sofa, ada, bram) = duel(&[
        "teams=2",
        r#"logic=[{when='dies',do=["message 'Stays' red 0","message '{player} fell' red 1","message 'Hidden' blue"]}]"#,
    ]);
    sofa.kill(bram, ada, "rifle");
    assert_eq!(sofa.says(0, "Messages"), "Bram fell|Stays");
    sofa.run(1.0);
    assert_eq!(sofa.says(0, "Messages"), "Stays");
}

#[test]
fn a_marker_of_logic_follows_its_player_and_is_not_shown_over_oneself() {
    let (mut sofa, _, bram) = duel(&[r#"logic=[{when='spawns',do=["marker player 'Target'"]}]"#]);
    go(&mut sofa, bram, [0.0, 15.0]);
    assert_eq!(sofa.says(0, "Objective Markers"), "Target|25 m");
}

#[test]
fn a_hud_saved_without_them_still_shows_messages_and_the_progress_of_a_hold() {
    let mut old = UserInterface::new(WINDOW);
    Countdown::build(&mut old.build_ctx());
    let greeting = r#"logic=[{when='uses',do=["message 'Pulled'"]}]"#;
    let mut sofa = Sofa::playing(|rules| set(rules, &[greeting]));
    sofa.layout = Some(through_a_file(old));
    sofa.sit("Ada");
    assert_eq!(sofa.says(0, "Use Prompt"), "");
    let (ada, client) = (sofa.player(0), sofa.seats[0].client);
    // This pawn has no eye, and from the floor itself it would see nothing.
    let beside = Transform::at(Vec3::new(100.0, 0.5, 99.0));
    sofa.game
        .act(|game| game.teleport(game.pawn_of(ada).unwrap(), beside));
    sofa.run(0.3);
    assert_eq!(sofa.says(0, "Use Prompt"), "Hold|E|Pull");
    let idle = sofa.ink(0, "Use Prompt");
    let (min, max) = bounds(&idle);
    assert!((min.x.midpoint(max.x) - 640.0).abs() < 2.0 && min.y > 360.0);

    sofa.game.client_mut(client).set_use(LocalSlot::FIRST, true);
    sofa.run(0.6);
    assert!(sofa.ink(0, "Use Prompt").len() > idle.len());
    sofa.run(0.9);
    assert_eq!(sofa.says(0, "Messages"), "Pulled");
}

#[test]
fn the_scores_name_an_alliance_and_the_scoreboard_has_classes_and_tags() {
    let (mut sofa, ada, _) = duel(&[
        "teams=3",
        "team=[{alliance='Pact'},{},{alliance='Pact'}]",
        "classes=[{name='Scout'}]",
    ]);
    for tag in ["top_dog", "_secret"] {
        sofa.game.act(|game| game.give_tag(ada, tag)).unwrap();
    }
    let scores = sofa.says(0, "Scores");
    assert!(
        scores.contains("Pact") && !scores.contains("Green"),
        "{scores}"
    );
    sofa.seats[0].shows_scoreboard = true;
    sofa.run(0.3);
    let board = sofa.says(0, "Scoreboard");
    assert!(board.contains("|Scout|TOP DOG|Ada|"), "{board}");
}
