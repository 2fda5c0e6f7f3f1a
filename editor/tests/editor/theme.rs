//! What a designer does to the theme.

use std::fs;

use fyrox::{core::color::Color, graph::SceneGraph, gui::window::Window};
use fyroxed_base::{Editor, Message};

use crate::designer::{Steps, inspector_shows, paste_in_inspector};

const FILE: &str = "data/menus.theme";

/// Changes a colour with the preview open, and undoes that.
pub fn edit(steps: Steps) -> Steps {
    let has = |line: &str| fs::read_to_string(FILE).unwrap().contains(line);
    steps
        .then(|editor| assert!(!shows_preview(editor)))
        .send(|| Message::ShowInAssetBrowser(FILE.into()))
        .until("the Inspector shows the theme", |editor| {
            inspector_shows(editor, "Tagline") && inspector_shows(editor, "Main Menu")
        })
        .then(|editor| assert!(!inspector_shows(editor, "Property Editor Is Missing")))
        .until("the preview is open", |editor| shows_preview(editor))
        .then(|editor| paste_in_inspector(editor, "colors.accent", Color::opaque(1, 2, 3)))
        .until("the colour is saved", move |_| {
            has("accent = \"#010203\"") && has("logo = \"ui/crest.png\"")
        })
        .send(|| Message::UndoCurrentSceneCommand)
        .until("the old colour is saved", move |_| {
            has("accent = \"#ffc848\"")
        })
}

fn shows_preview(editor: &Editor) -> bool {
    let ui = editor.engine.user_interfaces.first();
    let panel = ui.find_by_name_from_root("Menu Preview");
    panel.is_some_and(|(_, panel)| panel.cast::<Window>().is_some() && panel.visibility())
}
