//! Devices: triggers, buttons, movers and doors, and the jump pads, teleporters and lifts that are
//! made of them.
//!
//! What one does to a pawn follows from the tick, and from state that clients have in good time. So
//! a client works out the very same as the server, and has nothing to be corrected for.

mod assembly;
mod button;
mod carry;
mod course;
mod door;
mod fault;
mod mover;
mod presence;
mod throw;
mod timetable;
mod trigger;
mod ways;
mod wiring;
mod words;

use glam::Vec3;
use muster_space::Transform;

pub use self::{
    button::{Button, ButtonState},
    carry::Carried,
    door::{Door, DoorState, Opens},
    fault::{DeviceFault, validate as validate_devices},
    mover::{Mover, MoverState, Repeat},
    timetable::relative_pose,
    trigger::{Trigger, TriggerState},
    wiring::doors_between,
};
pub(crate) use self::{
    carry::Effect,
    course::{Course, turn_between},
    timetable::{Timetable, compose},
    ways::Ways,
    wiring::Wiring,
    words::words,
};
use crate::{Actor, ActorContext, Authority, EndReason, HookResult};

/// A part that moves pawns, and that bots know how to use. Its places are in metres from the actor,
/// along the actor's axes, and stay where they are in the world once play has begun. The actor
/// gets a [`Trigger`] or a [`Mover`] by itself, which does the work.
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
        let TriggerState { origin, goal, .. } = self.installed(at);
        match *self {
            Self::JumpPad { height, .. } => throw::Throw::new(origin, goal, height).arc(origin),
            _ => vec![origin, goal],
        }
    }

    /// Where it is and where it leads, when its actor is at `at`.
    pub(crate) fn installed(&self, at: Transform) -> TriggerState {
        TriggerState::leading(at.position, compose(at, self.target()))
    }

    /// What a lift is made of.
    fn mover(self) -> Option<Mover> {
        let Self::Lift { speed, wait, .. } = self else {
            return None;
        };
        Some(Mover {
            speed,
            wait,
            // Or it would jolt its riders' view.
            is_gentle: true,
            repeat: Repeat::Shuttle,
            ..Mover::new([self.target()])
        })
    }

    fn target(&self) -> Transform {
        match *self {
            Self::JumpPad { landing, .. } => Transform::at(landing),
            Self::Teleporter { exit } => exit,
            Self::Lift { stop, .. } => Transform::at(stop),
        }
    }
}

impl Actor for Device {
    type State = ();

    fn end_play(&self, _: &mut (), ctx: &mut ActorContext<'_>, _: EndReason) -> HookResult {
        // Or a lift would go on when only this part is detached.
        let id = ctx.id();
        ctx.detach::<Mover>(id);
        Ok(())
    }
}

impl Authority {
    /// The server's work for each device, once every actor has stepped.
    pub(crate) fn run_devices(&mut self) {
        for id in self.devices.clone() {
            self.run_trigger(id);
            self.run_door(id);
            self.run_mover(id);
        }
        self.world.sent.clear();
    }
}
