//! An entity's collections: words whose number varies, and the shape that says how to read them.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use crate::Audience;
use crate::wire::layout::Access;

/// The most words that the collections of one entity may come to when all are full.
pub const MAX_COLLECTION_WORDS: usize = 1 << 18;

/// The words of a [`Shape`]. A clone shares them, and is compared with the original at once.
#[derive(Clone, Debug, Default)]
pub struct Collections(Option<Arc<[u32]>>);

impl Deref for Collections {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl From<&[u32]> for Collections {
    fn from(words: &[u32]) -> Self {
        Self((!words.is_empty()).then(|| words.into()))
    }
}

impl From<Vec<u32>> for Collections {
    fn from(words: Vec<u32>) -> Self {
        words.as_slice().into()
    }
}

impl PartialEq for Collections {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(&**self, &**other) || **self == **other
    }
}

impl Eq for Collections {}

impl Hash for Collections {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

/// Members whose words follow each other: an entity's collections, a list's item or a variant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    /// In the order of their words.
    pub members: Vec<Member>,
    /// What hidden members read as, and what a new value is sent as a difference from.
    pub default: Collections,
}

/// One value of a [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    /// For messages, in which it follows the name of what holds it; never sent.
    pub name: String,
    /// Who is sent it.
    pub audience: Audience,
    /// How its words are laid out.
    pub form: Form,
}

/// How the words of a [`Member`] are laid out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// One word.
    Number {
        /// Its width, from 1 to 32.
        bits: u8,
    },
    /// The low and the high word of a 64-bit integer.
    Wide,
    /// The number of items, and then each of them.
    List {
        /// The most items.
        max_len: u32,
        /// The shape of each.
        item: Shape,
    },
    /// The number of a variant, and then its words.
    Choice(Vec<Shape>),
}

/// Words that do not have their shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A list has too many items.
    #[error("`{name}` has a length of {len}, and its `max_len` is {max_len}")]
    TooLong {
        /// The way to it, such as `bags[2].label`.
        name: String,
        /// How many it has.
        len: u32,
        /// How many it may have.
        max_len: u32,
    },
    /// The named member has too few words, a number that is too wide, or an unknown variant.
    #[error("the words of `{0}` do not have its shape")]
    Malformed(String),
}

impl ShapeError {
    fn within(mut self, outer: &str) -> Self {
        let (Self::TooLong { name, .. } | Self::Malformed(name)) = &mut self;
        name.insert_str(0, outer);
        self
    }
}

/// A member's first word, which is 0 if it is missing, and those after it.
pub(crate) fn head(words: &[u32]) -> (u32, &[u32]) {
    words
        .split_first()
        .map_or((0, &[]), |(&first, rest)| (first, rest))
}

impl Shape {
    /// Each member with its words. Where `words` run out, the members get fewer or none.
    pub fn split<'a>(
        &'a self,
        mut words: &'a [u32],
    ) -> impl Iterator<Item = (&'a Member, &'a [u32])> {
        self.members.iter().map(move |member| {
            let own = words.split_off(..member.form.len(words));
            (member, own.unwrap_or_default())
        })
    }

    /// The name of the first value that differs, such as `slots[17].count`.
    pub fn first_difference(&self, one: &[u32], other: &[u32]) -> Option<String> {
        let mut pairs = self.split(one).zip(self.split(other));
        let ((member, one), (_, other)) = pairs.find(|((_, one), (_, other))| one != other)?;
        let ((first, rest), (other_first, other_rest)) = (head(one), head(other));
        let inner = match &member.form {
            Form::List { .. } if first != other_first => Some(".len".into()),
            Form::List { item, .. } => {
                let mut pairs = item.items(one).zip(item.items(other)).enumerate();
                pairs.find_map(|(at, (one, other))| {
                    Some(format!("[{at}]{}", item.first_difference(one, other)?))
                })
            }
            Form::Choice(variants) if first == other_first => variants
                .get(first as usize)
                .and_then(|variant| variant.first_difference(rest, other_rest)),
            _ => None,
        };
        Some(format!("{}{}", member.name, inner.unwrap_or_default()))
    }

    /// `words` as every client is sent them.
    pub fn public(&self, words: &[u32]) -> Vec<u32> {
        let mut public = Vec::new();
        self.redact(words, Access::Public, &mut public);
        public
    }

    /// Whether each member has its form, and keeps within its bounds.
    pub fn check(&self, words: &[u32]) -> Result<(), ShapeError> {
        self.split(words)
            .try_for_each(|(member, words)| member.check(words))
    }

    /// The most words that it can have. An item with none counts as one.
    pub fn max_words(&self) -> usize {
        let of_members = self.members.iter().map(|member| match &member.form {
            Form::Number { .. } => 1,
            Form::Wide => 2,
            Form::List { max_len, item } => (*max_len as usize)
                .saturating_mul(item.max_words().max(1))
                .saturating_add(1),
            Form::Choice(variants) => {
                let largest = variants.iter().map(Self::max_words).max();
                largest.unwrap_or(0).saturating_add(1)
            }
        });
        of_members.fold(0, usize::saturating_add)
    }

    /// How many of `words` are its own.
    pub(crate) fn len(&self, words: &[u32]) -> usize {
        self.split(words).map(|(_, own)| own.len()).sum()
    }

    /// The words of each item of a list of this shape.
    pub(crate) fn items<'a>(&'a self, list: &'a [u32]) -> impl Iterator<Item = &'a [u32]> {
        let (count, mut rest) = head(list);
        (0..count).map(move |_| rest.split_off(..self.len(rest)).unwrap_or_default())
    }

    /// Whether any member, however deep, is as `is_it` asks.
    pub(crate) fn any(&self, is_it: &impl Fn(&Member) -> bool) -> bool {
        self.members.iter().any(|member| {
            is_it(member)
                || match &member.form {
                    Form::Number { .. } | Form::Wide => false,
                    Form::List { item, .. } => item.any(is_it),
                    Form::Choice(variants) => variants.iter().any(|variant| variant.any(is_it)),
                }
        })
    }

    /// Adds `words` to `out`, with the default in place of all that `access` may not see.
    pub(crate) fn redact(&self, words: &[u32], access: Access, out: &mut Vec<u32>) {
        for ((member, words), (_, default)) in self.split(words).zip(self.split(&self.default)) {
            let (first, rest) = head(words);
            match &member.form {
                _ if Access::needed_for(member.audience) > access => out.extend(default),
                Form::Number { .. } | Form::Wide => out.extend(words),
                Form::List { item, .. } => {
                    out.push(first);
                    item.items(words)
                        .for_each(|it| item.redact(it, access, out));
                }
                Form::Choice(variants) => {
                    out.push(first);
                    if let Some(variant) = variants.get(first as usize) {
                        variant.redact(rest, access, out);
                    }
                }
            }
        }
    }
}

impl Member {
    /// Whether `words` have its form, and keep within its bounds.
    pub fn check(&self, words: &[u32]) -> Result<(), ShapeError> {
        let (first, rest) = head(words);
        let malformed = || Err(ShapeError::Malformed(String::new()));
        let outcome = match &self.form {
            _ if words.is_empty() => malformed(),
            Form::Number { bits } if first.unbounded_shr((*bits).into()) != 0 => malformed(),
            Form::Wide if rest.is_empty() => malformed(),
            Form::Number { .. } | Form::Wide => Ok(()),
            &Form::List { max_len, .. } if first > max_len => Err(ShapeError::TooLong {
                name: String::new(),
                len: first,
                max_len,
            }),
            Form::List { item, .. } => item.items(words).enumerate().try_for_each(|(at, it)| {
                item.check(it)
                    .map_err(|error| error.within(&format!("[{at}]")))
            }),
            Form::Choice(variants) => variants
                .get(first as usize)
                .map_or_else(malformed, |variant| variant.check(rest)),
        };
        outcome.map_err(|error| error.within(&self.name))
    }
}

impl Form {
    /// How many of `words` are its own.
    fn len(&self, words: &[u32]) -> usize {
        let (first, rest) = head(words);
        let after_first = match self {
            Self::Number { .. } => 0,
            Self::Wide => 1,
            Self::List { item, .. } => {
                let lengths = item.items(words).map(<[u32]>::len);
                lengths.take_while(|&len| len > 0).sum()
            }
            Self::Choice(variants) => variants.get(first as usize).map_or(0, |it| it.len(rest)),
        };
        words.len().min(1 + after_first)
    }
}
