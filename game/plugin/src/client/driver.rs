//! What Muster does in an update: it carries out the session's commands, joins the devices to the
//! client, shows the match and says how things stand.

use std::sync::Arc;

use fyrox::{
    engine::GraphicsContext, event::Event as OsEvent, gui::message::UiMessage,
    plugin::PluginContext,
};
use muster_world::{Client, Ending, GameState, LocalSlot, Status, Vec2};

use super::{
    cursor::Cursor,
    guests::Guests,
    input::Inputs,
    interface::Interface,
    layout,
    play::Play,
    session::{
        ClientCommand, InputMode, Loading, LoadingStep, LocalPlayer, Notice, Session,
        SessionStatus, Snapshot,
    },
    settings::{Graphics, Settings},
    viewer::{Viewer, viewers},
};
use crate::session::{Library, Runner, library::MapProgress};

/// The client's side of a session.
struct Connection {
    runner: Runner,
    guests: Guests,
    /// Whether this machine's server is waiting for its own players before it keeps time.
    holds_server: bool,
}

pub(super) struct Driver {
    pub session: Session,
    pub interface: Interface,
    connection: Option<Connection>,
    play: Play,
    inputs: Inputs,
    cursor: Cursor,
    pub graphics: Graphics,
    notices: Vec<Notice>,
}

impl Driver {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            interface: Interface::default(),
            connection: None,
            play: Play::default(),
            inputs: Inputs::default(),
            cursor: Cursor::default(),
            graphics: Graphics::default(),
            notices: Vec::new(),
        }
    }

    pub fn client(&self) -> Option<&Client> {
        self.connection.as_ref()?.runner.client()
    }

    pub fn observe(&mut self, event: &OsEvent<()>) {
        self.cursor.observe(event);
        self.inputs.observe(event);
    }

    /// Makes the interface, again if the game has taken it away.
    pub fn keep_interface(&mut self, ctx: &mut PluginContext) {
        if !self.interface.is_in(ctx.user_interfaces) {
            self.play.clear(&self.interface, ctx);
            self.interface.build(ctx);
            self.session.shared().interface = self.interface.handle;
        }
    }

    pub fn update(&mut self, ctx: &mut PluginContext) {
        self.keep_interface(ctx);
        if let GraphicsContext::Initialized(graphics) = ctx.graphics_context {
            self.inputs.set_focus(graphics.window.has_focus());
        }
        let presses = self.inputs.poll(ctx.dt);
        let settings = self.session.settings();
        let mut events = Arc::default();
        if let Ok(library) = self.session.library() {
            self.follow_session(&library);
            self.advance(&settings, ctx.dt);
            if let Some(Connection { runner, .. }) = &self.connection {
                events = runner.events().into();
            }
            self.end_if_over();
            self.show(&library, &settings, ctx);
        }
        if let GraphicsContext::Initialized(graphics) = ctx.graphics_context {
            let is_playing = self.session.input_mode(LocalSlot::FIRST) == InputMode::Game;
            self.cursor
                .update(&graphics.window, is_playing && self.play.holds_mouse());
            self.graphics.update(
                graphics,
                &settings,
                self.play.is_showing().then_some(ctx.dt),
            );
        }
        let shared = &mut *self.session.shared();
        self.notices.extend(shared.preferences.update(ctx.dt));
        shared.snapshot.notices = std::mem::take(&mut self.notices).into();
        (shared.snapshot.events, shared.snapshot.presses) = (events, presses.into());
    }

    pub fn post_update(&mut self, ctx: &mut PluginContext) {
        self.play.post_update(ctx.scenes);
    }

    pub fn on_ui_message(&mut self, ctx: &mut PluginContext, message: &UiMessage) {
        if let Some(ui) = self.interface.get_mut(ctx.user_interfaces) {
            self.play.on_ui_message(ui, message);
        }
    }

    /// Leaves in good order, and saves the settings.
    pub fn shut_down(&mut self) {
        self.session.leave();
        self.disconnect();
        self.session.shared().preferences.save();
    }

    /// Catches up with what has been asked of the session since the last update.
    fn follow_session(&mut self, library: &Library) {
        let asked = self
            .session
            .shared()
            .open
            .as_mut()
            .map(|open| (open.launch.take(), std::mem::take(&mut open.commands)));
        let Some((launch, commands)) = asked else {
            return self.disconnect();
        };
        if let Some(launch) = launch {
            self.disconnect();
            match launch.start(library) {
                Ok(runner) => {
                    let (guests, holds_server) = (Guests::default(), true);
                    self.connection = Some(Connection {
                        runner,
                        guests,
                        holds_server,
                    });
                }
                Err(failure) => self
                    .session
                    .close(Ending::Failed(failure.message.clone()), Some(failure)),
            }
        }
        commands.into_iter().for_each(|command| self.obey(command));
    }

    fn obey(&mut self, command: ClientCommand) {
        let Some(Connection { runner, guests, .. }) = &mut self.connection else {
            return;
        };
        let Some(client) = runner.client_mut() else {
            return;
        };
        match command {
            ClientCommand::Team(slot, team) => client.ask_for_team(slot, team),
            ClientCommand::Role(slot, role) => client.ask_for_role(slot, role),
            ClientCommand::Class(slot, name) => client.ask_for_class(slot, &name),
            ClientCommand::Say(slot, text) => client.say(slot, &text),
            ClientCommand::Request(slot, message) => client.request_any(slot, message),
            ClientCommand::AddGuest(pad) => self
                .notices
                .extend(guests.welcome(pad, client, &mut self.inputs).err()),
            ClientCommand::RemoveGuest(slot) => guests.remove(slot, client, &mut self.inputs),
            ClientCommand::AssignPad(pad, slot) => self.inputs.assign(pad, slot),
            ClientCommand::SkipKillCam(slot) => client.skip_kill_cam(slot),
            ClientCommand::Replay(command) => self.play.viewer.ask(command),
        }
    }

    fn advance(&mut self, settings: &Settings, dt: f32) {
        let Some(Connection {
            runner,
            guests,
            holds_server,
        }) = &mut self.connection
        else {
            return self.inputs.end_frame(true);
        };
        self.play
            .advance(runner, (&mut self.inputs, settings), &self.session, dt);
        let Some(client) = runner.client() else {
            return;
        };
        if client.playback().is_none() {
            self.notices
                .extend(guests.follow(client, runner.events(), &mut self.inputs));
        }
        if *holds_server && let Ok(server) = self.session.server() {
            *holds_server = matches!(client.status(), Status::Connecting | Status::Applying);
            match holds_server {
                true => server.step(),
                false => server.release(),
            }
        }
    }

    fn end_if_over(&mut self) {
        let Some(Connection { runner, .. }) = &self.connection else {
            return;
        };
        let ending = match runner.client().map(Client::status) {
            Some(Status::Ended(ending)) => ending.clone(),
            _ if runner.is_over() => Ending::Left,
            _ => return,
        };
        self.session.close(ending, None);
        self.disconnect();
    }

    fn disconnect(&mut self) {
        let Some(Connection { runner, .. }) = self.connection.take() else {
            return;
        };
        LocalSlot::ALL
            .into_iter()
            .for_each(|slot| self.inputs.release(slot));
        self.play.viewer = Viewer::default();
        let failure = runner.finish().err();
        let shared = &mut *self.session.shared();
        if shared.open.is_none() {
            shared.failure = shared.failure.take().or(failure);
        }
    }

    fn show(&mut self, library: &Library, settings: &Settings, ctx: &mut PluginContext) {
        let Some(Connection { runner, .. }) = &self.connection else {
            return self.play.clear(&self.interface, ctx);
        };
        let translations = self.session.translations();
        self.play.show(
            runner,
            library,
            (settings, &translations),
            &self.interface,
            ctx,
        );
        let Some(client) = runner.client() else {
            return;
        };
        let window = self.interface.size(ctx.user_interfaces);
        let shared = &mut *self.session.shared();
        // The game's own code may have left meanwhile, and even opened another.
        if shared
            .open
            .as_ref()
            .is_some_and(|open| open.launch.is_none())
        {
            let status = status_of(client, self.play.is_showing());
            if shared.snapshot.status == Some(SessionStatus::Match)
                && status != SessionStatus::Match
            {
                shared.input_modes.clear();
            }
            let loading = (status == SessionStatus::Loading).then(|| loading_of(client, library));
            (shared.snapshot.status, shared.snapshot.loading) = (Some(status), loading);
            shared.snapshot.pad_owners.clone_from(self.inputs.owners());
            describe(client, window, &mut shared.snapshot);
            let uses_pad = self.inputs.holds_pad(LocalSlot::FIRST);
            shared.snapshot.replay =
                (client.playback()).map(|it| self.play.viewer.status(it, uses_pad));
        }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.shut_down();
    }
}

/// A match counts as loading until its scene `is_shown`.
fn status_of(client: &Client, is_shown: bool) -> SessionStatus {
    match client.game_state().map(GameState::lobby) {
        _ if matches!(client.status(), Status::Connecting | Status::Applying) => {
            SessionStatus::Connecting
        }
        Some(Some(lobby)) if !lobby.is_starting => SessionStatus::Lobby,
        Some(None) if is_shown => SessionStatus::Match,
        _ => SessionStatus::Loading,
    }
}

fn loading_of(client: &Client, library: &Library) -> Loading {
    let lobby = client.game_state().and_then(GameState::lobby);
    let map = lobby
        .map(|lobby| lobby.map.as_str())
        .or(client.destination())
        .unwrap_or_default();
    let step = match library.progress(map) {
        _ if lobby.is_none() && client.world().is_some() => LoadingStep::Showing,
        MapProgress::Reading => LoadingStep::Reading,
        MapProgress::Baking => LoadingStep::Baking,
        MapProgress::Loaded => LoadingStep::Travelling,
    };
    Loading {
        map: map.into(),
        step,
    }
}

fn describe(client: &Client, window: Vec2, snapshot: &mut Snapshot) {
    let state = client.game_state();
    if snapshot.state.as_deref() != state {
        snapshot.state = state.cloned().map(Arc::new);
    }
    snapshot.is_reconnecting = *client.status() == Status::Reconnecting;
    snapshot.now = client.input_now();
    snapshot.broadcast_wait = client.broadcast_wait();
    let viewers = viewers(client);
    let count = viewers.len();
    let players = viewers
        .into_iter()
        .enumerate()
        .map(|(at, (slot, player))| LocalPlayer {
            slot,
            player,
            view: layout::share(window, at, count),
            is_in_kill_cam: client.kill_cam(slot).is_some(),
            pawn: client
                .world()
                .and_then(|world| world.transform(world.pawn_of(player)?)),
        });
    snapshot.players = players.collect();
    let roster = state
        .filter(|state| state.lobby().is_some())
        .map_or(&[][..], GameState::players);
    snapshot.pings = roster
        .iter()
        .filter_map(|it| Some((it.index, client.ping(it.index)?)))
        .collect();
}
