//! Checkpoints: a course that each player goes round in order.

use muster_rules::{player::PlayerIndex, rules::Rules};

use super::{
    Errand, Objective, ObjectiveAction, ObjectiveBehavior, ObjectiveContext, ObjectiveKind,
    ObjectiveProfile, ObjectiveView,
};
use crate::{ActorId, Holder, HookResult, Map, PlayerState, World};

/// The variable of logic that counts a player's checkpoints, over all laps.
const PASSED: &str = "checkpoints";

/// How far round the checkpoints a player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CourseProgress {
    /// The checkpoint to go to; `None` once they have finished.
    pub next: Option<ActorId>,
    /// How many they have passed on this lap.
    pub passed: u32,
    /// How many make a lap.
    pub checkpoints: u32,
    /// The lap that they are on, from 1.
    pub lap: u32,
}

impl World {
    /// How far round the checkpoints a player is; `None` with fewer than two in play.
    pub fn course_progress(&self, player: PlayerIndex) -> Option<CourseProgress> {
        let place = |it: ObjectiveView<'_>| {
            let part = self
                .part::<Objective>(it.actor)
                .filter(|_| it.kind == ObjectiveKind::Checkpoint)?;
            Some((part.order, self.prefab_of(it.actor)?, it.actor))
        };
        let mut course: Vec<_> = self.objectives().filter_map(place).collect();
        course.sort_unstable();
        let checkpoints = u32::try_from(course.len())
            .ok()
            .filter(|&count| count > 1)?;
        let total = self.variable(Holder::Player(player), PASSED) as u32;
        let (done, passed) = (total / checkpoints, total % checkpoints);
        let laps = u32::from(self.rules().checkpoints.laps);
        let has_finished = laps > 0 && done >= laps;
        Some(CourseProgress {
            next: course
                .get(passed as usize)
                .filter(|_| !has_finished)
                .map(|it| it.2),
            passed: if has_finished { checkpoints } else { passed },
            checkpoints,
            lap: if has_finished { laps } else { done + 1 },
        })
    }
}

#[derive(Debug)]
pub(super) struct Checkpoint;

impl ObjectiveBehavior for Checkpoint {
    type State = ();

    fn profile(&self, _: &Rules) -> ObjectiveProfile {
        ObjectiveProfile::goal("checkpoint")
    }

    fn errand(
        &self,
        _: &(),
        world: &World,
        it: &ObjectiveView<'_>,
        player: &PlayerState,
    ) -> Option<Errand> {
        (world.course_progress(player.index)?.next == Some(it.actor)).then_some(Errand::Pass)
    }

    fn is_played(&self, checkpoint: &Objective, _: &Map, rules: &Rules) -> bool {
        checkpoint.is_tagged(&rules.checkpoints.tag)
    }

    fn tick(&self, _: &mut (), ctx: &mut ObjectiveContext<'_>) -> HookResult {
        for runner in ctx.inside() {
            let player = runner.who.player();
            let next = |world: &World| world.course_progress(player).and_then(|it| it.next);
            if next(ctx) != Some(ctx.id()) {
                continue;
            }
            let passed = ctx.variable(Holder::Player(player), PASSED).max(0.0);
            ctx.set_variable(Holder::Player(player), PASSED, passed + 1.0)?;
            ctx.report(ObjectiveAction::Checkpoint, runner.who);
            ctx.award(runner.who, ctx.rules().scoring.capture);
            if next(ctx).is_none() {
                ctx.win_round(player);
            }
        }
        Ok(())
    }
}
