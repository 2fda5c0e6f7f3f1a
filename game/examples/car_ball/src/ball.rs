//! The ball, which knows who touched it, and kicks off again after a goal.

use fyrox_muster::prelude::*;

use crate::Car;

/// Car Ball's ball. Put it on a dynamic rigid body on the centre spot, with a Predicted Body.
#[actor_script("a85d27c0-1b6f-4e38-9d04-52f7e3c8b912")]
pub struct Football {
    /// The share of a car's speed that it adds to the bounce.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub liveliness: f32,
    /// From a goal to the next kick-off.
    #[reflect(display_name = "Celebration (s)", min_value = 0.1, max_value = 30.0)]
    pub celebration: f32,
    /// As a car hits it.
    pub kick: SoundEffect,
    #[reflect(hidden)]
    #[visit(skip)]
    heard: u8,
}

impl Default for Football {
    fn default() -> Self {
        Self {
            liveliness: 0.35,
            celebration: 2.5,
            kick: SoundEffect::default(),
            heard: 0,
        }
    }
}

#[derive(Clone, Default, Replicate)]
pub struct BallState {
    /// Set from a goal until the next kick-off.
    pub kick_off: TickTimer,
    /// Who touched it last, and who last did among their opponents.
    pub touched_by: [Option<PlayerIndex>; 2],
    #[net(local)]
    spot: Vec3,
    kicks: u8,
}

/// Where the ball is.
pub(crate) fn find(world: &World) -> Option<(ActorId, Vec3)> {
    let (ball, _) = world.actors_with::<Football>().next()?;
    Some((ball, world.transform(ball)?.position))
}

impl Actor for Football {
    type State = BallState;

    fn begin_play(&self, state: &mut BallState, ctx: &mut ActorContext<'_>) -> HookResult {
        state.spot = ctx.own_transform().position;
        Ok(())
    }

    fn collided(
        &self,
        state: &mut BallState,
        ctx: &mut StepContext<'_>,
        contact: &Contact,
    ) -> HookResult {
        let car = contact.other.filter(|&it| ctx.part::<Car>(it).is_some());
        let Some(driver) = car.and_then(|car| ctx.owner(car)) else {
            return Ok(());
        };
        let last = state.touched_by[0].and_then(|it| ctx.player(it));
        if last.is_some_and(|it| ctx.party_of(it) != ctx.party_of(driver)) {
            state.touched_by[1] = state.touched_by[0];
        }
        state.touched_by[0] = Some(driver.index);
        if contact.speed > 2.0 {
            let mut body = ctx.body();
            let away = (contact.normal + Vec3::Y * 0.3) * contact.speed * self.liveliness;
            body.apply_impulse(away * body.mass());
            state.kicks = state.kicks.wrapping_add(1);
        }
        Ok(())
    }

    fn authority_step(&self, state: &mut BallState, ctx: &mut ActorContext<'_>) -> HookResult {
        let (me, at, now) = (ctx.id(), ctx.own_transform().position, ctx.now());
        if state.kick_off.expired(now) {
            (state.kick_off, state.touched_by) = Default::default();
            ctx.teleport(me, Transform::at(state.spot));
            ctx.body_of(me).set_velocity(Vec3::ZERO);
            ctx.body_of(me).set_angular_velocity(Vec3::ZERO);
            for player in Vec::from_iter(ctx.players().iter().map(|it| it.index)) {
                ctx.restart(player);
            }
        } else if !state.kick_off.is_set() && ctx.objectives().any(|goal| goal.contains(at)) {
            state.kick_off = TickTimer::from_seconds(now, self.celebration);
        }
        Ok(())
    }
}

impl ActorScript for Football {
    fn present(&mut self, state: &BallState, ctx: &mut PresentContext<'_>) {
        let is_new = std::mem::replace(&mut self.heard, state.kicks).wrapping_add(1) == state.kicks;
        if let Some(at) = ctx.world().transform(ctx.id).filter(|_| is_new) {
            ctx.play_sound(&self.kick, at.position);
        }
    }
}
