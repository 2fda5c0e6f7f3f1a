//! What a replay says that its actors' words mean.

use muster_net::Motion;
use serde::{Deserialize, Serialize};

use crate::{
    World,
    actor::Header,
    replicate::{self, Scale, Value},
};

/// The most kinds of actor in a replay, and the most parts or numbers in one.
pub(super) const MAX_KINDS: usize = 1 << 14;
const MAX_NUMBERS: usize = 256;

/// A prefab, as the recording game had it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Kind {
    pub name: String,
    /// The UUID of its file, which stays when that is renamed.
    pub asset: Option<String>,
    /// Where the map has it, which tells nodes of one name apart.
    pub placed_at: Option<[f32; 3]>,
    pub parts: Vec<String>,
    /// Its numbers, of a word each.
    pub fields: Vec<StoredField>,
    pub collections: Group,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredField {
    pub name: String,
    pub bits: u8,
    pub default: u32,
    pub smooth: bool,
    pub scale: Scale,
    pub form: Form,
    /// A list's item, or the variants of a choice.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inner: Vec<Group>,
}

/// How a field's words are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Form {
    /// One word.
    Number,
    /// The low and the high word of a 64-bit integer.
    Wide,
    /// A length of at most this, and then each item.
    List(u32),
    /// The number of a variant, and then its words.
    Choice,
}

/// Fields whose words follow each other: an actor's collections, a list's item or a variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Group {
    /// A variant's, and otherwise empty.
    pub name: String,
    pub fields: Vec<StoredField>,
    pub default: Vec<u32>,
}

impl StoredField {
    fn of(field: &replicate::Field) -> Self {
        Self {
            name: field.wire.name.to_string(),
            bits: field.wire.bits,
            default: field.wire.default,
            smooth: field.wire.motion == Motion::Continuous,
            scale: field.scale(),
            form: match field.form {
                muster_net::Form::Number { .. } => Form::Number,
                muster_net::Form::Wide => Form::Wide,
                muster_net::Form::List { max_len, .. } => Form::List(max_len),
                muster_net::Form::Choice(_) => Form::Choice,
            },
            inner: field.inner.iter().map(Group::of).collect(),
        }
    }

    #[inline]
    pub fn mask(&self) -> u32 {
        u32::MAX >> (32 - self.bits)
    }

    fn is_sound(&self) -> bool {
        (1..=32).contains(&self.bits)
            && self.default <= self.mask()
            && (self.inner.iter().flat_map(|group| &group.fields)).all(Self::is_sound)
    }

    /// Takes its words from the start of `words`: at least one, unless there are none.
    fn take<'a>(&self, words: &mut &'a [u32]) -> &'a [u32] {
        let all = *words;
        let first = words.split_off_first().copied().unwrap_or(0);
        match self.form {
            Form::Number => {}
            Form::Wide => _ = words.split_off_first(),
            Form::List(_) => self.items(first, words).for_each(drop),
            Form::Choice => _ = self.inner.get(first as usize).map(|it| it.take(words)),
        }
        &all[..all.len() - words.len()]
    }

    /// Takes the words of each of a list's `count` items, until they run out.
    pub fn items<'a>(&self, count: u32, words: &mut &'a [u32]) -> impl Iterator<Item = &'a [u32]> {
        let items = (0..count).map_while(move |_| Some(self.inner.first()?.take(words)));
        items.take_while(|item| !item.is_empty())
    }
}

impl Group {
    fn of(group: &replicate::Group) -> Self {
        Self {
            name: group.name.into(),
            fields: group.fields.iter().map(StoredField::of).collect(),
            default: group.default.clone(),
        }
    }

    /// Each field with its share of `words`, until they run out.
    pub fn split<'a>(
        &'a self,
        mut words: &'a [u32],
    ) -> impl Iterator<Item = (&'a StoredField, &'a [u32])> {
        let fields = self.fields.iter().map(move |it| (it, it.take(&mut words)));
        fields.take_while(|(_, own)| !own.is_empty())
    }

    fn take<'a>(&self, words: &mut &'a [u32]) -> &'a [u32] {
        let count: usize = self.split(words).map(|(_, own)| own.len()).sum();
        words.split_off(..count).unwrap_or_default()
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
                collections: Group::of(&prefab.collections.all),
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
        let mut fields = self.fields.iter().chain(&self.collections.fields);
        self.fields.len().max(self.parts.len()) <= MAX_NUMBERS && fields.all(StoredField::is_sound)
    }
}
