//! The Fyrox plugin: a thin layer that hands the engine's frames and events to the shell.

use std::{
    fmt,
    time::{Duration, Instant},
};

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::ApplicationLoopController,
    event::Event as OsEvent,
    event_loop::ControlFlow,
    plugin::{Plugin, PluginContext, error::GameResult},
    script::ScriptMessagePayload,
};
use muster_world::{Client, Event, LocalSlot, PlayerIndex, World};

use super::shell::Shell;

/// The longest that a window which is not being drawn leaves its session alone.
const LONGEST_SLEEP: Duration = Duration::from_millis(10);

/// An event of the match, as a script message. An ordinary script gets these after
/// `ctx.message_dispatcher.subscribe_to::<MatchEvent>(ctx.handle)` in its `on_start`.
#[derive(Clone, Debug)]
pub struct MatchEvent(pub Event);

impl ScriptMessagePayload for MatchEvent {}

/// The running game, for an ordinary script to read: `ctx.plugins.get::<Muster>()`.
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
#[reflect(non_cloneable)]
pub struct Muster {
    #[reflect(hidden)]
    #[visit(skip)]
    shell: Shell,
}

impl Muster {
    pub(super) fn new(shell: Shell) -> Self {
        Self { shell }
    }

    /// The match as this frame shows it.
    pub fn world(&self) -> Option<&World> {
        self.shell.client()?.world()
    }

    /// The players at this machine.
    pub fn local_players(&self) -> impl Iterator<Item = (LocalSlot, PlayerIndex)> {
        self.shell.client().into_iter().flat_map(Client::players)
    }

    /// Sends one of the game's requests to the mode, for a player at this machine.
    pub fn request(
        &mut self,
        slot: LocalSlot,
        request: &impl muster_world::Message,
    ) -> Result<(), muster_world::MessageError> {
        let client = self.shell.client_mut();
        client.map_or(Ok(()), |client| client.request(slot, request))
    }
}

impl Plugin for Muster {
    fn init(&mut self, _: Option<&str>, ctx: PluginContext) -> GameResult {
        let ui = self.shell.build_interface();
        if ctx.user_interfaces.iter().next().is_none() {
            ctx.user_interfaces.add(ui);
        } else {
            *ctx.user_interfaces.first_mut() = ui;
        }
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, ctx: PluginContext) -> GameResult {
        self.shell.set_up_graphics(ctx.graphics_context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &OsEvent<()>, ctx: PluginContext) -> GameResult {
        // The engine waits for events, and a hidden window gets none.
        if let (OsEvent::AboutToWait, ApplicationLoopController::ActiveEventLoop(event_loop)) =
            (event, ctx.loop_controller)
        {
            event_loop.set_control_flow(ControlFlow::WaitUntil(Instant::now() + LONGEST_SLEEP));
        }
        self.shell.observe(event);
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.shell.update(ctx);
        if self.shell.is_done() {
            ctx.loop_controller.exit();
        }
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.shell.report(ctx);
        Ok(())
    }
}

impl fmt::Debug for Muster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Muster")
            .field("world", &self.world())
            .finish_non_exhaustive()
    }
}
