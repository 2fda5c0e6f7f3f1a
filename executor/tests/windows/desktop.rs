//! A window among others: its focus and its size.

use crate::window::Display;

#[test]
fn a_gamepad_steers_only_the_window_that_has_the_focus() {
    let display = Display::start();
    let [idle, active] = ["Ada", "Bram"].map(|name| display.open(name, ""));
    let before = idle.pad(1, "Down");
    active.pad(1, "Down");
    idle.settle();
    assert_eq!(idle.pad_anyway(1, "Down").focused(), before.focused());
    assert_ne!(idle.pad(1, "Down").focused(), before.focused());
}

#[test]
fn the_saved_resolution_sizes_the_window_unless_the_command_line_does() {
    let mut display = Display::start();
    let settings = b"resolution = \"400x240\"\n";
    assert_eq!(display.open_with(settings, "").size(), "480x270");
    display.is_sized = false;
    let window = display.open_with(settings, "");
    window.until("the saved size", |_| window.size() == "400x240");
}
