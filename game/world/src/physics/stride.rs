//! Telling clients how the characters in a crowd are walking, so that they can predict who blocks whom.

use std::any::Any;

use glam::{Vec2, Vec3, Vec3Swizzles};
use muster_space::{MotorState, MoveIntent};

use crate::{
    Actor, ActorId, Authority, Replicate, World,
    actor::Instance,
    replicate::{Value, Words},
};

/// A character is in a crowd if it may come this near another, in metres between their feet,
const CROWDED: f32 = 2.0;
/// within this many seconds, which covers how far ahead a client predicts.
const FORESIGHT: f32 = 0.35;

/// The last part of a character that is [predicted in crowds](Actor::is_predicted_in_crowds).
#[derive(Clone)]
pub(crate) struct Stride;

impl Actor for Stride {
    type State = StrideState;
}

/// A character's last move. Outside a crowd it is the default, which costs nothing to send.
#[derive(Clone, Default, Replicate)]
#[net(crate = crate)]
pub(crate) struct StrideState {
    #[net(min = -127, max = 127, step = 1.0 / 64.0, smooth)]
    velocity: Vec3,
    #[net(min = -1, max = 1, step = 1.0 / 2047.0, smooth)]
    direction: Vec2,
    #[net(max = 10, step = 0.01)]
    speed: f32,
    /// From the lowest bit: in a crowd, grounded, crouching, climbing, swimming, jump and crouch.
    #[net(max = 127)]
    flags: u8,
    /// On the server, the move that it has made during this tick.
    #[net(local)]
    made: Option<(MotorState, MoveIntent)>,
}

impl Stride {
    /// How many of an actor's numbers, at their end, are its stride.
    pub const NUMBERS: usize = 7;

    /// The move in the `words` of an actor that has a stride, if it is in a crowd.
    pub fn read(words: &[u32]) -> Option<(MotorState, MoveIntent)> {
        let mut stride = StrideState::default();
        stride.load(&mut Words::new(words.last_chunk::<{ Self::NUMBERS }>()?));
        let [
            is_crowded,
            grounded,
            crouching,
            climbing,
            swimming,
            jump,
            crouch,
        ] = std::array::from_fn(|bit| stride.flags >> bit & 1 != 0);
        let mut state = MotorState::default();
        (state.velocity, state.grounded, state.crouching) = (stride.velocity, grounded, crouching);
        (state.climbing, state.swimming) = (climbing, swimming);
        let mut intent = MoveIntent::toward(stride.direction.extend(0.0).xzy());
        intent.speed_multiplier = stride.speed;
        is_crowded.then_some((state, intent.jumping(jump).crouching(crouch)))
    }
}

impl StrideState {
    fn of(state: MotorState, intent: MoveIntent) -> Self {
        let MotorState {
            grounded,
            crouching,
            climbing,
            swimming,
            ..
        } = state;
        let flags = [
            true,
            grounded,
            crouching,
            climbing,
            swimming,
            intent.jump,
            intent.crouch,
        ];
        Self {
            velocity: state.velocity,
            direction: intent.direction.xz().clamp_length_max(1.0),
            speed: intent.speed_multiplier,
            flags: flags
                .iter()
                .rev()
                .fold(0, |bits, &flag| bits << 1 | u8::from(flag)),
            made: None,
        }
    }
}

impl Instance {
    fn stride(&mut self) -> Option<&mut StrideState> {
        (self.states.last_mut()?.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }
}

impl World {
    /// Notes, on the server, what a character wanted of this tick and how that left it.
    pub(crate) fn note_stride(&mut self, id: ActorId, state: MotorState, intent: MoveIntent) {
        let actor = self.actors.get_mut(id).filter(|actor| actor.has_begun);
        if let Some(stride) = actor.and_then(Instance::stride) {
            stride.made = Some((state, intent));
        }
    }
}

impl Authority {
    /// Publishes the strides of the characters that are about to meet one that a client predicts.
    pub(crate) fn publish_strides(&mut self) {
        let mut walkers = Vec::new();
        for actor in self.world.actors.iter_mut() {
            if let Some(made) = actor
                .stride()
                .and_then(|stride| std::mem::take(stride).made)
            {
                walkers.push((actor.id, actor.header.position, made));
            }
        }
        let is_persons = |id| {
            self.owner(id)
                .is_some_and(|it| self.link_of(it.index).is_some())
        };
        let people = walkers.iter().filter(|walker| is_persons(walker.0));
        let people: Vec<_> = people
            .map(|&(id, at, (state, _))| (id, at, state.velocity))
            .collect();
        for (id, at, (state, intent)) in walkers {
            let may_meet = |&(other, there, velocity): &(ActorId, Vec3, Vec3)| {
                let (apart, closing) = (there - at, state.velocity - velocity);
                let soonest = apart.dot(closing) / closing.length_squared().max(f32::EPSILON);
                let nearest = apart - closing * soonest.clamp(0.0, FORESIGHT);
                other != id && nearest.length_squared() < CROWDED * CROWDED
            };
            if people.iter().any(may_meet)
                && let Some(stride) = self.world.actors.get_mut(id).and_then(Instance::stride)
            {
                *stride = StrideState::of(state, intent);
            }
        }
    }
}
