//! Actors: the things in a match that have state.

mod collections;
mod header;
mod part;
mod step;
mod table;

use glam::Vec3;
use muster_rules::player::PlayerIndex;
use muster_space::{Capsule, CharacterMotor, Transform};

pub(crate) use self::{
    collections::CollectionLayout,
    header::Header,
    part::{Behavior, Call, Figures, LivePrefab},
    table::{Actors, Instance, Life, SavedState},
};
pub use self::{part::Part, step::StepContext, table::ActorId};
use crate::{ActorContext, AnyBrain, Damage, HookResult, Replicate, Threat, Usable, UseContext};

/// A kind of thing in a match, or one part of it: a prefab may hold several, such as a body, its
/// health and its weapon, and their hooks run in that order.
///
/// `self` is configuration, which each match copies once from the map and never changes. All that changes
/// is in [`State`](Self::State).
///
/// ```
/// # use muster_world::*;
/// #[derive(Clone)]
/// struct Health {
///     points: f32,
/// }
///
/// impl Actor for Health {
///     /// The damage taken so far.
///     type State = f32;
///
///     fn damaged(&self, taken: &mut f32, ctx: &mut ActorContext<'_>, hit: &Damage) -> HookResult {
///         *taken += hit.amount;
///         if *taken >= self.points {
///             ctx.kill(hit.target, hit.into());
///         }
///         Ok(())
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Actor: Clone + Send + 'static {
    /// Everything that replicates and rolls back. It starts from its default value.
    type State: Replicate;

    /// On the server, once the actor exists and before any client sees it.
    fn begin_play(&self, state: &mut Self::State, ctx: &mut ActorContext<'_>) -> HookResult {
        Ok(())
    }

    /// Once a tick on the server. For a predicted actor also on its owner's machine, ahead of the
    /// server and again after each correction: it must depend on nothing but the state, the input
    /// and the world.
    fn step(&self, state: &mut Self::State, ctx: &mut StepContext<'_>) -> HookResult {
        ctx.note_idle_hook::<Self>();
        Ok(())
    }

    /// After physics, for each thing that this actor's [`PredictedBody`](crate::PredictedBody) has
    /// pressed on during the tick. It runs wherever [`step`](Self::step) does, under the same rules.
    fn collided(
        &self,
        state: &mut Self::State,
        ctx: &mut StepContext<'_>,
        contact: &crate::Contact,
    ) -> HookResult {
        Ok(())
    }

    /// Once a tick on the server alone, after every actor's [`step`](Self::step).
    fn authority_step(&self, state: &mut Self::State, ctx: &mut ActorContext<'_>) -> HookResult {
        ctx.note_idle_hook::<Self>();
        Ok(())
    }

    /// On the server, when this actor begins or ceases to touch something.
    fn touched(
        &self,
        state: &mut Self::State,
        ctx: &mut ActorContext<'_>,
        touch: &Touch,
    ) -> HookResult {
        Ok(())
    }

    /// On the server, when damage that the rules and the mode have let through arrives.
    fn damaged(
        &self,
        state: &mut Self::State,
        ctx: &mut ActorContext<'_>,
        damage: &Damage,
    ) -> HookResult {
        Ok(())
    }

    /// On any machine: whether a player could use this actor now, with the standard Use action.
    fn usable(&self, state: &Self::State, ctx: &UseContext<'_>) -> Option<Usable> {
        None
    }

    /// On the server, when a player has pressed Use for what [`usable`](Self::usable) offered, or has
    /// held it for long enough.
    fn used(
        &self,
        state: &mut Self::State,
        ctx: &mut ActorContext<'_>,
        player: PlayerIndex,
    ) -> HookResult {
        Ok(())
    }

    /// On the server, last of all.
    fn end_play(
        &self,
        state: &mut Self::State,
        ctx: &mut ActorContext<'_>,
        reason: EndReason,
    ) -> HookResult {
        Ok(())
    }

    /// The motor that moves this actor, if it is a character. Its capsule blocks other characters,
    /// is what a start must have room for, and decides where the navmesh lets bots walk.
    fn motor(&self) -> Option<&CharacterMotor> {
        None
    }

    /// The room that this pawn needs at a start, where its motor or colliders would say wrong.
    fn spawn_capsule(&self) -> Option<Capsule> {
        None
    }

    /// Whether the owner's machine predicts this actor; by default, if it has a motor. Everyone
    /// else interpolates it, and a dynamic body is predicted only as a
    /// [`PredictedBody`](crate::PredictedBody).
    fn is_predicted(&self) -> bool {
        self.motor().is_some()
    }

    /// Whether clients that are about to bump into this character predict where it walks, from its last
    /// [move](StepContext::move_character). That spares their own most of its corrections, if it
    /// says the same. It costs 7 of the actor's numbers, and a few bytes a snapshot while in a crowd.
    fn is_predicted_in_crowds(&self) -> bool {
        false
    }

    /// Where this pawn looks from, and which way.
    fn eye(&self, state: &Self::State, transform: &Transform) -> Option<Eye> {
        None
    }

    /// The harm that this actor is about to do to whoever is near, if any. The `safest` spawn policy
    /// keeps players out of its way.
    fn threat(&self, state: &Self::State, transform: &Transform) -> Option<Threat> {
        None
    }

    /// The objective that this part makes its actor, if any. One with no name takes its node's.
    fn as_objective(&self) -> Option<crate::Objective> {
        None
    }

    /// A new brain, if this is an AI controller, or a part of an [NPC](crate::Npc) that it steers.
    fn brain(&self) -> Option<AnyBrain> {
        None
    }
}

/// Why `end_play` is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndReason {
    /// The actor was destroyed, or this part was detached from it.
    Destroyed,
    /// The world is closing.
    LevelClosed,
}

/// A contact between solids, or an overlap with a sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// What is touched; `None` for the level itself.
    pub other: Option<ActorId>,
    /// True when the touch begins, false when it ends.
    pub began: bool,
}

/// A point of view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// Where it is, in the world.
    pub position: Vec3,
    /// Which way it looks; one metre long.
    pub direction: Vec3,
}
