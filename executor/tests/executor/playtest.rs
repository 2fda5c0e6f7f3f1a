//! The command `playtest`.

use std::{fs, process::Stdio};

use serde_json::Value;

use crate::program::{Program, data_folder, wait_for};

/// Sumo's matches cost next to nothing.
const SUMO: &str = "playtest --map ring --bots 4";
const ARENA: &str = "playtest --map courtyard --game-type test_team_slayer --bots 6";

fn json(program: &mut Program) -> Value {
    program.exits_with(0);
    let mut report: Value = serde_json::from_str(&program.read("stdout")).unwrap();
    assert!(report["wall_seconds"].take().is_number());
    report
}

#[test]
fn the_json_has_the_figures_that_scripts_depend_on_and_repeats() {
    let run = |threads| {
        Program::run(&format!(
            "{ARENA} --set score_goal=10 --matches 3 --json --threads {threads}"
        ))
    };
    let (mut one, mut three) = (run(1), run(3));
    let report = json(&mut one);
    assert_eq!(report, json(&mut three));
    assert_eq!(one.read("stderr"), "", "no bar is drawn in a file");
    assert_eq!(report["matches"], 3);
    for total in ["simulated_seconds", "kills", "spawns", "seconds_to_contact"] {
        assert!(report[total].as_f64() > Some(0.0), "{total}");
    }
    for share in [
        "spawn_deaths",
        "deaths_within_10",
        "seen_at_spawn",
        "start_entropy",
        "stuck_share",
    ] {
        let [low, high] = [0, 1].map(|end| report["intervals"][share][end].as_f64().unwrap());
        assert!(
            [0.0, low, report[share].as_f64().unwrap(), high, 1.0].is_sorted(),
            "{share}"
        );
    }
    let wins = report["team_wins"].as_array().unwrap().iter();
    assert_eq!(wins.filter_map(Value::as_u64).sum::<u64>(), 3);
    let starts = report["starts"].as_array().unwrap();
    assert!(starts.iter().all(|start| start["name"].is_string()));
    let spawns = starts.iter().filter_map(|start| start["spawns"].as_u64());
    assert_eq!(report["spawns"], spawns.sum::<u64>());
}

#[test]
fn a_playtest_s_log_gives_the_same_report_again() {
    let mut played = Program::run(&format!(
        "{SUMO} --matches 3 --events log --explain-spawns --json --set spawn_policy=random"
    ));
    let mut report = json(&mut played);
    assert!(
        report["seconds_to_contact"].is_number() && report["seen_at_spawn"].as_f64() > Some(0.9)
    );
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("evening one.log");
    fs::write(&log, played.read("log")).unwrap();
    let read = |flags: &str| {
        Program::with(&format!("playtest {flags} --from-log"), |command| {
            command.arg(&log).arg("--data").arg(data_folder())
        })
    };
    report["bots"].take();
    report["overrides"] = Value::Array(Vec::new());
    assert_eq!(json(&mut read("--json")), report);
    assert!(read("--map foundry").exits_with(1).contains("they have"));
    read("--bots 3").exits_with(2);
}

#[test]
fn only_a_server_that_observes_logs_what_clients_cannot_know() {
    let rules = "--set time_limit_seconds=1.5 --set tie=draw --set countdown_seconds=0";
    let serve = |flag| Program::serve(&format!("--map ring --bots 2 --wait-for 0 {rules} {flag}"));
    for (server, observes) in [(serve(""), false), (serve("--observe"), true)] {
        server.wait_for_event("results");
        for event in ["sighted", "whereabouts"] {
            assert_eq!(!server.events(event).is_empty(), observes, "{event}");
        }
    }
}

#[test]
fn the_match_that_is_watched_is_the_one_that_was_played() {
    let run = |how| {
        Program::run(&format!(
            "{ARENA} --set score_goal=6 --seed 5 --events log {how}"
        ))
    };
    let logs = ["--only 3", "--watch 3 --unattended"]
        .map(run)
        .map(|mut program| {
            program.exits_with(0);
            let mut log = program.log();
            log.truncate(
                1 + log
                    .iter()
                    .position(|line| line["event"] == "results")
                    .unwrap(),
            );
            let watcher = log.iter().position(|line| line["role"] == "spectator");
            let heading = log.iter().position(|line| line["event"] == "playtest");
            log.remove(watcher.xor(heading).unwrap());
            log
        });
    assert!(
        logs[0]
            .iter()
            .filter(|line| line["event"] == "elimination")
            .count()
            >= 6
    );
    assert_eq!(logs[0], logs[1]);
}

#[test]
fn a_match_that_is_watched_is_cut_off_where_it_was_when_played() {
    let ticks = ["--only 1", "--watch 1 --unattended"].map(|how| {
        let mut program = Program::run(&format!("{SUMO} --cut-off 7 --events log {how}"));
        program.exits_with(0);
        let log = program.log();
        let cut = log.iter().find(|line| line["event"] == "cut_off");
        [cut, log.last()].map(|line| line.unwrap()["tick"].as_u64())
    });
    assert_eq!(ticks, [[Some(420); 2]; 2]);
}

#[test]
fn two_reports_are_compared_in_the_terminal_and_on_the_page() {
    let mut first = Program::run(&format!(
        "{SUMO} --matches 8 --set score_goal=2 --out before.json"
    ));
    first.exits_with(0);
    let folder = tempfile::tempdir().unwrap();
    let before = folder.path().join("before.json");
    fs::write(&before, first.read("before.json")).unwrap();
    let flags = "--matches 8 --set score_goal=12 --html page.html --compare";
    let mut second = Program::with(&format!("{SUMO} {flags}"), |command| {
        command.arg(&before).arg("--data").arg(data_folder())
    });
    second.exits_with(0);
    let text = second.read("stdout");
    let is_real = |line: &str| line.contains("Match length") && line.ends_with("really different");
    assert!(
        text.lines().any(is_real) && text.contains("score_goal=2"),
        "{text}"
    );
    let page = second.read("page.html");
    for part in [
        "Before and after",
        "really different",
        "Where players die",
        "<svg",
    ] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn a_suspicion_comes_with_an_offer_to_play_on_which_settles_it() {
    let rigged = "--set flow.wins_on_time=red --set time_limit_seconds=1 --set countdown_seconds=0";
    let run = |flags| Program::run(&format!("{ARENA} {rigged} --matches 9 {flags}"));
    let (mut plain, mut settled) = (
        run("--fail-if findings>0"),
        run("--settle --json --events log"),
    );
    plain.exits_with(0);
    let text = plain.read("stdout");
    assert!(
        text.contains("Red side may have") && text.contains("add --settle"),
        "{text}"
    );
    let report = json(&mut settled);
    assert_eq!(report["findings"][0]["kind"], "favoured_side");
    assert_eq!(report["matches"], settled.events("playtest").len());
    assert!(report["matches"].as_u64() > Some(9) && report["suspicions"][0].is_null());
    run("--settle --only 1").exits_with(2);
}

#[test]
fn a_threshold_decides_the_exit_status_and_the_report_is_kept() {
    let run = |limit| {
        Program::run(&format!(
            "{SUMO} --matches 2 --out report.json --fail-if {limit}"
        ))
    };
    run("stuck_share>90%").exits_with(0);
    let mut failing = run("seen_at_spawn>10%");
    assert!(failing.exits_with(1).contains("seen_at_spawn>10%: it is"));
    assert!(failing.read("report.json").starts_with('{'));
    assert!(run("luck>1").exits_with(2).contains("spawn_deaths"));
}

#[test]
fn what_cannot_work_is_refused_before_any_match() {
    for (flags, status, words) in [
        ("--html nowhere/page.html", 2, "its folder does not exist"),
        ("--events same --out same", 2, "the same file"),
        ("--events same --compare same", 2, "the same file"),
        ("--compare missing.json", 1, "missing.json cannot be read"),
        // Elsewhere there is always a display.
        #[cfg(target_os = "linux")]
        ("--watch 1", 1, "no display"),
        ("--matches 10001", 2, "10000"),
    ] {
        let said = Program::run(&format!("{SUMO} {flags}")).exits_with(status);
        assert!(said.contains(words), "{flags}: {said}");
    }
}

#[test]
fn stopping_keeps_what_has_finished() {
    let stops: &[fn(&mut Program)] = &[
        Program::close_input,
        #[cfg(unix)]
        |program| program.interrupt(),
    ];
    for stop in stops {
        let flags = "--matches 10000 --threads 1 --progress --json --set spawn_policy=quake3";
        let mut program = Program::with(&format!("{SUMO} {flags}"), |command| {
            command
                .arg("--data")
                .arg(data_folder())
                .stdin(Stdio::piped())
        });
        let told = || program.read("stderr");
        wait_for(told, || {
            told()
                .contains(r#"{"done":1,"matches":10000}"#)
                .then_some(())
        });
        stop(&mut program);
        let report = json(&mut program);
        let (done, left) = (&report["matches"], &report["bots"]["unplayed"]);
        assert!(
            done.as_u64() > Some(0) && left.as_u64() > Some(0),
            "{done}, {left}"
        );
    }
}
