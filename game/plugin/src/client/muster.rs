//! The Fyrox plugin: a thin layer that hands the engine's updates and events on.

use std::{
    fmt,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::ApplicationLoopController,
    event::Event as OsEvent,
    event_loop::ControlFlow,
    gui::{UserInterface, message::UiMessage},
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    script::ScriptMessagePayload,
};
use muster_world::{Client, Event, LocalSlot, Message, MessageError, PlayerIndex, World};

use super::{
    driver::Driver,
    preferences::Preferences,
    session::{Session, SessionError},
    settings::Graphics,
};
use crate::{
    presentation::hud,
    scene::{
        content::{Content, DataFolderError},
        game::Game,
    },
    session::Library,
};

/// The longest that a window which is not being drawn leaves its session alone.
const MAX_SLEEP: Duration = Duration::from_millis(10);

/// An event of the match, as a script message. An ordinary script gets these after
/// `ctx.message_dispatcher.subscribe_to::<MatchEvent>(ctx.handle)` in its `on_start`.
#[derive(Clone, Debug)]
pub struct MatchEvent(pub Event);

impl ScriptMessagePayload for MatchEvent {}

/// Muster as a Fyrox plugin. It runs beside the game's own plugins, scenes and interfaces, at any
/// update rate, and does what its [`Session`] is asked.
///
/// ```no_run
/// use fyrox::{engine::executor::Executor, event_loop::EventLoop};
/// use fyrox_muster::{Game, Muster};
///
/// let mut executor = Executor::new(EventLoop::new().ok());
/// executor.add_plugin(Muster::new(Game::new("brawl", "1.0")));
/// executor.run();
/// ```
///
/// An ordinary script reads the match through it:
///
/// ```
/// use fyrox::script::ScriptContext;
/// use fyrox_muster::{Muster, Phase};
///
/// fn is_playing(ctx: &ScriptContext) -> bool {
///     let world = ctx.plugins.get::<Muster>().world();
///     world.is_some_and(|world| world.game_state().phase() == Phase::Playing)
/// }
/// ```
#[derive(Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
pub struct Muster {
    #[visit(skip)]
    game: Game,
    /// `None` for the one that the game finds.
    #[visit(skip)]
    data: Option<PathBuf>,
    #[visit(skip)]
    driver: Driver,
    /// A plugin like any other, which is kept here so that a game has only one to add.
    #[visit(skip)]
    screens: Option<Box<dyn Plugin>>,
}

impl Muster {
    pub(crate) fn bare(game: Game) -> Self {
        let driver = Driver::new(Session::new(Preferences::load(&game)));
        Self {
            game,
            data: None,
            driver,
            screens: None,
        }
    }

    /// For an engine that is there only for Muster. If `is_sized`, the size that its window opens
    /// with wins over the one in the settings.
    pub(crate) fn owning_window(mut self, is_sized: bool) -> Self {
        self.driver.interface.comes_first = true;
        self.driver.graphics = Graphics::adaptive();
        if is_sized {
            self.driver
                .graphics
                .keep_window(&self.driver.session.settings());
        }
        self
    }

    #[cfg(feature = "menus")]
    pub(crate) fn with_screens(self, screens: impl Plugin) -> Self {
        Self {
            screens: Some(Box::new(screens)),
            ..self
        }
    }

    /// Shows none of the default screens, for a game that has a lobby and a pause menu of its own.
    #[must_use]
    pub fn without_menus(self) -> Self {
        Self {
            screens: None,
            ..self
        }
    }

    /// Plays this data folder, which the engine then sees as `data/`, and reads nothing else.
    #[must_use]
    pub fn with_data_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            data: Some(folder.into()),
            ..self
        }
    }

    /// The handle that hosts, joins and leaves. It works once the plugin has been added to an
    /// executor, and that has called `init` on its plugins.
    pub fn session(&self) -> Session {
        self.driver.session.clone()
    }

    /// The match as this frame shows it.
    pub fn world(&self) -> Option<&World> {
        self.driver.client()?.world()
    }

    /// The players at this machine.
    pub fn local_players(&self) -> impl Iterator<Item = (LocalSlot, PlayerIndex)> {
        self.driver.client().into_iter().flat_map(Client::players)
    }

    /// Sends one of the game's requests, for a player at this machine.
    pub fn request(&mut self, slot: LocalSlot, request: &impl Message) -> Result<(), MessageError> {
        self.driver.session.request(slot, request)
    }

    fn open_data(&self, resources: &ResourceManager) -> Result<Content, DataFolderError> {
        match &self.data {
            Some(folder) => Content::mount(&self.game, folder, resources),
            None => match self.game.data_folder()? {
                folder if folder == Path::new("data") => {
                    Content::attach(&self.game, &folder, resources)
                }
                folder => Content::mount(&self.game, &folder, resources),
            },
        }
    }

    fn tell_screens(&mut self, tell: impl FnOnce(&mut dyn Plugin) -> GameResult) -> GameResult {
        self.screens.as_deref_mut().map_or(Ok(()), tell)
    }
}

impl Plugin for Muster {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        self.game
            .register(ctx.serialization_context, ctx.resource_manager);
        hud::register(ctx.widget_constructors);
        let library = self.open_data(ctx.resource_manager).map(Library::new);
        let library = library.map_err(|error| SessionError::Failed(error.to_string()));
        if let Err(error) = &library {
            Log::err(format!("Muster cannot host or join: {error}"));
        }
        self.driver.session.shared().library = library;
        self.driver.session.anchor_in(ctx.resource_manager);
        Ok(())
    }

    fn init(&mut self, scene: Option<&str>, mut ctx: PluginContext) -> GameResult {
        self.driver.keep_interface(&mut ctx);
        self.tell_screens(|screens| screens.init(scene, ctx))
    }

    fn on_os_event(&mut self, event: &OsEvent<()>, ctx: PluginContext) -> GameResult {
        match (event, ctx.loop_controller) {
            // The engine waits for events, and a hidden window gets none.
            (OsEvent::AboutToWait, ApplicationLoopController::ActiveEventLoop(event_loop)) => {
                event_loop.set_control_flow(ControlFlow::WaitUntil(Instant::now() + MAX_SLEEP));
            }
            // After Cmd-Q, macOS ends the program here, and nothing is dropped.
            (OsEvent::LoopExiting, _) => self.driver.shut_down(),
            _ => self.driver.observe(event),
        }
        self.tell_screens(|screens| screens.on_os_event(event, ctx))
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.driver.update(ctx);
        self.tell_screens(|screens| screens.update(ctx))
    }

    fn on_ui_message(
        &mut self,
        ctx: &mut PluginContext,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) -> GameResult {
        if ui == self.driver.interface.handle {
            self.driver.on_ui_message(ctx, message);
        }
        self.tell_screens(|screens| screens.on_ui_message(ctx, message, ui))
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.driver.post_update(ctx);
        self.tell_screens(|screens| screens.post_update(ctx))
    }
}

impl fmt::Debug for Muster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Muster")
            .field("world", &self.world())
            .finish_non_exhaustive()
    }
}
