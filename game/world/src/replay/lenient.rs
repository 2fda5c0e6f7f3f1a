//! Reading a stored value into a type that has changed since.
//!
//! A field that the type has lost is ignored, and a number is clamped to its new type. A field that
//! the value lacks is taken from a tree of defaults, or else is zero, empty or the first variant.

use std::cell::Cell;

use ciborium::Value;
use serde::{
    Deserializer,
    de::{
        DeserializeOwned, DeserializeSeed, EnumAccess, Error as _, IntoDeserializer, VariantAccess,
        Visitor,
        value::{Error, MapDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};

/// A type that holds itself would otherwise be filled in for ever.
const MAX_DEPTH: u8 = 100;

/// One stored byte can stand for a whole struct, so no more than `max_values` are made.
pub(super) fn read<T: DeserializeOwned>(
    stored: &Value,
    usual: Option<&Value>,
    max_values: usize,
) -> Option<T> {
    let root = Lenient {
        stored: Some(stored),
        usual,
        depth: 0,
        budget: &Cell::new(max_values),
    };
    T::deserialize(root).ok()
}

#[derive(Clone, Copy)]
struct Lenient<'a> {
    stored: Option<&'a Value>,
    /// For a list, its first item is the default of each.
    usual: Option<&'a Value>,
    depth: u8,
    budget: &'a Cell<usize>,
}

impl<'a> Lenient<'a> {
    /// The stored value if it is of the kind that `read` takes, or else the usual one.
    fn pick<T>(self, read: impl Fn(&'a Value) -> Option<T>) -> Option<T> {
        let stored = self.stored.and_then(&read);
        stored.or_else(|| self.usual.and_then(&read))
    }

    fn inner(self, find: impl Fn(&'a Value) -> Option<&'a Value>) -> Self {
        Self {
            stored: self.stored.and_then(&find),
            usual: self.usual.and_then(&find),
            ..self
        }
    }

    fn alone(self, stored: Option<&'a Value>) -> Self {
        Self {
            stored,
            usual: None,
            ..self
        }
    }

    /// Pays for a level of `count` values.
    fn enter(self, count: usize) -> Result<Self, Error> {
        let left = self.budget.get().checked_sub(count);
        let left = left.filter(|_| self.depth < MAX_DEPTH);
        self.budget
            .set(left.ok_or_else(|| Error::custom("too large"))?);
        Ok(Self {
            depth: self.depth + 1,
            ..self
        })
    }

    fn integer(self) -> i128 {
        let read = |value: &Value| match *value {
            Value::Float(number) => Some(number.round() as i128),
            Value::Bool(flag) => Some(flag.into()),
            // CBOR tags a number beyond 64 bits.
            Value::Integer(_) | Value::Tag(..) => value.deserialized().ok(),
            _ => None,
        };
        self.pick(read).unwrap_or(0)
    }

    fn float(self) -> f64 {
        let float = self.stored.or(self.usual).and_then(Value::as_float);
        float.unwrap_or_else(|| self.integer() as f64)
    }
}

fn field<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    let mut entries = value.as_map()?.iter();
    entries.find_map(|(key, value)| (key.as_text() == Some(name)).then_some(value))
}

/// The name of an enum's variant, and what it holds.
fn variant(value: &Value) -> Option<(&str, Option<&Value>)> {
    match value {
        Value::Text(name) => Some((name, None)),
        _ => {
            let (name, contents) = value.as_map()?.first()?;
            Some((name.as_text()?, Some(contents)))
        }
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            let number = self.integer();
            let nearest = if number < 0 { <$type>::MIN } else { <$type>::MAX };
            visitor.$visit(<$type>::try_from(number).unwrap_or(nearest))
        }
    )*};
}

impl<'de> Deserializer<'de> for Lenient<'_> {
    type Error = Error;

    integers!(
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_u128 visit_u128 u128,
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64
    );

    // Whatever is stored can also cross the network, so it says what it wants.
    forward_to_deserialize_any!(unit unit_struct ignored_any identifier);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_i128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_i128(self.integer())
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.integer() != 0)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f32(self.float() as f32)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.float())
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let letter = self.pick(|value| value.as_text()?.chars().next());
        visitor.visit_char(letter.unwrap_or_default())
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(self.pick(Value::as_text).unwrap_or_default())
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bytes(self.pick(Value::as_bytes).map_or(&[], Vec::as_slice))
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.stored {
            None | Some(Value::Null) => visitor.visit_none(),
            Some(_) => visitor.visit_some(self.enter(0)?),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self.enter(0)?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = self.stored.and_then(Value::as_array);
        let items = items.map_or(&[][..], Vec::as_slice);
        let first = self.enter(items.len())?.inner(|it| it.as_array()?.first());
        visitor.visit_seq(SeqDeserializer::new(items.iter().map(|item| Self {
            stored: Some(item),
            ..first
        })))
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let tuple = self.enter(count)?;
        let items = (0..count).map(|at| tuple.inner(|it| it.as_array()?.get(at)));
        visitor.visit_seq(SeqDeserializer::new(items))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(count, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let entries = self.stored.and_then(Value::as_map);
        let entries = entries.map_or(&[][..], Vec::as_slice);
        let map = self.enter(entries.len())?;
        let entries = entries.iter();
        let entries = entries.map(|(key, value)| (map.alone(Some(key)), map.alone(Some(value))));
        visitor.visit_map(MapDeserializer::new(entries))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let whole = self.enter(names.len())?;
        let fields = names.iter();
        let fields = fields.map(|&name| (name, whole.inner(|it| field(it, name))));
        visitor.visit_map(MapDeserializer::new(fields))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let known = self.pick(|it| variant(it).filter(|(name, _)| names.contains(name)));
        // One that has gone must not be taken for another.
        let first = names.first().filter(|_| self.stored.is_none());
        let (name, contents) = known
            .or(first.map(|&name| (name, None)))
            .ok_or_else(|| Error::custom("unknown variant"))?;
        visitor.visit_enum(Variant(name, self.enter(1)?.alone(contents)))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

impl IntoDeserializer<'_> for Lenient<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Variant<'a>(&'a str, Lenient<'a>);

impl<'a, 'de> EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Lenient<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Lenient<'a>), Error> {
        let name = IntoDeserializer::<Error>::into_deserializer(self.0);
        Ok((seed.deserialize(name)?, self.1))
    }
}

impl<'de> VariantAccess<'de> for Lenient<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(count, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_struct("", names, visitor)
    }
}
