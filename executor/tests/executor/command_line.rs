//! Flags, messages and exit statuses.

use std::fs;

use serde_json::Value;

use crate::program::{Program, copy_of_data};

#[test]
fn help_explains_every_command_and_the_exit_statuses() {
    let mut help = Program::run("--help");
    help.exits_with(0);
    let text = help.read("stdout");
    for expected in [
        "serve",
        "join",
        "check",
        "--override-scene",
        "--autoplay",
        "--wait-for",
        "Exit status",
    ] {
        assert!(
            text.contains(expected),
            "{expected} is missing from:\n{text}"
        );
    }
}

#[test]
fn a_mistake_is_named_and_nothing_starts() {
    let serve = "serve --bind 127.0.0.1:0";
    for (arguments, status, words) in [
        ("serve --bogus".into(), 2, "--bogus"),
        ("join nowhere".into(), 2, "port"),
        (format!("{serve} --loss 101"), 2, "0 to 100"),
        (format!("{serve} --set score_gaol=3"), 2, "score_goal"),
        (format!("{serve} --set teams=9"), 2, "teams"),
        (format!("{serve} --set flow.lives=1"), 2, "needs rounds"),
        (
            "host --headless --bind 127.0.0.1:0 --set scoring.kill=0".into(),
            2,
            "nothing that can happen",
        ),
        (
            "playtest --set traits.0.team=Reds".into(),
            2,
            "traits[0].team",
        ),
        (
            format!("{serve} --max-players 2 --wait-for 3"),
            2,
            "--max-players",
        ),
        (format!("{serve} --map fondry"), 1, "foundry"),
        (format!("{serve} --game-type slayr"), 1, "slayer"),
        (
            format!("{serve} --events no/such/folder/log"),
            1,
            "no/such/folder",
        ),
        // Elsewhere there is always a display.
        #[cfg(target_os = "linux")]
        ("--override-scene foundry".into(), 1, "display"),
    ] {
        let said = Program::run(&arguments).exits_with(status);
        assert!(
            said.contains(words) && !said.contains("Listening"),
            "{arguments}: {said}"
        );
    }
}

#[test]
fn a_port_that_is_taken_is_named() {
    let server = Program::serve("");
    let said = Program::run(&format!("serve --bind {}", server.address())).exits_with(1);
    assert!(said.contains(&server.address()), "{said}");
}

#[test]
fn standard_output_can_be_the_log_and_holds_nothing_else() {
    let mut server = Program::run("serve --bind 127.0.0.1:0 --bots 1 --for 0.2 --events -");
    server.exits_with(0);
    let lines: Vec<Value> = server
        .read("stdout")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(lines[0]["event"], "listening");
    assert_eq!(
        (&lines[1]["event"], &lines[1]["to"]),
        (&"travel".into(), &"foundry".into())
    );
    assert!(lines.iter().all(|line| line["tick"].is_u64()));
}

#[test]
fn the_shipped_data_has_no_findings() {
    let mut check = Program::run("check --json");
    check.exits_with(0);
    let report: Value = serde_json::from_str(&check.read("stdout")).unwrap();
    assert_eq!(report["findings"], Value::Array(Vec::new()));
}

#[test]
fn check_names_the_fault_in_a_game_type() {
    let data = copy_of_data();
    fs::write(
        data.path().join("game_types/odd.gametype"),
        "name = \"Odd\"\n[rules]\nscore_gaol = 3\n",
    )
    .unwrap();
    let mut check = Program::with("check --json", |command| {
        command.arg("--data").arg(data.path())
    });
    check.exits_with(1);
    let report: Value = serde_json::from_str(&check.read("stdout")).unwrap();
    let finding = &report["findings"][0];
    assert_eq!(
        (&finding["severity"], &finding["code"]),
        (&"error".into(), &"bad_game_type".into())
    );
    let message = finding["message"].as_str().unwrap();
    assert!(
        message.contains("odd.gametype:3") && message.contains("score_goal"),
        "{message}"
    );
}

#[test]
fn a_server_logs_what_logic_does_on_request() {
    let mut server = Program::serve(
        "--map ring --bots 2 --wait-for 0 --for 1 --trace-logic --set countdown_seconds=0 \
         --set logic[0].when=round_begins --set logic[0].do[0]=end_round",
    );
    server.exits_with(0);
    assert_eq!(server.events("fired")[0]["when"], "round_begins");
}
