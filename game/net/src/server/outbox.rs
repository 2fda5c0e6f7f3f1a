//! Chooses what goes into one client's snapshot, and cuts it into datagrams.

use std::num::NonZeroU8;
use std::ops::Range;

use bytes::Bytes;

use super::SendOptions;
use super::delivery::{Delivery, Due, Version};
use super::encoder::Encoder;
use super::entities::{Entities, Stored};
use super::knowledge::{Indices, Knowledge, Known, Telling};
use crate::wire::Baseline;
use crate::wire::bits::{BitWriter, Span};
use crate::wire::layout::Access;
use crate::wire::patch::Portion;
use crate::wire::snapshot::{Cursor, PartHeader, Record};
use crate::{ConnectionId, EntityId, Epoch, MIN_DATAGRAM_SIZE};

/// How much more a client's own entities and despawns matter than the rest.
const PRESSING: f32 = 16.0;
/// A guess at a record's framing when its neighbours have been put off.
const SCATTERED_BITS: usize = 12;
/// How many ticks a rank is good for.
const RANK_TICKS: u32 = 16;
/// No more bytes than this are needed for the framing of a part, a record and a piece of a patch.
const FRAMING_BYTES: usize = 96;
/// A patch takes at most half of the budget, but is not cut into smaller pieces than this for it.
const MIN_PIECE_BYTES: usize = 128;

#[derive(Clone, Copy)]
struct Update {
    index: u32,
    record: Record,
    body: Span,
    weight: f32,
}

pub(super) struct Part {
    pub bytes: Bytes,
    /// The indices that have a record in it.
    pub indices: Indices,
}

/// Working space that all clients share.
#[derive(Default)]
pub(super) struct Outbox {
    updates: Vec<Update>,
    /// The updates that carry some of a patch, by index.
    cargoes: Vec<(u32, Portion)>,
    writer: BitWriter,
}

#[inline]
fn access(entity: &Stored, viewer: ConnectionId, teams: u32) -> Access {
    if entity.owner == Some(viewer) {
        Access::Owner
    } else if entity.team & teams != 0 {
        Access::Team
    } else {
        Access::Public
    }
}

/// Whether the client has the entity's fields as they are, and needs no record to say so.
#[inline]
fn is_at_rest(entity: &Stored, access: Access, known: &mut Known, now: u32) -> bool {
    let is_held = known.holds_since(entity.changed[access as usize]);
    // An owner checks its prediction against every tick, even one with no change.
    if is_held && access == Access::Owner {
        known.hold(now.saturating_sub(1));
    }
    is_held && access != Access::Owner
}

/// A client that may lack an entity's newest collections.
struct Recipient<'a> {
    access: Access,
    known: &'a mut Known,
    delivery: &'a mut Delivery,
    presumed: &'a Range<u32>,
    options: SendOptions,
}

impl Outbox {
    /// Lists everything that the client is not known to have.
    pub fn gather(
        &mut self,
        entities: &Entities,
        encoder: &mut Encoder,
        knowledge: &mut Knowledge,
        viewer: ConnectionId,
        options: SendOptions,
        mut priority: impl FnMut(EntityId) -> Option<f32>,
    ) {
        self.updates.clear();
        self.cargoes.clear();
        let Some(now) = entities.tick else { return };
        let (known, presumed) = (&mut knowledge.by_index, &knowledge.presumed);
        let (deliveries, sent) = (&mut knowledge.deliveries, &knowledge.sent);
        known.resize(entities.by_index.len(), Known::default());
        // Most entities are held as the one before is, and so have its baseline.
        let mut holding = (0, Access::Owner);
        let mut shelf = encoder.shelf(entities, Access::Owner, None);
        for (index, (place, known)) in entities.by_index.iter().zip(known).enumerate() {
            let (record, body, weight) = if let Some(entity) = place
                && let Some(weight) = priority(entity.id)
            {
                let access = access(entity, viewer, options.teams);
                if known.telling != Telling::Entity(access) || known.since < entity.born {
                    *known = Known::begin(Telling::Entity(access), now);
                }
                let revision = entity.revisions[access as usize];
                if revision != 0 && deliveries.len() <= index {
                    deliveries.resize_with(index + 1, Delivery::default);
                }
                let coded =
                    if revision != 0 && deliveries[index].is_behind(known.since, revision, sent) {
                        let recipient = Recipient {
                            access,
                            known,
                            delivery: &mut deliveries[index],
                            presumed,
                            options,
                        };
                        self.code_with_patch(entities, entity, encoder, recipient)
                    } else {
                        if is_at_rest(entity, access, known, now) {
                            known.hold(now);
                            continue;
                        }
                        if holding != (known.holding(presumed), access) {
                            holding = (known.holding(presumed), access);
                            let baseline = known.baseline(presumed, now, entities.history);
                            shelf = encoder.shelf(entities, access, baseline);
                        }
                        encoder
                            .body(entities, entity, &shelf)
                            .map(|body| (shelf.baseline, body))
                    };
                let Some((baseline, body)) = coded else {
                    continue;
                };
                let age = now - known.since;
                let record = baseline.map_or(Record::Whole { age }, Record::Delta);
                let weight = if weight > 0.01 {
                    weight.min(100.0)
                } else {
                    0.01
                };
                let boost = if access == Access::Owner {
                    PRESSING
                } else {
                    1.0
                };
                (record, body, weight * boost)
            } else {
                match known.telling {
                    Telling::Entity(_) => {
                        *known = Known::begin(Telling::Gone, now);
                        deliveries.get_mut(index).map(std::mem::take);
                    }
                    Telling::Gone if !known.holds_since(known.since) => {}
                    Telling::Gone | Telling::Nothing => continue,
                }
                let age = now - known.since;
                (Record::Gone { age }, Span::default(), PRESSING)
            };
            self.updates.push(Update {
                index: index as u32,
                record,
                body,
                weight,
            });
        }
    }

    /// The baseline and the body of a record that may carry a patch; `None` if it needs no record.
    #[cold]
    fn code_with_patch(
        &mut self,
        entities: &Entities,
        entity: &Stored,
        encoder: &mut Encoder,
        to: Recipient<'_>,
    ) -> Option<(Option<Baseline>, Span)> {
        let Recipient {
            access,
            known,
            delivery,
            presumed,
            options,
        } = to;
        let (now, views) = (entities.tick?, entity.views.as_ref()?);
        let revision = entity.revisions[access as usize];
        let due = delivery.due(revision);
        // Should its patch be lost, the client is only late: its fields and collections still agree.
        if is_at_rest(entity, access, known, now) && due != Due::Now {
            known.hold(now);
            return None;
        }
        let baseline = known.baseline(presumed, now, entities.history);
        let shelf = encoder.shelf(entities, access, baseline);
        let plain = encoder.body(entities, entity, &shelf)?;
        let shape = entities
            .layouts
            .get(usize::from(entity.kind))?
            .shape
            .as_ref()?;
        let room = (options.datagram_size.max(MIN_DATAGRAM_SIZE))
            .saturating_sub(FRAMING_BYTES + plain.bits as usize / 8)
            .min((options.budget / 2).max(MIN_PIECE_BYTES));
        let words = views.0[access as usize].clone();
        let newest = Version { revision, words };
        let make = |held: &Version| encoder.patch(entity.id.index, access, shape, held, &newest);
        let held = delivery.acknowledged();
        let offer = (due != Due::No)
            .then(|| delivery.offer(newest.clone(), room, make))
            .flatten();
        let cargo = offer.as_ref().map(|(patch, portion)| (*patch, portion));
        let body = encoder.code(entities, entity, access, baseline, held, cargo)?;
        let index = entity.id.index.into();
        self.cargoes
            .extend(offer.map(|(_, portion)| (index, portion)));
        Some((baseline, body))
    }

    /// Notes what the next part holds.
    pub fn note_sent(&self, tick: u32, indices: Indices, knowledge: &mut Knowledge) {
        let sequence = knowledge.sent.next_sequence();
        for (index, portion) in self.cargoes.iter().filter(|it| indices.contains(it.0)) {
            knowledge.deliveries[*index as usize].sent(sequence, portion.clone());
        }
        knowledge.sent.push(tick, indices);
    }

    /// Packs what was gathered, putting off the least urgent until the rest fits the budget.
    pub fn pack(
        &mut self,
        epoch: Epoch,
        mut header: PartHeader,
        encoder: &Encoder,
        knowledge: &mut Knowledge,
        options: SendOptions,
        mut rank: impl FnMut(u32) -> Option<NonZeroU8>,
    ) -> Vec<Part> {
        let end = knowledge.by_index.len() as u32;
        let part_bits = options
            .datagram_size
            .max(MIN_DATAGRAM_SIZE)
            .saturating_mul(8);
        loop {
            let parts = self.write(epoch, header, end, &encoder.store, part_bits);
            let size: usize = parts.iter().map(|part| part.bytes.len()).sum();
            if size <= options.budget || self.updates.len() <= 1 {
                if std::mem::replace(&mut knowledge.is_behind, !header.complete) && header.complete
                {
                    knowledge
                        .by_index
                        .iter_mut()
                        .for_each(|known| known.urgency = 0.0);
                }
                return parts;
            }
            if header.complete {
                self.weigh(header.tick, knowledge, &mut rank);
            }
            self.put_off(options.budget, size, header.complete, knowledge);
            header.complete = false;
        }
    }

    /// Turns each update's weight into its urgency: times its rank, plus what it has gathered.
    fn weigh(
        &mut self,
        tick: u32,
        knowledge: &mut Knowledge,
        mut rank: impl FnMut(u32) -> Option<NonZeroU8>,
    ) {
        for update in &mut self.updates {
            let known = &mut knowledge.by_index[update.index as usize];
            if known.rank.is_none() || tick.wrapping_add(update.index).is_multiple_of(RANK_TICKS) {
                known.rank = rank(update.index);
            }
            let rank = f32::from(known.rank.map_or(1, NonZeroU8::get));
            // Taken out here and put back only if the update is put off.
            update.weight = update.weight * rank + std::mem::take(&mut known.urgency);
        }
    }

    fn put_off(&mut self, budget: usize, size: usize, first: bool, knowledge: &mut Knowledge) {
        let cost = |update: &Update| update.body.bits as usize + SCATTERED_BITS;
        let updates = &mut self.updates;
        let mut excess = if first {
            updates
                .iter()
                .map(cost)
                .sum::<usize>()
                .saturating_sub(budget * 8)
        } else {
            (size - budget) * 8
        };
        updates.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        while updates.len() > 1
            && let Some(update) = updates.pop()
        {
            knowledge.by_index[update.index as usize].urgency = update.weight;
            excess = excess.saturating_sub(cost(&update));
            if excess == 0 {
                break;
            }
        }
        updates.sort_unstable_by_key(|update| update.index);
    }

    fn write(
        &mut self,
        epoch: Epoch,
        mut header: PartHeader,
        end: u32,
        bodies: &BitWriter,
        part_bits: usize,
    ) -> Vec<Part> {
        let room = part_bits - Cursor::MAX_BITS - Cursor::MAX_END_BITS;
        let (out, mut rest) = (&mut self.writer, self.updates.as_slice());
        let mut parts = Vec::new();
        loop {
            out.clear();
            header.write(epoch, out);
            let mut cursor = Cursor::new(header.first);
            let all = rest;
            while let Some((update, later)) = rest.split_first()
                && (out.len() + update.body.bits as usize <= room || rest.len() == all.len())
            {
                cursor.write(update.index, update.record, (bodies, update.body), out);
                let records = later.iter().map(|it| (it.index, it.record, it.body));
                rest = &later[cursor.write_usual(records, bodies, room, out)..];
            }
            header.first = rest.first().map_or(end, |update| update.index);
            header.sequence = header.sequence.wrapping_add(1);
            header.place += 1;
            cursor.write(header.first, Record::End, (bodies, Span::default()), out);
            let bytes = out.to_bytes();
            let written = all[..all.len() - rest.len()].iter();
            let indices = Indices::new(written.map(|update| update.index));
            parts.push(Part { bytes, indices });
            if rest.is_empty() {
                return parts;
            }
        }
    }
}
