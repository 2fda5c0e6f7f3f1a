//! The actors that exist, and the ids that name them.

use std::collections::VecDeque;

use muster_net::{Collections, EntityId, EntityState};
use muster_rules::time::Tick;
use muster_space::BodyKey;
use serde::{Deserialize, Serialize};

use super::collections::CollectionCache;
use crate::{
    PrefabId,
    actor::{Header, LivePrefab},
    replicate::{Value, Words},
};

/// Names one actor, on every machine. Once the actor is gone the id names nothing, even after its
/// place is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId {
    slot: u16,
    generation: u16,
}

impl ActorId {
    /// The most actors in one world. Each player takes up to three: controller, figures and pawn.
    #[doc(alias = "MAX")]
    pub const MOST: usize = 4096;

    pub(crate) fn to_bits(self) -> u32 {
        u32::from(self.slot) << 16 | u32::from(self.generation)
    }

    pub(crate) fn from_bits(bits: u32) -> Self {
        Self {
            slot: (bits >> 16) as u16,
            generation: bits as u16,
        }
    }

    pub(crate) fn body(self) -> BodyKey {
        BodyKey(self.to_bits().into())
    }

    pub(crate) fn of_body(key: BodyKey) -> Self {
        Self::from_bits(key.0 as u32)
    }

    pub(crate) fn entity(self) -> EntityId {
        EntityId {
            index: self.slot,
            generation: self.generation,
        }
    }

    pub(crate) fn of_entity(id: EntityId) -> Self {
        Self {
            slot: id.index,
            generation: id.generation,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Life {
    /// Spawned, and `begin_play` has yet to run.
    New,
    Playing,
    /// Its destruction has been asked for.
    Doomed,
}

/// An actor at the end of a tick, as the wire carries it.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct SavedState {
    pub words: Vec<u32>,
    pub collections: Collections,
}

impl From<EntityState<'_>> for SavedState {
    fn from(state: EntityState<'_>) -> Self {
        Self {
            words: state.words.into(),
            collections: state.collections.clone(),
        }
    }
}

pub(crate) struct Instance {
    pub id: ActorId,
    pub prefab: PrefabId,
    pub life: Life,
    /// Whether it has had `begin_play`, without which it gets no other hook.
    pub has_begun: bool,
    /// On the server, the tick on which it got its owner, until they are known to have been shown that.
    pub handed_over: Option<Tick>,
    /// On the server, whether it is let go of, and not removed, when its owner can no longer have it.
    pub outlives_owner: bool,
    /// When it was last sent along the ground.
    pub urged_at: Option<Tick>,
    /// On its owner's machine, counts the corrections of its prediction.
    pub rollbacks: u32,
    /// On the server, the NPC that spawned it, and answers for the damage that it deals.
    pub instigator: Option<crate::NpcId>,
    pub header: Header,
    /// One for each part; `None` while that part's own hook has it.
    pub states: Vec<Option<Box<dyn Value>>>,
    pub(super) collections: Option<Box<CollectionCache>>,
}

impl Instance {
    pub fn new(
        id: ActorId,
        prefab_id: PrefabId,
        prefab: &LivePrefab,
        header: Header,
        now: Tick,
    ) -> Self {
        let states = prefab
            .parts
            .iter()
            .map(|part| Some(part.new_state()))
            .collect();
        Self {
            id,
            prefab: prefab_id,
            life: Life::New,
            has_begun: false,
            handed_over: Some(now),
            outlives_owner: false,
            urged_at: None,
            rollbacks: 0,
            instigator: None,
            header,
            states,
            collections: CollectionCache::new(&prefab.collections),
        }
    }

    pub fn store(&self, words: &mut Vec<u32>) {
        self.header.store(words);
        self.states
            .iter()
            .flatten()
            .for_each(|state| state.store(words));
    }

    pub fn load(&mut self, words: &[u32]) {
        let words = &mut Words::new(words);
        self.header.load(words);
        self.states
            .iter_mut()
            .flatten()
            .for_each(|state| state.load(words));
    }

    pub fn load_between(&mut self, from: &[u32], to: &[u32], share: f32) {
        let mut next = Header::default();
        next.load(&mut Words::new(to));
        self.header.load(&mut Words::new(from));
        if next.teleports != self.header.teleports {
            return self.load(from);
        }
        let (from, to) = (&mut Words::new(from), &mut Words::new(to));
        self.header.load_between(from, to, share);
        for state in self.states.iter_mut().flatten() {
            state.load_between(from, to, share);
        }
    }
}

#[derive(Default)]
pub(crate) struct Actors {
    slots: Vec<Option<Instance>>,
    /// The next id of each emptied slot. Oldest first, which keeps a slot's lives far apart.
    free: VecDeque<ActorId>,
}

impl Actors {
    pub fn get(&self, id: ActorId) -> Option<&Instance> {
        let actor = self.slots.get(usize::from(id.slot))?.as_ref();
        actor.filter(|actor| actor.id == id)
    }

    pub fn get_mut(&mut self, id: ActorId) -> Option<&mut Instance> {
        let actor = self.slots.get_mut(usize::from(id.slot))?.as_mut();
        actor.filter(|actor| actor.id == id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Instance> {
        self.slots.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Instance> {
        self.slots.iter_mut().flatten()
    }

    /// An id for a new actor, which the caller must then insert.
    pub fn allocate(&mut self) -> Option<ActorId> {
        let unused = ActorId {
            slot: self.slots.len() as u16,
            generation: 0,
        };
        self.free
            .pop_front()
            .or((self.slots.len() < ActorId::MOST).then_some(unused))
    }

    pub fn insert(&mut self, actor: Instance) {
        let slot = usize::from(actor.id.slot);
        if self.slots.len() <= slot {
            self.slots.resize_with(slot + 1, || None);
        }
        self.slots[slot] = Some(actor);
    }

    pub fn remove(&mut self, id: ActorId) -> Option<Instance> {
        self.slots
            .get_mut(usize::from(id.slot))?
            .take_if(|actor| actor.id == id)
    }

    /// Lets [`allocate`](Self::allocate) use the slot of a removed actor again.
    pub fn recycle(&mut self, id: ActorId) {
        self.free.push_back(ActorId {
            generation: id.generation.wrapping_add(1),
            ..id
        });
    }
}
