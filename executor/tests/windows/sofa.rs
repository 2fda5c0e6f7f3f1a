//! Friends at one machine, with gamepads.

use std::process::Command;

use crate::{
    screen::{Screen, distance},
    window::Display,
};

#[test]
fn gamepads_alone_name_a_player_seat_a_guest_and_work_the_pause_menu() {
    let display = Display::start();
    let window = display.open("Ab", "");
    window.steer(1, "Down", "Settings");
    window.pad(
        1,
        "South, South, East, Down, South, Right, Right, South, Start",
    );
    assert!(window.pad(1, "East").has("Playing as Aad"));
    window.steer(1, "Up", "Play");
    window.pad(1, "South");
    window.sees("Press Start on another gamepad to join");

    window.pad(2, "Start");
    window.sees("P2");
    window.steer(1, "Up", "Pitch");
    window.steer(1, "Down", "Ring");
    window.pad(1, "South");
    window.pad(1, "Left, Left, Left, Left, Up, Up, Up");
    window.steer(1, "Down", "Team Slayer");
    window.pad(1, "South");
    let guest_is = |side| window.until(side, |screen| screen.side_of("Aad (2)") == Some(side));
    guest_is("Blue");
    for (way, side) in [("Left", "Red"), ("Down", "Watching"), ("Up", "Blue")] {
        window.pad(2, way);
        guest_is(side);
    }

    window.pad(1, "Start");
    window.until("the go", |screen| {
        screen.is_at("match") && screen.is_past_go()
    });
    let paused = window.pad(2, "Start");
    window.pad(2, "Sticks 1 0 0 0");
    assert!(paused.has("Switch to Red") && !paused.has("End match"));
    window.pad(1, "Sticks 0.4 0 0 0");
    let has_gone = |player, screen: &Screen| {
        let from = paused.pawn(player).unwrap();
        screen
            .pawn(player)
            .is_none_or(|to| distance(from, to) > 0.2)
    };
    let screen = window.until("the first player to move", |screen| has_gone(0, screen));
    assert!(!has_gone(1, &screen), "the paused guest has moved");
    window.pad(1, "Sticks 0 0 0 0");
    window.pad(2, "Sticks 0 0 0 0");

    window.steer(2, "Down", "Leave");
    window.pad(2, "South");
    window.until("one view", |screen| {
        screen.pawn(1).is_none() && !screen.has("Resume")
    });
    window.pad(1, "Start");
    window.steer(1, "Down", "End match");
    window.pad(1, "South, Right, South");
    assert!(!window.arrives("lobby").has("Aad (2)"));
    window.pad(1, "East, Right, South");
    window.arrives("menu");
}

#[test]
fn a_guest_without_a_seat_is_told_why_and_can_try_again() {
    let display = Display::start();
    let window = display.open("Ada", "host --bind 127.0.0.1:0 --max-players 2");
    window.arrives("lobby");
    window.pad(1, "Start");
    window.sees("P2");
    window.pad(2, "Start");
    let screen = window.sees("A guest could not join: the server is full");
    assert!(screen.is_at("lobby") && screen.has("2 / 2"));

    window.pad(1, "East");
    window.sees("1 / 2");
    window.pad(2, "Start");
    window.sees("2 / 2");
}

#[test]
fn each_player_works_the_menu_in_their_own_hud() {
    let mut display = Display::start();
    display.program = display.program.with_file_name("examples/shop");
    let hud = display.data.path().join("ui/sumo_hud.ui");
    let saved = Command::new(&display.program)
        .arg("save-hud")
        .arg(hud)
        .status();
    assert!(
        saved
            .expect("build it first: cargo build --workspace --example shop")
            .success()
    );
    let window = display.open("Ada", r#"--override-scene ring --play={"bots":0}"#);
    let shops = |count| {
        let what = format!("{count} open shops");
        window.until(&what, |screen| screen.places("Buy").len() == count)
    };
    let statuses = |wanted: &[&str]| {
        let has_them = |screen: &Screen| screen.in_widget("Status") == wanted;
        window.until(&wanted.join(" | "), has_them)
    };
    window.sees("debris at 0.5");

    window.press("b");
    shops(1);
    window.settle();
    window.click("Sell");
    statuses(&["score -1, taunts 0, deep"]);
    // The click gave the engine's own focus to nothing, so Enter counts once.
    window.press("Down Return");
    statuses(&["score -1, taunts 0, flat"]);
    window.click("Buy");
    statuses(&["score 0, taunts 0, flat"]);
    shops(0);
    window.xdotool(&["click", "1"]);
    statuses(&["score 0, taunts 1, flat"]);

    for key in ["Escape", "b"] {
        window.press("b");
        shops(1);
        window.press(key);
        shops(0);
        assert!(!window.settle().has("Resume"));
    }
    window.press("Escape");
    window.sees("Resume");
    window.press("b");
    assert!(!window.settle().has("Buy"));
    window.press("Escape");

    window.pad(2, "Start");
    statuses(&["score 0, taunts 1, flat", "score 0, taunts 0, deep"]);
    window.press("b");
    window.pad(2, "North");
    shops(2);
    window.pad(2, "Down, Down, Down, Up, Up, South");
    statuses(&["score 0, taunts 1, flat", "score -1, taunts 0, deep"]);
    // The mouse is the first player's.
    let guests = window.screen().places("View")[1].1;
    window.click_at(guests);
    window.pad(2, "East");
    shops(1);
    window.press("Down Down Return");
    shops(0);
    let screen = statuses(&["score 1, taunts 1, flat", "score -1, taunts 0, deep"]);
    assert!(!screen.has("Resume"));
}
