//! Carrying grenades, and throwing them.

use fyrox_muster::prelude::*;

use crate::{Grenade, Loadout, Seats, Soldier, SoldierInput, looks::StandIn};

/// How far ahead of the eye a grenade appears, in metres: clear of its thrower's body.
const REACH: f32 = 0.6;
/// How far from a wall it appears, in metres, when there is no room for that.
const CLEARANCE: f32 = 0.12;

/// Lets a pawn throw grenades. It is filled if the loadout has the word `grenade`.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "72c0e8b4-9f51-4d67-b3a2-58e1d4a7c604")]
#[visit(optional)]
pub struct GrenadePouch {
    /// The prefab to throw: a dynamic body with the Grenade script.
    pub grenade: PrefabAsset,

    /// Grenades that it holds: 0 to 255.
    #[reflect(min_value = 0.0, max_value = 255.0)]
    pub count: u8,

    /// Seconds from one throw to the next.
    #[reflect(
        display_name = "Interval (s)",
        min_value = 0.1,
        max_value = 60.0,
        step = 0.1
    )]
    pub interval: f32,

    /// How fast it leaves the hand, in metres a second, on top of the thrower's own speed.
    #[reflect(
        display_name = "Speed (m/s)",
        min_value = 0.0,
        max_value = 100.0,
        step = 0.5
    )]
    pub speed: f32,

    /// Upward speed that is added to each throw, in metres a second, so that it arcs over the crosshair.
    #[reflect(
        display_name = "Lift (m/s)",
        min_value = 0.0,
        max_value = 100.0,
        step = 0.5
    )]
    pub lift: f32,

    /// How many it held in the last frame.
    #[reflect(hidden)]
    #[visit(skip)]
    pub shown: Option<u8>,
}

impl Default for GrenadePouch {
    fn default() -> Self {
        Self {
            grenade: PrefabAsset::default(),
            count: 2,
            interval: 1.0,
            speed: 14.0,
            lift: 2.5,
            shown: None,
        }
    }
}

/// How a [`GrenadePouch`] stands. Only its owner is told.
#[derive(Clone, Debug, Default, Replicate)]
pub struct PouchState {
    /// Grenades left.
    #[net(owner)]
    pub grenades: u8,
    /// Whether the loadout has grenades.
    #[net(owner)]
    pub is_issued: bool,
    /// How many were missing when traits last took the grenades away.
    #[net(owner)]
    used: u8,
    #[net(owner)]
    cooldown: TickTimer,
    /// Passes a throw from `step` to `authority_step`.
    #[net(local)]
    has_thrown: bool,
}

impl PouchState {
    pub(crate) fn issue(&mut self, count: u8, words: &[String]) {
        self.is_issued = words.iter().any(|word| word == GrenadePouch::WORD);
        (self.grenades, self.used) = (if self.is_issued { count } else { 0 }, 0);
    }

    /// As `issue`, but what has been thrown stays gone, since a player can make traits come and go.
    fn reissue(&mut self, count: u8, words: &[String]) {
        let used = match self.is_issued {
            true => count.saturating_sub(self.grenades),
            false => self.used,
        };
        self.issue(count.saturating_sub(used), words);
        self.used = used;
    }
}

impl Actor for GrenadePouch {
    type State = PouchState;

    fn step(&self, state: &mut PouchState, ctx: &mut StepContext<'_>) -> HookResult {
        if let Some(words) = Loadout::change(ctx) {
            state.reissue(self.count, &words);
        }
        let is_ready = state.grenades > 0 && !state.cooldown.is_running(ctx.now());
        state.has_thrown = is_ready && ctx.input::<SoldierInput>().throw;
        if state.has_thrown {
            state.grenades -= 1;
            state.cooldown = TickTimer::from_seconds(ctx.now(), self.interval);
        }
        Ok(())
    }

    fn authority_step(&self, state: &mut PouchState, ctx: &mut ActorContext<'_>) -> HookResult {
        let pawn = ctx.id();
        let launch = state.has_thrown.then(|| self.launch(ctx, pawn));
        let Some((position, velocity)) = launch.flatten() else {
            return Ok(());
        };
        let thrower = ctx.owner(pawn).map(PlayerState::combatant);
        // It has no owner, or it would vanish when its thrower leaves.
        let grenade = ctx.spawn(self.grenade.prefab(), Transform::at(position))?;
        ctx.set_velocity(grenade, velocity);
        if let Some(state) = ctx.state_mut::<Grenade>(grenade) {
            (state.thrower, state.thrown_by) = (thrower, Some(pawn));
        }
        Ok(())
    }
}

impl GrenadePouch {
    /// The word for grenades in loadouts, the kill feed and the match log.
    pub const WORD: &str = "grenade";

    /// The position and the velocity of a grenade that `pawn` throws now.
    pub(crate) fn launch(&self, world: &World, pawn: ActorId) -> Option<(Vec3, Vec3)> {
        let (eye, ahead) = (world.eye(pawn)?, world.transform(pawn)?.forward());
        let wall = world.cast_ray(
            Ray::new(eye.position, ahead, REACH + CLEARANCE)
                .ignoring(pawn)
                .on(CollisionLayer::Players),
        );
        let reach = wall.map_or(REACH, |wall| wall.distance - CLEARANCE);
        let carried = world
            .state::<Soldier>(pawn)
            .map_or(Vec3::ZERO, |body| body.motor.velocity);
        let vehicle = Seats::vehicle_of(world, pawn);
        let carried = vehicle.and_then(|it| world.velocity(it)).unwrap_or(carried);
        Some((
            eye.position + ahead * reach,
            carried + eye.direction * self.speed + Vec3::Y * self.lift,
        ))
    }

    /// The tick of the last throw.
    pub(crate) fn last_throw(&self, state: &PouchState, now: Now) -> Option<Tick> {
        let ready = state.cooldown.ends_at()?;
        Some(Tick(ready.0.saturating_sub(now.rate.ticks(self.interval))))
    }
}

impl ScriptTrait for GrenadePouch {}

impl ActorScript for GrenadePouch {
    fn present(&mut self, state: &PouchState, ctx: &mut PresentContext<'_>) {
        match self.shown.replace(state.grenades) {
            Some(before) if state.grenades < before => StandIn::throw(ctx, &self.grenade),
            // The server has taken a predicted throw back.
            Some(before) if state.grenades > before => {
                StandIn::take(&mut ctx.scene.graph, ctx.id, false);
            }
            _ => {}
        }
    }
}
