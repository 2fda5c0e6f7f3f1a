//! Playtests of generated maps that have one fault planted in them, and of maps that have none.

mod level;
mod maps;

use std::{env, fs, path::Path, process::Command};

use serde_json::Value;

use self::maps::{Case, ODD, cases};
use crate::program::copy_of_data;

/// Imports the case's level and plays it, as a designer would. Its files go to `folder`.
fn playtest(case: &Case, folder: &Path, flags: &str) -> Value {
    let data = copy_of_data();
    let file = |extension| folder.join(&case.name).with_extension(extension);
    let run = |words: String, files: &[(&str, &'static str)]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_executor"));
        command.args(words.split_whitespace());
        for (flag, extension) in files {
            command.args(flag.split_whitespace()).arg(file(*extension));
        }
        command.arg("--data").arg(data.path());
        let output = command
            .env("MUSTER_CACHE", data.path().join("cache"))
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{}: {said}", case.name);
    };
    case.level.save(&file("gltf"));
    let (name, game_type) = (&case.name, case.game_type);
    run(format!("import --out {name}"), &[("", "gltf")]);
    let words = format!("playtest --map {name} --game-type {game_type} {flags}");
    run(words, &[("--out", "json"), ("--html", "html")]);
    serde_json::from_slice(&fs::read(file("json")).unwrap()).unwrap()
}

fn findings(report: &Value) -> &[Value] {
    report["findings"].as_array().unwrap()
}

/// The start that a finding is about.
fn start_of<'a>(report: &'a Value, finding: &Value) -> Option<&'a Value> {
    Some(&report["starts"][finding["start"].as_u64()? as usize])
}

/// The finding that names the planted fault. On a fair map it is any finding, which is a false alarm.
fn alarm<'a>(case: &Case, report: &'a Value) -> Option<&'a Value> {
    findings(report).iter().find(|finding| {
        let start = start_of(report, finding).and_then(|it| it["name"].as_str());
        case.found_as.is_empty()
            || case.found_as.iter().any(|kind| finding["kind"] == *kind)
                && (!case.is_of_start || start.is_some_and(|name| name.ends_with(ODD)))
    })
}

/// With short matches that need no trials, to spare the time.
fn briefly(name: &str, matches: u32) -> (Case, Value) {
    let case = cases(1).into_iter().find(|it| it.name == name).unwrap();
    let rules = "--set time_limit_seconds=30 --set tie=draw --set spawn_policy=random";
    let flags = format!("--matches {matches} {rules}");
    let report = playtest(&case, tempfile::tempdir().unwrap().path(), &flags);
    (case, report)
}

#[test]
fn the_map_check_s_errors_are_findings_and_make_their_starts_bad() {
    for (name, code) in [
        ("start_over_nothing", "start_floating"),
        ("cut_in_two", "start_unreachable"),
    ] {
        let (case, report) = briefly(name, 1);
        let finding = alarm(&case, &report).expect(name);
        assert_eq!(finding["code"], code);
        assert_eq!(start_of(&report, finding).unwrap()["grade"], "bad");
    }
}

#[test]
fn a_start_that_kills_by_no_opponent_s_hand_is_found_by_playing() {
    let (case, report) = briefly("start_on_a_trapdoor", 12);
    let start = start_of(&report, alarm(&case, &report).unwrap()).unwrap();
    assert_eq!(start["grade"], "bad");
    assert!(
        start["judged"]["early_deaths"]["value"].as_f64() > Some(0.8),
        "{start}"
    );
    assert!(start["spawn_death_count"].as_u64() < Some(3), "{start}");
}

#[test]
fn a_pickup_out_of_reach_is_found_and_the_others_are_counted() {
    let (case, report) = briefly("pickup_out_of_reach", 10);
    let message = alarm(&case, &report).unwrap()["message"].as_str().unwrap();
    assert!(
        message.starts_with("Nobody took the marksman at (0, 4, 0)"),
        "{message}"
    );
    let pickups = report["pickups"].as_array().unwrap();
    let taken = pickups.iter().filter(|it| it["takes"].as_u64() > Some(0));
    assert!(pickups.len() == 5 && taken.count() >= 2, "{pickups:?}");
}

#[test]
fn objectives_are_named_by_their_side_and_timed_and_a_fair_map_has_no_finding() {
    let (_, report) = briefly("fair_capture_the_flag_1", 4);
    assert_eq!(findings(&report), [Value::Null; 0]);
    let objectives = report["objectives"].as_array().unwrap();
    let mut labels: Vec<_> = objectives
        .iter()
        .map(|it| it["label"].as_str().unwrap())
        .collect();
    labels.sort_unstable();
    assert_eq!(labels, ["Blue Base", "Blue Flag", "Red Base", "Red Flag"]);
    let flag = objectives
        .iter()
        .find(|it| it["label"] == "Red Flag")
        .unwrap();
    let [red, blue] = [0, 1].map(|side| &flag["approaches"][side]);
    let metres = |it: &Value| it["metres"].as_f64().unwrap();
    assert!(metres(red) < 20.0 && metres(blue) > 40.0, "{flag}");
    let speed = metres(blue) / blue["seconds"]["value"].as_f64().unwrap();
    assert!((2.0..10.0).contains(&speed), "{flag}");
}

/// `cargo xtask faults` runs this. `MUSTER_FAULTS` has the seed, and then the maps to play if not all.
#[test]
#[ignore = "it plays 24 playtests at their default settings"]
fn the_whole_suite() {
    let asked = env::var("MUSTER_FAULTS").unwrap_or_default();
    let mut words = asked.split_whitespace();
    let seed = words.next().map_or(Ok(1), str::parse::<u32>);
    let (seed, names) = (
        seed.expect("the seed is a whole number"),
        Vec::from_iter(words),
    );
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("faults/{seed}"));
    fs::create_dir_all(&folder).unwrap();

    let mut cases = cases(seed.into());
    cases.retain(|case| names.is_empty() || names.iter().any(|it| case.name.contains(it)));
    assert!(!cases.is_empty(), "no map's name has any of {names:?}");
    let (mut missed, mut false_alarms) = (0, 0);
    for case in &cases {
        let report = playtest(case, &folder, "");
        let alarm = alarm(case, &report);
        let outcome = match (case.found_as.is_empty(), alarm.is_some()) {
            (false, true) => "found",
            (true, false) => "clear",
            (false, false) => {
                missed += 1;
                "MISSED"
            }
            (true, true) => {
                false_alarms += 1;
                "FALSE ALARM"
            }
        };
        let suspicions = report["suspicions"].as_array().unwrap().len();
        let message = alarm.and_then(|it| it["message"].as_str()).unwrap_or("");
        let (name, found) = (&case.name, findings(&report).len());
        println!("{name:26} {outcome:11} {found} found, {suspicions} suspected. {message}");
    }
    let folder = folder.display();
    println!("Missed: {missed}. False alarms: {false_alarms}. The reports are in {folder}.");
    assert!(missed <= 1 && false_alarms <= 1);
}
