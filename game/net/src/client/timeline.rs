//! What a client has heard about one entity index, and how that looks at a given moment.

use super::revisions::{Key, Revisions};
use crate::track::Track;
use crate::wire::layout::Access;
use crate::wire::patch::Cargo;
use crate::{Collections, EntityId, NetTick, Shape, ViewTime};

/// An entity at the view time: between two sets of words.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntityView<'a> {
    /// Its id.
    pub id: EntityId,
    /// Its kind.
    pub kind: u16,
    /// The words at or before the view time. Take discrete fields from here.
    pub from: &'a [u32],
    /// The words after it, or `from` again if there are none. While coasting, those before `from`.
    pub to: &'a [u32],
    /// How far it is from `from` to `to`, from 0 to 1. It is negative while snapshots are
    /// overdue, which keeps the entity going for up to 50 ms.
    pub blend: f32,
    /// The collections that go with `from`.
    pub collections: &'a Collections,
    /// Those that go with `to`.
    pub next_collections: &'a Collections,
}

/// An entity exactly as the server recorded it, less its hidden fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntityState<'a> {
    /// Its id.
    pub id: EntityId,
    /// Its kind.
    pub kind: u16,
    /// The newest tick for which the words are known to hold. It rises for an entity at rest too.
    pub tick: NetTick,
    /// Whether this client owns it.
    pub owned: bool,
    /// Its words.
    pub words: &'a [u32],
    /// Its collections on the same tick.
    pub collections: &'a Collections,
}

#[derive(Clone)]
pub(super) struct Sample {
    pub id: EntityId,
    pub kind: u16,
    pub access: Access,
    /// The tick from which the server has been showing this entity with this access.
    pub since: u32,
    /// The last tick on which the words are known to have been the same.
    pub until: u32,
    pub words: Box<[u32]>,
    pub revision: u32,
    /// Empty, except among the samples that are ready.
    pub collections: Collections,
}

impl Sample {
    pub fn key(&self) -> Key {
        Key {
            since: self.since,
            kind: self.kind,
            revision: self.revision,
        }
    }
}

/// What a timeline needs once an entity on it has collections.
struct Collected {
    /// The samples whose collections have come. No others are shown.
    ready: Track<Option<Sample>>,
    revisions: Revisions,
}

#[derive(Default)]
pub(super) struct Timeline {
    /// What deltas build on. A sample of `None` marks a despawn.
    heard: Track<Option<Sample>>,
    collected: Option<Box<Collected>>,
}

impl Timeline {
    pub fn at(&self, tick: u32) -> Option<&Sample> {
        self.heard.at(tick)?.1.as_ref()
    }

    pub fn revisions(&self) -> Option<&Revisions> {
        self.collected.as_ref().map(|it| &it.revisions)
    }

    fn shown(&self) -> &Track<Option<Sample>> {
        self.collected.as_ref().map_or(&self.heard, |it| &it.ready)
    }

    /// Adds a despawn, or a sample that has no collections.
    pub fn insert(&mut self, tick: u32, sample: Option<Sample>) {
        if let Some(collected) = &mut self.collected {
            collected.ready.insert(tick, sample.clone());
        }
        self.heard.insert(tick, sample);
    }

    /// Adds a sample that has collections, and what came with it towards them.
    pub fn insert_with(
        &mut self,
        sample: Sample,
        shape: &Shape,
        cargo: Option<Cargo>,
        horizon: u32,
    ) {
        let Collected { ready, revisions } = &mut **self.collected.get_or_insert_with(|| {
            Box::new(Collected {
                ready: self.heard.clone(),
                revisions: Revisions::default(),
            })
        });
        let mut make_ready = |tick, sample: &Sample, collections: &Collections| {
            let collections = collections.clone();
            ready.insert(
                tick,
                Some(Sample {
                    collections,
                    ..sample.clone()
                }),
            );
        };
        let (tick, key) = (sample.until, sample.key());
        let new = cargo.and_then(|cargo| revisions.receive(key, cargo, shape, (tick, horizon)));
        if let Some((key, collections)) = new {
            for (tick, waiting) in self.heard.iter() {
                if let Some(waiting) = waiting.as_ref().filter(|it| it.key() == key) {
                    make_ready(*tick, waiting, &collections);
                }
            }
        }
        if let Some(collections) = Revisions::get(Some(revisions), key, shape) {
            make_ready(tick, &sample, collections);
        }
        self.heard.insert(tick, Some(sample));
    }

    /// Notes that the newest sample at or before `tick` still held then.
    pub fn confirm(&mut self, tick: u32) {
        let Some((at, Some(sample))) = self.heard.at_mut(tick) else {
            return;
        };
        sample.until = sample.until.max(tick);
        let ready = self.collected.as_mut().and_then(|it| it.ready.at_mut(tick));
        if let Some((_, Some(ready))) = ready.filter(|ready| ready.0 == at) {
            ready.until = sample.until;
        }
    }

    /// Drops what no tick from `horizon` on needs.
    pub fn forget_before(&mut self, horizon: u32) {
        self.heard.forget_before(horizon);
        if let Some(collected) = &mut self.collected {
            collected.ready.forget_before(horizon);
            if self.heard.iter().all(|(_, sample)| sample.is_none()) {
                self.collected = None;
            }
        }
    }

    pub fn newest(&self) -> Option<EntityState<'_>> {
        let sample = self.shown().newest()?.as_ref()?;
        Some(EntityState {
            id: sample.id,
            kind: sample.kind,
            tick: NetTick(sample.until),
            owned: sample.access == Access::Owner,
            words: &sample.words,
            collections: &sample.collections,
        })
    }

    pub fn view(&self, time: ViewTime, coast: f32) -> Option<EntityView<'_>> {
        let tick = time.tick().0;
        let shown = self.shown();
        let next = shown.after(tick);
        let next = next.and_then(|(at, sample)| Some((at, sample.as_ref()?)));
        let from = match (shown.at(tick).and_then(|(_, it)| it.as_ref()), next) {
            (Some(from), Some((_, to))) if from.since == to.since => from,
            // The snapshots in which it first appeared were lost, but it is due all the same.
            (_, Some((_, to))) if to.since <= tick => to,
            (from, _) => from?,
        };
        let is_same = |to: &Sample| (to.id, to.kind) == (from.id, from.kind);
        let (to, blend) = match next {
            Some((at, to)) if is_same(to) && from.until <= tick => {
                let gone = (tick - from.until) as f32 + time.fraction();
                (to, gone / (at - from.until) as f32)
            }
            None if coast > 0.0 => match tick.checked_sub(1).and_then(|before| shown.at(before)) {
                Some((_, Some(before))) if is_same(before) && before.until == tick - 1 => {
                    (before, -coast)
                }
                _ => (from, 0.0),
            },
            _ => (from, 0.0),
        };
        Some(EntityView {
            id: from.id,
            kind: from.kind,
            from: &from.words,
            to: &to.words,
            blend,
            collections: &from.collections,
            next_collections: &to.collections,
        })
    }
}
