//! A [`Replicate`] value with its type forgotten.

use std::any::Any;

use super::{Coding, Field, Replicate, Words};

/// A [`Replicate`] value whose type is known only to the game. Its numbers and its collections are
/// two lists of words, and neither touches the other.
pub(crate) trait Value: Any + Send + Sync {
    fn fields(&self, name: &str, fields: &mut Vec<Field>);
    fn store(&self, words: &mut Vec<u32>);
    fn load(&mut self, words: &mut Words<'_>);
    /// Takes the value that lies `share` of the way from one snapshot to the next.
    fn load_between(&mut self, from: &mut Words<'_>, to: &mut Words<'_>, share: f32);

    fn collection_fields(&self, name: &str, fields: &mut Vec<Field>);
    fn store_collections(&self, words: &mut Vec<u32>);
    fn load_collections(&mut self, words: &mut Words<'_>);
    /// Moves what is smooth in its collections `share` of the way to the next snapshot's.
    fn blend_collections(&mut self, to: &mut Words<'_>, share: f32);
}

impl<T: Replicate> Value for T {
    fn fields(&self, name: &str, fields: &mut Vec<Field>) {
        const {
            assert!(
                T::MAKEUP.bounds == 0,
                "a list, map or string needs a bound: make it a field of a struct, with #[net(max_len = N)]"
            );
        }
        let first = fields.len();
        if T::MAKEUP.numbers {
            T::describe(name, Coding::PLAIN, fields);
        }
        let mut defaults = Vec::new();
        T::default().store(&mut defaults);
        for (field, default) in fields.iter_mut().skip(first).zip(defaults) {
            field.wire.default = default;
        }
    }

    fn store(&self, words: &mut Vec<u32>) {
        if T::MAKEUP.numbers {
            self.write(Coding::PLAIN, words);
        }
    }

    fn load(&mut self, words: &mut Words<'_>) {
        if T::MAKEUP.numbers {
            self.read(Coding::PLAIN, words);
        }
    }

    fn load_between(&mut self, from: &mut Words<'_>, to: &mut Words<'_>, share: f32) {
        let before = from.clone();
        self.load(from);
        // A default may fill its collections, which is too dear to do on each frame for nothing.
        if !(T::MAKEUP.collections && to.skip_same(&before, from)) {
            let mut next = T::default();
            next.load(to);
            self.blend(&next, share, Coding::PLAIN);
        }
    }

    fn collection_fields(&self, name: &str, fields: &mut Vec<Field>) {
        if T::MAKEUP.collections {
            T::describe(name, Coding::COLLECTIONS, fields);
        }
    }

    fn store_collections(&self, words: &mut Vec<u32>) {
        if T::MAKEUP.collections {
            self.write(Coding::COLLECTIONS, words);
        }
    }

    fn load_collections(&mut self, words: &mut Words<'_>) {
        if T::MAKEUP.collections {
            self.read(Coding::COLLECTIONS, words);
        }
    }

    fn blend_collections(&mut self, to: &mut Words<'_>, share: f32) {
        if T::MAKEUP.collections {
            let mut next = T::default();
            next.load_collections(to);
            self.blend(&next, share, Coding::COLLECTIONS);
        }
    }
}
