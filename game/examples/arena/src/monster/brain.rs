//! A monster's mind: it always knows where the nearest player is, and goes there.

use fyrox_muster::prelude::*;

use super::{Monster, MonsterInput};

/// Seconds from one choice of prey and way to the next. Hundreds think, so little is done each tick.
const PONDER: f32 = 0.4;
/// Within this many metres it runs straight at prey that it can walk straight to.
const CHARGE: f32 = 8.0;
/// It plans anew once its prey has moved by this share of the distance between them.
const SLACK: f32 = 0.25;
/// Seconds for which it prowls when there is no way to its prey.
const PROWL: f32 = 4.0;
/// It winds up when its prey's feet are this many metres beyond its range: half a body, and a step.
const EAGERNESS: f32 = 0.5;

#[derive(Default)]
pub(super) struct MonsterBrain {
    prey: Option<ActorId>,
    /// `None` while it charges, and without prey.
    route: Option<Route>,
    pondering: TickTimer,
    prowling: TickTimer,
}

impl Brain for MonsterBrain {
    type Input = MonsterInput;

    fn think(&mut self, ctx: &mut BrainContext<'_>) -> MonsterInput {
        self.hunt(ctx).unwrap_or_default()
    }
}

impl MonsterBrain {
    fn hunt(&mut self, ctx: &mut BrainContext<'_>) -> Option<MonsterInput> {
        let (world, me) = (ctx.world(), ctx.pawn()?);
        let (body, motor) = (
            world.part::<Monster>(me)?,
            &world.state::<Monster>(me)?.motor,
        );
        let feet = world.transform(me)?.position;
        let is_carried = self.route.as_ref().is_some_and(Route::is_carried);
        if !self.pondering.is_running(world.now()) && !is_carried {
            // Uneven, so that those who came together do not think together.
            let pause = PONDER * ctx.random().between(0.75..1.25);
            self.pondering = TickTimer::from_seconds(world.now(), pause);
            self.ponder(ctx, me, feet);
        }
        let to_prey = world.transform(self.prey?)?.position - feet;
        let gap = to_prey.with_y(0.0).length();
        let strike = gap < body.range() + EAGERNESS && to_prey.y.abs() < body.motor.height;
        let mut steering = Steering::default();
        match &mut self.route {
            Some(route) => steering = ctx.steer(route, feet, motor.grounded),
            None if gap > 0.8 * body.range() => {
                steering.direction = to_prey.with_y(0.0) / gap;
                steering.jump = ctx.must_vault(feet, steering.direction);
            }
            None => {}
        }
        Some(MonsterInput {
            toward: steering.direction,
            facing: if strike { to_prey } else { steering.direction },
            jump: steering.jump,
            strike,
        })
    }

    fn ponder(&mut self, ctx: &mut BrainContext<'_>, me: ActorId, feet: Vec3) -> Option<()> {
        let (world, now) = (ctx.world(), ctx.now());
        let pawns = world.players().iter().filter_map(|player| player.pawn);
        let foes = pawns.filter(|&pawn| world.are_hostile(me, pawn));
        let foes = foes.filter_map(|pawn| Some((pawn, world.transform(pawn)?.position)));
        let nearest = foes.min_by(|a, b| a.1.distance(feet).total_cmp(&b.1.distance(feet)));
        self.prey = nearest.map(|(pawn, _)| pawn);

        let ((_, mut goal), mesh) = (nearest?, ctx.navigation()?);
        let distance = goal.distance(feet);
        if distance < CHARGE && mesh.can_walk(feet, goal) {
            self.route = None;
            return None;
        }
        let status = self.route.as_ref().map(Route::status);
        if status == Some(RouteStatus::Lost) {
            self.prowling = TickTimer::from_seconds(now, PROWL);
            goal = ctx.random_destination(feet)?;
        } else if self.prowling.is_running(now) {
            return None;
        }
        let rate = now.rate.per_second().into();
        let route = self
            .route
            .get_or_insert_with(|| Route::new(goal).with_tick_rate(rate));
        if status != Some(RouteStatus::Moving) || route.goal().distance(goal) > SLACK * distance {
            route.set_goal(goal);
        }
        Some(())
    }
}
