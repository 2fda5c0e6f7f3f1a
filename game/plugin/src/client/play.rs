//! One frame of a session: devices in, and the match out onto the scene.

use std::{rc::Rc, time::Duration};

use fyrox::{
    gui::{UserInterface, message::UiMessage},
    plugin::PluginContext,
    scene::SceneContainer,
};
use muster_world::{Client, Event, EventKind, LocalSlot};

use super::{
    input::Inputs,
    interface::Interface,
    muster::MatchEvent,
    session::Session,
    showing::{Showing, Surroundings},
    viewer::{LOOK, Viewer},
};
use crate::{
    client::settings::Settings,
    presentation::language::Translations,
    scene::content::LoadedMap,
    session::{Library, Runner},
};

/// The match in the window, while there is one.
#[derive(Default)]
pub(super) struct Play {
    /// The map that was shown last, which the next match may be on too.
    loaded: Option<Rc<LoadedMap>>,
    showing: Option<Showing>,
    /// The events of the frame of arrival, which shows no scene.
    unseen: Vec<Event>,
    pub viewer: Viewer,
    /// Whether the mouse is a pointer, as in a replay while it does not turn the camera.
    is_pointing: bool,
}

impl Play {
    pub fn is_showing(&self) -> bool {
        self.showing.is_some()
    }

    /// Whether the mouse turns a view.
    pub fn holds_mouse(&self) -> bool {
        self.is_showing() && !self.is_pointing
    }

    /// Gives the session each player's input, and moves it on.
    pub fn advance(
        &mut self,
        session: &mut Runner,
        (inputs, settings): (&mut Inputs, &Settings),
        handle: &Session,
        dt: f32,
    ) {
        let ticks = session.client().map(Client::input_ticks);
        if self.is_pointing {
            inputs.forget_mouse_motion();
        }
        if let (Some(showing), Some(client)) = (&mut self.showing, session.client_mut()) {
            showing.read_controls(client, handle, (inputs, settings), dt);
        }
        let playback = session.client_mut().and_then(Client::playback_mut);
        let is_replay = playback.is_some();
        let devices = self
            .showing
            .as_ref()
            .and_then(|it| it.devices(LocalSlot::FIRST));
        self.is_pointing = is_replay && !devices.is_some_and(|it| it.is_down(LOOK));
        if let Some(playback) = playback {
            self.viewer.update(playback, devices, dt);
        }
        if let Some(client) = session.client_mut() {
            client.set_level_shown(self.showing.as_ref().is_some_and(Showing::is_on_screen));
        }
        session.update(Duration::try_from_secs_f32(dt).unwrap_or_default());
        let has_ticked = session.client().map(Client::input_ticks) != ticks;
        inputs.end_frame(has_ticked || is_replay || self.showing.is_none());
    }

    /// Shows the match that the session is in, and takes down one that it has left.
    pub fn show(
        &mut self,
        session: &Runner,
        library: &Library,
        (settings, translations): (&Settings, &Translations),
        interface: &Interface,
        ctx: &mut PluginContext,
    ) {
        let Some(client) = session.client() else {
            return;
        };
        let world = client.world();
        let world = world.filter(|world| world.game_state().lobby().is_none());
        // The game may have cleared the engine's scenes.
        if self
            .showing
            .as_ref()
            .is_some_and(|it| !ctx.scenes.is_valid_handle(it.scene()))
        {
            self.clear(interface, ctx);
        }
        let arrival = session
            .events()
            .iter()
            .rposition(|event| matches!(event.kind, EventKind::Travel { .. }));
        if arrival.is_some() || world.is_none() {
            self.clear(interface, ctx);
        }
        let Some(world) = world else { return };
        let events = &session.events()[arrival.unwrap_or(0)..];
        // The first frame of a scene is slow, so the one that stays up meanwhile is the loading screen.
        if arrival.is_some() {
            self.unseen = events.into();
            return;
        }
        let events = &[&std::mem::take(&mut self.unseen), events].concat();
        if self.showing.is_none() {
            let fresh = library.take_scene(world.map()).map(Rc::new);
            self.loaded = fresh
                .or(self.loaded.take())
                .filter(|it| it.shows(world.map()));
            self.showing = self
                .loaded
                .clone()
                .map(|loaded| Showing::new(loaded, library, ctx.scenes));
        }
        let (Some(showing), Some(ui)) = (&mut self.showing, interface.get_mut(ctx.user_interfaces))
        else {
            return;
        };
        let around = Surroundings {
            game: library.content().game(),
            settings,
            translations,
            scenes: ctx.scenes,
            ui,
            canvas: interface.canvas,
            dt: ctx.dt,
            shot: client.playback().map(|it| self.viewer.shot(it, ctx.dt)),
        };
        showing.update(client, events, around);
        let mut scripted = ctx.script_processor.scripted_scenes.iter();
        if let Some(scripted) = scripted.find(|scene| scene.handle == showing.scene()) {
            for event in events {
                let message = MatchEvent(event.clone());
                scripted.message_sender.send_global(message);
            }
        }
    }

    pub fn post_update(&mut self, scenes: &mut SceneContainer) {
        if let Some(showing) = &mut self.showing {
            showing.post_update(scenes);
        }
    }

    pub fn on_ui_message(&mut self, ui: &UserInterface, message: &UiMessage) {
        if let Some(showing) = &mut self.showing {
            showing.on_ui_message(ui, message);
        }
    }

    /// Takes the match's scene and widgets out of the engine.
    pub fn clear(&mut self, interface: &Interface, ctx: &mut PluginContext) {
        self.unseen.clear();
        if let Some(showing) = self.showing.take() {
            showing.remove(ctx.scenes, interface.get_mut(ctx.user_interfaces));
        }
    }
}
