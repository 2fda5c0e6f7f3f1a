//! The menu that the second guide has its reader make in the editor.

use std::path::Path;

use fyrox::{
    core::{algebra::Vector2, visitor::prelude::*},
    gui::{
        HorizontalAlignment, Thickness, UserInterface, VerticalAlignment, button::ButtonBuilder,
        screen::ScreenBuilder, stack_panel::StackPanelBuilder, widget::WidgetBuilder,
    },
};
use fyrox_muster::widgets::{
    MenuAction, MenuButton, MenuField, MenuPanel, PanelCondition, PanelFill,
};

use crate::Outcome;

pub fn write(file: &Path) -> Outcome {
    let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
    let row = |name| {
        let row = WidgetBuilder::new().with_name(name).with_height(44.0);
        row.with_margin(Thickness::uniform(4.0))
    };
    let ctx = &mut ui.build_ctx();
    let [play, host] =
        ["Play", "Host"].map(|name| ButtonBuilder::new(row(name)).with_text(name).build(ctx));
    let invite = MenuField::build(row("Invite"), ctx);
    let join = MenuButton::build(row("Join"), ctx);
    let column = WidgetBuilder::new()
        .with_width(320.0)
        .with_horizontal_alignment(HorizontalAlignment::Center)
        .with_vertical_alignment(VerticalAlignment::Center)
        .with_child(play)
        .with_child(host)
        .with_child(invite)
        .with_child(join);
    let column = StackPanelBuilder::new(column).build(ctx);
    let panel = MenuPanel::build(WidgetBuilder::new().with_child(column), ctx);
    ScreenBuilder::new(WidgetBuilder::new().with_child(panel)).build(ctx);
    ui[join].action = MenuAction::Join.into();
    ui[panel].shown = PanelCondition::MainMenu.into();
    ui[panel].fill = PanelFill::Veil.into();

    let mut visitor = Visitor::new();
    ui.visit("Ui", &mut visitor)?;
    Ok(visitor.save_ascii_to_file(file)?)
}
