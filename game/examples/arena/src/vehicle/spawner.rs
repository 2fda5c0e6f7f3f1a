//! Where a vehicle stands at first, and comes back to once it is lost.

use fyrox_muster::prelude::*;

use super::Seats;
use crate::Health;

/// The room that a new vehicle needs, in metres.
const CLEARANCE: f32 = 2.2;
/// A vehicle is not abandoned while someone is within this many metres of it.
const COMPANY: f32 = 5.0;

/// Keeps one vehicle in play, and puts out a new one for each round. Stand it on the floor.
#[actor_script("f7a3094b-58e1-4dc6-92b0-6c84e1d7a323")]
#[derive(PartialEq)]
pub struct VehicleSpawner {
    /// The prefab to put here.
    pub vehicle: PrefabAsset,

    /// Seconds from a vehicle's being wrecked or lost to the next.
    #[reflect(
        display_name = "Respawn (s)",
        min_value = 0.0,
        max_value = 3600.0,
        step = 5.0
    )]
    pub respawn: f32,

    /// Seconds for which one may stand elsewhere with nobody near, before it is brought back.
    #[reflect(
        display_name = "Abandoned (s)",
        min_value = 1.0,
        max_value = 3600.0,
        step = 5.0
    )]
    pub abandoned: f32,
}

impl Default for VehicleSpawner {
    fn default() -> Self {
        Self {
            vehicle: PrefabAsset::default(),
            respawn: 20.0,
            abandoned: 30.0,
        }
    }
}

/// How a [`VehicleSpawner`] stands. Only the server knows.
#[derive(Clone, Debug, Default, Replicate)]
pub struct VehicleSpawnerState {
    #[net(local)]
    vehicle: Option<ActorId>,
    /// Runs until the next vehicle is due, or until the present one counts as abandoned.
    #[net(local)]
    timer: TickTimer,
    /// The round that it was last played in, and whether that was the warm-up.
    #[net(local)]
    round: (u32, bool),
}

impl Actor for VehicleSpawner {
    type State = VehicleSpawnerState;

    fn authority_step(
        &self,
        state: &mut VehicleSpawnerState,
        ctx: &mut ActorContext<'_>,
    ) -> HookResult {
        let (home, now, game) = (ctx.own_transform(), ctx.now(), ctx.game_state());
        let round = (game.round().into(), game.phase() == Phase::Waiting);
        let is_new_round = std::mem::replace(&mut state.round, round) != round;
        let is_anyone_near = |ctx: &World, place, radius| {
            let mut near = ctx.actors_within(place, radius).into_iter();
            near.any(|it| ctx.part::<Health>(it).is_some())
        };
        match state.vehicle.map(|id| (id, ctx.transform(id))) {
            Some((id, Some(at))) if is_new_round || state.timer.expired(now) => {
                let is_hurt = ctx
                    .state::<super::Hull>(id)
                    .is_some_and(|it| it.damage > 0.0);
                if is_hurt || at.position.distance(home.position) > CLEARANCE / 2.0 {
                    ctx.destroy(id);
                    state.vehicle = None;
                }
                state.timer = TickTimer::NONE;
            }
            Some((_, Some(at))) => {
                if !state.timer.is_set() || is_anyone_near(ctx, at.position, COMPANY) {
                    state.timer = TickTimer::from_seconds(now, self.abandoned);
                }
            }
            Some((_, None)) => {
                state.vehicle = None;
                state.timer = TickTimer::from_seconds(now, self.respawn);
            }
            None if state.timer.is_running(now) && !is_new_round => {}
            None => {
                state.timer = TickTimer::NONE;
                let mut near = ctx.actors_within(home.position, CLEARANCE).into_iter();
                if !near
                    .any(|it| ctx.part::<Health>(it).is_some() || ctx.part::<Seats>(it).is_some())
                {
                    // It settles on its springs from there.
                    let position = home.position + Vec3::Y * 0.7;
                    let at = Transform::at(position).facing(home.yaw());
                    // One that cannot be made is not tried again on every tick.
                    state.timer = TickTimer::from_seconds(now, self.abandoned);
                    state.vehicle = Some(ctx.spawn(self.vehicle.prefab(), at)?);
                }
            }
        }
        Ok(())
    }
}

impl ActorScript for VehicleSpawner {}
