//! A match on screen: its scene, and a view for each person at this machine.

use std::{
    collections::BTreeMap,
    rc::Rc,
    sync::mpsc::{self, Receiver},
};

use fyrox::{
    asset::event::ResourceEvent,
    core::pool::Handle,
    gui::{UiNode, UserInterface, message::UiMessage},
    scene::{Scene, SceneContainer},
};
use muster_world::{Client, Event, LocalSlot, Vec2};

use super::{
    input::{Inputs, NET_GRAPH},
    layout,
    session::Session,
    soundtrack::Soundtrack,
    stage::{Frame, Stage},
    view::{Moment, View},
};
use crate::{
    client::settings::Settings,
    presentation::{hud::NetGraph, language::Translations},
    scene::{content::LoadedMap, game::Game},
    session::Library,
};

/// What a frame needs besides the match.
pub(super) struct Surroundings<'a> {
    pub game: &'a Game,
    pub settings: &'a Settings,
    pub translations: &'a Translations,
    pub scenes: &'a mut SceneContainer,
    pub ui: &'a mut UserInterface,
    /// The canvas that the views' panels go in.
    pub canvas: Handle<UiNode>,
    pub dt: f32,
}

pub(super) struct Showing {
    stage: Stage,
    soundtrack: Soundtrack,
    net_graph: NetGraph,
    views: BTreeMap<LocalSlot, View>,
    /// What the engine says of its resources, such as that the HUD's file has been read again.
    resource_events: Receiver<ResourceEvent>,
    /// How many frames have had a pawn of this machine in them.
    frames: u32,
}

impl Showing {
    pub fn new(loaded: Rc<LoadedMap>, library: &Library, scenes: &mut SceneContainer) -> Self {
        let (sender, resource_events) = mpsc::channel();
        library
            .content()
            .resources()
            .state()
            .event_broadcaster
            .add(sender);
        Self {
            stage: Stage::new(loaded, scenes),
            soundtrack: Soundtrack::new(library.content()),
            net_graph: NetGraph::default(),
            views: BTreeMap::new(),
            resource_events,
            frames: 0,
        }
    }

    pub fn scene(&self) -> Handle<Scene> {
        self.stage.scene
    }

    /// Whether the slow first frames, in which the engine compiles its shaders, are behind it.
    pub fn is_on_screen(&self) -> bool {
        self.frames >= 3
    }

    /// The game may have taken the scene or the interface away already.
    pub fn remove(self, scenes: &mut SceneContainer, ui: Option<&mut UserInterface>) {
        if let Some(ui) = ui {
            self.views
                .into_values()
                .for_each(|view| view.remove_widgets(ui));
            self.net_graph.remove(ui);
        }
        if scenes.is_valid_handle(self.stage.scene) {
            self.stage.remove(scenes);
        }
    }

    /// Turns each person's devices into their input.
    pub fn read_controls(
        &mut self,
        client: &mut Client,
        session: &Session,
        devices: (&Inputs, &Settings),
        dt: f32,
    ) {
        for view in self.views.values_mut() {
            view.player.read(client, session, devices, dt);
        }
    }

    pub fn on_ui_message(&mut self, ui: &UserInterface, message: &UiMessage) {
        for view in self.views.values_mut() {
            view.on_ui_message(ui, message);
        }
    }

    /// Shows the world as it is now.
    pub fn update(&mut self, client: &Client, events: &[Event], around: Surroundings<'_>) {
        let Some(world) = client.world() else { return };
        let Surroundings {
            game,
            settings,
            translations,
            scenes,
            ui,
            canvas,
            dt,
        } = around;
        let scene = &mut scenes[self.stage.scene];
        for (_, view) in self
            .views
            .extract_if(.., |&slot, _| client.player(slot).is_none())
        {
            view.remove(scene, ui);
        }
        let window = Vec2::new(ui.screen_size().x, ui.screen_size().y);
        let count = client.players().count();
        let has_pawn = client.players().any(|(_, me)| world.pawn_of(me).is_some());
        self.frames = self.frames.saturating_add(has_pawn.into());
        let hud = self.stage.loaded.hud.as_ref();
        let is_hud = |event: &_| matches!(event, ResourceEvent::Reloaded(it) if hud.is_some_and(|hud| hud.key() == it.key()));
        let is_hud_new = self.resource_events.try_iter().filter(is_hud).count() > 0;
        let mut first_person = Vec::new();
        for (at, (slot, me)) in client.players().enumerate() {
            let new_view = || {
                View::new(
                    slot,
                    game.controls_for(world.map()),
                    &self.stage.loaded,
                    scene,
                    ui,
                    canvas,
                )
            };
            let view = self.views.entry(slot).or_insert_with(new_view);
            view.arrange(layout::share(window, at, count), count > 1, scene, ui);
            if is_hud_new {
                view.replace_hud(ui, hud);
            }
            first_person.extend(view.look(
                &Moment {
                    world,
                    me,
                    events,
                    dt,
                },
                settings.third_person,
            ));
        }
        let is_pressed = self
            .views
            .values()
            .any(|view| view.player.devices.is_down(NET_GRAPH));
        self.net_graph
            .update((client, translations), is_pressed, dt, ui, canvas);
        self.stage.update(
            scene,
            game,
            &Frame {
                world,
                events,
                dt,
                first_person: &first_person,
            },
        );
        for (slot, me) in client.players() {
            let Some(view) = self.views.get_mut(&slot) else {
                continue;
            };
            let moment = &Moment {
                world,
                me,
                events,
                dt,
            };
            let pawn = world.pawn_of(me).and_then(|pawn| self.stage.node_of(pawn));
            view.place_camera(moment, settings.field_of_view, pawn, scene);
            let now = client.input_now().unwrap_or(world.now());
            view.show_hud(
                moment,
                now,
                self.soundtrack.losing_text(),
                (settings, translations),
                ui,
            );
        }
        let mixer = &mut self.stage.mixer;
        let eyes: Vec<_> = self.views.values().map(|view| view.eye).collect();
        self.soundtrack.update(client, events, dt, mixer);
        mixer.set_effects_volume(settings.effects_volume);
        mixer.set_announcer_volume(settings.announcer_volume);
        mixer.update(scene, &eyes, settings.volume, dt);
    }
}
