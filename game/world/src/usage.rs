//! The standard Use action: what a player could use, and how far a hold has got.

use std::{any::Any, ops::Deref};

use glam::Vec3;
use muster_rules::{player::PlayerIndex, time::Tick};
use serde::{Deserialize, Serialize};

use crate::{ActorId, Button, Door, Ray, World, brain::Agent};

/// What is this near a thing's origin, in metres, is the wall or the post that it is set in.
const MOUNT: f32 = 0.3;

/// An offer to be used, which [`Actor::usable`](crate::Actor::usable) makes to one player.
///
/// ```
/// # use muster_world::*;
/// #[derive(Clone)]
/// struct Chest;
///
/// impl Actor for Chest {
///     /// Whether it is empty.
///     type State = bool;
///
///     fn usable(&self, is_empty: &bool, _: &UseContext<'_>) -> Option<Usable> {
///         (!is_empty).then(|| Usable::new("Search").held_for(2.0))
///     }
///
///     fn used(&self, is_empty: &mut bool, ctx: &mut ActorContext<'_>, by: PlayerIndex) -> HookResult {
///         *is_empty = true;
///         ctx.add_score(by, 1);
///         Ok(())
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "Interactable")]
pub struct Usable {
    label: String,
    pub(crate) hold: f32,
    reach: Option<f32>,
}

impl Usable {
    pub(crate) const REACH: f32 = 2.0;

    /// One that takes a press, from within 2 m and in sight. `label` is what the prompt says: a
    /// Fluent key, or else the text itself.
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            hold: 0.0,
            reach: Some(Self::REACH),
        }
    }

    /// The same, taking Use to be held for this many seconds.
    #[must_use]
    pub fn held_for(self, seconds: f32) -> Self {
        Self {
            hold: seconds.max(0.0),
            ..self
        }
    }

    /// The same, from within this many metres of the actor's origin or of its solids.
    #[must_use]
    pub fn within(self, metres: f32) -> Self {
        Self {
            reach: Some(metres),
            ..self
        }
    }

    /// The same, from any distance, for an actor that has checked where the player is. It gives way
    /// to anything that is in reach.
    #[must_use]
    pub fn anywhere(self) -> Self {
        Self {
            reach: None,
            ..self
        }
    }
}

/// The context of [`Actor::usable`](crate::Actor::usable): the read-only world, and who is asking.
#[derive(Debug)]
pub struct UseContext<'a> {
    world: &'a World,
    id: ActorId,
    pub(crate) agent: Agent,
}

impl UseContext<'_> {
    /// The actor that is asked.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// The player who would use it. They have a pawn.
    pub fn player(&self) -> PlayerIndex {
        self.agent.player().unwrap_or(Agent::NO_PLAYER)
    }
}

impl Deref for UseContext<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

/// What Use would do for a player, for their HUD.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UsePrompt {
    /// What they would use.
    pub actor: ActorId,
    /// A Fluent key, or else the text itself.
    pub label: String,
    /// Seconds for which Use must be held; 0 for a press.
    pub hold: f32,
    /// How far their hold has got, from 0 to 1.
    pub progress: f32,
}

/// A hold that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hold {
    pub player: PlayerIndex,
    pub actor: ActorId,
    pub since: Tick,
    pub ends_at: Tick,
}

/// An offer that is in a player's reach.
pub(crate) struct Offer {
    pub actor: ActorId,
    /// The part that made it.
    pub part: usize,
    pub usable: Usable,
}

impl World {
    /// What Use would do for a player now: the thing that they are holding it on, or else the one in
    /// reach that is nearest and most in front of them.
    pub fn use_prompt(&self, player: PlayerIndex) -> Option<UsePrompt> {
        let Offer { actor, usable, .. } = self.offer_to(player)?;
        let hold = self
            .holds()
            .find(|hold| (hold.0, hold.1) == (player, actor));
        Some(UsePrompt {
            actor,
            label: usable.label,
            hold: usable.hold,
            progress: hold.map_or(0.0, |hold| hold.2),
        })
    }

    /// Every hold that is under way: whose it is, on what, and how far it has got, from 0 to 1.
    pub fn holds(&self) -> impl Iterator<Item = (PlayerIndex, ActorId, f32)> {
        self.state.progress.holds.iter().map(|hold| {
            let (done, all) = (
                self.now.tick.since(hold.since),
                hold.ends_at.since(hold.since),
            );
            let share = done as f32 / all.max(1) as f32;
            (hold.player, hold.actor, share.min(1.0))
        })
    }

    pub(crate) fn offer_to(&self, agent: impl Into<Agent>) -> Option<Offer> {
        let agent = agent.into();
        let pawn = agent.body(self);
        let pawn = pawn.filter(|_| self.state.allows_action(self.now))?;
        let held = self.holds().find(|hold| Some(hold.0) == agent.player());
        let offers = self.actors().filter_map(|actor| {
            let offer = self.offer_of(actor, agent)?;
            let is_near = offer.usable.reach.is_some();
            let rank = (held.is_some_and(|hold| hold.1 == actor), is_near);
            Some((rank, self.remoteness(pawn, &offer)?, offer))
        });
        let best = offers.min_by(|a, b| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)));
        best.map(|(.., offer)| offer)
    }

    /// What an actor offers someone, wherever they are.
    pub(crate) fn offer_of(&self, id: ActorId, agent: Agent) -> Option<Offer> {
        let actor = self.actors.get(id)?;
        let ctx = UseContext {
            world: self,
            id,
            agent,
        };
        // A game's own parts are promised a player.
        let is_meant =
            |part: &dyn Any| agent.player().is_some() || part.is::<Door>() || part.is::<Button>();
        let parts = self.prefabs[actor.prefab.index()].parts.iter();
        let parts = parts.zip(&actor.states).enumerate();
        let mut attached =
            parts.filter(|&(at, (part, _))| actor.header.has_part(at) && is_meant(&**part));
        let (part, usable) = attached
            .find_map(|(at, (part, state))| Some((at, part.offer(state.as_deref()?, &ctx)?)))?;
        self.is_enabled(id).then_some(Offer {
            actor: id,
            part,
            usable,
        })
    }

    /// The middle of a character, and the origin of any other actor.
    pub(crate) fn middle_of(&self, pawn: ActorId) -> Option<Vec3> {
        let body = self.prefabs[self.prefab_of(pawn)?.index()].body.as_ref();
        let capsule = body.and_then(|body| body.character);
        let rise = capsule.map_or(0.0, |capsule| capsule.height / 2.0);
        Some(self.transform(pawn)?.position + Vec3::Y * rise)
    }

    /// The distance to an offer, counted for more if it is aside or behind. `None` if it is out of reach.
    fn remoteness(&self, pawn: ActorId, offer: &Offer) -> Option<f32> {
        let (middle, eye) = (self.middle_of(pawn)?, self.eye(pawn));
        let place = self.transform(offer.actor)?.position;
        let (way, distance) = (place - middle).normalize_and_length();
        let remoteness = distance * (2.0 - eye.map_or(1.0, |eye| eye.direction.dot(way)));
        let Some(reach) = offer.usable.reach else {
            return Some(remoteness);
        };
        let is_near = distance <= reach || self.actors_within(middle, reach).contains(&offer.actor);
        let is_seen = |from: Vec3| {
            let ray = Ray::new(from, place - from, from.distance(place)).ignoring(pawn);
            self.cast_ray(ray).is_none_or(|hit| {
                let is_pawn = hit.actor.is_some_and(|it| self.allegiance(it).is_some());
                hit.actor == Some(offer.actor) || is_pawn || hit.point.distance(place) <= MOUNT
            })
        };
        let mut outlooks = eye.map(|eye| eye.position).into_iter().chain([middle]);
        (is_near && outlooks.any(is_seen)).then_some(remoteness)
    }
}
