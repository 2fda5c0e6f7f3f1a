//! Actors in a frame: which came and went, and how each one's numbers differ from what was expected.

use std::rc::Rc;

use muster_net::{Collections, MAX_COLLECTION_WORDS};

use super::{
    bytes::{Reader, put, unzigzag, zigzag},
    schema::{Kind, StoredField},
};
use crate::{ActorId, PrefabId, Tick};

/// What has happened in a slot.
const CHANGED: u64 = 0;
const NEW: u64 = 1;
const GONE: u64 = 2;
/// From this many unchanged fields on, their count follows a difference and is not packed with it.
const LONG_GAP: usize = 3;

/// An actor as the frames so far have left it.
#[derive(Clone)]
pub(super) struct Track {
    pub id: ActorId,
    pub kind: u16,
    pub words: Vec<u32>,
    pub collections: Collections,
    /// Its words before their last change, and the tick of that.
    before: Vec<u32>,
    changed_at: Tick,
}

impl Track {
    fn new(id: ActorId, kind: u16, fields: &[StoredField], tick: Tick) -> Self {
        let words: Vec<_> = fields.iter().map(|field| field.default).collect();
        Self {
            id,
            kind,
            before: words.clone(),
            words,
            collections: Collections::default(),
            changed_at: tick,
        }
    }

    /// Moves on to `tick`, and says whether it changed on the one before.
    fn change_at(&mut self, tick: Tick) -> bool {
        tick.since(std::mem::replace(&mut self.changed_at, tick)) == 1
    }

    /// Takes the words that are expected on `tick`.
    fn extrapolate(&mut self, fields: &[StoredField], tick: Tick) {
        let is_moving = self.change_at(tick);
        for ((word, before), field) in self.words.iter_mut().zip(&mut self.before).zip(fields) {
            let before = std::mem::replace(before, *word);
            *word = expected(field, [before, *word], is_moving);
        }
    }

    /// Writes how `actual` differs from what is expected on `tick`, and takes it.
    fn put_differences(
        &mut self,
        actual: &[u32],
        fields: &[StoredField],
        tick: Tick,
        to: &mut Vec<u8>,
    ) {
        let (is_moving, mut next) = (self.change_at(tick), 0);
        let count = fields.len().min(actual.len());
        let (words, befores) = (&mut self.words[..count], &mut self.before[..count]);
        for at in 0..count {
            let (before, word) = (befores[at], words[at]);
            // Most fields are at rest.
            if word == actual[at] && word == before {
                continue;
            }
            let field = &fields[at];
            (befores[at], words[at]) = (word, actual[at] & field.mask());
            let difference = words[at].wrapping_sub(expected(field, [before, word], is_moving));
            // The short way round, as for an angle.
            let spare = 32 - u32::from(field.bits);
            let difference = zigzag((difference << spare) as i32 >> spare);
            if difference != 0 {
                let gap = at - std::mem::replace(&mut next, at + 1);
                put(to, u64::from(difference) << 2 | gap.min(LONG_GAP) as u64);
                if gap >= LONG_GAP {
                    put(to, (gap - LONG_GAP) as u64);
                }
            }
        }
        to.push(0);
    }

    fn read_differences(&mut self, fields: &[StoredField], from: &mut Reader<'_>) -> Option<()> {
        let mut words = self.words.iter_mut().zip(fields);
        while let code @ 1.. = from.number::<u64>()? {
            let mut gap = (code & 3) as usize;
            if gap == LONG_GAP {
                gap += usize::from(from.number::<u16>()?);
            }
            let (word, field) = words.nth(gap)?;
            let difference = unzigzag((code >> 2).try_into().ok()?);
            *word = word.wrapping_add(difference as u32) & field.mask();
        }
        Some(())
    }
}

/// The word that follows these two: what is smooth goes on as it went.
#[inline]
fn expected(field: &StoredField, [before, word]: [u32; 2], is_moving: bool) -> u32 {
    match is_moving && field.smooth {
        true => word.wrapping_add(word.wrapping_sub(before)) & field.mask(),
        false => word,
    }
}

/// Writes how many words stay at the start and at the end, and the new ones between.
fn put_splice(old: &[u32], new: &[u32], to: &mut Vec<u8>) {
    let is_same = |(old, new): &(&u32, &u32)| old == new;
    let start = old.iter().zip(new).take_while(is_same).count();
    let (old, new) = (&old[start..], &new[start..]);
    let backwards = old.iter().rev().zip(new.iter().rev());
    let end = backwards.take_while(is_same).count();
    let between = &new[..new.len() - end];
    for count in [start, end, between.len()] {
        put(to, count as u64);
    }
    between.iter().for_each(|&word| put(to, word.into()));
}

fn read_splice(old: &[u32], from: &mut Reader<'_>) -> Option<Collections> {
    let (start, rest) = old.split_at_checked(from.number()?)?;
    let end = rest.get(rest.len().checked_sub(from.number()?)?..)?;
    let mut new = start.to_vec();
    for _ in 0..from.number::<usize>()? {
        new.push(from.number()?);
    }
    new.extend(end);
    (new.len() <= MAX_COLLECTION_WORDS).then(|| new.into())
}

/// Writes the actors of one frame after another.
pub(crate) struct ActorEncoder {
    kinds: Vec<Kind>,
    slots: Vec<Option<Track>>,
    tick: Tick,
    /// The first slot that this frame has not come to, and the one after the last that it mentions.
    visited: usize,
    mentioned: usize,
    bytes: Vec<u8>,
    splices: Vec<u8>,
}

impl ActorEncoder {
    pub(super) fn new(kinds: Vec<Kind>) -> Self {
        Self {
            kinds,
            slots: Vec::new(),
            tick: Tick(0),
            visited: 0,
            mentioned: 0,
            bytes: Vec::new(),
            splices: Vec::new(),
        }
    }

    /// The entries for the numbers and the collections of the actors that `list` adds. The others have gone.
    pub(super) fn encode(
        &mut self,
        tick: Tick,
        is_key: bool,
        list: impl FnOnce(&mut Self),
    ) -> [&[u8]; 2] {
        if is_key {
            self.slots.clear();
        }
        self.bytes.clear();
        self.splices.clear();
        (self.tick, self.visited, self.mentioned) = (tick, 0, 0);
        list(self);
        self.empty_slots_before(self.slots.len());
        [&self.bytes, &self.splices]
    }

    /// Adds an actor to the frame. They must come in the order of their ids.
    pub fn add(&mut self, id: ActorId, prefab: PrefabId, words: &[u32], collections: &Collections) {
        let slot = usize::from(id.entity().index);
        if slot < self.visited || slot >= ActorId::MOST || prefab.index() >= self.kinds.len() {
            return;
        }
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, None);
        }
        self.empty_slots_before(slot);
        self.visited = slot + 1;
        self.put_numbers(slot, id, prefab, words);
        if let Some(track) = &mut self.slots[slot] {
            if track.collections != *collections {
                put(&mut self.splices, slot as u64);
                put_splice(&track.collections, collections, &mut self.splices);
            }
            // Shared words are compared at once.
            track.collections.clone_from(collections);
        }
    }

    fn put_numbers(&mut self, slot: usize, id: ActorId, prefab: PrefabId, words: &[u32]) {
        let kind = prefab.0;
        let known = self.slots[slot].as_ref();
        let known = known.filter(|it| (it.id, it.kind) == (id, kind));
        if known.is_some_and(|track| track.words == words) {
            return;
        }
        let is_new = known.is_none();
        self.mention(slot, if is_new { NEW } else { CHANGED });
        let fields = &self.kinds[prefab.index()].fields;
        match &mut self.slots[slot] {
            Some(track) if !is_new => {
                track.put_differences(words, fields, self.tick, &mut self.bytes);
            }
            place => {
                put(&mut self.bytes, id.entity().generation.into());
                put(&mut self.bytes, kind.into());
                let track = place.insert(Track::new(id, kind, fields, self.tick));
                track.put_differences(words, fields, self.tick, &mut self.bytes);
                track.before.clone_from(&track.words);
            }
        }
    }

    /// Leaves every actor as it was, for a frame that has only events.
    pub(super) fn keep_all(&mut self) {
        self.visited = self.slots.len();
    }

    fn empty_slots_before(&mut self, end: usize) {
        for slot in self.visited..end {
            if self.slots[slot].take().is_some() {
                self.mention(slot, GONE);
            }
        }
    }

    fn mention(&mut self, slot: usize, what: u64) {
        put(
            &mut self.bytes,
            ((slot - self.mentioned) as u64) << 2 | what,
        );
        self.mentioned = slot + 1;
    }
}

/// The actors of the last frame read. A copy shares those that do not change.
#[derive(Clone, Default)]
pub(super) struct ActorDecoder {
    slots: Vec<Option<Rc<Track>>>,
}

impl ActorDecoder {
    pub fn iter(&self) -> impl Iterator<Item = &Track> {
        self.slots.iter().flatten().map(|track| &**track)
    }

    pub fn get(&self, id: ActorId) -> Option<&Track> {
        let track = self.slots.get(usize::from(id.entity().index))?.as_deref();
        track.filter(|track| track.id == id)
    }

    pub fn read_collections(&mut self, mut from: Reader<'_>) -> Option<()> {
        let mut next = 0;
        while !from.0.is_empty() {
            let slot: usize = from.number().filter(|&slot| slot >= next)?;
            let track = Rc::make_mut(self.slots.get_mut(slot)?.as_mut()?);
            track.collections = read_splice(&track.collections, &mut from)?;
            next = slot + 1;
        }
        Some(())
    }

    pub fn read_numbers(&mut self, mut from: Reader<'_>, tick: Tick, kinds: &[Kind]) -> Option<()> {
        let mut next = 0;
        while !from.0.is_empty() {
            let code: u16 = from.number()?;
            let slot = Some(next + usize::from(code >> 2)).filter(|&it| it < ActorId::MOST)?;
            next = slot + 1;
            if self.slots.len() < next {
                self.slots.resize(next, None);
            }
            let place = self.slots.get_mut(slot)?;
            match u64::from(code & 3) {
                CHANGED => {
                    let track = Rc::make_mut(place.as_mut()?);
                    let fields = &kinds.get(usize::from(track.kind))?.fields;
                    track.extrapolate(fields, tick);
                    track.read_differences(fields, &mut from)?;
                }
                NEW => {
                    let (generation, kind): (u16, u16) = (from.number()?, from.number()?);
                    let id = ActorId::from_bits((slot as u32) << 16 | u32::from(generation));
                    let fields = &kinds.get(usize::from(kind))?.fields;
                    let mut track = Track::new(id, kind, fields, tick);
                    track.read_differences(fields, &mut from)?;
                    track.before.clone_from(&track.words);
                    *place = Some(Rc::new(track));
                }
                GONE => *place = None,
                _ => return None,
            }
        }
        Some(())
    }
}
