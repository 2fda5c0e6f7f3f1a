//! The report that the released `playtest` saved, and the log that it wrote of the same matches.

use std::fs;

use fyrox_muster::{
    Team, Winner,
    playtest::{MatchLogs, Report},
};
use serde_json::Value;

use super::stored;

/// The places in `then` whose values `now` lacks.
fn lost(place: &str, then: &Value, now: &Value) -> Vec<String> {
    match then {
        Value::Object(fields) => (fields.iter())
            .flat_map(|(key, then)| lost(&format!("{place}.{key}"), then, &now[key]))
            .collect(),
        Value::Array(rows) => (rows.iter().enumerate())
            .flat_map(|(at, then)| lost(&format!("{place}[{at}]"), then, &now[at]))
            .collect(),
        _ => Vec::from_iter((then != now).then(|| format!("{place} was {then}, and is {now}"))),
    }
}

fn assert_is_of_the_stored_matches(report: &Report) {
    assert_eq!(report.map, "courtyard");
    assert_eq!(report.game_type.as_deref(), Some("capture_the_flag"));
    assert_eq!((report.matches, report.kills), (2, 15));
    assert_eq!(report.team_wins, [0, 2]);
    let rows = report.match_list.iter();
    let rows = Vec::from_iter(rows.map(|it| (it.seconds, &*it.ending, it.winner, it.kills)));
    let row = |kills| (Some(40.0), "time", Some(Winner::Team(Team(1))), kills);
    assert_eq!(rows, [row(6), row(9)]);
    let flag = report
        .objectives
        .iter()
        .find(|it| it.name == "Red Flag")
        .unwrap();
    assert_eq!((flag.takes, flag.captures, flag.returns), (5, 3, 1));
    assert_eq!(report.warnings, [""; 0]);
}

#[test]
fn a_saved_report_opens_with_all_its_values() {
    let (file, scratch) = (stored().join("1/report.json"), tempfile::tempdir().unwrap());
    let report = Report::load(&file).unwrap();
    assert_is_of_the_stored_matches(&report);

    let again = scratch.path().join("report.json");
    report.save(&again).unwrap();
    let [then, now] =
        [file, again].map(|file| serde_json::from_slice(&fs::read(file).unwrap()).unwrap());
    assert_eq!(lost("report", &then, &now), [""; 0]);
}

#[test]
fn a_match_log_gives_the_report_of_its_matches() {
    let logs = MatchLogs::read(&[stored().join("1/playtest.jsonl")]).unwrap();
    assert_is_of_the_stored_matches(&logs.report(None, None).unwrap());
}
