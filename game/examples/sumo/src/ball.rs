//! The pawn: a ball that rolls where it is pushed.

use fyrox_muster::prelude::*;

use crate::{Push, Temper};

/// A Sumo player. Put it on a dynamic rigid body, with a Predicted Body.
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

    fn step(&self, _: &mut (), ctx: &mut StepContext<'_>) -> HookResult {
        let push = ctx.input::<Push>().direction.clamp_length_max(1.0) * self.force;
        ctx.body().apply_force(Vec3::new(push.x, 0.0, push.y));
        Ok(())
    }

    fn collided(&self, _: &mut (), ctx: &mut StepContext<'_>, contact: &Contact) -> HookResult {
        if let Some(other) = contact.other.filter(|_| contact.speed > 0.0) {
            let me = ctx.owner(ctx.id());
            let temper = me.and_then(|me| ctx.player_figures::<Temper>(me.index));
            let shove = self.shove * (1.0 + 0.25 * temper.map_or(0.0, |it| f32::from(it.0)));
            let away = -contact.normal.with_y(0.0).normalize_or_zero();
            ctx.body_of(other).apply_impulse(away * shove);
        }
        Ok(())
    }

    fn touched(&self, _: &mut (), ctx: &mut ActorContext<'_>, touch: &Touch) -> HookResult {
        if let Some((me, other)) = ctx.owner(ctx.id()).zip(touch.other.filter(|_| touch.began)) {
            // No harm is done, but if the other falls soon it is this player's kill.
            let blame = Damage::new(other, 0.0, "shove").by(me.combatant());
            ctx.damage(blame);
        }
        Ok(())
    }
}

impl ActorScript for Ball {}
