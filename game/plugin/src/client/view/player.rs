//! One person's devices and controls, and whether those go to their pawn or to a menu.

use muster_world::{Client, Event, LocalSlot, PlayerIndex, World};

use crate::{
    client::{
        input::{Inputs, PadCommand},
        session::Session,
        settings::{Settings, key_name},
        viewer,
    },
    presentation::{
        controls::{AnyControls, ControlsContext, ControlsKind, InputMode, MenuState},
        devices::{Action, Devices, USE},
        hud::RequestButton,
        language::Translations,
    },
};

/// The match as one person has it in one frame.
#[derive(Clone, Copy)]
pub(in crate::client) struct Moment<'a> {
    pub world: &'a World,
    pub me: PlayerIndex,
    pub events: &'a [Event],
    pub dt: f32,
}

pub(in crate::client) struct Player {
    pub slot: LocalSlot,
    controls: Option<Box<dyn AnyControls>>,
    actions: &'static [Action],
    /// In this frame.
    pub devices: Devices,
    /// What they have asked of their HUD's buttons in this frame.
    pub commands: Vec<PadCommand>,
    /// Actions that have been down since a menu had them. The press on Resume fires no shot.
    withheld: Vec<&'static str>,
    /// The names of the buttons that have been clicked since their controls last read.
    clicked: Vec<String>,
    menu: MenuState,
    holds_pad: bool,
}

impl Player {
    pub fn new(slot: LocalSlot, kind: Option<ControlsKind>) -> Self {
        Self {
            slot,
            controls: kind.map(|kind| (kind.new)()),
            actions: kind.map_or(&[], |kind| kind.actions),
            devices: Devices::default(),
            commands: Vec::new(),
            withheld: Vec::new(),
            clicked: Vec::new(),
            menu: MenuState::default(),
            holds_pad: false,
        }
    }

    /// Starts the game's controls afresh, for a view that has jumped to another player or moment.
    pub fn renew(&mut self, kind: Option<ControlsKind>) {
        self.controls = kind.map(|kind| (kind.new)());
    }

    /// What their Use button is called, on the device that they have in hand.
    pub fn use_button(&self, settings: &Settings, words: &Translations) -> String {
        let own = self.actions.iter().find(|action| action.name == USE.name);
        let action = own.copied().unwrap_or(USE);
        match action.pad.filter(|_| self.holds_pad) {
            Some(button) => words.pad_button(button),
            None => words.name("key", &key_name(settings.binding(action))),
        }
    }

    /// Their controls, and the context for a hook of those.
    pub fn at<'a>(
        &'a mut self,
        moment: &Moment<'a>,
    ) -> (Option<&'a mut Box<dyn AnyControls>>, ControlsContext<'a>) {
        let ctx = ControlsContext {
            devices: &self.devices,
            me: moment.me,
            dt: moment.dt,
            events: moment.events,
            world: moment.world,
            menu: &self.menu,
        };
        (self.controls.as_mut(), ctx)
    }

    /// Notes a click on a button of their HUD.
    pub fn click(&mut self, name: &str, button: Option<&RequestButton>) {
        self.clicked.push(name.into());
        let Some(button) = button else { return };
        if let Err(error) = self.menu.request(&button.request()) {
            tracing::warn!("the HUD's button `{name}` sends nothing: {error}");
        }
        if *button.closes_menu {
            self.menu.wanted.set(Some(InputMode::Game));
        }
    }

    /// At the start of each frame: passes on what was asked for in the last, and turns their
    /// devices into their input.
    pub fn read(
        &mut self,
        client: &mut Client,
        session: &Session,
        (inputs, settings): (&Inputs, &Settings),
        dt: f32,
    ) {
        let slot = self.slot;
        // A frame late, so that the Escape which closes a menu is not also seen to open another.
        if let Some(mode) = self.menu.wanted.take() {
            session.set_input_mode(slot, mode);
        }
        for request in self.menu.requests.take() {
            client.request_any(slot, request);
        }
        self.menu.mode = session.input_mode(slot);
        self.menu.clicked = std::mem::take(&mut self.clicked);
        if self.menu.mode == InputMode::Hud {
            self.commands = inputs.commands(slot).collect();
            let closes = |it: &_| matches!(it, PadCommand::Back | PadCommand::Start);
            if self.commands.iter().any(closes) {
                self.menu.wanted.set(Some(InputMode::Game));
            }
        }
        self.holds_pad = inputs.holds_pad(slot);
        if client.playback().is_some() {
            return self.take_devices(inputs.read(slot, settings, viewer::ACTIONS));
        }
        self.take_devices(inputs.read(slot, settings, self.actions));

        if self.devices.was_pressed(USE) {
            client.skip_kill_cam(slot);
        }
        client.set_use(slot, self.devices.is_down(USE));
        let in_match = client.world().zip(client.player(slot));
        let Some((world, me)) = in_match.filter(|_| !client.is_autoplaying(slot)) else {
            return;
        };
        let (controls, ctx) = self.at(&Moment {
            world,
            me,
            events: &[],
            dt,
        });
        if let Some(set_input) = controls.map(|controls| controls.read(&ctx)) {
            // A game registers its controls together with its input, so their types agree.
            _ = set_input(client, slot);
        }
    }

    fn take_devices(&mut self, mut devices: Devices) {
        self.withheld.retain(|action| devices.down.contains(action));
        if self.menu.mode != InputMode::Game {
            let is_live = |name: &&str| {
                let mut live = self.actions.iter().filter(|action| action.works_in_menus);
                self.menu.mode == InputMode::Hud && live.any(|action| action.name == *name)
            };
            let (down, withheld) = devices.down.into_iter().partition(is_live);
            (devices, self.withheld) = (
                Devices {
                    down,
                    ..Devices::default()
                },
                withheld,
            );
        }
        devices
            .down
            .retain(|action| !self.withheld.contains(action));
        let is_new = |action: &_| !self.devices.down.contains(action);
        devices.pressed = devices.down.iter().copied().filter(is_new).collect();
        self.devices = devices;
    }
}
