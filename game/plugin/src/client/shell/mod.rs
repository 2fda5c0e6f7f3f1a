//! What the window does in a frame: it joins the devices, the screens and the session.

mod orders;

use std::{cell::Cell, rc::Rc};

use fyrox::{
    engine::GraphicsContext,
    event::Event as OsEvent,
    gui::{UserInterface, canvas::CanvasBuilder, widget::WidgetBuilder},
    plugin::PluginContext,
};
use muster_world::{Client, GameState, LocalSlot};

use super::{
    cursor::Cursor, input::Inputs, layout, play::Play, preferences::Preferences, quality::Quality,
    sitting::Sitting,
};
use crate::{
    menus::{Act, Order, Place, Report, Screens, Situation},
    process::{failure::Failure, interrupt::Interrupt},
    session::{Library, Session},
};

/// The main menu's part of the command line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Menu {
    pub shows_hidden: bool,
}

pub(super) struct Shell {
    library: Library,
    preferences: Preferences,
    sitting: Option<Sitting>,
    /// `None` if the end of the session is the end of the program.
    menu: Option<Menu>,
    /// `None` until the engine has made the plugin's interface.
    screens: Option<Screens>,
    /// What the keyboard and the mouse have done since the last frame.
    acts: Vec<Act>,
    play: Play,
    inputs: Inputs,
    cursor: Cursor,
    quality: Quality,
    report: Option<Report>,
    interrupt: Interrupt,
    has_quit: bool,
    outcome: Rc<Cell<Result<(), Failure>>>,
}

impl Shell {
    /// `outcome` is set when it is dropped.
    pub fn new(
        library: Library,
        preferences: Preferences,
        interrupt: Interrupt,
        outcome: Rc<Cell<Result<(), Failure>>>,
    ) -> Self {
        Self {
            library,
            preferences,
            sitting: None,
            menu: None,
            screens: None,
            acts: Vec::new(),
            play: Play::default(),
            inputs: Inputs::default(),
            cursor: Cursor::default(),
            quality: Quality::default(),
            report: Report::from_environment(),
            interrupt,
            has_quit: false,
            outcome,
        }
    }

    pub fn begin_in(&mut self, session: Session) {
        self.sitting = Some(Sitting::new(session));
    }

    pub fn begin_at(&mut self, menu: Menu) {
        self.menu = Some(menu);
    }

    pub fn client(&self) -> Option<&Client> {
        self.sitting.as_ref()?.session.client()
    }

    pub fn client_mut(&mut self) -> Option<&mut Client> {
        self.sitting.as_mut()?.session.client_mut()
    }

    fn place(&self) -> Place {
        Place::of(self.client(), self.play.is_showing())
    }

    pub fn is_done(&self) -> bool {
        self.has_quit || self.interrupt.has_come()
    }

    pub fn build_interface(&mut self) -> UserInterface {
        let mut ui = UserInterface::default();
        crate::client::fonts::install(&mut ui);
        let canvas = CanvasBuilder::new(WidgetBuilder::new().with_clip_to_bounds(false));
        self.play.canvas = canvas.build(&mut ui.build_ctx()).to_base();
        let screens = self.screens.insert(Screens::new(&mut ui));
        let problems = std::mem::take(&mut self.preferences.problems);
        if self.menu.is_some() && !problems.is_empty() {
            screens.notice("Check your settings file", &problems.join("\n"));
        }
        ui
    }

    pub fn set_up_graphics(&self, graphics: &mut GraphicsContext) {
        if let GraphicsContext::Initialized(graphics) = graphics {
            self.quality.apply(&mut graphics.renderer);
        }
    }

    pub fn observe(&mut self, event: &OsEvent<()>) {
        self.cursor.observe(event);
        self.inputs.observe(event);
        let screens = self.screens.as_mut();
        self.acts
            .extend(screens.and_then(|screens| screens.act_of_event(event)));
    }

    pub fn update(&mut self, ctx: &mut PluginContext) {
        let Some(mut screens) = self.screens.take() else {
            return;
        };
        let presses = self.inputs.poll(ctx.dt);
        self.run_session(&mut screens, ctx);

        for act in std::mem::take(&mut self.acts) {
            self.answer(&mut screens, act, None, ctx);
        }
        for press in presses {
            self.answer_pad(&mut screens, press, ctx);
        }
        let mut orders = Vec::new();
        let (ui, situation) = (
            ctx.user_interfaces.first_mut(),
            &mut self.situation(&mut orders),
        );
        screens.show(situation, ui, ctx.dt);
        for order in orders {
            self.obey(&mut screens, order, None, ctx);
        }
        if !screens.shows_settings() {
            self.preferences
                .keep()
                .inspect(|error| screens.toast(error));
        }

        if let GraphicsContext::Initialized(graphics) = ctx.graphics_context {
            let is_playing = self.play.is_showing() && !screens.is_paused(LocalSlot::FIRST);
            self.cursor
                .update(&graphics.window, is_playing, screens.is_typing());
            if self.play.is_showing() {
                self.quality.observe(ctx.dt, &mut graphics.renderer);
            }
        }
        self.screens = Some(screens);
    }

    pub fn report(&mut self, ctx: &PluginContext) {
        let Some(mut report) = self.report.take() else {
            return;
        };
        match report.write(
            self.place(),
            self.client(),
            ctx.scenes,
            ctx.user_interfaces.first(),
            ctx.dt,
        ) {
            Ok(()) => self.report = Some(report),
            Err(error) => tracing::warn!("the file in MUSTER_SCREEN cannot be written: {error}"),
        }
    }

    fn run_session(&mut self, screens: &mut Screens, ctx: &mut PluginContext) {
        let Some(sitting) = &mut self.sitting else {
            return self.inputs.end_frame(true);
        };
        let (session, settings) = (&mut sitting.session, &self.preferences.settings);
        let is_paused = |slot| screens.is_paused(slot);
        self.play
            .advance(session, (&mut self.inputs, settings), is_paused, ctx.dt);
        if session.is_over() {
            return self.end_session(screens, ctx);
        }
        self.play.show(session, &self.library, settings, ctx);
        sitting.has_lobby |= session
            .client()
            .and_then(Client::game_state)
            .and_then(GameState::lobby)
            .is_some();
        screens.hear(session.events());
        if let Some(client) = session.client() {
            let guests = &mut sitting.guests;
            for news in guests.follow(client, session.events(), &mut self.inputs) {
                screens.toast(&news);
            }
        }
        sitting.follow_files(self.library.content(), ctx.dt);
        screens.follow(&self.situation(&mut Vec::new()));
    }

    fn end_session(&mut self, screens: &mut Screens, ctx: &mut PluginContext) {
        self.has_quit |= self.menu.is_none();
        let Some(sitting) = self.sitting.take_if(|_| self.menu.is_some()) else {
            return;
        };
        self.play.clear(ctx);
        for slot in LocalSlot::ALL {
            self.inputs.release(slot);
        }
        screens.follow(&self.situation(&mut Vec::new()));
        if let Some((heading, reason)) = sitting.close() {
            screens.notice(heading, &reason);
        }
    }

    fn situation<'a>(&'a mut self, orders: &'a mut Vec<Order>) -> Situation<'a> {
        let sitting = self.sitting.as_ref();
        Situation {
            place: self.place(),
            content: self.library.content(),
            settings: &mut self.preferences.settings,
            actions: &self.preferences.actions,
            client: sitting.and_then(|sitting| sitting.session.client()),
            hosted: sitting
                .and_then(|sitting| Some(sitting.session.server()?.world().game_state())),
            broken_files: sitting.map_or(&[], |sitting| &sitting.custom_list.problems),
            is_host: sitting.is_some_and(|sitting| sitting.is_host),
            can_end_match: sitting.is_some_and(|sitting| sitting.is_host && sitting.has_lobby),
            invite: sitting.and_then(|sitting| sitting.invite.as_ref()),
            has_menu: self.menu.is_some(),
            share: layout::share,
            orders,
        }
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        let session = self.sitting.take().map(|sitting| sitting.session);
        self.outcome.set(session.map_or(Ok(()), Session::finish));
    }
}
