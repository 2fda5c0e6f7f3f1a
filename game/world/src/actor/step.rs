//! What an actor can do in the step that both the server and its owner run.

use std::ops::Deref;

use glam::{Quat, Vec3};
use muster_space::{CharacterMotor, MotorState, MoveIntent, Transform};

use super::ActorId;
use crate::{
    AnyMessage, BodyMut, Carried, Contact, HookFault, Input, Message, MessageError, World,
};

/// The context of [`Actor::step`](super::Actor::step): the read-only world, and the actor's own
/// input and motion.
pub struct StepContext<'a> {
    world: &'a mut World,
    id: ActorId,
    emitted: &'a mut Vec<AnyMessage>,
}

impl StepContext<'_> {
    /// The actor being stepped.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// Its owner's input for this tick, or for an NPC its brain's; the default if it has neither.
    /// On another player's machine, a [`PredictedBody`](crate::PredictedBody) gets the last that is known.
    pub fn input<I: Input>(&self) -> I {
        self.world.input_for(self.id)
    }

    /// Where the actor is.
    pub fn own_transform(&self) -> Transform {
        self.world.transform(self.id).unwrap_or_default()
    }

    /// Moves the actor, through anything in its way. One that is attached stays in its seat.
    pub fn set_position(&mut self, position: Vec3) {
        let transform = Transform {
            position,
            ..self.own_transform()
        };
        self.world.place(self.id, transform);
    }

    /// Turns the actor, unless it is attached and turns with its parent.
    pub fn set_rotation(&mut self, rotation: Quat) {
        let transform = Transform {
            rotation,
            ..self.own_transform()
        };
        self.world.place(self.id, transform);
    }

    /// The actor's dynamic body, to push and turn.
    pub fn body(&mut self) -> BodyMut<'_> {
        self.body_of(self.id)
    }

    /// Another actor's dynamic body, such as a ball's.
    pub fn body_of(&mut self, actor: ActorId) -> BodyMut<'_> {
        BodyMut {
            world: self.world,
            id: actor,
        }
    }

    /// Walks, jumps or falls for one tick, and tells if a jump pad or a teleporter then took hold.
    /// A pawn's speed, jump and gravity follow its player's [traits](World::traits).
    /// A pawn that keeps a heading of its own should take the actor's after a teleporter.
    /// While it is [attached](crate::Authority::attach) it stands still, and can only crouch.
    pub fn move_character(
        &mut self,
        motor: &CharacterMotor,
        state: &mut MotorState,
        intent: MoveIntent,
    ) -> Option<Carried> {
        if self.world.attachment(self.id).is_some() {
            *state = MotorState::default();
            (state.grounded, state.crouching) = (true, intent.crouch);
            let outline = match intent.crouch {
                true => motor.crouching_capsule(),
                false => motor.capsule(),
            };
            self.world.space.set_capsule(self.id.body(), outline);
            return None;
        }
        let (wanted, intent) = (intent, self.world.with_traits(self.id, intent));
        let (from, dt) = (self.own_transform().position, self.world.dt());
        let to = self
            .world
            .space
            .move_character(self.id.body(), motor, state, from, intent, dt);
        self.set_position(to);
        // To climb or to dive is to get somewhere, though not along the ground.
        if !((state.climbing || state.swimming) && (to.y - from.y).abs() > dt) {
            self.world.note_urge(self.id, intent.direction);
        }
        let gravity = motor.gravity * intent.gravity_multiplier;
        let carried = self.world.carry_character(self.id, from, state, gravity);
        self.world.note_stride(self.id, *state, wanted);
        carried
    }

    /// Moves a character by `displacement` with no acceleration or gravity, for a game's own kind of
    /// movement, and tells if a jump pad or a teleporter then took hold.
    ///
    /// A grounded character that is not sent upward walks: it takes steps and slopes, and keeps to
    /// the ground. Any other flies, and may land. `state.velocity` loses what runs into obstacles,
    /// `state.grounded` is updated, and `state.crouching` picks the outline.
    #[doc(alias = "move_and_slide")]
    pub fn slide_character(
        &mut self,
        motor: &CharacterMotor,
        state: &mut MotorState,
        displacement: Vec3,
    ) -> Option<Carried> {
        if self.world.attachment(self.id).is_some() {
            let intent = MoveIntent::default().crouching(state.crouching);
            return self.move_character(motor, state, intent);
        }
        let (from, dt, key) = (
            self.own_transform().position,
            self.world.dt(),
            self.id.body(),
        );
        let to = (self.world.space).slide_character(key, motor, state, from, displacement, dt);
        self.set_position(to);
        self.world.note_urge(self.id, displacement);
        self.world
            .carry_character(self.id, from, state, motor.gravity)
    }

    /// Announces something to be seen or heard. The owner of a predicted actor gets it at once, and
    /// not again when the tick is replayed; everyone else who is shown the actor gets it with the
    /// snapshot of this tick.
    pub fn emit(&mut self, event: &impl Message) -> Result<(), MessageError> {
        self.emitted.push(AnyMessage::new(event)?);
        Ok(())
    }
}

impl Deref for StepContext<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

impl World {
    /// Runs the `step` of each of an actor's parts, or for a contact their `collided`.
    pub(crate) fn step_actor(
        &mut self,
        id: ActorId,
        contact: Option<&Contact>,
        emitted: &mut Vec<AnyMessage>,
        faults: &mut Vec<HookFault>,
    ) {
        let prefabs = self.prefabs.clone();
        let Some(prefab) = self
            .actors
            .get(id)
            .map(|actor| &prefabs[actor.prefab.index()])
        else {
            return;
        };
        for (at, part) in prefab.parts.iter().enumerate() {
            let Some(mut state) = self.lend_state(id, at) else {
                continue;
            };
            let outcome = part.run_step(
                &mut *state,
                &mut StepContext {
                    world: self,
                    id,
                    emitted,
                },
                contact,
            );
            self.return_state(id, at, state);
            faults.extend(
                outcome.err().map(|cause| {
                    prefab.fault(&**part, contact.map_or("step", |_| "collided"), cause)
                }),
            );
        }
    }
}

impl std::fmt::Debug for StepContext<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("StepContext")
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}
