//! Reads one part of a snapshot in full before any of it takes effect.

use super::revisions::{Key, Revisions};
use super::timeline::{Sample, Timeline};
use crate::wire::Baseline;
use crate::wire::bits::BitReader;
use crate::wire::layout::{Access, Layout, Past};
use crate::wire::patch::{self, Cargo};
use crate::wire::snapshot::{Cursor, PartHeader, Record};
use crate::{Collections, EntityId};

struct Change {
    index: usize,
    tick: u32,
    sample: Option<Sample>,
    cargo: Option<Cargo>,
    /// The baseline's tick, which tells when an entity at rest began to move.
    built_on: Option<u32>,
}

pub(super) struct Part {
    header: PartHeader,
    changes: Vec<Change>,
    end: usize,
}

pub(super) fn read(
    header: PartHeader,
    layouts: &[Layout],
    timelines: &[Timeline],
    reader: &mut BitReader,
) -> Option<Part> {
    let now = header.tick;
    let mut cursor = Cursor::new(header.first);
    let mut changes = Vec::new();
    loop {
        let (index, record) = cursor.read(reader)?;
        let short_index = u16::try_from(index).ok();
        let index = index as usize;
        let (tick, mut sample, mut built_on) = match record {
            Record::Delta(baseline) => {
                let sample = read_delta(now, baseline, layouts, timelines.get(index)?, reader)?;
                (now, Some(sample), now.checked_sub(baseline.age()))
            }
            Record::Whole { age } => {
                let sample = read_whole(now, age, short_index?, layouts, reader)?;
                (now, Some(sample), None)
            }
            Record::Gone { age } => (now.checked_sub(age)?, None, None),
            Record::End => {
                let end = index;
                return Some(Part {
                    header,
                    changes,
                    end,
                });
            }
        };
        let mut cargo = None;
        if let Some(sample) = &mut sample {
            let before = sample.revision;
            cargo = read_trailer(sample, layouts, timelines.get(index), reader)?;
            // The server vouches only for the baseline's fields, so the revision may be older than it.
            built_on.take_if(|_| sample.revision != before);
        }
        changes.push(Change {
            index,
            tick,
            sample,
            cargo,
            built_on,
        });
    }
}

fn read_whole(
    now: u32,
    age: u32,
    index: u16,
    layouts: &[Layout],
    reader: &mut BitReader,
) -> Option<Sample> {
    let generation = u16::try_from(reader.number(3)?).ok()?;
    let kind = u16::try_from(reader.number(3)?).ok()?;
    let access = *Access::ALL.get(reader.bits(2)? as usize)?;
    let layout = layouts.get(usize::from(kind))?;
    Some(Sample {
        id: EntityId { index, generation },
        kind,
        access,
        since: now.checked_sub(age)?,
        until: now,
        words: layout.read(access, &Past::still(&layout.defaults), reader)?,
        revision: 0,
        collections: Collections::default(),
    })
}

fn read_delta(
    now: u32,
    baseline: Baseline,
    layouts: &[Layout],
    timeline: &Timeline,
    reader: &mut BitReader,
) -> Option<Sample> {
    let [newest, middle, oldest] = baseline.ticks(now)?;
    let base = timeline.at(newest)?;
    // Words of another kind would have another length.
    let earlier = |tick| Some(&*timeline.at(tick).filter(|s| s.kind == base.kind)?.words);
    let words = [&*base.words, earlier(middle)?, earlier(oldest)?];
    let layout = layouts.get(usize::from(base.kind))?;
    Some(Sample {
        until: now,
        words: layout.read(base.access, &Past { baseline, words }, reader)?,
        collections: Collections::default(),
        ..*base
    })
}

/// Moves a sample on from its baseline's revision to its own, and gives what came with it.
fn read_trailer(
    sample: &mut Sample,
    layouts: &[Layout],
    timeline: Option<&Timeline>,
    reader: &mut BitReader,
) -> Option<Option<Cargo>> {
    let Some(shape) = &layouts.get(usize::from(sample.kind))?.shape else {
        return Some(None);
    };
    let (key, revisions) = (sample.key(), timeline.and_then(Timeline::revisions));
    let held = |revision| {
        Some(&**Revisions::get(
            revisions,
            Key { revision, ..key },
            shape,
        )?)
    };
    let cargo;
    (sample.revision, cargo) = patch::read_trailer(shape, key.revision, held, reader)?;
    Some(cargo)
}

impl Part {
    /// Adds the part to the timelines, which keep what is needed from `horizon` on.
    pub fn apply(self, layouts: &[Layout], timelines: &mut Vec<Timeline>, horizon: u32) {
        if timelines.len() < self.end {
            timelines.resize_with(self.end, Timeline::default);
        }
        let mut changes = self.changes.into_iter().peekable();
        let covered = timelines.iter_mut().enumerate().take(self.end);
        for (index, timeline) in covered.skip(self.header.first as usize) {
            timeline.forget_before(horizon);
            if let Some(change) = changes.next_if(|change| change.index == index) {
                if let Some(tick) = change.built_on {
                    timeline.confirm(tick);
                }
                let kind = change.sample.as_ref().map(|it| usize::from(it.kind));
                let shape = kind.and_then(|kind| layouts.get(kind)?.shape.as_ref());
                match (change.sample, shape) {
                    (Some(sample), Some(shape)) => {
                        timeline.insert_with(sample, shape, change.cargo, horizon);
                    }
                    (sample, _) => timeline.insert(change.tick, sample),
                }
            } else if self.header.complete {
                timeline.confirm(self.header.tick);
            }
        }
    }
}
