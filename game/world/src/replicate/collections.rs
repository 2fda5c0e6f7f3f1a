//! [`Replicate`] for lists, maps, sets, strings and 64-bit integers, which lie outside an actor's numbers.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{Coding, Element, Field, Group, Makeup, Meaning, Replicate, Words};

/// Writes the true length, even beyond the bound, so that the shape's check can report it.
#[inline]
fn write_len(len: usize, words: &mut Vec<u32>) {
    words.push(len.try_into().unwrap_or(u32::MAX));
}

#[inline]
fn write_items<'a, T: Element>(
    items: impl ExactSizeIterator<Item = &'a T>,
    coding: Coding,
    words: &mut Vec<u32>,
) {
    write_len(items.len(), words);
    let coding = coding.of_items();
    for item in items {
        item.write(coding, words);
    }
}

fn read_len(coding: Coding, words: &mut Words<'_>) -> usize {
    words.take().min(coding.bound()) as usize
}

fn read_new<T: Element>(coding: Coding, words: &mut Words<'_>) -> T {
    let mut value = T::blank();
    value.read(coding, words);
    value
}

macro_rules! sequences {
    ($($type:ident),*) => {$(
        impl<T: Element> Replicate for $type<T> {
            const MAKEUP: Makeup = Makeup::list_of(T::MAKEUP);

            fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
                fields.push(coding.list(name, |items| Group::new("").with::<T>("", items)));
            }
            #[inline]
            fn write(&self, coding: Coding, words: &mut Vec<u32>) {
                write_items(self.iter(), coding, words);
            }
            fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
                self.resize_with(read_len(coding, words), T::blank);
                let coding = coding.of_items();
                self.iter_mut().for_each(|item| item.read(coding, words));
            }
            fn blend(&mut self, next: &Self, share: f32, coding: Coding) {
                if self.len() == next.len() {
                    for (item, next) in self.iter_mut().zip(next) {
                        item.blend(next, share, coding.of_items());
                    }
                }
            }
        }
    )*};
}

sequences!(Vec, VecDeque);

impl<T: Element + Ord> Replicate for BTreeSet<T> {
    const MAKEUP: Makeup = Makeup::list_of(T::MAKEUP);

    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
        <Vec<T> as Replicate>::describe(name, coding.of_keys(), fields);
    }
    fn write(&self, coding: Coding, words: &mut Vec<u32>) {
        write_items(self.iter(), coding.of_keys(), words);
    }
    fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
        let items = 0..read_len(coding, words);
        let coding = coding.of_items().of_keys();
        *self = items.map(|_| read_new(coding, words)).collect();
    }
}

/// The codings of the keys and of the values, given that of a map's items.
#[inline]
fn of_entries<K: Element>(items: Coding) -> (Coding, Coding) {
    (items.of_keys(), items.after(K::MAKEUP))
}

impl<K: Element + Ord, V: Element> Replicate for BTreeMap<K, V> {
    const MAKEUP: Makeup = Makeup::list_of(K::MAKEUP.then(V::MAKEUP));

    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
        fields.push(coding.list(name, |items| {
            let (keys, values) = of_entries::<K>(items);
            Group::new("")
                .with::<K>(".key", keys)
                .with::<V>(".value", values)
        }));
    }
    fn write(&self, coding: Coding, words: &mut Vec<u32>) {
        write_len(self.len(), words);
        let (keys, values) = of_entries::<K>(coding.of_items());
        for (key, value) in self {
            key.write(keys, words);
            value.write(values, words);
        }
    }
    fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
        let (keys, values) = of_entries::<K>(coding.of_items());
        let mut old = std::mem::take(self);
        for _ in 0..read_len(coding, words) {
            let key = read_new(keys, words);
            // An entry that stays keeps its local fields.
            let mut value = old.remove(&key).unwrap_or_else(V::blank);
            value.read(values, words);
            self.insert(key, value);
        }
    }
    fn blend(&mut self, next: &Self, share: f32, coding: Coding) {
        let (_, values) = of_entries::<K>(coding.of_items());
        for (key, value) in self {
            if let Some(next) = next.get(key) {
                value.blend(next, share, values);
            }
        }
    }
}

/// A list of its UTF-8 bytes.
impl Replicate for String {
    const MAKEUP: Makeup = Makeup::list_of(Makeup::NUMBERS);

    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
        <Vec<u8> as Replicate>::describe(name, coding.of_keys(), fields);
    }
    #[inline]
    fn write(&self, _: Coding, words: &mut Vec<u32>) {
        write_len(self.len(), words);
        words.extend(self.bytes().map(u32::from));
    }
    fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
        let mut bytes = std::mem::take(self).into_bytes();
        bytes.clear();
        bytes.extend((0..read_len(coding, words)).map(|_| words.take() as u8));
        // A character that is cut or false is left out, as its replacement might pass the bound.
        *self = Self::from_utf8(bytes)
            .unwrap_or_else(|it| it.as_bytes().utf8_chunks().map(|it| it.valid()).collect());
    }
}

macro_rules! wide_integers {
    ($($type:ty),*) => {$(
        impl Replicate for $type {
            const MAKEUP: Makeup = Makeup::COLLECTION;

            fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
                let least = Self::MIN as i64;
                fields.push(coding.wide(name).meaning(Meaning::Integer { least }));
            }
            #[inline]
            fn write(&self, coding: Coding, words: &mut Vec<u32>) {
                let clamp = |min, max| (*self).clamp(min as Self, max as Self);
                let value = coding.range.map_or(*self, |range| clamp(range.min, range.max));
                words.extend([value as u32, (value >> 32) as u32]);
            }
            #[inline]
            fn read(&mut self, _: Coding, words: &mut Words<'_>) {
                *self = Self::from(words.take()) | Self::from(words.take()) << 32;
            }
            fn blend(&mut self, next: &Self, share: f32, coding: Coding) {
                if coding.smooth {
                    let (from, to) = (i128::from(*self), i128::from(*next));
                    let value = from + ((to - from) as f64 * f64::from(share)).round() as i128;
                    *self = value.clamp(Self::MIN.into(), Self::MAX.into()) as Self;
                }
            }
        }
    )*};
}

wide_integers!(u64, i64);
