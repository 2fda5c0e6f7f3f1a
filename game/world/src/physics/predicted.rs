//! Predicted bodies: their replicated state, and the step that the server and clients share.

use std::{any::Any, marker::PhantomData};

use glam::{Quat, Vec3};
use muster_space::Motion;

use crate::{
    Actor, ActorId, HookResult, Input, Replicate, StepContext, World,
    actor::{Instance, SavedState},
};

/// The part that has clients predict an actor's dynamic body: its owner's machine, and those of the
/// players near it. They all run its [`step`](Actor::step), the others with its owner's last input.
///
/// ```
/// # use muster_world::*;
/// let shell = Collider::new(Shape::sphere(0.9)?);
/// let ball = Prefab::new("ball")
///     .with_body(Body::new(BodyKind::Dynamic, vec![shell]))
///     .with(PredictedBody::default());
/// # Ok::<(), HookError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PredictedBody {
    /// Players within this many metres predict it. 30 by default.
    pub range: f32,
    /// Seconds in which what is left of a correction halves on screen. 0.08 by default.
    pub smoothing: f32,
    /// Whether characters meet it as moving scenery, which takes no notice of them. By default they
    /// shove it aside, and it cannot move them.
    pub blocks_characters: bool,
}

impl Default for PredictedBody {
    fn default() -> Self {
        Self {
            range: 30.0,
            smoothing: 0.08,
            blocks_characters: false,
        }
    }
}

impl Actor for PredictedBody {
    type State = BodyState;
}

/// A [`Motion`], as finely as a simulation needs it. An actor's usual pose would not do: a slow body
/// would be rounded back to where it was, and its angles have no one value when it points upward.
#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = crate)]
pub struct BodyState {
    #[net(min = -4095, max = 4095, step = 1.0 / 4096.0, smooth)]
    position: Vec3,
    #[net(min = -1, max = 1, step = 1.0 / 16383.0, smooth)]
    rotation: [f32; 4],
    #[net(min = -1000, max = 1000, step = 1.0 / 512.0, smooth)]
    velocity: Vec3,
    #[net(min = -1000, max = 1000, step = 1.0 / 512.0, smooth)]
    angular_velocity: Vec3,
    #[net(max = 31)]
    still_ticks: u8,
}

/// What a predicted body pressed on during a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// `None` for the level.
    pub other: Option<ActorId>,
    /// Of the points at which they touch, that where they were closing fastest.
    pub point: Vec3,
    /// The normal there, out of the other and toward this actor.
    pub normal: Vec3,
    /// How fast they were closing before physics parted them, in metres a second. It is about 0
    /// for what rests or rolls on the other.
    pub speed: f32,
}

/// The part that tells everyone the input of a predicted body's owner.
#[derive(Clone)]
pub(crate) struct LastInput<I>(pub PhantomData<I>);

impl<I: Input> Actor for LastInput<I> {
    type State = I;

    fn step(&self, last: &mut I, ctx: &mut StepContext<'_>) -> HookResult {
        if !ctx.is_remotely_controlled(ctx.id()) {
            *last = ctx.input();
        }
        Ok(())
    }
}

/// Rounds a velocity to the step of [`BodyState`], up or down by a threshold that differs from tick to
/// tick. Rounding to the nearest would erase every small change, so damping would never stop a body.
fn dithered(velocity: Vec3, tick: crate::Tick) -> Vec3 {
    const STEPS: f32 = 512.0;
    let threshold = (f32::from((tick.0 as u8).reverse_bits() >> 2) + 0.5) / 64.0;
    let steps = velocity * STEPS;
    (steps.floor() + (steps - steps.floor() + threshold).floor()) / STEPS
}

impl Instance {
    /// What its state says of its body, if that is predicted.
    pub fn motion(&self) -> Option<Motion> {
        let mut states = self.states.iter().flatten();
        let state: &BodyState = states.find_map(|it| (&**it as &dyn Any).downcast_ref())?;
        let rotation = Quat::from_array(state.rotation).normalize();
        Some(Motion {
            position: state.position,
            rotation: if rotation.is_finite() {
                rotation
            } else {
                Quat::IDENTITY
            },
            velocity: state.velocity,
            angular_velocity: state.angular_velocity,
            still_ticks: state.still_ticks,
        })
    }

    /// Puts it where its state has its body, if that is predicted.
    pub fn take_exact_pose(&mut self) {
        if let Some(motion) = self.motion() {
            (self.header.position, self.header.rotation) = (motion.position, motion.rotation);
        }
    }

    fn set_motion(&mut self, motion: Motion) {
        let mut states = self.states.iter_mut().flatten();
        let state = states.find_map(|it| (&mut **it as &mut dyn Any).downcast_mut::<BodyState>());
        if let Some(state) = state {
            // A quaternion and its negative are the same rotation, but cannot be blended.
            let is_flipped = motion.rotation.dot(Quat::from_array(state.rotation)) < 0.0;
            let rotation = motion.rotation.normalize() * if is_flipped { -1.0 } else { 1.0 };
            *state = BodyState {
                position: motion.position,
                rotation: rotation.to_array(),
                velocity: motion.velocity,
                angular_velocity: motion.angular_velocity,
                still_ticks: motion.still_ticks,
            };
        }
    }
}

impl World {
    /// How an actor's body is predicted, if it is.
    pub(crate) fn predicted_body(&self, id: ActorId) -> Option<PredictedBody> {
        self.prefabs[self.prefab_of(id)?.index()].predicted_body
    }

    /// Whether this is a client, and the actor's input comes from another machine.
    pub(crate) fn is_remotely_controlled(&self, id: ActorId) -> bool {
        // Only the server has begun its actors.
        let actor = self.actors.get(id).filter(|actor| !actor.has_begun);
        actor.is_some_and(|actor| actor.header.owner.is_none_or(|it| !self.has_input_of(it)))
    }

    /// Sets an actor to the end of a tick, from which it can be stepped.
    pub(crate) fn restore(&mut self, id: ActorId, saved: &SavedState) {
        self.overwrite(id, |actor| {
            actor.load(&saved.words);
            actor.load_collections(&saved.collections);
            actor.take_exact_pose();
        });
    }

    /// [`quantize`](Self::quantize), for an actor with a predicted body.
    pub(crate) fn quantize_body(&mut self, id: ActorId, words: &mut Vec<u32>) {
        let motion = self.space.motion(id.body(), self.dt()).unwrap_or_default();
        let tick = self.now.tick;
        self.overwrite(id, |actor| {
            actor.set_motion(Motion {
                position: actor.header.position,
                rotation: actor.header.rotation,
                velocity: dithered(motion.velocity, tick),
                angular_velocity: dithered(motion.angular_velocity, tick),
                ..motion
            });
            actor.store(words);
            actor.load(words);
            actor.take_exact_pose();
            words.clear();
            actor.store(words);
        });
    }

    /// Moves the predicted bodies of `actors` on by a tick, and returns what each pressed on.
    pub(crate) fn step_bodies(&mut self, actors: &[ActorId]) -> Vec<(ActorId, Contact)> {
        if actors.is_empty() {
            return Vec::new();
        }
        actors.iter().for_each(|&id| _ = self.follow_teleport(id));
        let (prefabs, dt) = (self.prefabs.clone(), self.dt());
        let couplings = self.couplings(&prefabs);
        let keys = actors.iter().map(|id| id.body());
        let impacts = self.space.step_predicted(keys, &couplings, dt);
        actors.iter().for_each(|&id| self.follow_body(id));
        let contacts = impacts.into_iter().map(|impact| {
            let contact = Contact {
                other: impact.other.map(ActorId::of_body),
                point: impact.point,
                normal: impact.normal,
                speed: impact.speed,
            };
            (ActorId::of_body(impact.body), contact)
        });
        contacts.collect()
    }

    /// Puts an actor where physics has moved its dynamic body, and lets the devices act on it.
    pub(crate) fn follow_body(&mut self, id: ActorId) {
        if let (Some(body), Some(actor)) =
            (self.space.transform(id.body()), self.actors.get_mut(id))
        {
            let from = std::mem::replace(&mut actor.header.position, body.position);
            actor.header.rotation = body.rotation;
            self.carry_children(id);
            if self.root_of(id) == id {
                self.carry_body(id, from);
            }
        }
    }
}
