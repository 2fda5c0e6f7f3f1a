//! A goal: an objective, so that the feed, the log, logic and replays all know of it.

use fyrox_muster::{
    map::Map,
    objective::{
        Area, Objective, ObjectiveAction, ObjectiveBehavior, ObjectiveContext, ObjectiveProfile,
    },
    prelude::*,
};

use crate::{Football, ball};

/// Scores when the middle of the ball enters a box that stands on this node.
#[actor_script("6e1c94b7-d03a-45f2-8a6b-e9b0427c5d33")]
pub struct Goal {
    /// The team that defends it, from 0.
    #[reflect(min_value = 0.0, max_value = 7.0)]
    pub side: u8,
    /// The box's width, height and depth.
    #[reflect(display_name = "Size (m)")]
    pub size: fyrox::core::algebra::Vector3<f32>,
}

impl Default for Goal {
    fn default() -> Self {
        let size = [14.0, 6.0, 5.0].into();
        Self { side: 0, size }
    }
}

impl Actor for Goal {
    type State = ();

    fn as_objective(&self) -> Option<Objective> {
        let area = Area::Box {
            size: self.size.into(),
        };
        Some(Objective::custom(Net, "Goal", "goal", area).on_side(Team(self.side)))
    }
}

impl ActorScript for Goal {}

#[derive(Debug)]
struct Net;

impl ObjectiveBehavior for Net {
    type State = ();

    fn profile(&self, _: &Rules) -> ObjectiveProfile {
        ObjectiveProfile::goal("goal")
    }

    /// Cars can score in no other way, whatever the game type.
    fn is_played(&self, _: &Objective, _: &Map, _: &Rules) -> bool {
        true
    }

    /// A marker on the goal would cover the ball.
    fn errand(&self, _: &(), _: &World, _: &ObjectiveView, _: &PlayerState) -> Option<Errand> {
        None
    }

    fn tick(&self, _: &mut (), ctx: &mut ObjectiveContext) -> HookResult {
        let goal = ctx.view();
        let ball = ball::find(ctx).filter(|&(_, at)| goal.contains(at));
        let ball = ball.and_then(|(ball, _)| ctx.state::<Football>(ball));
        let Some(ball) = ball.filter(|it| !it.kick_off.is_set()) else {
            return Ok(());
        };
        // An own goal goes to the last opponent who touched the ball, or else to any of them.
        let touchers = ball.touched_by.into_iter().flatten();
        let everyone = touchers
            .filter_map(|it| ctx.player(it))
            .chain(ctx.players());
        let mut attackers = everyone.filter(|it| Some(ctx.party_of(it)) != goal.owner);
        let scorer = attackers.find(|it| it.role == Role::Player);
        if let Some(scorer) = scorer.map(PlayerState::combatant) {
            ctx.report(ObjectiveAction::Delivered, scorer);
            ctx.award(scorer, ctx.rules().scoring.capture);
        }
        Ok(())
    }
}
