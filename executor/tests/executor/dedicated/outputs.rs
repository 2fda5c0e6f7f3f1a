//! The two logs, on files, pipes and disks that misbehave.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read},
    path::Path,
    process::Stdio,
};

use serde_json::Value;

use crate::program::{Program, data_folder, wait_for};

const SERVE: &str = "serve --map ring --bind 127.0.0.1:0";

fn logging_to(file: &Path, arguments: &str) -> Program {
    Program::with(arguments, |command| {
        command.arg("--data").arg(data_folder());
        command.arg("--events").arg(file).stdin(Stdio::piped())
    })
}

/// Every line must be whole.
fn lines_of(text: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("{line:?}"));
    text.lines().map(parse).collect()
}

fn wait_to_read(file: &Path, words: &str) -> String {
    let read = || fs::read_to_string(file).unwrap_or_default();
    wait_for(
        || format!("`{words}` in:\n{}", read()),
        || Some(read()).filter(|text| text.contains(words) && text.ends_with('\n')),
    )
}

/// Has the server announce `count` numbered notices, each as long as can be.
fn announce(server: &mut Program, count: usize, letter: &str) {
    let line = |number| format!("say {number:05} {}", letter.repeat(154));
    server.type_in(&(0..count).map(line).collect::<Vec<_>>().join("\n"));
}

fn notice_numbers(lines: &[Value]) -> Vec<usize> {
    let number = |line: &Value| line["text"].as_str()?.get(..5)?.parse().ok();
    lines.iter().filter_map(number).collect()
}

#[test]
fn a_restart_keeps_the_earlier_logs_and_a_start_that_fails_touches_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [log, first, second] = ["log", "log.1", "log.2"].map(|name| folder.path().join(name));
    fs::write(&log, "yesterday\n").unwrap();
    fs::write(&first, "last week\n").unwrap();
    let _server = logging_to(&log, SERVE);
    let running = wait_to_read(&log, "waiting_to_start");
    let address = lines_of(&running)[0]["addr"].as_str().unwrap().to_owned();

    for command in ["serve", "host --headless"] {
        let taken = format!("{command} --map ring --bind {address}");
        logging_to(&log, &taken).exits_with(1);
        logging_to(&folder.path().join("new"), &taken).exits_with(1);
    }
    assert!(fs::read_to_string(&log).unwrap().starts_with(&running));
    assert_eq!(fs::read_to_string(first).unwrap(), "last week\n");
    assert_eq!(fs::read_to_string(second).unwrap(), "yesterday\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_log_that_is_truncated_goes_on_from_its_start() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let mut server = logging_to(&log, SERVE);
    wait_to_read(&log, "waiting_to_start");
    File::create(&log).unwrap();
    server.type_in("say rotated");
    let lines = lines_of(&wait_to_read(&log, "rotated"));
    assert_eq!(lines.last().unwrap()["text"], "rotated");
}

#[cfg(unix)]
#[test]
fn a_log_loses_nothing_while_its_disk_is_full() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let (said, writer) = io::pipe().unwrap();
    // No file can grow past 4 KiB.
    let mut server = Program::at("sh".as_ref(), "-c", |command| {
        command.arg("trap '' XFSZ; ulimit -f 8; exec \"$0\" \"$@\"");
        command
            .arg(env!("CARGO_BIN_EXE_executor"))
            .args(SERVE.split(' '));
        command
            .arg("--data")
            .arg(data_folder())
            .arg("--events")
            .arg(&log);
        command.stdin(Stdio::piped()).stderr(writer)
    });
    announce(&mut server, 22, "x");
    let mut said = BufReader::new(said).lines().map(Result::unwrap);
    assert!(said.any(|line| line.contains("warning: the match log")));

    // Each new try leaves a part of a line there for a moment.
    let read = || Some(fs::read_to_string(&log).unwrap()).filter(|it| it.ends_with('\n'));
    let before = wait_for(|| "the log to end with a whole line".into(), read);
    File::create(&log).unwrap();
    let lines = lines_of(&(before + &wait_to_read(&log, "00021")));
    assert_eq!(notice_numbers(&lines), Vec::from_iter(0..22));
    server.type_in("quit");
    server.exits_with(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_log_that_is_never_written_fails_the_program_in_the_end() {
    let mut server = logging_to("/dev/full".as_ref(), &format!("{SERVE} --for 0.2"));
    let said = server.exits_with(1);
    assert!(
        said.contains("/dev/full cannot be written: No space"),
        "{said}"
    );
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_not_waited_for_and_its_late_reader_gets_every_line() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    let made = std::process::Command::new("mkfifo").arg(&pipe).status();
    assert!(made.unwrap().success());
    let mut server = logging_to(&pipe, SERVE);
    server.wait_to_hear("Listening");
    announce(&mut server, 1000, "x");
    server.wait_to_hear("00999");
    let mut reader = File::open(&pipe).unwrap();
    server.type_in("quit");
    server.wait_to_hear("Asked to stop");
    let lines = lines_of(&io::read_to_string(&mut reader).unwrap());
    server.exits_with(0);
    assert_eq!(notice_numbers(&lines), Vec::from_iter(0..1000));
}

#[test]
fn a_match_log_that_falls_too_far_behind_says_how_many_lines_it_lacks() {
    const COUNT: usize = 14_000;
    let (mut reader, writer) = io::pipe().unwrap();
    let mut server = Program::with(
        &format!("{SERVE} --events - --metrics 0 --log-format json"),
        |command| {
            command.arg("--data").arg(data_folder());
            command.stdin(Stdio::piped()).stdout(writer)
        },
    );
    let metrics = super::metrics::endpoint(&server);
    announce(&mut server, COUNT, "🦀");
    super::metrics::wait_for_count(
        &metrics,
        "muster_dropped_log_lines_total{log=\"events\"}",
        1,
    );
    server.type_in("quit");
    let mut text = String::new();
    reader.read_to_string(&mut text).unwrap();
    server.exits_with(1);

    let lines = lines_of(&text);
    let gap = lines
        .iter()
        .position(|line| line["event"] == "dropped")
        .unwrap();
    let kept = notice_numbers(&lines[..gap]);
    assert!(text.len() >= 8 << 20 && kept.iter().copied().eq(0..kept.len()));
    let dropped: u64 = lines.iter().filter_map(|line| line["lines"].as_u64()).sum();
    assert!(notice_numbers(&lines).len() + dropped as usize >= COUNT);
}

/// A server whose standard error is a full pipe, with more waiting behind it than it will keep.
fn unread_server() -> (Program, io::PipeReader) {
    let (reader, writer) = io::pipe().unwrap();
    let mut server = Program::with(
        &format!("{SERVE} --events log --log-format json"),
        |command| {
            command.arg("--data").arg(data_folder());
            command.stdin(Stdio::piped()).stderr(writer)
        },
    );
    server.type_in(&("help\n".repeat(2500) + "say still ticking"));
    server.wait_for_event("notice");
    (server, reader)
}

#[cfg(unix)]
#[test]
fn a_server_whose_standard_error_is_never_read_plays_and_stops() {
    let (mut server, _reader) = unread_server();
    let mut client = server.client("");
    server.wait_for_play();
    server.signal("TERM");
    client.exits_with(0);
    server.exits_with(0);
    assert_eq!(server.column("results", "reason"), ["stopped"]);
}

#[test]
fn standard_error_says_how_many_lines_it_dropped_and_gets_the_rest_before_the_exit() {
    let (mut server, reader) = unread_server();
    server.type_in("quit");
    let records = lines_of(&io::read_to_string(reader).unwrap());
    server.exits_with(0);
    let is_help = |it: &&Value| it["message"].as_str().unwrap().starts_with("Commands");
    let answered = records.iter().filter(is_help).count() as u64;
    let dropped: u64 = records.iter().filter_map(|it| it["lines"].as_u64()).sum();
    assert!(
        answered > 1000 && dropped > 0 && answered + dropped >= 2500,
        "{answered} {dropped}"
    );
}

#[cfg(unix)]
#[test]
fn a_log_that_is_deleted_goes_on_in_a_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let mut server = logging_to(&log, SERVE);
    wait_to_read(&log, "waiting_to_start");
    fs::remove_file(&log).unwrap();
    server.type_in("say afterwards");
    wait_to_read(&log, "afterwards");
    server.wait_to_hear("the match log was deleted");
}
