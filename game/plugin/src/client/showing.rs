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
    pace::Pace,
    session::Session,
    soundtrack::Soundtrack,
    stage::{Frame, Stage},
    view::{Moment, View},
    viewer::{NOBODY, Shot, viewers},
};
use crate::{
    client::settings::Settings,
    presentation::{devices::Devices, hud::NetGraph, language::Translations},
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
    /// In a replay.
    pub shot: Option<Shot>,
}

pub(super) struct Showing {
    stage: Stage,
    soundtrack: Soundtrack,
    net_graph: NetGraph,
    pace: Pace,
    views: BTreeMap<LocalSlot, View>,
    /// What the engine says of its resources, such as that the HUD's file has been read again.
    resource_events: Receiver<ResourceEvent>,
    /// How many frames have had a pawn of this machine in them, or a replay.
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
            pace: Pace::default(),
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
    pub fn remove(self, scenes: &mut SceneContainer, mut ui: Option<&mut UserInterface>) {
        for view in self.views.into_values() {
            view.remove(&self.stage, scenes, ui.as_deref_mut());
        }
        if let Some(ui) = ui {
            self.net_graph.remove(ui);
        }
        self.stage.remove(scenes);
    }

    /// What one person is doing with their devices, as last read.
    pub fn devices(&self, slot: LocalSlot) -> Option<&Devices> {
        Some(&self.views.get(&slot)?.player.devices)
    }

    pub fn post_update(&mut self, scenes: &mut SceneContainer) {
        if let Ok(scene) = scenes.try_get_mut(self.stage.scene) {
            self.pace.release(scene);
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
            dt: real_dt,
            shot,
        } = around;
        let (dt, is_cut) = shot.map_or((real_dt, false), |shot| (shot.dt, shot.is_cut));
        let moment = |me| Moment {
            world,
            me,
            events,
            dt,
        };
        let viewers = viewers(client);
        let has_gone = |slot: &LocalSlot, _: &mut View| viewers.iter().all(|it| it.0 != *slot);
        for (_, view) in self.views.extract_if(.., has_gone) {
            view.remove(&self.stage, scenes, Some(ui));
        }
        let window = ui.screen_size();
        let has_pawn = viewers.iter().any(|&(_, me)| world.pawn_of(me).is_some());
        self.frames = (self.frames).saturating_add((has_pawn || shot.is_some()).into());
        let hud = self.stage.loaded.hud.as_ref();
        let is_hud = |event: &_| matches!(event, ResourceEvent::Reloaded(it) if hud.is_some_and(|hud| hud.key() == it.key()));
        let is_hud_new = self.resource_events.try_iter().filter(is_hud).count() > 0;
        let (controls, mut first_person) = (game.controls_for(world.map()), Vec::new());
        for (at, &(slot, me)) in viewers.iter().enumerate() {
            let scene = &mut scenes[self.stage.scene];
            let new_view = || View::new(slot, controls, &self.stage.loaded, scene, ui, canvas);
            let view = self.views.entry(slot).or_insert_with(new_view);
            let rect = layout::share(Vec2::new(window.x, window.y), at, viewers.len());
            view.arrange(rect, viewers.len() > 1, scene, ui);
            if is_hud_new {
                view.replace_hud(ui, hud);
            }
            if let Some(shot) = shot {
                view.direct(shot, me, controls, ui);
            }
            // The viewer's own cameras move in real time, even through a pause.
            let dt = if me == NOBODY { real_dt } else { dt };
            first_person.extend(view.look(&Moment { dt, ..moment(me) }, settings.third_person));
            let around = (&self.stage, game, settings);
            view.show_kill_cam((world, client.kill_cam(slot)), around, dt, scenes, ui);
        }
        let is_pressed = self
            .views
            .values()
            .any(|view| view.player.devices.is_down(NET_GRAPH));
        self.net_graph
            .update((client, translations), is_pressed, real_dt, ui, canvas);
        let scene = &mut scenes[self.stage.scene];
        if is_cut {
            self.stage.cut(scene);
            self.soundtrack.cut();
        }
        let first_person = &first_person;
        (self.stage).update(
            scene,
            game,
            &Frame {
                world,
                events,
                dt,
                first_person,
            },
        );
        let mut ears = Vec::new();
        for &(slot, me) in &viewers {
            let Some(view) = self.views.get_mut(&slot) else {
                continue;
            };
            let pawn = world.pawn_of(me).and_then(|pawn| self.stage.node_of(pawn));
            view.place_camera(&moment(me), settings.field_of_view, pawn, scene);
            let (now, kill_cam) = (
                client.input_now().unwrap_or(world.now()),
                client.kill_cam(slot),
            );
            view.show_hud(
                &moment(me),
                (now, kill_cam),
                self.soundtrack.losing_text(),
                (settings, translations),
                ui,
            );
            ears.extend(kill_cam.is_none().then_some(view.eye()));
        }
        (self.soundtrack).update(client, events, dt, &mut self.stage.mixer);
        self.stage.mix(scene, &ears, settings, is_cut, real_dt);
        if shot.is_some() {
            self.pace.keep(scene, window, real_dt, dt);
        }
    }
}
