//! Spawning, moving and destroying actors.

use std::ops::{Deref, DerefMut};

use glam::Vec3;
use muster_rules::player::PlayerIndex;
use muster_space::Transform;

use super::{Authority, PawnDeath, Removal, Task};
use crate::{
    Actor, ActorId, EndReason, HookFault, Input, Map, PrefabId, PrefabRef, Ray, RayHit,
    UnknownPrefab,
    actor::{Call, Header, Life},
};

/// Why no actor was made.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SpawnError {
    /// The map does not have the prefab.
    #[error(transparent)]
    UnknownPrefab(#[from] UnknownPrefab),
    /// The world has [`ActorId::MOST`] actors.
    #[error("the world already has {} actors", ActorId::MOST)]
    TooManyActors,
    /// The transform is not made of numbers, or lies beyond [`Map::REACH`].
    #[error("{0} is no place for an actor")]
    OutOfReach(Vec3),
    /// The owner is not in the match.
    #[error("there is no player {0} to own the actor")]
    UnknownOwner(PlayerIndex),
}

/// The context of an actor's hooks on the server: the [`Authority`], and which actor this is.
#[derive(Debug)]
pub struct ActorContext<'a> {
    authority: &'a mut Authority,
    id: ActorId,
}

impl ActorContext<'_> {
    /// The actor whose hook this is.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// Its owner's input for this tick, or for an NPC its brain's; the default if it has neither.
    pub fn input<I: Input>(&self) -> I {
        self.input_for(self.id)
    }

    /// Where the actor is.
    pub fn own_transform(&self) -> Transform {
        self.transform(self.id).unwrap_or_default()
    }
}

impl Deref for ActorContext<'_> {
    type Target = Authority;

    fn deref(&self) -> &Authority {
        self.authority
    }
}

impl DerefMut for ActorContext<'_> {
    fn deref_mut(&mut self) -> &mut Authority {
        self.authority
    }
}

impl Authority {
    /// Makes an actor that belongs to nobody. It exists and takes up its place at once, so its state
    /// can be set; its `begin_play` runs once the present hook has returned.
    pub fn spawn<'a>(
        &mut self,
        prefab: impl Into<PrefabRef<'a>>,
        at: Transform,
    ) -> Result<ActorId, SpawnError> {
        let prefab = self.map().find_prefab(prefab)?;
        self.make(prefab, at, None)
    }

    /// Makes an actor that gets `owner`'s input, shows them its private fields and goes when they leave.
    pub fn spawn_for<'a>(
        &mut self,
        owner: PlayerIndex,
        prefab: impl Into<PrefabRef<'a>>,
        at: Transform,
    ) -> Result<ActorId, SpawnError> {
        let prefab = self.map().find_prefab(prefab)?;
        self.make(prefab, at, Some(owner))
    }

    /// Gives an actor to another player, or to nobody. A controller, and the pawn that a player controls, stay
    /// with that player. A pawn that they have parked ceases to be one.
    pub fn set_owner(&mut self, actor: ActorId, owner: Option<PlayerIndex>) {
        let is_pawn = self.owner(actor).is_some_and(|it| it.pawn == Some(actor));
        let is_free = !is_pawn && !self.is_fixture(actor);
        let is_known = owner.is_none_or(|owner| self.is_present(owner));
        if let Some(actor) = self
            .world
            .actors
            .get_mut(actor)
            .filter(|actor| is_free && is_known && actor.header.owner != owner)
        {
            (actor.header.owner, actor.header.is_parked) = (owner, false);
            actor.handed_over = Some(self.world.now.tick);
        }
    }

    /// Removes an actor once the present hook has returned, or for an actor's hook once every actor
    /// has had that hook. Nothing is scored: see [`kill`](Self::kill). A controller goes only with its player,
    /// and an objective only by the rules.
    pub fn destroy(&mut self, actor: ActorId) {
        if !self.is_fixture(actor) {
            self.doom(actor, Removal::Destroyed);
        }
    }

    /// Takes the part `A` off an actor, which carries on without it.
    pub fn detach<A: Actor>(&mut self, actor: ActorId) {
        if let Some((part, _)) = self.find_part::<A>(actor) {
            self.tasks.push_back(Task::Detach(actor, part));
        }
    }

    /// Puts an actor somewhere else, without anyone seeing it travel there. What is attached to it goes
    /// along. If it is itself attached, it leaves its parent.
    pub fn teleport(&mut self, actor: ActorId, to: Transform) {
        if !Map::reaches(&to) {
            return;
        }
        self.detach_from_parent(actor);
        if let Some(instance) = self.world.actors.get_mut(actor) {
            instance.header.set_transform(to);
            instance.header.teleports = instance.header.teleports.wrapping_add(1);
            self.world.settle_pose(actor, true);
        }
    }

    /// The velocity of an actor's body, in metres a second.
    pub fn velocity(&self, actor: ActorId) -> Option<Vec3> {
        self.space.velocity(actor.body())
    }

    /// Sets the velocity of a dynamic body.
    pub fn set_velocity(&mut self, actor: ActorId, velocity: Vec3) {
        self.world.note_urge(actor, velocity);
        self.world.space.set_velocity(actor.body(), velocity);
    }

    /// Pushes a dynamic body, in newton seconds. To push a character, add to its motor's velocity.
    pub fn apply_impulse(&mut self, actor: ActorId, impulse: Vec3) {
        self.world.note_urge(actor, impulse);
        self.world.space.apply_impulse(actor.body(), impulse);
    }

    /// Casts a ray against the world as `player` saw it when they made this tick's input, so that a
    /// shot which was on target on their screen hits. It goes back 0.4 s at most, little farther than
    /// their measured round trip, and by about as much for each shot.
    #[doc(alias = "lag_compensation")]
    pub fn cast_ray_as_seen_by(&self, player: PlayerIndex, ray: Ray) -> Option<RayHit> {
        let Some(seen) = self
            .participants
            .get(&player)
            .and_then(|player| player.rewind.moment)
        else {
            return self.cast_ray(ray);
        };
        let hit =
            self.space
                .cast_ray_at(seen, ray.origin, ray.direction, ray.length, ray.targets());
        hit.map(|hit| self.describe_hit(hit))
    }

    pub(crate) fn make(
        &mut self,
        prefab: PrefabId,
        at: Transform,
        owner: Option<PlayerIndex>,
    ) -> Result<ActorId, SpawnError> {
        if !Map::reaches(&at) {
            return Err(SpawnError::OutOfReach(at.position));
        }
        if let Some(absent) = owner.filter(|&owner| self.player(owner).is_none()) {
            return Err(SpawnError::UnknownOwner(absent));
        }
        let id = self
            .world
            .actors
            .allocate()
            .ok_or(SpawnError::TooManyActors)?;
        let mut header = Header {
            owner,
            ..Header::default()
        };
        header.set_transform(at);
        self.world.insert(id, prefab, header);
        self.pass_on_blame(id);
        self.tasks.push_back(Task::BeginPlay(id));
        self.journal.iter_mut().for_each(|journal| journal.push(id));
        Ok(id)
    }

    /// Whether the actor is a controller or an objective or holds figures, which the framework alone removes.
    pub(super) fn is_fixture(&self, actor: ActorId) -> bool {
        let of_player = self
            .owner(actor)
            .map_or([None; 2], |owner| [owner.controller, owner.figures]);
        of_player.contains(&Some(actor))
            || self.objective_actors.contains(&actor)
            || self.state.progress.figures == Some(actor)
    }

    pub(crate) fn is_alive(&self, actor: ActorId) -> bool {
        self.actors
            .get(actor)
            .is_some_and(|actor| actor.life != Life::Doomed)
    }

    /// Marks an actor for removal. The first cause given is the one that counts.
    pub(crate) fn doom(&mut self, id: ActorId, cause: Removal) {
        let id = match self.possessor(id).filter(|_| self.is_alive(id)) {
            Some(player) => self.part_from(player.index, id, &cause),
            None => Some(id),
        };
        let Some(id) = id else { return };
        let player = self.possessor(id).map(|player| player.index);
        if let Some(actor) = self
            .world
            .actors
            .get_mut(id)
            .filter(|actor| actor.life != Life::Doomed)
        {
            actor.life = Life::Doomed;
            let position = actor.header.position;
            let death = player.map(|player| PawnDeath {
                player,
                pawn: id,
                position,
                cause,
            });
            self.tasks.push_back(Task::Destroy(id, death));
        }
    }

    /// Runs `begin_play` on each part of a new actor, and gives back the failures.
    pub(super) fn begin_actor(&mut self, id: ActorId) -> Vec<HookFault> {
        let Some(actor) = self
            .world
            .actors
            .get_mut(id)
            .filter(|actor| actor.life == Life::New)
        else {
            return Vec::new();
        };
        actor.life = Life::Playing;
        actor.has_begun = true;
        let parts = 0..actor.states.len();
        parts
            .filter_map(|part| self.call_part(id, part, Call::BeginPlay).err())
            .collect()
    }

    pub(super) fn end_actor(&mut self, id: ActorId, reason: EndReason) {
        self.call_actor(id, Call::EndPlay(reason));
        for child in self.attached_to(id).collect::<Vec<_>>() {
            self.detach_from_parent(child);
        }
        if self.world.remove(id).is_some() {
            self.world.actors.recycle(id);
            self.world.state.board.forget_node(id);
        }
    }

    pub(super) fn detach_part(&mut self, id: ActorId, part: usize) {
        let fault = self
            .call_part(id, part, Call::EndPlay(EndReason::Destroyed))
            .err();
        self.outbox.faults.extend(fault);
        if let Some(actor) = self.world.actors.get_mut(id) {
            actor.header.detached |= 1 << part;
        }
    }

    /// Calls a hook on each part of an actor.
    pub(super) fn call_actor(&mut self, id: ActorId, call: Call<'_>) {
        for part in 0..self.actors.get(id).map_or(0, |actor| actor.states.len()) {
            let fault = self.call_part(id, part, call).err();
            self.outbox.faults.extend(fault);
        }
    }

    pub(crate) fn call_part(
        &mut self,
        id: ActorId,
        at: usize,
        call: Call<'_>,
    ) -> Result<(), HookFault> {
        let Some(prefab) = self
            .actors
            .get(id)
            .filter(|actor| actor.has_begun)
            .map(|actor| actor.prefab)
        else {
            return Ok(());
        };
        let Some(mut state) = self.world.lend_state(id, at) else {
            return Ok(());
        };
        let prefabs = self.prefabs.clone();
        let prefab = &prefabs[prefab.index()];
        let part = &prefab.parts[at];
        let outer = self.acting.replace(id);
        let outcome = part.run(
            &mut *state,
            &mut ActorContext {
                authority: self,
                id,
            },
            call,
        );
        self.acting = outer;
        self.world.return_state(id, at, state);
        outcome.map_err(|cause| prefab.fault(&**part, call.name(), cause))
    }
}
