//! Logic in the editor: clauses in the Inspector, wires in the viewport, and what fired during Play.

mod clause;
mod log;
mod paste;
mod picker;
mod wires;

use fyrox_muster::Game;
use fyroxed_base::Editor;

pub(crate) use self::log::{note_fired, show_panel as show_log};

/// Call it after the game has registered its own editors.
pub(crate) fn add_to(editor: &mut Editor, game: &Game) {
    editor.property_editors.insert(clause::TextEditor);
    editor.add_editor_plugin(clause::Clauses::new(game.registry().vocabulary().clone()));
    let log = log::LogicLog::new(&mut editor.engine.user_interfaces.first_mut().build_ctx());
    editor.add_editor_plugin(log);
    editor.add_editor_plugin(wires::Wires);
    editor.add_editor_plugin(paste::Paste::default());
}
