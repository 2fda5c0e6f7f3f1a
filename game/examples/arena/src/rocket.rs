//! A rocket's flight, until it strikes something.

use fyrox_muster::prelude::*;

use crate::{Grenade, Weapon, input, soldier};

/// How far ahead of the eye a rocket appears, in metres.
const MUZZLE: f32 = 0.8;
/// How far from a surface it appears or bursts, in metres, so that the blast is not inside it.
const CLEARANCE: f32 = 0.15;

/// Flies straight, and sets off the Grenade script after it on the same prefab. It needs no body.
///
/// It meets others where its shooter sees them, as a bullet does.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "96f3b8a0-2e71-4dc5-8a49-1b5c7f0e3d14")]
#[visit(optional)]
pub struct Rocket {}

/// How a [`Rocket`] stands. Only the server knows.
#[derive(Clone, Debug, Default, Replicate)]
pub struct RocketState {
    #[net(local)]
    velocity: Vec3,
}

impl Actor for Rocket {
    type State = RocketState;

    fn step(&self, state: &mut RocketState, ctx: &mut StepContext<'_>) -> HookResult {
        ctx.set_position(ctx.own_transform().position + state.velocity * ctx.dt());
        Ok(())
    }

    fn authority_step(&self, state: &mut RocketState, ctx: &mut ActorContext<'_>) -> HookResult {
        let (id, at) = (ctx.id(), ctx.own_transform());
        let Some(warhead) = ctx
            .state::<Grenade>(id)
            .filter(|warhead| !warhead.has_burst)
        else {
            state.velocity = Vec3::ZERO;
            return Ok(());
        };
        let moved = state.velocity * ctx.dt();
        let ray = Ray::new(at.position - moved, moved, moved.length());
        let ray = warhead.thrown_by.map_or(ray, |pawn| ray.ignoring(pawn));
        let hit = match warhead.thrower {
            Some(shooter) => ctx.cast_ray_as_seen_by(shooter.player(), ray),
            None => ctx.cast_ray(ray),
        };
        if let Some(hit) = hit {
            state.velocity = Vec3::ZERO;
            let position = hit.point + hit.normal * CLEARANCE;
            ctx.teleport(id, Transform { position, ..at });
            if let Some(warhead) = ctx.state_mut::<Grenade>(id) {
                warhead.set_off(hit.actor);
            }
        }
        Ok(())
    }
}

impl Rocket {
    /// Where a rocket that `pawn` fires from `eye` appears, facing the way that it flies.
    pub(crate) fn muzzle(world: &World, pawn: ActorId, eye: Eye) -> Transform {
        let ahead = Ray::new(eye.position, eye.direction, MUZZLE + CLEARANCE).ignoring(pawn);
        let room = world
            .cast_ray(ahead)
            .map_or(MUZZLE, |hit| hit.distance - CLEARANCE);
        Transform {
            rotation: input::rotation(eye.direction),
            ..Transform::at(eye.position + eye.direction * room.max(0.0))
        }
    }

    pub(crate) fn launch(ctx: &mut Authority, weapon: &Weapon, pawn: ActorId) -> HookResult {
        let Some(at) = soldier::aim(ctx, pawn).map(|eye| Self::muzzle(ctx, pawn, eye)) else {
            return Ok(());
        };
        let shooter = ctx.owner(pawn).map(PlayerState::combatant);
        let rocket = ctx.spawn(weapon.rocket.prefab(), at)?;
        let Some(warhead) = ctx.state_mut::<Grenade>(rocket) else {
            ctx.destroy(rocket);
            return Err(format!("the Rocket of `{}` has no Grenade script, so it cannot burst. Add one to that prefab.", weapon.word).into());
        };
        (warhead.thrower, warhead.thrown_by) = (shooter, Some(pawn));
        warhead.cause = Some(weapon.word.clone());
        let velocity = at.rotation * Vec3::Z * weapon.rocket_speed;
        match ctx.state_mut::<Self>(rocket) {
            Some(state) => state.velocity = velocity,
            // A dynamic body makes the weapon a grenade launcher.
            None => ctx.set_velocity(rocket, velocity),
        }
        Ok(())
    }
}

impl ScriptTrait for Rocket {}

impl ActorScript for Rocket {}
