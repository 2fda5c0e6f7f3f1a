//! Devices: jump pads, teleporters and lifts.
//!
//! What one does follows from its state, which is set once, and from the tick. So a client works out
//! the very same as the server, and has nothing to be corrected for.

mod carry;
mod fault;
mod throw;
mod timetable;

use glam::Vec3;
use muster_rules::time::Tick;
use muster_space::Transform;

pub use self::{carry::Carried, fault::DeviceFault};
pub(crate) use self::{carry::Effect, timetable::Timetable};
use crate::{Actor, ActorContext, HookResult, Replicate};

/// A part that moves pawns, and that bots know how to use. Its places are in metres from the actor,
/// along the actor's axes, and stay where they are in the world once play has begun.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Device {
    /// Throws the characters and dynamic bodies that are in the actor's sensor.
    #[non_exhaustive]
    JumpPad {
        /// Where their feet come down.
        landing: Vec3,
        /// How far the arc rises over the higher of the actor and the landing. It is at least a
        /// twentieth of the distance between them.
        height: f32,
    },
    /// Moves the characters and dynamic bodies that enter the actor's sensor.
    #[non_exhaustive]
    Teleporter {
        /// Where their feet come out, and which way they then face and move.
        exit: Transform,
    },
    /// Takes the actor's kinematic body to and fro.
    #[non_exhaustive]
    Lift {
        /// Its second stop.
        stop: Vec3,
        /// Its mean speed, in metres a second.
        speed: f32,
        /// Seconds for which it stays at each stop.
        wait: f32,
    },
}

/// Where a [`Device`] is in the world. The numbers are sent whole.
#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = crate)]
pub struct DeviceState {
    origin: Vec3,
    goal: Vec3,
    /// The heading of a teleporter's exit.
    yaw: f32,
    since: u32,
}

impl Device {
    /// The most that a map may have placed in it.
    #[doc(alias = "MAX")]
    pub const MOST: usize = 256;

    /// A [`JumpPad`](Self::JumpPad).
    pub fn jump_pad(landing: Vec3, height: f32) -> Self {
        Self::JumpPad { landing, height }
    }

    /// A [`Teleporter`](Self::Teleporter).
    pub fn teleporter(exit: Transform) -> Self {
        Self::Teleporter { exit }
    }

    /// A [`Lift`](Self::Lift).
    pub fn lift(stop: Vec3, speed: f32, wait: f32) -> Self {
        Self::Lift { stop, speed, wait }
    }

    /// Points along the way that it sends a pawn when its actor is at `at`, for drawing.
    pub fn course(&self, at: Transform) -> Vec<Vec3> {
        let DeviceState { origin, goal, .. } = self.installed(at, Tick(0));
        match *self {
            Self::JumpPad { height, .. } => throw::Throw::new(origin, goal, height).arc(origin),
            _ => vec![origin, goal],
        }
    }

    pub(crate) fn installed(&self, at: Transform, since: Tick) -> DeviceState {
        let mut facing = at;
        if let Self::Teleporter { exit } = self {
            facing.rotation *= exit.rotation;
        }
        DeviceState {
            origin: at.position,
            goal: at.position + at.rotation * self.target(),
            yaw: facing.yaw(),
            since: since.0,
        }
    }

    fn target(&self) -> Vec3 {
        match *self {
            Self::JumpPad { landing, .. } => landing,
            Self::Teleporter { exit } => exit.position,
            Self::Lift { stop, .. } => stop,
        }
    }
}

impl DeviceState {
    /// The landing, the exit or the second stop.
    pub(crate) fn goal(&self) -> Vec3 {
        self.goal
    }
}

impl Actor for Device {
    type State = DeviceState;

    fn begin_play(&self, state: &mut DeviceState, ctx: &mut ActorContext<'_>) -> HookResult {
        *state = self.installed(ctx.own_transform(), ctx.now().tick);
        // A client has the body only as the wire rounds it, and must meet it on the same tick.
        let id = ctx.id();
        ctx.world.overwrite(id, |actor| actor.header.round());
        Ok(())
    }
}
