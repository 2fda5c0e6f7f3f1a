//! Screens made of menu widgets, as a designer would make them in the editor.

use std::{fs, path::Path};

use fyrox::{
    core::{algebra::Vector2, pool::Handle, visitor::prelude::*},
    gui::{
        HorizontalAlignment, Orientation, UiNode, UserInterface, VerticalAlignment,
        screen::ScreenBuilder, stack_panel::StackPanelBuilder, widget::WidgetBuilder,
    },
};
use fyrox_muster::widgets::*;

#[derive(Clone, Copy)]
pub enum Part {
    Button(MenuAction, u8),
    Text(TextSource, &'static str),
    Field(FieldSource),
    List(ListSource),
    /// In a panel that is there only while there are some.
    Results,
}

use Part::*;

pub const MAIN_MENU: &[&[Part]] = &[&[
    Text(TextSource::Title, ""),
    Text(TextSource::Caption, "Made by hand"),
    Button(MenuAction::PlayOffline, 0),
    Button(MenuAction::Host, 0),
    Button(MenuAction::OpenJoin, 0),
    Button(MenuAction::OpenSearch, 0),
    Button(MenuAction::OpenSettings, 0),
    Button(MenuAction::Nothing, 0),
    Field(FieldSource::Password),
    Text(TextSource::Ending, "Last time: {value}"),
]];
pub const JOIN: &[&[Part]] = &[&[
    Field(FieldSource::Invite),
    Field(FieldSource::Password),
    Button(MenuAction::Join, 0),
    Button(MenuAction::Back, 0),
    List(ListSource::LanGames),
]];
pub const SETTINGS: &[&[Part]] = &[&[
    Field(FieldSource::PlayerName),
    Text(TextSource::PlayerName, "Known as {value}"),
    Button(MenuAction::OpenSettings, 0),
    Button(MenuAction::Back, 0),
]];
pub const LOBBY: &[&[Part]] = &[
    &[
        List(ListSource::GameTypes),
        List(ListSource::Maps),
        Text(TextSource::Map, "On {value}"),
    ],
    &[
        List(ListSource::Roster),
        List(ListSource::Chat),
        Field(FieldSource::Chat),
    ],
    &[
        Button(MenuAction::Start, 0),
        Button(MenuAction::JoinTeam, 2),
        Button(MenuAction::AddBot, 1),
        Button(MenuAction::CopyInvite, 0),
        Button(MenuAction::Leave, 0),
        Text(TextSource::Status, ""),
        Results,
    ],
];
pub const PAUSE: &[&[Part]] = &[&[
    Button(MenuAction::Resume, 0),
    Button(MenuAction::OpenSettings, 0),
    Button(MenuAction::EndMatch, 0),
]];

/// An interface with a panel for each of `screens`, whose parts stand in columns.
pub fn interface(screens: &[(PanelCondition, &[&[Part]])]) -> UserInterface {
    let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
    let mut screen = WidgetBuilder::new();
    for &(shown, columns) in screens {
        let mut row = WidgetBuilder::new()
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(VerticalAlignment::Center);
        for parts in columns {
            let parts = Vec::from_iter(parts.iter().map(|&it| part(&mut ui, it)));
            let column = WidgetBuilder::new().with_width(400.0).with_children(parts);
            row = row.with_child(StackPanelBuilder::new(column).build(&mut ui.build_ctx()));
        }
        let row = StackPanelBuilder::new(row).with_orientation(Orientation::Horizontal);
        let row = row.build(&mut ui.build_ctx());
        let panel = MenuPanel::build(WidgetBuilder::new().with_child(row), &mut ui.build_ctx());
        ui[panel].shown = shown.into();
        screen = screen.with_child(panel);
    }
    ScreenBuilder::new(screen).build(&mut ui.build_ctx());
    ui
}

fn part(ui: &mut UserInterface, part: Part) -> Handle<UiNode> {
    let (ctx, row) = (&mut ui.build_ctx(), WidgetBuilder::new().with_height(52.0));
    match part {
        Button(action, team) => {
            let button = MenuButton::build(row.with_name(action.as_ref()), ctx);
            (ui[button].action, ui[button].team) = (action.into(), team.into());
            ui[button].is_primary = matches!(action, MenuAction::Start).into();
            button.to_base()
        }
        Text(source, caption) => {
            let text = MenuText::build(row.with_name(source.as_ref()), ctx);
            (ui[text].source, ui[text].caption) = (source.into(), caption.to_owned().into());
            text.to_base()
        }
        Field(source) => {
            let field = MenuField::build(row.with_name(format!("{source:?} Field").as_str()), ctx);
            ui[field].source = source.into();
            field.to_base()
        }
        List(source) => {
            let list = MenuList::build(row.with_height(280.0).with_name(source.as_ref()), ctx);
            ui[list].source = source.into();
            list.to_base()
        }
        Results => {
            let table = ResultsTable::build(ctx);
            let panel = MenuPanel::build(row.with_height(300.0).with_child(table), ctx);
            ui[panel].shown = PanelCondition::HasResults.into();
            ui[panel].fill = PanelFill::Clear.into();
            ui.node_mut(table.to_base())
                .set_margin(Default::default())
                .set_name("Results");
            panel.to_base()
        }
    }
}

pub fn text_of(ui: &mut UserInterface) -> String {
    let mut visitor = Visitor::new();
    ui.visit("Ui", &mut visitor).unwrap();
    visitor.save_ascii_to_string()
}

/// Writes a screen's file in `data`, and names it in the theme as its `key`.
pub fn replace(data: &Path, key: &str, columns: &[&[Part]]) {
    let text = text_of(&mut interface(&[(PanelCondition::Always, columns)]));
    fs::write(data.join(format!("ui/{key}.ui")), text).unwrap();
    name_in_theme(data, key);
}

pub fn name_in_theme(data: &Path, key: &str) {
    let (file, unset) = (data.join("menus.theme"), format!("\n{key} = \"\""));
    let theme = fs::read_to_string(&file).unwrap();
    assert!(theme.contains(&unset), "{theme}");
    fs::write(
        file,
        theme.replace(&unset, &format!("\n{key} = \"ui/{key}.ui\"")),
    )
    .unwrap();
}
