//! The replay viewer, worked by the keyboard, the mouse and a gamepad.

use std::fs;

use crate::{recorded::recorded_match, screen::Screen, window::Display};

fn tick(screen: &Screen) -> u64 {
    screen.0["play"]["tick"].as_u64().unwrap()
}

#[test]
fn a_replay_that_was_cut_short_is_listed_warned_of_and_watched_with_every_device() {
    let display = Display::start();
    let window = display.open("Ada", "");
    window.click("Replays");
    let listed = window.sees("No replays yet");
    let mut texts = listed.texts().into_iter();
    let folder = texts.find(|text| text.ends_with("replays")).unwrap();
    let folder = std::path::PathBuf::from(folder);
    let bytes = fs::read(recorded_match().1).unwrap();
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("cut.replay"), &bytes[..bytes.len() * 3 / 4]).unwrap();
    fs::write(folder.join("junk.replay"), "junk").unwrap();
    window.press("Escape");
    window.sees("Playing as");
    window.click("Replays");
    window.sees("junk.replay");
    window.click("CUT SHORT");
    window.arrives("match");

    // However far it has played, a step pauses it, and the marks lead back to its start.
    window.press("period");
    let mut start = tick(&window.settle());
    loop {
        window.press("b");
        if std::mem::replace(&mut start, tick(&window.settle())) == start {
            break;
        }
    }
    window.press("period");
    window.until("a step", |screen| tick(screen) == start + 1);
    window.pad(1, "Right");
    let skipped = window.until("a skip", |screen| tick(screen) == start + 301);
    assert!(skipped.says("cut short") && skipped.has("Health"));
    window.pad(1, "Down, North");
    assert!(window.sees("Chase camera").has("1/2×"));
    window.click("Chase camera");
    assert!(!window.sees("Free camera").has("Health"));

    let [x, y] = window.screen().places("1/2×")[0].1;
    window.click_at([x + 150, y - 10]);
    let sought = window.until("a seek", |screen| tick(screen) > tick(&skipped));
    window.press("space");
    window.until("play", |screen| tick(screen) > tick(&sought));
    window.press("Escape");
    window.click("Leave");
    window.sees("junk.replay");
}
