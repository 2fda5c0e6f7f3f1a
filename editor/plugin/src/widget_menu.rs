//! Adds Muster's widgets to the editor's menus, which are built before any game is registered, and
//! has the menu widgets of an open file show their samples.

use std::{collections::BTreeMap, path::Path};

use fyrox::{
    asset::Resource,
    core::{Uuid, pool::Handle},
    engine::ApplicationLoopController,
    graph::{
        SceneGraph,
        constructor::{VariantConstructor, VariantResult},
    },
    gui::{
        UiNode, UserInterface,
        menu::{MenuItem, MenuItemMessage},
        message::UiMessage,
        screen::Screen,
    },
};
use fyrox_muster::{theme::Theme, widgets::show_samples};
use fyroxed_base::{
    Editor,
    menu::{create_menu_item, ui::UiMenu},
    plugin::EditorPlugin,
    ui_scene::{UiScene, commands::graph::AddWidgetCommand},
};

type Build = VariantConstructor<UiNode, UserInterface>;

#[derive(Default)]
pub(crate) struct WidgetMenu {
    items: Vec<(Handle<MenuItem>, Build)>,
    theme: Option<Resource<Theme>>,
}

impl EditorPlugin for WidgetMenu {
    fn on_start(&mut self, editor: &mut Editor) {
        let mut groups = BTreeMap::<_, BTreeMap<_, _>>::new();
        let constructors = editor.engine.widget_constructors.map();
        for kind in constructors
            .values()
            .filter(|kind| kind.group.starts_with("Muster"))
        {
            let variants = kind
                .variants
                .iter()
                .map(|it| (it.name.clone(), it.constructor.clone()));
            groups.entry(kind.group).or_default().extend(variants);
        }
        let ui = editor.engine.user_interfaces.first_mut();
        // One is under Create, and one in the context menu of a widget.
        let menus = ui.pair_iter().filter(|(_, node)| node.id == UiMenu::MENU);
        for menu in menus.map(|(menu, _)| menu).collect::<Vec<_>>() {
            for (group, kinds) in &groups {
                let ctx = &mut ui.build_ctx();
                let mut items = Vec::new();
                for (name, build) in kinds {
                    let item = create_menu_item(name, Uuid::new_v4(), Vec::new(), ctx);
                    items.push(item);
                    self.items.push((item, build.clone()));
                }
                let group = create_menu_item(group, Uuid::new_v4(), items, ctx);
                ui.send(menu, MenuItemMessage::AddItem(group));
            }
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let Some(MenuItemMessage::Click) = message.data() else {
            return;
        };
        let clicked = self
            .items
            .iter()
            .find(|(item, _)| message.destination() == *item);
        let entry = editor.scenes.current_scene_entry_mut();
        let Some(((_, build), scene)) = clicked.zip(entry.controller.downcast_mut::<UiScene>())
        else {
            return;
        };
        // The root of a file places its children by coordinates, and only a screen has edges to keep to.
        let screen = scene
            .ui
            .find_from_root(&mut |node| node.cast::<Screen>().is_some());
        let selected = entry
            .selection
            .as_ui()
            .and_then(|selection| selection.widgets.first());
        let parent = selected.copied().or(screen.map(|(screen, _)| screen));
        if let VariantResult::Handle(widget) = build(&mut scene.ui) {
            let widget = scene.ui.take_reserve_sub_graph(widget);
            let command = AddWidgetCommand::new(widget, parent.unwrap_or_default(), true);
            editor.message_sender.do_command(command);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let entry = editor.scenes.current_scene_entry_mut();
        let Some(scene) = entry.controller.downcast_mut::<UiScene>() else {
            return;
        };
        let file = Path::new("data").join(Theme::FILE);
        if self.theme.is_none() && file.exists() {
            self.theme = editor.engine.resource_manager.try_request(file);
        }
        let theme = self
            .theme
            .as_ref()
            .and_then(|it| it.data_ref().as_loaded_ref().cloned());
        show_samples(&mut scene.ui, &theme.unwrap_or_default());
    }
}
