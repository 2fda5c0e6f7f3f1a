//! Getting in and staying in: with many maps, after a pause, and beside someone who guesses.

use std::fs;

use crate::program::{Program, copy_of_data, wait_for};

#[test]
fn a_gigabyte_of_other_maps_holds_up_neither_a_lobby_nor_a_joiner() {
    let data = copy_of_data();
    let maps = data.path().join("maps");
    for number in 0..800 {
        fs::hard_link(maps.join("foundry.rgs"), maps.join(format!("a{number}.rgs"))).unwrap();
    }
    let run = |arguments: &str| Program::with(arguments, |it| it.arg("--data").arg(data.path()));
    let host = run("host --headless --bind 127.0.0.1:0 --map ring --wait-for 3 --events log");
    run(&format!("join {} --headless --for 0", host.address())).exits_with(0);
    assert_eq!(host.events("joined").len(), 2);
    assert!(host.events("dropped").is_empty());
}

#[cfg(unix)]
#[test]
fn a_client_that_is_stopped_until_the_server_drops_it_comes_back() {
    let server = Program::serve("--map ring --wait-for 2");
    let client = server.client("");
    client.wait_for_event("joined");
    client.signal("STOP");
    assert_eq!(server.wait_for_event("dropped")["reason"], "connection_lost");
    client.signal("CONT");
    let joined = server.wait_for_events("joined", 2);
    assert_eq!(joined[0]["player"], joined[1]["player"]);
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
            server.read("stderr").contains("failed attempts to join from 127.0.0.1").then_some(())
        },
    );
    let dropped = server.wait_for_event("dropped");
    assert_eq!(dropped["reason"], "authorization_failed");
    assert!(dropped["addr"].as_str().unwrap().starts_with("127.0.0.1:"));
    assert!(server.read("stderr").contains("Dropped 127.0.0.1:"));
    server.client("--password sesame --for 0").exits_with(0);
}
