//! The windowed game over a transport that is not QUIC.

use std::path::Path;

use crate::{screen::distance, window::Display};

#[test]
fn two_windows_play_a_match_over_tcp_from_the_menu() {
    let example = Path::new(env!("CARGO_BIN_EXE_executor")).with_file_name("examples/over_tcp");
    assert!(
        example.exists(),
        "build it first: cargo build --workspace --example over_tcp"
    );
    let mut display = Display::start();
    display.program = example;

    let host = display.open(
        "Ada",
        "host --bind 127.0.0.1:0 --map ring --set countdown_seconds=1",
    );
    let invite = host.arrives("lobby").0["invite"]
        .as_str()
        .unwrap()
        .to_owned();
    assert!(invite.starts_with("tcp://127.0.0.1:"), "{invite}");

    let guest = display.open("Ben", "");
    assert!(!guest.sees("Join").has("Search the LAN"));
    guest.click("Join");
    guest.write("127.0.0.1:7777\n");
    guest.sees("starts with tcp://");
    guest.press("ctrl+a");
    guest.write(&format!("{invite}\n"));
    host.sees("Ben");
    host.click("Start");

    let begun = guest.until("the go", |screen| {
        screen.is_past_go() && screen.pawn(0).is_some()
    });
    let from = begun.pawn(0).unwrap();
    guest.xdotool(&["keydown", "w"]);
    guest.until("a move", |screen| {
        screen.pawn(0).is_some_and(|at| distance(at, from) > 1.0)
    });
    guest.xdotool(&["keyup", "w"]);
    host.program.interrupt();
    assert!(guest.sees("The host ended the game").is_at("menu"));
}
