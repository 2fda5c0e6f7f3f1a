//! A weapon, health or grenades that lie on the map, and come back after being taken.

use fyrox_muster::prelude::*;
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::{Ammunition, ArenaTraits, Arsenal, GrenadePouch, Health};

/// How far from it a pawn's feet may be to take it, in metres.
const REACH: f32 = 1.1;

/// What a [`Pickup`] gives.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "41c8e6f5-7a20-4b9d-83e6-d5f1092b7c15")]
#[non_exhaustive]
pub enum PickupKind {
    /// A weapon, which is gone when its rounds are.
    #[default]
    Weapon,
    /// Points of health, up to full.
    Health,
    /// Grenades, up to what the pouch holds.
    Grenades,
}

/// Goes to the nearest pawn that walks over it and has a use for it. Stand it on the floor.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c7d25f08-b693-4e41-a0d8-6f3e84a1b916")]
#[visit(optional)]
pub struct Pickup {
    /// What it gives.
    pub kind: PickupKind,

    /// For a weapon, its word in the pawn's Arsenal.
    pub weapon: String,

    /// Rounds, points of health or grenades: 1 to 254.
    #[reflect(min_value = 1.0, max_value = 254.0)]
    pub amount: u8,

    /// Seconds from being taken to being back.
    #[reflect(
        display_name = "Respawn (s)",
        min_value = 0.0,
        max_value = 3600.0,
        step = 5.0
    )]
    pub respawn: f32,
}

impl Default for Pickup {
    fn default() -> Self {
        Self {
            kind: PickupKind::Weapon,
            weapon: "shotgun".into(),
            amount: 12,
            respawn: 20.0,
        }
    }
}

/// How a [`Pickup`] stands.
#[derive(Clone, Debug, Default, Replicate)]
pub struct PickupState {
    /// Whether it is gone for now.
    pub is_taken: bool,
    #[net(local)]
    returns: TickTimer,
    /// The round in which it was taken. Each begins with every pickup in place.
    #[net(local)]
    round: u32,
}

impl Actor for Pickup {
    type State = PickupState;

    fn begin_play(&self, _: &mut PickupState, ctx: &mut ActorContext<'_>) -> HookResult {
        ctx.offer_pickup(self.gives());
        Ok(())
    }

    fn authority_step(&self, state: &mut PickupState, ctx: &mut ActorContext<'_>) -> HookResult {
        let round = u32::from(ctx.game_state().round());
        if state.returns.is_running(ctx.now()) && state.round == round {
            return Ok(());
        }
        // Not a sensor, which would miss a pawn that stands here as it comes back, or is hurt here.
        let here = ctx.own_transform().position;
        let pawns = ctx.players().iter().filter_map(|player| player.pawn);
        let near = pawns
            .filter_map(|pawn| Some((pawn, ctx.transform(pawn)?.position.distance(here))))
            .filter(|&(pawn, distance)| distance < REACH && self.is_of_use(ctx, pawn));
        let taker = near.min_by(|(_, a), (_, b)| a.total_cmp(b));
        state.is_taken = taker.is_some();
        if let Some((pawn, _)) = taker {
            state.returns = TickTimer::from_seconds(ctx.now(), self.respawn);
            state.round = round;
            self.give(ctx, pawn);
            ctx.note_pickup(self.gives(), pawn);
        }
        Ok(())
    }
}

impl Pickup {
    /// Whether `pawn` would gain by it, and may take it.
    pub(crate) fn is_of_use(&self, world: &World, pawn: ActorId) -> bool {
        let lacks = || match self.kind {
            PickupKind::Weapon => {
                let (at, _) = world.part::<Arsenal>(pawn)?.find(&self.weapon)?;
                let Ammunition { rounds, spare } =
                    *world.state::<Arsenal>(pawn)?.ammunition.get(at)?;
                Some(rounds.saturating_add(spare) < self.rounds())
            }
            PickupKind::Health => Some(Health::share(world, pawn)? < 1.0),
            PickupKind::Grenades => {
                let most = world.part::<GrenadePouch>(pawn)?.count;
                Some(world.state::<GrenadePouch>(pawn)?.grenades < most)
            }
        };
        lacks() == Some(true) && ArenaTraits::of(world, pawn).takes_pickups
    }

    /// What a playtest calls it.
    fn gives(&self) -> &str {
        match self.kind {
            PickupKind::Weapon => &self.weapon,
            PickupKind::Health => "health",
            PickupKind::Grenades => "grenades",
        }
    }

    fn rounds(&self) -> u8 {
        self.amount.min(Ammunition::ENDLESS - 1)
    }

    fn give(&self, ctx: &mut Authority, pawn: ActorId) -> Option<()> {
        match self.kind {
            PickupKind::Weapon => {
                let (arsenal, now) = (ctx.part::<Arsenal>(pawn)?, ctx.now());
                let (at, weapon) = arsenal.find(&self.weapon)?;
                let rounds = self.rounds().min(weapon.magazine);
                let ready = TickTimer::from_seconds(now, arsenal.draw_time);
                let state = ctx.state_mut::<Arsenal>(pawn)?;
                let stock = state.ammunition.get_mut(at)?;
                let spare = self.rounds() - rounds;
                let is_new =
                    std::mem::replace(stock, Ammunition { rounds, spare }) == Ammunition::default();
                // One who is firing keeps what they have in hand.
                if is_new && !state.cooldown.is_running(now) {
                    state.draw(Some(at), ready);
                }
            }
            PickupKind::Health => {
                let full = ctx.part::<Health>(pawn)?.full;
                let state = ctx.state_mut::<Health>(pawn)?;
                state.points = full.min(state.points + f32::from(self.amount));
            }
            PickupKind::Grenades => {
                let most = ctx.part::<GrenadePouch>(pawn)?.count;
                let state = ctx.state_mut::<GrenadePouch>(pawn)?;
                state.grenades = most.min(state.grenades.saturating_add(self.amount));
            }
        }
        Some(())
    }
}

impl ScriptTrait for Pickup {}

impl ActorScript for Pickup {}
