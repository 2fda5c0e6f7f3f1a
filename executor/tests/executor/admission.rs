//! Passwords and tickets.

use crate::program::{Program, wait_for};

/// Runs a `ticket` command, and gives the line that it prints.
fn ticket(arguments: &str, key: &std::path::Path) -> String {
    let mut program = Program::with(&format!("ticket {arguments}"), |command| command.arg(key));
    program.exits_with(0);
    program.read("stdout").trim().into()
}

#[test]
fn a_password_lets_in_only_those_who_know_it() {
    let server = Program::serve("--password sesame");
    for arguments in ["", "--password Sesame"] {
        assert!(server.client(arguments).exits_with(3).contains("password"));
    }
    server
        .client("--password sesame --local-players 2 --for 0.5")
        .exits_with(0);
    assert_eq!(server.events("joined").len(), 2);
    assert!(
        server
            .events("rejected")
            .iter()
            .all(|line| line["reason"] == "authorization_failed")
    );
}

#[test]
fn a_ticket_carries_a_name_and_a_team_and_only_a_fresh_true_one_counts() {
    let folder = tempfile::tempdir().unwrap();
    let [key, other_key] = ["key", "other"].map(|name| folder.path().join(name));
    let public = ticket("keys --out", &key);
    ticket("keys --out", &other_key);
    Program::with("ticket keys --out", |command| command.arg(&key)).exits_with(1);

    let server = Program::serve(&format!("--game-type team_slayer --ticket-key {public}"));
    let join = |ticket: &str| {
        Program::run(&format!(
            "join {} --headless --name Mallory --ticket {ticket}",
            server.invite()
        ))
    };
    join(&ticket("issue --id 7 --valid-for 0 --key", &key)).exits_with(3);
    join(&ticket("issue --id 7 --key", &other_key)).exits_with(3);
    join("v4.public.nonsense").exits_with(3);
    server.client("").exits_with(3);

    let good = ticket("issue --id 7 --name Ada --team 1 --key", &key);
    assert!(
        server
            .client(&format!("--ticket {good}"))
            .exits_with(2)
            .contains("invite")
    );
    let mut first = join(&good);
    let joined = server.wait_for_event("joined");
    assert_eq!(
        (&joined["name"], &joined["team"]),
        (&"Ada".into(), &1.into())
    );
    let _second = join(&good);
    assert!(first.exits_with(3).contains("somewhere else"));
    assert_eq!(server.events("joined").len(), 1);
}

#[test]
fn guesses_are_logged_by_address_and_slowed_down_and_the_password_still_works() {
    let server = Program::serve("--map ring --password sesame --max-players 16");
    let guess = || server.client("--password guess --local-players 4");
    // On a slow machine the first failures are forgotten before the last are made.
    wait_for(
        || server.read("stderr"),
        || {
            let mut guessers = [guess(), guess(), guess()];
            guessers.iter_mut().for_each(|it| _ = it.exits_with(3));
            server
                .read("stderr")
                .contains("failed attempts to join from 127.0.0.1")
                .then_some(())
        },
    );
    let dropped = server.wait_for_event("connection_dropped");
    assert_eq!(dropped["reason"], "authorization_failed");
    assert!(dropped["addr"].as_str().unwrap().starts_with("127.0.0.1:"));
    assert!(server.read("stderr").contains("Dropped 127.0.0.1:"));
    server.client("--password sesame --for 0").exits_with(0);
}
