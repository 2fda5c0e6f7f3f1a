//! Muster's tools for the Fyrox editor.
//!
//! A project's editor is either one call of [`run`], or its own with one call of [`add_to`]:
//!
//! ```no_run
//! # let game = fyrox_muster::Game::new("Sumo", "1.0");
//! let mut editor = fyroxed_base::Editor::new(None);
//! muster_editor::add_to(&mut editor, game);
//! ```

mod asset_files;
mod chooser;
mod collapse_imported;
mod cutaway;
mod fields;
mod first_view;
mod framing;
mod game_types;
mod gizmos;
mod keyboard_focus;
mod labels;
mod launch;
mod map_check;
mod menu;
mod mirror;
mod mode_picker;
mod panel;
mod play;
mod playtest;
mod remembered;
mod replay;
mod script_picker;
mod scripts_first;
mod survey;
mod theme_preview;
mod viewport;
mod widget_menu;
mod wiring;
mod words;

use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition;
use fyrox_muster::{
    Announcer, Game,
    rules::{GameTypeAsset, GameTypeResource},
    theme::Theme,
};
use fyroxed_base::{
    Editor, plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition,
};

pub use crate::launch::run;
use crate::{
    asset_files::AssetFiles, mode_picker::ModePicker, play::Play, script_picker::ScriptPicker,
    viewport::Viewport, widget_menu::WidgetMenu,
};

/// Adds `game` and Muster's tools to an editor that is not running yet. Call it once.
pub fn add_to(editor: &mut Editor, game: Game) {
    let modes = ModePicker::new(&game);
    editor.add_editor_plugin(remembered::Remembered::default());
    game_types::add_to(editor, &game);
    menu::add_to(editor, game.clone());
    editor.add_editor_plugin(survey::Surveys::new(&game));
    let check =
        map_check::MapCheck::new(&mut editor.engine.user_interfaces.first_mut().build_ctx());
    editor.add_editor_plugin(check);
    let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
    let playtest = playtest::PlaytestPanel::new(ctx, game.clone());
    editor.add_editor_plugin(playtest);
    editor.add_editor_plugin(replay::Replays::new(game.clone()));
    let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
    let preview = theme_preview::ThemePanel::new(ctx, game.clone());
    editor.add_editor_plugin(preview);
    let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
    let mirror = mirror::MirrorPanel::new(ctx);
    editor.add_editor_plugin(mirror);
    editor.add_game_plugin(game.clone().into_plugin());
    wiring::add_to(editor, &game);

    let editors = &editor.property_editors;
    editors.insert(modes);
    editors.insert(ScriptPicker);
    editors.insert(ResourceFieldPropertyEditorDefinition::<GameTypeAsset>::new(
        editor.message_sender.clone(),
    ));
    editors.insert(InheritablePropertyEditorDefinition::<
        Option<GameTypeResource>,
    >::new());

    editor.add_editor_plugin(AssetFiles::<Announcer>::default());
    editor.add_editor_plugin(AssetFiles::<Theme>::default());
    editor.add_editor_plugin(fields::Fields::default());
    editor.add_editor_plugin(first_view::FirstView::default());
    editor.add_editor_plugin(collapse_imported::CollapseImported);
    editor.add_editor_plugin(keyboard_focus::KeyboardFocus::default());
    editor.add_editor_plugin(scripts_first::ScriptsFirst::default());
    editor.add_editor_plugin(Play::default());
    editor.add_editor_plugin(play::OptionsPanel::default());
    editor.add_editor_plugin(Viewport::default());
    editor.add_editor_plugin(gizmos::DeviceGizmos);
    editor.add_editor_plugin(gizmos::LogicGizmos);
    editor.add_editor_plugin(gizmos::ObjectiveGizmos::default());
    let labels = labels::Labels::new(editor);
    editor.add_editor_plugin(labels);
    editor.add_editor_plugin(cutaway::Cutaway::default());
    editor.add_editor_plugin(WidgetMenu::default());
}
