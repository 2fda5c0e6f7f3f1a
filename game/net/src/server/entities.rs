//! The recent past of every entity, kept once for all clients.

use super::views::Views;
use crate::track::Track;
use crate::wire::layout::{Access, Layout};
use crate::{Collections, ConnectionId, EntityId, NetTick, Schema};

/// An entity as it is at the end of a tick.
#[derive(Clone, Copy, Debug)]
pub struct Entity<'a> {
    /// Its id.
    pub id: EntityId,
    /// An index into [`Schema::kinds`].
    pub kind: u16,
    /// The client that sees all of its fields.
    pub owner: Option<ConnectionId>,
    /// The team, from 0 to 31, that sees its team fields.
    pub team: Option<u8>,
    /// One word for each field of its kind.
    pub words: &'a [u32],
}

/// Why a tick or an entity was not recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// Ticks must rise.
    #[error("tick {} is not after the last one recorded", .0.0)]
    TickNotLater(NetTick),
    /// The schema has no such kind.
    #[error("the schema has no kind {0}")]
    UnknownKind(u16),
    /// The words do not match the kind's fields.
    #[error("the entity has {found} words, but its kind has {expected} fields")]
    WordCount {
        /// The number of fields.
        expected: usize,
        /// The number of words.
        found: usize,
    },
    /// The collections do not have the shape of this kind's, or pass one of its bounds.
    #[error("the entity's collections do not have the shape of kind {0}")]
    Collections(u16),
    /// Two entities of one tick share an index.
    #[error("two entities have the index {0}")]
    DuplicateIndex(u16),
}

pub(super) struct Stored {
    pub id: EntityId,
    pub kind: u16,
    pub owner: Option<ConnectionId>,
    /// The team as a mask.
    pub team: u32,
    pub born: u32,
    /// For each access, the last tick on which a visible field changed.
    pub changed: [u32; 3],
    recorded: u32,
    pub track: Track<Box<[u32]>>,
    /// For each access, the newest revision of its collections. Revision 0 is the default.
    pub revisions: [u32; 3],
    pub views: Option<Box<Views>>,
}

pub(super) struct Entities {
    pub layouts: Vec<Layout>,
    pub by_index: Vec<Option<Stored>>,
    pub tick: Option<u32>,
    /// How many ticks are kept.
    pub history: u32,
}

impl Entities {
    pub fn new(schema: &Schema, history: u32) -> Self {
        Self {
            layouts: Layout::of_kinds(schema),
            by_index: Vec::new(),
            tick: None,
            history,
        }
    }

    pub fn begin(&mut self, tick: NetTick) -> Result<Recorder<'_>, RecordError> {
        if self.tick >= Some(tick.0) {
            return Err(RecordError::TickNotLater(tick));
        }
        self.tick = Some(tick.0);
        Ok(Recorder {
            entities: self,
            tick: tick.0,
        })
    }
}

/// Takes the entities of one tick, in any order. Dropping it ends the tick.
pub struct Recorder<'a> {
    entities: &'a mut Entities,
    tick: u32,
}

impl Recorder<'_> {
    /// Adds an entity that has no collections to the tick.
    pub fn add(&mut self, entity: Entity<'_>) -> Result<(), RecordError> {
        self.add_with(entity, &Collections::default())
    }

    /// Adds an entity with its collections. A clone of those of the tick before costs nothing.
    pub fn add_with(
        &mut self,
        entity: Entity<'_>,
        collections: &Collections,
    ) -> Result<(), RecordError> {
        let Entity {
            id, kind, words, ..
        } = entity;
        let (tick, entities) = (self.tick, &mut *self.entities);
        let layout = entities.layouts.get(usize::from(kind));
        let layout = layout.ok_or(RecordError::UnknownKind(kind))?;
        let (expected, found) = (layout.len(), words.len());
        if expected != found {
            return Err(RecordError::WordCount { expected, found });
        }
        let index = usize::from(id.index);
        if entities.by_index.len() <= index {
            entities.by_index.resize_with(index + 1, || None);
        }
        let place = &mut entities.by_index[index];
        if place.as_ref().is_some_and(|old| old.recorded == tick) {
            return Err(RecordError::DuplicateIndex(id.index));
        }
        place.take_if(|old| (old.id, old.kind) != (id, kind));
        let known = place.as_ref().and_then(|old| old.views.as_ref());
        let is_known = known.is_some_and(|it| it.0[Access::Owner as usize] == *collections);
        let fits = match &layout.shape {
            Some(_) if is_known => true,
            Some(shape) => {
                shape.check(collections).is_ok() && shape.len(collections) == collections.len()
            }
            None => collections.is_empty(),
        };
        if !fits {
            return Err(RecordError::Collections(kind));
        }
        let stored = place.get_or_insert_with(|| Stored {
            id,
            kind,
            owner: None,
            team: 0,
            born: tick,
            changed: [tick; 3],
            recorded: tick,
            track: Track::default(),
            revisions: [0; 3],
            views: (layout.shape.as_ref()).map(|shape| Box::new(Views::new(shape))),
        });
        stored.recorded = tick;
        stored.owner = entity.owner;
        // Without team fields, team-mates can share the public's coding.
        let team = entity.team.filter(|_| layout.has_team_fields);
        stored.team = team.map_or(0, |n| 1u32.unbounded_shl(n.into()));

        let horizon = tick.saturating_sub(entities.history);
        let spare = stored.track.forget_before(horizon);
        let change = match stored.track.newest() {
            Some(old) => layout.change(old, words),
            None => Some(Access::Public),
        };
        if let Some(access) = change {
            stored.changed[access as usize..].fill(tick);
            let mut sample = spare.unwrap_or_else(|| words.into());
            sample.copy_from_slice(words);
            layout.trim(&mut sample);
            stored.track.insert(tick, sample);
        }
        if let (Some(views), Some(shape)) = (&mut stored.views, &layout.shape) {
            if is_known {
                // Equal words that are not shared would be compared in full on every tick.
                views.0[Access::Owner as usize].clone_from(collections);
            } else {
                views.update(shape, collections, &mut stored.revisions);
            }
        }
        Ok(())
    }
}

impl Drop for Recorder<'_> {
    fn drop(&mut self) {
        for place in &mut self.entities.by_index {
            place.take_if(|stored| stored.recorded != self.tick);
        }
    }
}
