//! One match's snapshots on their way to the spectators: recorded now, and sent later.

use std::collections::{BTreeMap, VecDeque};

use muster_net::{
    Broadcaster, Collections, ConnectionId, Entity, EntityId, Epoch, NetTick, RecordError,
};
use muster_rules::time::Tick;

/// About the most memory that the snapshots within the delay take.
const MAX_BYTES: usize = 128 << 20;
/// For how many ticks a quiet spell's unused share of that is kept for a busy one.
const SAVED_TICKS: isize = 60;

/// An entity, less its words.
#[derive(Clone, PartialEq)]
struct Head {
    id: EntityId,
    kind: u16,
    owner: Option<ConnectionId>,
    team: Option<u8>,
    words: usize,
}

/// Every entity on one tick.
#[derive(Default)]
pub(super) struct Picture {
    heads: Vec<Head>,
    /// Those of each entity in turn.
    words: Vec<u32>,
    /// By index, for the entities that have any.
    collections: BTreeMap<u16, Collections>,
}

impl Picture {
    pub fn add(&mut self, entity: Entity<'_>, collections: &Collections) {
        if !collections.is_empty() {
            self.collections
                .insert(entity.id.index, collections.clone());
        }
        self.words.extend(entity.words);
        self.heads.push(Head {
            id: entity.id,
            kind: entity.kind,
            owner: entity.owner,
            team: entity.team,
            words: entity.words.len(),
        });
    }
}

/// How one picture differs from the one before.
struct Frame {
    tick: Tick,
    heads: Option<Box<[Head]>>,
    length: usize,
    /// The place and the value of each word that has changed.
    words: Box<[(u32, u32)]>,
    /// Those that have changed, by index. They are empty where the entity has gone.
    collections: Box<[(u16, Collections)]>,
}

pub(super) struct Tape {
    pub epoch: Epoch,
    pub broadcaster: Broadcaster,
    frames: VecDeque<Frame>,
    recorded: Picture,
    played: Picture,
    /// The bytes that each tick may take, and those that are left over.
    share: isize,
    credit: isize,
}

impl Tape {
    /// `delay` is in ticks.
    pub fn new(epoch: Epoch, broadcaster: Broadcaster, delay: u32) -> Self {
        let share = (MAX_BYTES / delay.max(1) as usize) as isize;
        Self {
            epoch,
            broadcaster,
            frames: VecDeque::new(),
            recorded: Picture::default(),
            played: Picture::default(),
            share,
            credit: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// A match that is too large for the memory has ticks left out evenly, which a client takes
    /// for lost snapshots and interpolates across.
    pub fn record(&mut self, tick: Tick, picture: Picture) {
        let most = self.share.saturating_mul(SAVED_TICKS);
        self.credit = self.credit.saturating_add(self.share).min(most);
        if self.credit < 0 {
            return;
        }
        let before = &self.recorded;
        let words = (0..).zip(picture.words.iter().copied());
        let is_new = |&(at, word): &(u32, u32)| before.words.get(at as usize) != Some(&word);
        let changed = (picture.collections.iter())
            .filter(|(index, words)| before.collections.get(index) != Some(words))
            .map(|(&index, words)| (index, words.clone()));
        let gone = (before.collections.keys())
            .filter(|index| !picture.collections.contains_key(index))
            .map(|&index| (index, Collections::default()));
        let frame = Frame {
            collections: changed.chain(gone).collect(),
            tick,
            heads: (picture.heads != before.heads).then(|| picture.heads.as_slice().into()),
            length: picture.words.len(),
            words: words.filter(is_new).collect(),
        };
        let heads = frame.heads.as_deref().map_or(0, size_of_val);
        let collections = frame.collections.iter();
        let collections: usize = collections
            .map(|it| size_of_val(it) + size_of_val(&*it.1))
            .sum();
        self.credit -=
            (size_of::<Frame>() + heads + size_of_val(&*frame.words) + collections) as isize;
        self.frames.push_back(frame);
        self.recorded = picture;
    }

    /// Gives the broadcaster the next tick, unless that is after `until`, and says whether it did.
    pub fn play(&mut self, until: Tick) -> Result<bool, RecordError> {
        let Some(frame) = self.frames.pop_front_if(|frame| frame.tick <= until) else {
            return Ok(false);
        };
        let Picture {
            heads,
            words,
            collections,
        } = &mut self.played;
        collections.extend(frame.collections);
        if let Some(new) = frame.heads {
            *heads = new.into();
        }
        words.resize(frame.length, 0);
        for (at, word) in frame.words {
            words[at as usize] = word;
        }
        let mut recorder = self.broadcaster.record(NetTick(frame.tick.0))?;
        let mut rest = words.as_slice();
        for head in heads {
            let own;
            (own, rest) = rest.split_at(head.words);
            let entity = Entity {
                id: head.id,
                kind: head.kind,
                owner: head.owner,
                team: head.team,
                words: own,
            };
            let own = collections.get(&head.id.index).cloned().unwrap_or_default();
            recorder.add_with(entity, &own)?;
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use muster_net::{Schema, TickRate};

    use super::*;

    #[test]
    fn a_match_that_is_too_large_keeps_within_the_memory_by_leaving_out_ticks_evenly() {
        let broadcaster = Broadcaster::new(&Schema::default(), Epoch(0), TickRate::default());
        let delay = 18_000;
        let mut tape = Tape::new(Epoch(0), broadcaster.unwrap(), delay);
        for tick in 0..300 {
            let words = vec![tick; 2500];
            tape.record(
                Tick(tick),
                Picture {
                    words,
                    ..Picture::default()
                },
            );
        }
        let bytes: usize = tape.frames.iter().map(|it| size_of_val(&*it.words)).sum();
        assert!(bytes <= MAX_BYTES / delay as usize * 303, "{bytes}");
        let ticks = Vec::from_iter(tape.frames.iter().map(|frame| frame.tick.0));
        assert!(ticks.len() > 100 && ticks.windows(2).all(|pair| pair[1] - pair[0] <= 3));
    }
}
