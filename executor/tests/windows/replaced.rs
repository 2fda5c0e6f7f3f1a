//! Screens that the theme replaces, worked by mouse, keyboard and gamepad.

use crate::{
    layouts::{self, JOIN, LOBBY, MAIN_MENU, PAUSE, SETTINGS},
    window::Display,
};

#[test]
fn replaced_screens_host_find_chat_pause_and_end_a_match() {
    let display = Display::start();
    let data = display.data.path();
    let screens = [
        ("main_menu", MAIN_MENU),
        ("search", JOIN),
        ("settings", SETTINGS),
        ("lobby", LOBBY),
        ("pause", PAUSE),
    ];
    screens
        .iter()
        .for_each(|(key, columns)| layouts::replace(data, key, columns));
    layouts::name_in_theme(data, "join");

    let host = display.open("Ada", "");
    host.sees("Made by hand");
    assert!(
        host.program
            .read("stderr")
            .contains("there is no ui/join.ui")
    );
    host.click("Join");
    assert!(
        !host.sees("Paste").has("Made by hand"),
        "Muster's own should stand in for it"
    );
    host.press("Escape");
    host.click("Password");
    host.write("sesame");
    assert!(!host.settle().says("sesame"));
    host.click("Host");
    host.sees("You are the host");

    let guest = display.open("Ben", "");
    guest.click("Settings");
    guest.sees("Known as Ben");
    guest.write("ny Hill");
    guest.sees("Known as Benny Hill");
    guest.press("Escape");
    guest.click("Search the LAN");
    // The main menu has a password field too.
    guest.sees("Connect");
    guest.click("Password");
    guest.write("sesame");
    guest.click("Ada");
    guest.click("Say something");
    guest.write("hello\n");
    host.until("the guest's words", |screen| {
        screen.in_widget("Chat") == ["Benny Hill", "hello"]
    });
    guest.press("Escape");
    guest.click("Yes, leave");
    guest.sees("Made by hand");
    drop(guest);

    host.click("Copy invite");
    host.steer(1, "Down", "Leave");
    host.steer(1, "Up", "Start");
    host.pad(1, "South");
    host.arrives("match");
    host.press("Escape");
    host.click("Settings");
    host.sees("Known as Ada");
    host.click("Back");
    host.click("Resume");
    host.until("the match", |screen| !screen.has("Resume"));
    host.press("Escape");
    host.click("End match");
    host.sees("You are the host");
}
