//! A game type in the Inspector.
//!
//! The editor's own selection of an asset takes any value, writes the file before it undoes a change,
//! and does not write it after a paste. This one stands in for it.

use std::{
    path::{Path, PathBuf},
    ptr,
    rc::Rc,
};

use fyrox::{
    core::{log::Log, pool::Handle, reflect::Reflect},
    engine::{ApplicationLoopController, Engine},
    graph::SceneGraph,
    gui::{
        Thickness,
        formatted_text::WrapMode,
        grid::{Grid, Row},
        inspector::{PropertyAction, PropertyChanged},
        scroll_viewer::ScrollViewer,
        stack_panel::StackPanelBuilder,
        style::{Style, resource::StyleResourceExt},
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
    scene::SceneContainer,
};
use fyrox_muster::rules::GameTypeAsset;
use fyroxed_base::{
    Editor, Message,
    message::MessageSender,
    plugin::EditorPlugin,
    plugins::inspector::InspectorPlugin,
    scene::{
        EntityInfo, Selection, SelectionContainer, commands::ChangeSelectionCommand,
        controller::SceneController,
    },
};
use muster_rules::rules::RuleSchema;

use super::{
    edit::{self, Edit},
    flaws::FlawNotes,
};

#[derive(Clone, Debug)]
pub(super) struct GameTypeSelection {
    pub path: PathBuf,
    schema: Rc<RuleSchema>,
    /// Why the last edit was not made.
    refusal: Option<String>,
}

impl PartialEq for GameTypeSelection {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl GameTypeSelection {
    pub fn of(editor: &Editor) -> Option<&Self> {
        editor.scenes.current_scene_entry_ref().selection.as_ref()
    }

    fn of_mut(editor: &mut Editor) -> Option<&mut Self> {
        editor.scenes.current_scene_entry_mut().selection.as_mut()
    }

    /// The command that puts the file in the Inspector.
    pub fn command(editor: &Editor, path: &Path) -> ChangeSelectionCommand {
        ChangeSelectionCommand::new(Self::selection(editor, path))
    }

    fn selection(editor: &Editor, path: &Path) -> Selection {
        Selection::new(Self {
            path: path.into(),
            schema: super::schema(editor),
            refusal: None,
        })
    }

    fn edit(&mut self, field: String, action: PropertyAction, sender: &MessageSender) {
        match Edit::make(self.path.clone(), self.schema.clone(), field, action) {
            Ok(None) => {}
            Ok(Some(edit)) => {
                self.refusal = None;
                sender.do_command(edit);
            }
            Err(reason) => {
                Log::err(format!("{} was not changed. {reason}", self.path.display()));
                self.refusal = Some(format!("Not changed: {reason}"));
                sender.send(Message::ForceSync);
            }
        }
    }
}

impl SelectionContainer for GameTypeSelection {
    fn len(&self) -> usize {
        1
    }

    fn first_selected_entity(
        &self,
        _: &dyn SceneController,
        _: &SceneContainer,
        show: &mut dyn FnMut(EntityInfo),
    ) {
        if let Ok(asset) = edit::load(&self.path, &self.schema) {
            show(EntityInfo::with_no_parent(&asset));
        }
    }

    fn on_property_changed(
        &mut self,
        _: &mut dyn SceneController,
        change: &PropertyChanged,
        _: &mut Engine,
        sender: &MessageSender,
    ) {
        let action = PropertyAction::from_field_action(&change.action);
        self.edit(change.path(), action, sender);
    }

    fn paste_property(&mut self, path: &str, value: &dyn Reflect, sender: &MessageSender) {
        if let Some(value) = value.try_clone_box() {
            self.edit(path.into(), PropertyAction::Modify { value }, sender);
        }
    }

    fn provide_docs(&self, _: &dyn SceneController, _: &Engine) -> Option<String> {
        None
    }
}

/// Which file the Inspector's fields are of, and what is wrong.
#[derive(Default)]
pub(super) struct InspectorHead {
    file: Handle<Text>,
    fault: Handle<Text>,
    has_synced: bool,
}

impl EditorPlugin for InspectorHead {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let plain = ctx.style.property(Style::BRUSH_TEXT);
        [self.file, self.fault] = [plain, super::fault_brush()].map(|brush| {
            let widget = WidgetBuilder::new()
                .with_visibility(false)
                .with_margin(Thickness::uniform(4.0))
                .with_foreground(brush);
            TextBuilder::new(widget)
                .with_wrap(WrapMode::Word)
                .build(ctx)
        });
        let flaws = StackPanelBuilder::new(WidgetBuilder::new()).build(ctx);
        editor.plugins.get_mut::<FlawNotes>().list = flaws.to_base();
        let faults = WidgetBuilder::new()
            .with_child(self.fault)
            .with_child(flaws);
        let faults = StackPanelBuilder::new(faults).build(ctx);
        let head = editor.plugins.get::<InspectorPlugin>().head;
        ui.send(self.file, WidgetMessage::link_with(head));
        // In a row of its own under the fields, since the head scrolls out of sight with them.
        let scroller = ui.find_component_up::<ScrollViewer>(head);
        let mut parent = head.to_base();
        if let Some((_, scroller)) = scroller
            && let Ok(grid) = ui.try_get_of_type::<Grid>(scroller.parent())
        {
            let mut rows = grid.rows.borrow_mut();
            ui.send(faults, WidgetMessage::Row(rows.len()));
            rows.push(Row::auto());
            parent = scroller.parent();
        }
        ui.send(faults, WidgetMessage::LinkWith(parent));
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if let Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand = message
            && let Some(selected) = GameTypeSelection::of_mut(editor)
        {
            selected.refusal = None;
        }
    }

    // Not sooner: the Asset Browser chooses again if it hears of its own choice and finds another.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if std::mem::take(&mut self.has_synced)
            && let Some(path) = chosen_in_asset_browser(editor)
        {
            let selection = GameTypeSelection::selection(editor, &path);
            editor.scenes.current_scene_entry_mut().selection = selection;
            editor.message_sender.send(Message::ForceSync);
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.has_synced = true;
        let selected = GameTypeSelection::of(editor);
        let file = selected.map(|selected| selected.path.display().to_string());
        let fault = selected.and_then(|selected| {
            let broken = edit::load(&selected.path, &selected.schema).err();
            let broken = broken.map(|fault| match selected.path.exists() {
                true => format!("{fault}\nMend the file in a text editor."),
                false => "The file has been renamed or removed.".into(),
            });
            broken.or_else(|| selected.refusal.clone())
        });
        let ui = editor.engine.user_interfaces.first();
        for (widget, text) in [(self.file, file), (self.fault, fault)] {
            ui.send(widget, WidgetMessage::Visibility(text.is_some()));
            ui.send(widget, TextMessage::Text(text.unwrap_or_default()));
        }
    }
}

/// The editor's type for such a selection is private, so the resource is known by its address.
fn chosen_in_asset_browser(editor: &Editor) -> Option<PathBuf> {
    let entry = editor.scenes.current_scene_entry_ref();
    if GameTypeSelection::of(editor).is_some() || entry.selection.as_graph().is_some() {
        return None;
    }
    let mut address = None;
    let (controller, scenes) = (&*entry.controller, &editor.engine.scenes);
    entry
        .selection
        .first_selected_entity(controller, scenes, &mut |shown| {
            shown.entity.as_any(&mut |entity| {
                address = entity.downcast_ref::<GameTypeAsset>().map(ptr::from_ref);
            });
        });
    let (address, resources) = (address?, &editor.engine.resource_manager);
    let loaded = resources.state().resources();
    let mut loaded = loaded
        .iter()
        .filter_map(|any| any.try_cast::<GameTypeAsset>());
    let chosen =
        loaded.find(|one| one.data_ref().as_loaded_ref().map(ptr::from_ref) == Some(address))?;
    resources.resource_path(&chosen)
}
