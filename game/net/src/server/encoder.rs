//! Codes an entity once for each tick, baseline and access, however many clients need it.

use std::collections::BTreeMap;

use super::delivery::Version;
use super::entities::{Entities, Stored};
use crate::Shape;
use crate::wire::Baseline;
use crate::wire::bits::{BitWriter, Span};
use crate::wire::layout::{Access, Past};
use crate::wire::patch::{self, Patch, Portion};

/// How many codings of one entity are remembered. A clash only costs coding it again.
const WAYS: usize = 64;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    span: Span,
}

/// Where the codings for one baseline and access are kept.
#[derive(Clone, Copy)]
pub(super) struct Shelf {
    pub baseline: Option<Baseline>,
    access: Access,
    key: u64,
    start: usize,
}

#[derive(Default)]
pub(super) struct Encoder {
    /// The bits of all this tick's codings.
    pub store: BitWriter,
    /// By way and then by index, so that a client with one baseline reads straight through.
    entries: Vec<Entry>,
    /// Where each way starts in `entries`, once it has been used on this tick.
    ways: Vec<Option<usize>>,
    ways_used: usize,
    /// Part of every key, which spares clearing the entries.
    round: u32,
    /// This tick's patches, by index, access and base.
    patches: BTreeMap<(u16, Access, u32), Patch>,
}

impl Encoder {
    pub fn begin_tick(&mut self) {
        self.store.clear();
        self.patches.clear();
        self.ways.clear();
        self.ways.resize(WAYS, None);
        self.ways_used = 0;
        self.round = self.round.wrapping_add(1);
    }

    pub fn shelf(
        &mut self,
        entities: &Entities,
        access: Access,
        baseline: Option<Baseline>,
    ) -> Shelf {
        let variant = baseline.map_or(0, Baseline::key) << 2 | access as u32;
        // Neighbouring ages, the usual case, get different ways.
        let way = ((variant >> 10) + (variant & 1023) % 61 * 29) as usize % WAYS;
        let start = match access {
            // Only one client needs an owner's coding, so it is not kept.
            Access::Owner => usize::MAX / 2,
            _ => *self.ways[way].get_or_insert_with(|| {
                let count = entities.by_index.len();
                self.ways_used += 1;
                let needed = self.entries.len().max(self.ways_used * count);
                self.entries.resize(needed, Entry::default());
                (self.ways_used - 1) * count
            }),
        };
        Shelf {
            baseline,
            access,
            key: u64::from(self.round) << 32 | u64::from(variant),
            start,
        }
    }

    /// The body of an entity's record, for a client that has its newest collections: a delta, or the
    /// whole entity if there is no baseline.
    #[inline(always)]
    pub fn body(&mut self, entities: &Entities, entity: &Stored, shelf: &Shelf) -> Option<Span> {
        let (place, key) = (shelf.start + usize::from(entity.id.index), shelf.key);
        if let Some(entry) = self.entries.get(place).filter(|entry| entry.key == key) {
            return Some(entry.span);
        }
        let revision = entity.revisions[shelf.access as usize];
        let span = self.code(
            entities,
            entity,
            shelf.access,
            shelf.baseline,
            revision,
            None,
        )?;
        if let Some(entry) = self.entries.get_mut(place) {
            *entry = Entry { key, span };
        }
        Some(span)
    }

    /// The patch from the version that a client holds to the newest.
    pub fn patch(
        &mut self,
        index: u16,
        access: Access,
        shape: &Shape,
        held: &Version,
        newest: &Version,
    ) -> Patch {
        let patch = self.patches.entry((index, access, held.revision));
        let patch = patch.or_insert_with(|| {
            let old = if held.revision == 0 {
                &shape.default
            } else {
                &held.words
            };
            Patch::new(
                shape,
                (held.revision, old),
                (newest.revision, &newest.words),
            )
        });
        patch.clone()
    }

    /// Codes a body for a client that has acknowledged the revision `held`.
    #[inline(never)]
    pub fn code(
        &mut self,
        entities: &Entities,
        entity: &Stored,
        access: Access,
        baseline: Option<Baseline>,
        held: u32,
        cargo: Option<(&Patch, &Portion)>,
    ) -> Option<Span> {
        let layout = entities.layouts.get(usize::from(entity.kind))?;
        let words = entity.track.newest()?;
        let past = match baseline {
            Some(baseline) => {
                let [newest, middle, oldest] = baseline.ticks(entities.tick?)?;
                let at = |tick| entity.track.at(tick).map(|(_, words)| &**words);
                let words = [at(newest)?, at(middle)?, at(oldest)?];
                Past { baseline, words }
            }
            None => Past::still(&layout.defaults),
        };
        Some(self.store.span(|out| {
            if baseline.is_none() {
                out.number(entity.id.generation.into(), 3);
                out.number(entity.kind.into(), 3);
                out.bits(access as u32, 2);
            }
            layout.write(access, &past, words, out);
            if layout.shape.is_some() {
                let least = if baseline.is_some() { held } else { 0 };
                patch::write_trailer(least, entity.revisions[access as usize], cargo, out);
            }
        }))
    }
}
