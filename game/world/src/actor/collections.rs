//! An actor's collections as words, which are made again only after a hook may have changed them.

use std::rc::Rc;

use muster_net::{Collections, MAX_COLLECTION_WORDS, Motion, Shape, ShapeError};

use super::{Behavior, Instance};
use crate::replicate::{Field, Group, MAX_DEPTH, Value, Words};

/// The collections of all the parts of a prefab, in order.
pub(crate) struct CollectionLayout {
    pub all: Group,
    pub shape: Shape,
    /// Whether each part has any.
    in_parts: Vec<bool>,
    is_smooth: bool,
}

impl CollectionLayout {
    pub fn of(parts: &[Box<dyn Behavior>]) -> Self {
        let mut all = Group::new("");
        let in_parts = parts.iter().map(|part| {
            let (state, before) = (part.new_state(), all.fields.len());
            state.collection_fields(part.name(), &mut all.fields);
            state.store_collections(&mut all.default);
            all.fields.len() > before
        });
        Self {
            in_parts: in_parts.collect(),
            shape: all.shape(),
            is_smooth: all.any(&|field| field.wire.motion == Motion::Continuous),
            all,
        }
    }

    /// Says what keeps the prefab's collections from being sent.
    pub fn check(&self, prefab: &str) -> Result<(), String> {
        let is_too_deep = |it: &&Field| it.inner.iter().any(|it| it.any(&Field::is_too_deep));
        if let Some(field) = self.all.fields.iter().find(is_too_deep) {
            return Err(format!(
                "`{}` on `{prefab}` holds itself, or has more than {MAX_DEPTH} lists, maps and strings within each other",
                field.wire.name
            ));
        }
        let count = self.shape.max_words();
        if count > MAX_COLLECTION_WORDS {
            return Err(format!(
                "the collections of `{prefab}` hold {count} numbers when they are full, and the limit is {MAX_COLLECTION_WORDS}; lower a `max_len`"
            ));
        }
        check_defaults(&self.all)
            .map_err(|error| format!("in a default value on `{prefab}`, {error}"))
    }
}

fn check_defaults(group: &Group) -> Result<(), ShapeError> {
    group.shape().check(&group.default)?;
    let mut inner = group.fields.iter().flat_map(|field| &field.inner);
    inner.try_for_each(check_defaults)
}

/// The words of an actor that has collections.
pub(crate) struct CollectionCache {
    layout: Rc<CollectionLayout>,
    words: Collections,
    /// Whether the states may hold something other than `words`.
    is_stale: bool,
    /// The fields that are beyond a bound, and for which `words` has the last value that was not.
    overfull: Vec<usize>,
    unreported: Vec<ShapeError>,
}

type States = [Option<Box<dyn Value>>];

impl CollectionCache {
    pub fn new(layout: &Rc<CollectionLayout>) -> Option<Box<Self>> {
        (!layout.all.fields.is_empty()).then(|| {
            Box::new(Self {
                layout: layout.clone(),
                words: layout.shape.default.clone(),
                // A default that is made anew need not be the same each time.
                is_stale: true,
                overfull: Vec::new(),
                unreported: Vec::new(),
            })
        })
    }

    /// The words of `states`, and each field that is beyond a bound.
    fn encode(
        &self,
        states: &States,
        scratch: &mut Vec<u32>,
    ) -> (Collections, Vec<(usize, ShapeError)>) {
        scratch.clear();
        for state in states.iter().flatten() {
            state.store_collections(scratch);
        }
        // While a hook has a part's state, there is nothing newer to tell.
        if **scratch == *self.words || states.iter().any(Option::is_none) {
            return (self.words.clone(), Vec::new());
        }
        let shape = &self.layout.shape;
        let (mut words, mut errors) = (Vec::with_capacity(scratch.len()), Vec::new());
        let pairs = shape.split(scratch).zip(shape.split(&self.words));
        for (at, ((member, new), (_, old))) in pairs.enumerate() {
            let error = (new != old).then(|| member.check(new).err()).flatten();
            words.extend(if error.is_some() { old } else { new });
            errors.extend(error.map(|error| (at, error)));
        }
        (words.into(), errors)
    }
}

impl Instance {
    pub fn has_collections(&self) -> bool {
        self.collections.is_some()
    }

    /// Notes that a part's state may have changed.
    pub fn touch(&mut self, part: usize) {
        if let Some(cache) = &mut self.collections {
            cache.is_stale |= cache.layout.in_parts.get(part) == Some(&true);
        }
    }

    /// The words of its collections. It costs nothing once they are [sealed](Self::seal_collections).
    pub fn collections(&self) -> Collections {
        match &self.collections {
            Some(cache) if cache.is_stale => cache.encode(&self.states, &mut Vec::new()).0,
            Some(cache) => cache.words.clone(),
            None => Collections::default(),
        }
    }

    /// Brings the words of its collections up to date, and says whether they had to be made again.
    pub fn seal_collections(&mut self, scratch: &mut Vec<u32>) -> bool {
        let Some(cache) = self.collections.as_mut().filter(|cache| cache.is_stale) else {
            return false;
        };
        let errors;
        (cache.words, errors) = cache.encode(&self.states, scratch);
        cache.is_stale = false;
        let known = std::mem::take(&mut cache.overfull);
        for (at, error) in errors {
            cache.overfull.push(at);
            cache
                .unreported
                .extend((!known.contains(&at)).then_some(error));
        }
        true
    }

    /// Rounds its collections to what the wire can carry, unless that would lose what is beyond a bound.
    pub fn round_collections(&mut self, scratch: &mut Vec<u32>) {
        if self.seal_collections(scratch)
            && let Some(cache) = self
                .collections
                .as_ref()
                .filter(|it| it.overfull.is_empty())
        {
            load(&mut self.states, &cache.words);
        }
    }

    /// The bounds that have been passed since the last call.
    pub fn take_overflows(&mut self) -> Vec<ShapeError> {
        let cache = self.collections.as_mut();
        cache.map_or(Vec::new(), |cache| std::mem::take(&mut cache.unreported))
    }

    /// Sets its collections from any words.
    pub fn load_collections(&mut self, words: &Collections) {
        let Some(cache) = &mut self.collections else {
            return;
        };
        if cache.is_stale || !cache.overfull.is_empty() || cache.words != *words {
            load(&mut self.states, words);
        }
        cache.words.clone_from(words);
        cache.is_stale = false;
        cache.overfull.clear();
        cache.unreported.clear();
    }

    /// Takes the collections that lie `share` of the way from one tick's to the next's.
    pub fn load_collections_between(&mut self, from: &Collections, to: &Collections, share: f32) {
        self.load_collections(from);
        let cache = self.collections.as_mut();
        if let Some(cache) = cache.filter(|cache| cache.layout.is_smooth && from != to) {
            let to = &mut Words::new(to);
            for state in self.states.iter_mut().flatten() {
                state.blend_collections(to, share);
            }
            cache.is_stale = true;
        }
    }
}

fn load(states: &mut States, words: &[u32]) {
    let words = &mut Words::new(words);
    for state in states.iter_mut().flatten() {
        state.load_collections(words);
    }
}
