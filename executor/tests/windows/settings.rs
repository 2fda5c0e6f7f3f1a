//! The settings screen, and the file behind it.

use std::fs;

use crate::window::{Display, Window};

/// The settings file, once it has `line`: it is written a moment after the last change.
fn saved(window: &Window<'_>, line: &str) -> String {
    let read = || fs::read_to_string(window.config("settings.toml")).unwrap_or_default();
    window.until(line, |_| read().contains(line));
    read()
}

#[test]
fn changes_go_into_the_file_and_leave_the_rest_of_it_alone() {
    let file = "\u{feff}Name = \"Zoë\"\r\n# Narrow.\r\nField-of-View = 400 # degrees\r\nvolum = 1\r\n\
                [bindings]\r\ncrouch = \"left alt\"\r\n";
    let display = Display::start();
    let window = display.open_with(file.as_bytes(), "");
    let screen = window.sees("line 3: `Field-of-View` should be a number from 60 to 120");
    assert!(screen.says("line 4: `volum` is not a setting"));
    window.press("Return Down Down Down Down Return");
    let screen = window.sees("Inverted look");
    assert!(screen.has("Zoë") && screen.has("120°") && screen.has("Left Alt"));

    window.write("y");
    window.press("Down Down Return Down Left Left");
    window.click("Jump");
    window.sees("Press a key");
    window.press("w");
    window.sees("Forward has moved to Space. Free camera has moved to W.");
    window.press("Escape");
    window.sees("Playing as Zoëy");

    for line in [
        "Name = \"Zoëy\"\n# Narrow.\nField-of-View = 118.0 # degrees\nvolum = 1\n",
        "format = 1\n",
        "invert_look = true\n",
        "crouch = \"left alt\"\n",
        "Forward = \"Space\"\n",
        "Jump = \"W\"\n",
    ] {
        saved(&window, line);
    }

    window.click("Settings");
    window.click("Reset keys");
    window.click("Done");
    window.sees("Playing as");
    window.until("no keys", |_| saved(&window, "").ends_with("[bindings]\n"));
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_never_lost() {
    let display = Display::start();
    for (file, reason) in [
        ("volume = 0.5\nname = \"Ada\n", "line 2:"),
        ("format = 2\nname = \"Ada\"\n", "a newer version"),
    ] {
        let window = display.open_with(file.as_bytes(), "");
        window.sees(reason);
        window.click("OK");
        window.click("Settings");
        window.click("Inverted look");
        window.click("Done");
        window.sees("Playing as Player");
        saved(&window, "invert_look = true");
        let kept = fs::read_to_string(window.config("settings.toml.1.bak"));
        assert_eq!(kept.unwrap(), file);
    }
}

#[test]
fn the_display_the_volumes_and_the_language_are_set_on_their_tabs() {
    let display = Display::start();
    let window = display.open("Ada", "");
    for text in [
        "Settings",
        "Language",
        "Display",
        "Quality",
        "VSync",
        "Sound",
        "Announcer",
    ] {
        window.click(text);
    }
    window.press("Left Left");
    window.sees("90%");
    window.click("Done");
    window.sees("Playing as");
    for line in [
        "language = \"en\"\n",
        "quality = \"low\"\n",
        "vsync = false\n",
        "announcer_volume = 0.9\n",
    ] {
        saved(&window, line);
    }
}
