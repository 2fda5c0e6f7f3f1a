//! `--record`, and the command `replay`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{Program, copy_of_data, data_folder, wait_for};

/// The cheapest match there is, of three seconds.
const RING: &str =
    "--map ring --bots 2 --set countdown_seconds=0 --set time_limit_seconds=3 --set tie=draw";

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut files = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    files.sort();
    files
}

fn recording(arguments: &str, folder: &Path) -> Program {
    Program::with(arguments, |command| {
        command.arg("--data").arg(data_folder());
        command.arg("--record").arg(folder)
    })
}

pub fn replay(file: &Path, arguments: &str) -> Program {
    let arguments = format!("replay --headless --events log {arguments}");
    Program::with(&arguments, |command| {
        command.arg(file).arg("--data").arg(data_folder())
    })
}

fn log_of(file: &Path) -> Vec<Value> {
    let mut program = replay(file, "");
    assert_eq!(program.exits_with(0), "");
    program.log()
}

/// The lines of a log that are of a match, and not of a connection or a lobby.
fn of_matches(mut log: Vec<Value>) -> Vec<Value> {
    let mut is_in_match = false;
    log.retain(|line| {
        if line["event"] == "travel" {
            is_in_match = line["to"] != "lobby";
        }
        is_in_match && !["net", "playtest"].contains(&line["event"].as_str().unwrap())
    });
    log
}

#[test]
fn a_servers_replay_and_a_clients_give_their_match_logs_again() {
    let folder = TempDir::new().unwrap();
    let [whole, own] = ["server", "client"].map(|name| folder.path().join(name));
    let serve = format!("serve --bind 127.0.0.1:0 --events log --matches 1 --observe {RING}");
    let mut server = recording(&format!("{serve} --password swordfish"), &whole);
    let join = format!("join {} --headless --events log", server.address());
    let mut client = recording(&format!("{join} --autoplay --password swordfish"), &own);
    for (program, folder) in [(&mut server, whole), (&mut client, own)] {
        program.exits_with(0);
        let [file] = files_in(&folder).try_into().unwrap();
        assert!(file.to_str().unwrap().ends_with("_ring.replay"));
        let log = log_of(&file);
        assert!(log.iter().any(|line| line["event"] == "results"));
        assert_eq!(log, of_matches(program.log()));
    }
}

#[test]
fn a_host_records_its_match_and_not_its_lobby() {
    let folder = TempDir::new().unwrap();
    let host = "host --headless --bind 127.0.0.1:0 --events log --wait-for 1 --matches 1";
    let mut host = recording(&format!("{host} {RING}"), folder.path());
    host.exits_with(0);
    let [file] = files_in(folder.path()).try_into().unwrap();
    assert_eq!(log_of(&file), of_matches(host.log()));
}

#[test]
fn a_playtest_records_each_match_and_a_replay_can_be_read_from_a_time_or_cut_short() {
    let folder = TempDir::new().unwrap();
    let rules = "--set countdown_seconds=2 --set time_limit_seconds=20 --set tie=draw";
    let playtest = format!("playtest --map ring --bots 4 --matches 2 --events log {rules}");
    let mut playtest = recording(&playtest, folder.path());
    playtest.exits_with(0);
    let files = files_in(folder.path());
    assert!(
        files.len() == 2
            && files[1]
                .to_str()
                .unwrap()
                .ends_with("_seed1_match0002.replay")
    );
    let logs = Vec::from_iter(files.iter().map(|file| log_of(file)));
    assert_eq!(logs.concat(), of_matches(playtest.log()));

    let (file, whole) = (&files[0], &logs[0]);
    let start = whole.iter().find(|line| line["to"] == "in_progress");
    let from = start.unwrap()["tick"].as_u64().unwrap() + 90;
    let mut later = replay(file, "--from 1.5");
    later.exits_with(0);
    let rest = whole
        .iter()
        .filter(|line| line["tick"].as_u64() >= Some(from));
    assert_eq!(later.log(), Vec::from_iter(rest.cloned()));

    let bytes = fs::read(file).unwrap();
    fs::write(file, &bytes[..bytes.len() * 2 / 3]).unwrap();
    let mut cut = replay(file, "");
    assert_eq!(cut.exits_with(0), "warning: the replay was cut short\n");
    assert!(whole.starts_with(&cut.log()) && (10..whole.len()).contains(&cut.log().len()));

    let data = copy_of_data();
    let maps = data.path().join("maps");
    fs::copy(maps.join("foundry.rgs"), maps.join("ring.rgs")).unwrap();
    let mut changed = Program::with("replay --headless", |command| {
        command.arg(&files[1]).arg("--data").arg(data.path())
    });
    assert!(changed.exits_with(0).contains("the map has changed"));

    fs::write(file, &bytes[..40]).unwrap();
    let others = [
        (file.clone(), "its header cannot be read"),
        (maps.join("ring.rgs"), "it is not a replay"),
        (maps.clone(), "it is not a file"),
        (maps.join("nowhere"), "nowhere cannot be read"),
    ];
    for (file, words) in others {
        let said = replay(&file, "").exits_with(1);
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_refused_before_listening() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut server = recording("serve --bind 127.0.0.1:0 --map ring", file.path());
    let said = server.exits_with(1);
    assert!(said.contains("it is not a folder") && !said.contains("Listening"));
}

#[cfg(unix)]
#[test]
fn a_server_that_is_killed_leaves_a_replay_that_plays() {
    let folder = TempDir::new().unwrap();
    let serve = "serve --bind 127.0.0.1:0 --events log --map ring --bots 2 --wait-for 0 --observe";
    let server = recording(&format!("{serve} --set countdown_seconds=0"), folder.path());
    let seen = server.wait_for_events("whereabouts", 2);
    let has_seen = || {
        let mut program = replay(files_in(folder.path()).first()?, "");
        let said = program.exits_with(0);
        program
            .events("whereabouts")
            .starts_with(&seen)
            .then_some(said)
    };
    wait_for(|| "the replay to catch up".into(), has_seen);
    server.signal("KILL");
    assert_eq!(has_seen().unwrap(), "warning: the replay was cut short\n");
}

#[test]
fn a_stored_replay_gives_all_that_its_log_had() {
    let folder = data_folder().join("../game/plugin/tests/stored/replays/1");
    let mut program = replay(&folder.join("arena.replay"), "");
    program.exits_with(0);
    let stored = fs::read_to_string(folder.join("arena.jsonl")).unwrap();
    let (stored, today) = (Vec::from_iter(stored.lines()), program.log());
    assert_eq!(today.len(), stored.len());
    for (line, today) in stored.iter().zip(today) {
        let line: Value = serde_json::from_str(line).unwrap();
        // A row of the results may gain fields too.
        let fields = line.as_object().unwrap().iter();
        for (key, value) in
            fields.filter(|(key, _)| line["event"] != "results" || *key != "players")
        {
            assert_eq!(today[key], *value, "{line}");
        }
    }
}
