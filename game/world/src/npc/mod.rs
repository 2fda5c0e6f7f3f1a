//! NPCs: actors that fight and are no players, and whom they fight.

mod death;
mod minds;
mod spawner;
mod words;

use glam::Vec3;
use muster_rules::{rules::Rules, teams::Team};
use muster_space::Transform;

pub use self::{
    death::{NpcDeath, NpcKill},
    spawner::{WaveGroup, WaveSpawner, WaveState, placed_spawners},
};
pub(crate) use self::{minds::Minds, words::words};
use crate::{Actor, ActorContext, ActorId, EndReason, HookResult, Prefab, PrefabId, Threat, World};

/// Within this many metres of a hostile NPC, a start is not safe.
const THREAT_RADIUS: f32 = 5.0;

/// The part that makes an actor a non-player character: a monster, a turret, an escort. It takes no
/// seat, is blamed for the damage that it deals, can be [killed](crate::Authority::kill) for points,
/// and is steered by the [`Brain`](crate::Brain) of any of its parts.
///
/// ```
/// # use muster_world::*;
/// #[derive(Clone)]
/// struct Spikes;
///
/// impl Actor for Spikes {
///     type State = ();
///
///     fn touched(&self, _: &mut (), ctx: &mut ActorContext<'_>, touch: &Touch) -> HookResult {
///         if let Some(other) = touch.other.filter(|&it| touch.began && ctx.are_hostile(ctx.id(), it)) {
///             ctx.damage(Damage::new(other, 20.0, "spikes"));
///         }
///         Ok(())
///     }
/// }
///
/// let urchin = Prefab::new("urchin").with(Npc::named("Urchin")).with(Spikes);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "Enemy", alias = "Monster")]
pub struct Npc {
    /// What the kill feed and the match log call it. Empty: its prefab's name.
    pub name: String,
    /// How many kills of an opponent it is worth, in the points of `scoring.kill`.
    pub worth: u16,
    /// The team that it fights for. With none it fights every player, alongside the other NPCs that have none.
    pub team: Option<Team>,
    /// Whether doors open for it, and it can press buttons.
    pub opens_doors: bool,
}

impl Npc {
    /// An enemy of every player, which is worth one kill and opens doors.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            worth: 1,
            team: None,
            opens_doors: true,
        }
    }
}

impl Actor for Npc {
    type State = ();

    fn begin_play(&self, _: &mut (), ctx: &mut ActorContext<'_>) -> HookResult {
        let id = ctx.id();
        ctx.wake_npc(id);
        Ok(())
    }

    fn end_play(&self, _: &mut (), ctx: &mut ActorContext<'_>, _: EndReason) -> HookResult {
        let id = ctx.id();
        ctx.forget_npc(id);
        Ok(())
    }

    fn threat(&self, _: &(), transform: &Transform) -> Option<Threat> {
        // Above the floor, which would shelter everyone from a point that lies in it.
        let threat = Threat::new(transform.position + Vec3::Y * 0.5, THREAT_RADIUS);
        self.team.is_none().then_some(threat)
    }
}

/// Names an NPC as the one to blame. It stays true after that NPC is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NpcId {
    actor: ActorId,
    prefab: PrefabId,
}

impl NpcId {
    /// The actor that it is, or was.
    pub fn actor(self) -> ActorId {
        self.actor
    }

    /// What it was made from.
    pub fn prefab(self) -> PrefabId {
        self.prefab
    }
}

/// What the NPCs that are made from `prefab` are called, if it makes NPCs.
pub fn npc_name(prefab: &Prefab) -> Option<&str> {
    let own = prefab.npc.as_ref()?.name.trim();
    Some(if own.is_empty() { prefab.name() } else { own })
}

/// Whom a pawn or an NPC fights for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Allegiance {
    Player(Option<Team>),
    Npc(Option<Team>),
}

impl Allegiance {
    pub fn opposes(self, other: Self, rules: &Rules) -> bool {
        let team = |(Self::Player(team) | Self::Npc(team)): Self| team;
        [self, other] != [Self::Npc(None); 2] && rules.are_opposed(team(self), team(other))
    }
}

impl World {
    /// The NPC that an actor is, if it has the part [`Npc`] and no player possesses it.
    pub fn npc(&self, actor: ActorId) -> Option<NpcId> {
        self.npc_part(actor)?;
        let prefab = self.prefab_of(actor)?;
        Some(NpcId { actor, prefab })
    }

    /// Every NPC, in an order that is the same each time.
    pub fn npcs(&self) -> impl Iterator<Item = ActorId> {
        let actors = self.actors.iter();
        let kinds = actors.filter(|actor| self.prefabs[actor.prefab.index()].npc.is_some());
        kinds
            .map(|actor| actor.id)
            .filter(|&id| self.npc_part(id).is_some())
    }

    /// Whether two actors fight each other. Each must be a possessed pawn or an NPC.
    #[doc(alias = "is_enemy")]
    pub fn are_hostile(&self, one: ActorId, other: ActorId) -> bool {
        let sides = self.allegiance(one).zip(self.allegiance(other));
        one != other && sides.is_some_and(|(one, other)| one.opposes(other, self.rules()))
    }

    pub(crate) fn npc_part(&self, actor: ActorId) -> Option<&Npc> {
        self.prefabs[self.prefab_of(actor)?.index()].npc.as_ref()?;
        self.part(actor).filter(|_| self.possessor(actor).is_none())
    }

    pub(crate) fn allegiance(&self, actor: ActorId) -> Option<Allegiance> {
        match self.possessor(actor) {
            Some(player) => Some(Allegiance::Player(player.team)),
            None => Some(Allegiance::Npc(self.npc_part(actor)?.team)),
        }
    }

    pub(crate) fn allegiance_of_npc(&self, npc: NpcId) -> Option<Allegiance> {
        Some(Allegiance::Npc(self.kind_of_npc(npc)?.team))
    }

    pub(crate) fn npc_name(&self, npc: NpcId) -> &str {
        let prefab = self.prefabs.get(npc.prefab.index());
        prefab.and_then(|it| npc_name(it)).unwrap_or_default()
    }

    /// `None` for an id from another map.
    fn kind_of_npc(&self, npc: NpcId) -> Option<&Npc> {
        self.prefabs.get(npc.prefab.index())?.npc.as_deref()
    }
}
