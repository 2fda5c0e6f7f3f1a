//! Sumo, the smallest Muster game: balls shove each other off a platform.

mod ball;
mod bot;

use fyrox_muster::prelude::*;

pub use crate::{ball::Ball, bot::SumoBot};

/// Adds the kind of mode `Sumo`, and its scripts, to a game.
pub fn add_to(game: Game) -> Game {
    let kind = ModeKind::new::<SumoMode>("Sumo").player_figures::<Temper>();
    game.mode::<SumoControls>(kind)
        .actor::<Ball>("Sumo Ball")
        .actor::<SumoBot>("Sumo Bot")
}

/// Sumo's input.
#[derive(Clone, Copy, Debug, Default, Replicate)]
pub struct Push {
    /// The way to roll, along the world's X and Z, as a share of full force.
    #[net(min = -1, max = 1, step = 1.0 / 31.0)]
    pub direction: Vec2,
}

impl Input for Push {}

/// A player's falls since they last shoved someone off. Each makes their ball shove harder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Replicate)]
pub struct Temper(#[net(max = 3)] pub u8);

#[derive(Default)]
struct SumoMode;

impl Mode for SumoMode {
    fn pawn_died(&mut self, ctx: &mut Authority, death: &PawnDeath) -> HookResult {
        let Removal::Killed(fall) = &death.cause else {
            return Ok(());
        };
        if let Some(temper) = ctx.player_figures_mut::<Temper>(death.player) {
            temper.0 = (temper.0 + 1).min(3);
        }
        if let Some(temper) = fall.by.and_then(|by| ctx.player_figures_mut(by.player())) {
            *temper = Temper(0);
        }
        Ok(())
    }
}

#[derive(Default)]
struct SumoControls;

impl Controls for SumoControls {
    type Input = Push;

    fn input(&mut self, ctx: &ControlsContext<'_>) -> Push {
        // The camera looks along +Z, which has +X on its left.
        Push {
            direction: ctx.devices.movement() * Vec2::new(-1.0, 1.0),
        }
    }

    fn viewpoint(&mut self, ctx: &ControlsContext<'_>) -> Option<Viewpoint> {
        let ball = ctx
            .pawn()
            .and_then(|ball| ctx.transform(ball))
            .unwrap_or_default();
        let (focus, back) = (
            ball.position.with_y(0.0) * 0.2 - Vec3::Z,
            Vec3::new(0.0, 8.0, -8.0),
        );
        Some(Viewpoint::Outside(Eye {
            position: focus + back,
            direction: -back.normalize(),
        }))
    }
}
