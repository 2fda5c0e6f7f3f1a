//! Car Ball: two teams of cars knock a ball into each other's goal. The cars and the ball are
//! predicted rigid bodies.

mod ball;
mod bot;
mod car;
mod controls;
mod goal;

use fyrox_muster::prelude::*;

pub use crate::{ball::Football, bot::CarBot, car::Car, goal::Goal};

/// Adds the kind of mode `Car Ball`, and its scripts, to a game.
pub fn add_to(game: Game) -> Game {
    game.mode::<controls::CarControls>(ModeKind::new::<CarBall>("Car Ball"))
        .actor::<Car>("Car Ball Car")
        .actor::<Football>("Car Ball Ball")
        .actor::<Goal>("Car Ball Goal")
        .actor::<CarBot>("Car Ball Bot")
}

/// Car Ball's input.
#[derive(Clone, Copy, Debug, Default, Replicate)]
pub struct Drive {
    /// From -1, full left, to 1, full right.
    #[net(min = -1, max = 1, step = 1.0 / 15.0)]
    pub steer: f32,
    /// From -1, in reverse, to 1.
    #[net(min = -1, max = 1, step = 1.0 / 7.0)]
    pub throttle: f32,
    /// Burns fuel for more speed, in the air too.
    pub boost: bool,
    /// Hops, from the ground.
    pub jump: bool,
}

impl Input for Drive {}

/// The goals score and the ball kicks off, so the rules do all the rest.
#[derive(Default)]
struct CarBall;

impl Mode for CarBall {}
