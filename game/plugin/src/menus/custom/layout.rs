//! Finding the menu widgets that can be seen, and where the engine has put them.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{HorizontalAlignment, UiNode, UserInterface},
};
use fyrox_muster::{
    Team,
    theme::Screen,
    widgets::{
        FieldSource, ListSource, MenuAction, MenuButton, MenuFace, MenuField, MenuList, MenuPanel,
        MenuText, PanelCondition, PanelFill, ResultsTable, TextColor, TextSource,
    },
};
use glam::vec2;

use crate::menus::{
    Place, Situation,
    kit::{Area, Id, Ink, Style},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Address {
    pub interface: Handle<UserInterface>,
    pub node: Handle<UiNode>,
}

/// A widget, as its designer set it.
pub(super) enum Kind {
    Button {
        action: MenuAction,
        team: Option<Team>,
        caption: String,
        is_primary: bool,
    },
    Text {
        source: TextSource,
        caption: String,
        style: Style,
    },
    Field(FieldSource),
    List(ListSource, Option<Team>),
    Panel(PanelFill),
}

pub(super) struct Placed {
    pub address: Address,
    pub name: String,
    pub kind: Kind,
    pub pixels: Area,
    /// Pixels to one of its units.
    pub scale: f32,
}

impl Placed {
    /// Names one of its controls for the focus.
    pub fn id(&self, row: usize) -> Id {
        let Address { interface, node } = self.address;
        let widget = (interface.index() as usize) << 24 | node.index() as usize;
        Id("menu widget", widget << 16 | row)
    }
}

/// The visible menu widgets under one root, from back to front.
#[derive(Default)]
pub(super) struct Survey {
    widgets: Vec<Handle<UiNode>>,
    /// Whether one is a panel for the screen that the player is on.
    pub has_screen: bool,
    /// Whether a panel has been shown or hidden.
    has_changed: bool,
}

impl Survey {
    /// Of one of the game's interfaces, whose panels it shows and hides.
    pub fn of_own(
        ui: &mut UserInterface,
        screen: Option<Screen>,
        situation: &Situation<'_>,
    ) -> Self {
        let mut survey = Self::default();
        survey.walk(ui, ui.root(), Some(&(screen, situation)), false);
        survey
    }

    /// The same, of a copy of one of the theme's files.
    pub fn of_instance(
        ui: &mut UserInterface,
        root: Handle<UiNode>,
        screen: Screen,
        situation: &Situation<'_>,
    ) -> Self {
        let mut survey = Self::default();
        survey.walk(ui, root, Some(&(Some(screen), situation)), true);
        survey
    }

    /// Of a file that is being edited, which it leaves as it is.
    pub fn of_file(ui: &mut UserInterface) -> Self {
        let mut survey = Self::default();
        survey.walk(ui, ui.root(), None, false);
        survey
    }

    /// A table of results that is not `in_menu` may be a HUD's.
    fn walk(
        &mut self,
        ui: &mut UserInterface,
        handle: Handle<UiNode>,
        now: Option<&(Option<Screen>, &Situation<'_>)>,
        mut in_menu: bool,
    ) {
        let Ok(node) = ui.try_get_node_mut(handle) else {
            return;
        };
        if let Some((panel, &(screen, situation))) = node.cast_mut::<MenuPanel>().zip(now) {
            let is_screen = screen.is_some() && screen_of(*panel.shown) == screen;
            let is_shown = match *panel.shown {
                PanelCondition::Always => panel.visibility(),
                PanelCondition::Hosting => situation.is_host,
                PanelCondition::Joined => situation.place != Place::Menu && !situation.is_host,
                PanelCondition::HasResults => {
                    situation.lobby().is_some_and(|it| it.results.is_some())
                }
                _ => is_screen,
            };
            self.has_screen |= is_screen;
            self.has_changed |= is_shown != panel.visibility();
            panel.set_visibility(is_shown);
            in_menu = true;
        }
        if !node.visibility() {
            return;
        }
        if let Some((table, (_, situation))) =
            node.cast_mut::<ResultsTable>().zip(now.filter(|_| in_menu))
        {
            let own = Vec::from_iter(situation.players.iter().map(|local| local.player));
            table.set_translations(situation.words);
            table.show(
                situation.lobby().and_then(|lobby| lobby.results.as_ref()),
                &own,
            );
        }
        self.widgets.extend(MenuFace::of(node).map(|_| handle));
        for at in 0..node.children().len() {
            self.walk(ui, ui.node(handle).children()[at], now, in_menu);
        }
    }

    pub fn place(self, interface: Handle<UserInterface>, ui: &mut UserInterface) -> Vec<Placed> {
        if self.has_changed {
            ui.update_layout(ui.screen_size());
        }
        let place = |node| {
            let widget = ui.try_get_node(node).ok()?;
            let transform = widget.visual_transform();
            Some(Placed {
                address: Address { interface, node },
                name: widget.name().into(),
                kind: kind_of(widget)?,
                pixels: widget.screen_bounds().into(),
                scale: vec2(transform.m11, transform.m21).length(),
            })
        };
        // One that has no size would be a control that nobody can see.
        let has_size = |it: &Placed| {
            it.pixels.w >= 1.0 && it.pixels.h >= 1.0 && (0.01..=8.0).contains(&it.scale)
        };
        self.widgets
            .into_iter()
            .filter_map(place)
            .filter(has_size)
            .collect()
    }
}

fn screen_of(condition: PanelCondition) -> Option<Screen> {
    Some(match condition {
        PanelCondition::MainMenu => Screen::MainMenu,
        PanelCondition::Join => Screen::Join,
        PanelCondition::Search => Screen::Search,
        PanelCondition::Settings => Screen::Settings,
        PanelCondition::Connecting => Screen::Connecting,
        PanelCondition::Lobby => Screen::Lobby,
        PanelCondition::Loading => Screen::Loading,
        PanelCondition::Pause => Screen::Pause,
        PanelCondition::Always
        | PanelCondition::Hosting
        | PanelCondition::Joined
        | PanelCondition::HasResults => return None,
    })
}

fn kind_of(node: &UiNode) -> Option<Kind> {
    let team = |number: u8| number.checked_sub(1).map(Team);
    if let Some(button) = node.cast::<MenuButton>() {
        Some(Kind::Button {
            action: *button.action,
            team: team(*button.team),
            caption: button.caption.clone_inner(),
            is_primary: *button.is_primary,
        })
    } else if let Some(text) = node.cast::<MenuText>() {
        Some(Kind::Text {
            source: *text.source,
            caption: text.caption.clone_inner(),
            style: style_of(text),
        })
    } else if let Some(list) = node.cast::<MenuList>() {
        Some(Kind::List(*list.source, team(*list.team)))
    } else if let Some(field) = node.cast::<MenuField>() {
        Some(Kind::Field(*field.source))
    } else {
        Some(Kind::Panel(*node.cast::<MenuPanel>()?.fill))
    }
}

fn style_of(text: &MenuText) -> Style {
    // Within its range, whatever the file says.
    let size = if text.size.is_nan() {
        20.0
    } else {
        text.size.clamp(8.0, 128.0)
    };
    let style = if *text.is_bold {
        Style::bold(size)
    } else {
        Style::plain(size)
    };
    let style = style.color(match *text.color {
        TextColor::Text => Ink::Text,
        TextColor::Muted => Ink::Muted,
        TextColor::Accent => Ink::Accent,
        TextColor::Bad => Ink::Bad,
    });
    match *text.text_alignment {
        HorizontalAlignment::Left | HorizontalAlignment::Stretch => style,
        HorizontalAlignment::Center => style.centred(),
        HorizontalAlignment::Right => style.right(),
    }
}
