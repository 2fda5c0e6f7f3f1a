//! The notes under a game type's fields about rules that cannot work. Each leads to its field.

use fyrox::{
    core::pool::Handle,
    gui::{
        UiNode,
        button::ButtonMessage,
        message::UiMessage,
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use fyrox_muster::rules::{Flaw, GameType};
use fyroxed_base::{Editor, plugin::EditorPlugin};
use muster_rules::rules::flaw_in_labels;

use super::selection::GameTypeSelection;
use crate::{
    fields::{self, Mark},
    words,
};

/// More would leave no room for the fields. Every field is marked, and Map Check has them all.
const MAX_NOTES: usize = 4;

#[derive(Default)]
pub(super) struct FlawNotes {
    /// Where the notes go.
    pub list: Handle<UiNode>,
    flaws: Vec<Flaw>,
    marks: Vec<Mark>,
    /// The button of each of the first flaws.
    notes: Vec<Handle<UiNode>>,
}

/// The fields of the game type in the Inspector that are at fault.
pub(crate) fn marks(editor: &Editor) -> &[Mark] {
    &editor.plugins.get::<FlawNotes>().marks
}

impl EditorPlugin for FlawNotes {
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let schema = super::schema(editor);
        let selected = GameTypeSelection::of(editor);
        let game_type = selected.and_then(|it| GameType::load(&it.path, &schema).ok());
        let flaws = game_type.map_or(Vec::new(), |it| schema.flaws(&it.rules));
        if flaws == self.flaws {
            return;
        }
        let ui = editor.engine.user_interfaces.first_mut();
        (self.notes.drain(..)).for_each(|note| ui.send(note, WidgetMessage::Remove));
        self.marks.clear();
        for flaw in &flaws {
            let (label, message) = flaw_in_labels(&schema, flaw);
            let (word, color) = match flaw.is_fatal {
                true => ("Cannot work", words::BAD),
                false => ("Warning", words::DOUBTFUL),
            };
            if self.notes.len() < MAX_NOTES {
                let ctx = &mut ui.build_ctx();
                let text = words::colored(color).with_margin(words::margin(4.0, 3.0));
                let text = words::text(ctx, text, &format!("{word}: {label} {message}"));
                let place = WidgetBuilder::new().with_margin(words::margin(2.0, 1.0));
                let note = words::card(ctx, place, text.to_base()).to_base();
                ui.send(note, WidgetMessage::LinkWith(self.list));
                self.notes.push(note);
            }
            let (path, text) = (format!("rules.{}", flaw.key), format!("It {message}"));
            self.marks.push(Mark { path, text, color });
        }
        self.flaws = flaws;
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let mut notes = self.notes.iter().zip(&self.marks);
        if let Some(ButtonMessage::Click) = message.data()
            && let Some((_, mark)) = notes.find(|(note, _)| **note == message.destination())
        {
            fields::reveal(editor, mark.path.clone());
        }
    }
}
