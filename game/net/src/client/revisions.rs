//! The revisions of collections that a client holds for one entity index, and the one that is on its way.

use crate::wire::bits::BitReader;
use crate::wire::patch::{self, Cargo, Load};
use crate::{Collections, Shape};

/// Names a revision. The count starts again whenever the server begins to show an entity anew.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub since: u32,
    pub kind: u16,
    pub revision: u32,
}

struct Held {
    key: Key,
    /// The last tick on which a patch led to it or from it.
    used: u32,
    words: Collections,
}

/// A patch that comes in pieces.
struct Assembly {
    target: Key,
    bytes: Vec<u8>,
    has_come: Vec<bool>,
    missing: usize,
}

#[derive(Default)]
pub(super) struct Revisions {
    held: Vec<Held>,
    assembly: Option<Assembly>,
}

impl Revisions {
    pub fn get<'a>(this: Option<&'a Self>, key: Key, shape: &'a Shape) -> Option<&'a Collections> {
        if key.revision == 0 {
            return Some(&shape.default);
        }
        let held = this?.held.iter().rfind(|held| held.key == key)?;
        Some(&held.words)
    }

    /// Takes in the cargo of a record of `tick`, and gives the revision that is new through it.
    /// The server builds on none that it has not named since `horizon`.
    pub fn receive(
        &mut self,
        record: Key,
        cargo: Cargo,
        shape: &Shape,
        (tick, horizon): (u32, u32),
    ) -> Option<(Key, Collections)> {
        let [base, key] = [cargo.base, cargo.target].map(|revision| Key { revision, ..record });
        self.held.retain_mut(|held| {
            if [base, key].contains(&held.key) {
                held.used = held.used.max(tick);
            }
            held.used >= horizon
        });
        if Self::get(Some(self), key, shape).is_some() {
            return None;
        }
        let words = Collections::from(match cargo.load {
            Load::Words(words) => words,
            Load::Piece {
                total,
                start,
                bytes,
            } => {
                let whole = self.assemble(key, total, start, &bytes)?;
                let old = Self::get(Some(self), base, shape)?;
                patch::apply(shape, old, &mut BitReader::new(&whole))?
            }
        });
        // A server sends one patch a tick, and this keeps a false one to that.
        self.held
            .retain(|held| held.used != tick || held.key == base);
        self.held.push(Held {
            key,
            used: tick,
            words: words.clone(),
        });
        Some((key, words))
    }

    /// Gives the whole patch when its last piece has come.
    fn assemble(
        &mut self,
        target: Key,
        total: usize,
        start: usize,
        piece: &[u8],
    ) -> Option<Vec<u8>> {
        self.assembly.take_if(|assembly| assembly.target < target);
        let assembly = self.assembly.get_or_insert_with(|| Assembly {
            target,
            bytes: vec![0; total],
            has_come: vec![false; total],
            missing: total,
        });
        if assembly.target != target {
            return None;
        }
        let range = start..start + piece.len();
        (assembly.bytes.get_mut(range.clone())?).copy_from_slice(piece);
        for has_come in assembly.has_come.get_mut(range)? {
            assembly.missing -= usize::from(!std::mem::replace(has_come, true));
        }
        let whole = self.assembly.take_if(|assembly| assembly.missing == 0)?;
        Some(whole.bytes)
    }
}
