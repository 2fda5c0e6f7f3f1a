//! Opening a match's world, and closing it.

use muster_rules::match_state::MatchState;
use muster_space::{BodyKind, Transform};

use super::{Match, Removal};
use crate::{ActorId, EndReason, HookFault, HookResult, PawnDeath, world::BuiltIn};

impl Match {
    /// Brings the scene's actors and then the mode into play.
    pub fn begin(&mut self) -> Result<(), HookFault> {
        let fault = |hook, cause| HookFault {
            hook,
            subject: "the mode".into(),
            cause,
        };
        self.populate()
            .map_err(|cause| fault("begin_play", cause))?;
        self.settle();
        self.check_beginning()?;
        self.mode
            .begin_play(&mut self.authority)
            .map_err(|cause| fault("begin_play", cause))?;
        self.settle();
        self.check_beginning()?;
        if self.authority.state.match_state() == MatchState::EnteringMap {
            self.authority
                .pass_through(&[MatchState::WaitingToStart], None);
            self.settle();
        }
        Ok(())
    }

    /// Ends every actor, then the mode.
    pub fn close(&mut self) {
        let all: Vec<ActorId> = self.authority.actors().collect();
        // Pawns first, so that the mode can still read the controller of each.
        let (pawns, others): (Vec<_>, Vec<_>) = all
            .into_iter()
            .partition(|&id| self.authority.possessor(id).is_some());
        for pawn in pawns.into_iter().chain(others) {
            let position = self
                .authority
                .transform(pawn)
                .unwrap_or(Transform::IDENTITY)
                .position;
            let player = self.authority.possessor(pawn);
            let player = player.filter(|it| it.pawn == Some(pawn)).map(|it| it.index);
            let death = player.map(|player| PawnDeath {
                player,
                pawn,
                position,
                cause: Removal::LevelClosed,
            });
            self.remove(pawn, death, EndReason::LevelClosed);
        }
        self.hook("end_play", |mode, ctx| {
            mode.end_play(ctx, EndReason::LevelClosed)
        });
    }

    fn populate(&mut self) -> HookResult {
        let ctx = &mut self.authority;
        ctx.world.state.progress.figures = ctx.make_figures(BuiltIn::GameFigures, None)?;
        for &(prefab, at) in &ctx.map().clone().placed {
            if ctx.prefabs[prefab.index()].objective.is_none() {
                let id = ctx.make(prefab, at, None)?;
                // A client has a wall only as the wire rounds it, and must bump into the same.
                let prefab = &ctx.prefabs[prefab.index()];
                let is_scenery = prefab.logic().is_some() || prefab.parts.is_empty();
                if is_scenery && prefab.body.iter().any(|body| body.kind == BodyKind::Fixed) {
                    ctx.world.overwrite(id, |actor| actor.header.round());
                }
            }
        }
        Ok(crate::objective::place(ctx)?)
    }

    fn check_beginning(&mut self) -> Result<(), HookFault> {
        let faults = &mut self.authority.outbox.faults;
        let first = faults.iter().position(|fault| fault.hook == "begin_play");
        first.map_or(Ok(()), |at| Err(faults.remove(at)))
    }
}
