//! The theme on the screens and on the window.

use std::fs;

use crate::window::Display;

#[test]
fn the_menu_and_the_window_have_the_themes_title() {
    let display = Display::start();
    let theme = "title = 'Arena of Owls'\ntagline = 'Hoot'\nlogo = 'gone.png'";
    fs::write(display.data.path().join("menus.theme"), theme).unwrap();
    let window = display.open("Ada", "");
    assert!(window.sees("ARENA OF OWLS").has("Hoot"));
    assert_eq!(window.title(), "Arena of Owls");
    let said = window.program.read("stderr");
    assert!(said.contains("`logo`: there is no gone.png"), "{said}");
}

#[test]
fn the_lobby_describes_the_chosen_map() {
    let display = Display::start();
    let window = display.open("Ada", "host --bind 127.0.0.1:0");
    window.sees("a pit of molten metal");
    window.click("Pitch");
    window.sees("A walled field with a goal at each end");
}
