//! A bot that gets behind the ball and drives it at the goal, or waits at the back for its turn.

use fyrox_muster::prelude::*;

use crate::{Drive, ball};

/// Makes a controller prefab a bot that plays Car Ball.
#[actor_script("c47e08d5-92ab-4c16-b7f9-0d3a6e5f1c84")]
#[derive(Default)]
pub struct CarBot {}

impl Actor for CarBot {
    type State = ();

    fn brain(&self) -> Option<AnyBrain> {
        Some(Striker::default().into())
    }
}

impl ActorScript for CarBot {}

#[derive(Default)]
struct Striker {
    /// For how long it has pushed without moving; below 0 while it backs out.
    stuck: f32,
    /// How far wide of the ball's middle it aims, in metres.
    error: f32,
}

impl Brain for Striker {
    type Input = Drive;

    fn think(&mut self, ctx: &mut BrainContext<'_>) -> Drive {
        if ctx.random().between(0.0..1.0) < 2.0 * ctx.world().dt() {
            self.error = ctx.random().between(-0.5..0.5);
        }
        self.drive(ctx.world(), ctx.me()).unwrap_or_default()
    }
}

impl Striker {
    fn drive(&mut self, world: &World, me: PlayerIndex) -> Option<Drive> {
        let (car, (ball, ball_at)) = (world.pawn_of(me)?, ball::find(world)?);
        let (at, speed) = (world.transform(car)?, world.velocity(car)?.length());
        let team = world.player(me)?.team;
        let goal = world
            .objectives()
            .find(|it| team.is_none() || it.team() != team)?;
        let range = at.position.distance(ball_at);
        let soon = ball_at + world.velocity(ball)? * (range / 25.0).min(0.6);
        let shot = (goal.position - soon).with_y(0.0).normalize_or_zero();
        let way = (soon - at.position).with_y(0.0).normalize_or_zero();

        let mates = world.players().iter();
        let mates = mates.filter(|it| team.is_some() && it.team == team && it.index != me);
        let mut mates = mates.filter_map(|it| world.transform(world.pawn_of(it.index)?));
        let is_second = mates.any(|it| it.position.distance(ball_at) + 2.0 < range);
        // The worse its line, the farther behind the ball it aims, and wide of it on the way back.
        let (aside, line) = (shot.cross(Vec3::Y), way.dot(shot));
        let behind = (range * 0.45 * (1.0 - line)).clamp(1.2, 8.0);
        let wide = -aside.dot(way).signum() * (-line).max(0.0) * 4.0 + self.error;
        let target = match is_second {
            true => soon.lerp(-goal.position, 0.45),
            false => soon - shot * behind + aside * wide,
        };

        let local = at.rotation.inverse() * (target - at.position).with_y(0.0);
        let bearing = (-local.x).atan2(local.z);
        let is_waiting = is_second && local.length() < 4.0;
        self.stuck = match self.stuck {
            0.7.. => -0.9,
            stuck if stuck < 0.0 || (speed < 1.5 && !is_waiting) => stuck + world.dt(),
            _ => 0.0,
        };
        let gear = if self.stuck < 0.0 { -1.0 } else { 1.0 };
        let pace = if bearing.abs() > 0.9 { 0.6 } else { 1.0 };
        Some(Drive {
            steer: (bearing * 2.5).clamp(-1.0, 1.0) * gear,
            throttle: if is_waiting { 0.0 } else { gear * pace },
            boost: !is_second && gear > 0.0 && bearing.abs() < 0.25 && line > 0.5,
            jump: range < 5.5 && (1.8..4.0).contains(&(ball_at.y - at.position.y)),
        })
    }
}
