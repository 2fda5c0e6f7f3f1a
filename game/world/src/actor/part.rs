//! An [`Actor`] with its type forgotten, so that a prefab can hold any of them.

use std::{
    any::Any,
    fmt,
    marker::PhantomData,
    ops::Deref,
    rc::Rc,
    sync::{Arc, Mutex, PoisonError},
};

use muster_rules::player::PlayerIndex;
use muster_space::{Capsule, CharacterMotor, Transform};

use super::{Actor, CollectionLayout, EndReason, Eye, StepContext, Touch};
use crate::{
    ActorContext, AnyBrain, Contact, Damage, HookError, HookFault, HookResult, Prefab, Replicate,
    Threat, Usable, UseContext, replicate::Value,
};

/// One configured [`Actor`] of a prefab.
#[derive(Clone)]
pub struct Part(Arc<Mutex<Box<dyn Behavior>>>);

impl<A: Actor> From<A> for Part {
    fn from(actor: A) -> Self {
        Self(Arc::new(Mutex::new(Box::new(actor))))
    }
}

impl Part {
    /// A copy for one thread. The engine's inheritable fields and some of its resources cannot be
    /// shared between threads, and a script should be free to have them.
    pub(crate) fn copy(&self) -> Box<dyn Behavior> {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .duplicate()
    }

    pub(crate) fn is<A: Actor>(&self) -> bool {
        let part = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        (&**part as &dyn Any).is::<A>()
    }
}

/// A prefab as one world has it, with its own copies of the parts.
pub(crate) struct LivePrefab {
    template: Prefab,
    pub parts: Vec<Box<dyn Behavior>>,
    pub collections: Rc<CollectionLayout>,
}

impl LivePrefab {
    pub fn new(template: Prefab) -> Self {
        let parts: Vec<_> = template.behaviors().collect();
        Self {
            collections: Rc::new(CollectionLayout::of(&parts)),
            parts,
            template,
        }
    }

    pub fn fault(&self, part: &dyn Behavior, hook: &'static str, cause: HookError) -> HookFault {
        HookFault {
            hook,
            subject: format!("{} on `{}`", part.name(), self.name),
            cause,
        }
    }
}

impl Deref for LivePrefab {
    type Target = Prefab;

    fn deref(&self) -> &Prefab {
        &self.template
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.copy().name())
    }
}

/// A hook that only the server calls.
#[derive(Clone, Copy)]
pub(crate) enum Call<'a> {
    BeginPlay,
    AuthorityStep,
    Touched(&'a Touch),
    Damaged(&'a Damage),
    Used(PlayerIndex),
    EndPlay(EndReason),
}

impl Call<'_> {
    pub fn name(self) -> &'static str {
        match self {
            Self::BeginPlay => "begin_play",
            Self::AuthorityStep => "authority_step",
            Self::Touched(_) => "touched",
            Self::Damaged(_) => "damaged",
            Self::Used(_) => "used",
            Self::EndPlay(_) => "end_play",
        }
    }
}

pub(crate) trait Behavior: Any + Send {
    fn duplicate(&self) -> Box<dyn Behavior>;
    fn name(&self) -> &'static str;
    fn new_state(&self) -> Box<dyn Value>;
    /// Runs `collided` for a contact, and otherwise `step`.
    fn run_step(
        &self,
        state: &mut dyn Value,
        ctx: &mut StepContext<'_>,
        contact: Option<&Contact>,
    ) -> HookResult;
    fn run(&self, state: &mut dyn Value, ctx: &mut ActorContext<'_>, call: Call<'_>) -> HookResult;
    fn offer(&self, state: &dyn Value, ctx: &UseContext<'_>) -> Option<Usable>;
    fn character_motor(&self) -> Option<&CharacterMotor>;
    fn declared_capsule(&self) -> Option<Capsule>;
    fn wants_prediction(&self) -> bool;
    fn wants_stride(&self) -> bool;
    fn point_of_view(&self, state: &dyn Value, transform: &Transform) -> Option<Eye>;
    fn declared_threat(&self, state: &dyn Value, transform: &Transform) -> Option<Threat>;
    fn new_brain(&self) -> Option<AnyBrain>;
    fn declared_objective(&self) -> Option<crate::Objective>;
}

fn typed<A: Actor>(state: &mut dyn Value) -> HookResult<&mut A::State> {
    let state = (state as &mut dyn Any).downcast_mut();
    state.ok_or_else(|| "the state belongs to another part".into())
}

impl<A: Actor> Behavior for A {
    fn duplicate(&self) -> Box<dyn Behavior> {
        Box::new(self.clone())
    }

    fn name(&self) -> &'static str {
        let path = std::any::type_name::<A>();
        let path = path.split('<').next().unwrap_or(path);
        path.rsplit("::").next().unwrap_or(path)
    }

    fn new_state(&self) -> Box<dyn Value> {
        Box::new(A::State::default())
    }

    fn run_step(
        &self,
        state: &mut dyn Value,
        ctx: &mut StepContext<'_>,
        contact: Option<&Contact>,
    ) -> HookResult {
        match contact {
            Some(contact) => self.collided(typed::<A>(state)?, ctx, contact),
            None => self.step(typed::<A>(state)?, ctx),
        }
    }

    fn run(&self, state: &mut dyn Value, ctx: &mut ActorContext<'_>, call: Call<'_>) -> HookResult {
        let state = typed::<A>(state)?;
        match call {
            Call::BeginPlay => self.begin_play(state, ctx),
            Call::AuthorityStep => self.authority_step(state, ctx),
            Call::Touched(touch) => self.touched(state, ctx, touch),
            Call::Damaged(damage) => self.damaged(state, ctx, damage),
            Call::Used(player) => self.used(state, ctx, player),
            Call::EndPlay(reason) => self.end_play(state, ctx, reason),
        }
    }

    fn offer(&self, state: &dyn Value, ctx: &UseContext<'_>) -> Option<Usable> {
        self.usable((state as &dyn Any).downcast_ref()?, ctx)
    }

    fn character_motor(&self) -> Option<&CharacterMotor> {
        self.motor()
    }

    fn declared_capsule(&self) -> Option<Capsule> {
        self.spawn_capsule()
    }

    fn wants_prediction(&self) -> bool {
        self.is_predicted()
    }

    fn wants_stride(&self) -> bool {
        self.is_predicted_in_crowds()
    }

    fn point_of_view(&self, state: &dyn Value, transform: &Transform) -> Option<Eye> {
        self.eye((state as &dyn Any).downcast_ref()?, transform)
    }

    fn declared_threat(&self, state: &dyn Value, transform: &Transform) -> Option<Threat> {
        self.threat((state as &dyn Any).downcast_ref()?, transform)
    }

    fn new_brain(&self) -> Option<AnyBrain> {
        self.brain()
    }

    fn declared_objective(&self) -> Option<crate::Objective> {
        self.as_objective()
    }
}

/// A part that only holds a game's figures for the match or for one player.
#[derive(Clone)]
pub(crate) struct Figures<T>(pub PhantomData<T>);

impl<T: Replicate> Actor for Figures<T> {
    type State = T;
}
