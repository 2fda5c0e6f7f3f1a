//! The trait that a kind of objective implements.

use std::{any::Any, fmt::Debug, marker::PhantomData, panic::AssertUnwindSafe, sync::Arc};

use glam::Vec3;
use muster_rules::rules::Rules;

use super::{Errand, Objective, ObjectiveContext, ObjectiveView, Occupant};
use crate::{HookResult, Map, Part, PlayerState, Replicate, Usable, World, actor::Figures};

/// A kind of objective. Zones, items, destinations and checkpoints are four; give a game's own to
/// [`Objective::custom`].
///
/// Markers, bots, the map check, spawning, the announcer, logic and the report go by its
/// [`profile`](Self::profile), its [errands](Self::errand), the [status](crate::ObjectiveStatus)
/// that it keeps and what it [reports](ObjectiveContext::report).
///
/// ```
/// # use muster_world::*;
/// /// Gives a point to the first who gets there.
/// #[derive(Debug)]
/// struct Summit;
///
/// impl ObjectiveBehavior for Summit {
///     type State = ();
///
///     fn profile(&self, _: &Rules) -> ObjectiveProfile {
///         ObjectiveProfile::place("summit")
///     }
///
///     fn errand(&self, _: &(), _: &World, it: &ObjectiveView<'_>, _: &PlayerState) -> Option<Errand> {
///         it.owner.is_none().then_some(Errand::Take)
///     }
///
///     fn tick(&self, _: &mut (), ctx: &mut ObjectiveContext<'_>) -> HookResult {
///         if let (None, Some(first)) = (ctx.status.owner, ctx.inside().first()) {
///             ctx.status.owner = Some(first.party);
///             ctx.report(ObjectiveAction::Captured, first.who);
///             ctx.award(first.who, Points::both(1));
///         }
///         Ok(())
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait ObjectiveBehavior: Debug + Send + Sync + 'static {
    /// What it keeps beside its status. It replicates, and is the default again with each round.
    type State: Replicate;

    /// What it is like under `rules`.
    fn profile(&self, rules: &Rules) -> ObjectiveProfile;

    /// On any machine: what `player` should do about it just now, if anything.
    fn errand(
        &self,
        state: &Self::State,
        world: &World,
        objective: &ObjectiveView<'_>,
        player: &PlayerState,
    ) -> Option<Errand>;

    /// Whether `rules` play with it. By default, if it has the tag of `[rules.objectives]`.
    fn is_played(&self, objective: &Objective, map: &Map, rules: &Rules) -> bool {
        objective.answers_to(&rules.objectives.tag, rules)
    }

    /// On the server, as it comes into play and as each round is set up. It is at home, and the team
    /// on its side owns it.
    fn begin(&self, state: &mut Self::State, ctx: &mut ObjectiveContext<'_>) -> HookResult {
        Ok(())
    }

    /// On the server, after the physics of each tick on which players can act. Those that are carried
    /// come last, so one that is picked up has a second call on that tick.
    fn tick(&self, state: &mut Self::State, ctx: &mut ObjectiveContext<'_>) -> HookResult {
        Ok(())
    }

    /// On any machine: what `player` could do to it with the Use control.
    fn usable(
        &self,
        state: &Self::State,
        world: &World,
        objective: &ObjectiveView<'_>,
        player: &PlayerState,
    ) -> Option<Usable> {
        None
    }

    /// On the server, when `user` has pressed Use or held it for long enough.
    fn used(
        &self,
        state: &mut Self::State,
        ctx: &mut ObjectiveContext<'_>,
        user: Occupant,
    ) -> HookResult {
        Ok(())
    }

    /// On the server, when its carrier has died, left or been made to drop it at `feet`. By default it
    /// goes home.
    fn let_go(
        &self,
        state: &mut Self::State,
        ctx: &mut ObjectiveContext<'_>,
        feet: Vec3,
    ) -> HookResult {
        ctx.send_home();
        Ok(())
    }
}

/// What an objective is like, for all that shows it, checks it or reports on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectiveProfile {
    /// What the map check calls it, in lower case.
    pub noun: &'static str,
    /// Whether players take it. The HUD then lists it, and a playtest says if nobody did.
    pub is_taken: bool,
    /// Whether it is carried about. It then has no outline, and needs a way back from where it is.
    pub is_portable: bool,
    /// Whether players must keep inside it. They then spawn in it, and not away from it.
    pub is_boundary: bool,
}

impl ObjectiveProfile {
    /// A place that sides take from each other, like a zone.
    pub const fn place(noun: &'static str) -> Self {
        Self {
            is_taken: true,
            ..Self::goal(noun)
        }
    }

    /// A thing that is carried, like a flag.
    pub const fn portable(noun: &'static str) -> Self {
        Self {
            is_portable: true,
            ..Self::place(noun)
        }
    }

    /// A place to get to that never changes hands, like a base.
    pub const fn goal(noun: &'static str) -> Self {
        Self {
            noun,
            is_taken: false,
            is_portable: false,
            is_boundary: false,
        }
    }
}

/// An [`ObjectiveBehavior`] with its type forgotten. Its state is a part of the objective's actor.
pub(super) trait AnyBehavior: Debug + Send + Sync {
    fn state_part(&self) -> Part;
    fn profile(&self, rules: &Rules) -> ObjectiveProfile;
    fn is_played(&self, objective: &Objective, map: &Map, rules: &Rules) -> bool;
    fn errand(&self, world: &World, it: &ObjectiveView<'_>, player: &PlayerState)
    -> Option<Errand>;
    fn usable(&self, world: &World, it: &ObjectiveView<'_>, player: &PlayerState)
    -> Option<Usable>;
    fn begin(&self, ctx: &mut ObjectiveContext<'_>) -> HookResult;
    fn tick(&self, ctx: &mut ObjectiveContext<'_>) -> HookResult;
    fn used(&self, ctx: &mut ObjectiveContext<'_>, user: Occupant) -> HookResult;
    fn let_go(&self, ctx: &mut ObjectiveContext<'_>, feet: Vec3) -> HookResult;
}

/// Implements the one trait by the other.
#[derive(Debug)]
pub(super) struct Erased<B>(pub B);

impl<B: ObjectiveBehavior> AnyBehavior for Erased<B> {
    fn state_part(&self) -> Part {
        Figures::<B::State>(PhantomData).into()
    }

    fn profile(&self, rules: &Rules) -> ObjectiveProfile {
        self.0.profile(rules)
    }

    fn is_played(&self, objective: &Objective, map: &Map, rules: &Rules) -> bool {
        self.0.is_played(objective, map, rules)
    }

    fn errand(
        &self,
        world: &World,
        it: &ObjectiveView<'_>,
        player: &PlayerState,
    ) -> Option<Errand> {
        self.0
            .errand(world.objective_state::<B>(it.actor)?, world, it, player)
    }

    fn usable(
        &self,
        world: &World,
        it: &ObjectiveView<'_>,
        player: &PlayerState,
    ) -> Option<Usable> {
        self.0
            .usable(world.objective_state::<B>(it.actor)?, world, it, player)
    }

    fn begin(&self, ctx: &mut ObjectiveContext<'_>) -> HookResult {
        lending(ctx, |state: &mut B::State, ctx| {
            *state = B::State::default();
            self.0.begin(state, ctx)
        })
    }

    fn tick(&self, ctx: &mut ObjectiveContext<'_>) -> HookResult {
        lending(ctx, |state, ctx| self.0.tick(state, ctx))
    }

    fn used(&self, ctx: &mut ObjectiveContext<'_>, user: Occupant) -> HookResult {
        lending(ctx, |state, ctx| self.0.used(state, ctx, user))
    }

    fn let_go(&self, ctx: &mut ObjectiveContext<'_>, feet: Vec3) -> HookResult {
        lending(ctx, |state, ctx| self.0.let_go(state, ctx, feet))
    }
}

/// Takes the behaviour's state out of the world, so that its hook can have both.
fn lending<S: Replicate>(
    ctx: &mut ObjectiveContext<'_>,
    hook: impl FnOnce(&mut S, &mut ObjectiveContext<'_>) -> HookResult,
) -> HookResult {
    let actor = ctx.id();
    let part = ctx.find_part::<Figures<S>>(actor).map(|(part, _)| part);
    let lent = part.and_then(|part| Some((part, ctx.authority.world.lend_state(actor, part)?)));
    let (part, mut state) = lent.ok_or("the objective has lost its state")?;
    let typed = (&mut *state as &mut dyn Any).downcast_mut();
    let outcome = typed.map_or(Ok(()), |typed| hook(typed, ctx));
    ctx.authority.world.return_state(actor, part, state);
    outcome
}

/// A game's own behaviour, which every copy of its objective shares. It is never changed.
#[derive(Debug)]
pub(super) struct Shared(AssertUnwindSafe<Arc<dyn AnyBehavior>>);

impl Shared {
    pub fn new(behavior: impl ObjectiveBehavior) -> Self {
        Self(AssertUnwindSafe(Arc::new(Erased(behavior))))
    }

    pub fn get(&self) -> &dyn AnyBehavior {
        &*self.0.0
    }
}

impl Clone for Shared {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.0.clone()))
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.0, &other.0.0)
    }
}
