//! Screens that a game has replaced, worked by the mouse in an engine that has no window.

use std::fs;

use fyrox::{
    core::algebra::Vector2,
    dpi::PhysicalPosition,
    event::{DeviceId, ElementState, Event as OsEvent, Ime, MouseButton, WindowEvent},
    graph::SceneGraph,
    gui::{UiNode, UserInterface, button::ButtonMessage},
    plugin::{Plugin, PluginContext},
    window::WindowId,
};
use fyrox_muster::{
    Content, Muster, Team,
    client::SessionStatus,
    input::LocalSlot,
    testing::Hud,
    theme::{Screen, Theme},
    widgets::*,
};
use tempfile::TempDir;

use crate::{
    engine::{Engine, until},
    is_playing,
    layouts::{self, JOIN, LOBBY, MAIN_MENU, SETTINGS},
    program::copy_of_data,
};

const WINDOW: Vector2<f32> = Vector2::new(1280.0, 720.0);

fn texts_of(ui: &UserInterface, node: &UiNode) -> Vec<String> {
    let texts = node
        .cast()
        .map(MenuButton::texts)
        .or(node.cast().map(MenuText::texts));
    let texts = texts
        .or(node.cast().map(MenuList::texts))
        .or(node.cast().map(MenuField::texts));
    texts.map_or_else(|| Hud::texts(ui, node.handle()), Vec::from)
}

impl Engine {
    /// The texts of the visible widget of this name, and where its first row is.
    fn widget(&self, name: &str) -> Option<(Vec<String>, Vector2<f32>)> {
        let name = name.to_owned();
        self.call(move |_, ctx| {
            // As a window would.
            ctx.user_interfaces
                .iter_mut()
                .for_each(|ui| ui.update_layout(WINDOW));
            ctx.user_interfaces.iter().find_map(|ui| {
                let node = ui
                    .nodes()
                    .iter()
                    .find(|it| it.name() == name && it.is_globally_visible())?;
                Some((texts_of(ui, node), node.screen_position().add_scalar(20.0)))
            })
        })
    }

    #[track_caller]
    fn sees(&self, name: &str, text: &str) -> Vec<String> {
        let mut texts = Vec::new();
        until(&self.session, |_| {
            texts = self.widget(name).unwrap_or_default().0;
            texts.iter().any(|it| it.contains(text))
        });
        texts
    }

    #[track_caller]
    fn click(&self, name: &str) -> bool {
        self.click_row(name, 0)
    }

    /// Gives whether the game was told of a click.
    #[track_caller]
    fn click_row(&self, name: &str, row: u8) -> bool {
        self.sees(name, "");
        let (at, device_id) = (self.widget(name).unwrap().1, DeviceId::dummy());
        let position = PhysicalPosition::new(at.x, at.y + 40.0 * f32::from(row)).cast();
        let (state, button) = (ElementState::Pressed, MouseButton::Left);
        self.send(vec![
            WindowEvent::CursorMoved {
                device_id,
                position,
            },
            WindowEvent::MouseInput {
                device_id,
                state,
                button,
            },
        ])
    }

    #[track_caller]
    fn write(&self, field: &str, text: &str) {
        self.click(field);
        self.send(vec![WindowEvent::Ime(Ime::Commit(text.into()))]);
    }

    fn send(&self, events: Vec<WindowEvent>) -> bool {
        self.call(|muster, ctx| {
            let (muster, window_id) = (muster.as_mut().unwrap(), WindowId::dummy());
            for event in events {
                let ctx = PluginContext {
                    scenes: ctx.scenes,
                    user_interfaces: ctx.user_interfaces,
                    graphics_context: ctx.graphics_context,
                    lag: ctx.lag,
                    task_pool: ctx.task_pool,
                    ..*ctx
                };
                muster
                    .on_os_event(&OsEvent::WindowEvent { window_id, event }, ctx)
                    .unwrap();
            }
            muster.update(ctx).unwrap();
            let mut messages = ctx
                .user_interfaces
                .iter_mut()
                .flat_map(|ui| std::iter::from_fn(|| ui.poll_message()));
            messages.any(|message| message.data() == Some(&ButtonMessage::Click))
        })
    }
}

/// An engine with Muster's main menu, whose theme replaces `screens`.
fn themed(screens: &[(&str, &[&[layouts::Part]])]) -> (TempDir, Engine) {
    let data = copy_of_data();
    screens
        .iter()
        .for_each(|(key, columns)| layouts::replace(data.path(), key, columns));
    let folder = data.path().to_owned();
    let engine = Engine::with(60.0, |muster| {
        muster.with_data_folder(folder).with_main_menu()
    });
    (data, engine)
}

#[test]
fn a_replaced_menu_and_lobby_set_up_a_match_and_show_its_results() {
    let (_data, game) = themed(&[("main_menu", MAIN_MENU), ("lobby", LOBBY)]);
    game.sees("Title", "Arena");
    assert!(game.click("Nothing"), "the game should hear of a click");
    game.click("PlayOffline");
    game.sees("Status", "You are the host");
    assert!(game.widget("Title").is_none());
    assert!(!game.click("AddBot"), "a free-for-all has no first team");
    assert!(!game.click("CopyInvite"), "an offline game has no invite");

    game.click_row("GameTypes", 1);
    let state = || game.session.game_state().unwrap();
    assert_eq!(state().chosen_rules().title, "Team Slayer");
    game.click("Maps");
    game.sees("Map", "On Courtyard");
    assert_eq!(game.sees("AddBot", "Red"), ["Add a bot to Red"]);
    game.click("AddBot");
    game.sees("Roster", "Bot");
    game.click("JoinTeam");
    let me = game.session.local_players()[0].player;
    until(&game.session, |_| {
        state().player(me).unwrap().team == Some(Team(1))
    });
    game.session.say(LocalSlot::FIRST, "[b]hello[/b]");
    game.sees("Chat", "[b]hello[/b]");
    assert!(game.widget("Results").is_none());

    let mut chosen = state().chosen_rules().clone();
    chosen.rules.countdown_seconds = 0.0;
    game.session.set_rules(&chosen.rules, &chosen.game).unwrap();
    game.click("Start");
    until(&game.session, is_playing);
    assert!(game.widget("Start").is_none());
    game.session
        .with_server(|server| server.act(|ctx| ctx.end_match(None).unwrap()))
        .unwrap();
    until(&game.session, |it| {
        it.game_state().is_some_and(|it| it.results().is_some())
    });
    game.session.return_to_lobby().unwrap();
    game.sees("Status", "You are the host");
    game.sees("Results", "Draw");
}

#[test]
fn a_games_own_interface_joins_and_says_why_it_ended() {
    let (host, guest) = (Engine::host(60.0), Engine::start(60.0));
    guest.call(|_, ctx| {
        use PanelCondition::{Join, Lobby, MainMenu, Settings};
        let screens = [
            (MainMenu, MAIN_MENU),
            (Join, JOIN),
            (Settings, &[&SETTINGS[0][1..]]),
            (Lobby, LOBBY),
        ];
        ctx.user_interfaces.add(layouts::interface(&screens));
    });
    guest.click("OpenSettings");
    guest.sees("PlayerName", "Known as");
    guest.click("Back");
    assert!(
        !guest.click("OpenSearch"),
        "this transport is not on the LAN"
    );
    guest.click("OpenJoin");
    assert!(!guest.click("Join"), "nothing has been typed");
    guest.write("Invite Field", &host.session.invite().unwrap());
    guest.click("Join");

    guest.sees("Status", "Waiting for the host");
    guest.sees("Roster", "Host");
    assert!(guest.widget("Join").is_none() && guest.widget("Title").is_none());
    assert!(!guest.click("Start"), "only the host starts");
    host.session.leave();
    guest.sees("Ending", "Last time: The host ended the game");
}

#[test]
fn a_file_that_is_missing_or_broken_is_reported_and_replaces_nothing() {
    let data = copy_of_data();
    layouts::replace(data.path(), "main_menu", MAIN_MENU);
    layouts::name_in_theme(data.path(), "join");
    layouts::replace(data.path(), "lobby", LOBBY);
    let lobby = data.path().join("ui/lobby.ui");
    fs::write(&lobby, &fs::read(&lobby).unwrap()[..5000]).unwrap();

    let (theme, errors) = Content::open(&arena::game(), data.path()).unwrap().theme();
    let errors = Vec::from_iter(errors.iter().map(ToString::to_string));
    assert!(theme.screen(Screen::MainMenu).is_some(), "{errors:?}");
    assert!(
        matches!(&errors[..], [join, lobby] if join.contains("there is no ui/join.ui") && lobby.contains("ui/lobby.ui does not load")),
        "{errors:?}"
    );

    let folder = data.path().to_owned();
    let game = Engine::with(60.0, |muster: Muster| {
        muster.with_data_folder(folder).with_main_menu()
    });
    game.click("PlayOffline");
    game.arrives(SessionStatus::Lobby);
    until(&game.session, |_| game.widget("Title").is_none());
    assert!(game.widget("Start").is_none());
}

#[test]
fn samples_fill_every_widget_and_are_not_saved() {
    let mut ui =
        layouts::interface(&[MAIN_MENU, JOIN, LOBBY].map(|it| (PanelCondition::Lobby, it)));
    ui.update_layout(WINDOW);
    let saved = layouts::text_of(&mut ui);
    show_samples(&mut ui, &Theme::default());
    for name in [
        "Title",
        "Ending",
        "Host",
        "Invite Field",
        "LanGames",
        "Roster",
        "Maps",
        "Chat",
    ] {
        let (_, node) = ui.find_by_name_from_root(name).unwrap();
        assert!(!texts_of(&ui, node).is_empty(), "{name}");
    }
    assert!(layouts::text_of(&mut ui) == saved);
}
