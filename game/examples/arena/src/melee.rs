//! A blow at arm's length.

use fyrox_muster::prelude::*;

use crate::{Arsenal, ArsenalState, Health, Loadout, SoldierInput, input, soldier};

/// The rays that a blow is made of, in radians from the crosshair: sideways, and up.
const FAN: ([f32; 5], [f32; 2]) = ([0.0, 0.16, -0.16, 0.32, -0.32], [0.0, -0.3]);

/// Lets a pawn strike, if its loadout has the word `melee`. Put it before the Arsenal, which does
/// not fire during a blow. With no weapon in hand, the trigger strikes too.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5a04c37-81d9-4b26-9f73-4c6d2e8b0a12")]
#[visit(optional)]
pub struct Melee {
    /// Points of health that a blow takes.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 5.0)]
    pub damage: f32,

    /// Multiplies the damage of a blow from behind.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.25)]
    pub back_multiplier: f32,

    /// How far from the eye it lands, in metres.
    #[reflect(
        display_name = "Reach (m)",
        min_value = 0.5,
        max_value = 10.0,
        step = 0.1
    )]
    pub reach: f32,

    /// Seconds from a blow to the next blow or shot.
    #[reflect(
        display_name = "Interval (s)",
        min_value = 0.1,
        max_value = 10.0,
        step = 0.05
    )]
    pub interval: f32,
}

impl Default for Melee {
    fn default() -> Self {
        Self {
            damage: 60.0,
            back_multiplier: 2.0,
            reach: 2.0,
            interval: 0.6,
        }
    }
}

/// How a pawn's [`Melee`] stands.
#[derive(Clone, Debug, Default, Replicate)]
pub struct MeleeState {
    /// Counts blows, wrapping round. It is a whole byte for the reason that the weapon in hand is.
    pub swings: u8,
    /// Whether the loadout has it.
    #[net(owner)]
    pub is_allowed: bool,
    #[net(owner)]
    pub(crate) recovery: TickTimer,
    /// Passes a blow from `step` to `authority_step`.
    #[net(local)]
    has_swung: bool,
}

impl MeleeState {
    pub(crate) fn issue(&mut self, words: &[String]) {
        self.is_allowed = words.iter().any(|word| word == Melee::WORD);
    }
}

impl Actor for Melee {
    type State = MeleeState;

    fn step(&self, state: &mut MeleeState, ctx: &mut StepContext<'_>) -> HookResult {
        if let Some(words) = Loadout::change(ctx) {
            state.issue(&words);
        }
        let input: SoldierInput = ctx.input();
        let held = || ctx.state::<Arsenal>(ctx.id()).and_then(ArsenalState::held);
        let is_asked = input.melee || (input.fire && held().is_none());
        state.has_swung = is_asked && state.is_allowed && !state.recovery.is_running(ctx.now());
        if state.has_swung {
            state.swings = state.swings.wrapping_add(1);
            state.recovery = TickTimer::from_seconds(ctx.now(), self.interval);
        }
        Ok(())
    }

    fn authority_step(&self, state: &mut MeleeState, ctx: &mut ActorContext<'_>) -> HookResult {
        if state.has_swung
            && let Some(damage) = self.strike(ctx)
        {
            ctx.damage(damage);
        }
        Ok(())
    }
}

impl Melee {
    /// Its word in loadouts, the kill feed and the match log.
    pub const WORD: &str = "melee";

    /// What this tick's blow does to the nearest in front of it on the striker's screen, opponents first.
    fn strike(&self, ctx: &ActorContext<'_>) -> Option<Damage> {
        let (striker, eye) = (ctx.owner(ctx.id())?, soldier::aim(ctx, ctx.id())?);
        let (yaw, pitch) = input::angles(eye.direction);
        let ways = FAN
            .0
            .map(|aside| FAN.1.map(|up| input::direction(yaw + aside, pitch + up)));
        let hits = ways.into_iter().flatten().filter_map(|way| {
            let ray = Ray::new(eye.position, way, self.reach).ignoring(ctx.id());
            let hit = ctx.cast_ray_as_seen_by(striker.index, ray)?;
            let target = hit
                .actor
                .filter(|&actor| ctx.part::<Health>(actor).is_some())?;
            let is_friend = ctx
                .possessor(target)
                .is_some_and(|other| !ctx.rules().are_opposed(striker.team, other.team));
            Some((target, hit.distance + f32::from(is_friend) * self.reach))
        });
        let (target, _) = hits.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        let is_from_behind = ctx
            .transform(target)?
            .forward()
            .dot(ctx.own_transform().forward())
            > 0.5;
        let multiplier = if is_from_behind {
            self.back_multiplier
        } else {
            1.0
        };
        let damage = Damage::new(target, self.damage * multiplier, Self::WORD);
        Some(damage.by(striker.combatant()).coming_from(eye.position))
    }
}

impl ScriptTrait for Melee {}

impl ActorScript for Melee {}
