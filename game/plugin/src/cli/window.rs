//! The window of `Game::run`: an executor with the plugin in it, as any game could make.

use fyrox::{
    core::{log::MessageKind, reflect::prelude::*, visitor::prelude::*},
    dpi::PhysicalSize,
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    plugin::{Plugin, PluginContext, error::GameResult},
    window::WindowAttributes,
};

use super::{args::Cli, asset_reload::AssetReload, tile::Tile};
#[cfg(feature = "menus")]
use crate::menus::{Home, Menus};
use crate::{
    client::{Session, SessionStatus, muster::Muster},
    presentation::theme::Theme,
    process::{
        diagnostics::forward_engine_log, failure::Failure, interrupt::Interrupt, journal::say,
    },
    scene::game::Game,
    session::{Launch, Library},
};

const DEFAULT_SIZE: [u32; 2] = [1280, 720];

/// An engine that can load maps, and whose window opens when it is run.
pub(super) struct Window {
    executor: Executor,
    session: Session,
    library: Library,
    /// Whether the end of a session leads to the main menu, and not out of the program.
    has_menu: bool,
}

impl Cli {
    fn plugin(&self, game: &Game) -> Muster {
        // Play places its windows itself.
        let is_sized = self.window.is_some() || self.override_scene.is_some();
        let muster = Muster::bare(game.clone());
        if let Some(tag) = &self.language {
            muster.session().override_language(tag.to_string());
        }
        muster.with_data_folder(self.data()).owning_window(is_sized)
    }

    /// What a window's title begins with: the theme's title, or else the game's name.
    pub(super) fn title(&self, game: &Game) -> String {
        Theme::title_in(&self.data()).unwrap_or_else(|| game.title())
    }

    /// A window for one session.
    pub(super) fn open_window(&self, game: &Game, title: &str) -> Result<Window, Failure> {
        let muster = self.plugin(game);
        #[cfg(feature = "menus")]
        let muster = muster.with_screens(Menus::new(Home::Desktop));
        Window::new(game, muster, title, self.window)
    }

    /// Shows the main menu, and the sessions that are opened from it, until the window is closed.
    #[cfg(feature = "menus")]
    pub(super) fn run_menu(&self, game: &Game) -> Result<(), Failure> {
        let menus = Menus::new(Home::MainMenu {
            shows_hidden: self.show_hidden,
        });
        let muster = self.plugin(game).with_screens(menus);
        let mut window = Window::new(game, muster, &self.title(game), self.window)?;
        window.has_menu = true;
        window.run(Interrupt::watch())
    }
}

impl Window {
    fn new(
        game: &Game,
        muster: Muster,
        title: &str,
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
            vsync: muster.session().settings().vsync,
            ..Default::default()
        };
        let mut executor = Executor::from_params(Some(event_loop), graphics);
        // The engine would watch the whole working folder, and never drain what it sees.
        executor.set_resource_hot_reloading_enabled(false);
        // Together these give one update a frame, as long as the frame. Muster counts its own ticks.
        executor.set_desired_update_rate(1000.0);
        executor.set_throttle_threshold(0.0);
        executor.set_throttle_frame_interval(0);

        // First, so that the game's own plugins find its interface made, and each frame's match.
        let session = muster.session();
        executor.add_plugin(muster);
        game.add_plugins(&mut executor);
        let library = session.library()?;
        executor.resource_manager.update_or_load_registry();
        Ok(Self {
            executor,
            session,
            library,
            has_menu: false,
        })
    }

    /// Has the window open in its own part of the screen.
    pub fn tile(&mut self, tile: Tile) {
        self.executor.add_plugin(tile);
    }

    /// Has an asset show as soon as it is saved.
    pub fn reload_assets(&mut self) {
        match AssetReload::new(self.library.content().folder()) {
            Ok(plugin) => self.executor.add_plugin(plugin),
            Err(fault) => say(format_args!("warning: {fault}")),
        }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The name in the user's settings.
    pub fn player_name(&self) -> String {
        self.session.settings().name
    }

    /// Opens the session. A client gives the invite that it dials, and a host gets its own.
    pub fn launch(
        &self,
        launch: Launch,
        invite: Option<String>,
    ) -> Result<Option<String>, Failure> {
        self.session.launch(&self.library, launch, invite)?;
        Ok(self.session.invite())
    }

    /// Shows the session until it ends or the window is closed.
    pub fn run(mut self, interrupt: Interrupt) -> Result<(), Failure> {
        forward_engine_log(MessageKind::Warning);
        let session = (!self.has_menu).then(|| self.session.clone());
        self.executor.add_plugin(Exit { interrupt, session });
        self.executor.run();
        // The main menu has told the player why their last session ended.
        if self.has_menu {
            Ok(())
        } else {
            self.session.outcome()
        }
    }
}

/// Closes the window at a signal, and at the end of the session if it is for only one.
#[derive(Debug, Reflect, Visit)]
#[reflect(non_cloneable)]
struct Exit {
    #[reflect(hidden)]
    #[visit(skip)]
    interrupt: Interrupt,
    #[reflect(hidden)]
    #[visit(skip)]
    session: Option<Session>,
}

impl Plugin for Exit {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let status = self.session.as_ref().map(Session::status);
        if self.interrupt.has_come() || status == Some(SessionStatus::Idle) {
            ctx.loop_controller.exit();
        }
        Ok(())
    }
}
