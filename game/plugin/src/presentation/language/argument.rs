//! The value of a message's variable.

use std::{borrow::Cow, fmt};

use fluent_bundle::FluentValue;

/// Text or a number, for a variable of a message: `name.into()`, `3.into()`. A number chooses
/// between plural forms, and is shown with at most six decimals.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument<'a>(Value<'a>);

#[derive(Clone, Debug, PartialEq)]
enum Value<'a> {
    Text(Cow<'a, str>),
    Number(f64),
}

impl Argument<'_> {
    pub(super) fn to_fluent(&self) -> FluentValue<'_> {
        match &self.0 {
            Value::Text(text) => FluentValue::String(Cow::Borrowed(text)),
            Value::Number(number) => (*number).into(),
        }
    }

    /// A number if `text` is how that number is shown, and otherwise the text.
    pub(super) fn read(text: String) -> Self {
        let number = text.parse::<f64>().ok().map(Self::from);
        let number = number.filter(|number| number.to_string() == text);
        number.unwrap_or_else(|| text.into())
    }
}

impl fmt::Display for Argument<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Value::Text(text) => text.fmt(f),
            Value::Number(number) => number.fmt(f),
        }
    }
}

impl<'a> From<&'a str> for Argument<'a> {
    fn from(text: &'a str) -> Self {
        Self(Value::Text(text.into()))
    }
}

impl<'a> From<&'a String> for Argument<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
    }
}

impl From<String> for Argument<'_> {
    fn from(text: String) -> Self {
        Self(Value::Text(text.into()))
    }
}

impl From<f64> for Argument<'_> {
    fn from(number: f64) -> Self {
        // Fluent panics when it looks for the plural of a number with too many digits.
        match number.abs() < 1e9 {
            true => Self(Value::Number((number * 1e6).round() / 1e6)),
            false => number.to_string().into(),
        }
    }
}

impl From<f32> for Argument<'_> {
    fn from(number: f32) -> Self {
        // A plain conversion would show 20.1 as 20.100000381.
        number.to_string().parse().unwrap_or(f64::NAN).into()
    }
}

macro_rules! from_integers {
    ($($type:ty),*) => {$(
        impl From<$type> for Argument<'_> {
            fn from(number: $type) -> Self {
                (number as f64).into()
            }
        }
    )*};
}

from_integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
