//! A soldier's body: it runs, sprints, crouches, jumps and looks.

use fyrox_muster::prelude::*;

use crate::{
    Seats,
    input::{self, STEEPEST_PITCH, SoldierInput},
};

/// A first-person body. Its colliders are what shots hit; put it before the weapons, which aim by it.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a1d7c3e0-5b42-4f8a-9c16-7e03b5d2f401")]
#[visit(optional)]
pub struct Soldier {
    /// Its size, and how it runs and jumps.
    pub motor: CharacterMotor,

    /// How far above the feet it looks and shoots from, in metres.
    #[reflect(
        display_name = "Eye Height (m)",
        min_value = 0.1,
        max_value = 20.0,
        step = 0.05
    )]
    pub eye_height: f32,

    /// Multiplies its speed while it sprints, which it does only ahead, upright and not firing.
    #[reflect(min_value = 1.0, max_value = 3.0, step = 0.05)]
    pub sprint: f32,
}

impl Default for Soldier {
    fn default() -> Self {
        Self {
            motor: CharacterMotor::default(),
            eye_height: 1.6,
            sprint: 1.35,
        }
    }
}

/// How a [`Soldier`] moves and looks. Its heading is the actor's rotation.
#[derive(Clone, Debug, Default, Replicate)]
pub struct SoldierState {
    /// Its velocity and footing.
    pub motor: MotorState,
    /// Radians above the horizon.
    #[net(angle)]
    pub pitch: f32,
    /// Its heading less its player's yaw, fixed on its first step. The player learns of a spawn a
    /// round trip late and so cannot turn to face the way of the start; this does it for them.
    #[net(angle, owner)]
    pub yaw_offset: Option<f32>,
}

impl Actor for Soldier {
    type State = SoldierState;

    fn step(&self, state: &mut SoldierState, ctx: &mut StepContext<'_>) -> HookResult {
        let input: SoldierInput = ctx.input();
        let offset = state
            .yaw_offset
            .get_or_insert_with(|| ctx.own_transform().yaw() - input.yaw);
        let yaw = input.yaw + *offset;
        ctx.set_rotation(Quat::from_rotation_y(yaw));
        let is_driving = Seats::is_at_wheel(ctx, ctx.id());
        state.pitch = match is_driving {
            true => 0.0,
            false => input.pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH),
        };

        let (right, ahead) = input::right_and_ahead(yaw);
        let mut intent = MoveIntent::toward(right * input.movement.x + ahead * input.movement.y)
            .jumping(input.jump)
            .crouching(input.crouch || is_driving)
            .rising(input.movement.y * state.pitch.sin());
        let is_upright = state.motor.grounded && !state.motor.crouching && !state.motor.swimming;
        if input.sprint && is_upright && input.movement.y > 0.5 && !input.fire {
            intent.speed_multiplier = self.sprint;
        }
        let carried = ctx.move_character(&self.motor, &mut state.motor, intent);
        if carried == Some(Carried::Teleported) {
            state.yaw_offset = Some(ctx.own_transform().yaw() - input.yaw);
        }
        Ok(())
    }

    fn motor(&self) -> Option<&CharacterMotor> {
        Some(&self.motor)
    }

    fn is_predicted_in_crowds(&self) -> bool {
        true
    }

    fn eye(&self, state: &SoldierState, transform: &Transform) -> Option<Eye> {
        let stoop = match state.motor.crouching {
            true => self.motor.capsule().height - self.motor.crouching_capsule().height,
            false => 0.0,
        };
        Some(Eye {
            position: transform.position + Vec3::Y * (self.eye_height - stoop),
            direction: input::direction(transform.yaw(), state.pitch),
        })
    }
}

impl ScriptTrait for Soldier {}

impl ActorScript for Soldier {}

/// A player's soldier, which is not their pawn while they drive.
pub(crate) fn of(world: &World, player: PlayerIndex) -> Option<ActorId> {
    let pawn = world.pawn_of(player)?;
    match world.part::<Soldier>(pawn) {
        Some(_) => Some(pawn),
        None => world.parked_pawn_of(player).or(Some(pawn)),
    }
}

/// Where `pawn` aims from on its player's screen, which in a vehicle is not where it is by now.
pub(crate) fn aim(ctx: &Authority, pawn: ActorId) -> Option<Eye> {
    ctx.eye_as_seen_by(ctx.owner(pawn)?.index, pawn)
}

/// The middle of a soldier's chest, which bots aim at and blasts are measured to.
pub(crate) fn chest(world: &World, pawn: ActorId) -> Option<Vec3> {
    Some(
        world
            .transform(pawn)?
            .position
            .lerp(world.eye(pawn)?.position, 0.7),
    )
}
