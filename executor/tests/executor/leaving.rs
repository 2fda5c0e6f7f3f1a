//! Refusals, departures and lost connections.

use std::{fs, net::UdpSocket};

use crate::program::{Program, copy_of_data};

#[test]
fn a_refused_client_says_why_and_both_logs_have_it() {
    let server = Program::serve("--max-players 1 --max-spectators 0");
    let _first = server.client("");
    server.wait_for_event("joined");
    for (arguments, reason, words) in [
        ("", "server_full", "server is full"),
        ("--spectate", "spectators_full", "spectator"),
    ] {
        let mut refused = server.client(arguments);
        assert!(refused.exits_with(3).contains(words));
        let line = refused.wait_for_event("rejected");
        assert_eq!(line["reason"], reason);
        assert!(server.events("rejected").contains(&line));
    }
}

#[test]
fn a_client_with_another_map_is_refused_by_its_name() {
    let data = copy_of_data();
    fs::copy(
        data.path().join("maps/courtyard.rgs"),
        data.path().join("maps/foundry.rgs"),
    )
    .unwrap();
    let server = Program::serve("--map foundry");
    let join = format!("join {} --headless", server.address());
    let mut client = Program::with(&join, |command| command.arg("--data").arg(data.path()));
    assert!(client.exits_with(3).contains("`foundry`"));
    assert_eq!(
        server.wait_for_event("rejected")["reason"],
        "content_mismatch"
    );
}

#[test]
fn an_invite_admits_only_to_the_server_that_it_names() {
    let server = Program::serve("");
    let fingerprint = server.wait_for_event("listening")["fingerprint"]
        .as_str()
        .unwrap()
        .to_owned();
    let join = |fingerprint: &str| {
        Program::run(&format!(
            "join {}#{fingerprint} --headless --for 0",
            server.address()
        ))
    };
    join(&fingerprint).exits_with(0);
    assert!(join(&"0".repeat(64)).exits_with(4).contains("fingerprint"));
}

#[test]
fn a_server_that_does_not_answer_is_unreachable() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut client = Program::run(&format!("join {} --headless", silent.local_addr().unwrap()));
    assert!(client.exits_with(4).contains("could not reach the server"));
}

#[test]
fn leaving_cleanly_frees_the_seat_at_once() {
    let server = Program::serve("--max-players 1");
    for _ in 0..2 {
        server.client("--for 0.5").exits_with(0);
    }
    assert!(
        server
            .wait_for_events("left", 2)
            .iter()
            .all(|line| line["reason"] == "quit")
    );
    assert!(server.events("rejected").is_empty());
}

#[test]
fn each_end_notices_when_the_other_dies_silently() {
    let server = Program::serve("--wait-for 3");
    let (doomed, mut survivor) = (server.client(""), server.client(""));
    server.wait_for_events("joined", 2);
    drop(doomed);
    assert_eq!(server.wait_for_event("left")["reason"], "connection_lost");
    drop(server);
    assert!(survivor.exits_with(4).contains("connection was lost"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_cleanly_at_either_end() {
    let mut server = Program::serve("--wait-for 3");
    let (mut first, mut second) = (server.client(""), server.client(""));
    first.wait_for_events("joined", 2);
    second.wait_for_events("joined", 2);
    first.interrupt();
    first.exits_with(0);
    assert_eq!(first.log().pop().unwrap()["event"], "net");
    assert_eq!(server.wait_for_event("left")["reason"], "quit");
    server.interrupt();
    server.exits_with(0);
    second.exits_with(0);
}

#[cfg(unix)]
#[test]
fn a_client_that_is_stopped_until_the_server_drops_it_comes_back() {
    let server = Program::serve("--map ring --wait-for 2");
    let client = server.client("");
    client.wait_for_event("joined");
    client.signal("STOP");
    assert_eq!(
        server.wait_for_event("connection_dropped")["reason"],
        "connection_lost"
    );
    client.signal("CONT");
    let joined = server.wait_for_events("joined", 2);
    assert_eq!(joined[0]["player"], joined[1]["player"]);
}
