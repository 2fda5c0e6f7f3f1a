//! How today's game reads the actors of a replay: prefabs, fields and variants are matched by name.

use std::f64::consts::TAU;

use muster_net::Collections;

use super::schema::{Form, Group, Kind, StoredField};
use crate::{PrefabId, World, actor::Header, replicate::Scale};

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

fn pair_up_fields(new: &[StoredField], old: &[StoredField]) -> Vec<Option<usize>> {
    pair_up(new, old, &[|a, b| a.name == b.name])
}

/// How a recorded kind of actor becomes one of today's.
pub(super) struct Conversion {
    pub prefab: PrefabId,
    /// Each of today's numbers, with the recorded one that it is read from and the place of that.
    fields: Vec<(StoredField, Option<(usize, StoredField)>)>,
    /// For each of today's parts, the place of the recorded one.
    parts: Vec<Option<usize>>,
    /// Today's collections, and the recorded ones.
    collections: [Group; 2],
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
            let source = |at: Option<usize>| Some((at?, old.fields.get(at?)?.clone()));
            let sources = pair_up_fields(&new.fields, &old.fields).into_iter();
            Some(Self {
                prefab,
                fields: Vec::from_iter(new.fields.iter().cloned().zip(sources.map(source))),
                parts: pair_up(&new.parts, &old.parts, &[String::eq]),
                collections: [new, old].map(|kind| kind.collections.clone()),
            })
        };
        pairs.map(convert).collect()
    }

    /// Leaves today's numbers for the `recorded` ones in `words`.
    pub fn numbers(&self, recorded: &[u32], words: &mut Vec<u32>) {
        words.clear();
        words.extend(self.fields.iter().map(|(field, source)| {
            let source = source.as_ref();
            let word = source.and_then(|(at, old)| number(field, old, *recorded.get(*at)?));
            word.unwrap_or(field.default)
        }));
    }

    /// Today's collections for the `recorded` ones. They have today's shape, whatever those have.
    pub fn collections(&self, recorded: &[u32]) -> Collections {
        let ([new, old], mut words) = (&self.collections, Vec::new());
        group(new, old, recorded, &mut words);
        words.into()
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

/// The word of `new` for what `word` meant in `old`, if it can have such a meaning.
fn number(new: &StoredField, old: &StoredField, word: u32) -> Option<u32> {
    let value = match (&old.scale, &new.scale) {
        (Scale::Variants(old), Scale::Variants(new)) => {
            let name = old.get(word as usize)?;
            return new.iter().position(|it| it == name)?.try_into().ok();
        }
        (same, other) if same == other => return Some(word.min(new.mask())),
        (&Scale::Linear { offset, step }, _) => (f64::from(word) + offset) * step,
        (Scale::Angle { steps }, _) => (f64::from(word) / steps + 0.5).fract() * TAU - TAU / 2.0,
        (Scale::Float, _) => f32::from_bits(word).into(),
        (Scale::Timer | Scale::Variants(_), _) => return None,
    };
    let word = match new.scale {
        Scale::Linear { offset, step } => (value / step - offset).round() as u32,
        Scale::Angle { steps } => (value / TAU * steps).round().rem_euclid(steps) as u32,
        Scale::Float => (value as f32).to_bits(),
        Scale::Timer | Scale::Variants(_) => return None,
    };
    Some(word.min(new.mask()))
}

fn group(new: &Group, old: &Group, recorded: &[u32], to: &mut Vec<u32>) {
    let recorded = Vec::from_iter(old.split(recorded));
    let sources = pair_up_fields(&new.fields, &old.fields[..recorded.len()]);
    for ((new, default), source) in new.split(&new.default).zip(sources) {
        let source = source.and_then(|at| recorded.get(at));
        let converted = source.and_then(|(old, words)| field(new, old, words, to));
        if converted.is_none() {
            to.extend(default);
        }
    }
}

/// `None`, with nothing added, if the old field has nothing for the new one.
fn field(new: &StoredField, old: &StoredField, words: &[u32], to: &mut Vec<u32>) -> Option<()> {
    let (&first, mut rest) = words.split_first()?;
    match (new.form, old.form) {
        (Form::Number, Form::Number) => to.push(number(new, old, first)?),
        (Form::Wide, Form::Wide) => to.extend([first, *rest.first()?]),
        (Form::List(max_len), Form::List(_)) => {
            let (new_item, old_item) = (new.inner.first()?, old.inner.first()?);
            let count = first.min(max_len);
            let items = Vec::from_iter(old.items(count, &mut rest));
            // Items without fields have no words to be counted by.
            let is_bare = new_item.fields.is_empty();
            to.push(if is_bare { count } else { items.len() as u32 });
            items
                .iter()
                .for_each(|it| group(new_item, old_item, it, to));
        }
        (Form::Choice, Form::Choice) => {
            let old = old.inner.get(first as usize)?;
            let (at, new) = (0..).zip(&new.inner).find(|(_, it)| it.name == old.name)?;
            to.push(at);
            group(new, old, rest, to);
        }
        _ => return None,
    }
    Some(())
}
