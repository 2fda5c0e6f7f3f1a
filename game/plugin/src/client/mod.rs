//! The game in a window: the engine, and the plugin that shows a session in it.

pub(crate) mod cursor;
pub(crate) mod fonts;
mod guests;
mod input;
mod layout;
mod muster;
mod play;
mod preferences;
mod quality;
pub(crate) mod settings;
mod shell;
mod showing;
mod sitting;
mod soundtrack;
mod spectate;
mod stage;
mod tile;
mod view;

use std::{cell::Cell, path::Path, rc::Rc};

use fyrox::{
    core::log::MessageKind,
    dpi::PhysicalSize,
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    window::WindowAttributes,
};

pub(crate) use self::input::{PadCommand, STANDARD_ACTIONS};
pub use self::muster::{MatchEvent, Muster};
pub(crate) use self::tile::Tile;
use self::{
    preferences::Preferences,
    shell::{Menu, Shell},
};
use crate::{
    process::{diagnostics::forward_engine_log, failure::Failure, interrupt::Interrupt},
    scene::{content::Content, game::Game},
    session::{Library, Session},
};

const DEFAULT_SIZE: [u32; 2] = [1280, 720];

/// An engine that can load maps, and whose window opens when it is run.
pub(crate) struct Window {
    executor: Executor,
    library: Library,
    preferences: Preferences,
}

impl Window {
    pub fn open(game: &Game, data: &Path, size: Option<[u32; 2]>) -> Result<Self, Failure> {
        Self::titled(game, &game.title(), data, size)
    }

    pub fn titled(
        game: &Game,
        title: &str,
        data: &Path,
        size: Option<[u32; 2]>,
    ) -> Result<Self, Failure> {
        let event_loop = EventLoop::new().map_err(|_| {
            Failure::failed("there is no display to open a window on: use `serve`, or add --headless to `host` or `join`")
        })?;
        let window_attributes = WindowAttributes::default()
            .with_title(title)
            .with_min_inner_size(PhysicalSize::new(200, 200))
            .with_inner_size(PhysicalSize::<u32>::from(size.unwrap_or(DEFAULT_SIZE)));
        let graphics = GraphicsContextParams {
            window_attributes,
            vsync: true,
            ..Default::default()
        };
        let mut executor = Executor::from_params(Some(event_loop), graphics);
        // The engine would watch the whole working folder, and never drain what it sees.
        executor.set_resource_hot_reloading_enabled(false);
        // Together these give one update a frame, as long as the frame. Muster counts its own ticks.
        executor.set_desired_update_rate(1000.0);
        executor.set_throttle_threshold(0.0);
        executor.set_throttle_frame_interval(0);

        game.register(&executor.serialization_context, &executor.resource_manager);
        crate::presentation::hud::register(&executor.widget_constructors);
        game.add_plugins(&mut executor);
        let content = Content::mount(game, data, &executor.resource_manager)?;
        executor.resource_manager.update_or_load_registry();
        Ok(Self {
            executor,
            library: Library::new(content),
            preferences: Preferences::load(game),
        })
    }

    /// Has the window open in its own part of the screen.
    pub fn tile(&mut self, tile: Tile) {
        self.executor.add_plugin(tile);
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The name in the user's settings.
    pub fn player_name(&self) -> &str {
        &self.preferences.settings.name
    }

    /// Shows the session until it ends or the window is closed.
    pub fn run(self, session: Session, interrupt: Interrupt) -> Result<(), Failure> {
        self.show(interrupt, |shell| shell.begin_in(session))
    }

    /// Shows the main menu, and the sessions that are opened from it, until the window is closed.
    pub fn run_menu(self, shows_hidden: bool, interrupt: Interrupt) -> Result<(), Failure> {
        self.show(interrupt, |shell| shell.begin_at(Menu { shows_hidden }))
    }

    fn show(mut self, interrupt: Interrupt, begin: impl FnOnce(&mut Shell)) -> Result<(), Failure> {
        forward_engine_log(MessageKind::Warning);
        let outcome = Rc::new(Cell::new(Ok(())));
        let mut shell = Shell::new(self.library, self.preferences, interrupt, outcome.clone());
        begin(&mut shell);
        self.executor.add_plugin(Muster::new(shell));
        // First, so that the game's own plugins find its interface made, and each frame's match.
        self.executor.plugins_mut().rotate_right(1);
        self.executor.run();
        outcome.replace(Ok(()))
    }
}
