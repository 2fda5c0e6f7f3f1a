//! Health that comes back after a pause, and telling both sides of a hit.

use fyrox_muster::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{ArenaTraits, input};

/// Lets a pawn be hurt and killed.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4e9b62f7-0c3d-4a15-8d70-b1f6a8c3e902")]
#[visit(optional)]
pub struct Health {
    /// The points that it starts with.
    #[reflect(min_value = 1.0, max_value = 1000.0, step = 5.0)]
    pub full: f32,

    /// Seconds without being hurt before it begins to heal.
    #[reflect(
        display_name = "Healing Delay (s)",
        min_value = 0.0,
        max_value = 600.0,
        step = 0.5
    )]
    pub healing_delay: f32,

    /// Points that come back each second. 0: none.
    #[reflect(
        display_name = "Healing Rate (/s)",
        min_value = 0.0,
        max_value = 1000.0,
        step = 5.0
    )]
    pub healing_rate: f32,
}

impl Default for Health {
    fn default() -> Self {
        Self {
            full: 100.0,
            healing_delay: 4.0,
            healing_rate: 30.0,
        }
    }
}

/// How a pawn's [`Health`] stands. Only its owner is told.
#[derive(Clone, Debug, Default, Replicate)]
pub struct HealthState {
    /// What is left.
    #[net(max = 1000, step = 1.0 / 256.0, owner)]
    pub points: f32,
    /// The heading towards the last thing that hurt it, for a bot to turn to.
    #[net(angle, owner)]
    pub(crate) struck_from: f32,
    #[net(owner)]
    healing_delay: TickTimer,
}

/// Tells a player that they have hurt someone else.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitLanded {
    /// Who is told, since several players can share a machine.
    pub attacker: PlayerIndex,
    /// Whether it killed.
    pub is_fatal: bool,
}

impl Message for HitLanded {
    const NAME: &str = "hit landed";
}

/// Tells a player that they have been hurt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wounded {
    /// Who is told, since several players can share a machine.
    pub victim: PlayerIndex,
    /// The place in the world that it came from.
    pub from: [f32; 3],
}

impl Message for Wounded {
    const NAME: &str = "wounded";
}

impl Actor for Health {
    type State = HealthState;

    fn begin_play(&self, state: &mut HealthState, _: &mut ActorContext<'_>) -> HookResult {
        state.points = self.full;
        Ok(())
    }

    // The owner predicts this too. Otherwise every tick of healing would cost them a replay.
    fn step(&self, state: &mut HealthState, ctx: &mut StepContext<'_>) -> HookResult {
        if state.healing_delay.expired(ctx.now()) && state.points != self.full {
            let rate = self.healing_rate * ArenaTraits::of(ctx, ctx.id()).healing;
            state.points = self.full.min(state.points + rate * ctx.dt());
        }
        Ok(())
    }

    fn damaged(
        &self,
        state: &mut HealthState,
        ctx: &mut ActorContext<'_>,
        damage: &Damage,
    ) -> HookResult {
        if damage.amount <= 0.0 {
            return Ok(());
        }
        state.points -= damage.amount;
        state.healing_delay = TickTimer::from_seconds(ctx.now(), self.healing_delay);
        if let Some(from) = damage.from {
            (state.struck_from, _) = input::angles(from - ctx.own_transform().position);
        }
        let is_fatal = state.points <= 0.0;
        if is_fatal {
            ctx.kill(damage.target, damage.into());
        }
        tell_both_sides(ctx, damage, is_fatal)
    }
}

impl Health {
    /// The share of its full health that `pawn` has left.
    pub(crate) fn share(world: &World, pawn: ActorId) -> Option<f32> {
        Some(world.state::<Self>(pawn)?.points / world.part::<Self>(pawn)?.full)
    }
}

pub(crate) fn tell_both_sides(ctx: &mut Authority, damage: &Damage, is_fatal: bool) -> HookResult {
    let victim = ctx.possessor(damage.target).map(|player| player.index);
    if let Some((victim, from)) = victim.zip(damage.from) {
        ctx.send(
            Recipients::Player(victim),
            &Wounded {
                victim,
                from: from.into(),
            },
        )?;
    }
    // A grenade can outlast its thrower, whose number may be someone else's by then.
    let is_here = |by: &Combatant| {
        ctx.player(by.player())
            .is_some_and(|now| now.combatant().is(*by))
    };
    let attacker = damage.by.filter(is_here).map(Combatant::player);
    if let Some(attacker) = attacker.filter(|_| attacker != victim) {
        ctx.send(
            Recipients::Player(attacker),
            &HitLanded { attacker, is_fatal },
        )?;
    }
    Ok(())
}

impl ScriptTrait for Health {}

impl ActorScript for Health {}
