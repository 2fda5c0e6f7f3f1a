//! What a replay says that its actors' numbers mean, and how today's game reads them.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use crate::{
    PrefabId, World,
    actor::Header,
    replicate::{Field, Scale, Value},
};

/// The most kinds of actor in a replay, and the most fields in one.
pub(super) const MAX_KINDS: usize = 1 << 14;
const MAX_STORED_FIELDS: usize = 256;

/// A prefab, as the recording game had it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Kind {
    pub name: String,
    /// The UUID of its file, which stays when that is renamed.
    asset: Option<String>,
    /// Where the map has it, which tells nodes of one name apart.
    placed_at: Option<[f32; 3]>,
    parts: Vec<String>,
    pub fields: Vec<StoredField>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredField {
    name: String,
    pub bits: u8,
    pub default: u32,
    pub smooth: bool,
    scale: Scale,
}

impl StoredField {
    fn of(field: &Field) -> Self {
        Self {
            name: field.wire.name.to_string(),
            bits: field.wire.bits,
            default: field.wire.default,
            smooth: field.wire.motion == muster_net::Motion::Continuous,
            scale: field.scale(),
        }
    }

    #[inline]
    pub fn mask(&self) -> u32 {
        u32::MAX >> (32 - self.bits)
    }

    /// This field's word for what `word` meant in `old`; its default if it can have no such meaning.
    fn convert(&self, old: &Self, word: u32) -> u32 {
        if self.scale == old.scale {
            return word.min(self.mask());
        }
        let number = match old.scale {
            Scale::Linear { offset, step } => (f64::from(word) + offset) * step,
            Scale::Angle { steps } => (f64::from(word) / steps * TAU + TAU / 2.0) % TAU - TAU / 2.0,
            Scale::Float => f32::from_bits(word).into(),
            Scale::Timer => return self.default,
        };
        let word = match self.scale {
            Scale::Linear { offset, step } => (number / step - offset).round() as u32,
            Scale::Angle { steps } => (number / TAU * steps).round().rem_euclid(steps) as u32,
            Scale::Float => (number as f32).to_bits(),
            Scale::Timer => self.default,
        };
        word.min(self.mask())
    }
}

impl Kind {
    /// Each of the world's prefabs, in the order of their ids.
    pub fn all_of(world: &World) -> Vec<Self> {
        let prefabs = world.prefabs.iter().map(|prefab| {
            let mut fields = Vec::new();
            Header::default().fields("actor", &mut fields);
            for part in &prefab.parts {
                part.new_state().fields(part.name(), &mut fields);
            }
            Self {
                name: prefab.name.clone(),
                asset: prefab.asset.map(|asset| asset.to_string()),
                placed_at: None,
                parts: prefab.parts.iter().map(|it| it.name().into()).collect(),
                fields: fields.iter().map(StoredField::of).collect(),
            }
        });
        let mut kinds: Vec<_> = prefabs.collect();
        for (prefab, at) in &world.map().placed {
            if let Some(kind) = kinds.get_mut(prefab.index()) {
                kind.placed_at = Some(at.position.into());
            }
        }
        kinds
    }

    pub fn is_within_limits(&self) -> bool {
        let is_sound = |it: &StoredField| (1..=32).contains(&it.bits) && it.default <= it.mask();
        self.fields.len() <= MAX_STORED_FIELDS
            && self.parts.len() <= MAX_STORED_FIELDS
            && self.fields.iter().all(is_sound)
    }
}

/// For each of `wanted`, one of `known` that is like it. Each is taken once, by the earliest test.
fn pair_up<T>(wanted: &[T], known: &[T], tests: &[fn(&T, &T) -> bool]) -> Vec<Option<usize>> {
    let (mut pairs, mut is_taken) = (vec![None; wanted.len()], vec![false; known.len()]);
    for is_like in tests {
        for (pair, one) in pairs.iter_mut().zip(wanted).filter(|it| it.0.is_none()) {
            let mut free = known.iter().zip(&mut is_taken).enumerate();
            if let Some((at, (_, taken))) = free.find(|(_, it)| !*it.1 && is_like(one, it.0)) {
                (*pair, *taken) = (Some(at), true);
            }
        }
    }
    pairs
}

/// How a recorded kind of actor becomes one of today's.
pub(super) struct Conversion {
    pub prefab: PrefabId,
    /// Each of today's fields, with the recorded one that it is read from and the place of that.
    fields: Vec<(StoredField, Option<(usize, StoredField)>)>,
    /// For each of today's parts, the place of the recorded one.
    parts: Vec<Option<usize>>,
}

impl Conversion {
    /// One for each recorded kind that `world` still has.
    pub fn all(recorded: &[Kind], world: &World) -> Vec<Option<Self>> {
        let today = Kind::all_of(world);
        let tests: [fn(&Kind, &Kind) -> bool; 4] = [
            |a, b| a.name == b.name && a.placed_at == b.placed_at,
            |a, b| a.placed_at.is_some() && a.placed_at == b.placed_at && a.parts == b.parts,
            |a, b| a.name == b.name,
            |a, b| a.asset.is_some() && a.asset == b.asset,
        ];
        let pairs = pair_up(recorded, &today, &tests).into_iter().zip(recorded);
        let convert = |(at, old): (Option<usize>, &Kind)| {
            let (prefab, new) = (PrefabId(at?.try_into().ok()?), today.get(at?)?);
            let sources = pair_up(&new.fields, &old.fields, &[|a, b| a.name == b.name]);
            let source = |at: Option<usize>| Some((at?, old.fields.get(at?)?.clone()));
            let sources = sources.into_iter().map(source);
            Some(Self {
                prefab,
                fields: new.fields.iter().cloned().zip(sources).collect(),
                parts: pair_up(&new.parts, &old.parts, &[String::eq]),
            })
        };
        pairs.map(convert).collect()
    }

    /// Leaves today's words for the `recorded` ones in `words`.
    pub fn convert(&self, recorded: &[u32], words: &mut Vec<u32>) {
        words.clear();
        words.extend(self.fields.iter().map(|(field, source)| {
            let source = source.as_ref();
            let word = source.and_then(|(at, old)| Some(field.convert(old, *recorded.get(*at)?)));
            word.unwrap_or(field.default)
        }));
    }

    /// Moves the bit of each detached part to where that part is today.
    pub fn renumber_parts(&self, header: &mut Header) {
        let recorded = std::mem::take(&mut header.detached);
        for (at, old) in self.parts.iter().enumerate().take(u16::BITS as usize) {
            let bit = old.and_then(|old| recorded.checked_shr(old as u32));
            header.detached |= (bit.unwrap_or(0) & 1) << at;
        }
    }
}
