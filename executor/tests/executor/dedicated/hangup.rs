//! SIGHUP, as when a terminal closes.

use std::process::Stdio;

use super::{RING, Site};
use crate::program::{Program, data_folder};

#[test]
fn a_hangup_tells_the_players_and_writes_the_results_even_if_it_comes_twice() {
    let mut server = Site::new(RING).serve("");
    let mut client = server.client("");
    server.wait_for_play();
    server.signal("HUP");
    server.wait_to_hear("Asked to stop");
    server.signal("HUP");
    server.exits_with(0);
    client.exits_with(0);
    assert_eq!(server.column("results", "reason"), ["stopped"]);
    assert_eq!(client.events("results"), server.events("results"));
}

#[test]
fn under_nohup_a_hangup_does_nothing() {
    let mut server = Program::at("nohup".as_ref(), "", |command| {
        command.arg(env!("CARGO_BIN_EXE_executor"));
        command.args("serve --map ring --bind 127.0.0.1:0 --events log --data".split(' '));
        command.arg(data_folder()).stdin(Stdio::piped())
    });
    server.wait_for_event("listening");
    server.signal("HUP");
    server.client("--for 0").exits_with(0);
    assert!(!server.read("stderr").contains("Asked to stop"));
    server.signal("TERM");
    server.exits_with(0);
}
