//! What the words of entities and of input mean to the encoder.

use std::borrow::Cow;

use crate::{Form, MAX_COLLECTION_WORDS, Member, Shape};

/// The most fields in a kind of entity. It lets any entity fit in one datagram.
pub const MAX_FIELDS: usize = 128;
/// The most fields in a player's input: 32 of the game's, and Use.
pub const MAX_INPUT_FIELDS: usize = 33;
/// The most players behind one connection.
pub const MAX_LOCAL_SLOTS: usize = 4;

/// Who is sent a field. To everyone else it reads as its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Audience {
    /// Every client.
    #[default]
    All,
    /// Clients on the entity's team, and its owner.
    Team,
    /// The entity's owner.
    Owner,
}

/// How a field tends to change. It affects only how many bits are sent, never the values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motion {
    /// In jumps, like health.
    #[default]
    Discrete,
    /// Much as it last did, like a position, an angle or a timer. Wraps round at `2^bits`.
    Continuous,
}

/// One word of an entity or of input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// For messages; never sent.
    pub name: Cow<'static, str>,
    /// The width, from 1 to 32. Higher bits of a word are dropped.
    pub bits: u8,
    /// What a hidden field reads as, and the value that is cheapest in a new entity.
    pub default: u32,
    /// Who is sent it. Unused in input.
    pub audience: Audience,
    /// How it tends to change. Unused in input.
    pub motion: Motion,
}

impl Field {
    /// A discrete field that everyone sees, 0 by default.
    pub fn new(name: impl Into<Cow<'static, str>>, bits: u8) -> Self {
        Self {
            name: name.into(),
            bits,
            default: 0,
            audience: Audience::All,
            motion: Motion::Discrete,
        }
    }

    /// Makes it [`Motion::Continuous`].
    #[must_use]
    pub fn continuous(mut self) -> Self {
        self.motion = Motion::Continuous;
        self
    }

    /// Sets who is sent it.
    #[must_use]
    pub fn seen_by(mut self, audience: Audience) -> Self {
        self.audience = audience;
        self
    }

    /// Sets its default.
    #[must_use]
    pub fn with_default(mut self, default: u32) -> Self {
        self.default = default;
        self
    }

    fn validate(&self) -> Result<(), SchemaError> {
        let (field, bits) = (self.name.to_string(), self.bits);
        if !(1..=32).contains(&bits) {
            Err(SchemaError::Width { field, bits })
        } else if u64::from(self.default) >> bits != 0 {
            Err(SchemaError::DefaultTooWide { field, bits })
        } else {
            Ok(())
        }
    }
}

/// The fields of everything that a match replicates. Server and clients must have the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Schema {
    /// The fields of each kind of entity. A kind is an index into this list.
    pub kinds: Vec<Vec<Field>>,
    /// The fields of one player's input for one tick.
    pub input: Vec<Field>,
    /// The shape of each kind's collections. The kinds after the last have none.
    pub collections: Vec<Shape>,
}

impl Schema {
    /// Checks the schema against the limits of the wire format.
    pub fn validate(&self) -> Result<(), SchemaError> {
        if self.kinds.len() > 1 << 16 {
            return Err(SchemaError::TooManyKinds(self.kinds.len()));
        }
        if self.input.len() > MAX_INPUT_FIELDS {
            return Err(SchemaError::TooManyInputFields(self.input.len()));
        }
        for (kind, fields) in (0..=u16::MAX).zip(&self.kinds) {
            let count = fields.len();
            if count > MAX_FIELDS {
                return Err(SchemaError::TooManyFields { kind, count });
            }
        }
        for (kind, shape) in (0..=u16::MAX).zip(&self.collections) {
            let words = shape.max_words();
            if words > MAX_COLLECTION_WORDS {
                return Err(SchemaError::CollectionsTooLarge { kind, words });
            }
            let is_whole = |shape: &Shape| {
                shape.check(&shape.default).is_ok()
                    && shape.len(&shape.default) == shape.default.len()
            };
            let is_faulty = |member: &Member| match &member.form {
                Form::Number { bits } => !(1..=32).contains(bits),
                Form::Wide => false,
                Form::List { item, .. } => !is_whole(item),
                Form::Choice(variants) => !variants.iter().all(is_whole),
            };
            if !is_whole(shape) || shape.any(&is_faulty) {
                return Err(SchemaError::Shape(kind));
            }
        }
        let mut fields = self.kinds.iter().flatten().chain(&self.input);
        fields.try_for_each(Field::validate)
    }
}

/// Why a [`Schema`] cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SchemaError {
    /// A field's width is out of range.
    #[error("the field `{field}` has {bits} bits; it must have 1 to 32")]
    Width {
        /// The field's name.
        field: String,
        /// Its width.
        bits: u8,
    },
    /// A field cannot hold its own default.
    #[error("the default of the field `{field}` does not fit in its {bits} bits")]
    DefaultTooWide {
        /// The field's name.
        field: String,
        /// Its width.
        bits: u8,
    },
    /// A kind has more than [`MAX_FIELDS`].
    #[error("kind {kind} has {count} fields; the limit is {MAX_FIELDS}")]
    TooManyFields {
        /// The kind.
        kind: u16,
        /// How many it has.
        count: usize,
    },
    /// A kind's collections can have more than [`MAX_COLLECTION_WORDS`].
    #[error(
        "the collections of kind {kind} can have {words} words; the limit is {MAX_COLLECTION_WORDS}"
    )]
    CollectionsTooLarge {
        /// The kind.
        kind: u16,
        /// How many they can have.
        words: usize,
    },
    /// A shape has a number whose width is out of range, or a default that does not fit it.
    #[error("a width or a default in the collections of kind {0} is out of its bounds")]
    Shape(u16),
    /// The input has more than [`MAX_INPUT_FIELDS`].
    #[error("the input has {0} fields; the limit is {MAX_INPUT_FIELDS}")]
    TooManyInputFields(usize),
    /// There are more kinds than a `u16` can number.
    #[error("there are {0} kinds of entity; the limit is 65536")]
    TooManyKinds(usize),
}
