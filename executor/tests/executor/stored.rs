//! The released server's files work as they did, and its log has lost no field. The files are in
//! `game/plugin/tests/stored`.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Stdio,
};

use serde_json::Value;

use crate::program::{Program, data_folder, wait_for};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../game/plugin/tests/stored/1")
        .join(name)
}

/// Types `command`, and gives the message of the JSON record that has `words`.
fn ask(server: &mut Program, command: &str, words: &str) -> String {
    server.type_in(command);
    let what = || format!("`{words}` in:\n{}", server.read("stderr"));
    wait_for(what, || {
        let said = server.read("stderr");
        let records = said.lines().flat_map(serde_json::from_str::<Value>);
        let mut messages = records.filter_map(|it| Some(it["message"].as_str()?.to_owned()));
        messages.find(|message| message.contains(words))
    })
}

/// Each field of the stored log must be in `today`, if that has an event of its kind.
fn assert_has_fields_of(log: &str, today: &[Value]) {
    let fields = |line: &Value| {
        let keys = line.as_object().unwrap().keys();
        Vec::from_iter(keys.map(|key| (line["event"].to_string(), key.clone())))
    };
    let now: BTreeSet<_> = today.iter().flat_map(fields).collect();
    let text = fs::read_to_string(stored(log)).unwrap();
    let then = text
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let then = then.filter(|line| today.iter().any(|it| it["event"] == line["event"]));
    let then: BTreeSet<_> = then.flat_map(|line| fields(&line)).collect();
    assert!(then.len() > 20, "{then:?}");
    assert_eq!(&then - &now, BTreeSet::new());
}

#[test]
fn a_servers_config_and_bans_hold() {
    let site = tempfile::tempdir().unwrap();
    for name in ["server.toml", "bans.toml"] {
        fs::copy(stored(name), site.path().join(name)).unwrap();
    }
    let mut server = Program::with("serve --events log", |command| {
        command
            .arg("--data")
            .arg(data_folder())
            .stdin(Stdio::piped());
        command.arg("--config").arg(site.path().join("server.toml"))
    });
    assert!(server.address().starts_with("127.0.0.1:"));
    assert_eq!(server.wait_for_event("listening")["tick_rate"], 30);
    assert_eq!(server.wait_for_event("travel")["to"], "ring");
    ask(&mut server, "status", "Friday Night");
    assert!(server.read("stderr").contains(r#""event":"metrics""#));

    let bans = ask(&mut server, "bans", "Mallory");
    for words in [
        "steam:42",
        "Zoë",
        r#"said "gg" too soon"#,
        "127.0.0.1",
        "aimbot",
    ] {
        assert!(bans.contains(words), "{words}: {bans}");
    }
    server.client("--password sesame").exits_with(3);
    ask(&mut server, "unban 127.0.0.1", "Lifted");
    server.client("--password sesame --spectate").exits_with(3);
    server.client("--password barley").exits_with(3);
    let refusals = server.wait_for_events("rejected", 3);
    let reasons = Vec::from_iter(refusals.iter().map(|line| &line["reason"]));
    assert_eq!(
        reasons,
        ["banned", "spectators_full", "authorization_failed"]
    );

    server.type_in("next 2");
    let travel = server.wait_for_events("travel", 2).remove(1);
    assert_eq!(
        [&travel["to"], &travel["game_type"]],
        ["courtyard", "team_slayer"]
    );
    let _people = [(); 2].map(|()| server.client("--password sesame"));
    let countdown = server.wait_for_event("countdown");
    let ticks = countdown["ends_at"].as_u64().unwrap() - countdown["tick"].as_u64().unwrap();
    assert_eq!(ticks, 11 * 30);
    let log = server.log();
    let before = log
        .iter()
        .skip_while(|it| **it != travel)
        .take_while(|it| **it != countdown);
    let mut are_bots = Vec::from_iter(before.filter_map(|line| line["bot"].as_bool()));
    are_bots.sort_unstable();
    assert_eq!(are_bots, [false, false, true, true]);

    server.type_in("say hello\nkick 0\nquit");
    server.exits_with(0);
    assert_has_fields_of("server.jsonl", &server.log());
}

#[test]
fn a_playtests_log_has_every_field_that_it_had() {
    let mut playtest = Program::run(
        "playtest --map courtyard --game-type capture_the_flag --bots 4 --matches 1 \
         --set time_limit_seconds=40 --events log",
    );
    playtest.exits_with(0);
    assert_has_fields_of("playtest.jsonl", &playtest.log());
}
