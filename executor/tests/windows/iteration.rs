//! Saving assets while the editor's Play runs.

use std::fs;

use crate::{
    program::wait_for,
    window::{Display, Window},
};

fn says(window: &Window<'_>, words: &str) {
    let said = || window.program.read("stderr");
    wait_for(|| format!("{words} in {}", said()), || said().find(words));
}

#[test]
fn a_saved_asset_shows_at_once_and_a_broken_one_is_reported() {
    let display = Display::start();
    let window = display.open("Ada", "--override-scene courtyard");
    let path = |file: &str| display.data.path().join(file);
    window.sees("Health");

    let hud = fs::read_to_string(path("ui/arena_hud.ui")).unwrap();
    let renamed = hud.replace(
        "Caption[Value<str:\"Health\"",
        "Caption[Value<str:\"VIGOUR\"",
    );
    fs::write(path("ui/arena_hud.ui"), &renamed).unwrap();
    window.sees("VIGOUR");
    fs::write(path("ui/arena_hud.ui"), &hud[..hud.len() / 2]).unwrap();
    says(&window, "warning: data/ui/arena_hud.ui stays as it was");
    assert!(window.settle().says("VIGOUR"));

    let theme = fs::read_to_string(path("menus.theme")).unwrap();
    window.press("Escape");
    window.sees("Resume");
    fs::write(path("menus.theme"), "title = ").unwrap();
    says(&window, "warning: data/menus.theme stays as it was");
    fs::write(path("menus.theme"), theme).unwrap();
    says(&window, "Reloading data/menus.theme");

    fs::write(path("textures/masonry.png"), "no picture").unwrap();
    says(
        &window,
        "warning: data/textures/masonry.png stays as it was",
    );
    fs::copy(path("textures/grid.png"), path("textures/masonry.png")).unwrap();
    says(&window, "Reloading data/textures/masonry.png");

    let shader = fs::read_to_string(path("materials/greybox.shader")).unwrap();
    fs::write(
        path("materials/greybox.shader"),
        shader.replace("void main()", "void main("),
    )
    .unwrap();
    says(
        &window,
        "warning: data/materials/greybox.shader stays as it was",
    );
    fs::write(path("materials/greybox.shader"), shader).unwrap();
    says(&window, "Reloading data/materials/greybox.shader");
}
