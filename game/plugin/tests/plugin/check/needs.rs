//! What game types need of a map.

use fyrox_muster::{
    check::FindingCode::*,
    scripts::StartTeam::{self, *},
};

use super::yard::*;

fn yard_with(teams: &[StartTeam], seats: u16) -> Yard {
    let mut yard = Yard::without_starts();
    yard.mode().max_players = seats.into();
    for (step, &team) in (0_u8..).zip(teams) {
        yard.start_for(team, "Start", [f32::from(step) - 5.0, 0.0, 0.0]);
    }
    yard
}

fn needs(teams: &[StartTeam], seats: u16, game_type: &str) -> Vec<Found> {
    found(&yard_with(teams, seats).check(Some(game_type)).findings)
}

#[test]
fn a_map_needs_a_start() {
    assert_eq!(yard_with(&[], 1).found(), [error(NoStarts, "")]);
    assert_eq!(yard_with(&[Any], 1).found(), []);
}

#[test]
fn more_than_four_seats_to_a_start_is_a_warning() {
    assert_eq!(
        yard_with(&[Any; 3], 13).found(),
        [warning(TooFewStarts, "")]
    );
    assert_eq!(yard_with(&[Any; 3], 12).found(), []);
}

#[test]
fn a_game_type_needs_two_starts_and_one_for_each_team() {
    assert_eq!(needs(&[Any], 4, "solo"), [error(TooFewStarts, "")]);
    assert_eq!(needs(&[Any; 2], 4, "solo"), []);
    for (starts, expected) in [(2, vec![error(TooFewStarts, "")]), (3, vec![])] {
        let mut yard = yard_with(&vec![Any; starts], 4);
        yard.project.write(
            "game_types/three.gametype",
            "name = 'Three'\nrules.teams = 3",
        );
        assert_eq!(found(&yard.check(Some("three")).findings), expected);
    }
}

#[test]
fn each_team_needs_a_start_of_its_own_or_one_for_anyone() {
    assert_eq!(
        needs(&[Red, Red, Green], 8, "sides"),
        [error(TeamWithoutStarts, "")]
    );
    assert_eq!(needs(&[Red, Red, Blue], 8, "sides"), []);
    assert_eq!(needs(&[Red, Red, Any], 8, "sides"), []);
    assert_eq!(needs(&[Red, Red, Green], 8, "solo"), []);
}

#[test]
fn a_team_with_too_small_a_share_of_the_starts_is_a_warning() {
    assert_eq!(
        needs(&[Red, Red, Red, Blue], 16, "sides"),
        [warning(TooFewStarts, "")]
    );
    assert_eq!(needs(&[Red, Red, Blue, Blue], 16, "sides"), []);
}

#[test]
fn without_a_game_type_the_report_only_says_which_are_supported() {
    let mut yard = yard_with(&[Red, Red], 8);
    let report = yard.check(None);
    assert_eq!(report.findings, []);
    let table = "yard.rgs supports Solo\n  not Sides: the Blue team has no start\n";
    assert!(report.to_string().contains(table), "{report}");
    assert_eq!(report.maps[0].1, yard.survey().game_types());
}

#[test]
fn a_map_that_does_not_load_supports_nothing() {
    let mut yard = Yard::new();
    yard.mode().max_players = 0.into();
    let report = yard.check(None);
    assert!(
        report.to_string().contains("supports no game type"),
        "{report}"
    );
}

#[test]
fn a_type_whose_rules_cannot_work_is_not_supported_and_is_no_fault_of_the_map() {
    let mut yard = Yard::new();
    let broken = "name = 'Sides'\nrules.flow = { lives = 1, rounds = 0 }";
    yard.project.write("game_types/sides.gametype", broken);
    let report = yard.check(None);
    let table = "yard.rgs supports Solo\n  not Sides: its rules cannot work\n";
    assert!(
        report.to_string().contains(table) && !report.has_errors(),
        "{report}"
    );

    let [finding] = &yard.survey().findings()[..] else {
        panic!("one flaw is one finding");
    };
    assert!(
        finding.is_elsewhere
            && finding
                .message
                .contains("Flow > Lives (`flow.lives`) needs")
    );
    assert!(finding.detail.contains("Set Flow > Rounds:") && !finding.detail.contains('`'));
    assert_eq!(finding.field.as_deref(), Some("rules.flow.lives"));
}
