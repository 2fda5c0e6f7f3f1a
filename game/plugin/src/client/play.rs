//! One frame of a session: devices in, and the match out onto the scene.

use std::{cell::RefCell, collections::BTreeMap, time::Duration};

use fyrox::{core::pool::Handle, gui::UiNode, plugin::PluginContext};
use muster_world::{Client, Event, EventKind, LocalSlot};

use super::{
    MatchEvent,
    input::Inputs,
    showing::{Showing, Surroundings},
};
use crate::{
    client::settings::Settings,
    presentation::devices::Devices,
    session::{Library, Session},
};

/// The match in the window, while there is one.
#[derive(Default)]
pub(super) struct Play {
    /// The canvas that the views' panels go in.
    pub canvas: Handle<UiNode>,
    showing: Option<Showing>,
    /// The events of the frame of arrival, which shows no scene.
    unseen: Vec<Event>,
    /// Actions that have been down since the pause menu had them. The press on Resume fires no shot.
    withheld: BTreeMap<LocalSlot, Vec<&'static str>>,
}

impl Play {
    pub fn is_showing(&self) -> bool {
        self.showing.is_some()
    }

    /// Gives the session the devices of those who have not paused, and moves it on.
    pub fn advance(
        &mut self,
        session: &mut Session,
        (inputs, settings): (&mut Inputs, &Settings),
        is_paused: impl Fn(LocalSlot) -> bool,
        dt: f32,
    ) {
        let ticks = session.client().map(Client::input_ticks);
        if let (Some(showing), Some(client)) = (&mut self.showing, session.client_mut()) {
            let withheld = RefCell::new(&mut self.withheld);
            showing.read_controls(client, dt, |slot, actions| {
                let mut devices = inputs.read(slot, settings, actions);
                let mut withheld = withheld.borrow_mut();
                let withheld = withheld.entry(slot).or_default();
                if is_paused(slot) {
                    *withheld = devices.down;
                    return Devices::default();
                }
                withheld.retain(|action| devices.down.contains(action));
                devices.down.retain(|action| !withheld.contains(action));
                devices
            });
        }
        if let Some(client) = session.client_mut() {
            client.set_level_shown(self.showing.as_ref().is_some_and(Showing::is_on_screen));
        }
        session.update(Duration::try_from_secs_f32(dt).unwrap_or_default());
        let has_ticked = session.client().map(Client::input_ticks) != ticks;
        inputs.end_frame(has_ticked || self.showing.is_none());
    }

    /// Shows the match that the session is in, and takes down one that it has left.
    pub fn show(
        &mut self,
        session: &Session,
        library: &Library,
        settings: &Settings,
        ctx: &mut PluginContext,
    ) {
        let Some(client) = session.client() else {
            return;
        };
        let world = client.world();
        let world = world.filter(|world| world.game_state().lobby().is_none());
        let arrival = session
            .events()
            .iter()
            .rposition(|event| matches!(event.kind, EventKind::Travel { .. }));
        if arrival.is_some() || world.is_none() {
            self.clear(ctx);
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
            self.showing = Showing::new(world, library, ctx.scenes);
        }
        let Some(showing) = &mut self.showing else {
            return;
        };
        let around = Surroundings {
            game: library.content().game(),
            settings,
            scenes: ctx.scenes,
            ui: ctx.user_interfaces.first_mut(),
            canvas: self.canvas,
            dt: ctx.dt,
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

    /// Takes the match's scene and widgets out of the engine.
    pub fn clear(&mut self, ctx: &mut PluginContext) {
        self.unseen.clear();
        if let Some(showing) = self.showing.take() {
            showing.remove(ctx.scenes, ctx.user_interfaces.first_mut());
        }
    }
}
