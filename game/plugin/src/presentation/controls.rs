//! How a person's devices become a game's input, and where that person's camera is.

mod camera;
mod menu;

use std::{fmt, ops::Deref};

use muster_rules::player::PlayerIndex;
use muster_world::{ActorId, Client, Event, Eye, Input, LocalSlot, World, WrongInput};

pub(crate) use self::menu::MenuState;
pub use self::{camera::CameraAccess, menu::InputMode};
use crate::presentation::{
    devices::{Action, Devices},
    hud::HudAccess,
};

/// One person's controls. Each local player has their own, made anew for each match.
///
/// ```
/// use fyrox_muster::prelude::*;
///
/// #[derive(Clone, Default, Replicate)]
/// struct Hop {
///     jump: bool,
/// }
///
/// impl Input for Hop {}
///
/// const JUMP: Action = Action::key("Jump", KeyCode::Space).or_pad(PadButton::South);
///
/// #[derive(Default)]
/// struct Buttons;
///
/// impl Controls for Buttons {
///     type Input = Hop;
///     const ACTIONS: &[Action] = &[JUMP];
///
///     fn input(&mut self, ctx: &ControlsContext<'_>) -> Hop {
///         Hop { jump: ctx.devices.is_down(JUMP) }
///     }
/// }
/// ```
pub trait Controls: Default + 'static {
    /// What the server is sent each tick.
    type Input: Input;

    /// The buttons that these controls read, besides moving and looking.
    const ACTIONS: &[Action] = &[];

    /// Each frame: reads the devices, and gives the input for any tick that falls in this frame.
    fn input(&mut self, ctx: &ControlsContext<'_>) -> Self::Input;

    /// Each frame, after the match has moved on: where this person's camera is. By default it is the
    /// pawn's eye; turn that by the newest look input, so that aiming does not wait for a tick.
    fn viewpoint(&mut self, ctx: &ControlsContext<'_>) -> Option<Viewpoint> {
        ctx.eye(ctx.pawn()?).map(Viewpoint::FirstPerson)
    }

    /// Each frame, with or without a pawn, once the actors' nodes have moved: changes this person's
    /// field of view, roll or projection, or gives a camera of the game's own.
    #[allow(unused_variables)]
    fn camera(&mut self, ctx: &ControlsContext<'_>, camera: &mut CameraAccess<'_>) {}

    /// Each frame, with or without a pawn: puts the game's own values into this person's HUD.
    #[allow(unused_variables)]
    fn hud(&mut self, ctx: &ControlsContext<'_>, hud: &mut HudAccess<'_>) {}
}

/// Where a camera is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Viewpoint {
    /// Inside the player's pawn.
    FirstPerson(Eye),
    /// Anywhere else.
    Outside(Eye),
}

/// The context of [`Controls`]: the match as this frame shows it, and one person's devices.
#[non_exhaustive]
pub struct ControlsContext<'a> {
    /// This person's keyboard and mouse, or gamepad.
    pub devices: &'a Devices,
    /// Who they are in the match.
    pub me: PlayerIndex,
    /// Seconds since the last frame.
    pub dt: f32,
    /// What has happened in the match since the last frame; nothing yet in [`Controls::input`].
    pub events: &'a [Event],
    pub(crate) world: &'a World,
    pub(crate) menu: &'a MenuState,
}

impl ControlsContext<'_> {
    /// This person's pawn.
    pub fn pawn(&self) -> Option<ActorId> {
        self.world.pawn_of(self.me)
    }
}

impl Deref for ControlsContext<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

/// [`Controls`] of any type.
pub(crate) trait AnyControls {
    fn read(&mut self, ctx: &ControlsContext<'_>) -> Box<SetInput>;
    fn look(&mut self, ctx: &ControlsContext<'_>) -> Option<Viewpoint>;
    fn aim(&mut self, ctx: &ControlsContext<'_>, camera: &mut CameraAccess<'_>);
    fn show(&mut self, ctx: &ControlsContext<'_>, hud: &mut HudAccess<'_>);
}

/// Hands one frame's input to the client, which could not be changed while the controls read its world.
pub(crate) type SetInput = dyn FnOnce(&mut Client, LocalSlot) -> Result<(), WrongInput>;

impl<C: Controls> AnyControls for C {
    fn read(&mut self, ctx: &ControlsContext<'_>) -> Box<SetInput> {
        let input = self.input(ctx);
        Box::new(move |client, slot| client.set_input(slot, &input))
    }

    fn look(&mut self, ctx: &ControlsContext<'_>) -> Option<Viewpoint> {
        self.viewpoint(ctx)
    }

    fn aim(&mut self, ctx: &ControlsContext<'_>, camera: &mut CameraAccess<'_>) {
        self.camera(ctx, camera);
    }

    fn show(&mut self, ctx: &ControlsContext<'_>, hud: &mut HudAccess<'_>) {
        self.hud(ctx, hud);
    }
}

/// Makes controls of one type.
#[derive(Clone, Copy)]
pub(crate) struct ControlsKind {
    pub new: fn() -> Box<dyn AnyControls>,
    pub actions: &'static [Action],
}

impl ControlsKind {
    pub fn of<C: Controls>() -> Self {
        Self {
            new: || Box::new(C::default()),
            actions: C::ACTIONS,
        }
    }
}

impl fmt::Debug for ControlsKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ControlsKind")
    }
}

impl std::fmt::Debug for ControlsContext<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ControlsContext")
            .field("me", &self.me)
            .field("devices", &self.devices)
            .finish_non_exhaustive()
    }
}
