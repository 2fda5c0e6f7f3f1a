//! The pawn: a ball that rolls where it is pushed.

use fyrox_muster::prelude::*;

use crate::{Push, Temper};

/// A Sumo player. Put it on a dynamic rigid body.
#[actor_script("5c31f8a6-d902-47eb-a6c4-83b7e05d1f11")]
pub struct Ball {
    /// How hard its player pushes it, in newtons.
    #[reflect(
        display_name = "Force (N)",
        min_value = 0.0,
        max_value = 10000.0,
        step = 1.0
    )]
    pub force: f32,
    /// What it adds to the bounce of a ball that it touches, in newton seconds.
    #[reflect(
        display_name = "Shove (N s)",
        min_value = 0.0,
        max_value = 10000.0,
        step = 0.5
    )]
    pub shove: f32,
}

impl Default for Ball {
    fn default() -> Self {
        Self {
            force: 16.0,
            shove: 7.0,
        }
    }
}

impl Actor for Ball {
    type State = ();

    fn authority_step(&self, _: &mut (), ctx: &mut ActorContext<'_>) -> HookResult {
        let push = ctx.input::<Push>().direction.clamp_length_max(1.0) * self.force * ctx.dt();
        let ball = ctx.id();
        ctx.apply_impulse(ball, Vec3::new(push.x, 0.0, push.y));
        Ok(())
    }

    fn touched(&self, _: &mut (), ctx: &mut ActorContext<'_>, touch: &Touch) -> HookResult {
        if let Some((me, other)) = ctx.owner(ctx.id()).zip(touch.other.filter(|_| touch.began))
            && let Some(there) = ctx.transform(other)
        {
            let temper = ctx
                .player_figures::<Temper>(me.index)
                .map_or(0, |temper| temper.0);
            let away = (there.position - ctx.own_transform().position)
                .with_y(0.0)
                .normalize_or_zero();
            // No harm is done, but if the other falls soon it is this player's kill.
            let blame = Damage::new(other, 0.0, "shove").by(me.combatant());
            ctx.damage(blame);
            ctx.apply_impulse(other, away * self.shove * (1.0 + 0.25 * f32::from(temper)));
        }
        Ok(())
    }
}

impl ActorScript for Ball {}
