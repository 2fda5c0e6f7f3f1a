//! The Muster menu in the editor's menu bar.

mod collision;
mod commands;
mod convert;
mod devices;
mod export;
mod import_report;
mod items;
mod jobs;
mod logic;
mod maps;
mod objectives;
mod pawn;
mod placing;
mod prefabs;
mod replays;

use fyrox::{
    core::{Uuid, algebra::Vector2, pool::Handle},
    engine::ApplicationLoopController,
    graph::SceneGraphNode,
    gui::{
        BuildContext, HorizontalAlignment, UiNode, VerticalAlignment,
        menu::{
            ItemsContainer, MenuItem, MenuItemBuilder, MenuItemContent, MenuItemMessage,
            MenuItemPlacement, make_menu_splitter,
        },
        message::UiMessage,
        style::{Style, resource::StyleResourceExt},
        vector_image::{Primitive, VectorImageBuilder},
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use fyrox_muster::Game;
use fyroxed_base::{Editor, menu::create_root_menu_item, plugin::EditorPlugin, scene::GameScene};

pub(crate) use self::placing::{add_game_mode, add_start, add_starts};
use self::{items::ITEMS, jobs::Jobs, maps::MapDialogs};

const WIDTH: f32 = 230.0;

/// A line of the menu.
struct Item {
    text: &'static str,
    act: fn(&mut Editor),
    is_enabled: fn(&Editor) -> bool,
    is_ticked: fn(&Editor) -> bool,
    items: &'static [Item],
}

impl Item {
    const fn action(text: &'static str, act: fn(&mut Editor)) -> Self {
        Self {
            text,
            act,
            is_enabled: |_| true,
            is_ticked: |_| false,
            items: &[],
        }
    }

    /// Its lines do not repeat its first word: `Add Door` reads `Door` under `Add Device`.
    const fn submenu(text: &'static str, items: &'static [Item]) -> Self {
        Self {
            items,
            ..Self::action(text, |_| {})
        }
    }

    /// One that is greyed unless a 3D scene is being edited.
    const fn in_scene(text: &'static str, act: fn(&mut Editor)) -> Self {
        Self {
            is_enabled: |editor| editor.mode.is_edit() && open_scene(editor).is_some(),
            ..Self::action(text, act)
        }
    }

    const fn toggle(text: &'static str, is_on: fn(&Editor) -> bool, flip: fn(&mut Editor)) -> Self {
        Self {
            is_ticked: is_on,
            ..Self::action(text, flip)
        }
    }
}

struct Line {
    item: &'static Item,
    widget: Handle<MenuItem>,
    tick: Handle<UiNode>,
}

#[derive(Default)]
struct MusterMenu {
    lines: Vec<Line>,
}

pub(crate) fn add_to(editor: &mut Editor, game: Game) {
    editor.add_editor_plugin(Jobs::new(game));
    editor.add_editor_plugin(export::Export::default());
    editor.add_editor_plugin(MapDialogs::default());
    editor.add_editor_plugin(import_report::ImportReport::default());
    editor.add_editor_plugin(MusterMenu::default());
    editor.add_editor_plugin(prefabs::PrefabMenus::default());
}

impl EditorPlugin for MusterMenu {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let (mut rows, mut items) = (Vec::new(), Vec::new());
        for group in ITEMS {
            if !rows.is_empty() {
                rows.push(make_menu_splitter(ctx));
            }
            for item in *group {
                let widget = self.add_line(item, item.text, ctx);
                rows.push(widget.to_base());
                items.push(widget);
            }
        }
        let menu = create_root_menu_item("Muster", Uuid::new_v4(), items, ctx);
        ui[menu].placement = MenuItemPlacement::Bottom.into();
        // A menu is built of items alone. Linking them again puts the splitters between them.
        for row in rows {
            ui.send(row, WidgetMessage::link_with(*ui[menu].panel));
        }

        // The bar has no message for adding a menu. Help stays last.
        let help = editor.menu.help_menu.menu;
        let bar = ui[help].parent();
        ui.send(menu, WidgetMessage::link_with(bar));
        ui.send(help, WidgetMessage::link_with(bar));
        let bar = ui.node_mut(editor.menu.menu.to_base());
        if let Some(menus) = bar.component_mut::<ItemsContainer>() {
            let before_help = menus.len().saturating_sub(1);
            menus.insert(before_help, menu);
        }
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let ui = editor.engine.user_interfaces.first();
        for line in &self.lines {
            let is_enabled = (line.item.is_enabled)(editor);
            if ui[line.widget].enabled() != is_enabled {
                ui.send(line.widget, WidgetMessage::Enabled(is_enabled));
            }
            let is_ticked = (line.item.is_ticked)(editor);
            if ui[line.tick].visibility() != is_ticked {
                ui.send(line.tick, WidgetMessage::Visibility(is_ticked));
            }
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(MenuItemMessage::Click) = message.data()
            && let Some(line) =
                (self.lines.iter()).find(|line| message.destination() == line.widget)
            && (line.item.is_enabled)(editor)
        {
            (line.item.act)(editor);
        }
    }
}

impl MusterMenu {
    fn add_line(
        &mut self,
        item: &'static Item,
        text: &str,
        ctx: &mut BuildContext,
    ) -> Handle<MenuItem> {
        let verb = item.text.split(' ').next().unwrap_or_default();
        let items = item.items.iter().map(|inner| {
            let text = inner
                .text
                .strip_prefix(verb)
                .map_or(inner.text, str::trim_start);
            self.add_line(inner, text, ctx)
        });
        let items = items.collect();
        let stroke = |begin: [f32; 2], end: [f32; 2]| Primitive::Line {
            begin: begin.into(),
            end: end.into(),
            thickness: 2.0,
        };
        let tick = WidgetBuilder::new()
            .with_visibility(false)
            .with_width(12.0)
            .with_height(10.0)
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_foreground(ctx.style.property(Style::BRUSH_TEXT));
        let strokes = vec![
            stroke([0.0, 5.0], [4.0, 9.0]),
            stroke([4.0, 9.0], [11.0, 1.0]),
        ];
        let tick = VectorImageBuilder::new(tick).with_primitives(strokes);
        let tick = tick.build(ctx).to_base();
        let widget = WidgetBuilder::new()
            .with_name(item.text)
            .with_min_size(Vector2::new(WIDTH, 22.0));
        let content = MenuItemContent::text_with_shortcut_and_icon(text, "", tick);
        let widget = MenuItemBuilder::new(widget).with_content(content);
        let widget = widget.with_items(items).build(ctx);
        self.lines.push(Line { item, widget, tick });
        widget
    }
}

fn open_scene(editor: &Editor) -> Option<&GameScene> {
    editor.scenes.current_scene_controller_ref().downcast_ref()
}
