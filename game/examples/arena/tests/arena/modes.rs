//! Bots finish every shipped type, and those that the manual makes, by what each is about.

use std::{num::NonZero, ops::ControlFlow};

use fyrox_muster::{
    net::MatchPlan,
    playtest::{Figure, ObjectiveRow, Playtest, Report},
    rules::{ChosenRules, GameType},
};

use crate::shipped::{COURTYARD, FOUNDRY, changed, eliminations, open, plan};

const MANUAL: &str = include_str!("../../../../../docs/modes.md");

fn playtest(plan: MatchPlan, changes: &[&str]) -> Report {
    let mut test = Playtest::new(arena::game().registry().clone(), changed(plan, changes));
    test.trials = false;
    (test.matches, test.threads) = (1..=2, NonZero::new(1));
    let report = test.run(|_| ControlFlow::Continue(())).unwrap();
    assert!(report.failures.is_empty(), "{report}");
    let stuck = report.figures.estimate(Figure::StuckShare).unwrap();
    assert!(stuck.value < 0.02, "{report}");
    report
}

fn shipped(stem: &str, changes: &[&str]) -> Report {
    playtest(plan(&FOUNDRY, stem, 6), changes)
}

/// The block of the manual that has this name, on foundry.
pub fn from_the_manual(name: &str) -> MatchPlan {
    let text = MANUAL.replace('\r', "");
    let blocks = text.split("```toml\n").skip(1);
    let mut blocks = blocks.map(|rest| rest.split("```").next().unwrap());
    let block = blocks.find(|block| block.starts_with(&format!("name = \"{name}\"")));
    let (block, game) = (block.expect(name), arena::game());
    assert!(block.lines().count() < 40, "{block}");
    let game_type = GameType::from_bytes(block.as_bytes(), name, game.rule_schema()).unwrap();
    assert!(game.rule_schema().flaws(&game_type.rules).is_empty());
    let mut plan = plan(&FOUNDRY, "slayer", 6);
    plan.rules = ChosenRules::of_game_type(name, &game_type);
    assert!(COURTYARD.shortfalls(&plan.rules).is_empty());
    plan
}

fn documented(name: &str, changes: &[&str]) -> Report {
    playtest(from_the_manual(name), changes)
}

#[track_caller]
fn assert_all_end_by(report: &Report, ending: &str) {
    assert_eq!(Vec::from_iter(report.endings.keys()), [ending], "{report}");
}

fn total(report: &Report, count: fn(&ObjectiveRow) -> u32) -> u32 {
    report.objectives.iter().map(count).sum()
}

#[test]
fn king_of_the_hill_is_won_on_a_hill_that_moves() {
    let report = shipped(
        "king_of_the_hill",
        &["score_goal=25", "zones.move_seconds=20"],
    );
    assert_all_end_by(&report, "goal");
    let held = report.objectives.iter().filter(|hill| hill.takes > 0);
    assert!(held.count() >= 3, "{report}");
}

#[test]
fn capture_the_flag_is_won_by_captures() {
    let report = shipped("capture_the_flag", &["score_goal=2"]);
    assert_all_end_by(&report, "goal");
    assert!(total(&report, |flag| flag.captures) >= 4, "{report}");
    assert!(total(&report, |flag| flag.returns) >= 1, "{report}");
}

#[test]
fn two_lone_carriers_do_not_wait_for_each_other() {
    let report = playtest(plan(&FOUNDRY, "capture_the_flag", 2), &[]);
    assert_all_end_by(&report, "goal");
}

#[test]
fn oddball_is_won_by_carrying_a_ball_that_changes_hands() {
    let report = shipped("oddball", &["score_goal=15"]);
    assert_all_end_by(&report, "goal");
    assert!(total(&report, |ball| ball.takes) >= 6, "{report}");
}

#[test]
fn every_round_of_elimination_ends_by_kills() {
    let report = shipped("elimination", &["flow.rounds_to_win=2"]);
    assert_all_end_by(&report, "rounds");
    let endings = Vec::from_iter(report.round_endings.keys());
    assert_eq!(endings, ["last_standing"], "{report}");
}

#[test]
fn the_infected_catch_every_survivor_when_no_clock_saves_them() {
    let report = shipped("infection", &["flow.rounds=1", "time_limit_seconds=0"]);
    assert_eq!(report.team_wins, [0, 2], "{report}");
    let endings = Vec::from_iter(report.round_endings.keys());
    assert_eq!(endings, ["last_standing"], "{report}");
}

#[test]
fn gun_game_is_won_with_a_blow_after_kills_with_every_gun() {
    let mut game = open(plan(&FOUNDRY, "gun_game", 6), 1);
    let is_over =
        |game: &fyrox_muster::testing::Harness| game.world().game_state().results().is_some();
    assert!(game.advance_until(500.0, is_over).unwrap());
    let causes = Vec::from_iter(eliminations(&game).iter().map(|kill| kill.cause.clone()));
    for gun in ["rocket", "rifle", "shotgun", "marksman"] {
        assert!(causes.iter().any(|cause| cause == gun), "{gun}");
    }
    let scores = game.world().game_state().contenders();
    assert!(scores.iter().any(|&(_, score)| score >= 15));
    assert!(causes.iter().any(|cause| cause == "melee"));
}

#[test]
fn on_courtyard_too_bots_hold_hills_and_carry_flags_and_the_ball() {
    for (stem, goal) in [
        ("king_of_the_hill", "score_goal=10"),
        ("capture_the_flag", "score_goal=1"),
        ("oddball", "score_goal=8"),
    ] {
        assert_all_end_by(&playtest(plan(&COURTYARD, stem, 4), &[goal]), "goal");
    }
}

#[test]
fn the_manuals_juggernaut_is_played_to_its_goal() {
    assert_all_end_by(&documented("Juggernaut", &["score_goal=6"]), "goal");
}

#[test]
fn the_manuals_one_flag_is_played_from_both_sides() {
    let report = documented("One Flag", &["flow.rounds=2", "time_limit_seconds=90"]);
    assert_all_end_by(&report, "rounds");
    assert_eq!(report.round_endings.values().sum::<u32>(), 4, "{report}");
    assert!(total(&report, |flag| flag.captures) >= 1, "{report}");
}

#[test]
fn the_manuals_control_is_played_to_its_goal_over_all_three_zones() {
    let report = documented("Control", &["score_goal=80"]);
    assert_all_end_by(&report, "goal");
    let captured = report.objectives.iter().filter(|zone| zone.captures > 0);
    assert_eq!(captured.count(), 3, "{report}");
}
