//! The enemies of Horde: a body that runs at players and strikes them.

mod brain;

use fyrox_muster::prelude::*;

use self::brain::MonsterBrain;
use crate::{Soldier, input, soldier};

/// How fast it turns, in radians a second.
const TURN_RATE: f32 = 9.0;
/// The cosine of the widest angle from straight ahead at which a blow lands.
const WIDEST_BLOW: f32 = 0.2;

/// A body with claws, and the brain that steers it. Its prefab needs the scripts NPC and Health too.
#[actor_script("5b83d1f0-6c27-4e9a-b418-f9a20c7e63d5")]
#[derive(PartialEq)]
pub struct Monster {
    /// Its size, and how it runs and jumps. Each different one has its own navmesh.
    pub motor: CharacterMotor,

    /// The cause of death in the kill feed and the match log.
    pub word: String,

    /// Points of health that a blow takes from everyone in front of it.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 5.0)]
    pub damage: f32,

    /// How far beyond its own body a blow lands, in metres.
    #[reflect(
        display_name = "Reach (m)",
        min_value = 0.1,
        max_value = 10.0,
        step = 0.1
    )]
    pub reach: f32,

    /// Seconds from raising its arms to the blow, in which a player can get away.
    #[reflect(
        display_name = "Wind-up (s)",
        min_value = 0.0,
        max_value = 10.0,
        step = 0.05
    )]
    pub wind_up: f32,

    /// Seconds from one wind-up to the next.
    #[reflect(
        display_name = "Interval (s)",
        min_value = 0.1,
        max_value = 10.0,
        step = 0.05
    )]
    pub interval: f32,

    /// The speed that a blow gives its victim, in metres a second.
    #[reflect(
        display_name = "Knockback (m/s)",
        min_value = 0.0,
        max_value = 50.0,
        step = 1.0
    )]
    pub knockback: f32,
}

impl Default for Monster {
    fn default() -> Self {
        Self {
            motor: CharacterMotor::default(),
            word: "claws".into(),
            damage: 15.0,
            reach: 1.1,
            wind_up: 0.3,
            interval: 0.9,
            knockback: 0.0,
        }
    }
}

/// How a [`Monster`] stands. No client predicts one, so they are sent only what shows.
#[derive(Clone, Debug, Default, Replicate)]
pub struct MonsterState {
    /// Counts wind-ups, wrapping round.
    pub swings: u8,
    #[net(local)]
    motor: MotorState,
    #[net(local)]
    blow: TickTimer,
    #[net(local)]
    recovery: TickTimer,
}

/// What a monster's brain tells its body each tick.
#[derive(Clone, Copy, Debug, Default, Replicate)]
struct MonsterInput {
    /// The way to go, as a share of full speed.
    toward: Vec3,
    /// The way to face, of any length.
    facing: Vec3,
    jump: bool,
    strike: bool,
}

impl Input for MonsterInput {}

impl Actor for Monster {
    type State = MonsterState;

    fn step(&self, state: &mut MonsterState, ctx: &mut StepContext<'_>) -> HookResult {
        let input: MonsterInput = ctx.input();
        if input.facing.with_y(0.0) != Vec3::ZERO {
            let (yaw, most) = (ctx.own_transform().yaw(), TURN_RATE * ctx.dt());
            let turn = input::wrapped(input::angles(input.facing).0 - yaw);
            ctx.set_rotation(Quat::from_rotation_y(yaw + turn.clamp(-most, most)));
        }
        let intent = MoveIntent::toward(input.toward).jumping(input.jump);
        ctx.move_character(&self.motor, &mut state.motor, intent);
        Ok(())
    }

    fn authority_step(&self, state: &mut MonsterState, ctx: &mut ActorContext<'_>) -> HookResult {
        let now = ctx.now();
        if state.blow.expired(now) {
            state.blow = TickTimer::NONE;
            self.strike(ctx);
        } else if ctx.input::<MonsterInput>().strike && !state.recovery.is_running(now) {
            state.swings = state.swings.wrapping_add(1);
            state.blow = TickTimer::from_seconds(now, self.wind_up);
            state.recovery = TickTimer::from_seconds(now, self.interval.max(self.wind_up));
        }
        Ok(())
    }

    fn motor(&self) -> Option<&CharacterMotor> {
        Some(&self.motor)
    }

    fn eye(&self, _: &MonsterState, transform: &Transform) -> Option<Eye> {
        Some(Eye {
            position: transform.position + Vec3::Y * 0.85 * self.motor.height,
            direction: transform.forward(),
        })
    }

    fn brain(&self) -> Option<AnyBrain> {
        Some(MonsterBrain::default().into())
    }
}

impl ActorScript for Monster {}

impl Monster {
    /// How far from its middle a blow lands.
    fn range(&self) -> f32 {
        self.motor.radius + self.reach
    }

    /// Muster blames the NPC for damage that its own hook deals, so none of it names an attacker.
    fn strike(&self, ctx: &mut ActorContext<'_>) {
        let (me, at) = (ctx.id(), ctx.own_transform());
        let middle = at.position + Vec3::Y * self.motor.height / 2.0;
        for victim in ctx.actors_within(middle, self.range()) {
            let Some(chest) = soldier::chest(ctx, victim).filter(|_| ctx.are_hostile(me, victim))
            else {
                continue;
            };
            let way = (chest - middle).with_y(0.0).normalize_or(at.forward());
            if way.dot(at.forward()) < WIDEST_BLOW
                || !ctx.is_clear(middle, chest, CollisionLayer::Shots)
            {
                continue;
            }
            ctx.damage(Damage::new(victim, self.damage, self.word.clone()).coming_from(middle));
            if let Some(body) = ctx.state_mut::<Soldier>(victim) {
                body.motor.velocity += (way + Vec3::Y * 0.5) * self.knockback;
            }
        }
    }
}
