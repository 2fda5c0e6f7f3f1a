//! How a value divides into numbers and collections, and how the fields inside a collection are described.

use muster_net::{Collections, Form, Member, Shape};

use super::{Coding, Element, Field, Meaning};
use crate::Digest;

/// The most lists, maps and strings that may lie within each other.
pub(crate) const MAX_DEPTH: u8 = 6;

/// What a type is made of, for the compiler to check and to leave out what is not needed.
#[derive(Clone, Copy, Debug)]
pub struct Makeup {
    /// Whether any of it lies among an actor's numbers.
    pub numbers: bool,
    /// Whether any of it lies among an actor's collections.
    pub collections: bool,
    /// How many bounds its field must give.
    pub bounds: usize,
}

impl Makeup {
    /// A struct without fields.
    pub const NOTHING: Self = Self {
        numbers: false,
        collections: false,
        bounds: 0,
    };
    /// A type with a fixed count of numbers.
    pub const NUMBERS: Self = Self {
        numbers: true,
        ..Self::NOTHING
    };
    /// A type that lies among the collections, and needs no bound.
    pub const COLLECTION: Self = Self {
        collections: true,
        ..Self::NOTHING
    };

    pub(super) const fn list_of(item: Self) -> Self {
        Self {
            bounds: item.bounds + 1,
            ..Self::COLLECTION
        }
    }

    /// A struct with one more field, which gives its own bounds.
    #[must_use]
    pub const fn with_field(self, field: Self) -> Self {
        self.then(Self { bounds: 0, ..field })
    }

    /// This and then `next`, whose bounds follow its own.
    pub(super) const fn then(self, next: Self) -> Self {
        Self {
            numbers: self.numbers | next.numbers,
            collections: self.collections | next.collections,
            bounds: self.bounds + next.bounds,
        }
    }
}

/// Which of a value's fields are being described, written, read or blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Numbers,
    Collections,
    /// All of them, as they are inside a collection.
    Inside,
}

/// Fields whose words follow each other: a list's item, a variant, or all of an actor's collections.
#[derive(Clone, Debug)]
pub struct Group {
    /// A variant's name, and otherwise empty.
    pub(crate) name: &'static str,
    pub(crate) fields: Vec<Field>,
    pub(crate) default: Vec<u32>,
}

impl Group {
    /// One with no fields yet.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            fields: Vec::new(),
            default: Vec::new(),
        }
    }

    /// Adds the fields of a `T`.
    #[must_use]
    pub fn with<T: Element>(mut self, name: &str, coding: Coding) -> Self {
        T::describe(name, coding, &mut self.fields);
        T::blank().write(coding, &mut self.default);
        self
    }

    pub(crate) fn shape(&self) -> Shape {
        let member = |field: &Field| Member {
            name: field.wire.name.to_string(),
            audience: field.wire.audience,
            form: field.form.clone(),
        };
        Shape {
            members: self.fields.iter().map(member).collect(),
            default: Collections::from(&self.default[..]),
        }
    }

    /// `digest`, followed by all that decides what its words mean.
    pub(crate) fn add_to(&self, digest: Digest) -> Digest {
        let (fields, default) = (self.fields.iter(), self.default.iter());
        let digest = fields.fold(digest.and(self.name), |it, field| field.add_to(it));
        default.fold(digest.and("/"), |it, word| it.and(word.to_le_bytes()))
    }

    /// Whether any field, however deep, is as `is_it` asks.
    pub(crate) fn any(&self, is_it: &impl Fn(&Field) -> bool) -> bool {
        let mut fields = self.fields.iter();
        fields.any(|field| is_it(field) || field.inner.iter().any(|group| group.any(is_it)))
    }
}

impl Field {
    /// Whether it is a list whose items were not described, as they lie too deep.
    pub(crate) fn is_too_deep(&self) -> bool {
        matches!(self.form, Form::List { .. }) && self.inner.is_empty()
    }
}

impl Coding {
    /// No options, for a state's collections rather than its numbers.
    pub(super) const COLLECTIONS: Self = Self {
        pass: Pass::Collections,
        ..Self::PLAIN
    };

    /// `max_len`.
    pub const fn max_len(mut self, bounds: &'static [usize]) -> Self {
        self.bounds = bounds;
        self
    }

    /// Whether a `part` of a value that is made as `whole` is has any share in the present pass.
    #[inline(always)]
    pub const fn takes(self, whole: Makeup, part: Makeup) -> bool {
        match self.pass {
            _ if !whole.collections => true,
            Pass::Numbers => part.numbers,
            Pass::Collections => part.collections,
            Pass::Inside => true,
        }
    }

    /// The coding for a variant's fields.
    #[inline]
    pub const fn inside(mut self) -> Self {
        self.pass = Pass::Inside;
        self
    }

    #[inline]
    pub(super) fn inside_if(self, is_inside: bool) -> Self {
        if is_inside { self.inside() } else { self }
    }

    /// The bound of the outermost list.
    pub(super) fn bound(self) -> u32 {
        let bound = self.bounds.first().copied().unwrap_or(0);
        bound.try_into().unwrap_or(u32::MAX)
    }

    /// The coding for what follows a value in one type, and so takes the bounds after that value's.
    #[inline]
    pub(super) fn after(mut self, value: Makeup) -> Self {
        self.bounds = self.bounds.get(value.bounds..).unwrap_or_default();
        self
    }

    #[inline]
    pub(super) fn of_items(mut self) -> Self {
        self.depth = self.depth.saturating_add(1);
        self.after(Makeup::list_of(Makeup::NOTHING)).inside()
    }

    /// This coding without what would change a value: two keys must not be clamped into one.
    #[inline]
    pub(super) fn of_keys(mut self) -> Self {
        (self.range, self.angle, self.smooth) = (None, false, false);
        self
    }

    /// The field for a list. A type that holds itself would otherwise be described for ever.
    pub(super) fn list(self, name: &str, item: impl FnOnce(Self) -> Group) -> Field {
        let item = (self.depth < MAX_DEPTH).then(|| item(self.of_items()));
        let mut field = self.field(name, self.bound());
        field.form = Form::List {
            max_len: self.bound(),
            item: item.as_ref().map(Group::shape).unwrap_or_default(),
        };
        field.inner.extend(item);
        field
    }

    /// The field for an enum with data.
    pub fn choice(self, name: &str, variants: Vec<Group>) -> Field {
        let mut field = self.field(name, variants.len().saturating_sub(1) as u32);
        field.form = Form::Choice(variants.iter().map(Group::shape).collect());
        field.inner = variants;
        field
    }

    /// The field for an enum without data.
    pub fn variants(self, name: &str, names: &'static [&'static str]) -> Field {
        let field = self.field(name, names.len().saturating_sub(1) as u32);
        field.meaning(Meaning::Variant(names))
    }

    pub(super) fn wide(self, name: &str) -> Field {
        let mut field = self.field(name, u32::MAX);
        field.form = Form::Wide;
        field
    }
}
