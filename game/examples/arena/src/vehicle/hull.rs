//! What a vehicle can take before it blows up, and what it does to those whom it runs into.

use fyrox_muster::prelude::*;

use super::Seats;
use crate::{Grenade, Health, Soldier, health};

/// Slower than this, in metres a second, it only pushes people aside.
const HARMLESS_SPEED: f32 = 4.0;
/// How near its body it hits someone, in metres from their knees. A character is pushed clear of it.
const CONTACT: f32 = 0.6;
const KNEE_HEIGHT: f32 = 0.6;
/// No vehicle reaches farther from its origin, in metres.
const MAX_RADIUS: f32 = 6.0;
/// Seconds before it can hit the same one again.
const REST: f32 = 0.7;
/// The upward speed that it gives them, in metres a second.
const TOSS: f32 = 5.0;

/// More damage than anyone can take, whatever their traits.
const FATAL: f32 = 100_000.0;

/// Lets a vehicle be shot to pieces, with all who are in it, and run people over.
#[actor_script("82e6b1d4-9c57-4a30-a5f8-3b0d67e9c122")]
#[derive(PartialEq)]
pub struct Hull {
    /// The points of damage that wreck it.
    #[reflect(min_value = 1.0, max_value = 4000.0, step = 25.0)]
    pub strength: f32,

    /// Points of health that it takes for each metre a second at which it runs into someone.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub ramming: f32,

    /// A prefab with the Grenade script, which takes its place when it is wrecked. Empty: nothing does.
    pub wreck: PrefabAsset,
}

impl Default for Hull {
    fn default() -> Self {
        Self {
            strength: 350.0,
            ramming: 12.0,
            wreck: PrefabAsset::default(),
        }
    }
}

/// How a [`Hull`] stands.
#[derive(Clone, Debug, Default, Replicate)]
pub struct HullState {
    /// The points of damage that it has taken.
    #[net(max = 4000, step = 1.0 / 16.0)]
    pub damage: f32,
    /// Who answers for it: its driver, or the last one while it rolls on.
    #[net(local)]
    driver: Option<Combatant>,
    /// Whom it has just hit, and until when they are spared.
    #[net(local)]
    spared: Vec<(ActorId, TickTimer)>,
}

impl Hull {
    /// The cause, in the kill feed and the match log, of being run over or caught in its blast.
    pub const WORD: &str = "buggy";

    /// How fast `vehicle` is running into `victim`, if the two touch.
    fn impact(world: &World, vehicle: ActorId, velocity: Vec3, victim: ActorId) -> Option<f32> {
        world
            .part::<Health>(victim)
            .filter(|_| world.attachment(victim).is_none())?;
        let (at, feet) = (
            world.transform(vehicle)?.position,
            world.transform(victim)?.position,
        );
        let touches = world
            .actors_within(feet + Vec3::Y * KNEE_HEIGHT, CONTACT)
            .contains(&vehicle);
        let is_on_top = feet.y > at.y;
        let closing = velocity.dot((feet - at).with_y(0.0).normalize_or_zero());
        (touches && !is_on_top && closing > HARMLESS_SPEED).then_some(closing)
    }
}

impl Actor for Hull {
    type State = HullState;

    fn authority_step(&self, state: &mut HullState, ctx: &mut ActorContext<'_>) -> HookResult {
        let (id, at, now) = (ctx.id(), ctx.own_transform().position, ctx.now());
        let velocity = ctx.velocity(id).unwrap_or_default().with_y(0.0);
        if velocity.length() < HARMLESS_SPEED {
            state.driver = None;
            return Ok(());
        }
        state.driver = ctx
            .possessor(id)
            .map(PlayerState::combatant)
            .or(state.driver);
        state.spared.retain(|(_, rest)| rest.is_running(now));
        for victim in ctx.actors_within(at, MAX_RADIUS) {
            let is_spared = state.spared.iter().any(|&(it, _)| it == victim);
            let Some(speed) = Self::impact(ctx, id, velocity, victim).filter(|_| !is_spared) else {
                continue;
            };
            state
                .spared
                .push((victim, TickTimer::from_seconds(now, REST)));
            let damage = Damage::new(victim, self.ramming * speed, Self::WORD);
            ctx.damage(damage.by(state.driver).coming_from(at));
            if let Some(body) = ctx.state_mut::<Soldier>(victim) {
                body.motor.velocity = velocity + Vec3::Y * TOSS;
            }
        }
        Ok(())
    }

    fn damaged(
        &self,
        state: &mut HullState,
        ctx: &mut ActorContext<'_>,
        damage: &Damage,
    ) -> HookResult {
        let id = ctx.id();
        let riders = Seats::riders(ctx, id);
        // The rules guard it for its driver, but do not know that it may have only a gunner.
        let is_betrayal = riders
            .iter()
            .filter_map(|&it| ctx.possessor(it))
            .any(|rider| {
                ctx.rules().elimination_kind(rider.combatant(), damage.by)
                    == EliminationKind::Betrayal
            });
        if damage.amount <= 0.0 || is_betrayal && !ctx.rules().friendly_fire {
            return Ok(());
        }
        state.damage += damage.amount;
        let is_wrecked = state.damage >= self.strength;
        if !riders.is_empty() {
            health::tell_both_sides(ctx, damage, is_wrecked)?;
        }
        if !is_wrecked {
            return Ok(());
        }
        ctx.destroy(id);
        for rider in riders {
            let mut fatal = damage.clone();
            (fatal.target, fatal.amount) = (rider, FATAL);
            ctx.damage(fatal);
        }
        if self.wreck != PrefabAsset::default() {
            let at = Transform::at(ctx.own_transform().position);
            let wreck = ctx.spawn(self.wreck.prefab(), at)?;
            if let Some(blast) = ctx.state_mut::<Grenade>(wreck) {
                (blast.thrower, blast.cause) = (damage.by, Some(Self::WORD.into()));
            }
        }
        Ok(())
    }
}

impl ActorScript for Hull {}
