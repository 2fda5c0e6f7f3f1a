//! A panel that shows the main menu for as long as the Inspector shows a theme.

use std::any::Any;

use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    gui::{
        BuildContext,
        window::{Window, WindowMessage},
    },
};
use fyrox_muster::{
    Game,
    language::Translations,
    theme::{Theme, ThemePreview},
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

use crate::panel;

pub(crate) struct ThemePanel {
    game: Game,
    english: Translations,
    window: Handle<Window>,
    preview: ThemePreview,
    was_selected: bool,
}

impl ThemePanel {
    pub fn new(ctx: &mut BuildContext, game: Game) -> Self {
        let preview = ThemePreview::build(ctx);
        Self {
            window: panel::build(ctx, "Menu Preview", [644.0, 388.0], preview.widget()),
            english: Translations::default(),
            was_selected: false,
            game,
            preview,
        }
    }
}

impl EditorPlugin for ThemePanel {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let theme = selected(editor);
        let was_selected = std::mem::replace(&mut self.was_selected, theme.is_some());
        if theme.is_some() && !was_selected {
            panel::show(editor, self.window);
        }
        let ui = editor.engine.user_interfaces.first_mut();
        match theme {
            Some(theme) => self.preview.show(ui, &self.game, &theme, &self.english),
            // One that has been docked stays where it was put.
            None if was_selected && ui[self.window].parent() == ui.root() => {
                ui.send(self.window, WindowMessage::Close);
            }
            None => {}
        }
    }
}

/// The theme as the Inspector has it, saved or not.
fn selected(editor: &Editor) -> Option<Theme> {
    let (entry, mut theme) = (editor.scenes.current_scene_entry_ref(), None);
    // Asking for a selected game type would read its file.
    if crate::game_types::is_selected(editor) {
        return None;
    }
    let (controller, scenes) = (&*entry.controller, &editor.engine.scenes);
    (entry.selection).first_selected_entity(controller, scenes, &mut |shown| {
        let mut keep = |entity: &dyn Any| theme = entity.downcast_ref::<Theme>().cloned();
        shown.entity.as_any(&mut keep);
    });
    theme
}
